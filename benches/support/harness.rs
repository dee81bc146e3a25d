//! Criterion as both benchmarks set it up, and peak memory as one of its measurements.

use std::alloc::System;
use std::time::Duration;

use criterion::measurement::{Measurement, ValueFormatter};
use criterion::{BatchSize, Bencher, BenchmarkGroup, Criterion, SamplingMode, Throughput};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

/// It counts from its last reset, and counts a growing vector once.
#[global_allocator]
pub static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

/// Spends about `time` on a benchmark, or ten calls if those take longer. Flags override it.
pub fn criterion(time: Duration) -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(time / 4)
        .measurement_time(time)
        // Memory is the same in every sample, which criterion's plots cannot draw.
        .without_plots()
        .configure_from_args()
}

/// A group whose samples are all of one size, as suits calls that take long.
pub fn group<'a, M: Measurement>(
    criterion: &'a mut Criterion<M>,
    name: &str,
) -> BenchmarkGroup<'a, M> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Measures each call by itself: `Bencher::iter` would divide one peak among all of them.
pub fn iter_peak<T>(bencher: &mut Bencher<'_, PeakMemory>, mut work: impl FnMut() -> T) {
    bencher.iter_batched(|| (), |()| work(), BatchSize::PerIteration);
}

/// The most bytes allocated at once. Criterion labels every measurement "time", this one too.
pub struct PeakMemory;

impl Measurement for PeakMemory {
    type Intermediate = ();
    type Value = u64;

    fn start(&self) {
        ALLOCATOR.reset_peak_memory();
    }

    fn end(&self, (): ()) -> u64 {
        ALLOCATOR.get_peak_memory() as u64
    }

    fn add(&self, a: &u64, b: &u64) -> u64 {
        a + b
    }

    fn zero(&self) -> u64 {
        0
    }

    fn to_f64(&self, bytes: &u64) -> f64 {
        *bytes as f64
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        self
    }
}

impl ValueFormatter for PeakMemory {
    fn scale_values(&self, typical: f64, values: &mut [f64]) -> &'static str {
        let power = (typical.log2() / 10.0).clamp(0.0, 3.0) as usize;
        values.iter_mut().for_each(|bytes| *bytes /= 1024f64.powi(power as i32));
        ["B", "KiB", "MiB", "GiB"][power]
    }

    fn scale_throughputs(&self, _: f64, heaps: &Throughput, values: &mut [f64]) -> &'static str {
        let Throughput::Elements(heaps) = *heaps else { panic!("count heaps as elements") };
        values.iter_mut().for_each(|bytes| *bytes *= 8.0 / heaps as f64);
        "bits/heap"
    }

    fn scale_for_machines(&self, _: &mut [f64]) -> &'static str {
        "B"
    }
}
