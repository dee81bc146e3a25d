//! One heap at a time, with no judge in the way.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::{Measurement, ValueFormatter};
use criterion::{BenchmarkId, Criterion};
use nim_game::{Strategy, Verdict, can_win_nim};

use crate::harness::{PeakMemory, group};
use crate::{SOLUTIONS, Solution};

/// The heap at which the two slow solutions fail.
pub const FAILING_HEAP: u64 = 1_348_820_612;
/// The judge's limit on memory.
pub const MEMORY_LIMIT: u64 = 256 << 20;

/// The last but one is the largest heap whose table fits that limit.
const HEAPS: [u64; 6] = [100, 10_000, 1_000_000, 100_000_000, MEMORY_LIMIT - 1, FAILING_HEAP];

/// What one answer costs.
pub struct Point {
    pub heap: u64,
    pub seconds: f64,
    pub bytes: u64,
}

/// A solution, and its cost for each of the heaps that it has the memory for.
pub type Series = (&'static Solution, Vec<Point>);

fn answer(strategy: &dyn Strategy, heap: u64) {
    assert_eq!(black_box(strategy).can_win(black_box(heap)), Ok(heap % 4 != 0));
}

pub fn time(criterion: &mut Criterion) {
    let mut group = group(criterion, "heap");
    for solution in &SOLUTIONS {
        for heap in [10_000, 1_000_000] {
            group.bench_function(BenchmarkId::new(solution.name, heap), |bencher| {
                let strategy = (solution.build)();
                bencher.iter(|| answer(&*strategy, heap));
            });
        }
    }
}

/// Measures by hand what criterion is not made for: it labels bytes as time, refuses a figure of 0,
/// and would need twenty calls of the largest heap.
pub fn measure(solution: &'static Solution) -> Series {
    let strategy = (solution.build)();
    let point = |heap| {
        PeakMemory.start();
        // Twice as many calls each time, until they take long enough for the clock.
        let mut calls = 1u64;
        loop {
            let start = Instant::now();
            (0..calls).for_each(|_| answer(&*strategy, heap));
            let time = start.elapsed();
            if time >= Duration::from_millis(20) {
                let bytes = PeakMemory.end(());
                return Point { heap, seconds: time.as_secs_f64() / calls as f64, bytes };
            }
            calls *= 2;
        }
    };
    let fits =
        |&heap: &u64| heap < MEMORY_LIMIT || solution.verdict != Verdict::MemoryLimitExceeded;
    (solution, HEAPS.into_iter().filter(fits).map(point).collect())
}

pub fn print(series: &[Series]) {
    println!("Time and peak allocated memory for one heap, with no judge:\n");
    print!("{:>10}", "Heap");
    series.iter().for_each(|(solution, _)| print!("  {:>21}", solution.name));
    for (row, heap) in HEAPS.iter().enumerate() {
        print!("\n{heap:>10}");
        for (_, points) in series {
            let Some(&Point { seconds, bytes, .. }) = points.get(row) else {
                print!("  {:>21}", "too large to run");
                continue;
            };
            let time = Duration::from_secs_f64(seconds);
            let decimals = if seconds < 1e-6 { 0 } else { 1 };
            print!("  {:>21}", format!("{time:.decimals$?}, {}", size(bytes)));
        }
    }
    println!("\n");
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

/// Bytes, in the unit that suits them.
pub fn size(bytes: u64) -> String {
    let mut amount = [bytes as f64];
    match PeakMemory.scale_values(bytes as f64, &mut amount) {
        "B" => format!("{bytes} B"),
        unit => format!("{:.2} {unit}", amount[0]),
    }
}
