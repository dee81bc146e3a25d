//! A table or a guess as source code to paste.
//!
//! | Step | File | For the moves 1, 3, 4 |
//! |---|---|---|
//! | What must the function answer? | `answers` | 0 1 0 1 2 3 2, repeated |
//! | In which forms can that be said? | `plan`, `formula` | an array, read at n mod 7 |
//! | How does the language spell each? | `print`, `array`, `writer` | `TABLE[(n % 7) as usize] as u64` |
//! | Which is shortest, and is it short enough? | this file | |
//!
//! A guessed recurrence has just one form, a loop, which `recurrence` plans and prints.
//!
//! To add a form, give it a [`Formula`](formula::Formula), offer it in [`Plan::candidates`], and
//! spell it in `print`. The tests of the topic `source` compile and run what is printed.
//!
//! No meter is charged. The work is at most linear in what the table or the guess already stores.

mod answers;
mod array;
mod formula;
mod plan;
mod print;
mod recurrence;
mod writer;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

use crate::error::{Error, Fault, MAX_PASTE_BYTES, Result};
use crate::guess::words::Summary;
use crate::guess::{Guess, Shape};
use crate::limits::{try_collect, try_push};
use crate::rule::Rule;
use crate::table::{Period, Table, TableKind, Tail};
use answers::Answers;
use array::MAX_NUMBERS;
use plan::Plan;
use recurrence::Loop;
use writer::{Header, Writer, comment_text};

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
/// A function takes the shortest of a few forms: the period, the runs of equal values, the losing
/// heaps, or the table. Past 1,000 numbers it packs them into a string, six bits to a character.
///
/// A source of up to 64 KiB, a judge's usual limit, is always printed, and that of a table with a
/// bound is never longer. A solved game or a guess is also printed if a function lists at most
/// 20,000 numbers. With large numbers or many separate cases that passes 64 KiB, but it stays
/// under 2 MB. Anything else is [`Error::TooLargeToPaste`].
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
        let comment = &comment_text(format_args!("{}", Summary(self)), "")?;
        let header = Header { language, prefix, first, last: u64::MAX, comment };
        // Only heaps of the guess's table are read, whose entries are known to fit.
        let read = |heap| self.entry(heap).unwrap_or(0) as u64;
        let mut answers = Answers {
            kind: if self.has_values() { TableKind::Values } else { TableKind::Outcomes },
            first,
            last: u64::MAX,
            read: &read,
            count_losing: &|first, last| (first..=last).filter(|&n| read(n) == 0).count() as u64,
            period: None,
            saltus: &[],
            known_segments: &[],
        };
        match self.pattern() {
            Shape::Periodic(periodic) => {
                answers.period = Some(Period::new(start, periodic.period()));
                answers.saltus = if periodic.grows() { &periodic.saltus } else { &[] };
                of_answers(&header, &answers)
            }
            Shape::Recurrence(recurrence) => {
                let function = Loop::new(&answers, start, &recurrence.clauses)?;
                shortest(&header, &[function.numbers()], &|_, out| {
                    function.print(out);
                    if self.has_values() {
                        print::can_win_by_value(out);
                    }
                })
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
    let comment = &table_comment(table, rule, sentence, language)?;
    let header = Header { language, prefix, first: 0, last, comment };
    if let Some(range) = table.as_range() {
        let can_win = Plan::of_range(range, TableKind::Outcomes);
        return of_plans(&header, &[Plan::of_range(range, kind)], Some(&can_win));
    }
    let (period, saltus) = match table.tail() {
        Tail::Unknown => (None, None),
        Tail::Repeats(period) => (Some(period), None),
        Tail::Grows(growth) => (Some(growth.period()), Some(growth.saltus())),
    };
    // A period is of no use to a table that ends before it repeats.
    let period = period.filter(|period| period.last() < last);
    let answers = Answers {
        kind,
        first: 0,
        last,
        read: &|heap| table.entry(heap),
        count_losing: &|first, last| table.losing(first, last),
        period,
        saltus: if period.is_some() { saltus.as_slice() } else { &[] },
        known_segments: &try_collect(table.segments())?,
    };
    of_answers(&header, &answers)
}

/// Says what is proved. What matters most comes first, since a long comment is cut.
fn table_comment(
    table: &Table,
    rule: &Rule,
    sentence: &dyn Display,
    language: Language,
) -> Result<String> {
    let play = if table.is_misere() { ", where the last stone loses," } else { "" };
    let game = if rule.has_text() { "the game " } else { "" };
    let last = table.last();
    if last < u64::MAX {
        // The sentence would only list the start of what the functions do.
        return comment_text(format_args!("proved{play} for n up to {last} in {game}{rule}"), "");
    }
    // The moves of a sequence are read only up to 2⁶⁴, and with no period nothing goes on.
    let stops = matches!(rule, Rule::Sequence(_)) || matches!(table.tail(), Tail::Unknown);
    let note =
        if stops && language == Language::Python { "It holds for n below 2**64." } else { "" };
    comment_text(format_args!("proved{play} for {game}{rule}: {sentence}"), note)
}

/// The shortest source that gives these answers.
fn of_answers(header: &Header<'_>, answers: &Answers<'_>) -> Result<String> {
    let plans = Plan::candidates(answers)?;
    // Beside `grundy`, `can_win` has a body of its own only if that is a few lines.
    let outcome_plans = match answers.kind {
        TableKind::Values => Plan::candidates(&answers.outcomes())?,
        TableKind::Outcomes => Vec::new(),
    };
    let (mut can_win, mut fewest_bytes) = (None, u64::MAX);
    for plan in &outcome_plans {
        if plan.is_short() {
            let bytes = header.measure(&|out| print::function(out, plan));
            if bytes < fewest_bytes {
                (can_win, fewest_bytes) = (Some(plan), bytes);
            }
        }
    }
    of_plans(header, &plans, can_win)
}

/// The shortest source with one of `plans`. If they are for `grundy`, then `can_win` follows: by
/// its own plan, or else by asking `grundy`.
fn of_plans(header: &Header<'_>, plans: &[Plan], can_win: Option<&Plan>) -> Result<String> {
    let mut numbers = Vec::new();
    for plan in plans {
        try_push(&mut numbers, plan.numbers())?;
    }
    shortest(header, &numbers, &|index, out| {
        print::function(out, &plans[index]);
        match (plans[index].kind, can_win) {
            (TableKind::Outcomes, _) => {}
            (TableKind::Values, Some(plan)) => print::function(out, plan),
            (TableKind::Values, None) => print::can_win_by_value(out),
        }
    })
}

/// The shortest of some sources that is of a [size](Language#size) allowed. Source `index` lists
/// `numbers[index]` numbers, and `functions(index, …)` writes its functions.
fn shortest(
    header: &Header<'_>,
    numbers: &[u64],
    functions: &dyn Fn(usize, &mut Writer<'_>),
) -> Result<String> {
    let has_bound = header.last < u64::MAX;
    // Those that are allowed come first in this order, and then the shorter.
    let mut best = (true, u64::MAX, 0);
    for (index, &numbers) in numbers.iter().enumerate() {
        let bytes = header.measure(&|out| functions(index, out));
        let is_refused = bytes > MAX_PASTE_BYTES && (has_bound || numbers > MAX_NUMBERS);
        best = best.min((is_refused, bytes, index));
    }
    let (is_refused, bytes, index) = best;
    if is_refused {
        let entries = numbers[index];
        let that_fit = entries.saturating_mul(MAX_PASTE_BYTES) / bytes;
        let allowed = if has_bound { that_fit } else { MAX_NUMBERS };
        return Err(Error::TooLargeToPaste { entries, allowed, bytes: has_bound.then_some(bytes) });
    }
    header.source(&|out| functions(index, out), bytes)
}
