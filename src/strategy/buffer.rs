//! Where a strategy's bytes come from: a lent buffer, or the allocator.

use core::cell::{RefCell, RefMut};

use crate::error::{Error, Result};
use crate::limits::Meter;

/// The outcome of a heap for the player to move, as a byte, because a lent buffer holds bytes.
pub(super) const LOSS: u8 = 0;
pub(super) const WIN: u8 = 1;

/// A [`Dp`](crate::Dp) or [`RollingDp`](crate::RollingDp) that works in a lent buffer and never
/// allocates. A heap that needs more is an [`Error::MemoryLimit`].
///
/// ```
/// use nim_game::{Dp, Strategy};
///
/// let mut buffer = [0; 100];
/// let dp = Dp::default().with_buffer(&mut buffer);
/// assert_eq!(dp.can_win(99), Ok(true));
/// assert!(dp.can_win(100).is_err());
/// ```
#[derive(Debug)]
pub struct WithBuffer<'a, S> {
    pub(super) strategy: S,
    buffer: RefCell<&'a mut [u8]>,
}

impl<'a, S> WithBuffer<'a, S> {
    pub(super) const fn new(strategy: S, buffer: &'a mut [u8]) -> Self {
        let buffer = RefCell::new(buffer);
        Self { strategy, buffer }
    }

    pub(super) fn buffer(&self) -> Result<RefMut<'_, &'a mut [u8]>> {
        let in_use = |_| Error::unsupported("a watcher cannot use the strategy that it watches");
        self.buffer.try_borrow_mut().map_err(in_use)
    }
}

/// Room for a number of bytes that is known to fit a `usize`.
pub(super) enum Bytes<'a> {
    Lent(&'a mut [u8]),
    #[cfg(feature = "alloc")]
    Allocated(alloc::vec::Vec<u8>),
}

impl<'a> Bytes<'a> {
    /// Runs `work` with room for `len` bytes, which are charged to `meter` until it ends.
    pub(super) fn with(
        len: u64,
        buffer: Option<&'a mut [u8]>,
        meter: &mut Meter<'_>,
        work: impl FnOnce(Self, &mut Meter<'_>) -> Result<bool>,
    ) -> Result<bool> {
        let answer = work(Self::new(len, buffer, meter)?, meter);
        meter.release_memory(len);
        answer
    }

    fn new(len: u64, buffer: Option<&'a mut [u8]>, meter: &mut Meter<'_>) -> Result<Self> {
        meter.foresee_memory(len)?;
        match buffer {
            Some(buffer) if len > buffer.len() as u64 => {
                Err(Error::MemoryLimit { needed: len, allowed: buffer.len() as u64, reached: 0 })
            }
            Some(buffer) => meter.charge_memory(len).map(|()| Self::Lent(buffer)),
            #[cfg(feature = "alloc")]
            None => {
                let mut vec = alloc::vec::Vec::new();
                meter.reserve(&mut vec, len)?;
                Ok(Self::Allocated(vec))
            }
            #[cfg(not(feature = "alloc"))]
            None => Err(meter.allocation_failed(len)),
        }
    }

    /// The first `len` bytes. Clearing a gigabyte at once would miss a deadline, so allocated
    /// memory is touched only as it is asked for.
    pub(super) fn first(&mut self, len: u64) -> &mut [u8] {
        let len = len as usize;
        match self {
            Self::Lent(buffer) => &mut buffer[..len],
            #[cfg(feature = "alloc")]
            Self::Allocated(vec) => {
                vec.resize(len.max(vec.len()), 0);
                &mut vec[..len]
            }
        }
    }
}
