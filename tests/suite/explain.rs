//! The reasons that tables print. A strategy is read back from its text, and played.

use nim_game::Game;

fn lines(text: &str) -> Vec<&str> {
    text.lines().skip(1).collect()
}

/// What a line says to do.
enum Advice {
    Take(u64),
    /// The replies, by the move that they answer.
    Answer(Vec<(u64, u64)>),
}

/// Plays one round by `advice` from `heap`, against every move of an opponent. It knows only the
/// moves, and who wins when none is left.
///
/// Each take or reply must be legal, and leave a heap that the advice itself calls losing. If that
/// holds for all heaps up to a bound, then by induction the advice wins against every line of play.
fn play_a_round(moves: &[u64], misere: bool, heap: u64, advice: &dyn Fn(u64) -> (bool, Advice)) {
    let can_move = |heap| moves.iter().any(|&take| take <= heap);
    let leaves_a_loss =
        |heap: u64, take| moves.contains(&take) && take <= heap && !advice(heap - take).0;
    match advice(heap) {
        (wins, Advice::Take(take)) => {
            assert!(wins && leaves_a_loss(heap, take), "{moves:?} {heap}")
        }
        (wins, Advice::Answer(_)) if !can_move(heap) => {
            assert_eq!(wins, misere, "{moves:?} {heap}")
        }
        (wins, Advice::Answer(replies)) => {
            assert!(!wins, "{moves:?} {heap}");
            for &take in moves.iter().filter(|&&take| take <= heap) {
                let answered = match replies.iter().find(|reply| reply.0 == take) {
                    Some(&(_, reply)) => leaves_a_loss(heap - take, reply),
                    None => misere && !can_move(heap - take),
                };
                assert!(answered, "{moves:?}: no good reply to {take} from {heap}");
            }
        }
    }
}

/// Follows the printed strategy, of a set or a range, from `heap`.
fn read_advice(text: &str, moves: &[u64]) -> impl Fn(u64) -> (bool, Advice) + use<> {
    let number = |text: &str| text.parse::<u64>().unwrap_or_else(|_| panic!("{text:?}"));
    let mut rules = Vec::new();
    for line in text.lines().filter(|line| line.starts_with("n ")) {
        let (head, says) = line.split_once(": ").unwrap();
        let (subject, rest) = head.split_once(" = ").unwrap();
        let (span, verb) = rest.rsplit_once(' ').unwrap();
        let span = span.replace(" or more", &format!(" to {}", u64::MAX));
        let (first, last) = span.split_once(" to ").unwrap_or((&span, &span));
        assert!(verb == "wins" || verb == "loses", "{line}");
        let period = subject.strip_prefix("n mod ").map(number);
        rules.push((period, number(first)..=number(last), verb == "wins", says.to_string()));
    }
    rules.sort_by_key(|rule| (rule.0, *rule.1.end()));
    let moves = moves.to_vec();
    move |heap| {
        let remainder = |period: Option<u64>| period.map_or(heap, |period| heap % period);
        let line_for = |period| {
            let at = remainder(period);
            let index = rules.partition_point(|rule| (rule.0, *rule.1.end()) < (period, at));
            rules.get(index).filter(|rule| rule.0 == period && rule.1.contains(&at))
        };
        // A heap's own line counts before its class's.
        let applies = line_for(None).or_else(|| line_for(rules.last()?.0));
        let (period, _, wins, says) = applies.unwrap_or_else(|| panic!("no line for heap {heap}"));
        let says = says.trim_end_matches("; any other move ends the game").trim_end_matches(", …");
        let advice = if let Some(take) = says.strip_prefix("take ") {
            let (take, less) = take.split_once(" - ").unwrap_or((take, "0"));
            let take = if take.contains('n') { remainder(*period) } else { number(take) };
            Advice::Take(take - number(less))
        } else if let Some(sum) = says.strip_prefix("answer k with ") {
            let sum = number(sum.strip_suffix(" - k").unwrap());
            Advice::Answer(moves.iter().map(|&take| (take, sum - take)).collect())
        } else if let Some(pairs) = says.strip_prefix("answer ") {
            let pairs = pairs.split(", ").map(|pair| pair.split_once(" with ").unwrap());
            Advice::Answer(pairs.map(|(take, reply)| (number(take), number(reply))).collect())
        } else {
            assert!(says == "no move is left" || says == "every move ends the game", "{says}");
            Advice::Answer(Vec::new())
        };
        (*wins, advice)
    }
}

/// The whole strategy wins up to `last`, and its start up to heap 99, in both kinds of play.
fn assert_strategy_wins(game: &Game, moves: &[u64], last: u64) {
    for solved in [game.solve_outcomes().unwrap(), game.solve_misere_outcomes().unwrap()] {
        let (whole, start) = (format!("{:#}", solved.explain()), solved.explain().to_string());
        for (text, last) in [(&whole, last), (&start, last.min(99))] {
            let advice = read_advice(text, moves);
            for heap in 0..=last {
                play_a_round(moves, solved.is_misere(), heap, &advice);
                assert_eq!(Ok(advice(heap).0), solved.can_win(heap), "{game} {heap}");
            }
        }
        assert!(!whole.contains('…') && whole.starts_with(&format!("{solved:#}\n")), "{whole}");
        assert_eq!(lines(&start) != lines(&whole), start.contains("only the start"), "{game}");
    }
}

