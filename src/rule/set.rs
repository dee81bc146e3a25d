//! A set of moves, kept as runs of consecutive moves so that a range is never expanded.
//!
//! The set 1, 3, 4, 5 is the runs `1..=1` and `3..=5`. An all-but game is a set too: "all but 2, 3"
//! is `1..=1` and `4..`.

use alloc::vec::Vec;
use core::fmt;

use super::{MAX_MOVES, Shared};
use crate::error::{Fault, Result};
use crate::limits::{Meter, bytes_of};
use crate::move_range::MoveRange;

/// The moves of a subtraction game. Its clones share them. It is empty only for heaps that are too
/// small for any move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet {
    /// Increasing, with a gap between each two.
    runs: Shared<Vec<MoveRange>>,
    is_all_but: bool,
}

impl MoveSet {
    fn of(runs: Vec<MoveRange>) -> Self {
        Self { runs: Shared::new(runs), is_all_but: false }
    }

    /// The union of `runs`, given in any order.
    pub(crate) fn new(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        Self::from_unsorted(collect(runs)?)
    }

    /// Every move that is not in one of `runs`.
    pub(crate) fn all_but(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        Self::complement_of(collect(runs)?)
    }

    /// The union of up to [`MAX_MOVES`] runs.
    pub(super) fn from_unsorted(runs: Vec<MoveRange>) -> Result<Self> {
        Self::checked(sorted_and_joined(runs))
    }

    /// Every move that is not in one of up to [`MAX_MOVES`] runs.
    pub(super) fn complement_of(left_out: Vec<MoveRange>) -> Result<Self> {
        Self::checked(Self::of(sorted_and_joined(left_out)).gaps().collect())
    }

    /// Accepts a few moves, one run of any length, or an all-but game.
    fn checked(runs: Vec<MoveRange>) -> Result<Self> {
        let mut set = Self::of(runs);
        if set.runs.is_empty() {
            return Err(Fault::NoMoves.error());
        }
        if set.count() > MAX_MOVES as u64 {
            set.is_all_but = goes_on_to_the_end(&set.runs);
            if !set.is_all_but && set.runs.len() > 1 {
                return Err(Fault::TooManyMoves(MAX_MOVES).error());
            }
        }
        Ok(set)
    }

    /// Adds a run that starts no lower than every run so far.
    pub(crate) fn push(&mut self, next: MoveRange, meter: &mut Meter<'_>) -> Result<()> {
        debug_assert!(self.runs.last().is_none_or(|run| run.min() <= next.min()));
        meter.charge_steps(1)?;
        // A table may share the moves that were read for it.
        if Shared::strong_count(&self.runs) > 1 {
            let old = bytes_of(&self.runs);
            self.runs = Shared::new(meter.copy(&self.runs)?);
            meter.release_memory(old);
        }
        let runs = Shared::make_mut(&mut self.runs);
        if runs.last_mut().is_some_and(|run| absorb(run, next)) {
            return Ok(());
        }
        meter.push(runs, next)
    }

    /// The moves, as increasing runs with a gap between each two.
    pub(crate) fn runs(&self) -> &[MoveRange] {
        &self.runs
    }

    /// The runs of numbers from 1 to `u64::MAX` that are not moves, smallest first. Those of an
    /// all-but game are the moves that it leaves out.
    pub(crate) fn gaps(&self) -> impl DoubleEndedIterator<Item = MoveRange> + Clone {
        (0..self.runs.len() + 1)
            .filter_map(|index| gap_between(self.runs[..index].last(), self.runs.get(index)))
    }

    /// In an all-but game, the largest move that is left out, which may be `u64::MAX`.
    pub(crate) fn last_left_out(&self) -> Option<u64> {
        let last = self.runs.last().filter(|_| self.is_all_but)?;
        Some(if last.is_endless() { last.min() - 1 } else { u64::MAX })
    }

