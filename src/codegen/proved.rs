//! The source of a proved pattern.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::code::Draft;
use super::formula::{Comparison, Formula, Phase};
use super::plan::{Known, Plan, Round};
use super::runs::Run;
use super::{Language, functions, print};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::rule::MoveRange;
use crate::table::{Outcomes, Outline, Segment, Table, Tail, Values};

impl Values {
    /// `grundy(n)` and `can_win(n)` as source to paste: see [`Language`]. Needs `alloc`.
    ///
    /// # Errors
    /// - [`Error::Unsupported`] for a table with a bound.
    /// - [`Error::TooLargeToPaste`] if it would list more than 20,000 numbers.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Language};
    ///
    /// let source = Game::subtraction([1, 3, 4])?.solve()?.source(Language::Cpp)?;
    /// assert!(source.contains("return n % 7 != 0 && n % 7 != 2;"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source(&self, language: Language) -> Result<String> {
        source(&self.table, false, language, &self.rule, self)
    }
}

impl Outcomes {
    /// `can_win(n)` as source to paste: see [`Language`]. Needs `alloc`.
    ///
    /// # Errors
    /// As for [`Values::source`].
    pub fn source(&self, language: Language) -> Result<String> {
        source(&self.table, true, language, &self.rule, self)
    }
}

fn source(
    table: &Table,
    boolean: bool,
    language: Language,
    rule: &dyn Display,
    words: &dyn Display,
) -> Result<String> {
    if table.last() < u64::MAX {
        return Err(Error::unsupported(
            "a table with a bound has no source; `solve` the game, or `guess` from the table",
        ));
    }
    let mut meter = Meter::new(Limits::DEFAULT);
    let mut code = Draft::new(language, 0, format_args!("proved for the game {rule}: {words}"));
    match table.outline() {
        Outline::Range(range) => of_range(&mut code, range, boolean, &mut meter)?,
        Outline::Listed { tail } => of_list(&mut code, table, tail, boolean, &mut meter)?,
    }
    code.finish()
}

fn of_range(
    code: &mut Draft,
    range: MoveRange,
    boolean: bool,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let phase = Phase { origin: 0, cycle: range.period() };
    let value = Plan::of(Formula::Line { phase, divisor: range.min(), factor: 1, offset: 0 });
    let wins = meter.copy(&[Comparison::below(phase, range.min()).negated_if(true)])?;
    let wins = Plan::of(Formula::Test { all: true, of: wins });
    print::functions(code, Some(&value).filter(|_| !boolean), Some(&wins));
    Ok(())
}

fn of_list(
    code: &mut Draft,
    table: &Table,
    tail: Tail,
    boolean: bool,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let mut runs = Vec::new();
    for Segment { first, last, cycle } in table.segments() {
        meter.push(&mut runs, Run { first, last, cycle })?;
    }
    let entries = Known { entry: &|heap| table.entry(heap), first: 0, runs: &runs, boolean };
    match tail {
        Tail::Unknown => functions(code, entries, None, meter),
        Tail::Repeats(period) => {
            let round = Round { start: period.preperiod(), period: period.length(), gain: None };
            functions(code, entries, Some(round), meter)
        }
        Tail::Grows(growth) => {
            let (start, period) = (growth.preperiod(), growth.length());
            let gain = |_| growth.saltus();
            let round = Round { start, period, gain: Some(&gain) };
            functions(code, entries, Some(round), meter)
        }
    }
}
