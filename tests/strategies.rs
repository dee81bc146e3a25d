//! The three solutions agree: on LeetCode 292, on any range of moves, and on any set.
//!
//! `proptest` draws a game and a last heap, and every heap up to that one is checked, so that a
//! failure shrinks to the first heap that is wrong. Each game is played both ways: the last move
//! wins, and the last move loses (misère play).

#[path = "support/cases.rs"]
mod cases;

use cases::{scaled, seeded};
use nim_game::{ClosedForm, Dp, FnStrategy, Game, RollingDp, Strategy, can_win_nim};
use proptest::collection::vec;
use proptest::test_runner::TestCaseResult;
use proptest::{prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(scaled(256, 4096)))]

    #[test]
    fn the_three_agree_on_one_to_three(last in 0..100u64) {
        let (dp, rolling, closed) = (Dp::default(), RollingDp::default(), ClosedForm::default());
        let [normal, misere] = by_definition(&[1, 2, 3], last);

        check("can_win_nim", &FnStrategy::new(can_win_nim), &normal)?;
        check("ClosedForm", &closed, &normal)?;
        check("ClosedForm", &closed.misere(), &misere)?;
        check_tables(dp, rolling, &normal)?;
        check_tables(dp.misere(), rolling.misere(), &misere)?;
    }

    #[test]
    fn the_three_agree_on_any_range(least in 1..12u64, more in 0..12u64, last in 0..80u64) {
        let moves = least..=least + more;
        let game = Game::range(moves.clone())?;
        let (dp, rolling) = (Dp::try_from(&game)?, RollingDp::try_from(&game)?);
        let closed = ClosedForm::try_from(&game)?;
        let [normal, misere] = by_definition(&Vec::from_iter(moves), last);

        check("ClosedForm", &closed, &normal)?;
        check("ClosedForm", &closed.misere(), &misere)?;
        check_tables(dp, rolling, &normal)?;
        check_tables(dp.misere(), rolling.misere(), &misere)?;
    }

    #[test]
    fn the_three_agree_on_any_set(moves in vec(1..80u64, 1..5), last in 0..160u64) {
        let (dp, rolling) = (Dp::new(&moves)?, RollingDp::new(&moves)?);
        let [normal, misere] = by_definition(&moves, last);

        // The closed form of a set is its solved table.
        #[cfg(feature = "alloc")]
        {
            let game = Game::subtraction(&moves)?;
            check("the solved table", &game.solve_outcomes()?, &normal)?;
            check("the solved table", &game.solve_misere_outcomes()?, &misere)?;
        }
        check_tables(dp, rolling, &normal)?;
        check_tables(dp.misere(), rolling.misere(), &misere)?;
    }
}

/// Who wins the heaps `0..=last`, in normal play and in misère play, from the rules alone.
fn by_definition(moves: &[u64], last: u64) -> [Vec<bool>; 2] {
    [false, true].map(|misere| {
        let mut wins: Vec<bool> = Vec::new();
        for heap in 0..=last {
            let mut options = moves.iter().filter_map(|&take| heap.checked_sub(take)).peekable();
            wins.push(match options.peek() {
                None => misere,
                Some(_) => options.any(|left| !wins[left as usize]),
            });
        }
        wins
    })
}

/// Checks that `strategy` gives the answers `expected`, from heap 0 on.
fn check(name: &str, strategy: &dyn Strategy, expected: &[bool]) -> TestCaseResult {
    for (heap, &wins) in (0..).zip(expected) {
        prop_assert_eq!(strategy.can_win(heap), Ok(wins), "{} on heap {}", name, heap);
    }
    Ok(())
}

/// Checks `Dp` and `RollingDp`: in lent buffers full of rubbish and, with `alloc`, with none.
fn check_tables(dp: Dp, rolling: RollingDp, expected: &[bool]) -> TestCaseResult {
    let rubbish = || vec![7; expected.len()];
    check("Dp", &dp.with_buffer(&mut rubbish()), expected)?;
    check("RollingDp", &rolling.with_buffer(&mut rubbish()), expected)?;
    if cfg!(feature = "alloc") {
        check("Dp", &dp, expected)?;
        check("RollingDp", &rolling, expected)?;
    }
    Ok(())
}
