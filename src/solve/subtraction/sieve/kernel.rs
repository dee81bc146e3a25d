//! The inner loop of the sieve. Its vector form is the same code, compiled for AVX2.

use super::shifted;

/// The words that one far move reads for a block: all that the registers of AVX2 hold.
pub(super) const STRIP: usize = 64;
/// The words of one such register.
pub(super) const VECTOR: usize = 4;
/// The words of a block. A strip is a vector longer, so that it can start on one.
pub(super) const BLOCK: usize = STRIP - VECTOR;

/// Far moves whose strips lie alike: `64 × word + over`, for each of `words`.
#[derive(Clone, Copy)]
pub(super) struct Class<'a> {
    pub(super) words: &'a [usize],
    pub(super) over: u32,
    /// A strip starts this many words before the first that its move leads into: 1 to `VECTOR`.
    pub(super) early: usize,
}

impl Class<'_> {
    /// Marks the heaps of the block that a strip does not show as leading only to wins.
    #[inline(always)]
    pub(super) fn mark(self, all_win: &[u64; STRIP], marks: &mut [u64; BLOCK]) {
        let (before, words) =
            (&all_win[self.early - 1..][..BLOCK], &all_win[self.early..][..BLOCK]);
        for (marks, (&before, &word)) in marks.iter_mut().zip(before.iter().zip(words)) {
            *marks |= !shifted(before, word, self.over);
        }
    }
}

/// Marks what `class` wins in the block after `wins`, in which all of its strips lie.
pub(super) fn mark(wins: &[u64], class: Class<'_>, marks: &mut [u64; BLOCK]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if crate::solve::kernel::avx2::detected() {
        #[allow(unsafe_code)]
        // SAFETY: `with_avx2` is a safe function but for needing AVX2, which was just detected.
        return unsafe { with_avx2(wins, class, marks) };
    }
    portable(wins, class, marks);
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2")]
fn with_avx2(wins: &[u64], class: Class<'_>, marks: &mut [u64; BLOCK]) {
    class.mark(&and_parts::<STRIP>(wins, class, 0), marks);
}

/// A quarter of a strip fills eight registers of 128 bits.
fn portable(wins: &[u64], class: Class<'_>, marks: &mut [u64; BLOCK]) {
    const PART: usize = STRIP / 4;
    let mut all_win = [0; STRIP];
    for (first, part) in (0..).step_by(PART).zip(all_win.chunks_exact_mut(PART)) {
        part.copy_from_slice(&and_parts::<PART>(wins, class, first));
    }
    class.mark(&all_win, marks);
}

/// The AND of `PART` words of every strip, from word `first` on. They gather in registers.
#[inline(always)]
fn and_parts<const PART: usize>(wins: &[u64], class: Class<'_>, first: usize) -> [u64; PART] {
    let mut all = [u64::MAX; PART];
    for word in class.words {
        let part = &wins[wins.len() - class.early - word + first..][..PART];
        all.iter_mut().zip(part).for_each(|(all, word)| *all &= word);
    }
    all
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn both_forms_equal_the_definition() {
        let wins: Vec<u64> = (1..200u64).map(|k| !(1 << (k * k % 64))).collect();
        let loses = |heap: usize| wins[heap / 64] >> (heap % 64) & 1 == 0;
        for (count, over) in (0..12).zip([0, 1, 63, 17].into_iter().cycle()) {
            let words: Vec<usize> = (0..count).map(|k| STRIP + k * k).collect();
            let class = Class { words: &words, over: over as u32, early: 1 + count / 3 };
            for kernel in [mark, portable] {
                let mut marks = [0; BLOCK];
                kernel(&wins, class, &mut marks);
                for (at, heap) in (0..64 * BLOCK).zip(64 * wins.len()..) {
                    let expected = words.iter().any(|word| loses(heap - 64 * word - over));
                    assert_eq!(marks[at / 64] >> (at % 64) & 1 == 1, expected);
                }
            }
        }
    }
}
