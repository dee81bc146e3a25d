//! Entries kept as periodic segments, each a short cycle repeated. Their length costs nothing.
//!
//! The values for the moves 1, 2 and 999,999,999 start with these two, which take four cells:
//!
//! | First heap | Last heap | Cycle |
//! |--:|--:|---|
//! | 0 | 999,999,998 | 0 1 2 |
//! | 999,999,999 | 999,999,999 | 3 |
//!
//! A segment whose cycle is as long as itself is a plain list. A lookup is a binary search for the
//! segment, and a division.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::{Meter, bytes_of};

/// The heaps `first..=last`, in which an entry is that of the heap `cycle` before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub(crate) first: u64,
    pub(crate) last: u64,
    /// At most the number of heaps. With just that many, the segment is a plain list.
    pub(crate) cycle: u64,
}

impl Segment {
    pub(crate) fn repeats(self) -> bool {
        self.cycle <= self.last - self.first
    }

    pub(super) fn up_to(self, last: u64) -> Option<Self> {
        let last = last.min(self.last);
        let cycle = self.cycle.min(last.checked_sub(self.first)?.saturating_add(1));
        Some(Self { last, cycle, ..self })
    }
}

/// Where a segment starts: among the heaps, and among the cells.
#[derive(Clone, Copy)]
struct Start {
    heap: u64,
    cell: usize,
}

/// The entries of the heaps `0..=last`. The default has none, and must not be read.
#[derive(Clone, Default)]
pub(crate) struct Segments {
    starts: Vec<Start>,
    /// One cycle of each segment.
    cells: Vec<u32>,
    last: u64,
}

impl Segments {
    /// It starts with heap 0, which loses.
    pub(crate) fn new(meter: &mut Meter<'_>) -> Result<Self> {
        let mut this = Self { starts: Vec::new(), cells: Vec::new(), last: 0 };
        meter.push(&mut this.starts, Start { heap: 0, cell: 0 })?;
        meter.push(&mut this.cells, 0)?;
        Ok(this)
    }

