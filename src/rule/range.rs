//! A range of moves.

use core::fmt;
use core::ops::RangeInclusive;

#[cfg(doc)]
use crate::error::Error;
use crate::error::{Fault, Result};

/// The rule "take `min` to `max` stones", with closed forms that work in `const`.
///
/// Heap n is worth (n mod (min + max)) / min. A `max` of `u64::MAX` means "no upper end".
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
        Self { min, max }
    }

    /// The number of moves.
    pub(crate) const fn count(self) -> u64 {
        self.max - self.min + 1
    }

    pub(crate) const fn is_endless(self) -> bool {
        self.max == u64::MAX
    }

    /// Writes it as the text of a whole rule.
    pub(super) fn write_as_rule(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NIM => f.write_str("nim"),
            _ if self.count() == 1 => write!(f, "{}", self.min),
            _ => fmt::Display::fmt(&self, f),
        }
    }

    /// The moves that a heap of `heap` allows, if any.
    pub(crate) fn up_to(self, heap: u64) -> Option<Self> {
        Self::check(self.min, self.max.min(heap)).ok()
    }
}

impl fmt::Display for MoveRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.min, self.max)
    }
}
