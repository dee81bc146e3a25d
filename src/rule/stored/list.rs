//! A list of moves as text: numbers, ranges, and dots that stand for the terms between.

use core::iter::from_fn;

use crate::error::{Fault, Result};
use crate::rule::MoveRange;
use crate::rule::number::{any_of, is_blank, is_digit, is_power, number, trim};

/// The spaces that typesetters put between groups of digits.
const GROUPING_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || any_of(",;")(c)
}

/// The runs that `text` lists, or an error about `whole` if it lists none.
pub(super) fn runs<'t>(text: &'t str, whole: &'t str) -> impl Iterator<Item = Result<MoveRange>> {
    let empty = text.chars().all(is_separator).then(|| Err(Fault::NoMoves.at(whole)));
    let mut list = List { text, terms: Terms::None, last: 0 };
    empty.into_iter().chain(from_fn(move || list.next_run().transpose()))
}

struct List<'t> {
    /// What is still to be read.
    text: &'t str,
    terms: Terms,
    /// The number after the dots. The terms up to it are still to be given.
    last: u64,
}

/// The items so far, as long as they are evenly spaced numbers.
#[derive(Clone, Copy)]
enum Terms {
    None,
    One(u64),
    /// `confirmed` says that the step has shown twice.
    Even {
        latest: u64,
        step: u64,
        confirmed: bool,
    },
    Uneven,
}

impl Terms {
    fn and(self, run: MoveRange) -> Self {
        let next = run.min();
        match self {
            _ if run.count() > 1 => Self::Uneven,
            Self::None => Self::One(next),
            Self::One(first) if first < next => {
                Self::Even { latest: next, step: next - first, confirmed: false }
            }
            Self::Even { latest, step, .. } if next.checked_sub(latest) == Some(step) => {
                Self::Even { latest: next, step, confirmed: true }
            }
            _ => Self::Uneven,
        }
    }
}

impl<'t> List<'t> {
    fn next_run(&mut self) -> Result<Option<MoveRange>> {
        let run = match self.terms {
            Terms::Even { latest, step, .. } if latest < self.last => {
                MoveRange::new(latest + step..=latest + step)?
            }
            _ => match self.next_token()? {
                None => return Ok(None),
                Some(token @ ("..." | "…" | "..")) => {
                    let last = self.next_token()?;
                    self.dots(last).map_err(|fault| fault.at(token))?
                }
                Some(token) => run(token).map_err(|fault| fault.at(token))?,
            },
        };
        self.terms = self.terms.and(run);
        Ok(Some(run))
    }

    /// The dots of `1, 2, ..., 10` or `1, 3, 5, ..., 11`, and the number after them. A step other
    /// than 1 must show twice, since `1, 4, ..., 100` may well be the squares.
    fn dots(&mut self, last: Option<&str>) -> Result<MoveRange, Fault> {
        match (self.terms, last.map(end).transpose()?) {
            (Terms::One(latest) | Terms::Even { latest, step: 1, .. }, last) => {
                MoveRange::check(latest, last.unwrap_or(u64::MAX))
            }
            (Terms::Even { latest, step, confirmed: true }, Some(last))
                if last > latest && (last - latest) % step == 0 =>
            {
                self.last = last;
                MoveRange::check(latest + step, latest + step)
            }
            _ => Err(Fault::UnclearDots),
        }
    }

    /// The next number or range. Spaces separate them too, except inside a range: `1 - 3`.
    fn next_token(&mut self) -> Result<Option<&'t str>> {
        let text = self.text.trim_start_matches(is_separator);
        let (mut end, mut previous) = (0, "");
        let joins = |word: &str| word.eq_ignore_ascii_case("to");
        loop {
            let tail = text[end..].trim_start_matches(is_blank);
            let word = tail.split(is_separator).next().unwrap_or_default();
            let word_end = text.len() - tail.len() + word.len();
            // `1 -3` holds a negative number, and `1 ..= 3 ..= 5` is no list of two.
            let opens = word.starts_with("..") || word.strip_prefix(any_of("-")) == Some("");
            let continues =
                previous.ends_with(any_of("=.-")) && !matches!(&text[..end], "..." | "..");
            if word.is_empty() {
                break;
            }
            if end > 0 && !(opens || continues || joins(word) || joins(previous)) {
                let space = &text[end..text.len() - tail.len()];
                if let Some(fault) = one_number_or_two(previous, space, word) {
                    return Err(fault.at(&text[..word_end]));
                }
                break;
            }
            (end, previous) = (word_end, word);
        }
        self.text = &text[end..];
        Ok((end > 0).then(|| &text[..end]))
    }
}

/// The fault of two words, with only a space between, that may as well be one number.
fn one_number_or_two(before: &str, space: &str, after: &str) -> Option<Fault> {
    let group = after.chars().take_while(|&c| is_digit(c)).count() == 3;
    let leading = (1..=3).contains(&before.chars().rev().take_while(|&c| is_digit(c)).count());
    if space.strip_prefix(GROUPING_SPACES) == Some("") && leading && group {
        return Some(Fault::GroupingSpace);
    }
    let adds = after.starts_with(any_of("+")) && is_power(before);
    adds.then_some(Fault::LoosePlus)
}

fn run(token: &str) -> Result<MoveRange, Fault> {
    if token.contains(any_of("{}[]()")) {
        return Err(Fault::StrayBracket);
    }
    let worded = ["..=", "to", "TO", "To"].into_iter().find_map(|word| token.split_once(word));
    if let Some((min, max)) = worded {
        return MoveRange::check(end(min)?, end(max)?);
    }
    if let Some((min, max)) = token.split_once("..").or_else(|| token.split_once('…')) {
        return match max.trim_start_matches('.') {
            "" if max.is_empty() && token.ends_with("..") => MoveRange::check(end(min)?, u64::MAX),
            // `1, 3, 5...` is no open range.
            "" => Err(Fault::UnclearDots),
            max => {
                let range = MoveRange::check(end(min)?, end(max)?)?;
                Err(Fault::HalfOpen(range.min(), range.max()))
            }
        };
    }
    // A dash in front is a minus sign.
    if let Some((min, max)) = token.split_once(any_of("-")).filter(|(min, _)| !min.is_empty()) {
        return match (end(min).and_then(|min| MoveRange::check(min, end(max)?)), number(token)) {
            (Err(_), Ok(difference)) if is_power(min) => Err(Fault::RangeOrDifference(difference)),
            (range, _) => range,
        };
    }
    let take = end(token)?;
    MoveRange::check(take, take)
}

/// One end of a range, or a move on its own.
fn end(text: &str) -> Result<u64, Fault> {
    let text = trim(text);
    match text.strip_prefix(any_of("0")) {
        _ if text.is_empty() => Err(Fault::OpenRange),
        Some(rest) if rest.starts_with(is_digit) => number(text).and(Err(Fault::LeadingZero)),
        _ => number(text),
    }
}
