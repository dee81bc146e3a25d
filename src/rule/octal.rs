//! Rules that may split a heap: octal codes and Grundy's game.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;

use super::{Game, Rest};
use crate::Error;
use crate::error::Fault;
use crate::limits::{Meter, try_copy, try_push};

/// One octal digit: the ways in which a given number of stones may be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digit(u8);

impl Digit {
    pub(crate) fn leaves_nothing(self) -> bool {
        self.0 & 1 != 0
    }

    pub(crate) fn leaves_one(self) -> bool {
        self.0 & 2 != 0
    }

    pub(crate) fn leaves_two(self) -> bool {
        self.0 & 4 != 0
    }
}

/// An octal code. Grundy's game is the code 4.0 with equal halves forbidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Octal {
    /// Indexed by the stones taken. The last digit is not 0.
    digits: Cow<'static, [Digit]>,
    unequal: bool,
}

impl Octal {
    pub(crate) const KAYLES: Self = Self::code(&[Digit(0), Digit(7), Digit(7)]);
    pub(crate) const DAWSONS_CHESS: Self = Self::code(&[Digit(0), Digit(1), Digit(3), Digit(7)]);
    pub(crate) const DAWSONS_KAYLES: Self = Self::code(&[Digit(0), Digit(0), Digit(7)]);
    pub(crate) const OFFICERS: Self = Self::code(&[Digit(0), Digit(6)]);
    pub(crate) const TREBLECROSS: Self = Self::code(&[Digit(0), Digit(0), Digit(0), Digit(7)]);
    pub(crate) const GRUNDY: Self = Self { digits: Cow::Borrowed(&[Digit(4)]), unequal: true };

    const fn code(digits: &'static [Digit]) -> Self {
        Self { digits: Cow::Borrowed(digits), unequal: false }
    }

    /// Reads an octal code, or gives `None` if `text` is not digits around a point.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, Error>> {
        let (lead, tail) = text.split_once(['.', '·'])?;
        let mut chars = lead.bytes().chain(tail.bytes()).peekable();
        (chars.peek().is_some() && chars.all(|c| c.is_ascii_digit()))
            .then(|| Self::from_digits(lead, tail.trim_end_matches('0'), text))
    }

    fn from_digits(lead: &str, tail: &str, text: &str) -> Result<Self, Error> {
        let lead = match lead {
            "" | "0" if tail.is_empty() => return Err(Fault::NoMoves.at(text)),
            "" | "0" => b'0',
            "4" => b'4',
            _ => return Err(Fault::OctalLead.at(text)),
        };
        if tail.len() > Game::MAX_OCTAL_DIGITS {
            return Err(Fault::OctalLength(Game::MAX_OCTAL_DIGITS).at(text));
        }
        let mut digits = Vec::new();
        for digit in [lead].into_iter().chain(tail.bytes()).map(|c| c - b'0') {
            if digit > 7 {
                return Err(Fault::OctalDigit(digit).at(text));
            }
            try_push(&mut digits, Digit(digit))?;
        }
        Ok(Self { digits: Cow::Owned(digits), unequal: false })
    }

    pub(crate) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self, Error> {
        Ok(Self { digits: Cow::Owned(try_copy(&self.digits, meter)?), unequal: self.unequal })
    }

    /// The most stones that a move takes.
    pub(crate) fn largest(&self) -> usize {
        self.digits.len() - 1
    }

    #[inline]
    pub(crate) fn digit(&self, take: u64) -> Digit {
        let digit = usize::try_from(take).ok().and_then(|i| self.digits.get(i));
        digit.copied().unwrap_or_default()
    }

    /// The numbers of stones that may be taken in the way that `how` asks for.
    pub(crate) fn takes(&self, how: fn(Digit) -> bool) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(move |&take| how(self.digits[take]))
    }

    /// Whether the two heaps of a split must differ.
    pub(crate) fn is_unequal(&self) -> bool {
        self.unequal
    }

    /// The largest that the smaller heap can be when `total` stones are split.
    #[inline]
    pub(crate) fn half(&self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.unequal)) / 2
    }

    pub(crate) fn allows(&self, heap: u64, rest: Rest) -> bool {
        rest.taken_from(heap).is_some_and(|take| {
            let digit = self.digit(take);
            match (rest.smaller(), rest.larger()) {
                (_, 0) => digit.leaves_nothing(),
                (0, _) => digit.leaves_one(),
                (smaller, _) => digit.leaves_two() && smaller <= self.half(heap - take),
            }
        })
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unequal {
            return f.write_str("grundy");
        }
        write!(f, "{}.{}", self.digit(0).0, self.digit(1).0)?;
        let mut later = self.digits.iter().skip(2);
        later.try_for_each(|digit| write!(f, "{}", digit.0))
    }
}
