//! The lines and exit statuses that scripts rely on.

use std::io::{self, Write};

use super::{args, run};

/// The exit status and standard error of a command line.
fn solve_into(line: &str, out: &mut impl Write) -> (u8, String) {
    let words = ["solve"].into_iter().chain(line.split(' '));
    let mut err = Vec::new();
    match args::command().try_get_matches_from(words) {
        Ok(matches) => (run(&matches, out, &mut err), String::from_utf8(err).unwrap()),
        Err(error) => (error.exit_code() as u8, error.to_string()),
    }
}

#[test]
fn answers() {
    for (line, start) in [
        (
            "1,3,4 period",
            "preperiod 0, period 7\nthe player to move loses exactly when n mod 7 is 0 or 2\n",
        ),
        ("1,4,10 period", "preperiod 16, period 11\n"),
        ("1,4,10 period --outcomes", "preperiod 11, period 11\n"),
        ("--seconds 9.5 0.77 period --memory 1MiB", "preperiod 71, period 12\n"),
        ("1,3,4 values 8", "0 1 0 1 2 3 2 0 1\n"),
        ("grundy values 0", "0\n"),
        ("squares losing 1_000_000", "13952\n"),
        ("1..=3 losing 10^18", "250000000000000001\n"),
        ("nim move 5 7 9", "win\nleave 5 7 2\n"),
        ("nim move 3 5 6", "lose\n"),
        ("nim move 1 1 --misere", "win\nleave 0 1\n"),
        ("nim move --misere 0", "win\n"),
        ("2,4,7 move 1e18 5 9", "lose\n"),
        ("0.77 move 5", "win\nleave 2 2\n"),
    ] {
        let mut out = Vec::new();
        assert_eq!(solve_into(line, &mut out), (0, String::new()), "{line}");
        let out = String::from_utf8(out).unwrap();
        assert!(out == start || line.contains("period") && out.starts_with(start), "{line}: {out}");
    }
}

#[test]
fn refusals() {
    for (line, status, cause) in [
        ("squares losing 1e18", 1, "memory limit exceeded"),
        ("0.6 period --seconds 0.01", 1, "time limit exceeded"),
        ("0.16 period --memory 50k", 1, "stopped after heap"),
        ("1..3 period", 2, "write 1..=3"),
        ("-1,2 period", 2, "negative"),
        ("nim move -5", 2, "negative"),
        ("nim period", 2, "does not repeat"),
        ("squares period", 2, "no theorem"),
        ("0.6 move 1e18 --misere", 2, "no simple theorem"),
        ("nim values 5 --memory lots", 2, "number of bytes"),
        ("nim values 5 --seconds -1", 2, "number of seconds"),
        ("nim", 2, "subcommand"),
    ] {
        let mut out = Vec::new();
        let (code, err) = solve_into(line, &mut out);
        assert!(code == status && err.contains(cause) && out.is_empty(), "{line}: {code} {err}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, mut writer) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(solve_into("nim values 1e18", &mut writer), (0, String::new()));
}
