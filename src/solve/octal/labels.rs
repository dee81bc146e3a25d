//! The labels of the latest heaps, as far back as the option offsets reach.

use alloc::vec::Vec;

use super::mask::{Labelling, Value};
use crate::error::Result;
use crate::limits::Meter;
use crate::solve::kernel::{LANES, narrow};
use crate::table::Cell;

/// The labels of the heaps from `first` on.
#[derive(Default)]
pub(super) struct RecentLabels<L> {
    first: usize,
    pub(super) cells: Vec<L>,
}

impl<L: Cell> RecentLabels<L> {
    /// Whether they start at heap 0.
    pub(super) fn has_all(&self) -> bool {
        self.first == 0
    }

    /// Labels at least the last `reach` of `values`, or all, and makes room for a block more.
    pub(super) fn cover<C: Cell>(
        &mut self,
        reach: usize,
        values: &[C],
        labelling: &Labelling,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let needed = values.len().saturating_sub(reach);
        // With a margin, a reach that grows seldom has the heaps labelled afresh.
        let margin = (reach / 8).max(256);
        let first = needed.saturating_sub(margin);
        if needed < self.first {
            self.first = first;
            self.cells.clear();
        } else if first > self.first + margin {
            // This moves about nine cells for each heap since the last time.
            self.cells.drain(..self.cells.len().min(first - self.first));
            self.first = first;
        }
        let more = values.len() - self.first - self.cells.len() + LANES;
        meter.make_room(&mut self.cells, more as u64)?;
        for values in values[self.first + self.cells.len()..].chunks(Meter::STRIDE as usize) {
            meter.charge_steps(values.len() as u64 / 2)?;
            for (heap, value) in (self.first + self.cells.len()..).zip(values) {
                self.cells.push(narrow(labelling.label(heap, Value(value.index())).0));
            }
        }
        Ok(())
    }
}

/// Labels for each type of cell. Only those that are as wide as the table's cells are in use.
#[derive(Default)]
pub(super) struct LabelsByWidth {
    pub(super) u8: RecentLabels<u8>,
    pub(super) u16: RecentLabels<u16>,
    pub(super) u32: RecentLabels<u32>,
}
