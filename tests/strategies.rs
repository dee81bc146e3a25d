//! The three solutions agree: on LeetCode 292, on any range of moves, and on any set.
//!
//! `proptest` draws the games and the heaps, and shrinks a failure to its smallest case. Each case
//! is played both ways: the last move wins, and the last move loses (misère play).

#[path = "support/cases.rs"]
mod cases;

use cases::{scaled, seeded};
use nim_game::{ClosedForm, Dp, Game, RollingDp, Strategy, can_win_nim};
use proptest::collection::vec;
use proptest::test_runner::TestCaseResult;
use proptest::{prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(scaled(256, 1024)))]

    #[test]
    fn the_three_agree_on_one_to_three(heap in 0..scaled(2_000u64, 300_000)) {
        let (dp, rolling, closed) = (Dp::default(), RollingDp::default(), ClosedForm::default());
        let (normal, misere) = by_definition(&[1, 2, 3], heap);

        prop_assert_eq!(can_win_nim(heap), normal);
        prop_assert_eq!(closed.can_win(heap), Ok(normal));
        prop_assert_eq!(closed.misere().can_win(heap), Ok(misere));
        both_tables_say(normal, dp, rolling, heap)?;
        both_tables_say(misere, dp.misere(), rolling.misere(), heap)?;
    }

    #[test]
    fn the_three_agree_on_any_range(least in 1..40u64, more in 0..40u64, heap in 0..400u64) {
        let moves = least..=least + more;
        let game = Game::range(moves.clone())?;
        let (dp, rolling) = (Dp::try_from(&game)?, RollingDp::try_from(&game)?);
        let closed = ClosedForm::try_from(&game)?;
        let (normal, misere) = by_definition(&Vec::from_iter(moves), heap);

        prop_assert_eq!(closed.can_win(heap), Ok(normal));
        prop_assert_eq!(closed.misere().can_win(heap), Ok(misere));
        both_tables_say(normal, dp, rolling, heap)?;
        both_tables_say(misere, dp.misere(), rolling.misere(), heap)?;
    }

    #[test]
    fn the_three_agree_on_any_set(moves in vec(1..80u64, 1..5), heap in 0..900u64) {
        let (dp, rolling) = (Dp::new(&moves)?, RollingDp::new(&moves)?);
        let (normal, misere) = by_definition(&moves, heap);

        // The closed form of a set is its solved table.
        #[cfg(feature = "alloc")]
        {
            let game = Game::subtraction(&moves)?;
            prop_assert_eq!(game.solve_outcomes()?.can_win(heap), Ok(normal));
            prop_assert_eq!(game.solve_misere_outcomes()?.can_win(heap), Ok(misere));
        }
        both_tables_say(normal, dp, rolling, heap)?;
        both_tables_say(misere, dp.misere(), rolling.misere(), heap)?;
    }
}

/// Whether `heap` wins in normal play and in misère play, from the rules alone.
fn by_definition(moves: &[u64], heap: u64) -> (bool, bool) {
    let can_win = |wins_with_no_move: bool| {
        let mut wins: Vec<bool> = Vec::new();
        for n in 0..=heap {
            let mut options = moves.iter().filter_map(|&take| n.checked_sub(take)).peekable();
            wins.push(match options.peek() {
                None => wins_with_no_move,
                Some(_) => options.any(|left| !wins[left as usize]),
            });
        }
        wins[heap as usize]
    };
    (can_win(false), can_win(true))
}

/// Asks `Dp` and `RollingDp`: in a lent buffer full of rubbish and, with `alloc`, in their own memory.
fn both_tables_say(wins: bool, dp: Dp, rolling: RollingDp, heap: u64) -> TestCaseResult {
    let mut buffer = vec![7; heap as usize + 1];
    prop_assert_eq!(dp.with_buffer(&mut buffer).can_win(heap), Ok(wins), "Dp");
    buffer.fill(7);
    prop_assert_eq!(rolling.with_buffer(&mut buffer).can_win(heap), Ok(wins), "RollingDp");
    if cfg!(feature = "alloc") {
        prop_assert_eq!(dp.can_win(heap), Ok(wins), "Dp");
        prop_assert_eq!(rolling.can_win(heap), Ok(wins), "RollingDp");
    }
    Ok(())
}