#[test]
fn the_strategy_of_a_range_wins() {
    for min in 1..5 {
        for max in (min..8).chain([u64::MAX - 1, u64::MAX]) {
            let moves = Vec::from_iter(min..=max.min(40));
            if min.checked_add(max).is_none() || max < 8 {
                assert_strategy_wins(&Game::range(min..=max).unwrap(), &moves, 40);
            }
        }
    }
}

#[test]
fn a_range_gets_the_general_argument() {
    let game = Game::range(1..=3).unwrap();
    assert_eq!(
        game.solve().unwrap().explain().to_string(),
        "the player to move loses exactly when n mod 4 is 0\n\
         n mod 4 = 0 loses: answer k with 4 - k\n\
         n mod 4 = 1 to 3 wins: take n mod 4\n\
         a move and its answer take 4 stones, so n mod 4 stays as it was"
    );
    assert_eq!(
        lines(&game.solve_misere_outcomes().unwrap().explain().to_string())[..5],
        [
            "n mod 4 = 0 wins: take 3",
            "n mod 4 = 1 loses: answer k with 4 - k",
            "n mod 4 = 2 to 3 wins: take (n mod 4) - 1",
            "n = 0 wins: no move is left",
            "n = 1 loses: every move ends the game",
        ]
    );
    assert_eq!(
        lines(&Game::range(7..=7).unwrap().solve().unwrap().explain().to_string())[..2],
        ["n mod 14 = 0 to 6 loses: answer 7 with 7", "n mod 14 = 7 to 13 wins: take 7"]
    );
    assert_eq!(
        lines(&Game::NIM.solve().unwrap().explain().to_string()),
        ["n = 0 loses: no move is left", "n = 1 or more wins: take n"]
    );
    let huge = Game::range(u64::MAX - 1..=u64::MAX - 1).unwrap().solve_misere_outcomes().unwrap();
    let text = huge.explain().to_string();
    assert_eq!(
        lines(&text)[2..],
        ["this is misère play: the player who makes the last move loses"]
    );
}

#[test]
fn a_table_with_a_bound_claims_no_more() {
    let text = Game::range(1..=3).unwrap().values(9).unwrap().explain().to_string();
    assert_eq!(
        lines(&text),
        ["this was tabulated up to heap 9, and proves nothing of larger heaps"]
    );
}

#[cfg(feature = "alloc")]
mod stored {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::cases::{scaled, seeded};

    fn read(rule: &str) -> Game {
        rule.parse().unwrap()
    }

    fn why(rule: &str) -> String {
        read(rule).solve().unwrap().explain().to_string()
    }

    fn assert_random_sets_win(sets: u32, largest: u64) {
        // Some have a run of moves.
        let run = prop_oneof![Just(0), 1..6usize];
        let cases = (vec(1..=largest, 2..5), run);
        let result = TestRunner::new(seeded(sets)).run(&cases, |(mut moves, run)| {
            moves.extend((moves[0]..).take(run));
            let game = Game::subtraction(&moves).unwrap();
            let (values, outcomes) = (game.solve().unwrap(), game.solve_outcomes().unwrap());
            let period = outcomes.period().unwrap();
            assert_strategy_wins(&game, &moves, period.preperiod() + period.length() + 4 * largest);
            assert_eq!(format!("{:#}", values.explain()), format!("{:#}", outcomes.explain()));
            Ok(())
        });
        result.unwrap();
    }

    #[test]
    fn the_printed_strategy_of_a_random_set_wins() {
        let full = vec![(5000, 13), (1000, 51), (100, 150)];
        for (sets, largest) in scaled(vec![(100, 12), (15, 50)], full) {
            assert_random_sets_win(sets, largest);
        }
    }

    #[test]
    fn bounds_below_a_huge_least_move_are_explained_at_once() {
        for game in crate::moves::HUGE_MOVES.map(read) {
            for last in [10u64.pow(17), 10u64.pow(18) - 1] {
                let (normal, misere) = (game.outcomes(last), game.misere_outcomes(last));
                for text in [
                    format!("{:#}", game.values(last).unwrap().explain()),
                    format!("{:#}", normal.unwrap().explain()),
                    format!("{:#}", misere.unwrap().explain()),
                ] {
                    assert!(text.contains(&format!("tabulated up to heap {last}")), "{text}");
                }
            }
            // With no bound, a strategy may be out of reach, but it must not go heap by heap.
            let hasty = game.with_limits(nim_game::Limits::DEFAULT.with_steps(1_000_000));
            for solved in [hasty.solve_outcomes(), hasty.solve_misere_outcomes()] {
                match solved {
                    Ok(solved) => assert!(format!("{:#}", solved.explain()).len() < 2000, "{game}"),
                    Err(error) => assert!(error.is_limit(), "{game}: {error}"),
                }
            }
        }
    }

