//! The table and the ring again, for any set of moves in place of 1 to 3, and for misère play.
//!
//! A heap that has a move wins if some move leaves a heap that loses. That is so in both kinds of
//! play. They differ only on the heaps too small for any move, which win in misère play.

use core::ops::RangeInclusive;

use super::buffer::{Bytes, LOSS, WIN};
use crate::error::{Fault, Result};
use crate::limits::Meter;
use crate::move_range::MoveRange;

/// The game that a `Dp` or a `RollingDp` plays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variant<'a> {
    moves: BorrowedMoves<'a>,
    pub(super) misere: bool,
}

#[derive(Clone, Copy, Debug)]
enum BorrowedMoves<'a> {
    OneToThree,
    /// In any order.
    Each(&'a [u64]),
    /// Increasing runs of consecutive moves.
    Runs(&'a [MoveRange]),
}

impl<'a> Variant<'a> {
    /// The default, for which `Dp` and `RollingDp` each spell the recurrence out.
    pub(super) const LEETCODE: Self = Self { moves: BorrowedMoves::OneToThree, misere: false };

    pub(super) fn of_moves(moves: &'a [u64]) -> Result<Self> {
        match moves.iter().min() {
            None => Err(Fault::NoMoves.error()),
            Some(0) => Err(Fault::Zero.error()),
            Some(_) => Ok(Self { moves: BorrowedMoves::Each(moves), misere: false }),
        }
    }

    pub(super) const fn of_runs(runs: &'a [MoveRange]) -> Self {
        Self { moves: BorrowedMoves::Runs(runs), misere: false }
    }

    pub(super) fn is_leetcode(self) -> bool {
        matches!(self.moves, BorrowedMoves::OneToThree) && !self.misere
    }

    /// The smallest heap that loses: 0, or in misère play the smallest heap that has a move.
    pub(super) fn first_loss(self) -> u64 {
        let least_move = match self.moves {
            BorrowedMoves::OneToThree => Some(1),
            BorrowedMoves::Each(moves) => moves.iter().copied().min(),
            BorrowedMoves::Runs(runs) => runs.first().map(|&run| run.min()),
        };
        least_move.filter(|_| self.misere).unwrap_or(0)
    }

    /// Whether `test` holds for any move that `heap` allows.
    #[inline]
    fn any_move(self, heap: u64, mut test: impl FnMut(u64) -> bool) -> bool {
        match self.moves {
            BorrowedMoves::OneToThree => (1..4).any(|take| take <= heap && test(take)),
            BorrowedMoves::Each(moves) => moves.iter().any(|&take| take <= heap && test(take)),
            BorrowedMoves::Runs(runs) => (runs.iter().map_while(|run| run.up_to(heap)))
                .any(|run| (run.min()..=run.max()).any(&mut test)),
        }
    }

    /// The most moves that `any_move` looks at for a heap up to `last`, and at least 1.
    pub(super) fn cost(self, last: u64) -> u64 {
        match self.moves {
            BorrowedMoves::OneToThree => 3,
            BorrowedMoves::Each(moves) => moves.len() as u64,
            BorrowedMoves::Runs(runs) => {
                let runs = runs.iter().map_while(|run| run.up_to(last));
                runs.map(MoveRange::count).sum::<u64>().max(1)
            }
        }
    }

    /// The largest move that `heap` allows, or 0.
    fn largest_move(self, heap: u64) -> u64 {
        let largest = match self.moves {
            BorrowedMoves::OneToThree => Some(heap.min(3)),
            BorrowedMoves::Each(moves) => moves.iter().copied().filter(|&take| take <= heap).max(),
            BorrowedMoves::Runs(runs) => {
                runs.iter().rev().find_map(|run| Some(run.up_to(heap)?.max()))
            }
        };
        largest.unwrap_or(0)
    }

    /// Fills in the outcomes of `heaps`, from those before them.
    pub(super) fn fill(self, table: &mut [u8], heaps: RangeInclusive<usize>, first_loss: u64) {
        for i in heaps {
            let wins = (i as u64) < first_loss
                || self.any_move(i as u64, |take| table[i - take as usize] == LOSS);
            table[i] = if wins { WIN } else { LOSS };
        }
    }

    /// Whether `heap` wins, keeping only as many outcomes as the largest move.
    pub(super) fn roll(
        self,
        heap: u64,
        buffer: Option<&mut [u8]>,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        // A move to a heap below the first that loses is no use, as that heap wins. So the ring
        // starts at the first loss, and counts heaps from there.
        let Some(last) = heap.checked_sub(self.first_loss()) else { return Ok(true) };
        let len = self.largest_move(last);
        if len <= u64::from(u64::BITS) {
            return self.roll_word(last, meter);
        }
        Bytes::with(len, buffer, meter, |mut bytes, meter| {
            let steps_a_heap = self.cost(last);
            meter.foresee_steps(last.saturating_mul(steps_a_heap))?;

            bytes.first(1)[0] = LOSS;
            meter.in_strides(last, steps_a_heap, |heaps| {
                self.roll_bytes(bytes.first((len - 1).min(*heaps.end()) + 1), heaps);
            })?;
            Ok(bytes.first(len)[(last % len) as usize] == WIN)
        })
    }

    /// Works out `heaps` in a ring where heap i has slot i % len. The ring may be cut short after
    /// the last of them.
    fn roll_bytes(self, ring: &mut [u8], heaps: RangeInclusive<u64>) {
        let len = ring.len();
        // The slot is counted along, to spare a division for each heap.
        let mut slot = (heaps.start() % len as u64) as usize;
        for i in heaps {
            let back = |take| if take <= slot { slot - take } else { slot + len - take };
            let wins = self.any_move(i, |take| ring[back(take as usize)] == LOSS);
            ring[slot] = if wins { WIN } else { LOSS };
            slot = if slot + 1 == len { 0 } else { slot + 1 };
        }
    }

    /// With moves up to 64 the ring fits a word, and one step tries them all.
    fn roll_word(self, last: u64, meter: &mut Meter<'_>) -> Result<bool> {
        meter.foresee_steps(last)?;
        // In both words, bit k stands for taking k + 1 stones from the next heap.
        let mut allowed: u64 = 0;
        self.any_move(last, |take| {
            allowed |= 1 << (take - 1);
            false // Go on to the next move.
        });
        let mut leaves_a_loss: u64 = 1; // The first heap loses.

        meter.in_strides(last, 1, |heaps| {
            heaps.for_each(|_| {
                let loses = leaves_a_loss & allowed == 0;
                leaves_a_loss = leaves_a_loss << 1 | u64::from(loses);
            });
        })?;
        Ok(leaves_a_loss & 1 == 0)
    }
}
