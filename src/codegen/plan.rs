//! What a function says, in no language.
//!
//! Every [`Plan`] prints in the same frame, and most leave out most of it:
//!
//! ```text
//! n %= 1000;                    the fold, which brings `n` back into the first period
//! if n == 0 { return 0; }       the cases, of which the first that holds is taken
//! if n < 9 { return START[n]; }
//! n / 4 * GAIN[n % 4]           the growth,
//!     + TABLE[n % 4]            and the formula for all other heaps
//! ```
//!
//! [`Plan::candidates`] fills the frame in these forms, and the shortest text is printed. A table has
//! either the first or the second.
//!
//! | Form | Example | Prints as |
//! |---|---|---|
//! | The period, after the heaps that break it | Kayles | `if n < 71 { return START[n]; } TABLE[n % 12]` |
//! | With no period: the table, by segments | Kayles to heap 20 | `TABLE[n]` |
//! | The runs of equal entries | Codeforces 255E | `if n < 4 { return 0; } if n < 16 { return 1; } …` |
//! | The losing heaps | Grundy's game | a binary search in `LOSING` |
//!
//! Planning is linear in the entries that a table stores, at worst.

use alloc::vec::Vec;

use super::answers::{Answers, is_long};
use super::array::Array;
use super::formula::{ArrayId, Comparison, Cycle, FEW, Formula, Index, Line, Test};
use crate::error::Result;
use crate::limits::try_push;
use crate::rule::MoveRange;
use crate::table::{Period, Segment, TableKind};

/// The most heaps that are read one by one in search of a formula. Longer periods and preperiods
/// are printed by their segments.
const MAX_READ: u64 = 1 << 24;
/// The most runs that get a case each. More are found by a binary search.
const MAX_RUNS_AS_CASES: usize = 12;
/// More losing heaps than this take 16 bits each, and so over 64 KiB.
const MAX_LOSING: u64 = 1 << 15;
/// Enough runs for that many losing heaps, each between two winning ones.
const MAX_RUNS: usize = 2 * MAX_LOSING as usize + 1;

/// `if when { return then; }`.
pub(super) struct Case {
    pub(super) when: Comparison,
    pub(super) then: Formula,
}

/// `periods * saltus`, where `periods` counts the whole periods below `n`.
pub(super) struct GrowthTerm {
    pub(super) periods: Line,
    pub(super) saltus: Formula,
}

/// A function: fold `n`, return the first case that holds, or else `growth + otherwise`.
pub(super) struct Plan {
    pub(super) kind: TableKind,
    pub(super) fold: Option<Period>,
    pub(super) cases: Vec<Case>,
    pub(super) growth: Option<GrowthTerm>,
    pub(super) otherwise: Formula,
    pub(super) arrays: Vec<Array>,
    /// The numbers in its arrays.
    pub(super) listed: u64,
}

impl Plan {
    #[inline(never)]
    fn new(kind: TableKind) -> Self {
        let otherwise = Formula::Constant(0);
        let (cases, arrays) = (Vec::new(), Vec::new());
        Self { kind, fold: None, cases, growth: None, otherwise, arrays, listed: 0 }
    }

    /// The closed form for a range of moves: `n % 7 / 2` or `n % 7 >= 2` for 2 to 5.
    #[inline(never)]
    pub(super) fn of_range(range: MoveRange, kind: TableKind) -> Self {
        let index = Index { origin: 0, modulus: range.period() };
        let mut plan = Self::new(kind);
        plan.otherwise = match kind {
            TableKind::Values => Formula::Line(Line::quotient(index, range.min())),
            TableKind::Outcomes => {
                let wins = Comparison::below(index, range.min()).negated_if(true);
                Formula::Test(Test::new(true, &[wins]))
            }
        };
        plan
    }

