//! Who wins each heap.

use core::fmt;
use core::ops::RangeBounds;

use super::iter::EachEntry;
use super::print::{self, Grid};
use super::{Period, Table};
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::rule::Rule;

/// Who wins each heap, one bit a heap: up to a bound, or for every heap.
///
/// It comes from [`Game::outcomes`](crate::Game::outcomes) or
/// [`Game::solve_outcomes`](crate::Game::solve_outcomes), or for misère play from
/// [`Game::misere_outcomes`](crate::Game::misere_outcomes) or
/// [`Game::solve_misere_outcomes`](crate::Game::solve_misere_outcomes). It prints as a rule in
/// words, with long lists cut short; `{:#}` prints the sentence whole, and `{:#.12}` with at most 12
/// items to a list.
///
/// ```
/// # #[cfg(feature = "alloc")] {
/// # use nim_game::Game;
/// let solved = Game::subtraction([1, 3, 4])?.solve_outcomes()?;
/// assert_eq!(solved.to_string(), "the player to move loses exactly when n mod 7 is 0 or 2");
/// assert_eq!(solved.count_losing(..=7_000_000_000_000)?, 2_000_000_000_001);
/// # }
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Outcomes {
    pub(crate) table: Table,
    pub(crate) rule: Rule,
}

impl Outcomes {
    /// Whether the player to move wins from `heap`, in O(1).
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    #[inline]
    pub fn can_win(&self, heap: u64) -> Result<bool> {
        self.table.get(heap).map(|entry| entry != 0)
    }

    /// How many of `heaps` lose for the player to move. `..=n` includes heap 0, which loses in
    /// normal play, and `..` counts the whole table.
    ///
    /// It costs no more than the heaps counted, and at most O(preperiod + period) once solved.
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    pub fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64> {
        self.table.count_losing(heaps)
    }

    /// The heaps that lose for the player to move, in order, up to [`last_heap`](Self::last_heap).
    ///
    /// Each is found when it is asked for, and a solved game may have 10¹⁸ of them, so `take` some
    /// before you `collect`. Winning heaps that only repeat are skipped, however many they are.
    /// `nth`, `last` and `count` do not visit each heap either; the count stops at `usize::MAX`.
    ///
    /// ```
    /// use nim_game::Game;
    ///
    /// assert!(Game::range(2..=5)?.solve_outcomes()?.losing_heaps().take(4).eq([0, 1, 7, 8]));
    /// assert!(Game::NIM.solve_outcomes()?.losing_heaps().eq([0]));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn losing_heaps(&self) -> impl Iterator<Item = u64> + Clone {
        self.table.losing_heaps()
    }

    /// Whether the player to move wins, for each heap from 0 to [`last_heap`](Self::last_heap).
    ///
    /// Once solved that is 2⁶⁴ heaps, so `take` some before you `collect`. `nth`, `skip`, `last`
    /// and `count` take O(1); the count stops at `usize::MAX`.
    pub fn iter(&self) -> impl Iterator<Item = bool> + Clone {
        EachEntry::new(&self.table, |entry| entry != 0)
    }

    /// The table of `heaps`, to print: `W` where the player to move wins, and `L` where not.
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap), and [`Error::Unsupported`] for
    /// more than 100,000 heaps.
    ///
    /// # Example
    /// ```
    /// let outcomes = nim_game::Game::range(1..=3)?.outcomes(8)?;
    /// assert_eq!(
    ///     outcomes.table(1..=8)?.to_string(),
    ///     "heap   1 2 3 4 5 6 7 8\n\
    ///      result W W W L W W W L",
    /// );
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn table(&self, heaps: impl RangeBounds<u64>) -> Result<impl fmt::Display> {
        Grid::new(&self.table, heaps)
    }

    /// Whether these are the outcomes of misère play, in which the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.table.is_misere()
    }

    /// The last heap covered: `u64::MAX` once solved.
    pub fn last_heap(&self) -> u64 {
        self.table.last()
    }

    /// The proved, minimal period of the outcomes, which may be shorter than that of the values.
    ///
    /// `None` for a table with a bound, which says nothing about the heaps past it, and for
    /// moves so large that the heaps up to `u64::MAX` prove none.
    pub fn period(&self) -> Option<Period> {
        self.table.period().filter(|_| self.table.is_solved())
    }
}

impl fmt::Debug for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.debug("Outcomes", f)
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::write_sentence(&self.table, f)
    }
}
