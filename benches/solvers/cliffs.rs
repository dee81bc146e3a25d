//! Pairs of questions that should cost alike, or in proportion.

use std::cell::LazyCell;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Error, Game, Limits, Usage};

use crate::harness::group;
use crate::work::{game, solve, values};

const HUGE: u64 = 10u64.pow(18);

pub fn questions(criterion: &mut Criterion) {
    let mut group = group(criterion, "cliffs");
    for (name, heaps) in [("one heap", &[HUGE][..]), ("two heaps", &[HUGE, 1])] {
        group.bench_function(BenchmarkId::new("1000000-2000000,2000002", name), |bencher| {
            let game = game("1000000-2000000,2000002");
            bencher.iter(|| assert!(game.position(heaps).unwrap().best_move().is_some()));
        });
    }
    for m in [400_000, 4_000_000] {
        group.bench_function(BenchmarkId::new("period of 1-m,m+2", m), |bencher| {
            let game = game(&format!("1-{m},{}", m + 2));
            bencher.iter(|| assert!(game.solve().unwrap().period().is_some()));
        });
    }
    let table = LazyCell::new(|| values(&game("100 random moves"), 10_000_000));
    for first in [0, 9_999_990] {
        group.bench_function(BenchmarkId::new("count_losing of 11 heaps from", first), |bencher| {
            let table = &*table;
            bencher
                .iter(|| assert!(table.count_losing(black_box(first..=first + 10)).unwrap() <= 11));
        });
    }
    group.bench_function("2 x 10^7 heaps under 5 ms", |bencher| {
        let (heaps, limits) =
            (vec![9; 20_000_000], Limits::DEFAULT.with_time(Duration::from_millis(5)));
        bencher.iter(|| {
            let position = Game::KAYLES.with_limits(limits).position(&heaps).map(drop);
            assert!(matches!(position, Err(Error::TimeLimit { .. })));
        });
    });
}

pub fn slices(criterion: &mut Criterion) {
    let mut group = group(criterion, "search");
    for (rule, period) in [("0.56", (326_640, 144)), ("1-400000,400002", (0, 400_001))] {
        group.bench_function(BenchmarkId::new(rule, "one run"), |bencher| {
            let game = game(rule);
            bencher.iter(|| solve(&game, period));
        });
        group.bench_function(BenchmarkId::new(rule, "ten slices"), |bencher| {
            let (game, steps) = (game(rule), AtomicU64::new(0));
            let count = |used: Usage| {
                steps.store(used.steps(), Relaxed);
                ControlFlow::Continue(())
            };
            game.with_limits(Limits::DEFAULT.with_watcher(&count)).solve().unwrap();
            let slice = Limits::DEFAULT.with_steps(steps.into_inner() / 10);
            bencher.iter(|| {
                let mut search = game.search().unwrap();
                let stops = (0..).take_while(|_| search.advance(u64::MAX, slice).is_err()).count();
                assert!(stops >= 9 && search.values().period().unwrap().length() == period.1);
            });
        });
    }
}
