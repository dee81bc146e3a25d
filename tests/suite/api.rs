//! The traits that users rely on.

#![cfg(feature = "alloc")]

use std::fmt::Debug;

use nim_game::*;

#[test]
fn types_cross_threads() {
    fn shared<T: Send + Sync + Debug + Unpin>(_: Option<T>) {}
    shared(None::<(Game, MoveRange, Rest, Move, Nimber, Period, Values, Outcomes, Position)>);
    shared(None::<(Limits, Meter, Usage, Solver, Judge, Report, Verdict, RuleError)>);
    shared(None::<(Dp, RollingDp, ClosedForm, Submission)>);
    shared(None::<(Search, Growth, Guess, Language, Quotient, Element, Played, Illegal, Mex)>);
    shared(None::<(FixedValues<9>, Position<[u64; 3]>, StateGame<u8, fn(&u8) -> Vec<u8>>)>);

    let solved = Game::KAYLES.solve().unwrap();
    let answer = std::thread::spawn(move || solved.can_win(u64::MAX));
    assert_eq!(answer.join().unwrap(), Ok(true));
}

/// Another crate may turn `alloc` on, and that must take nothing away.
#[test]
fn features_only_add() {
    const GAME: Game = MoveRange::NIM.to_game();
    let (game, values) = (GAME, Game::KAYLES.solve().unwrap());
    let answers = std::panic::catch_unwind(|| (game.can_win(4), values.can_win(4)));
    assert_eq!(answers.unwrap(), (Ok(true), Ok(true)));
}

/// What released programs may rely on, though no signature shows it.
#[test]
fn constants_are_promoted_and_matched() {
    let games: [&'static Game; 4] = [&Game::NIM, &Game::FIBONACCI, &Game::PRIMES, &Game::KAYLES];
    let solver = Game::SQUARES.with_limits(Limits::DEFAULT);
    assert!(games.iter().all(|game| game.can_win(3) == Ok(true)) && solver.can_win(3) == Ok(true));

    const TAKE_ALL: Move = Move::new(0, Rest::NOTHING);
    let position = Game::NIM.position([3]).unwrap();
    assert!(matches!(std::panic::catch_unwind(|| position.best_move()), Ok(Some(TAKE_ALL))));
}

#[test]
fn an_error_boxes_and_stays_small() {
    let boxed: Box<dyn std::error::Error + Send + Sync> = "0".parse::<Game>().unwrap_err().into();
    assert!(boxed.downcast_ref::<Error>().is_some());
    assert!(size_of::<Error>() <= 64);
}

#[test]
fn a_custom_rule_lists_each_option_once_and_in_order() {
    let game = Game::custom(|n| [n / 2, 0, n - 1, n / 2, 0].map(Rest::one)).unwrap();
    let position = game.position([9]).unwrap();
    assert!(position.moves().map(|play| play.rest()).eq([0, 4, 8].map(Rest::one)));
}

#[test]
fn a_game_made_of_code_equals_its_clones_and_no_other() {
    // Neither has a size, so neither has an address of its own.
    let take_one = |n| [Rest::one(n - 1)];
    let makers: [&dyn Fn() -> Result<Game, Error>; 2] =
        [&|| Game::custom(take_one), &|| Game::sequence(std::iter::once_with(|| 1))];
    for make in makers {
        let game = make().unwrap();
        let clone = game.clone();
        assert_eq!((&clone, clone.can_win(7)), (&game, Ok(true)));
        assert_ne!(make().unwrap(), game);
        // The next game is likely to be put where this one was.
        drop(game);
        assert_ne!(make().unwrap(), clone);
        assert_eq!(clone.clone(), clone);
    }
}
