//! What a printed function must answer, and where those answers are regular.
//!
//! A table and a guess both come down to [`Answers`], which can be split in two ways.
//!
//! - [`Answers::pieces`] finds where a short cycle repeats for long. The game "take 1, 2 or 3000"
//!   has the values 0 1 2 0 1 2 … up to heap 2999, and then a 3. That is two pieces.
//! - [`Answers::run_starts`] finds the runs of equal entries: 0 0 0 0 1 1 1 2 2 has runs from heaps
//!   0, 4 and 7.
//!
//! A table may stand for far more heaps than it holds, so neither goes through them all. Of a
//! segment that repeats, a few cycles are read at most. A run of outcomes is not read but counted,
//! which also crosses the heaps below the least move in misère play, however many they are.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::MAX_NUMBERS;
use crate::error::MAX_PASTE_BYTES;
use crate::table::{Period, Segment, TableKind};

/// The most heaps that are read one by one in search of a formula or a cycle.
pub(super) const MAX_READ: u64 = 1 << 24;
/// More runs than this take over 64 KiB. So do the losing heaps among them, at 16 bits each.
pub(super) const MAX_RUNS: usize = (1 << 16) + 1;
/// The longest cycle that is looked for with no reason to expect it.
const MAX_CYCLE: u64 = 24;

/// An entry for each of the heaps `first..=last`.
#[derive(Clone, Copy)]
pub(super) struct Answers<'a> {
    pub(super) kind: TableKind,
    pub(super) first: u64,
    pub(super) last: u64,
    /// Gives a heap's value or, where there are no values, any number that is 0 just if it loses.
    pub(super) read: &'a dyn Fn(u64) -> u64,
    /// Counts the losing heaps from one heap to another, both included.
    pub(super) count_losing: &'a dyn Fn(u64, u64) -> u64,
    /// Gives the segments that the entries are kept in, in order. They need not reach the last heap.
    pub(super) segments: &'a dyn Fn() -> Box<dyn Iterator<Item = Segment> + 'a>,
    /// The period, if one is known and there are heaps past its first repetition.
    pub(super) period: Option<Period>,
    /// Empty if the entries just repeat. Otherwise what they grow by from one period to the next:
    /// one number for all, or one for each heap of the period.
    pub(super) saltus: &'a [u64],
}

impl Answers<'_> {
    /// The value of `heap` or, among outcomes, 1 for a win and 0 for a loss.
    pub(super) fn entry(&self, heap: u64) -> u64 {
        debug_assert!((self.first..=self.last).contains(&heap));
        match self.kind {
            TableKind::Outcomes => u64::from((self.read)(heap) != 0),
            TableKind::Values => (self.read)(heap),
        }
    }

    /// The last heap that the period does not give.
    pub(super) fn last_listed(&self) -> u64 {
        self.period.map_or(self.last, Period::last)
    }

    /// Who wins the same heaps. Outcomes never grow: a value that does is past 0 after one period.
    pub(super) fn outcomes(&self) -> Self {
        let period = match self.period {
            Some(period) if !self.saltus.is_empty() => {
                let length = if self.saltus.contains(&0) { period.length() } else { 1 };
                Some(Period::new(period.last() + 1, length))
            }
            period => period,
        };
        Self { kind: TableKind::Outcomes, period, saltus: &[], ..*self }
    }

    /// The heaps `first..=last`, in the segments that they are kept in.
    fn segments_in(&self, first: u64, last: u64) -> impl Iterator<Item = Segment> {
        let mut kept = (self.segments)();
        let mut next = Some(first);
        core::iter::from_fn(move || {
            let first = next.filter(|&first| first <= last)?;
            let segment = kept.find(|it| it.last >= first).unwrap_or(plain_list(first, last));
            let list = plain_list(first, segment.last.min(last));
            next = list.last.checked_add(1);
            Some(Segment { cycle: segment.cycle.min(list.cycle), ..list })
        })
    }
}

/// Runs of equal entries.
impl Answers<'_> {
    /// The first heap of each run up to the [last listed](Self::last_listed), unless there are more
    /// than [`MAX_RUNS`].
    pub(super) fn run_starts(&self) -> Option<Vec<u64>> {
        let (mut starts, mut done) = (vec![self.first], self.first);
        for Segment { first, last, cycle } in self.segments_in(self.first, self.last_listed()) {
            // Read one cycle, and the heap after it.
            let read_to = first.saturating_add(cycle).min(last);
            while done < read_to && starts.len() <= MAX_RUNS {
                done = self.end_of_run(done, read_to);
                if done < read_to {
                    done += 1;
                    starts.push(done);
                }
            }
            // A run that starts inside the segment starts again a cycle later.
            let mut earlier = starts.partition_point(|&start| start <= first);
            while starts.len() <= MAX_RUNS
                && starts.get(earlier).is_some_and(|it| last - it >= cycle)
            {
                starts.push(starts[earlier] + cycle);
                earlier += 1;
            }
            if starts.len() > MAX_RUNS {
                return None;
            }
            done = last;
        }
        Some(starts)
    }

    /// The heaps of the runs that lose, which must be few. The runs begin at `starts`.
    pub(super) fn losing_heaps(&self, starts: &[u64]) -> Vec<u64> {
        let ends = starts[1..].iter().map(|next| next - 1).chain([self.last_listed()]);
        let losing_runs = starts.iter().zip(ends).filter(|&(&start, _)| self.entry(start) == 0);
        losing_runs.flat_map(|(&start, end)| start..=end).collect()
    }

    /// The last heap up to `last` such that all from `start` on have one entry.
    fn end_of_run(&self, start: u64, last: u64) -> u64 {
        let entry = self.entry(start);
        if self.kind == TableKind::Values {
            return (start..last).find(|&heap| self.entry(heap + 1) != entry).unwrap_or(last);
        }
        // The stride doubles while it stays in the run, and halves when it does not.
        let (mut end, mut stride) = (start, 1);
        while stride > 0 && end < last {
            stride = stride.min(last - end);
            let expected = if entry == 0 { stride } else { 0 };
            if (self.count_losing)(end + 1, end + stride) == expected {
                end += stride;
                stride = stride.saturating_mul(2);
            } else {
                stride /= 2;
            }
        }
        end
    }
}

