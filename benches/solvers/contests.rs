//! Guessing a pattern, and a rule that reaches few heaps.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Game, Guess, Rest};

use crate::harness::group;
use crate::seeded;

pub fn guesses(criterion: &mut Criterion) {
    type Table = fn(u64) -> Vec<u64>;
    let laskers: Table =
        |len| (0..len).map(|n| [n.max(1) - 1, n, n, n + 1][n as usize % 4]).collect();
    let halves: Table = |len| (0..len).map(|n| n >> (n.trailing_ones() + 1)).collect();
    let random: Table = |len| seeded::numbers().take(len as usize).map(|n| n % 8).collect();
    let mut group = group(criterion, "guess");
    for (name, table, fits) in
        [("Lasker's Nim", laskers, true), ("UVa 1482", halves, true), ("random", random, false)]
    {
        for len in [100_000, 1_000_000] {
            group.bench_function(BenchmarkId::new(name, len), |bencher| {
                let table = table(len);
                bencher.iter(|| assert_eq!(Guess::from_values(0, &table).is_ok(), fits));
            });
        }
    }
}

pub fn few_heaps(criterion: &mut Criterion) {
    group(criterion, "few heaps reached").bench_function("n/2, n/3 or n/6 at 10^18", |bencher| {
        let game = Game::custom(|n| [n / 2, n / 3, n / 6].map(Rest::one)).unwrap();
        bencher.iter(|| assert!(game.can_win(black_box(10u64.pow(18))).is_ok()));
    });
}
