//! Tests a guess on its rule, at heaps past the table.
//!
//! - **Source:** the definition of a Grundy value (Sprague 1935, Grundy 1939). A guess gives any
//!   heap quickly, so one can ask far past the table whether G(n) is the mex of the guessed values
//!   of n's options. One failure refutes it. Passing proves nothing.
//! - **Cost:** a few tests, each of at most [`BUDGET`] options: a few milliseconds.
//! - **Chosen:** whenever a guess is made from a table that has its rule.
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
//! A closure or a sequence may have been written only for the heaps of its table. So it is asked
//! about heaps only as far as [`user_reach`], the small ones first, under a time limit. If it fails
//! or panics there, the test ends with nothing refuted.

use alloc::vec::Vec;
use core::ops::{ControlFlow, RangeInclusive};

use super::sample::{EntryKind, Sample};
use super::shape::{Fit, Shape};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter, try_reserve};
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
    let last = sample.last_heap()?;
    let is_users = match rule {
        Rule::Sequence(moves) => !moves.is_named(),
        _ => matches!(rule, Rule::Custom(_)),
    };
    let reach = if is_users { user_reach(last) } else { u64::MAX };
    let guessed = Guessed { kind: sample.kind, table: &sample.entries, last, fit };
    let tests = || {
        // A copy has the moves that the table put aside, and can be read further.
        let mut rule = rule.up_to(u64::MAX, &mut Meter::new(Limits::UNLIMITED))?;
        let barely_reached = last.saturating_sub(guessed.window()) + 1..=last;
        let unreached = last + 1..=u64::MAX;
        for test in
            [Test::Moves(unreached), Test::Moves(barely_reached), Test::Suspect, Test::Series]
        {
            let meter = &mut Meter::new(limits(is_users));
            let found = match test {
                Test::Moves(takes) => guessed.try_moves(&mut rule, takes, reach, meter),
                Test::Suspect => match suspect.filter(|&heap| heap <= rule.known()) {
                    Some(heap) => guessed.try_heap(&rule, heap, meter),
                    None => Ok(None),
                },
                Test::Series => guessed.try_series(&rule, reach.min(rule.known()), meter),
            };
            // A budget that is spent, or a rule that is broken out there, refutes nothing.
            if let Ok(Some(_)) | Err(Error::AllocationFailed { .. }) = found {
                return found;
            }
        }
        Ok(None)
    };
    #[cfg(feature = "std")]
    if is_users {
        return std::panic::catch_unwind(tests).unwrap_or(Ok(None));
    }
    tests()
}

enum Test {
    /// The heaps just after each move of one of these sizes.
    Moves(RangeInclusive<u64>),
    /// The heap that refuted another fit.
    Suspect,
    /// A geometric series of heaps.
    Series,
}

/// The largest heap that a user's code is asked about, for a table that ends at `last`.
///
/// A factor of 32 passes the next factorial or aᵃ. For the usual table, of 2,000 heaps, it leaves
/// n⁴ within a `u64`, and n within a sieve that was sized for a contest.
fn user_reach(last: u64) -> u64 {
    (32 * last).max(u16::MAX.into())
}

