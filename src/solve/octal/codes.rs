//! The codes of the latest heaps, as far back as the links reach.

use alloc::vec::Vec;

use super::mask::Mask;
use crate::error::Result;
use crate::limits::Meter;
use crate::solve::kernel::{LANES, narrow};
use crate::table::Cell;

/// The heaps coded between two charges to the meter.
const CHUNK: usize = 1 << 12;
/// The least margin of codes kept past the reach.
const MARGIN: usize = 256;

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
    ) -> Result<()> {
        let needed = values.len().saturating_sub(reach);
        // It keeps a margin, so that a reach that grows seldom has the heaps coded afresh.
        let margin = (reach / 8).max(MARGIN);
        let first = needed.saturating_sub(margin);
        if needed < self.first {
            self.first = first;
            self.cells.clear();
        } else if first > self.first + margin {
            // This moves about nine cells for each heap since the last time, which paid for them.
            self.cells.drain(..self.cells.len().min(first - self.first));
            self.first = first;
        }
        let room = (values.len() - self.first + LANES) as u64;
        if room > self.cells.capacity() as u64 {
            meter.reserve(&mut self.cells, room + room / 8 + 256)?;
        }
        for cells in values[self.first + self.cells.len()..].chunks(CHUNK) {
            meter.charge_steps(cells.len() as u64)?;
            let heaps = cells.iter().zip(self.first + self.cells.len()..);
            self.cells.extend(heaps.map(|(cell, heap)| narrow::<K>(mask.code(heap, cell.index()))));
        }
        Ok(())
    }

    pub(super) fn free(&mut self, meter: &mut Meter<'_>) {
        meter.free(core::mem::take(self).cells);
    }
}
