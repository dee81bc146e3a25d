//! Rules and numbers read from text.

#![cfg(feature = "alloc")]

use nim_game::{ClosedForm, Dp, Error, FixedValues, Game, MoveRange, RollingDp, parse_heap};
use proptest::prelude::*;
use proptest::{collection, sample};

use crate::cases::{scaled, seeded};

pub fn read(text: &str) -> Game {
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
        "1,3 or 4",
        "1, 3, or 4.",
        "1 OR 3 and 4",
        "1, 3 & 4",
        "1 or 3 to 4",
        "1,3~4",
        "1, 3 ～ 4",
        "１，３．．＝４",
        "１　３　ＴＯ　４",
        "【1、3、4】",
        "\u{200e}1,3,4",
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
        ("1,2 or 3", "1..=3"),
        ("6.. or 1", "all but 2-5"),
        ("all but 2, 3 and 7", "all but 2,3,7"),
        ("1,2,…10", "1..=10"),
        ("1,2,...10", "1..=10"),
        ("1,2…10", "1..=10"),
        ("1 2 ... 10", "1..=10"),
        ("1,2,3..., 10", "1..=10"),
        ("1,2,⋯,10", "1..=10"),
        ("1,2,···,10", "1..=10"),
        ("1, 2, . . . , 10", "1..=10"),
        ("1 2 3 . . . 10", "1..=10"),
        ("\"1,500\"", "1 500"),
        ("\"1\",\"500\",\"700\"", "1 500 700"),
        ("\"1,2,300\",,", "1 2 300"),
        ("0.77,,\r\n", "kayles"),
        ("1、2、……、10", "1..=10"),
        ("1, 2, ... or 10", "1..=10"),
        ("1,2,3...", "nim"),
        ("1,3,5,…9", "1,3,5,7,9"),
        ("1,3,5...9", "1,3,5,7,9"),
        ("1,3,5,...,5", "1,3,5"),
        ("2,4,6,...,10,...,14", "2,4,6,8,10,12,14"),
        ("1．．＝３", "1..=3"),
        ("all but：2,3", "all but 2,3"),
        ("1 ... 10", "1..=10"),
        ("1to3", "1..=3"),
        ("1 2 3 . . .", "nim"),
        ("1- 3", "1..=3"),
        ("1..=2^31 - 1", "1..=2147483647"),
        ("1,2,..,10", "1..=10"),
        ("1,0.3E3", "1,300"),
        ("0.3e+3", "300"),
        ("2.5e3", "2500"),
    ] {
        assert_eq!(read(text), read(same), "{text}");
    }
    assert_eq!(read("1,4,6..").to_string(), "all but 2,3,5");
    assert_eq!(Game::all_but([0u64; 0]), Ok(Game::NIM));
}

/// East Asian keyboards type a wide form of every ASCII character.
#[test]
fn wide_characters_change_nothing() {
    let widen = |c: char| match c {
        ' ' => '\u{3000}',
        _ => char::from_u32(u32::from(c) + 0xfee0).unwrap(),
    };
    let long_code = format!("0.{}", "7".repeat(100));
    let games = "{1, 3-4}.|1 to 3|1 ..= 3|4..|1,4,6..|1,2,...,10|2,4,6,...10|1,2 or 3|1e9+7|2.5E3|\
                 ALL-BUT: [2, 3]|all except 1_000|4.|.77|0.303[3]|4!.0|Dawson's chess|'nim'";
    let faults = "1..3|1,3,5,...|0,77|0.3F|0.(3)|0.78|{1,3|1,3]|1 -3|1,050|2^10-1|1e9 +7|kales";
    let cause = |text: &str| refusal(text).split_once("`: ").map(|(_, cause)| cause.to_owned());
    for text in games.split('|').chain([long_code.as_str()]).chain(faults.split('|')) {
        let all_wide: String = text.chars().map(widen).collect();
        let one_wide = text
            .char_indices()
            .map(|(at, c)| format!("{}{}{}", &text[..at], widen(c), &text[at + 1..]));
        for wide in one_wide.take(20).chain([all_wide]) {
            match faults.split('|').any(|fault| fault == text) {
                true => assert_eq!(cause(&wide), cause(text), "{wide}"),
                false => assert_eq!(read(&wide), read(text), "{wide}"),
            }
        }
    }
}

#[test]
fn printed_text_prints_the_same() {
    for text in [
        "nim",
        "7",
        "1..=3",
        "1,500",
        "1,2,4..=9",
        "4..",
        "18446744073709551615",
        "0.77",
        "4.0",
        "0.33",
        "0.0330003",
        "1,18446744073709551613..",
        "all but 2,3,7..=9",
        "grundy",
        "powers-of-two",
        "primes",
    ] {
        assert_eq!(read(text).to_string(), text);
    }
    assert_eq!(MoveRange::NIM.to_string(), "1..");
    assert_eq!(MoveRange::new(2..=u64::MAX - 1).unwrap().to_string(), "2..=18446744073709551614");
}

