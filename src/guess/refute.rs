//! Tests a guess on its rule, at heaps past the table.
//!
//! - **Source:** the definition of a Grundy value (Sprague 1935, Grundy 1939). A guess gives any
//!   heap quickly, so one can ask far past the table whether G(n) is the mex of the guessed values
//!   of n's options. One failure refutes it. Passing proves nothing.
//! - **Cost:** a few tests, each of at most [`BUDGET`] options: a few milliseconds.
//! - **Chosen:** whenever a guess is made from a table that has its rule, unless that is a closure.
//!
//! Two kinds of heap are tried:
//!
//! 1. **Those just after a move that the table did not reach,** or only just did. A move of m joins
//!    the heaps m + j and j, so they cannot have one value, nor both lose. That needs no other
//!    option of the heap.
//! 2. **A geometric series,** each heap an eighth larger than the last, with all their options.
//!
//! "Take a factorial" has no move between 720 and 5,040, and its first 2,000 values repeat. That
//! guess gives 0 to heap 10 and to heap 5,050. But a move of 5,040 joins them, so it is refuted.
//!
//! # A user's code
//! None is run. A closure or a sequence may have been written only for the heaps of its table, and
//! a panic in it cannot be caught on every target. So a closure's guess is not tested, and a
//! sequence's is tested on the moves that were read for the table. The last of those is past it.

use alloc::vec;
use core::iter::successors;
use core::ops::RangeInclusive;

use super::sample::{EntryKind, Sample};
use super::shape::{Fit, Shape};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::move_range::MoveRange;
use crate::rule::{Legal, Rest, Rule};

/// The steps that one test may take, at about one for each option.
const BUDGET: u64 = 1 << 18;

/// A heap at which `rule` contradicts `fit`, if one is found. `sample` is the rule's own table.
///
/// `suspect` is a heap that refuted another fit. A recurrence may be a period in disguise, and must
/// not pass just because its tests fall on other heaps.
pub(super) fn refuting_heap(
    rule: &Rule,
    sample: &Sample,
    fit: &Fit,
    suspect: Option<u64>,
) -> Result<Option<u64>> {
    debug_assert!(sample.first == 0 && fit.first == 0);
    let budget = || Meter::new(Limits::UNLIMITED.with_steps(BUDGET));
    let mut rule = rule.clone();
    match &rule {
        Rule::Custom(_) => return Ok(None),
        // It is read as far as the budget goes.
        Rule::Sequence(moves) if moves.is_named() => _ = rule.read_through(u64::MAX, &mut budget()),
        _ => {}
    }
    let last = sample.last_heap()?;
    let guessed = Guessed { kind: sample.kind, table: &sample.entries, last, fit };

    // A test that spends its budget refutes nothing.
    if let Legal::Runs(runs) = rule.legal() {
        let barely_reached = last.saturating_sub(guessed.window()) + 1..=last;
        for takes in [last + 1..=u64::MAX, barely_reached] {
            if let Ok(Some(heap)) = guessed.try_moves(runs, takes, &mut budget()) {
                return Ok(Some(heap));
            }
        }
    }
    // The strides start at 1, since a table may end just before the heap that breaks its pattern.
    let next = |&heap: &u64| heap.checked_add((heap - last).min(heap / 8 + 1));
    let heaps = suspect.into_iter().chain(successors(Some(last + 1), next));
    let heaps = heaps.filter(|&heap| heap <= rule.known());
    Ok(guessed.try_heaps(rule.legal(), heaps, &mut budget()).unwrap_or(None))
}

/// The entry of every heap: true as far as `last`, and guessed past it.
struct Guessed<'g> {
    kind: EntryKind,
    table: &'g [u64],
    last: u64,
    fit: &'g Fit,
}

