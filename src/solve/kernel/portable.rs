//! The kernels in safe, portable Rust.

use super::{Flags, LANES, Link, Row, SPAN, narrow};
use crate::table::Cell;

/// The heaps that are marked together.
const SIDE: usize = size_of::<Flags>();
/// The links that are followed for one heap before the next has its turn.
const TURN: usize = 64;

/// Setting a byte is quicker than setting a bit, which must read the word first. So flag the values
/// of each heap in bytes, and pack the flags into bits afterwards.
pub(super) fn mark<C: Cell>(
    values: &[C],
    links: &[Link],
    bound: usize,
    rows: &mut [Row],
    scratch: &mut [Flags],
) {
    // With few links, the packing would cost more than it saves.
    if links.len() < 16 + bound / 8 {
        for link in links {
            for (lane, cell) in link.lanes(values).iter().enumerate() {
                let value = cell.index() ^ link.xor as usize;
                rows[value / 64][lane] |= 1 << (value % 64);
            }
        }
        return;
    }
    let (width, scratch) = (scratch.len(), scratch.as_flattened_mut());
    let mut worth = [[C::default(); SIDE]; TURN];
    for first in (0..LANES).step_by(SIDE) {
        for links in links.chunks(TURN) {
            for (link, worth) in links.iter().zip(&mut worth) {
                let cells = &link.lanes(values)[first..first + SIDE];
                let xor = narrow::<C>(link.xor as usize);
                *worth = core::array::from_fn(|lane| cells[lane] ^ xor);
            }
            // Copies of one link round the turn up to whole eights, which the compiler unrolls.
            let (count, copy) = (links.len().next_multiple_of(8), worth[0]);
            worth[links.len()..count].fill(copy);
            // Stores are quickest where they fall close together, so this goes heap by heap.
            for (lane, flags) in (0..SIDE).zip(scratch.chunks_exact_mut(width)) {
                // The mask changes no value. It shows the compiler that each is in bounds.
                let mask = width - 1;
                let flags = &mut flags[..=mask];
                for eight in worth[..count].chunks_exact(8) {
                    eight.iter().for_each(|worth| flags[worth[lane].index() & mask] = 1);
                }
            }
        }
        for (lane, flags) in (first..).zip(scratch.chunks_exact(width)) {
            for (row, flags) in rows.iter_mut().zip(flags[..bound].chunks(64)) {
                row[lane] |= flags.rchunks_exact(8).fold(0, |word, eight| word << 8 | pack(eight));
            }
        }
        scratch.fill(0);
    }
}

/// Eight flags as bits. The product moves bit 8i to bit 56 + i, and carries nothing there.
#[inline(always)]
fn pack(flags: &[u8]) -> u64 {
    u64::from_le_bytes(core::array::from_fn(|at| flags[at])).wrapping_mul(0x0102_0408_1020_4080)
        >> 56
}

pub(super) fn find<C: Cell>(smaller: &[C], larger: &[C], value: C) -> Option<usize> {
    // With no early exit within a span, the compiler uses vectors.
    let lacks = |(a, b): &(&[C], &[C])| {
        a.iter().zip(b.iter().rev()).fold(true, |lacks, (&a, &b)| lacks & (a ^ b != value))
    };
    let spans = smaller.chunks_exact(SPAN).zip(larger.rchunks_exact(SPAN));
    let done = spans.take_while(lacks).count() * SPAN;
    let mut rest = smaller[done..].iter().zip(larger[..larger.len() - done].iter().rev());
    rest.position(|(&a, &b)| a ^ b == value).map(|at| done + at)
}
