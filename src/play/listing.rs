//! The legal moves of a position, listed lazily and counted by the span.

use super::Move;
use crate::rule::{Legal, Options};

#[derive(Clone)]
pub(super) struct Listing<'p> {
    legal: Legal<'p>,
    heaps: &'p [u64],
    index: usize,
    /// What is left of the options of the heap at `index`.
    options: Options<'p>,
}

impl<'p> Listing<'p> {
    pub(super) fn new(legal: Legal<'p>, heaps: &'p [u64]) -> Self {
        let options = legal.options(heaps.first().copied().unwrap_or(0));
        Self { legal, heaps, index: 0, options }
    }

    /// Passes over `count` moves, and gives the next.
    pub(super) fn skip_to(&mut self, mut count: u128) -> Option<Move> {
        loop {
            let rest = self.options.next_where(|span| match count.checked_sub(span.len().into()) {
                Some(left) => {
                    count = left;
                    None
                }
                None => Some(count as u64),
            });
            if let Some(rest) = rest {
                return Some(Move::new(self.index, rest));
            }
            self.options = self.legal.options(*self.heaps.get(self.index + 1)?);
            self.index += 1;
        }
    }

    pub(super) fn remaining(self) -> u128 {
        let later = self.heaps.iter().skip(self.index + 1).map(|&heap| self.legal.options(heap));
        [self.options].into_iter().chain(later).map(Options::remaining).sum()
    }
}

impl Iterator for Listing<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.skip_to(0)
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
