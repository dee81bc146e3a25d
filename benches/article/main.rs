//! LeetCode 292 three ways: how time and memory grow, and what a judge says.

mod chart;
#[path = "../support/measure.rs"]
mod measure;

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use measure::{ALLOCATOR, peak, seconds, show_bytes, show_seconds, side_by_side};
use nim_game::{ClosedForm, Dp, Judge, Limits, RollingDp, Strategy, can_win_nim};

/// The input at which people report that the two slow solutions fail.
const REPORTED: u64 = 1_348_820_612;
const JUDGE_MEMORY: usize = 256 << 20;

type Named<'a> = (&'static str, &'a dyn Strategy);

fn main() {
    let dp = Dp::default().with_limits(Limits::UNLIMITED);
    let strategies: [Named; 3] =
        [("Dp", &dp), ("RollingDp", &RollingDp::default()), ("ClosedForm", &ClosedForm::default())];
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(400))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    time_strategies(&mut criterion, &strategies);
    criterion.final_summary();

    if measure::is_real_run() {
        one_line();
        growth(&strategies);
        verdicts(&strategies);
    }
}

fn answer(strategy: &dyn Strategy, heap: u64) {
    assert_eq!(black_box(strategy).can_win(black_box(heap)), Ok(heap % 4 != 0));
}

fn time_strategies(criterion: &mut Criterion, strategies: &[Named]) {
    let mut group = criterion.benchmark_group("can_win");
    group.sampling_mode(SamplingMode::Flat);
    for &(name, strategy) in strategies {
        for heap in (1..=7).map(|power| 10u64.pow(power)) {
            let id = BenchmarkId::new(name, heap);
            group.bench_function(id, |bencher| bencher.iter(|| answer(strategy, heap)));
        }
    }
    group.finish();
}

fn one_line() {
    let heaps: Vec<u64> = (REPORTED..).take(4096).collect();
    let count = |test: fn(&&u64) -> bool| black_box(&heaps).iter().filter(test).count();
    let ours = || assert_eq!(count(|&&n| can_win_nim(n)), 3072);
    let by_hand = || assert_eq!(count(|&&n| n % 4 != 0), 3072);
    let (ours_time, hand_time) = side_by_side(ours, by_hand);
    let (ratio, bytes) = (ours_time / hand_time, peak(ours).1);
    println!(
        "\n`can_win_nim` takes {ratio:.2}× the time of `n % 4 != 0`, and allocates {bytes} B."
    );
}

/// Time and peak memory with no judge in the way, as a table and a chart.
fn growth(strategies: &[Named]) {
    let mut series: Vec<chart::Series> = strategies.iter().map(|s| (s.0, Vec::new())).collect();
    println!("\n| Heap | Dp | RollingDp | ClosedForm |\n|--:|--:|--:|--:|");
    for heap in (1..=8).map(|power| 10u64.pow(power)).chain([REPORTED]) {
        print!("| {heap} |");
        for (&(_, strategy), (_, points)) in strategies.iter().zip(&mut series) {
            // A small machine has no room for the largest table.
            let (result, bytes) = peak(|| strategy.can_win(heap));
            if let Err(error) = result {
                print!(" {error} |");
                continue;
            }
            let seconds = seconds(|| answer(strategy, heap));
            print!(" {}, {} |", show_seconds(seconds), show_bytes(bytes));
            points.push(chart::Point { heap, seconds, bytes });
        }
        println!();
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("chart.svg");
    std::fs::write(&path, chart::draw(&series)).expect("the target folder is writable");
    println!("\nThe chart is in {}.", path.display());
}

fn verdicts(strategies: &[Named]) {
    println!("\nUnder 256 MiB and 1 s:\n");
    println!(
        "| Heap       | Strategy   | Verdict               |      Time |    Memory | Stopped by |"
    );
    println!(
        "|-----------:|------------|-----------------------|----------:|----------:|------------|"
    );
    for heap in [1_000_000, REPORTED, 2_147_483_647] {
        strategies.iter().for_each(|&named| verdict(Judge::default(), named, heap));
        if heap > JUDGE_MEMORY as u64 {
            // No limit refuses the table now, so it meets an allocator that has only 256 MiB.
            ALLOCATOR.set_limit(JUDGE_MEMORY).expect("little is allocated");
            verdict(Judge::new(Limits::UNLIMITED), ("Dp, lifted", &Dp::default()), heap);
            ALLOCATOR.set_limit(usize::MAX).expect("a cap can be raised");
        }
    }
}

fn verdict(judge: Judge, (name, strategy): Named, heap: u64) {
    let (report, bytes) = peak(|| judge.run(strategy, heap, can_win_nim(heap)));
    let (verdict, time) = (report.verdict(), show_seconds(report.usage().time().as_secs_f64()));
    let why = report.answer().err().map(|error| error.to_string()).unwrap_or_default();
    let bytes = show_bytes(bytes);
    println!("| {heap:>10} | {name:<10} | {verdict:<21} | {time:>9} | {bytes:>9} | {why} |");
}
