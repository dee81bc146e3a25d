//! Why a position wins, in words.

use nim_game::{Error, FixedValues, Game};

fn last_lines(text: &str, count: usize) -> Vec<&str> {
    text.lines().skip(text.lines().count() - count).collect()
}

#[test]
fn a_lost_position_has_no_move_to_zero() -> Result<(), Error> {
    let expected = "\
   heap  value  binary
      5      1      01
1000002      2      10
      7      3      11
    XOR      0      00
the XOR is 0, so the player to move loses
every move changes the value of one heap, so none leaves the XOR 0";
    let position = Game::range(1..=3)?.position_array([5, 1_000_002, 7])?;
    assert_eq!(position.explain()?.to_string().trim_start(), expected);
    let over = Game::range(2..=3)?.position_array([1, 1])?.explain()?.to_string();
    assert!(over.ends_with("so the player to move loses\nthere is no move left"), "{over}");
    Ok(())
}

#[test]
fn one_heap_of_a_range_gets_its_own_line() -> Result<(), Error> {
    let game = Game::range(1..=3)?;
    let why = |heaps: [u64; 2]| Ok::<_, Error>(game.position_array(heaps)?.explain()?.to_string());
    assert_eq!(
        why([0, 12])?,
        "n = 12 loses: answer k with 4 - k\n\
         whatever is taken from 12, the other player can make it up to 4\n\
         so the heap falls by 4 in each round, down to 0, where no move is left"
    );
    let won =
        "n = 14 wins: take 2\nthat leaves 12, which loses for the opponent: answer k with 4 - k";
    assert!(why([14, 0])?.starts_with(won));
    assert_eq!(why([0, 0])?, "n = 0 loses: no move is left");
    assert_eq!(
        game.position_array([13])?.misere()?.explain()?.to_string(),
        "n = 13 loses: answer k with 4 - k\n\
         whatever is taken from 13, the other player can make it up to 4\n\
         so the heap falls by 4 in each round, down to 1, where every move ends the game\n\
         this is misère play: the player who makes the last move loses"
    );
    Ok(())
}

#[test]
fn moves_that_end_the_game_are_not_gone_through() -> Result<(), Error> {
    let (least, heap) = (10u64.pow(18), 19 * 10u64.pow(17));
    let position = Game::range(least..=u64::MAX)?.position_array([heap])?.misere()?;
    let expected = format!("n = {heap} loses: every move ends the game\n");
    assert!(position.explain()?.to_string().starts_with(&expected));
    Ok(())
}

#[test]
fn one_row_of_kayles_is_won_by_copying() -> Result<(), Error> {
    assert_eq!(
        FixedValues::<168>::octal("0.77")?.position_array([12]).explain()?.to_string(),
        "n = 12 wins: take 2 from the heap of 12 and leave 5 and 5\n\
         then answer each move on one of them with the same move on the other"
    );
    Ok(())
}

#[test]
fn a_split_shows_the_values_of_both_parts() -> Result<(), Error> {
    let kayles = FixedValues::<168>::octal("0.77")?;
    let text = kayles.position_array([12, 1, 1]).explain()?.to_string();
    let expected = "take 2 from the heap of 12 and leave 5 and 5: \
                    its value goes from 4 to 4 XOR 4 = 0, and the XOR to 0";
    assert_eq!(last_lines(&text, 1), [expected]);
    Ok(())
}

#[test]
fn misere_play_of_a_subtraction_game_names_its_rule() -> Result<(), Error> {
    let explain = |heaps: [u64; 3]| -> Result<String, Error> {
        Ok(Game::NIM.position_array(heaps)?.misere()?.explain()?.to_string())
    };
    assert!(explain([1, 1, 5])?.contains("Bouton's rule for Nim decides every subtraction game"));
    assert_eq!(
        last_lines(&explain([1, 1, 5])?, 2),
        [
            "some value is above 1 and the XOR is not 0, so the player to move wins",
            "take 4 from the heap of 5 and leave 1: its value goes from 5 to 1, and the XOR to 1, \
             with no value above 1",
        ]
    );
    assert!(explain([1, 1, 1])?.contains("above 1 and the XOR is 1, so the player to move loses"));
    assert!(explain([0, 0, 0])?.starts_with("n = 0 wins: no move is left\n"));
    Ok(())
}

