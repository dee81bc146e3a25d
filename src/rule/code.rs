//! Octal codes (Guy and Smith), as far as they need no allocator: their digits, and their text.
//!
//! The digit at place k after the point says how k stones may be taken from a heap. It is the sum
//! of 1 (leaving nothing), 2 (leaving one heap) and 4 (leaving two). So in 0.137 one stone may be
//! taken only if it is the whole heap, two if that splits nothing, and three in any way. Place 0,
//! before the point, takes no stones, and so can only be a 4 or a 0.

use crate::error::Fault;

/// The most digits after the point of an octal code.
pub(crate) const MAX_OCTAL_DIGITS: usize = 1000;

/// One octal digit: the ways in which a given number of stones may be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digit(pub(super) u8);

impl Digit {
    pub(crate) const NO_MOVE: Self = Self(0);
    /// A move of a subtraction game, which leaves one heap or none.
    pub(crate) const SUBTRACT: Self = Self(3);

    pub(crate) const fn leaves_nothing(self) -> bool {
        self.0 & 1 != 0
    }

    pub(crate) const fn leaves_one(self) -> bool {
        self.0 & 2 != 0
    }

    pub(crate) const fn leaves_two(self) -> bool {
        self.0 & 4 != 0
    }
}

/// An octal code, borrowed from an `Octal` or from fixed storage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Code<'r> {
    /// Indexed by the stones taken. The last digit is not 0.
    pub(super) digits: &'r [Digit],
    /// Whether the two heaps of a split must differ. Grundy's game is 4.0 with this.
    pub(super) unequal: bool,
}

impl<'r> Code<'r> {
    pub(crate) const fn new(digits: &'r [Digit]) -> Self {
        Self { digits, unequal: false }
    }

    /// The largest that the smaller heap can be when `total` stones are split.
    pub(super) fn half(self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// Whether the code is a set of moves written another way, as 0.303 is 1, 3.
    pub(crate) const fn is_subtraction(self) -> bool {
        let mut digits = self.digits;
        while let [Digit::NO_MOVE | Digit::SUBTRACT, later @ ..] = digits {
            digits = later;
        }
        digits.is_empty()
    }
}

/// The text of an octal code, checked. It is read in `const`, for fixed storage.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'t> {
    /// The digit before the point.
    lead: Digit,
    /// The digits after the point, in ASCII, without trailing zeros.
    tail: &'t [u8],
}

impl<'t> Spelling<'t> {
    /// [`Fault::NotOctal`] means that `text` is not digits around a point.
    pub(crate) const fn read(text: &'t str) -> Result<Self, Fault> {
        let (lead, rest) = leading_digits(text.as_bytes());
        // Books raise the point: these are U+00B7 and U+22C5, in UTF-8.
        let ([b'.', rest @ ..] | [0xc2, 0xb7, rest @ ..] | [0xe2, 0x8b, 0x85, rest @ ..]) = rest
        else {
            return Err(Fault::NotOctal);
        };
        let (mut tail, rest) = leading_digits(rest);
        if !rest.is_empty() || lead.is_empty() && tail.is_empty() {
            return Err(Fault::NotOctal);
        }
        while let [digits @ .., b'0'] = tail {
            tail = digits;
        }
        let lead = match (lead, tail) {
            (b"" | b"0", b"") => return Err(Fault::NoMoves),
            (b"" | b"0", _) => Digit(0),
            (b"4", _) => Digit(4),
            _ => return Err(Fault::OctalLead),
        };
        if tail.len() > MAX_OCTAL_DIGITS {
            return Err(Fault::OctalLength(MAX_OCTAL_DIGITS));
        }
        let mut unread = tail;
        while let [b'0'..=b'7', later @ ..] = unread {
            unread = later;
        }
        match unread {
            [digit, ..] => Err(Fault::OctalDigit(*digit - b'0')),
            [] => Ok(Self { lead, tail }),
        }
    }

    /// The place of the last digit, which is the most stones that a move takes.
    pub(crate) const fn largest(self) -> usize {
        self.tail.len()
    }

    /// The digit at a place up to [`largest`](Self::largest).
    pub(crate) const fn digit(self, place: usize) -> Digit {
        if place == 0 { self.lead } else { Digit(self.tail[place - 1] - b'0') }
    }
}

const fn leading_digits(text: &[u8]) -> (&[u8], &[u8]) {
    let mut len = 0;
    while len < text.len() && text[len].is_ascii_digit() {
        len += 1;
    }
    text.split_at(len)
}
