//! Several heaps: legal moves, winning moves, undo.

mod evaluator;
mod guide;
mod heaps;
mod listing;
mod moves;
mod position;
mod tally;

#[cfg(feature = "alloc")]
mod finder;
#[cfg(feature = "alloc")]
mod held;
#[cfg(feature = "alloc")]
mod misere;
#[cfg(feature = "alloc")]
mod tables;

pub use heaps::{HeapStore, Heaps};
pub use moves::{Move, Played};
pub use position::Position;
