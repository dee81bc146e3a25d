//! Subtraction games: published results, and tables and periods against the oracle.

#![cfg(feature = "alloc")]

use std::ops::Range;

use nim_game::{Error, Game, Limits, Nimber, Period};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{samples, scaled, seeded};
use crate::oracle;

fn game(moves: &[u64]) -> Game {
    Game::subtraction(moves).unwrap()
}

fn pair(period: Option<Period>) -> (u64, u64) {
    period.map(|period| (period.preperiod(), period.length())).unwrap()
}

/// Checks both tables of `game`, whose moves up to `last` are `moves`, through every query.
fn check_tables(game: &Game, moves: &[u64], last: u64) {
    let expected = oracle::values(oracle::subtraction(moves), last);
    let (values, outcomes) = (game.values(last).unwrap(), game.outcomes(last).unwrap());
    assert!(values.iter().map(u64::from).eq(expected.iter().copied()), "{game}");
    assert!(outcomes.iter().eq(expected.iter().map(|&value| value != 0)), "{game}");

    let skip = last as usize / 3;
    let mut folded = Vec::new();
    values.iter().skip(skip).for_each(|value| folded.push(value.get()));
    assert_eq!(folded, expected[skip..], "{game}");
    for bound in [0, last / 7, last / 2, last] {
        let losing = expected[..=bound as usize].iter().filter(|&&value| value == 0).count() as u64;
        assert_eq!(values.count_losing(..=bound), Ok(losing), "{game}");
        assert_eq!(outcomes.count_losing(..=bound), Ok(losing), "{game}");
        let later = expected[bound as usize..].iter().filter(|&&value| value == 0).count() as u64;
        assert_eq!(
            [values.count_losing(bound..), outcomes.count_losing(bound..)],
            [later; 2].map(Ok)
        );
    }
}

#[test]
fn known_periods() {
    let known: [(&[u64], _); 7] = [
        (&[1, 2, 3], (0, 4)),    // LeetCode 292
        (&[1, 3, 4], (0, 7)),    // CSES 1729
        (&[2, 3, 7], (0, 5)),    // CGSuite's tests
        (&[1, 4, 10], (16, 11)), // OEIS A389690
        (&[2, 4, 7], (8, 3)),
        (&[1, 8, 31, 38, 39], (57, 11757)),
        (&[5, 46, 51, 97, 148], (5422, 4646)),
    ];
    for (moves, expected) in known {
        assert_eq!(pair(game(moves).solve().unwrap().period()), expected, "{moves:?}");
    }
    // OEIS A389689
    assert_eq!(pair(game(&[1, 4, 10]).solve_outcomes().unwrap().period()), (11, 11));
}

#[test]
fn leetcode_292_and_cses_1729() {
    let wins = [1, 2, 4, 1_348_820_612].map(|heap| game(&[1, 2, 3]).can_win(heap).unwrap());
    assert_eq!(wins, [true, true, false, false]);
    let outcomes = game(&[1, 3, 4]).outcomes(10).unwrap();
    let letters = outcomes.iter().skip(1).map(|wins| if wins { 'W' } else { 'L' });
    assert_eq!(letters.collect::<String>(), "WLWWWWLWLW");
}

/// Althöfer and Bültermann.
#[test]
fn cubic_outcome_periods() {
    for s in 1..=scaled(5, 26) {
        let solved = game(&[s, 4 * s, 12 * s + 1, 16 * s + 1]).solve_outcomes().unwrap();
        assert_eq!(pair(solved.period()).1, 56 * s * s * s + 52 * s * s + 9 * s + 1);
    }
}

#[test]
fn every_set_of_small_moves() {
    let (largest, last) = scaled((6, 200), (12, 1500));
    let mut longest = vec![0; largest];
    for bits in 1..1u32 << largest {
        let moves: Vec<u64> = (1..=12).filter(|take| bits >> (take - 1) & 1 == 1).collect();
        let values = oracle::values(oracle::subtraction(&moves), last);
        let wins: Vec<bool> = values.iter().map(|&value| value != 0).collect();
        let period = pair(game(&moves).solve().unwrap().period());
        assert_eq!(period, oracle::period(&values), "{moves:?}");
        let of_outcomes = pair(game(&moves).solve_outcomes().unwrap().period());
        assert_eq!(of_outcomes, oracle::period(&wins), "{moves:?}");
        let longest = &mut longest[bits.ilog2() as usize];
        *longest = period.1.max(*longest);
    }
    // OEIS A389690
    assert_eq!(longest, [2, 4, 6, 8, 10, 12, 22, 25, 28, 58, 54, 87][..largest]);
}

