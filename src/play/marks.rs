//! What a search for heaps goes by: two words that sum up any number of heaps by their OR.

/// Two sets of 64 marks. A heap that has a move bears some, and a search asks for the heaps that
/// bear any of those it wants.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    /// The bits of the heap's Grundy value, where the position has values.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(super) value: u64,
    /// One mark: that of its [size](Self::of_size), or else [`NEVER_RISES`](Self::NEVER_RISES).
    pub(super) size: u64,
}

impl Marks {
    /// Matches every heap that has a move.
    pub(super) const ANY_MOVE: Self = Self { value: 0, size: u64::MAX };

    /// The mark of a heap that is known to have no move to a higher value, such as a Nim heap. Its
    /// value alone tells whether it has a winning move. No size needs it, since heap 0 has no move.
    pub(super) const NEVER_RISES: u64 = 1;

    /// The mark that all the heaps of 63 or more share.
    pub(super) const LARGE: u64 = 1 << 63;

    /// Heaps of one size have the same moves. So a search that finds no use for one small heap can
    /// pass over all that are like it.
    pub(super) fn of_size(heap: u64) -> u64 {
        1 << heap.min(63)
    }
}
