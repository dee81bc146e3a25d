//! The lines and exit statuses that scripts rely on.

mod checkpoint;
mod plot;

use std::io::{self, Write};

use super::{args, run};

/// The exit status and standard error of a command line, in which `~` is a space within a word.
fn solve_into(line: &str, out: &mut impl Write) -> (u8, String) {
    let words = ["solve"].into_iter().chain(line.split(' '));
    let mut err = Vec::new();
    match args::read(words.map(|word| word.replace('~', " ").into()).collect()) {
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
        ("1..=3 table 8", "heap   1 2 3 4 5 6 7 8\nresult W W W L W W W L\n"),
        ("kayles moves 3 1", "leave 2 1\nleave 1 1 1\nleave 1 1\nleave 3 0\n"),
        ("2,3 moves 1", ""),
        ("nim period", "preperiod 0, period 1, saltus 1\n"),
        ("all~but~2,3,6,8 period", "preperiod 42, period 9, saltus 3\n"),
        ("all~but~2,3,7 move 1e18 5", "win\nleave 7 5\n"),
        ("powers-of-two move 1e18", "win\nleave 999999999999999999\n"),
        ("kayles period --misere", "preperiod 71, period 12, order 40\n"),
        ("kayles move 4 --misere", "lose\n"),
        ("0.33 move 4 --misere", "lose\n"),
        ("1..=3 move 2^31-1 --memory 1.5GiB", "win\nleave 2147483644\n"),
        ("1..=3 losing 1e9+7", "250000002\n"),
        ("1,3,4 losing 10 --list", "4\n0 2 7 9\n"),
        ("1,3,4 losing 10 --list --misere", "4\n1 3 8 10\n"),
        ("nim losing 0 --list --misere", "0\n\n"),
        ("kayles losing 20 --misere --list", "5\n1 4 9 12 20\n"),
        ("1..=3 table 5 --misere", "heap   1 2 3 4 5\nresult L W W W L\n"),
        ("1,500 losing 9", "5\n"),
        ("1e18,2e18 losing 1e17", "100000000000000001\n"),
        ("1e18,2e18 losing 1e17 --misere --list", "0\n\n"),
        ("1e18,2e18 move 1e17 5 --misere", "win\n"),
        ("1e18,2e18 moves 1e17", ""),
        ("nim period --misere", "preperiod 2, period 1\n"),
        ("1,3,4 values 2 --b-file", "# The Grundy values of the game 1,3,4\n0 0\n1 1\n2 0\n"),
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
        ("2..=18446744073709551614 period", 2, "does not repeat"),
        ("squares period", 2, "no theorem"),
        ("0.26 period --misere --seconds 0.05", 1, "time limit exceeded"),
        ("grundy period --misere", 2, "no theorem"),
        ("--secnds 2 1,3,4 period", 2, "'--secnds'"),
        ("nim move 1 000 000", 2, "ambiguous"),
        ("nim move 1e9 +7", 2, "ambiguous"),
        ("squares table 2e9", 2, "at most 100000"),
        ("1..=3 plot 1e18", 2, "at most 100000000"),
        ("nim plot 5 --outcomes --misere", 2, "cannot be used with"),
        ("nim plot 1e8 --seconds 0.01", 1, "time limit exceeded"),
        ("nim source cobol", 2, "not a language"),
        ("0.16 source rust", 1, "too large to paste"),
        ("nim values 5 --memory lots", 2, "number of bytes"),
        ("nim values 5 --seconds -1", 2, "number of seconds"),
        ("nim", 2, "subcommand"),
        ("grundy period", 2, "no period is known"),
        ("grundy source cpp", 2, "--to LAST"),
        ("0.6 source cpp --prefix 1st", 2, "not a prefix"),
        ("nim source cpp --outcomes --misere", 2, "cannot be used with"),
        ("nim table 5 --checkpoint unused", 2, "holds Grundy values"),
        ("squares period --checkpoint unused", 2, "no theorem"),
    ] {
        let mut out = Vec::new();
        let (code, err) = solve_into(line, &mut out);
        assert!(code == status && err.contains(cause) && out.is_empty(), "{line}: {code} {err}");
    }
}

#[test]
fn source_is_the_one_line() {
    let mut out = Vec::new();
    assert_eq!(solve_into("1..=3 source rust", &mut out).0, 0);
    assert!(String::from_utf8(out).unwrap().contains("    n % 4 != 0\n"));
}

/// The standard output of a command line that has an answer.
fn solve(line: &str) -> String {
    let mut out = Vec::new();
    assert_eq!(solve_into(line, &mut out), (0, String::new()), "{line}");
    String::from_utf8(out).unwrap()
}

#[test]
fn reasons_and_sources() {
    for (line, part) in [
        (
            "1,3,4 why",
            "\nn mod 7 = 0 loses: answer 1 with 4, 3 with 4, 4 with 3\nn mod 7 = 1 wins: take 1\n",
        ),
        ("1..=3 why", "answer k with 4 - k"),
        ("1,3,4 why --misere", "n mod 7 = 1 loses"),
        ("1,3,4 period --misere", "n mod 7 is 1 or 3\n"),
        ("1,8,31,38,39 period", " more)"),
        ("nim why 5 7 9", "1011"),
        ("1..=3 why 12", "answer k with 4 - k"),
        ("kayles why 4 --misere", "lose"),
        ("grundy source cpp --to 1300 --outcomes", "1222"),
        ("1,3,4 source python --misere --prefix last_", "def last_can_win("),
    ] {
        assert!(solve(line).contains(part), "{line}: {}", solve(line));
    }
    let [start, all] = ["", " --all"].map(|flag| solve(&format!("11,16,26,42 why{flag}")));
    assert!(start.lines().count() <= all.lines().count());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, mut writer) = io::pipe().unwrap();
    drop(reader);
    for line in ["nim values 1e18", "nim moves 1e18", "2 losing 1e18 --list"] {
        assert_eq!(solve_into(line, &mut writer), (0, String::new()));
    }
}
