//! The proof that the values of an octal game repeat.
//!
//! Let the heaps below N be known, and let k be the most stones that a move takes. Call the last w
//! values the window. Both theorems say: if the window also stands p heaps earlier, clear of heap
//! 0, then G(n) = G(n − p) for every n ≥ N − w. They differ in the width w. A try takes O(N) time.
//!
//! **Guy and Smith:** w = ⌈(N + k) / 2⌉. The larger part of any split of heap N is then in the
//! window, so heaps N and N − p have options of the same values. For Kayles, k = 2, and at N = 168
//! the 85 values from heap 83 on stand at heap 71 too: period 12, from heap 71. Heap 0 must stay
//! out, because it is no part: with it the test passes for false periods, as in 0.04.
//!
//! **Flammenkamp:** w = d + k + 1, which can halve the table. Call a move shallow if it leaves at
//! most one heap, or a part of at most d stones. The depth d must be such that
//!
//! 1. every heap past d and below N is common, and
//! 2. each of the last p heaps has, for each value below its own, a shallow move of that value.
//!
//! `sparse.rs` raises d to each rare heap, for (1). `moves.rs` raises it to the smaller part of each
//! split that it has relied on, for (2).
//!
//! Let m = N − p, so that m > w. A shallow move of N leaves its other part in the window, so the
//! shallow moves of N and of m have the same values. By (2) these are all values below G(m), and they
//! are not G(m). Any other move of N leaves two parts past d, which are common by (1), so it is
//! worth a value that is rare for N. But G(m) is common for m, and so for N: heaps N − 1 and m − 1
//! have one value and are both common, so either p is even or the mask ignores parity. Hence
//! G(N) = G(m). Now (1), (2) and the repeat hold for N + 1, and so on for ever.
//!
//! The least period divides p and holds from the same heap on, so the nearest repeat is the least.

use crate::error::Result;
use crate::limits::Meter;
use crate::solve::repeat::find_repeat;
use crate::table::{Cell, Period};

/// What Flammenkamp's theorem needs to know.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The depth d, for which (1) holds: the most stones in the smaller part of a shallow move.
    pub(super) smaller_part: usize,
    /// (2) is known for this many of the last heaps.
    pub(super) known_for: usize,
}

/// The least period, if `values` prove one. `largest_take` is k.
pub(super) fn find<C: Cell>(
    values: &[C],
    largest_take: usize,
    depth: Option<Depth>,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    let long = (values.len() + largest_take).div_ceil(2);
    if let Some(Depth { smaller_part, known_for }) = depth {
        let short = smaller_part + largest_take + 1;
        if short < long {
            match find_repeat(values, 1, short, meter)? {
                // (2) is not known for a whole period, so only the long window can prove it.
                Some(period) if period.length() > known_for as u64 => {}
                // The long window ends with the short one, and repeats only if that does.
                result => return Ok(result),
            }
        }
    }
    find_repeat(values, 1, long, meter)
}
