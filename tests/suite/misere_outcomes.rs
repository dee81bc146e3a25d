//! Single heaps in misère play, against a search of the game tree.

use nim_game::{Game, Outcomes};

use crate::oracle::{self, Parts, Tree};
use crate::tables::assert_reads_as;

const LOSES_WHEN: &str = "the player to move loses exactly when";

/// Who wins the heaps `0..=last`, by the game tree.
fn by_tree(options: impl Fn(u64) -> Vec<Parts>, last: u64) -> Vec<bool> {
    let mut tree = Tree::new(options, true);
    (0..=last).map(|heap| tree.wins(&[heap])).collect()
}

/// The same by the plain recurrence, which reaches further where no heap splits.
fn by_recurrence(moves: &[u64], last: u64) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for heap in 0..=last {
        let mut left = moves.iter().filter_map(|&take| heap.checked_sub(take)).peekable();
        wins.push(left.peek().is_none() || left.any(|left| !wins[left as usize]));
    }
    wins
}

fn assert_tables_read_as(game: &Game, wins: &[bool]) {
    for last in [0, 1, 2, wins.len() / 2, wins.len() - 1] {
        let outcomes = game.misere_outcomes(last as u64).unwrap();
        assert!(outcomes.is_misere() && outcomes.period().is_none());
        assert!(outcomes.can_win(last as u64 + 1).is_err());
        assert_reads_as(&outcomes, &wins[..=last], &(game, last));
    }
}

fn assert_has_least_period(solved: &Outcomes, wins: &[bool], game: &Game) {
    assert!(solved.is_misere());
    assert_reads_as(solved, wins, game);
    let period = solved.period().unwrap();
    assert_eq!((period.preperiod(), period.length()), oracle::period(wins), "{game}");
}

#[test]
fn ranges_agree_with_the_game_tree() {
    for (min, max) in [(1, 1), (1, 3), (2, 2), (2, 5), (3, 4), (4, 9), (1, u64::MAX), (3, u64::MAX)]
    {
        let game = Game::range(min..=max).unwrap();
        let wins = by_tree(oracle::subtraction(&Vec::from_iter(min..=max.min(50))), 50);
        assert_tables_read_as(&game, &wins);
        assert_has_least_period(&game.solve_misere_outcomes().unwrap(), &wins, &game);
    }
    assert!(!Game::NIM.solve_outcomes().unwrap().is_misere());
}

#[test]
fn huge_ranges_move_up_by_their_least_move() {
    let half = 1 << 63;
    for (min, max) in
        [(half - 1, u64::MAX), (half, u64::MAX), (half + 5, half + 9), (half / 2, half)]
    {
        let solved = Game::range(min..=max).unwrap().solve_misere_outcomes().unwrap();
        let last_losing = min.saturating_add(min - 1);
        assert_eq!(solved.count_losing(..), Ok(last_losing - min + 1));
        assert_eq!(solved.losing_heaps().next(), Some(min));
        assert_eq!([min - 1, last_losing].map(|heap| solved.can_win(heap)), [Ok(true), Ok(false)]);
        assert!(solved.to_string().ends_with(&format!("is from {min} to {last_losing}")));
    }
    let one_move = Game::range(u64::MAX..=u64::MAX).unwrap().solve_misere_outcomes().unwrap();
    assert!(one_move.losing_heaps().eq([u64::MAX]));
}

/// No heap up to `last` has a move, so each wins, and nothing needs to go through them.
fn assert_every_heap_wins(game: &Game, last: u64) {
    let outcomes = game.misere_outcomes(last).unwrap();
    assert_eq!(outcomes.to_string(), format!("for n up to {last}, every heap wins"));
    assert!([0, last / 2, last].iter().all(|&heap| outcomes.can_win(heap) == Ok(true)));
    assert!(outcomes.can_win(last + 1).is_err());
    assert_eq!(outcomes.count_losing(..=last), Ok(0));
    assert_eq!(outcomes.losing_heaps().next(), None);
    assert!(outcomes.table(last - 1..=last).unwrap().to_string().ends_with('W'));
    assert!(outcomes.explain().to_string().contains("every heap wins"), "{game}");
}

const E18: u64 = 10u64.pow(18);

