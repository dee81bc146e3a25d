//! A candidate quotient, and the order of positions that guides its repair.
//!
//! Write a position from its largest heap down, and compare such lists as a dictionary would:
//!
//! ```text
//! (no heaps)  <  1  <  1 1  <  1 1 1  <  …  <  2  <  2 1  <  2 1 1  <  …  <  2 2  <  …  <  3
//! ```
//!
//! A move replaces a heap with smaller ones, so it always goes down in this order. A candidate that
//! is wrong anywhere is therefore wrong about some *least* position, and right about all that can
//! be reached from there.
//!
//! Each element has a least position too, which stands for it. Take the largest heap from one of
//! those, and what is left is the least position of another element (or else the first could be
//! made less). So they form a tree, and each takes one [`Origin`] to store.

use alloc::vec::Vec;

use super::monoid::{Element, Monoid, QuotientTable};
use crate::error::Result;
use crate::limits::{Footprint, Meter, try_push};

/// A position, from its largest heap down, so that `<` is the order of positions.
///
/// It is not charged to the meter: only a few exist at once, and each is read from a larger table
/// that is.
pub(super) type Descending = Vec<usize>;

/// An element's least position: that of the element numbered `parent`, and one more heap, which is
/// its largest. Element 0 has the empty position.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub(super) parent: usize,
    pub(super) heap: usize,
}

/// Sets `heaps` to the least position of the element numbered `element`.
pub(super) fn least_position(
    origins: &[Origin],
    mut element: usize,
    heaps: &mut Descending,
) -> Result<()> {
    heaps.clear();
    while element > 0 {
        let Origin { parent, heap } = origins[element];
        debug_assert!(parent < element && heaps.last().is_none_or(|&larger| heap <= larger));
        try_push(heaps, heap)?;
        element = parent;
    }
    Ok(())
}

/// A quotient of the first few heaps that may be wrong. Its elements are numbered in the order of
/// their least positions.
#[derive(Default)]
pub(super) struct CandidateQuotient {
    pub(super) table: QuotientTable,
    /// The least position of each element.
    pub(super) origins: Vec<Origin>,
}

impl CandidateQuotient {
    /// The quotient of heap 0 alone: one element, which wins.
    pub(super) fn trivial(meter: &mut Meter<'_>) -> Result<Self> {
        let products = meter.filled(1, Element::IDENTITY)?;
        let monoid = Monoid { products, losing: meter.filled(1, false)? };
        let heaps = meter.filled(1, Element::IDENTITY)?;
        let table = QuotientTable { monoid, heaps, period: None };
        Ok(Self { table, origins: meter.filled(1, Origin::default())? })
    }
}

impl Footprint for CandidateQuotient {
    fn bytes(&self) -> u64 {
        self.table.bytes() + self.origins.bytes()
    }
}
