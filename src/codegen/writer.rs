//! The text of a source, and how each language spells a statement.
//!
//! | Method | Rust | C++ | Python |
//! |---|---|---|---|
//! | [`function`](Writer::function) | `pub const fn can_win(n: u64) -> bool {` | `inline bool can_win(unsigned long long n) {` | `def can_win(n: int) -> bool:` |
//! | [`branch`](Writer::branch) | `if n == 0 {` | `if (n == 0) {` | `if n == 0:` |
//! | [`result`](Writer::result) | `n != 0` and `}` | `return n != 0;` and `}` | `return n != 0` |
//!
//! A source is written twice: first to a writer that only counts, and then, unless it is too long,
//! into a string of exactly that size. So no method here allocates, or can fail.

use alloc::string::String;
use core::fmt::{self, Arguments, Display, Formatter, Write};

use super::Language::{self, Cpp, Python, Rust};
use crate::error::{Error, Result};
use crate::table::TableKind;

/// The column past which comments and arrays go on to the next line.
pub(super) const WIDTH: usize = 88;
/// The most characters of a comment.
const MAX_COMMENT: usize = 2000;

/// Clippy would have `n % 4 != 0` be `!n.is_multiple_of(4)`, which needs Rust 1.87: newer than
/// many a judge's. `unknown_lints` is for versions of Clippy that are as old.
const ALLOW_REMAINDER: &str = "#[allow(unknown_lints, clippy::manual_is_multiple_of)]\n";

impl Language {
    /// The one of three spellings that is this language's.
    pub(super) fn pick(
        self,
        rust: &'static str,
        cpp: &'static str,
        python: &'static str,
    ) -> &'static str {
        match self {
            Rust => rust,
            Cpp => cpp,
            Python => python,
        }
    }

    /// The operator that divides whole numbers.
    pub(super) fn divide(self) -> &'static str {
        self.pick("/", "/", "//")
    }

    pub(super) fn truth(self, truth: bool) -> &'static str {
        if truth { self.pick("true", "true", "True") } else { self.pick("false", "false", "False") }
    }

    pub(super) fn number(self, number: u64) -> Spelled<u64> {
        Spelled(self, number)
    }
}

/// Part of an expression, which displays as a language spells it.
pub(super) struct Spelled<T>(pub(super) Language, pub(super) T);

impl Display for Spelled<u64> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, number) = *self;
        let suffix = if language == Cpp && number > i32::MAX as u64 { "ULL" } else { "" };
        write!(f, "{number}{suffix}")
    }
}

/// What a source says whatever its functions compute.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub(super) language: Language,
    /// What stands before `grundy` and `can_win`: an identifier, or nothing.
    pub(super) prefix: &'a str,
    /// The functions assert that `n` is in `first..=last`, unless that is every heap.
    pub(super) first: u64,
    pub(super) last: u64,
    /// The opening comment, from [`comment_text`].
    pub(super) comment: &'a str,
}

/// Writes the functions of a source.
pub(super) type Functions<'a> = &'a dyn Fn(&mut Writer<'_>);

impl Header<'_> {
    /// The bytes of the source with these functions.
    pub(super) fn measure(&self, functions: Functions<'_>) -> u64 {
        self.write(functions, None).len
    }

    /// The source with these functions, which was measured to take `bytes`.
    pub(super) fn source(&self, functions: Functions<'_>, bytes: u64) -> Result<String> {
        let text = self.write(functions, Some(string_with_room(bytes)?)).text.unwrap_or_default();
        debug_assert_eq!(text.len() as u64, bytes);
        Ok(text)
    }

    fn write(&self, functions: Functions<'_>, text: Option<String>) -> Writer<'_> {
        let mut out = Writer { header: *self, text, len: 0, column: 0, depth: 0, attributes: None };
        out.comment(self.comment);
        if self.language == Cpp && self.asserts() {
            out.line(format_args!("#include <cassert>"));
        }
        functions(&mut out);
        out
    }

    fn asserts(&self) -> bool {
        self.first > 0 || self.last < u64::MAX
    }
}

/// What a function does with `n`. Compilers warn of a parameter that claims more.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parameter {
    Unused,
    Read,
    Changed,
}

