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
//! [`Plan::candidates`] fills the frame in these forms, and the shortest text is printed. The first
//! is only for a table with a period, and the second only for one without.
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
use super::formula::{Comparison, Cycle, FEW, Formula, Index, Line, Test};
use crate::error::Result;
use crate::limits::try_push;
use crate::move_range::MoveRange;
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
    /// The numbers in its arrays.
    pub(super) listed: u64,
}

impl Plan {
    fn new(kind: TableKind) -> Self {
        let otherwise = Formula::Constant(0);
        Self { kind, fold: None, cases: Vec::new(), growth: None, otherwise, listed: 0 }
    }

    /// The closed form for a range of moves: `n % 7 / 2` or `n % 7 >= 2` for 2 to 5.
    pub(super) fn of_range(range: MoveRange, kind: TableKind) -> Self {
        let index = Index { origin: 0, modulus: range.period() };
        let otherwise = match kind {
            TableKind::Values => Formula::Line(Line::quotient(index, range.min())),
            TableKind::Outcomes => {
                let wins = Comparison::below(index, range.min()).negated_if(true);
                Formula::Test(Test::new(true, &[wins]))
            }
        };
        Self { otherwise, ..Self::new(kind) }
    }

    /// The forms that are worth measuring: at least one. Each alone is a whole function.
    pub(super) fn candidates(answers: &Answers<'_>) -> Result<Vec<Self>> {
        let mut plans = Vec::new();
        let first = match answers.period {
            Some(period) => Self::periodic(answers, period)?,
            None => Self::by_segments(answers, answers.last)?,
        };
        // A short formula shows the pattern, so it is kept even if a list would be shorter. And the
        // other forms fold `n` into the first period, which is wrong for values that grow.
        let is_final = answers.period.is_some() && first.is_short() || !answers.saltus.is_empty();
        try_push(&mut plans, first)?;
        if is_final {
            return Ok(plans);
        }
        let last = answers.period.map_or(answers.last, Period::last);
        let starts = answers.run_starts(last, MAX_RUNS)?;
        if let Some(starts) = &starts {
            try_push(&mut plans, Self::by_runs(answers, starts, last)?)?;
        }
        if answers.kind == TableKind::Outcomes {
            let starts = starts.as_deref().unwrap_or_default();
            try_push(&mut plans, Self::by_losing_heaps(answers, starts, last)?)?;
        }
        for plan in &mut plans[1..] {
            plan.fold = answers.period;
        }
        Ok(plans)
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
    fn at(&self, heap: u64) -> Option<u64> {
        debug_assert!(self.fold.is_none());
        if let Some(case) = self.cases.iter().find(|case| case.when.holds(heap)) {
            return case.then.at(heap);
        }
        let growth = match &self.growth {
            Some(term) => term.periods.at(heap)?.checked_mul(term.saltus.at(heap)?)?,
            None => 0,
        };
        self.otherwise.at(heap)?.checked_add(growth)
    }

    /// Says the period, and then puts in front of it the early heaps that it gets wrong.
    fn periodic(answers: &Answers<'_>, period: Period) -> Result<Self> {
        let mut plan = Self::new(answers.kind);
        let entry = |heap| answers.entry(heap);
        let cycle = Cycle { entry: &entry, first: period.preperiod(), len: period.length() };
        if answers.saltus.is_empty() {
            // The outcomes of a table of values often have a shorter period.
            let cycle = if cycle.len <= MAX_READ { cycle.minimised() } else { cycle };
            if !plan.say_cycle(answers, cycle)? {
                // Take 1, 2 or 3000: `n %= 3001; if n < 3000 { return n % 3; } 3`.
                let fold = Some(Period::new(cycle.first, cycle.len));
                return Ok(Self { fold, ..Self::by_segments(answers, cycle.last())? });
            }
        } else {
            let turns = answers.saltus.len() as u64;
            let saltus = |heap| answers.saltus[((heap - cycle.first) % turns) as usize];
            plan.say_growth(cycle, &saltus)?;
        }
        plan.add_exceptions(answers, cycle.first)?;
        plan.join_tests();
        Ok(plan)
    }

    /// Says entries that repeat, unless they are better said segment by segment.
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
        if answers.segments(cycle.first, cycle.last())?.iter().any(|&segment| is_long(segment)) {
            return Ok(false);
        }
        self.otherwise = self.lookup_by_residue(cycle)?;
        Ok(true)
    }

