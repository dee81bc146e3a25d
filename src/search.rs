//! From a rule to its solution: one file for each algorithm, and the period proofs.

#[cfg(feature = "alloc")]
mod block;
#[cfg(feature = "alloc")]
mod cells;
#[cfg(feature = "alloc")]
mod custom;
#[cfg(feature = "alloc")]
mod kernel;
#[cfg(feature = "alloc")]
pub(crate) mod misere;
#[cfg(feature = "alloc")]
mod repeat;
mod solver;
#[cfg(feature = "alloc")]
mod splitting;
#[cfg(feature = "alloc")]
mod subtraction;
#[cfg(feature = "alloc")]
mod tabulate;

pub(crate) use solver::Detail;
pub use solver::Solver;
