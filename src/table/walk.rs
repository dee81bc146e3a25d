//! Going through the entries in order.

use core::ops::RangeInclusive;

use super::{Body, Table, TableKind, Tail};

impl Table {
    pub(super) fn walk<T>(
        &self,
        read: impl Fn(u64) -> T + Clone,
    ) -> impl Iterator<Item = T> + Clone {
        Walk { table: self, heaps: 0..=self.last, read }
    }

    /// Folds the entries of `heaps` with no division and no choice of storage for each.
    fn fold<B>(&self, heaps: RangeInclusive<u64>, init: B, mut step: impl FnMut(B, u64) -> B) -> B {
        let (start, end, mut at) = match self.tail {
            Tail::Unknown => (0, u64::MAX, *heaps.start()),
            Tail::Repeats(period) => {
                (period.preperiod(), period.last(), period.fold(*heaps.start()))
            }
            Tail::Grows(_) => return heaps.map(|heap| self.entry(heap)).fold(init, step),
        };
        let mut next = || {
            let after = if at == end { start } else { at + 1 };
            core::mem::replace(&mut at, after)
        };
        match &self.body {
            Body::Formula(range) if range.min() == 1 && self.kind == TableKind::Values => {
                heaps.fold(init, |folded, _| step(folded, next()))
            }
            Body::Formula(_) => heaps.fold(init, |folded, _| step(folded, self.stored(next()))),
            #[cfg(feature = "alloc")]
            Body::Listed(entries) => super::with_entries!(entries, |entry| {
                heaps.fold(init, |folded, _| step(folded, entry(next())))
            }),
        }
    }
}

/// `heaps.map(entry).map(read)`, but for the methods that need not look at every heap.
#[derive(Clone)]
struct Walk<'a, F> {
    table: &'a Table,
    heaps: RangeInclusive<u64>,
    read: F,
}

impl<T, F: Fn(u64) -> T> Iterator for Walk<'_, F> {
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

    fn last(mut self) -> Option<T> {
        let heap = self.heaps.next_back()?;
        Some((self.read)(self.table.entry(heap)))
    }

    /// Stops at `usize::MAX`.
    fn count(self) -> usize {
        self.heaps.size_hint().0
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.heaps.size_hint()
    }

    fn fold<B, G: FnMut(B, T) -> B>(self, init: B, mut step: G) -> B {
        self.table.fold(self.heaps, init, |folded, entry| step(folded, (self.read)(entry)))
    }
}
