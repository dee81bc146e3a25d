//! Subtraction games: a move takes one of some numbers of stones, and leaves the rest in one heap.
//!
//! | To find | Where | Use | Cost of a heap |
//! |---|---|---|---|
//! | values | the moves come in long runs | `sliding` | two updates a run |
//! | values | the moves are few, and the values below 8 | `bytes` | an eighth of a load a move |
//! | values | otherwise | `linked` | a 32nd of a vector operation a move |
//! | outcomes | nearly every move is allowed | `all_but` | nothing, unless it loses |
//! | outcomes | otherwise | `sieve` | at most a 64th of a word operation a move |
//! | either | a move is so large that a plain table would be too | `far_moves` | nothing, within a segment |
//! | the period | in a plain table | `window` | a few comparisons |

pub(super) mod all_but;
pub(super) mod bytes;
mod far_moves;
mod linked;
mod sieve;
mod sliding;
mod window;

pub(super) use far_moves::{FarMoves, Stop};
pub(super) use sieve::Sieve;
pub(super) use window::Window;

use alloc::boxed::Box;

use super::cells;
use crate::error::Result;
use crate::limits::{Meter, try_box};
use crate::rule::MoveSet;
use crate::table::Entries;
use linked::Linked;
use sliding::Sliding;

/// A try at segments may fail, so it gets one step for this many heaps of the plain table that it
/// would replace. A failed try then adds little to the whole.
const HEAPS_A_STEP: u64 = 32;
/// The shortest plain table that is worth a try at segments.
const LONG_TABLE: u64 = 1 << 15;

/// The three ways to values in a plain table. As moves come into play, one may hand over to another.
#[derive(Default)]
pub(super) struct SetValues {
    /// Whether the moves or the values have become too many for `bytes`.
    has_outgrown_bytes: bool,
    /// Made when first needed, and boxed: a small set needs neither, and is done in a microsecond.
    others: Option<Box<[(Linked, Sliding); 1]>>,
}

impl SetValues {
    /// Extends `entries` to `len`, in a table that has and keeps room for `capacity`.
    pub(super) fn extend(
        &mut self,
        set: &MoveSet,
        entries: &mut Entries,
        len: u64,
        capacity: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if has_long_runs(set) {
            let (_, sliding) = self.others()?;
            return cells::extend(&mut (sliding, set), entries, len, capacity, meter);
        }
        if let (Entries::U8(values), false) = (&mut *entries, self.has_outgrown_bytes) {
            bytes::extend(set, values, len as usize, meter)?;
            if values.len() as u64 >= len {
                return Ok(());
            }
            self.has_outgrown_bytes = true;
        }
        let (linked, _) = self.others()?;
        cells::extend(&mut (linked, set), entries, len, capacity, meter)
    }

    fn others(&mut self) -> Result<&mut (Linked, Sliding)> {
        let others = self.others.take().map_or_else(|| try_box(Default::default()), Ok)?;
        Ok(&mut self.others.insert(others)[0])
    }

    /// A lower bound on the steps for the heaps `0..len`.
    pub(super) fn least_steps(set: &MoveSet, len: u64) -> u64 {
        match has_long_runs(set) {
            true => len,
            false if bytes::may_suit(set, len) => len / 8,
            false => Linked::least_steps(set, len),
        }
    }
}

/// Whether sliding counts beat the vector kernels, which read some 32 moves in the time of one update.
fn has_long_runs(set: &MoveSet) -> bool {
    set.count() > 32 * set.runs().len() as u64
}
