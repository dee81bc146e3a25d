//! The sparse-space method (Berlekamp, Conway and Guy; Gangolli and Plambeck; Flammenkamp).
//!
//! A mask divides the values into common and rare ones (see `mask.rs`), so that a split into two
//! common heaps is worth a rare value. The value of a heap is then found in two stages:
//!
//! 1. Follow the moves that leave one heap, and the splits with a rare part. No other move is worth
//!    a common value. So a common value that these miss is missed by every move. The smallest such
//!    value is the **candidate**.
//! 2. Show that each rare value below the candidate is reached. Most splits are worth a rare value,
//!    so a few of them, the **sample**, nearly always do. Scan all splits for any value that is
//!    left. The first that is missing is the heap's value. If none is, the candidate is.
//!
//! Take heap 12 of Kayles, whose rare parts so far are 3, 6 and 11. Stage 1 tries 11, 10, 3 + 8,
//! 3 + 7, 6 + 5 and 6 + 4, and meets the common values 1, 2 and 7. So the candidate is 4. Below it,
//! 0 and 3 are rare, and stage 2 finds them at 5 + 5 and 1 + 10. So heap 12 is worth 4.
//!
//! With r rare heaps and values below w, a heap costs O(r + w) in place of O(n). The moves of both
//! stages are option offsets, which `kernel/block.rs` follows for 32 heaps at once.
//!
//! Grundy's game forbids equal halves, which an offset cannot leave out. That does no harm. They
//! are worth 0, which is rare at an even heap, so stage 1 ignores them. And a split in the sample
//! was legal at an earlier heap, so at a later one its smaller part is less than half.
//!
//! A game with no good mask has no common values and no candidate, and stage 2 goes on until a
//! value is missing. The mask and the sample decide only how long the work takes, never its result.

use alloc::vec::Vec;

use super::labels::RecentLabels;
use super::mask::{Census, Kind, Label, Labelling, Mask, Rank, Value};
use super::moves::{OctalMoves, Split};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Digit;
use crate::solve::kernel::block::Block;
use crate::solve::kernel::{LANES, OptionOffset, narrow};
use crate::table::Cell;

/// The heaps after which a high rank starts to be forgotten.
const EPOCH: usize = 256;

/// The state of the method. All of it follows from the table.
pub(super) struct Sparse {
    pub(super) moves: OctalMoves,
    census: Census,
    /// The heap at which the mask is next chosen anew.
    next_mask_at: usize,
    /// What the blocks and the sample were made with.
    labelling: Labelling,
    /// Every rare heap below this one is a part in `common`. At 0, the blocks are not set up.
    checked: usize,
    /// The moves of stage 1. They mark the ranks of common values.
    common: Block,
    /// The moves that leave one heap. With the sample, they mark the ranks of rare values.
    rare: Block,
    sample: SplitSample,
    /// The highest rank that mattered in this epoch, and in the one before. The blocks leave out
    /// higher ones, which seldom do.
    peaks: [Rank; 2],
}

/// The splits at which the latest scans ended. What one heap needed, the next ones often do.
#[derive(Default)]
struct SplitSample {
    offsets: Vec<OptionOffset>,
    /// Once it has this many, a new split takes the place after the one that was replaced last.
    size: usize,
    replaced: usize,
    /// Where the last scan ended.
    last: Split,
}

impl SplitSample {
    /// Adds a split whose smaller part has `label`, if it goes back far enough for the kernel.
    fn add(&mut self, split: Split, label: Label) {
        let offset = OptionOffset { back: split.part + split.take, xor: label.0 as u32 };
        if offset.back < LANES {
            return;
        }
        if self.offsets.len() < self.size {
            self.offsets.push(offset);
        } else {
            self.replaced = (self.replaced + 1) % self.size;
            self.offsets[self.replaced] = offset;
        }
    }
}

/// What the two stages say of a heap.
enum Finding {
    /// Its value, which is of this kind and rank.
    Value(Value, Kind, Rank),
    /// Its value is past the ranks that were marked.
    PastLimit,
    /// So many values need a scan that the definition is quicker.
    TooManyScans,
}

impl Sparse {
    pub(super) fn new(moves: OctalMoves) -> Self {
        Self {
            census: Census::default(),
            next_mask_at: 0,
            labelling: Labelling::new(Mask::none(&moves.split_takes), 0),
            checked: 0,
            common: Block::leaving_a_heap(),
            rare: Block::leaving_a_heap(),
            sample: SplitSample::default(),
            peaks: [Rank(0); 2],
            moves,
        }
    }

    pub(super) fn mask(&self) -> Mask {
        self.labelling.mask
    }

    /// Whether there is a mask, under which each heap below `len` is common or within the depth.
    pub(super) fn has_every_rare_heap(&self, len: usize) -> bool {
        self.labelling.is_compact() && self.checked == len
    }

