//! Peak memory, in all and for each heap.

use criterion::{Criterion, Throughput};

use crate::harness::{PeakMemory, group, iter_peak};
use crate::work::{game, outcomes, solve};

/// Outcomes should stay within 2 bits a heap.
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

    // Its moves take more than its table.
    group.throughput(Throughput::Elements(1_000_000));
    group.bench_function("outcomes of primes", |bencher| {
        iter_peak(bencher, || outcomes(&game("primes"), 1_000_000))
    });

    // No proof can do with fewer heaps than the preperiod and the period.
    let (preperiod, length) = (10_061_916, 1180);
    group.throughput(Throughput::Elements(preperiod + length));
    group.bench_function("proof of 0.354", |bencher| {
        let game = game("0.354");
        iter_peak(bencher, || solve(&game, (preperiod, length)));
    });
}
