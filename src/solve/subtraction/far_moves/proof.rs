//! The window theorem (see `window`), compared segment by segment, and the least period that follows.
//!
//! The window is as wide as the largest move, which may be 10¹⁸ heaps. Comparing it costs only a few
//! cycles for each segment in it, by the theorem of Fine and Wilf: two sequences with periods a and b
//! that agree on a + b entries in a row agree everywhere.

use core::ops::Range;

use super::LOOKUP_STEPS;
use crate::error::Result;
use crate::limits::Meter;
use crate::table::{Period, Segments, gcd, least_length};

/// The first of `heaps` whose entry is not that of the heap `shift` before it, or that has no such
/// heap.
///
/// Two segments that agree for as long as their two cycles together agree all the way (Fine and
/// Wilf), so a segment costs no more than that.
pub(super) fn first_mismatch(
    table: &Segments,
    heaps: Range<u64>,
    shift: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<u64>> {
    let mut heap = heaps.start;
    while heap < heaps.end {
        let Some(earlier) = heap.checked_sub(shift) else { return Ok(Some(heap)) };
        let (here, there) = (table.around(heap), table.around(earlier));
        let overlap = (here.last - heap).min(there.last - earlier).min(heaps.end - 1 - heap) + 1;
        let enough = overlap.min(here.cycle + there.cycle);
        let pairs = table.cycling(heap).zip(table.cycling(earlier));
        let same = (0..enough).zip(pairs).take_while(|(_, (a, b))| a == b).count() as u64;
        meter.charge_steps(3 * LOOKUP_STEPS + same)?;
        if same < enough {
            return Ok(Some(heap + same));
        }
        heap += overlap;
    }
    Ok(None)
}

/// The shortest cycle that the last `length` entries are whole copies of.
pub(super) fn shortest_cycle(table: &Segments, length: u64, meter: &mut Meter) -> Result<u64> {
    let period = Period::new(table.last() + 1 - length, length);
    shortened(table, period, length, meter).map(Period::length)
}

/// The minimal period, if the table proves one that spans several segments: an entry depends only
/// on as many before it as the `largest` move, so once that many repeat, all later ones do.
///
/// A period brings back the ends of the segments, so the distances between those are the ones to
/// try.
pub(super) fn across_segments(
    table: &Segments,
    largest: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    let window = table.last() + 1 - largest..table.last() + 1;
    // The last segment has not ended yet.
    let mut ended = table.from(0).rev().skip(1).filter(|segment| segment.repeats());
    let Some(latest) = ended.next() else { return Ok(None) };
    meter.charge_steps(table.size() / 4)?;
    for earlier in ended.filter(|segment| segment.cycle == latest.cycle) {
        let length = latest.last - earlier.last;
        if first_mismatch(table, window.clone(), length, meter)?.is_none() {
            let period = earliest(table, Period::new(window.start - length, length), meter)?;
            return minimal(table, period, meter).map(Some);
        }
    }
    Ok(None)
}

/// Shortens a true period without factoring it, which could take 2^32 steps.
///
/// Let the minimal length be p. If a segment is as long as its cycle and p together, p divides that
/// cycle (Fine and Wilf), and so divides what the cycle has in common with the length. If none is,
/// the length is less than p times the table's size. Either way, what is left to take out of it has
/// no prime factor past that size.
fn minimal(table: &Segments, mut period: Period, meter: &mut Meter) -> Result<Period> {
    for segment in table.from(period.preperiod()) {
        let common = gcd(period.length(), segment.cycle);
        if has_length(table, period, common, meter)? {
            period = Period::new(period.preperiod(), common);
        }
    }
    shortened(table, period, table.size(), meter)
}

/// Takes out of the length of `period` the prime factors up to `largest` that it can do without.
fn shortened(table: &Segments, period: Period, largest: u64, meter: &mut Meter) -> Result<Period> {
    meter.charge_steps(largest.min(period.length().isqrt()))?;
    let with = |length| Period::new(period.preperiod(), length);
    let repeats = &mut |length, shorter| has_length(table, with(length), shorter, meter);
    least_length(period.length(), largest, repeats).map(with)
}

/// Whether the first period of `period` repeats at `length`, which divides its own.
fn has_length(table: &Segments, period: Period, length: u64, meter: &mut Meter) -> Result<bool> {
    let heaps = period.preperiod() + length..period.last() + 1;
    Ok(first_mismatch(table, heaps, length, meter)?.is_none())
}

/// The same period, from the first heap at which it holds.
pub(super) fn earliest(table: &Segments, period: Period, meter: &mut Meter) -> Result<Period> {
    let (mut least, mut holds, length) = (0, period.preperiod(), period.length());
    while least < holds {
        // A binary search, which first tries heap 0, as most periods hold from there.
        let middle = if least == 0 { 0 } else { least + (holds - least) / 2 };
        match first_mismatch(table, middle + length..holds + length, length, meter)? {
            Some(heap) => least = heap - length + 1,
            None => holds = middle,
        }
    }
    Ok(Period::new(holds, length))
}
