//! `can_win_nim` and the three strategies.

use nim_game::{
    ClosedForm, Dp, Game, MoveRange, RollingDp, Strategy, can_win_nim, winning_take_nim,
};
use oracle::Tree;

use crate::oracle;

#[test]
fn leetcode_292() {
    const ANSWERS: [bool; 3] = [can_win_nim(0), can_win_nim(1), can_win_nim(2)];
    const TAKE: Option<u64> = winning_take_nim(2_147_483_647);
    assert_eq!((ANSWERS, TAKE), ([false, true, true], Some(3)));
    assert!(!can_win_nim(4) && !can_win_nim(1_348_820_612));
}

#[test]
fn small_heaps_equal_the_game_tree() {
    compare_with_the_tree(200);
}

/// `last` is at most 2,000.
fn compare_with_the_tree(last: u64) {
    let mut tree = Tree::new(oracle::subtraction(&[1, 2, 3]), false);
    let mut table = [7; 2001];
    let dp = Dp::default().with_buffer(&mut table);
    let all: [&dyn Strategy; 3] = [&dp, &RollingDp::default(), &ClosedForm::default()];
    for heap in 0..=last {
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

/// Seeded numbers: of any size, tiny, next to `u64::MAX`, or 2⁶³.
fn any_sizes() -> impl FnMut() -> u64 {
    let mut below = oracle::numbers_below(292);
    move || match below(4) {
        0 => below(1 << 22) << 42 | below(1 << 21) << 21 | below(1 << 21),
        1 => u64::MAX - below(10),
        2 => below(20),
        _ => 1 << 63,
    }
}

#[test]
fn the_closed_form_keeps_its_invariant() {
    for heap in std::iter::repeat_with(any_sizes()).take(512) {
        assert_eq!(ClosedForm::default().can_win(heap), Ok(can_win_nim(heap)));
        assert_eq!(winning_take_nim(heap).is_some(), can_win_nim(heap));
        match winning_take_nim(heap) {
            Some(take) => assert!((1..=3).contains(&take) && !can_win_nim(heap - take), "{heap}"),
            None => assert!((1..=heap.min(3)).all(|take| can_win_nim(heap - take)), "{heap}"),
        }
    }
}

#[test]
fn any_range_keeps_the_invariant() {
    let mut any_size = any_sizes();
    for _ in 0..512 {
        let [a, b, heap, pick] = [(); 4].map(|()| any_size());
        let (min, max) = (a.min(b).max(1), a.max(b).max(1));
        let (range, case) = (MoveRange::new(min..=max).unwrap(), (min, max, heap));
        let value = u128::from(heap) % (u128::from(min) + u128::from(max)) / u128::from(min);
        assert_eq!(u128::from(range.value(heap).get()), value, "{case:?}");
        assert_eq!(ClosedForm::new(min..=max).unwrap().can_win(heap), Ok(value != 0), "{case:?}");
        assert_eq!(range.winning_take(heap).is_some(), value != 0, "{case:?}");
        let keeps_it = match range.winning_take(heap) {
            Some(take) => (min..=max).contains(&take) && !range.can_win(heap - take),
            None => heap < min || range.can_win(heap - min - pick % (max.min(heap) - min + 1)),
        };
        assert!(keeps_it, "{case:?}");
    }
}

#[test]
fn the_three_agree() {
    compare_the_three(4);
}

fn compare_the_three(cases: usize) {
    let mut below = oracle::numbers_below(292);
    for heap in (0..cases).map(|_| below(300_000)) {
        let expected = ClosedForm::default().can_win(heap);
        #[cfg(feature = "alloc")]
        assert_eq!(Dp::default().can_win(heap), expected, "{heap}");
        let mut table = vec![7; heap as usize + 1];
        assert_eq!(Dp::default().with_buffer(&mut table).can_win(heap), expected, "{heap}");
        assert_eq!(RollingDp::default().can_win(heap), expected, "{heap}");
    }
}

#[test]
fn every_way_to_ask_agrees_on_any_set() {
    compare_every_way_to_ask(30);
}

fn compare_every_way_to_ask(cases: usize) {
    let mut below = oracle::numbers_below(292);
    // Small moves, moves on both sides of a word's 64 bits, and larger ones.
    for (least, end, most) in [(1, 12, 4), (60, 70, 3), (1, 200, 3)].into_iter().cycle().take(cases)
    {
        let moves: Vec<u64> = (0..=below(most)).map(|_| least + below(end - least)).collect();
        let heap = below(900);
        let expected = Ok(oracle::values(oracle::subtraction(&moves), heap)[heap as usize] != 0);
        let (mut table, mut ring) = ([7; 900], [7; 200]);
        let (dp, rolling) = (Dp::new(&moves).unwrap(), RollingDp::new(&moves).unwrap());
        assert_eq!(dp.with_buffer(&mut table).can_win(heap), expected, "{moves:?} {heap}");
        assert_eq!(rolling.with_buffer(&mut ring).can_win(heap), expected, "{moves:?} {heap}");

        #[cfg(feature = "alloc")]
        {
            let game = Game::subtraction(&moves).unwrap();
            let all: [&dyn Strategy; 8] = [
                &dp,
                &rolling,
                &Dp::try_from(&game).unwrap(),
                &RollingDp::try_from(&game).unwrap(),
                &game.solve().unwrap(),
                &game.solve_outcomes().unwrap(),
                &game.values(heap).unwrap(),
                &game.outcomes(heap).unwrap(),
            ];
            for (index, strategy) in all.into_iter().enumerate() {
                assert_eq!(strategy.can_win(heap), expected, "strategy {index}, {moves:?} {heap}");
            }
            assert_eq!(game.can_win(heap), expected, "{moves:?} {heap}");
        }
    }
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn all_agree_on_many_more_cases() {
    compare_with_the_tree(2000);
    compare_the_three(512);
    compare_every_way_to_ask(512);
}
