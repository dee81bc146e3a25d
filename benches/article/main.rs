//! LeetCode 292 three ways: how time and memory grow, and the verdicts that this leads to.

mod chart;
mod growth;
#[path = "../support/harness.rs"]
mod harness;
mod verdicts;

use std::time::{Duration, SystemTime};

use criterion::measurement::WallTime;
use nim_game::{ClosedForm, Dp, RollingDp, Strategy, Verdict};

struct Solution {
    name: &'static str,
    build: fn() -> Box<dyn Strategy>,
    verdict: Verdict,
}

const SOLUTIONS: [Solution; 3] = [
    Solution {
        name: "Dp",
        build: || Box::new(Dp::default()),
        verdict: Verdict::MemoryLimitExceeded,
    },
    Solution {
        name: "RollingDp",
        build: || Box::new(RollingDp::default()),
        verdict: Verdict::TimeLimitExceeded,
    },
    Solution {
        name: "ClosedForm",
        build: || Box::new(ClosedForm::default()),
        verdict: Verdict::Accepted,
    },
];

fn main() {
    let start = SystemTime::now();
    let mut criterion = harness::criterion(Duration::from_millis(200));
    growth::one_line(&mut criterion);
    growth::time(&mut criterion);

    let mut criterion = criterion.with_measurement(harness::PeakMemory);
    growth::memory(&mut criterion);

    let mut criterion = criterion.with_measurement(WallTime);
    let submissions = verdicts::submit(&mut criterion);
    criterion.final_summary();

    chart::save_if_measured_since(start);
    verdicts::print(&submissions);
}
