//! Grundy values.

use core::fmt;
use core::iter::Sum;
use core::ops::{BitXor, BitXorAssign};

/// A Grundy value: the size of the Nim heap that a position is worth.
///
/// The player to move loses exactly when it is zero. Heaps side by side are worth the XOR of their
/// values (Sprague and Grundy), which `^` and [`Iterator::sum`] compute.
///
/// ```
/// use nim_game::Nimber;
///
/// let total: Nimber = [3, 5, 6].map(Nimber::new).into_iter().sum();
/// assert!(total.is_zero());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a lost position.
    pub const ZERO: Self = Self(0);

    /// The value of a Nim heap of `value` stones.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The value as a plain number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Whether the player to move loses, in normal play.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }
}

impl From<u64> for Nimber {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl From<Nimber> for u64 {
    fn from(value: Nimber) -> Self {
        value.0
    }
}

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Self::bitxor)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
