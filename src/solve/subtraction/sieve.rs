//! Outcomes of a subtraction game, 64 heaps to a word: a sieve, as that of Eratosthenes is.
//!
//! A heap wins if a move leads to one that loses. So each losing heap marks as wins the heaps that are
//! one move above it, and the next heap that is not marked loses. With the moves 1, 3 and 4, heap 0
//! marks 1, 3 and 4. So heap 2 loses, and marks 3, 5 and 6. So heap 7 loses.
//!
//! The table is settled a *block* of words at a time. A block is marked first from the losing heaps
//! before it, and then from each of its own words as that is settled. So the marks take no memory
//! beside the table, however large the moves are.
//!
//! - The moves are kept in [`Group`]s of 64, so that one shift marks for many of them.
//! - A move is *large* from 4,096 on, and *small* below. Where many heaps lose, it is quicker to go by
//!   the large moves than by the heaps: see `strips`.
//! - A run of 64 moves or more is in no group, and marks all at once: see `spans`.
//!
//! **Cost.** A word operation for each losing heap and group or long run, or, if that is less, about a
//! quarter of one for each word and move. **Chosen** for all outcomes in a plain table.

mod spans;
mod strips;

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use spans::{LongRuns, long_part};
use strips::{BLOCK, LargeMoves, STRIP};

/// The marks that take about one step.
const MARKS_A_STEP: u64 = 4;

/// The moves `64 × word + i`, for each bit i of `mask`.
#[derive(Clone, Copy)]
struct Group {
    word: usize,
    mask: u64,
}

#[derive(Default)]
pub(crate) struct Sieve {
    /// The moves up to `grouped`, in order, but for those of long runs.
    groups: Vec<Group>,
    grouped: u64,
    long_runs: LongRuns,
    /// How many moves are in `groups`, and how many of those are large: of `STRIP` words or more.
    grouped_moves: u64,
    large_moves: u64,
    /// The large moves again, once strips have been worth it.
    for_strips: LargeMoves,
    /// The heaps so far that lose.
    losing_heaps: u64,
}

/// The marks for the words `first..first + len`.
struct BlockMarks {
    first: usize,
    len: usize,
    /// Word i of the block is at i + 1. The words at each end take what spills over.
    marks: [u64; BLOCK + 2],
    /// The masks of the groups that are not large, side by side: that of word i is at i + 1.
    small_masks: [u64; STRIP + 2],
}

impl Sieve {
    /// Extends `wins`, which has the room, over the heaps `0..len` and to the end of their last word.
    pub(crate) fn extend(
        &mut self,
        set: &MoveSet,
        wins: &mut Vec<u64>,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        // Until a word is settled, it holds the marks of long runs. An error drops such words.
        let mut settled = wins.len();
        let mut work = || {
            meter.record_progress(settled as u64 * 64);
            meter.pad(wins, len.div_ceil(64), 0)?;
            self.long_runs.start(set, wins, settled, meter)?;
            while settled < wins.len() {
                let words = BLOCK.min(wins.len() - settled);
                self.group_moves_below(set, (settled + words) as u64 * 64, meter)?;
                let mut block = BlockMarks::new(settled, words, &self.groups);
                self.mark_from_earlier_words(&wins[..settled], &mut block, meter)?;
                let steps = self.settle(wins, &mut block);
                settled += words;
                meter.record_progress(settled as u64 * 64);
                meter.charge_steps(steps)?;
            }
            Ok(())
        };
        let result = work();
        wins.truncate(settled);
        result
    }

    /// Puts the moves that have come into play in groups.
    fn group_moves_below(&mut self, set: &MoveSet, end: u64, meter: &mut Meter<'_>) -> Result<()> {
        for &run in set.runs_from(self.grouped + 1).iter().take_while(|run| run.min() < end) {
            let last = long_part(run).map_or(run.max(), |part| part.min() - 1).min(end - 1);
            for take in run.min().max(self.grouped + 1)..last + 1 {
                meter.charge_steps(1)?;
                let (word, mask) = ((take / 64) as usize, 1 << (take % 64));
                match self.groups.last_mut() {
                    Some(group) if group.word == word => group.mask |= mask,
                    _ => meter.push(&mut self.groups, Group { word, mask })?,
                }
                self.grouped = take;
                self.grouped_moves += 1;
                self.large_moves += u64::from(word >= STRIP);
            }
        }
        self.grouped = end - 1;
        Ok(())
    }

    /// Marks the heaps of `block` that have a move to a losing heap before it.
    fn mark_from_earlier_words(
        &mut self,
        wins: &[u64],
        block: &mut BlockMarks,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut groups = &self.groups[..];
        let (small, large) = groups.split_at(groups.partition_point(|group| group.word < STRIP));
        if !large.is_empty() {
            // Going by the losing heaps reads every word in reach, and marks for each that loses.
            let losses_a_block = self.losing_heaps * block.len as u64 / wins.len().max(1) as u64;
            let reach = (large.len() * BLOCK).min(wins.len()) as u64;
            let by_losses = losses_a_block * large.len() as u64 / MARKS_A_STEP + reach / 8;
            if LargeMoves::steps(self.large_moves) < by_losses {
                self.for_strips.catch_up(large, meter)?;
                self.for_strips.mark(wins, &mut block.marks[1..=BLOCK], meter)?;
                groups = small;
            }
        }
        // Go back through the words before the block. A group lands in it from a word that is `back`
        // words before it if `group.word` is from `back - 1` to `back + block.len - 1`. Those that
        // do are `groups[..landing]`.
        let (mut back, mut landing, moves_a_group) = (1, 0, self.moves_a_group());
        while let (Some(least), Some(word)) = (groups.first(), wins.len().checked_sub(back)) {
            if least.word + 1 < back {
                (groups, landing) = (&groups[1..], landing.max(1) - 1);
            } else if least.word >= back + block.len {
                back = least.word + 1 - block.len; // No move leads to the words between.
            } else {
                if wins[word] != u64::MAX {
                    while groups.get(landing).is_some_and(|group| group.word < back + block.len) {
                        landing += 1;
                    }
                    let losses = LosingBits::of(word, !wins[word]);
                    meter.charge_steps(block.mark(losses, &groups[..landing], moves_a_group))?;
                }
                meter.charge_steps(u64::from(back % 8 == 0))?;
                back += 1;
            }
        }
        Ok(())
    }

