//! The lookups that outcomes and values share.

use core::fmt;
use core::ops::{Bound, RangeBounds};

use super::Period;
use super::store::{Store, with_entries};
use crate::{Error, MoveRange};

/// An entry for each heap up to `last`.
#[derive(Clone)]
pub(crate) struct Table {
    /// Holds every heap up to `last`, or up to the end of the first round of `cycle`.
    pub(crate) store: Store,
    /// How the entries repeat. In a table with a bound it may belong to a rule cut to that bound.
    pub(crate) cycle: Option<Period>,
    pub(crate) last: u64,
}

impl Table {
    pub(crate) fn values_of(range: MoveRange, last: u64) -> Self {
        Self {
            store: Store::Quotients { min: range.min() },
            cycle: range.period().map(|length| Period::new(0, length)),
            last,
        }
    }

    pub(crate) fn outcomes_of(range: MoveRange, last: u64) -> Self {
        let mut table = Self::values_of(range, last);
        if range.is_endless() {
            table.cycle = Some(Period::new(range.min(), 1));
        }
        table
    }

    /// The period of the game itself.
    pub(super) fn period(&self) -> Option<Period> {
        self.cycle.filter(|_| self.last == u64::MAX)
    }

    pub(crate) fn check(&self, heap: u64) -> Result<(), Error> {
        let last = self.last;
        if heap > last {
            return Err(Error::PastTable { heap, last });
        }
        Ok(())
    }

    #[inline]
    pub(super) fn get(&self, heap: u64) -> Result<u64, Error> {
        self.check(heap).map(|()| self.entry(heap))
    }

    /// The entry of a heap that the table holds.
    #[inline]
    pub(crate) fn entry(&self, heap: u64) -> u64 {
        self.store.entry(self.index(heap))
    }

    #[inline]
    fn index(&self, heap: u64) -> u64 {
        self.cycle.map_or(heap, |cycle| cycle.fold(heap))
    }

    pub(super) fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64, Error> {
        let before = match heaps.start_bound() {
            Bound::Included(first) => first.checked_sub(1),
            Bound::Excluded(&before) => Some(before),
            Bound::Unbounded => None,
        };
        let last = match heaps.end_bound() {
            Bound::Included(&last) => Some(last),
            Bound::Excluded(end) => end.checked_sub(1),
            Bound::Unbounded => Some(self.last),
        };
        let count = |last: Option<u64>| last.map_or(Ok(0), |last| self.losing_up_to(last));
        Ok(count(last)?.saturating_sub(count(before)?))
    }

    fn losing_up_to(&self, last: u64) -> Result<u64, Error> {
        self.check(last)?;
        let index = self.index(last);
        let mut count = self.store.zeros(index);
        if let Some(cycle) = self.cycle.filter(|_| index < last) {
            let before = cycle.preperiod().checked_sub(1);
            let round = self.store.zeros(cycle.last()) - before.map_or(0, |n| self.store.zeros(n));
            // Some heap wins, so the count is below 2^64.
            count += (last - index) / cycle.length() * round;
        }
        Ok(count)
    }

    pub(super) fn entries<T>(
        &self,
        read: impl Fn(u64) -> T + Clone,
    ) -> impl Iterator<Item = T> + Clone {
        Entries { table: self, heaps: 0..=self.last, read }
    }

    pub(super) fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name)
            .field("last", &self.last)
            .field("period", &self.period())
            .finish_non_exhaustive()
    }
}

/// `heaps.map(entry).map(read)`, with a `nth` that jumps and a `fold` that never divides.
#[derive(Clone)]
struct Entries<'a, F> {
    table: &'a Table,
    heaps: core::ops::RangeInclusive<u64>,
    read: F,
}

impl<T, F: Fn(u64) -> T> Iterator for Entries<'_, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let heap = self.heaps.next()?;
        Some((self.read)(self.table.entry(heap)))
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        let heap = self.heaps.nth(n)?;
        Some((self.read)(self.table.entry(heap)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.heaps.size_hint()
    }

    fn fold<B, G: FnMut(B, T) -> B>(self, init: B, mut step: G) -> B {
        let table = self.table;
        let (first, last) = table.cycle.map_or((0, u64::MAX), |c| (c.preperiod(), c.last()));
        let mut at = table.index(*self.heaps.start());
        with_entries!(&table.store, |entry| {
            self.heaps.fold(init, |folded, _| {
                let item = (self.read)(entry(at));
                at = if at == last { first } else { at + 1 };
                step(folded, item)
            })
        })
    }
}
