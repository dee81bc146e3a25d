//! Misère play of the rules that Bouton's rule does not cover.
//!
//! There are two engines. [`Memo`] searches the positions themselves. [`Grower`] builds a quotient
//! a heap at a time, and gives it up only through [`check`], the one part of it to be trusted.

mod audit;
mod check;
mod grow;
mod map;
mod memo;
pub(crate) mod monoid;
mod positions;
pub(crate) mod quotient;
mod refine;
#[cfg(test)]
mod tests;
mod turn;

use self::grow::Grower;
pub(crate) use self::memo::Memo;
use self::turn::Turn;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::misere::monoid::QuotientTable;
use crate::misere::quotient::Quotient;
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

/// The quotient of every heap. If there is no finite one, this runs until a limit stops it.
pub(crate) fn quotient(rule: &Rule, meter: &mut Meter<'_>) -> Result<Quotient> {
    const NO_THEOREM: Error =
        Error::unsupported("no theorem proves a period of this rule's misère quotient");
    rule.code_length().ok_or(NO_THEOREM)?;
    let table = Grower::default().cover(rule, u64::MAX, &mut Turn::endless(meter))?;
    Quotient::new(table).ok_or(NO_THEOREM)
}

/// Solves `heaps` by whichever engine gets there first.
///
/// Nothing tells beforehand whether a quotient is finite, or how much of a game tree matters. So
/// the engines take turns of growing length, and the answer costs a few times the cheaper one.
pub(crate) fn solve(rule: &Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Solved> {
    meter.charge_steps(heaps.len() as u64)?;
    race(Race::new(rule, heaps), meter)
}

/// Who wins each single heap in misère play: the result of [`single_heaps`].
#[allow(dead_code)]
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
#[allow(dead_code)]
pub(crate) fn single_heaps(rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<SingleHeaps> {
    if rule.code_length().is_none() {
        meter.foresee_memory(last)?;
        meter.foresee_steps(last.saturating_mul(16))?;
    }
    let heaps = [last];
    let solved = race(Race { every_heap: true, ..Race::new(rule, &heaps) }, meter)?;
    let (wins, bytes): (&dyn Fn(u64) -> bool, _) = match solved {
        Solved::Quotient(table) if table.cycle().is_some() => {
            return Ok(SingleHeaps::Periodic(table));
        }
        Solved::Quotient(ref table) => {
            (&|heap| !table.is_losing(table.element(heap)), table.bytes())
        }
        Solved::Memo(ref memo) => (&|heap| memo.known(&[heap], None) == Some(true), memo.bytes()),
    };
    let words = meter.filled(last / 64 + 1, 0u64);
    meter.release_memory(bytes);
    let mut words = words?;
    (0..=last).for_each(|heap| words[(heap / 64) as usize] |= u64::from(wins(heap)) << (heap % 64));
    Ok(SingleHeaps::Bounded(Entries::Bits(words)))
}

fn race(mut race: Race<'_>, meter: &mut Meter<'_>) -> Result<Solved> {
    let turn = &mut Turn::endless(meter);
    let result = race.run(turn);
    // The winner has moved out, and what is left is dropped.
    turn.meter.release_memory(race.memo.bytes() + race.grower.bytes());
    result
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contender {
    Search,
    Quotient,
}

impl Contender {
    fn other(self) -> Self {
        match self {
            Self::Search => Self::Quotient,
            Self::Quotient => Self::Search,
        }
    }
}

struct Race<'a> {
    rule: &'a Rule,
    heaps: &'a [u64],
    largest: u64,
    /// Whether each single heap up to the largest is asked for, in place of the position.
    every_heap: bool,
    memo: Memo,
    grower: Grower,
}

impl<'a> Race<'a> {
    /// The steps of the first turns: some tens of microseconds.
    const FIRST_TURN: u64 = 1 << 14;

    fn new(rule: &'a Rule, heaps: &'a [u64]) -> Self {
        let largest = heaps.iter().copied().max().unwrap_or(0);
        Self {
            rule,
            heaps,
            largest,
            every_heap: false,
            memo: Memo::default(),
            grower: Grower::default(),
        }
    }

    fn run(&mut self, turn: &mut Turn<'_, '_>) -> Result<Solved> {
        // With moves of bounded size, the search must hold this many heaps at least.
        let depth = self.rule.code_length().map_or(0, |place| self.largest / (place + 2));
        if depth > turn.meter.spare_memory() {
            return self.play(Contender::Quotient, turn);
        }
        let alone = self.heaps.iter().filter(|&&heap| heap > 0).count() == 1;
        let (mut engine, mut steps) = (Contender::Search, Self::FIRST_TURN);
        loop {
            // The search sits out turns too short for those heaps or, with splits, for their pairs.
            if steps < depth.saturating_pow(if self.memo.has_split() { 3 } else { 1 }) {
                engine = Contender::Quotient;
            }
            match turn.lasting(steps, |turn| self.play(engine, turn)) {
                Ok(Some(solved)) => return Ok(solved),
                Ok(None) => steps = steps.saturating_add(steps / 2),
                Err(error) if is_out_of_memory(&error) => break,
                Err(error) => return Err(error),
            }
            // Without a period, a quotient cannot beat the plain table of one heap.
            if !alone || self.rule.code_length().is_some() || self.memo.has_split() {
                engine = engine.other();
            }
        }
        // The two shared the memory. Each may yet succeed with all of it.
        self.clear(engine, turn.meter);
        match self.play(engine.other(), turn) {
            Err(error) if is_out_of_memory(&error) => self.clear(engine.other(), turn.meter),
            result => return result,
        }
        self.play(engine, turn)
    }

    fn play(&mut self, engine: Contender, turn: &mut Turn<'_, '_>) -> Result<Solved> {
        match engine {
            Contender::Search => {
                match self.every_heap {
                    true => self.memo.settle_single_heaps(self.rule, self.largest, turn)?,
                    false => self.memo.settle_in(self.rule, self.heaps, turn)?,
                }
                Ok(Solved::Memo(core::mem::take(&mut self.memo)))
            }
            Contender::Quotient => {
                self.grower.cover(self.rule, self.largest, turn).map(Solved::Quotient)
            }
        }
    }

    fn clear(&mut self, engine: Contender, meter: &mut Meter<'_>) {
        meter.release_memory(match engine {
            Contender::Search => core::mem::take(&mut self.memo).bytes(),
            Contender::Quotient => core::mem::take(&mut self.grower).bytes(),
        });
    }
}

fn is_out_of_memory(error: &Error) -> bool {
    matches!(error, Error::MemoryLimit { .. } | Error::AllocationFailed { .. })
}
