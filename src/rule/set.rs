//! A finite set of moves, kept as runs so that a range is never expanded.

use alloc::vec::Vec;
use core::fmt;

use super::{Game, MoveRange};
use crate::Error;
use crate::error::Fault;
use crate::limits::{Meter, try_push};

pub(crate) const TOO_MANY: Fault = Fault::TooManyMoves(Game::MAX_MOVES);

/// Increasing runs of moves, with a gap between each two. Cut to a small heap, it may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet {
    runs: Vec<MoveRange>,
}

impl MoveSet {
    /// The union of `runs`, given in any order.
    pub(crate) fn new(runs: impl Iterator<Item = Result<MoveRange, Error>>) -> Result<Self, Error> {
        if runs.size_hint().0 > Game::MAX_MOVES {
            return Err(TOO_MANY.error());
        }
        let mut all = Vec::new();
        for run in runs {
            if all.len() == Game::MAX_MOVES {
                return Err(TOO_MANY.error());
            }
            try_push(&mut all, run?)?;
        }
        all.sort_unstable_by_key(|run| run.min());
        all.dedup_by(|next, run| absorb(run, *next));
        let set = Self { runs: all };
        match set.runs.len() {
            0 => Err(Fault::NoMoves.error()),
            2.. if set.count() > Game::MAX_MOVES as u64 => Err(TOO_MANY.error()),
            _ => Ok(set),
        }
    }

    /// Adds a run that starts no lower than every run so far.
    pub(crate) fn push(&mut self, next: MoveRange, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.charge_steps(1)?;
        if self.runs.last_mut().is_some_and(|run| absorb(run, next)) {
            return Ok(());
        }
        meter.push(&mut self.runs, next)
    }

    /// The moves that a heap of `last` allows.
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let mut set = Self::default();
        for run in self.runs.iter().map_while(|run| run.up_to(last)) {
            set.push(run, meter)?;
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
        for (index, run) in self.runs.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match run.count() {
                1 => write!(f, "{}", run.min())?,
                2 => write!(f, "{},{}", run.min(), run.max())?,
                _ => write!(f, "{run}")?,
            }
        }
        Ok(())
    }
}