    /// Appends the values of up to 32 heaps, not past `len`. It may append none, and have learnt that
    /// it must mark higher ranks. Returns false if the next value is too large for a cell.
    ///
    /// No move may take the whole of these heaps. After an error, it can be called again.
    pub(super) fn add_block<C: Cell, L: Cell>(
        &mut self,
        values: &mut Vec<C>,
        labels: &mut RecentLabels<L>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let start = values.len();
        debug_assert!(start > self.moves.rule.largest());
        if self.checked < start || start >= self.next_mask_at {
            self.census.update(values, self.mask(), meter)?;
        }
        let labelling = self.next_labelling(start, meter)?;
        if labelling != self.labelling || self.checked == 0 {
            labels.cells.clear();
            self.start_over(labelling, meter)?;
        }
        self.catch_up(values, meter)?;

        let limit = self.prepare(start, meter)?;
        if labelling.is_compact() {
            let reach = self.moves.depth + self.moves.rule.largest() + 1;
            labels.cover(reach, values, &labelling, meter)?;
            self.begin(&labels.cells, limit, meter)?;
        } else {
            self.begin(values, limit, meter)?;
        }

        // The loop ends early at anything that it was not set up for, such as a higher rank. The
        // next call sets up for that.
        for heap in start..len.min(start + LANES) {
            let finding = self.next_value(values, &labels.cells, limit, meter)?;
            let (value, kind, rank) = match finding {
                Finding::Value(value, kind, rank) => (value, kind, rank),
                Finding::PastLimit if limit < labelling.end() => {
                    self.peaks[0] = Rank(limit.0 + limit.0 / 8);
                    break;
                }
                Finding::PastLimit | Finding::TooManyScans => {
                    let value = self.moves.value(values, meter)?;
                    (value, labelling.mask.kind(heap, value), labelling.rank(value))
                }
            };
            self.peaks[0] = self.peaks[0].max(rank);
            let Ok(cell) = C::try_from(value.0) else {
                // Wider cells get labels of their own.
                meter.release(core::mem::take(&mut labels.cells));
                return Ok(false);
            };
            values.push(cell);
            if value.0 >= labelling.width {
                // The next block will find this heap unchecked, and widen everything.
                break;
            }
            if labelling.is_compact() {
                labels.cells.push(narrow(labelling.join(kind, rank).0));
            }
            let is_rare_part = kind == Kind::Rare && labelling.is_compact();
            if is_rare_part {
                self.add_rare_part(heap, value, meter)?;
            }
            self.checked = heap + 1;
            // For the next heaps, a split with this one as a part leaves a tiny other part. Only
            // recent labels are kept, so those of tiny heaps must first be made again.
            if is_rare_part && !labels.has_all() {
                break;
            }
        }
        Ok(true)
    }

    /// The labelling for the block at heap `start`. The mask is chosen anew each time that the
    /// table has grown by a quarter.
    fn next_labelling(&mut self, start: usize, meter: &mut Meter) -> Result<Labelling> {
        let mut mask = self.mask();
        if start >= self.next_mask_at {
            mask = self.census.best_mask(mask, meter)?;
            self.next_mask_at = start.saturating_add(start / 4);
        }
        Ok(Labelling::new(mask, self.census.width()))
    }

    /// Drops what was made with the old labelling. The blocks get the moves that leave one heap.
    fn start_over(&mut self, labelling: Labelling, meter: &mut Meter) -> Result<()> {
        (self.labelling, self.checked) = (labelling, 0);
        self.sample.offsets.clear();
        self.peaks = [Rank(0), labelling.end()];
        for (block, kind) in [(&mut self.rare, Kind::Rare), (&mut self.common, Kind::Common)] {
            block.clear();
            if kind == Kind::Common && !labelling.is_compact() {
                break;
            }
            block.widen(labelling.width as u64, meter)?;
            for take in self.moves.rule.takes(Digit::leaves_one) {
                // If the mask counts parity, a value changes its kind from heap n − take to heap n
                // just as 0 does from heap 0 to heap `take`.
                let change = labelling.label(0, Value(0)).0 ^ labelling.label(take, Value(0)).0;
                let xor = (change ^ labelling.kind_bit(kind)) as u32;
                block.add(OptionOffset { back: take, xor }, meter)?;
            }
        }
        // Heap 0 is no part.
        self.checked = 1;
        Ok(())
    }

    /// Checks the heaps that were computed elsewhere, or under another labelling.
    fn catch_up<C: Cell>(&mut self, values: &[C], meter: &mut Meter) -> Result<()> {
        if !self.labelling.is_compact() {
            self.checked = values.len();
        }
        for values in values[self.checked..].chunks(1 << 12) {
            meter.charge_steps(values.len() as u64 / 2)?;
            for (heap, value) in (self.checked..).zip(values) {
                if self.mask().kind(heap, Value(value.index())) == Kind::Rare {
                    self.add_rare_part(heap, Value(value.index()), meter)?;
                }
                self.checked = heap + 1;
            }
        }
        Ok(())
    }

