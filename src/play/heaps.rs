//! The heaps of a position: lent by the caller, or owned.

use crate::{Error, Rest};

#[derive(Debug)]
pub(super) enum Heaps<'a> {
    Lent(&'a mut [u64]),
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<u64>),
}

impl Heaps<'_> {
    pub(super) fn as_slice(&self) -> &[u64] {
        match self {
            Self::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Self::Owned(heaps) => heaps,
        }
    }

    /// Puts `rest` in the place of the heap at `index`. On an error, nothing has changed.
    pub(super) fn replace(&mut self, index: usize, rest: Rest) -> Result<(), Error> {
        match self {
            // Only subtraction games are played on lent heaps, and they never split one.
            Self::Lent(heaps) => heaps[index] = rest.larger(),
            #[cfg(feature = "alloc")]
            Self::Owned(heaps) if rest.smaller() == 0 => heaps[index] = rest.larger(),
            #[cfg(feature = "alloc")]
            Self::Owned(heaps) => {
                crate::limits::try_push(heaps, rest.larger())?;
                heaps[index] = rest.smaller();
                heaps[index + 1..].rotate_right(1);
            }
        }
        Ok(())
    }
}
