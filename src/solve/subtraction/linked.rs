//! Values of a subtraction game, a block of heaps at a time: each move is a link.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::solve::cells::Recurrence;
use crate::solve::kernel::block::{Block, Scratch, mex};
use crate::solve::kernel::{LANES, Link};
use crate::table::Cell;

pub(crate) struct Linked {
    block: Block,
    scratch: Scratch,
    /// The moves up to this are linked.
    linked: u64,
    /// The values of this many heaps are known to be below the block's bound.
    bounded: usize,
}

impl Default for Linked {
    fn default() -> Self {
        Self { block: Block::new(0), scratch: Scratch::default(), linked: 0, bounded: 0 }
    }
}

impl Linked {
    /// A lower bound on the steps for the heaps `0..len`: a step covers at most four options.
    pub(crate) fn least_steps(set: &MoveSet, len: u64) -> u64 {
        let options = set.iter().map(|take| len.saturating_sub(take));
        len.max(options.fold(0, u64::saturating_add) / 4)
    }

    /// Makes room for the values that came from elsewhere.
    fn catch_up<C: Cell>(&mut self, values: &[C], meter: &mut Meter<'_>) -> Result<()> {
        for value in &values[self.bounded..] {
            meter.charge_steps(1)?;
            while value.index() >= self.block.bound() {
                self.block.raise_bound(&mut self.scratch, meter)?;
            }
            self.bounded += 1;
        }
        Ok(())
    }

    /// Links the moves below `end`. Linking each only when it comes into play keeps few young.
    fn link_below(&mut self, set: &MoveSet, end: usize, meter: &mut Meter) -> Result<()> {
        while let Some(take) = set.after(self.linked).filter(|&take| take < end as u64) {
            self.block.link(Link { back: take as usize, xor: 0 }, meter)?;
            self.linked = take;
        }
        Ok(())
    }
}

impl Recurrence for (&mut Linked, &MoveSet) {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (this, set) = self;
        this.catch_up(values, meter)?;
        while values.len() < len {
            let end = len.min(values.len() + LANES);
            this.bounded = values.len();
            this.link_below(set, end, meter)?;
            this.block.begin(values, &mut this.scratch, meter)?;
            while values.len() < end {
                let value = mex(this.block.options(values));
                if value >= this.block.bound() {
                    this.block.raise_bound(&mut this.scratch, meter)?;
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
}
