//! The codes of the latest heaps, as far back as the links reach.

use alloc::vec::Vec;

use super::mask::Mask;
use crate::error::Error;
use crate::limits::Meter;
use crate::pattern::Cell;
use crate::search::kernel::{LANES, narrow};

/// The heaps coded between two charges to the meter.
const CHUNK: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Codes<K> {
    /// The heap that the first cell belongs to.
    pub(super) first: usize,
    pub(super) cells: Vec<K>,
}

impl<K: Cell> Codes<K> {
    /// Holds the codes of at least the last `reach` heaps, or of all, with room for a block more.
    pub(super) fn cover<C: Cell>(
        &mut self,
        reach: usize,
        values: &[C],
        mask: &Mask,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let needed = values.len().saturating_sub(reach);
        // It starts afresh only after four times the reach, so few heaps are coded twice.
        if needed < self.first || (needed - self.first) / 4 > reach.max(CHUNK) {
            self.first = needed;
            self.cells.clear();
        }
        let room = (values.len() - self.first + LANES) as u64;
        if room > self.cells.capacity() as u64 {
            meter.reserve(&mut self.cells, room + room / 4 + 256)?;
        }
        for cells in values[self.first + self.cells.len()..].chunks(CHUNK) {
            meter.charge_steps(cells.len() as u64)?;
            let heaps = cells.iter().zip(self.first + self.cells.len()..);
            self.cells.extend(heaps.map(|(cell, heap)| narrow::<K>(mask.code(heap, cell.index()))));
            meter.record_headway();
        }
        Ok(())
    }

    pub(super) fn free(&mut self, meter: &mut Meter<'_>) {
        meter.free(core::mem::take(self).cells);
    }
}
