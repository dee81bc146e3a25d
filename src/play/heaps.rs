//! Where the heaps of a position are kept: in a slice, an array or a vector.

use core::fmt;

use self::sealed::Store;
use super::moves::Change;
use crate::error::Result;
use crate::limits::Meter;

/// Where a [`Position`](crate::Position) keeps its heaps: in an array `[u64; N]` or, by default, in
/// a vector of its own or a slice of yours.
///
/// Name it to write one function for every kind of position. It is sealed.
pub trait HeapStore: Store {}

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

/// Makes `change`, in storage that grows and shrinks if it can. On an error, nothing has changed.
pub(super) fn change(store: &mut impl HeapStore, change: Change) -> Result<()> {
    if change.splits() {
        store.grow()?;
    }
    change.make(store.heaps_mut())?;
    if change.joins() {
        store.shrink();
    }
    Ok(())
}

/// Hands `heaps` to `work` a block at a time, and looks at the limits between blocks.
///
/// The first block is free, so that a position of ordinary size takes only the steps of solving its
/// game. Each heap after it takes a step.
pub(super) fn in_blocks(
    heaps: &[u64],
    meter: &mut Meter<'_>,
    work: &mut dyn FnMut(&[u64]),
) -> Result<()> {
    for (number, block) in heaps.chunks(Meter::STRIDE as usize).enumerate() {
        if number > 0 {
            meter.charge_steps(block.len() as u64)?;
        }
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
    /// Owned with no allocation. The places past `len` are 0.
    #[cfg(feature = "alloc")]
    Few {
        heaps: [u64; Heaps::FEW],
        len: usize,
    },
    #[cfg(feature = "alloc")]
    Many(alloc::vec::Vec<u64>),
}

impl<'a> Heaps<'a> {
    #[inline]
    pub(crate) fn lent(heaps: &'a mut [u64]) -> Self {
        Self(Storage::Lent(heaps))
    }
}

#[cfg(feature = "alloc")]
impl Heaps<'_> {
    /// The most heaps that are owned with no allocation.
    const FEW: usize = 4;

    /// A copy of `heaps`, if they are so few that it costs nothing.
    #[inline(always)]
    pub(super) fn few(heaps: &[u64]) -> Option<Self> {
        let few = core::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0));
        (heaps.len() <= Self::FEW).then_some(Self(Storage::Few { heaps: few, len: heaps.len() }))
    }

    pub(super) fn copy(heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        if let Some(few) = Self::few(heaps) {
            return Ok(few);
        }
        let mut copy = alloc::vec::Vec::new();
        meter.reserve(&mut copy, heaps.len() as u64)?;
        in_blocks(heaps, meter, &mut |block| copy.extend_from_slice(block))?;
        Ok(Self(Storage::Many(copy)))
    }
}

impl Store for Heaps<'_> {
    #[inline(always)]
    fn heaps(&self) -> &[u64] {
        match &self.0 {
            Storage::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Storage::Few { heaps, len } => &heaps[..*len],
            #[cfg(feature = "alloc")]
            Storage::Many(heaps) => heaps,
        }
    }

    #[inline]
    fn heaps_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Storage::Lent(heaps) => heaps,
            #[cfg(feature = "alloc")]
            Storage::Few { heaps, len } => &mut heaps[..*len],
            #[cfg(feature = "alloc")]
            Storage::Many(heaps) => heaps,
        }
    }

    #[cfg(feature = "alloc")]
    fn grow(&mut self) -> Result<()> {
        use crate::limits::{try_collect, try_push};
        match &mut self.0 {
            Storage::Lent(_) => {}
            Storage::Few { heaps, len: Self::FEW } => {
                self.0 = Storage::Many(try_collect(heaps.iter().copied().chain([0]))?);
            }
            Storage::Few { len, .. } => *len += 1,
            Storage::Many(heaps) => try_push(heaps, 0)?,
        }
        Ok(())
    }

    #[cfg(feature = "alloc")]
    fn shrink(&mut self) {
        match &mut self.0 {
            Storage::Lent(_) => {}
            Storage::Few { len, .. } => *len -= 1,
            Storage::Many(heaps) => heaps.truncate(heaps.len() - 1),
        }
    }

    #[inline]
    fn allocates(&self) -> bool {
        !matches!(self.0, Storage::Lent(_))
    }
}

/// The clone of lent heaps owns them.
#[cfg(feature = "alloc")]
impl Clone for Heaps<'_> {
    fn clone(&self) -> Self {
        Self::few(self.heaps()).unwrap_or_else(|| Self(Storage::Many(self.heaps().to_vec())))
    }
}

impl fmt::Debug for Heaps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heaps().fmt(f)
    }
}