    /// The forms that are worth measuring: at least one. Each alone is a whole function.
    pub(super) fn candidates(answers: &Answers<'_>) -> Result<Vec<Self>> {
        let mut plans = Vec::new();
        let first = Self::add_blank(&mut plans, answers.kind, None)?;
        match answers.period {
            Some(period) => first.say_period(answers, period)?,
            None => first.say_segments(answers, answers.last)?,
        }
        // A short formula shows the pattern, so it is kept even if a list would be shorter. And the
        // other forms fold `n` into the first period, which is wrong for values that grow.
        if answers.period.is_some() && first.is_short() || !answers.saltus.is_empty() {
            return Ok(plans);
        }
        let last = answers.period.map_or(answers.last, Period::last);
        let starts = answers.run_starts(last, MAX_RUNS)?;
        let starts = starts.as_deref().unwrap_or_default();
        if !starts.is_empty() {
            let plan = Self::add_blank(&mut plans, answers.kind, answers.period)?;
            plan.say_runs(answers, starts, last)?;
        }
        if answers.kind == TableKind::Outcomes {
            let plan = Self::add_blank(&mut plans, answers.kind, answers.period)?;
            plan.say_losing_heaps(answers, starts, last)?;
        }
        Ok(plans)
    }

    /// Adds to `plans` one that is still to be filled in.
    #[inline(never)]
    fn add_blank(
        plans: &mut Vec<Self>,
        kind: TableKind,
        fold: Option<Period>,
    ) -> Result<&mut Self> {
        let index = plans.len();
        try_push(plans, Self::new(kind))?;
        plans[index].fold = fold;
        Ok(&mut plans[index])
    }

    /// Whether it is a few lines, with no array.
    pub(super) fn is_short(&self) -> bool {
        self.listed == 0 && self.cases.len() <= FEW
    }

    /// The numbers that it lists. A case names a heap and an entry.
    pub(super) fn numbers(&self) -> u64 {
        self.listed.saturating_add(2 * self.cases.len() as u64)
    }

    /// What a plan with no fold gives for `heap`, unless it would overflow.
    #[inline(never)]
    fn at(&self, heap: u64) -> Option<u64> {
        debug_assert!(self.fold.is_none());
        for case in &self.cases {
            if case.when.holds(heap) {
                return case.then.at(heap, &self.arrays);
            }
        }
        let growth = match &self.growth {
            Some(term) => {
                term.periods.at(heap)?.checked_mul(term.saltus.at(heap, &self.arrays)?)?
            }
            None => 0,
        };
        self.otherwise.at(heap, &self.arrays)?.checked_add(growth)
    }

    /// Says the period, and then puts in front of it the early heaps that it gets wrong.
    #[inline(never)]
    fn say_period(&mut self, answers: &Answers<'_>, period: Period) -> Result<()> {
        let entry = |heap| answers.entry(heap);
        let cycle = Cycle { entry: &entry, first: period.preperiod(), len: period.length() };
        if answers.saltus.is_empty() {
            // The outcomes of a table of values often have a shorter period.
            let cycle = if cycle.len <= MAX_READ { cycle.minimised() } else { cycle };
            if !self.say_cycle(answers, cycle)? {
                // Take 1, 2 or 3000: `n %= 3001; if n < 3000 { return n % 3; } 3`.
                self.fold = Some(Period::new(cycle.first, cycle.len));
                return self.say_segments(answers, cycle.last());
            }
        } else {
            let turns = answers.saltus.len() as u64;
            let saltus = |heap| answers.saltus[((heap - cycle.first) % turns) as usize];
            self.say_growth(cycle, &saltus)?;
        }
        self.add_exceptions(answers, cycle.first)?;
        self.join_tests();
        Ok(())
    }

    /// Says entries that repeat, unless they are better said segment by segment.
    #[inline(never)]
    fn say_cycle(&mut self, answers: &Answers<'_>, cycle: Cycle<'_>) -> Result<bool> {
        if cycle.len <= MAX_READ {
            if let Some(formula) = cycle.short_formula(self.kind) {
                self.otherwise = formula;
                return Ok(true);
            }
            if self.say_lines(cycle, &|_| 0)? {
                return Ok(true);
            }
        }
        for &segment in &answers.segments(cycle.first, cycle.last())? {
            if is_long(segment) {
                return Ok(false);
            }
        }
        self.otherwise = self.lookup_by_residue(cycle)?;
        Ok(true)
    }