    /// Every move, smallest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|run| run.min()..=run.max())
    }

    /// The number of moves.
    pub(crate) fn count(&self) -> u64 {
        self.runs.iter().map(|run| run.count()).sum()
    }

    /// The largest move, or 0 if there is none.
    pub(crate) fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.max())
    }

    /// The largest move that `heap` allows, or 0.
    pub(crate) fn largest_up_to(&self, heap: u64) -> u64 {
        starting_by(&self.runs, heap).last().map_or(0, |run| run.max().min(heap))
    }

    /// The smallest move past `take`.
    pub(crate) fn after(&self, take: u64) -> Option<u64> {
        let least = take.checked_add(1)?;
        self.runs_from(least).first().map(|run| run.min().max(least))
    }

    /// The runs that have a move of `take` or more.
    pub(crate) fn runs_from(&self, take: u64) -> &[MoveRange] {
        &self.runs[self.runs.partition_point(|run| run.max() < take)..]
    }

    /// A simpler game that is the same for the heaps up to `last`. A solver that stops at heap 10
    /// has no use for a move of 1,000, and would size its buffers by it.
    ///
    /// Up to heap 10, `1,8..=12,1000` is `1,8..=10`. An all-but game stays one where it can, since
    /// that is what proves its pattern: `all but 2,50` is `all but 2`.
    pub(super) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        if self.largest() <= last {
            return Ok(self.clone());
        }
        let allowed = starting_by(&self.runs, last);
        meter.charge_steps(allowed.len() as u64)?;
        let (mut runs, mut is_all_but) = (meter.copy(allowed)?, false);
        if let Some(run) = runs.last_mut().filter(|run| run.max() >= last) {
            is_all_but = self.is_all_but;
            let end = if is_all_but { u64::MAX } else { last };
            *run = MoveRange::checked_elsewhere(run.min(), end);
        }
        Ok(Self { runs: Shared::new(runs), is_all_but })
    }
}

/// Prints as `1,3,4`, `1,5..=9` or `all but 2,3`.
impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write_run = |(index, run): (usize, MoveRange), f: &mut fmt::Formatter<'_>| {
            f.write_str(if index == 0 { "" } else { "," })?;
            match run.count() {
                1 => write!(f, "{}", run.min()),
                2 => write!(f, "{},{}", run.min(), run.max()),
                _ => write!(f, "{run}"),
            }
        };
        if !self.is_all_but {
            return self.runs.iter().copied().enumerate().try_for_each(|run| write_run(run, f));
        }
        f.write_str("all but ")?;
        self.gaps().enumerate().try_for_each(|gap| write_run(gap, f))
    }
}

/// Gathers up to [`MAX_MOVES`] runs. More are refused at once, if `runs` knows its length.
fn collect(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Vec<MoveRange>> {
    let expected = runs.size_hint().0;
    if expected > MAX_MOVES {
        return Err(Fault::TooManyMoves(MAX_MOVES).error());
    }
    let mut all = Vec::with_capacity(expected);
    for run in runs {
        list_run(&mut all, run?)?;
    }
    Ok(all)
}

/// Adds `run` to the runs that a set is to be made of, unless they are [`MAX_MOVES`] already.
pub(super) fn list_run(listed: &mut Vec<MoveRange>, run: MoveRange) -> Result<()> {
    if listed.len() == MAX_MOVES {
        return Err(Fault::TooManyMoves(MAX_MOVES).error());
    }
    listed.push(run);
    Ok(())
}

/// Sorts `runs`, and makes one run of those that overlap or touch.
fn sorted_and_joined(mut runs: Vec<MoveRange>) -> Vec<MoveRange> {
    runs.sort_unstable_by_key(|run| run.min());
    runs.dedup_by(|next, run| absorb(run, *next));
    runs
}

/// Extends `run` over `next`, which starts no lower, if they touch.
fn absorb(run: &mut MoveRange, next: MoveRange) -> bool {
    let touches = next.min() - 1 <= run.max();
    if touches {
        *run = MoveRange::checked_elsewhere(run.min(), run.max().max(next.max()));
    }
    touches
}

/// Whether `runs` are those of an all-but game: past the last run that is too long to list, no
/// more numbers are left out than a set may list.
fn goes_on_to_the_end(runs: &[MoveRange]) -> bool {
    let mut moves_above = 0;
    for run in runs.iter().rev() {
        if run.count() > MAX_MOVES as u64 {
            return u64::MAX - run.max() - moves_above <= MAX_MOVES as u64;
        }
        moves_above += run.count();
    }
    false
}

/// The numbers between two runs. With no run below they start at 1, and with none above they go on
/// to `u64::MAX`.
fn gap_between(below: Option<&MoveRange>, above: Option<&MoveRange>) -> Option<MoveRange> {
    let min = below.map_or(0, |run| run.max()).checked_add(1)?;
    MoveRange::check(min, above.map_or(u64::MAX, |run| run.min() - 1)).ok()
}

/// The runs that have a move of `take` or less.
fn starting_by(runs: &[MoveRange], take: u64) -> &[MoveRange] {
    &runs[..runs.partition_point(|run| run.min() <= take)]
}

#[cfg(test)]
mod tests;
