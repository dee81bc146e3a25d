//! Patterns whose entries are stored: how a search builds one, and how it is taken apart.

use alloc::vec::Vec;

use super::{Body, Entries, Period, Segment, Table, TableKind, Tail, with_entries};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::MoveRange;

impl Table {
    /// All that is known before any work: heap 0 loses, as it does in Nim.
    pub(crate) fn of_heap_0(kind: TableKind) -> Self {
        Self::of_range(MoveRange::NIM, kind, 0)
    }

    /// A pattern that starts with `entries`.
    pub(crate) fn listing(entries: Entries, kind: TableKind) -> Self {
        Self { kind, body: Body::Listed(entries), tail: Tail::Unknown, last: 0 }
    }

    pub(crate) fn kind(&self) -> TableKind {
        self.kind
    }

    /// The entries, for a search to add to. What it adds counts once it is published.
    pub(crate) fn unfinished(&mut self) -> Option<&mut Entries> {
        match (&mut self.body, self.tail) {
            (Body::Listed(entries), Tail::Unknown) => Some(entries),
            (Body::Formula(_), _) | (_, Tail::Repeats(_) | Tail::Grows(_)) => None,
        }
    }

    /// Lets the entries so far be read, up to heap `bound`.
    pub(crate) fn publish(&mut self, bound: u64) {
        if let Some(last) = self.unfinished().and_then(|entries| entries.last()) {
            self.last = last.min(bound);
        }
    }

    /// Ends the entries with a proved tail, which covers every heap up to `bound`.
    pub(crate) fn finish(&mut self, tail: Tail, bound: u64, meter: &mut Meter<'_>) {
        (self.tail, self.last) = (tail, bound);
        let last = self.last_stored();
        if let Body::Listed(entries) = &mut self.body {
            entries.trim(last, meter);
        }
    }

    /// The last heap that is not read through the tail.
    pub(super) fn last_stored(&self) -> u64 {
        match self.tail {
            Tail::Unknown => self.last,
            Tail::Repeats(period) => period.last(),
            Tail::Grows(growth) => growth.period().last(),
        }
    }

    /// The period, if the entries repeat up to the last heap.
    pub(crate) fn cycle(&self) -> Option<Period> {
        match self.tail {
            Tail::Repeats(period) => Some(period),
            Tail::Unknown | Tail::Grows(_) => None,
        }
    }

    /// The stored heaps, as segments. A plain table is one segment that does not repeat.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        let last = self.last_stored();
        let (whole, parts) = match &self.body {
            Body::Listed(Entries::Segments(segments)) => (None, Some(segments.from(0))),
            _ => (Some(Segment { first: 0, last, cycle: last.saturating_add(1) }), None),
        };
        let all = whole.into_iter().chain(parts.into_iter().flatten());
        all.map_while(move |segment| segment.up_to(last))
    }

    /// Whether the stored heaps are too many to go through one by one.
    pub(crate) fn has_segments(&self) -> bool {
        matches!(self.body, Body::Listed(Entries::Segments(_)))
    }

    /// The outcomes that follow from a plain table of values, with their own minimal period.
    pub(crate) fn to_outcomes(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let (Body::Listed(entries), Tail::Unknown | Tail::Repeats(_)) = (&self.body, self.tail)
        else {
            return Err(Error::unsupported("only a plain table of values turns into outcomes"));
        };
        with_entries!(entries, |entry| {
            let same = |a, b| meter.charge_steps(1).map(|()| (entry(a) == 0) == (entry(b) == 0));
            let cycle = self.cycle().map(|cycle| cycle.minimise(same)).transpose()?;
            let stored = cycle.map_or(self.last, Period::last);
            let mut words = Vec::new();
            meter.reserve(&mut words, stored / 64 + 1)?;
            for first in (0..=stored).step_by(64) {
                meter.charge_steps(64)?;
                let heaps = (first..=stored.min(first + 63)).rev();
                words.push(heaps.fold(0, |word, heap| word << 1 | u64::from(entry(heap) != 0)));
            }
            let (body, tail) =
                (Body::Listed(Entries::Bits(words)), cycle.map_or(Tail::Unknown, Tail::Repeats));
            Ok(Self { kind: TableKind::Outcomes, body, tail, last: self.last })
        })
    }

    /// The largest of the heaps `least..=most` whose entry is `wanted`. Once the tail is known, it
    /// costs at most a preperiod and a period.
    pub(crate) fn last_with(&self, wanted: u64, least: u64, most: u64) -> Option<u64> {
        let scan = |least, most| (least..=most).rfind(|&heap| self.entry(heap) == wanted);
        let before = |period: Period| scan(least, period.preperiod().checked_sub(1)?.min(most));
        match (&self.body, self.tail) {
            (Body::Formula(range), _) if self.kind == TableKind::Values || wanted == 0 => {
                range.last_worth(wanted.into(), most).filter(|&heap| heap >= least)
            }
            (_, Tail::Repeats(period)) if most - least > period.last() => {
                scan(most - period.length(), most).or_else(|| before(period))
            }
            (_, Tail::Grows(growth)) if most - least > growth.period().last() => {
                // A heap of the first round comes back with the wanted entry at most once.
                let period = growth.period();
                let returns = (period.preperiod()..=period.last()).filter_map(|like| {
                    let more = wanted.checked_sub(self.stored(like))?;
                    let rounds = (more % growth.saltus() == 0).then_some(more / growth.saltus())?;
                    like.checked_add(rounds.checked_mul(period.length())?)
                });
                returns
                    .filter(|heap| (least..=most).contains(heap))
                    .max()
                    .or_else(|| before(period))
            }
            (_, Tail::Unknown | Tail::Repeats(_) | Tail::Grows(_)) => scan(least, most),
        }
    }
}
