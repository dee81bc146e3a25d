//! A plain function as a strategy.

use core::fmt;

use super::Strategy;
use crate::error::Result;

/// A function or closure from a heap to "the player to move wins", as a [`Strategy`].
///
/// It charges no [`Meter`](crate::Meter). A [`Judge`](crate::Judge) times it each time it returns,
/// and sees its memory only through a [counting allocator](crate::Judge::with_counting_allocator).
///
/// ```
/// use nim_game::{FnStrategy, Judge, Verdict};
///
/// // LeetCode's signature. Every heap of a submission fits an `i32`.
/// fn can_win_nim(n: i32) -> bool {
///     n & 3 != 0
/// }
///
/// let mine = FnStrategy::new(|n| can_win_nim(n as i32));
/// assert_eq!(Judge::default().submit(&mine).verdict(), Verdict::Accepted);
/// ```
#[derive(Clone, Copy)]
pub struct FnStrategy<F>(F);

impl<F: Fn(u64) -> bool> FnStrategy<F> {
    /// The strategy that answers with `can_win`.
    pub const fn new(can_win: F) -> Self {
        Self(can_win)
    }
}

impl<F: Fn(u64) -> bool> Strategy for FnStrategy<F> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Ok(self.0(heap))
    }
}

impl<F> fmt::Debug for FnStrategy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnStrategy").finish_non_exhaustive()
    }
}