/// Pieces, each of which repeats for long, is one run, or is a plain list.
impl Answers<'_> {
    /// Splits the heaps `first..=last` into pieces. It looks for the short cycles, and before those
    /// for one that is `likely`.
    pub(super) fn pieces(&self, mut first: u64, last: u64, likely: Option<u64>) -> Vec<Segment> {
        let cycles: Vec<u64> = likely.into_iter().chain(1..=MAX_CYCLE).collect();
        let mut pieces = Vec::new();
        let is_long = |it: &Segment| it.last - it.first >= least_span(it.cycle);
        let mut long_segments = self.segments_in(first, last).filter(is_long);
        while let Some(segment) = long_segments.next().filter(|_| self.has_room(&pieces)) {
            if first < segment.first {
                self.split_list(first, segment.first - 1, &cycles, &mut pieces);
            }
            pieces.push(segment);
            if segment.last == last {
                return pieces;
            }
            first = segment.last + 1;
        }
        self.split_list(first, last, &cycles, &mut pieces);
        pieces
    }

    /// Adds the pieces of `first..=last`: where the first of `cycles` repeats for long, and what
    /// the others make of the heaps between.
    fn split_list(&self, mut first: u64, last: u64, cycles: &[u64], pieces: &mut Vec<Segment>) {
        if !self.has_room(pieces) {
            // The function will be refused, so the rest is not worth reading.
            return pieces.push(plain_list(first, last));
        }
        let (&[cycle, ref others @ ..], ..MAX_READ) = (cycles, last - first) else {
            return self.add_list(first, last, pieces);
        };
        while self.has_room(pieces) {
            let Some(repeat) = self.first_repeat(first, last, cycle) else { break };
            if first < repeat.first {
                self.split_list(first, repeat.first - 1, others, pieces);
            }
            pieces.push(repeat);
            if repeat.last == last {
                return;
            }
            first = repeat.last + 1;
        }
        self.split_list(first, last, others, pieces);
    }

    /// Whether so many `pieces` can be pasted. A branch takes over 24 bytes, and lists two numbers.
    fn has_room(&self, pieces: &[Segment]) -> bool {
        let most = if self.last < u64::MAX { MAX_PASTE_BYTES / 24 } else { MAX_NUMBERS / 2 + 1 };
        pieces.len() as u64 <= most
    }

    /// Adds `first..=last` as a plain list, unless it is just one or two runs.
    fn add_list(&self, first: u64, last: u64, pieces: &mut Vec<Segment>) {
        let run = |first, last| Segment { first, last, cycle: 1 };
        match self.end_of_run(first, last) {
            end if end == last => pieces.push(run(first, last)),
            end if self.end_of_run(end + 1, last) == last => {
                pieces.extend([run(first, end), run(end + 1, last)]);
            }
            _ => pieces.push(plain_list(first, last)),
        }
    }

    /// The first stretch of `first..=last` in which `cycle` repeats for long.
    ///
    /// It compares from the far end, as Boyer and Moore's string search does. One mismatch there
    /// rules out every start before it, so most entries of an irregular list are never read.
    fn first_repeat(&self, mut first: u64, last: u64, cycle: u64) -> Option<Segment> {
        let differs = |&heap: &u64| self.entry(heap) != self.entry(heap + cycle);
        while last - first >= least_span(cycle) {
            let checked = first + least_span(cycle) - cycle;
            if let Some(mismatch) = (first..=checked).rfind(differs) {
                first = mismatch + 1;
                continue;
            }
            let last = match cycle {
                1 => self.end_of_run(checked, last),
                _ => (checked..=last - cycle).find(differs).map_or(last, |heap| heap + cycle - 1),
            };
            return Some(Segment { first, last, cycle });
        }
        None
    }
}

/// How far `cycle` must repeat, from the first heap to the last, to be worth a branch of its own.
fn least_span(cycle: u64) -> u64 {
    cycle.saturating_mul(3).saturating_add(48)
}

/// The heaps `first..=last`, as a segment that does not repeat.
fn plain_list(first: u64, last: u64) -> Segment {
    Segment { first, last, cycle: (last - first).saturating_add(1) }
}

#[cfg(test)]
mod tests;
