//! Tables whose entries are in memory: how the solver fills one, how outcomes are read off another
//! table, and how one is read a segment at a time.
//!
//! The solver starts from [`Table::listing`], adds to the [entries](Table::unfinished_entries),
//! and [`publish`](Table::publish)es them after each piece of work, so that what it has can be read
//! if a limit stops it. Once a theorem proves a tail, it [`finish`](Table::finish)es the table.

use alloc::vec::Vec;
use core::convert::Infallible;

use super::{Body, Entries, Period, Segment, Table, TableKind, Tail};
use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;

/// Filling a table.
impl Table {
    /// All that is known before any work: heap 0 loses, as it does in Nim.
    pub(crate) fn of_heap_0(kind: TableKind) -> Self {
        Self::of_range(MoveRange::NIM, kind, 0)
    }

    /// A table that starts with `entries`. Only heap 0 can be read until they are published.
    pub(crate) fn listing(entries: Entries, kind: TableKind) -> Self {
        Self::new(kind, Body::Listed(entries), Tail::Unknown, 0)
    }

    pub(crate) fn kind(&self) -> TableKind {
        self.kind
    }

    /// The stored entries, unless a formula gives them.
    pub(crate) fn entries(&self) -> Option<&Entries> {
        match &self.body {
            Body::Listed(entries) => Some(entries),
            Body::Formula(_) => None,
        }
    }

    /// The entries, for the solver to add to, unless the table is complete.
    pub(crate) fn unfinished_entries(&mut self) -> Option<&mut Entries> {
        match (&mut self.body, self.tail) {
            (Body::Listed(entries), Tail::Unknown) => Some(entries),
            (Body::Formula(_), _) | (_, Tail::Repeats(_) | Tail::Grows(_)) => None,
        }
    }

    /// Lets the entries so far be read, up to heap `bound`.
    pub(crate) fn publish(&mut self, bound: u64) {
        if let Some(last) = self.unfinished_entries().and_then(|entries| entries.last()) {
            self.last = last.min(bound);
        }
    }

    /// Ends the entries with a proved tail, which covers every heap up to `bound`, and drops those
    /// that the tail gives.
    pub(crate) fn finish(&mut self, tail: Tail, bound: u64, meter: &mut Meter<'_>) {
        (self.tail, self.last) = (tail, bound);
        let last = self.last_stored();
        if let Body::Listed(entries) = &mut self.body {
            debug_assert!(entries.last() >= Some(last), "the first period must be stored");
            entries.trim(last, meter);
        }
    }
}

/// Outcomes that are read off something richer.
impl Table {
    /// The outcomes that follow from these values, with their own minimal period. It reads every
    /// stored heap, so it is for games that may split a heap, whose tables are plain.
    pub(crate) fn to_outcomes(&self, meter: &mut Meter<'_>) -> Result<Self> {
        debug_assert_eq!(self.kind, TableKind::Values);
        debug_assert!(self.last == 0 || !matches!(self.tail, Tail::Grows(_)));
        Self::of_outcomes(&|heap| self.entry(heap) != 0, self.period(), self.last, meter)
    }

    /// The misère outcomes of the heaps `0..=last`, where `wins` has the proved `period`.
    pub(crate) fn of_misere_period(
        wins: &dyn Fn(u64) -> bool,
        period: Period,
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        Ok(Self { misere: true, ..Self::of_outcomes(wins, Some(period), last, meter)? })
    }

    /// The misère outcomes of the heaps `0..=last`, all of which `entries` has.
    pub(crate) fn of_misere_entries(entries: Entries, last: u64) -> Self {
        debug_assert!(entries.last() >= Some(last) && entries.entry(0) == 1);
        Self { misere: true, last, ..Self::listing(entries, TableKind::Outcomes) }
    }

    /// Stores outcomes up to the end of their first minimal period, or with none up to `last`.
    fn of_outcomes(
        wins: &dyn Fn(u64) -> bool,
        source_period: Option<Period>,
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let same = |a, b| meter.charge_steps(1).map(|()| wins(a) == wins(b));
        let period = source_period.map(|period| period.minimise(same)).transpose()?;
        let last_stored = period.map_or(last, Period::last);
        let mut words = Vec::new();
        meter.reserve(&mut words, last_stored / 64 + 1)?;
        for index in 0..=last_stored / 64 {
            meter.charge_steps(64)?;
            let heaps = index * 64..last_stored.min(index * 64 + 63) + 1;
            words.push(heaps.rfold(0, |word, heap| word << 1 | u64::from(wins(heap))));
        }
        let (body, tail) = (Entries::Bits(words), period.map_or(Tail::Unknown, Tail::Repeats));
        Ok(Self { source_period, ..Self::new(TableKind::Outcomes, Body::Listed(body), tail, last) })
    }
}

