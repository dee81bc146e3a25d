//! The kernels in safe, portable Rust.

use super::{Flags, LANES, Link, Page, Row, SPAN};
use crate::pattern::Cell;

/// Setting a byte is quicker than setting a bit, which must read the word first. So flag the values
/// of eight heaps in bytes, and pack the flags into bits afterwards.
pub(super) fn mark<C: Cell>(
    values: &[C],
    links: &[Link],
    bound: usize,
    rows: &mut [Row],
    scratch: &mut [Flags],
) {
    // The mask changes no value. It shows the compiler that each is in bounds.
    let mask = scratch.len() - 1;
    let scratch = &mut scratch[..=mask];
    for first in (0..LANES).step_by(8) {
        for link in links {
            let cells = &link.lanes(values)[first..first + 8];
            for (lane, cell) in cells.iter().enumerate() {
                scratch[(cell.index() ^ link.xor as usize) & mask][lane] = 1;
            }
        }
        for (index, eight) in scratch.chunks_exact(8).take(bound.div_ceil(8)).enumerate() {
            let flags = eight.iter().rev().copied().map(u64::from_le_bytes);
            let bytes = flags.fold(0, |bytes, flags| bytes << 1 | flags);
            insert_bytes(&mut rows[index / 8][first..], index % 8, &bytes.to_le_bytes());
        }
        scratch.fill(Flags::default());
    }
}

/// ORs one byte into each word, as its byte number `place`.
#[inline(always)]
pub(super) fn insert_bytes(words: &mut [u64], place: usize, bytes: &[u8]) {
    for (word, &byte) in words.iter_mut().zip(bytes) {
        *word |= u64::from(byte) << (8 * place);
    }
}

pub(super) fn scan<C: Cell>(smaller: &[C], larger: &[C], missing: &mut [Page]) -> Option<usize> {
    let words = missing.as_flattened_mut();
    let mut left: u32 = words.iter().map(|word| word.count_ones()).sum();
    for (index, (&a, &b)) in smaller.iter().zip(larger.iter().rev()).enumerate() {
        let value = (a ^ b).index();
        let bit = 1 << (value % 64);
        if let Some(word) = words.get_mut(value / 64).filter(|word| **word & bit != 0) {
            *word ^= bit;
            left -= 1;
            if left == 0 {
                return Some(index / SPAN);
            }
        }
    }
    None
}
