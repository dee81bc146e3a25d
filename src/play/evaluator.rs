//! Who wins a position, and with which moves: the choice among four methods.
//!
//! An evaluator does not keep the heaps. It is made for some heaps, and must then
//! [follow](Evaluator::follow) every change to them. Its tables are shared, so a clone is cheap.

// With no allocator there is only the first method, which needs fewer arguments.
#![cfg_attr(not(feature = "alloc"), allow(unused_variables, irrefutable_let_patterns))]

use super::legal_moves::LegalMoves;
use super::moves::{Change, Move, Played};
use super::nim_sum::NimSum;
use super::value_source::ValueSource;
use crate::error::{Error, Result};
use crate::limits::{KeptLimits, Meter};
use crate::rule::{Legal, Rule, Span};
#[cfg(feature = "alloc")]
use {
    super::lone_heap::LoneHeap,
    super::misere_product::MisereProduct,
    crate::misere::{self, Memo, Solved},
    crate::rule::Shared,
    crate::solve,
    crate::table::{Outcomes, TableKind},
};

#[derive(Clone)]
pub(crate) enum Evaluator<'a> {
    /// Normal play, or misère play of a subtraction game, by Grundy values.
    Values(ValueSource<'a>, NimSum),
    /// The same for just one heap of a set or a sequence, by outcomes.
    #[cfg(feature = "alloc")]
    LoneHeap(LoneHeap),
    /// Misère play of any other rule, by a quotient.
    #[cfg(feature = "alloc")]
    Quotient(Rule, MisereProduct),
    /// The same by a search, if that was quicker. The memo knows the heaps and each of their options.
    #[cfg(feature = "alloc")]
    Search(Rule, Shared<Memo>),
}

/// Questions. `heaps` are always those that the evaluator has followed.
impl<'a> Evaluator<'a> {
    pub(super) fn is_misere(&self) -> bool {
        match self {
            Self::Values(_, sum) => sum.misere,
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.misere,
            #[cfg(feature = "alloc")]
            Self::Quotient(..) | Self::Search(..) => true,
        }
    }

    pub(crate) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Values(source, _) => source.legal(),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.outcomes.rule.legal(),
            #[cfg(feature = "alloc")]
            Self::Quotient(rule, _) | Self::Search(rule, _) => rule.legal(),
        }
    }

    pub(super) fn can_win(&self, heaps: &[u64]) -> bool {
        match self {
            Self::Values(_, sum) => sum.can_win(),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.can_win(),
            #[cfg(feature = "alloc")]
            Self::Quotient(_, product) => product.can_win(),
            #[cfg(feature = "alloc")]
            Self::Search(_, memo) => memo.known(heaps, None) == Some(true),
        }
    }

    /// A winning move, where no heap before index `start` has a move.
    pub(super) fn winning_move(&self, heaps: &[u64], mut start: usize) -> Option<Move> {
        if !self.can_win(heaps) {
            return None;
        }
        // A heap that wins by lowering its value is quick to find. There may be none in misère
        // play, or where `move_to_value` asks for a larger value.
        if let Self::Values(source, sum) = self {
            let wins = |&heap: &u64| sum.wins_by_lowering(source.value(heap));
            start += heaps[start..].iter().position(wins).unwrap_or(0);
        }
        self.winning_moves(heaps, start).next()
    }

    /// The winning moves on the heaps from index `start` on.
    pub(super) fn winning_moves<'p>(
        &'p self,
        heaps: &'p [u64],
        start: usize,
    ) -> impl Iterator<Item = Move> + Clone + 'p {
        let start = if self.can_win(heaps) { start } else { heaps.len() };
        let mut moves = LegalMoves::new(self.legal(), heaps, start);
        core::iter::from_fn(move || {
            moves.next_where(|index, span| self.first_winning(heaps, index, span))
        })
    }

    /// The place in `span` of the first option of the heap at `index` that wins.
    fn first_winning(&self, heaps: &[u64], index: usize, span: Span) -> Option<u64> {
        match self {
            Self::Values(source, sum) => {
                source.first_worth(span, sum.value_to_leave(source.value(heaps[index])))
            }
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.first_winning(span),
            #[cfg(feature = "alloc")]
            Self::Quotient(_, product) => product.first_winning(heaps[index], span),
            #[cfg(feature = "alloc")]
            Self::Search(_, memo) => {
                span.position(None, |rest| memo.known(heaps, Some((index, rest))) == Some(false))
            }
        }
    }

    /// The Grundy values of `heaps`, and their sum. A method that plays without them works them out.
    pub(super) fn values(
        &self,
        heaps: &[u64],
        limits: KeptLimits,
    ) -> Result<(ValueSource<'a>, NimSum)> {
        match self {
            Self::Values(source, sum) => Ok((source.clone(), *sum)),
            #[cfg(feature = "alloc")]
            _ => {
                let meter = &mut Meter::new(limits.get());
                let source = ValueSource::solve(&self.rule(), heaps, 0, meter)?;
                source.nim_sum(heaps, meter).map(|sum| (source, sum))
            }
        }
    }
}

