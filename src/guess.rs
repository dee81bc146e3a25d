//! Patterns that fit a table, and that nothing proves.

pub(crate) mod halves;
mod number;
pub(crate) mod rounds;
#[allow(dead_code)]
mod shape;
mod text;
pub(crate) mod words;

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::convert::Infallible;
use core::ops::RangeInclusive;

use crate::error::{Error, Fault, Result};
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::table::{Outcomes, Values};
use halves::Halves;
use number::Number;
use rounds::Rounds;
pub(crate) use shape::{Clause, Linear, Periodic, Recurrence, Shape};

/// The fewest heaps that a pattern must predict. The first 25 values of the game of squares repeat
/// with period 5, which predicts 20, and they never do so again.
const LEAST_PREDICTED: usize = 24;

/// The simplest pattern that fits a table. **Nothing proves it** past that table.
///
/// | Old | After some exceptions at the start | Example |
/// |---|---|---|
/// | It repeats | G(n + p) = G(n) | Kayles |
/// | It grows | G(n + p) = G(n) + s, where s may depend on n mod p | Lasker's Nim |
/// | It halves | Each G(dk + r) is ak + b, or that plus c·G(uk + v), with u < d ≤ 32 | Take at most a half, or a third; the ruler game |
///
/// A pattern must predict most of the table, and at least 24 heaps. A period must be seen three
/// times, and the heaps after the last exception must far outnumber those between two exceptions.
/// 2,000 values are enough for the usual games.
///
/// It prints as its rule in words, after `unproved` and the heaps that it fits. Needs `alloc`.
///
/// ```
/// use nim_game::{Game, Rest};
///
/// // Take at most half of the heap (UVa 1482).
/// let game = Game::custom(|n| (1..=n / 2).map(move |take| Rest::one(n - take)))?;
/// let guess = game.values(2000)?.guess()?;
/// assert_eq!(guess.value(2 * 10u64.pow(18))?.get(), 10u64.pow(18));
/// assert_eq!(
///     guess.to_string(),
///     "unproved, fits 2001 heaps (0 to 2000): G(2k) = k, G(2k + 1) = G(k)",
/// );
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Guess {
    first: u64,
    last: u64,
    /// If not, an entry is 1 for a win and 0 for a loss.
    has_values: bool,
    /// The entries from `first` on that come before the shape holds.
    early: Vec<u64>,
    shape: Old,
    pattern: Shape,
}

/// How the entries go on after the early ones.
#[derive(Clone, PartialEq, Eq)]
enum Old {
    Rounds(Rounds),
    Halves(Halves),
}

/// A shape that holds for all of a table but its `early` first entries.
struct Fit {
    shape: Old,
    early: usize,
    /// How many numbers it takes to state, with the early ones.
    size: usize,
}

impl Guess {
    /// The most heaps that a guess reads: 2²⁴.
    pub const MAX_HEAPS: usize = 1 << 24;

