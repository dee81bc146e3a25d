//! The one public type for every rule: how to state one, and how it reads and prints.

mod strategies;
#[cfg(feature = "alloc")]
mod tables;
mod verbs;

use core::fmt;
use core::ops::RangeInclusive;

pub use verbs::Solver;

#[cfg(any(doc, feature = "alloc"))]
use crate::error::Error;
use crate::error::Result;
use crate::move_range::MoveRange;
use crate::rule::{self, Rule};
#[cfg(feature = "alloc")]
use crate::rule::{CustomRule, MoveSet, Octal, Rest, Sequence};

/// The rule of a take-away game. Every kind of rule is asked and played with the same verbs.
///
/// | To learn | Call | And get |
/// |---|---|---|
/// | who wins one heap | [`can_win`](Self::can_win) | `bool` |
/// | who wins, or how, with several heaps | [`position`](Self::position), [`misere_position`](Self::misere_position) | [`Position`](crate::Position) |
/// | win or lose, for heaps up to a bound | [`outcomes`](Self::outcomes) | [`Outcomes`](crate::Outcomes) |
/// | Grundy values up to a bound | [`values`](Self::values) | [`Values`](crate::Values) |
/// | the pattern of every heap, where a theorem can prove it | [`solve`](Self::solve), [`solve_outcomes`](Self::solve_outcomes) | the same two |
/// | values, a slice of work at a time, with checkpoints | [`search`](Self::search), [`resume`](Self::resume) | [`Search`](crate::Search) |
/// | who wins each single heap in misère play | [`misere_outcomes`](Self::misere_outcomes), [`solve_misere_outcomes`](Self::solve_misere_outcomes) | [`Outcomes`](crate::Outcomes) |
/// | misère play of every sum of heaps | [`misere_quotient`](Self::misere_quotient) | [`Quotient`](crate::Quotient) |
///
/// They run under [`Limits::DEFAULT`](crate::Limits::DEFAULT); see
/// [`with_limits`](Self::with_limits). Ranges and Nim need no allocator, and the other rules need
/// `alloc` or [`FixedValues`](crate::FixedValues).
///
/// A game is read from text by [`FromStr`](#impl-FromStr-for-Game), and prints as text that reads
/// back. A set equals the same moves stated as a range or as an octal code. A game made by
/// [`sequence`](Self::sequence) or [`custom`](Self::custom) is made of your code, so it has no such
/// text, and equals only itself and its clones.
///
/// ```
/// # #[cfg(feature = "alloc")] {
/// use nim_game::Game;
///
/// let game: Game = "{4, 3, 1}".parse()?;
/// assert_eq!(game, Game::subtraction([1, 3, 4])?);
/// assert_eq!(game.to_string(), "1,3,4");
/// assert!(!game.can_win(7_000_000_000_000_000_002)?);
/// # }
/// # Ok::<(), nim_game::Error>(())
/// ```
///
/// # Saving a game in progress
/// The feature `serde` saves the plain values, with or without an allocator. These forms will not
/// change, and reading one checks what the type's constructor checks.
///
/// | Type | In JSON |
/// |---|---|
/// | `Game` | `"1,3,4"`: its text. One with none is refused. Without `alloc`, only a range loads. |
/// | [`Move`](crate::Move) | `{"index":0,"left":7,"right":2}`, with 0 for no heap |
/// | [`Played`](crate::Played) | `{"move":{…},"heap_before":10}` |
/// | [`Rest`](crate::Rest) | `{"smaller":2,"larger":7}` |
/// | [`Nimber`](crate::Nimber) | `5` |
/// | [`MoveRange`] | `{"min":1,"max":3}` |
/// | [`Period`](crate::Period) | `{"preperiod":8,"length":3}` |
/// | [`Growth`](crate::Growth) | `{"preperiod":0,"length":4,"saltus":2}` |
/// | [`Verdict`](crate::Verdict) | `"WrongAnswer"` |
///
/// JavaScript rounds a JSON number past 2⁵³, so pass it larger heaps as text. With `alloc`, a binary
/// format must be able to load a `String`: `bincode` then needs its own feature `alloc`.
///
/// A saved game is the rule, the heaps, whether play is misère, and the moves to undo:
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "serde"))] {
/// use nim_game::{Game, Move, Played};
///
/// let mut position = Game::KAYLES.misere_position([12])?;
/// let history = [position.play(Move::split(0, 7, 3))?, position.play(position.take(1, 1)?)?];
/// let json = serde_json::to_string(&(Game::KAYLES, position.heaps(), true, history))?;
///
/// let (game, heaps, misere, history): (Game, Vec<u64>, bool, Vec<Played>) =
///     serde_json::from_str(&json)?;
/// let mut position = if misere { game.misere_position(heaps)? } else { game.position(heaps)? };
/// for &played in history.iter().rev() {
///     position.undo(played)?;
/// }
/// assert_eq!(position.heaps(), [12]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rule: Rule,
    /// Whether it is a subtraction game that was stated as an octal code, and so prints as one.
    as_code: bool,
}

