//! The search of all splits of a heap for the values that its links miss.
//!
//! A vector kernel looks for one value at a time, and stops where it finds it. Where a heap has few
//! splits, or very many values to look for, one sweep notes what each split is worth instead.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Digit, Octal};
use crate::solve::kernel::{self, LANES};
use crate::table::Cell;

/// The most splits read between two charges to the meter.
const CHUNK: usize = 1 << 16;
/// The splits that cost no more to sweep than to scan for a value or two.
const FEW: usize = 48;

/// The move that takes `take` stones and leaves two heaps, the smaller of `part`.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    pub(super) take: usize,
    pub(super) part: usize,
}

/// Which split is worth a value.
pub(super) enum Found {
    At(Split),
    Somewhere,
    Nowhere,
}

pub(super) struct Scan {
    takes: Vec<usize>,
    /// Where the last scan ended.
    last: Split,
    depth: usize,
    /// The latest heap that was asked about, and the steps that scans of it may still take.
    heap: usize,
    budget: usize,
    /// The latest heap that was swept.
    swept: usize,
    /// For each value, the latest swept heap that has a split worth it.
    stamps: Vec<usize>,
}

impl Scan {
    pub(super) fn new(rule: &Octal, meter: &mut Meter<'_>) -> Result<Self> {
        let mut takes = Vec::new();
        meter.reserve(&mut takes, rule.takes(Digit::leaves_two).count() as u64)?;
        takes.extend(rule.takes(Digit::leaves_two));
        let (last, stamps) = Default::default();
        Ok(Self { takes, last, depth: 0, heap: 0, budget: 0, swept: 0, stamps })
    }

    /// The numbers of stones that a split may take.
    pub(super) fn takes(&self) -> &[usize] {
        &self.takes
    }

    /// No value was found at a larger part.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Makes room for the values below `width`.
    pub(super) fn widen(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<()> {
        if self.stamps.len() < width {
            meter.pad(&mut self.stamps, width as u64, 0)?;
        }
        Ok(())
    }

    /// Looks for `value` among the splits of the heap after `values`.
    #[inline(always)]
    pub(super) fn find<C: Cell>(
        &mut self,
        value: C,
        rule: &Octal,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Found> {
        let heap = values.len();
        if self.swept != heap {
            if self.heap != heap {
                // A step for each split is about two sweeps.
                (self.heap, self.budget) = (heap, (heap / 2).saturating_mul(self.takes.len()));
            }
            if self.budget > FEW {
                return self.scan(value, rule, values, meter);
            }
            self.sweep(rule, values, meter)?;
        }
        let is_found = heap > 0 && self.stamps[value.index()] == heap;
        Ok(if is_found { Found::Somewhere } else { Found::Nowhere })
    }

    #[inline(never)]
    fn scan<C: Cell>(
        &mut self,
        value: C,
        rule: &Octal,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Found> {
        let heap = values.len();
        // The sample is made of what scans find, and does best with parts of all sizes. So each
        // scan goes on from the last. It goes deeper only if it must, which keeps the proof short,
        // and leaves the parts that are too small to link to the end.
        let (small, deep) = (if heap < 8 * LANES { 1 } else { LANES }, self.depth.max(1024));
        let last = self.last.part.max(small);
        let first_take = self.takes.partition_point(|&take| take < self.last.take);
        let (before, after) = self.takes.split_at(first_take);
        for (mut from, end) in [(last, deep), (small, last), (deep, heap), (1, small)] {
            let end = end.min(heap / 2 + 1);
            // One take may never give a value that another gives at once, so they go in turns.
            let mut turn = if self.takes.len() > 1 { 1024 } else { CHUNK };
            while from < end {
                let to = end.min(from + turn);
                for &take in after.iter().chain(before) {
                    let (smaller, larger) = splits(rule, values, take, from..to);
                    let found = kernel::find(smaller, larger, value);
                    let steps = found.unwrap_or(smaller.len()) / 8 + 12;
                    meter.charge_steps(steps as u64)?;
                    self.budget = self.budget.saturating_sub(steps);
                    if let Some(part) = found.map(|at| from + at) {
                        (self.last, self.depth) = (Split { take, part }, self.depth.max(part));
                        return Ok(Found::At(self.last));
                    }
                }
                (from, turn) = (to, CHUNK.min(8 * turn));
            }
        }
        Ok(Found::Nowhere)
    }

    #[inline(never)]
    fn sweep<C: Cell>(&mut self, rule: &Octal, values: &[C], meter: &mut Meter) -> Result<()> {
        let (heap, stamps) = (values.len(), self.stamps.as_mut_slice());
        for &take in &self.takes {
            let mut from = 1;
            while from <= heap / 2 {
                let (smaller, larger) = splits(rule, values, take, from..from + CHUNK);
                meter.charge_steps(smaller.len() as u64 / 2 + 1)?;
                for (&a, &b) in smaller.iter().zip(larger.iter().rev()) {
                    stamps[(a ^ b).index()] = heap;
                }
                from += CHUNK;
            }
        }
        (self.swept, self.depth) = (heap, self.depth.max(heap / 2));
        Ok(())
    }
}

/// The values of the smaller and of the larger parts, in opposite orders, of the splits of the heap
/// after `values` that take `take` stones and have their smaller part among `parts`.
#[inline(always)]
fn splits<'a, C>(
    rule: &Octal,
    values: &'a [C],
    take: usize,
    parts: Range<usize>,
) -> (&'a [C], &'a [C]) {
    let total = values.len().saturating_sub(take);
    let past = parts.end.min(rule.half(total as u64) as usize + 1);
    if past <= parts.start {
        return (&[], &[]);
    }
    (&values[parts.start..past], &values[total + 1 - past..total + 1 - parts.start])
}