/// A source under construction.
pub(super) struct Writer<'a> {
    pub(super) header: Header<'a>,
    /// `None` if the source is only being measured.
    text: Option<String>,
    /// The bytes so far.
    len: u64,
    /// The bytes so far on the last line.
    column: usize,
    /// How many blocks are open.
    depth: usize,
    /// Where the open Rust function starts, until [`ALLOW_REMAINDER`] is put there.
    attributes: Option<usize>,
}

impl Writer<'_> {
    pub(super) fn language(&self) -> Language {
        self.header.language
    }

    /// Opens `grundy` or `can_win`, and asserts that `n` is a heap that it is right for.
    pub(super) fn function(&mut self, kind: TableKind, parameter: Parameter) {
        let Header { language, prefix, .. } = self.header;
        let (name, result) = match kind {
            TableKind::Outcomes => ("can_win", "bool"),
            TableKind::Values => ("grundy", language.pick("u64", "unsigned long long", "int")),
        };
        let n = match parameter {
            Parameter::Unused if !self.header.asserts() => {
                language.pick("_n: u64", "unsigned long long", "n: int")
            }
            Parameter::Changed => language.pick("mut n: u64", "unsigned long long n", "n: int"),
            _ => language.pick("n: u64", "unsigned long long n", "n: int"),
        };
        self.put(language.pick("\n", "\n", "\n\n"));
        match language {
            Rust => {
                if prefix.contains("__") || prefix.bytes().any(|byte| byte.is_ascii_uppercase()) {
                    self.put("#[allow(non_snake_case)]\n");
                }
                self.attributes = Some(self.len as usize);
                self.open(format_args!("pub const fn {prefix}{name}({n}) -> {result}"));
            }
            Cpp => self.open(format_args!("inline {result} {prefix}{name}({n})")),
            Python => self.open(format_args!("def {prefix}{name}({n}) -> {result}")),
        }
        let Header { first, last, .. } = self.header;
        if first > 0 {
            self.assertion("n >=", first);
        }
        match last {
            u64::MAX => {}
            0 => self.assertion("n ==", 0),
            _ => self.assertion(language.pick("n <=", "n <=", "0 <= n <="), last),
        }
    }

    fn assertion(&mut self, test: &str, bound: u64) {
        let language = self.language();
        let (open, close) = (language.pick("!(", "(", " "), language.pick(")", ")", ""));
        self.statement(format_args!("assert{open}{test} {}{close}", language.number(bound)));
    }

    /// Notes that the open function compares a remainder with 0: see [`ALLOW_REMAINDER`].
    pub(super) fn allow_remainder(&mut self) {
        let Some(start) = self.attributes.take() else { return };
        self.len += ALLOW_REMAINDER.len() as u64;
        if let Some(text) = &mut self.text {
            text.insert_str(start, ALLOW_REMAINDER);
        }
    }

    /// Closes a function with its result.
    pub(super) fn result(&mut self, value: Arguments<'_>) {
        match self.language() {
            Rust => self.line(value),
            Cpp | Python => self.statement(format_args!("return {value}")),
        }
        self.close();
    }

    /// Opens an `if`.
    pub(super) fn branch(&mut self, test: &dyn Display) {
        self.open_if("", test);
    }

    /// Goes on from a branch to an `else if`.
    pub(super) fn else_branch(&mut self, test: &dyn Display) {
        self.depth -= 1;
        self.open_if(self.language().pick("} else ", "} else ", "el"), test);
    }

    /// Goes on from a branch to the last `else`.
    pub(super) fn otherwise(&mut self) {
        self.depth -= 1;
        self.open(format_args!("{}", self.language().pick("} else", "} else", "else")));
    }

    fn open_if(&mut self, lead: &str, test: &dyn Display) {
        match self.language() {
            Cpp => self.open(format_args!("{lead}if ({test})")),
            Rust | Python => self.open(format_args!("{lead}if {test}")),
        }
    }

    /// Opens a block.
    pub(super) fn open(&mut self, head: Arguments<'_>) {
        self.line(format_args!("{head}{}", self.language().pick(" {", " {", ":")));
        self.depth += 1;
    }

    /// Closes a block.
    pub(super) fn close(&mut self) {
        self.depth -= 1;
        if self.language() != Python {
            self.line(format_args!("}}"));
        }
    }

    pub(super) fn statement(&mut self, text: Arguments<'_>) {
        self.line(format_args!("{text}{}", self.language().pick(";", ";", "")));
    }

    fn line(&mut self, text: Arguments<'_>) {
        self.append(format_args!("{text}\n"));
    }

    /// Writes the words of `text`, which are all safe in a comment, on lines that fit the width.
    fn comment(&mut self, text: &str) {
        let mark = self.language().pick("//", "//", "#");
        self.put(mark);
        for (index, paragraph) in text.lines().enumerate() {
            let mut new_line = index > 0;
            for word in paragraph.split_ascii_whitespace() {
                if core::mem::take(&mut new_line) || self.column + word.len() > WIDTH {
                    self.append(format_args!("\n{mark}"));
                }
                self.append(format_args!(" {word}"));
            }
        }
        self.put("\n");
    }

    pub(super) fn column(&self) -> usize {
        self.column
    }

    /// Counts bytes that are not worth writing, since they make the source too long.
    pub(super) fn count(&mut self, bytes: u64) {
        debug_assert!(self.text.is_none(), "only a source that is refused has such bytes");
        self.len = self.len.saturating_add(bytes).min(u64::MAX / 2);
    }

    pub(super) fn append(&mut self, text: Arguments<'_>) {
        // Neither the writer nor anything that is spelled fails.
        let _ = self.write_fmt(text);
    }

    /// Writes `text`, with each line indented as deep as the open blocks.
    pub(super) fn put(&mut self, text: &str) {
        for character in text.chars() {
            if self.column == 0 && character != '\n' {
                for _ in 0..4 * self.depth {
                    self.push(' ');
                }
            }
            self.push(character);
        }
    }

    fn push(&mut self, character: char) {
        debug_assert!(character.is_ascii());
        self.len += 1;
        self.column = if character == '\n' { 0 } else { self.column + 1 };
        if let Some(text) = &mut self.text {
            text.push(character);
        }
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}