/// Reading a table.
impl Table {
    /// The minimal period of who wins, if the entries repeat. For values it may be shorter than
    /// their own, and finding it reads the period a few times.
    pub(crate) fn outcome_period(&self) -> Option<Period> {
        if self.kind == TableKind::Outcomes {
            return self.period();
        }
        let same = |a, b| Ok::<_, Infallible>((self.stored(a) == 0) == (self.stored(b) == 0));
        let Ok(period) = self.period()?.minimise(same);
        Some(period)
    }

    /// Whether the stored heaps may be too many to go through one by one, and are few as
    /// [`segments`](Self::segments).
    pub(crate) fn has_segments(&self) -> bool {
        match self.body {
            Body::Formula(_) => self.kind == TableKind::Outcomes,
            Body::Listed(ref entries) => matches!(entries, Entries::Segments(_)),
        }
    }

    /// The stored heaps, as segments. A plain table is one segment that does not repeat.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        core::iter::successors(Some(self.segment_around(0)), |segment| {
            (segment.last < self.last_stored()).then(|| self.segment_around(segment.last + 1))
        })
    }

    /// The segment of a stored heap.
    fn segment_around(&self, heap: u64) -> Segment {
        let end = self.last_stored();
        debug_assert!(heap <= end);
        let (first, last, cycle) = match (&self.body, heap.checked_sub(self.shift)) {
            _ if !self.has_segments() => (0, end, u64::MAX),
            (_, None) => (0, self.shift - 1, 1),
            (Body::Listed(Entries::Segments(segments)), Some(place)) => {
                let Segment { first, last, cycle } = segments.around(place);
                (first + self.shift, last.saturating_add(self.shift), cycle)
            }
            (Body::Formula(range), Some(place)) if place < range.min() => {
                (self.shift, self.shift.saturating_add(range.min() - 1), 1)
            }
            (Body::Formula(range), Some(_)) => (self.shift + range.min(), end, 1),
            (Body::Listed(_), Some(_)) => (0, end, u64::MAX),
        };
        let last = last.min(end);
        Segment { first, last, cycle: cycle.min((last - first).saturating_add(1)) }
    }

    /// The largest of the heaps `least..=most` whose entry is `wanted`. Once the tail is known, it
    /// costs at most a preperiod and a period.
    pub(crate) fn last_with(&self, wanted: u64, least: u64, most: u64) -> Option<u64> {
        debug_assert!(least <= most);
        let in_preperiod = |period: Period| {
            self.scan_down(wanted, least, period.preperiod().checked_sub(1)?.min(most))
        };
        match (self.as_range(), self.tail) {
            (Some(range), _) if self.kind == TableKind::Values || wanted == 0 => {
                range.last_worth(wanted.into(), most).filter(|&heap| heap >= least)
            }
            (_, Tail::Repeats(period)) => {
                // One period has every entry that the heaps past the preperiod have.
                let first = most.saturating_sub(period.length()).max(period.preperiod());
                self.scan_down(wanted, first.max(least), most).or_else(|| in_preperiod(period))
            }
            (_, Tail::Grows(growth)) if most - least > growth.period().last() => {
                // A heap of the first period comes back with the wanted entry at most once.
                let (period, saltus, mut found) = (growth.period(), growth.saltus(), None);
                for early in period.preperiod()..=period.last() {
                    let more = wanted.checked_sub(self.stored(early));
                    let heap = more
                        .filter(|more| more % saltus == 0)
                        .and_then(|more| (more / saltus).checked_mul(period.length()))
                        .and_then(|later| later.checked_add(early));
                    found = found.max(heap.filter(|heap| (least..=most).contains(heap)));
                }
                found.or_else(|| in_preperiod(period))
            }
            (_, Tail::Unknown | Tail::Grows(_)) => self.scan_down(wanted, least, most),
        }
    }

    /// Looks for `wanted` from heap `most` down to `least`, at one cycle of each segment.
    fn scan_down(&self, wanted: u64, least: u64, mut most: u64) -> Option<u64> {
        let scan = |least, most| (least..=most).rfind(|&heap| self.entry(heap) == wanted);
        if !self.has_segments() || matches!(self.tail, Tail::Grows(_)) {
            return scan(least, most);
        }
        while least <= most {
            // Where `most` is stored, and the stored heap below which the folding jumps.
            let (folded, floor) = match self.period() {
                Some(period) if most > period.last() => (period.fold(most), period.preperiod()),
                _ => (most, 0),
            };
            let segment = self.segment_around(folded);
            let below = (folded - segment.first.max(floor)).min(most - least);
            if let Some(heap) = scan(most - below.min(segment.cycle - 1), most) {
                return Some(heap);
            }
            most = (most - below).checked_sub(1)?;
        }
        None
    }
}