/// OEIS A030193; LeetCode 1510.
#[test]
fn squares() {
    let outcomes = Game::SQUARES.outcomes(scaled(44, 10_000_000)).unwrap();
    let losing = (0..=44).filter(|&heap| !outcomes.can_win(heap).unwrap());
    assert!(losing.eq([0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44]));
    if scaled(false, true) {
        assert_eq!(outcomes.count_losing(..=1_000_000), Ok(13_952));
        assert_eq!(outcomes.count_losing(..=10_000_000), Ok(69_489));
        assert_eq!(Game::SQUARES.values(1_000_000).unwrap().iter().max(), Some(Nimber::new(168)));
    }
}

/// OEIS A025043.
#[test]
fn primes() {
    let outcomes = Game::PRIMES.outcomes(scaled(34, 1_000_000)).unwrap();
    assert!((0..=34).filter(|&heap| !outcomes.can_win(heap).unwrap()).eq([0, 1, 9, 10, 25, 34]));
    if scaled(false, true) {
        assert_eq!(outcomes.count_losing(..1_000_000), Ok(163_912));
    }
    let lasts = scaled(&[0, 1, 2, 3, 4, 599][..], &[0, 1, 2, 3, 4, 599, 2050, 8999]);
    let primes =
        Vec::from_iter((2..=lasts[lasts.len() - 1]).filter(|n| (2..*n).all(|d| n % d != 0)));
    for &last in lasts {
        check_tables(&Game::PRIMES, &primes, last);
    }
}

/// The sieve goes by the losing heaps while those are few, and by the large moves when not.
#[test]
#[ignore = "slow"]
fn many_far_moves_equal_the_oracle() {
    let scattered = |take: &u64| take.wrapping_mul(0x9e37_79b9_7f4a_7c15).count_ones() % 2 == 0;
    for least in [1, 70, 3000] {
        let moves: Vec<u64> = (least..9000).filter(scattered).collect();
        check_tables(&game(&moves), &moves, 30_000);
    }
    // The moves of a sequence are read in parts. Here those suit first one algorithm, then the other.
    let moves: Vec<u64> =
        (1..400).chain((70_000..74_000).step_by(7)).chain(141_000..171_000).collect();
    let (whole, parts) = (game(&moves).values(300_000).unwrap(), Game::sequence(moves).unwrap());
    assert!(parts.values(300_000).unwrap().iter().eq(whole.iter()));
    assert!(parts.outcomes(300_000).unwrap().iter().eq(whole.iter().map(|v| !v.is_zero())));
}

#[test]
fn a_solved_game_is_walked_without_going_through_it() {
    for rule in ["nim", "1,3,4", "0.77", "all but 2"] {
        let values = rule.parse::<Game>().unwrap().solve().unwrap();
        assert_eq!(values.iter().last(), values.value(u64::MAX).ok());
        assert_eq!(values.iter().skip(1).last(), values.value(u64::MAX).ok());
        assert_eq!(values.iter().count(), usize::MAX);
    }
    let outcomes = game(&[1, 3, 4]).outcomes(1 << 30).unwrap();
    assert_eq!((outcomes.iter().count(), outcomes.iter().last()), ((1 << 30) + 1, Some(true)));
}

#[test]
fn sequences_equal_the_oracle() {
    let squares: Vec<u64> = (1..=300).map(|k| k * k).collect();
    let powers: Vec<u64> = (0..12).map(|k| 1 << k).collect();
    let fibonacci = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987];
    for last in [0, 1, 2, 63, 64, 65, 987] {
        check_tables(&Game::SQUARES, &squares, last);
        check_tables(&Game::POWERS_OF_TWO, &powers, last);
        check_tables(&Game::FIBONACCI, &fibonacci, last);
        check_tables(&Game::sequence(fibonacci).unwrap(), &fibonacci, last);
    }
}

#[test]
#[ignore = "slow"]
fn a_sequence_that_is_read_in_parts_equals_the_oracle() {
    let squares: Vec<u64> = (1..=300).map(|k| k * k).collect();
    check_tables(&Game::SQUARES, &squares, 90_000);
}

/// At the first try at a proof for each of these sets, one value fewer than the largest move
/// repeats. That is not enough, and the period that it suggests is false.
#[test]
fn a_window_that_is_one_heap_short_proves_nothing() {
    for moves in [&[3, 4, 9, 13][..], &[1, 6, 9, 15, 21], &[2, 10, 19, 20, 23]] {
        let values = oracle::values(oracle::subtraction(moves), 3000);
        assert_eq!(pair(game(moves).solve().unwrap().period()), oracle::period(&values));
    }
}

/// The first moves of this sequence give a period at once. It is false, as a later move shows.
#[test]
fn no_period_is_proved_before_every_move_is_read() {
    // Odd moves make the even heaps lose. They are too many to be read at the start.
    let moves = || (1..10_000).step_by(2).chain([70_001, 140_001, 280_001, 400_000]);
    let outcomes = Game::sequence(moves()).unwrap().outcomes(400_000).unwrap();
    assert_eq!(outcomes.losing_heaps().last(), Some(399_998));
}