#[test]
fn many_heaps_share_a_row_unless_all_are_asked_for() -> Result<(), Error> {
    let position = Game::NIM.position_array([6; 1001])?;
    let (short, whole) = (position.explain()?.to_string(), format!("{:#}", position.explain()?));
    assert_eq!((short.lines().count(), whole.lines().count()), (25, 1005));
    assert!(short.contains("\n981 more      6     110\n     XOR      6     110\n"), "{short}");
    assert_eq!(last_lines(&short, 2), last_lines(&whole, 2));
    Ok(())
}

#[cfg(feature = "alloc")]
mod with_tables {
    use nim_game::{Error, Game, Limits, Position, Rest};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::last_lines;
    use crate::cases::{scaled, seeded};
    use crate::oracle::{Parts, Tree};
    use crate::play::CODE;

    fn numbers(text: &str) -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    }

    /// The heap and its parts, from `take 2 from the heap of 9 and leave 3 and 4` or `split the …`.
    fn read_move(text: &str) -> (u64, Parts) {
        match numbers(text.split_once("the heap of").unwrap().1)[..] {
            [heap, left] => (heap, (0, left)),
            [heap, left, right] => (heap, (left, right)),
            _ => panic!("{text}"),
        }
    }

    /// Reads the reason of one heap back. Each take and answer must be legal and win, and each move
    /// that does not end the game must have an answer.
    fn check_reason(position: Position<'_>, mut heap: u64, options: &dyn Fn(u64) -> Vec<Parts>) {
        let (text, mut tree) =
            (position.explain().unwrap().to_string(), Tree::new(options, position.is_misere()));
        assert!(
            ["XOR", "Bouton", "Ferguson", "Grundy", "quotient"].iter().all(|w| !text.contains(w))
        );
        let verdict = if tree.wins(&[heap]) { "wins" } else { "loses" };
        let mut says = text.strip_prefix(&format!("n = {heap} {verdict}: ")).expect(&text);
        if says.starts_with("take") || says.starts_with("split") {
            let (first, later) = says.split_once('\n').unwrap();
            let parts = match first.contains("heap") {
                true => read_move(first).1,
                false => (0, heap - numbers(first)[0]),
            };
            assert!(tree.winning_moves(&[heap]).contains(&(0, parts)), "{text}");
            let Some((_, answers)) = later.split_once("loses for the opponent: ") else { return };
            (heap, says) = (parts.1, answers);
        }
        assert_eq!(says.starts_with("no move is left"), options(heap).is_empty(), "{text}");

        let first = says.lines().next().unwrap();
        let answer_to = |(a, b): Parts| {
            if first.starts_with("answer k with") {
                return Some((b, (0, heap - numbers(first)[0])));
            }
            if first.starts_with("answer") {
                let reply = numbers(first).chunks(2).find(|pair| pair[0] == heap - b)?[1];
                return Some((b, (0, b - reply)));
            }
            let left = if a == 0 { format!("{b}") } else { format!("{a} and {b}") };
            let lead = format!("if it leaves {left}, ");
            says.lines().find_map(|line| line.strip_prefix(&lead)).map(read_move)
        };
        for (a, b) in options(heap) {
            match answer_to((a, b)) {
                Some((from, parts)) => {
                    let winning = tree.winning_moves(&[a, b]);
                    assert!(winning.contains(&(usize::from(from == b), parts)), "{text}");
                }
                None if says.contains("and so on") => {}
                None => assert!(
                    tree.moves(&[a, b]).is_empty() && says.contains("move ends the game"),
                    "{text}"
                ),
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(scaled(40, 2000)))]

        #[test]
        fn the_reason_of_one_heap_can_be_played(
            moves in vec(1..8u64, 1..4),
            code in CODE,
            heap in 0..14u64,
        ) {
            for (game, options) in crate::moves::every_kind(&moves, &code) {
                check_reason(game.position([0, heap, 0])?, heap, &options);
                check_reason(game.misere_position([heap])?, heap, &options);
            }
        }
    }

    #[test]
    fn a_huge_heap_lists_its_first_answers() -> Result<(), Error> {
        let text = Game::subtraction([1, 3, 4])?.position([7 << 60])?.explain()?.to_string();
        assert!(text.contains(" loses: answer 1 with "), "{text}");
        let odd = Game::subtraction((1..100).step_by(2))?.position([1 << 60])?;
        let text = odd.explain()?.to_string();
        assert!(text.contains(", 39 with 1, and so on\n"), "{text}");
        // The quotient of 0.123 has period 5, so one of these loses. Its moves never split.
        let game = Game::octal("0.123")?;
        let mut positions = (0..5).map(|more| game.misere_position([(1 << 60) + more]).unwrap());
        let lost = positions.find(|position| !position.can_win()).unwrap();
        let text = lost.explain()?.to_string();
        let (heap, says) = (lost.heaps()[0], numbers(text.lines().next().unwrap()));
        let solved = game.solve_misere_outcomes()?;
        assert_eq!((says.len(), says[1], says[3]), (5, 2, 3), "{text}");
        assert!(!solved.can_win(heap - 2 - says[2])? && !solved.can_win(heap - 3 - says[4])?);
        Ok(())
    }

    #[test]
    fn one_heap_is_explained_with_no_more_solving() -> Result<(), Error> {
        let thrifty = Game::SQUARES.with_limits(Limits::DEFAULT.with_memory(90_000));
        let position = thrifty.position([100_000])?;
        assert!(position.value().is_err_and(|error| error.is_limit()));
        assert!(position.explain()?.to_string().starts_with("n = 100000 wins: take "));
        Ok(())
    }

    #[test]
    fn every_kind_of_rule_is_put_in_words() -> Result<(), Error> {
        for (rule, words) in [
            ("nim", "take any number of stones"),
            ("1", "take exactly 1 stone"),
            ("21", "take exactly 21 stones"),
            ("2..=9", "take 2 to 9 stones"),
            ("2..", "take 2 or more stones"),
            ("1,3,4", "take 1, 3 or 4 stones"),
            ("1,5..=9,1000", "take 1, 5 to 9 or 1000 stones"),
            ("all but 2,3,7", "take any number of stones but 2, 3 or 7"),
            ("fibonacci", "take 1, 2, 3, 5, 8, 13, 21, … stones, whatever was taken before"),
            ("grundy", "take nothing and split a heap into two unequal heaps"),
            ("4.3", "take nothing and split a heap into two; or take exactly 1 stone"),
            (
                "0.137",
                "take exactly 1 stone if that is the whole heap; or take exactly 2 stones; \
                 or take exactly 3 stones, and split the rest in two if you like",
            ),
        ] {
            assert_eq!(rule.parse::<Game>()?.position([20])?.rule_in_words(), words);
        }
        Ok(())
    }

    #[test]
    fn a_move_that_takes_nothing_is_a_split() -> Result<(), Error> {
        let text = Game::GRUNDY.position([3, 1])?.explain()?.to_string();
        assert!(text.contains("\nsplit the heap of 3 into 1 and 2: "), "{text}");
        let growing = Game::custom(|n| [Rest::two(n - 1, n - 1)])?.position([4])?;
        assert!(growing.explain()?.to_string().contains(": split the heap of 4 into 3 and 3\n"));
        Ok(())
    }

    #[test]
    fn a_quotient_gives_elements_and_their_product() -> Result<(), Error> {
        let (quotient, heaps) = (Game::octal("0.123")?.misere_quotient()?, [1 << 60, 9]);
        let position = Game::octal("0.123")?.misere_position(heaps)?;
        let text = position.explain()?.to_string();
        let [a, b] = heaps.map(|heap| quotient.element(heap));
        let cells = text.lines().take(4).map(|row| row.split_whitespace().last().unwrap());
        let expected = [a, b, quotient.product(a, b)?].map(|element| element.to_string());
        assert!(cells.skip(1).eq(&expected), "{text}");
        assert!(text.contains("a quotient of order 20 decides, proved for every heap"), "{text}");

        let mut after = position.branch()?;
        after.apply(position.winning_move().unwrap())?;
        let reply = after.explain()?.to_string();
        let product = reply.lines().find_map(|row| row.trim().strip_prefix("product")).unwrap();
        assert!(text.ends_with(&format!("the product becomes {}, which loses", product.trim())));
        assert!(reply.contains("the product is a losing element, so the player to move loses"));
        Ok(())
    }

    #[test]
    fn a_search_says_that_it_decided() -> Result<(), Error> {
        let text = Game::GRUNDY.misere_position([6, 1])?.explain()?.to_string();
        assert!(text.contains("a search of its tree"), "{text}");
        let expected = ["the player to move loses", "every move leaves the opponent a win"];
        assert_eq!(last_lines(&text, 2), expected);
        Ok(())
    }
}
