//! Sets with huge moves, and sequences whose later moves change nothing. The tests beside the code
//! run the same method on small numbers, against the definition.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game, Limits, Nimber, Period};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle;

const THRIFTY: Limits = Limits::DEFAULT.with_memory(1 << 20).with_steps(5_000_000);

fn pair(period: Option<Period>) -> Option<(u64, u64)> {
    period.map(|period| (period.preperiod(), period.length()))
}

#[test]
fn codeforces_1194d() -> Result<(), Error> {
    for k in [999_999, 999_999_999, 2_000_000_000, 3 * 10u64.pow(15), u64::MAX - 1, u64::MAX] {
        let game = Game::subtraction([1, 2, k])?;
        let solved = game.with_limits(THRIFTY).solve()?;
        let loses = |n: u64| match u128::from(n) % (u128::from(k) + 1) {
            _ if k % 3 != 0 => n % 3 == 0,
            r => r % 3 == 0 && r != u128::from(k),
        };
        let around = |n: u64| (0..9).filter_map(move |d| n.saturating_sub(4).checked_add(d));
        for heap in
            [0, k, k.saturating_mul(2), 10u64.pow(18), u64::MAX].into_iter().flat_map(around)
        {
            assert_eq!(solved.can_win(heap)?, !loses(heap), "{k}: {heap}");
            assert_eq!(game.with_limits(THRIFTY).can_win(heap)?, !loses(heap), "{k}: {heap}");
        }
        let expected = if k % 3 != 0 { Some((0, 3)) } else { k.checked_add(1).map(|p| (0, p)) };
        assert_eq!(pair(solved.period()), expected, "{k}");
    }
    Ok(())
}

/// Near moves that are not tiny make short runs of equal entries, within the true cycle.
#[test]
fn short_runs_do_not_hide_a_cycle() -> Result<(), Error> {
    for rule in ["20,1e12", "12,14,200000000002", "3,50,1e15", "300,1e12"] {
        let game: Game = rule.parse()?;
        let solver = game.with_limits(THRIFTY);
        assert_eq!(solver.can_win(10u64.pow(18))?, solver.solve()?.can_win(10u64.pow(18))?);
    }
    Ok(())
}

#[test]
fn a_sequence_that_ends_costs_what_its_set_does() -> Result<(), Error> {
    for moves in [Vec::from_iter(1..=1000), Vec::from_iter((1..=300).chain([302]))] {
        let (sequence, set) = (Game::sequence(moves.clone())?, Game::subtraction(moves)?);
        let values =
            sequence.with_limits(Limits::DEFAULT.with_steps(50_000_000)).values(1_000_000_000)?;
        assert_eq!(values.value(999_999_999), set.solve()?.value(999_999_999));
    }
    let fours = Game::sequence([1, 3].into_iter().chain((1..32).map(|k| 4u64.pow(k))))?;
    assert_eq!(fours.can_win(10u64.pow(12)), fours.values(10u64.pow(12))?.can_win(10u64.pow(12)));
    Ok(())
}

/// Timus 1180.
#[test]
fn powers_of_two() -> Result<(), Error> {
    let solver = Game::POWERS_OF_TWO;
    let solver = solver.with_limits(THRIFTY);
    let solved = solver.solve()?;
    assert_eq!([solved.period(), solver.solve_outcomes()?.period()].map(pair), [Some((0, 3)); 2]);
    assert_eq!(solved.value(u64::MAX - 1), Ok(Nimber::new(2)));
    assert_eq!(solver.position([u64::MAX - 1])?.winning_moves().count(), 32);
    assert!(matches!(Game::FIBONACCI.solve(), Err(Error::Unsupported { .. })));
    Ok(())
}

