//! What is wrong with a rule, and where.

use core::fmt;

/// What is wrong with a rule or a number. The message names the token and the cause.
///
/// ```
/// # use nim_game::MoveRange;
/// let error = MoveRange::new(0..=3).unwrap_err();
/// assert_eq!(error.to_string(), "a move of 0 takes nothing; moves start at 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{token}{fault}")]
pub struct RuleError {
    token: Token,
    fault: Fault,
}

impl RuleError {
    /// The text at fault, cut to its first 24 bytes. That of a rule has full-width characters and
    /// the like in their plain forms. Empty if the rule was not given as text.
    pub fn token(&self) -> &str {
        self.token.as_str()
    }
}

/// The cause of a [`RuleError`]. Each message says what is wrong and, if it can, what to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Fault {
    #[error("the rule has no moves")]
    NoMoves,
    #[error("a move of 0 takes nothing; moves start at 1")]
    Zero,
    #[error("a number of stones cannot be negative")]
    Negative,
    #[error("a number of stones cannot be fractional; write a whole number, with no point")]
    Fractional,
    #[error("the number is too large; the largest is {}", u64::MAX)]
    Overflow,
    #[error("not a number; write one as 1000, 1_000, 1e3 or 10^3")]
    NotANumber,
    #[error(
        "a leading zero is ambiguous; a comma separates moves, and an octal code needs its point"
    )]
    LeadingZero,
    #[error("not a number or a game; try 1,3,4 or 1..=3 or 0.77 or a name such as kayles")]
    UnknownGame,
    #[error("the range is reversed; write {1}..={0}")]
    Reversed(u64, u64),
    #[error("readers disagree on whether {1} is in the range; write {0}..={1} to include it")]
    HalfOpen(u64, u64),
    #[error("a range needs a number at each end, as in 1..=3, or ends in two dots, as in 6..")]
    OpenRange,
    #[error(
        "the dots are ambiguous; put three or more moves that rise evenly before them, as in 2,4,6,...,20"
    )]
    UnclearDots,
    #[error("the dots have no end; put the last move after them, as in 2,4,6,...,20")]
    EndlessDots,
    #[error("the end is not on the step: the moves go up by {0}, and the last below it is {1}")]
    EndOffStep(u64, u64),
    #[error("the end is below {0}, the move before the dots")]
    EndTooLow(u64),
    #[error(
        "ambiguous between a range and a difference; write the move as {0}, or a range with ..="
    )]
    RangeOrDifference(u64),
    #[error("ambiguous between one number and two; write 1500 for one move, or 1, 500 for two")]
    GroupedDigits,
    #[error("ambiguous between a sum and two moves; drop the space, or put a comma")]
    LoosePlus,
    #[error("the bracket is never closed")]
    Unclosed,
    #[error("unexpected bracket; one pair may stand around the whole rule")]
    StrayBracket,
    #[error(
        "more than {0} moves; only one range on its own (`Game::range`) or an all-but game has more"
    )]
    TooManyMoves(usize),
    #[error("a sequence of moves must increase, but {1} follows {0}")]
    Decreasing(u64, u64),
    #[error("a sequence of moves must increase, but this one still repeats {0} after {1} moves")]
    Stuck(u64, usize),
    #[error("not an octal code, which is digits around a point, as in 0.77")]
    NotOctal,
    #[error("an octal code needs a point, as in 0.77, and a set cannot hold a move of 0")]
    OctalComma,
    #[error("hexadecimal codes are not supported; an octal code has digits 0 to 7")]
    Hexadecimal,
    #[error(
        "ambiguous between a hexadecimal code, which is not supported, and a move; write the move as {0}"
    )]
    HexadecimalOrMove(u64),
    #[error(
        "repeating codes are not supported, but for digits 0 and 3 that end in [3], as in 0.303[3]"
    )]
    Repeating,
    #[error("codes with a ! are not supported, but for 4!.0, which is Grundy's game")]
    UnequalMark,
    #[error("an octal code has digits 0 to 7, not {0}")]
    OctalDigit(u8),
    #[error("a move cannot be fractional, and an octal code has 0 or 4 before the point")]
    OctalLead,
    #[error("an octal code has at most {0} digits after the point")]
    OctalLength(usize),
    #[error("not a language; write rust, cpp or python")]
    UnknownLanguage,
    #[error("not a prefix for a name; write ASCII letters, digits and _, with no digit first")]
    NotAPrefix,
    #[error("the table has no values")]
    EmptyTable,
    #[error("a guess reads at most {0} values")]
    TableLength(usize),
    #[error("the table runs past the last heap, {}", u64::MAX)]
    TableEnd,
    #[error("on line {0}, {1}")]
    TableText(u32, &'static str),
    #[error(
        "the list has {found} value{}, but the heaps {first} to {last} need {}",
        if *.found == 1 { "" } else { "s" },
        (u128::from(*.last) + 1).saturating_sub(u128::from(*.first))
    )]
    TableCount { found: u32, first: u64, last: u64 },
    #[error("{0}")]
    TableEnds(&'static str),
}

impl Fault {
    /// The error of a rule that was not given as text.
    pub(crate) const fn error(self) -> super::Error {
        super::Error::Rule(RuleError { token: Token::EMPTY, fault: self })
    }

    /// The error of a token in a text.
    #[cold]
    pub(crate) fn at(self, token: &str) -> super::Error {
        super::Error::Rule(RuleError { token: Token::new(token), fault: self })
    }
}

/// The start of a text, stored inline so that errors need no allocator and work in `const`.
#[derive(Clone, PartialEq, Eq)]
struct Token {
    bytes: [u8; Self::CAPACITY],
    len: u8,
    cut: bool,
}

impl Token {
    const CAPACITY: usize = 24;
    const EMPTY: Self = Self { bytes: [0; Self::CAPACITY], len: 0, cut: false };

    fn new(text: &str) -> Self {
        let len = (0..=Self::CAPACITY).rfind(|&len| text.is_char_boundary(len)).unwrap_or(0);
        let mut bytes = [0; Self::CAPACITY];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { bytes, len: len as u8, cut: len < text.len() }
    }

    fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len == 0 {
            return Ok(());
        }
        let more = if self.cut { "…" } else { "" };
        write!(f, "`{}{more}`: ", self.as_str().escape_debug())
    }
}
