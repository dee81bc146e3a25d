//! A table in text is read as it is meant, or refused with the true cause.

use std::ops::RangeInclusive;

use nim_game::{Error, Game, Guess};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::cases::{scaled, seeded};

fn read(first: Option<u64>, last: Option<u64>, text: &str) -> Result<Guess, Error> {
    match last {
        Some(last) => Guess::from_text_with_last(first, last, text),
        None => Guess::from_text(first, text),
    }
}

/// Every way to give the ends of `heaps`, or to leave them out.
fn ends(heaps: &RangeInclusive<u64>) -> [(Option<u64>, Option<u64>); 4] {
    let (first, last) = (Some(*heaps.start()), Some(*heaps.end()));
    [(None, None), (first, None), (None, last), (first, last)]
}

/// The ends that a table is read with.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    First,
    Both,
}

/// Checks that `text` gives `expected` with the ends that it needs, and asks for them without.
#[track_caller]
fn assert_read(text: &str, needs: Needs, expected: Result<Guess, Error>) {
    let expected = expected.unwrap();
    for (first, last) in ends(&expected.heaps()) {
        let request = match needs {
            Needs::First if first.is_none() => "give its first heap",
            Needs::Both if first.and(last).is_none() => "its first heap and its last heap",
            _ => {
                assert_eq!(read(first, last, text).as_ref(), Ok(&expected), "{first:?}\n{text}");
                continue;
            }
        };
        assert_error(read(first, last, text), request, text);
    }
}

#[track_caller]
fn assert_error(result: Result<Guess, Error>, cause: &str, text: &str) {
    match result {
        Err(Error::Rule(error)) => assert!(error.to_string().contains(cause), "{error}\n{text}"),
        other => panic!("{other:?}\n{text}"),
    }
}

#[test]
fn tables_as_people_save_them() {
    let file = |name: &str| {
        let path = format!("{}/tests/fixtures/tables/{name}", env!("CARGO_MANIFEST_DIR"));
        encoding_rs::UTF_8.decode(&std::fs::read(path).unwrap()).0.into_owned()
    };
    let a = || (0..70).map(|n| [0, 1, 0, 1, 2, 3, 2][n % 7]);
    let a_values = Guess::from_values(0, a());
    let a_outcomes = Guess::from_outcomes(0, a().map(|value| value != 0));
    let b_values = Guess::from_values(1, (1..=70).map(|n| [0, 0, 1, 1, 0, 2, 1][n % 7]));
    for (name, needs, expected) in [
        ("from-heap-1.txt", Needs::First, &b_values),
        ("index-and-coins.csv", Needs::Nothing, &b_values),
        ("pairs-on-one-line.txt", Needs::Nothing, &a_values),
        ("pandas-series.csv", Needs::Nothing, &a_values),
        ("pandas-printed.txt", Needs::Nothing, &a_values),
        ("colon-pairs.txt", Needs::Nothing, &a_values),
        ("powershell.txt", Needs::Nothing, &a_values),
        ("excel-cp1252.csv", Needs::Nothing, &a_values),
        ("numpy-repr.txt", Needs::Both, &a_values),
        ("numpy-scalars.txt", Needs::Both, &a_values),
        ("win-as-ones.csv", Needs::Nothing, &a_outcomes),
        ("won-lost.txt", Needs::Nothing, &a_outcomes),
    ] {
        assert_read(&file(name), needs, expected.clone());
    }
    for (name, last, cause) in [
        ("pandas-series-no-index.csv", 69, "has 71 values"),
        ("pandas-grid-no-index.csv", 69, "has 80 values"),
        ("moves-echoed-first.txt", 69, "has 73 values"),
        ("rows-led-by-heap.txt", 69, "has 80 values"),
        ("losing-heaps.txt", 296, "has 86 values"),
        ("losing-heaps.txt", 299, "has 86 values"),
    ] {
        for (first, last) in ends(&(0..=last)) {
            let cause = if first.and(last).is_some() { cause } else { "its last heap" };
            assert_error(read(first, last, &file(name)), cause, name);
        }
    }
    for (first, last) in ends(&(0..=69)) {
        let name = "second-player-wins.csv";
        assert_error(read(first, last, &file(name)), UNTRUSTED, name);
    }
}

