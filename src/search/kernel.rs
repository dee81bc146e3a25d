//! The two inner loops, each in the best form that the processor runs.
//!
//! All forms give the same results, and callers charge steps by those, so limits mean the same on
//! every machine.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use crate::pattern::Cell;

/// The heaps of a block.
pub(super) const LANES: usize = 32;
/// The splits that a scan looks at together.
pub(super) const SPAN: usize = 128;

/// For each heap of a block, a set of 64 values.
pub(super) type Row = [u64; LANES];
/// A set of 128 values.
pub(super) type Page = [u64; 2];
/// Working space for one value: a flag for each of eight heaps.
pub(super) type Flags = [u8; 8];

/// An option that many heaps have: for heap n it is worth `values[n - back] ^ xor`.
///
/// Taking k stones is `back: k, xor: 0`. Taking k and splitting off a part is
/// `back: k + part, xor: values[part]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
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

/// Adds to `rows` what each link is worth for each heap of the block after `values`. What is worth
/// `bound` or more may be left out.
///
/// `scratch` is all zeros before and after. Its length is a power of two, and at least `bound`.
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

/// Removes from `missing` the XOR of `smaller[i]` and the i-th from the end of `larger`, for each
/// i.
///
/// `missing` is not empty. Once it is, the scan stops, and returns how many whole spans it passed.
pub(super) fn scan<C: Cell>(smaller: &[C], larger: &[C], missing: &mut [Page]) -> Option<usize> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(result) = avx2::scan(smaller, larger, missing) {
        return result;
    }
    portable::scan(smaller, larger, missing)
}
