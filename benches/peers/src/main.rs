//! Times `nim-game` against its fastest peers, in one process and on one thread.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml [-- PART_OF_A_ROW_NAME]`

mod race;
#[path = "../../support/seeded.rs"]
mod seeded;
mod textbook;

use std::hint::black_box;

use cgt::short::impartial::games::subtraction::Sub;
use nim_game::{Game, Values};
use ogs::{NaiveSolver, RC2Solver, RCSolver, Solver};
use race::{Race, Rival};

/// Calls `$work::<Solver>($argument…)` with each solver of `ogs`.
macro_rules! ogs_rivals {
    ($work:ident($($argument:expr),*)) => {
        [
            ("ogs `RCSolver`", &|| $work::<RCSolver>($($argument),*)),
            ("ogs `RC2Solver`", &|| $work::<RC2Solver>($($argument),*)),
            ("ogs `NaiveSolver`", &|| $work::<NaiveSolver>($($argument),*)),
        ]
    };
}

fn main() {
    let race = Race::start();
    subtraction_values(&race);
    subtraction_outcomes(&race);
    periods(&race);
    octal_values(&race);
}

fn squares(last: u64) -> Vec<u64> {
    (1..=last.isqrt()).map(|k| k * k).collect()
}

/// Tabulates, and writes every value out, so that a period saves no work that the peer must do.
fn written_out(game: &Game, last: u64) -> Vec<u8> {
    let mut out = vec![0; last as usize + 1];
    let values = black_box(game).values(last).unwrap();
    values.iter().enumerate().for_each(|(heap, value)| out[heap] = value.get() as u8);
    out
}

fn subtraction_values(race: &Race) {
    let cgt_row = |work: &str, game: Game, moves: &[u64], last: u64| {
        let theirs = || {
            let sub = Sub::new(moves.iter().map(|&take| take as u32).collect());
            let values = sub.grundy_sequence().take(last as usize + 1);
            values.map(|value| u8::try_from(value.value()).unwrap()).collect::<Vec<_>>()
        };
        race.row(work, 20, || written_out(&game, last), &[("cgt", &theirs)], Vec::eq);
    };
    for moves in [&[1, 2, 3][..], &[2, 5, 7], &[1, 8, 27, 64, 125]] {
        let game = Game::subtraction(moves.iter().copied()).unwrap();
        cgt_row(&format!("Values to 10^7; moves {game}"), game, moves, 10_000_000);
    }

    let moves = seeded::moves(100, 10_000);
    let game = Game::subtraction(moves.iter().copied()).unwrap();
    race.row(
        "Values to 10^7; 100 seeded random moves up to 10^4",
        3,
        || written_out(&game, 10_000_000),
        &[("textbook", &|| textbook::values(black_box(&moves), 10_000_000))],
        |ours, theirs| ours.iter().map(|&value| u32::from(value)).eq(theirs.iter().copied()),
    );
    cgt_row("Values to 10^6; squares", Game::SQUARES, &squares(1_000_000), 1_000_000);
}

fn subtraction_outcomes(race: &Race) {
    let last = 10_000_000;
    race.row(
        "Outcomes to 10^7; squares",
        15,
        || Game::SQUARES.outcomes(black_box(last)).unwrap(),
        &[("textbook", &|| textbook::outcomes(&squares(last), black_box(last)))],
        |ours, theirs| ours.iter().eq(theirs.iter().copied()),
    );
}

fn periods(race: &Race) {
    let row = |rule: &str, code: &str, floor| {
        let game: Game = rule.parse().unwrap();
        let ours = || {
            let period = black_box(&game).solve().unwrap().period().unwrap();
            (period.preperiod() as usize, period.length() as usize)
        };
        let rivals: [Rival<_>; 3] = ogs_rivals!(ogs_period(code));
        // The naive solver is quadratic, and would need minutes for the long octal periods.
        let rivals = if rule == code { &rivals[..2] } else { &rivals };
        race.row(&format!("Period of {rule}"), floor, ours, rivals, PartialEq::eq);
    };
    for moves in [[1, 8, 31, 38, 39], [5, 46, 51, 97, 148]] {
        let digits = (1..=moves[4]).map(|take| if moves.contains(&take) { '3' } else { '0' });
        let code = format!("0.{}", digits.collect::<String>());
        row(&moves.map(|take| take.to_string()).join(","), &code, 10);
    }
    for code in ["0.16", "0.56", "0.127"] {
        row(code, code, 3);
    }
}

fn octal_values(race: &Race) {
    for (code, bits) in [("0.6", 20), ("0.007", 16)] {
        let (game, len) = (Game::octal(code).unwrap(), 1 << bits);
        let rivals: [Rival<_>; 3] = ogs_rivals!(ogs_values(code, len));
        race.row(
            &format!("2^{bits} values of {code}"),
            3,
            || black_box(&game).values(len as u64 - 1).unwrap(),
            if bits > 16 { &rivals[..2] } else { &rivals },
            |ours: &Values, theirs| ours.iter().map(u64::from).eq(theirs.iter().map(|&v| v.into())),
        );
    }
}

/// Doubles the table until a period appears.
fn ogs_period<S: Solver<Stats = ()>>(code: &str) -> (usize, usize) {
    let mut solver = S::new(code.parse().unwrap());
    loop {
        for _ in 0..solver.nimbers().len().max(64) {
            solver.next();
        }
        if let Some(period) = solver.period() {
            return period;
        }
    }
}

fn ogs_values<S: Solver<Stats = ()>>(code: &str, len: usize) -> Vec<u16> {
    S::with_capacity(code.parse().unwrap(), len).take(len).collect()
}
