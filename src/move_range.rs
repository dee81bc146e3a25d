//! A range of moves: a whole rule, or one run of a set. Its closed forms are in `table/`.

use core::fmt;
use core::ops::RangeInclusive;

#[cfg(doc)]
use crate::error::Error;
use crate::error::{Fault, Result};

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

impl fmt::Display for MoveRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_endless() {
            true => write!(f, "{}..", self.min),
            false => write!(f, "{}..={}", self.min, self.max),
        }
    }
}