// The constants are literals, with no call in them. The compiler then sees that they have nothing to
// drop, so that `&Game::SQUARES` is `'static`.
impl Game {
    /// Plain Nim: take any number. The game of [`can_win_nim`](crate::can_win_nim) is
    /// `range(1..=3)`.
    pub const NIM: Self = Self { rule: Rule::Range(MoveRange::NIM), as_code: false };

    /// The most moves that a set may list, repeats included: 4,194,304. A range has no limit.
    pub const MAX_MOVES: usize = rule::MAX_MOVES;

    /// Take any number in `moves`, a range of any width. See also [`MoveRange`].
    ///
    /// A heap below the least move has no move, so stones can be left over, and in misère play it is
    /// the last *move* that loses. A game in which such a heap may be taken whole, as in Batnum, is
    /// an [`octal`](Self::octal) code with a 1 for each short take and a 3 for each move: for 2 to
    /// 4, `0.1333`.
    ///
    /// # Errors
    /// [`Error::Rule`] if the range is reversed or holds 0.
    pub fn range(moves: RangeInclusive<u64>) -> Result<Self> {
        MoveRange::new(moves).map(Self::from)
    }

    /// Whether a move may leave two heaps. It is `true` for every [`custom`](Self::custom) rule.
    pub fn may_split(&self) -> bool {
        self.rule.legal().may_split()
    }

    const fn new(rule: Rule) -> Self {
        Self { rule, as_code: false }
    }

    /// The moves of a range, a set or an all-but game, as increasing runs.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        self.rule.runs()
    }

    /// Whether it prints as text that reads back, as every game does that needs no allocator.
    #[cfg(feature = "serde")]
    pub(crate) fn has_text(&self) -> bool {
        self.rule.has_text()
    }
}

