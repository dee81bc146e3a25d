//! Where the heaps of a position are kept: in a slice, an array or a vector.

use core::fmt;

use self::sealed::Store;
use super::moves::Change;
use crate::error::Result;
#[cfg(feature = "alloc")]
use crate::limits::Limits;
use crate::limits::Meter;

/// Where a [`Position`](crate::Position) keeps its heaps: in an array `[u64; N]` or, by default, in
/// a vector of its own or a slice of yours.
///
/// Name it to write one function for every kind of position. It is sealed.
pub trait HeapStore: Store {}

impl HeapStore for Heaps<'_> {}
impl<const N: usize> HeapStore for [u64; N] {}

mod sealed {
    #[doc(hidden)]
    pub trait Store {
        fn heaps(&self) -> &[u64];
        fn heaps_mut(&mut self) -> &mut [u64];

        /// The heaps as a vector, if they are kept in one.
        #[cfg(feature = "alloc")]
        fn as_vec(&mut self) -> Option<&mut alloc::vec::Vec<u64>> {
            None
        }
    }
}

/// Makes `change`, in storage that grows and shrinks if it can. On an error, nothing has changed.
pub(super) fn change(store: &mut impl HeapStore, change: Change) -> Result<()> {
    #[cfg(feature = "alloc")]
    if let Some(heaps) = store.as_vec() {
        // A split needs an empty heap at the end, and a join leaves one there.
        if change.splits() {
            Meter::unstarted(Limits::UNLIMITED, 0).push(heaps, 0)?;
        }
        change.make(heaps)?;
        heaps.pop_if(|_| change.joins());
        return Ok(());
    }
    change.make(store.heaps_mut())
}

/// Hands `heaps` to `work` a block at a time, and charges a step for each heap.
pub(super) fn in_blocks(
    heaps: &[u64],
    meter: &mut Meter<'_>,
    work: &mut dyn FnMut(&[u64]),
) -> Result<()> {
    for block in heaps.chunks(Meter::STRIDE as usize) {
        meter.charge_steps(block.len() as u64)?;
        work(block);
    }
    Ok(())
}

impl<const N: usize> Store for [u64; N] {
    fn heaps(&self) -> &[u64] {
        self
    }

    fn heaps_mut(&mut self) -> &mut [u64] {
        self
    }
}

/// Heaps that a [`Position`](crate::Position) owns, or that were lent to it. You never need to make
/// or to name one.
#[doc(hidden)]
pub struct Heaps<'a>(Storage<'a>);

enum Storage<'a> {
    Lent(&'a mut [u64]),
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<u64>),
}

impl<'a> Heaps<'a> {
    pub(crate) fn lent(heaps: &'a mut [u64]) -> Self {
        Self(Storage::Lent(heaps))
    }

    #[cfg(feature = "alloc")]
    pub(super) fn copy(heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let mut copy = alloc::vec::Vec::new();
        meter.reserve(&mut copy, heaps.len() as u64)?;
        in_blocks(heaps, meter, &mut |block| copy.extend_from_slice(block))?;
        Ok(Self(Storage::Owned(copy)))
    }
}

impl Store for Heaps<'_> {
    fn heaps(&self) -> &[u64] {
        match &self.0 {
            Storage::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Storage::Owned(heaps) => heaps,
        }
    }

    fn heaps_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Storage::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Storage::Owned(heaps) => heaps,
        }
    }

    #[cfg(feature = "alloc")]
    fn as_vec(&mut self) -> Option<&mut alloc::vec::Vec<u64>> {
        if let Storage::Owned(heaps) = &mut self.0 { Some(heaps) } else { None }
    }
}

/// The clone of lent heaps owns them.
#[cfg(feature = "alloc")]
impl Clone for Heaps<'_> {
    fn clone(&self) -> Self {
        Self(Storage::Owned(self.heaps().to_vec()))
    }
}

impl fmt::Debug for Heaps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heaps().fmt(f)
    }
}
