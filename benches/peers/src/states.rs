//! `StateGame` against the recursive memo that a contest programmer writes. Both get the same rule.

use std::collections::HashMap;
use std::hint::black_box;

use nim_game::StateGame;

use crate::race::Race;

type State = (u32, u32);

pub fn rows(race: &mut Race) {
    let board = |side| Vec::from_iter((0..side).flat_map(|x| (0..side).map(move |y| (x, y))));

    let wythoff = |&(a, b): &State| {
        let one = (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b)));
        one.chain((1..=a.min(b)).map(move |take| (a - take, b - take)))
    };
    outcomes(race, "Wythoff's game, all pairs below 300", wythoff, &board(300));
    values(race, "Wythoff's game, all pairs below 200", wythoff, &board(200));

    // The numbers that are used, and what the total still lacks.
    let picks = |&(used, left): &State| {
        let unused = (1..=20).filter(move |pick| left > 0 && used & 1 << pick == 0);
        unused.map(move |pick| (used | 1 << pick, left.saturating_sub(pick)))
    };
    outcomes(race, "LeetCode 464, 20 numbers, totals 100 and 200", picks, &[(0, 100), (0, 200)]);

    // Each move brings the knight nearer to a corner.
    let knights = |&(x, y): &State| {
        let jumps = [(-2, 1), (-2, -1), (1, -2), (-1, -2)].into_iter();
        jumps
            .filter_map(move |(dx, dy)| x.checked_add_signed(dx).zip(y.checked_add_signed(dy)))
            .filter(|&(x, y)| x < 500 && y < 500)
    };
    outcomes(race, "knights, all of a 500 × 500 board", knights, &board(500));
    values(race, "knights, all of a 500 × 500 board", knights, &board(500));
}

type Memo<T> = HashMap<State, T>;

fn outcomes<I: Iterator<Item = State>>(
    race: &mut Race,
    work: &str,
    rule: impl Fn(&State) -> I,
    asked: &[State],
) {
    let ours = || {
        let mut game = StateGame::new(&rule);
        Vec::from_iter(black_box(asked).iter().map(|state| game.can_win(state).unwrap()))
    };
    let theirs = || {
        let mut memo = Memo::new();
        Vec::from_iter(black_box(asked).iter().map(|&state| wins(&rule, state, &mut memo)))
    };
    race.row(&format!("Who wins {work}"), 1.0, ours, &[("a recursive memo", &theirs)], Vec::eq);
}

fn values<I: Iterator<Item = State>>(
    race: &mut Race,
    work: &str,
    rule: impl Fn(&State) -> I,
    asked: &[State],
) {
    let ours = || {
        let mut game = StateGame::new(&rule);
        Vec::from_iter(black_box(asked).iter().map(|state| game.value(state).unwrap().get() as u32))
    };
    let theirs = || {
        let mut memo = Memo::new();
        Vec::from_iter(black_box(asked).iter().map(|&state| value(&rule, state, &mut memo)))
    };
    race.row(&format!("Values of {work}"), 1.0, ours, &[("a recursive memo", &theirs)], Vec::eq);
}

fn wins<I: Iterator<Item = State>>(
    rule: &impl Fn(&State) -> I,
    state: State,
    memo: &mut Memo<bool>,
) -> bool {
    if let Some(&known) = memo.get(&state) {
        return known;
    }
    let result = rule(&state).any(|option| !wins(rule, option, memo));
    memo.insert(state, result);
    result
}

fn value<I: Iterator<Item = State>>(
    rule: &impl Fn(&State) -> I,
    state: State,
    memo: &mut Memo<u32>,
) -> u32 {
    if let Some(&known) = memo.get(&state) {
        return known;
    }
    let options = Vec::from_iter(rule(&state).map(|option| value(rule, option, memo)));
    let mut seen = vec![false; options.len()];
    for option in options {
        if let Some(seen) = seen.get_mut(option as usize) {
            *seen = true;
        }
    }
    let mex = seen.iter().take_while(|&&seen| seen).count() as u32;
    memo.insert(state, mex);
    mex
}