#[cfg(feature = "alloc")]
impl Game {
    /// Take 1, 4, 9, 16, … (LeetCode 1510).
    pub const SQUARES: Self = Self { rule: Rule::Sequence(Sequence::SQUARES), as_code: false };
    /// Take 1, 2, 4, 8, ….
    pub const POWERS_OF_TWO: Self =
        Self { rule: Rule::Sequence(Sequence::POWERS_OF_TWO), as_code: false };
    /// Take 1, 2, 3, 5, 8, …. Not Fibonacci Nim, where a move depends on the one before.
    pub const FIBONACCI: Self = Self { rule: Rule::Sequence(Sequence::FIBONACCI), as_code: false };
    /// Take 2, 3, 5, 7, 11, ….
    pub const PRIMES: Self = Self { rule: Rule::Sequence(Sequence::PRIMES), as_code: false };
    /// Kayles, 0.77: knock down one pin of a row, or two neighbours.
    pub const KAYLES: Self = Self { rule: Rule::Octal(Octal::KAYLES), as_code: false };
    /// Dawson's chess, 0.137.
    pub const DAWSONS_CHESS: Self =
        Self { rule: Rule::Octal(Octal::DAWSONS_CHESS), as_code: false };
    /// Dawson's Kayles, 0.07: knock down two neighbours (Project Euler 306).
    pub const DAWSONS_KAYLES: Self =
        Self { rule: Rule::Octal(Octal::DAWSONS_KAYLES), as_code: false };
    /// Officers, 0.6, which has no known period.
    pub const OFFICERS: Self = Self { rule: Rule::Octal(Octal::OFFICERS), as_code: false };
    /// Treblecross, 0.007, which has no known period. A strip of n cells is a heap of n + 2.
    pub const TREBLECROSS: Self = Self { rule: Rule::Octal(Octal::TREBLECROSS), as_code: false };
    /// Grundy's game: split a heap into two unequal heaps.
    pub const GRUNDY: Self = Self { rule: Rule::Octal(Octal::GRUNDY), as_code: false };

    /// The most digits after the point of an octal code, trailing zeros aside: 1,000.
    pub const MAX_OCTAL_DIGITS: usize = rule::MAX_OCTAL_DIGITS;

    /// Take any one of `moves`, given in any order.
    ///
    /// # Errors
    /// [`Error::Rule`] for no moves, a move of 0, or more than [`MAX_MOVES`](Self::MAX_MOVES).
    pub fn subtraction(moves: impl IntoIterator<Item: core::borrow::Borrow<u64>>) -> Result<Self> {
        MoveSet::new(each_alone(moves)).map(Rule::from_set).map(Self::new)
    }

    /// Take any number but those in `left_out`. The values grow for ever, as those of Nim do, and
    /// [`solve`](Self::solve) proves their [`Growth`](crate::Growth).
    ///
    /// # Errors
    /// [`Error::Rule`] for a 0, or more than [`MAX_MOVES`](Self::MAX_MOVES) numbers.
    ///
    /// # Example
    /// ```
    /// let solved = nim_game::Game::all_but([2, 3, 7])?.solve()?;
    /// assert_eq!(solved.growth().unwrap().to_string(), "preperiod 0, period 4, saltus 2");
    /// assert_eq!(solved.value(1_000_000)?.get(), 500_000);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn all_but(left_out: impl IntoIterator<Item: core::borrow::Borrow<u64>>) -> Result<Self> {
        MoveSet::all_but(each_alone(left_out)).map(Rule::from_set).map(Self::new)
    }

    /// Take any one of `moves`, an increasing sequence that need not end.
    ///
    /// A question about heaps up to n reads it as far as the first move past n, and trusts the rest
    /// to be larger. A move may repeat, as in 1, 1, 2, 3, 5. For moves in any order, use
    /// [`subtraction`](Self::subtraction).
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
    pub fn sequence<I>(moves: I) -> Result<Self>
    where
        I: IntoIterator<Item = u64>,
        I::IntoIter: Clone + Send + Sync + 'static,
    {
        Sequence::new(moves.into_iter()).map(|moves| Self::new(Rule::Sequence(moves)))
    }

    /// The game with an octal code, such as `"0.77"` or `"4.344"`.
    ///
    /// The digit at place k says how k stones may be taken from a heap. It is the sum of 1 (leaving
    /// nothing), 2 (leaving one heap) and 4 (leaving two). A 4 before the point allows a split that
    /// takes nothing. A code of only 0s and 3s is a subtraction game, and does all that its set does.
    ///
    /// Two of CGSuite's notations are read too. Such a code may end in `[3]`, for 3s without end:
    /// `0.[3]` is Nim, and `0.3003330[3]` is all but 2, 3 and 7. `4!.0` is Grundy's game.
    ///
    /// # Errors
    /// [`Error::Rule`] for a digit 8 or 9, anything but 0 or 4 before the point, a code with no
    /// moves, or more than [`MAX_OCTAL_DIGITS`](Self::MAX_OCTAL_DIGITS).
    pub fn octal(code: &str) -> Result<Self> {
        Self::stated(Rule::parse_code(code)?)
    }

    /// A rule of your own: `options(n)` lists what a heap of n can become.
    ///
    /// Every heap left must be smaller than n, or a question gives [`Error::NoProgress`]. The same
    /// n must always give the same list. Heap 0 has no moves, and is never asked about.
    ///
    /// [`can_win`](Self::can_win) and [`position`](Self::position) work out only the heaps that can
    /// be reached, if those are few; otherwise the rule is asked about every smaller heap. For a
    /// closure that borrows, or a move that leaves more than two heaps, see [`tabulate`](crate::tabulate).
    /// For a state that is no single heap, such as a pair, see [`StateGame`](crate::StateGame).
    ///
    /// # Errors
    /// None here. A fault in the rule is an error of the question that meets it.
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
    pub fn custom<F, I>(options: F) -> Result<Self>
    where
        F: Fn(u64) -> I + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        Ok(Self::new(Rule::Custom(CustomRule::new(options))))
    }

    /// The game of a rule that was read from text, and remembers to print as a code.
    fn stated(rule: Rule) -> Result<Self> {
        let Rule::Octal(octal) = rule else { return Ok(Self::new(rule)) };
        let rule = Rule::from_octal(octal)?;
        Ok(Self { as_code: rule.runs().is_some(), rule })
    }
}

