//! Time and memory of each table at one size, and at ten times that.

use criterion::measurement::Measurement;
use criterion::{Bencher, BenchmarkGroup, BenchmarkId, Criterion};
use nim_game::Game;

use crate::harness::{PeakMemory, group, iter_peak};
use crate::work::{game, outcomes, values};

/// A kind of table: its name, and how to fill it up to a heap.
type Kind = (&'static str, fn(&Game, u64));

const OUTCOMES: Kind = ("outcomes", |game, last| drop(outcomes(game, last)));
const VALUES: Kind = ("values", |game, last| drop(values(game, last)));

const TABLES: [(Kind, &str, u64); 7] = [
    (OUTCOMES, "squares", 10_000_000),
    (VALUES, "2,5,7", 10_000_000),
    (VALUES, "100 random moves", 10_000_000),
    (VALUES, "squares", 200_000),
    (VALUES, "0.6", 200_000),
    (VALUES, "0.007", 20_000),
    (VALUES, "grundy", 200_000),
];

pub fn time(criterion: &mut Criterion) {
    each_table(group(criterion, "time growth"), |bencher, work| bencher.iter(work));
}

pub fn memory(criterion: &mut Criterion<PeakMemory>) {
    each_table(group(criterion, "memory growth"), |bencher, work| iter_peak(bencher, work));
}

fn each_table<M: Measurement>(
    mut group: BenchmarkGroup<'_, M>,
    measure: impl Fn(&mut Bencher<'_, M>, &dyn Fn()),
) {
    for ((kind, fill), rule, size) in TABLES {
        for last in [size, 10 * size] {
            group.bench_function(BenchmarkId::new(format!("{kind} of {rule}"), last), |bencher| {
                let game = game(rule);
                measure(bencher, &|| fill(&game, last));
            });
        }
    }
}
