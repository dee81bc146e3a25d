//! One heap of a subtraction game, played from who wins each heap, with no Grundy values.
//!
//! It is chosen when all the other heaps are empty, unless the moves are a range, which has a
//! formula. Outcomes take a bit a heap, are quicker to work out than values, and may have a short
//! period where the values have a long one.
//!
//! In normal play, a move wins if it leaves a heap that loses. In misère play, a lone heap loses
//! exactly when it is worth 1, and that is when the least move leaves a heap that loses in normal
//! play (Ferguson's pairing, proved in `nim_sum.rs`). So the losing heaps are just shifted: under
//! 1, 3, 4 they are 0, 2, 7, 9, … in normal play, and 1, 3, 8, 10, … in misère play.

use crate::rule::{Rule, Shared, Span};
use crate::table::Outcomes;

#[derive(Clone)]
pub(crate) struct LoneHeap {
    /// Who wins each heap in normal play.
    pub(super) outcomes: Shared<Outcomes>,
    pub(super) heap: u64,
    pub(super) misere: bool,
}

impl LoneHeap {
    /// The only heap that is not empty, if this method can play `heaps`.
    pub(super) fn find(rule: &Rule, heaps: &[u64]) -> Option<u64> {
        if matches!(rule, Rule::Range(_)) || !rule.legal().is_subtraction() {
            return None;
        }
        let mut not_empty = heaps.iter().copied().filter(|&heap| heap > 0);
        not_empty.next().filter(|_| not_empty.next().is_none())
    }

    pub(super) fn can_win(&self) -> bool {
        let like = self.heap.checked_sub(self.shift());
        like.is_none_or(|like| self.outcomes.table.entry(like) != 0)
    }

    /// The place in `span` of the first winning move, which leaves the largest losing heap.
    pub(super) fn first_winning(&self, span: Span) -> Option<u64> {
        let shift = self.shift();
        let least = span.last().larger().saturating_sub(shift);
        let most = span.first().larger().checked_sub(shift)?;
        Some(most - self.outcomes.table.last_with(0, least, most)?)
    }

    /// A heap loses exactly when this many stones fewer lose in normal play.
    fn shift(&self) -> u64 {
        if !self.misere {
            return 0;
        }
        let by_least_move = self.outcomes.rule.legal().options(u64::MAX).next();
        by_least_move.map_or(u64::MAX, |rest| u64::MAX - rest.larger())
    }
}
