//! Who wins a position, and with which moves: the choice among three methods.

use super::moves::{Change, Played};
use super::nim_sum::NimSum;
use super::value_source::ValueSource;
use crate::error::{Error, Result};
use crate::limits::{KeptLimits, Meter};
use crate::rule::{Legal, Rule, Span};
#[cfg(feature = "alloc")]
use {
    super::boxed::Boxed, super::lone_heap::LoneHeap, super::misere_sum::MisereSum,
    crate::limits::Limits, crate::rule::Octal,
};

#[derive(Clone)]
pub(crate) enum Evaluator<'a> {
    /// Normal play, or misère play of a subtraction game.
    NimSum(NimSum<'a>),
    /// The same, for just one heap of a set or a sequence.
    #[cfg(feature = "alloc")]
    LoneHeap(LoneHeap<'a>),
    /// Misère play of any other rule.
    #[cfg(feature = "alloc")]
    MisereSum(Boxed<MisereSum>),
}

impl Evaluator<'_> {
    /// Normal play of `heaps`, by the cheapest method. A table goes at least to heap `at_least`.
    pub(super) fn solve(
        rule: &Rule,
        heaps: &[u64],
        at_least: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        #[cfg(feature = "alloc")]
        if let Some(index) = LoneHeap::index_in(rule, heaps) {
            let last = heaps[index].max(at_least);
            return LoneHeap::solve(rule, index, last, meter).map(Self::LoneHeap);
        }
        let source = ValueSource::solve(rule, heaps, at_least, meter)?;
        NimSum::new(source, heaps, meter).map(Self::NimSum)
    }

    /// Turns to misère play of the same `heaps`.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn make_misere(&mut self, heaps: &[u64], limits: KeptLimits) -> Result<()> {
        if self.is_misere() || self.legal().is_subtraction() {
            self.set_misere();
            return Ok(());
        }
        #[cfg(not(feature = "alloc"))]
        return Err(Error::unsupported("misère play of this rule needs the `alloc` feature"));
        #[cfg(feature = "alloc")]
        {
            let rule = self.copy_rule(&mut Meter::new(Limits::UNLIMITED))?;
            *self = Self::solve_misere(&rule, heaps, 0, &mut Meter::new(limits.get()))?;
            Ok(())
        }
    }

    /// Turns a subtraction game to misère play, which needs no more than normal play knows.
    fn set_misere(&mut self) {
        match self {
            Self::NimSum(sum) => sum.misere = true,
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.misere = true,
            #[cfg(feature = "alloc")]
            Self::MisereSum(_) => {}
        }
    }

    pub(super) fn is_misere(&self) -> bool {
        match self {
            Self::NimSum(sum) => sum.misere,
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.misere,
            #[cfg(feature = "alloc")]
            Self::MisereSum(_) => true,
        }
    }

    pub(super) fn legal(&self) -> Legal<'_> {
        match self {
            Self::NimSum(sum) => sum.source.legal(),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.solved.rule.legal(),
            #[cfg(feature = "alloc")]
            Self::MisereSum(misere) => misere.rule.legal(),
        }
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn can_win(&self, heaps: &[u64]) -> bool {
        match self {
            Self::NimSum(sum) => sum.can_win(),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.can_win(heaps),
            #[cfg(feature = "alloc")]
            Self::MisereSum(misere) => misere.can_win(heaps),
        }
    }

    /// The place in `span` of the first option of the heap at `index` that wins.
    pub(super) fn first_winning(&self, heaps: &[u64], index: usize, span: Span) -> Option<u64> {
        match self {
            Self::NimSum(sum) => sum.first_winning(heaps[index], span),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => lone.first_winning(span),
            #[cfg(feature = "alloc")]
            Self::MisereSum(misere) => misere.first_winning(heaps, index, span),
        }
    }

    /// Its nim-sum, if that is how it plays.
    pub(super) fn as_nim_sum(&self) -> Option<&NimSum<'_>> {
        match self {
            Self::NimSum(sum) => Some(sum),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(_) | Self::MisereSum(_) => None,
        }
    }

    /// The nim-sum of `heaps`. A method that plays without values works them out now.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn to_nim_sum(&self, heaps: &[u64], limits: KeptLimits) -> Result<NimSum<'_>> {
        #[cfg(feature = "alloc")]
        let solve = |rule| {
            let meter = &mut Meter::new(limits.get());
            NimSum::new(ValueSource::solve(rule, heaps, 0, meter)?, heaps, meter)
        };
        match self {
            Self::NimSum(sum) => Ok(sum.borrow()),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(lone) => solve(&lone.solved.rule),
            #[cfg(feature = "alloc")]
            Self::MisereSum(misere) => solve(&misere.rule),
        }
    }

    /// Follows `change`, which has led to `heaps`. After an error it is right for the heaps before.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn follow(
        &mut self,
        heaps: &[u64],
        change: Change,
        limits: KeptLimits,
    ) -> Result<()> {
        match self {
            Self::NimSum(sum) => sum.follow(change),
            #[cfg(feature = "alloc")]
            Self::LoneHeap(_) => {}
            #[cfg(feature = "alloc")]
            Self::MisereSum(misere) => misere.follow(heaps, change, limits.get())?,
        }
        Ok(())
    }

    /// As [`follow`](Self::follow), for the undoing of a move that has yet to be checked. It says
    /// whether the position had to be solved again, perhaps by another method.
    pub(super) fn follow_undo(
        &mut self,
        heaps: &[u64],
        played: Played,
        limits: KeptLimits,
    ) -> Result<bool> {
        #[cfg(feature = "alloc")]
        if !self.covers(heaps, played.as_move().index()) {
            let again = self.solve_again(heaps, played, limits)?;
            check_undo(again.legal(), played)?;
            *self = again;
            return Ok(true);
        }
        check_undo(self.legal(), played)?;
        self.follow(heaps, Change::of(played).reversed(), limits).map(|()| false)
    }
}

