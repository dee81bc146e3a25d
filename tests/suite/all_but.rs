//! All-but games, whose values grow: published results, and the oracle.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game, Limits, Values};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle;

const THRIFTY: Limits = Limits::DEFAULT.with_memory(20_000).with_steps(100_000);

fn growth(values: &Values) -> (u64, u64, u64) {
    let growth = values.growth().unwrap();
    (growth.preperiod(), growth.length(), growth.saltus())
}

#[test]
fn known_periods() {
    let known: [(&[u64], _); 6] = [
        (&[], (0, 1, 1)),
        (&[500], (0, 1000, 500)), // Angela Siegel
        (&[2, 3, 7], (0, 4, 2)),  // Computed; CGSuite's tests have the values below.
        (&[1, 8, 9], (0, 24, 8)),
        (&[2, 3, 6, 8], (42, 9, 3)),
        (&[4, 9, 26, 30], (243, 13_014, 4702)), // Nowakowski's list of unsolved problems
    ];
    for (left_out, expected) in known {
        let solved = Game::all_but(left_out).unwrap().solve().unwrap();
        assert_eq!((growth(&solved), solved.period()), (expected, None), "{left_out:?}");
    }
    for a in 1..40 {
        let solved = Game::all_but([a]).unwrap().solve().unwrap();
        assert_eq!(growth(&solved), (0, 2 * a, a));
    }
    let table = Game::all_but([2, 3, 7]).unwrap().values(10).unwrap();
    assert!(table.iter().skip(1).map(u64::from).eq([1, 0, 1, 2, 3, 2, 3, 4, 5, 4]));
    assert_eq!(table.growth(), None);
}

/// The losing heaps, from the definition: only 0 and the moves left out can lose.
fn losing_among(left_out: &[u64]) -> Vec<u64> {
    let mut losing = vec![0];
    for &heap in left_out {
        if losing.iter().all(|smaller| left_out.contains(&(heap - smaller))) {
            losing.push(heap);
        }
    }
    losing
}

#[test]
fn outcomes_cost_by_the_moves_left_out() -> Result<(), Error> {
    let huge: Game = "all but 1e10".parse()?;
    assert!(huge.with_limits(THRIFTY).can_win(10u64.pow(18))?);
    assert!(!huge.with_limits(THRIFTY).can_win(10u64.pow(10))?);
    for heap in [10u64.pow(10) + 7, 2 * 10u64.pow(10) + 1, 10u64.pow(18)] {
        assert_eq!(huge.position([heap])?.winning_moves().count(), 2);
        assert_eq!(huge.misere_position([heap + 1])?.winning_moves().count(), 2);
    }
    assert_eq!(
        huge.solve_outcomes()?.to_string(),
        "the player to move loses exactly when n is 0 or 10000000000"
    );
    let wide = "all but 1..=1e10, 2e10..=3e10".parse::<Game>()?;
    assert_eq!(wide.with_limits(THRIFTY).solve_outcomes()?.count_losing(..)?, 10u64.pow(10) + 2);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The moves left out are sums of a few numbers, so that their differences are often left out too.
    #[test]
    fn few_heaps_lose_however_large_the_moves_left_out(
        unit in prop::sample::select(vec![10u64.pow(7), 10u64.pow(12), u64::MAX / 7]),
        parts in vec((0..5u64, 0..6u64), 25),
    ) {
        let mut left_out: Vec<u64> = parts.iter().map(|(units, more)| units * unit + more).collect();
        left_out.retain(|&take| take > 0);
        left_out.sort_unstable();
        left_out.dedup();
        let (game, expected) = (Game::all_but(&left_out)?, losing_among(&left_out));
        let solved = game.with_limits(THRIFTY).solve_outcomes()?;
        prop_assert!(solved.losing_heaps().eq(expected.iter().copied()));
        let period = solved.period().unwrap();
        prop_assert_eq!((period.preperiod(), period.length()), (expected[expected.len() - 1] + 1, 1));
        for &heap in left_out.iter().step_by(3) {
            prop_assert_eq!(game.with_limits(THRIFTY).can_win(heap)?, !expected.contains(&heap));
        }
    }
}

