//! The lines and exit statuses that scripts rely on.

use std::io::{self, Read, Write};

use super::{command, run};

/// The exit status and standard error of a command line.
fn guess_into(line: &str, input: impl Read, out: &mut impl Write) -> (u8, String) {
    let mut err = Vec::new();
    match command().try_get_matches_from(["guess"].into_iter().chain(line.split_whitespace())) {
        Ok(matches) => (run(&matches, input, out, &mut err), String::from_utf8(err).unwrap()),
        Err(error) => (error.exit_code() as u8, error.to_string()),
    }
}

/// The exit status, standard output and standard error.
fn guess(line: &str, input: impl Read) -> (u8, String, String) {
    let mut out = Vec::new();
    let (status, err) = guess_into(line, input, &mut out);
    (status, String::from_utf8(out).unwrap(), err)
}

fn doubles() -> String {
    (0..50).map(|n| format!("{n} {}\n", 2 * n)).collect()
}

#[test]
fn answers() {
    for (line, table, end) in [
        ("--first 0 --last 59", "0 1 2\n".repeat(20), "period 3; heaps 0 to 2 are 0 1 2\n"),
        ("--first 0 --at 1e18 --at 5", "0,1,2,".repeat(20), "\nvalue 1\nvalue 2\n"),
        ("--last 49 --at 10^18", doubles(), "\nvalue 2000000000000000000\n"),
        ("--first 1 --at 1e18 --at 5", "WWWL".repeat(10), "\nvalue L\nvalue W\n"),
    ] {
        let (status, out, err) = guess(line, table.as_bytes());
        assert_eq!((status, &*err), (0, ""), "{line}");
        assert!(out.starts_with("unproved") && out.ends_with(end), "{line}: {out}");
    }
}

#[test]
fn tables_in_other_encodings() {
    for table in [
        &include_bytes!("../../tests/fixtures/tables/powershell.txt")[..],
        include_bytes!("../../tests/fixtures/tables/excel-cp1252.csv"),
    ] {
        let (status, out, err) = guess("--at 705", table);
        assert!(status == 0 && out.ends_with("0 1 0 1 2 3 2\nvalue 3\n"), "{out}{err}");
    }
}

#[test]
fn source() {
    let (status, out, _) = guess("--source c++", doubles().as_bytes());
    assert!(
        status == 0 && out.starts_with("// unproved") && out.contains("return n * 2;"),
        "{out}"
    );
    let (status, out, _) = guess("--source python --prefix even_", doubles().as_bytes());
    assert!(status == 0 && out.contains("def even_grundy(") && out.contains("def even_can_win("));
}

#[test]
fn no_pattern_is_status_1() {
    let (status, out, err) = guess("--first 0 --at 5", &b"0 1 0 1 2"[..]);
    assert_eq!((status, &*out), (1, "no pattern\n"));
    assert!(err.contains("a table of 5 heaps"), "{err}");
}

#[test]
fn refusals() {
    for (line, table, status, cause) in [
        ("", Vec::new(), 2, "no values"),
        ("", b"0 1\n2 3\n".into(), 2, "on line 2"),
        ("", b"0 0\n1 1\n2 \xff0".into(), 2, "on line 3"),
        ("", "WWWL".repeat(10).into(), 2, "give its first heap (--first)"),
        ("--last 40", "WWWL".repeat(10).into(), 2, "give its first heap (--first)"),
        ("--first 0", "0\n1\n".repeat(20).into(), 2, "its last heap (--last)"),
        ("--first 0 --last 40", "0\n1\n".repeat(20).into(), 2, "has 40 values"),
        ("--source java", doubles().into(), 2, "rust, cpp or python"),
        ("--source rust --prefix 2x", doubles().into(), 2, "not a prefix"),
        ("--prefix odd_", doubles().into(), 2, "--source"),
        ("--at -1", doubles().into(), 2, "negative"),
        ("--first 1 --at 0", "WWWL".repeat(10).into(), 2, "before the start"),
        ("--at 1e19", doubles().into(), 1, "does not fit"),
    ] {
        let (code, out, err) = guess(line, &table[..]);
        assert!(code == status && err.contains(cause) && out.is_empty(), "{line}: {code} {err}");
    }
}

#[test]
fn an_endless_input_is_refused() {
    let (status, _, err) = guess("", io::repeat(b' '));
    assert!(status == 2 && err.contains("longer than 32 MiB"), "{err}");
}

#[test]
fn closed_pipes_end_it_quietly() {
    let (reader, mut closed) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(guess_into("", doubles().as_bytes(), &mut closed), (0, String::new()));
    let matches = command().get_matches_from(["guess"]);
    assert_eq!(run(&matches, io::empty(), &mut io::sink(), &mut closed), 2);
}
