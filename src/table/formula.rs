//! The closed forms of a range of moves, L to R. Each takes O(1) and no memory.
//!
//! Heap n is worth (n mod (L + R)) / L, rounded down. The remainder n mod (L + R) is called the
//! heap's *phase*. For 2 to 5 the values are `0 0 1 1 2 2 3`, over and over: heap 100 has phase 2, is
//! worth 1, and wins by taking 2. If L + R is past `u64::MAX`, every heap is its own phase.

use crate::move_range::MoveRange;
use crate::nimber::Nimber;

impl MoveRange {
    /// The Grundy value of `heap`.
    #[inline]
    pub const fn value(self, heap: u64) -> Nimber {
        match self {
            // Nim needs no division.
            Self::NIM => Nimber::new(heap),
            _ => Nimber::new(self.phase(heap) / self.min()),
        }
    }

    /// Whether the player to move wins from `heap`.
    pub const fn can_win(self, heap: u64) -> bool {
        self.phase(heap) >= self.min()
    }

    /// A number of stones to take from `heap` that wins, if there is one.
    pub const fn winning_take(self, heap: u64) -> Option<u64> {
        match self.phase(heap) {
            phase if phase < self.min() => None,
            phase if phase < self.max() => Some(phase),
            _ => Some(self.max()),
        }
    }

    /// The period of the values, if any heap is large enough to see it.
    pub(crate) const fn period(self) -> Option<u64> {
        self.min().checked_add(self.max())
    }

    /// The place of `heap` in its period.
    const fn phase(self, heap: u64) -> u64 {
        match self.period() {
            Some(period) => heap % period,
            None => heap,
        }
    }

    /// The largest heap up to `last` that is worth `value`.
    pub(crate) fn last_worth(self, value: Nimber, last: u64) -> Option<u64> {
        // In each period, the heaps worth `value` are those at `first..=first + min - 1`.
        let first = value.get().checked_mul(self.min())?;
        let top = self.period().map_or(u64::MAX, |period| period - 1);
        let end = first.saturating_add(self.min() - 1).min(top);
        let phase = self.phase(last);
        if first > top {
            None
        } else if phase >= first {
            // It is in the period of `last`.
            Some(last - phase + phase.min(end))
        } else {
            // It is in the period before, if there is one.
            Some((last - phase).checked_sub(self.period()?)? + end)
        }
    }
}