    /// Says values that grow: by lines, or as `n / period * saltus + base`, whichever needs no
    /// array. "All but 100" is `n / 200 * 100 + n % 100`.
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
        let from_zero = (cycle.first..=cycle.last()).all(|heap| base_from(0, heap).is_some());
        let origin = if from_zero { 0 } else { cycle.first };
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

    /// Says a period as one line for all residues but a few, if it is that. From heap 1 on, Lasker's
    /// Nim is `if n % 4 == 0 { return n - 1; } if n % 4 == 3 { return n + 1; } n`.
    fn say_lines(&mut self, cycle: Cycle<'_>, saltus: &dyn Fn(u64) -> u64) -> Result<bool> {
        let line = |heap| Formula::through(heap, (cycle.entry)(heap), cycle.len, saltus(heap));
        // If fewer than `FEW` heaps are off the usual line, one of the first `FEW` is on it.
        let (mut usual, mut fewest_off) = (None, FEW);
        for candidate in (cycle.first..=cycle.last()).take(FEW) {
            let candidate = line(candidate);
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
                self.add_case(Comparison::equal(Index::residue(cycle.len), residue), then)?;
            }
        }
        self.otherwise = usual;
        Ok(true)
    }

    /// Puts cases in front for the heaps below `start` that the plan gets wrong: one for each if
    /// they are sparse, and otherwise a list of all the heaps up to the last of them.
    fn add_exceptions(&mut self, answers: &Answers<'_>, start: u64) -> Result<()> {
        /// A case takes about as much room as this many numbers of an array.
        const ROOM: u64 = 16;
        /// The most exceptions that get a case each.
        const MOST: u64 = 64;

        let (first, old_cases) = (answers.first, self.cases.len());
        if start - first > MAX_READ {
            self.add_segments(answers, start - 1)?;
        } else {
            let (mut wrong, mut last_wrong) = (Vec::new(), None);
            for heap in first..start {
                if self.at(heap) != Some(answers.entry(heap)) {
                    last_wrong = Some(heap);
                    if wrong.len() as u64 <= MOST {
                        try_push(&mut wrong, heap)?;
                    }
                }
            }
            let Some(last) = last_wrong else { return Ok(()) };
            let is_sparse = wrong.len() as u64 <= ((last - first) / ROOM).clamp(FEW as u64, MOST);
            if is_sparse && !answers.is_one_run(first, last) {
                for &heap in &wrong {
                    let entry = Formula::Constant(answers.entry(heap));
                    self.add_case(Comparison::equal(Index::HEAP, heap), entry)?;
                }
            } else {
                self.add_segments(answers, last)?;
            }
        }
        self.cases.rotate_left(old_cases);
        Ok(())
    }

    /// The heaps up to `last`, with a formula for each long segment and an array for what is
    /// between two of them.
    fn by_segments(answers: &Answers<'_>, last: u64) -> Result<Self> {
        let mut plan = Self::new(answers.kind);
        plan.add_segments(answers, last)?;
        plan.end_with_last_case();
        Ok(plan)
    }

    /// Adds cases for all the heaps up to `last`.
    fn add_segments(&mut self, answers: &Answers<'_>, last: u64) -> Result<()> {
        let entry = |heap| answers.entry(heap);
        for &segment in &answers.segments(answers.first, last)? {
            let Segment { first, last, cycle } = segment;
            if is_long(segment) {
                let formula =
                    self.formula(Cycle { entry: &entry, first, len: cycle }.minimised())?;
                self.add_heaps(first, last, formula)?;
            } else if cycle <= MAX_READ && answers.is_one_run(first, last) {
                self.add_heaps(first, last, Formula::Constant(entry(first)))?;
            } else if cycle <= FEW as u64 {
                for heap in first..=last {
                    self.add_heaps(heap, heap, Formula::Constant(entry(heap)))?;
                }
            } else {
                let entries = self.array(cycle, &|place| entry(first + place))?;
                let lookup = Formula::Lookup { index: Index::past(first), entries };
                self.add_heaps(first, last, lookup)?;
            }
        }
        Ok(())
    }

    /// The heaps up to `last`, as the runs that begin at `starts`.
    fn by_runs(answers: &Answers<'_>, starts: &[u64], last: u64) -> Result<Self> {
        let mut plan = Self::new(answers.kind);
        if starts.len() <= MAX_RUNS_AS_CASES {
            for (index, &start) in starts.iter().enumerate() {
                let end = starts.get(index + 1).map_or(last, |next| next - 1);
                plan.add_heaps(start, end, Formula::Constant(answers.entry(start)))?;
            }
            plan.end_with_last_case();
        } else {
            let (len, start) = (starts.len() as u64, |index| starts[index as usize]);
            let starts = plan.array(len, &start)?;
            let entries = plan.array(len, &|index| answers.entry(start(index)))?;
            plan.otherwise = Formula::Runs { starts, entries };
        }
        Ok(plan)
    }

    /// The outcomes up to `last`, as the heaps that lose. `starts` are those of the runs, or none
    /// if the runs are too many.
    fn by_losing_heaps(answers: &Answers<'_>, starts: &[u64], last: u64) -> Result<Self> {
        let mut plan = Self::new(TableKind::Outcomes);
        let count = (answers.count_losing)(answers.first, last);
        if count > MAX_LOSING {
            let otherwise = Formula::NoneOf(Array::too_long(count, last));
            return Ok(Self { otherwise, listed: count, ..plan });
        }
        let mut losing = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            if answers.entry(start) == 0 {
                for heap in start..=starts.get(index + 1).map_or(last, |next| next - 1) {
                    try_push(&mut losing, heap)?;
                }
            }
        }
        debug_assert_eq!(losing.len() as u64, count);
        if losing.len() <= FEW {
            let mut test = Test::new(true, &[]);
            for &heap in &losing {
                test.push(Comparison::equal(Index::HEAP, heap).negated_if(true));
            }
            plan.otherwise = if count == 0 { Formula::Constant(1) } else { Formula::Test(test) };
        } else {
            plan.otherwise = Formula::NoneOf(plan.array(count, &|index| losing[index as usize])?);
        }
        Ok(plan)
    }

    /// Adds a case for the heaps `first..=last`, where the cases before it have all lower heaps.
    /// If the one before has the same formula, the two become one.
    fn add_heaps(&mut self, first: u64, last: u64, then: Formula) -> Result<()> {
        let same = |case: &Case| case.when.index == Index::HEAP && case.then == then;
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

    fn add_case(&mut self, when: Comparison, then: Formula) -> Result<()> {
        try_push(&mut self.cases, Case { when, then })
    }

    /// Where the cases have every heap, the last of them needs no test.
    fn end_with_last_case(&mut self) {
        if let Some(case) = self.cases.pop() {
            self.otherwise = case.then;
        }
        self.join_tests();
    }

    /// Turns `if n == 0 { return false; } n % 3 != 1` into `n != 0 && n % 3 != 1`, and the like.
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
            if case.then != Formula::Constant(early) {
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
    fn formula(&mut self, cycle: Cycle<'_>) -> Result<Formula> {
        match cycle.short_formula(self.kind) {
            Some(formula) => Ok(formula),
            None => self.lookup_by_residue(cycle),
        }
    }

    /// `TABLE[n % len]`.
    fn lookup_by_residue(&mut self, cycle: Cycle<'_>) -> Result<Formula> {
        let entries = self.array(cycle.len, &|residue| cycle.of(residue))?;
        Ok(Formula::Lookup { index: Index::residue(cycle.len), entries })
    }

    fn array(&mut self, len: u64, number: &dyn Fn(u64) -> u64) -> Result<Array> {
        let earlier = self.listed;
        self.listed = earlier.saturating_add(len);
        Array::new(len, earlier, number)
    }
}
