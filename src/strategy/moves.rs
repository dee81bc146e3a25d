//! The finite set of moves that `Dp` and `RollingDp` borrow.

use crate::error::{Error, Fault, Result};
use crate::game::Game;
use crate::rule::MoveRange;

#[derive(Clone, Copy, Debug)]
pub(super) enum Moves<'a> {
    /// The default, for which `Dp` and `RollingDp` each spell the recurrence out.
    OneToThree,
    List(&'a [u64]),
    Runs(&'a [MoveRange]),
}

impl<'a> Moves<'a> {
    pub(super) fn new(moves: &'a [u64]) -> Result<Self> {
        let fault = match moves.len() {
            0 => Fault::NoMoves,
            len if len > Game::MAX_MOVES => Fault::TooManyMoves(Game::MAX_MOVES),
            _ if moves.contains(&0) => Fault::Zero,
            _ => return Ok(Self::List(moves)),
        };
        Err(fault.error())
    }

    pub(super) fn of(game: &'a Game) -> Result<Self> {
        game.runs().map(Self::Runs).ok_or(Error::unsupported(
            "`Dp` and `RollingDp` take a finite set of moves; for other rules, ask the game",
        ))
    }

    /// Whether `test` holds for any move that `heap` allows.
    #[inline]
    pub(super) fn any(self, heap: u64, mut test: impl FnMut(u64) -> bool) -> bool {
        match self {
            Self::OneToThree => (1..4).any(|take| take <= heap && test(take)),
            Self::List(moves) => moves.iter().any(|&take| take <= heap && test(take)),
            Self::Runs(runs) => (runs.iter().map_while(|run| run.up_to(heap)))
                .any(|run| (run.min()..=run.max()).any(&mut test)),
        }
    }

    /// The most moves that [`any`](Self::any) looks at for a heap up to `last`, and at least 1.
    pub(super) fn cost(self, last: u64) -> u64 {
        match self {
            Self::OneToThree => 3,
            Self::List(moves) => moves.len() as u64,
            Self::Runs(runs) => {
                let runs = runs.iter().map_while(|run| run.up_to(last));
                runs.map(MoveRange::count).sum::<u64>().max(1)
            }
        }
    }

    /// The largest move that `heap` allows, or 0.
    pub(super) fn largest(self, heap: u64) -> u64 {
        let largest = match self {
            Self::OneToThree => Some(heap.min(3)),
            Self::List(moves) => moves.iter().copied().filter(|&take| take <= heap).max(),
            Self::Runs(runs) => runs.iter().rev().find_map(|run| Some(run.up_to(heap)?.max())),
        };
        largest.unwrap_or(0)
    }
}
