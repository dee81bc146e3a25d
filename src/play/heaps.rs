//! Where the heaps of a position are kept: in a slice, an array or a vector.

use super::moves::Change;
use crate::error::{Error, Result};

/// Where a [`Position`](crate::Position) keeps its heaps: in [`Heaps`], or in an array `[u64; N]`.
///
/// Name it to write one function for both kinds of position. It is sealed.
pub trait HeapStore: sealed::Store {}

impl HeapStore for Heaps<'_> {}
impl<const N: usize> HeapStore for [u64; N] {}

mod sealed {
    use crate::error::Result;

    #[doc(hidden)]
    pub trait Store {
        fn heaps(&self) -> &[u64];
        fn heaps_mut(&mut self) -> &mut [u64];

        /// Adds an empty heap at the end, if the storage can grow.
        fn grow(&mut self) -> Result<()> {
            Ok(())
        }

        /// Takes back what [`grow`](Self::grow) did.
        fn shrink(&mut self) {}

        /// Whether the position may use the allocator to keep track of its heaps.
        fn allocates(&self) -> bool {
            false
        }
    }
}

impl<const N: usize> sealed::Store for [u64; N] {
    #[inline(always)]
    fn heaps(&self) -> &[u64] {
        self
    }

    fn heaps_mut(&mut self) -> &mut [u64] {
        self
    }
}

/// Heaps that a [`Position`](crate::Position) owns, or that were lent to it. You never need to make
/// or to name one.
#[derive(Debug)]
pub struct Heaps<'a>(Place<'a>);

#[derive(Debug)]
enum Place<'a> {
    Lent(&'a mut [u64]),
    #[cfg(feature = "alloc")]
    Owned(owned::Owned),
}

impl<'a> Heaps<'a> {
    #[inline(always)]
    pub(crate) fn lent(heaps: &'a mut [u64]) -> Self {
        Self(Place::Lent(heaps))
    }
}

impl sealed::Store for Heaps<'_> {
    #[inline(always)]
    fn heaps(&self) -> &[u64] {
        match &self.0 {
            Place::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Place::Owned(heaps) => heaps.as_slice(),
        }
    }

    fn heaps_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Place::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Place::Owned(heaps) => heaps.as_mut_slice(),
        }
    }

    #[cfg(feature = "alloc")]
    fn grow(&mut self) -> Result<()> {
        if let Place::Owned(heaps) = &mut self.0 { heaps.push_empty() } else { Ok(()) }
    }

    #[cfg(feature = "alloc")]
    fn shrink(&mut self) {
        if let Place::Owned(heaps) = &mut self.0 {
            heaps.pop();
        }
    }

    #[inline(always)]
    fn allocates(&self) -> bool {
        !matches!(self.0, Place::Lent(_))
    }
}

/// Makes `change`. A split moves the later heaps up by one, and uses up an empty heap at the end.
/// On an error, nothing has changed.
pub(super) fn change(store: &mut impl HeapStore, change: Change) -> Result<()> {
    let Change { index, after: (left, right), .. } = change;
    if change.splits() {
        store.grow()?;
    }
    let heaps = store.heaps_mut();
    let last = heaps.len() - 1;
    if change.splits() {
        if heaps[last] != 0 || index == last {
            let purpose = "for this split: it needs an empty heap at the end";
            return Err(Error::StorageTooSmall { capacity: heaps.len(), purpose });
        }
        heaps.copy_within(index + 1..last, index + 2);
        heaps[index + 1] = right;
    }
    heaps[index] = left;
    if change.joins() {
        heaps.copy_within(index + 2.., index + 1);
        heaps[last] = 0;
        store.shrink();
    }
    Ok(())
}

#[cfg(feature = "alloc")]
mod owned {
    use alloc::vec::Vec;

    use super::sealed::Store;
    use super::{Heaps, Place};
    use crate::error::Result;
    use crate::limits::{Limits, Meter, try_push};

    /// The most heaps that need no allocation.
    const FEW: usize = 4;

    #[derive(Debug)]
    pub(super) enum Owned {
        Few([u64; FEW], usize),
        Many(Vec<u64>),
    }

    impl Owned {
        #[inline(always)]
        pub(super) fn as_slice(&self) -> &[u64] {
            match self {
                Self::Few(heaps, len) => &heaps[..*len],
                Self::Many(heaps) => heaps,
            }
        }

        pub(super) fn as_mut_slice(&mut self) -> &mut [u64] {
            match self {
                Self::Few(heaps, len) => &mut heaps[..*len],
                Self::Many(heaps) => heaps,
            }
        }

        pub(super) fn push_empty(&mut self) -> Result<()> {
            match self {
                Self::Few(heaps, FEW) => {
                    *self = Self::Many(Meter::new(Limits::UNLIMITED).copy(heaps)?);
                    self.push_empty()?;
                }
                // The places past the heaps are 0.
                Self::Few(_, len) => *len += 1,
                Self::Many(heaps) => try_push(heaps, 0)?,
            }
            Ok(())
        }

        pub(super) fn pop(&mut self) {
            match self {
                Self::Few(_, len) => *len -= 1,
                Self::Many(heaps) => heaps.truncate(heaps.len() - 1),
            }
        }
    }

    impl Heaps<'_> {
        /// A copy of `heaps`, if they are so few that it costs nothing.
        #[inline(always)]
        pub(crate) fn few(heaps: &[u64]) -> Option<Self> {
            let few = core::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0));
            (heaps.len() <= FEW).then_some(Self(Place::Owned(Owned::Few(few, heaps.len()))))
        }

        pub(crate) fn copy(heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
            if let Some(few) = Self::few(heaps) {
                return Ok(few);
            }
            let mut copy = Vec::new();
            meter.reserve(&mut copy, heaps.len() as u64)?;
            for heaps in heaps.chunks(Meter::STRIDE as usize) {
                meter.charge_steps(heaps.len() as u64)?;
                copy.extend_from_slice(heaps);
            }
            Ok(Self(Place::Owned(Owned::Many(copy))))
        }
    }

    /// The clone of lent heaps owns them.
    impl Clone for Heaps<'_> {
        fn clone(&self) -> Self {
            let many = || Self(Place::Owned(Owned::Many(self.heaps().to_vec())));
            Self::few(self.heaps()).unwrap_or_else(many)
        }
    }
}