#[test]
fn a_huge_bound_below_the_least_move_of_a_range() {
    for moves in [E18..=E18, E18..=2 * E18, E18..=u64::MAX, u64::MAX..=u64::MAX] {
        let game = Game::range(moves).unwrap();
        assert_every_heap_wins(&game, E18 / 10);
        assert_every_heap_wins(&game, E18 - 1);
    }
}

#[test]
fn a_range_prints_its_sentence_and_its_table() {
    for (moves, condition) in [
        (1..=3, "n mod 4 is 1"),
        (2..=5, "n mod 7 is 2 or 3"),
        (3..=4, "n mod 7 is from 3 to 5"),
        (1..=u64::MAX, "n is 1"),
    ] {
        let solved = Game::range(moves).unwrap().solve_misere_outcomes().unwrap();
        assert_eq!(solved.to_string(), format!("{LOSES_WHEN} {condition}"));
    }
    let outcomes = Game::range(1..=3).unwrap().misere_outcomes(5).unwrap();
    assert_eq!(outcomes.table(..).unwrap().to_string(), "heap   0 1 2 3 4 5\nresult W L W W W L");
    let no_move = Game::range(7..=9).unwrap().misere_outcomes(6).unwrap();
    assert_eq!(no_move.to_string(), "for n up to 6, every heap wins");
}

#[test]
fn the_recurrence_agrees_with_the_game_tree() {
    for moves in [&[1, 3, 4][..], &[2, 4, 7], &[5]] {
        assert_eq!(by_recurrence(moves, 40), by_tree(oracle::subtraction(moves), 40));
    }
}

#[cfg(feature = "alloc")]
mod stored {
    use nim_game::{Error, Limits, Rest};
    use proptest::collection::vec;
    use proptest::proptest;

    use super::*;
    use crate::cases::seeded;

    fn read(rule: &str) -> Game {
        rule.parse().unwrap()
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn sets_agree_and_have_the_least_period(moves in vec(1..=12u64, 2..=4)) {
            let game = Game::subtraction(&moves).unwrap();
            assert_tables_read_as(&game, &by_tree(oracle::subtraction(&moves), 30));
            let solved = game.solve_misere_outcomes().unwrap();
            assert_has_least_period(&solved, &by_recurrence(&moves, 500), &game);
        }
    }

    #[test]
    fn all_but_games_agree_and_have_the_least_period() {
        for left_out in [&[1, 3][..], &[2, 3, 7], &[1, 2, 6, 7], &[4]] {
            let game = Game::all_but(left_out).unwrap();
            let wins = by_tree(oracle::subtraction(&oracle::all_but(left_out, 45)), 45);
            assert_tables_read_as(&game, &wins);
            assert_has_least_period(&game.solve_misere_outcomes().unwrap(), &wins, &game);
        }
    }

    /// In normal play heaps 0, 1 and 10^10 lose: no move leads from one of them to another.
    #[test]
    fn an_all_but_game_costs_by_its_moves_left_out() {
        let game = read("all but 1,9999999999,10000000000");
        let normal = game.solve_outcomes().unwrap();
        assert!(normal.losing_heaps().eq([0, 1, 10_000_000_000]));
        let solved = game.solve_misere_outcomes().unwrap();
        assert_eq!(solved.to_string(), format!("{LOSES_WHEN} n is 2, 3 or 10000000002"));
        assert_eq!(solved.period().unwrap().to_string(), "preperiod 10000000003, period 1");
        assert_eq!(game.misere_outcomes(10u64.pow(18)).unwrap().count_losing(..), Ok(3));
        assert!(solved.explain().to_string().contains("Ferguson"));
        // The search for a winning move skips the winning heaps too.
        let winning = game.position([10_000_000_001]).unwrap().winning_move().unwrap();
        assert_eq!(winning.rest(), Rest::NOTHING);
    }

    #[test]
    fn a_huge_bound_below_the_least_move_of_a_set_or_a_sequence() {
        let sets = ["1e18,2e18", "1e18,1000000000000000001,3e18"].map(read);
        for game in sets.iter().chain([&Game::sequence([E18, 3 * E18]).unwrap()]) {
            assert_every_heap_wins(game, E18 / 10);
            assert_every_heap_wins(game, E18 - 1);
        }
    }

