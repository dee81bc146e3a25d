//! Rules and numbers read from text, and solutions printed as text.

#![cfg(feature = "alloc")]

use nim_game::{ClosedForm, Dp, Error, Game, RollingDp, parse_heap};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle;

fn read(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn refusal(text: &str) -> String {
    text.parse::<Game>().expect_err(text).to_string()
}

#[test]
fn the_ways_to_write_1_3_4() {
    for text in [
        "1,3,4",
        "{1, 3, 4}",
        "[1,3,4]",
        "(1,3,4)",
        "1 3 4",
        "4;3;1",
        "1,3-4",
        "1,3..=4",
        "1\t3\t4",
        "1,1,4,3,3",
        "1,3,4,",
        "{1,3,4,}",
        "1,3,4\n",
        "1,3,4\r\n",
        "1\r\n3\r\n4",
        "\u{feff}1,3,4",
        "1\u{ff0c}3\u{ff0c}4",
        "1\u{3001}3\u{3001}4",
        "1\u{a0}3\u{3000}4",
        "1, 3 - 4",
        "1 3 ..= 4",
        "1,3\u{2013}4",
        "1,3-3,4-4",
        "+1,3e0,2^2",
        "'1,3,4'",
        "１，３，４",
        "｛１、３、４｝。",
        "1,3,4.",
        "{1, 3, 4}.",
        "1, 3 to 4",
        "1,3\u{2212}4",
        "\u{201c}1,3,4\u{201d}",
        "1,2^1+1,2^3-4..=4",
        "\"1\",\"3\",\"4\"",
    ] {
        assert_eq!(read(text), Game::subtraction([1, 3, 4]).unwrap(), "{text:?}");
    }
}

#[test]
fn dots_and_words_for_ranges() {
    for (text, same) in [
        ("1 to 3", "1..=3"),
        ("1\u{2212}3", "1..=3"),
        ("1, 2, ..., 10", "1..=10"),
        ("{1,…,10}", "1..=10"),
        ("1, 2, 3, ... 10", "1..=10"),
        ("2,4,6,...,12,13", "2,4,6,8,10,12,13"),
        ("1,2,3,...", "nim"),
        ("1..", "nim"),
        ("1..=2^31-1", "1..=2147483647"),
        ("1e9+7", "1000000007"),
        ("1e3-2e3", "1000..=2000"),
        ("1,500", "1 500"),
        ("{0.77}", "kayles"),
        ("０．７７", "kayles"),
        ("1 +2", "1,2"),
        ("1002410\u{a0}103", "103,1002410"),
        ("1e10,2e10,3e10,...,5e10", "1e10,2e10,3e10,4e10,5e10"),
        ("powers of 2", "powers-of-two"),
        ("1,4,6..", "all but 2,3,5"),
        ("All-but {2, 3, 5}", "all except 2-3,5"),
        ("all but 1-5", "6.."),
        ("all but 4..", "1..=3"),
    ] {
        assert_eq!(read(text), read(same), "{text}");
    }
    assert_eq!(read("1,4,6..").to_string(), "all but 2,3,5");
    assert_eq!(Game::all_but([0u64; 0]), Ok(Game::NIM));
}

/// Text that a release has printed keeps its meaning.
#[test]
fn printed_text_prints_the_same() {
    for text in [
        "nim",
        "7",
        "1..=3",
        "1,500",
        "1,2,4..=9",
        "6..=18446744073709551615",
        "0.77",
        "4.0",
        "0.33",
        "0.0330003",
        "1,18446744073709551613..=18446744073709551615",
        "grundy",
        "powers-of-two",
    ] {
        assert_eq!(read(text).to_string(), text);
    }
}

#[test]
fn a_code_that_is_a_subtraction_game_does_all_that_its_set_does() {
    use nim_game::Strategy;
    let game = read("0.333");
    assert_eq!(ClosedForm::try_from(&game).unwrap().can_win(8), Ok(false));
    assert!(!game.position_in(&mut [5]).unwrap().misere().unwrap().can_win());
    assert_eq!(Dp::try_from(&read("0.3033")).unwrap().can_win(9), Ok(false));
    assert!(!game.may_split() && !read("0.1").may_split() && Game::KAYLES.may_split());
}

#[test]
fn a_range_is_never_expanded() {
    let wide = Game::range(1..=10u64.pow(18)).unwrap();
    for text in ["1..=1e18", "1-10^18", "1,2..=5e17,4e17..=1_000_000_000_000_000_000"] {
        assert_eq!(read(text), wide);
    }
    assert_eq!(read("1,5..=4000000").to_string(), "1,5..=4000000");
    assert_eq!(read("3,2,1"), Game::range(1..=3).unwrap());
}

#[test]
fn the_ways_to_write_an_octal_code() {
    for text in ["0.77", ".77", "0·77", "·77", "0.7700", "\u{feff} 0.77\r\n"] {
        assert_eq!((read(text), Game::octal(text)), (Game::KAYLES, Ok(Game::KAYLES)));
    }
    assert_eq!([read("4."), read("4.00")].map(|game| game.to_string()), ["4.0", "4.0"]);
    assert_eq!(read("4"), Game::subtraction([4]).unwrap());
    assert_eq!(read(&format!("0.77{}", "0".repeat(5000))), Game::KAYLES);
}

#[test]
fn games_by_name() {
    for (name, game, printed) in [
        ("nim", Game::NIM, "nim"),
        ("Squares", Game::SQUARES, "squares"),
        ("powers_of_two", Game::POWERS_OF_TWO, "powers-of-two"),
        ("fibonacci", Game::FIBONACCI, "fibonacci"),
        ("KAYLES", Game::KAYLES, "0.77"),
        ("Dawson's chess", Game::DAWSONS_CHESS, "0.137"),
        ("dawsons-kayles", Game::DAWSONS_KAYLES, "0.07"),
        ("officers", Game::OFFICERS, "0.6"),
        ("treblecross", Game::TREBLECROSS, "0.007"),
        ("Grundy’s game", Game::GRUNDY, "grundy"),
    ] {
        assert_eq!(game.to_string(), printed);
        assert_eq!([read(name), read(printed)], [game.clone(), game]);
    }
}

#[test]
fn a_refusal_names_the_token_and_the_cause() {
    for (text, start) in [
        ("", "the rule has no moves"),
        ("{ }", "`{ }`: the rule has no moves"),
        ("1,0", "`0`: a move of 0"),
        ("0-3", "`0-3`: a move of 0"),
        ("1,-3", "`-3`: a number of stones cannot be negative"),
        ("1 -3", "`-3`: a number of stones cannot be negative"),
        ("-1..=3", "`-1..=3`: a number of stones cannot be negative"),
        ("1..=-3", "`1..=-3`: a number of stones cannot be negative"),
        ("1,2.5", "`2.5`: a number of stones cannot be fractional"),
        ("2.5", "`2.5`: a move cannot be fractional, and an octal code has 0 or 4 before"),
        ("18446744073709551616", "`18446744073709551616`: the number is too large"),
        ("1,1e20", "`1e20`: the number is too large"),
        ("5-2", "`5-2`: the range is reversed; write 2..=5"),
        ("{1,3", "`{`: the bracket is never closed"),
        ("[1,3}", "`[`: the bracket is never closed"),
        ("1,3]", "`3]`: unexpected bracket"),
        ("1,[3", "`[3`: unexpected bracket"),
        ("1..3", "`1..3`: readers disagree on whether 3 is in the range; write 1..=3"),
        ("..=3", "`..=3`: a range needs a number at each end"),
        ("1,4,9,...", "`...`: the dots are ambiguous"),
        ("1,4,...,100", "`...`: the dots are ambiguous"),
        ("1,3,5,...,10", "`...`: the dots are ambiguous"),
        ("2,3,5,7,...,97", "`...`: the dots are ambiguous"),
        ("1,1,2,3,...", "`...`: the dots are ambiguous"),
        ("1,3,5...", "`5...`: the dots are ambiguous"),
        ("1\u{202f}500", "`1\\u{202f}500`: ambiguous between one number and two"),
        ("1\u{a0}500", "`1\\u{a0}500`: ambiguous between one number and two"),
        ("2, 1\u{2009}500", "`1\\u{2009}500`: ambiguous between one number and two"),
        ("1e9 +7", "`1e9 +7`: ambiguous between a sum and two moves"),
        ("1e9 + 7", "`1e9 +`: ambiguous between a sum and two moves"),
        ("2^10-1", "`2^10-1`: ambiguous between a range and a difference; write the move as 1023"),
        ("0,77", "`0,77`: an octal code needs a point"),
        ("0.3F", "`0.3F`: hexadecimal codes are not supported"),
        ("0.[3]", "`0.[3]`: repeating codes are not supported"),
        ("0.333...", "`0.333...`: repeating codes are not supported"),
        ("all but", "`all but`: the rule has no moves"),
        ("all but 0", "`0`: a move of 0"),
        ("all but 1..", "the rule has no moves"),
        ("1,050", "`050`: a leading zero is ambiguous"),
        ("1,x", "`x`: not a number"),
        ("x,1", "`x`: not a number"),
        ("1'500", "`1\\'500`: not a number"),
        ("kales", "`kales`: not a number or a game"),
        ("1,5..=1e9", "more than 4194304 moves"),
        ("0.78", "`0.78`: an octal code has digits 0 to 7, not 8"),
        ("0.9", "`0.9`: an octal code has digits 0 to 7, not 9"),
        ("0.00", "`0.00`: the rule has no moves"),
    ] {
        assert!(refusal(text).starts_with(start), "{text:?}: {}", refusal(text));
    }
    assert_eq!(
        refusal(&format!("0.{}", "7".repeat(1001))),
        "`0.7777777777777777777777…`: an octal code has at most 1000 digits after the point"
    );
    let Err(Error::Rule(error)) = Game::octal("77") else { panic!("77 has no point") };
    assert_eq!(error.token(), "77");
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "it must be refused")]
fn constructors_refuse_the_same() {
    let zero = "a move of 0 takes nothing; moves start at 1";
    for (moves, said) in [(&[][..], "the rule has no moves"), (&[1, 0], zero)] {
        assert_eq!(Game::subtraction(moves.to_vec()).unwrap_err().to_string(), said);
        assert_eq!(Dp::new(moves).unwrap_err().to_string(), said);
        assert_eq!(RollingDp::new(moves).unwrap_err().to_string(), said);
    }
    for (moves, said) in [(0..=3, zero), (5..=2, "the range is reversed; write 2..=5")] {
        assert_eq!(Game::range(moves.clone()).unwrap_err().to_string(), said);
        assert_eq!(ClosedForm::new(moves).unwrap_err().to_string(), said);
    }
}

