//! A table or a guess as source code to paste.
//!
//! | Step | File | For the moves 1, 3, 4 |
//! |---|---|---|
//! | What must the function answer? | `answers` | 0 1 0 1 2 3 2, repeated |
//! | Does a formula say that? | `formula` | only for who wins: `n % 7 != 0 && n % 7 != 2` |
//! | If not, how is it looked up? | `lookup` | an array, read at n mod 7 |
//! | How does Rust spell that? | `expression`, `array` | `TABLE[(n % 7) as usize] as u64` |
//! | And C++ or Python? | `translate` | `return TABLE[n % 7];` |
//! | What stands around it? | `function`, `comment` | `// proved for the game 1,3,4: …` |
//! | Is it short enough? | this file | |
//!
//! A guessed recurrence is a loop, which `recurrence` writes. The tests of the topic `source`
//! compile and run what is printed.
//!
//! No meter is charged. The time is at most linear in what the table or the guess holds in memory,
//! however many heaps that stands for, and the memory has a fixed bound.

mod answers;
mod array;
mod comment;
mod expression;
mod formula;
mod function;
mod lookup;
mod recurrence;
mod translate;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Display;
use core::str::FromStr;

use crate::error::{Error, Fault, MAX_PASTE_BYTES, Result};
use crate::guess::words::Summary;
use crate::guess::{Guess, Shape};
use crate::rule::Rule;
use crate::table::{Period, Table, TableKind, Tail};
use answers::Answers;
use function::{Function, Signature};
use recurrence::Loop;

/// A pattern for every heap may list this many numbers, however many bytes they take.
const MAX_NUMBERS: u64 = 20_000;

/// A language that a table or a guess can print itself in.
///
/// The source defines `grundy(n)` and `can_win(n)` on a 64-bit unsigned `n`, with no `main`, no
/// dependency and no other name. Outcomes define only `can_win`. Both are right, with no overflow,
/// for every heap whose value fits 64 bits. A comment gives the rule, and says `proved` or
/// `unproved`. For a table with a bound it gives the bound, and the functions assert it.
///
/// It is read from `rust`, `rs`, `cpp`, `c++`, `cxx`, `python`, `python3` or `py`, in any case.
/// Needs `alloc`.
///
/// ```
/// use nim_game::{Guess, Language};
///
/// let guess = Guess::from_outcomes(0, (0..100).map(nim_game::can_win_nim))?;
/// let source = guess.source("python".parse::<Language>()?)?;
/// assert!(source.ends_with("def can_win(n: int) -> bool:\n    return n % 4 != 0\n"));
/// # Ok::<(), nim_game::Error>(())
/// ```
///
/// # Size
///
/// A function is a short formula where the pattern has one, and otherwise looks its answer up. A
/// long list of numbers is packed into a string.
///
/// A source of up to 64 KiB, a judge's usual limit, is always printed, and that of a table with a
/// bound is never longer. A solved game or a guess is also printed if it lists at most 20,000
/// numbers, which may take up to 2 MB. Anything else is [`Error::TooLargeToPaste`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Rust 1.57 or later, as `const fn` on `core` alone. It passes Clippy's default lints.
    Rust,
    /// C++11 or later.
    Cpp,
    /// Python 3. Its integers go past 2⁶⁴, so the comment says if the proof does not.
    Python,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const NAMES: [(Language, &[&str]); 3] = [
            (Language::Rust, &["rust", "rs"]),
            (Language::Cpp, &["cpp", "c++", "cxx"]),
            (Language::Python, &["python", "python3", "py"]),
        ];
        for (language, names) in NAMES {
            if names.iter().any(|name| name.eq_ignore_ascii_case(text.trim())) {
                return Ok(language);
            }
        }
        Err(Fault::UnknownLanguage.at(text))
    }
}

