//! A set of moves, kept as runs so that a range is never expanded.

use alloc::vec::Vec;
use core::fmt;

use crate::error::{Fault, Result};
use crate::limits::{Meter, try_push};
use crate::rule::{MAX_MOVES, MoveRange};

pub(super) const TOO_MANY: Fault = Fault::TooManyMoves(MAX_MOVES);

/// Increasing runs of moves, with a gap between each two. Cut to a small heap, it may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveSet {
    runs: Vec<MoveRange>,
}

impl MoveSet {
    pub(super) const EMPTY: Self = Self { runs: Vec::new() };

    /// The union of `runs`, given in any order.
    pub(crate) fn new(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        Self::union(runs)?.checked()
    }

    /// Every move that is not in one of `runs`.
    pub(crate) fn all_but(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        let (left_out, mut set) = (Self::union(runs)?, Self::EMPTY);
        left_out.gaps().try_for_each(|run| try_push(&mut set.runs, run))?;
        set.checked()
    }

    fn union(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        if runs.size_hint().0 > MAX_MOVES {
            return Err(TOO_MANY.error());
        }
        let mut all = Vec::new();
        for run in runs {
            if all.len() == MAX_MOVES {
                return Err(TOO_MANY.error());
            }
            try_push(&mut all, run?)?;
        }
        all.sort_unstable_by_key(|run| run.min());
        all.dedup_by(|next, run| absorb(run, *next));
        Ok(Self { runs: all })
    }

    fn checked(self) -> Result<Self> {
        match self.runs.len() {
            0 => Err(Fault::NoMoves.error()),
            2.. if self.count() > MAX_MOVES as u64 && self.last_left_out().is_none() => {
                Err(TOO_MANY.error())
            }
            _ => Ok(self),
        }
    }

    /// The runs of moves that are not in the set.
    fn gaps(&self) -> impl Iterator<Item = MoveRange> {
        let starts = self.runs.iter().map(|run| run.max().checked_add(1));
        let ends = self.runs.iter().map(|run| run.min() - 1).chain([u64::MAX]);
        let gaps = [Some(1)].into_iter().chain(starts).zip(ends);
        gaps.filter_map(|(min, max)| MoveRange::check(min?, max).ok())
    }

    /// In an all-but game, the largest move that is left out. A few moves that end at `u64::MAX`
    /// are a finite set.
    pub(crate) fn last_left_out(&self) -> Option<u64> {
        let last = self.runs.last()?;
        (last.is_endless() && last.count() > MAX_MOVES as u64).then(|| last.min() - 1)
    }

    /// Adds a run that starts no lower than every run so far.
    pub(crate) fn push(&mut self, next: MoveRange, meter: &mut Meter<'_>) -> Result<()> {
        meter.charge_steps(1)?;
        if self.runs.last_mut().is_some_and(|run| absorb(run, next)) {
            return Ok(());
        }
        meter.push(&mut self.runs, next)
    }

    /// The moves that a heap of `last` allows. Those of an all-but game stay endless, since that
    /// is what proves its pattern.
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        let (mut set, all_but) = (Self::EMPTY, self.last_left_out().is_some());
        for run in self.runs.iter().map_while(|run| run.up_to(last)) {
            let max = if all_but && run.max() == last { u64::MAX } else { run.max() };
            set.push(MoveRange::checked_elsewhere(run.min(), max), meter)?;
        }
        Ok(set)
    }

    pub(crate) fn runs(&self) -> &[MoveRange] {
        &self.runs
    }

    /// Every move, smallest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|run| run.min()..=run.max())
    }

    pub(crate) fn count(&self) -> u64 {
        self.runs.iter().map(|run| run.count()).sum()
    }

    /// The largest move, or 0 if there is none.
    pub(crate) fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.max())
    }

    /// The largest move that `heap` allows, or 0.
    pub(crate) fn largest_up_to(&self, heap: u64) -> u64 {
        self.runs.iter().rev().find_map(|run| run.up_to(heap)).map_or(0, MoveRange::max)
    }

    /// The smallest move past `take`.
    pub(crate) fn after(&self, take: u64) -> Option<u64> {
        let least = take.checked_add(1)?;
        self.runs_from(least).first().map(|run| run.min().max(least))
    }

    /// The runs that hold a move of `take` or more.
    pub(crate) fn runs_from(&self, take: u64) -> &[MoveRange] {
        &self.runs[self.runs.partition_point(|run| run.max() < take)..]
    }
}

/// Extends `run` over `next`, which starts no lower, if they touch.
fn absorb(run: &mut MoveRange, next: MoveRange) -> bool {
    let touches = next.min() - 1 <= run.max();
    if touches {
        *run = MoveRange::checked_elsewhere(run.min(), run.max().max(next.max()));
    }
    touches
}

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.last_left_out().is_none() {
            return write_runs(self.runs.iter().copied(), f);
        }
        f.write_str("all but ")?;
        write_runs(self.gaps(), f)
    }
}

fn write_runs(runs: impl Iterator<Item = MoveRange>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (index, run) in runs.enumerate() {
        f.write_str(if index == 0 { "" } else { "," })?;
        match run.count() {
            1 => write!(f, "{}", run.min())?,
            2 => write!(f, "{},{}", run.min(), run.max())?,
            _ => write!(f, "{run}")?,
        }
    }
    Ok(())
}
