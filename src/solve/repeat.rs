//! The question that every period proof comes down to: does the end of the table, of a width that
//! the theorem sets, also stand earlier in it?
//!
//! The nearest such place gives the minimal period. A rolling hash finds it in one pass and no
//! memory, and a match counts only once compared entry by entry.

use core::ops::Range;

use crate::error::Result;
use crate::limits::Meter;
use crate::table::Period;

const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
/// The entries read between two charges to the meter.
const CHUNK: u64 = 1 << 12;

/// One look for a repeat. After an error, [`find`](Self::find) goes on from where it stopped.
pub(super) struct Repeat {
    heaps: Range<u64>,
    width: u64,
    /// How many entries of the last window are in `wanted`.
    hashed: u64,
    /// The hash of the window at `start` is the sum of entry(start + i) × BASE^i.
    wanted: u64,
    /// BASE to the power of `hashed`.
    top: u64,
    /// The earliest window looked at so far, and its hash.
    start: u64,
    hash: u64,
    /// If that hash is the wanted one: the heap from which the entries are known to repeat.
    matched: Option<u64>,
}

impl Repeat {
    /// Looks for the last `width` entries of `heaps` at an earlier place among them.
    pub(super) fn new(heaps: Range<u64>, width: u64) -> Self {
        let start = heaps.end.saturating_sub(width);
        Self { heaps, width, hashed: 0, wanted: 0, top: 1, start, hash: 0, matched: None }
    }

    /// The distance of the nearest repeat, with the first heap from which it holds.
    pub(super) fn find(
        &mut self,
        entry: impl Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        while self.start > self.heaps.start || self.matched.is_some() {
            if self.hashed < self.width {
                self.hash_last_window(&entry, meter)?;
            } else if let Some(from) = self.matched {
                let length = self.heaps.end - self.width - self.start;
                let earlier = (from.saturating_sub(CHUNK)..from).rev();
                let same = earlier.take_while(|&n| entry(n) == entry(n + length)).count() as u64;
                meter.charge_steps(same)?;
                if same < CHUNK && from - same <= self.start {
                    return Ok(Some(Period::new(from - same, length)));
                }
                self.matched = (same == CHUNK).then_some(from - same);
            } else {
                self.roll(&entry, meter)?;
            }
        }
        Ok(None)
    }

    fn hash_last_window(
        &mut self,
        entry: impl Fn(u64) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (end, count) = (self.heaps.end - self.hashed, CHUNK.min(self.width - self.hashed));
        meter.charge_steps(count)?;
        let (mut hash, mut top) = (self.wanted, self.top);
        for at in (end - count..end).rev() {
            hash = hash.wrapping_mul(BASE).wrapping_add(entry(at));
            top = top.wrapping_mul(BASE);
        }
        (self.wanted, self.hash, self.top) = (hash, hash, top);
        self.hashed += count;
        Ok(())
    }

    /// Moves the window back, to the next matching hash or by a chunk.
    fn roll(&mut self, entry: impl Fn(u64) -> u64, meter: &mut Meter<'_>) -> Result<()> {
        let Self { width, wanted, top, mut start, mut hash, .. } = *self;
        let stop = start.saturating_sub(CHUNK).max(self.heaps.start);
        loop {
            start -= 1;
            let change = entry(start).wrapping_sub(entry(start + width).wrapping_mul(top));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            if hash == wanted || start == stop {
                break;
            }
        }
        meter.charge_steps(self.start - start)?;
        (self.start, self.hash) = (start, hash);
        self.matched = (hash == wanted).then_some(start + width);
        Ok(())
    }
}

/// Looks for the last `width` of `values` at an earlier place, from heap `first` on. Gives the
/// distance of the nearest such place, with the first heap from which the values repeat at it.
pub(super) fn find_repeat<C: crate::table::Cell>(
    values: &[C],
    first: usize,
    width: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    let mut repeat = Repeat::new(first as u64..values.len() as u64, width as u64);
    repeat.find(|heap| values[heap as usize].index() as u64, meter)
}
