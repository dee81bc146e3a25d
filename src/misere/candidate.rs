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

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use super::monoid::{Element, Monoid, QuotientTable};

/// A position, from its largest heap down, so that `<` is the order of positions.
pub(super) type Descending = Vec<usize>;

/// An element's least position: that of the element numbered `parent`, and one more heap, which is
/// its largest. Element 0 has the empty position.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub(super) parent: usize,
    pub(super) heap: usize,
}

/// The heaps of the least position of the element numbered `element`, from the largest down.
pub(super) fn least_position(origins: &[Origin], element: usize) -> impl Iterator<Item = usize> {
    let ancestors = successors(Some(element), |&element| Some(origins[element].parent));
    ancestors.take_while(|&element| element > 0).map(|element| origins[element].heap)
}

/// A quotient of the first few heaps that may be wrong. Its elements are numbered in the order of
/// their least positions.
pub(super) struct CandidateQuotient {
    pub(super) table: QuotientTable,
    /// The least position of each element.
    pub(super) origins: Vec<Origin>,
}

impl CandidateQuotient {
    /// The quotient of heap 0 alone: one element, which wins.
    pub(super) fn trivial() -> Self {
        let monoid = Monoid { products: vec![Element::IDENTITY], losing: vec![false] };
        let table = QuotientTable { monoid, heaps: vec![Element::IDENTITY], period: None };
        Self { table, origins: vec![Origin::default()] }
    }
}
