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
use super::moves::Change;

/// Two sets of 64 marks. A heap that has a move bears some, and a search asks for the heaps that
/// bear any of those it wants.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    /// The bits of the heap's Grundy value, where the position has values.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(super) value: u64,
    /// One mark: that of its [size](Self::of_size), or else [`NEVER_RISES`](Self::NEVER_RISES).
    pub(super) size: u64,
}

impl Marks {
    /// Matches every heap that has a move.
    pub(super) const ANY_MOVE: Self = Self { value: 0, size: u64::MAX };

    /// The mark of a heap that is known to have no move to a higher value, such as a Nim heap. Its
    /// value alone tells whether it has a winning move. No size needs it, since heap 0 has no move.
    pub(super) const NEVER_RISES: u64 = 1;

    /// The mark that all the heaps of 63 or more share.
    pub(super) const LARGE: u64 = 1 << 63;

    /// Heaps of one size have the same moves. So a search that finds no use for one small heap can
    /// pass over all that are like it.
    pub(super) fn of_size(heap: u64) -> u64 {
        1 << heap.min(63)
    }
}

#[derive(Clone)]
pub(super) struct Finder {
    /// No heap before this index has a move.
    start: usize,
    #[cfg(feature = "alloc")]
    index: index::LazyIndex,
}

impl Finder {
    pub(super) const NEW: Self = Self {
        start: 0,
        #[cfg(feature = "alloc")]
        index: index::LazyIndex::NONE,
    };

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
        limits: Option<crate::limits::KeptLimits>,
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

/// The segment tree of a finder: when it is built, and what its summaries hold.
#[cfg(feature = "alloc")]
mod index {
    use core::ops::Range;
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::{Change, Evaluator, Marks};
    use crate::limits::{Limits, Meter};
    use crate::play::boxed::Boxed;
    use crate::play::segment_tree::{SegmentTree, Summary};
    use crate::play::value_source::ValueSource;

    /// The most heaps that are gone through one by one: in a position with no tree, or in a block.
    const MOST_SCANNED: usize = 128;
    /// A tree is built after this many moves among more heaps than that. It costs a few scans.
    const MOVES_BEFORE_TREE: u8 = 32;

    #[derive(Clone)]
    pub(super) struct LazyIndex {
        built: Option<Boxed<Index>>,
        /// The moves for which a new tree has been due.
        overdue: u8,
    }

    pub(super) struct Index {
        tree: SegmentTree,
        /// Whether the tree counts moves. Under a rule such as "take a prime" that is dear, so it
        /// starts only once someone has asked for a count.
        counts_moves: bool,
        /// Questions take `&self`, so they leave this note for the next move to act on.
        counts_wanted: AtomicBool,
    }

    impl LazyIndex {
        pub(super) const NONE: Self = Self { built: None, overdue: 0 };

        pub(super) fn get(&self) -> Option<&Index> {
            self.built.as_deref()
        }

        pub(super) fn follow(
            &mut self,
            heaps: &[u64],
            change: Change,
            evaluator: &Evaluator<'_>,
            limits: Limits<'_>,
        ) {
            let (mut longest_scan, mut count, mut lacks_counts) = (heaps.len(), false, false);
            if let Some(index) = self.built.as_deref_mut() {
                let counted = index.counts_moves;
                longest_scan =
                    index.tree.follow(heaps, change, &|b| summarize(b, evaluator, counted));
                count = *index.counts_wanted.get_mut();
                lacks_counts = count && !counted;
            }
            self.overdue += u8::from(longest_scan > MOST_SCANNED || lacks_counts);
            if self.overdue < MOVES_BEFORE_TREE {
                return;
            }
            self.overdue = 0;
            // A tree only saves time. With no memory for one, the game goes on as it is.
            let meter = &mut Meter::resume(limits, size_of_val(heaps) as u64, 0);
            if let Ok(tree) = SegmentTree::new(heaps, &|b| summarize(b, evaluator, count), meter) {
                let index = Index { tree, counts_moves: count, counts_wanted: count.into() };
                self.built = Boxed::new(index).ok();
            }
        }
    }

    impl Index {
        pub(super) fn next_block(&self, from: usize, wanted: Marks) -> Option<Range<usize>> {
            self.tree.find(from, &mut |_, node| {
                node.value_marks & wanted.value != 0 || node.size_marks & wanted.size != 0
            })
        }

        /// Whether moves are counted. If not, they soon will be.
        pub(super) fn ask_for_counts(&self) -> bool {
            if !self.counts_moves {
                self.counts_wanted.store(true, Relaxed);
            }
            self.counts_moves
        }

        pub(super) fn skip_moves(&self, from: usize, moves: &mut u128) -> Option<Range<usize>> {
            debug_assert!(self.counts_moves);
            self.tree.find(from, &mut |first, node| {
                let is_passed = first >= from && node.moves <= *moves;
                if is_passed {
                    *moves -= node.moves;
                }
                !is_passed
            })
        }
    }

    impl Clone for Index {
        fn clone(&self) -> Self {
            let counts_wanted = self.counts_wanted.load(Relaxed).into();
            Self { tree: self.tree.clone(), counts_moves: self.counts_moves, counts_wanted }
        }
    }

    fn summarize(block: &[u64], evaluator: &Evaluator<'_>, count_moves: bool) -> Summary {
        let (legal, source) = (evaluator.legal(), evaluator.as_nim_sum().map(|sum| &sum.source));
        // The values of a range never fall within its first period, so no move there raises one.
        let rises_from = match source {
            Some(ValueSource::Range(range)) => range.period(),
            _ => Some(0),
        };
        let mut summary = Summary { heaps: block.len(), ..Summary::default() };
        for &heap in block.iter().filter(|&&heap| heap > 0) {
            let value = source.map_or(0, |source| source.value(heap).get());
            let may_rise = rises_from.is_some_and(|least| heap >= least);
            let size_mark = if may_rise { Marks::of_size(heap) } else { Marks::NEVER_RISES };
            // A heap that is worth anything has a move.
            if value > 0 || legal.can_move(heap) {
                summary.value_marks |= value;
                summary.size_marks |= size_mark;
                summary.moves += if count_moves { legal.options(heap).remaining() } else { 0 };
            }
        }
        summary
    }
}
