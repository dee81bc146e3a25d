//! The kernels for AVX2. Each returns `None` where its portable twin must do the work.
//!
//! Both rest on the byte shuffle: 32 lookups at once in a table of 16 bytes, which give 0 for an
//! index with its top bit set.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::{LANES, Link, Page, Row, SPAN, portable};
use crate::pattern::Cell;

/// Byte i is `1 << i`.
const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

fn detected() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    return cfg!(target_feature = "avx2");
}

pub(super) fn mark<C: Cell>(
    values: &[C],
    links: &[Link],
    bound: usize,
    rows: &mut [Row],
) -> Option<()> {
    // The work grows with the bound, and from about here the portable kernel is quicker.
    let suits = size_of::<C>() <= 2 && bound <= 512;
    // SAFETY: `mark_rows` is a safe function but for needing AVX2, which was just detected.
    (suits && detected()).then(|| unsafe { mark_rows(values, links, bound, rows) })
}

pub(super) fn scan<C: Cell>(
    smaller: &[C],
    larger: &[C],
    missing: &mut [Page],
) -> Option<Option<usize>> {
    // The index of a byte of the set must fit a byte, and stay below the 255 that packing caps at.
    let suits = size_of::<C>() <= 2 && missing.len() < 16;
    // SAFETY: `scan_spans` is a safe function but for needing AVX2, which was just detected.
    (suits && detected()).then(|| unsafe { scan_spans(smaller, larger, missing) })
}

#[target_feature(enable = "avx2")]
fn mark_rows<C: Cell>(values: &[C], links: &[Link], bound: usize, rows: &mut [Row]) {
    let bound = if size_of::<C>() == 1 { bound.min(256) } else { bound };
    for (first, row) in (0..bound).step_by(64).zip(rows) {
        match (bound - first).div_ceil(16) {
            1 => mark_row::<C, 1>(values, links, first, row),
            2 => mark_row::<C, 2>(values, links, first, row),
            3 => mark_row::<C, 3>(values, links, first, row),
            _ => mark_row::<C, 4>(values, links, first, row),
        }
    }
}

/// Marks `GROUPS` × 16 values from `first` on. Two lookups turn a group of 16 values into their
/// bits, for 32 heaps, and the bits gather in registers until the last link.
#[target_feature(enable = "avx2")]
fn mark_row<C: Cell, const GROUPS: usize>(
    values: &[C],
    links: &[Link],
    first: usize,
    row: &mut Row,
) {
    let tables = [_mm256_set_epi64x(0, BITS, 0, BITS), _mm256_set_epi64x(BITS, 0, BITS, 0)];
    let mut groups = [[_mm256_setzero_si256(); 2]; GROUPS];
    for link in links {
        let (cells, xor) = (link.lanes(values), link.xor as usize ^ first);
        let offsets = if size_of::<C>() == 1 {
            _mm256_xor_si256(load(cells), _mm256_set1_epi8(xor as i8))
        } else {
            let xor = _mm256_set1_epi16(xor as i16);
            let [low, high] = [0, LANES / 2].map(|at| _mm256_xor_si256(load(&cells[at..]), xor));
            _mm256_packus_epi16(low, high)
        };
        for (group, planes) in groups.iter_mut().enumerate() {
            let index = below_16(less(offsets, 16 * group));
            for (plane, table) in planes.iter_mut().zip(tables) {
                *plane = _mm256_or_si256(*plane, _mm256_shuffle_epi8(table, index));
            }
        }
    }
    for (place, &plane) in groups.as_flattened().iter().enumerate() {
        let plane = if size_of::<C>() == 1 { plane } else { unpacked_order(plane) };
        // SAFETY: both types are 32 bytes, and every bit pattern is valid for both.
        let bytes: [u8; LANES] = unsafe { core::mem::transmute(plane) };
        portable::insert_bytes(row, place, &bytes);
    }
}

