//! The table and the ring again, for any finite set of moves in place of 1 to 3.

use core::ops::RangeInclusive;

use super::buffer::{Bytes, LOSS, WIN};
use crate::error::{Error, Fault, Result};
use crate::game::Game;
use crate::limits::Meter;
use crate::move_range::MoveRange;

/// The finite set of moves that `Dp` and `RollingDp` borrow.
#[derive(Clone, Copy, Debug)]
pub(super) enum BorrowedMoves<'a> {
    /// The default, for which `Dp` and `RollingDp` each spell the recurrence out.
    OneToThree,
    /// In any order.
    Each(&'a [u64]),
    /// Increasing runs of consecutive moves.
    Runs(&'a [MoveRange]),
}

impl<'a> BorrowedMoves<'a> {
    pub(super) fn new(moves: &'a [u64]) -> Result<Self> {
        let fault = match moves.len() {
            0 => Fault::NoMoves,
            len if len > Game::MAX_MOVES => Fault::TooManyMoves(Game::MAX_MOVES),
            _ if moves.contains(&0) => Fault::Zero,
            _ => return Ok(Self::Each(moves)),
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
            Self::Each(moves) => moves.iter().any(|&take| take <= heap && test(take)),
            Self::Runs(runs) => (runs.iter().map_while(|run| run.up_to(heap)))
                .any(|run| (run.min()..=run.max()).any(&mut test)),
        }
    }

    /// The most moves that [`any`](Self::any) looks at for a heap up to `last`, and at least 1.
    pub(super) fn cost(self, last: u64) -> u64 {
        match self {
            Self::OneToThree => 3,
            Self::Each(moves) => moves.len() as u64,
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
            Self::Each(moves) => moves.iter().copied().filter(|&take| take <= heap).max(),
            Self::Runs(runs) => runs.iter().rev().find_map(|run| Some(run.up_to(heap)?.max())),
        };
        largest.unwrap_or(0)
    }
}

/// A heap wins if some move leaves a heap that loses.
pub(super) fn fill(moves: BorrowedMoves<'_>, table: &mut [u8], heaps: RangeInclusive<usize>) {
    for i in heaps {
        let wins = moves.any(i as u64, |take| table[i - take as usize] == LOSS);
        table[i] = if wins { WIN } else { LOSS };
    }
}

/// Whether `heap` wins, keeping only as many outcomes as the largest move.
pub(super) fn roll(
    moves: BorrowedMoves<'_>,
    heap: u64,
    buffer: Option<&mut [u8]>,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    let len = moves.largest(heap);
    if len <= u64::from(u64::BITS) {
        return roll_word(moves, heap, meter);
    }
    let steps_a_heap = moves.cost(heap);
    let mut bytes = Bytes::new(len, buffer, meter)?;
    meter.foresee_steps(heap.saturating_mul(steps_a_heap))?;

    // Heap i has slot i % len, which is counted along to spare a division.
    let mut slot = 0;
    bytes.first(1)[0] = LOSS;
    meter.in_strides(heap, steps_a_heap, |heaps| {
        let ring = bytes.first((len - 1).min(*heaps.end()) + 1);
        for i in heaps {
            slot = if slot + 1 == len { 0 } else { slot + 1 };
            let back = |take| if take <= slot { slot - take } else { slot + len - take };
            let wins = moves.any(i, |take| ring[back(take) as usize] == LOSS);
            ring[slot as usize] = if wins { WIN } else { LOSS };
        }
    })?;
    Ok(bytes.first(len)[slot as usize] == WIN)
}

/// With moves up to 64 the ring fits a word, and one step tries them all.
fn roll_word(moves: BorrowedMoves<'_>, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
    meter.foresee_steps(heap)?;
    // In both words, bit k stands for taking k + 1 stones from the next heap.
    let mut allowed: u64 = 0;
    moves.any(heap, |take| {
        allowed |= 1 << (take - 1);
        false // Go on to the next move.
    });
    let mut leaves_a_loss: u64 = 1; // Heap 0 loses.

    meter.in_strides(heap, 1, |heaps| {
        heaps.for_each(|_| {
            let loses = leaves_a_loss & allowed == 0;
            leaves_a_loss = leaves_a_loss << 1 | u64::from(loses);
        });
    })?;
    Ok(leaves_a_loss & 1 == 0)
}
