//! Finds the heap to move on among many, in O(log n), so that a long game is not quadratic.
//!
//! It is a binary tree over blocks of heaps. A node knows how many heaps it has, so a split changes
//! only the nodes above one block.

use alloc::vec::Vec;
use core::ops::Range;

use super::guide::Guide;
use super::moves::Change;
use super::tally::{Tally, Wanted};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;

/// The heaps of a new block.
const BLOCK: usize = 16;
/// The most heaps that are gone through one by one: in a block, or in a position with no tree.
const MOST: usize = 8 * BLOCK;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    len: usize,
    /// The OR of the heaps' values.
    bits: u64,
    movable: bool,
}

impl Node {
    fn of(heaps: &[u64], values: Nimber, guide: &Guide<'_>) -> Self {
        // A heap that is worth anything has a move.
        let movable = !values.is_zero() || heaps.iter().any(|&heap| guide.legal().can_move(heap));
        Self { len: heaps.len(), bits: values.get(), movable }
    }

    fn join(self, other: Self) -> Self {
        let (len, bits) = (self.len + other.len, self.bits | other.bits);
        Self { len, bits, movable: self.movable || other.movable }
    }

    fn has(self, wanted: Wanted) -> bool {
        match wanted {
            Wanted::Bit(bit) => self.bits >> bit & 1 == 1,
            Wanted::Movable => self.movable,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Finder {
    /// Node 1 is the root, node i has 2i and 2i + 1 below it, and the second half are the blocks.
    nodes: Vec<Node>,
}

impl Finder {
    /// No tree: every heap is looked at.
    pub(super) const NONE: Self = Self { nodes: Vec::new() };

    /// Cuts `heaps`, which is all of them, down to the first block with a wanted heap.
    pub(super) fn narrow(&self, heaps: &mut Range<usize>, wanted: Wanted) {
        if !self.nodes.is_empty() {
            *heaps = self.heaps_of(self.descend(|left| left.has(wanted)));
        }
    }

    /// The block that is reached from the root by going left wherever `left` says so.
    fn descend(&self, mut left: impl FnMut(Node) -> bool) -> usize {
        let mut node = 1;
        while 2 * node < self.nodes.len() {
            node = 2 * node + usize::from(!left(self.nodes[2 * node]));
        }
        node
    }

    fn block_of(&self, mut index: usize) -> usize {
        self.descend(|left| index.checked_sub(left.len).map(|rest| index = rest).is_none())
    }

    fn heaps_of(&self, block: usize) -> Range<usize> {
        let path = (0..block.ilog2()).map(|up| block >> up);
        let first = path.filter(|node| node % 2 == 1).map(|node| self.nodes[node - 1].len).sum();
        first..first + self.nodes[block].len
    }

    fn refresh(&mut self, block: usize, heaps: &[u64], guide: &Guide<'_>) {
        let heaps = &heaps[self.heaps_of(block)];
        let bits = heaps.iter().fold(0, |bits, &heap| bits | guide.value(heap).get());
        self.nodes[block] = Node::of(heaps, bits.into(), guide);
        for node in (1..=block.ilog2()).map(|up| block >> up) {
            self.nodes[node] = self.nodes[2 * node].join(self.nodes[2 * node + 1]);
        }
    }
}

impl<'a> Tally<'a> {
    /// As [`new`](Self::new), with a tree if the heaps are many.
    pub(super) fn with_finder(guide: Guide<'a>, heaps: &[u64], meter: &mut Meter) -> Result<Self> {
        if heaps.len() <= MOST {
            return Self::new(guide, heaps, meter);
        }
        let (mut tally, mut nodes) = (Self::empty(guide), Vec::new());
        let blocks = heaps.len().div_ceil(BLOCK).next_power_of_two();
        meter.pad(&mut nodes, 2 * blocks as u64, Node::default())?;
        for (node, heaps) in nodes[blocks..].iter_mut().zip(heaps.chunks(BLOCK)) {
            meter.charge_steps(BLOCK as u64)?;
            let bits = heaps.iter().fold(0, |bits, &heap| bits | tally.add(heap).get());
            *node = Node::of(heaps, bits.into(), &tally.guide);
        }
        for node in (1..blocks).rev() {
            nodes[node] = nodes[2 * node].join(nodes[2 * node + 1]);
        }
        tally.finder = Finder { nodes };
        Ok(tally)
    }

    /// A copy that borrows the guide's table.
    pub(super) fn branch(&self, meter: &mut Meter<'_>) -> Result<Tally<'_>> {
        let finder = Finder { nodes: meter.copy(&self.finder.nodes)? };
        Ok(Tally { guide: self.guide.share(), total: self.total, large: self.large, finder })
    }

    /// Brings the tree up to date with `heaps`, in which `change` has been made.
    pub(super) fn update_finder(&mut self, heaps: &[u64], change: Change) {
        let Self { finder, guide, .. } = self;
        let mut longest = heaps.len();
        if !finder.nodes.is_empty() {
            let block = finder.block_of(change.index);
            // A join takes away the heap after the index, which may be in a later block.
            let later = if change.joins() { finder.block_of(change.index + 1) } else { block };
            finder.nodes[later].len += usize::from(change.splits());
            finder.nodes[later].len -= usize::from(change.joins());
            finder.refresh(block, heaps, guide);
            if later != block {
                finder.refresh(later, heaps, guide);
            }
            longest = finder.nodes[block].len;
        }
        if longest > MOST {
            // With no memory for a new tree, the old one still finds every heap.
            let rebuilt =
                Tally::with_finder(guide.share(), heaps, &mut Meter::new(Limits::UNLIMITED));
            if let Ok(Tally { finder: new, .. }) = rebuilt {
                *finder = new;
            }
        }
    }
}
