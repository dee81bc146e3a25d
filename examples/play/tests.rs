//! Whole games, typed in.

use super::{command, play};

fn transcript(args: &str, input: &[u8]) -> String {
    let args = command().get_matches_from(["play"].into_iter().chain(args.split_whitespace()));
    let mut out = Vec::new();
    play(&args, input, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn games_end_with_the_right_winner() {
    for (args, input, end) in [
        ("", "1\n3\n3\n3\n3\n3\n", "I cannot move. You win.\n"),
        ("1..=3 4", "1\n", "You cannot move. I win.\n"),
        ("nim 1 1 --misere", "2 1\n", "You cannot move. You win.\n"),
        ("0.77 3", "1 1\n2 1\n", "I cannot move. You win.\n"),
        ("grundy 3", "0 1\n", "I cannot move. You win.\n"),
    ] {
        let text = transcript(args, input.as_bytes());
        assert!(text.ends_with(end), "{args}: {text}");
    }
}

#[test]
fn typos_and_the_end_of_input_are_survived() {
    let text = transcript("1,3,4 5 9", b"x\n\n\xff\n1\n0 1\n3 1\n1 2\n1 6\n1 -1\n1 1 1\n");
    assert_eq!(text.matches("Try again.").count(), 10, "{text}");
    assert!(text.ends_with("Bye.\n"));
}

#[test]
fn misere_play_is_refused_before_solving() {
    let args = command().get_matches_from(["play", "0.6", "1e18", "--misere"]);
    let error = play(&args, &b""[..], &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("no simple theorem"), "{error}");
}
