use super::Language::{Cpp, Python, Rust};
use super::*;

#[test]
fn any_text_stays_a_comment() {
    let text = "coding: rot13 a\nb\r\u{2028}c */ /* \u{202e}\0 ??/ … d\\";
    for (language, mark) in [(Rust, "//"), (Cpp, "//"), (Python, "#")] {
        let expected = format!("{mark} coding_ rot13 a b c */ /* __ __/ ... d_\n");
        assert_eq!(of(language, &text), expected);
    }
}

#[test]
fn a_long_comment_is_cut() {
    let comment = of(Rust, &"12, ".repeat(10_000));
    assert!(comment.len() < MAX_COMMENT + 100 && comment.ends_with("...\n"), "{comment}");
    assert!(comment.lines().all(|line| line.starts_with("// ") && line.len() <= WIDTH + 1));
}
