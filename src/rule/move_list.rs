//! A list of moves as text, read by recursive descent. `text.rs` has normalised it.
//!
//! ```text
//! list  = item { gap item }
//! item  = move                     7
//!       | move sign move           1..=3    1 to 3    1~3
//!       | move "-" move            1-3      1 - 3
//!       | move ".."                6..      every move from 6 on
//!       | dots [ gap move ]        the `..., 20` of `2, 4, 6, ..., 20`
//! gap   = commas, semicolons and blanks, and then perhaps "or", "and" or "&"
//! sign  = "..=" | "to" | "~"       with any blanks around it
//! dots  = "..." | "…" | ". . ."    or any other row of dots; after a comma, two will do
//! move  = a number from 1 up, as in `number.rs`, perhaps in quotes
//! ```
//!
//! - **Dots** carry on the step of the moves before them, all of which must be evenly spaced. A
//!   step other than 1 must have shown twice, since `1, 4, ..., 100` may well be the squares. After
//!   one move the step is 1, and with that step they need no end. The gap on either side may be
//!   left out: `1, 2, 3...9`.
//! - **A dash** makes a range, but at either end of a `sign` it is a minus: `1..=2^31-1`. With a
//!   blank before it and none after, it starts a negative number: `1 -3`.
//!
//! A text with two readings is refused:
//!
//! | Text | It could be |
//! |---|---|
//! | `1..3`, `1...3` | a range with 3, or without |
//! | `2^10-1` | a range, or the move 1023 |
//! | `1e9 +7` | two moves, or their sum |
//! | `3, "1,500"`, or `1 500` with a typesetter's space | 1 and 500, or 1500 |
//! | `1,050` | 1 and 50, or 1050 |

use alloc::vec::Vec;

use super::MAX_MOVES;
use super::number::{is_blank, is_digit, is_power, number, trim};
use super::set::list_run;
use crate::error::{Fault, Result};
use crate::move_range::MoveRange;

/// The runs that `text` lists, in its own order. If it lists none, the error quotes `whole`.
pub(super) fn read(text: &str, whole: &str) -> Result<Vec<MoveRange>> {
    let unread = text.trim_start_matches(is_separator);
    let mut list = MoveList { unread, runs: Vec::new(), step: None };
    while !list.unread.is_empty() {
        list.item()?;
        list.gap();
    }
    if list.runs.is_empty() { Err(Fault::NoMoves.at(whole)) } else { Ok(list.runs) }
}

/// A list that is being read.
struct MoveList<'t> {
    unread: &'t str,
    runs: Vec<MoveRange>,
    /// The step from each move to the next, while `runs` are single moves that rise evenly.
    step: Option<u64>,
}

impl<'t> MoveList<'t> {
    fn item(&mut self) -> Result<()> {
        let start = self.unread;
        let first = self.word()?;
        let ahead = self.unread.trim_start();
        if let Some(rest) = after_sign(ahead) {
            self.unread = rest.trim_start();
            let last = self.word()?;
            return self.push(range(first, last, self.since(start))?);
        }
        // The `..` of `1 .. 3` belongs to the move before it. The dots of `1 ... 3` are an item.
        if dot_count(ahead) == 2 {
            self.unread = ahead;
        }
        let dots = leading_dots(self.unread);
        self.unread = &self.unread[dots.len()..];
        if dots.is_empty() {
            return self.push(move_or_dashed_range(first)?);
        }
        if first.is_empty() && !self.runs.is_empty() {
            return self.fill_in(dots);
        }
        if dot_count(dots) > 2 && !self.runs.is_empty() {
            self.push(move_or_dashed_range(first)?)?;
            if self.clear_step().is_some() {
                return self.fill_in(dots);
            }
        }

        // What is left is `6..`, or a range with two readings.
        self.unread = self.unread.trim_start();
        let last = if after_conjunction(self.unread).is_some() { "" } else { self.word()? };
        let item = trim(self.since(start));
        if !last.is_empty() {
            let run = range(first, last, item)?;
            return Err(Fault::HalfOpen(run.min(), run.max()).at(item));
        }
        if dots != ".." {
            return Err(Fault::UnclearDots.at(item));
        }
        let min = one_move(first).map_err(|fault| fault.at(item))?;
        self.push(MoveRange::checked_elsewhere(min, u64::MAX))
    }

    fn gap(&mut self) {
        self.unread = self.unread.trim_start_matches(is_separator);
        self.unread = after_conjunction(self.unread).unwrap_or(self.unread);
    }