    /// No segment yet, and the cells for those that [`add_segment`](Self::add_segment) will add.
    pub(crate) fn of_cells(cells: Vec<u32>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// Adds a segment up to heap `last`, whose cycle is the `cycle` cells from `cell` on. Says whether
    /// there are such cells, and the segment has room for them.
    pub(crate) fn add_segment(
        &mut self,
        cell: u64,
        cycle: u64,
        last: u64,
        meter: &mut Meter,
    ) -> Result<bool> {
        let first = if self.starts.is_empty() { Some(0) } else { self.last.checked_add(1) };
        let Some(heap) = first.filter(|&first| first <= last) else { return Ok(false) };
        if cycle == 0
            || cycle - 1 > last - heap
            || cell.saturating_add(cycle) > self.cells.len() as u64
        {
            return Ok(false);
        }
        meter.push(&mut self.starts, Start { heap, cell: cell as usize })?;
        self.last = last;
        Ok(true)
    }

    /// The first cycle of each segment, one after the other.
    pub(crate) fn cells(&self) -> &[u32] {
        &self.cells
    }

    pub(crate) fn last(&self) -> u64 {
        self.last
    }

    /// The segments and the cells, together: what it takes to state the entries.
    pub(crate) fn size(&self) -> u64 {
        (self.starts.len() + self.cells.len()) as u64
    }

    /// The memory that they are charged.
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.starts) + bytes_of(&self.cells)
    }

    /// The segment that holds `heap`.
    pub(crate) fn around(&self, heap: u64) -> Segment {
        self.segment(self.index(heap))
    }

    /// The segments from the one that holds `heap` on.
    pub(crate) fn from(&self, heap: u64) -> impl DoubleEndedIterator<Item = Segment> + Clone {
        (self.index(heap)..self.starts.len()).map(|index| self.segment(index))
    }

    /// The entry of `heap`. Past the last heap, it is what the last segment would go on with.
    pub(crate) fn entry(&self, heap: u64) -> u64 {
        let index = self.index(heap);
        let cycle = self.cycle(index);
        u64::from(cycle[((heap - self.starts[index].heap) % cycle.len() as u64) as usize])
    }

    /// The entries from `heap` on, as its segment would go on with them for ever.
    pub(crate) fn cycling(&self, heap: u64) -> impl Iterator<Item = u32> {
        let index = self.index(heap);
        let cycle = self.cycle(index);
        let place = ((heap - self.starts[index].heap) % cycle.len() as u64) as usize;
        cycle[place..].iter().chain(cycle.iter().cycle()).copied()
    }

    /// Adds the entry of the next heap: to the last segment if that is a list or goes on with it.
    pub(crate) fn push(&mut self, entry: u32, meter: &mut Meter<'_>) -> Result<()> {
        if !self.around(self.last).repeats() {
            meter.push(&mut self.cells, entry)?;
        } else if self.entry(self.last + 1) != u64::from(entry) {
            self.make_room(1, meter)?;
            self.starts.push(Start { heap: self.last + 1, cell: self.cells.len() });
            self.cells.push(entry);
        }
        self.last += 1;
        Ok(())
    }

    /// Gives `entry` to every further heap up to `last`, if there are any.
    pub(crate) fn fill(&mut self, entry: u32, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        if last > self.last {
            self.push(entry, meter)?;
        }
        if last > self.last {
            self.repeat(1, last, meter)?;
        }
        Ok(())
    }

    /// Repeats the last `cycle` entries up to heap `last`. The entries before them that follow the
    /// same cycle join the new segment, as far back as the last segment goes.
    pub(crate) fn repeat(&mut self, cycle: u64, last: u64, meter: &mut Meter) -> Result<()> {
        debug_assert!(cycle - 1 <= self.last && self.last <= last && self.last < u64::MAX);
        let newest = self.around(self.last);
        if !(newest.repeats() && newest.cycle == cycle) {
            let mut first = self.last + 1 - cycle;
            while first > newest.first
                && !newest.repeats()
                && self.entry(first - 1) == self.entry(first - 1 + cycle)
            {
                first -= 1;
            }
            // The cycle is first put after all the cells, since the cut may take it away.
            self.make_room(cycle, meter)?;
            let (index, end) = (self.index(first), self.cells.len());
            let kept = self.cells_before(first);
            // While it is being put there, the last segment must not seem to be longer.
            self.starts.push(Start { heap: self.last + 1, cell: end });
            for heap in first..first + cycle {
                self.cells.push(self.entry(heap) as u32);
            }
            self.cells.drain(kept..end);
            self.starts.truncate(index + usize::from(self.starts[index].heap < first));
            self.starts.push(Start { heap: first, cell: kept });
        }
        self.last = last;
        Ok(())
    }

    /// Drops the heaps past `last`.
    pub(super) fn truncate(&mut self, last: u64) {
        if last < self.last {
            self.cells.truncate(self.cells_before(last + 1));
            self.starts.truncate(self.index(last) + 1);
            self.last = last;
        }
    }

    pub(super) fn zeros(&self, first: u64, last: u64) -> u64 {
        let zeros =
            |heap, count| self.cycling(heap).take(count as usize).filter(|&e| e == 0).count();
        let overlapping = self.from(first).map_while(|segment| segment.up_to(last));
        let each = overlapping.map(|segment| {
            // Whole cycles, and then from one entry up to a cycle more.
            let (from, cycle) = (segment.first.max(first), segment.cycle);
            let (cycles, rest) = ((segment.last - from) / cycle, (segment.last - from) % cycle + 1);
            let whole = if cycles == 0 { 0 } else { cycles * zeros(from, cycle) as u64 };
            whole + zeros(from, rest) as u64
        });
        each.sum()
    }

    /// How many of the cells the heaps below `heap` need.
    fn cells_before(&self, heap: u64) -> usize {
        let index = self.index(heap);
        let start = self.starts[index];
        start.cell + (self.cycle(index).len() as u64).min(heap - start.heap) as usize
    }

    /// Makes room for one more segment, of `cycle` cells.
    fn make_room(&mut self, cycle: u64, meter: &mut Meter<'_>) -> Result<()> {
        meter.make_room(&mut self.starts, 1)?;
        meter.make_room(&mut self.cells, cycle)
    }

    fn index(&self, heap: u64) -> usize {
        self.starts.partition_point(|start| start.heap <= heap) - 1
    }

    fn cycle(&self, index: usize) -> &[u32] {
        let end = self.starts.get(index + 1).map_or(self.cells.len(), |next| next.cell);
        &self.cells[self.starts[index].cell..end]
    }

    fn segment(&self, index: usize) -> Segment {
        let last = self.starts.get(index + 1).map_or(self.last, |next| next.heap - 1);
        Segment { first: self.starts[index].heap, last, cycle: self.cycle(index).len() as u64 }
    }
}
