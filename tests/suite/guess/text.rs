//! A table in text is read as it is meant, or refused with the true cause.

use nim_game::{Error, Game, Guess};

use crate::oracle::numbers_below;

#[test]
fn text_as_programs_print_it() {
    let each = |row: &dyn Fn(u64, u64) -> String| (1..=60).map(|n| row(n, n % 4)).collect();
    let list: Vec<u64> = (1..=60).map(|n| n % 4).collect();
    let values: [(Option<u64>, String); 12] = [
        (Some(1), each(&|_, g| format!("{g} "))),
        (Some(1), each(&|_, g| format!("{g},\r\n"))),
        (Some(1), each(&|_, g| format!("{g}.0\r"))),
        (Some(1), format!("\u{feff}{list:?}")),
        (Some(1), format!("```json\n// values\n{list:#?}\n```")),
        (Some(1), format!("{:?}", list.chunks(7).collect::<Vec<_>>())),
        (None, "# A010873\n\n".to_owned() + &each(&|n, g| format!("{n} {g}\n"))),
        (Some(1), "heap;value\n".to_owned() + &each(&|n, g| format!("\"{n}\";\"{g}\";\n"))),
        (None, each(&|n, g| format!("{n} -> {g}\n"))),
        (None, each(&|n, g| format!("{n}:\t{g}\n"))),
        (None, format!("{{{}}}", each(&|n, g| format!("{n}: {g}, ")))),
        (None, format!("{:?}", (1..).zip(&list).collect::<Vec<_>>())),
    ];
    for (first, text) in values {
        assert_eq!(Guess::from_text(first, &text), Guess::from_values(1, list.clone()), "{text}");
    }
    let outcomes: [String; 4] = [
        each(&|_, g| if g == 0 { "L" } else { "W" }.into()),
        each(&|_, g| if g == 0 { "'Lose'\n" } else { "'Win', " }.into()),
        each(&|_, g| format!("{} ", g != 0)),
        "n,win\n".to_owned() + &each(&|n, g| format!("{n},{}\n", g != 0).to_uppercase()),
    ];
    for text in outcomes {
        let wins = list.iter().map(|&value| value != 0);
        assert_eq!(Guess::from_text(Some(1), &text), Guess::from_outcomes(1, wins), "{text}");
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
        ("0,1,,3", "`3`: on line 1, the value before this one is missing"),
        ("0 1 2 W", "mixed"),
        ("0 0\n1 1\n3 0", "`3`: on line 3, two columns are a heap and its value"),
        ("0 0\n1 1\n2", "one heap and its value"),
        ("0: 0 1: 1 2: 2", "one heap and its value"),
        ("1 1\n2 0", "another heap than the first heap given"),
        ("[1] 0 1 2", "outside the brackets"),
        ("10\n0 1 0 1 0 1 0 1 0 1", "the length of the table"),
        (&three_columns, "start with their heap"),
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

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    match Guess::from_text(None, text) {
        Err(Error::Rule(error)) => assert!(error.to_string().contains(cause), "{error}\n{text}"),
        other => panic!("{other:?}\n{text}"),
    }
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
        ("losing", &booleans),
        ("first wins", &booleans),
        ("\"Winning\",", &letters),
        ("Win", &words),
        ("wins", &words),
        ("win", &digits),
    ] {
        assert_refused(&format!("{heading}\n{table}"), "on line 1, this could be a heading");
    }
    for table in [&booleans, &letters, &words] {
        for heading in [
            "",
            "# win\n",
            "result\n",
            "can_win\n",
            "Result\n------\n",
            "Who wins: first or second\n",
            "Does the first player win?\n",
        ] {
            assert_eq!(Guess::from_text(None, &format!("{heading}{table}")), outcomes());
        }
    }
    // Nim has one loss, so that word never comes again.
    let nim = Guess::from_text(None, &format!("lose\n{}", "win\n".repeat(39)));
    assert_eq!(nim, Guess::from_outcomes(0, (0..40).map(|n| n > 0)));
}

