//! The questions that a position answers, compiled once wherever its heaps are kept.

use core::ops::Range;

use super::evaluator::Evaluator;
use super::finder::Finder;
use super::marks::Marks;
use super::moves::Move;
use crate::error::{Error, Illegal, Result};
use crate::limits::KeptLimits;
use crate::nimber::Nimber;
use crate::rule::{Options, Rest};

/// The parts of a position, borrowed. Its methods are those of `Position`, which documents them.
#[derive(Clone, Copy)]
pub(super) struct Board<'p> {
    pub(super) heaps: &'p [u64],
    pub(super) evaluator: &'p Evaluator<'p>,
    pub(super) finder: &'p Finder,
}

impl<'p> Board<'p> {
    /// Checks `play`, and gives the heap that it is made on.
    pub(super) fn check(&self, play: Move) -> Result<u64> {
        let (heap, legal) = (self.heap(play.index())?, self.evaluator.legal());
        if legal.allows(heap, play.rest()) {
            return Ok(heap);
        }
        Err(Error::IllegalMove { heap, reason: legal.objection(heap, play.rest()) })
    }

    pub(super) fn take(&self, index: usize, stones: u64) -> Result<Move> {
        let heap = self.heap(index)?;
        let too_many = Error::IllegalMove { heap, reason: Illegal::TooMany };
        let play = Move::new(index, Rest::one(heap.checked_sub(stones).ok_or(too_many)?));
        self.check(play).map(|_| play)
    }

    /// The index of the first heap that has a move.
    pub(super) fn first_movable(&self) -> Option<usize> {
        let legal = self.evaluator.legal();
        self.first_heap(Marks::ANY_MOVE, |heap| heap > 0 && legal.can_move(heap))
    }

    pub(super) fn moves(&self) -> LegalMoves<'p> {
        LegalMoves(Cursor::new(*self, 0))
    }

    pub(super) fn winning_moves(&self) -> WinningMoves<'p> {
        self.winning_moves_from(0)
    }

    pub(super) fn winning_move(&self) -> Option<Move> {
        // A heap whose value can be lowered is sure to have a winning move, and is quick to find.
        let lowerable = self.evaluator.as_nim_sum().and_then(|sum| {
            let bit = Some(sum.bit_to_flip()).filter(|&bit| bit > 0)?;
            let has_bit = |heap| sum.source.value(heap).get() & bit != 0;
            self.first_heap(Marks { value: bit, size: 0 }, has_bit)
        });
        self.winning_moves_from(lowerable.unwrap_or(0)).next()
    }

    pub(super) fn best_move(&self) -> Option<Move> {
        self.winning_move().or_else(|| {
            let index = self.first_movable()?;
            let rest = self.evaluator.legal().options(self.heaps[index]).next()?;
            Some(Move::new(index, rest))
        })
    }

    pub(super) fn move_to_value(&self, value: Nimber, limits: KeptLimits) -> Result<Option<Move>> {
        let sum = self.evaluator.to_nim_sum(self.heaps, limits)?;
        // The finder knows values only if the position plays by them.
        let unmarked = Finder::default();
        let finder = if self.evaluator.as_nim_sum().is_some() { self.finder } else { &unmarked };
        let evaluator = &Evaluator::NimSum(sum.beside(value));
        Ok(Board { heaps: self.heaps, evaluator, finder }.winning_move())
    }

    fn heap(&self, index: usize) -> Result<u64> {
        self.heaps.get(index).copied().ok_or(Error::NoSuchHeap { index, len: self.heaps.len() })
    }

    /// The index of the first heap that passes `test`, which only one with a `wanted` mark can.
    fn first_heap(&self, wanted: Marks, test: impl Fn(u64) -> bool) -> Option<usize> {
        let mut block = self.finder.next_block(0..self.heaps.len(), wanted)?;
        // The marks are exact for these searches, so the first block has the heap.
        block.find(|&index| test(self.heaps[index]))
    }

    fn winning_moves_from(&self, index: usize) -> WinningMoves<'p> {
        let index = if self.evaluator.can_win(self.heaps) { index } else { self.heaps.len() };
        let value = self.evaluator.as_nim_sum().map_or(0, |sum| sum.bit_to_flip());
        let wanted = Marks { value, size: !Marks::NEVER_RISES };
        WinningMoves { cursor: Cursor::new(*self, index), wanted }
    }
}