#[cfg(feature = "alloc")]
impl Evaluator<'_> {
    /// As [`solve`](Self::solve), for misère play.
    pub(super) fn solve_misere(
        rule: &Rule,
        heaps: &[u64],
        at_least: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        if !rule.legal().is_subtraction() {
            let sum = MisereSum::solve(rule.up_to(u64::MAX, meter)?, heaps, meter)?;
            return Boxed::new(sum).map(Self::MisereSum);
        }
        let mut evaluator = Self::solve(rule, heaps, at_least, meter)?;
        evaluator.set_misere();
        Ok(evaluator)
    }

    /// A copy that borrows the tables that never change.
    pub(super) fn branch(&self, meter: &mut Meter<'_>) -> Result<Evaluator<'_>> {
        Ok(match self {
            Self::NimSum(sum) => Evaluator::NimSum(sum.borrow()),
            Self::LoneHeap(lone) => Evaluator::LoneHeap(lone.borrow()),
            Self::MisereSum(misere) => Evaluator::MisereSum(Boxed::new(misere.try_clone(meter)?)?),
        })
    }

    #[cold]
    fn copy_rule(&self, meter: &mut Meter<'_>) -> Result<Rule> {
        let rule = match self {
            Self::NimSum(sum) => match &sum.source {
                ValueSource::Range(range) => return Ok(Rule::Range(*range)),
                ValueSource::Fixed(fixed) => {
                    return Ok(Rule::Octal(Octal::copy_of(fixed.code())));
                }
                ValueSource::Table(values) => &values.rule,
                ValueSource::Reached(reached) => reached.rule(),
            },
            Self::LoneHeap(lone) => &lone.solved.rule,
            Self::MisereSum(misere) => &misere.rule,
        };
        rule.up_to(u64::MAX, meter)
    }

    /// Whether it knows enough to play `heaps`, where an undo has put back the one at `index`.
    fn covers(&self, heaps: &[u64], index: usize) -> bool {
        let heap = heaps[index];
        match self {
            Self::NimSum(sum) => match &sum.source {
                ValueSource::Range(_) | ValueSource::Fixed(_) => true,
                ValueSource::Table(values) => heap <= values.table.last(),
                ValueSource::Reached(reached) => reached.value(heap).is_some(),
            },
            Self::LoneHeap(lone) => index == lone.index && heap <= lone.solved.table.last(),
            Self::MisereSum(misere) => misere.covers(heaps, heap),
        }
    }

    /// An evaluator for `heaps`, to which the undoing of `played` has led.
    #[cold]
    fn solve_again(&self, heaps: &[u64], played: Played, limits: KeptLimits) -> Result<Self> {
        let heap = played.heap_before();
        let meter = &mut Meter::new(limits.get());
        let mut rule = self.copy_rule(meter)?;
        let mut most = u64::MAX;
        // Spare the work if the move is plainly not of this game. A user's sequence or rule is asked
        // about a new heap only in the course of solving, under the limits.
        if !matches!(rule, Rule::Sequence(_) | Rule::Custom(_)) {
            rule.read_through(heap, meter)?;
            check_undo(rule.legal(), played)?;
            most = rule.known();
        }
        // A table that must grow doubles, if the limits allow. Undoing a whole game then costs a few
        // times its largest table, and not a table for each move.
        let last = match self {
            Self::NimSum(NimSum { source: ValueSource::Table(values), .. }) => values.table.last(),
            Self::LoneHeap(lone) => lone.solved.table.last(),
            Self::NimSum(_) | Self::MisereSum(_) => 0,
        };
        let doubled = if heap > last { last.saturating_mul(2).min(most) } else { 0 };
        let solve = if self.is_misere() { Self::solve_misere } else { Self::solve };
        match solve(&rule, heaps, doubled, meter) {
            Err(_) if doubled > heap => solve(&rule, heaps, 0, &mut Meter::new(limits.get())),
            solved => solved,
        }
    }
}

/// Refuses to undo a move that the rule does not have.
fn check_undo(legal: Legal<'_>, played: Played) -> Result<()> {
    match legal.allows(played.heap_before(), played.as_move().rest()) {
        true => Ok(()),
        false => Err(Error::StaleUndo {}),
    }
}