/// Each text is what 0.1.0 or 0.2.0 printed for the game beside it.
#[test]
fn text_that_a_release_printed_keeps_its_meaning() {
    const MAX: u64 = u64::MAX;
    for (printed, game) in [
        ("nim", Ok(Game::NIM)),
        ("1..=18446744073709551615", Ok(MoveRange::NIM.to_game())),
        ("6..=18446744073709551615", Game::range(6..=MAX)),
        ("18446744073709551614..=18446744073709551615", Game::range(MAX - 1..=MAX)),
        ("7", Game::subtraction([7])),
        ("7..=7", Game::range(7..=7)),
        ("1..=2", Game::subtraction([1, 2])),
        ("1,2,4..=6", Game::subtraction([1, 2, 4, 5, 6])),
        (
            "1,18446744073709551613..=18446744073709551615",
            Game::subtraction([1, MAX - 2, MAX - 1, MAX]),
        ),
        ("all but 2,3,7..=9", Game::all_but([2, 3, 7, 8, 9])),
        ("0.77", Ok(Game::KAYLES)),
        ("4.0", Game::octal("4.")),
        ("0.303", Game::octal(".303")),
        ("grundy", Ok(Game::GRUNDY)),
        ("squares", Ok(Game::SQUARES)),
        ("powers-of-two", Ok(Game::POWERS_OF_TWO)),
        ("fibonacci", Ok(Game::FIBONACCI)),
        ("primes", Ok(Game::PRIMES)),
    ] {
        assert_eq!(read(printed), game.unwrap(), "{printed}");
    }
}

#[test]
fn an_all_but_game_may_leave_out_the_largest_numbers() -> Result<(), Error> {
    let small = Game::all_but([3])?.values(50)?;
    for huge in [u64::MAX, u64::MAX - 1, u64::MAX - 1000] {
        let text = format!("all but 3,{huge}");
        let game = read(&text);
        assert_eq!((&game, game.to_string()), (&Game::all_but([3, huge])?, text));
        assert!(game.values(50)?.iter().eq(small.iter()));
        assert!(game.can_win(huge - 1)?);
    }
    Ok(())
}

#[test]
fn the_names_that_cgsuite_gives() {
    for (text, game) in [
        ("0.[3]", Game::NIM),
        (".3[33]", Game::NIM),
        ("0.00[3]", read("3..")),
        ("0.3003330[3]", Game::all_but([2, 3, 7]).unwrap()),
        ("0.77[0]", Game::KAYLES),
        ("4!.0", Game::GRUNDY),
        ("4!.", Game::GRUNDY),
    ] {
        assert_eq!((read(text), Game::octal(text)), (game.clone(), Ok(game)), "{text}");
    }
}

#[test]
fn a_code_that_is_a_subtraction_game_does_all_that_its_set_does() {
    use nim_game::Strategy as _;
    let game = read("0.333");
    assert_eq!(ClosedForm::try_from(&game).unwrap().can_win(8), Ok(false));
    assert!(!game.position_in(&mut [5]).unwrap().misere().unwrap().can_win());
    assert_eq!(Dp::try_from(&read("0.3033")).unwrap().can_win(9), Ok(false));
    assert!(!game.may_split() && !read("0.1").may_split() && Game::KAYLES.may_split());
}

#[test]
fn a_set_equals_its_code_and_each_prints_as_stated() {
    for (code, set) in [("0.33", "1..=2"), ("0.3033", "1,3,4"), ("0.003", "3")] {
        assert_eq!(Game::octal(code), Ok(read(set)));
        assert_eq!([read(code).to_string(), read(set).to_string()], [code, set]);
    }
    assert_eq!(Game::octal("0.33"), Game::subtraction([1, 2]));
    assert_ne!(read("0.33"), read("0.32"));
}

/// Batnum, in BASIC Computer Games: take 2 to 4, or all of a smaller heap.
#[test]
fn a_short_last_take_is_a_code_and_no_range() -> Result<(), Error> {
    let (batnum, range) = (Game::octal("0.1333")?, Game::range(2..=4)?);
    let mut wins = vec![true];
    for heap in 1..=60usize {
        wins.push((heap.min(2)..=heap.min(4)).any(|take| !wins[heap - take]));
    }
    let found = batnum.misere_outcomes(60)?;
    assert!((0..).zip(wins).all(|(heap, wins)| found.can_win(heap) == Ok(wins)));
    assert!(found.can_win(3)? && !range.misere_outcomes(3)?.can_win(3)?);
    Ok(())
}

