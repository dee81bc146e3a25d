//! A search that its user keeps, and runs a slice at a time.

use alloc::vec::Vec;
use core::fmt;
#[cfg(feature = "std")]
use std::io::{self, Read, Write};

use super::checkpoint::{self, ByteSource, NO_TAIL, require, tail_numbers};
use super::driver::{Driver, Goal};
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
    pub(crate) fn new(rule: &Rule) -> Self {
        Self::of(rule.clone(), Table::of_heap_0(TableKind::Values))
    }

    fn of(rule: Rule, table: Table) -> Self {
        let (values, driver) = (Values { table, rule }, Driver::new(Goal::Open));
        Self { values, driver, memory_in_use: 0, minimum_slice: 0 }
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
        let meter = &mut Meter::resume(limits, self.memory_in_use, self.minimum_slice);
        let result = self.work(last, meter);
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

    /// [`advance`](Self::advance), on a meter that has this search's memory.
    fn work(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        let Values { table, rule } = &mut self.values;
        let has_stopped_before = table.last() > 0;
        meter.record_progress(table.last().saturating_add(1));
        self.driver.advance(rule, table, last, meter)?;
        if last == u64::MAX
            && has_stopped_before
            && table.has_segments()
            && table.period().is_none()
        {
            // Segments have reached the last heap of all with no period. After a stop near that heap,
            // too few may have been left to show one, so only a run from heap 0 can say. For the
            // moves 3 and 2⁶⁴ − 1, it finds the period 6, which a stop at heap 2⁶⁴ − 2 hides.
            let (mut whole, old_memory) = (Self::new(rule), meter.memory_in_use());
            let new_memory = meter.scratch(|meter| {
                whole.work(last, meter).map(|()| meter.memory_in_use() - old_memory)
            })?;
            *self = whole;
            meter.release_memory(old_memory);
            meter.charge_memory(new_memory)?;
        }
        Ok(())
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
}

/// Checkpoints.
impl Search {
    /// The search as a checkpoint, from which [`Game::resume`](crate::Game::resume) goes on. Every
    /// later release reads it, on any machine. It takes about as many bytes as the values do.
    ///
    /// A checksum guards it against accidents. Loading also tests the values on the rule, as far as
    /// is cheap, and proves a stored period again. But a large checkpoint that someone has made up
    /// may pass, so load only those that you trust.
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
        let (mut bytes, meter) = (Vec::new(), &mut Meter::new(Limits::UNLIMITED));
        meter.reserve(
            &mut bytes,
            self.values.table.entries().map_or(0, |entries| entries.bytes()),
        )?;
        checkpoint::write(&self.values.rule, &self.values.table, &mut |more| {
            meter.make_room(&mut bytes, more.len() as u64)?;
            bytes.extend_from_slice(more);
            Ok(())
        })?;
        Ok(bytes)
    }

    /// A search that goes on from a checkpoint.
    pub(crate) fn resume(rule: &Rule, mut bytes: &[u8], meter: &mut Meter<'_>) -> Result<Self> {
        let source: ByteSource = &mut |len, buffer| {
            buffer.extend_from_slice(bytes.split_off(..len.min(bytes.len())).unwrap_or_default());
        };
        Self::load(rule.clone(), source, meter)
    }

    fn load(mut rule: Rule, source: ByteSource<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let (table, tail) = checkpoint::read(&mut rule, source, meter)?;
        let mut search = Self::of(rule, table);
        if tail != NO_TAIL {
            search.prove_again(tail, meter)?;
        }
        Ok(Self { memory_in_use: meter.memory_in_use(), ..search })
    }

    /// Goes on from the first period of a checkpoint, until it has proved the tail that this claims.
    fn prove_again(&mut self, claimed: [u64; 3], meter: &mut Meter<'_>) -> Result<()> {
        // With a false claim there may be no proof to find, so the next heaps are held against it first.
        let ([_, length, saltus], stored) = (claimed, self.values.table.last());
        let next = stored.saturating_add(1)..stored.saturating_add(256);
        self.work(next.end, meter)?;
        for heap in next {
            let table = &self.values.table;
            require(table.entry(heap).checked_sub(saltus) == Some(table.entry(heap - length)))?;
        }
        self.work(u64::MAX, meter)?;
        require(tail_numbers(&self.values.table) == claimed)
    }
}

/// Checkpoints in files. These hold a few kilobytes of one at a time, so a search can fill its memory
/// limit and still be saved and loaded. An [`Error`] of this crate comes inside an [`io::Error`], from
/// which [`downcast`](io::Error::downcast) takes it.
///
/// ```
/// use nim_game::{Game, Limits};
///
/// let (mut search, mut file) = (Game::KAYLES.search()?, Vec::new());
/// search.advance(100, Limits::DEFAULT)?;
/// search.write_to(&mut file)?;
///
/// let mut later = Game::KAYLES.search()?;
/// later.read_from(&file[..], Limits::DEFAULT)?;
/// assert!(!later.knows_more_than(&file[..])?);
/// later.advance(101, Limits::DEFAULT)?;
/// assert!(later.knows_more_than(&file[..])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "std")]
impl Search {
    /// Writes what [`to_bytes`](Self::to_bytes) gives.
    ///
    /// # Errors
    /// Those of `out`, and [`Error::Unsupported`] for a rule that has no text.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let mut written = Ok(());
        let result = checkpoint::write(&self.values.rule, &self.values.table, &mut |bytes| {
            written = out.write_all(bytes);
            // Any error stops the writing. It is `written` that is reported.
            require(written.is_ok())
        });
        written.and(result.map_err(io::Error::other))
    }

    /// Replaces this search by the one in a checkpoint of the same game. `limits` are for the loading.
    ///
    /// # Errors
    /// Those of `input` and of [`Game::resume`](crate::Game::resume). The search is then as it was.
    pub fn read_from(&mut self, input: impl Read, limits: Limits<'_>) -> io::Result<()> {
        let (rule, meter) = (self.values.rule.clone(), &mut Meter::new(limits));
        *self = with_source(input, |source| Self::load(rule, source, meter))?;
        Ok(())
    }

    /// Whether this search has more heaps than a checkpoint of the same game, or a period that the
    /// checkpoint lacks. Ask before you replace a file that another process may have saved to.
    ///
    /// # Errors
    /// Those of `input`, and [`Error::BadCheckpoint`].
    pub fn knows_more_than(&self, input: impl Read) -> io::Result<bool> {
        let (Values { table, rule }, meter) = (&self.values, &mut Meter::new(Limits::UNLIMITED));
        let saved = with_source(input, |source| checkpoint::reach(rule, source, meter))?;
        Ok((table.last(), tail_numbers(table) != NO_TAIL) > saved)
    }
}

/// Runs `read` on the bytes of `input`. They end at its first error, which is then the one reported.
#[cfg(feature = "std")]
fn with_source<T>(
    mut input: impl Read,
    read: impl FnOnce(ByteSource<'_>) -> Result<T>,
) -> io::Result<T> {
    let mut latest = Ok(0);
    let result = read(&mut |len, buffer| {
        if latest.is_ok() {
            latest = input.by_ref().take(len as u64).read_to_end(buffer);
        }
    });
    latest.and(result.map_err(io::Error::other))
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("values", &self.values).finish_non_exhaustive()
    }
}
