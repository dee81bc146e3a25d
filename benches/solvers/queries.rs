//! Questions to a game that is already solved.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};

use crate::harness::group;
use crate::work::game;

const HUGE: u64 = 10u64.pow(18);

/// A query costs the same at any heap. A microsecond here is a nanosecond a query.
pub fn values(criterion: &mut Criterion) {
    let mut group = group(criterion, "1000 queries");
    for rule in ["2,4,7", "1,8,31,38,39", "0.77"] {
        let solved = LazyCell::new(|| game(rule).solve().unwrap());
        for (place, first) in [("at 10^3", 1000), ("at 10^18", HUGE)] {
            group.bench_function(BenchmarkId::new(rule, place), |bencher| {
                let solved = &*solved;
                let value = |heap| u64::from(solved.value(black_box(heap)).unwrap());
                bencher.iter(|| (first..first + 1000).map(value).sum::<u64>());
            });
        }
    }
}

pub fn moves(criterion: &mut Criterion) {
    let mut group = group(criterion, "a move on 200000 heaps");
    let heaps = LazyCell::new(|| (0..200_000).map(|k| HUGE - 7 * k * k).collect::<Vec<u64>>());
    for rule in ["3..=1e17", "0.77"] {
        let solved = LazyCell::new(|| game(rule).solve().unwrap());
        group.bench_function(rule, |bencher| {
            let (solved, heaps) = (&*solved, &*heaps);
            bencher.iter(|| {
                let mut position = solved.position(heaps).unwrap();
                let could_win = position.can_win();
                position.apply(position.best_move().unwrap()).unwrap();
                assert_ne!(position.can_win(), could_win);
            });
        });
    }
}
