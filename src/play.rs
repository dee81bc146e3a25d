//! Several heaps: legal moves, winning moves, undo.
//!
//! A [`Position`] has its heaps, and an `Evaluator` that knows who wins them. It hands a question
//! such as "which move wins?" to the evaluator, which answers by one of four methods. A move
//! changes the heaps, and the evaluator then follows it.
//!
//! | File | Its job |
//! |---|---|
//! | `position` | The public type. Start here. |
//! | `evaluator` | Chooses the method, and asks it. |
//! | `nim_sum`, `value_source` | The usual method: the XOR of Grundy values, and where they are looked up. |
//! | `lone_heap` | The method for one heap of a set: a table of who wins. |
//! | `misere_product` | The method for misère play by a quotient. The fourth, a search, is in the module `misere`. |
//! | `heaps` | Where the heaps are kept: in a slice, an array or a vector. |
//! | `moves`, `legal_moves` | One move, and going through all of them. |

pub(crate) mod evaluator;
mod heaps;
mod legal_moves;
mod moves;
mod nim_sum;
mod position;
pub(crate) mod value_source;

#[cfg(feature = "alloc")]
mod lone_heap;
#[cfg(feature = "alloc")]
mod misere_product;

pub use heaps::{HeapStore, Heaps};
pub use moves::{Move, Played};
pub use position::Position;
