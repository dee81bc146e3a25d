//! What a position owns or borrows, kept out of its way.

use alloc::vec::Vec;
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

use crate::error::Result;
use crate::limits::{Limits, Meter};

/// A box that is allocated fallibly, and dropped by one call.
///
/// The code that drops a position is then short enough to be inlined, and a position that holds none
/// of these can live in registers. That makes a small Nim position ten times as quick.
#[derive(Clone, Debug)]
pub(super) struct Aside<T>(ManuallyDrop<Vec<T>>);

impl<T> Aside<T> {
    pub(super) fn new(item: T) -> Result<Self> {
        let mut one = Vec::new();
        Meter::new(Limits::UNLIMITED).reserve(&mut one, 1)?;
        one.push(item);
        Ok(Self(ManuallyDrop::new(one)))
    }
}

impl<T> Drop for Aside<T> {
    #[inline(never)]
    fn drop(&mut self) {
        drop(core::mem::take(&mut *self.0));
    }
}

impl<T> Deref for Aside<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0[0]
    }
}

impl<T> DerefMut for Aside<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

/// A table that is owned or borrowed.
#[derive(Clone, Debug)]
pub(super) enum Held<'a, T> {
    Owned(Aside<T>),
    Shared(&'a T),
}

impl<T> Held<'_, T> {
    pub(super) fn own(table: T) -> Result<Self> {
        Aside::new(table).map(Self::Owned)
    }

    pub(super) fn share(&self) -> Held<'_, T> {
        Held::Shared(self)
    }
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Owned(table) => table,
            Self::Shared(table) => table,
        }
    }
}
