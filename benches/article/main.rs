//! LeetCode 292 three ways: how time and memory grow, and the verdicts that this leads to.

mod chart;
mod growth;
#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../support/harness.rs"]
mod harness;
mod verdicts;

use std::time::Duration;

use nim_game::{ClosedForm, Dp, RollingDp, Strategy, Verdict};

struct Solution {
    name: &'static str,
    build: fn() -> Box<dyn Strategy>,
    verdict: Verdict,
}

static SOLUTIONS: [Solution; 3] = [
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

/// Criterion warns of a call that takes a tenth of this. All but one of ours take 3 ms or less, so
/// a machine thirty times as slow still gets no warning.
const MEASUREMENT_TIME: Duration = Duration::from_secs(1);

fn main() {
    let mut criterion = harness::criterion(MEASUREMENT_TIME);
    // Otherwise criterion only lists the benchmarks, or tries each once.
    let has_flag = |flag: &str| std::env::args_os().any(|argument| argument == flag);
    let is_measuring = has_flag("--bench") && !has_flag("--list") && !has_flag("--test");
    if is_measuring {
        println!("LeetCode 292 three ways. Criterion times single heaps, and then each solution's");
        println!("submission to a judge. The one that runs out of time takes 20 s to measure.\n");
    }

    growth::one_line(&mut criterion);
    growth::time(&mut criterion);
    let submissions = verdicts::submit(&mut criterion);
    criterion.final_summary();

    // A filter that leaves out a submission leaves out the table of growth too.
    if is_measuring && submissions.len() == SOLUTIONS.len() {
        let series = SOLUTIONS.each_ref().map(growth::measure);
        growth::print(&series);
        chart::save(&series);
    }
    verdicts::print(&submissions);
}
