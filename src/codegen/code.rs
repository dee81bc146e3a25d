//! How each language spells a statement.

use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

use super::Language::{self, Cpp, Python, Rust};
use crate::error::{Error, Result};

/// The column past which comments and tables go on to the next line.
const WIDTH: usize = 88;
/// The most characters of a comment.
const MAX_COMMENT: usize = 2000;

/// Text that is written only when it is printed, and so needs no allocation.
pub(super) fn lazy(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Lazy<F>(F);
    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Lazy<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    Lazy(write)
}

impl Language {
    /// The one of three spellings that is this language's.
    pub(super) fn pick<T>(self, rust: T, cpp: T, python: T) -> T {
        match self {
            Rust => rust,
            Cpp => cpp,
            Python => python,
        }
    }

    pub(super) fn divide(self) -> &'static str {
        self.pick("/", "/", "//")
    }

    pub(super) fn number(self, number: u64) -> impl Display {
        let suffix = if self == Cpp && number > i32::MAX as u64 { "ULL" } else { "" };
        lazy(move |f| write!(f, "{number}{suffix}"))
    }

    pub(super) fn truth(self, truth: bool) -> &'static str {
        if truth { self.pick("true", "true", "True") } else { self.pick("false", "false", "False") }
    }
}

/// The fewest bits of an unsigned type that holds all of `entries`.
pub(super) fn bits(entries: &[u64]) -> u32 {
    entries.iter().max().map_or(0, |most| (most | 0xff).ilog2() + 1).next_power_of_two()
}

/// Source under construction.
pub(super) struct Draft {
    pub(super) language: Language,
    /// The least heap that the functions take.
    first: u64,
    text: String,
    depth: usize,
    /// Whether the text is incomplete, for want of memory.
    failed: bool,
}

impl Write for Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.try_reserve(text.len()).map_err(|_| fmt::Error)?;
        self.text.push_str(text);
        Ok(())
    }
}

impl Draft {
    pub(super) fn new(language: Language, first: u64, comment: impl Display) -> Self {
        let mut code = Self { language, first, text: String::new(), depth: 0, failed: false };
        code.comment(comment);
        if language == Cpp && first > 0 {
            code.line("#include <cassert>");
        }
        code
    }

    pub(super) fn finish(self) -> Result<String> {
        match self.failed {
            true => Err(Error::AllocationFailed { needed: self.text.len() as u64, reached: 0 }),
            false => Ok(self.text),
        }
    }

    /// Opens `can_win` if `boolean`, and otherwise `grundy`.
    pub(super) fn function(&mut self, boolean: bool, reads_heap: bool, changes_heap: bool) {
        let language = self.language;
        self.put(language.pick("\n", "\n", "\n\n"));
        let heap = match (reads_heap || self.first > 0, changes_heap) {
            (false, _) => language.pick("_n: u64", "unsigned long long", "n: int"),
            (true, false) => language.pick("n: u64", "unsigned long long n", "n: int"),
            (true, true) => language.pick("mut n: u64", "unsigned long long n", "n: int"),
        };
        let (name, result) = match boolean {
            true => ("can_win", "bool"),
            false => ("grundy", language.pick("u64", "unsigned long long", "int")),
        };
        match language {
            Rust => self.open(format_args!("pub const fn {name}({heap}) -> {result}")),
            Cpp => self.open(format_args!("inline {result} {name}({heap})")),
            Python => self.open(format_args!("def {name}({heap}) -> {result}")),
        }
        if self.first > 0 {
            let (open, close) = language.pick(("!(", ")"), ("(", ")"), (" ", ""));
            self.statement(format_args!("assert{open}n >= {}{close}", language.number(self.first)));
        }
    }

    /// Closes a function with its result.
    pub(super) fn result(&mut self, value: impl Display) {
        match self.language {
            Rust => self.line(value),
            _ => self.statement(format_args!("return {value}")),
        }
        self.close();
    }