/// Its losing heaps are too many to list, so they go into a plain table.
#[test]
fn every_other_heap_may_lose() -> Result<(), Error> {
    let solved = "1,40001..".parse::<Game>()?.solve_outcomes()?;
    assert!(solved.losing_heaps().eq((0..=40_000).step_by(2)));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(25))]

    /// With large moves left out, the values often repeat for a while and then stop doing so.
    #[test]
    fn the_whole_window_is_needed(left_out in vec(1..=90u64, 1..4)) {
        let values = Game::all_but(&left_out)?.values(500)?;
        let expected = oracle::values(oracle::subtraction(&oracle::all_but(&left_out, 500)), 500);
        prop_assert!(values.iter().map(u64::from).eq(expected));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn values_and_their_least_period_equal_the_oracle(left_out in vec(1..13u64, 1..5), from in 0..50u64) {
        let game = Game::all_but(&left_out)?;
        let (solved, outcomes) = (game.solve()?, game.solve_outcomes()?);
        let (preperiod, length, _) = growth(&solved);
        let last = 6 * (preperiod + length) + 200;
        let expected = oracle::values(oracle::subtraction(&oracle::all_but(&left_out, last)), last);
        prop_assert!(solved.iter().map(u64::from).take(expected.len()).eq(expected.iter().copied()));
        prop_assert!(game.values(from)?.iter().map(u64::from).eq(expected[..=from as usize].iter().copied()));

        let rises: Vec<u64> = expected.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        prop_assert_eq!((preperiod, length), oracle::period(&rises));
        let wins: Vec<bool> = expected.iter().map(|&value| value != 0).collect();
        let period = outcomes.period().unwrap();
        prop_assert_eq!((period.preperiod(), period.length()), oracle::period(&wins));
        let losing = wins[from as usize..].iter().filter(|&&wins| !wins).count() as u64;
        prop_assert_eq!([solved.count_losing(from..), outcomes.count_losing(from..)], [losing; 2].map(Ok));
    }

    #[test]
    fn the_largest_heaps_obey_the_rule(left_out in vec(1..13u64, 1..5), below in 0..99u64, other: u64) {
        let (game, heap) = (Game::all_but(&left_out)?, u64::MAX - below);
        let solved = game.solve()?;
        // The options below these hold every value up to their largest.
        let near = oracle::all_but(&left_out, 60).into_iter().map(|take| solved.value(heap - take).unwrap().get());
        let (near, least): (Vec<u64>, _) = (near.collect(), solved.value(heap - 40)?.get());
        prop_assert_eq!(Some(solved.value(heap)?.get()), (least..).find(|value| !near.contains(value)));

        for position in [game.position([heap, other])?, game.misere_position([heap, other % 3])?] {
            prop_assert_eq!(position.winning_move().is_some(), position.can_win());
            for play in position.winning_moves() {
                let mut after = position.branch()?;
                after.apply(play)?;
                prop_assert!(!after.can_win());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(scaled(4, 150)))]

    /// The heaps are far enough past the period for the search to go by it.
    #[test]
    fn every_winning_move_is_found(left_out in vec(1..7u64, 1..4), heaps in vec(0..500u64, 2)) {
        let moves = oracle::all_but(&left_out, 500);
        let values = oracle::values(oracle::subtraction(&moves), 500);
        let wins = |index: usize| {
            let left = moves.iter().filter_map(|&take| heaps[index].checked_sub(take));
            left.filter(|&left| values[left as usize] == values[heaps[1 - index] as usize]).collect::<Vec<_>>()
        };
        let position = Game::all_but(&left_out)?.position(&heaps)?;
        let found: Vec<u64> = position.winning_moves().map(|play| play.rest().larger()).collect();
        prop_assert_eq!(found, [wins(0), wins(1)].concat());
    }
}
