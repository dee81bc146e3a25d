//! The kernels in safe, portable Rust.

use super::{Flags, OptionOffset, SPAN, SetWords, narrow};
use crate::table::Cell;

/// The lanes that are flagged together.
const HALF: usize = size_of::<Flags>();
/// The offsets that are followed for one lane before the next lane has its turn.
const BATCH: usize = 64;

pub(super) fn mark<C: Cell>(
    values: &[C],
    offsets: &[OptionOffset],
    limit: usize,
    sets: &mut [SetWords],
    flags: &mut [Flags],
) {
    // With few offsets, packing the flags would cost more than they save.
    if !flags.is_empty() && offsets.len() >= 16 + limit / 8 {
        return mark_by_flags(values, offsets, limit, sets, flags);
    }
    for offset in offsets {
        for (lane, cell) in offset.lanes(values).iter().enumerate() {
            let value = cell.index() ^ offset.xor as usize;
            sets[value / 64][lane] |= 1 << (value % 64);
        }
    }
}

/// Setting a byte is quicker than setting a bit, which must read its word first. So this flags the
/// values of each lane in bytes, and packs the flags into bits afterwards.
fn mark_by_flags<C: Cell>(
    values: &[C],
    offsets: &[OptionOffset],
    limit: usize,
    sets: &mut [SetWords],
    flags: &mut [Flags],
) {
    // Each of half the lanes gets `width` bytes in a row.
    let (width, flags) = (flags.len(), flags.as_flattened_mut());
    debug_assert!(width.is_power_of_two() && width >= limit);
    let mut worth = [[C::default(); HALF]; BATCH];
    for first_lane in [0, HALF] {
        for offsets in offsets.chunks(BATCH) {
            for (offset, worth) in offsets.iter().zip(&mut worth) {
                let cells = &offset.lanes(values)[first_lane..first_lane + HALF];
                let xor = narrow::<C>(offset.xor as usize);
                *worth = core::array::from_fn(|lane| cells[lane] ^ xor);
            }
            // Copies of one offset round the batch up to whole eights, which the compiler unrolls.
            let (count, copy) = (offsets.len().next_multiple_of(8), worth[0]);
            worth[offsets.len()..count].fill(copy);
            // Stores are quickest where they fall close together, so this goes lane by lane.
            for (lane, flags) in (0..HALF).zip(flags.chunks_exact_mut(width)) {
                // The mask changes no value. It shows the compiler that each is in bounds.
                let mask = width - 1;
                let flags = &mut flags[..=mask];
                for eight in worth[..count].chunks_exact(8) {
                    for worth in eight {
                        flags[worth[lane].index() & mask] = 1;
                    }
                }
            }
        }
        for (lane, flags) in (first_lane..).zip(flags.chunks_exact(width)) {
            pack(&flags[..limit], lane, sets);
        }
        flags.fill(0);
    }
}

/// Adds the values that are flagged with a 1 to the set of `lane`.
fn pack(flags: &[u8], lane: usize, sets: &mut [SetWords]) {
    for (words, flags) in sets.iter_mut().zip(flags.chunks(64)) {
        let mut word = 0;
        for eight in flags.rchunks_exact(8) {
            // The product moves bit 8i to bit 56 + i, and carries nothing there.
            let bytes = u64::from_le_bytes(core::array::from_fn(|at| eight[at]));
            word = word << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56;
        }
        words[lane] |= word;
    }
}

pub(super) fn find<C: Cell>(smaller: &[C], larger: &[C], value: C) -> Option<usize> {
    let mut done = 0;
    for (smaller, larger) in smaller.chunks_exact(SPAN).zip(larger.rchunks_exact(SPAN)) {
        // With no early exit within a span, the compiler uses vectors.
        let mut found = false;
        for at in 0..SPAN {
            found |= smaller[at] ^ larger[SPAN - 1 - at] == value;
        }
        if found {
            break;
        }
        done += SPAN;
    }
    (done..smaller.len()).find(|&at| smaller[at] ^ larger[larger.len() - 1 - at] == value)
}
