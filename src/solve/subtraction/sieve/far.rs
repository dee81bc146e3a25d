//! Moves that reach back past a whole block. The block goes through the moves or, while few heaps
//! lose, through those.

use alloc::vec::Vec;

use super::bits;
use super::kernel::{self, BLOCK, Class, STRIP, VECTOR};
use crate::error::Result;
use crate::limits::Meter;

/// Moves that differ by a multiple of this read strips that lie alike among the vectors.
const CLASSES: u64 = 64 * VECTOR as u64;
/// The moves followed between two charges to the meter.
const CHUNK: usize = 1 << 12;
/// The steps for one move and one block.
const STRIP_STEPS: u64 = 2;
/// A word of losing heaps costs a block about as much as this many moves do.
const MOVES_A_WORD: usize = 32;

/// The moves `64 × word + i`, for each bit i of `mask`.
#[derive(Clone, Copy)]
struct Group {
    word: usize,
    mask: u64,
}

#[derive(Default)]
pub(super) struct FarMoves {
    count: usize,
    /// Every move, in order.
    groups: Vec<Group>,
    /// The moves again, as whole words, by their remainder in `CLASSES`.
    classes: Vec<Vec<usize>>,
    /// The latest words that have a losing heap: all of them from `remembered` on.
    losing: Vec<usize>,
    remembered: usize,
}

impl FarMoves {
    /// Adds a move that is larger than all so far. After an error it has not.
    pub(super) fn add(&mut self, take: u64, meter: &mut Meter<'_>) -> Result<()> {
        let (word, mask) = ((take / 64) as usize, 1 << (take % 64));
        meter.make_room(&mut self.groups, 1)?;
        meter.pad(&mut self.classes, CLASSES, Vec::new())?;
        meter.push(&mut self.classes[(take % CLASSES) as usize], word)?;
        self.count += 1;
        match self.groups.last_mut() {
            Some(group) if group.word == word => group.mask |= mask,
            _ => self.groups.push(Group { word, mask }),
        }
        Ok(())
    }

    /// Notes a word with a losing heap. Too many to be of use are forgotten.
    #[inline]
    pub(super) fn remember(&mut self, word: usize, meter: &mut Meter<'_>) -> Result<()> {
        let useful = self.count / MOVES_A_WORD + 8;
        if self.losing.len() >= 2 * useful {
            self.losing.drain(..useful);
            self.remembered = self.losing[0];
        }
        meter.push(&mut self.losing, word)
    }

    /// What the moves win in the block after `wins`.
    pub(super) fn marks(&self, wins: &[u64], meter: &mut Meter) -> Result<[u64; BLOCK]> {
        let Some(farthest) = self.groups.last() else { return Ok([0; BLOCK]) };
        let oldest = wins.len().saturating_sub(farthest.word + 1);
        let losing = &self.losing[self.losing.partition_point(|&word| word < oldest)..];
        match self.remembered <= oldest && losing.len() * MOVES_A_WORD < self.count {
            true => self.by_losing_words(wins, losing, meter),
            false => self.by_moves(wins, meter),
        }
    }

    /// The moves of a class read whole words, and share one shift.
    fn by_moves(&self, wins: &[u64], meter: &mut Meter<'_>) -> Result<[u64; BLOCK]> {
        let mut marks = [0; BLOCK];
        for (class, words) in (0..).zip(&self.classes) {
            let Some(word) = words.first() else { continue };
            // A move needs the word before its first one too. Its strip starts up to a vector
            // earlier, where loads are quickest; that changes no result.
            let end = wins.as_ptr().addr() / size_of::<u64>() + wins.len();
            let early = 1 + end.wrapping_sub(word + 1) % VECTOR;
            for words in words.chunks(CHUNK) {
                meter.charge_steps(16 + STRIP_STEPS * words.len() as u64)?;
                // The strips of the latest moves may start before heap 0, where nothing loses.
                let young = words.iter().rev().take_while(|&word| word + early > wins.len());
                let (words, young) = words.split_at(words.len() - young.count());
                let class = Class { words, over: class % 64, early };
                kernel::mark(wins, class, &mut marks);
                if !young.is_empty() {
                    let mut all_win = [u64::MAX; STRIP];
                    for word in young {
                        let rest = &mut all_win[(word + early - wins.len()).min(STRIP)..];
                        rest.iter_mut().zip(wins).for_each(|(all_win, word)| *all_win &= word);
                    }
                    class.mark(&all_win, &mut marks);
                }
            }
        }
        Ok(marks)
    }

    fn by_losing_words(
        &self,
        wins: &[u64],
        losing: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<[u64; BLOCK]> {
        // The block, with one more word at each end for what spills over.
        let mut marks = [0; BLOCK + 2];
        for &word in losing {
            let nearest = wins.len() - 1 - word;
            let first = self.groups.partition_point(|group| group.word < nearest);
            let groups = &self.groups[first..];
            let groups = &groups[..groups.partition_point(|group| group.word <= nearest + BLOCK)];
            for loser in bits(!wins[word]) {
                meter.charge_steps(8 + groups.len() as u64)?;
                for group in groups {
                    let reached = u128::from(group.mask) << loser;
                    marks[group.word - nearest] |= reached as u64;
                    marks[group.word - nearest + 1] |= (reached >> 64) as u64;
                }
            }
        }
        Ok(core::array::from_fn(|index| marks[index + 1]))
    }
}
