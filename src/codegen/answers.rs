//! What a printed function must answer, and where those answers are regular.
//!
//! A table and a guess both come down to [`Answers`]. Two searches look for regularity in them.
//!
//! [`Answers::segments`] finds where a short cycle repeats for long. The game "take 1, 2 or 3000"
//! has the values 0 1 2 0 1 2 … up to heap 2999, and then a 3. That is two segments, which print as
//!
//! ```text
//! if n < 3000 {
//!     return n % 3;
//! }
//! 3
//! ```
//!
//! [`Answers::run_starts`] finds the runs of equal entries: 0 0 0 0 1 1 1 2 2 has runs from heaps
//! 0, 4 and 7.
//!
//! Both are linear in the entries that a table stores, at worst, and neither reads through a
//! segment that the table knows to repeat.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::try_push;
use crate::table::{Period, Segment, TableKind};

/// The longest cycle that is looked for.
const MAX_CYCLE: usize = 24;
/// The longest list that is searched for cycles. A longer one is too long to print, unless it is
/// a few runs. It is also the most heaps by which a cycle that was found is followed further.
const MAX_SEARCHED: u64 = 1 << 20;
/// A run is followed this many heaps at a time.
const BLOCK: u64 = 256;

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
    /// The period, if one is known and there are heaps past its first repetition.
    pub(super) period: Option<Period>,
    /// Empty if the entries just repeat. Otherwise what they grow by from one period to the next:
    /// one number for all, or one for each heap of the period.
    pub(super) saltus: &'a [u64],
    /// The segments that a table is kept in, in order. They need not reach the last heap.
    pub(super) known_segments: &'a [Segment],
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

    /// The first heap of each run of equal entries up to heap `last`, unless there are more than
    /// `most` runs.
    pub(super) fn run_starts(&self, last: u64, most: usize) -> Result<Option<Vec<u64>>> {
        let mut starts = Vec::new();
        let mut start = self.first;
        while starts.len() < most {
            try_push(&mut starts, start)?;
            let end = match self.end_of_repeated_run(&starts) {
                Some(end) => end.min(last),
                None => self.end_of_run(start, last),
            };
            if end == last {
                return Ok(Some(starts));
            }
            start = end + 1;
        }
        Ok(None)
    }

    /// The last heap of the run that begins at the last of `starts`, if that run repeats one that
    /// is a cycle earlier in a known segment. So a segment's later cycles are never read.
    fn end_of_repeated_run(&self, starts: &[u64]) -> Option<u64> {
        let start = *starts.last()?;
        let segment = self.known_segment(start).filter(|s| start - s.first > s.cycle)?;
        let earlier = starts.binary_search(&(start - segment.cycle)).ok()?;
        let next = starts[earlier + 1].checked_add(segment.cycle)?;
        (next <= segment.last).then_some(next - 1)
    }

    /// Whether the heaps `first..=last` all have one entry.
    pub(super) fn is_one_run(&self, first: u64, last: u64) -> bool {
        self.end_of_run(first, last) == last
    }

    /// The last heap up to `last` that is in the run that starts at `start`.
    fn end_of_run(&self, start: u64, last: u64) -> u64 {
        let entry = self.entry(start);
        let mut end = start;
        while end < last {
            // A segment that has a whole cycle inside the run has no other entry.
            if let Some(segment) = self.known_segment(end + 1) {
                if (end + 1).saturating_sub(segment.first.max(start)) >= segment.cycle {
                    end = segment.last.min(last);
                    continue;
                }
            }
            // A table counts its losing heaps many times faster than they can be read.
            let block = (last - end).min(BLOCK);
            if self.kind == TableKind::Outcomes && end > start {
                let expected = if entry == 0 { block } else { 0 };
                if (self.count_losing)(end + 1, end + block) == expected {
                    end += block;
                    continue;
                }
            }
            for _ in 0..block {
                if self.entry(end + 1) != entry {
                    return end;
                }
                end += 1;
            }
        }
        end
    }

    /// Splits the heaps `first..=last` into [long](is_long) segments and the plain lists between.
    pub(super) fn segments(&self, first: u64, last: u64) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        // The first heap that is in no segment yet.
        let mut next = first;
        while let Some(found) = self.first_long_segment(next, last) {
            let segment = self.widened(found, next, last);
            if next < segment.first {
                try_push(&mut segments, plain_list(next, segment.first - 1))?;
            }
            try_push(&mut segments, segment)?;
            if segment.last == last {
                return Ok(segments);
            }
            next = segment.last + 1;
        }
        try_push(&mut segments, plain_list(next, last))?;
        Ok(segments)
    }

    /// The long segment among the heaps `heap..=last` that starts first. It may go on further.
    fn first_long_segment(&self, mut heap: u64, last: u64) -> Option<Segment> {
        // For each length of cycle, a heap up to which no long segment starts.
        let mut ruled_out = [None; MAX_CYCLE];
        loop {
            let known = match self.known_segment(heap) {
                Some(segment) => Segment { first: heap, last: segment.last.min(last), ..segment },
                None => plain_list(heap, last),
            };
            if is_long(known) {
                return Some(known);
            }
            let mut skipped = known.last;
            if known.last - heap < MAX_SEARCHED {
                for (cycle, ruled_out) in (1..).zip(&mut ruled_out) {
                    if *ruled_out < Some(heap) {
                        match self.long_segment_at(heap, cycle, last) {
                            Ok(segment) => return Some(segment),
                            Err(up_to) => *ruled_out = Some(up_to),
                        }
                    }
                    skipped = skipped.min(ruled_out.unwrap_or(heap));
                }
            }
            if skipped == last {
                return None;
            }
            heap = skipped + 1;
        }
    }

    /// The shortest long segment with this `cycle` that starts at `first`, or else a heap up to
    /// which none starts.
    ///
    /// It compares from the far end, as Boyer and Moore's string search does. One mismatch there
    /// rules out every start before it, so most entries of an irregular list are never read.
    fn long_segment_at(&self, first: u64, cycle: u64, last: u64) -> Result<Segment, u64> {
        if last - first < least_span(cycle) {
            return Err(last);
        }
        let last = first + least_span(cycle);
        for heap in (first..=last - cycle).rev() {
            if self.entry(heap) != self.entry(heap + cycle) {
                return Err(heap);
            }
        }
        Ok(Segment { first, last, cycle })
    }

    /// `segment`, with the heaps on either side that follow its cycle, within `first..=last`.
    fn widened(&self, mut segment: Segment, first: u64, last: u64) -> Segment {
        let repeats = |heap| self.entry(heap) == self.entry(heap + segment.cycle);
        while segment.first > first && repeats(segment.first - 1) {
            segment.first -= 1;
        }
        for _ in 0..MAX_SEARCHED {
            if segment.last == last || !repeats(segment.last + 1 - segment.cycle) {
                break;
            }
            segment.last += 1;
            // Two cycles that agree for both their lengths agree all the way (Fine and Wilf).
            if let Some(known) = self.known_segment(segment.last) {
                let shared = segment.last - known.first.max(segment.first);
                if shared >= known.cycle.saturating_add(segment.cycle) {
                    segment.last = known.last.min(last);
                }
            }
        }
        segment
    }

    /// The known segment that `heap` is in.
    fn known_segment(&self, heap: u64) -> Option<Segment> {
        let index = self.known_segments.partition_point(|segment| segment.last < heap);
        self.known_segments.get(index).copied()
    }
}

