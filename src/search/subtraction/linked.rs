//! Values of a subtraction game, a block of heaps at a time: each move is a link.

use alloc::vec::Vec;

use crate::pattern::Cell;
use crate::rule::MoveSet;
use crate::search::block::{Block, mex};
use crate::search::cells::Recurrence;
use crate::search::kernel::{LANES, Link};
use crate::{Error, Meter};

pub(crate) struct Subtraction<'a> {
    set: &'a MoveSet,
    /// The moves below this are linked.
    linked: u64,
    block: Block,
}

impl<'a> Subtraction<'a> {
    pub(crate) fn new(set: &'a MoveSet, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let mut block = Block::new(0);
        block.raise_bound(meter)?;
        let linked = 0;
        Ok(Self { set, linked, block })
    }

    /// Links the moves below `end`. Linking each only when it comes into play keeps few young.
    fn link_below(&mut self, end: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        let runs = self.set.runs_from(self.linked).iter();
        for run in runs.map_while(|run| run.up_to(end as u64 - 1)) {
            for take in run.min().max(self.linked)..=run.max() {
                let back = take as usize;
                self.block.link(Link { back, xor: 0 }, meter)?;
            }
        }
        self.linked = self.linked.max(end as u64);
        Ok(())
    }
}

impl Recurrence for Subtraction<'_> {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while values.len() < len {
            let end = len.min(values.len() + LANES);
            self.link_below(end, meter)?;
            self.block.begin(values, meter)?;
            while values.len() < end {
                let value = mex(self.block.options(values));
                if value >= self.block.bound() {
                    self.block.raise_bound(meter)?;
                    break;
                }
                let Ok(cell) = C::try_from(value) else {
                    return Ok(());
                };
                values.push(cell);
            }
        }
        Ok(())
    }

    /// A step covers at most four options.
    fn least_steps(&self, len: u64) -> u64 {
        let options = self.set.iter().map(|take| len.saturating_sub(take));
        len.max(options.fold(0, u64::saturating_add) / 4)
    }
}
