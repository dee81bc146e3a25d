//! The body of a function is written once, in a small part of Rust, and translated line by line.
//!
//! | Rust | C++ | Python |
//! |---|---|---|
//! | `if n == 0 {`, `while …` | `if (n == 0) {` | `if n == 0:` |
//! | `} else {` and `}` | the same | `else:` and nothing |
//! | `loop {` | `for (;;) {` | `while True:` |
//! | `let mut sum = 0;` | `unsigned long long sum = 0;` | `sum = 0` |
//! | `TABLE[(n / 2) as usize] as u64`, the result | `return TABLE[n / 2];` | `return TABLE[n // 2]` |
//!
//! Nothing else may be used. The only text of a user's in a body is the prefix of `grundy(n)`: it
//! is an identifier, and every spelling that is replaced has a character that none has.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Language::{self, Cpp, Python, Rust};

/// What Rust writes, what C++ writes for that, and what Python does. They are replaced in order.
static SPELLINGS: [(&str, &str, &str); 19] = [
    // Only Rust needs casts, and the brackets that come with them.
    ("[(", "[", "["),
    (") as usize]", "]", "]"),
    (" as usize", "", ""),
    (" as u64", "", ""),
    (" as i128", "", ""),
    (": u64", "", ""),
    (": i128", "", ""),
    ("let mut ", "unsigned long long ", ""),
    ("let ", "const unsigned long long ", ""),
    ("loop {", "for (;;) {", "while True:"),
    ("} else {", "} else {", "else:"),
    (" /", " /", " //"),
    (" && ", " && ", " and "),
    (" || ", " || ", " or "),
    // MSVC refuses to negate an unsigned number (C4146), but takes one from 0.
    ("= -", "= 0 - ", "= -"),
    ("u64::MAX", "~0ULL", "(2**64 - 1)"),
    ("true;", "true;", "True"),
    ("false;", "false;", "False"),
    (";", ";", ""),
];

impl Language {
    /// The one of three spellings that is this language's.
    pub(super) fn pick<'s>(self, rust: &'s str, cpp: &'s str, python: &'s str) -> &'s str {
        match self {
            Rust => rust,
            Cpp => cpp,
            Python => python,
        }
    }

    /// The lines of `rust` in this language. Each is indented once, and again for each open block.
    pub(super) fn translate(self, rust: &str) -> String {
        let (mut text, mut depth) = (String::new(), 1);
        for line in rust.lines().map(str::trim).filter(|line| !line.is_empty()) {
            depth -= usize::from(line.starts_with('}'));
            if !(self == Python && line == "}") {
                text.extend([&"    ".repeat(depth), &self.translate_line(line), "\n"]);
            }
            depth += usize::from(line.ends_with('{'));
        }
        text
    }

    fn translate_line(self, rust: &str) -> String {
        let mut line = match (self, rust.strip_suffix(" {").and_then(|head| head.split_once(' '))) {
            (Rust, _) => return rust.to_string(),
            (Cpp, Some((word @ ("if" | "while"), test))) => format!("{word} ({test}) {{"),
            (Python, Some((word @ ("if" | "while"), test))) => format!("{word} {test}:"),
            _ if rust.ends_with(['{', '}', ';']) => rust.to_string(),
            _ => format!("return {rust};"),
        };
        for (rust, cpp, python) in &SPELLINGS {
            if line.contains(rust) {
                line = line.replace(rust, self.pick(rust, cpp, python));
            }
        }
        self.mark_large_numbers(&line)
    }

    /// In C++, puts `ULL` after each number that starts a word of `text` and is past an `int`.
    pub(super) fn mark_large_numbers(self, text: &str) -> String {
        let words = text.split(' ').map(|word| {
            let rest = word.trim_start_matches(|first: char| first.is_ascii_digit());
            let digits = &word[..word.len() - rest.len()];
            let is_large = self == Cpp && !digits.is_empty() && digits.parse::<i32>().is_err();
            [digits, if is_large { "ULL" } else { "" }, rest].concat()
        });
        words.collect::<Vec<_>>().join(" ")
    }
}
