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
    let over = Game::NIM.position_array([])?.explain()?.to_string();
    assert!(over.ends_with("so the player to move loses\nthere is no move left"), "{over}");
    Ok(())
}

#[test]
fn a_split_shows_the_values_of_both_parts() -> Result<(), Error> {
    let text = FixedValues::<168>::octal("0.77")?.position_array([12]).explain()?.to_string();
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
    assert!(explain([0, 0, 0])?.ends_with("so the player to move wins\nthere is no move left"));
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
    use nim_game::{Error, Game, Limits, Rest};

    use super::last_lines;

    #[test]
    fn a_lone_heap_shows_its_true_value() -> Result<(), Error> {
        let text = Game::subtraction([1, 3, 4])?.position([5])?.explain()?.to_string();
        assert!(text.contains("   5      3      11\n") && text.contains("take 3 from"), "{text}");
        let thrifty = Game::SQUARES.with_limits(Limits::DEFAULT.with_memory(90_000));
        assert!(thrifty.position([100_000])?.explain().is_err_and(|error| error.is_limit()));
        Ok(())
    }

    #[test]
    fn a_move_that_takes_nothing_is_a_split() -> Result<(), Error> {
        let text = Game::GRUNDY.position([3])?.explain()?.to_string();
        assert!(text.contains("\nsplit the heap of 3 into 1 and 2: "), "{text}");
        let growing = Game::custom(|n| [Rest::two(n - 1, n - 1)])?.position([4])?;
        assert!(growing.explain()?.to_string().contains("\nsplit the heap of 4 into 3 and 3: "));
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
        let text = Game::GRUNDY.misere_position([6])?.explain()?.to_string();
        assert!(text.contains("a search of its tree"), "{text}");
        let expected = ["the player to move loses", "every move leaves the opponent a win"];
        assert_eq!(last_lines(&text, 2), expected);
        Ok(())
    }
}
