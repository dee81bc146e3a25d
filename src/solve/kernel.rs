//! The two inner loops, each in the best form that the processor runs.
//!
//! All forms give the same results, and callers charge steps by those, so limits mean the same on
//! every machine.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) mod avx2;
pub(super) mod block;
mod portable;
#[cfg(test)]
mod tests;

use crate::table::Cell;

/// The heaps of a block.
pub(super) const LANES: usize = 32;
/// The splits that are looked at together.
const SPAN: usize = 128;

/// For each heap of a block, a set of 64 values.
pub(super) type Row = [u64; LANES];
/// Working space for one value: a flag for each heap of half a block.
pub(super) type Flags = [u8; LANES / 2];

/// An option that many heaps have: for heap n it is worth `values[n - back] ^ xor`.
///
/// Taking k stones is `back: k, xor: 0`. Taking k and splitting off a part is
/// `back: k + part, xor: values[part]`. It fits a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(super) back: usize,
    pub(super) xor: u32,
}

impl Link {
    /// The values that the link leads to from the block after `values`.
    #[inline(always)]
    fn lanes<C>(self, values: &[C]) -> &[C] {
        &values[values.len() - self.back..][..LANES]
    }
}

/// A value that is known to fit a cell, as one.
#[inline(always)]
pub(super) fn narrow<C: Cell>(value: usize) -> C {
    debug_assert!(C::try_from(value).is_ok());
    C::try_from(value).unwrap_or_default()
}

/// Adds to `rows` what each link is worth for each heap of the block after `values`. What is worth
/// `bound` or more may be left out.
///
/// `bound` is a multiple of 16. `scratch` is all zeros before and after. Its length is a power of
/// two, at least `bound` and past what any link is worth, and `rows` holds as many values.
pub(super) fn mark<C: Cell>(
    values: &[C],
    links: &[Link],
    bound: usize,
    rows: &mut [Row],
    scratch: &mut [Flags],
) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if avx2::mark(values, links, bound, rows).is_some() {
        return;
    }
    portable::mark(values, links, bound, rows, scratch);
}

/// The first i at which `smaller[i]` and the i-th from the end of `larger` XOR to `value`. The two
/// are of one length.
#[inline]
pub(super) fn find<C: Cell>(smaller: &[C], larger: &[C], value: C) -> Option<usize> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(result) = avx2::find(smaller, larger, value) {
        return result;
    }
    portable::find(smaller, larger, value)
}