impl Guess {
    /// The guess as source to paste, under a comment that says `unproved`: see [`Language`]. It
    /// asserts that `n` is not below the first heap given.
    ///
    /// # Errors
    /// [`Error::TooLargeToPaste`] past the [size](Language#size) allowed.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Guess, Language};
    ///
    /// let source = Guess::from_values(0, (0..100).map(|n| n % 7 / 2))?.source(Language::Rust)?;
    /// assert!(source.contains("pub const fn grundy(n: u64) -> u64 {\n    n % 7 / 2\n}"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source(&self, language: Language) -> Result<String> {
        self.source_with_prefix(language, "")
    }

    /// As [`source`](Self::source), with `prefix` before the name of each function.
    ///
    /// # Errors
    /// As for [`Values::source_with_prefix`](crate::Values::source_with_prefix).
    pub fn source_with_prefix(&self, language: Language, prefix: &str) -> Result<String> {
        check_prefix(prefix)?;
        let (first, start) = (*self.heaps().start(), self.start());
        let kind = if self.has_values() { TableKind::Values } else { TableKind::Outcomes };
        let signature = Signature { language, prefix, kind, first, last: u64::MAX };
        let comment = comment::of(language, &Summary(self));
        // Only heaps of the guess's table are read, whose entries are known to fit.
        let read = |heap| self.entry(heap).unwrap_or(0) as u64;
        let mut answers = Answers {
            kind,
            first,
            last: u64::MAX,
            read: &read,
            count_losing: &|first, last| (first..=last).filter(|&n| read(n) == 0).count() as u64,
            segments: &|| Box::new(core::iter::empty()),
            period: None,
            saltus: &[],
        };
        match self.pattern() {
            Shape::Periodic(periodic) => {
                answers.period = Some(Period::new(start, periodic.period()));
                answers.saltus = if periodic.grows() { &periodic.saltus } else { &[] };
                of_answers(signature, comment, &answers)
            }
            Shape::Recurrence(recurrence) => {
                let function = Loop::new(&answers, start, &recurrence.clauses);
                let function = Function::new(signature, &|arrays| function.body(arrays));
                assemble(signature, comment, vec![function], None)
            }
        }
    }
}

fn check_prefix(prefix: &str) -> Result<()> {
    let starts_well = !prefix.starts_with(|first: char| first.is_ascii_digit());
    match starts_well && prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        true => Ok(()),
        false => Err(Fault::NotAPrefix.at(prefix)),
    }
}

/// The source of a `table` of the game with this `rule`. Its `sentence` says who loses.
pub(crate) fn of_table(
    table: &Table,
    rule: &Rule,
    sentence: &dyn Display,
    language: Language,
    prefix: &str,
) -> Result<String> {
    check_prefix(prefix)?;
    let (kind, last) = (table.kind(), table.last());
    let signature = Signature { language, prefix, kind, first: 0, last };
    let comment = comment::of_table(language, table, rule, sentence);
    if let Some(range) = table.as_range() {
        let function = Function::new(signature, &|_| formula::of_range(range, kind));
        let can_win = formula::of_range(range, TableKind::Outcomes);
        return assemble(signature, comment, vec![function], Some(can_win));
    }
    // A period is of no use to a table that ends before it repeats.
    let (period, saltus) = match table.tail() {
        Tail::Repeats(period) if period.last() < last => (Some(period), None),
        Tail::Grows(it) if it.period().last() < last => (Some(it.period()), Some(it.saltus())),
        _ => (None, None),
    };
    let answers = Answers {
        kind,
        first: 0,
        last,
        read: &|heap| table.entry(heap),
        count_losing: &|first, last| table.losing(first, last),
        segments: &|| Box::new(table.segments()),
        period,
        saltus: saltus.as_slice(),
    };
    of_answers(signature, comment, &answers)
}

/// The source that gives these answers.
fn of_answers(signature: Signature<'_>, comment: String, answers: &Answers<'_>) -> Result<String> {
    let can_win = formula::who_wins(&answers.outcomes());
    let functions = match (answers.kind, &can_win) {
        (TableKind::Outcomes, Some(formula)) => {
            vec![Function::new(signature, &|_| formula.clone())]
        }
        _ => lookup::functions(signature, answers),
    };
    assemble(signature, comment, functions, can_win)
}

/// The `comment`, and the first of `functions` with which the source is of a [size](Language#size)
/// allowed. If that is `grundy`, then `can_win` follows: as the formula given, or else by asking
/// `grundy`.
fn assemble(
    signature: Signature<'_>,
    comment: String,
    functions: Vec<Function>,
    can_win: Option<String>,
) -> Result<String> {
    let mut before = comment;
    if signature.language == Language::Cpp && !signature.assertions().is_empty() {
        before += "#include <cassert>\n";
    }
    let mut after = String::new();
    if signature.kind == TableKind::Values {
        let formula = can_win.unwrap_or_else(|| format!("{}grundy(n) != 0", signature.prefix));
        let signature = Signature { kind: TableKind::Outcomes, ..signature };
        after = Function::new(signature, &|_| formula.clone()).text;
    }

    let has_bound = signature.last < u64::MAX;
    let bytes = |it: &Function| it.bytes.saturating_add((before.len() + after.len()) as u64);
    let is_allowed = |function: &&Function| {
        bytes(function) <= MAX_PASTE_BYTES || !has_bound && function.numbers <= MAX_NUMBERS
    };
    if let Some(function) = functions.iter().find(is_allowed) {
        return Ok(format!("{before}{}{after}", function.text));
    }
    let (entries, bytes) = (functions[0].numbers, bytes(&functions[0]));
    let that_fit = (u128::from(entries) * u128::from(MAX_PASTE_BYTES) / u128::from(bytes)) as u64;
    let allowed = if has_bound { that_fit } else { MAX_NUMBERS };
    Err(Error::TooLargeToPaste { entries, allowed, bytes: has_bound.then_some(bytes) })
}
