//! Values of a subtraction game whose moves come in long runs, or never end.
//!
//! From one heap to the next, a run of moves gains one option and loses one. So count the options
//! worth each value, as a sliding window does. With the moves 2..=5, heap 9 has the options 4 to 7,
//! and heap 10 has 5 to 8: the count for the value of heap 8 goes up, and that for heap 4 goes down.
//!
//! The mex is the first count of 0. A tree of bit sets, 64 to a word, finds it in four lookups
//! among 2²⁴ values.
//!
//! **Cost.** Two updates for each run and heap, however long the runs are. **Chosen** where a run has
//! more than 32 moves on average.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::solve::kernel::block::mex;
use crate::table::Cell;

#[derive(Default)]
pub(crate) struct Sliding {
    /// The heap whose options are counted, or 0 while none is.
    heap: usize,
    /// The options that are worth each value.
    counts: Vec<u32>,
    /// Bit v of the first level is set if `counts[v]` is not 0. Bit w of each later one is set if
    /// word w of the level before is all ones. So from the top down, the first clear bit of a word
    /// names the word to read on the level below.
    levels: [Vec<u64>; 4],
}

impl Sliding {
    fn first_missing(&self) -> usize {
        let levels = self.levels.iter().rev();
        levels.fold(0, |word, level| word * 64 + mex(level.iter().skip(word).copied()))
    }

    /// Makes room to count `value`. `counts` grows last, so a call that fails is done again.
    fn make_room(&mut self, value: usize, meter: &mut Meter<'_>) -> Result<()> {
        if value >= self.counts.len() {
            let width = (value as u64 + 1).next_power_of_two().max(64);
            let mut words = width;
            for level in &mut self.levels {
                words = words.div_ceil(64);
                meter.pad(level, words, 0)?;
            }
            meter.pad(&mut self.counts, width, 0)?;
        }
        Ok(())
    }

    fn count(&mut self, value: usize, change: i32) {
        self.counts[value] = self.counts[value].wrapping_add_signed(change);
        let (mut bit, mut on) = (value, self.counts[value] != 0);
        for level in &mut self.levels {
            let word = &mut level[bit / 64];
            let was_full = *word == u64::MAX;
            *word = *word & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
            (bit, on) = (bit / 64, *word == u64::MAX);
            if on == was_full {
                break;
            }
        }
    }

    /// Counts the options of the next heap afresh, after values that came from elsewhere.
    fn recount<C: Cell>(&mut self, set: &MoveSet, values: &[C], meter: &mut Meter) -> Result<()> {
        self.heap = 0;
        let len = values.len() as u64;
        meter.charge_steps(len / 8 + 2 * set.count().min(len))?;
        // A move that is not yet legal will read the first heaps, so every value needs room.
        self.make_room(values.iter().map(|value| value.index()).max().unwrap_or(0), meter)?;
        self.counts.fill(0);
        self.levels.iter_mut().for_each(|level| level.fill(0));
        for take in set.iter().take_while(|&take| take <= values.len() as u64) {
            self.count(values[values.len() - take as usize].index(), 1);
        }
        self.heap = values.len();
        Ok(())
    }

    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`.
    pub(super) fn extend<C: Cell>(
        &mut self,
        set: &MoveSet,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if self.heap != values.len() {
            self.recount(set, values, meter)?;
        }
        let mut in_play = set.runs().partition_point(|run| run.min() <= values.len() as u64);
        while values.len() < len {
            let (value, next) = (self.first_missing(), values.len() as u64 + 1);
            let Ok(cell) = C::try_from(value) else { break };
            in_play += usize::from(set.runs().get(in_play).is_some_and(|run| run.min() == next));
            meter.record_progress(next - 1);
            meter.charge_steps(2 + 2 * in_play as u64)?;
            self.make_room(value, meter)?;

            values.push(cell);
            self.heap = values.len();
            for run in &set.runs()[..in_play] {
                self.count(values[(next - run.min()) as usize].index(), 1);
                if run.max() < next {
                    self.count(values[(next - run.max() - 1) as usize].index(), -1);
                }
            }
        }
        Ok(())
    }
}