    /// Says values that grow: by lines, or as `n / period * saltus + base`, whichever needs no
    /// array. "All but 100" is `n / 200 * 100 + n % 100`.
    #[inline(never)]
    fn say_growth(&mut self, cycle: Cycle<'_>, saltus: &dyn Fn(u64) -> u64) -> Result<()> {
        let has_lines = self.say_lines(cycle, saltus)?;
        if has_lines && self.cases.is_empty() {
            return Ok(());
        }
        // The base is what is left of a value without its growth. Periods count from heap 0,
        // unless some base would then be below 0.
        let base_from = |origin: u64, heap: u64| {
            let growth = ((heap - origin) / cycle.len).checked_mul(saltus(heap))?;
            (cycle.entry)(heap).checked_sub(growth)
        };
        let mut origin = 0;
        for place in 0..cycle.len {
            if base_from(0, cycle.first + place).is_none() {
                origin = cycle.first;
            }
        }
        let base = |heap| base_from(origin, heap).unwrap_or(0);
        let base = Cycle { entry: &base, ..cycle }.minimised();
        let saltus = Cycle { entry: saltus, ..cycle }.minimised();
        if has_lines && (saltus.len > 1 || base.short_formula(self.kind).is_none()) {
            return Ok(());
        }
        self.cases.clear();
        self.otherwise = self.formula(base)?;
        let periods = Line::quotient(Index::past(origin), cycle.len);
        self.growth = Some(GrowthTerm { periods, saltus: self.formula(saltus)? });
        Ok(())
    }

    /// Says a period as one line for all residues but a few, if it is that. Lasker's Nim is
    /// `if n % 4 == 0 { return n - 1; } if n % 4 == 3 { return n + 1; } n`.
    #[inline(never)]
    fn say_lines(&mut self, cycle: Cycle<'_>, saltus: &dyn Fn(u64) -> u64) -> Result<bool> {
        let line = |heap| Formula::through(heap, (cycle.entry)(heap), cycle.len, saltus(heap));
        // If fewer than `FEW` heaps are off the usual line, one of the first `FEW` is on it.
        let (mut usual, mut fewest_off) = (None, FEW);
        for place in 0..cycle.len.min(FEW as u64) {
            let candidate = line(cycle.first + place);
            let (mut off, mut place) = (0, 0);
            while off < fewest_off && place < cycle.len {
                off += usize::from(line(cycle.first + place) != candidate);
                place += 1;
            }
            if off < fewest_off {
                (usual, fewest_off) = (Some(candidate), off);
            }
        }
        let Some(usual) = usual else { return Ok(false) };
        for residue in 0..cycle.len {
            let then = line(cycle.heap_with(residue));
            if then != usual {
                self.add_case(Comparison::equal(Index::residue(cycle.len), residue), &then)?;
            }
        }
        self.otherwise = usual;
        Ok(true)
    }

    /// Puts cases in front for the heaps below `start` that the plan gets wrong: one for each if
    /// they are sparse, and otherwise a list of all the heaps up to the last of them.
    #[inline(never)]
    fn add_exceptions(&mut self, answers: &Answers<'_>, start: u64) -> Result<()> {
        /// A case takes about as much room as this many numbers of an array.
        const ROOM: u64 = 16;
        /// The most exceptions that get a case each.
        const MOST: usize = 64;

        let (first, old_cases) = (answers.first, self.cases.len());
        // How many heaps are wrong, the first few of them, and the last.
        let (mut count, mut wrong, mut last) = (0, [0; MOST], start.saturating_sub(1));
        let is_read = start - first <= MAX_READ;
        if is_read {
            for heap in first..start {
                if self.at(heap) != Some(answers.entry(heap)) {
                    if count < MOST {
                        wrong[count] = heap;
                    }
                    (count, last) = (count + 1, heap);
                }
            }
            if count == 0 {
                return Ok(());
            }
        }
        let is_sparse = count <= FEW || count <= MOST && count as u64 <= (last - first) / ROOM;
        if is_read && is_sparse && !answers.is_one_run(first, last) {
            for &heap in &wrong[..count] {
                let entry = Formula::Constant(answers.entry(heap));
                self.add_case(Comparison::equal(Index::HEAP, heap), &entry)?;
            }
        } else {
            self.add_segments(answers, last)?;
        }
        // The cases that were there before, which are fewer than `FEW`, go to the end.
        for _ in 0..old_cases {
            let case = self.cases.remove(0);
            self.add_case(case.when, &case.then)?;
        }
        Ok(())
    }

