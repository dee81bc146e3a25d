//! Values of a subtraction game whose moves come in long runs.
//!
//! From one heap to the next, a run of moves gains one option and loses one. So count the options
//! worth each value, and a heap costs two updates a run, however long the runs are.

use alloc::vec::Vec;

use crate::pattern::Cell;
use crate::rule::MoveSet;
use crate::search::block::mex;
use crate::search::cells::Recurrence;
use crate::{Error, Meter};

/// Whether this beats looking at every move, which the block kernels do some 32 times faster.
pub(crate) fn suits(set: &MoveSet) -> bool {
    set.count() > 32 * set.runs().len() as u64
}

pub(crate) struct Window<'a> {
    set: &'a MoveSet,
    /// The options of the next heap that are worth each value.
    counts: Vec<u32>,
    /// Bit v is set if `counts[v]` is not 0.
    present: Vec<u64>,
    /// Bit w is set if `present[w]` is all ones.
    full: Vec<u64>,
}

impl<'a> Window<'a> {
    pub(crate) fn new(set: &'a MoveSet) -> Self {
        Self { set, counts: Vec::new(), present: Vec::new(), full: Vec::new() }
    }

    fn first_missing(&self) -> usize {
        let word = mex(self.full.iter().copied());
        word * 64 + mex(self.present.iter().skip(word).copied())
    }

    fn count(&mut self, value: usize, change: i32) {
        let count = self.counts[value].wrapping_add_signed(change);
        self.counts[value] = count;
        let word = set_bit(&mut self.present, value, count != 0);
        set_bit(&mut self.full, value / 64, word == u64::MAX);
    }
}

impl Recurrence for Window<'_> {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        for heap in values.len()..len {
            let value = self.first_missing();
            let Ok(cell) = C::try_from(value) else { break };
            values.push(cell);
            if value == self.counts.len() {
                let width = (value as u64 * 2).max(64);
                meter.pad(&mut self.counts, width, 0)?;
                meter.pad(&mut self.present, width / 64, 0)?;
                meter.pad(&mut self.full, width.div_ceil(64 * 64), 0)?;
            }

            let next = heap as u64 + 1;
            let mut steps = 2 + value as u64 / (64 * 64);
            for run in self.set.runs().iter().take_while(|run| run.min() <= next) {
                self.count(values[(next - run.min()) as usize].index(), 1);
                if run.max() < next {
                    self.count(values[(next - run.max() - 1) as usize].index(), -1);
                }
                steps += 2;
            }
            meter.record_progress(next);
            meter.charge_steps(steps)?;
        }
        Ok(())
    }
}

/// Sets or clears a bit, and returns the word that holds it.
fn set_bit(words: &mut [u64], bit: usize, on: bool) -> u64 {
    let word = &mut words[bit / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
    *word
}
