//! What a move leaves of a heap.

use core::fmt;

/// What a move leaves of one heap: nothing, one heap or two. For the values of a game that
/// splits into more, see [`tabulate`](crate::tabulate).
///
/// Order does not matter, and an empty heap is no heap: `Rest::two(0, 5) == Rest::one(5)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rest {
    smaller: u64,
    larger: u64,
}

impl Rest {
    /// The whole heap is taken.
    pub const NOTHING: Self = Self::one(0);

    /// One heap is left.
    pub const fn one(heap: u64) -> Self {
        Self::two(0, heap)
    }

    /// Two heaps are left.
    pub const fn two(a: u64, b: u64) -> Self {
        let (smaller, larger) = if a <= b { (a, b) } else { (b, a) };
        Self { smaller, larger }
    }

    /// The smaller heap of a split, and 0 for any other move.
    pub const fn smaller(self) -> u64 {
        self.smaller
    }

    /// The heap left, or the larger of two, and 0 if nothing is left.
    pub const fn larger(self) -> u64 {
        self.larger
    }

    /// Whether two heaps are left.
    pub(crate) const fn is_split(self) -> bool {
        self.smaller > 0
    }

    /// The stones taken from `heap` to leave this, unless it has more stones than `heap`.
    pub(crate) fn taken_from(self, heap: u64) -> Option<u64> {
        heap.checked_sub(self.smaller)?.checked_sub(self.larger)
    }
}

/// Prints `0`, `5` or `2 3`.
impl fmt::Display for Rest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.smaller > 0 {
            write!(f, "{} ", self.smaller)?;
        }
        write!(f, "{}", self.larger)
    }
}