    /// Says the heaps up to `last`, with a formula for each long segment and an array for what is
    /// between two of them.
    #[inline(never)]
    fn say_segments(&mut self, answers: &Answers<'_>, last: u64) -> Result<()> {
        self.add_segments(answers, last)?;
        self.end_with_last_case();
        Ok(())
    }

    /// Adds cases for all the heaps up to `last`.
    #[inline(never)]
    fn add_segments(&mut self, answers: &Answers<'_>, last: u64) -> Result<()> {
        let entry = |heap| answers.entry(heap);
        for &segment in &answers.segments(answers.first, last)? {
            let Segment { first, last, cycle } = segment;
            let formula = if is_long(segment) {
                self.formula(Cycle { entry: &entry, first, len: cycle }.minimised())?
            } else if cycle <= MAX_READ && answers.is_one_run(first, last) {
                Formula::Constant(entry(first))
            } else if cycle <= FEW as u64 {
                for place in 0..cycle {
                    let heap = first + place;
                    self.add_heaps(heap, heap, &Formula::Constant(entry(heap)))?;
                }
                continue;
            } else {
                let entries = self.array(cycle, &|place| entry(first + place))?;
                Formula::Lookup { index: Index::past(first), entries }
            };
            self.add_heaps(first, last, &formula)?;
        }
        Ok(())
    }

    /// Says the heaps up to `last`, as the runs that begin at `starts`.
    #[inline(never)]
    fn say_runs(&mut self, answers: &Answers<'_>, starts: &[u64], last: u64) -> Result<()> {
        if starts.len() <= MAX_RUNS_AS_CASES {
            for index in 0..starts.len() {
                let entry = Formula::Constant(answers.entry(starts[index]));
                self.add_heaps(starts[index], end_of_run(starts, index, last), &entry)?;
            }
            self.end_with_last_case();
        } else {
            let (len, start) = (starts.len() as u64, |index| starts[index as usize]);
            let starts = self.array(len, &start)?;
            let entries = self.array(len, &|index| answers.entry(start(index)))?;
            self.otherwise = Formula::Runs { starts, entries };
        }
        Ok(())
    }

    /// Says the outcomes up to `last`, as the heaps that lose. `starts` are those of the runs, or
    /// none if the runs are too many.
    #[inline(never)]
    fn say_losing_heaps(&mut self, answers: &Answers<'_>, starts: &[u64], last: u64) -> Result<()> {
        let count = (answers.count_losing)(answers.first, last);
        if count > MAX_LOSING {
            self.otherwise = Formula::NoneOf(self.add_array(Array::too_long(count, last))?);
            return Ok(());
        }
        let mut losing = Vec::new();
        for index in 0..starts.len() {
            let start = starts[index];
            if answers.entry(start) == 0 {
                for place in 0..end_of_run(starts, index, last) - start + 1 {
                    try_push(&mut losing, start + place)?;
                }
            }
        }
        debug_assert_eq!(losing.len() as u64, count);
        if losing.len() > FEW {
            self.otherwise = Formula::NoneOf(self.array(count, &|index| losing[index as usize])?);
            return Ok(());
        }
        let mut test = Test::new(true, &[]);
        for &heap in &losing {
            test.push(Comparison::equal(Index::HEAP, heap).negated_if(true));
        }
        self.otherwise = if count == 0 { Formula::Constant(1) } else { Formula::Test(test) };
        Ok(())
    }