    /// The text up to the next gap, sign or dots, which may be empty. The blanks around the dash of
    /// `1 - 3` do not end it.
    fn word(&mut self) -> Result<&'t str> {
        let start = self.unread;
        while let Some(c) = self.unread.chars().next() {
            let ends_word = after_sign(self.unread).is_some() || dot_count(self.unread) >= 2;
            self.unread = match self.unread.trim_start().strip_prefix('-') {
                Some(rest) if rest.chars().next().is_none_or(is_blank) => rest.trim_start(),
                _ if ends_word || is_separator(c) => break,
                _ => self.unread[c.len_utf8()..].trim_start_matches(is_digit),
            };
        }
        let word = self.since(start);
        let (gap, rest) = split_while(self.unread, is_separator);
        let next = if gap.is_empty() { "" } else { split_while(rest, |c| !is_separator(c)).0 };
        match one_number_or_two(word, gap, next) {
            Some(fault) => Err(fault.at(&start[..word.len() + gap.len() + next.len()])),
            None => Ok(word),
        }
    }

    /// Reads the move after `dots`, and adds it and those that the dots stand for.
    fn fill_in(&mut self, dots: &str) -> Result<()> {
        self.gap();
        let has_end = !self.unread.is_empty();
        let end = self.word()?;
        let last = if has_end { one_move(end).map_err(|fault| fault.at(end))? } else { u64::MAX };
        let (Some(latest), Some(step)) = (self.runs.last().map(|run| run.max()), self.clear_step())
        else {
            return Err(Fault::UnclearDots.at(dots));
        };
        let rise = last.checked_sub(latest).ok_or_else(|| Fault::EndTooLow(latest).at(end))?;
        if step == 1 {
            return self.push(MoveRange::checked_elsewhere(latest, last));
        }
        if !has_end {
            return Err(Fault::EndlessDots.at(dots));
        }
        if rise % step != 0 {
            return Err(Fault::EndOffStep(step, last - rise % step).at(end));
        }
        if rise / step > MAX_MOVES as u64 {
            return Err(Fault::TooManyMoves(MAX_MOVES).error());
        }
        (1..=rise / step).try_for_each(|steps| self.push(MoveRange::single(latest + steps * step)))
    }

    /// The step that dots would carry on, if the moves so far leave no doubt about it.
    fn clear_step(&self) -> Option<u64> {
        self.step.filter(|&step| step == 1 || self.runs.len() >= 3)
    }

    fn push(&mut self, run: MoveRange) -> Result<()> {
        let rise = |from: &MoveRange| run.min().checked_sub(from.max()).filter(|&rise| rise > 0);
        self.step = match &self.runs[..] {
            _ if run.count() > 1 => None,
            [] => Some(1),
            [first] => self.step.and(rise(first)),
            [.., latest] => self.step.filter(|&step| rise(latest) == Some(step)),
        };
        list_run(&mut self.runs, run)
    }

    /// What has been read since `start` was unread.
    fn since(&self, start: &'t str) -> &'t str {
        &start[..start.len() - self.unread.len()]
    }
}

fn move_or_dashed_range(word: &str) -> Result<MoveRange> {
    match word.split_once('-') {
        // A dash in front is a minus.
        None | Some(("", _)) => one_move(word).map(MoveRange::single).map_err(|it| it.at(word)),
        Some((min, max)) => range(min, max, word).map_err(|error| match number(word) {
            Ok(difference) => Fault::RangeOrDifference(difference).at(word),
            Err(_) => error,
        }),
    }
}

/// The range whose text is `item`.
fn range(min: &str, max: &str, item: &str) -> Result<MoveRange> {
    let fail = |fault: Fault| fault.at(item);
    match (one_move(min).map_err(fail)?, one_move(max)) {
        // Of `1..=n`, it is only the `n` that is no number.
        (_, Err(Fault::NotANumber)) => Err(Fault::NotANumber.at(trim(max))),
        (min, max) => MoveRange::check(min, max.map_err(fail)?).map_err(fail),
    }
}

/// A move on its own, or one end of a range.
fn one_move(word: &str) -> Result<u64, Fault> {
    let word = trim(word);
    match number(word) {
        Err(_) if word.is_empty() => Err(Fault::OpenRange),
        Err(_) if word.contains(['{', '}', '[', ']', '(', ')']) => Err(Fault::StrayBracket),
        Ok(_) if word.starts_with('0') && word[1..].starts_with(is_digit) => {
            Err(Fault::LeadingZero)
        }
        Ok(0) => Err(Fault::Zero),
        take => take,
    }
}

/// The fault of two words, with `gap` between, that may as well be one number.
fn one_number_or_two(left: &str, gap: &str, right: &str) -> Option<Fault> {
    let may_group_digits = match gap {
        // Typesetters put these spaces between groups of three digits.
        "\u{a0}" | "\u{2007}" | "\u{2009}" | "\u{202f}" => true,
        // A spreadsheet saves one cell as `"1,500"`.
        "," => left.starts_with('"') || right.ends_with('"'),
        _ => false,
    };
    let digits_before = left.len() - left.trim_end_matches(is_digit).len();
    let digits_after = split_while(right, is_digit).0.len();
    if may_group_digits && matches!((digits_before, digits_after), (1..=3, 3)) {
        return Some(Fault::GroupedDigits);
    }
    let may_add = right.starts_with('+') && gap.chars().all(is_blank) && is_power(left);
    may_add.then_some(Fault::LoosePlus)
}

/// What follows the sign of a range, if `text` starts with one. The `to` of `stones` is none.
fn after_sign(text: &str) -> Option<&str> {
    let after_to = after(text, "to").filter(|rest| !rest.starts_with(char::is_alphabetic));
    after_to.or(text.strip_prefix("..=")).or(text.strip_prefix('~'))
}

/// The next item, if `text` starts with a conjunction and there is one.
fn after_conjunction(text: &str) -> Option<&str> {
    let rest = ["or", "and", "&"].iter().find_map(|word| after(text, word))?;
    let (gap, item) = split_while(rest, is_separator);
    (!gap.is_empty() && !item.is_empty()).then_some(item)
}

/// The dots that `text` starts with. A typeset page has blanks between them.
fn leading_dots(text: &str) -> &str {
    let is_dot = |c| matches!(c, '.' | '·' | '…');
    let row = if text.starts_with(is_dot) { text } else { "" };
    split_while(row, |c| is_dot(c) || is_blank(c)).0.trim_end()
}

/// How many dots one sees at the start of `text`.
fn dot_count(text: &str) -> u64 {
    leading_dots(text).chars().map(|c| if c == '…' { 3 } else { u64::from(!is_blank(c)) }).sum()
}

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';')
}

/// What follows `word`, if `text` starts with it in either case.
pub(super) fn after<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Cuts `text` after the characters at its start that pass `test`.
pub(super) fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(test).len())
}