/// Eight values to a word hold only while the values are below 8, and the moves few.
#[test]
fn small_sets_equal_the_oracle_across_the_change_of_method() {
    let mut past_seven = 0;
    let sets = [9, 30, 200u64].map(|largest| vec(1..=largest, 1..=30));
    for (case, moves) in samples(sets).flatten().take(120).enumerate() {
        check_tables(&game(&moves), &moves, 250 + case as u64);
        past_seven += usize::from(game(&moves).values(250).unwrap().iter().any(|v| v.get() > 7));
    }
    assert!((20..100).contains(&past_seven), "{past_seven}");
}

/// Heap 0 needs no move to be read, and the next few need only some.
#[test]
fn the_smallest_tables_of_a_sequence_equal_the_oracle() {
    for moves in [&[1][..], &[3], &[2, 3], &[4, 70], &[1, 64, 65]] {
        let sequence = Game::sequence(moves.to_vec()).unwrap();
        for last in [0, 1, 2, 3, 4, 63, 64, 65] {
            check_tables(&sequence, moves, last);
            check_tables(&game(moves), moves, last);
        }
    }
}

/// A round of growth asks for no more than the goal needs, nor than the limit leaves.
#[test]
fn a_table_may_fill_most_of_the_memory_limit() {
    let game = game(&[1, 8, 31, 38, 39]);
    let solved = game.with_limits(Limits::DEFAULT.with_memory(12_500)).solve().unwrap();
    assert_eq!(pair(solved.period()), (57, 11_757));

    // The moves are few, and the heaps take a bit each.
    let (last, limits) = (400_000, Limits::DEFAULT.with_memory(60_000));
    let outcomes = Game::FIBONACCI.with_limits(limits).outcomes(last).unwrap();
    assert_eq!(outcomes.count_losing(..), Game::FIBONACCI.outcomes(last).unwrap().count_losing(..));
}

#[test]
fn a_sequence_must_increase() {
    let said = |game: Result<Game, Error>| game.and_then(|g| g.values(9)).unwrap_err().to_string();
    assert_eq!(said(Game::sequence([])), "the rule has no moves");
    assert_eq!(said(Game::sequence(0..)), "a move of 0 takes nothing; moves start at 1");
    assert_eq!(
        said(Game::sequence([1, 5, 3])),
        "a sequence of moves must increase, but 3 follows 5"
    );
    assert!(said(Game::sequence(std::iter::repeat(1))).contains("must increase"));
    assert!(matches!(Game::SQUARES.solve(), Err(Error::Unsupported { .. })));
    assert!(Game::GRUNDY.solve().unwrap_err().to_string().starts_with("no period is known"));
}

#[test]
fn a_question_pays_only_for_what_it_needs() {
    let thrifty = Limits::DEFAULT.with_steps(2000).with_memory(4000);
    let far = game(&[1, 2, 10u64.pow(15)]);
    assert_eq!(far.with_limits(thrifty).can_win(99), Ok(false));
    assert_eq!(far.with_limits(thrifty).can_win(10u64.pow(14)), Ok(true));

    // The outcomes repeat long before the values do.
    let slow = game(&[11, 16, 26, 42]);
    let thrifty = slow.with_limits(Limits::DEFAULT.with_steps(3000));
    let expected = slow.solve().unwrap().can_win(10u64.pow(18));
    assert!(thrifty.solve().is_err());
    assert_eq!(thrifty.can_win(10u64.pow(18)), expected);
    assert_eq!(thrifty.position([0, 10u64.pow(18)]).map(|p| p.can_win()), expected);
}

#[test]
#[ignore = "slow"]
fn the_search_is_linear_in_the_largest_move() {
    for rule in ["1,2,1000000", "1,3..=300000", "2,999999"] {
        let game: Game = rule.parse().unwrap();
        let linear = game.with_limits(Limits::DEFAULT.with_steps(100_000_000));
        let (values, outcomes) = (linear.solve().unwrap(), linear.solve_outcomes().unwrap());
        assert_eq!(values.count_losing(..=u64::MAX), outcomes.count_losing(..=u64::MAX));
    }
}

