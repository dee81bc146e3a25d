//! Peak memory, in all and for each heap.

use criterion::{Criterion, Throughput};

use crate::harness::{PeakMemory, group, iter_peak};
use crate::work::{game, outcomes, solve};

/// The goals are 2 bits a heap for outcomes, and 32 for the proof.
pub fn goals(criterion: &mut Criterion<PeakMemory>) {
    let mut group = group(criterion, "memory");
    let last = 10_000_000;
    group.throughput(Throughput::Elements(last));
    for rule in ["squares", "100 random moves"] {
        group.bench_function(format!("outcomes of {rule}"), |bencher| {
            let game = game(rule);
            iter_peak(bencher, || outcomes(&game, last));
        });
    }

    // The theorem needs twice the preperiod and period, and the place of the last digit.
    let (preperiod, length) = (10_061_916, 1180);
    group.throughput(Throughput::Elements(2 * (preperiod + length) + 3));
    group.bench_function("proof of 0.354", |bencher| {
        let game = game("0.354");
        iter_peak(bencher, || solve(&game, (preperiod, length)));
    });
}
