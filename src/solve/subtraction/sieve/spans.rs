//! Marking for long runs of moves, which takes a few word operations however long they are.
//!
//! A run of 64 moves or more is longer than any gap between the losing heaps of one word. So together
//! those mark one unbroken *span*: from the first of them plus the least move, to the last plus the
//! largest. With the run 100..=199, the losing heaps 0 and 2 mark 100 to 201.
//!
//! Spans are marked straight into the words of the table that are still to be settled. What the
//! previous losing word has marked is not marked again, so a run passes over each word about once.

use alloc::vec::Vec;

use super::MARKS_A_STEP;
use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;
use crate::rule::MoveSet;

/// The part of `run` that is marked by spans, if any: 64 moves or more, that all leave their word.
pub(super) fn long_part(run: MoveRange) -> Option<MoveRange> {
    MoveRange::check(run.min().max(64), run.max()).ok().filter(|part| part.count() >= 64)
}

#[derive(Default)]
pub(super) struct LongRuns {
    /// In order.
    runs: Vec<MoveRange>,
    /// The heap after the latest losing heap that has marked its spans.
    marked_for: u64,
}

impl LongRuns {
    /// Takes up the long runs of `set`, and marks the words from `settled` on for the losing heaps
    /// before them.
    pub(super) fn start(
        &mut self,
        set: &MoveSet,
        wins: &mut [u64],
        settled: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.runs.clear();
        self.marked_for = 0;
        for run in set.runs().iter().take_while(|run| run.min() / 64 < wins.len() as u64) {
            if let Some(part) = long_part(*run) {
                meter.push(&mut self.runs, part)?;
            }
        }
        let Some(longest) = self.runs.last() else { return Ok(()) };
        let first = (settled as u64).saturating_sub(longest.max() / 64 + 1) as usize;
        for word in first..settled {
            let steps = if wins[word] == u64::MAX { 0 } else { self.mark(wins, word, settled) };
            meter.charge_steps(steps + u64::from(word % 8 == 0))?;
        }
        Ok(())
    }

    /// Marks the spans of the losing heaps of `wins[word]`, as far as they lie in the words from
    /// `settled` on. Returns the steps taken.
    pub(super) fn mark(&mut self, wins: &mut [u64], word: usize, settled: usize) -> u64 {
        if self.runs.is_empty() {
            return 0;
        }
        let (losses, table_end) = (!wins[word], wins.len() as u64 * 64);
        let first_loss = word as u64 * 64 + u64::from(losses.trailing_zeros());
        let last_loss = word as u64 * 64 + u64::from(losses.ilog2());
        let to_unsettled = (settled as u64 * 64).saturating_sub(last_loss);
        let from = self.runs.partition_point(|run| run.max() < to_unsettled);
        let count = self.runs[from..].partition_point(|run| run.min() < table_end - first_loss);
        let mut filled = 0;
        for run in &self.runs[from..from + count] {
            let (mut first, last) = (first_loss + run.min(), last_loss.saturating_add(run.max()));
            if last - first >= 4 * 64 {
                // Leave out most of what is settled or marked, but stay 64 heaps long.
                let marked = if self.marked_for == 0 {
                    0
                } else {
                    self.marked_for.saturating_add(run.max())
                };
                first = first.max(marked.max(settled as u64 * 64).min(last - 63));
                if first >= table_end {
                    continue;
                }
            }
            let first_word = (first / 64) as usize;
            wins[first_word] |= u64::MAX << (first % 64);
            let mut past_whole_words = wins.len();
            if last < table_end {
                past_whole_words = (last / 64) as usize;
                wins[past_whole_words] |= u64::MAX >> (63 - last % 64);
            }
            if first_word + 1 < past_whole_words {
                wins[first_word + 1..past_whole_words].fill(u64::MAX);
                filled += past_whole_words - first_word;
            }
        }
        self.marked_for = last_loss + 1;
        1 + (count + filled / 4) as u64 / MARKS_A_STEP
    }
}
