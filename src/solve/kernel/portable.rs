//! The kernels in safe, portable Rust.

use super::{LANES, OptionOffset, SPAN, SetWords, narrow};
use crate::table::Cell;

/// The lanes that are marked together, when there are many offsets.
const OCTET: usize = 8;
/// The most words that each of their sets may have.
const MOST_WORDS: usize = 32;
/// The offsets whose values are copied out together.
const BATCH: usize = 32;

pub(super) fn mark<C: Cell>(values: &[C], offsets: &[OptionOffset], sets: &mut [SetWords]) {
    if offsets.len() >= 16 + sets.len() && sets.len() <= MOST_WORDS {
        return mark_by_octets(values, offsets, sets);
    }
    for offset in offsets {
        for (lane, cell) in offset.lanes(values).iter().enumerate() {
            let value = cell.index() ^ offset.xor as usize;
            sets[value / 64][lane] |= 1 << (value % 64);
        }
    }
}

/// The loop above, in about half the instructions. The XORs are done beforehand, in vectors. And
/// eight lanes of a word take 64 bytes, so a value less its low six bits is the address of its
/// word.
fn mark_by_octets<C: Cell>(values: &[C], offsets: &[OptionOffset], sets: &mut [SetWords]) {
    let mut worth = [[C::default(); LANES]; BATCH];
    let mut octets = [[[0u64; OCTET]; MOST_WORDS]; LANES / OCTET];
    for offsets in offsets.chunks(BATCH) {
        for (offset, worth) in offsets.iter().zip(&mut worth) {
            let (cells, xor) = (offset.lanes(values), narrow::<C>(offset.xor as usize));
            *worth = core::array::from_fn(|lane| cells[lane] ^ xor);
        }
        for (index, octet) in octets.iter_mut().enumerate() {
            for worth in &worth[..offsets.len()] {
                for (lane, value) in worth[index * OCTET..][..OCTET].iter().enumerate() {
                    // The remainder changes nothing. It shows the compiler that this is in bounds.
                    octet[value.index() / 64 % MOST_WORDS][lane] |= 1 << (value.index() % 64);
                }
            }
        }
    }
    for (index, words) in sets.iter_mut().enumerate() {
        for (lane, word) in words.iter_mut().enumerate() {
            *word |= octets[lane / OCTET][index][lane % OCTET];
        }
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