/// Each move as a run of one.
#[cfg(feature = "alloc")]
fn each_alone(
    moves: impl IntoIterator<Item: core::borrow::Borrow<u64>>,
) -> impl Iterator<Item = Result<MoveRange>> {
    let moves = moves.into_iter().map(|take| *core::borrow::Borrow::borrow(&take));
    moves.map(|take| MoveRange::new(take..=take))
}

/// Reads a rule. Needs `alloc`.
///
/// | Kind | Text |
/// |---|---|
/// | A set | `1,3,4`, `{1, 3, 4}`, `[1,3,4]`, `1 3 4`, `4;3;1`, `1, 3 or 4`, `1,3-4`, `1,3..=4`, `1,2,10^15`, `2,4,6,...,20` |
/// | A range | `1..=3`, `1-3`, `1 to 3`, `1, 2, ..., 10`, `2..` with no upper end; never `1..3`, which readers disagree on |
/// | An all-but game | `all but 2,3,7`, `1,4,6..` |
/// | An octal code | `0.77`, `.77`, `0·77`, `4.344`; CGSuite's `0.[3]`, `0.3003330[3]` and `4!.0` |
/// | A name | `nim`, `squares`, `primes`, `powers-of-two`, `fibonacci`, `kayles`, `dawsons-chess`, `dawsons-kayles`, `officers`, `treblecross`, `grundy` |
///
/// Numbers are read as by [`parse_heap`](crate::parse_heap), but a dash between two of them makes a
/// range. A comma always separates moves, so `1,500` is two of them, and a number alone is a set of
/// one move. But `0.3E3` alone is refused, since it is a hexadecimal code too. Names ignore case and
/// punctuation, and full-width characters are read as the plain ones.
#[cfg(feature = "alloc")]
impl core::str::FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::stated(Rule::parse(text)?)
    }
}

/// How a game prints does not matter.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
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
        Game::new(Rule::Range(self))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(runs) = self.runs().filter(|_| self.as_code) else { return self.rule.fmt(f) };
        // The digit at each place is 3 for a move, and otherwise 0.
        f.write_str("0.")?;
        let mut place = 1;
        for run in runs {
            (place..run.min()).try_for_each(|_| f.write_str("0"))?;
            (run.min()..=run.max()).try_for_each(|_| f.write_str("3"))?;
            place = run.max() + 1;
        }
        Ok(())
    }
}