fn limits(is_users: bool) -> Limits<'static> {
    let limits = Limits::UNLIMITED.with_steps(BUDGET);
    match is_users {
        // Steps cannot see what a closure does between two options. This is only a backstop, so
        // long that an ordinary rule gets the same answer on every machine.
        #[cfg(feature = "std")]
        true => limits.with_time(core::time::Duration::from_millis(250)),
        _ => limits,
    }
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

    /// The first heap past the table that clashes with what a move of `take` would leave of it.
    fn clash_after(&self, take: u64, meter: &mut Meter<'_>) -> Result<Option<u64>> {
        for heap in take.max(self.last + 1)..=take.saturating_add(self.window() - 1) {
            meter.charge_steps(1)?;
            if self.clash(self.entry(heap, meter)?, self.entry(heap - take, meter)?) {
                return Ok(Some(heap));
            }
        }
        Ok(None)
    }

    /// The first test, on the moves of a subtraction game whose sizes are in `takes`.
    fn try_moves(
        &self,
        rule: &mut Rule,
        takes: RangeInclusive<u64>,
        reach: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        // Every move that a sequence has yielded is legal. A cut set is right only so far.
        let is_sequence = matches!(rule, Rule::Sequence(_));
        let largest = if is_sequence { *takes.end() } else { rule.known().min(*takes.end()) };
        let mut untried = *takes.start();
        while let Legal::Runs(runs) = rule.legal() {
            let runs = &runs[runs.partition_point(|run| run.max() < untried)..];
            for run in runs.iter().map_while(|run| run.up_to(largest)) {
                // Moves that are a period apart clash alike, so the start of a long run will do.
                for take in (run.min().max(untried)..=run.max()).take(self.window() as usize) {
                    if let Some(heap) = self.clash_after(take, meter)? {
                        return Ok(Some(heap));
                    }
                }
                untried = run.max().saturating_add(1);
            }
            // One more move is read only once the guess has survived all those before it.
            if !is_sequence || rule.known() >= reach.min(largest) {
                break;
            }
            rule.read_through(rule.known() + 1, meter)?;
        }
        Ok(None)
    }

    /// The second test, on heaps up to `reach`.
    fn try_series(&self, rule: &Rule, reach: u64, meter: &mut Meter<'_>) -> Result<Option<u64>> {
        let mut next = Some(self.last + 1);
        while let Some(heap) = next.filter(|&heap| heap <= reach) {
            let refuted = self.try_heap(rule, heap, meter)?;
            if refuted.is_some() {
                return Ok(refuted);
            }
            // The strides start at 1, so that a closure whose cost explodes soon meets the clock.
            next = heap.checked_add((heap - self.last).min(heap / 8 + 1));
        }
        Ok(None)
    }

    fn try_heap(&self, rule: &Rule, heap: u64, meter: &mut Meter<'_>) -> Result<Option<u64>> {
        match rule.legal() {
            Legal::Runs(runs) => Ok(self.fails_on_runs(runs, heap, meter)?.then_some(heap)),
            _ => self.try_listed_options(rule, heap, meter),
        }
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
        meter.charge_steps(count)?;
        let mut check = MexCheck::new(self, entry)?;
        for left in options().flatten() {
            if check.see(Rest::one(left), meter)?.is_break() {
                break;
            }
        }
        Ok(check.fails())
    }

    /// Tests `heap` of any other game, and then a heap that it casts suspicion on.
    fn try_listed_options(
        &self,
        rule: &Rule,
        heap: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let check = self.check_listed_options(rule, heap, meter)?;
        if check.fails() {
            return Ok(Some(heap));
        }
        // A closure does not say what its moves are. But if it has just taken more stones than the
        // table has, the same move is likely to be legal where the first test would try it.
        let take = check.least_left.map_or(0, |left| heap - left);
        let suspect = if take > self.last { self.clash_after(take, meter)? } else { None };
        match suspect.filter(|&suspect| suspect <= user_reach(self.last)) {
            Some(it) if self.check_listed_options(rule, it, meter)?.fails() => Ok(Some(it)),
            _ => Ok(None),
        }
    }

    fn check_listed_options(
        &self,
        rule: &Rule,
        heap: u64,
        meter: &mut Meter<'_>,
    ) -> Result<MexCheck<'_>> {
        let mut check = MexCheck::new(self, self.entry(heap, meter)?)?;
        rule.visit(heap, meter, |rest, meter| check.see(rest, meter))?;
        Ok(check)
    }
}

/// Is shown the options of one heap, and says whether its guessed entry follows from theirs.
///
/// A value is their mex if no option has it, and each smaller value is had. Outcomes are nearly
/// the values 0 and 1: a loss has no option that loses, and a win has one.
struct MexCheck<'g> {
    guessed: &'g Guessed<'g>,
    entry: u128,
    /// For each number below `entry`, whether an option has it. No more than [`BUDGET`] options
    /// are seen, so if there are more numbers than that, one of the first is missing.
    is_had: Vec<bool>,
    has_clash: bool,
    has_move: bool,
    /// The least heap that an option leaves alone.
    least_left: Option<u64>,
}

impl<'g> MexCheck<'g> {
    fn new(guessed: &'g Guessed<'g>, entry: u128) -> Result<Self> {
        let (mut is_had, len) = (Vec::new(), entry.min(u128::from(BUDGET) + 1) as usize);
        try_reserve(&mut is_had, len)?;
        is_had.resize(len, false);
        Ok(Self { guessed, entry, is_had, has_clash: false, has_move: false, least_left: None })
    }

    /// Breaks once the other options can make no difference.
    fn see(&mut self, rest: Rest, meter: &mut Meter<'_>) -> Result<ControlFlow<()>> {
        self.has_move = true;
        let mut of_option = self.guessed.entry(rest.larger(), meter)?;
        if !rest.is_split() {
            self.least_left = Some(rest.larger().min(self.least_left.unwrap_or(u64::MAX)));
        } else if self.guessed.kind == EntryKind::Value {
            of_option ^= self.guessed.entry(rest.smaller(), meter)?;
        } else {
            // Who wins two heaps does not follow from who wins each, so let it suit the guess.
            of_option = u128::from(self.entry == 0);
        }
        if of_option < self.is_had.len() as u128 {
            self.is_had[of_option as usize] = true;
        }
        self.has_clash = self.guessed.clash(self.entry, of_option);
        Ok(if self.has_clash { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn fails(&self) -> bool {
        if self.guessed.kind == EntryKind::MisereOutcome && !self.has_move {
            return self.entry == 0;
        }
        self.has_clash || self.is_had.contains(&false)
    }
}
