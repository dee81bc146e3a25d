//! Each kernel, in the form that this processor runs, against its portable twin and the definition.

use std::collections::BTreeSet;
use std::vec;
use std::vec::Vec;

use super::*;

/// Seeded numbers below a bound.
fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

fn cells<C: Cell>(len: usize, bound: usize, next: &mut impl FnMut(usize) -> usize) -> Vec<C> {
    (0..len).map(|_| C::try_from(next(bound)).ok().unwrap()).collect()
}

fn check_mark<C: Cell>(limit: usize, bound: usize) {
    let mut next = numbers(limit as u64);
    let width = limit.max(bound).next_power_of_two();
    for count in [0, 1, 7, limit, limit + 67] {
        let values = cells::<C>(500, bound, &mut next);
        let offset = |_| OptionOffset {
            back: LANES + next(values.len() - LANES + 1),
            xor: next(bound) as u32,
        };
        let offsets: Vec<OptionOffset> = (0..count).map(offset).collect();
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

#[test]
fn mark_gives_what_a_few_offsets_are_worth() {
    check_mark::<u8>(96, 256);
    check_mark::<u16>(48, 512);
    check_mark::<u32>(16, 16);
}

/// Vector instructions take such a value for a negative one.
#[test]
fn mark_does_not_take_a_large_value_for_0() {
    let mut sets = vec![[0; LANES]; (1 << 16) / 64];
    mark(&[40_000u16; LANES], &[OptionOffset { back: LANES, xor: 0 }], 16, &mut sets);
    assert_eq!(sets[0], [0; LANES]);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn mark_gives_what_the_offsets_are_worth() {
    for limit in (16..=560).step_by(16) {
        check_mark::<u8>(limit, limit.min(256));
        check_mark::<u16>(limit, limit);
        check_mark::<u32>(limit, limit);
        // Labels go past the ranks that are marked.
        check_mark::<u16>(limit, 2048);
        check_mark::<u16>(limit, 8192);
    }
}

fn check_find<C: Cell>(bound: usize, step: usize) {
    let mut next = numbers(bound as u64);
    for len in (0..5 * SPAN).step_by(step) {
        // The slices start at every alignment.
        let table = cells::<C>(2 * len + 64, bound, &mut next);
        let (smaller, larger) = (&table[next(32)..][..len], &table[len + 32 + next(32)..][..len]);
        // The values of some split, of the first and of the last, and one that may be none's.
        let worth = |i: usize| smaller[i] ^ larger[len - 1 - i];
        let places = [next(len + 1), 0, len.wrapping_sub(1)].into_iter().filter(|&i| i < len);
        for value in places.map(worth).chain(cells(1, bound, &mut next)) {
            let first = (0..len).find(|&i| worth(i) == value);
            for kernel in [find::<C>, portable::find::<C>] {
                assert_eq!(kernel(smaller, larger, value), first, "{len} splits below {bound}");
            }
        }
    }
}

fn check_find_for_every_cell(step: usize) {
    [4, 100, 256].into_iter().for_each(|bound| check_find::<u8>(bound, step));
    [4, 300, 1024, 65_536].into_iter().for_each(|bound| check_find::<u16>(bound, step));
    [300, 100_000].into_iter().for_each(|bound| check_find::<u32>(bound, step));
}

#[test]
fn find_gives_the_first_split_that_is_worth_a_value() {
    check_find_for_every_cell(47);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn find_gives_the_first_split_at_every_length() {
    check_find_for_every_cell(1);
}
