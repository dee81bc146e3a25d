//! Each kernel, in the form that this processor runs, against its portable twin and the definition.

use std::collections::BTreeSet;
use std::vec;
use std::vec::Vec;

use proptest::collection::vec as vec_of;

use super::*;
use crate::cases::{samples, scaled};

fn cells<C: Cell>(numbers: &[usize]) -> Vec<C> {
    numbers.iter().copied().map(narrow).collect()
}

fn check_mark<C: Cell>(limit: usize, bound: usize) {
    let width = limit.max(bound).next_power_of_two();
    for count in [0, 1, 7, limit, limit + 67] {
        let inputs = (vec_of(0..bound, 500), vec_of((LANES..=500, 0..bound as u32), count));
        let (values, offsets) = samples(inputs).next().unwrap();
        let values = cells::<C>(&values);
        let offsets = Vec::from_iter(offsets.iter().map(|&(back, xor)| OptionOffset { back, xor }));
        for is_portable in [false, true] {
            let mut sets = vec![[0; LANES]; width.div_ceil(64)];
            match is_portable {
                true => portable::mark(&values, &offsets, &mut sets),
                false => mark(&values, &offsets, limit, &mut sets),
            }
            for (lane, heap) in (values.len()..).take(LANES).enumerate() {
                let worth = offsets.iter().map(|o| values[heap - o.back].index() ^ o.xor as usize);
                let expected: BTreeSet<usize> = worth.filter(|&value| value < limit).collect();
                let marked = (0..limit).filter(|v| sets[v / 64][lane] >> (v % 64) & 1 == 1);
                assert!(marked.eq(expected), "limit {limit}, {count} offsets, lane {lane}");
            }
        }
    }
}

/// Vector instructions take such a value for a negative one.
#[test]
fn mark_does_not_take_a_large_value_for_0() {
    let mut sets = vec![[0; LANES]; (1 << 16) / 64];
    mark(&[40_000u16; LANES], &[OptionOffset { back: LANES, xor: 0 }], 16, &mut sets);
    assert_eq!(sets[0], [0; LANES]);
}

#[test]
fn mark_gives_what_the_offsets_are_worth() {
    check_mark::<u8>(96, 256);
    check_mark::<u16>(48, 512);
    for limit in (16..=scaled(16, 560)).step_by(16) {
        check_mark::<u8>(limit, limit.min(256));
        check_mark::<u16>(limit, limit);
        check_mark::<u32>(limit, limit);
        // Labels go past the ranks that are marked.
        check_mark::<u16>(limit, 2048);
        check_mark::<u16>(limit, 8192);
    }
}

fn check_find<C: Cell>(bound: usize) {
    let lens = (0..5 * SPAN).step_by(scaled(47, 1));
    let inputs = (vec_of(0..bound, 10 * SPAN + 65), 0..32usize, 0..32usize, 0..5 * SPAN);
    for (len, (table, first, gap, place)) in lens.zip(samples(inputs)) {
        // The slices start at every alignment.
        let table = cells::<C>(&table);
        let (smaller, larger) = (&table[first..][..len], &table[len + 32 + gap..][..len]);
        // The values of some split, of the first and of the last, and one that may be none's.
        let worth = |i: usize| smaller[i] ^ larger[len - 1 - i];
        let places = [place % (len + 1), 0, len.wrapping_sub(1)].into_iter().filter(|&i| i < len);
        for value in places.map(worth).chain(table.last().copied()) {
            let first = (0..len).find(|&i| worth(i) == value);
            for kernel in [find::<C>, portable::find::<C>] {
                assert_eq!(kernel(smaller, larger, value), first, "{len} splits below {bound}");
            }
        }
    }
}

#[test]
fn find_gives_the_first_split_that_is_worth_a_value() {
    [4, 100, 256].into_iter().for_each(check_find::<u8>);
    [4, 300, 1024, 65_536].into_iter().for_each(check_find::<u16>);
    [300, 100_000].into_iter().for_each(check_find::<u32>);
}
