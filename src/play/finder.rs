//! Finds the heaps that are worth a look, so that a long game does not take quadratic time.
//!
//! A question such as "which is the first heap with a move?" asks the finder for a block of heaps,
//! looks at each, and asks for the next block. The finder may offer heaps that turn out to be of no
//! use. It never leaves out one that is wanted.
//!
//! With no allocator, it only remembers how many heaps at the front have no move. A position that
//! owns many heaps also gets a segment tree, but not before its game has proved to be long: one that
//! is asked a few questions and dropped would only lose by it.

use core::ops::Range;

use super::evaluator::Evaluator;
#[cfg(feature = "alloc")]
use super::index::LazyIndex;
use super::marks::Marks;
use super::moves::Change;
use crate::limits::KeptLimits;

#[derive(Clone, Default)]
pub(super) struct Finder {
    /// No heap before this index has a move.
    start: usize,
    #[cfg(feature = "alloc")]
    index: LazyIndex,
}

impl Finder {
    /// The next block, within `heaps`, in which some heap may bear a `wanted` mark.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn next_block(&self, heaps: Range<usize>, wanted: Marks) -> Option<Range<usize>> {
        #[cfg(feature = "alloc")]
        if let Some(index) = self.index.get() {
            return index.next_block(heaps.start, wanted);
        }
        Some(heaps.start.max(self.start)..heaps.end).filter(|block| !block.is_empty())
    }

    /// The next block, within `heaps`, that may have the move that comes after `moves` others. Those
    /// that it passes over are taken off `moves`.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn skip_moves(&self, heaps: Range<usize>, moves: &mut u128) -> Option<Range<usize>> {
        #[cfg(feature = "alloc")]
        if let Some(index) = self.index.get().filter(|index| *moves > 0 && index.ask_for_counts()) {
            return index.skip_moves(heaps.start, moves);
        }
        self.next_block(heaps, Marks::ANY_MOVE)
    }

    /// Follows `change`, which has led to `heaps`. It builds a tree only if it has `limits` for one.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn follow(
        &mut self,
        heaps: &[u64],
        change: Change,
        evaluator: &Evaluator<'_>,
        limits: Option<KeptLimits>,
    ) {
        // Stopping at the change keeps this no dearer than the search that led to it.
        self.start = self.start.min(change.index);
        while self.start < change.index && !evaluator.legal().can_move(heaps[self.start]) {
            self.start += 1;
        }
        #[cfg(feature = "alloc")]
        if let Some(limits) = limits {
            self.index.follow(heaps, change, evaluator, limits.get());
        }
    }
}
