//! The two inner loops of the solvers, each in the best form that the processor runs.
//!
//! - [`mark`] notes what some moves are worth, for a block of 32 consecutive heaps at once.
//!   `block.rs` builds on it.
//! - [`find`] searches the splits of one heap for one value.
//!
//! Both are plain functions of slices. `avx2.rs` has them in vector instructions, and `portable.rs`
//! in safe Rust. The two forms give the same results, and callers charge steps by the results, so a
//! limit means the same on every machine.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) mod avx2;
pub(super) mod block;
mod portable;
#[cfg(test)]
mod tests;

use crate::table::Cell;

/// The heaps of a block. Its first heap is in lane 0, its last in lane 31.
pub(super) const LANES: usize = 32;
/// The splits that [`find`] tests before it looks whether one of them matched.
const SPAN: usize = 128;

/// One word of the option set of each lane. In a slice of these, bit `v % 64` of
/// `sets[v / 64][lane]` says that the lane's heap has an option worth v.
type SetWords = [u64; LANES];

/// A move that has the same shape at every heap: from heap n it is worth `values[n - back] ^ xor`.
///
/// | Move | `back` | `xor` |
/// |---|---|---|
/// | take 3 stones | 3 | 0 |
/// | take 3, and split off a heap of 10 | 13 | the value of heap 10 |
#[derive(Clone, Copy, Debug)]
pub(crate) struct OptionOffset {
    pub(super) back: usize,
    /// It fits a cell of the values.
    pub(super) xor: u32,
}

impl OptionOffset {
    /// What the move is worth from the first heap after `values`.
    fn worth<C: Cell>(self, values: &[C]) -> usize {
        values[values.len() - self.back].index() ^ self.xor as usize
    }

    /// For each lane of the block after `values`, the value `back` heaps before it.
    fn lanes<C>(self, values: &[C]) -> &[C] {
        &values[values.len() - self.back..][..LANES]
    }
}

/// A number that is known to fit a cell, as one.
pub(super) fn narrow<C: Cell>(number: usize) -> C {
    debug_assert!(C::try_from(number).is_ok());
    C::try_from(number).unwrap_or_default()
}

/// Adds to `sets` what each of `offsets` is worth, for each heap of the block after `values`. What
/// is worth `limit` or more may be left out, which is quicker.
///
/// Every offset goes back at least a whole block, so it reads only values that are known. `limit`
/// is a multiple of 16. `sets` has room for the values below a power of two, the width, which is at
/// least `limit` and more than any offset is worth.
fn mark<C: Cell>(values: &[C], offsets: &[OptionOffset], limit: usize, sets: &mut [SetWords]) {
    debug_assert!(limit % 16 == 0 && limit <= 64 * sets.len());
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if avx2::mark(values, offsets, limit, sets).is_some() {
        return;
    }
    portable::mark(values, offsets, sets);
}

/// The first i at which `smaller[i]` and the i-th from the end of `larger` XOR to `value`.
///
/// As the smaller part of a split grows, the larger shrinks: that is why the two slices, which are
/// of one length, are read in opposite directions.
pub(super) fn find<C: Cell>(smaller: &[C], larger: &[C], value: C) -> Option<usize> {
    debug_assert_eq!(smaller.len(), larger.len());
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(result) = avx2::find(smaller, larger, value) {
        return result;
    }
    portable::find(smaller, larger, value)
}
