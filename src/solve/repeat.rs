//! The question that every proof of a period comes down to: do the last entries of the table, in a
//! window as wide as the theorem says, also stand earlier in it?
//!
//! It is a substring search, from the end backward. The nearest such place gives the minimal period.
//!
//! ```text
//! heap    0 1 2 3 4 5 6 7 8 9
//! entry   0 0 2 1 0 2 1 0 2 1     The window of width 4 is 1 0 2 1, at heaps 6 to 9.
//!               1 0 2 1           It stands 3 heaps earlier too, and the entries repeat at that
//!           ^                     distance from heap 1 on: preperiod 1, period 3.
//! ```
//!
//! **Method.** Compare a few entries of the window with many earlier places at once, and the whole
//! window only where those match. Few places do in most tables. Where many do, as in a long periodic
//! segment, that could take quadratic time, so the search goes on with a rolling hash (Karp and Rabin).
//!
//! **Cost.** Linear time, and no memory. A hash only spares comparisons, and decides nothing.

use core::ops::Range;

use crate::error::Result;
use crate::limits::Meter;
use crate::table::{Cell, Period};

/// The places that get a quick look together: one for each bit of a `u32`.
const PLACES: usize = 32;

/// Entries that can be read a word at a time.
pub(super) trait Packed {
    /// The bits of an entry: a divisor of 64.
    const BITS: u32;

    /// The entries of the heaps just below `end`, the latest in the highest bits. Those before heap
    /// 0 read as 0.
    fn word_before(&self, end: u64) -> u64;

    /// The entry of one heap.
    fn entry(&self, heap: u64) -> u64 {
        self.word_before(heap + 1) >> (64 - Self::BITS)
    }

    /// A quick look at up to 32 places, named by the heaps `ends` that follow them. Bit i is clear if
    /// the entries before heap `ends.start + i` are surely not those of `window`.
    fn candidates(&self, window: Range<u64>, ends: Range<u64>) -> u32 {
        let wanted = self.entry(window.end - 1);
        ends.rfold(0, |bits, end| bits << 1 | u32::from(self.entry(end - 1) == wanted))
    }
}

impl<C: Cell> Packed for [C] {
    const BITS: u32 = 8 * size_of::<C>() as u32;

    fn word_before(&self, end: u64) -> u64 {
        let (end, count) = (end as usize, 8 / size_of::<C>());
        if let Some(cells) = self.get(end.wrapping_sub(count)..end) {
            return pack(&cells[..count]);
        }
        // The first word of the table, moved up, if there is a whole one.
        let first = self.get(..count).map_or_else(|| pack(&self[..end]), pack);
        first.unbounded_shl(Self::BITS * (count - end) as u32)
    }

    fn entry(&self, heap: u64) -> u64 {
        self[heap as usize].index() as u64
    }

    /// Looks at eight entries that are spread over the window, for all the places at once.
    fn candidates(&self, window: Range<u64>, ends: Range<u64>) -> u32 {
        let (first, width) = (ends.start as usize, window.end - window.start);
        if first + PLACES > self.len() + 1 {
            return u32::MAX;
        }
        // With no early exit, the compiler uses vectors.
        let mut same = [1u8; PLACES];
        for probe in 0..8 {
            let back = 1 + (probe * (width - 1) / 8) as usize;
            let (cells, wanted) =
                (&self[first - back..][..PLACES], self[window.end as usize - back]);
            for place in 0..PLACES {
                same[place] &= u8::from(cells[place] == wanted);
            }
        }
        // The product moves bit 8i to bit 56 + i, and carries nothing there.
        let bits = |eight: &[u8]| (pack(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        same.rchunks_exact(8).fold(0, |all, eight| all << 8 | bits(eight))
    }
}

/// Cells side by side in a word, the first lowest. For a whole word this compiles to one load.
fn pack<C: Cell>(cells: &[C]) -> u64 {
    let mut word = 0;
    for (place, cell) in cells.iter().enumerate() {
        word |= (cell.index() as u64) << (8 * size_of::<C>() * place);
    }
    word
}

/// Outcomes: bit n of the words belongs to heap n.
pub(super) struct Bits<'a>(pub(super) &'a [u64]);

impl Packed for Bits<'_> {
    const BITS: u32 = 1;

