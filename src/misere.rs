//! Misère play, in which the player who cannot move wins, of the rules that may split a heap or
//! are a user's own. (Nim and subtraction games need none of this: their Grundy values decide.)
//!
//! There are two engines, and nothing tells beforehand which will be quicker, so they race.
//!
//! - [`memo`] searches the game tree. It always ends, but its cost explodes with the heaps.
//! - [`grow`] builds the misère quotient, a small table of products that answers for any number of
//!   heaps. If the heaps' elements become periodic, it answers for heaps of any size too. But some
//!   quotients are huge, or infinite.
//!
//! To follow the second, read [`monoid`] (what a quotient is), [`check`] (the proof that one is
//! right), and then [`grow`], which leads to the rest. Only [`check`] has to be trusted: a fault
//! in how a quotient is found gives an error, and never a wrong answer.

mod candidate;
mod check;
mod grow;
mod map;
mod memo;
pub(crate) mod monoid;
mod partition;
mod positions;
pub(crate) mod quotient;
mod refine;
#[cfg(test)]
mod tests;
mod verifier;

use self::grow::Grower;
pub(crate) use self::memo::Memo;
use self::monoid::QuotientTable;
use self::quotient::Quotient;
use crate::error::{Error, Result};
use crate::limits::{Footprint, Meter};
use crate::rule::Rule;
use crate::table::Entries;

/// What says who wins a position, and each of its options.
#[derive(Clone, Debug)]
pub(crate) enum Solved {
    /// It covers every heap up to the largest of the position.
    Quotient(QuotientTable),
    /// It is settled for the position.
    Memo(Memo),
}

impl Footprint for Solved {
    fn bytes(&self) -> u64 {
        match self {
            Self::Quotient(table) => table.bytes(),
            Self::Memo(memo) => memo.bytes(),
        }
    }
}

/// The quotient of every heap. If there is no finite one, this goes on until a limit stops it.
pub(crate) fn quotient(rule: &Rule, meter: &mut Meter<'_>) -> Result<Quotient> {
    const NO_THEOREM: Error =
        Error::unsupported("no theorem proves a period of this rule's misère quotient");
    rule.code_length().ok_or(NO_THEOREM)?;
    let mut grower = Grower::default();
    grower.grow(rule, u64::MAX, meter)?;
    grower.prove(rule, meter)?;
    Quotient::new(grower.into_table()).ok_or(NO_THEOREM)
}

