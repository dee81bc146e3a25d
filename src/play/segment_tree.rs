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

use alloc::vec::Vec;
use core::ops::Range;

use super::moves::Change;
use crate::error::Result;
use crate::limits::Meter;

/// The heaps in each block of a new tree.
const BLOCK: usize = 16;

/// What is known of some neighbouring heaps. `finder.rs` says what the marks mean.
#[derive(Clone, Copy, Default)]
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
    nodes: Vec<Summary>,
}

impl SegmentTree {
    pub(super) fn new(heaps: &[u64], summarize: Summarize, meter: &mut Meter) -> Result<Self> {
        let leaves = heaps.len().div_ceil(BLOCK).next_power_of_two();
        let mut nodes = Vec::new();
        meter.reserve(&mut nodes, 2 * leaves as u64)?;
        nodes.resize(2 * leaves, Summary::default());
        for (leaf, block) in nodes[leaves..].iter_mut().zip(heaps.chunks(BLOCK)) {
            *leaf = summarize(block);
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].join(nodes[2 * node + 1]);
        }
        Ok(Self { nodes })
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

    /// Follows `change`, which has led to `heaps`, and gives the size of the block that it is in.
    pub(super) fn follow(&mut self, heaps: &[u64], change: Change, summarize: Summarize) -> usize {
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
        block.len()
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

    fn set(&mut self, leaf: usize, mut summary: Summary) {
        let mut node = leaf;
        while node > 1 {
            self.nodes[node] = summary;
            summary = summary.join(self.nodes[node ^ 1]);
            node /= 2;
        }
        self.nodes[1] = summary;
    }
}
