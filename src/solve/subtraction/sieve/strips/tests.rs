use std::vec::Vec;

use super::*;

#[test]
fn both_forms_equal_the_definition() {
    let wins: Vec<u64> = (1..200u64).map(|k| !(1 << (k * k % 64))).collect();
    let loses = |heap: usize| wins[heap / 64] >> (heap % 64) & 1 == 0;
    for (count, shift) in (0..12).zip([0, 1, 63, 17].into_iter().cycle()) {
        let words: Vec<usize> = (0..count).map(|k| STRIP + k * k).collect();
        let family = Family { words: &words, shift: shift as u32, early: 1 + count / 3 };
        for kernel in [mark_family, portable] {
            let mut marks = [0; BLOCK];
            kernel(&wins, family, &mut marks);
            for (at, heap) in (0..64 * BLOCK).zip(64 * wins.len()..) {
                let expected = words.iter().any(|word| loses(heap - 64 * word - shift));
                assert_eq!(marks[at / 64] >> (at % 64) & 1 == 1, expected);
            }
        }
    }
}
