//! A guess that knows its rule is tested on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nim_game::{Error, Game, Guess, Rest};

use super::has_none;
use crate::cases::{samples, scaled};
use crate::oracle;

fn factorials() -> impl Iterator<Item = u64> + Clone {
    // It overflows at the 21st, as a user's would.
    (1u64..).map(|k| (1..=k).product())
}

fn self_powers() -> impl Iterator<Item = u64> + Clone {
    (1u64..).map(|a| a.pow(a as u32))
}

/// Codeforces 255E: leave y < n stones, where ⁴√n ≤ y ≤ √n.
fn roots() -> Game {
    let options = |n: u64| (0..=n.isqrt()).filter(move |y| *y < n && y.pow(4) >= n).map(Rest::one);
    Game::custom(options).unwrap()
}

#[track_caller]
fn refuted_at(guess: Result<Guess, Error>) -> u64 {
    match guess {
        Err(Error::NoPattern { refuted_at: Some(heap), .. }) => heap,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_known_wrong_guesses_are_refused() {
    for (game, heap) in [
        (Game::sequence(factorials()).unwrap(), 5050),
        (Game::subtraction(factorials().take(20)).unwrap(), 5050),
        (Game::sequence(self_powers()).unwrap(), 3125),
    ] {
        let values = game.values(2000).unwrap();
        assert_eq!(refuted_at(values.guess()), heap);
        // The guess that was withheld is wrong there.
        let withheld = Guess::from_values(0, values.iter()).unwrap();
        assert_ne!(withheld.value(heap), game.values(heap).unwrap().value(heap));
    }
    let error = Game::sequence(factorials()).unwrap().outcomes(2000).unwrap().guess().unwrap_err();
    assert!(error.to_string().ends_with("refutes it at heap 5050"), "{error}");
    // Heaps 82 to 6723 are worth 0, and the next 43,902 are worth 3.
    assert!(has_none(&roots().values(2000).unwrap().guess()));
    assert!(has_none(&roots().outcomes(2000).unwrap().guess()));
}

#[test]
fn an_octal_code_is_tested_past_its_table() {
    // This is Nim up to heap 64, and no move takes more than 64.
    let game = Game::octal(&format!("0.{}7", "3".repeat(63))).unwrap();
    let heap = refuted_at(game.values(60).unwrap().guess());
    assert_ne!(game.values(heap).unwrap().value(heap), Ok(heap.into()));
}

#[test]
fn moves_that_the_table_did_not_reach() {
    let far = 10u64.pow(15) * 3;
    for (game, heap) in [
        (Game::subtraction([1, 2, far]).unwrap(), far),
        // The first two of these change nothing.
        (Game::subtraction([1, 2, 1000, 2000, 3000]).unwrap(), 3000),
        (Game::sequence([1, 2, far]).unwrap(), far),
    ] {
        assert_eq!(refuted_at(game.values(200).unwrap().guess()), heap, "{game}");
        assert_eq!(refuted_at(game.outcomes(200).unwrap().guess()), heap, "{game}");
    }
    // The table has this move, but ends before the one heap whose value the move changes first.
    let barely = Game::subtraction([1, 4, 10, 400]).unwrap().values(400).unwrap();
    assert!(Guess::from_values(0, barely.iter()).is_ok());
    assert_eq!(refuted_at(barely.guess()), 411);
    // A wide range looks like Nim, up to its end.
    let wide = Game::range(1..=1_000_000_000).unwrap();
    assert!(refuted_at(wide.values(200).unwrap().guess()) > 1_000_000_000);
    assert!(refuted_at(wide.outcomes(200).unwrap().guess()) > 1_000_000_000);
}

#[test]
fn right_guesses_survive() {
    for name in ["nim", "3..", "all but 2,3,7", "powers-of-two", "1,2,10^15", "0.07"] {
        let game: Game = name.parse().unwrap();
        let values = game.values(600).unwrap();
        let untested = Guess::from_values(0, values.iter()).unwrap();
        assert_eq!(values.guess(), Ok(untested), "{name}");
    }
    // The moves of this sequence that were not read all matter.
    assert!(Game::sequence(1..).unwrap().values(8000).unwrap().guess().is_ok());
    // A heap of Dawson's chess that loses splits into two that win, and whose sum wins too.
    assert!(Game::DAWSONS_CHESS.outcomes(600).unwrap().guess().is_ok());
    // Kayles has wins whose every winning move is a split.
    assert_eq!(Game::KAYLES.outcomes(100).unwrap().guess().unwrap().can_win(10_001), Ok(true));
}

/// Small sets, with one move near the end of the table or past it, against a longer table.
#[test]
fn only_wrong_guesses_are_refuted() {
    let mut verdicts = [0, 0];
    for moves in samples([1..4u64, 4..9, 190..250]).take(scaled(12, 3000)) {
        let truth = oracle::values(oracle::subtraction(&moves), 700);
        let Ok(untested) = Guess::from_values(0, &truth[..=200]) else { continue };
        let is_right = |last| (0..=last).all(|n| untested.value(n) == Ok(truth[n as usize].into()));
        let guess = Game::subtraction(moves).unwrap().values(200).unwrap().guess();
        verdicts[usize::from(guess.is_ok())] += 1;
        match guess {
            Ok(_) => assert!(is_right(700), "{moves:?}"),
            refused => assert!(!is_right(refuted_at(refused).min(700)), "{moves:?}"),
        }
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 0, "{verdicts:?}");
}

#[test]
fn misere_outcomes_are_tested_as_such() {
    let guess = Game::range(1..=3).unwrap().misere_outcomes(100).unwrap().guess().unwrap();
    assert_eq!(
        guess.to_string(),
        "unproved, fits 101 heaps (0 to 100): in misère play, the outcomes repeat with period 4; \
         heaps 0 to 3 are W L W W",
    );
    // Every win of misère Nim is by the move to heap 1, which is in the preperiod.
    assert_eq!(Game::NIM.misere_outcomes(100).unwrap().guess().unwrap().can_win(1), Ok(false));
    // Only heap 2 has a move. Every other heap wins for want of one.
    let stuck = Game::octal("0.01").unwrap();
    assert_eq!(stuck.misere_outcomes(100).unwrap().guess().unwrap().can_win(1000), Ok(true));
    let late = Game::subtraction([1, 2, 3000]).unwrap().misere_outcomes(100).unwrap();
    assert_eq!(refuted_at(late.guess()), 3001);
}

/// A rule may be written only for the heaps of its table, and not every target can catch a panic.
#[test]
fn a_guess_runs_none_of_a_users_code() {
    let calls = Arc::new(AtomicU64::new(0));
    let (asked, read) = (Arc::clone(&calls), Arc::clone(&calls));
    let takes = vec![1; 201];
    let closure = Game::custom(move |n| {
        asked.fetch_add(1, Relaxed);
        [Rest::one(n - takes[n as usize])]
    });
    let sequence =
        Game::sequence((1..).step_by(100).inspect(move |_| _ = read.fetch_add(1, Relaxed)));
    for game in [closure.unwrap(), sequence.unwrap()] {
        let (values, outcomes) = (game.values(200).unwrap(), game.outcomes(200).unwrap());
        assert!(calls.swap(0, Relaxed) > 0);
        assert_eq!(values.guess().unwrap().can_win(1001), Ok(true));
        assert_eq!(outcomes.guess().unwrap().can_win(1001), Ok(true));
        assert_eq!(calls.load(Relaxed), 0, "{game}");
    }
}

#[test]
fn a_recurrence_is_found_where_the_last_run_is_no_constant() {
    // From heap 256 on, G(n) = G(n / 16). Heaps 480 to 4095 are all worth 0, and heap 4096 is not.
    fn value(n: u64) -> u64 {
        match n {
            0..4 => n,
            16..30 => 1 + n * n % 7 % 3,
            256.. => value(n / 16),
            _ => 0,
        }
    }
    let values = Game::custom(|n| (0..value(n)).map(Rest::one)).unwrap().values(4095).unwrap();
    let guess = values.guess().unwrap();
    assert!(guess.to_string().contains("G(n) = G(n / 16)"), "{guess}");
    assert_eq!(Guess::from_values(0, values.iter()).as_ref(), Ok(&guess));
    super::check(&guess, |n| value(n).into());
}

#[test]
fn a_refuted_period_does_not_come_back_as_a_recurrence() {
    let game = Game::subtraction(factorials().take(20)).unwrap();
    assert_eq!(refuted_at(game.outcomes(500).unwrap().guess()), 5050);
}
