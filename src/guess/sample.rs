//! The table that a guess is made from, and the types that its values may be given in.

use alloc::vec::Vec;

use crate::error::{Error, Fault, Result};
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;

/// The most heaps in a sample. All the work of a guess is linear in them, so it needs no meter.
pub(super) const MAX_HEAPS: usize = 1 << 24;

/// What an entry says of its heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryKind {
    /// Its Grundy value.
    Value,
    /// 1 if the player to move wins, and 0 if not.
    Outcome,
    /// The same, where the last move loses.
    MisereOutcome,
}

/// The entries of the heaps `first`, `first + 1`, ….
pub(super) struct Sample {
    pub(super) kind: EntryKind,
    pub(super) first: u64,
    pub(super) entries: Vec<u64>,
}

impl Sample {
    pub(super) const fn new(kind: EntryKind, first: u64) -> Self {
        Self { kind, first, entries: Vec::new() }
    }

    pub(super) fn collect(
        kind: EntryKind,
        first: u64,
        entries: impl Iterator<Item: TryInto<u64>>,
    ) -> Result<Self> {
        let mut sample = Self::new(kind, first);
        for entry in entries {
            let heap = sample.next_heap()?;
            sample.push(entry.try_into().map_err(|_| Error::ValueOverflow { heap })?)?;
        }
        Ok(sample)
    }

    /// The heap of the next entry to be pushed.
    pub(super) fn next_heap(&self) -> Result<u64> {
        self.first.checked_add(self.entries.len() as u64).ok_or_else(|| Fault::TableEnd.error())
    }

    #[inline]
    pub(super) fn push(&mut self, entry: u64) -> Result<()> {
        if self.entries.len() == MAX_HEAPS {
            return Err(Fault::TableLength(MAX_HEAPS).error());
        }
        if self.entries.len() == self.entries.capacity() {
            Meter::new(Limits::UNLIMITED).make_room(&mut self.entries, 1)?;
        }
        self.entries.push(entry);
        Ok(())
    }

    pub(super) fn last_heap(&self) -> Result<u64> {
        let after_first = self.entries.len().checked_sub(1).ok_or(Fault::EmptyTable.error())?;
        self.first.checked_add(after_first as u64).ok_or(Fault::TableEnd.error())
    }
}

/// A type that [`Guess::from_values`](crate::Guess::from_values) takes Grundy values in: any
/// primitive integer, [`Nimber`], or a reference to one of those. Needs `alloc`.
///
/// It is sealed: name it in a bound, but no other type can implement it.
///
/// ```
/// use nim_game::{Error, Guess, TableValue};
///
/// fn from_heap_1<T: TableValue>(values: &[T]) -> Result<Guess, Error> {
///     Guess::from_values(1, values)
/// }
/// assert!(!from_heap_1(&[1u8, 2, 3, 0].repeat(10))?.can_win(1_348_820_612)?);
/// # Ok::<(), Error>(())
/// ```
pub trait TableValue: Widen {}

/// What seals [`TableValue`]: no path outside the crate names it.
pub trait Widen {
    /// The number, or some other that is not a `u64` either.
    #[doc(hidden)]
    fn widen(&self) -> i128;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl TableValue for $integer {}

        impl Widen for $integer {
            fn widen(&self) -> i128 {
                i128::try_from(*self).unwrap_or(i128::MAX)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl TableValue for Nimber {}

impl Widen for Nimber {
    fn widen(&self) -> i128 {
        self.get().into()
    }
}

impl<T: TableValue> TableValue for &T {}

impl<T: Widen> Widen for &T {
    fn widen(&self) -> i128 {
        T::widen(self)
    }
}
