//! The work that several groups measure. Each piece asserts its result.

use std::hint::black_box;

use nim_game::{Game, Outcomes, Values};

use crate::seeded;

/// A rule by its text, and one that has no short text.
pub fn game(rule: &str) -> Game {
    match rule {
        "100 random moves" => Game::subtraction(seeded::moves(100, 10_000)).unwrap(),
        _ => rule.parse().unwrap(),
    }
}

/// `expected` is the preperiod and the period.
pub fn solve(game: &Game, expected: (u64, u64)) -> Values {
    let solved = black_box(game).solve().unwrap();
    let period = solved.period().unwrap();
    assert_eq!((period.preperiod(), period.length()), expected);
    solved
}

pub fn outcomes(game: &Game, last: u64) -> Outcomes {
    let outcomes = black_box(game).outcomes(black_box(last)).unwrap();
    assert_eq!(outcomes.last_heap(), last);
    outcomes
}

pub fn values(game: &Game, last: u64) -> Values {
    let values = black_box(game).values(black_box(last)).unwrap();
    assert_eq!(values.last_heap(), last);
    values
}
