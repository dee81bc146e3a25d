//! Whole games, typed in.

use std::io::{self, BufRead, BufReader, Write};

use super::{read_arguments, run};

fn play(args: &str, input: impl BufRead, err: &mut impl Write) -> (u8, String) {
    let words = ["play"].into_iter().chain(args.split_whitespace());
    let (args, mut out) = (read_arguments(words.map(Into::into).collect()).unwrap(), Vec::new());
    (run(&args, input, &mut out, err), String::from_utf8(out).unwrap())
}

fn transcript(args: &str, input: &[u8]) -> String {
    let (status, text) = play(args, input, &mut io::sink());
    assert_eq!(status, 0, "{args}: {text}");
    text
}

#[test]
fn games_end_with_the_right_winner() {
    for (args, input, end) in [
        ("", "1\n3\n3\n3\n3\n3\n", "I cannot move. You win.\n"),
        ("1..=3 4", "1\n", "You cannot move. I win.\n"),
        ("1..=3 3 --second", "", "You cannot move. I win.\n"),
        ("nim 1 1 --misere", "2 1\n", "You cannot move. You win.\n"),
        ("kayles 2 --misere", "1\n", "You cannot move. You win.\n"),
        ("0.77 3", "1 1\n2 1\n", "I cannot move. You win.\n"),
        ("grundy 3", "0 1\n", "I cannot move. You win.\n"),
        ("2 4 --easy", "2\n", "You cannot move. I win.\n"),
    ] {
        let text = transcript(args, input.as_bytes());
        assert!(text.ends_with(end), "{args}: {text}");
    }
}

#[test]
fn typos_and_the_end_of_input_are_survived() {
    let text = transcript("1,3,4 5 9", b"x\n\n\xff\n1\n0 1\n3 1\n1 2\n1 6\n1 -1\n1 1 1\n");
    assert_eq!(text.matches("Try again.").count(), 10, "{text}");
    assert!(text.contains("no split is allowed") && text.ends_with("Bye.\n"));
    assert!(transcript("nim 5000", b"1,000\n").contains("ambiguous"));
    assert!(transcript("", b"Q\r\n1\n").ends_with("take? \nBye.\n"));
}

#[test]
fn the_help_and_the_hint_show_legal_moves() {
    for args in ["kayles 10", "grundy 1 2 7", "0.07 1 9", "5,7 3 8", "nim 1e18", "4.0 9 --second"] {
        let shown = transcript(args, b"h\n");
        let moves: Vec<&str> = shown.split('`').skip(1).step_by(2).collect();
        assert!(!moves.is_empty(), "{args}: {shown}");
        for typed in moves {
            assert!(!transcript(args, typed.as_bytes()).contains("Try again"), "{args}: {typed}");
        }
    }
}

#[test]
fn a_hint_gives_its_reason() {
    let text = transcript("nim 4 3 5", b"h\n");
    assert!(text.contains("Hint: `2 2`, to take 2 from #2 and leave 1.\nThe reason:\n"), "{text}");
    assert!(text.contains("take 2 from the heap of 3 and leave 1: its value goes from 3 to 1"));
    assert!(transcript("nim 4 4", b"h\n").contains("the XOR is 0, so the player to move loses"));
    assert!(transcript("kayles 4 1 --misere", b"h\n").contains("in misère play"));
}

#[test]
fn the_hint_for_one_heap_is_its_own_line() {
    for (args, line) in [
        ("1..=3 16", "n = 16 loses: answer k with 4 - k\n"),
        ("1..=3 16 --misere", "n = 16 wins: take 3\n"),
        ("1,3,4 0 7", "n = 7 loses: answer 1 with "),
        ("kayles 4 --misere", "n = 4 loses: every move has an answer\n"),
    ] {
        let text = transcript(args, b"h\n");
        assert!(text.contains(line) && !text.contains("XOR") && !text.contains("Bouton"), "{text}");
    }
}

#[test]
fn the_start_and_an_illegal_take_say_what_is_allowed() {
    for (args, allowed) in [
        ("", "take 1, 2 or 3 stones"),
        ("21", "take exactly 21 stones"),
        ("fibonacci 20", "take 1, 2, 3, 5, 8, 13, 21, … stones, whatever was taken before"),
    ] {
        let text = transcript(args, b"4\n99\n");
        assert!(text.lines().next().unwrap().contains(allowed), "{text}");
        assert_eq!(text.matches(&format!("You may {allowed}")).count(), 2, "{text}");
    }
}

#[test]
fn a_split_keeps_its_sides_and_can_be_undone() {
    let text = transcript("kayles 10", b"u\n1 7\nundo\n");
    assert!(
        text.contains("There is no move to undo.") && text.contains("I take 1 from #1 and leave")
    );
    assert_eq!(text.matches("Stones: 10  o o o o o o o o o o\n").count(), 3, "{text}");
}

#[test]
fn an_endless_line_and_a_closed_standard_error_end_it_cleanly() {
    let (reader, mut closed) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(play("", BufReader::new(io::repeat(b'1')), &mut closed).0, 2);
    assert_eq!(play("squares 1e18", io::empty(), &mut closed).0, 1);
}
