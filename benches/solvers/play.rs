//! Making a position and playing it to the end.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use nim_game::Game;

use crate::harness::group;
use crate::work::game;

/// Ten times the heaps should take about ten times as long.
pub fn long_game(criterion: &mut Criterion) {
    let mut group = group(criterion, "1,3,4 played to the end");
    for count in [1000, 10_000, 100_000] {
        group.bench_function(BenchmarkId::new("heaps", count), |bencher| {
            let (game, heaps) =
                (game("1,3,4"), Vec::from_iter((0..count).map(|k| 1 + k * k % 101)));
            bencher.iter(|| {
                let mut position = game.position(&heaps).unwrap();
                let (first_wins, mut moves) = (position.can_win(), 0);
                while let Some(best) = position.best_move() {
                    position.apply(best).unwrap();
                    moves += 1;
                }
                assert_eq!(moves % 2 == 1, first_wins);
            });
        });
    }
}

/// Makes and asks 1,000 positions of three heaps. A microsecond here is a nanosecond a position.
pub fn three_heaps(criterion: &mut Criterion) {
    fn ask(
        group: &mut criterion::BenchmarkGroup<criterion::measurement::WallTime>,
        name: &str,
        wins: impl Fn([u64; 3]) -> bool,
    ) {
        group.bench_function(name, |bencher| {
            // Every third position is lost.
            let all = Vec::from_iter((0..1000u64).map(|k| [k, k * k, k ^ (k * k) ^ (k % 3)]));
            bencher.iter(|| {
                assert_eq!(all.iter().filter(|&heaps| wins(*black_box(heaps))).count(), 666)
            });
        });
    }
    let group = &mut group(criterion, "1000 Nim positions");
    ask(group, "hand-written XOR", |[a, b, c]| a ^ b ^ c != 0);
    ask(group, "position", |heaps| Game::NIM.position(heaps).unwrap().can_win());
    ask(group, "position_in", |mut heaps| Game::NIM.position_in(&mut heaps).unwrap().can_win());
    ask(group, "position_array", |heaps| Game::NIM.position_array(heaps).unwrap().can_win());
}