    /// Adds a case for the heaps `first..=last`, where the cases before it have all lower heaps.
    /// If the one before has the same formula, the two become one.
    #[inline(never)]
    fn add_heaps(&mut self, first: u64, last: u64, then: &Formula) -> Result<()> {
        let same = |case: &Case| case.when.index == Index::HEAP && case.then == *then;
        let merges = self.cases.last().is_some_and(same);
        if merges {
            self.cases.pop();
        }
        // A case that ends at `u64::MAX` is the last of its plan, and so loses its test.
        let when = match first == last && !merges {
            true => Comparison::equal(Index::HEAP, last),
            false => Comparison::below(Index::HEAP, last.saturating_add(1)),
        };
        self.add_case(when, then)
    }

    #[inline(never)]
    fn add_case(&mut self, when: Comparison, then: &Formula) -> Result<()> {
        try_push(&mut self.cases, Case { when, then: *then })
    }

    /// Where the cases have every heap, the last of them needs no test.
    #[inline(never)]
    fn end_with_last_case(&mut self) {
        if let Some(case) = self.cases.pop() {
            self.otherwise = case.then;
        }
        self.join_tests();
    }

    /// Turns `if n == 0 { return false; } n % 3 != 1` into `n != 0 && n % 3 != 1`, and the like.
    #[inline(never)]
    fn join_tests(&mut self) {
        let (TableKind::Outcomes, Some(&Case { then: Formula::Constant(early), .. })) =
            (self.kind, self.cases.first())
        else {
            return;
        };
        // Early losses join with "and", and early wins with "or".
        let all = early == 0;
        let rest = match &self.otherwise {
            Formula::Constant(entry) if *entry != early => &[][..],
            Formula::Test(test) if test.all == all || test.comparisons().len() == 1 => {
                test.comparisons()
            }
            _ => return,
        };
        if self.cases.len() + rest.len() > FEW {
            return;
        }
        let mut joined = Test::new(all, &[]);
        for case in &self.cases {
            if !matches!(case.then, Formula::Constant(entry) if entry == early) {
                return;
            }
            joined.push(case.when.negated_if(all));
        }
        for &comparison in rest {
            joined.push(comparison);
        }
        self.cases.clear();
        self.otherwise = Formula::Test(joined);
    }

    /// A short formula for `cycle` if there is one, and otherwise an array.
    #[inline(never)]
    fn formula(&mut self, cycle: Cycle<'_>) -> Result<Formula> {
        match cycle.short_formula(self.kind) {
            Some(formula) => Ok(formula),
            None => self.lookup_by_residue(cycle),
        }
    }

    /// `TABLE[n % len]`.
    #[inline(never)]
    fn lookup_by_residue(&mut self, cycle: Cycle<'_>) -> Result<Formula> {
        let entries = self.array(cycle.len, &|residue| cycle.of(residue))?;
        Ok(Formula::Lookup { index: Index::residue(cycle.len), entries })
    }

    #[inline(never)]
    fn array(&mut self, len: u64, number: &dyn Fn(u64) -> u64) -> Result<ArrayId> {
        self.add_array(Array::new(len, self.listed, number)?)
    }

    /// An array that equals the one before it gets the same id, so that their cases can merge.
    fn add_array(&mut self, array: Array) -> Result<ArrayId> {
        self.listed = self.listed.saturating_add(array.len());
        if self.arrays.last() != Some(&array) {
            try_push(&mut self.arrays, array)?;
        }
        Ok(ArrayId(self.arrays.len() - 1))
    }
}

/// The last heap of the run that begins at `starts[index]`, where the last run ends at `last`.
fn end_of_run(starts: &[u64], index: usize, last: u64) -> u64 {
    starts.get(index + 1).map_or(last, |next| next - 1)
}
