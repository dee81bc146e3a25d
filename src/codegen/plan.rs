//! What a function says, in no language.

use alloc::vec::Vec;

use super::formula::{Comparison, Cycle, FEW, Formula, Phase};
use super::runs::{Run, split};
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The most numbers that a function lists. Contest judges commonly take 64 KiB of source.
const MAX_LISTED: u64 = 20_000;
/// The most heaps that are read one by one, in search of a shorter way to say them.
const MAX_READ: u64 = 1 << 24;

pub(super) fn check_size(entries: u64) -> Result<()> {
    match entries {
        ..=MAX_LISTED => Ok(()),
        _ => Err(Error::TooLargeToPaste { entries, allowed: MAX_LISTED, bytes: None }),
    }
}

/// The entries of a pattern, from heap `first` on.
#[derive(Clone, Copy)]
pub(super) struct Known<'e> {
    pub(super) entry: &'e dyn Fn(u64) -> u64,
    pub(super) first: u64,
    /// What is known of where they repeat, in order.
    pub(super) runs: &'e [Run],
    /// Whether they are 1 for a win and 0 for a loss.
    pub(super) boolean: bool,
}

/// From `start` on, a heap's entry plus its `gain` is that of the heap `period` later.
#[derive(Clone, Copy)]
pub(super) struct Round<'e> {
    pub(super) start: u64,
    pub(super) period: u64,
    pub(super) gain: Option<&'e dyn Fn(u64) -> u64>,
}

/// `(n - origin) / period * gain`.
pub(super) struct Slope {
    pub(super) origin: u64,
    pub(super) period: u64,
    pub(super) gain: Formula,
}

/// A function: fold `n`, return the first case that holds, or else `otherwise + growth`.
pub(super) struct Plan {
    /// Brings a heap past the first round back into it.
    pub(super) fold: Option<Phase>,
    pub(super) cases: Vec<(Comparison, Formula)>,
    pub(super) otherwise: Formula,
    pub(super) growth: Option<Slope>,
    /// The numbers in its tables. Past `MAX_LISTED` they are counted and not kept.
    listed: u64,
}

impl Plan {
    pub(super) fn of(otherwise: Formula) -> Self {
        Self { fold: None, cases: Vec::new(), otherwise, growth: None, listed: 0 }
    }

    /// With no `round`, the entries cover every heap.
    pub(super) fn new(
        entries: Known<'_>,
        round: Option<Round<'_>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let Some(round) = round else { return Self::listing(entries, u64::MAX, meter) };
        let mut plan = Self::of(Formula::Constant(0));
        let cycle = Cycle { entry: entries.entry, first: round.start, len: round.period };
        match round.gain {
            Some(gain) => plan.grow(cycle, gain, meter)?,
            None => {
                let cycle = if cycle.len <= MAX_READ { cycle.least(meter)? } else { cycle };
                if !plan.repeat(cycle, entries, meter)? {
                    let mut plan = Self::listing(entries, cycle.first + (cycle.len - 1), meter)?;
                    plan.fold = Some(Phase { origin: cycle.first, cycle: Some(cycle.len) });
                    return Ok(plan);
                }
            }
        }
        plan.except_before(round.start, entries, meter)?;
        if entries.boolean {
            plan.join_tests(meter)?;
        }
        Ok(plan)
    }

    /// A function for the heaps up to `last`.
    fn listing(entries: Known<'_>, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        let mut plan = Self::of(Formula::Constant(0));
        plan.list(entries, last, meter)?;
        if let Some((_, formula)) = plan.cases.pop() {
            plan.otherwise = formula;
        }
        if entries.boolean {
            plan.join_tests(meter)?;
        }
        Ok(plan)
    }

    pub(super) fn pastable(self) -> Result<Self> {
        // A case names a heap and an entry.
        check_size(self.listed.saturating_add(2 * self.cases.len() as u64))?;
        Ok(self)
    }

    pub(super) fn is_short(&self) -> bool {
        self.listed == 0 && self.cases.len() <= FEW
    }

