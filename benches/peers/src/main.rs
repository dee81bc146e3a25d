//! Races `nim-game` against every peer and plain loop that does the same work, in one process and
//! on one thread. It fails if an answer differs or a floor is missed.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml [-- PART_OF_A_ROW_NAME]`

mod race;
#[path = "../../support/seeded.rs"]
mod seeded;
mod states;
mod textbook;

use std::hint::black_box;
use std::process::ExitCode;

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

fn main() -> ExitCode {
    let mut race = Race::start();
    subtraction_values(&mut race);
    subtraction_outcomes(&mut race);
    periods(&mut race);
    splitting_values(&mut race);
    states::rows(&mut race);
    race.finish()
}

fn squares(last: usize) -> Vec<usize> {
    (1..=last.isqrt()).map(|k| k * k).collect()
}

fn game(moves: &[usize]) -> Game {
    Game::subtraction(moves.iter().map(|&take| take as u64)).unwrap()
}

/// A subtraction game as an octal code.
fn code(moves: &[usize]) -> String {
    let digit = |take| if moves.binary_search(&take).is_ok() { '3' } else { '0' };
    format!("0.{}", (1..=moves[moves.len() - 1]).map(digit).collect::<String>())
}

fn subtraction_values(race: &mut Race) {
    let mut row = |work: &str, floor, game: Game, moves: &[usize], last: usize| {
        // Every value is written out, as the other sides must.
        let ours = || {
            let mut out = vec![0; last + 1];
            let values = black_box(&game).values(last as u64).unwrap();
            values.iter().enumerate().for_each(|(heap, value)| out[heap] = value.get() as u8);
            out
        };
        let cgt = || {
            let sub = Sub::new(moves.iter().map(|&take| take as u32).collect());
            sub.grundy_sequence().take(last + 1).map(|value| value.value() as u8).collect()
        };
        let code = code(moves);
        let ogs = || ogs_values::<NaiveSolver>(&code, last + 1).iter().map(|&v| v as u8).collect();
        let stamps = || textbook::values_by_stamps(black_box(moves), last);
        let bits = || textbook::values_by_bits(black_box(moves), last);
        let mut rivals: Vec<Rival<Vec<u8>>> = vec![("cgt", &cgt), ("loop: stamps", &stamps)];
        // `ogs` takes codes of up to 255 digits, and the values of squares do not fit a word's bits.
        if moves[moves.len() - 1] <= 255 {
            rivals.push(("ogs `NaiveSolver`", &ogs));
        }
        if game != Game::SQUARES {
            rivals.push(("loop: bits", &bits));
        }
        race.row(work, floor, ours, &rivals, Vec::eq);
    };
    for moves in [&[1, 2, 3][..], &[2, 5, 7], &[1, 8, 27, 64, 125]] {
        let work = format!("Values to 10^7; moves {}; ours by its period", game(moves));
        row(&work, 2.0, game(moves), moves, 10_000_000);
    }
    let moves: Vec<usize> = seeded::moves(100, 10_000).iter().map(|&take| take as usize).collect();
    row("Values to 10^7; 100 random moves up to 10^4", 2.0, game(&moves), &moves, 10_000_000);
    row("Values to 10^6; squares", 1.5, Game::SQUARES, &squares(1_000_000), 1_000_000);
}

fn subtraction_outcomes(race: &mut Race) {
    let primes = (2..=1_000_000usize).filter(|n| (2..=n.isqrt()).all(|d| n % d != 0)).collect();
    for (work, floor, game, moves, last) in [
        ("Outcomes to 10^7; squares", 3.0, Game::SQUARES, squares(10_000_000), 10_000_000),
        ("Outcomes to 10^6; primes", 20.0, Game::PRIMES, primes, 1_000_000),
    ] {
        let moves = black_box(&moves[..]);
        race.row(
            work,
            floor,
            || game.outcomes(black_box(last as u64)).unwrap(),
            &[
                ("loop: forward sieve", &|| textbook::forward_sieve(moves, last)),
                ("loop: forward sieve of bits", &|| textbook::forward_sieve_of_bits(moves, last)),
                ("loop: first winning move", &|| textbook::outcomes_by_first_win(moves, last)),
            ],
            |ours, theirs| ours.iter().eq(theirs.iter().copied()),
        );
    }
}

fn periods(race: &mut Race) {
    let ours = |game: &Game| {
        let period = black_box(game).solve().unwrap().period().unwrap();
        (period.preperiod() as usize, period.length() as usize)
    };
    for (moves, floor) in [([1, 8, 31, 38, 39], 2.5), ([5, 46, 51, 97, 148], 1.5)] {
        let (game, code) = (game(&moves), code(&moves));
        let ogs: [Rival<_>; 3] = ogs_rivals!(ogs_period(&code));
        let plain: Rival<_> = ("loop: Brent", &|| textbook::period(black_box(&moves)));
        let rivals = [&ogs[..], &[plain]].concat();
        race.row(&format!("Period of {game}"), floor, || ours(&game), &rivals, PartialEq::eq);
    }
    // Each side starts from the moves.
    let sets = (3..=40).flat_map(|c| (2..c).flat_map(move |b| (1..b).map(move |a| [a, b, c])));
    let sets: Vec<[usize; 3]> = sets.collect();
    race.row(
        "Periods of all 9,880 sets of three moves up to 40",
        1.5,
        || Vec::from_iter(sets.iter().map(|moves| ours(&game(black_box(moves))))),
        &[
            ("loop: Brent", &|| {
                Vec::from_iter(sets.iter().map(|moves| textbook::period(black_box(moves))))
            }),
            ("ogs `NaiveSolver`", &|| {
                Vec::from_iter(sets.iter().map(|moves| ogs_period::<NaiveSolver>(&code(moves))))
            }),
        ],
        PartialEq::eq,
    );
    for code in ["0.16", "0.56", "0.127"] {
        let (game, rivals): (_, [Rival<_>; 3]) =
            (code.parse().unwrap(), ogs_rivals!(ogs_period(code)));
        // A quadratic solver would need minutes.
        race.row(&format!("Period of {code}"), 3.0, || ours(&game), &rivals[..2], PartialEq::eq);
    }
}

fn splitting_values(race: &mut Race) {
    let mut row = |work: &str, floor, game: Game, len: usize, rivals: &[Rival<Vec<u16>>]| {
        let same = |ours: &Values, theirs: &Vec<u16>| {
            ours.iter().map(|v| v.get() as u16).eq(theirs.iter().copied())
        };
        race.row(work, floor, || black_box(&game).values(len as u64 - 1).unwrap(), rivals, same);
    };
    let ogs: [Rival<_>; 3] = ogs_rivals!(ogs_values("0.6", 1 << 20));
    row("2^20 values of 0.6", 3.0, Game::OFFICERS, 1 << 20, &ogs[..2]);

    let ogs: [Rival<_>; 3] = ogs_rivals!(ogs_values("0.007", 1 << 16));
    let plain: Rival<_> = ("loop: every split", &|| textbook::treblecross(black_box(1 << 16)));
    row("2^16 values of 0.007", 2.5, Game::TREBLECROSS, 1 << 16, &[&ogs[..], &[plain]].concat());

    let plain: Rival<_> = ("loop: sparse space", &|| textbook::grundys_game(black_box(1_000_001)));
    row("Values to 10^6; Grundy's game", 3.0, Game::GRUNDY, 1_000_001, &[plain]);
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
