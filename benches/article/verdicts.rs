//! Each solution's submission to the judge, and the table of their verdicts.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Error, Judge, Submission, Verdict};
use peakmem_alloc::PeakMemAllocTrait;

use crate::SOLUTIONS;
use crate::growth::size;
use crate::harness::{ALLOCATOR, group};

/// Asserts the verdict of every submission, and returns the last of each solution that ran.
pub fn submit(criterion: &mut Criterion) -> Vec<(&'static str, Submission)> {
    let judge = Judge::default()
        .with_counting_allocator(|| ALLOCATOR.reset_peak_memory(), || ALLOCATOR.get_peak_memory());
    let mut submissions = Vec::new();
    for solution in &SOLUTIONS {
        let mut group = group(criterion, "submission");
        if solution.verdict == Verdict::TimeLimitExceeded {
            // The judge stops it after 1 s on any machine. Criterion takes ten samples, and warns
            // unless each has time for more than one call.
            group.measurement_time(Duration::from_secs(19));
        }
        let id = BenchmarkId::new(solution.name, solution.verdict.to_string().to_lowercase());
        let mut last = None;
        group.bench_function(id, |bencher| {
            let strategy = (solution.build)();
            bencher.iter(|| {
                let submission = judge.submit(black_box(&*strategy));
                assert_eq!(submission.verdict(), solution.verdict, "{submission}");
                last = Some(submission);
            });
        });
        submissions.extend(last.map(|submission| (solution.name, submission)));
    }
    submissions
}

pub fn print(submissions: &[(&str, Submission)]) {
    if submissions.is_empty() {
        return;
    }
    println!("LeetCode 292, under 256 MiB and 1 s:\n");
    row(["Strategy", "Verdict", "Passed", "Stopped by heap", "Time", "Memory"]);
    for (name, submission) in submissions {
        let memory = match submission.error() {
            Some(&Error::MemoryLimit { needed, .. }) => format!("needs {}", size(needed)),
            _ => size(submission.memory().expect("the allocator counts")),
        };
        row([
            name,
            &submission.verdict().to_string(),
            &format!("{}/{}", submission.passed(), submission.cases()),
            &submission.failed_heap().map_or("-".into(), |heap| heap.to_string()),
            &format!("{:.2?}", submission.time().expect("there is a clock")),
            &memory,
        ]);
    }
}

fn row([name, verdict, passed, heap, time, memory]: [&str; 6]) {
    println!("{name:<10}  {verdict:<21}  {passed:>9}  {heap:>15}  {time:>9}  {memory:>14}");
}
