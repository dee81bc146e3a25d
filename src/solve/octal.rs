//! Values and periods of the games that may split a heap: octal games and Grundy's game.
//!
//! | File | What it holds |
//! |---|---|
//! | `moves.rs` | The value of one heap from the definition. It takes O(n) time. |
//! | `sparse.rs` | The sparse-space method, whose time for a heap in most games hardly grows with n. |
//! | `mask.rs`, `labels.rs` | Its division of values into common and rare, and their renumbering. |
//! | `proof.rs` | The two theorems that prove a period. |
//!
//! This file chooses between the two methods. The first heaps get the definition, which needs no
//! setting up. Later ones get the sparse-space method.
//!
//! Both keep track of the **depth**: how large the smaller part of a split has had to be to reach a
//! value, or the last rare heap if that is larger. A small depth allows a shorter proof.
//!
//! Only the table is ever needed. All else can be made again from it, in about a step a heap. So
//! a search can go on from a table that was saved.

mod labels;
mod mask;
mod moves;
mod proof;
mod sparse;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Octal;
use crate::table::{Cell, Period};
use labels::LabelsByWidth;
use moves::OctalMoves;
use proof::Depth;
use sparse::Sparse;

/// From about this heap on, the sparse-space method is the quicker.
const FIRST_SPARSE_HEAP: usize = 256;

/// The length of table at which a proof is next worth a try, where the last was at `tried`. The
/// lengths are fixed, so that a search that is loaded again and again still comes to them.
pub(super) fn next_try(tried: u64) -> u64 {
    let mut lengths =
        core::iter::successors(Some(16u64), |&len| len.checked_add((len / 8).max(16)));
    lengths.find(|&len| len > tried).unwrap_or(u64::MAX)
}

/// Computes the values of one game. It can go on from any table of them, and after any error.
pub(super) struct Splitting {
    sparse: Sparse,
    labels: LabelsByWidth,
    /// The heaps that were computed here, and not given. The depth speaks only for these.
    computed: Range<usize>,
    /// The length of a table in which every heap past the depth was common, under some mask.
    common_up_to: usize,
}

impl Splitting {
    pub(super) fn new(rule: &Octal) -> Self {
        let sparse = Sparse::new(OctalMoves::new(rule));
        Self { sparse, labels: LabelsByWidth::default(), computed: 0..0, common_up_to: 0 }
    }

    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`.
    pub(super) fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if values.len() != self.computed.end {
            self.computed = values.len()..values.len();
        }
        let mut fits = Ok(true);
        while values.len() < len && matches!(fits, Ok(true)) {
            meter.record_progress(values.len() as u64);
            fits = self.advance(values, len, meter);
        }
        self.computed.end = values.len();
        fits.map(drop)
    }

    /// The least period, if `values` prove one.
    pub(super) fn prove<C: Cell>(
        &self,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        // No theorem covers Grundy's game: a split of heap n + p may match equal halves of heap n.
        if self.sparse.moves.rule.is_unequal() {
            return Ok(None);
        }
        proof::find(values, self.sparse.moves.rule.largest(), self.depth(values.len()), meter)
    }

    /// What the shorter proof needs, if it is known for a table of `len` heaps.
    fn depth(&self, len: usize) -> Option<Depth> {
        let depth = Depth { smaller_part: self.sparse.moves.depth, known_for: self.computed.len() };
        (self.common_up_to == len && self.computed.end == len).then_some(depth)
    }

    /// Appends at least one value, or makes some other progress toward `len`. Returns false if the
    /// next value is too large for a cell.
    fn advance<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { sparse, labels, .. } = self;
        // Only the definition knows the moves that take a whole heap.
        if values.len() < FIRST_SPARSE_HEAP.max(sparse.moves.rule.largest() + 1) {
            let value = sparse.moves.value(values, meter)?;
            return Ok(C::try_from(value.0).map(|cell| values.push(cell)).is_ok());
        }
        // With these tests made at compile time, each type of cell gets one copy of the method.
        let result = if const { size_of::<C>() == 1 } {
            sparse.add_block(values, &mut labels.u8, len, meter)
        } else if const { size_of::<C>() == 2 } {
            sparse.add_block(values, &mut labels.u16, len, meter)
        } else {
            sparse.add_block(values, &mut labels.u32, len, meter)
        };
        if sparse.has_every_rare_heap(values.len()) {
            self.common_up_to = values.len();
        }
        result
    }
}
