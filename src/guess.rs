//! From a table to a pattern that fits it, and that nothing proves.
//!
//! | File | Its job |
//! |---|---|
//! | `sample`, `text` | The table, from numbers or from text. |
//! | `shape` | What a guess can be, and the entry that it gives a heap. |
//! | `periodic`, `recurrence` | A search for each shape, and the evidence that it asks for. |
//! | `refute` | The test of a shape on its rule, past the table. |
//! | `words` | The guess as a sentence. |

mod periodic;
mod recurrence;
mod refute;
mod sample;
mod shape;
mod text;
pub(crate) mod words;

use core::borrow::Borrow;
use core::ops::RangeInclusive;

pub use sample::TableValue;
pub(crate) use shape::{Clause, Linear, Shape};

use crate::error::{Error, Result};
use crate::nimber::Nimber;
use crate::rule::Rule;
use crate::table::{Table, TableKind};
use sample::{EntryKind, Sample};
use shape::Fit;

/// The simplest pattern that fits a table. **Nothing proves it** past that table.
///
/// | Pattern | After some exceptions at the start | Example |
/// |---|---|---|
/// | It repeats | G(n + p) = G(n) | Kayles |
/// | It grows | G(n + p) = G(n) + s, where s may depend on n mod p | Lasker's Nim |
/// | It divides and conquers | Each G(dk + r) is ak + b, or that plus c·G(uk + v), with u < d ≤ 32 | Take at most a half, or a third; the ruler game |
///
/// A pattern must predict most of the table, and at least 24 heaps. A period must be seen three
/// times, and the heaps after the last exception must far outnumber those between two exceptions.
/// A last run of equal values is not taken for a constant where earlier runs keep growing. 2,000
/// values are enough for the usual games. [`Values::guess`](crate::Values::guess) and
/// [`Outcomes::guess`](crate::Outcomes::guess) know the rule too, and offer no pattern that they
/// can refute with it.
///
/// It prints as its rule in words, after `unproved` and the heaps that it fits. There `/` rounds
/// down. Long lists of heaps are cut short, and `{:#}` prints them whole. Needs `alloc`.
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
    fit: Fit,
    /// The last heap of the table.
    last: u64,
    kind: EntryKind,
}

impl Guess {
    /// The most heaps that a guess reads: 2²⁴.
    pub const MAX_HEAPS: usize = sample::MAX_HEAPS;

    /// Guesses from the Grundy values of heaps `first`, `first + 1`, …: integers of any type,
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
    pub fn from_values(first: u64, values: impl IntoIterator<Item: TableValue>) -> Result<Self> {
        let values = values.into_iter().map(|value| sample::Widen::widen(&value));
        Self::find(&Sample::collect(EntryKind::Value, first, values)?, None)
    }

    /// Guesses from whether the player to move wins heaps `first`, `first + 1`, …. Such a guess
    /// has no Grundy values.
    ///
    /// # Errors
    /// As for [`from_values`](Self::from_values).
    pub fn from_outcomes(first: u64, wins: impl IntoIterator<Item: Borrow<bool>>) -> Result<Self> {
        let wins = wins.into_iter().map(|wins| *wins.borrow());
        Self::find(&Sample::collect(EntryKind::Outcome, first, wins)?, None)
    }

