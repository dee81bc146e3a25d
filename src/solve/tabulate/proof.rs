//! The period proofs.
//!
//! Both theorems come down to one question: does the end of the table, of a length that the theorem
//! sets, also stand earlier in it? The nearest such place gives the minimal period. A rolling hash
//! finds it in one pass and no memory, and a match counts only once compared entry by entry.

use crate::solution::{Period, Store, with_entries};
use crate::{Error, Meter};

#[derive(Clone, Copy)]
pub(super) enum Theorem {
    /// A subtraction game with this largest move, m. An entry depends only on the m before it, so
    /// once m entries in a row repeat, all later ones do.
    Window(u64),
    /// An octal game with its last digit at this place, k. If G(n + p) = G(n) for
    /// q ≤ n < 2q + p + k, with q ≥ 1, then it holds for all n ≥ q (Guy and Smith).
    GuySmith(u64),
}

impl Theorem {
    /// A table length that is worth a first try.
    pub(super) fn first_try(self) -> u64 {
        let (Self::Window(largest) | Self::GuySmith(largest)) = self;
        largest.saturating_add(64)
    }

    /// The minimal period, if the entries `0..len` prove one.
    pub(super) fn prove(
        self,
        store: &Store,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>, Error> {
        let (first, width) = match self {
            Self::Window(largest) => (0, largest),
            // A match of this width at q = len - p - width covers q + width ≥ 2q + p + k. Heap 0
            // stays out of it: with q = 0 the test passes for false periods, as in 0.04.
            Self::GuySmith(place) => (1, (len + place).div_ceil(2)),
        };
        with_entries!(store, |entry| find(entry, first, width, len, meter))
    }
}

/// Looks for the last `width` entries of `first..len` at an earlier place in it.
fn find(
    entry: impl Fn(u64) -> u64,
    first: u64,
    width: u64,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>, Error> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let tail = len - width;

    // The hash of the window at `start` is the sum of entry(start + i) × BASE^i.
    let (mut wanted, mut top) = (0u64, 1u64);
    for end in (tail + 1..=len).rev().step_by(Meter::STRIDE as usize) {
        let entries = end.saturating_sub(Meter::STRIDE).max(tail)..end;
        meter.charge_steps(end - entries.start)?;
        for at in entries.rev() {
            wanted = wanted.wrapping_mul(BASE).wrapping_add(entry(at));
            top = top.wrapping_mul(BASE);
        }
    }

    let (mut hash, mut start) = (wanted, tail);
    while start > first {
        let stop = start.saturating_sub(Meter::STRIDE).max(first);
        let from = start;
        loop {
            start -= 1;
            let change = entry(start).wrapping_sub(entry(start + width).wrapping_mul(top));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            if hash == wanted || start == stop {
                break;
            }
        }
        meter.charge_steps(from - start)?;
        if hash == wanted {
            let length = tail - start;
            let mut preperiod = len - length;
            while preperiod > 0 && entry(preperiod - 1) == entry(preperiod - 1 + length) {
                meter.charge_steps(1)?;
                preperiod -= 1;
            }
            if preperiod <= start {
                return Ok(Some(Period::new(preperiod, length)));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::{Game, Limits};

    /// The search first tries a proof at some 64 heaps, but false periods lurk in shorter tables.
    #[test]
    fn no_short_table_proves_a_false_period() {
        let mut proved = 0;
        for number in 1..0o2000 {
            let code = std::format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000);
            let place = code[2..].trim_end_matches('0').len() as u64;
            let table = Game::octal(&code).unwrap().values(500).unwrap();
            let values: Vec<u16> = table.iter().map(|value| value.get() as u16).collect();
            let store = Store::U16(values.clone());
            for len in place + 1..80 {
                let meter = &mut Meter::new(Limits::DEFAULT);
                if let Some(period) = Theorem::GuySmith(place).prove(&store, len, meter).unwrap() {
                    let holds = |n| values[n as usize] == values[period.fold(n) as usize];
                    assert!((0..=500).all(holds), "{code}: {period} from {len} heaps");
                    proved += 1;
                }
            }
        }
        assert!(proved > 10_000, "only {proved} proofs");
    }
}