/// Making one, and following moves.
impl Evaluator<'_> {
    /// Chooses the cheapest method for `heaps`. A table goes at least to heap `at_least`.
    pub(super) fn solve(
        rule: &Rule,
        heaps: &[u64],
        misere: bool,
        at_least: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        #[cfg(feature = "alloc")]
        if misere && !rule.legal().is_subtraction() {
            return Ok(match misere::solve(rule, heaps, meter)? {
                Solved::Quotient(table) => {
                    Self::Quotient(rule.clone(), MisereProduct::new(table, heaps, meter)?)
                }
                Solved::Memo(memo) => Self::Search(rule.clone(), Shared::new(memo)),
            });
        }
        #[cfg(feature = "alloc")]
        if let Some(heap) = LoneHeap::find(rule, heaps) {
            let (rule, table) =
                solve::table(rule, TableKind::Outcomes, Some(heap.max(at_least)), meter)?;
            let outcomes = Shared::new(Outcomes { table, rule });
            return Ok(Self::LoneHeap(LoneHeap { outcomes, heap, misere }));
        }
        let source = ValueSource::solve(rule, heaps, at_least, meter)?;
        let mut sum = source.nim_sum(heaps, meter)?;
        sum.misere = misere;
        Ok(Self::Values(source, sum))
    }

    /// Turns to misère play, and says whether it could. That of a subtraction game needs no more
    /// than normal play knows. Any other rule must be solved again.
    pub(super) fn turn_to_misere(&mut self) -> bool {
        match self {
            Self::Values(source, sum) => sum.misere = source.legal().is_subtraction(),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.misere = true,
            #[cfg(feature = "alloc")]
            Self::Quotient(..) | Self::Search(..) => {}
        }
        self.is_misere()
    }

    /// Follows `change`, which has led to `heaps`. After an error it is right for the heaps before.
    pub(super) fn follow(
        &mut self,
        heaps: &[u64],
        change: Change,
        limits: KeptLimits,
    ) -> Result<()> {
        #[cfg(feature = "alloc")]
        if let Self::Search(rule, memo) = self {
            let memo = Shared::make_mut(memo);
            memo.settle(rule, heaps, &mut Meter::resume(limits.get(), memo.bytes(), 0))?;
        }
        self.follow_without_search(change);
        Ok(())
    }

    /// The part of [`follow`](Self::follow) that cannot fail. A memo learns nothing from it.
    pub(super) fn follow_without_search(&mut self, change: Change) {
        match self {
            Self::Values(source, sum) => sum.follow(change, |heap| source.value(heap)),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.heap = change.after.0,
            #[cfg(feature = "alloc")]
            Self::Quotient(_, product) => product.follow(change),
            #[cfg(feature = "alloc")]
            Self::Search(..) => {}
        }
    }

    /// As [`follow`](Self::follow), for the undoing of a move that has yet to be checked. It may
    /// put back a heap that was never solved, and then the position is solved again.
    pub(super) fn follow_undo(
        &mut self,
        heaps: &[u64],
        played: Played,
        limits: KeptLimits,
    ) -> Result<()> {
        let change = Change::of(played).reversed();
        #[cfg(feature = "alloc")]
        if !self.covers(heaps, change) {
            *self = self.solve_again(heaps, played, &mut Meter::new(limits.get()))?;
            return Ok(());
        }
        self.check_undo(played)?;
        self.follow(heaps, change, limits)
    }

    /// Refuses to undo a move that the rule does not have.
    fn check_undo(&self, played: Played) -> Result<()> {
        match self.legal().allows(played.heap_before(), played.as_move().rest()) {
            true => Ok(()),
            false => Err(Error::StaleUndo {}),
        }
    }
}

#[cfg(feature = "alloc")]
impl Evaluator<'_> {
    pub(crate) fn rule(&self) -> Rule {
        match self {
            Self::Values(source, _) => source.rule(),
            Self::LoneHeap(lone) => lone.outcomes.rule.clone(),
            Self::Quotient(rule, _) | Self::Search(rule, _) => rule.clone(),
        }
    }

    /// Whether it knows enough to follow `undo`, which has led to `heaps`.
    fn covers(&self, heaps: &[u64], undo: Change) -> bool {
        let (left, put_back) = (undo.before.0, undo.after.0);
        match self {
            Self::Values(source, _) => source.has_value_of(put_back),
            // An undo on one of the empty heaps would make two that are not empty.
            Self::LoneHeap(lone) => left == lone.heap && put_back <= lone.outcomes.last_heap(),
            Self::Quotient(_, product) => put_back <= product.table.last(),
            // A search could always try, but among larger heaps a quotient may be far quicker.
            Self::Search(_, memo) => memo.known(heaps, None).is_some(),
        }
    }

    /// An evaluator for `heaps`, to which the undoing of `played` has led, if that move is legal.
    fn solve_again(&self, heaps: &[u64], played: Played, meter: &mut Meter<'_>) -> Result<Self> {
        let rule = self.rule();
        // Spare the work if the move is plainly not of this game. A sequence or a user's rule is
        // asked about a new heap only in the course of solving, under the limits.
        if !matches!(rule, Rule::Sequence(_) | Rule::Custom(_)) {
            self.check_undo(played)?;
        }
        // A table that must grow doubles. Undoing a whole game then costs a few times its largest
        // table, and not a table for each move.
        let last = match self {
            Self::Values(ValueSource::Table(values), _) => values.last_heap(),
            Self::LoneHeap(lone) => lone.outcomes.last_heap(),
            _ => 0,
        };
        let at_least = if played.heap_before() > last { last.saturating_mul(2) } else { 0 };
        let again = Self::solve(&rule, heaps, self.is_misere(), at_least, meter)?;
        again.check_undo(played).map(|()| again)
    }
}
