//! Outcomes of a subtraction game, 64 heaps to a word.
//!
//! A heap wins if a move leads to one that loses. So the wins are the losing heaps, shifted by each
//! move in turn. Each kind of move has its own cheap way to that:
//!
//! - A **long run** of moves marks a whole span for each word of losing heaps.
//! - A **near** move marks the words just ahead, as soon as a word of losing heaps is known.
//! - A **far** move reaches back past a whole block of words, so the block reads them all at once.
//!
//! No work is done for heaps past the next block, so a larger goal does not slow the way there.

mod far;
mod kernel;
mod near;

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{MoveRange, MoveSet};
use far::FarMoves;
use kernel::{BLOCK, STRIP};
use near::NearMoves;

/// Moves from this size up are far.
const FAR: u64 = 64 * STRIP as u64;

#[derive(Default)]
pub(crate) struct Sieve {
    /// The moves up to this are in the fields below.
    linked: u64,
    /// Runs of 64 moves or more, that start at 64 or later.
    long: Vec<MoveRange>,
    /// The heaps below this win by a long run, from losing heaps in the words so far.
    covered: u64,
    near: NearMoves,
    far: FarMoves,
    /// The marks so far, for the words from `start` on. It is empty until the first block.
    ahead: Vec<u64>,
    /// The first word of the block.
    start: usize,
}

impl Sieve {
    /// The moves must be known for this many heaps past those asked for.
    pub(crate) const LOOK_AHEAD: u64 = FAR;

    /// Extends `wins`, which has the room, over the heaps `0..len`.
    pub(crate) fn extend(
        &mut self,
        set: &MoveSet,
        wins: &mut Vec<u64>,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        while (wins.len() as u64) < len.div_ceil(64) {
            meter.record_progress(wins.len() as u64 * 64);
            if self.ahead.is_empty() || wins.len() == self.start + BLOCK {
                self.begin_block(set, wins, meter)?;
            }
            self.next_word(wins, meter)?;
        }
        Ok(())
    }

    fn begin_block(&mut self, set: &MoveSet, wins: &[u64], meter: &mut Meter) -> Result<()> {
        self.link_below(set, wins.len() as u64 * 64 + FAR, meter)?;
        let marks = self.far.marks(wins, meter)?;
        let len = meter.reserve(&mut self.ahead, (BLOCK + self.near.words()) as u64)?;
        self.ahead.drain(..wins.len() - self.start);
        self.ahead.resize(len, 0);
        self.ahead.iter_mut().zip(marks).for_each(|(ahead, marks)| *ahead |= marks);
        self.start = wins.len();
        Ok(())
    }

    fn link_below(&mut self, set: &MoveSet, end: u64, meter: &mut Meter<'_>) -> Result<()> {
        for run in set.runs_from(self.linked.saturating_add(1)) {
            while self.linked < run.max() {
                let take = run.min().max(self.linked + 1);
                if take >= end {
                    return Ok(());
                }
                meter.charge_steps(2)?;
                if take >= 64 && run.max() - take >= 63 {
                    meter.push(&mut self.long, MoveRange::checked_elsewhere(take, run.max()))?;
                    self.linked = run.max();
                    continue;
                }
                if take < FAR { self.near.add(take, meter) } else { self.far.add(take, meter) }?;
                self.linked = take;
            }
        }
        Ok(())
    }

    /// Settles the next word. It changes nothing until it is paid for.
    #[inline]
    fn next_word(&mut self, wins: &mut Vec<u64>, meter: &mut Meter<'_>) -> Result<()> {
        let (marks, covered) = self.long_marks(wins);
        let ahead = &mut self.ahead[wins.len() - self.start..];
        let (losers, count) = self.near.losers_among(!(marks | ahead[0]));
        meter.charge_steps(2 + self.long.len() as u64 + count + self.near.steps(count))?;
        if losers != 0 {
            self.far.remember(wins.len(), meter)?;
            self.near.mark(losers, count, ahead);
        }
        self.covered = covered;
        wins.push(!losers);
        Ok(())
    }

    /// What the long runs win in the next word, and the heap below which they then win all.
    #[inline]
    fn long_marks(&self, wins: &[u64]) -> (u64, u64) {
        let first = wins.len() as u64 * 64;
        let covered_here = self.covered.saturating_sub(first).min(64) as u32;
        let (mut marks, mut covered) = (!u64::MAX.unbounded_shl(covered_here), self.covered);
        for run in &self.long {
            let back = (run.min() / 64) as usize;
            let lost = |back| wins.len().checked_sub(back).map_or(0, |word| !wins[word]);
            // Bit i says that the run's smallest move leads from heap `first + i` to a loss.
            let starts = shifted(lost(back + 1), lost(back), (run.min() % 64) as u32);
            if starts != 0 {
                marks |= u64::MAX << starts.trailing_zeros();
                let last_start = first + u64::from(starts.ilog2());
                covered = covered.max(last_start.saturating_add(run.count()));
            }
        }
        (marks, covered)
    }
}

/// `word` moved up by fewer than 64 heaps, with those that then come in from the word `before`.
#[inline(always)]
fn shifted(before: u64, word: u64, heaps: u32) -> u64 {
    // Two shifts, since one by 64 would overflow.
    word << heaps | before >> 1 >> (63 - heaps)
}

/// The places of the bits that are set.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