#[test]
fn an_entry_is_never_dropped() {
    let cells = ["#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "\"\"", "''", ",", "NaN", "<NA>"];
    for cell in cells.into_iter().chain(["n/a", "-inf", "?", "-", "...", "oops"]) {
        for heap in [0, 1, 7] {
            for entry in [|g: u64| g.to_string(), |g: u64| (g != 0).to_string()] {
                let row = |n, g, _| if n == heap { cell.to_owned() } else { entry(g) } + "\n";
                let line = heap + 2;
                assert_refused(&format!("value\n{}", rows(row)), &format!("on line {line},"));
            }
        }
    }
    for (cell, end) in [("", "\n"), ("", "\r\n"), (" ", "\n"), ("####", "\n"), ("", "\n\n")] {
        for heap in [0, 1, 2, 7] {
            let row = |n, g: u64, _| if n == heap { cell.to_owned() } else { g.to_string() } + end;
            assert_refused(&format!("value{end}{}", rows(row)), "could be an empty cell");
        }
    }
    for row in ["0,1,####,3", "0,1,2,####", "0\t####\t2\t3"] {
        assert_refused(&format!("{row}\n{}", "0,1,2,3\n".repeat(9)), "`####`: on line 1");
    }
    for separator in [",", ", ", ";", "\t", " | "] {
        for heap in [0, 1, 9, 10, 19, 20] {
            let cell = |n: u64| if n == heap { String::new() } else { (n % 4).to_string() };
            for width in [10, 40] {
                let line = |n| (n..n + width).map(cell).collect::<Vec<_>>().join(separator) + "\n";
                let text: String = (0..40).step_by(width as usize).map(line).collect();
                assert_refused(&text, "the value before this one is missing");
            }
        }
    }
    let rest = "L W W W\n".repeat(9);
    assert_refused(&format!("L ? W W\n{rest}"), "`?`: on line 1");
    assert_refused(&format!("x W W W\n{rest}"), "entries with a mistake");
    assert_refused(&format!("LWWWLxWW\n{rest}"), "`LWWWLxWW`: on line 1");
    assert_refused(&format!("0,1,2,#REF!,0\n{}", "1,2,3,0\n".repeat(9)), "`#REF!`: on line 1");
    assert_refused(&format!("0 1 \"\" 3\n{}", "0 1 2 3\n".repeat(9)), "is missing");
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
        rows(|_, g, _| format!("{g}\t\t")),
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
        assert_eq!(Guess::from_text(None, &text), values(), "{text}");
    }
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
    let text = values.table(0..=80).unwrap().to_string();
    assert_refused(&text.replacen("  L", "", 1), "contradicts the value");
    assert_refused(&text.replacen(" 23\n", "\n", 1), "longer than another of its band");
    assert_refused(&text.replacen("24", "25", 1), "`25`: on line 5, this is not the next heap");
    assert_refused(&text[..text.rfind('\n').unwrap()], "a line is missing");
    let heaps = rows(|n, _, _| format!("{n} "));
    assert_refused(&format!("{heaps}\n{}", "0 1 2 3 ".repeat(10)), "seems to be the heaps");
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
        assert_eq!(Guess::from_text(None, &text), values(), "{text}");
    }
    let text = rows(|n, _, wins| format!("win[{n}] = {wins}\n"));
    assert_eq!(Guess::from_text(None, &text), outcomes());
    assert_refused(&text.replace("win", "lose"), "says which heaps lose");
    assert_refused(
        &text.replace("win[5]", "dp[5]"),
        "`dp`: on line 6, every heap must have the same",
    );
    assert_refused(
        &text.replace("[5] = true", "[5] ="),
        "`5`: on line 6, a heap or a value is missing",
    );
    assert_refused(&text.replace("[5]", "[6]"), "on line 6, this is not the next heap");
    assert_refused(&rows(|n, g, _| format!("f({n}, 1) = {g}\n")), "the columns are unclear");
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
        under("heap value", rows(|n, g, _| format!("{n}: {g}, "))),
    ] {
        assert_eq!(Guess::from_text(None, &text), values(), "{text}");
    }
    let value_first = under("win,n", rows(|n, _, wins| format!("{wins},{n}\n")));
    assert_eq!(Guess::from_text(None, &value_first), outcomes());
    for text in [
        rows(|n, g, wins| format!("{n},{g},{wins}\n")),
        rows(|n, g, _| format!("{g} {n}\n")),
        rows(|n, g, _| format!("{g} {n} 1\n")),
        rows(|n, _, wins| format!("{wins} {n}\n")),
        under("a,b,c", rows(|n, g, _| format!("{n},{g},{g}\n"))),
        under("a,b,n,c", rows(|n, g, _| format!("{g},{g},{n},{g}\n"))),
    ] {
        assert_refused(&text, "the columns are unclear");
    }
    let losing = rows(|n, _, wins| format!("{n},{}\n", !wins));
    for heading in ["n,losing", "n,losses", "n,isLose", "n,isLoss", "n,cold"] {
        assert_refused(&under(heading, losing.clone()), "says which heaps lose");
    }
    assert_refused(&under("is_losing", rows(|_, _, wins| format!("{}\n", !wins))), "heaps lose");
    assert_refused(&under("heap", rows(|n, _, _| format!("{n}\n"))), "values is missing");
    assert_refused(&under("heap,value", rows(|n, _, _| format!("{n},\n"))), "a cell is empty");
    assert_refused(&format!("{:#?}", Vec::from_iter((0..40).map(|n| (n, n % 4)))), "on one line");
    let remarks = rows(|_, _, wins| format!("{wins},checked\n"));
    assert_refused(&under("result,remarks", remarks), "`checked`: on line 2");
    assert_refused("0\n400\n800\n\"1,200\"\n", "do not group its digits");
}

/// Four tables, each saved in the ways of spreadsheets and of other systems.
#[test]
fn saved_forms() {
    let one_column = |heading: &str, table: String| format!("{heading}\n{table}");
    let tables = [
        (one_column("value", rows(|_, g, _| format!("{g}\n"))), values()),
        (one_column("result", rows(|_, _, wins| format!("{wins}\n"))), outcomes()),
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
            assert_eq!(Guess::from_text(None, &form), expected, "{form}");
        }
    }
    for suffix in [".", ".0", ".000000", "E+00", ".000000000000000000e+00"] {
        assert_eq!(Guess::from_text(None, &rows(|_, g, _| format!("{g}{suffix}\n"))), values());
    }
    assert_refused("0\n1.000\n", "not a whole number");
}

#[test]
fn no_text_panics() {
    let parts = "0|1|2|3|W|L| |,|;|:|\n|\n|\r|\t|[|]|(|)|#|.|é|-|->|true|1e19|\"|heap|sg|n|=|win";
    let parts: Vec<&str> = parts.split('|').chain(["|", "#N/A", "\u{ff0c}"]).collect();
    let mut below = numbers_below(292);
    for _ in 0..400 {
        // A few parts at a time, so that some texts get past their first line.
        let few: Vec<&str> = (0..7).map(|_| parts[below(parts.len() as u64) as usize]).collect();
        let text: String = (0..below(200)).map(|_| few[below(7) as usize]).collect();
        match Guess::from_text(None, &text) {
            Ok(guess) => assert!(guess.can_win(*guess.heaps().end()).is_ok(), "{text}"),
            Err(error) => assert!(matches!(error, Error::Rule(_) | Error::NoPattern { .. })),
        }
    }
}
