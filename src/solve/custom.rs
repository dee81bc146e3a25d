//! Values of a user's rule, straight from the definition (Sprague and Grundy): a heap is worth the
//! mex of its options' values, and an option of two heaps is worth the XOR of theirs.
//!
//! Nothing is known of such a rule, so it is asked for every option of every heap. If a heap of 4
//! can become 3, or 1 and 2, and those three are worth 0, 1 and 2, then 4 is worth mex {0, 3} = 1.

mod reached;
mod tabulate;

pub(crate) use reached::Reached;
pub use tabulate::{Mex, tabulate};

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::mex::Seen;
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::Cell;

/// The working space for the values of a user's rule.
#[derive(Default)]
pub(super) struct Custom {
    seen: Seen,
}

impl Custom {
    /// The value of `heap`, where `value` gives those of the heaps that it can become.
    fn value(
        &mut self,
        rule: &Rule,
        heap: u64,
        value: impl Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<u64> {
        self.seen.clear();
        rule.visit(heap, meter, |rest, meter| {
            self.seen.insert(value(rest.smaller()) ^ value(rest.larger()), meter).map(Continue)
        })?;
        self.seen.mex(meter)
    }

    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`.
    pub(super) fn extend<C: Cell>(
        &mut self,
        rule: &Rule,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for heap in values.len() as u64..len as u64 {
            meter.record_progress(heap);
            let value = self.value(rule, heap, |n| values[n as usize].index() as u64, meter)?;
            let Ok(cell) = C::try_from(value as usize) else { break };
            values.push(cell);
        }
        Ok(())
    }
}
