//! From a rule to its solution: one file for each algorithm, and the period proofs.

mod solver;
#[cfg(feature = "alloc")]
mod tabulate;

pub(crate) use solver::Detail;
pub use solver::Solver;
