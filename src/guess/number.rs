//! The types that a table of values may be given in.

use crate::nimber::Nimber;

/// An integer, a [`Nimber`], or a reference to one. It is sealed: no path outside the crate names it.
pub trait Number {
    /// The number, or some other that is not a `u64` either.
    #[doc(hidden)]
    fn widen(&self) -> i128;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Number for $integer {
            fn widen(&self) -> i128 {
                i128::try_from(*self).unwrap_or(i128::MAX)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Number for Nimber {
    fn widen(&self) -> i128 {
        self.get().into()
    }
}

impl<N: Number> Number for &N {
    fn widen(&self) -> i128 {
        N::widen(self)
    }
}
