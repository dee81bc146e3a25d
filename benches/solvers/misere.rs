//! Misère quotients, and positions that go through a quotient or a search.

use std::hint::black_box;

use criterion::Criterion;

use crate::harness::group;
use crate::work::game;

/// The figures are from runs of Aaron Siegel's MisereSolver.
pub fn quotients(criterion: &mut Criterion) {
    let mut group = group(criterion, "misere quotient");
    for (code, expected) in [
        ("0.75", (8, 2, 8)),
        ("0.123", (5, 5, 20)),
        ("0.77", (71, 12, 40)),
        ("0.15", (66, 10, 42)),
        ("0.115", (92, 14, 42)),
        ("0.644", (3256, 442, 172)),
    ] {
        group.bench_function(code, |bencher| {
            let game = game(code);
            bencher.iter(|| {
                let quotient = black_box(&game).misere_quotient().unwrap();
                let period = quotient.period();
                assert_eq!((period.preperiod(), period.length(), quotient.order()), expected);
            });
        });
    }
}

pub fn positions(criterion: &mut Criterion) {
    let mut group = group(criterion, "misere move");
    for (code, heaps) in
        [("0.77", &[10u64.pow(18), 25, 9, 4][..]), ("0.07", &[20, 25]), ("0.26", &[15, 20])]
    {
        group.bench_function(code, |bencher| {
            let game = game(code);
            bencher.iter(|| {
                let position = game.misere_position(black_box(heaps)).unwrap();
                assert_eq!(position.winning_move().is_some(), position.can_win());
            });
        });
    }
}