const UNTRUSTED: &str = "does not say which entries are wins";

#[test]
fn text_as_programs_print_it() {
    let each = |row: &dyn Fn(u64, u64) -> String| (1..=60).map(|n| row(n, n % 4)).collect();
    let list: Vec<u64> = (1..=60).map(|n| n % 4).collect();
    let values: [(Needs, String); 19] = [
        (Needs::First, each(&|_, g| format!("{g} "))),
        (Needs::Both, each(&|_, g| format!("{g},\r\n"))),
        (Needs::Both, each(&|_, g| format!("{g}.0\r"))),
        (Needs::First, format!("\u{feff}{list:?}")),
        (Needs::First, format!("```json\n// values\n{list:#?}\n```")),
        (Needs::Both, format!("{:?}", list.chunks(7).collect::<Vec<_>>())),
        (Needs::Nothing, "# A010873\n\n".to_owned() + &each(&|n, g| format!("{n} {g}\n"))),
        (Needs::Nothing, "heap;value\n".to_owned() + &each(&|n, g| format!("\"{n}\";\"{g}\";\n"))),
        (Needs::Nothing, each(&|n, g| format!("{n} -> {g}\n"))),
        (Needs::Nothing, each(&|n, g| format!("{n}:\t{g}\n"))),
        (Needs::Nothing, format!("{{{}}}", each(&|n, g| format!("{n}: {g}, ")))),
        (Needs::Nothing, format!("{:?}", (1..).zip(&list).collect::<Vec<_>>())),
        (Needs::Nothing, format!("{:#?}", (1..).zip(&list).collect::<Vec<_>>())),
        (Needs::Nothing, each(&|n, g| format!("{n}: Nimber({g})\n"))),
        (Needs::Nothing, "Moves: 1 3\n60\n".to_owned() + &each(&|n, g| format!("{n} {g}\n"))),
        (Needs::First, "value\n".to_owned() + &each(&|_, g| format!("{g}\n"))),
        (Needs::Both, format!("sg = {list:?}")),
        (Needs::Both, format!("array({list:?}, dtype=uint8)")),
        (Needs::Both, format!("[{}]", each(&|_, g| format!("Nimber({g}), ")))),
    ];
    for (needs, text) in values {
        assert_read(&text, needs, Guess::from_values(1, &list));
    }
    let outcomes: [(Needs, String); 6] = [
        (Needs::First, each(&|_, g| if g == 0 { "L" } else { "W" }.into())),
        (Needs::First, each(&|_, g| if g == 0 { "'Lose'\n" } else { "'Win', " }.into())),
        (Needs::First, each(&|_, g| format!("{} ", g != 0))),
        (Needs::First, each(&|_, g| format!("{}\n", g != 0))),
        (Needs::Nothing, "n,win\n".to_owned() + &each(&|n, g| format!("{n},{}\n", g != 0))),
        (
            Needs::Nothing,
            each(&|n, g| format!("{n} {}\n", if g == 0 { "SECOND" } else { "FIRST" })),
        ),
    ];
    for (needs, text) in outcomes {
        assert_read(&text, needs, Guess::from_outcomes(1, list.iter().map(|&value| value != 0)));
    }
}

