//! Values and periods of the games that may split a heap: octal games and Grundy's game.
//!
//! | File | What it holds |
//! |---|---|
//! | `moves.rs` | The value of one heap from the definition. It needs no memory, and O(n) time. |
//! | `sparse.rs` | The sparse-space method, whose time for a heap in most games hardly grows with n. |
//! | `mask.rs`, `labels.rs` | Its division of values into common and rare, and their renumbering. |
//! | `proof.rs` | The two theorems that prove a period. |
//!
//! This file chooses between the two methods. The first heaps get the definition, which needs no
//! setting up. Later ones get the sparse-space method, in as much memory as the limit leaves.
//!
//! Both keep track of the **depth**: how large the smaller part of a split has had to be to reach a
//! value, or the last rare heap if that is larger. A small depth allows a shorter proof.
//!
//! Only the table is ever needed. All else can be made again from it, in about a step a heap. So
//! a search can go on from a table that was saved, and its working space is never the reason for a
//! refusal: it shrinks, down to none, where it does not fit or the table needs the room.

mod labels;
mod mask;
mod moves;
mod proof;
mod sparse;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::Range;

use super::cells::Recurrence;
use crate::error::{Error, Result};
use crate::limits::{Footprint, Meter};
use crate::rule::Octal;
use crate::table::{Cell, Period};
use labels::LabelsByWidth;
use moves::Moves;
use proof::{Depth, Proof};
use sparse::{Space, Sparse};

/// From about this heap on, the sparse-space method is the quicker.
const FIRST_SPARSE_HEAP: usize = 256;

/// Computes the values of one game. It can go on from any table of them, and after any error.
pub(super) struct Splitting {
    moves: Moves,
    sparse: Sparse,
    labels: LabelsByWidth,
    /// The space that the sparse-space method gets, if any.
    space: Option<Space>,
    /// The spare memory at the end of the last call. While that stays, more space is not worth a
    /// try.
    last_spare: u64,
    /// The heaps that were computed here, and not given. The depth speaks only for these.
    computed: Range<usize>,
    /// The length of a table in which every heap past the depth was common, under some mask.
    common_up_to: usize,
    proof: Proof,
}

impl Splitting {
    pub(super) fn new(rule: &Octal, meter: &mut Meter<'_>) -> Result<Self> {
        let moves = Moves::new(rule, meter)?;
        Ok(Self {
            sparse: Sparse::new(&moves),
            moves,
            labels: LabelsByWidth::default(),
            space: Some(Space::Ample),
            last_spare: 0,
            computed: 0..0,
            common_up_to: 0,
            proof: Proof::default(),
        })
    }

    /// The length of table, past `len`, at which a proof is next worth a try.
    pub(super) fn next_try(&self, len: u64) -> u64 {
        let share = if self.proof.was_quick { 16 } else { 8 };
        len.saturating_add((len / share).max(16))
    }

    /// The least period, if `values` prove one.
    pub(super) fn prove<C: Cell>(
        &mut self,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        // No theorem covers Grundy's game: a split of heap n + p may match equal halves of heap n.
        if self.moves.rule.is_unequal() {
            return Ok(None);
        }
        let depth = self.depth(values.len());
        let period = self.proof.find(values, self.moves.rule.largest(), depth, meter)?;
        if period.is_some() {
            // The work is done, and what is made of the table next may need the room.
            self.shrink_to(None, meter);
        }
        Ok(period)
    }

    /// What the shorter proof needs, if it is known for a table of `len` heaps.
    fn depth(&self, len: usize) -> Option<Depth> {
        let depth = Depth { smaller_part: self.moves.depth, known_for: self.computed.len() };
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
        let Self { moves, sparse, labels, .. } = self;
        // Only the definition knows the moves that take a whole heap.
        let is_early = values.len() < FIRST_SPARSE_HEAP.max(moves.rule.largest() + 1);
        let Some(space) = self.space.filter(|_| !is_early) else {
            let value = moves.value(values, meter)?;
            return Ok(C::try_from(value.0).map(|cell| values.push(cell)).is_ok());
        };
        // With these tests made at compile time, each type of cell gets one copy of the method.
        let result = if const { size_of::<C>() == 1 } {
            sparse.add_block(moves, values, &mut labels.u8, len, space, meter)
        } else if const { size_of::<C>() == 2 } {
            sparse.add_block(moves, values, &mut labels.u16, len, space, meter)
        } else {
            sparse.add_block(moves, values, &mut labels.u32, len, space, meter)
        };
        if sparse.has_every_rare_heap(values.len()) {
            self.common_up_to = values.len();
        }
        if let Err(Error::MemoryLimit { .. } | Error::AllocationFailed { .. }) = result {
            self.space = (space == Space::Ample).then_some(Space::Lean);
            self.shrink_to(self.space, meter);
            return Ok(true);
        }
        result
    }

    /// Frees the working space past `space`.
    fn shrink_to(&mut self, space: Option<Space>, meter: &mut Meter<'_>) {
        meter.scope(self, |this, _| {
            this.labels = LabelsByWidth::default();
            match space {
                Some(_) => this.sparse.shed(),
                None => this.sparse = Sparse::new(&this.moves),
            }
        });
    }

    /// Gets out of the way of a table of `bytes` that is about to grow, or to be copied into cells
    /// twice as wide.
    fn make_way(&mut self, bytes: u64, widens: bool, meter: &mut Meter<'_>) {
        if widens || meter.spare_memory() / 2 < bytes {
            self.shrink_to(Some(Space::Lean), meter);
        }
        // A table grows by at least a 64th.
        let needed = if widens { 2 * bytes } else { bytes / 64 + 4 };
        if meter.spare_memory() < needed {
            self.shrink_to(None, meter);
        }
    }
}

impl Recurrence for Splitting {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if values.len() != self.computed.end {
            self.computed = values.len()..values.len();
        }
        if meter.spare_memory() != self.last_spare {
            self.space = Some(Space::Ample);
        }
        let mut fits = Ok(true);
        while values.len() < len && matches!(fits, Ok(true)) {
            meter.record_progress(values.len() as u64);
            fits = self.advance(values, len, meter);
        }
        self.computed.end = values.len();
        let widens = matches!(fits, Ok(false));
        if widens || values.len() == values.capacity() {
            self.make_way(values.bytes(), widens, meter);
        }
        self.last_spare = meter.spare_memory();
        fits.map(drop)
    }
}

impl Footprint for Splitting {
    fn bytes(&self) -> u64 {
        self.moves.bytes() + self.sparse.bytes() + self.labels.bytes()
    }
}
