//! The time to prove a period or to fill a table.

use criterion::{BenchmarkId, Criterion};

use crate::harness::group;
use crate::work::{game, outcomes, solve, values};

pub fn periods(criterion: &mut Criterion) {
    let mut group = group(criterion, "period");
    for (rule, period) in [
        ("1,8,31,38,39", (57, 11757)),
        ("5,46,51,97,148", (5422, 4646)),
        ("0.77", (71, 12)),
        ("0.127", (46578, 4)),
        ("0.16", (105351, 149459)),
        ("0.56", (326640, 144)),
    ] {
        group.bench_function(rule, |bencher| {
            let game = game(rule);
            bencher.iter(|| solve(&game, period));
        });
    }
}

pub fn tables(criterion: &mut Criterion) {
    let mut group = group(criterion, "table");
    let last = 10_000_000;
    group.bench_function(BenchmarkId::new("outcomes of squares", last), |bencher| {
        let game = game("squares");
        bencher.iter(|| assert_eq!(outcomes(&game, last).count_losing(..=last), Ok(69_489)));
    });
    for (rule, last, losing) in [("squares", 1_000_000, 13_952), ("grundy", 100_000, 42)] {
        group.bench_function(BenchmarkId::new(format!("values of {rule}"), last), |bencher| {
            let game = game(rule);
            bencher.iter(|| assert_eq!(values(&game, last).count_losing(..=last), Ok(losing)));
        });
    }
}
