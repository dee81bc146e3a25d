//! The search of all splits of a heap for a value that its links miss.

use crate::error::Error;
use crate::limits::Meter;
use crate::pattern::Cell;
use crate::rule::Octal;
use crate::search::kernel::{self, LANES};

/// The parts scanned at first for each number of stones taken, and the most between two charges to
/// the meter. Some takes never give a value that others give at once.
const CHUNKS: [usize; 2] = [1 << 10, 1 << 16];

/// The move that takes `take` stones and leaves two heaps, the smaller of `part`.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) take: usize,
    pub(super) part: usize,
}

#[derive(Default)]
pub(super) struct Scan {
    /// The part at which the last scan ended.
    last: usize,
    depth: usize,
}

impl Scan {
    /// No scan has ended at a larger part.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// A split of the heap after `values` that is worth `value`, if there is one.
    #[inline(never)]
    pub(super) fn find<C: Cell>(
        &mut self,
        value: C,
        rule: &Octal,
        takes: &[usize],
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Split>, Error> {
        let heap = values.len();
        // The sample is made of what scans find, and does best with parts of all sizes. So each
        // scan goes on from the last. It goes deeper only if it must, which keeps the proof short,
        // and leaves the parts that are too small to link to the end.
        let (small, deep) = (if heap < 8 * LANES { 1 } else { LANES }, self.depth.max(CHUNKS[0]));
        let last = self.last.max(small);
        for (mut from, end) in [(last, deep), (small, last), (deep, heap), (1, small)] {
            let (end, mut chunk) = (end.min(heap / 2 + 1), CHUNKS[0]);
            while from < end {
                let to = end.min(from + chunk);
                for &take in takes {
                    let total = heap.saturating_sub(take);
                    let past = to.min(rule.half(total as u64) as usize + 1);
                    if past <= from {
                        break;
                    }
                    let larger = &values[total + 1 - past..=total - from];
                    let found = kernel::find(&values[from..past], larger, value);
                    meter.charge_steps((found.unwrap_or(past - from) / 8 + 12) as u64)?;
                    if let Some(part) = found.map(|at| from + at) {
                        (self.last, self.depth) = (part, self.depth.max(part));
                        return Ok(Some(Split { take, part }));
                    }
                }
                (from, chunk) = (to, CHUNKS[1].min(8 * chunk));
            }
        }
        Ok(None)
    }
}