#[target_feature(enable = "avx2")]
fn scan_spans<C: Cell>(smaller: &[C], larger: &[C], missing: &mut [Page]) -> Option<usize> {
    let spans = smaller.chunks_exact(SPAN).zip(larger.rchunks_exact(SPAN));
    let whole = spans.len();
    // The pages before this one are empty. Small values tend to be found first.
    let mut first = 0;
    for (span, (a, b)) in spans.enumerate() {
        let mut hits = hits(a, b, &missing[first..], first);
        while hits != 0 {
            let at = hits.trailing_zeros() as usize;
            let value = (a[at] ^ b[SPAN - 1 - at]).index();
            missing[value / 128][value / 64 % 2] &= !(1 << (value % 64));
            hits &= hits - 1;
        }
        while missing[first] == [0; 2] {
            first += 1;
            if first == missing.len() {
                return Some(span);
            }
        }
    }
    let done = whole * SPAN;
    portable::scan(&smaller[done..], &larger[..larger.len() - done], missing).map(|_| whole)
}

/// The splits of a span that are worth a value in a set. One lookup a page finds the byte of the
/// set that holds each value, and one more its bit. `pages` start at page number `first`.
#[target_feature(enable = "avx2")]
#[inline]
fn hits<C: Cell>(a: &[C], b: &[C], pages: &[Page], first: usize) -> u128 {
    let [mut offsets, mut bits, mut found] = [[_mm256_setzero_si256(); SPAN / LANES]; 3];
    for (run, at) in (0..SPAN).step_by(LANES).enumerate() {
        let low = _mm256_xor_si256(words(&a[at..]), reversed(words(&b[SPAN - 16 - at..])));
        let high = _mm256_xor_si256(words(&a[at + 16..]), reversed(words(&b[SPAN - 32 - at..])));
        let bytes = _mm256_packus_epi16(_mm256_srli_epi16::<3>(low), _mm256_srli_epi16::<3>(high));
        offsets[run] = less(bytes, 16 * first);
        let seven = _mm256_set1_epi16(7);
        let bit = _mm256_packus_epi16(_mm256_and_si256(low, seven), _mm256_and_si256(high, seven));
        bits[run] = _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), bit);
    }
    for &[low, high] in pages {
        let table = _mm256_broadcastsi128_si256(_mm_set_epi64x(high as i64, low as i64));
        for (found, offsets) in found.iter_mut().zip(&mut offsets) {
            *found = _mm256_or_si256(*found, _mm256_shuffle_epi8(table, below_16(*offsets)));
            *offsets = less(*offsets, 16);
        }
    }
    let mut hits = 0;
    for (&found, &bits) in found.iter().zip(&bits).rev() {
        let lanes = unpacked_order(_mm256_cmpeq_epi8(_mm256_and_si256(found, bits), bits));
        hits = hits << LANES | u128::from(_mm256_movemask_epi8(lanes) as u32);
    }
    hits
}

/// Shuffle indices that look up the bytes below 16. A saturating add sets the top bit of the rest.
#[target_feature(enable = "avx2")]
#[inline]
fn below_16(bytes: __m256i) -> __m256i {
    _mm256_adds_epu8(bytes, _mm256_set1_epi8(0x70))
}

/// Subtracts from each byte, wrapping.
#[target_feature(enable = "avx2")]
#[inline]
fn less(bytes: __m256i, amount: usize) -> __m256i {
    _mm256_sub_epi8(bytes, _mm256_set1_epi8(amount as i8))
}

/// Packing interleaves the halves of its two inputs. This puts the lanes back in order.
#[target_feature(enable = "avx2")]
#[inline]
fn unpacked_order(bytes: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)
}

#[target_feature(enable = "avx2")]
#[inline]
fn reversed(words: __m256i) -> __m256i {
    let order = _mm_set_epi8(1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
    let halves = _mm256_shuffle_epi8(words, _mm256_broadcastsi128_si256(order));
    _mm256_permute4x64_epi64::<0b01_00_11_10>(halves)
}

/// The first 16 cells, as 16-bit words.
#[target_feature(enable = "avx2")]
#[inline]
fn words<C: Cell>(cells: &[C]) -> __m256i {
    if size_of::<C>() > 1 {
        return load(cells);
    }
    // SAFETY: the slice is 16 cells of one initialised byte each, and this load needs no alignment.
    _mm256_cvtepu8_epi16(unsafe { _mm_loadu_si128(cells[..16].as_ptr().cast()) })
}

/// The first 32 bytes of `cells`.
#[target_feature(enable = "avx2")]
#[inline]
fn load<C: Cell>(cells: &[C]) -> __m256i {
    let cells = &cells[..size_of::<__m256i>() / size_of::<C>()];
    // SAFETY: a cell is a `u8`, `u16` or `u32`, so the slice is exactly 32 initialised bytes. This
    // load needs no alignment.
    unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) }
}