#[test]
fn unclear_text_is_refused_with_its_cause() {
    let three_columns: String = (0..50).map(|n| format!("{n} {} 1\n", n % 3)).collect();
    for (text, cause) in [
        ("", "the table has no values"),
        ("0 1 2\n3 x", "`x`: on line 2, this is not a number"),
        ("[0, 1, 2, ..., 7]", "give the whole table"),
        ("sg = [0, 1, 2]", "`sg`: on line 1"),
        ("NaN\n1\n2", "`NaN`: on line 1"),
        ("-1\n1\n2", "cannot be negative"),
        ("Bob\nAlice\nAlice", "`Bob`: on line 1"),
        ("0 1 -1", "cannot be negative"),
        ("0 1 2.5", "not a whole number"),
        ("0 1 18446744073709551616", "below 2^64"),
        ("012012012", "leading zero"),
        ("998 999 1,000", "do not group their digits"),
        ("0,1,,3", "`3`: on line 1, a cell could be missing"),
        ("0 1 2 W", "mixed"),
        ("0 0\n1 1\n3 0", "`3`: on line 3, this is read as a heap, and is not the next"),
        ("0 0\n1 1\n2", "a heap and its value"),
        ("0 0\n1 1\n2 0\n3\n4", "`3`: on line 4"),
        ("0: 0 1: 1 2: 2 3:", "a heap and its value"),
        ("1 1\n2 0", "another heap than the first heap given"),
        ("[1] 0 1 2", "be no entry"),
        ("10\n0 1 0 1 0 1 0 1 0 1", "could be a heading"),
        (&three_columns, "could be a heading"),
    ] {
        let error = Guess::from_text(Some(0), text).unwrap_err();
        assert!(matches!(error, Error::Rule(_)), "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

/// A row for each of the heaps 0 to 39, given the heap, its value n mod 4, and whether it wins.
fn rows(row: impl Fn(u64, u64, bool) -> String) -> String {
    (0..40).map(|n| row(n, n % 4, n % 4 != 0)).collect()
}

fn values() -> Result<Guess, Error> {
    Guess::from_values(0, (0..40).map(|n| n % 4))
}

fn outcomes() -> Result<Guess, Error> {
    Guess::from_outcomes(0, (0..40).map(|n| n % 4 != 0))
}

/// Checks that a table of the heaps 0 to 39 is refused for `cause`, whatever ends are given.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    for (first, last) in ends(&(0..=39)) {
        assert_error(read(first, last, text), cause, text);
    }
}

/// Checks that a list of the heaps 0 to 39 is refused: for `cause` with its first heap alone.
#[track_caller]
fn assert_doubted(text: &str, cause: &str) {
    assert_refused(text, "");
    assert_error(read(Some(0), None, text), cause, text);
}

#[test]
fn the_ends_must_be_those_of_the_table() {
    let (list, pairs) = (rows(|_, g, _| format!("{g} ")), rows(|n, g, _| format!("{n} {g}\n")));
    for (first, last) in [(0, 38), (0, 40), (1, 39), (50, 10), (0, u64::MAX)] {
        assert_error(read(Some(first), Some(last), &list), "has 40 values", &list);
    }
    assert_error(read(Some(u64::MAX), Some(u64::MAX), &list), "runs past the last heap", &list);
    assert_error(read(None, Some(40), &pairs), "than the last heap given", &pairs);
    assert_error(read(Some(1), None, &pairs), "than the first heap given", &pairs);
}

#[test]
fn heaps_are_never_taken_for_values() {
    let list = rows(|_, g, _| format!("{g} "));
    for text in [
        rows(|n, g, _| format!("{n} {g} ")),
        rows(|n, g, _| format!("{g},{n},")),
        rows(|n, g, wins| format!("{n} {g} {} ", u8::from(wins))),
        rows(|n, g, _| if n % 5 == 0 { format!("{n} {g} ") } else { format!("{g} ") }),
        rows(|n, _, wins| if wins { String::new() } else { format!("{n} ") }),
        rows(|n, _, _| format!("{n} ")) + &list,
        format!("40 {list}"),
        format!("39 {list}"),
    ] {
        assert_doubted(&text, "could be heaps");
    }
    // Values that do count up are read once the count shows it.
    let nim = rows(|n, _, _| format!("{n} "));
    assert_read(&nim, Needs::Both, Guess::from_values(0, 0..40));
    assert_refused(&format!("heap\n{nim}"), "seem to be heaps");
    assert_refused(&format!("losing_heaps = {nim}"), "seem to be heaps");
    let lasker = (0..80u64).map(|n| [n.saturating_sub(1), n, n, n + 1][n as usize % 4]);
    let text = format!("{:?}", Vec::from_iter(lasker.clone()));
    assert_read(&text, Needs::First, Guess::from_values(0, lasker));
}

#[test]
fn a_heading_is_never_taken_for_an_entry() {
    let booleans = rows(|_, _, wins| format!("{wins}\n"));
    let letters = rows(|_, _, wins| if wins { "W\n" } else { "L\n" }.into());
    let words = rows(|_, _, wins| if wins { "win\n" } else { "lose\n" }.into());
    let digits = rows(|_, _, wins| format!("{}\n", u8::from(wins)));
    for (heading, table) in [
        ("win", &booleans),
        ("W", &booleans),
        ("first wins", &booleans),
        ("Does the first player win?", &booleans),
        ("# win", &booleans),
        ("\"Winning\",", &letters),
        ("result", &letters),
        ("can_win", &words),
        ("win", &digits),
    ] {
        assert_read(&format!("{heading}\n{table}"), Needs::First, outcomes());
    }
    for heading in ["Result\n------", "Who wins: first or second"] {
        assert_read(&format!("{heading}\n{letters}"), Needs::Both, outcomes());
    }
    assert_read(&words, Needs::Both, outcomes());
    for heading in ["Win", "wins", "lose"] {
        assert_doubted(&format!("{heading}\n{words}"), "on line 1, this line could be a heading");
    }
    let column = rows(|_, g, _| format!("{g}\n"));
    for heading in ["0", "40", "1 3 4", "Moves: 1, 2, 3"] {
        assert_doubted(&format!("{heading}\n{column}"), "its last heap");
    }
}

#[test]
fn a_name_over_true_and_false_must_say_who_wins() {
    let spellings: [fn(bool) -> String; 3] = [
        |it| it.to_string(),
        |it| u8::from(it).to_string(),
        |it| if it { "Yes" } else { "No" }.into(),
    ];
    for spell in spellings {
        let layouts = |name: &str, true_if: bool| {
            let each = |row: &dyn Fn(u64, String) -> String| {
                rows(|n, _, wins| row(n, spell(wins == true_if)))
            };
            [
                format!("n,{name}\n{}", each(&|n, it| format!("{n},{it}\n"))),
                format!("{name};heap\n{}", each(&|n, it| format!("{it};{n}\n"))),
                format!("{name}\n{}", each(&|n, it| format!("{n} {it}\n"))),
                format!("{name}\n{}", each(&|_, it| format!("{it}\n"))),
                format!("{name} = [{}]", each(&|_, it| format!("{it}, "))),
                format!("{name} = {{{}}}", each(&|n, it| format!("{n}: {it}, "))),
                format!("n {}\n{name} {}", each(&|n, _| format!("{n} ")), each(&|_, it| it + " ")),
                each(&|n, it| format!("{name}[{n}] = {it}\n")),
                each(&|n, it| format!("n={n} {name}={it}\n")),
            ]
        };
        let wins = ["win", "can_win", "canWinNim", "first_player_wins"].map(|name| (name, true));
        let losses = ["lose", "losses", "isLoss", "is_losing", "cold"].map(|name| (name, false));
        for (name, true_if) in wins.into_iter().chain(losses) {
            for text in layouts(name, true_if) {
                assert_eq!(read(Some(0), Some(39), &text), outcomes(), "{text}");
            }
        }
        for name in ["second_player_wins", "bobWins", "not_win", "!win", "dp", "result", "player"] {
            for text in layouts(name, false) {
                assert_refused(&text, UNTRUSTED);
            }
        }
    }
    let series = rows(|n, _, wins| format!("{n}  {wins}\n"));
    assert_read(&format!("{series}dtype: bool"), Needs::Nothing, outcomes());
    assert_refused(&format!("{series}Name: second_wins, dtype: bool"), UNTRUSTED);
    let losses = rows(|n, _, wins| format!("{n} {}\n", u8::from(!wins)));
    assert_read(&format!("# n lose\n{losses}"), Needs::Nothing, outcomes());
    assert_refused(&format!("# n second_wins\n{losses}"), UNTRUSTED);
    let under = |name: &str, entry: fn(u64) -> u64| {
        format!("n,{name}\n{}", rows(|n, _, _| format!("{n},{}\n", entry(n))))
    };
    let parity = Guess::from_values(0, (0..40).map(|n| n % 2));
    assert_read(&under("sg", |n| n % 2), Needs::Nothing, parity);
    assert_read(&under("dp", |n| n % 4), Needs::Nothing, values());
    assert_refused(&under("sg == 0", |n| n % 2), UNTRUSTED);
    assert_refused(&under("winner", |n| 2 - n % 2), UNTRUSTED);
    assert_refused(&under("winning move", |n| n % 4), "heaps or moves");
}

#[test]
fn a_heading_over_w_and_l_may_say_that_they_are_the_other_players() {
    let letter = |wins| if wins { 'W' } else { 'L' };
    let columns = rows(|n, _, wins| format!("{n},{}\n", letter(wins)));
    let column = rows(|_, _, wins| format!("{}\n", letter(wins)));
    for name in ["second_player_wins", "opponent", "is_losing"] {
        assert_refused(&format!("n,{name}\n{columns}"), UNTRUSTED);
        assert_refused(&format!("{name}\n{column}"), UNTRUSTED);
    }
    for name in ["result", "first_player_wins"] {
        assert_read(&format!("n,{name}\n{columns}"), Needs::Nothing, outcomes());
    }
}

#[test]
fn an_entry_is_never_dropped() {
    let cells = ["#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "\"\"", "''", ",", "NaN", "<NA>"];
    for cell in cells.into_iter().chain(["n/a", "-inf", "?", "-", "...", "oops"]) {
        for heap in [0, 1, 7] {
            for name in ["value", "win"] {
                let entry =
                    |g: u64| if name == "win" { (g != 0).to_string() } else { g.to_string() };
                let row = |n, g, _| if n == heap { cell.to_owned() } else { entry(g) } + "\n";
                assert_doubted(&format!("{name}\n{}", rows(row)), "on line");
            }
        }
    }
    for (cell, end) in [("", "\n"), ("", "\r\n"), (" ", "\n"), ("####", "\n"), ("", "\n\n")] {
        for heap in [0, 1, 2, 7] {
            let row = |n, g: u64, _| if n == heap { cell.to_owned() } else { g.to_string() } + end;
            assert_doubted(&format!("value{end}{}", rows(row)), "on line");
        }
    }
    for row in ["0,1,####,3", "0,1,2,####", "0\t####\t2\t3"] {
        assert_doubted(&format!("{row}\n{}", "0,1,2,3\n".repeat(9)), "`####`: on line 1");
    }
    for separator in [",", ", ", ";", "\t", " | "] {
        for heap in [0, 1, 9, 10, 19, 20] {
            let cell = |n: u64| if n == heap { "" } else { ["L", "W", "W", "W"][n as usize % 4] };
            for width in [10, 40] {
                let line = |n| (n..n + width).map(cell).collect::<Vec<_>>().join(separator) + "\n";
                let text: String = (0..40).step_by(width as usize).map(line).collect();
                assert_doubted(&text, "could be missing");
            }
        }
    }
    let rest = "L W W W\n".repeat(9);
    assert_doubted(&format!("L ? W W\n{rest}"), "`?`: on line 1");
    assert_doubted(&format!("x W W W\n{rest}"), "`x`: on line 1");
    assert_doubted(&format!("LWWWLxWW\n{rest}"), "`LWWWLxWW`: on line 1");
    assert_doubted(&format!("0,1,2,#REF!,0\n{}", "1,2,3,0\n".repeat(9)), "`#REF!`: on line 1");
    assert_doubted(&format!("0 1 \"\" 3\n{}", "0 1 2 3\n".repeat(9)), "could be missing");
    for row in ["0", "0 NaN", "NaN 0", "0 0\n1"] {
        let start = row.lines().count() as u64;
        let rest = rows(|n, g, _| if n < start { String::new() } else { format!("{n} {g}\n") });
        assert_refused(&format!("{row}\n{rest}"), "on line");
    }
}

#[test]
fn empty_cells_of_the_layout_are_no_entries() {
    for text in [
        rows(|_, g, _| format!("{g},,\n")),
        rows(|_, g, _| format!(",{g}\n")),
        rows(|_, g, _| format!("{g}\n\n")),
        format!("\n\n{}\n\n", rows(|_, g, _| format!("{g}\n"))),
        rows(|_, g, _| format!("{}{g}\n", if g == 0 { "\n# a period\n" } else { "" })),
        "0 1 2 3\n0 1 2 3\n\n".repeat(5),
        rows(|_, g, _| format!("\t{g}\n")),
        rows(|_, g, _| format!("| {g} |\n")),
        rows(|_, g, _| format!("{g} #a comment\n")) + ",\n\"\"\n",
        rows(|n, g, _| {
            format!("{}{g}{}", if n > 0 { "," } else { "" }, ["", "\n"][g as usize / 3])
        }),
        rows(|n, g, _| format!("{g}{}", if n % 7 == 6 { ",\n" } else { ", " })),
        "########\n#A010873\n########\n".to_owned() + &rows(|_, g, _| format!("{g}\n")),
        "Grundy values by heap\n----\n".to_owned() + &"0 1 2 3\n".repeat(10),
        format!("{:#?}", [[0, 1, 2, 3]; 10]),
    ] {
        assert_read(&text, Needs::Both, values());
    }
    assert_read(&rows(|_, g, _| format!("{g}\t\t")), Needs::First, values());
}

#[test]
fn the_crate_reads_its_own_tables() {
    let game = Game::subtraction([1, 3, 4]).unwrap();
    let (values, outcomes) = (game.values(200).unwrap(), game.outcomes(200).unwrap());
    // The last band of 0..=72 has one heap.
    for (first, last) in [(0, 33), (0, 72), (1, 200)] {
        let heaps = || first..=last;
        let text = values.table(heaps()).unwrap().to_string();
        let expected = Guess::from_values(first, heaps().map(|n| values.value(n).unwrap()));
        assert_eq!(Guess::from_text(None, &text), Ok(expected.unwrap()), "{text}");
        let text = outcomes.table(heaps()).unwrap().to_string();
        let expected = Guess::from_outcomes(first, heaps().map(|n| outcomes.can_win(n).unwrap()));
        assert_eq!(Guess::from_text(None, &text), Ok(expected.unwrap()), "{text}");
    }
    let b_file = rows(|n, _, _| format!("{n} {}\n", n % 2));
    let parity = Guess::from_values(0, (0..40).map(|n| n % 2));
    assert_read(&format!("# The Grundy values of the game 1\n{b_file}"), Needs::Nothing, parity);
    let text = values.table(0..=80).unwrap().to_string();
    let assert_refused = |text: &str, cause| assert_error(read(None, None, text), cause, text);
    assert_refused(&text.replacen("  L", "", 1), "contradicts the value");
    assert_refused(&text.replacen(" 23\n", "\n", 1), "longer than another of its band");
    assert_refused(&text.replacen("24", "25", 1), "`25`: on line 5, this is read as a heap");
    assert_refused(&text[..text.rfind('\n').unwrap()], "a line is missing");
    let heaps = rows(|n, _, _| format!("{n} "));
    assert_doubted(&format!("{heaps}\n{}", "0 1 2 3 ".repeat(10)), "could be a heading");
}

#[test]
fn labels() {
    for text in [
        rows(|n, g, _| format!("sg[{n}] = {g}, ")),
        rows(|n, g, _| format!("SG({n})={g}\n")),
        rows(|n, g, _| format!("dp[{n}]={g}{}", if n % 7 == 6 { "\n" } else { " " })),
        rows(|n, g, _| format!("heap {n}: {g}\n")),
        rows(|n, g, _| format!("Grundy value of {n} is {g}\n")),
        rows(|n, g, wins| format!("sg={g} n={n} win={wins}\n")),
        rows(|n, g, _| format!("{{\n  \"heap\": {n},\n  \"value\": {g}\n}},\n")),
        format!("n{}\nG(n){}", rows(|n, _, _| format!(",{n}")), ",0,1,2,3".repeat(10)),
    ] {
        assert_read(&text, Needs::Nothing, values());
    }
    let text = rows(|n, _, wins| format!("win[{n}] = {wins}\n"));
    assert_eq!(Guess::from_text(None, &text), outcomes());
    assert_refused(&text.replace("win[5]", "dp[5]"), "`dp`: on line 6");
    assert_refused(&text.replace("[5] = true", "[5] ="), "an outcome is missing");
    assert_refused(&text.replace("[5]", "[6]"), "on line 6, this is read as a heap");
    assert_doubted(&rows(|n, g, _| format!("f({n}, 1) = {g}\n")), "on line 1");
    let players = rows(|n, _, wins| format!("{n}: {} wins\n", if wins { "Alice" } else { "Bob" }));
    assert_refused(&players, "on line");
}

#[test]
fn columns() {
    let under = |heading: &str, table: String| format!("{heading}\n{table}");
    for text in [
        under("heap,value,result", rows(|n, g, wins| format!("{n},{g},{wins}\n"))),
        under("win sg n", rows(|n, g, wins| format!("{wins} {g} {n}\n"))),
        under("Grundy value\theap size", rows(|n, g, _| format!("{g}\t{n}\n"))),
        under("f(n);n", rows(|n, g, _| format!("{g};{n}\n"))),
        under(",n,sg", rows(|n, g, _| format!("{},{n},{g}\n", n + 1))),
        under("| n | G(n) | note |\n|---|---|---|", rows(|n, g, _| format!("| {n} | {g} | |\n"))),
        under("i,sg,moves", rows(|n, g, _| format!("{n},{g},{}\n", n.min(3)))),
        under("Unnamed: 0,n,sg", rows(|n, g, _| format!("{},{n},{g}\n", n + 1))),
        under("Take 1, 2 or 3\nn sg", rows(|n, g, _| format!("{n} {g}\n"))),
        under("    sg\nn", rows(|n, g, _| format!("{n}   {g}\n"))),
        under("heap value", rows(|n, g, _| format!("{n}: {g}, "))),
    ] {
        assert_read(&text, Needs::Nothing, values());
    }
    let value_first = under("win,n", rows(|n, _, wins| format!("{wins},{n}\n")));
    assert_eq!(Guess::from_text(None, &value_first), outcomes());
    for (text, cause) in [
        (rows(|n, g, wins| format!("{n},{g},{wins}\n")), "mixed"),
        (rows(|n, g, _| format!("{g} {n}\n")), "is not the next"),
        (rows(|n, _, wins| format!("{wins} {n}\n")), "mixed"),
        (under("a,b,c", rows(|n, g, _| format!("{n},{g},{g}\n"))), "the columns are unclear"),
        (under("a,b,n,c", rows(|n, g, _| format!("{g},{g},{n},{g}\n"))), "the columns are unclear"),
        (under("index,tokens,sg", rows(|n, g, _| format!("{n},{},{g}\n", n + 1))), "counts up"),
    ] {
        assert_refused(&text, cause);
    }
    assert_doubted(&rows(|n, g, _| format!("{g} {n} 1\n")), "its last heap");
    assert_refused(&under("heap", rows(|n, _, _| format!("{n}\n"))), "seem to be heaps");
    assert_refused(&under("heap,value", rows(|n, _, _| format!("{n},\n"))), "a cell is empty");
    let remarks = rows(|_, _, wins| format!("{wins},checked\n"));
    assert_refused(&under("result,remarks", remarks), "`false`: on line 2, this is read as a heap");
    assert_doubted("value\n0\n400\n800\n\"1,200\"\n", "its last heap");
}

/// Four tables, each saved in the ways of spreadsheets and of other systems.
#[test]
fn saved_forms() {
    let one_column = |heading: &str, table: String| format!("{heading}\n{table}");
    let tables = [
        (one_column("value", rows(|_, g, _| format!("{g}\n"))), values()),
        (one_column("can_win", rows(|_, _, wins| format!("{wins}\n"))), outcomes()),
        (format!("heap,value\n{}", rows(|n, g, _| format!("{n},{g}\n"))), values()),
        (format!("n,win\n{}", rows(|n, _, wins| format!("{n},{wins}\n"))), outcomes()),
    ];
    for (text, expected) in tables {
        let each_line = |line: &dyn Fn(&str) -> String| text.lines().map(line).collect::<String>();
        let mut forms = vec![
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.replace(',', ";"),
            text.replace(',', "\t"),
            text.replace(',', ", ").to_uppercase(),
            text.replace('\n', "\n  \n"),
            format!("sep=,\n{text},\n,\n"),
            format!("A report\n\"\"\n{text}"),
            format!("# Exported: 2020-07-06\n```csv\n{text}```"),
            each_line(&|line| format!("\"{}\"\n", line.replace(',', "\",\""))),
            each_line(&|line| format!("{line},\n")),
        ];
        if text.contains(',') {
            forms.push(text.replacen('\n', "\n  \n", 2));
            forms.push(text.replacen('\n', "\n-,-\n", 1));
            forms.push(each_line(&|line| format!("{line},checked\n")));
            forms.push(each_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n"));
            for cell in ["", "#DIV/0!", "NaN", "about 0"] {
                assert_refused(&text.replacen("\n0,", &format!("\n{cell},"), 1), "on line 2");
            }
        }
        for form in forms {
            let (first, last) = if text.contains(',') { (None, None) } else { (Some(0), Some(39)) };
            assert_eq!(read(first, last, &form), expected, "{form}");
        }
    }
    for suffix in [".", ".0", ".000000", "E+00", ".000000000000000000e+00"] {
        assert_read(&rows(|_, g, _| format!("{g}{suffix} ")), Needs::First, values());
    }
    assert_refused("0\n1.000\n", "not a whole number");
}

/// Text made of a few parts at a time, so that some of it gets past its first line.
fn scraps() -> impl Strategy<Value = String> {
    let parts =
        "0|1|2|3|W|L| |,|;|:|\n|\n|\r|\t|[|]|(|)|#|.|é|-|->|true|1e19|\"|heap|sg|n|=|win|//";
    let parts: Vec<&str> = parts.split('|').chain(["|", "#N/A", "\u{ff0c}", "```"]).collect();
    let text = |few| prop::collection::vec(select(few), 0..200).prop_map(|parts| parts.concat());
    subsequence(parts, 7).prop_flat_map(text)
}

/// What programs print above a table.
const TITLES: [&str; 9] =
    ["", "0\n", "60\n", "1 3 4\n", "n = 60\n", "Take 1 to 3\n", "value\n", "# 1 2\n", "0,1,2\n"];
/// Ways to print a heap N and its value G.
const ITEMS: [&str; 9] =
    ["G ", "G,", "G\t", "nimber(G), ", "N G ", "N G, ", "N:G ", "(N, G), ", "sg[N] = G; "];

proptest! {
    #![proptest_config(seeded(scaled(400, 20_000)))]

    #[test]
    fn no_text_panics(text in scraps(), first in prop::option::of(0..2u64)) {
        match Guess::from_text(first, &text) {
            Ok(guess) => prop_assert!(guess.can_win(*guess.heaps().end()).is_ok()),
            Err(error) => assert!(matches!(error, Error::Rule(_) | Error::NoPattern { .. })),
        }
    }
}

proptest! {
    #![proptest_config(seeded(scaled(100, 20_000)))]

    #[test]
    fn true_ends_never_give_a_wrong_table(
        mut period in prop::collection::vec(0..4u64, 1..8),
        first in 0..3u64,
        title in select(&TITLES[..]),
        item in select(&ITEMS[..]),
        per_line in select(&[1, 2, 3, 10, 100][..]),
        blank in prop::option::weighted(0.3, 1..59usize),
    ) {
        period.push(3);
        let values: Vec<u64> = period.iter().copied().cycle().take(60).collect();
        // Space alone shows no empty cell, and a number too many makes up for one too few.
        let blank = blank.filter(|_| item != "G " && item != "N G " && title.is_empty());
        let mut text = title.to_owned();
        for (place, (heap, value)) in (first..).zip(&values).enumerate() {
            let value = if blank == Some(place) { String::new() } else { value.to_string() };
            text += &item.replace('G', &value).replace('N', &heap.to_string());
            text += if (place + 1) % per_line == 0 { "\n" } else { "" };
        }
        for (given_first, last) in ends(&(first..=first + 59)) {
            match read(given_first, last, &text) {
                Err(Error::Rule(_)) => {}
                found => prop_assert_eq!(found, Guess::from_values(first, &values), "{}", text),
            }
        }
    }
}