    /// Settles the words of `block`, each of which marks the later ones. Returns the steps taken.
    fn settle(&mut self, wins: &mut [u64], block: &mut BlockMarks) -> u64 {
        let moves_below_64 =
            self.groups.first().filter(|group| group.word == 0).map_or(0, |g| g.mask);
        let mut landing = self.groups.partition_point(|group| group.word < block.len);
        let (moves_a_group, mut steps) = (self.moves_a_group(), block.len as u64);
        for (index, word) in (block.first..block.first + block.len).enumerate() {
            let losses =
                LosingBits::among(word, !(wins[word] | block.marks[index + 1]), moves_below_64);
            wins[word] = !losses.mask;
            if losses.mask != 0 {
                // Ever fewer groups still land in the block.
                while landing > 0 && self.groups[landing - 1].word >= block.len - index {
                    landing -= 1;
                }
                self.losing_heaps += losses.count;
                steps +=
                    losses.count / 2 + block.mark(losses, &self.groups[..landing], moves_a_group);
                steps += self.long_runs.mark(wins, word, word + 1);
            }
        }
        steps
    }

    fn moves_a_group(&self) -> u64 {
        self.grouped_moves / self.groups.len().max(1) as u64
    }
}

/// The heaps of one word that lose.
#[derive(Clone, Copy)]
struct LosingBits {
    word: usize,
    mask: u64,
    count: u64,
}

impl LosingBits {
    fn of(word: usize, mask: u64) -> Self {
        Self { word, mask, count: mask.count_ones().into() }
    }

    /// Settles a word in which the `open` heaps have no move to a loss in an earlier word. The lowest
    /// of them loses, and marks those that are one of the `moves_below_64` above it.
    fn among(word: usize, mut open: u64, moves_below_64: u64) -> Self {
        if moves_below_64 == 0 {
            return Self::of(word, open);
        }
        let mut losses = Self { word, mask: 0, count: 0 };
        while open != 0 {
            let heap = open.trailing_zeros();
            (losses.mask, losses.count) = (losses.mask | 1 << heap, losses.count + 1);
            open &= !((moves_below_64 | 1) << heap);
        }
        losses
    }
}

impl BlockMarks {
    fn new(first: usize, len: usize, groups: &[Group]) -> Self {
        let mut block = Self { first, len, marks: [0; BLOCK + 2], small_masks: [0; STRIP + 2] };
        for group in groups.iter().take_while(|group| group.word < STRIP) {
            block.small_masks[group.word + 1] = group.mask;
        }
        block
    }

    /// Marks the heaps that are a move of `groups` above one of `losses`, and returns the steps taken.
    /// Each group lands in the block, or in the word before it.
    fn mark(&mut self, losses: LosingBits, groups: &[Group], moves_a_group: u64) -> u64 {
        let (Some(least), Some(most)) = (groups.first(), groups.last()) else { return 0 };
        let (words, shifts) =
            (most.word - least.word + 2, groups.len() as u64 * losses.count.min(moves_a_group));
        let marks = &mut self.marks;
        // Where the groups stand close together, vectors shift all their masks at once.
        if most.word < STRIP && (words as u64 + 8) * losses.count <= 3 * shifts {
            let marks = &mut marks[losses.word + least.word + 1 - self.first..][..words];
            let (before, masks) =
                (&self.small_masks[least.word..], &self.small_masks[least.word + 1..]);
            for heap in bits(losses.mask) {
                for (marks, (before, mask)) in marks.iter_mut().zip(before.iter().zip(masks)) {
                    // Two shifts, since one by 64 would overflow.
                    *marks |= mask << heap | before >> 1 >> (63 - heap);
                }
            }
            return words as u64 * losses.count / (3 * MARKS_A_STEP);
        }
        let mut mark = |group: &Group, reached: u128| {
            let index = losses.word + group.word + 1 - self.first;
            marks[index] |= reached as u64;
            marks[index + 1] |= (reached >> 64) as u64;
        };
        // A heap plus a move is a move plus a heap, so shift by whichever are fewer.
        if losses.count <= moves_a_group {
            groups.iter().for_each(|group| mark(group, sums(losses.mask, group.mask)));
        } else {
            groups.iter().for_each(|group| mark(group, sums(group.mask, losses.mask)));
        }
        shifts / MARKS_A_STEP
    }
}

/// Bit i + j, for each bit i of `few` and each bit j of `many`.
fn sums(few: u64, many: u64) -> u128 {
    bits(few).fold(0, |sums, bit| sums | u128::from(many) << bit)
}

/// The places of the bits that are set.
fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