    /// Guesses from a table as a program prints it, or as a spreadsheet saves it.
    ///
    /// | Table | Text |
    /// |---|---|
    /// | Heaps and entries | `0 0`, `0,0` or `0: 0` on each line; `{0: 0, 1: 1}`; `[(0, 0), (1, 1)]` |
    /// | With labels | `sg[0] = 0, sg[1] = 1`; `SG(2)=1`; `heap 2: W`; `n=2 sg=1` |
    /// | Named columns, in any order | A heading such as `heap,value,result` or `sg n`, then a line for each heap |
    /// | Named lines | `heap 0 1 2` over `value 0 1 0`, as [`Values::table`](crate::Values::table) and [`Outcomes::table`](crate::Outcomes::table) print |
    /// | A list of values | `0 1 2`, `0,1,2`, `[0, 1, 2]` |
    /// | A list of outcomes | `L W W`, `LWW`, `lose win win`, `false true true` |
    ///
    /// - A table that names its heaps needs no `first`. Two numbers to a line are a heap and its
    ///   value, unless a heading names them otherwise.
    /// - **A list names no heaps, so it needs `first`.** If it allows a second reading, it needs
    ///   [its last heap](Self::from_text_with_last) too: where its first line could be a heading,
    ///   some of its numbers could be heaps, or a cell could be missing.
    /// - A name over `true` and `false`, or over 1 and 0, must say what they mean: whether the
    ///   player to move wins (`win`, `can_win`) or loses (`lose`, `isLosing`), or that the numbers
    ///   are Grundy values (`value`, `sg`). A comment such as `# n lose` is a name too. With no
    ///   name, `true` is a win and numbers are values. A column of `W` and `L` is headed `result`,
    ///   `win` or their like.
    /// - Titles are skipped, and `#` starts a comment, as in an OEIS b-file. Over a list, a title
    ///   that has a number must be a comment.
    ///
    /// # Errors
    /// [`Error::Rule`], with the line and the cause, if the text is not such a table, is ambiguous,
    /// needs an end that is not given, or disagrees with `first`. Otherwise as for
    /// [`from_values`](Self::from_values).
    ///
    /// # Example
    /// ```
    /// let guess = nim_game::Guess::from_text(Some(1), &"W W W L\n".repeat(10))?;
    /// assert!(!guess.can_win(1_348_820_612)?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn from_text(first: Option<u64>, text: &str) -> Result<Self> {
        Self::find(&text::read(first, None, text)?, None)
    }

    /// As [`from_text`](Self::from_text), for a table that ends at heap `last`.
    ///
    /// With both ends, the count of its entries checks a list. So this also reads numbers on many
    /// lines, and skips blank cells and wrapping such as `array([…])` or `Nimber(3)`.
    ///
    /// # Errors
    /// As for [`from_text`](Self::from_text), and [`Error::Rule`] if the table ends elsewhere.
    ///
    /// # Example
    /// ```
    /// use nim_game::Guess;
    ///
    /// let column = "0\n1\n2\n3\n".repeat(10);
    /// assert!(!Guess::from_text_with_last(Some(0), 39, &column)?.can_win(1_348_820_612)?);
    /// // pandas heads a column with a 0.
    /// assert!(Guess::from_text_with_last(Some(0), 39, &format!("0\n{column}")).is_err());
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn from_text_with_last(first: Option<u64>, last: u64, text: &str) -> Result<Self> {
        Self::find(&text::read(first, Some(last), text)?, None)
    }

    /// The guessed Grundy value of `heap`, in O(log `heap`).
    ///
    /// # Errors
    /// - [`Error::BeforeTable`] below the first heap given.
    /// - [`Error::ValueOverflow`] if the value is not a `u64`.
    /// - [`Error::Unsupported`] if the guess was made from outcomes.
    pub fn value(&self, heap: u64) -> Result<Nimber> {
        if !self.has_values() {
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
        self.fit.first..=self.last
    }

    /// Whether it was made from Grundy values, and not from outcomes.
    pub fn has_values(&self) -> bool {
        self.kind == EntryKind::Value
    }

    /// The first heap at which the shape holds.
    pub(crate) fn start(&self) -> u64 {
        self.fit.start()
    }

    /// How the entries go on from [`start`](Self::start).
    pub(crate) fn pattern(&self) -> &Shape {
        &self.fit.shape
    }

    /// The value of `heap` or, in a guess from outcomes, 1 for a win and 0 for a loss.
    pub(crate) fn entry(&self, heap: u64) -> Result<u128> {
        if heap < self.fit.first {
            return Err(Error::BeforeTable { heap, first: self.fit.first });
        }
        self.fit.entry(heap).ok_or(Error::ValueOverflow { heap })
    }

    /// Guesses from the first heaps of `table`, and tests each pattern on `rule`.
    pub(crate) fn of_table(table: &Table, rule: &Rule) -> Result<Self> {
        let kind = match table.kind() {
            TableKind::Values => EntryKind::Value,
            TableKind::Outcomes if table.is_misere() => EntryKind::MisereOutcome,
            TableKind::Outcomes => EntryKind::Outcome,
        };
        let heaps = 0..table.last().min(Self::MAX_HEAPS as u64 - 1) + 1;
        Self::find(&Sample::collect(kind, 0, heaps.map(|heap| table.entry(heap)))?, Some(rule))
    }

    /// The simplest shape that fits `sample`, of those that its `rule` does not refute.
    fn find(sample: &Sample, rule: Option<&Rule>) -> Result<Self> {
        let (last, heaps) = (sample.last_heap()?, sample.entries.len());
        let mut refuted_at = None;
        let mut unless_refuted = |fit: Option<Fit>| {
            let Some(fit) = fit else { return Ok(None) };
            let heap = match rule {
                Some(rule) => refute::refuting_heap(rule, sample, &fit, refuted_at)?,
                None => None,
            };
            refuted_at = refuted_at.or(heap);
            Ok::<_, Error>(heap.is_none().then_some(Self { fit, last, kind: sample.kind }))
        };

        // A recurrence can repeat a few times by accident, but not eight. So a period that is seen
        // as often spares the slower search.
        let mut periodic = periodic::find(sample)?;
        if let Some(guess) = unless_refuted(periodic.take_if(|fit| fit.size() <= heaps / 8))? {
            return Ok(guess);
        }
        let mut fits = [periodic, recurrence::find(sample)?];
        if matches!(&fits, [Some(first), Some(second)] if second.size() < first.size()) {
            fits.swap(0, 1);
        }
        for fit in fits {
            if let Some(guess) = unless_refuted(fit)? {
                return Ok(guess);
            }
        }
        Err(Error::NoPattern { heaps: heaps as u64, refuted_at })
    }
}
