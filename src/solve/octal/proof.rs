//! The proof that the values of an octal game repeat.
//!
//! Let the heaps below N be known, and let k be the most stones that a move takes. Both theorems
//! say: if the last w values also stand p heaps earlier, clear of heap 0, then G(n) = G(n − p) for
//! every n ≥ N − w. They differ in the width w, and the smaller one is used.
//!
//! **Guy and Smith:** w = ⌈(N + k) / 2⌉. The larger part of any split of heap N is then among those
//! w heaps. Heap 0 must stay out: with it the test passes for false periods, as in 0.04.
//!
//! **Flammenkamp:** w = d + k + 1. Call a move shallow if it leaves at most one heap, or a part of
//! at most d stones. The depth d must be such that
//!
//! 1. every heap past d and below N is common, and
//! 2. every heap below N has, for each value below its own, a shallow move that is worth it.
//!
//! Let m = N − p, so that m > w. A shallow move of N leaves its other part among the last w heaps,
//! so the shallow moves of N and of m are worth the same. By (2) these are all values below G(m),
//! and they are not G(m). Any other move of N leaves two parts past d, which are common by (1), so
//! it is worth a value that is rare for N. But G(m) is common for m, and so for N: heaps N − 1 and
//! m − 1 have one value and are both common, so either p is even or the mask ignores parity. Hence
//! G(N) = G(m). Now (1), (2) and the repeat hold for N + 1, and so on for ever.
//!
//! The least period divides p and holds from the same heap on, so the nearest repeat is the least.

use crate::error::Result;
use crate::limits::Meter;
use crate::solve::repeat::find_repeat;
use crate::table::{Cell, Period};

/// The heaps read between two charges to the meter.
const CHUNK: usize = 1 << 12;
/// The heaps that are searched for the anchor together.
const SPAN: usize = 64;

/// One try at a proof. After an error, [`find`](Self::find) goes on from where it stopped.
///
/// Nearly every try fails, and a quick look shows it. The anchor is a heap of the window with a
/// large value, which few heaps have; the window can stand only where that value does.
pub(super) struct Proof {
    len: usize,
    width: usize,
    /// The window does not stand anywhere from this heap on, but in its own place.
    cleared: usize,
    /// The values that the quick look may still compare. At 0 it hands over to `repeat`.
    budget: usize,
}

impl Proof {
    /// `depth` is Flammenkamp's d, if there is one, and `largest` is k.
    pub(super) fn new(len: usize, largest: usize, depth: Option<usize>) -> Self {
        let long = (len + largest).div_ceil(2).max(1);
        let width = depth.map_or(long, |depth| long.min(depth.saturating_add(largest + 1)));
        Self { len, width, cleared: len.saturating_sub(width), budget: len / 16 }
    }

    pub(super) fn is_for(&self, len: usize) -> bool {
        self.len == len
    }

    /// Whether the quick look was enough.
    pub(super) fn was_quick(&self) -> bool {
        self.budget > 0
    }

    pub(super) fn find<C: Cell>(
        &mut self,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        if self.look(values, meter)? {
            return find_repeat(values, 1, self.width, meter);
        }
        Ok(None)
    }

    /// Whether the window may stand earlier too.
    fn look<C: Cell>(&mut self, values: &[C], meter: &mut Meter<'_>) -> Result<bool> {
        // Its start is the last part of the window to repeat.
        let head = &values[self.len.saturating_sub(self.width)..];
        let head = &head[..head.len().min(CHUNK)];
        let largest = head.iter().take(SPAN + self.len / 64).map(|&cell| cell.into()).max();
        let Some(anchor) = head.iter().position(|&cell| Some(cell.into()) == largest) else {
            return Ok(false);
        };
        while self.cleared > 1 && self.budget > 0 {
            let from = self.cleared.saturating_sub(CHUNK).max(1);
            let mut budget = self.budget.min(CHUNK * 4);
            let given = budget;
            let spans = values[from + anchor..self.cleared + anchor].chunks(SPAN);
            for (span, first) in spans.zip((from..).step_by(SPAN)) {
                // With no early exit within a span, the compiler uses vectors.
                if !span.iter().fold(false, |found, &cell| found | (cell == head[anchor])) {
                    continue;
                }
                for (_, start) in span.iter().zip(first..).filter(|(c, _)| **c == head[anchor]) {
                    let pairs = head.iter().zip(&values[start..]).take(budget);
                    let same = pairs.take_while(|(a, b)| a == b).count();
                    budget = if same == head.len() { 0 } else { budget.saturating_sub(same + 4) };
                }
            }
            meter.charge_steps((CHUNK.min(self.len) / 16 + given - budget) as u64)?;
            self.budget = if budget == 0 { 0 } else { self.budget - (given - budget) };
            self.cleared = from;
        }
        Ok(self.budget == 0)
    }
}