    /// Adds to stage 1 the splits that have heap `part`, which is worth `value`, as a part.
    fn add_rare_part(&mut self, part: usize, value: Value, meter: &mut Meter<'_>) -> Result<()> {
        meter.charge_steps(self.moves.split_takes.len() as u64)?;
        let xor = self.labelling.label(part, value).0 ^ self.labelling.kind_bit(Kind::Common);
        for take in &self.moves.split_takes {
            self.common.add(OptionOffset { back: part + take, xor: xor as u32 }, meter)?;
        }
        self.moves.depth = self.moves.depth.max(part);
        Ok(())
    }

    /// Sizes the sample for the block at heap `start`, and returns the first rank that the block
    /// need not mark.
    fn prepare(&mut self, start: usize, meter: &mut Meter<'_>) -> Result<Rank> {
        let peak = self.peaks[0].max(self.peaks[1]);
        let limit = Rank((peak.0 + 1).next_multiple_of(16)).min(self.labelling.end());
        if start % EPOCH < LANES {
            self.peaks = [Rank(0), self.peaks[0]];
        }
        // More splits for each rank than these cost as much as they save in scans.
        let for_each_rank = if self.labelling.is_compact() { 6 } else { 8 };
        let size = (limit.0 as u64 * for_each_rank).min(self.moves.splits_of(start) + 1);
        self.sample.size = meter.reserve(&mut self.sample.offsets, size)?;
        self.sample.offsets.truncate(self.sample.size);
        Ok(limit)
    }

    /// Follows the long moves of both stages, for the block after `labels`.
    fn begin<L: Cell>(&mut self, labels: &[L], limit: Rank, meter: &mut Meter<'_>) -> Result<()> {
        self.rare.begin(labels, limit.0);
        self.rare.follow_too(labels, &self.sample.offsets);
        let mut cost = self.rare.cost(LANES) + (self.sample.offsets.len() * LANES / 4) as u64;
        if self.labelling.is_compact() {
            self.common.begin(labels, limit.0);
            cost += self.common.cost(LANES);
        }
        // A step here covers eight options.
        meter.charge_steps(cost / 2)
    }

    /// The two stages, for the next heap of the block.
    fn next_value<C: Cell, L: Cell>(
        &mut self,
        values: &[C],
        labels: &[L],
        limit: Rank,
        meter: &mut Meter<'_>,
    ) -> Result<Finding> {
        let (heap, labelling) = (values.len(), self.labelling);
        // The least ranks that the two blocks miss.
        let (common, mut rare) = match labelling.is_compact() {
            true => (Rank(self.common.mex(labels)).min(limit), Rank(self.rare.mex(labels))),
            false => (limit, Rank(self.rare.mex(values))),
        };
        // Stage 1. At the limit, this is only a lower bound on the candidate.
        let candidate = labelling.value(heap, Kind::Common, common);

        // Stage 2. Past `last_step`, the scans have taken as long as the definition would.
        let last_step = meter.steps() + self.moves.splits_of(heap) / 4;
        loop {
            rare = rare.min(limit);
            let value = labelling.value(heap, Kind::Rare, rare);
            if value >= candidate && common < limit {
                return Ok(Finding::Value(candidate, Kind::Common, common));
            } else if value >= candidate || rare == limit {
                return Ok(Finding::PastLimit);
            } else if meter.steps() > last_step {
                return Ok(Finding::TooManyScans);
            }
            let Some(split) = self.scan(values, value, meter)? else {
                return Ok(Finding::Value(value, Kind::Rare, rare));
            };
            let part_value = Value(values[split.part].index());
            self.sample.add(split, labelling.label(split.part, part_value));
            rare = Rank(self.rare.next_gap(rare.0));
        }
    }

    /// Scans every split for `value`, in the order that makes the best sample.
    ///
    /// The sample does best with parts of all sizes, so each scan goes on from where the last one
    /// ended. It goes past the depth only if it must, which keeps the proof short. The parts that
    /// are too small for the sample come last.
    fn scan<C: Cell>(
        &mut self,
        values: &[C],
        value: Value,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Split>> {
        let (last, deep) = (self.sample.last.part.max(LANES), self.moves.depth.max(1024));
        for parts in [last..deep, LANES..last, deep..values.len(), 1..LANES] {
            if let Some(split) =
                self.moves.scan(values, value, parts, self.sample.last.take, meter)?
            {
                self.sample.last = split;
                return Ok(Some(split));
            }
        }
        Ok(None)
    }
}