#[test]
fn a_hexadecimal_code_that_is_also_a_number_is_refused() {
    for (text, take) in [
        ("0.3E3", 300),
        ("0.3e3", 300),
        (".3E3", 300),
        ("4.E1", 40),
        ("4.5e3", 4500),
        ("8.07E2", 807),
        ("{0.3E3}.", 300),
        ("\"0.3E3\",,", 300),
        ("０．３Ｅ３", 300),
    ] {
        let said = refusal(text);
        assert!(said.contains("ambiguous between a hexadecimal code"), "{said}");
        assert!(said.ends_with(&format!("write the move as {take}")), "{said}");
    }
    assert_eq!(Game::octal("0.3E3").unwrap_err().to_string(), refusal("0.3E3"));
    assert_eq!(parse_heap("0.3E3"), Ok(300));
}

/// Each would take hours if some part of the text were read again for every other part.
#[test]
fn long_texts_are_read_in_one_pass() {
    let len = scaled(2_000, 1_000_000);
    for piece in ["9", ".", ". ", "- ", "-", "to", "(", "\"", "_", "e", "or ", "1..=", "0."] {
        refusal(&format!("1,{}x", piece.repeat(len)));
        assert!(parse_heap(&format!("1{}x", piece.repeat(len))).is_err());
    }
    let dots: String = (4..len).map(|k| format!("...{}", 2 * k)).collect();
    assert_eq!(read(&format!("2,4,6{dots}")), read(&format!("2,4,6,...,{}", 2 * len - 2)));
    assert_eq!(read(&format!("1{}3", " ".repeat(len))), read("1,3"));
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
    for text in ["0.77", ".77", "0·77", "·77", "0⋅77", "0・77", "0.7700", "\u{feff} 0.77\r\n"]
    {
        assert_eq!((read(text), Game::octal(text)), (Game::KAYLES, Ok(Game::KAYLES)));
    }
    assert_eq!([read("4."), read("4.00")].map(|game| game.to_string()), ["4.0", "4.0"]);
    let fixed = |code| FixedValues::<16>::octal(code).unwrap().period().length();
    assert_eq!(["0.33", "0·33", "0⋅33"].map(fixed), [3; 3]);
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
        ("1,3,5,...", "`...`: the dots have no end"),
        ("1,3,5...", "`...`: the dots have no end"),
        ("all but 2,4,6,…", "`…`: the dots have no end"),
        (
            "1,3,5,...,10",
            "`10`: the end is not on the step: the moves go up by 2, and the last below it is 9",
        ),
        ("1,3,5,...,3", "`3`: the end is below 5"),
        ("1,2,3,...,2", "`2`: the end is below 3"),
        ("1,2,...,0", "`0`: a move of 0"),
        ("1,2,...,n", "`n`: not a number"),
        ("1,2,…n", "`n`: not a number"),
        ("1,4,9,...,n^2", "`n^2`: not a number"),
        ("1..=n", "`n`: not a number"),
        ("1 to k", "`k`: not a number"),
        ("1,3,4 stones", "`stones`: not a number"),
        ("1,2 or", "`or`: not a number"),
        ("1,3,5,...,999999999999", "more than 4194304 moves"),
        ("10,9,8,...,1", "`...`: the dots are ambiguous; put three or more moves that rise evenly"),
        ("1...10", "`1...10`: readers disagree on whether 10 is in the range"),
        ("1,4...10", "`4...10`: readers disagree on whether 10 is in the range"),
        ("1,2,3..10", "`3..10`: readers disagree on whether 10 is in the range"),
        ("..3", "`..3`: a range needs a number at each end"),
        ("2,3,5,7,...,97", "`...`: the dots are ambiguous"),
        ("1,1,2,3,...", "`...`: the dots are ambiguous"),
        ("1,4,9...", "`9...`: the dots are ambiguous"),
        ("1\u{202f}500", "`1\\u{202f}500`: ambiguous between one number and two"),
        ("1\u{a0}500", "`1\\u{a0}500`: ambiguous between one number and two"),
        ("2, 1\u{2009}500", "`1\\u{2009}500`: ambiguous between one number and two"),
        ("1\n3\n\"1,500\"\n", "`\\\"1,500`: ambiguous between one number and two"),
        ("\"1,500\",3", "`1,500\\\"`: ambiguous between one number and two"),
        ("powers of 3", "`powers of 3`: not a number or a game"),
        ("1e9 +7", "`1e9 +7`: ambiguous between a sum and two moves"),
        ("1e9 + 7", "`1e9 +`: ambiguous between a sum and two moves"),
        ("2^10-1", "`2^10-1`: ambiguous between a range and a difference; write the move as 1023"),
        ("0,77", "`0,77`: an octal code needs a point"),
        ("0.3F", "`0.3F`: hexadecimal codes are not supported"),
        ("1, 5 -", "`5 -`: a range needs a number at each end"),
        ("8.F", "`8.F`: hexadecimal codes are not supported"),
        ("1 .. 3", "`1 .. 3`: readers disagree on whether 3 is in the range"),
        ("1 4 ... 100", "`...`: the dots are ambiguous"),
        ("1..=3..=5", "`..=5`: a range needs a number at each end"),
        ("１，２．５", "`2.5`: a number of stones cannot be fractional"),
        ("0.[7]", "`0.[7]`: repeating codes are not supported"),
        ("0.[30]", "`0.[30]`: repeating codes are not supported"),
        ("0.1[3]", "`0.1[3]`: repeating codes are not supported"),
        ("4.[3]", "`4.[3]`: repeating codes are not supported"),
        ("4!.3", "`4!.3`: codes with a ! are not supported"),
        ("0.7!7", "`0.7!7`: codes with a ! are not supported"),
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
fn a_sequence_may_repeat_a_move() -> Result<(), Error> {
    let repeating = Game::sequence([1, 1, 2, 2, 2, 7])?.values(40)?;
    assert!(repeating.iter().eq(Game::subtraction([1, 2, 7])?.values(40)?.iter()));
    Ok(())
}

#[test]
#[ignore = "slow"]
fn a_sequence_that_is_too_long_says_why() {
    let said =
        |game: Result<Game, Error>| game.unwrap().can_win(10u64.pow(8)).unwrap_err().to_string();
    let stuck =
        "a sequence of moves must increase, but this one still repeats 2 after 4194304 moves";
    assert_eq!(said(Game::sequence([1].into_iter().chain(std::iter::repeat(2)))), stuck);
    assert!(said(Game::sequence(1..)).starts_with("more than 4194304 moves"));
}

#[test]
fn too_many_moves_are_refused_at_once_if_their_number_is_known() {
    assert!(Game::subtraction(1..=10_000_000).unwrap_err().to_string().contains("`Game::range`"));
    for refused in [Game::subtraction(std::iter::repeat(1)), Game::all_but(1..)] {
        assert!(refused.unwrap_err().to_string().starts_with("more than 4194304 moves"));
    }
}

#[test]
#[ignore = "slow"]
fn the_limit_on_moves() {
    let odd = || (1..).step_by(2).filter(|_| true);
    assert!(Game::subtraction(odd().take(Game::MAX_MOVES)).is_ok());
    for refused in [Game::subtraction(odd().take(Game::MAX_MOVES + 1)), Game::subtraction(odd())] {
        assert!(refused.unwrap_err().to_string().starts_with("more than 4194304 moves"));
    }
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

/// Texts made of the pieces of rules, or of any characters.
fn texts() -> impl Strategy<Value = String> {
    let pieces =
        " |,|;|{|}|[|]|.|·|e|^|_|+|-|~|!|…|１|．|0|3|4|to|or|all but|..|...|..=|、|\u{feff}";
    let piece = prop_oneof![
        1 => (0..1000u32).prop_map(|number| number.to_string()),
        2 => sample::select(Vec::from_iter(pieces.split('|'))).prop_map(str::to_owned),
    ];
    let character = prop_oneof![proptest::char::range('\0', '\x7f'), any::<char>()];
    prop_oneof![
        collection::vec(piece, 0..10).prop_map(String::from_iter),
        collection::vec(character, 0..=40).prop_map(String::from_iter),
    ]
}

proptest! {
    #![proptest_config(seeded(scaled(1000, 100_000)))]

    #[test]
    fn any_text_is_refused_or_reads_back(text in texts()) {
        match text.parse::<Game>() {
            Ok(game) => prop_assert_eq!(read(&game.to_string()), game),
            Err(error) => prop_assert!(matches!(error, Error::Rule(_)) && !error.to_string().is_empty()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(scaled(500, 50_000)))]

    #[test]
    fn any_set_reads_back(
        moves in collection::vec(prop_oneof![1..20u64, 1u64.., u64::MAX - 3..], 1..=11),
    ) {
        let (set, all_but) = (Game::subtraction(&moves)?, Game::all_but(&moves)?);
        prop_assert_eq!(&read(&set.to_string()), &set);
        prop_assert_eq!(read(&format!("{moves:?}")), set);
        prop_assert_eq!(read(&all_but.to_string()), all_but);
    }

    #[test]
    fn any_code_prints_as_it_was_read(code in r"[04]\.[0-7]{0,20}[1-7]") {
        prop_assert_eq!(read(&code).to_string(), code);
    }
}
