//! How a position keeps its tables, so that one with no table does not pay for them.

use alloc::vec::Vec;
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

use crate::error::Result;
use crate::limits::try_box;

/// A box that is allocated fallibly, and dropped by a call that is never inlined.
///
/// With a plain `Box`, the code that drops a position includes the code that drops every kind of
/// table, and is too long to inline. A Nim position must then be written to memory only to be
/// dropped, which makes it seven times as slow. With this box it lives in registers.
///
/// It is a vector of one item, since `drop` can take that out and leave an empty one.
#[derive(Clone)]
pub(crate) struct Boxed<T>(ManuallyDrop<Vec<T>>);

impl<T> Boxed<T> {
    pub(super) fn new(item: T) -> Result<Self> {
        Ok(Self(ManuallyDrop::new(<[T]>::into_vec(try_box(item)?))))
    }
}

impl<T> Drop for Boxed<T> {
    #[inline(never)]
    fn drop(&mut self) {
        drop(core::mem::take(&mut *self.0));
    }
}

impl<T> Deref for Boxed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0[0]
    }
}

impl<T> DerefMut for Boxed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }
}

/// A table that a position owns, or borrows from a user or from the position that it branched from.
#[derive(Clone)]
pub(crate) enum MaybeOwned<'a, T> {
    Owned(Boxed<T>),
    Borrowed(&'a T),
}

impl<T> MaybeOwned<'_, T> {
    pub(super) fn own(table: T) -> Result<Self> {
        Boxed::new(table).map(Self::Owned)
    }
}

impl<T> Deref for MaybeOwned<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Owned(table) => table,
            Self::Borrowed(table) => table,
        }
    }
}
