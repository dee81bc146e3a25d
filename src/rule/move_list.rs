//! A list of moves as text: numbers, ranges, and dots that stand for the moves between.
//!
//! Commas, semicolons and spaces cut the text into words. Most words are an *item* each, but the
//! words of a range (`1 - 3`, `1 to 3`) are one item. An item is a move, a range, or dots:
//!
//! | Text | Items | Moves |
//! |---|---|---|
//! | `1, 4 to 6 or 9` | `1`, `4 to 6`, `9` | 1, 4, 5, 6, 9 |
//! | `1, 2, ..., 5` | `1`, `2`, `...`, `5` | 1, 2, 3, 4, 5 |
//! | `2, 4, 6, …10` | `2`, `4`, `6`, `…10` | 2, 4, 6, 8, 10 |
//! | `1, 2, 3...` | `1`, `2`, `3...` | every number |
//!
//! Dots carry on the step of the moves before them, all of which must be evenly spaced. A step
//! other than 1 must have shown twice, since `1, 4, ..., 100` may well be the squares.

use alloc::vec::Vec;

use super::MAX_MOVES;
use super::number::{after, before, contains, is_blank, is_digit, is_power, leading, number};
use super::number::{only, plain, split, starts_with, trailing, trim};
use super::set::list_run;
use crate::error::{Fault, Result};
use crate::move_range::MoveRange;

/// The runs that `text` lists, in its own order. If it lists none, the error quotes `whole`.
pub(super) fn read(text: &str, whole: &str) -> Result<Vec<MoveRange>> {
    let mut list = MoveList { unread: text, runs: Vec::new(), is_evenly_spaced: true };
    while let Some(item) = list.next_item()? {
        list.add_item(item)?;
    }
    if list.runs.is_empty() { Err(Fault::NoMoves.at(whole)) } else { Ok(list.runs) }
}

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';')
}

/// A list that is being read.
struct MoveList<'t> {
    unread: &'t str,
    runs: Vec<MoveRange>,
    /// Whether `runs` are single moves, each the same step above the one before.
    is_evenly_spaced: bool,
}

impl<'t> MoveList<'t> {
    /// The next item. `or` and `and` may stand between two items.
    fn next_item(&mut self) -> Result<Option<&'t str>> {
        let mut text = leading(self.unread, is_separator).1;
        let (word, rest) = first_word(text);
        if is_conjunction(word) && !self.runs.is_empty() && !only(rest, is_separator) {
            text = leading(rest, is_separator).1;
        }
        let (item, unread) = first_item(text)?;
        self.unread = unread;
        Ok((!item.is_empty()).then_some(item))
    }

    fn add_item(&mut self, item: &'t str) -> Result<()> {
        let (start, dotted) = leading(item, |c| !is_dot(c));
        let (dots, end) = leading(dotted, |c| is_dot(c) || is_blank(c));
        // `..` is the dots only with no number before it: `6..` and `1..=3` are ranges.
        let stands_alone = start.is_empty() && dots_in(dots) >= 2 && after(end, "=").is_none();
        if stands_alone && (end.is_empty() || !self.runs.is_empty()) {
            return self.add_dots(dots, end);
        }
        if dots_in(dots) >= 3 && !self.runs.is_empty() {
            // The `3...9` of `1, 2, 3...9` ends a list. After no such start it is a doubtful range.
            if let Ok(take) = one_move(start) {
                self.push(MoveRange::single(take))?;
                if self.step().is_some() {
                    return self.add_dots(dots, end);
                }
            }
        }
        self.push(run(item)?)
    }

    /// Adds the moves that `dots` stand for, and the one at their end. That is `attached` to them,
    /// or else is the next item, if there is one.
    fn add_dots(&mut self, dots: &str, attached: &'t str) -> Result<()> {
        let end = if attached.is_empty() { self.next_item()? } else { Some(trim(attached)) };
        let last = end.map(|end| one_move(end).map_err(|fault| fault.at(end))).transpose()?;
        let (Some(latest), Some(step)) = (self.runs.last().map(|run| run.max()), self.step())
        else {
            return Err(Fault::UnclearDots.at(dots));
        };
        let (last, end) = match (last, end) {
            (Some(last), Some(end)) => (last, end),
            _ if step == 1 => (u64::MAX, dots),
            _ => return Err(Fault::EndlessDots.at(dots)),
        };
        let gap = last.checked_sub(latest).ok_or_else(|| Fault::EndTooLow(latest).at(end))?;
        if step == 1 {
            return self.push(MoveRange::checked_elsewhere(latest, last));
        }
        if gap % step != 0 {
            return Err(Fault::EndOffStep(step, last - gap % step).at(end));
        }
        if gap / step > MAX_MOVES as u64 {
            return Err(Fault::TooManyMoves(MAX_MOVES).error());
        }
        for steps in 1..=gap / step {
            self.push(MoveRange::single(latest + steps * step))?;
        }
        Ok(())
    }

    /// The step that dots would carry on, if the moves so far leave no doubt about it.
    fn step(&self) -> Option<u64> {
        match &self.runs[..] {
            _ if !self.is_evenly_spaced => None,
            [] => None,
            [_] => Some(1),
            [first, second] => (second.min() - first.min() == 1).then_some(1),
            [first, second, ..] => Some(second.min() - first.min()),
        }
    }

    fn push(&mut self, run: MoveRange) -> Result<()> {
        let rise = |from: &MoveRange, to: &MoveRange| to.min().checked_sub(from.min());
        self.is_evenly_spaced &= match &self.runs[..] {
            _ if run.count() > 1 => false,
            [] => true,
            [first] => first.min() < run.min(),
            [.., earlier, latest] => rise(earlier, latest) == rise(latest, &run),
        };
        list_run(&mut self.runs, run)
    }
}