    fn at(&self, heap: u64) -> Option<u64> {
        if let Some((_, formula)) = self.cases.iter().find(|(when, _)| when.holds(heap)) {
            return formula.at(heap);
        }
        let gained = match &self.growth {
            Some(Slope { origin, period, gain }) => {
                (heap.checked_sub(*origin)? / period).checked_mul(gain.at(heap)?)?
            }
            None => 0,
        };
        self.otherwise.at(heap)?.checked_add(gained)
    }

    /// Says a tail that repeats, unless it is better said run by run.
    fn repeat(
        &mut self,
        cycle: Cycle<'_>,
        entries: Known<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        if cycle.len <= MAX_READ {
            if let Some(formula) = cycle.short(entries.boolean, meter)? {
                self.otherwise = formula;
                return Ok(true);
            }
            if self.by_residue(cycle, &|_| 0, meter)? {
                return Ok(true);
            }
        }
        if split(entries, cycle.first, cycle.first + (cycle.len - 1), meter)?
            .iter()
            .any(|run| run.is_long())
        {
            return Ok(false);
        }
        self.otherwise =
            self.table(Phase::residue(cycle.len), cycle.len, |i| cycle.of(i), meter)?;
        Ok(true)
    }

    /// Says a tail that grows.
    fn grow(
        &mut self,
        cycle: Cycle<'_>,
        gain: &dyn Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let Cycle { entry, first, len: period } = cycle;
        meter.charge_steps(16 * period)?;
        let has_lines = self.by_residue(cycle, gain, meter)?;
        if has_lines && self.cases.is_empty() {
            return Ok(());
        }
        // Rounds count from heap 0, unless an entry would then have to start below 0.
        let without_gain = |heap: u64, origin: u64| {
            entry(heap).checked_sub(((heap - origin) / period).checked_mul(gain(heap))?)
        };
        let from_zero = (first..first + period).all(|heap| without_gain(heap, 0).is_some());
        let origin = if from_zero { 0 } else { first };
        let base = |heap| without_gain(heap, origin).unwrap_or(0);
        let base = Cycle { entry: &base, ..cycle }.least(meter)?;
        let gain = Cycle { entry: gain, ..cycle }.least(meter)?;
        if has_lines && (gain.len > 1 || base.short(false, meter)?.is_none()) {
            return Ok(());
        }
        self.cases.clear();
        self.otherwise = self.formula(base, false, meter)?;
        self.growth = Some(Slope { origin, period, gain: self.formula(gain, false, meter)? });
        Ok(())
    }

    /// Says a tail as one line for all residues but a few, if it is that.
    fn by_residue(
        &mut self,
        cycle: Cycle<'_>,
        gain: &dyn Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let heaps = || cycle.first..=cycle.first + (cycle.len - 1);
        let line = |heap| Formula::through(heap, (cycle.entry)(heap), cycle.len, gain(heap));
        let others = |usual| heaps().filter(move |&heap| line(heap) != line(usual));
        meter.charge_steps(64 * cycle.len)?;
        // If fewer than `FEW` differ from the usual line, one of the first `FEW` has it.
        let counts = heaps().take(FEW).map(|usual| (others(usual).take(FEW).count(), usual));
        let Some((..FEW, usual)) = counts.min() else { return Ok(false) };
        for heap in others(usual) {
            let when = Comparison::equal(Phase::residue(cycle.len), heap % cycle.len);
            meter.push(&mut self.cases, (when, line(heap)))?;
        }
        self.cases.sort_unstable_by_key(|(when, _)| when.bound);
        self.otherwise = line(usual);
        Ok(true)
    }

