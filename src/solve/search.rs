//! A search that a user holds.

use core::fmt;

use super::choose::{Goal, Stage};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::rule::Rule;
use crate::table::{Table, TableKind, Values};

/// The most steps by which a slice that is too short is lengthened.
const MOST_GRACE: u64 = 1 << 28;

/// A search for the Grundy values of a game, from [`Game::search`](crate::Game::search). It keeps
/// its work after a limit or a cancel, so it can be run a slice at a time.
///
/// ```
/// use nim_game::{Error, Game, Limits};
///
/// let mut search = Game::octal("0.156")?.search()?;
/// loop {
///     match search.advance(u64::MAX, Limits::DEFAULT.with_steps(100_000)) {
///         Err(Error::StepLimit { .. }) => println!("{} heaps so far", search.values().last_heap()),
///         done => break done?,
///     }
/// }
/// assert_eq!(search.values().period().unwrap().to_string(), "preperiod 3479, period 349");
/// # Ok::<(), nim_game::Error>(())
/// ```
pub struct Search {
    values: Values,
    stage: Stage,
    /// The bytes that it holds.
    held: u64,
    /// The steps that the next slice gets whatever its limits.
    grace: u64,
}

impl Search {
    pub(crate) fn new(rule: &Rule) -> Result<Self> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        let (rule, table) = (rule.up_to(u64::MAX, meter)?, Table::of_heap_0(TableKind::Values));
        let (values, held) = (Values { table, rule }, meter.memory_in_use());
        Ok(Self { values, stage: Stage::Unchosen, held, grace: 0 })
    }

    /// Works until the values cover heap `last`. With `u64::MAX`, that is until a theorem proves
    /// their pattern, and for a game that none covers, until a limit is reached.
    ///
    /// The limits on steps and time are for this call, and that on memory is for all that the
    /// search holds. A slice that was too short to finish any piece of the work makes the next one
    /// longer, past its limits if need be, so that a loop of slices gets on.
    ///
    /// # Errors
    /// As for [`Game::values`](crate::Game::values). The work so far is kept.
    pub fn advance(&mut self, last: u64, limits: Limits<'_>) -> Result<()> {
        let Values { table, rule } = &mut self.values;
        let (before, meter) = (table.last(), &mut Meter::resume(limits, self.held, self.grace));
        meter.record_progress(before.saturating_add(1));
        let result = self.stage.advance(rule, table, Goal::Open, last, meter);
        let hurried = matches!(
            result,
            Err(Error::StepLimit { .. } | Error::TimeLimit { .. } | Error::Cancelled { .. })
        );
        self.held = meter.memory_in_use();
        self.grace = match hurried && table.last() == before {
            true => (meter.steps().max(self.grace).saturating_mul(2)).clamp(64, MOST_GRACE),
            false => 0,
        };
        result
    }

    /// The values so far. They cover heap 0 at first, and every heap once a pattern is proved.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Ends the search, and keeps its values.
    pub fn into_values(self) -> Values {
        self.values
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("values", &self.values).finish_non_exhaustive()
    }
}
