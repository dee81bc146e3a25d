//! The solvers: their times, the cost of a query, their memory, and how all that grows.

#[path = "../support/measure.rs"]
mod measure;
#[path = "../support/seeded.rs"]
mod seeded;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use measure::{peak, seconds, show_bytes, show_seconds, side_by_side};
use nim_game::{Game, Outcomes, Values};

const HUGE: u64 = 10u64.pow(18);

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    time_solvers(&mut criterion);
    criterion.final_summary();

    if measure::is_real_run() {
        queries();
        memory();
        growth();
    }
}

fn game(rule: &str) -> Game {
    rule.parse().unwrap()
}

fn solve(rule: &Game, expected: (u64, u64)) -> Values {
    let solved = black_box(rule).solve().unwrap();
    let period = solved.period().unwrap();
    assert_eq!((period.preperiod(), period.length()), expected);
    solved
}

fn square_outcomes() -> Outcomes {
    let outcomes = Game::SQUARES.outcomes(black_box(10_000_000)).unwrap();
    assert_eq!(outcomes.count_losing(..=10_000_000), Ok(69_489));
    outcomes
}

fn time_solvers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solvers");
    group.sampling_mode(SamplingMode::Flat);
    for (rule, period) in [
        ("1,8,31,38,39", (57, 11757)),
        ("5,46,51,97,148", (5422, 4646)),
        ("0.77", (71, 12)),
        ("0.127", (46578, 4)),
        ("0.16", (105351, 149459)),
        ("0.56", (326640, 144)),
    ] {
        let game = game(rule);
        group.bench_function(format!("period of {rule}"), |b| b.iter(|| solve(&game, period)));
    }
    group.bench_function("outcomes to 10^7 of squares", |b| b.iter(square_outcomes));
    for (rule, last, losing) in [("squares", 1_000_000, 13_952), ("grundy", 100_000, 42)] {
        let game = game(rule);
        group.bench_function(format!("values to {last} of {rule}"), |b| {
            b.iter(|| assert_eq!(game.values(last).unwrap().count_losing(..=last), Ok(losing)));
        });
    }
    let heaps: Vec<u64> = (0..200_000).map(|k| HUGE - 7 * k * k).collect();
    for rule in ["3..=1e17", "0.77"] {
        let solved = game(rule).solve().unwrap();
        group.bench_function(format!("a move on 200000 heaps of {rule}"), |b| {
            b.iter(|| {
                let mut position = solved.position(&heaps).unwrap();
                let could_win = position.can_win();
                position.apply(position.best_move().unwrap()).unwrap();
                assert_ne!(position.can_win(), could_win);
            });
        });
    }
    group.finish();
}

fn queries() {
    println!("\n| One query | At 10^3 | At 10^18 | Ratio |\n|---|--:|--:|--:|");
    for rule in ["2,4,7", "1,8,31,38,39", "0.77"] {
        let solved = game(rule).solve().unwrap();
        let ask = |first: u64| {
            let values = (first..first + 1000).map(|heap| solved.value(black_box(heap)).unwrap());
            values.map(u64::from).sum::<u64>()
        };
        let (near, far) = side_by_side(|| ask(1000), || ask(HUGE));
        let (ratio, [near, far]) = (far / near, [near, far].map(|s| show_seconds(s / 1000.0)));
        println!("| {rule} | {near} | {far} | {ratio:.2}× |");
    }
}

fn memory() {
    println!("\n| Work | Heaps | Peak memory | For each heap |\n|---|--:|--:|--:|");
    let row = |work: &str, heaps: u64, bytes: usize, unit: &str, scale: f64| {
        let each = bytes as f64 * scale / heaps as f64;
        println!("| {work} | {heaps} | {} | {each:.2} {unit} |", show_bytes(bytes));
    };
    row("Outcomes of squares", 10_000_000, peak(square_outcomes).1, "bits", 8.0);
    let random = Game::subtraction(seeded::moves(100, 10_000)).unwrap();
    let bytes = peak(|| random.outcomes(10_000_000).unwrap()).1;
    row("Outcomes of 100 random moves", 10_000_000, bytes, "bits", 8.0);

    // The theorem needs twice the preperiod and period, and the place of the last digit.
    let (preperiod, length) = (10_061_916, 1180);
    let bytes = peak(|| solve(&game("0.354"), (preperiod, length))).1;
    row("Proof of 0.354", 2 * (preperiod + length) + 3, bytes, "bytes", 1.0);
}

fn growth() {
    println!("\n| Work | Heaps | Time | Memory | Time at 10× | Memory at 10× |");
    println!("|---|--:|--:|--:|--:|--:|");
    let row = |work: &str, last: u64, run: &dyn Fn(u64) -> u64| {
        let measure = |last| (seconds(|| assert_eq!(run(last), last)), peak(|| run(last)).1);
        let ((time, bytes), (more_time, more_bytes)) = (measure(last), measure(10 * last));
        let (slower, larger) = (more_time / time, more_bytes as f64 / bytes as f64);
        let (time, bytes) = (show_seconds(time), show_bytes(bytes));
        println!("| {work} | {last} | {time} | {bytes} | {slower:.1}× | {larger:.1}× |");
    };
    row("Outcomes of squares", 10_000_000, &|last| {
        Game::SQUARES.outcomes(last).unwrap().last_heap()
    });
    for (name, game, last) in [
        ("2,5,7", game("2,5,7"), 10_000_000),
        ("100 random moves", Game::subtraction(seeded::moves(100, 10_000)).unwrap(), 10_000_000),
        ("squares", Game::SQUARES, 200_000),
        ("0.6", Game::OFFICERS, 200_000),
        ("0.007", Game::TREBLECROSS, 20_000),
        ("Grundy's game", Game::GRUNDY, 200_000),
    ] {
        row(&format!("Values of {name}"), last, &|last| game.values(last).unwrap().last_heap());
    }
}
