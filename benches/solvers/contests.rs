//! Guessing a pattern, and a rule that reaches few heaps.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Game, Guess, Rest};

use crate::harness::group;
use crate::seeded;

pub fn guesses(criterion: &mut Criterion) {
    type Table = fn(u64) -> Vec<u64>;
    let laskers: Table =
        |len| (0..len).map(|n| [n.max(1) - 1, n, n, n + 1][n as usize % 4]).collect();
    let at_most_half: Table = |len| (0..len).map(|n| n >> (n.trailing_ones() + 1)).collect();
    let random: Table = |len| seeded::numbers().take(len as usize).map(|n| n % 8).collect();
    let mut group = group(criterion, "guess");
    for (name, table, fits) in [
        ("Lasker's Nim", laskers, true),
        ("UVa 1482", at_most_half, true),
        ("random", random, false),
    ] {
        for len in [100_000, 1_000_000] {
            group.bench_function(BenchmarkId::new(name, len), |bencher| {
                let table = table(len);
                bencher.iter(|| assert_eq!(Guess::from_values(0, &table).is_ok(), fits));
            });
        }
    }

    // With its rule, a guess is tested past the table. Each row beside it is the same without.
    for (name, rule) in [("Nim", Game::NIM), ("Kayles", Game::KAYLES)] {
        let values = LazyCell::new(|| rule.values(2000).unwrap());
        group.bench_function(BenchmarkId::new(name, "2001, tested on its rule"), |bencher| {
            let values = &*values;
            bencher.iter(|| assert!(values.guess().is_ok()));
        });
        group.bench_function(BenchmarkId::new(name, "2001, untested"), |bencher| {
            let values = &*values;
            bencher.iter(|| assert!(Guess::from_values(0, values.iter()).is_ok()));
        });
    }
}

pub fn few_heaps(criterion: &mut Criterion) {
    group(criterion, "few heaps reached").bench_function("n/2, n/3 or n/6 at 10^18", |bencher| {
        let game = Game::custom(|n| [n / 2, n / 3, n / 6].map(Rest::one)).unwrap();
        bencher.iter(|| assert!(game.can_win(black_box(10u64.pow(18))).is_ok()));
    });
}
