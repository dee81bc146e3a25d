//! The inner loop of the sieve. Its vector form is the same code, compiled for AVX2.

/// The words that one far move reads for a block.
pub(super) const STRIP: usize = 32;

/// ANDs into `all` a strip of `words` for each of `backs`: the one that starts `back + 1` words
/// before the end.
pub(super) fn and_strips(words: &[u64], backs: &[usize], all: &mut [u64; STRIP]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if has_avx2() {
        #[allow(unsafe_code)]
        // SAFETY: `with_avx2` is a safe function but for needing AVX2, which was just detected.
        return unsafe { with_avx2(words, backs, all) };
    }
    portable(words, backs, all);
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
fn has_avx2() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    return cfg!(target_feature = "avx2");
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2")]
fn with_avx2(words: &[u64], backs: &[usize], all: &mut [u64; STRIP]) {
    in_parts::<STRIP>(words, backs, all);
}

/// Half a strip fills eight registers of 128 bits.
fn portable(words: &[u64], backs: &[usize], all: &mut [u64; STRIP]) {
    in_parts::<{ STRIP / 2 }>(words, backs, all);
}

/// Takes `PART` words of every strip at a time, so that they gather in registers.
#[inline(always)]
fn in_parts<const PART: usize>(words: &[u64], backs: &[usize], all: &mut [u64; STRIP]) {
    for (first, all) in (0..).step_by(PART).zip(all.chunks_exact_mut(PART)) {
        let mut part = [u64::MAX; PART];
        for back in backs {
            let strip = &words[words.len() - 1 - back + first..][..PART];
            part.iter_mut().zip(strip).for_each(|(part, word)| *part &= word);
        }
        all.iter_mut().zip(part).for_each(|(all, part)| *all &= part);
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn both_forms_equal_the_definition() {
        let words: Vec<u64> = (1..200u64).map(|k| !(1 << (k * k % 61))).collect();
        for count in 0..12 {
            let backs: Vec<usize> = (0..count).map(|k| STRIP - 1 + k * k).collect();
            let strip = |at| backs.iter().fold(!1, |all, back| all & words[198 - back + at]);
            for kernel in [and_strips, portable] {
                let mut all = [!1; STRIP];
                kernel(&words, &backs, &mut all);
                assert_eq!(all, core::array::from_fn(strip));
            }
        }
    }
}
