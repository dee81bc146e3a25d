//! Who wins each heap.

use core::fmt;
use core::ops::RangeBounds;

use super::{Period, Table, words};
use crate::Error;

/// Who wins each heap, one bit a heap: up to a bound, or for every heap.
///
/// It comes from [`Game::outcomes`](crate::Game::outcomes) or
/// [`Game::solve_outcomes`](crate::Game::solve_outcomes), and prints as a rule in words.
///
/// ```
/// # use nim_game::Game;
/// let solved = Game::subtraction([1, 3, 4])?.solve_outcomes()?;
/// assert_eq!(solved.to_string(), "the player to move loses exactly when n mod 7 is 0 or 2");
/// assert_eq!(solved.count_losing(..=7_000_000_000_000)?, 2_000_000_000_001);
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Outcomes {
    pub(crate) table: Table,
}

impl Outcomes {
    /// Whether the player to move wins from `heap`, in O(1).
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    #[inline]
    pub fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.table.get(heap).map(|entry| entry != 0)
    }

    /// How many of `heaps` lose for the player to move. `..=n` counts heap 0, which loses, and `..`
    /// counts the whole table.
    ///
    /// It reads the stored table, never the heaps beyond it: O(preperiod + period) once solved.
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    pub fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64, Error> {
        self.table.count_losing(heaps)
    }

    /// Whether the player to move wins, for each heap from 0 to [`last_heap`](Self::last_heap).
    ///
    /// Once solved that is 2⁶⁴ heaps, so `take` some before you `collect`. `nth` and `skip` jump.
    pub fn iter(&self) -> impl Iterator<Item = bool> + Clone {
        self.table.entries(|entry| entry != 0)
    }

    /// The last heap covered: `u64::MAX` once solved.
    pub fn last_heap(&self) -> u64 {
        self.table.last
    }

    /// The proved, minimal period of the outcomes, which may be shorter than that of the values.
    ///
    /// `None` for a table with a bound, which says nothing about the heaps past it, and for a range
    /// whose period is past `u64::MAX`.
    pub fn period(&self) -> Option<Period> {
        self.table.period()
    }
}

impl fmt::Debug for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.debug("Outcomes", f)
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        words::losing(&self.table, f)
    }
}
