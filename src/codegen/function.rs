//! One printed function: its head, its assertions, its arrays and its body.

use alloc::format;
use alloc::string::String;

use super::Language::{self, Cpp, Python, Rust};
use super::array::{Arrays, MAX_IN_DECIMAL};
use crate::table::TableKind;

/// Clippy would have `n % 4 != 0` be `!n.is_multiple_of(4)`, which needs Rust 1.87: newer than
/// many a judge's. `unknown_lints` is for versions of Clippy that are as old.
const ALLOW_REMAINDER: &str = "#[allow(unknown_lints, clippy::manual_is_multiple_of)]\n";

/// What a function is called, and which heaps it takes.
#[derive(Clone, Copy)]
pub(super) struct Signature<'a> {
    pub(super) language: Language,
    /// What stands before its name: an identifier, or nothing.
    pub(super) prefix: &'a str,
    /// Values for `grundy`, and outcomes for `can_win`.
    pub(super) kind: TableKind,
    pub(super) first: u64,
    pub(super) last: u64,
}

impl Signature<'_> {
    /// The lines that assert that `n` is in `first..=last`: none if that is every heap.
    pub(super) fn assertions(self) -> String {
        let Self { language, first, last, .. } = self;
        let test = match (first, last) {
            (0, u64::MAX) => return String::new(),
            (_, u64::MAX) => format!("n >= {first}"),
            (_, 0) => "n == 0".into(),
            // Only a guess starts late, and it has no bound.
            _ => format!("{} {last}", language.pick("n <=", "n <=", "0 <= n <=")),
        };
        let (open, close) = (language.pick("!(", "(", " "), language.pick(");", ");", ""));
        format!("    assert{open}{}{close}\n", language.mark_large_numbers(&test))
    }

    /// The first line of the function with this `body`, after the blank lines that set it apart.
    fn head(self, body: &str) -> String {
        let Self { language, prefix, kind, .. } = self;
        let (name, result) = match kind {
            TableKind::Outcomes => ("can_win", "bool"),
            TableKind::Values => ("grundy", language.pick("u64", "unsigned long long", "int")),
        };
        // Compilers warn of a parameter that is never read, or is `mut` and never changed.
        let mut words = body.split(|character: char| !character.is_ascii_alphanumeric());
        let is_read = !self.assertions().is_empty() || words.any(|word| word == "n");
        let is_changed = body.lines().any(|line| line.starts_with("n ") && line.ends_with(';'));
        let n = match (is_read, is_changed) {
            (false, _) => language.pick("_n", "", "n"),
            (true, false) => language.pick("n", " n", "n"),
            (true, true) => language.pick("mut n", " n", "n"),
        };
        match language {
            Rust => {
                let lints = allowed_lints(prefix, body);
                format!("\n{lints}pub const fn {prefix}{name}({n}: u64) -> {result} {{\n")
            }
            Cpp => format!("\ninline {result} {prefix}{name}(unsigned long long{n}) {{\n"),
            Python => format!("\n\ndef {prefix}{name}({n}: int) -> {result}:\n"),
        }
    }
}

/// The attributes that a function in Rust needs, to compile without a warning.
fn allowed_lints(prefix: &str, body: &str) -> String {
    let is_snake_case = !prefix.contains("__") && prefix == prefix.to_ascii_lowercase();
    let tests_remainder = body.split(" % ").skip(1).any(|after| {
        let rest = after.trim_start_matches(|first: char| first.is_ascii_digit());
        rest.starts_with(" == 0") || rest.starts_with(" != 0")
    });
    let case = if is_snake_case { "" } else { "#[allow(non_snake_case)]\n" };
    [case, if tests_remainder { ALLOW_REMAINDER } else { "" }].concat()
}

/// `grundy` or `can_win`.
pub(super) struct Function {
    pub(super) text: String,
    /// The numbers that it lists. A branch names a heap and an entry.
    pub(super) numbers: u64,
    /// Its size, with any arrays that were too long to be written. It is then too large to paste.
    pub(super) bytes: u64,
}

impl Function {
    /// The function whose body `write` gives, in the Rust that can be
    /// [translated](super::translate). Its arrays are in decimal or, if they are long, packed.
    pub(super) fn new(signature: Signature<'_>, write: &dyn Fn(&mut Arrays) -> String) -> Self {
        let language = signature.language;
        let mut arrays = Arrays::new(language, false);
        let mut body = write(&mut arrays);
        if arrays.numbers > MAX_IN_DECIMAL {
            arrays = Arrays::new(language, true);
            body = write(&mut arrays);
        }
        let mut text = signature.head(&body) + &signature.assertions();
        for line in arrays.text().lines() {
            text.extend(["    ", line, "\n"]);
        }
        text.extend([&language.translate(&body), language.pick("}\n", "}\n", "")]);
        // So long a function is not read, and its spaces count against a judge's limit.
        if text.len() > 32 << 10 {
            text = text.replace("    ", "  ");
        }

        let branches = body.lines().filter(|line| line.starts_with("if ")).count() as u64;
        let numbers = arrays.numbers.saturating_add(2 * branches);
        let bytes = arrays.unwritten_bytes.saturating_add(text.len() as u64);
        Self { text, numbers, bytes }
    }
}