    /// Guesses from the Grundy values of heaps `first`, `first + 1`, …: integers of any type, or
    /// [`Nimber`]s, or references to those.
    ///
    /// # Errors
    /// - [`Error::NoPattern`] if the table is valid and shows none.
    /// - [`Error::ValueOverflow`] for a value that is not a `u64`.
    /// - [`Error::Rule`] if there are no values, or more than [`MAX_HEAPS`](Self::MAX_HEAPS), or
    ///   if they run past heap `u64::MAX`.
    ///
    /// # Complexity
    /// Linear time, and a copy of the table.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Error, Guess};
    ///
    /// let ruler = Guess::from_values(1, (1..=100u32).map(|n| 1 << n.trailing_zeros()))?;
    /// assert_eq!(ruler.value(3 << 60)?.get(), 1 << 60);
    /// assert!(matches!(ruler.value(0), Err(Error::BeforeTable { .. })));
    /// assert!(matches!(Guess::from_values(0, [0, 1, 0, 1]), Err(Error::NoPattern { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_values(first: u64, values: impl IntoIterator<Item: Number>) -> Result<Self> {
        Self::read(first, true, values.into_iter().map(|value| value.widen()))
    }

    /// Guesses from whether the player to move wins heaps `first`, `first + 1`, …. Such a guess
    /// has no Grundy values.
    ///
    /// # Errors
    /// As for [`from_values`](Self::from_values).
    pub fn from_outcomes(first: u64, wins: impl IntoIterator<Item: Borrow<bool>>) -> Result<Self> {
        Self::read(first, false, wins.into_iter().map(|wins| *wins.borrow()))
    }

    /// The guessed Grundy value of `heap`, in O(log `heap`).
    ///
    /// # Errors
    /// - [`Error::BeforeTable`] below the first heap given.
    /// - [`Error::ValueOverflow`] if the value is not a `u64`.
    /// - [`Error::Unsupported`] if the guess was made from outcomes.
    pub fn value(&self, heap: u64) -> Result<Nimber> {
        if !self.has_values {
            return Err(Error::unsupported(
                "a guess from outcomes has no Grundy values; ask who wins, or guess from values",
            ));
        }
        let value = self.entry(heap)?.try_into();
        value.map(Nimber::new).map_err(|_| Error::ValueOverflow { heap })
    }

    /// Whether the player to move is guessed to win from `heap`, in O(log `heap`).
    ///
    /// # Errors
    /// [`Error::BeforeTable`] below the first heap given, and [`Error::ValueOverflow`] where the
    /// pattern falls below 0. A value past `u64::MAX` is a win.
    pub fn can_win(&self, heap: u64) -> Result<bool> {
        Ok(self.entry(heap)? != 0)
    }

    /// The heaps of the table. The guess is right for these, and unproved for any other.
    pub fn heaps(&self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    /// Whether it was made from Grundy values, and not from outcomes.
    pub fn has_values(&self) -> bool {
        self.has_values
    }

    /// The first heap at which the shape holds.
    pub(crate) fn start(&self) -> u64 {
        self.first + self.early.len() as u64
    }

    /// How the entries go on from [`start`](Self::start).
    #[allow(dead_code)]
    pub(crate) fn pattern(&self) -> Shape<&Periodic, &Recurrence> {
        match &self.pattern {
            Shape::Periodic(periodic) => Shape::Periodic(periodic),
            Shape::Recurrence(recurrence) => Shape::Recurrence(recurrence),
            Shape::Rounds(never) | Shape::Halves(never) => match *never {},
        }
    }

    /// The pattern under its former names.
    pub(crate) fn shape(&self) -> Shape<Infallible, Infallible, &Rounds, &Halves> {
        match &self.shape {
            Old::Rounds(rounds) => Shape::Rounds(rounds),
            Old::Halves(halves) => Shape::Halves(halves),
        }
    }

    pub(crate) fn entry(&self, heap: u64) -> Result<u128> {
        if heap < self.first {
            return Err(Error::BeforeTable { heap, first: self.first });
        }
        let early = |heap: u64| self.early[(heap - self.first) as usize];
        match &self.shape {
            _ if heap < self.start() => Ok(early(heap).into()),
            Old::Rounds(rounds) => Ok(rounds.entry(heap - self.start())),
            Old::Halves(halves) => {
                halves.entry(heap, self.start(), early).ok_or(Error::ValueOverflow { heap })
            }
        }
    }

    fn read(
        first: u64,
        has_values: bool,
        entries: impl IntoIterator<Item: TryInto<u64>>,
    ) -> Result<Self> {
        let mut meter = Meter::new(Limits::DEFAULT);
        let mut table = Vec::new();
        for entry in entries {
            let heap = first.checked_add(table.len() as u64).ok_or(Fault::TableEnd.error())?;
            let entry = entry.try_into().map_err(|_| Error::ValueOverflow { heap })?;
            append(&mut table, entry, &mut meter)?;
        }
        Self::find(first, has_values, &table, &mut meter)
    }

    fn find(first: u64, has_values: bool, table: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let heaps = table.len() as u64;
        let span = heaps.checked_sub(1).ok_or(Fault::EmptyTable.error())?;
        let last = first.checked_add(span).ok_or(Fault::TableEnd.error())?;
        let rounds = rounds::find(table, meter)?;
        // A sequence that halves can repeat a few times by accident, but not eight.
        let halves = match &rounds {
            Some(fit) if fit.size <= table.len() / 8 => None,
            _ => halves::find(first, table, meter)?,
        };
        let simplest = rounds.into_iter().chain(halves).min_by_key(|fit| fit.size);
        let Fit { shape, early, .. } =
            simplest.ok_or(Error::NoPattern { heaps, refuted_at: None })?;
        let pattern = match shape.clone() {
            Old::Rounds(Rounds { round, gains }) => {
                Shape::Periodic(Periodic { first_period: round, saltus: gains })
            }
            Old::Halves(Halves { laws }) => {
                let clause = |halves::Law { class, factor, smaller, added }| Clause {
                    modulus: class.modulus,
                    residue: class.residue,
                    factor,
                    smaller,
                    added,
                };
                Shape::Recurrence(Recurrence { clauses: laws.into_iter().map(clause).collect() })
            }
        };
        Ok(Self { first, last, has_values, early: meter.copy(&table[..early])?, shape, pattern })
    }
}

/// Adds an entry to a table, which may not outgrow what a guess reads.
fn append(table: &mut Vec<u64>, entry: u64, meter: &mut Meter<'_>) -> Result<()> {
    if table.len() == Guess::MAX_HEAPS {
        return Err(Fault::TableLength(Guess::MAX_HEAPS).error());
    }
    meter.charge_steps(1)?;
    meter.push(table, entry)
}

impl Values {
    /// An unproved pattern for the heaps past this table. It reads the first
    /// [`Guess::MAX_HEAPS`] heaps at most. Needs `alloc`.
    ///
    /// # Errors
    /// [`Error::NoPattern`] if they show none.
    pub fn guess(&self) -> Result<Guess> {
        Guess::from_values(0, self.iter().take(Guess::MAX_HEAPS))
    }
}

impl Outcomes {
    /// An unproved pattern for the heaps past this table. It reads the first
    /// [`Guess::MAX_HEAPS`] heaps at most. Needs `alloc`.
    ///
    /// # Errors
    /// [`Error::NoPattern`] if they show none.
    pub fn guess(&self) -> Result<Guess> {
        Guess::from_outcomes(0, self.iter().take(Guess::MAX_HEAPS))
    }
}