    /// Nothing tells that a user's rule has no move, short of asking about every heap.
    #[test]
    fn a_huge_bound_below_the_least_move_of_a_custom_rule() {
        let game = Game::custom(|heap: u64| heap.checked_sub(E18).map(Rest::one)).unwrap();
        assert!(game.misere_outcomes(E18 - 1).unwrap_err().is_limit());
        assert!(game.misere_position([E18 - 1, E18 / 10]).unwrap().can_win());
    }

    #[test]
    fn sequences_agree() {
        let powers = [1, 2, 4, 8, 16, 32, 64];
        for (game, moves) in [
            (Game::SQUARES, &[1, 4, 9, 16, 25, 36][..]),
            (Game::PRIMES, &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]),
            (Game::POWERS_OF_TWO, &powers),
            (Game::sequence((2..).map(|k| k * k * k)).unwrap(), &[8, 27]),
        ] {
            assert_tables_read_as(&game, &by_tree(oracle::subtraction(moves), 40));
        }
        let solved = Game::POWERS_OF_TWO.solve_misere_outcomes().unwrap();
        assert_has_least_period(&solved, &by_recurrence(&powers, 100), &Game::POWERS_OF_TWO);
    }

    #[test]
    fn far_moves_agree() {
        for moves in [[1, 2, 33_000], [3, 5, 33_001]] {
            let (game, wins) = (Game::subtraction(moves).unwrap(), by_recurrence(&moves, 70_000));
            assert_reads_as(&game.solve_misere_outcomes().unwrap(), &wins, &game);
        }
        let solved = read("1,2,999999999").solve_misere_outcomes().unwrap();
        let condition = "r is from 1 to 999999999 and r mod 3 is 1; where r is n mod 1000000000";
        assert_eq!(solved.to_string(), format!("{LOSES_WHEN} {condition}"));
        assert_eq!(solved.count_losing(..3_000_000_000), Ok(999_999_999));
    }

    #[test]
    fn octal_games_and_a_custom_rule_agree() {
        for code in ["0.77", "0.07", "0.137", "0.123", "0.75", "4.7", "0.1"] {
            assert_tables_read_as(&read(code), &by_tree(oracle::octal(code), 12));
        }
        assert_tables_read_as(&Game::GRUNDY, &by_tree(oracle::grundy, 15));
        let lasker =
            |n: u64| (0..n).map(|left| (0, left)).chain((1..=n / 2).map(move |a| (a, n - a)));
        let game = Game::custom(move |n| lasker(n).map(|(a, b)| Rest::two(a, b))).unwrap();
        assert_tables_read_as(&game, &by_tree(|n| lasker(n).collect(), 9));
    }

    #[test]
    fn a_quotient_proves_the_outcomes_of_an_octal_game() {
        let game = read("0.123");
        let solved = game.solve_misere_outcomes().unwrap();
        assert_has_least_period(&solved, &by_tree(oracle::octal("0.123"), 60), &game);
        let bounded = game.misere_outcomes(10u64.pow(18)).unwrap();
        assert_eq!(bounded.count_losing(..), solved.count_losing(..=10u64.pow(18)));
    }

    #[test]
    fn sentences_know_that_heap_0_wins() {
        for (rule, condition) in [
            ("1,3,4", "n mod 7 is 1 or 3"),
            ("2,4,7", "n mod 3 is 2, except that heap 3 loses and heap 5 wins"),
            ("all but 1,3", "n is 2 or 3"),
            ("0.1", "n is 1"),
        ] {
            let solved = read(rule).solve_misere_outcomes().unwrap();
            assert_eq!(solved.to_string(), format!("{LOSES_WHEN} {condition}"));
        }
        for game in [Game::KAYLES, Game::PRIMES, read("65,67")] {
            let outcomes = game.misere_outcomes(0).unwrap();
            assert_eq!(outcomes.to_string(), "for n up to 0, every heap wins");
        }
    }

    #[test]
    fn no_theorem_or_a_limit_is_an_error() {
        for game in [Game::GRUNDY, Game::sequence(1..).unwrap()] {
            assert!(matches!(game.solve_misere_outcomes(), Err(Error::Unsupported { .. })));
        }
        let limits = Limits::DEFAULT.with_steps(10_000);
        for game in [Game::DAWSONS_KAYLES, Game::GRUNDY, Game::SQUARES] {
            assert!(game.with_limits(limits).misere_outcomes(1_000_000).unwrap_err().is_limit());
        }
    }
}
