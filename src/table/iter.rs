//! The iterators of a table: over every entry, and over the losing heaps.
//!
//! A solved game has 2⁶⁴ heaps, so the methods that need not visit each of them do not.

use core::ops::RangeInclusive;

use super::{Body, Table, TableKind, Tail};

/// `read(entry)` for each heap in turn.
#[derive(Clone)]
pub(super) struct EachEntry<'a, F> {
    table: &'a Table,
    heaps: RangeInclusive<u64>,
    read: F,
}

impl<'a, F> EachEntry<'a, F> {
    pub(super) fn new(table: &'a Table, read: F) -> Self {
        Self { table, heaps: 0..=table.last, read }
    }
}

impl<T, F: Fn(u64) -> T> Iterator for EachEntry<'_, F> {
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

    /// What `sum`, `max` and `for_each` run on. It steps through the stored heaps, and back to the
    /// start of the period at its end, so it neither divides nor chooses the storage for each heap.
    fn fold<B, G: FnMut(B, T) -> B>(self, init: B, mut step: G) -> B {
        let Self { table, heaps, read } = self;
        let mut step = |sum, entry| step(sum, read(entry));
        let (start, end, mut at) = match table.tail {
            Tail::Unknown if table.shift == 0 => (0, u64::MAX, *heaps.start()),
            Tail::Repeats(period) if table.shift == 0 => {
                (period.preperiod(), period.last(), period.fold(*heaps.start()))
            }
            _ => return heaps.fold(init, |sum, heap| step(sum, table.entry(heap))),
        };
        let mut next_stored = || {
            let after = if at == end { start } else { at + 1 };
            core::mem::replace(&mut at, after)
        };
        match &table.body {
            // Taking 1 to k, a stored heap is worth its size.
            Body::Formula(range) if range.min() == 1 && table.kind == TableKind::Values => {
                heaps.fold(init, |sum, _| step(sum, next_stored()))
            }
            #[cfg(feature = "alloc")]
            Body::Listed(entries) => super::with_entries!(entries, |entry| {
                heaps.fold(init, |sum, _| step(sum, entry(next_stored())))
            }),
            Body::Formula(_) => {
                heaps.fold(init, |sum, _| step(sum, table.body_entry(next_stored())))
            }
        }
    }
}

/// The losing heaps up to a last one, in order.
#[derive(Clone)]
pub(crate) struct LosingHeaps<'a> {
    table: &'a Table,
    /// The first heap not yet looked at, if one is left.
    next: Option<u64>,
    last: u64,
}

impl<'a> LosingHeaps<'a> {
    /// Those among `first..=last`.
    pub(super) fn new(table: &'a Table, first: u64, last: u64) -> Self {
        Self { table, next: (first <= last).then_some(first), last }
    }

    /// The losing heap that follows the next `to_skip`. It counts its way past blocks of heaps. They
    /// double in width, and halve when one has too many losing heaps.
    fn next_after(&mut self, mut to_skip: u64) -> Option<u64> {
        let mut width = 1u64;
        while to_skip > 0 {
            let first = self.next?;
            let last = first.saturating_add(width - 1).min(self.last);
            if let Some(left) = to_skip.checked_sub(self.table.losing(first, last)) {
                (to_skip, width) = (left, width.saturating_mul(2));
                self.next = (last < self.last).then(|| last + 1);
            } else {
                width /= 2;
            }
        }
        self.next()
    }
}

impl Iterator for LosingHeaps<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let heap = self.table.first_losing(self.next.take()?, self.last)?;
        self.next = (heap < self.last).then(|| heap + 1);
        Some(heap)
    }

    fn nth(&mut self, n: usize) -> Option<u64> {
        self.next_after(n as u64)
    }

    fn last(mut self) -> Option<u64> {
        let count = self.table.losing(self.next?, self.last);
        self.next_after(count.checked_sub(1)?)
    }

    /// Stops at `usize::MAX`.
    fn count(self) -> usize {
        let count = self.next.map_or(0, |first| self.table.losing(first, self.last));
        usize::try_from(count).unwrap_or(usize::MAX)
    }
}
