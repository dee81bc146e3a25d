//! Moves that are shorter than a block. Each word of losing heaps marks the words just ahead.

use alloc::vec::Vec;

use super::{bits, shifted};
use crate::error::Result;
use crate::limits::Meter;

#[derive(Default)]
pub(super) struct NearMoves {
    moves: Vec<u16>,
    /// Bit m is set for each move m, between an empty word before and an empty word after.
    mask: Vec<u64>,
}

impl NearMoves {
    /// Adds a move that is larger than all so far. After an error it has not.
    pub(super) fn add(&mut self, take: u64, meter: &mut Meter<'_>) -> Result<()> {
        meter.pad(&mut self.mask, take / 64 + 3, 0)?;
        meter.push(&mut self.moves, take as u16)?;
        self.mask[(take / 64) as usize + 1] |= 1 << (take % 64);
        Ok(())
    }

    /// How many words a word of losing heaps may mark, counting itself.
    pub(super) fn words(&self) -> usize {
        self.mask.len().saturating_sub(1)
    }

    /// The heaps of a word that lose, and their count, where no earlier word wins the `open` ones.
    #[inline]
    pub(super) fn losers_among(&self, mut open: u64) -> (u64, u64) {
        let within = self.mask.get(1).copied().unwrap_or(0);
        if within == 0 {
            return (open, open.count_ones().into());
        }
        let (mut losers, mut count) = (0, 0);
        while open != 0 {
            let loser = open.trailing_zeros();
            (losers, count) = (losers | 1 << loser, count + 1);
            open &= !((within | 1) << loser);
        }
        (losers, count)
    }

    /// The steps to mark for `count` losing heaps: one heap at a time, or one move at a time.
    #[inline]
    pub(super) fn steps(&self, count: u64) -> u64 {
        (count * (self.words() as u64 / 4 + 1)).min(self.moves.len() as u64)
    }

    /// Marks the heaps that reach the `count` `losers` of the word `ahead[0]`.
    #[inline]
    pub(super) fn mark(&self, losers: u64, count: u64, ahead: &mut [u64]) {
        if self.steps(count) < self.moves.len() as u64 {
            for loser in bits(losers) {
                let pairs = self.mask.iter().zip(&self.mask[1..]);
                ahead.iter_mut().zip(pairs).for_each(|(marks, (&before, &word))| {
                    *marks |= shifted(before, word, loser);
                });
            }
        } else {
            for &take in &self.moves {
                let (word, reached) = (usize::from(take / 64), u128::from(losers) << (take % 64));
                ahead[word] |= reached as u64;
                ahead[word + 1] |= (reached >> 64) as u64;
            }
        }
    }
}