/// Cuts `text` after its first item: a word, and any later words that go on with it.
fn first_item(text: &str) -> Result<(&str, &str)> {
    let (mut previous, mut rest) = first_word(text);
    let mut is_dots = only(previous, is_dot);
    loop {
        let (gap, later) = leading(rest, is_separator);
        let (word, after_word) = first_word(later);
        let goes_on = match is_dots {
            // A typeset page spaces its dots: `. . .`.
            true => is_word(word, ".") || needs_left(word),
            false => needs_left(word) || needs_right(previous),
        };
        if !goes_on || word.is_empty() || is_conjunction(word) || !only(gap, is_blank) {
            return match one_number_or_two(previous, gap, word) {
                Some(fault) => Err(fault.at(&text[..text.len() - after_word.len()])),
                None => Ok((&text[..text.len() - rest.len()], rest)),
            };
        }
        is_dots &= only(word, is_dot);
        (previous, rest) = (word, after_word);
    }
}

/// Whether `word` starts with the sign of a range. A dash must stand alone, since `1 -3` has a
/// negative number.
fn needs_left(word: &str) -> bool {
    is_word(word, "to") || is_word(word, "-") || after(word, "..").or(after(word, "~")).is_some()
}

/// Whether `word` ends with the sign of a range.
fn needs_right(word: &str) -> bool {
    is_word(word, "to") || !trailing(word, |c| matches!(c, '=' | '.' | '-' | '~')).1.is_empty()
}

fn first_word(text: &str) -> (&str, &str) {
    leading(text, |c| !is_separator(c))
}

fn is_word(text: &str, word: &str) -> bool {
    after(text, word) == Some("")
}

fn is_conjunction(word: &str) -> bool {
    is_word(word, "or") || is_word(word, "and") || is_word(word, "&")
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '·' | '…')
}

/// The dots that one sees in `text`.
fn dots_in(text: &str) -> u64 {
    text.chars().map(plain).map(|c| if c == '…' { 3 } else { u64::from(is_dot(c)) }).sum()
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
    let digits = |text: &str| text.chars().count();
    if may_group_digits
        && matches!(digits(trailing(left, is_digit).1), 1..=3)
        && digits(leading(right, is_digit).0) == 3
    {
        return Some(Fault::GroupedDigits);
    }
    let may_add = only(gap, is_blank) && after(right, "+").is_some() && is_power(left);
    may_add.then_some(Fault::LoosePlus)
}

/// An item that is a move or a range.
fn run(item: &str) -> Result<MoveRange> {
    let fail = |fault: Fault| fault.at(item);
    // Of `1..=n`, it is only the `n` that is no number.
    let range = |min, max| match (one_move(min).map_err(fail)?, one_move(max)) {
        (_, Err(Fault::NotANumber)) => Err(Fault::NotANumber.at(trim(max))),
        (min, max) => MoveRange::check(min, max.map_err(fail)?).map_err(fail),
    };
    let single = || one_move(item).map(MoveRange::single).map_err(fail);
    if only(item, is_digit) {
        return single();
    }
    if contains(item, |c| matches!(c, '{' | '}' | '[' | ']' | '(' | ')')) {
        return Err(fail(Fault::StrayBracket));
    }
    if !contains(item, is_digit) {
        return Err(fail(Fault::NotANumber));
    }
    if let Some((min, max)) = ["..=", "to", "~"].iter().find_map(|sign| split(item, sign)) {
        return range(min, max);
    }
    if let Some((min, max)) = split(item, "..").or_else(|| split(item, "…")) {
        return match leading(max, is_dot).1 {
            "" if max.is_empty() && before(item, "..").is_some() => {
                Ok(MoveRange::checked_elsewhere(one_move(min).map_err(fail)?, u64::MAX))
            }
            // `1, 4, 9...` is no open range.
            "" => Err(fail(Fault::UnclearDots)),
            max => range(min, max).and_then(|run| Err(fail(Fault::HalfOpen(run.min(), run.max())))),
        };
    }
    match split(item, "-") {
        // A dash in front is a minus sign.
        None | Some(("", _)) => single(),
        Some((min, max)) => range(min, max).map_err(|error| match number(item) {
            Ok(difference) if is_power(min) => fail(Fault::RangeOrDifference(difference)),
            _ => error,
        }),
    }
}

/// A move on its own, or one end of a range.
fn one_move(text: &str) -> Result<u64, Fault> {
    let text = trim(text);
    if text.is_empty() {
        return Err(Fault::OpenRange);
    }
    match number(text)? {
        _ if after(text, "0").is_some_and(|rest| starts_with(rest, is_digit)) => {
            Err(Fault::LeadingZero)
        }
        0 => Err(Fault::Zero),
        take => Ok(take),
    }
}