/// Whether a segment saves more numbers than a branch of its own costs.
pub(super) fn is_long(segment: Segment) -> bool {
    segment.last - segment.first >= least_span(segment.cycle)
}

/// The least distance from the first heap of a long segment to its last.
fn least_span(cycle: u64) -> u64 {
    cycle.saturating_mul(3).saturating_add(48)
}

/// The heaps `first..=last`, as a segment that does not repeat.
fn plain_list(first: u64, last: u64) -> Segment {
    Segment { first, last, cycle: (last - first).saturating_add(1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Entries made of segments, some long and some not, and those segments.
    fn sample(below: &mut dyn FnMut(u64) -> u64) -> (Vec<u64>, Vec<Segment>) {
        let (mut entries, mut segments) = (Vec::new(), Vec::new());
        for _ in 0..1 + below(4) {
            let (first, cycle) = (entries.len() as u64, [1, 2, 5, 30, 300][below(5) as usize]);
            let len = cycle + below(2) * below(4 * cycle + 400);
            // Rare changes make long runs inside a cycle.
            let (usual, rarity) = (below(2), [2, cycle + 1][below(2) as usize]);
            for place in 0..len {
                entries.push(match place.checked_sub(cycle) {
                    Some(like) => entries[(first + like) as usize],
                    None => usual ^ u64::from(below(rarity) == 0),
                });
            }
            segments.push(Segment { first, last: first + len - 1, cycle });
        }
        (entries, segments)
    }

    #[test]
    fn a_known_segment_is_read_for_a_few_cycles_only() {
        let (reads, last) = (core::cell::Cell::new(0), 10u64.pow(12));
        let read = |heap| {
            reads.set(reads.get() + 1);
            heap % 3000 / 1000
        };
        let answers = Answers {
            kind: TableKind::Values,
            first: 0,
            last,
            read: &read,
            count_losing: &|_, _| unreachable!("values are not counted"),
            period: None,
            saltus: &[],
            known_segments: &[Segment { first: 0, last, cycle: 3000 }],
        };
        assert_eq!(answers.run_starts(last, 5000), Ok(None));
        assert_eq!(answers.segments(0, last).unwrap(), answers.known_segments);
        assert!(reads.get() < 3 * 3000, "{reads:?}");
    }

    #[test]
    fn the_searches_find_what_reading_every_entry_does() {
        let mut state = 17u64;
        let mut below = |bound| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % bound
        };
        for round in 0..120 {
            let (entries, known) = sample(&mut below);
            let part = |first: u64, last: u64| &entries[first as usize..=last as usize];
            let last = entries.len() as u64 - 1;
            let answers = Answers {
                kind: [TableKind::Outcomes, TableKind::Values][round % 2],
                first: 0,
                last,
                read: &|heap| entries[heap as usize],
                count_losing: &|a, b| part(a, b).iter().filter(|&&e| e == 0).count() as u64,
                period: None,
                saltus: &[],
                known_segments: if round % 3 == 0 { &[] } else { &known },
            };

            let is_start = |&n: &u64| n == 0 || entries[n as usize] != entries[n as usize - 1];
            let starts = Vec::from_iter((0..=last).filter(is_start));
            assert_eq!(answers.run_starts(last, starts.len() - 1), Ok(None));
            assert_eq!(answers.run_starts(last, starts.len()), Ok(Some(starts)));

            let repeats = |list: &[u64], cycle| list[cycle..] == list[..list.len() - cycle];
            let mut next = 0;
            for segment in answers.segments(0, last).unwrap() {
                let list = part(segment.first, segment.last);
                assert!(segment.first == next && repeats(list, segment.cycle as usize));
                for cycle in [1, 2, 5].into_iter().filter(|_| !is_long(segment)) {
                    let mut windows = list.windows(least_span(cycle as u64) as usize + 1);
                    assert!(!windows.any(|window| repeats(window, cycle)), "one was missed");
                }
                next = segment.last + 1;
            }
            assert_eq!(next, last + 1);
        }
    }
}
