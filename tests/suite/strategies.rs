//! `can_win_nim` and the three strategies, at their edges. `tests/strategies.rs` has them agree.

use nim_game::{
    ClosedForm, Dp, Game, MoveRange, RollingDp, Strategy, can_win_nim, winning_take_nim,
};
use proptest::prelude::{Just, any};
use proptest::{prop_assert, prop_assert_eq, prop_oneof, proptest};

use crate::cases::{scaled, seeded};
use crate::oracle::{self, Tree};

#[test]
fn leetcode_292() {
    const ANSWERS: [bool; 3] = [can_win_nim(0), can_win_nim(1), can_win_nim(2)];
    const TAKE: Option<u64> = winning_take_nim(2_147_483_647);
    assert_eq!((ANSWERS, TAKE), ([false, true, true], Some(3)));
    assert!(!can_win_nim(4) && !can_win_nim(1_348_820_612));
}

#[test]
fn small_heaps_equal_the_game_tree() {
    let mut tree = Tree::new(oracle::subtraction(&[1, 2, 3]), false);
    let mut table = [7; 2001];
    let dp = Dp::default().with_buffer(&mut table);
    let all: [&dyn Strategy; 3] = [&dp, &RollingDp::default(), &ClosedForm::default()];
    for heap in 0..=scaled(200, 2000) {
        let wins = tree.wins(&[heap]);
        assert_eq!(can_win_nim(heap), wins);
        all.iter().for_each(|strategy| assert_eq!(strategy.can_win(heap), Ok(wins)));
        let take = tree.winning_moves(&[heap]).first().map(|(_, (_, left))| heap - left);
        assert_eq!(winning_take_nim(heap), take);
    }
}

#[test]
fn a_small_heap_ignores_a_huge_move() {
    let moves = [1, 2, 10u64.pow(15)];
    assert_eq!(Dp::new(&moves).unwrap().with_buffer(&mut [0; 100]).can_win(99), Ok(false));
    assert_eq!(RollingDp::new(&moves).unwrap().can_win(99), Ok(false));
    assert_eq!(Dp::try_from(&Game::NIM).unwrap().with_buffer(&mut [0; 100]).can_win(99), Ok(true));
    assert_eq!(
        RollingDp::try_from(&Game::NIM).unwrap().with_buffer(&mut [0; 100]).can_win(99),
        Ok(true)
    );
}

#[cfg(feature = "alloc")]
#[test]
fn strategies_refuse_other_kinds_of_game() {
    use nim_game::Error;

    for game in [Game::SQUARES, Game::KAYLES] {
        assert!(matches!(Dp::try_from(&game), Err(Error::Unsupported { .. })));
        assert!(matches!(RollingDp::try_from(&game), Err(Error::Unsupported { .. })));
    }
    let set = Game::subtraction([1, 3]).unwrap();
    assert!(matches!(ClosedForm::try_from(&set), Err(Error::Unsupported { .. })));
}

/// The meter hands out 65,536 steps at a time, and the work must go on where it left off.
#[test]
fn a_heap_of_several_strides_gets_the_same_answer() {
    let mut buffer = vec![7; 70_000];
    for moves in [1..=3, 65..=66, 40_000..=40_001] {
        let game = Game::range(moves).unwrap();
        let (dp, rolling) = (Dp::try_from(&game).unwrap(), RollingDp::try_from(&game).unwrap());
        let closed = ClosedForm::try_from(&game).unwrap();
        let mut all = vec![(dp, rolling, closed), (dp.misere(), rolling.misere(), closed.misere())];
        all.push((Dp::default(), RollingDp::default(), ClosedForm::default()));
        for (dp, rolling, closed) in all {
            for heap in [65_536, 65_537, 65_630] {
                let expected = closed.can_win(heap);
                assert_eq!(dp.with_buffer(&mut buffer).can_win(heap), expected, "{dp:?} {heap}");
                let answer = rolling.with_buffer(&mut buffer).can_win(heap);
                assert_eq!(answer, expected, "{rolling:?} {heap}");
            }
        }
    }
}