#[test]
#[ignore = "slow"]
fn large_values_are_never_truncated() {
    // Below its one far move this is Nim, up to the first heap that the long run cannot empty.
    let game: Game = "1..=70000,70010".parse().unwrap();
    assert!(game.values(70_020).unwrap().iter().map(u64::from).take(70_001).eq(0..=70_000));

    // Too many short runs for the sliding window, and values past 512.
    let moves: Vec<u64> = (1..=1900).filter(|take| take % 17 != 0 || *take < 700).collect();
    check_tables(&self::game(&moves), &moves, 5000);
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "it holds no heap")]
fn any_range_of_heaps_is_counted() {
    // The losing heaps are 0, 2, 7 and 9.
    let table = Game::subtraction([1, 3, 4]).unwrap().outcomes(10).unwrap();
    let counts = [
        table.count_losing(..),
        table.count_losing(1..),
        table.count_losing(2..9),
        table.count_losing(2..=9),
        table.count_losing(..0),
        table.count_losing(9..=2),
        table.count_losing(11..),
        table.count_losing(50..50),
    ];
    assert_eq!(counts, [4, 3, 2, 3, 0, 0, 0, 0].map(Ok));
    assert!(table.count_losing(..12).is_err() && table.count_losing(12..).is_err());
}

#[test]
fn the_widest_ranges() {
    let nim = Game::NIM.solve().unwrap();
    assert_eq!((nim.period(), nim.value(u64::MAX)), (None, Ok(Nimber::new(u64::MAX))));
    assert_eq!(nim.count_losing(..=u64::MAX), Ok(1));
    assert_eq!(pair(Game::NIM.solve_outcomes().unwrap().period()), (1, 1));

    let last_only = game(&[u64::MAX]).solve_outcomes().unwrap();
    assert_eq!(last_only.count_losing(..=u64::MAX), Ok(u64::MAX));
    let wide = Game::range(1..=u64::MAX - 1).unwrap().solve().unwrap();
    assert_eq!((pair(wide.period()), wide.count_losing(..=u64::MAX)), ((0, u64::MAX), Ok(2)));
    let wider = Game::range(2..=u64::MAX - 1).unwrap().solve_outcomes().unwrap();
    assert_eq!((wider.period(), wider.count_losing(..=u64::MAX)), (None, Ok(2)));
}

/// The moves of `count` runs, which start below `firsts` and are up to `longest` long.
fn runs(count: Range<usize>, firsts: u64, longest: u64) -> impl Strategy<Value = Vec<u64>> {
    vec((1..firsts, 0..longest), count)
        .prop_map(|runs| runs.into_iter().flat_map(|(min, more)| min..=min + more).collect())
}

proptest! {
    #![proptest_config(seeded(scaled(24, 300)))]

    /// The four kinds of set reach every method of a plain table.
    #[test]
    fn tables_equal_the_oracle(
        moves in prop_oneof![
            vec(1..40u64, 1..6),
            vec(1..400u64, 1..scaled(60, 200)),
            vec(1..5000u64, 1..scaled(30, 99)),
            runs(1..4, scaled(300, 700), scaled(200, 400)),
        ],
        last in prop_oneof![0..scaled(900, 3000u64), 0..scaled(3000, 9000u64)],
    ) {
        check_tables(&game(&moves), &moves, last);
    }
}

proptest! {
    #![proptest_config(seeded(scaled(1, 300)))]

    #[test]
    fn far_moves_equal_the_oracle(near in vec(1..90u64, 0..3), far in vec(32_700..33_000u64, 1..4)) {
        let moves = [near, far].concat();
        check_tables(&game(&moves), &moves, scaled(34_000, 70_000));
    }
}

proptest! {
    #![proptest_config(seeded(scaled(12, 100)))]

    /// Long runs and single moves, over several blocks of the sieve.
    #[test]
    fn outcomes_equal_the_values(moves in prop_oneof![3 => runs(3..63, 9000, 1), 1 => runs(3..63, 9000, 200)]) {
        let (values, outcomes) = (game(&moves).values(14_000)?, game(&moves).outcomes(14_000)?);
        prop_assert!(outcomes.iter().eq(values.iter().map(|value| !value.is_zero())));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn least_periods_equal_the_oracle(moves in vec(1..=12u64, 1..10)) {
        let values = oracle::values(oracle::subtraction(&moves), 600);
        let wins: Vec<bool> = values.iter().map(|&value| value != 0).collect();
        prop_assert_eq!(pair(game(&moves).solve()?.period()), oracle::period(&values));
        prop_assert_eq!(pair(game(&moves).solve_outcomes()?.period()), oracle::period(&wins));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_solved_game_obeys_its_rule_at_any_heap(moves in vec(1..30u64, 1..6), heap in 30..=u64::MAX) {
        let (values, outcomes) = (game(&moves).solve()?, game(&moves).solve_outcomes()?);
        let options: Vec<_> = moves.iter().map(|take| values.value(heap - take).unwrap()).collect();
        let mex = (0..).map(Nimber::new).find(|value| !options.contains(value)).unwrap();
        prop_assert_eq!(values.value(heap)?, mex);
        prop_assert_eq!(outcomes.can_win(heap)?, !mex.is_zero());
        let before = outcomes.count_losing(..=heap - 1)?;
        prop_assert_eq!(values.count_losing(..=heap)?, before + u64::from(mex.is_zero()));
    }
}
