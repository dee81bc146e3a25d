//! A search that its user keeps, and runs a slice at a time.

use alloc::vec::Vec;
use core::fmt;

use super::checkpoint;
use super::driver::Driver;
use super::tabulator::Goal;
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::rule::Rule;
use crate::table::{Table, TableKind, Values};

/// The longest minimum slice, beside a few steps for each byte that the search has. That is enough
/// for any piece of work but an endless list of options, which must still come back to its user.
const LONGEST_MINIMUM_SLICE: u64 = 1 << 28;

/// A search for the Grundy values of a game, from [`Game::search`](crate::Game::search). It keeps
/// its work after a limit or a cancel, so it can be run a slice at a time. It can also be
/// [saved](Self::to_bytes), to go on in another process.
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
    driver: Driver,
    memory_in_use: u64,
    /// The steps that the next slice gets whatever its limits.
    minimum_slice: u64,
}

impl Search {
    /// A search that starts at heap 0.
    pub(crate) fn new(rule: &Rule) -> Result<Self> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        Ok(Self::of(rule.up_to(u64::MAX, meter)?, Table::of_heap_0(TableKind::Values), meter))
    }

    /// A search that goes on from a checkpoint.
    pub(crate) fn resume(rule: &Rule, bytes: &[u8], meter: &mut Meter<'_>) -> Result<Self> {
        let table = checkpoint::read(rule, bytes, meter)?;
        let mut rule = rule.up_to(u64::MAX, meter)?;
        rule.read_through(table.last(), meter)?;
        Ok(Self::of(rule, table, meter))
    }

    fn of(rule: Rule, table: Table, meter: &Meter<'_>) -> Self {
        let (values, driver) = (Values { table, rule }, Driver::new(Goal::Open));
        Self { values, driver, memory_in_use: meter.memory_in_use(), minimum_slice: 0 }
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
        let before = self.progress();
        let Values { table, rule } = &mut self.values;
        let meter = &mut Meter::resume(limits, self.memory_in_use, self.minimum_slice);
        meter.record_progress(table.last().saturating_add(1));
        let result = self.driver.advance(rule, table, last, meter);
        self.memory_in_use = meter.memory_in_use();

        let was_cut_short = matches!(
            result,
            Err(Error::StepLimit { .. } | Error::TimeLimit { .. } | Error::Cancelled { .. })
        );
        self.minimum_slice = if was_cut_short && self.progress() == before {
            let longest =
                LONGEST_MINIMUM_SLICE.saturating_add(self.memory_in_use.saturating_mul(4));
            meter.steps().max(self.minimum_slice).saturating_mul(2).clamp(64, longest)
        } else {
            0
        };
        result
    }

    /// What changes when a piece of work is finished: the heaps, the moves read, or the driver's count.
    fn progress(&self) -> [u64; 3] {
        [self.values.table.last(), self.values.rule.known(), self.driver.finished_pieces()]
    }

    /// The values so far. They cover heap 0 at first, and every heap once a pattern is proved.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Ends the search, and keeps its values.
    pub fn into_values(self) -> Values {
        self.values
    }

    /// The search as a checkpoint, from which [`Game::resume`](crate::Game::resume) goes on. Every
    /// later release reads it, on any machine.
    ///
    /// It holds what is known of the game, and nothing of how that was found. Numbers are unsigned
    /// and little-endian.
    ///
    /// | Bytes | What |
    /// |--:|---|
    /// | 8 | The magic number: `nim-game` in ASCII. |
    /// | 8 + 8 | The version, which is 1, and the length of the whole. |
    /// | 8 | The checksum of the 24 bytes so far. Every version starts with these 32. |
    /// | 8 + t | t, and the rule's text in t bytes of UTF-8. |
    /// | 8 + 8 + 8 | The proved preperiod, period and saltus. All are 0 while none is proved. |
    /// | 8 + 8 | w, the bytes of a value: 1, 2 or 4. And s, the number of segments. |
    /// | 16 × s | For each segment, its last heap and the length of the cycle that repeats in it. |
    /// | w × cycles | The values of each segment's first cycle. |
    /// | 8 | The checksum of all that comes after the first 32 bytes. |
    ///
    /// An ordinary table is one segment from heap 0, whose cycle is all of it. A range has none.
    ///
    /// A checksum starts at 0. For each 8 bytes, the last padded with zeros, it becomes
    /// `((sum ^ word) * 0x9e3779b97f4a7c15).rotate_left(29)`, modulo 2⁶⁴. It guards against
    /// accidents, not against someone who makes up values and a checksum for them.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for a rule that has no text, such as a closure, and
    /// [`Error::AllocationFailed`].
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Limits};
    ///
    /// let mut search = Game::KAYLES.search()?;
    /// search.advance(100, Limits::DEFAULT)?;
    /// let saved: Vec<u8> = search.to_bytes()?;
    ///
    /// let mut resumed = Game::KAYLES.resume(&saved)?;
    /// assert_eq!(resumed.values().last_heap(), 100);
    /// resumed.advance(u64::MAX, Limits::DEFAULT)?;
    /// assert_eq!(resumed.values().period().unwrap().to_string(), "preperiod 71, period 12");
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        checkpoint::write(&self.values.rule, &self.values.table)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("values", &self.values).finish_non_exhaustive()
    }
}
