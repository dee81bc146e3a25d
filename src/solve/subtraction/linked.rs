//! Grundy values of a subtraction game, straight from the definition, 32 heaps at a time.
//!
//! G(n) is the mex of G(n − m) over the moves m. With the moves 1, 3 and 4, heaps 0 to 4 are worth
//! 0, 1, 0, 1, 2; heap 5 reaches heaps 4, 2 and 1, worth 2, 0 and 1, so it is worth 3.
//!
//! Each move becomes an option offset of a [`Block`], whose kernel follows it for many heaps at
//! once. The cost is heaps × moves, with a small constant. It is chosen unless the moves come in
//! long runs, which `sliding.rs` handles at a cost that does not depend on their length.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::solve::kernel::block::Block;
use crate::solve::kernel::{LANES, OptionOffset};
use crate::table::Cell;

/// The moves of a set, linked to the heaps that they lead to. It can go on from any table.
#[derive(Default)]
pub(crate) struct Linked {
    block: Block,
    /// The block has the moves up to this one.
    last_move: u64,
    /// A multiple of 16 past the values of the first `bounded` heaps.
    bound: usize,
    bounded: usize,
}

impl Linked {
    /// A lower bound on the steps for the heaps `0..len`: a step covers at most four options.
    pub(crate) fn least_steps(set: &MoveSet, len: u64) -> u64 {
        let options = set.iter().map(|take| len.saturating_sub(take));
        len.max(options.fold(0, u64::saturating_add) / 4)
    }

    /// Raises the bound past `value`, if it is not.
    fn make_room_for(&mut self, value: u64, meter: &mut Meter<'_>) -> Result<()> {
        if value >= self.bound as u64 {
            let bound = (value + value / 32 + 1).next_multiple_of(16);
            self.block.widen(bound.next_power_of_two(), meter)?;
            self.bound = usize::try_from(bound).map_err(|_| meter.allocation_failed(bound * 4))?;
        }
        Ok(())
    }

    /// Makes room for the values that were computed elsewhere, such as before a restart.
    fn catch_up<C: Cell>(&mut self, values: &[C], meter: &mut Meter<'_>) -> Result<()> {
        for values in values[self.bounded..].chunks(Meter::STRIDE as usize) {
            meter.charge_steps(values.len() as u64 / 16)?;
            let largest = values.iter().fold(0, |largest, &value| value.into().max(largest));
            self.make_room_for(largest.into(), meter)?;
            self.bounded += values.len();
        }
        Ok(())
    }

    /// Gives the block the moves that some heap below `end` may make.
    fn add_moves_below(&mut self, set: &MoveSet, end: usize, meter: &mut Meter<'_>) -> Result<()> {
        while let Some(take) = set.after(self.last_move).filter(|&take| take < end as u64) {
            meter.charge_steps(1)?;
            self.block.add(OptionOffset { back: take as usize, xor: 0 }, meter)?;
            self.last_move = take;
        }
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
        self.make_room_for(0, meter)?;
        self.catch_up(values, meter)?;
        while values.len() < len {
            let end = len.min(values.len() + LANES);
            self.bounded = values.len();
            meter.record_progress(values.len() as u64);
            self.add_moves_below(set, end, meter)?;
            self.block.begin(values, self.bound);
            meter.charge_steps(self.block.cost(end - values.len()))?;
            while values.len() < end {
                let value = self.block.mex(values);
                if value >= self.bound {
                    // The block must begin again, to mark the larger values too.
                    self.make_room_for(self.bound as u64, meter)?;
                    break;
                }
                let Ok(cell) = C::try_from(value) else { return Ok(()) };
                values.push(cell);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