/// Makes any `text` safe in a comment of any of the languages, and cuts it if it is long. A `note`,
/// which must be safe as it is, follows on a line of its own.
pub(super) fn comment_text(text: Arguments<'_>, note: &str) -> Result<String> {
    let mut comment = SafeComment(string_with_room((MAX_COMMENT + 8 + note.len()) as u64)?);
    let was_cut = comment.write_fmt(text).is_err();
    let SafeComment(mut comment) = comment;
    comment.push_str(if was_cut { "...\n" } else { "\n" });
    comment.push_str(note);
    Ok(comment)
}

/// Keeps what is written to it as one line of ASCII that means nothing to a compiler, and stops the
/// formatting once it is full.
struct SafeComment(String);

impl Write for SafeComment {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.0.len() >= MAX_COMMENT {
                return Err(fmt::Error);
            }
            match character {
                '…' => self.0.push_str("..."),
                'è' => self.0.push('e'),
                // In C++, `\` and the trigraph `??/` join the next line to this one.
                '\\' | '?' => self.0.push('_'),
                // Python reads a file's encoding from a comment with `coding:` or `coding=`.
                ':' | '=' if self.0.ends_with("coding") => self.0.push('_'),
                _ if character.is_ascii_graphic() => self.0.push(character),
                _ if character.is_whitespace() => self.0.push(' '),
                _ => self.0.push('_'),
            }
        }
        Ok(())
    }
}

fn string_with_room(bytes: u64) -> Result<String> {
    let mut text = String::new();
    match text.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX)) {
        Ok(()) => Ok(text),
        Err(_) => Err(Error::AllocationFailed { needed: bytes, reached: 0 }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_comment(language: Language, text: &str) -> String {
        let comment = &comment_text(format_args!("{text}"), "").unwrap();
        let header = Header { language, prefix: "", first: 0, last: u64::MAX, comment };
        header.source(&|_| {}, header.measure(&|_| {})).unwrap()
    }

    #[test]
    fn any_text_stays_a_comment() {
        let text = "coding: rot13 a\nb\r\u{2028}c */ /* \u{202e}\0 ??/ … d\\";
        for (language, mark) in [(Rust, "//"), (Cpp, "//"), (Python, "#")] {
            let expected = alloc::format!("{mark} coding_ rot13 a b c */ /* __ __/ ... d_\n");
            assert_eq!(as_comment(language, text), expected);
        }
    }

    #[test]
    fn a_long_comment_is_cut() {
        let comment = as_comment(Rust, &"12, ".repeat(10_000));
        assert!(comment.len() < MAX_COMMENT + 100 && comment.ends_with("...\n"), "{comment}");
        assert!(comment.lines().all(|line| line.starts_with("// ") && line.len() <= WIDTH + 1));
    }
}
