//! The index of a long game: when its segment tree is built, and what the tree's summaries hold.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::boxed::Boxed;
use super::evaluator::Evaluator;
use super::marks::Marks;
use super::moves::Change;
use super::segment_tree::{SegmentTree, Summary};
use super::value_source::ValueSource;
use crate::limits::{Limits, Meter};

/// A position of at most this many heaps never gets a tree.
const MOST_SCANNED: usize = 128;
/// A tree is built after this many moves among more heaps than that. It costs a few scans.
const MOVES_BEFORE_TREE: u8 = 32;

#[derive(Clone, Default)]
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
        let (mut is_due, mut count) = (heaps.len() > MOST_SCANNED, false);
        if let Some(index) = self.built.as_deref_mut() {
            let counted = index.counts_moves;
            index.tree.follow(heaps, change, &|block| summarize(block, evaluator, counted));
            count = *index.counts_wanted.get_mut();
            is_due = index.tree.is_outgrown() || count != counted;
        }
        self.overdue += u8::from(is_due);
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
