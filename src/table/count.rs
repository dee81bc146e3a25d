//! Counting the heaps that lose.

use core::ops::{Bound, RangeBounds, RangeInclusive};

use super::{Body, Period, Table, Tail};
use crate::error::Result;

impl Table {
    /// The heaps of a user's range, if the pattern holds them. No end means the last heap.
    pub(super) fn select(
        &self,
        heaps: impl RangeBounds<u64>,
    ) -> Result<Option<RangeInclusive<u64>>> {
        let first = match heaps.start_bound() {
            Bound::Included(&first) => Some(first),
            Bound::Excluded(before) => before.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let last = match heaps.end_bound() {
            Bound::Included(&last) => Some(last),
            Bound::Excluded(end) => end.checked_sub(1),
            // `first..` names heaps, unless it starts just where the pattern ends.
            Bound::Unbounded => {
                first.filter(|&n| n > self.last.saturating_add(1)).or(Some(self.last))
            }
        };
        match first.zip(last).filter(|(first, last)| first <= last) {
            Some((first, last)) => self.check(last).map(|()| Some(first..=last)),
            None => Ok(None),
        }
    }

    pub(super) fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64> {
        Ok(self.select(heaps)?.map_or(0, |heaps| self.losing(*heaps.start(), *heaps.end())))
    }

    /// How many of the heaps `first..=last` lose. Some heap wins, so the count is below 2^64.
    pub(crate) fn losing(&self, first: u64, last: u64) -> u64 {
        match self.tail {
            Tail::Unknown => self.stored_zeros(first, last),
            // Every round adds to the values, so only the first has zeros.
            Tail::Grows(growth) => self.stored_zeros(first, last.min(growth.period().last())),
            Tail::Repeats(period) => {
                let early = period.preperiod().checked_sub(1).map(|end| end.min(last));
                early.map_or(0, |end| self.stored_zeros(first, end))
                    + self.repeating_zeros(period, first.max(period.preperiod()), last)
            }
        }
    }

    /// The zeros among the heaps `first..=last`, which are past the preperiod.
    fn repeating_zeros(&self, period: Period, first: u64, last: u64) -> u64 {
        if first > last {
            return 0;
        }
        let ((from, first_round), (to, last_round)) =
            (period.fold_counting(first), period.fold_counting(last));
        let Some(between) = (last_round - first_round).checked_sub(1) else {
            return self.stored_zeros(from, to);
        };
        let (start, end) = (period.preperiod(), period.last());
        let whole = if between == 0 { 0 } else { between * self.stored_zeros(start, end) };
        self.stored_zeros(from, end) + whole + self.stored_zeros(start, to)
    }

    fn stored_zeros(&self, first: u64, last: u64) -> u64 {
        match &self.body {
            _ if first > last => 0,
            Body::Formula(range) => (last.min(range.min() - 1) + 1).saturating_sub(first),
            #[cfg(feature = "alloc")]
            Body::Listed(entries) => entries.zeros(first, last),
        }
    }
}
