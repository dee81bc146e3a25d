//! An octal game, or Grundy's game, as a rule that owns its digits. `code.rs` says what they mean.

use alloc::borrow::Cow;
use core::fmt;

use super::code::{Code, Digit, Spelling};
use super::set::MoveSet;
use crate::error::{Fault, Result};
use crate::move_range::MoveRange;

/// A [`Code`] that owns its digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Octal {
    /// Borrowed in the named games, which are constants.
    digits: Cow<'static, [Digit]>,
    unequal: bool,
}

impl Octal {
    pub(crate) const KAYLES: Self =
        Self { digits: Cow::Borrowed(&[Digit(0), Digit(7), Digit(7)]), unequal: false };
    pub(crate) const DAWSONS_CHESS: Self =
        Self { digits: Cow::Borrowed(&[Digit(0), Digit(1), Digit(3), Digit(7)]), unequal: false };
    pub(crate) const DAWSONS_KAYLES: Self =
        Self { digits: Cow::Borrowed(&[Digit(0), Digit(0), Digit(7)]), unequal: false };
    pub(crate) const OFFICERS: Self =
        Self { digits: Cow::Borrowed(&[Digit(0), Digit(6)]), unequal: false };
    pub(crate) const TREBLECROSS: Self =
        Self { digits: Cow::Borrowed(&[Digit(0), Digit(0), Digit(0), Digit(7)]), unequal: false };
    pub(crate) const GRUNDY: Self = Self { digits: Cow::Borrowed(&[Digit(4)]), unequal: true };

    /// Reads an octal code, or gives `None` if `text` is not digits around a point.
    pub(crate) fn parse(text: &str) -> Option<Result<Self>> {
        match Spelling::read(text) {
            Ok(spelling) => {
                let digits = (0..=spelling.largest()).map(|place| spelling.digit(place)).collect();
                Some(Ok(Self { digits, unequal: false }))
            }
            Err(Fault::NotOctal) => None,
            Err(fault) => Some(Err(fault.at(text))),
        }
    }

    pub(crate) fn copy_of(code: Code<'_>) -> Self {
        Self { digits: Cow::Owned(code.digits.to_vec()), unequal: code.unequal }
    }

    pub(super) fn code(&self) -> Code<'_> {
        Code { digits: &self.digits, unequal: self.unequal }
    }

    /// The moves, if the code is a subtraction game.
    pub(super) fn as_set(&self) -> Result<Option<MoveSet>> {
        let runs = self.takes(Digit::leaves_one).map(|take| MoveRange::single(take as u64));
        self.code().is_subtraction().then(|| MoveSet::from_unsorted(runs.collect())).transpose()
    }

    /// The most stones that a move takes.
    pub(crate) fn largest(&self) -> usize {
        self.digits.len() - 1
    }

    /// The ways in which `take` stones may be taken: none, past the last digit.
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
    pub(crate) fn half(&self, total: u64) -> u64 {
        self.code().half(total)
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