    #[test]
    fn the_lines_are_as_scripts_expect() {
        assert_eq!(
            why("1,3,4"),
            "the player to move loses exactly when n mod 7 is 0 or 2\n\
             n mod 7 = 0 loses: answer 1 with 4, 3 with 4, 4 with 3\n\
             n mod 7 = 1 wins: take 1\n\
             n mod 7 = 2 loses: answer 1 with 1, 3 with 4, 4 with 3\n\
             n mod 7 = 3 wins: take 3\n\
             n mod 7 = 4 wins: take 4\n\
             n mod 7 = 5 wins: take 3\n\
             n mod 7 = 6 wins: take 4"
        );
        assert_eq!(
            lines(&why("2,4,7"))[..5],
            [
                "n mod 3 = 0 loses: answer 2 with 4, 4 with 2, 7 with 2",
                "n mod 3 = 1 wins: take 4",
                "n mod 3 = 2 wins: take 2",
                "n = 1 loses: no move is left",
                "n = 3 wins: take 2",
            ]
        );
    }

    #[test]
    fn a_long_strategy_prints_its_start_and_says_so() {
        let start = why("1,2,300");
        assert_eq!(lines(&start).len(), 101);
        assert!(start.ends_with("which has 301 classes: it is complete for the heaps below 100"));
        assert_strategy_wins(&read("1,2,300"), &[1, 2, 300], 1000);
        let far = scaled(330, 33_000);
        assert_strategy_wins(&read(&format!("1,2,{far}")), &[1, 2, far], far + 100);
        // Two classes, and more replies than a line holds.
        let odd = Vec::from_iter((1..250).step_by(2));
        assert_strategy_wins(&Game::subtraction(&odd).unwrap(), &odd, 260);
    }

    #[test]
    fn a_huge_move_is_explained_or_declined_at_once() {
        assert_eq!(
            lines(&why("1,2,1000000000"))[0],
            "n mod 3 = 0 loses: answer 1 with 2, 2 with 1, 1000000000 with 2"
        );
        assert_strategy_wins(&read("1,2,18446744073709551614"), &[1, 2, u64::MAX - 1], 20);
        assert_eq!(
            lines(&why("1,2,999999999")),
            [
                "proof, by the window theorem: the value of a heap follows from the 999999999 before \
                 it, and heaps 0 to 999999998 are like the heaps 1000000000 larger, so all later ones are",
                "the strategy has too many lines to list",
            ]
        );
    }

    /// A huge move may change no outcome, and still lead to a small heap that has its own line.
    #[test]
    fn heaps_just_above_a_huge_move_get_their_own_lines() {
        let mut own_lines = 0;
        for near in [[1, 3, 4], [2, 4, 7], [1, 4, 10]] {
            for far in 1_000_000_000..1_000_000_011 {
                let moves = [&near[..], &[far]].concat();
                let game = Game::subtraction(&moves).unwrap();
                for solved in [game.solve_outcomes(), game.solve_misere_outcomes()] {
                    let solved = solved.unwrap();
                    let text = solved.explain().to_string();
                    if !text.contains("too many lines") {
                        own_lines += text.matches("\nn = 10000000").count();
                        let advice = read_advice(&text, &moves);
                        for heap in (0..40).chain(far..far + 40) {
                            play_a_round(&moves, solved.is_misere(), heap, &advice);
                        }
                    }
                }
            }
        }
        assert!(own_lines > 0);
    }

    #[test]
    fn powers_of_two_have_a_reply_to_every_power() {
        let powers = Vec::from_iter((0..64).map(|bits| 1 << bits));
        assert_strategy_wins(&Game::POWERS_OF_TWO, &powers, 140);
        assert!(why("powers-of-two").contains("9223372036854775808 with 1\n"));
        assert!(why("powers-of-two").contains("\nproof: no move below 2^64"));
    }

    #[test]
    fn other_games_name_their_theorem_and_its_heaps() {
        // Kayles has preperiod 71 and period 12, and its code has two digits.
        let window = "heaps 71 to 155 have the same Grundy values as the heaps 12 larger";
        assert!(why("kayles").contains(&format!("Guy and Smith: {window}")));
        assert_eq!(Game::KAYLES.solve_outcomes().unwrap().explain().to_string(), why("kayles"));
        // The quotient of 0.123 has preperiod 5 and period 5.
        let misere = read("0.123").solve_misere_outcomes().unwrap().explain().to_string();
        assert!(
            misere.contains("Plambeck and Aaron Siegel") && misere.contains("heaps 5 to 17 have")
        );

        let all_but = why("all but 2,3,7");
        assert!(all_but.contains("the heaps up to 7 were worked out"));
        assert!(all_but.contains("Angela Siegel"));
        assert!(all_but.contains("Slusky: heaps 0 to 14 are worth 2 less than the heaps 4 larger"));
        let misere = read("all but 2,3,7").solve_misere_outcomes().unwrap().explain().to_string();
        assert!(misere.contains("Ferguson") && !misere.contains("Slusky"));
    }
}
