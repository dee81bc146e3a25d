//! A segment tree over the heaps of a long game, to pass over many of them in O(log n).
//!
//! Each leaf sums up a block of neighbouring heaps, and each other node sums up its two children.
//! A search goes down from the root, and leaves out every node whose summary shows that it has
//! nothing of interest.
//!
//! A node does not know where its heaps are, only how many it has. So a split, which moves every
//! later heap up by one, changes only one leaf and the nodes above it:
//!
//! ```text
//!          64                                        65
//!     32        32       split heap 20  →       33        32
//!   16  16    16  16                          16  17    16  16
//! ```
//!
//! When splits have made a block too long, the heaps under a node above it are shared out evenly,
//! as in a packed-memory array (Itai, Konheim and Rodeh). That node is the lowest that is not
//! crowded, and the higher a node is, the shorter its blocks must be on average. So a node that was
//! shared out is far from crowded below, and a split costs O(log² n) over a whole game.

use alloc::vec::Vec;
use core::ops::Range;

use super::moves::Change;
use crate::error::Result;
use crate::limits::Meter;

/// The most heaps in a block of a new tree.
const NEW_BLOCK: usize = 16;
/// The average block of a crowded node is longer than this at the root,
const CROWDED_ROOT: usize = 24;
/// and longer by this much more for each level down.
const CROWDED_STEP: usize = 3;

/// What is known of some neighbouring heaps. `marks.rs` says what the marks mean.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) heaps: usize,
    pub(super) value_marks: u64,
    pub(super) size_marks: u64,
    /// Their legal moves, if those are counted.
    pub(super) moves: u128,
}

impl Summary {
    fn join(self, other: Self) -> Self {
        Self {
            heaps: self.heaps + other.heaps,
            value_marks: self.value_marks | other.value_marks,
            size_marks: self.size_marks | other.size_marks,
            moves: self.moves + other.moves,
        }
    }
}

/// Sums up a block of heaps.
type Summarize<'s> = &'s dyn Fn(&[u64]) -> Summary;

#[derive(Clone)]
pub(super) struct SegmentTree {
    /// Node 1 is the root, node i has the children 2i and 2i + 1, and the second half are leaves.
    /// Node 0 stays empty.
    nodes: Vec<Summary>,
}

impl SegmentTree {
    pub(super) fn new(heaps: &[u64], summarize: Summarize, meter: &mut Meter) -> Result<Self> {
        let leaves = heaps.len().div_ceil(NEW_BLOCK).next_power_of_two();
        let mut tree = Self { nodes: Vec::new() };
        meter.reserve(&mut tree.nodes, 2 * leaves as u64)?;
        tree.nodes.resize(2 * leaves, Summary::default());
        tree.share_out(1, heaps, summarize);
        Ok(tree)
    }

    /// Whether there are so many more heaps now that a larger tree is due.
    pub(super) fn is_outgrown(&self) -> bool {
        self.is_crowded(1)
    }

    /// The heaps from index `from` on of the first block that is `wanted`, as is every node above it.
    ///
    /// `wanted` gets the index of a node's first heap and its summary. It sees nodes from left to
    /// right, and none below one that it has refused.
    pub(super) fn find(
        &self,
        from: usize,
        wanted: &mut dyn FnMut(usize, &Summary) -> bool,
    ) -> Option<Range<usize>> {
        let (mut node, mut first) = (1, 0);
        loop {
            let end = first + self.nodes[node].heaps;
            if end > from.max(first) && wanted(first, &self.nodes[node]) {
                if self.is_leaf(node) {
                    return Some(first.max(from)..end);
                }
                node *= 2;
            } else {
                // On to the next node to the right: climb while this is a right child.
                node >>= node.trailing_ones();
                if node == 0 {
                    return None;
                }
                (node, first) = (node + 1, end);
            }
        }
    }

    /// Follows `change`, which has led to `heaps`.
    pub(super) fn follow(&mut self, heaps: &[u64], change: Change, summarize: Summarize) {
        let (leaf, mut block) = self.leaf_of(change.index);
        if change.splits() {
            block.end += 1;
        } else if change.joins() && change.index + 1 < block.end {
            block.end -= 1;
        } else if change.joins() {
            // The heap that is gone was the first of a later block.
            let (next_leaf, next_block) = self.leaf_of(change.index + 1);
            self.set(next_leaf, summarize(&heaps[next_block.start..next_block.end - 1]));
        }
        self.set(leaf, summarize(&heaps[block.clone()]));
        debug_assert_eq!(self.nodes[1].heaps, heaps.len());

        let (mut node, mut first) = (leaf, block.start);
        while node > 1 && self.is_crowded(node) {
            first -= if node % 2 == 1 { self.nodes[node - 1].heaps } else { 0 };
            node /= 2;
        }
        if node != leaf && !self.is_crowded(node) {
            self.share_out(node, &heaps[first..][..self.nodes[node].heaps], summarize);
        }
    }

    fn is_crowded(&self, node: usize) -> bool {
        let depth = node.ilog2() as usize;
        let leaves = self.nodes.len() >> (depth + 1);
        self.nodes[node].heaps > leaves.saturating_mul(CROWDED_ROOT + depth * CROWDED_STEP)
    }

    /// Spreads `heaps` evenly over the leaves under `node`.
    fn share_out(&mut self, node: usize, heaps: &[u64], summarize: Summarize) {
        self.nodes[node] = if self.is_leaf(node) {
            summarize(heaps)
        } else {
            let (left, right) = heaps.split_at(heaps.len() / 2);
            self.share_out(2 * node, left, summarize);
            self.share_out(2 * node + 1, right, summarize);
            self.nodes[2 * node].join(self.nodes[2 * node + 1])
        };
    }

    fn is_leaf(&self, node: usize) -> bool {
        2 * node >= self.nodes.len()
    }

    /// The leaf that has the heap at `index`, and all its heaps.
    fn leaf_of(&self, index: usize) -> (usize, Range<usize>) {
        let (mut node, mut first) = (1, 0);
        while !self.is_leaf(node) {
            node *= 2;
            if index >= first + self.nodes[node].heaps {
                first += self.nodes[node].heaps;
                node += 1;
            }
        }
        (node, first..first + self.nodes[node].heaps)
    }

    /// Sets a leaf, and the nodes above it as far as they change. Most moves change few marks.
    fn set(&mut self, leaf: usize, mut summary: Summary) {
        let mut node = leaf;
        while node > 0 && self.nodes[node] != summary {
            self.nodes[node] = summary;
            summary = summary.join(self.nodes[node ^ 1]);
            node /= 2;
        }
    }
}
