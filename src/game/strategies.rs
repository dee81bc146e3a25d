//! The bridges to the strategies: a game makes one, and a table is one.

use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Meter;
use crate::move_range::MoveRange;
use crate::strategy::{ClosedForm, Dp, RollingDp, Strategy};
use crate::table::{Outcomes, Values};

/// Fails with [`Error::Unsupported`] unless the game is a range, a set or an all-but game.
impl<'a> TryFrom<&'a Game> for Dp<'a> {
    type Error = Error;

    fn try_from(game: &'a Game) -> Result<Self> {
        listed_moves(game).map(Self::of_runs)
    }
}

/// Fails with [`Error::Unsupported`] unless the game is a range, a set or an all-but game.
impl<'a> TryFrom<&'a Game> for RollingDp<'a> {
    type Error = Error;

    fn try_from(game: &'a Game) -> Result<Self> {
        listed_moves(game).map(Self::of_runs)
    }
}

fn listed_moves(game: &Game) -> Result<&[MoveRange]> {
    game.runs().ok_or(Error::unsupported(
        "`Dp` and `RollingDp` play only games whose moves can be listed as a range or a set, \
         such as 2..=5 or 1,3,4",
    ))
}

/// Fails with [`Error::Unsupported`] unless the game is a range. The closed form of a set is its
/// [solved table](Game::solve_outcomes).
impl TryFrom<&Game> for ClosedForm {
    type Error = Error;

    fn try_from(game: &Game) -> Result<Self> {
        match game.runs() {
            Some(&[moves]) => Ok(Self::from(moves)),
            _ => Err(Error::unsupported(
                "`ClosedForm` takes a range of moves; the closed form of any other game is its \
                 solved table, from `Game::solve_outcomes`",
            )),
        }
    }
}

/// Looks the heap up, which takes no memory beyond the table.
impl Strategy for Outcomes {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Outcomes::can_win(self, heap)
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        meter.record_memory_measured();
        self.can_win(heap)
    }
}

/// Looks the heap up, which takes no memory beyond the table.
impl Strategy for Values {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Values::can_win(self, heap)
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        meter.record_memory_measured();
        self.can_win(heap)
    }
}
