//! Why a heap or a position wins, in words.
//!
//! | File | What it explains |
//! |---|---|
//! | `table` | A [`Values`](crate::Values) or an [`Outcomes`](crate::Outcomes), by one of the next three. |
//! | `range` | A range of moves: one argument for every heap. |
//! | `replies` | A finite set: the reply to every move, for each class of heap. |
//! | `theorem` | Any other solved game: what proves it, and on which heaps. |
//! | `position` | A sum of heaps. |

mod position;
mod range;
mod table;

#[cfg(feature = "alloc")]
mod replies;
#[cfg(feature = "alloc")]
mod theorem;
