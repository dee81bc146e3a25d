//! Where a long list of entries is a short one repeated.

use alloc::vec::Vec;

use super::plan::Known;
use crate::error::Result;
use crate::limits::Meter;

/// The longest cycle that is looked for.
const MAX_CYCLE: u64 = 24;
/// The longest list that is searched.
const MAX_SEARCHED: u64 = 1 << 20;

/// The heaps `first..=last`, whose entries repeat after `cycle` of them.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: u64,
    pub(super) last: u64,
    pub(super) cycle: u64,
}

impl Run {
    /// Heaps that are not known to repeat.
    pub(super) fn plain(first: u64, last: u64) -> Self {
        Self { first, last, cycle: (last - first).saturating_add(1) }
    }

    /// Whether it saves more numbers than its own branch costs.
    pub(super) fn is_long(self) -> bool {
        self.last - self.first >= Self::long(self.cycle)
    }

    fn long(cycle: u64) -> u64 {
        cycle.saturating_mul(3).saturating_add(48)
    }
}

/// Splits the heaps `first..=last` into long runs and the plain lists between them.
pub(super) fn split(
    entries: Known<'_>,
    first: u64,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Run>> {
    let entry = entries.entry;
    let known_at = |heap| entries.runs.get(entries.runs.partition_point(|run| run.last < heap));
    let mut runs = Vec::new();
    // The first heap that is in no run yet, and the next one to look at.
    let (mut pending, mut heap) = (first, first);
    loop {
        meter.charge_steps(8 * MAX_CYCLE)?;
        let known = known_at(heap).map_or(Run::plain(heap, last), |run| Run {
            first: heap,
            last: run.last.min(last),
            cycle: run.cycle,
        });
        let searched = known.last - heap < MAX_SEARCHED;
        let repeats = |cycle: u64| {
            let end = heap.checked_add(Run::long(cycle)).filter(|&end| end <= last)?;
            let holds = (heap + cycle..=end).all(|n| entry(n) == entry(n - cycle));
            holds.then_some(Run { first: heap, last: end, cycle })
        };
        let found = match known.is_long() {
            true => Some(known),
            false => (1..=MAX_CYCLE).filter(|_| searched).find_map(repeats),
        };
        if let Some(mut run) = found {
            while run.first > pending && entry(run.first - 1) == entry(run.first - 1 + run.cycle) {
                run.first -= 1;
            }
            let mut read = 0;
            while run.last < last
                && read < MAX_SEARCHED
                && entry(run.last + 1) == entry(run.last + 1 - run.cycle)
            {
                (run.last, read) = (run.last + 1, read + 1);
                // Two cycles that agree for both their lengths agree all the way (Fine and Wilf).
                let agrees = |known: &&Run| {
                    let shared = run.last - known.first.max(run.first).min(run.last);
                    shared >= known.cycle.saturating_add(run.cycle)
                };
                run.last = known_at(run.last)
                    .filter(agrees)
                    .map_or(run.last, |known| known.last.min(last));
            }
            meter.charge_steps(8 * (heap - run.first + read))?;
            if pending < run.first {
                meter.push(&mut runs, Run::plain(pending, run.first - 1))?;
            }
            meter.push(&mut runs, run)?;
            if run.last == last {
                return Ok(runs);
            }
            (pending, heap) = (run.last + 1, run.last + 1);
            continue;
        }
        let passed = if searched { heap } else { known.last };
        if passed == last {
            meter.push(&mut runs, Run::plain(pending, last))?;
            return Ok(runs);
        }
        heap = passed + 1;
    }
}
