//! Several heaps: legal moves, winning moves, undo.
//!
//! A [`Position`] is three things, each of which follows every move:
//!
//! | Part | Knows | File |
//! |---|---|---|
//! | the heaps | their sizes, in a slice, an array or a vector | `heaps.rs` |
//! | an evaluator | who wins, and which moves of one heap win | `evaluator.rs` |
//! | a finder | which heaps are worth a look | `finder.rs`; in a long game, `index.rs` and `segment_tree.rs` |
//!
//! The evaluator is one of three methods: `nim_sum.rs`, which XORs the Grundy values that it gets
//! from `value_source.rs`; `lone_heap.rs`; and `misere_sum.rs`.
//!
//! Only `position.rs` is generic over where the heaps are kept. It lends the three parts to
//! `board.rs`, which answers the questions.

mod board;
pub(crate) mod evaluator;
mod finder;
mod heaps;
mod marks;
mod moves;
pub(crate) mod nim_sum;
mod position;
mod value_source;

#[cfg(feature = "alloc")]
mod boxed;
#[cfg(feature = "alloc")]
mod index;
#[cfg(feature = "alloc")]
mod lone_heap;
#[cfg(feature = "alloc")]
mod misere_sum;
#[cfg(feature = "alloc")]
mod segment_tree;

pub use heaps::{HeapStore, Heaps};
pub use moves::{Move, Played};
pub use position::Position;
