//! The Grundy value of each heap.

use core::fmt;
use core::ops::RangeBounds;

use super::iter::EachEntry;
use super::print::{self, Grid};
use super::{Growth, Period, Table, Tail};
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::nimber::Nimber;
use crate::rule::Rule;

/// The Grundy value of each heap: up to a bound, or for every heap.
///
/// It comes from [`Game::values`](crate::Game::values) or [`Game::solve`](crate::Game::solve).
/// Values are stored in one, two or four bytes, as the largest needs. It prints as the rule for who
/// loses, with long lists cut short; `{:#}` prints that sentence whole, and adds a line with the
/// values. `{:#.12}` does so with at most 12 items to a list.
///
/// ```
/// # #[cfg(feature = "alloc")] {
/// # use nim_game::{Game, Nimber};
/// let solved = Game::subtraction([2, 4, 7])?.solve()?;
/// assert_eq!(solved.period().unwrap().to_string(), "preperiod 8, period 3");
/// assert_eq!(solved.value(10u64.pow(18))?, Nimber::new(2));
/// assert_eq!(
///     solved.to_string(),
///     "the player to move loses exactly when n mod 3 is 0, except that heap 1 loses and heap 3 wins",
/// );
/// # }
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Values {
    pub(crate) table: Table,
    pub(crate) rule: Rule,
}

impl Values {
    /// The Grundy value of `heap`, in O(1).
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    #[inline]
    pub fn value(&self, heap: u64) -> Result<Nimber> {
        self.table.get(heap).map(Nimber::new)
    }

    /// Whether the player to move wins from `heap`, in O(1).
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    #[inline]
    pub fn can_win(&self, heap: u64) -> Result<bool> {
        self.value(heap).map(|value| !value.is_zero())
    }

    /// How many of `heaps` lose for the player to move. `..=n` counts heap 0, which loses, and `..`
    /// counts the whole table.
    ///
    /// It costs no more than the heaps counted, and at most O(preperiod + period) once solved.
    ///
    /// # Errors
    /// [`Error::PastTable`] past [`last_heap`](Self::last_heap).
    pub fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64> {
        self.table.count_losing(heaps)
    }

    /// The heaps worth 0, in order: as [`Outcomes::losing_heaps`](crate::Outcomes::losing_heaps).
    pub fn losing_heaps(&self) -> impl Iterator<Item = u64> + Clone {
        self.table.losing_heaps()
    }

    /// The value of each heap from 0 to [`last_heap`](Self::last_heap).
    ///
    /// Once solved that is 2⁶⁴ heaps, so `take` some before you `collect`. `nth`, `skip`, `last`
    /// and `count` take O(1); the count stops at `usize::MAX`.
    pub fn iter(&self) -> impl Iterator<Item = Nimber> + Clone {
        EachEntry::new(&self.table, Nimber::new)
    }

    /// As [`Outcomes::table`](crate::Outcomes::table), with a row for the values.
    pub fn table(&self, heaps: impl RangeBounds<u64>) -> Result<impl fmt::Display> {
        Grid::new(&self.table, heaps)
    }

    /// The last heap covered: `u64::MAX` once solved.
    pub fn last_heap(&self) -> u64 {
        self.table.last()
    }

    /// The proved, minimal period of the values.
    ///
    /// `None` for a table with a bound, which says nothing about the heaps past it; for values that
    /// [grow](Self::growth); and for moves so large that the heaps up to `u64::MAX` prove none.
    pub fn period(&self) -> Option<Period> {
        self.table.period().filter(|_| self.table.is_solved())
    }

    /// The proved, minimal period and saltus of values that grow for ever, as those of Nim and of
    /// [all-but games](crate::Game::all_but) do. `None` for a table with a bound.
    ///
    /// ```
    /// let growth = nim_game::Game::NIM.solve()?.growth().unwrap();
    /// assert_eq!(growth.to_string(), "preperiod 0, period 1, saltus 1");
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn growth(&self) -> Option<Growth> {
        match self.table.tail {
            Tail::Grows(growth) if self.table.is_solved() => Some(growth),
            _ => None,
        }
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.debug("Values", f)
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::write_sentence(&self.table, f)?;
        if f.alternate() {
            f.write_str("\n")?;
            print::write_values(&self.table, f)?;
        }
        Ok(())
    }
}
