//! The one public type for every rule, and its constructors.

use core::fmt;
use core::ops::RangeInclusive;
use core::panic::{RefUnwindSafe, UnwindSafe};

#[cfg(feature = "alloc")]
use super::{CustomRule, MoveSet, Octal, Rest, sequence::Sequence};
use super::{MoveRange, Rule};
use crate::Error;
use crate::limits::Meter;

/// The rule of a take-away game. Every kind of rule is asked and played with the same verbs.
///
/// | To learn | Call | And get |
/// |---|---|---|
/// | who wins one heap | [`can_win`](Self::can_win) | `bool` |
/// | who wins, or how, with several heaps | [`position`](Self::position) | [`Position`](crate::Position) |
/// | win or lose, for heaps up to a bound | [`outcomes`](Self::outcomes) | [`Outcomes`](crate::Outcomes) |
/// | Grundy values up to a bound | [`values`](Self::values) | [`Values`](crate::Values) |
/// | the pattern of every heap, where a theorem can prove it | [`solve`](Self::solve), [`solve_outcomes`](Self::solve_outcomes) | the same two |
///
/// They run under [`Limits::DEFAULT`](crate::Limits::DEFAULT); see
/// [`with_limits`](Self::with_limits). Ranges and Nim need no allocator, and the other rules need
/// `alloc`.
///
/// A game is read from text by [`FromStr`](#impl-FromStr-for-Game), and prints as text that reads
/// back. One made by [`sequence`](Self::sequence) or [`custom`](Self::custom) holds code, so it
/// has no such text and equals no game, not even itself.
///
/// ```
/// use nim_game::Game;
///
/// let game: Game = "{4, 3, 1}".parse()?;
/// assert_eq!(game, Game::subtraction([1, 3, 4])?);
/// assert_eq!(game.to_string(), "1,3,4");
/// assert!(!game.can_win(7_000_000_000_000_000_002)?);
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Rule(Rule),
    #[cfg(feature = "alloc")]
    Sequence(Sequence),
}

impl Game {
    /// Plain Nim: take any number. The game of [`can_win_nim`](crate::can_win_nim) is
    /// `range(1..=3)`.
    pub const NIM: Self = MoveRange::NIM.to_game();

    /// The most moves that a set may list, repeats included: 4,194,304. A range has no limit.
    pub const MAX_MOVES: usize = 1 << 22;

    /// Take any number in `moves`, a range of any width. See also [`MoveRange`].
    ///
    /// # Errors
    /// [`Error::Rule`] if the range is reversed or holds 0.
    pub fn range(moves: RangeInclusive<u64>) -> Result<Self, Error> {
        MoveRange::new(moves).map(Self::from)
    }

    /// The rule for heaps up to `last`.
    pub(crate) fn rule_up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Rule, Error> {
        match &self.0 {
            Kind::Rule(rule) => rule.up_to(last, meter),
            #[cfg(feature = "alloc")]
            Kind::Sequence(moves) => moves.up_to(last, meter).map(Rule::from_set),
        }
    }

    /// The moves of a finite subtraction game, as increasing runs.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        match &self.0 {
            Kind::Rule(rule) => rule.runs(),
            #[cfg(feature = "alloc")]
            Kind::Sequence(_) => None,
        }
    }
}

#[cfg(feature = "alloc")]
impl Game {
    /// Take 1, 4, 9, 16, … (LeetCode 1510).
    pub const SQUARES: Self = Self(Kind::Sequence(Sequence::Squares));
    /// Take 1, 2, 4, 8, ….
    pub const POWERS_OF_TWO: Self = Self(Kind::Sequence(Sequence::PowersOfTwo));
    /// Take 1, 2, 3, 5, 8, …. Not Fibonacci Nim, where a move depends on the one before.
    pub const FIBONACCI: Self = Self(Kind::Sequence(Sequence::Fibonacci));
    /// Kayles, 0.77: knock down one pin of a row, or two neighbours.
    pub const KAYLES: Self = Self::splitting(Octal::KAYLES);
    /// Dawson's chess, 0.137.
    pub const DAWSONS_CHESS: Self = Self::splitting(Octal::DAWSONS_CHESS);
    /// Dawson's Kayles, 0.07: knock down two neighbours (Project Euler 306).
    pub const DAWSONS_KAYLES: Self = Self::splitting(Octal::DAWSONS_KAYLES);
    /// Officers, 0.6, which has no known period.
    pub const OFFICERS: Self = Self::splitting(Octal::OFFICERS);
    /// Treblecross, 0.007, which has no known period. A strip of n cells is a heap of n + 2.
    pub const TREBLECROSS: Self = Self::splitting(Octal::TREBLECROSS);
    /// Grundy's game: split a heap into two unequal heaps.
    pub const GRUNDY: Self = Self::splitting(Octal::GRUNDY);

    /// The most digits after the point of an octal code, trailing zeros aside: 1,000.
    pub const MAX_OCTAL_DIGITS: usize = 1000;

    /// Take any one of `moves`, given in any order.
    ///
    /// # Errors
    /// [`Error::Rule`] for no moves, a move of 0, or more than [`MAX_MOVES`](Self::MAX_MOVES).
    pub fn subtraction(
        moves: impl IntoIterator<Item: core::borrow::Borrow<u64>>,
    ) -> Result<Self, Error> {
        let moves = moves.into_iter().map(|take| *core::borrow::Borrow::borrow(&take));
        let runs = moves.map(|take| MoveRange::new(take..=take));
        MoveSet::new(runs).map(Self::from_set)
    }

