//! Going through the legal moves of some heaps, a span of options at a time.

use super::moves::Move;
use crate::rule::{Legal, Options, Span};

/// Every legal move, heap by heap. Moves are skipped and counted by the span, and not one by one.
#[derive(Clone)]
pub(super) struct LegalMoves<'p> {
    legal: Legal<'p>,
    heaps: &'p [u64],
    /// The index of the heap to begin next.
    next_heap: usize,
    /// What is left of the options of the heap before that one.
    options: Options<'p>,
}

impl<'p> LegalMoves<'p> {
    /// The moves of the heaps from index `start` on.
    pub(super) fn new(legal: Legal<'p>, heaps: &'p [u64], start: usize) -> Self {
        Self { legal, heaps, next_heap: start, options: legal.options(0) }
    }

    /// Shows `pick` each span that is left, with the index of its heap, until it names a place in
    /// one. Gives the move there, and goes on after it the next time.
    pub(super) fn next_where(
        &mut self,
        mut pick: impl FnMut(usize, Span) -> Option<u64>,
    ) -> Option<Move> {
        loop {
            if let Some(rest) = self.options.next_where(|span| pick(self.next_heap - 1, span)) {
                return Some(Move::new(self.next_heap - 1, rest));
            }
            let index = (self.next_heap..self.heaps.len()).find(|&index| self.heaps[index] > 0)?;
            self.options = self.legal.options(self.heaps[index]);
            self.next_heap = index + 1;
        }
    }

    /// Passes over `count` moves, and gives the next.
    pub(super) fn skip_to(&mut self, mut count: u128) -> Option<Move> {
        self.next_where(|_, span| {
            if count < span.len().into() {
                return Some(count as u64);
            }
            count -= u128::from(span.len());
            None
        })
    }

    pub(super) fn remaining(self) -> u128 {
        let later = self.heaps[self.next_heap..].iter().map(|&heap| self.legal.options(heap));
        later.map(Options::remaining).sum::<u128>() + self.options.remaining()
    }
}

impl Iterator for LegalMoves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.next_where(|_, _| Some(0))
    }

    fn nth(&mut self, n: usize) -> Option<Move> {
        self.skip_to(n as u128)
    }

    fn last(mut self) -> Option<Move> {
        self.skip_to(self.clone().remaining().checked_sub(1)?)
    }

    /// Stops at `usize::MAX`.
    fn count(self) -> usize {
        usize::try_from(self.remaining()).unwrap_or(usize::MAX)
    }
}