/// Numbers of any size, tiny, next to `u64::MAX`, or 2⁶³.
fn any_size() -> impl proptest::strategy::Strategy<Value = u64> {
    prop_oneof![0..20u64, Just(1 << 63), u64::MAX - 9..=u64::MAX, any::<u64>()]
}

/// Small moves, moves on both sides of a word's 64 bits, or larger ones.
#[cfg(feature = "alloc")]
fn any_set() -> impl proptest::strategy::Strategy<Value = Vec<u64>> {
    use proptest::collection::vec;
    prop_oneof![vec(1..12u64, 1..=4), vec(60..70u64, 1..=3), vec(1..200u64, 1..=3)]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn the_three_agree_on_a_large_heap(heap in 0..scaled(2_000u64, 300_000)) {
        let expected = ClosedForm::default().can_win(heap);
        #[cfg(feature = "alloc")]
        prop_assert_eq!(&Dp::default().can_win(heap), &expected);
        let mut table = vec![7; heap as usize + 1];
        prop_assert_eq!(&Dp::default().with_buffer(&mut table).can_win(heap), &expected);
        prop_assert_eq!(RollingDp::default().can_win(heap), expected);
    }

    #[test]
    fn the_closed_form_keeps_its_invariant(heap in any_size()) {
        prop_assert_eq!(ClosedForm::default().can_win(heap), Ok(can_win_nim(heap)));
        prop_assert_eq!(winning_take_nim(heap).is_some(), can_win_nim(heap));
        match winning_take_nim(heap) {
            Some(take) => prop_assert!((1..=3).contains(&take) && !can_win_nim(heap - take)),
            None => prop_assert!((1..=heap.min(3)).all(|take| can_win_nim(heap - take))),
        }
    }

    #[test]
    fn any_range_keeps_the_invariant(
        (a, b) in (any_size(), any_size()),
        heap in any_size(),
        pick in any_size(),
    ) {
        let (min, max) = (a.min(b).max(1), a.max(b).max(1));
        let (range, closed) = (MoveRange::new(min..=max)?, ClosedForm::new(min..=max)?);
        let value = u128::from(heap) % (u128::from(min) + u128::from(max)) / u128::from(min);
        prop_assert_eq!(u128::from(range.value(heap).get()), value);
        prop_assert_eq!(closed.can_win(heap), Ok(value != 0));
        // In misère play, a single heap loses exactly when it is worth 1 (Ferguson).
        prop_assert_eq!(closed.misere().can_win(heap), Ok(value != 1));
        prop_assert_eq!(range.winning_take(heap).is_some(), value != 0);
        let keeps_it = match range.winning_take(heap) {
            Some(take) => (min..=max).contains(&take) && !range.can_win(heap - take),
            None => heap < min || range.can_win(heap - min - pick % (max.min(heap) - min + 1)),
        };
        prop_assert!(keeps_it);
    }
}

#[cfg(feature = "alloc")]
proptest! {
    #![proptest_config(seeded(scaled(256, 512)))]

    #[test]
    fn every_way_to_ask_agrees_on_any_set(moves in any_set(), heap in 0..900u64) {
        let expected = Ok(oracle::values(oracle::subtraction(&moves), heap)[heap as usize] != 0);
        let (mut table, mut ring) = ([7; 900], [7; 200]);
        let (dp, rolling) = (Dp::new(&moves)?, RollingDp::new(&moves)?);
        let game = Game::subtraction(&moves)?;
        let all: [&dyn Strategy; 10] = [
            &dp,
            &rolling,
            &dp.with_buffer(&mut table),
            &rolling.with_buffer(&mut ring),
            &Dp::try_from(&game)?,
            &RollingDp::try_from(&game)?,
            &game.solve()?,
            &game.solve_outcomes()?,
            &game.values(heap)?,
            &game.outcomes(heap)?,
        ];
        for (index, strategy) in all.into_iter().enumerate() {
            prop_assert_eq!(&strategy.can_win(heap), &expected, "strategy {}", index);
        }
        prop_assert_eq!(game.can_win(heap), expected);
    }
}
