//! Proved periods, with and without growth.

use core::fmt;

/// A proved, minimal period: heap n + [`length`](Self::length) is like heap n, for every n from
/// [`preperiod`](Self::preperiod) on.
///
/// It prints as `preperiod 8, period 3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Period {
    preperiod: u64,
    length: u64,
    /// `u64::MAX / length`. A division takes longer on larger heaps, and a multiplication does not.
    inverse: u64,
}

impl Period {
    /// `length` is at least 1, and `preperiod + length - 1` fits a `u64`.
    pub(crate) const fn new(preperiod: u64, length: u64) -> Self {
        debug_assert!(length >= 1 && preperiod.checked_add(length - 1).is_some());
        Self { preperiod, length, inverse: u64::MAX / length }
    }

    /// The first heap of the repeating part.
    pub const fn preperiod(self) -> u64 {
        self.preperiod
    }

    /// The number of heaps after which the pattern repeats.
    pub const fn length(self) -> u64 {
        self.length
    }

    /// The last heap of the first period.
    pub(crate) const fn last(self) -> u64 {
        self.preperiod + (self.length - 1)
    }

    /// The heap up to [`last`](Self::last) that `heap` is like.
    #[inline]
    pub(crate) const fn fold(self, heap: u64) -> u64 {
        self.fold_counting(heap).0
    }

    /// The same, and how many whole periods lie between the two.
    #[inline]
    pub(crate) const fn fold_counting(self, heap: u64) -> (u64, u64) {
        let Some(past) = heap.checked_sub(self.preperiod) else {
            return (heap, 0);
        };
        // This is the quotient, or one less.
        let periods = ((past as u128 * self.inverse as u128) >> 64) as u64;
        let rest = past - periods * self.length;
        let short = rest >= self.length;
        (self.preperiod + if short { rest - self.length } else { rest }, periods + short as u64)
    }
}

#[cfg(feature = "alloc")]
impl Period {
    /// The minimal period of a sequence that has this one. `same(a, b)` compares two of its heaps.
    ///
    /// For example, 5 1 2 1 2 1 2 … has preperiod 3 and period 4, which this makes 1 and 2.
    pub(crate) fn minimise<E>(
        self,
        mut same: impl FnMut(u64, u64) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let length = least_length(self.length, u64::MAX, &mut |length, shorter| {
            for heap in self.preperiod..self.preperiod + (length - shorter) {
                if !same(heap, heap + shorter)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        let mut preperiod = self.preperiod;
        while preperiod > 0 && same(preperiod - 1, preperiod - 1 + length)? {
            preperiod -= 1;
        }
        Ok(Self::new(preperiod, length))
    }
}

/// The least length of period of a sequence that repeats with `length`.
///
/// The least length divides every other. So take out one prime factor at a time, wherever
/// `repeats(length, shorter)` says that the sequence, which repeats with the first, also does with
/// the second. Factors past `largest_factor` are left in.
#[cfg(feature = "alloc")]
pub(crate) fn least_length<E>(
    mut length: u64,
    largest_factor: u64,
    repeats: &mut dyn FnMut(u64, u64) -> Result<bool, E>,
) -> Result<u64, E> {
    let (mut unfactored, mut factor) = (length, 2);
    while unfactored > 1 && factor <= largest_factor {
        if factor > unfactored / factor {
            factor = unfactored; // What is left is prime.
        }
        if unfactored % factor != 0 {
            factor += 1;
            continue;
        }
        unfactored /= factor;
        if repeats(length, length / factor)? {
            length /= factor;
        }
    }
    Ok(length)
}

/// The greatest common divisor, by Euclid's algorithm.
#[cfg(feature = "alloc")]
pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Debug for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Period")
            .field("preperiod", &self.preperiod)
            .field("length", &self.length)
            .finish()
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "preperiod {}, period {}", self.preperiod, self.length)
    }
}

/// A proved, minimal period of values that grow: heap n + [`length`](Self::length) is worth
/// [`saltus`](Self::saltus) more than heap n, for every n from [`preperiod`](Self::preperiod) on.
///
/// It prints as `preperiod 42, period 9, saltus 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    period: Period,
    saltus: u64,
}

impl Growth {
    /// `saltus` is at least 1.
    pub(crate) const fn new(period: Period, saltus: u64) -> Self {
        debug_assert!(saltus >= 1);
        Self { period, saltus }
    }

    /// The first heap of the regular part.
    pub const fn preperiod(self) -> u64 {
        self.period.preperiod
    }

    /// The number of heaps after which the values come back larger.
    pub const fn length(self) -> u64 {
        self.period.length
    }

    /// How much larger they come back. It is at least 1.
    pub const fn saltus(self) -> u64 {
        self.saltus
    }

    pub(crate) const fn period(self) -> Period {
        self.period
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, saltus {}", self.period, self.saltus)
    }
}
