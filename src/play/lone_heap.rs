//! One heap of a subtraction game, played from who wins each heap, with no Grundy values.
//!
//! It is chosen when all the other heaps are empty, unless the moves are a range, which has a
//! formula. Outcomes take a bit a heap, are quicker to work out
//! than values, and may have a short period where the values have a long one.
//!
//! In normal play, a move wins if it leaves a heap that loses. In misère play, a lone heap loses
//! exactly when it is worth 1, and that is when the least move leaves a heap that loses in normal
//! play (Ferguson's pairing, proved in `nim_sum.rs`). So the losing heaps are just shifted: under
//! 1, 3, 4 they are 0, 2, 7, 9, … in normal play, and 1, 3, 8, 10, … in misère play.

use super::boxed::MaybeOwned;
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Rule, Span};
use crate::table::{Table, TableKind};

#[derive(Clone)]
pub(crate) struct LoneHeap<'a> {
    pub(super) solved: MaybeOwned<'a, NormalOutcomes>,
    /// The index of the heap.
    pub(super) index: usize,
    pub(super) misere: bool,
}

/// Who wins each heap in normal play.
#[derive(Clone)]
pub(crate) struct NormalOutcomes {
    pub(super) rule: Rule,
    pub(super) table: Table,
}

impl LoneHeap<'_> {
    /// The index of the only heap that is not empty, if this method can play `heaps`.
    pub(super) fn index_in(rule: &Rule, heaps: &[u64]) -> Option<usize> {
        if matches!(rule, Rule::Range(_)) || !rule.legal().is_subtraction() {
            return None;
        }
        let index = heaps.iter().position(|&heap| heap > 0)?;
        heaps[index + 1..].iter().all(|&heap| heap == 0).then_some(index)
    }

    /// Normal play of a heap of at most `last` at `index`.
    pub(super) fn solve(rule: &Rule, index: usize, last: u64, meter: &mut Meter) -> Result<Self> {
        let (rule, table) = crate::solve::up_to(rule, TableKind::Outcomes, last, meter)?;
        let solved = MaybeOwned::own(NormalOutcomes { rule, table })?;
        Ok(Self { solved, index, misere: false })
    }

    /// A copy that borrows the table.
    pub(super) fn borrow(&self) -> LoneHeap<'_> {
        LoneHeap { solved: MaybeOwned::Borrowed(&self.solved), ..*self }
    }

    pub(super) fn can_win(&self, heaps: &[u64]) -> bool {
        let like = heaps[self.index].checked_sub(self.shift());
        like.is_none_or(|like| self.solved.table.entry(like) != 0)
    }

    /// The place in `span` of the first winning move, which leaves the largest losing heap.
    pub(super) fn first_winning(&self, span: Span) -> Option<u64> {
        let shift = self.shift();
        let least = span.last().larger().saturating_sub(shift);
        let most = span.first().larger().checked_sub(shift)?;
        Some(most - self.solved.table.last_with(0, least, most)?)
    }

    /// A heap loses exactly when this many stones fewer lose in normal play.
    fn shift(&self) -> u64 {
        if !self.misere {
            return 0;
        }
        let by_least_move = self.solved.rule.legal().options(u64::MAX).next();
        by_least_move.map_or(u64::MAX, |rest| u64::MAX - rest.larger())
    }
}
