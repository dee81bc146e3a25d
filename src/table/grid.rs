//! A pattern as the small table in which a person spots it.

use core::fmt::{self, Display, Formatter};
use core::ops::{RangeBounds, RangeInclusive};

use super::{Table, TableKind};
use crate::error::{Error, Result};

/// The most heaps in a printed table.
const MOST_HEAPS: u64 = 100_000;
/// The columns of text that the heaps of one band may fill.
const WIDTH: usize = 72;

impl Table {
    pub(super) fn table<R: RangeBounds<u64>>(&self, heaps: R) -> Result<Printed<'_>> {
        let heaps = self.select(heaps)?;
        if heaps.as_ref().is_some_and(|heaps| heaps.end() - heaps.start() >= MOST_HEAPS) {
            return Err(Error::unsupported("a printed table shows at most 100000 heaps"));
        }
        Ok(Printed { table: self, heaps })
    }
}

pub(super) struct Printed<'a> {
    table: &'a Table,
    heaps: Option<RangeInclusive<u64>>,
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(heaps) = self.heaps.clone() else { return Ok(()) };
        let entry = |heap| self.table.entry(heap);
        let widest = heaps.clone().map(|heap| heap.max(entry(heap))).max().unwrap_or(0);
        let width = widest.max(1).ilog10() as usize + 2;
        let columns = WIDTH / width;
        for first in heaps.clone().step_by(columns) {
            let band = (first..=*heaps.end()).take(columns);
            f.write_str(if first == *heaps.start() { "heap  " } else { "\n\nheap  " })?;
            band.clone().try_for_each(|heap| write!(f, "{heap:>width$}"))?;
            f.write_str("\nresult")?;
            let mut letters = band.clone().map(|heap| if entry(heap) == 0 { 'L' } else { 'W' });
            letters.try_for_each(|letter| write!(f, "{letter:>width$}"))?;
            if self.table.kind == TableKind::Values {
                f.write_str("\nvalue ")?;
                band.map(entry).try_for_each(|value| write!(f, "{value:>width$}"))?;
            }
        }
        Ok(())
    }
}
