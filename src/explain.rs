//! Why a heap or a position wins, in words.
//!
//! | File | What it explains |
//! |---|---|
//! | `table` | A [`Values`](crate::Values) or an [`Outcomes`](crate::Outcomes), by one of the next three. |
//! | `range` | A range of moves: one argument for every heap. |
//! | `replies` | A finite set: the reply to every move, for each class of heap. |
//! | `theorem` | Any other solved game: what proves it, and on which heaps. |
//! | `position` | A [`Position`](crate::Position): a sum of heaps, or by the next. |
//! | `one_heap` | A position with only one heap. |
//! | `rule` | What a move may do. |

mod one_heap;
mod position;
mod range;
mod table;

#[cfg(feature = "alloc")]
mod replies;
#[cfg(feature = "alloc")]
mod rule;
#[cfg(feature = "alloc")]
mod theorem;

/// Ends a reason with what the reader must know of misère play.
fn write_if_misere(misere: bool, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
    let note = "\nthis is misère play: the player who makes the last move loses";
    f.write_str(if misere { note } else { "" })
}
