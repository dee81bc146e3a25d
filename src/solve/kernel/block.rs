//! The options of 32 consecutive heaps at once. Subtraction games and splitting games share this.
//!
//! It is the usual way to vectorise a recurrence. A move that goes back at least 32 heaps leads,
//! from every heap of a block, to a heap whose value is known before the block begins. Those 32
//! values stand side by side, so one vector load reads them all. Only the other moves are followed
//! heap by heap. With m moves and values below w, a block costs about m × w / 3 vector
//! instructions, or 32 × m bit sets in the portable kernel.
//!
//! Take the moves 1, 40 and 110, and the block of heaps 96 to 127:
//!
//! | Move | It is | Followed |
//! |---|---|---|
//! | 1 | short: it leads into the block itself | heap by heap |
//! | 40 | long: it reads heaps 56 to 87 | by the kernel, when the block begins |
//! | 110 | not yet legal at heap 96 | heap by heap, from heap 110 on |

use alloc::vec::Vec;
use core::ops::Range;

use super::{LANES, OptionOffset, SetWords};
use crate::error::Result;
use crate::limits::Meter;
use crate::table::Cell;

/// Some moves, and the set of values that they reach from each heap of the current block.
///
/// Call [`begin`](Self::begin) once a block. Then, for each heap, call [`mex`](Self::mex) and
/// append the heap's value to the slice. Heaps are counted from the start of that slice, so it may
/// be only the end of a table, as long as it reaches back further than every move.
///
/// At first it has no move, and no room for a value until it is widened.
#[derive(Default)]
pub(crate) struct Block {
    /// The smallest heap that a move may lead to: 0 if it may take every stone, or else 1.
    smallest_heap: usize,
    /// Sorted by how far they go back: the short ones, the long ones, then those not yet legal.
    offsets: Vec<OptionOffset>,
    /// Where the long ones are.
    long: Range<usize>,
    /// The first heap of the block.
    start: usize,
    /// The lane of the heap that was last asked about.
    lane: usize,
    sets: Vec<SetWords>,
    /// The sets are complete only below this value.
    limit: usize,
}

impl Block {
    /// A block for moves that must leave a heap. Those of the default may take every stone.
    pub(crate) fn leaving_a_heap() -> Self {
        Self { smallest_heap: 1, ..Self::default() }
    }

    /// Forgets every move.
    pub(crate) fn clear(&mut self) {
        self.offsets.clear();
    }

    /// Makes room in the sets for the values below `width`, a power of two.
    pub(crate) fn widen(&mut self, width: u64, meter: &mut Meter<'_>) -> Result<()> {
        meter.pad(&mut self.sets, width.div_ceil(64), [0; LANES])
    }

    /// Adds a move. In the middle of a block, it must be one that was not yet legal when the block
    /// began.
    pub(crate) fn add(&mut self, offset: OptionOffset, meter: &mut Meter<'_>) -> Result<()> {
        meter.make_room(&mut self.offsets, 1)?;
        // Moves come nearly in order, so the place is near the end.
        let before = self.offsets.iter().rposition(|other| other.back <= offset.back);
        self.offsets.insert(before.map_or(0, |index| index + 1), offset);
        Ok(())
    }

    /// Starts a block at the first heap after `values`, and follows the long moves. Options worth
    /// `limit` or more, a multiple of 16, may be left out.
    pub(crate) fn begin<C: Cell>(&mut self, values: &[C], limit: usize) {
        (self.start, self.limit) = (values.len(), limit);
        self.long = self.long_at(self.start);
        self.sets.fill([0; LANES]);
        super::mark(values, &self.offsets[self.long.clone()], limit, &mut self.sets);
    }

    /// Follows further long moves, for the block that has just begun only.
    pub(crate) fn follow_too<C: Cell>(&mut self, values: &[C], offsets: &[OptionOffset]) {
        debug_assert_eq!(values.len(), self.start);
        super::mark(values, offsets, self.limit, &mut self.sets);
    }

    /// The work for the first `heaps` of the current block. The unit is one option followed heap by
    /// heap, or four followed by the kernel.
    pub(crate) fn cost(&self, heaps: usize) -> u64 {
        let later = &self.offsets[self.long.end..];
        let turn_legal = later.iter().take_while(|offset| offset.back < self.start + heaps).count();
        // On average, a move that turns legal is followed for half of the heaps.
        let each_heap = self.long.start.max(1) + turn_legal.div_ceil(2) + self.sets.len() / 2;
        heaps as u64 * each_heap as u64 + (LANES / 4) as u64 * self.long.len() as u64
    }

    /// The least value that no move reaches from the first heap after `values`. A result at or past
    /// the block's limit says only that every value below the limit is reached.
    #[inline(always)] // It is the inner loop of its callers.
    pub(crate) fn mex<C: Cell>(&mut self, values: &[C]) -> usize {
        let heap = values.len();
        debug_assert!((self.start..self.start + LANES).contains(&heap));
        // The remainder changes nothing. It shows the compiler that the lane is in bounds.
        let lane = (heap - self.start) % LANES;
        self.lane = lane;
        let insert = |sets: &mut [SetWords], value: usize| {
            sets[value / 64][lane] |= 1 << (value % 64);
        };
        for offset in &self.offsets[self.long.end..] {
            if offset.back + self.smallest_heap > heap {
                break;
            }
            insert(&mut self.sets, offset.worth(values));
        }
        let short = &self.offsets[..self.long.start];
        // If only one word counts, it stays in a register.
        match self.sets.as_mut_slice() {
            [words] => {
                let mut set = words[lane];
                short.iter().for_each(|offset| set |= 1 << (offset.worth(values) % 64));
                words[lane] = set;
                set.trailing_ones() as usize
            }
            [words, ..] if self.limit <= 64 => {
                let mut set = words[lane];
                short
                    .iter()
                    .for_each(|offset| set |= 1u64.unbounded_shl(offset.worth(values) as u32));
                words[lane] = set;
                set.trailing_ones() as usize
            }
            sets => {
                short.iter().for_each(|offset| insert(sets, offset.worth(values)));
                mex(sets.iter().map(|words| words[lane]))
            }
        }
    }

    /// After [`mex`](Self::mex): the next value past `value` that no move reaches from that heap.
    pub(crate) fn next_gap(&mut self, value: usize) -> usize {
        let lane = self.lane % LANES;
        // With the gap filled, the next is the mex of the words from this one on.
        let sets = &mut self.sets[value / 64..];
        sets[0][lane] |= u64::MAX >> (63 - value % 64);
        value / 64 * 64 + mex(sets.iter().map(|words| words[lane]))
    }

    /// Which of the offsets are long in a block that begins at heap `start`.
    fn long_at(&self, start: usize) -> Range<usize> {
        let is_legal = |offset: &OptionOffset| offset.back + self.smallest_heap <= start;
        let legal = &self.offsets[..self.offsets.iter().rposition(is_legal).map_or(0, |i| i + 1)];
        legal.iter().take_while(|offset| offset.back < LANES).count()..legal.len()
    }
}

/// The least value that is not in a set, given in words of 64 values.
pub(crate) fn mex(words: impl IntoIterator<Item = u64>) -> usize {
    let mut value = 0;
    for word in words {
        value += word.trailing_ones() as usize;
        if word != u64::MAX {
            break;
        }
    }
    value
}
