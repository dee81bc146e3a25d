//! The third solution: one line. It is accepted.

use core::ops::RangeInclusive;

use super::Strategy;
use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;

impl Strategy for ClosedForm {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Ok(match (self.moves, self.misere) {
            (MoveRange::ONE_TO_THREE, false) => heap % 4 != 0,
            (moves, false) => moves.can_win(heap),
            (moves, true) => heap < moves.min() || moves.can_win(heap - moves.min()),
        })
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        meter.record_memory_measured();
        self.can_win(heap)
    }
}

/// Answers at once: with moves of 1 to 3, the player to move wins unless `n % 4 == 0`.
///
/// **Why.** From a multiple of 4, answer each take of k with 4 − k. The heap stays a multiple of 4
/// on the other player's turn, until they face 0 and lose. From any other heap, take `n % 4` and
/// put them there.
///
/// The same argument solves any range L..=R: answer k with L + R − k, and the player to move loses
/// exactly when n mod (L + R) < L.
///
/// A set such as 1, 3, 4 has no such formula. Its closed form is its solved table, which is a
/// [`Strategy`] too: see [`Game::solve_outcomes`](crate::Game::solve_outcomes) and
/// [`Game::solve_misere_outcomes`](crate::Game::solve_misere_outcomes).
///
/// ```
/// use nim_game::{ClosedForm, Strategy};
///
/// assert_eq!(ClosedForm::default().can_win(1_348_820_612), Ok(false));
/// assert_eq!(ClosedForm::new(2..=5)?.can_win(u64::MAX), Ok(false));
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClosedForm {
    moves: MoveRange,
    misere: bool,
}

impl ClosedForm {
    /// The strategy for the game that allows every move in `moves`.
    ///
    /// # Errors
    /// [`Error::Rule`](crate::Error::Rule) if the range is reversed or holds 0.
    pub const fn new(moves: RangeInclusive<u64>) -> Result<Self> {
        match MoveRange::new(moves) {
            Ok(moves) => Ok(Self { moves, misere: false }),
            Err(error) => Err(error),
        }
    }

    /// The same moves in misère play: the last move loses, so a heap with no move wins.
    ///
    /// The first heap that loses is then the least move, L, in place of 0. Every other losing heap
    /// moves up by L with it.
    ///
    /// ```
    /// use nim_game::{ClosedForm, Strategy};
    ///
    /// let misere = ClosedForm::default().misere();
    /// assert!((0..100).all(|n| misere.can_win(n) == Ok(n % 4 != 1)));
    /// ```
    #[must_use]
    pub const fn misere(mut self) -> Self {
        self.misere = true;
        self
    }
}

/// Take 1 to 3.
impl Default for ClosedForm {
    fn default() -> Self {
        Self::from(MoveRange::ONE_TO_THREE)
    }
}

impl From<MoveRange> for ClosedForm {
    fn from(moves: MoveRange) -> Self {
        Self { moves, misere: false }
    }
}
