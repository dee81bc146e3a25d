//! Solving into fixed storage, with no allocator and in `const`.
//!
//! Each value is the mex of its options' values, straight from the definition (Sprague and Grundy),
//! at O(N) a heap for each digit of the code. Whenever the table has doubled, and when it is full,
//! each period p is tried in turn, with q the first heap from which it holds to the end:
//!
//! | Rule | Theorem | G(n + p) = G(n) must be seen for |
//! |---|---|---|
//! | A set, largest move m | The window theorem | q ≤ n < q + m |
//! | A code of length k | Guy and Smith | q ≤ n < 2q + p + k, with q raised to 1 |
//!
//! The moves 1, 3, 4 give `0 1 0 1 2 3 2 0 1 0 1`. The first four values come back 7 heaps later, so
//! these 11 heaps prove the period 7.
//!
//! It shares no code with `solve`, which needs an allocator and cannot run in `const`.

use core::fmt;

use crate::error::{Error, Fault, Result};
use crate::nimber::Nimber;
use crate::rule::{Code, Digit, Spelling};
use crate::table::Period;

/// The proved Grundy value of every heap of a finite set or an octal code, in 2 × `N` bytes and a
/// few more. It needs no allocator, and can be solved at compile time.
///
/// `N` is the heaps that the proof may tabulate: preperiod + period + the largest move for a set,
/// and 2 × (preperiod + period + 1) + the digits for a code. Values must be below 256. Solving takes
/// O(N²) for each digit; a PC has quicker ways in [`Game::solve`](crate::Game::solve).
///
/// ```
/// use nim_game::FixedValues;
///
/// static KAYLES: FixedValues<168> = match FixedValues::octal("0.77") {
///     Ok(solved) => solved,
///     Err(_) => panic!("too small for the proof"),
/// };
///
/// // A row of 12 pins, and room for two splits.
/// let mut position = KAYLES.position_array([12, 0, 0]);
/// position.apply(position.best_move().unwrap())?;
/// assert_eq!(position.heaps(), [5, 5, 0]);
/// # Ok::<(), nim_game::Error>(())
/// ```
///
/// Storage that is too small is then an error at compile time:
///
/// ```compile_fail,E0080
/// # use nim_game::FixedValues;
/// static KAYLES: FixedValues<167> = match FixedValues::octal("0.77") {
///     Ok(solved) => solved,
///     Err(_) => panic!("too small for the proof"),
/// };
/// ```
///
/// # Large tables
/// The compiler stops a constant that takes long, with the error "constant evaluation is taking a
/// long time". Kayles is within its patience, and the 2,101 heaps of 4.344 are not. Allow the lint on
/// the item. The compiler then only warns, and may take tens of seconds:
///
/// ```text
/// #[allow(long_running_const_eval)]
/// static SOLVED: FixedValues<2101> = match FixedValues::octal("4.344") {
///     Ok(solved) => solved,
///     Err(_) => panic!("too small for the proof"),
/// };
/// ```
#[derive(Clone)]
pub struct FixedValues<const N: usize> {
    /// The rule as an octal code, in which a set has the digit 3 for each move.
    digits: [Digit; N],
    /// The code length: the most stones that a move takes.
    largest: usize,
    values: [u8; N],
    period: Period,
}

impl<const N: usize> FixedValues<N> {
    const TOO_SMALL: Error = Error::StorageTooSmall { capacity: N, purpose: "to prove a period" };

    /// Solves the game in which any one of `moves` may be taken.
    ///
    /// # Errors
    /// [`Error::Rule`] for no moves or a move of 0, [`Error::StorageTooSmall`] if `N` heaps prove no
    /// period, and [`Error::Unsupported`] for a value past 255.
    pub const fn subtraction(mut moves: &[u64]) -> Result<Self> {
        let (mut digits, mut largest) = ([Digit::NO_MOVE; N], 0);
        while let [take, later @ ..] = moves {
            if *take == 0 {
                return Err(Fault::Zero.error());
            } else if *take >= N as u64 {
                return Err(Self::TOO_SMALL);
            } else if *take as usize > largest {
                largest = *take as usize;
            }
            digits[*take as usize] = Digit::SUBTRACT;
            moves = later;
        }
        if largest == 0 { Err(Fault::NoMoves.error()) } else { Self::solve(digits, largest) }
    }