#[test]
fn a_users_sequence_is_answered_up_to_the_heap_asked() -> Result<(), Error> {
    // Reading further than the first move past the heap would overflow.
    let fours = Game::sequence((0..).map(|k| 4u64.pow(k)))?;
    let heap = 10u64.pow(18);
    let values = fours.with_limits(THRIFTY).values(heap)?;
    assert!((heap - 20..=heap).all(|n| values.can_win(n) == Ok(![0, 2].contains(&(n % 5)))));
    assert!(values.period().is_none() && values.value(heap + 1).is_err());
    assert!(matches!(fours.solve(), Err(Error::Unsupported { .. })));

    let odd_squares = Game::sequence((1..).step_by(2).map(|k| k * k))?;
    assert_eq!(odd_squares.can_win(10u64.pow(11) + 1), Ok(true));
    Ok(())
}

/// A far move that joins two heaps of one value changes the values, even where no outcome changes.
/// With 2, 3, 5, 8 and 10¹² + 2, it does so at heap 10¹² + 14.
#[test]
fn every_small_set_obeys_the_rule_just_past_a_far_move() -> Result<(), Error> {
    for bits in 1..256u64 {
        for far in [10u64.pow(12) + 2, 10u64.pow(12) + bits % 13] {
            let near = (1..=8).filter(|take| bits >> (take - 1) & 1 == 1);
            let moves: Vec<u64> = near.chain([far]).collect();
            let game = Game::subtraction(&moves)?;
            let (values, outcomes) = (game.solve()?, game.solve_outcomes()?);
            for heap in far..far + 25 {
                let has = |value| moves.iter().any(|take| values.value(heap - take) == Ok(value));
                let mex = (0..).map(Nimber::new).find(|&value| !has(value)).unwrap();
                assert_eq!(
                    (values.value(heap)?, outcomes.can_win(heap)?),
                    (mex, !mex.is_zero()),
                    "{game}"
                );
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(scaled(1, 100)))]

    /// The moves are just far enough for segments to be tried, and so some give up on the way.
    #[test]
    fn tables_and_periods_equal_the_oracle(near in vec(1..9u64, 0..4), far in 33_000..60_000u64) {
        let moves = [near, vec![far]].concat();
        let game = Game::subtraction(&moves)?;
        let (solved, outcomes) = (game.solve()?, game.solve_outcomes()?);
        let last = scaled(far + 999, 8 * far);
        let expected = oracle::values(oracle::subtraction(&moves), last);
        prop_assert!(solved.iter().map(u64::from).take(expected.len()).eq(expected.iter().copied()));
        prop_assert!(outcomes.iter().take(expected.len()).eq(expected.iter().map(|&value| value != 0)));
        let losing = expected[77..].iter().filter(|&&value| value == 0).count() as u64;
        prop_assert_eq!([solved.count_losing(77..=last), game.outcomes(last)?.count_losing(77..)], [losing; 2].map(Ok));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_heap_obeys_the_rule(
        near in vec(1..9u64, 1..5),
        far in prop_oneof![10u64.pow(12)..10u64.pow(13), u64::MAX / 9..=u64::MAX],
        heap in prop_oneof![any::<u64>(), u64::MAX - 9..=u64::MAX],
    ) {
        let moves = [near, vec![far]].concat();
        let game = Game::subtraction(&moves)?;
        let (values, outcomes) = (game.solve()?, game.solve_outcomes()?);
        for heap in [heap.max(1), heap - heap % far + 3, far, far / 2] {
            let left = moves.iter().filter_map(|&take| heap.checked_sub(take));
            let options: Vec<_> = left.map(|left| values.value(left).unwrap()).collect();
            let mex = (0..).map(Nimber::new).find(|value| !options.contains(value)).unwrap();
            prop_assert_eq!((values.value(heap)?, outcomes.can_win(heap)?), (mex, !mex.is_zero()));
            let before = outcomes.count_losing(..heap)?;
            prop_assert_eq!(values.count_losing(..=heap)?, before + u64::from(mex.is_zero()));

            let position = game.position([heap])?;
            let winning = position.moves().filter(|play| !values.can_win(play.rest().larger()).unwrap());
            prop_assert!(position.winning_moves().eq(winning));
        }
        let said = format!("{values:#}");
        prop_assert!(said.len() < 20_000);
    }
}
