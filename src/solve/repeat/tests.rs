use std::vec::Vec;

use super::*;
use crate::limits::Limits;

/// The nearest earlier place of the window, by comparing it with every place.
fn by_definition(values: &[u8], first: usize, width: usize) -> Option<Period> {
    let window = &values[values.len() - width..];
    let place = (first..values.len() - width).rfind(|&at| values[at..].starts_with(window))?;
    let length = values.len() - width - place;
    let broken = (0..place).rfind(|&heap| values[heap] != values[heap + length]);
    Some(Period::new(broken.map_or(0, |heap| heap as u64 + 1), length as u64))
}

/// The tables are a short cycle with a rare exception, so that many reach the hash.
#[test]
fn every_kind_of_entry_gives_the_nearest_repeat() {
    let (meter, mut found) = (&mut Meter::new(Limits::DEFAULT), 0);
    for case in 0..600usize {
        let (cycle, rare, first) = (1 + case % 4, 2 + case * 37 % 290, case % 2);
        let entry = |n: usize| u8::from((n % cycle == 0) != (n % rare == case % 7 || n == case));
        let values: Vec<u8> = (0..64 * (2 + case % 9)).map(entry).collect();
        let width = 1 + case * case % (values.len() - 1);
        let expected = by_definition(&values, first, width);
        found += usize::from(expected.is_some());

        let wide: Vec<u32> = values.iter().map(|&value| u32::from(value) << 31).collect();
        let word = |bits: &[u8]| bits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
        let words: Vec<u64> = values.chunks(64).map(word).collect();
        let heaps = first as u64..values.len() as u64;
        assert_eq!(find_repeat(&values, first, width, meter), Ok(expected), "{case}");
        assert_eq!(find_repeat(&wide, first, width, meter), Ok(expected), "{case}");
        assert_eq!(find(&Bits(&words), heaps, width as u64, meter), Ok(expected), "{case}");
    }
    assert!((100..500).contains(&found), "{found}");
}
