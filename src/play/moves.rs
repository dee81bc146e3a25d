//! A move in a position, before and after it is made.

use core::fmt;

use crate::error::{Error, Result};
use crate::rule::Rest;

/// A move: which heap to play on, and what to leave of it. To say "take k stones", see
/// [`Position::take`](crate::Position::take).
///
/// A split and its mirror image leave the same [`Rest`], in another order. A position lists the one
/// with the smaller part on the left, and accepts both.
///
/// It prints as `leave 2 3 at index 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    index: usize,
    rest: Rest,
    larger_on_the_left: bool,
}

impl Move {
    /// The move that turns the heap at `index` into `rest`, with the smaller part of a split on the
    /// left. [`Position::apply`](crate::Position::apply) checks that it is legal.
    pub const fn new(index: usize, rest: Rest) -> Self {
        Self { index, rest, larger_on_the_left: !rest.is_split() }
    }

    /// The move that leaves `left` and `right` of the heap at `index`, in that order. A part of 0 is
    /// no heap.
    ///
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// use nim_game::{Game, Move};
    ///
    /// let mut row = Game::KAYLES.position([10])?;
    /// row.apply(Move::split(0, 7, 2))?;
    /// assert_eq!(row.heaps(), [7, 2]);
    /// # }
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub const fn split(index: usize, left: u64, right: u64) -> Self {
        let rest = Rest::two(left, right);
        Self { index, rest, larger_on_the_left: left > right || !rest.is_split() }
    }

    /// The index of the heap in [`Position::heaps`](crate::Position::heaps).
    pub const fn index(self) -> usize {
        self.index
    }

    /// What the move leaves of that heap.
    pub const fn rest(self) -> Rest {
        self.rest
    }

    /// The heap that the move leaves at its index, and the one that it puts after it, or 0.
    pub const fn parts(self) -> (u64, u64) {
        let (smaller, larger) = (self.rest.smaller(), self.rest.larger());
        if self.larger_on_the_left { (larger, smaller) } else { (smaller, larger) }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (heap, 0) => write!(f, "leave {heap} at index {}", self.index),
            (left, right) => write!(f, "leave {left} {right} at index {}", self.index),
        }
    }
}

/// A move that was made, with what it takes to [undo](crate::Position::undo) it. It comes from
/// [`Position::play`](crate::Position::play), and borrows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Played {
    play: Move,
    heap: u64,
}

impl Played {
    pub(crate) const fn new(play: Move, heap_before: u64) -> Self {
        Self { play, heap: heap_before }
    }

    /// The move, to show or to play again.
    pub const fn as_move(self) -> Move {
        self.play
    }

    /// The size of the heap before the move.
    pub const fn heap_before(self) -> u64 {
        self.heap
    }
}

/// A move or its undoing, as the heaps at an index before and after. A second part of 0 is no heap.
///
/// Splitting 10 into 7 and 2 goes from `(10, 0)` to `(7, 2)`. Its undoing is the reverse, a join.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) index: usize,
    pub(super) before: (u64, u64),
    pub(super) after: (u64, u64),
}

impl Change {
    pub(super) fn of(played: Played) -> Self {
        Self { index: played.play.index, before: (played.heap, 0), after: played.play.parts() }
    }

    pub(super) fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }

    pub(super) fn splits(self) -> bool {
        self.after.1 > 0
    }

    pub(super) fn joins(self) -> bool {
        self.before.1 > 0
    }

    /// Whether `heaps` have at the index what the change starts from.
    pub(super) fn fits(self, heaps: &[u64]) -> bool {
        heaps.get(self.index) == Some(&self.before.0)
            && (!self.joins() || heaps.get(self.index + 1) == Some(&self.before.1))
    }

    /// Makes the change. A split moves the later heaps up by one, and uses up an empty heap at the
    /// end; a join gives that back. On an error, nothing has changed.
    pub(super) fn make(self, heaps: &mut [u64]) -> Result<()> {
        debug_assert!(self.fits(heaps));
        let (index, last) = (self.index, heaps.len() - 1);
        if self.splits() {
            if heaps[last] != 0 || index == last {
                let purpose = "for this split: it needs an empty heap at the end";
                return Err(Error::StorageTooSmall { capacity: heaps.len(), purpose });
            }
            heaps.copy_within(index + 1..last, index + 2);
            heaps[index + 1] = self.after.1;
        }
        heaps[index] = self.after.0;
        if self.joins() {
            heaps.copy_within(index + 2.., index + 1);
            heaps[last] = 0;
        }
        Ok(())
    }
}
