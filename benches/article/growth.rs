//! One heap at a time, with no judge in the way.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Strategy, can_win_nim};

use crate::SOLUTIONS;
use crate::harness::{PeakMemory, group, iter_peak};

/// The last is the largest heap whose table fits the judge's 256 MiB.
pub const HEAPS: [u64; 4] = [100, 10_000, 1_000_000, (256 << 20) - 1];

fn answer(strategy: &dyn Strategy, heap: u64) {
    assert_eq!(black_box(strategy).can_win(black_box(heap)), Ok(heap % 4 != 0));
}

pub fn time(criterion: &mut Criterion) {
    let mut group = group(criterion, "time");
    for solution in &SOLUTIONS {
        for heap in HEAPS {
            group.bench_function(BenchmarkId::new(solution.name, heap), |bencher| {
                let strategy = (solution.build)();
                bencher.iter(|| answer(&*strategy, heap));
            });
        }
    }
}

/// Criterion refuses a measurement of 0, so each figure includes the strategy's own few bytes.
pub fn memory(criterion: &mut Criterion<PeakMemory>) {
    let mut group = group(criterion, "memory");
    for solution in &SOLUTIONS {
        for heap in HEAPS {
            group.bench_function(BenchmarkId::new(solution.name, heap), |bencher| {
                iter_peak(bencher, || answer(&*(solution.build)(), heap));
            });
        }
    }
}

/// The library's function costs no more than the line written by hand.
pub fn one_line(criterion: &mut Criterion) {
    fn count_wins(heaps: &[u64], can_win: impl Fn(u64) -> bool) {
        assert_eq!(black_box(heaps).iter().filter(|&&n| can_win(n)).count(), 3072);
    }
    let heaps = || (1_348_820_612..).take(4096).collect::<Vec<u64>>();

    let mut group = group(criterion, "4096 heaps");
    group.bench_function("can_win_nim", |bencher| {
        let heaps = heaps();
        bencher.iter(|| count_wins(&heaps, can_win_nim));
    });
    group.bench_function("by hand", |bencher| {
        let heaps = heaps();
        bencher.iter(|| count_wins(&heaps, |n| n % 4 != 0));
    });
}
