//! The third solution: one line. It is accepted.

use core::ops::RangeInclusive;

use super::Strategy;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Meter;
use crate::move_range::MoveRange;

impl Strategy for ClosedForm {
    #[inline]
    fn can_win(&self, heap: u64) -> Result<bool> {
        Ok(match self.moves {
            MoveRange::ONE_TO_THREE => heap % 4 != 0,
            moves => moves.can_win(heap),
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
}

impl ClosedForm {
    /// The strategy for the game that allows every move in `moves`.
    ///
    /// # Errors
    /// [`Error::Rule`] if the range is reversed or holds 0.
    pub const fn new(moves: RangeInclusive<u64>) -> Result<Self> {
        match MoveRange::new(moves) {
            Ok(moves) => Ok(Self { moves }),
            Err(error) => Err(error),
        }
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
        Self { moves }
    }
}

/// Fails with [`Error::Unsupported`] unless the game is a range.
impl TryFrom<&Game> for ClosedForm {
    type Error = Error;

    fn try_from(game: &Game) -> Result<Self> {
        match game.runs() {
            Some(&[moves]) => Ok(Self { moves }),
            _ => Err(Error::unsupported(
                "`ClosedForm` takes a range of moves; for other rules, solve the game",
            )),
        }
    }
}