impl Guessed<'_> {
    fn entry(&self, heap: u64, meter: &mut Meter<'_>) -> Result<u128> {
        if heap <= self.last {
            return Ok(self.table[heap as usize].into());
        }
        meter.charge_steps(match &self.fit.shape {
            Shape::Periodic(_) => 1,
            // With d clauses it takes about d steps down, each of which searches them.
            Shape::Recurrence(recurrence) => 4 + (recurrence.clauses.len() as u64).pow(2),
        })?;
        // A negative number is no mex, and nor is this.
        Ok(self.fit.entry(heap).unwrap_or(u128::MAX))
    }

    /// How many heaps after a move are tried. A preperiod and a period show all that can happen.
    fn window(&self) -> u64 {
        let after_start = match &self.fit.shape {
            Shape::Periodic(periodic) => periodic.period(),
            Shape::Recurrence(_) => 64,
        };
        (self.fit.start() + after_start).min(BUDGET / 16)
    }

    /// Whether no move can join two heaps with these entries.
    fn clash(&self, entry: u128, of_option: u128) -> bool {
        entry == of_option && (self.kind == EntryKind::Value || entry == 0)
    }

    /// The first test, on those moves of a subtraction game whose sizes are in `takes`.
    fn try_moves(
        &self,
        runs: &[MoveRange],
        takes: RangeInclusive<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let (least, most) = takes.into_inner();
        let runs = &runs[runs.partition_point(|run| run.max() < least)..];
        for run in runs.iter().map_while(|run| run.up_to(most)) {
            // Moves that are a period apart clash alike, so the start of a long run will do.
            for take in (run.min().max(least)..=run.max()).take(self.window() as usize) {
                for heap in take.max(self.last + 1)..=take.saturating_add(self.window() - 1) {
                    meter.charge_steps(1)?;
                    if self.clash(self.entry(heap, meter)?, self.entry(heap - take, meter)?) {
                        return Ok(Some(heap));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The second test: the first of `heaps` at which the definition fails.
    fn try_heaps(
        &self,
        legal: Legal<'_>,
        heaps: impl Iterator<Item = u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        for heap in heaps {
            let fails = match legal {
                Legal::Runs(runs) => self.fails_on_runs(runs, heap, meter)?,
                _ => self.fails(self.entry(heap, meter)?, legal.options(heap), meter)?,
            };
            if fails {
                return Ok(Some(heap));
            }
        }
        Ok(None)
    }

    /// Whether the definition fails at `heap` of a subtraction game. It may have 10¹⁸ options.
    fn fails_on_runs(&self, runs: &[MoveRange], heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        let heaps_left = |run: MoveRange| {
            let (least, most) = (heap - run.max(), heap - run.min());
            match &self.fit.shape {
                // After one whole period, a run of options has no new entry.
                Shape::Periodic(it) if !it.grows() => {
                    least..=most.min(least.max(self.fit.start()).saturating_add(it.period() - 1))
                }
                _ => least..=most,
            }
        };
        let options = || runs.iter().map_while(|run| run.up_to(heap)).map(heaps_left);
        let mut count = 0;
        for left in options() {
            meter.charge_steps(1)?;
            count += left.end() - left.start() + 1;
        }
        let entry = self.entry(heap, meter)?;
        if self.kind == EntryKind::Value && entry > count.into() {
            return Ok(true);
        }
        // Too many to look at. The line above may yet refute a larger heap.
        if count > BUDGET / 64 {
            return Ok(false);
        }
        self.fails(entry, options().flatten().map(Rest::one), meter)
    }

    /// Whether `entry` does not follow from the entries of a heap's `options`.
    ///
    /// A value is their mex if no option has it, and each smaller value is had. Outcomes are nearly
    /// the values 0 and 1: a loss has no option that loses, and a win has one.
    fn fails(
        &self,
        entry: u128,
        options: impl Iterator<Item = Rest>,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let mut options = options.peekable();
        if self.kind == EntryKind::MisereOutcome && options.peek().is_none() {
            return Ok(entry == 0);
        }
        // For each number below `entry`, whether an option has it. No more than `BUDGET` options are
        // seen, so if there are more numbers than that, one of the first is missing.
        let mut is_had = vec![false; entry.min(u128::from(BUDGET) + 1) as usize];
        for rest in options {
            meter.charge_steps(1)?;
            let of_larger = self.entry(rest.larger(), meter)?;
            let of_option = match self.kind {
                _ if !rest.is_split() => of_larger,
                EntryKind::Value => of_larger ^ self.entry(rest.smaller(), meter)?,
                // Who wins two heaps does not follow from who wins each, so let it suit the guess.
                _ => u128::from(entry == 0),
            };
            if self.clash(entry, of_option) {
                return Ok(true);
            }
            if of_option < is_had.len() as u128 {
                is_had[of_option as usize] = true;
            }
        }
        Ok(is_had.contains(&false))
    }
}