    /// Take any one of `moves`, an increasing sequence that need not end.
    ///
    /// A question about heaps up to n reads it as far as the first move past n, and trusts the rest
    /// to be larger. For moves in any order, use [`subtraction`](Self::subtraction).
    ///
    /// # Errors
    /// [`Error::Rule`] for no moves or a move of 0. A later question gives it too, if it reads a
    /// decrease or more than [`MAX_MOVES`](Self::MAX_MOVES) moves.
    ///
    /// # Example
    /// ```
    /// let cubes = nim_game::Game::sequence((1..).map(|k| k * k * k))?;
    /// assert!(cubes.can_win(8)?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn sequence<I>(moves: I) -> Result<Self, Error>
    where
        I: IntoIterator<Item = u64>,
        I::IntoIter: Clone + Send + Sync + 'static,
    {
        Sequence::new(moves.into_iter()).map(|moves| Self(Kind::Sequence(moves)))
    }

    /// The game with an octal code, such as `"0.77"` or `"4.344"`.
    ///
    /// The digit at place k says how k stones may be taken from a heap. It is the sum of 1 (leaving
    /// nothing), 2 (leaving one heap) and 4 (leaving two). A 4 before the point allows a split that
    /// takes nothing.
    ///
    /// # Errors
    /// [`Error::Rule`] for a digit 8 or 9, anything but 0 or 4 before the point, a code with no
    /// moves, or more than [`MAX_OCTAL_DIGITS`](Self::MAX_OCTAL_DIGITS).
    pub fn octal(code: &str) -> Result<Self, Error> {
        let code = super::number::trim(code);
        let not_a_code = || Err(crate::error::Fault::NotOctal.at(code));
        let rule = Octal::parse(code).unwrap_or_else(not_a_code);
        rule.map(Self::splitting)
    }

    /// A rule of your own: `options(n)` lists what a heap of n can become.
    ///
    /// Every heap left must be smaller than n, or a question gives [`Error::NoProgress`]. The same
    /// n must always give the same list. Heap 0 has no moves, and is never asked about.
    ///
    /// # Errors
    /// [`Error::AllocationFailed`], if there is no room for what the closure captures.
    ///
    /// # Examples
    /// The divisor game (LeetCode 1025), where a move subtracts a proper divisor:
    /// ```
    /// use nim_game::{Game, Rest};
    ///
    /// let game = Game::custom(|n| (1..n).filter(move |d| n % d == 0).map(move |d| Rest::one(n - d)))?;
    /// assert!(game.can_win(2)? && !game.can_win(3)?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    /// Lasker's Nim, where a move takes any number or splits a heap in two:
    /// ```
    /// use nim_game::{Game, Rest};
    ///
    /// let game = Game::custom(|n| {
    ///     let splits = (1..=n / 2).map(move |a| Rest::two(a, n - a));
    ///     (0..n).map(Rest::one).chain(splits)
    /// })?;
    /// assert!(game.values(8)?.iter().map(u64::from).eq([0, 1, 2, 4, 3, 5, 6, 8, 7]));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn custom<F, I>(options: F) -> Result<Self, Error>
    where
        F: Fn(u64) -> I + Clone + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        CustomRule::new(options).map(|rule| Self(Kind::Rule(Rule::Custom(rule))))
    }

    pub(super) fn from_set(set: MoveSet) -> Self {
        Self(Kind::Rule(Rule::from_set(set)))
    }

    pub(super) const fn splitting(rule: Octal) -> Self {
        Self(Kind::Rule(Rule::Octal(rule)))
    }
}

impl From<MoveRange> for Game {
    fn from(range: MoveRange) -> Self {
        range.to_game()
    }
}

impl MoveRange {
    /// This rule as a [`Game`], for positions of several heaps. It is `From`, in `const`.
    pub const fn to_game(self) -> Game {
        Game(Kind::Rule(Rule::Range(self)))
    }
}

// A user's code is only ever called through `&`, and the crate keeps no state beside it that a
// panic could leave half changed. Saying so keeps these traits the same under every feature.
impl UnwindSafe for Kind {}
impl RefUnwindSafe for Kind {}
impl UnwindSafe for Rule {}
impl RefUnwindSafe for Rule {}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Rule(Rule::Range(MoveRange::NIM)) => f.write_str("nim"),
            Kind::Rule(Rule::Range(range)) if range.count() == 1 => write!(f, "{}", range.min()),
            Kind::Rule(Rule::Range(range)) => range.fmt(f),
            #[cfg(feature = "alloc")]
            Kind::Rule(Rule::Set(set)) => set.fmt(f),
            #[cfg(feature = "alloc")]
            Kind::Rule(Rule::Octal(rule)) => rule.fmt(f),
            #[cfg(feature = "alloc")]
            Kind::Rule(Rule::Custom(_)) => f.write_str("a custom rule"),
            #[cfg(feature = "alloc")]
            Kind::Sequence(moves) => f.write_str(match moves {
                Sequence::Squares => "squares",
                Sequence::PowersOfTwo => "powers-of-two",
                Sequence::Fibonacci => "fibonacci",
                Sequence::Custom(_) => "a custom sequence",
            }),
        }
    }
}
