//! The solvers: their times, the cost of a query, their memory, and how all that grows.
//!
//! `cargo bench --bench solvers`
//!
//! Criterion calls a benchmark's closure only if the filter selects it, and then once a sample.
//! So all setting up stands inside that closure, or in a `LazyCell` if it is slow.

mod checkpoints;
mod cliffs;
mod contests;
mod far;
mod growth;
#[path = "../support/harness.rs"]
mod harness;
mod memory;
mod misere;
mod play;
mod queries;
#[path = "../support/seeded.rs"]
mod seeded;
mod times;
mod work;

use std::time::Duration;

fn main() {
    checkpoints::work_if_asked();
    let mut criterion = harness::criterion(Duration::from_secs(2));
    times::periods(&mut criterion);
    times::tables(&mut criterion);
    queries::values(&mut criterion);
    queries::moves(&mut criterion);
    growth::time(&mut criterion);
    cliffs::questions(&mut criterion);
    cliffs::slices(&mut criterion);
    checkpoints::processes(&mut criterion);
    play::long_game(&mut criterion);
    play::three_heaps(&mut criterion);
    far::time(&mut criterion);
    contests::guesses(&mut criterion);
    contests::few_heaps(&mut criterion);
    misere::quotients(&mut criterion);
    misere::positions(&mut criterion);

    let mut criterion = criterion.with_measurement(harness::PeakMemory);
    memory::goals(&mut criterion);
    growth::memory(&mut criterion);
    far::memory(&mut criterion);
    criterion.final_summary();
}
