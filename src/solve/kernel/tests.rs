//! Each kernel, in the form that this processor runs, against its portable twin and the definition.

use std::collections::BTreeSet;
use std::vec;
use std::vec::Vec;

use super::*;

/// Seeded numbers below a limit.
fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    }
}

fn cells<C: Cell>(len: usize, limit: usize, next: &mut impl FnMut(usize) -> usize) -> Vec<C> {
    (0..len).map(|_| C::try_from(next(limit)).ok().unwrap()).collect()
}

fn check_mark<C: Cell>(bound: usize, limit: usize) {
    let mut next = numbers(bound as u64);
    let width = bound.max(limit).next_power_of_two();
    for count in [0, 1, 7, bound, bound + 67] {
        let values = cells::<C>(500, limit, &mut next);
        let link =
            |_| Link { back: LANES + next(values.len() - LANES + 1), xor: next(limit) as u32 };
        let links: Vec<Link> = (0..count).map(link).collect();
        for kernel in [mark::<C>, portable::mark::<C>] {
            let mut rows = vec![[0; LANES]; width.div_ceil(64)];
            let mut scratch = vec![Flags::default(); width];
            kernel(&values, &links, bound, &mut rows, &mut scratch);
            assert!(scratch.iter().all(|flags| *flags == Flags::default()));
            for (lane, heap) in (values.len()..).take(LANES).enumerate() {
                let worth = links.iter().map(|l| values[heap - l.back].index() ^ l.xor as usize);
                let expected: BTreeSet<usize> = worth.filter(|&value| value < bound).collect();
                let marked = (0..bound).filter(|v| rows[v / 64][lane] >> (v % 64) & 1 == 1);
                assert!(marked.eq(expected), "bound {bound}, {count} links, lane {lane}");
            }
        }
    }
}

#[test]
fn mark_gives_what_the_links_are_worth() {
    for bound in (16..=560).step_by(16) {
        check_mark::<u8>(bound, bound.min(256));
        check_mark::<u16>(bound, bound);
        check_mark::<u32>(bound, bound);
        // Codes go past the ranks that are marked.
        check_mark::<u16>(bound, 2048);
    }
}

fn check_find<C: Cell>(limit: usize) {
    let mut next = numbers(limit as u64);
    for len in 0..5 * SPAN {
        // The slices start at every alignment.
        let table = cells::<C>(2 * len + 64, limit, &mut next);
        let (smaller, larger) = (&table[next(32)..][..len], &table[len + 32 + next(32)..][..len]);
        // The values of some split, of the first and of the last, and one that may be none's.
        let worth = |i: usize| smaller[i] ^ larger[len - 1 - i];
        let places = [next(len + 1), 0, len.wrapping_sub(1)].into_iter().filter(|&i| i < len);
        for value in places.map(worth).chain(cells(1, limit, &mut next)) {
            let first = (0..len).find(|&i| worth(i) == value);
            for kernel in [find::<C>, portable::find::<C>] {
                assert_eq!(kernel(smaller, larger, value), first, "{len} splits below {limit}");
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
