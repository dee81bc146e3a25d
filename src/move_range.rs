//! A range of moves: a whole rule, or one run of a set.

use core::fmt;
use core::ops::RangeInclusive;

#[cfg(doc)]
use crate::error::Error;
use crate::error::{Fault, Result};
use crate::nimber::Nimber;

/// The rule "take `min` to `max` stones", with closed forms that work in `const`.
///
/// Heap n is worth (n mod (min + max)) / min. A `max` of `u64::MAX` means "no upper end".
/// It prints as `2..=5`, or as `2..` if it has none.
///
/// ```
/// use nim_game::MoveRange;
///
/// const RULE: MoveRange = match MoveRange::new(2..=5) {
///     Ok(rule) => rule,
///     Err(_) => panic!("not a range of moves"),
/// };
/// const TAKE: Option<u64> = RULE.winning_take(1_000_000_000_000_000_002);
/// assert_eq!(TAKE, Some(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveRange {
    min: u64,
    max: u64,
}

impl MoveRange {
    /// Plain Nim: take any number.
    pub const NIM: Self = Self::checked_elsewhere(1, u64::MAX);

    pub(crate) const ONE_TO_THREE: Self = Self::checked_elsewhere(1, 3);

    /// The rule that allows every move in `moves`.
    ///
    /// # Errors
    /// [`Error::Rule`] if the range is reversed or holds 0.
    pub const fn new(moves: RangeInclusive<u64>) -> Result<Self> {
        match Self::check(*moves.start(), *moves.end()) {
            Ok(range) => Ok(range),
            Err(fault) => Err(fault.error()),
        }
    }

    /// The smallest move.
    pub const fn min(self) -> u64 {
        self.min
    }

    /// The largest move.
    pub const fn max(self) -> u64 {
        self.max
    }

    /// As [`new`](Self::new), for a caller that says where the fault is.
    pub(crate) const fn check(min: u64, max: u64) -> Result<Self, Fault> {
        if min == 0 || max == 0 {
            Err(Fault::Zero)
        } else if min > max {
            Err(Fault::Reversed(min, max))
        } else {
            Ok(Self { min, max })
        }
    }

    /// The caller knows that `1 <= min <= max`.
    pub(crate) const fn checked_elsewhere(min: u64, max: u64) -> Self {
        debug_assert!(1 <= min && min <= max);
        Self { min, max }
    }

    /// The run of one move, which the caller knows to be at least 1.
    #[cfg(feature = "alloc")]
    pub(crate) const fn single(take: u64) -> Self {
        Self::checked_elsewhere(take, take)
    }

    /// The number of moves.
    pub(crate) const fn count(self) -> u64 {
        self.max - self.min + 1
    }

    /// Whether it has no upper end.
    pub(crate) const fn is_endless(self) -> bool {
        self.max == u64::MAX
    }

    /// The moves that a heap of `heap` allows, if any.
    pub(crate) fn up_to(self, heap: u64) -> Option<Self> {
        Self::check(self.min, self.max.min(heap)).ok()
    }
}

/// The closed forms, for the moves L to R. Each takes O(1) and no memory.
///
/// The remainder n mod (L + R) is called the *phase* of heap n. For 2 to 5 the values are
/// `0 0 1 1 2 2 3`, over and over: heap 100 has phase 2, is worth 1, and wins by taking 2. If L + R
/// is past `u64::MAX`, every heap is its own phase.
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

impl fmt::Display for MoveRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_endless() {
            true => write!(f, "{}..", self.min),
            false => write!(f, "{}..={}", self.min, self.max),
        }
    }
}
