//! Solutions printed as sentences and as tables.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game};

use crate::text::read;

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