#[test]
fn the_limit_on_moves() {
    let odd = || (1..).step_by(2).filter(|_| true);
    assert!(Game::subtraction(odd().take(Game::MAX_MOVES)).is_ok());
    for refused in [
        Game::subtraction(odd().take(Game::MAX_MOVES + 1)),
        Game::subtraction(odd()),
        Game::subtraction(std::iter::repeat(1)),
    ] {
        assert!(refused.unwrap_err().to_string().starts_with("more than 4194304 moves"));
    }
    assert!(Game::subtraction(1..=10_000_000).unwrap_err().to_string().contains("`Game::range`"));
}

#[test]
fn numbers() {
    for text in ["1000000", "1_000_000", "1e6", "1E+6", "10^6", "0.1e7", "1.000e6", " 1000^2\n"] {
        assert_eq!(parse_heap(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(parse_heap("1.8446744073709551615e19"), Ok(u64::MAX));
    let sums = ["2^31-1", "1e9+7", "1e+9 + 7", "2^64\u{2212}1", "１０００"];
    assert_eq!(
        sums.map(parse_heap),
        [2_147_483_647, 1_000_000_007, 1_000_000_007, u64::MAX, 1000].map(Ok)
    );
    assert!(
        ["5-3", "2^3-9", "2^64+0", "1e-3", "2^3-1-1", "2^200-1"]
            .iter()
            .all(|t| parse_heap(t).is_err())
    );
    assert_eq!([parse_heap("0"), parse_heap("1^99999999999")], [Ok(0), Ok(1)]);
    for text in ["", "e6", "1e", "_1", "1,000", "1.000", "1.25e1", "-0", "2^64", "2^4294967296"] {
        assert!(matches!(parse_heap(text), Err(Error::Rule(_))), "{text}");
    }
}

#[test]
fn solutions_print_as_rules() {
    for (rule, condition) in [
        ("1,3,4", "n mod 7 is 0 or 2"),
        ("1-3", "n mod 4 is 0"),
        ("2-5", "n mod 7 is below 2"),
        ("nim", "n is 0"),
        ("2,4,7", "n mod 3 is 0, except that heap 1 loses and heap 3 wins"),
        ("0.77", "n is 0"),
        ("all but 1,3", "n is 0 or 1"),
        ("powers-of-two", "n mod 3 is 0"),
        ("1,2,999999999", "r is from 0 to 999999998 and r mod 3 is 0; where r is n mod 1000000000"),
        ("0.1", "n is not 1"),
        ("0.07", "n mod 34 is 5, 9, 21, 25 or 29, except that heaps 0, 1, 15 and 35 lose"),
        ("20,41", "n mod 61 is 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, … (9 more)"),
    ] {
        let expected = format!("the player to move loses exactly when {condition}");
        assert_eq!(read(rule).solve().unwrap().to_string(), expected);
        assert_eq!(read(rule).solve_outcomes().unwrap().to_string(), expected);
    }
    assert_eq!(
        Game::SQUARES.outcomes(9).unwrap().to_string(),
        "for n up to 9, the player to move loses exactly when n is 0, 2, 5 or 7"
    );
    assert_eq!(read("65,67").outcomes(64).unwrap().to_string(), "for n up to 64, every heap loses");
}

#[test]
fn the_alternate_form_adds_the_values() {
    for (rule, line) in [
        ("1,3,4", "the values for n mod 7 = 0, 1, … are 0 1 0 1 2 3 2"),
        ("2-5", "heap n has the value n mod 7, divided by 2 and rounded down"),
        ("nim", "heap n has the value n"),
        (
            "all but 2",
            "the values of heaps 0 to 3 are 0 1 0 1; from then on, heap n is worth 2 more than heap n - 4",
        ),
        (
            "2,4,7",
            "the values of heaps 0 to 7 are 0 0 1 1 2 2 0 3; \
             from then on, the values for n mod 3 = 0, 1, … are 0 2 1",
        ),
    ] {
        assert_eq!(format!("{:#}", read(rule).solve().unwrap()).lines().nth(1), Some(line));
    }
}

#[test]
fn a_table_comes_in_bands() {
    let values = read("1,3,4").solve().unwrap();
    let table = |heaps| values.table(heaps).map(|table| table.to_string());
    assert_eq!(
        table(8..=11).unwrap(),
        "heap    8  9 10 11\nresult  W  L  W  W\nvalue   1  0  1  2"
    );
    let long = table(0..=999).unwrap();
    assert!(long.lines().all(|line| line.len() < 80) && long.matches('L').count() == 286);
    assert!(matches!(table(0..=u64::MAX), Err(Error::Unsupported { .. })));
}

proptest! {
    #![proptest_config(oracle::seeded(5000))]

    #[test]
    fn any_text_is_refused_or_reads_back(
        text in prop_oneof![".{0,40}", "([0-9]{1,3}|[ ,;{}.·e^_+…１-]|to|all but|\\.\\.\\.|\\.\\.=|\u{3001}|\u{feff}){0,9}"],
    ) {
        match text.parse::<Game>() {
            Ok(game) => prop_assert_eq!(read(&game.to_string()), game),
            Err(error) => prop_assert!(matches!(error, Error::Rule(_)) && !error.to_string().is_empty()),
        }
    }

    #[test]
    fn any_set_reads_back(moves in vec(prop_oneof![1..20u64, 1..=u64::MAX, u64::MAX - 3..=u64::MAX], 1..12)) {
        let game = Game::subtraction(moves.clone())?;
        prop_assert_eq!(&read(&game.to_string()), &game);
        prop_assert_eq!(read(&format!("{moves:?}")), game);
    }

    #[test]
    fn any_code_reads_back(code in "[04]\\.[0-7]{0,20}[1-7]") {
        prop_assert_eq!(read(&code).to_string(), code);
    }
}
