//! A table that a position owns or borrows.

use alloc::boxed::Box;
use core::ops::Deref;

use crate::error::Error;
use crate::limits::try_box;

/// It is boxed, to keep a position small and quick to drop.
#[derive(Clone, Debug)]
pub(super) enum Held<'a, T> {
    Owned(Box<[T; 1]>),
    Shared(&'a T),
}

impl<T> Held<'_, T> {
    pub(super) fn own(table: T) -> Result<Self, Error> {
        try_box(table).map(Self::Owned)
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
            Self::Owned(boxed) => &boxed[0],
            Self::Shared(table) => table,
        }
    }
}
