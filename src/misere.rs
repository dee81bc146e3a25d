//! Misère play, in which the player who cannot move wins, of the rules that may split a heap or
//! are a user's own. (Nim and subtraction games need none of this: their Grundy values decide.)
//!
//! There are two methods, and nothing tells beforehand which will be quicker, so they race.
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
use crate::limits::Meter;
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

/// The quotient of every heap. If there is no finite one, this goes on until a limit stops it.
pub(crate) fn quotient(rule: &Rule, meter: &mut Meter<'_>) -> Result<Quotient> {
    const NO_THEOREM: Error =
        Error::unsupported("no theorem proves a period of this rule's misère quotient");
    rule.code_length().ok_or(NO_THEOREM)?;
    Quotient::new(Grower::new(meter)?.finish(rule, u64::MAX, meter)?).or(Err(NO_THEOREM))
}

/// Solves the position `heaps`, and each of its options, by whichever method gets there first.
pub(crate) fn solve(rule: &Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Solved> {
    meter.charge_steps(heaps.len() as u64)?;
    let largest = heaps.iter().copied().max().unwrap_or(0);
    Race { rule, position: Some(heaps), largest }.run(meter)
}

/// Who wins each single heap in misère play: the result of [`single_heaps`].
pub(crate) enum SingleHeaps {
    /// [`Entries::Bits`] of the heaps up to the bound: bit n is set if heap n wins, as heap 0 does.
    /// The spare bits of the last word are 0.
    Bounded(Entries),
    /// A quotient with a proved period turned up first, so every heap is known and no table is
    /// needed. The period of the outcomes may be shorter than its own, and start sooner.
    Periodic(Quotient),
}

/// Who wins each single heap of `0..=last` in misère play, for a rule that is no subtraction game.
///
/// The methods race as in [`solve`], and each shares its work between the heaps. Kayles takes the
/// same time for any bound past a few hundred, as its quotient is periodic. A rule with no period
/// theorem has to visit every heap, so a bound that the limits cannot allow is refused at once.
pub(crate) fn single_heaps(rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<SingleHeaps> {
    if rule.code_length().is_none() {
        // Either method keeps a byte or more for each heap, and visits it. Here an octal rule is
        // Grundy's game, in which heap n has about n / 2 options.
        let options = if matches!(rule, Rule::Octal(_)) { last / 4 } else { 0 };
        meter.foresee_memory(last)?;
        meter.foresee_steps(last.saturating_mul(options.max(16)))?;
    }
    let solved = match (Race { rule, position: None, largest: last }).run(meter)? {
        Solved::Quotient(table) => match Quotient::new(table) {
            Ok(quotient) => return Ok(SingleHeaps::Periodic(quotient)),
            Err(bounded) => Solved::Quotient(bounded),
        },
        solved => solved,
    };
    let mut words = meter.filled(last / 64 + 1, 0u64)?;
    for heap in 0..=last {
        let wins = match &solved {
            Solved::Quotient(table) => !table.is_losing(table.element(heap)),
            Solved::Memo(memo) => memo.single_heap(heap) == Some(true),
        };
        words[(heap / 64) as usize] |= u64::from(wins) << (heap % 64);
    }
    Ok(SingleHeaps::Bounded(Entries::Bits(words)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Racer {
    Search,
    Quotient,
}

/// One question, for which the two methods race.
///
/// They take turns, each with a budget of steps half as large again as the turn before. Each keeps
/// its work between turns, so the answer costs a few times what the quicker one takes alone. They
/// share the memory, and if one runs out of it, the other goes on alone.
struct Race<'a> {
    rule: &'a Rule,
    /// The position to solve, or `None` for each single heap up to `largest`.
    position: Option<&'a [u64]>,
    largest: u64,
}

impl Race<'_> {
    /// The steps of the first turn: some tens of microseconds.
    const FIRST_BUDGET: u64 = 1 << 14;

    /// The winner's result, which is all that stays charged.
    fn run(&self, meter: &mut Meter<'_>) -> Result<Solved> {
        let (mut memo, mut grower) = (Memo::default(), Grower::new(meter)?);
        let (winner, is_done) = self.take_turns(&mut memo, &mut grower, meter)?;
        if winner == Racer::Quotient {
            meter.release_memory(memo.bytes());
            drop(memo);
            return grower.finish(self.rule, self.largest, meter).map(Solved::Quotient);
        }
        grower.discard(meter);
        if !is_done {
            self.search(&mut memo, meter)?;
        }
        Ok(Solved::Memo(memo))
    }

    /// Goes on until one has finished or the other has given up. Returns the one, and whether it
    /// has finished.
    fn take_turns(
        &self,
        memo: &mut Memo,
        grower: &mut Grower,
        meter: &mut Meter<'_>,
    ) -> Result<(Racer, bool)> {
        let code_length = self.rule.code_length();
        // If moves are small, the search must pass through this many heaps at least.
        let depth = code_length.map_or(0, |length| self.largest / (length + 2));
        if depth > meter.spare_memory() {
            return Ok((Racer::Quotient, false));
        }
        let nonempty = |heaps: &[u64]| heaps.iter().filter(|&&heap| heap > 0).count();
        let is_one_heap = self.position.is_none_or(|heaps| nonempty(heaps) == 1);

        let (mut racer, mut rival) = (Racer::Search, Racer::Quotient);
        let mut budget = Self::FIRST_BUDGET;
        loop {
            // The search sits out a turn that is too short for those heaps or, with splits, for
            // the moves of each pair of them.
            if budget < depth.saturating_pow(if memo.has_split() { 3 } else { 1 }) {
                (racer, rival) = (Racer::Quotient, Racer::Search);
            }
            let turn = meter.within_budget(budget, |meter| match racer {
                Racer::Search => self.search(memo, meter),
                Racer::Quotient => grower.grow(self.rule, self.largest, meter),
            });
            match turn {
                Ok(Some(())) => return Ok((racer, true)),
                Ok(None) => budget = budget.saturating_add(budget / 2),
                Err(Error::MemoryLimit { .. } | Error::AllocationFailed { .. }) => {
                    return Ok((rival, false));
                }
                Err(error) => return Err(error),
            }
            // For one heap that never splits, the search fills a plain table. Only a period could
            // beat that, so without a period theorem the quotient gets no turn.
            if !is_one_heap || code_length.is_some() || memo.has_split() {
                (racer, rival) = (rival, racer);
            }
        }
    }

    fn search(&self, memo: &mut Memo, meter: &mut Meter<'_>) -> Result<()> {
        match self.position {
            Some(heaps) => memo.settle(self.rule, heaps, meter),
            None => memo.settle_single_heaps(self.rule, self.largest, meter),
        }
    }
}
