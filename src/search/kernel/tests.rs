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
    let width = bound.next_power_of_two();
    for count in [0, 1, 7, bound] {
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
    }
}

fn check_scan<C: Cell>(limit: usize) {
    let mut next = numbers(limit as u64);
    for _ in 0..300 {
        let len = next(12 * SPAN);
        let [smaller, larger] = [(); 2].map(|()| cells::<C>(len, limit, &mut next));
        let pages = 1 + next(limit.div_ceil(128).min(18));
        let count = 1 + next(3) * next(40);
        let wanted: BTreeSet<usize> = (0..count).map(|_| next(limit.min(pages * 128))).collect();

        let mut left = wanted.clone();
        let emptied = (0..len).find(|&i| {
            left.remove(&(smaller[i] ^ larger[len - 1 - i]).index());
            left.is_empty()
        });
        let as_pages = |set: &BTreeSet<usize>| {
            let mut pages = vec![Page::default(); pages];
            set.iter().for_each(|v| pages.as_flattened_mut()[v / 64] |= 1 << (v % 64));
            pages
        };
        for kernel in [scan::<C>, portable::scan::<C>] {
            let mut missing = as_pages(&wanted);
            assert_eq!(kernel(&smaller, &larger, &mut missing), emptied.map(|i| i / SPAN));
            assert_eq!(missing, as_pages(&left));
        }
    }
}

#[test]
fn scan_removes_what_the_splits_are_worth() {
    [4, 100, 256].into_iter().for_each(check_scan::<u8>);
    [4, 300, 1024, 2048, 4096, 65_536].into_iter().for_each(check_scan::<u16>);
    [300, 100_000].into_iter().for_each(check_scan::<u32>);
}
