//! A guess that knows its rule is tested on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nim_game::{Error, Game, Guess, Rest};

use crate::oracle;

fn factorials() -> impl Iterator<Item = u64> + Clone {
    // It overflows at the 21st, as a user's would.
    (1u64..).map(|k| (1..=k).product())
}

fn self_powers() -> impl Iterator<Item = u64> + Clone {
    (1u64..).map(|a| a.pow(a as u32))
}

/// The subtraction game of `moves`, as a closure that hides them.
fn as_closure(moves: impl Iterator<Item = u64> + Clone + Send + Sync + 'static) -> Game {
    let options =
        move |n| moves.clone().take_while(move |&m| m <= n).map(move |m| Rest::one(n - m));
    Game::custom(options).unwrap()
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
fn the_three_known_wrong_guesses_are_refused() {
    for (game, heap) in [
        (Game::sequence(factorials()).unwrap(), 5050),
        (Game::subtraction(factorials().take(20)).unwrap(), 5050),
        (as_closure(factorials()), 5050),
        (Game::sequence(self_powers()).unwrap(), 3125),
    ] {
        let values = game.values(2000).unwrap();
        assert_eq!(refuted_at(values.guess()), heap);
        // The guess that was withheld is wrong there.
        let withheld = Guess::from_values(0, values.iter()).unwrap();
        assert_ne!(withheld.value(heap), game.values(heap).unwrap().value(heap));
    }
    let heap = refuted_at(as_closure(self_powers()).values(2000).unwrap().guess());
    assert!((3125..3500).contains(&heap), "{heap}");
    // Heaps 82 to 6723 are worth 0, and the next 43,902 are worth 3.
    let heap = refuted_at(roots().values(2000).unwrap().guess());
    assert!((6724..8000).contains(&heap), "{heap}");
    let error = roots().outcomes(2000).unwrap().guess().unwrap_err();
    assert!(error.to_string().ends_with(&format!("refutes it at heap {heap}")), "{error}");
}

#[test]
fn moves_that_the_table_did_not_reach() {
    let far = 10u64.pow(15) * 3;
    for (game, heap) in [
        (Game::subtraction([1, 2, far]).unwrap(), far),
        // The first two of these change nothing.
        (Game::subtraction([1, 2, 1000, 2000, 3000]).unwrap(), 3000),
        (Game::sequence([1, 2, 1000, 2000, 3000]).unwrap(), 3000),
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
    // This sequence is not read as far as the other tests go, and its later moves all matter.
    assert!(Game::sequence(1..).unwrap().values(8000).unwrap().guess().is_ok());
    // A heap of Dawson's chess that loses splits into two that win, and whose sum wins too.
    assert!(Game::DAWSONS_CHESS.outcomes(600).unwrap().guess().is_ok());
    // Kayles has wins whose every winning move is a split.
    assert_eq!(Game::KAYLES.outcomes(100).unwrap().guess().unwrap().can_win(10_001), Ok(true));
}

#[test]
fn only_wrong_guesses_are_refuted() {
    check_only_wrong_guesses_are_refuted(12);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn only_wrong_guesses_are_refuted_in_full() {
    check_only_wrong_guesses_are_refuted(3000);
}

/// Small sets, with one move near the end of the table or past it, against a longer table.
fn check_only_wrong_guesses_are_refuted(cases: u64) {
    let (mut below, mut verdicts) = (oracle::numbers_below(20), [0, 0]);
    for _ in 0..cases {
        let moves = [1 + below(3), 4 + below(5), 190 + below(60)];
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
    // An even heap has no move, and so wins. An odd one must move to an even one.
    let stuck = Game::custom(|n| (n % 2 == 1).then(|| Rest::one(n - 1))).unwrap();
    assert_eq!(stuck.misere_outcomes(100).unwrap().guess().unwrap().can_win(1000), Ok(true));
    let late = Game::subtraction([1, 2, 3000]).unwrap().misere_outcomes(100).unwrap();
    assert_eq!(refuted_at(late.guess()), 3001);
}

#[test]
fn a_users_rule_is_asked_no_further_than_is_documented() {
    for (last, reach) in [(100, 65_535), (3000, 96_000)] {
        let largest = Arc::new(AtomicU64::new(0));
        let asked = Arc::clone(&largest);
        let closure = Game::custom(move |n| {
            asked.fetch_max(n, Relaxed);
            [Rest::one(n - 1)]
        });
        assert!(closure.unwrap().values(last).unwrap().guess().is_ok());
        assert!((last + 1..=reach).contains(&largest.swap(0, Relaxed)));

        let read = Arc::clone(&largest);
        let odd = (1..).step_by(1000).inspect(move |&take| _ = read.fetch_max(take, Relaxed));
        assert!(Game::sequence(odd).unwrap().values(last).unwrap().guess().is_ok());
        assert!((last + 1..=reach + 1000).contains(&largest.load(Relaxed)));
    }
}

#[test]
fn a_rule_that_is_broken_past_its_table_still_gets_its_guess() {
    let parity = |game: Result<Game, Error>| game?.values(100)?.guess()?.can_win(1001);
    let endless = |n: u64| (0..if n > 100 { u64::MAX } else { 1 }).map(move |_| Rest::one(n - 1));
    assert_eq!(parity(Game::custom(endless)), Ok(true));
    assert_eq!(parity(Game::custom(|n| [Rest::one(if n > 100 { n } else { n - 1 })])), Ok(true));
    assert_eq!(parity(Game::sequence([1, 3, 1001, 5])), Ok(true));
    #[cfg(feature = "std")]
    {
        let takes = vec![1; 101];
        assert_eq!(parity(Game::custom(move |n| [Rest::one(n - takes[n as usize])])), Ok(true));
        let moves = [1, 3, 1001];
        assert_eq!(parity(Game::sequence((0..).map(move |k: usize| moves[k]))), Ok(true));
    }
}

#[test]
fn the_next_simplest_shape_is_tried() {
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
    let simplest = Guess::from_values(0, values.iter()).unwrap();
    let guess = values.guess().unwrap();
    assert!(guess.to_string().contains("G(n) = G(n / 16)"), "{guess}");
    assert!(simplest.to_string().contains("every heap is worth 0"), "{simplest}");
    super::check(&guess, |n| value(n).into());
}

#[test]
fn a_refuted_period_does_not_come_back_as_a_recurrence() {
    assert_eq!(refuted_at(as_closure(factorials()).outcomes(500).unwrap().guess()), 5050);
}