/// Solves the position `heaps`, and each of its options, by whichever engine gets there first.
pub(crate) fn solve(rule: &Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Solved> {
    meter.charge_steps(heaps.len() as u64)?;
    let largest = heaps.iter().copied().max().unwrap_or(0);
    Race::new(rule, Some(heaps), largest).solve(meter)
}

/// Who wins each single heap in misère play: the result of [`single_heaps`].
pub(crate) enum SingleHeaps {
    /// [`Entries::Bits`] of the heaps up to the bound: bit n is set if heap n wins, as heap 0 does.
    /// The spare bits of the last word are 0.
    Bounded(Entries),
    /// A quotient with a proved period turned up first, so every heap is known and no table is
    /// needed: heap n loses if `table.is_losing(table.element(n))`. Its
    /// [`cycle`](QuotientTable::cycle) is `Some`, and is the minimal period of the elements. That
    /// of the outcomes may be shorter, and start sooner.
    Periodic(QuotientTable),
}

/// Who wins each single heap of `0..=last` in misère play, for a rule that is no subtraction game.
///
/// The engines race as in [`solve`], and each shares its work between the heaps. Kayles takes the
/// same time for any bound past a few hundred, as its quotient is periodic. A rule with no period
/// theorem has to visit every heap, so a bound that the limits cannot allow is refused at once.
/// Only the result stays charged to `meter`.
pub(crate) fn single_heaps(rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<SingleHeaps> {
    if rule.code_length().is_none() {
        // Either engine keeps a byte or more for each heap, and visits it. Here an octal rule is
        // Grundy's game, in which heap n has about n / 2 options.
        let options = if matches!(rule, Rule::Octal(_)) { last / 4 } else { 0 };
        meter.foresee_memory(last)?;
        meter.foresee_steps(last.saturating_mul(options.max(16)))?;
    }
    let solved = match Race::new(rule, None, last).solve(meter)? {
        Solved::Quotient(table) if table.cycle().is_some() => {
            return Ok(SingleHeaps::Periodic(table));
        }
        solved => solved,
    };
    let wins = |heap| match &solved {
        Solved::Quotient(table) => !table.is_losing(table.element(heap)),
        Solved::Memo(memo) => memo.single_heap(heap) == Some(true),
    };
    let words = meter.filled(last / 64 + 1, 0u64).map(|mut words| {
        for heap in 0..=last {
            words[(heap / 64) as usize] |= u64::from(wins(heap)) << (heap % 64);
        }
        words
    });
    meter.scope(&mut Some(solved), |solved, _| *solved = None);
    Ok(SingleHeaps::Bounded(Entries::Bits(words?)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Search,
    Quotient,
}

impl Engine {
    fn other(self) -> Self {
        match self {
            Self::Search => Self::Quotient,
            Self::Quotient => Self::Search,
        }
    }
}

/// The two engines at work on one question.
///
/// They take turns, each with a budget of steps half as large again as the turn before. An engine
/// keeps its work between turns, so the answer costs a few times what the quicker one takes alone.
struct Race<'a> {
    rule: &'a Rule,
    /// The position to solve, or `None` for each single heap up to `largest`.
    position: Option<&'a [u64]>,
    largest: u64,
    memo: Memo,
    grower: Grower,
}

impl<'a> Race<'a> {
    /// The steps of the first turn: some tens of microseconds.
    const FIRST_BUDGET: u64 = 1 << 14;

    fn new(rule: &'a Rule, position: Option<&'a [u64]>, largest: u64) -> Self {
        Self { rule, position, largest, memo: Memo::default(), grower: Grower::default() }
    }

    /// The winner's result, which is all that stays charged.
    fn solve(mut self, meter: &mut Meter<'_>) -> Result<Solved> {
        let winner = self.take_turns(meter);
        for engine in [Engine::Search, Engine::Quotient] {
            if winner != Ok(engine) {
                self.discard(engine, meter);
            }
        }
        Ok(match winner? {
            Engine::Search => Solved::Memo(self.memo),
            Engine::Quotient => Solved::Quotient(self.grower.into_table()),
        })
    }

    /// The engine that finishes first.
    fn take_turns(&mut self, meter: &mut Meter<'_>) -> Result<Engine> {
        const NO_BUDGET: u64 = u64::MAX;
        let code_length = self.rule.code_length();
        // If moves are small, the search must pass through this many heaps at least.
        let depth = code_length.map_or(0, |length| self.largest / (length + 2));
        if depth > meter.spare_memory() {
            return self.turn(Engine::Quotient, NO_BUDGET, meter).map(|_| Engine::Quotient);
        }
        let nonempty = |heaps: &[u64]| heaps.iter().filter(|&&heap| heap > 0).count();
        let is_one_heap = self.position.is_none_or(|heaps| nonempty(heaps) == 1);

        let (mut engine, mut budget) = (Engine::Search, Self::FIRST_BUDGET);
        loop {
            // The search sits out a turn that is too short for those heaps or, with splits, for
            // the moves of each pair of them.
            if budget < depth.saturating_pow(if self.memo.has_split() { 3 } else { 1 }) {
                engine = Engine::Quotient;
            }
            match self.turn(engine, budget, meter) {
                Ok(true) => return Ok(engine),
                Ok(false) => budget = budget.saturating_add(budget / 2),
                Err(error) if is_out_of_memory(&error) => break,
                Err(error) => return Err(error),
            }
            // For one heap that never splits, the search fills a plain table. Only a period could
            // beat that, so without a period theorem the quotient gets no turn.
            if !is_one_heap || code_length.is_some() || self.memo.has_split() {
                engine = engine.other();
            }
        }

        // The two shared the memory. Each may yet succeed with all of it.
        self.discard(engine, meter);
        match self.turn(engine.other(), NO_BUDGET, meter) {
            Err(error) if is_out_of_memory(&error) => self.discard(engine.other(), meter),
            result => return result.map(|_| engine.other()),
        }
        self.turn(engine, NO_BUDGET, meter).map(|_| engine)
    }

    /// Gives `engine` up to `budget` steps, and says whether it has finished.
    fn turn(&mut self, engine: Engine, budget: u64, meter: &mut Meter<'_>) -> Result<bool> {
        let Self { rule, position, largest, memo, grower } = self;
        let finished = meter.within_budget(budget, |meter| match (engine, *position) {
            (Engine::Search, Some(heaps)) => memo.settle(rule, heaps, meter),
            (Engine::Search, None) => memo.settle_single_heaps(rule, *largest, meter),
            (Engine::Quotient, _) => grower.grow(rule, *largest, meter),
        })?;
        if finished.is_some() && engine == Engine::Quotient {
            // The race is won, so the proof is outside the budget.
            grower.prove(rule, meter)?;
        }
        Ok(finished.is_some())
    }

    /// Drops all the work of `engine`.
    fn discard(&mut self, engine: Engine, meter: &mut Meter<'_>) {
        match engine {
            Engine::Search => meter.scope(&mut self.memo, |memo, _| *memo = Memo::default()),
            Engine::Quotient => {
                meter.scope(&mut self.grower, |grower, _| *grower = Grower::default());
            }
        }
    }
}

fn is_out_of_memory(error: &Error) -> bool {
    matches!(error, Error::MemoryLimit { .. } | Error::AllocationFailed { .. })
}
