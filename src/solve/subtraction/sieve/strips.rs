//! Marking a block by its large moves, where so many heaps lose that this beats going by those.
//!
//! A large move leads from a whole block to heaps that are all known, and that stand side by side: a
//! *strip* of the table. The heaps of the block that have no such move to a loss are the AND of all
//! the strips, each shifted into place. For the move 4,100, which is 64 words and 4 heaps, that is
//! the strip 64 words back, shifted by 4.
//!
//! Moves that differ by a multiple of 256 need the same shift, and their strips lie alike among the
//! vector registers. So each such [`Family`] is ANDed first, in registers, and shifted once.
//!
//! **Cost.** 16 vector operations a move for 3,840 heaps, and a word of memory a move. The vector
//! form of the inner loop is the same code, compiled for AVX2.

use alloc::vec::Vec;

use super::{Group, bits};
use crate::error::Result;
use crate::limits::Meter;

/// The words of a strip: all that the registers of AVX2 hold. A move of this many words is large.
pub(super) const STRIP: usize = 64;
/// The words of one such register.
const VECTOR: usize = 4;
/// The words of a block. A strip is a vector longer, so that it can start on one.
pub(super) const BLOCK: usize = STRIP - VECTOR;

const FAMILIES: usize = 64 * VECTOR;
/// The moves followed between two charges to the meter.
const CHUNK: usize = 1 << 12;
/// The steps, in one block, for a move and for a family.
const MOVE_STEPS: u64 = 2;
const FAMILY_STEPS: u64 = 16;

#[derive(Default)]
pub(super) struct LargeMoves {
    /// The whole words in each move, in order, by its remainder in `FAMILIES`.
    families: Vec<Vec<usize>>,
    /// How many groups of moves those come from.
    groups: usize,
}

impl LargeMoves {
    /// About the steps that a block takes with this many moves.
    pub(super) fn steps(moves: u64) -> u64 {
        MOVE_STEPS * moves + FAMILY_STEPS * moves.min(FAMILIES as u64)
    }

    /// Adds the moves of those `groups` that it does not have yet.
    pub(super) fn catch_up(&mut self, groups: &[Group], meter: &mut Meter<'_>) -> Result<()> {
        self.families.resize(FAMILIES, Vec::new());
        for group in &groups[self.groups..] {
            for bit in bits(group.mask) {
                meter.push(
                    &mut self.families[group.word % VECTOR * 64 + bit as usize],
                    group.word,
                )?;
            }
            self.groups += 1;
        }
        Ok(())
    }

    /// Adds to `marks` what the moves win in the block after `wins`.
    pub(super) fn mark(&self, wins: &[u64], marks: &mut [u64], meter: &mut Meter) -> Result<()> {
        for (remainder, words) in (0..).zip(&self.families) {
            let Some(word) = words.first() else { continue };
            // A move needs the word before its first one too. Its strip starts up to a vector
            // earlier, where loads are quickest; that changes no result.
            let end = wins.as_ptr().addr() / size_of::<u64>() + wins.len();
            let early = 1 + end.wrapping_sub(word + 1) % VECTOR;
            for words in words.chunks(CHUNK) {
                meter.charge_steps(FAMILY_STEPS + MOVE_STEPS * words.len() as u64)?;
                // The strips of the latest moves may start before heap 0, where nothing loses.
                let cut = words.iter().rev().take_while(|&word| word + early > wins.len()).count();
                let (words, cut_words) = words.split_at(words.len() - cut);
                let family = Family { words, shift: remainder % 64, early };
                mark_family(wins, family, marks);
                if cut > 0 {
                    let mut all_win = [u64::MAX; STRIP];
                    for word in cut_words {
                        let rest = &mut all_win[(word + early - wins.len()).min(STRIP)..];
                        rest.iter_mut().zip(wins).for_each(|(all_win, word)| *all_win &= word);
                    }
                    family.mark(&all_win, marks);
                }
            }
        }
        Ok(())
    }
}

/// The moves `64 × word + shift`, for each of `words`, whose strips lie alike.
#[derive(Clone, Copy)]
struct Family<'a> {
    words: &'a [usize],
    shift: u32,
    /// A strip starts this many words before the first that its move leads into: 1 to `VECTOR`.
    early: usize,
}

impl Family<'_> {
    /// Marks the heaps of the block that `all_win`, the AND of some strips, shows a loss for.
    #[inline(always)] // So that it is compiled for AVX2 too.
    fn mark(self, all_win: &[u64; STRIP], marks: &mut [u64]) {
        let (before, words) =
            (&all_win[self.early - 1..][..BLOCK], &all_win[self.early..][..BLOCK]);
        for (marks, (&before, &word)) in marks[..BLOCK].iter_mut().zip(before.iter().zip(words)) {
            // Two shifts, since one by 64 would overflow.
            *marks |= !(word << self.shift | before >> 1 >> (63 - self.shift));
        }
    }

    /// The AND of `PART` words of every strip, from word `first` on. They gather in registers.
    #[inline(always)] // As above.
    fn and_strips<const PART: usize>(self, wins: &[u64], first: usize) -> [u64; PART] {
        let mut all = [u64::MAX; PART];
        for word in self.words {
            let part = &wins[wins.len() - self.early - word + first..][..PART];
            all.iter_mut().zip(part).for_each(|(all, word)| *all &= word);
        }
        all
    }
}

/// Marks what `family` wins in the block after `wins`, in which all of its strips lie.
fn mark_family(wins: &[u64], family: Family<'_>, marks: &mut [u64]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if crate::solve::kernel::avx2::detected() {
        #[allow(unsafe_code)]
        // SAFETY: `with_avx2` is a safe function but for needing AVX2, which was just detected.
        return unsafe { with_avx2(wins, family, marks) };
    }
    portable(wins, family, marks);
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2")]
fn with_avx2(wins: &[u64], family: Family<'_>, marks: &mut [u64]) {
    family.mark(&family.and_strips::<STRIP>(wins, 0), marks);
}

/// A quarter of a strip fills eight registers of 128 bits.
fn portable(wins: &[u64], family: Family<'_>, marks: &mut [u64]) {
    const PART: usize = STRIP / 4;
    let mut all_win = [0; STRIP];
    for (first, part) in (0..).step_by(PART).zip(all_win.chunks_exact_mut(PART)) {
        part.copy_from_slice(&family.and_strips::<PART>(wins, first));
    }
    family.mark(&all_win, marks);
}

#[cfg(test)]
mod tests;
