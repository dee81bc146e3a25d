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
pub(super) mod window;

pub(super) use far_moves::{FarMoves, Stop};
pub(super) use sieve::Sieve;

use alloc::vec::Vec;
use core::any::Any;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{MoveSet, Rule};
use crate::table::Cell;
use linked::Linked;
use sliding::Sliding;

/// A try at segments may fail, so it gets one step for this many heaps of the plain table that it
/// would replace. A failed try then adds little to the whole.
const HEAPS_A_STEP: u64 = 32;
/// The shortest plain table that is worth a try at segments.
const LONG_TABLE: u64 = 1 << 15;

/// The moves of a set, or those of a sequence that have been read: at first, none.
pub(super) fn moves_of(rule: &Rule) -> MoveSet {
    rule.set().cloned().unwrap_or_default()
}

/// The three ways to values in a plain table. As moves come into play, one may hand over to another.
#[derive(Default)]
pub(super) struct SetValues {
    /// Whether the moves or the values have become too many for `bytes`.
    has_outgrown_bytes: bool,
    linked: Linked,
    sliding: Sliding,
}

impl SetValues {
    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`.
    pub(super) fn extend<C: Cell + 'static>(
        &mut self,
        set: &MoveSet,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if has_long_runs(set) {
            return self.sliding.extend(set, values, len, meter);
        }
        let as_bytes = (values as &mut dyn Any).downcast_mut::<Vec<u8>>();
        if let Some(values) = as_bytes.filter(|_| !self.has_outgrown_bytes) {
            bytes::extend(set, values, len, meter)?;
            if values.len() == len {
                return Ok(());
            }
            self.has_outgrown_bytes = true;
        }
        self.linked.extend(set, values, len, meter)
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