    fn word_before(&self, end: u64) -> u64 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let index = (end / 64) as usize;
        ((word(index) << 64 | word(index.wrapping_sub(1))) >> (end % 64)) as u64
    }

    fn entry(&self, heap: u64) -> u64 {
        self.0[(heap / 64) as usize] >> (heap % 64) & 1
    }

    /// Looks at the last word of the window.
    fn candidates(&self, window: Range<u64>, ends: Range<u64>) -> u32 {
        let unused = 64 - (window.end - window.start).min(64);
        let wanted = self.word_before(window.end) >> unused;
        // The words before all the places are shifts of this pair.
        let [low, high] = [ends.start, ends.start + 64].map(|end| self.word_before(end));
        // In many games most words have no losing heap.
        if low & high == u64::MAX {
            return if wanted == u64::MAX >> unused { u32::MAX } else { 0 };
        }
        let pair = u128::from(high) << 64 | u128::from(low);
        (0..PLACES).rfold(0, |bits, place| {
            bits << 1 | u32::from((pair >> place) as u64 >> unused == wanted)
        })
    }
}

/// As [`find`], among `values` from heap `first` on.
pub(super) fn find_repeat<C: Cell>(
    values: &[C],
    first: usize,
    width: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    find(values, first as u64..values.len() as u64, width as u64, meter)
}

/// Looks for the last `width` entries of `heaps` at an earlier place among them. Gives the distance
/// of the nearest, with the first heap from which the entries repeat at that distance.
pub(super) fn find<P: Packed + ?Sized>(
    entries: &P,
    heaps: Range<u64>,
    width: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    let window = Wanted { entries, end: heaps.end, width: width.max(1) };
    // A place is named by the heap after it. These are still to be looked at, the last first.
    let mut ends = heaps.start.saturating_add(window.width)..heaps.end;
    // The hash takes half a step a place. Near misses may take that, and as much again as a
    // comparison of a fair part of the table.
    let mut allowed = meter.steps() + heaps.end / u64::from(128 / P::BITS).max(8) + 24;
    while !ends.is_empty() {
        let first = ends.end.saturating_sub(PLACES as u64).max(ends.start);
        meter.charge_steps(PLACES as u64 / 4)?;
        allowed += PLACES as u64 / 2;
        let mut candidates =
            entries.candidates(heaps.end - window.width..heaps.end, first..ends.end);
        candidates &= u32::MAX >> (PLACES as u64 - (ends.end - first));
        while let Some(place) = candidates.checked_ilog2() {
            let end = first + u64::from(place);
            if meter.steps() > allowed {
                return window.find_by_hash(ends.start..end + 1, meter);
            }
            if let Some(period) = window.compare(end, meter)? {
                return Ok(Some(period));
            }
            candidates ^= 1 << place;
        }
        ends.end = first;
    }
    Ok(None)
}

/// The window that is looked for: the `width` entries before heap `end`.
struct Wanted<'a, P: ?Sized> {
    entries: &'a P,
    end: u64,
    width: u64,
}

impl<P: Packed + ?Sized> Wanted<'_, P> {
    /// The period, if the window also stands just before heap `earlier_end`.
    fn compare(&self, earlier_end: u64, meter: &mut Meter<'_>) -> Result<Option<Period>> {
        let (length, mut first, mut words) = (self.end - earlier_end, earlier_end, 0);
        // Go back for as long as the entries repeat. If that covers the window, it is the preperiod.
        while first > 0 {
            words += 1;
            if words % 256 == 0 {
                meter.charge_steps(256)?;
            }
            let differ = self.entries.word_before(first) ^ self.entries.word_before(first + length);
            first = first.saturating_sub((differ.leading_zeros() / P::BITS).into());
            if differ != 0 {
                break;
            }
        }
        meter.charge_steps(words % 256)?;
        Ok((earlier_end - first >= self.width).then(|| Period::new(first, length)))
    }

    /// Looks at the places that end before `ends`, the last first. The hash of a place is the sum of
    /// its entries times 1, BASE, BASE², …, so the place one heap earlier takes two multiplications.
    fn find_by_hash(&self, ends: Range<u64>, meter: &mut Meter<'_>) -> Result<Option<Period>> {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let entry = |heap| self.entries.entry(heap);
        let (mut wanted, mut hash, mut top_power) = (0u64, 0u64, 1u64);
        for done in (0..self.width).step_by(256) {
            let count = (self.width - done).min(256);
            meter.charge_steps(count / 2)?;
            for back in done + 1..done + count + 1 {
                wanted = wanted.wrapping_mul(BASE).wrapping_add(entry(self.end - back));
                hash = hash.wrapping_mul(BASE).wrapping_add(entry(ends.end - back));
                top_power = top_power.wrapping_mul(BASE);
            }
        }
        for end in ends.rev() {
            if end % 256 == 0 {
                meter.charge_steps(128)?;
            }
            let change = entry(end - self.width).wrapping_sub(entry(end).wrapping_mul(top_power));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            if hash == wanted {
                if let Some(period) = self.compare(end, meter)? {
                    return Ok(Some(period));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
