//! A move in a position.

use core::fmt;

use crate::Rest;

/// A move: which heap to play on, and what to leave of it.
///
/// It prints as `leave 2 3 at index 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    index: usize,
    rest: Rest,
}

impl Move {
    /// The move that turns the heap at `index` into `rest`.
    /// [`Position::apply`](crate::Position::apply) checks that it is legal.
    pub const fn new(index: usize, rest: Rest) -> Self {
        Self { index, rest }
    }

    /// The index of the heap in [`Position::heaps`](crate::Position::heaps).
    pub const fn index(self) -> usize {
        self.index
    }

    /// What the move leaves of that heap.
    pub const fn rest(self) -> Rest {
        self.rest
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "leave {} at index {}", self.rest, self.index)
    }
}
