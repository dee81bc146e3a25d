//! Time and memory, measured outside criterion so that the figures can be put side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cap::Cap;
use peak_alloc::PeakAlloc;

/// Counts every allocation, and can refuse those past a cap.
#[global_allocator]
pub static ALLOCATOR: Cap<PeakAlloc> = Cap::new(PeakAlloc, usize::MAX);

/// Whether this is `cargo bench`, and not a listing or a test run.
pub fn is_real_run() -> bool {
    let has = |flag| std::env::args().any(|argument| argument == flag);
    has("--bench") && !has("--list") && !has("--test")
}

/// The result of `work`, and the most bytes that it had allocated at once.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = PeakAlloc.current_usage();
    PeakAlloc.reset_peak_usage();
    let result = black_box(work());
    (result, PeakAlloc.peak_usage() - before)
}

/// Seconds a call: the best of the batches that fit in a third of a second, or of the one.
pub fn seconds<T>(work: impl Fn() -> T) -> f64 {
    let (start, mut calls, mut best) = (Instant::now(), 1u32, f64::MAX);
    while start.elapsed() < Duration::from_millis(333) {
        let batch = Instant::now();
        for _ in 0..calls {
            black_box(work());
        }
        match batch.elapsed() {
            took if took < Duration::from_millis(1) => calls *= 2,
            took => best = best.min(took.as_secs_f64() / f64::from(calls)),
        }
    }
    best
}

/// [`seconds`] of two pieces of work, taken in turn so that both meet the same noise.
pub fn side_by_side<T>(a: impl Fn() -> T, b: impl Fn() -> T) -> (f64, f64) {
    let rounds = (0..4).map(|_| (seconds(&a), seconds(&b)));
    rounds.fold((f64::MAX, f64::MAX), |best, (a, b)| (best.0.min(a), best.1.min(b)))
}

pub fn show_seconds(seconds: f64) -> String {
    show(seconds * 1e9, 1000.0, &["ns", "µs", "ms", "s"])
}

pub fn show_bytes(bytes: usize) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        _ => show(bytes as f64 / 1024.0, 1024.0, &["KiB", "MiB", "GiB"]),
    }
}

fn show(amount: f64, step: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if amount >= step && !larger.is_empty() => {
            show(amount / step, step, larger)
        }
        _ => format!("{amount:.*} {}", if amount < 10.0 { 2 } else { 1 }, units[0]),
    }
}