/// A place among the moves of a position.
#[derive(Clone)]
struct Cursor<'p> {
    board: Board<'p>,
    /// The heap under way, and what is left of its options.
    index: usize,
    options: Options<'p>,
    /// What is left of the finder's last block. The next block is sought from its end.
    block: Range<usize>,
}

impl<'p> Cursor<'p> {
    /// Just before the heap at `index`, with no options under way.
    fn new(board: Board<'p>, index: usize) -> Self {
        Self { board, index, options: board.evaluator.legal().options(0), block: index..index }
    }

    fn later_heaps(&self) -> Range<usize> {
        self.block.end..self.board.heaps.len()
    }

    fn start_heap(&mut self, index: usize) {
        self.index = index;
        self.options = self.board.evaluator.legal().options(self.board.heaps[index]);
    }
}

/// Every legal move, heap by heap. Moves are skipped and counted by the span, and not one by one.
#[derive(Clone)]
pub(super) struct LegalMoves<'p>(Cursor<'p>);

impl LegalMoves<'_> {
    /// Passes over `count` moves, and gives the next.
    pub(super) fn skip_to(&mut self, mut count: u128) -> Option<Move> {
        self.count_down(&mut count)
    }

    pub(super) fn remaining(mut self) -> u128 {
        let mut left = u128::MAX;
        self.count_down(&mut left);
        u128::MAX - left
    }

    /// Passes over moves, taking each off `count`, and gives the one at which that is 0.
    fn count_down(&mut self, count: &mut u128) -> Option<Move> {
        let cursor = &mut self.0;
        loop {
            let rest = cursor.options.next_where(|span| {
                if *count < span.len().into() {
                    return Some(*count as u64);
                }
                *count -= u128::from(span.len());
                None
            });
            if let Some(rest) = rest {
                return Some(Move::new(cursor.index, rest));
            }
            match cursor.block.find(|&index| cursor.board.heaps[index] > 0) {
                Some(index) => cursor.start_heap(index),
                None => {
                    cursor.block = cursor.board.finder.skip_moves(cursor.later_heaps(), count)?
                }
            }
        }
    }
}

impl Iterator for LegalMoves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.skip_to(0)
    }

    fn nth(&mut self, n: usize) -> Option<Move> {
        self.skip_to(n as u128)
    }

    fn last(mut self) -> Option<Move> {
        self.skip_to(self.clone().remaining().checked_sub(1)?)
    }

    /// Stops at `usize::MAX`.
    fn count(self) -> usize {
        usize::try_from(self.remaining()).unwrap_or(usize::MAX)
    }
}

/// Every winning move, heap by heap.
#[derive(Clone)]
pub(super) struct WinningMoves<'p> {
    cursor: Cursor<'p>,
    /// The heaps that may have one: those that can be lowered, and any that may rise, but for the
    /// small sizes that have been seen to have none.
    wanted: Marks,
}

impl Iterator for WinningMoves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let (cursor, wanted) = (&mut self.cursor, &mut self.wanted);
        let Board { heaps, evaluator, finder } = cursor.board;
        // The size mark of the heap under way, if this call has seen all of its options.
        let mut size_mark = 0;
        loop {
            let index = cursor.index;
            let wins = |span| evaluator.first_winning(heaps, index, span);
            if let Some(rest) = cursor.options.next_where(wins) {
                return Some(Move::new(index, rest));
            }
            wanted.size &= !size_mark | Marks::LARGE;
            match cursor.block.find(|&index| wanted.size & Marks::of_size(heaps[index]) != 0) {
                Some(index) => {
                    cursor.start_heap(index);
                    size_mark = Marks::of_size(heaps[index]);
                }
                None => cursor.block = finder.next_block(cursor.later_heaps(), *wanted)?,
            }
        }
    }
}
