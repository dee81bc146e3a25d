//! Values of a user's rule, straight from the definition.

mod reached;
mod tabulate;

pub(crate) use reached::Reached;
pub use tabulate::{Mex, tabulate};

use alloc::vec::Vec;

use super::cells::Recurrence;
use super::mex::{Seen, UsersCode};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::Cell;

#[derive(Default)]
pub(super) struct Custom {
    seen: Seen,
}

impl Custom {
    /// The value of `heap`, where `value` gives those of the heaps that it can become.
    #[inline]
    pub(super) fn value(
        &mut self,
        rule: &Rule,
        heap: u64,
        value: impl Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<u64> {
        let mut code = UsersCode::heap(meter)?;
        self.seen.clear();
        rule.visit_all(heap, &mut |rest| {
            code.option(meter)?;
            self.seen.insert(value(rest.smaller()) ^ value(rest.larger()), meter)
        })?;
        self.seen.mex(meter)
    }
}

impl Recurrence for (&mut Custom, &Rule) {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (custom, rule) = self;
        for heap in values.len() as u64..len as u64 {
            meter.record_progress(heap);
            let value = custom.value(rule, heap, |n| values[n as usize].index() as u64, meter)?;
            let Ok(cell) = C::try_from(value as usize) else { break };
            values.push(cell);
        }
        Ok(())
    }
}