    /// Solves the game with an octal code, such as `"0.77"`.
    ///
    /// # Errors
    /// [`Error::Rule`] as for [`Game::octal`](crate::Game::octal), and otherwise as for
    /// [`subtraction`](Self::subtraction).
    pub const fn octal(code: &str) -> Result<Self> {
        let code = match Spelling::read(code.trim_ascii()) {
            Ok(code) if code.largest() < N => code,
            Ok(_) => return Err(Self::TOO_SMALL),
            Err(fault) => return Err(fault.error()),
        };
        let (mut digits, mut place) = ([Digit::NO_MOVE; N], 0);
        while place <= code.largest() {
            digits[place] = code.digit(place);
            place += 1;
        }
        Self::solve(digits, code.largest())
    }

    /// The Grundy value of `heap`, in O(1).
    pub const fn value(&self, heap: u64) -> Nimber {
        self.table().value(heap)
    }

    /// Whether the player to move wins from `heap`, in O(1).
    pub const fn can_win(&self, heap: u64) -> bool {
        !self.value(heap).is_zero()
    }

    /// The proved, minimal period of the values.
    pub const fn period(&self) -> Period {
        self.period
    }

    pub(crate) const fn table(&self) -> FixedTable<'_> {
        let digits = self.digits.split_at(self.largest + 1).0;
        FixedTable { digits, values: &self.values, period: &self.period }
    }

    /// Tabulates until a period is proved.
    const fn solve(digits: [Digit; N], largest: usize) -> Result<Self> {
        let (code, mut values, mut len) = (digits.split_at(largest + 1).0, [0; N], 0);
        while len < N {
            values[len] = match next_value(code, values.split_at(len).0) {
                Some(value) => value,
                None => return Err(Error::unsupported("fixed storage holds values below 256")),
            };
            len += 1;
            if len == N || len.is_power_of_two() {
                if let Some(period) = proved_period(code, values.split_at(len).0) {
                    return Ok(Self { digits, largest, values, period });
                }
            }
        }
        Err(Self::TOO_SMALL)
    }
}

/// The value of the heap after those of `values`: the least that none of its options has.
const fn next_value(digits: &[Digit], values: &[u8]) -> Option<u8> {
    let (heap, mut seen, mut take) = (values.len(), [false; 256], 0);
    while take < digits.len() && take <= heap {
        let (digit, left) = (digits[take], heap - take);
        if left == 0 && digit.leaves_nothing() {
            seen[0] = true;
        }
        if left > 0 && digit.leaves_one() {
            seen[values[left] as usize] = true;
        }
        let mut part = 1;
        while digit.leaves_two() && part <= left / 2 {
            seen[(values[part] ^ values[left - part]) as usize] = true;
            part += 1;
        }
        take += 1;
    }
    let mut value = 0;
    while value < seen.len() && seen[value] {
        value += 1;
    }
    if value < seen.len() { Some(value as u8) } else { None }
}

/// The least period that `values` prove, by the theorems above.
const fn proved_period(digits: &[Digit], values: &[u8]) -> Option<Period> {
    let (is_set, largest, mut length) = (Code::new(digits).is_subtraction(), digits.len() - 1, 1);
    while length < values.len() {
        // The heaps `first..end` are like the heaps `length` larger, which end the table.
        let end = values.len() - length;
        let mut first = end;
        while first > 0 && values[first - 1] == values[first - 1 + length] {
            first -= 1;
        }
        // Guy and Smith's theorem is false for a preperiod of 0, as 0.04 shows.
        let from = if first == 0 { 1 } else { first };
        let needed = if is_set { first + largest } else { 2 * from + length + largest };
        if end >= needed {
            return Some(Period::new(first as u64, length as u64));
        }
        length += 1;
    }
    None
}

impl<const N: usize> fmt::Debug for FixedValues<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FixedValues").field("period", &self.period).finish_non_exhaustive()
    }
}

/// A [`FixedValues`] of any size, borrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedTable<'a> {
    digits: &'a [Digit],
    values: &'a [u8],
    period: &'a Period,
}

impl<'a> FixedTable<'a> {
    pub(crate) const fn code(self) -> Code<'a> {
        Code::new(self.digits)
    }

    pub(crate) const fn period(self) -> Period {
        *self.period
    }

    pub(crate) const fn value(self, heap: u64) -> Nimber {
        Nimber::new(self.values[self.period.fold(heap) as usize] as u64)
    }
}