    /// Opens an `if`, or with no `test` the last `else`. `first` is whether it starts the chain.
    pub(super) fn branch(&mut self, first: bool, test: Option<impl Display>) {
        let language = self.language;
        self.depth -= usize::from(!first);
        let (open, close) = language.pick(("", ""), ("(", ")"), ("", ""));
        let lead = if first { "" } else { language.pick("} else ", "} else ", "el") };
        match test {
            Some(test) => self.open(format_args!("{lead}if {open}{test}{close}")),
            None => self.open(language.pick("} else", "} else", "else")),
        }
    }

    pub(super) fn return_if(&mut self, test: impl Display, value: impl Display) {
        self.branch(true, Some(test));
        self.statement(format_args!("return {value}"));
        self.close();
    }

    pub(super) fn table(&mut self, name: impl Display, entries: &[u64]) {
        let (language, bits) = (self.language, bits(entries));
        self.indent();
        match language {
            Rust => self.put(format_args!("const {name}: &[u{bits}] = &[")),
            Cpp => {
                let size = ["char", "short", "int", "long long"][bits.ilog2() as usize - 3];
                self.put(format_args!("static const unsigned {size} {name}[] = {{"));
            }
            Python => self.put(format_args!("{name} = (")),
        }
        let wraps = entries.len() > 12 || bits > 16;
        self.depth += 1;
        for (index, &entry) in entries.iter().enumerate() {
            self.put(if index == 0 { "" } else { "," });
            if wraps && (index == 0 || self.column() > WIDTH) {
                self.put("\n");
                self.indent();
            } else if index > 0 {
                self.put(" ");
            }
            self.put(language.number(entry));
        }
        self.depth -= 1;
        if wraps {
            self.put(",\n");
            self.indent();
        }
        self.put(language.pick("];\n", "};\n", ")\n"));
    }

    pub(super) fn statement(&mut self, text: impl Display) {
        self.line(format_args!("{text}{}", self.language.pick(";", ";", "")));
    }

    pub(super) fn open(&mut self, head: impl Display) {
        self.line(format_args!("{head}{}", self.language.pick(" {", " {", ":")));
        self.depth += 1;
    }

    pub(super) fn close(&mut self) {
        self.depth -= 1;
        if self.language != Python {
            self.line("}");
        }
    }

    /// Writes any text so that it stays a comment, and means nothing to the compiler.
    fn comment(&mut self, text: impl Display) {
        self.put(text);
        let text = core::mem::take(&mut self.text);
        let mark = self.language.pick("//", "//", "#");
        self.put(mark);
        for word in text.split_whitespace().map(|word| if word == "…" { "..." } else { word }) {
            if self.text.len() > MAX_COMMENT {
                self.put(" ...");
                break;
            }
            if self.column() + word.len() > WIDTH {
                self.put(format_args!("\n{mark}"));
            }
            self.put(" ");
            // In C++, `\` and `??/` join the next line to this one. Python looks for `coding:`.
            let declares = word.contains("coding");
            for c in word.chars().take(MAX_COMMENT) {
                let acts = c == '\\' || c == '?' || declares && (c == ':' || c == '=');
                self.put(if c.is_ascii_graphic() && !acts { c } else { '_' });
            }
        }
        self.put("\n");
    }

    fn column(&self) -> usize {
        self.text.len() - self.text.rfind('\n').map_or(0, |end| end + 1)
    }

    fn line(&mut self, text: impl Display) {
        self.indent();
        self.put(format_args!("{text}\n"));
    }

    fn indent(&mut self) {
        self.put(format_args!("{:1$}", "", 4 * self.depth));
    }

    fn put(&mut self, text: impl Display) {
        self.failed |= write!(self, "{text}").is_err();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_a_comment() {
        let text = "coding: rot13 a\nb\r\u{2028}c */ /* \u{202e}\0 ??/ … d\\";
        for (language, mark) in [(Rust, "//"), (Cpp, "//"), (Python, "#")] {
            let source = Draft::new(language, 0, text).finish().unwrap();
            assert_eq!(source, alloc::format!("{mark} coding_ rot13 a b c */ /* __ __/ ... d_\n"));
        }
    }
}