    /// Puts cases in front for the heaps below `start` that the plan gets wrong.
    fn except_before(
        &mut self,
        start: u64,
        entries: Known<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        /// One exception takes as much room as this many entries of a table.
        const ROOM: usize = 16;
        let Known { entry, first, .. } = entries;
        let later = self.cases.len();
        if start - first > MAX_READ {
            self.list(entries, start - 1, meter)?;
        } else {
            meter.charge_steps(16 * (start - first))?;
            let mut wrong = Vec::new();
            for heap in (first..start).filter(|&heap| self.at(heap) != Some(entry(heap))) {
                meter.push(&mut wrong, heap)?;
            }
            let Some(&last) = wrong.last() else { return Ok(()) };
            let uniform = (first..last).all(|heap| entry(heap) == entry(last));
            let sparse = wrong.len() <= FEW.max((last - first) as usize / ROOM).min(4 * ROOM);
            if sparse && !uniform {
                for heap in wrong {
                    let case =
                        (Comparison::equal(Phase::HEAP, heap), Formula::Constant(entry(heap)));
                    meter.push(&mut self.cases, case)?;
                }
            } else {
                self.list(entries, last, meter)?;
            }
        }
        self.cases.rotate_left(later);
        Ok(())
    }

    /// Adds cases for all the heaps up to `last`.
    fn list(&mut self, entries: Known<'_>, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        let (entry, earlier) = (entries.entry, self.cases.len());
        let add = |plan: &mut Self, first: u64, last: u64, formula, meter: &mut Meter<'_>| {
            let same = plan.cases[earlier..].last().is_some_and(|(_, before)| *before == formula);
            if same {
                plan.cases.pop();
            }
            // A case that ends at `u64::MAX` is the last of a listing, which drops its test.
            let when = match first == last && !same {
                true => Comparison::equal(Phase::HEAP, last),
                false => Comparison::below(Phase::HEAP, last.saturating_add(1)),
            };
            meter.push(&mut plan.cases, (when, formula))
        };
        for run in split(entries, entries.first, last, meter)? {
            let Run { first, last, cycle: len } = run;
            let uniform = || (first..last).all(|heap| entry(heap) == entry(last));
            if run.is_long() {
                let cycle = Cycle { entry, first, len }.least(meter)?;
                let formula = self.formula(cycle, entries.boolean, meter)?;
                add(self, first, last, formula, meter)?;
            } else if len <= FEW as u64 || len <= MAX_READ && uniform() {
                for heap in first..=last {
                    add(self, heap, heap, Formula::Constant(entry(heap)), meter)?;
                }
            } else {
                let phase = Phase { origin: first, cycle: None };
                let table = self.table(phase, len, |i| entry(first + i), meter)?;
                add(self, first, last, table, meter)?;
            }
        }
        Ok(())
    }

    /// Turns `if n == 0 { return false; } true` into `n != 0`, and the like.
    fn join_tests(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let Some(&(_, Formula::Constant(early))) = self.cases.first() else { return Ok(()) };
        let all = early == 0;
        let rest = match &self.otherwise {
            Formula::Constant(entry) if *entry != early => &[][..],
            Formula::Test { all: same, of } if *same == all || of.len() == 1 => of,
            _ => return Ok(()),
        };
        let alike = self.cases.iter().all(|(_, formula)| *formula == Formula::Constant(early));
        if !alike || self.cases.len() + rest.len() > FEW {
            return Ok(());
        }
        let mut of = Vec::new();
        let tests = self.cases.iter().map(|(when, _)| when.negated_if(all));
        tests.chain(rest.iter().copied()).try_for_each(|test| meter.push(&mut of, test))?;
        self.cases.clear();
        self.otherwise = Formula::Test { all, of };
        Ok(())
    }

    fn formula(
        &mut self,
        cycle: Cycle<'_>,
        boolean: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Formula> {
        match cycle.short(boolean, meter)? {
            Some(formula) => Ok(formula),
            None => self.table(Phase::residue(cycle.len), cycle.len, |i| cycle.of(i), meter),
        }
    }

    fn table(
        &mut self,
        phase: Phase,
        len: u64,
        entry: impl Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<Formula> {
        self.listed = self.listed.saturating_add(len);
        let mut entries = Vec::new();
        if self.listed <= MAX_LISTED {
            (0..len).try_for_each(|index| meter.push(&mut entries, entry(index)))?;
        }
        Ok(Formula::Table { phase, entries })
    }
}
