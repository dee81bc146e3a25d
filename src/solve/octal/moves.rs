//! The moves from one heap, searched directly. Nothing here needs memory beside the table.
//!
//! A split takes some stones and leaves two heaps, its parts. It is worth the XOR of their values.
//! Heap n has about n / 2 splits for each number of stones that may be taken, and there are two
//! ways to go through them:
//!
//! - a **sweep** notes what each split is worth, at about a cycle a split;
//! - a **scan** looks for one value only. It is over ten times quicker, and stops at the first hit.
//!
//! [`OctalMoves::value`] is the definition of the Grundy value, made of the two: it sweeps the splits
//! with a small part, and scans the others for each value that is still missing. In Kayles, heaps 0
//! to 4 are worth 0, 1, 2, 3, 1. From heap 5 a move leaves 4, 3, 1 + 3, 2 + 2 or 1 + 2, which are
//! worth 1, 3, 2, 0 and 3. So heap 5 is worth 4. A table of n heaps costs O(n²) this way.

use alloc::vec::Vec;
use core::ops::Range;

use super::mask::Value;
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Digit, Octal};
use crate::solve::kernel::{self, narrow};
use crate::table::Cell;

/// The splits that a sweep notes in one step.
const SWEPT_IN_A_STEP: usize = 16;
/// The splits that a scan tests in one step, and the steps that it takes to start and to stop.
const SCANNED_IN_A_STEP: usize = 32;
const SCAN_OVERHEAD: usize = 4;
/// The most splits that are scanned between two charges to the meter.
const CHUNK: usize = 1 << 16;

/// The move that takes `take` stones and leaves two heaps, the smaller of `part` stones.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    pub(super) take: usize,
    pub(super) part: usize,
}

/// The moves of a rule. Each method is about the first heap after the `values` that it is given.
pub(super) struct OctalMoves {
    pub(super) rule: Octal,
    /// The numbers of stones that a split may take, in increasing order.
    pub(super) split_takes: Vec<usize>,
    /// The largest part that was needed so far to show that a value is reached. The shorter proof
    /// of a period rests on this.
    pub(super) depth: usize,
}

impl OctalMoves {
    pub(super) fn new(rule: &Octal) -> Self {
        Self { rule: rule.clone(), split_takes: rule.takes(Digit::leaves_two).collect(), depth: 0 }
    }

    /// About how many splits `heap` has.
    pub(super) fn splits_of(&self, heap: usize) -> u64 {
        heap as u64 / 2 * self.split_takes.len() as u64
    }

    /// The Grundy value of the heap. If it is too large for a cell, the result is only some value
    /// that is too large.
    pub(super) fn value<C: Cell>(&mut self, values: &[C], meter: &mut Meter<'_>) -> Result<Value> {
        let heap = values.len();
        // Most games start with values below 32, and a set of those fits a register. This settles
        // the short periods, such as that of Kayles.
        let all_bits = || values.iter().fold(0, |all, &value| all | value.into() as u8);
        if const { size_of::<C>() == 1 } && heap <= 256 && all_bits() < 32 {
            let mut reached = 0u32;
            self.sweep(values, heap, meter, |value| reached |= 1 << (value.into() % 32))?;
            return Ok(Value(reached.trailing_ones() as usize));
        }
        // The flags are on the stack. Values past them take further passes.
        let is_reached: &mut [bool] =
            if const { size_of::<C>() == 1 } { &mut [false; 256] } else { &mut [false; 4096] };
        let (mut first, swept) = (0, 4 * is_reached.len());
        while C::try_from(first).is_ok() {
            self.sweep(values, swept, meter, |value| {
                if let Some(is_reached) = is_reached.get_mut(value.index().wrapping_sub(first)) {
                    *is_reached = true;
                }
            })?;
            for (value, &is_reached) in (first..).zip(&*is_reached) {
                if !is_reached && self.scan(values, Value(value), swept..heap, 0, meter)?.is_none()
                {
                    return Ok(Value(value));
                }
            }
            is_reached.fill(false);
            first += is_reached.len();
        }
        Ok(Value(first))
    }

    /// Calls `note` with what each move is worth. Of the splits, it takes only those whose smaller
    /// part is below `end`.
    fn sweep<C: Cell>(
        &mut self,
        values: &[C],
        end: usize,
        meter: &mut Meter<'_>,
        mut note: impl FnMut(C),
    ) -> Result<()> {
        let (heap, mut options) = (values.len(), 0);
        if self.rule.digit(heap as u64).leaves_nothing() {
            note(C::default());
        }
        for take in 1..heap.min(self.rule.largest() + 1) {
            if self.rule.digit(take as u64).leaves_one() {
                note(values[heap - take]);
                options += 2;
            }
        }
        for &take in &self.split_takes {
            let (smaller, larger) = self.splits(values, take, 1..end);
            for (&a, &b) in smaller.iter().zip(larger.iter().rev()) {
                note(a ^ b);
            }
            options += smaller.len() + 2;
        }
        self.depth = self.depth.max(end.min(heap / 2));
        meter.charge_steps((2 + options / SWEPT_IN_A_STEP) as u64)
    }

    /// A split that is worth `value`, of those whose smaller part is among `parts`. It tries the
    /// smaller parts first, and begins with the splits that take at least `first_take` stones.
    pub(super) fn scan<C: Cell>(
        &mut self,
        values: &[C],
        value: Value,
        parts: Range<usize>,
        first_take: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Split>> {
        let (mut from, end) = (parts.start, parts.end.min(values.len() / 2 + 1));
        // One take may never give a value that another gives at once, so the takes go in turns.
        let mut turn = if self.split_takes.len() > 1 { 1024 } else { CHUNK };
        while from < end {
            let to = end.min(from + turn);
            let first = self.split_takes.partition_point(|&take| take < first_take);
            for &take in self.split_takes[first..].iter().chain(&self.split_takes[..first]) {
                let (smaller, larger) = self.splits(values, take, from..to);
                let found = kernel::find(smaller, larger, narrow(value.0));
                let tested = found.unwrap_or(smaller.len());
                meter.charge_steps((tested / SCANNED_IN_A_STEP + SCAN_OVERHEAD) as u64)?;
                if let Some(index) = found {
                    self.depth = self.depth.max(from + index);
                    return Ok(Some(Split { take, part: from + index }));
                }
            }
            (from, turn) = (to, CHUNK.min(8 * turn));
        }
        Ok(None)
    }

    /// The values of the smaller and of the larger parts of the splits that take `take` stones and
    /// have their smaller part among `parts`. The first of one goes with the last of the other.
    fn splits<'v, C>(
        &self,
        values: &'v [C],
        take: usize,
        parts: Range<usize>,
    ) -> (&'v [C], &'v [C]) {
        debug_assert!(parts.start > 0, "a part has stones");
        let left = values.len().saturating_sub(take);
        let end = parts.end.min(self.rule.half(left as u64) as usize + 1);
        if end <= parts.start {
            return (&[], &[]);
        }
        (&values[parts.start..end], &values[left + 1 - end..left + 1 - parts.start])
    }
}
