//! A list of moves as text: numbers, ranges, and dots that stand for the terms between.

use core::iter::{StepBy, from_fn};
use core::ops::RangeInclusive;

use super::MoveRange;
use super::number::{any_of, is_blank, is_digit, is_power, number, trim};
use crate::error::{Error, Fault};

/// The spaces that typesetters put between groups of digits.
const GROUPING_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || any_of(",;")(c)
}

/// The runs that `text` lists, or an error about `whole` if it lists none.
pub(super) fn runs<'t>(
    text: &'t str,
    whole: &'t str,
) -> impl Iterator<Item = Result<MoveRange, Error>> {
    let empty = text.chars().all(is_separator).then(|| Err(Fault::NoMoves.at(whole)));
    let mut list = List { text, recent: [None; 3], between: None };
    empty.into_iter().chain(from_fn(move || list.next_run().transpose()))
}

struct List<'t> {
    /// What is still to be read.
    text: &'t str,
    /// The last three items, oldest first, where they were plain numbers.
    recent: [Option<u64>; 3],
    /// The moves that dots stood for, and that are still to be given.
    between: Option<StepBy<RangeInclusive<u64>>>,
}

impl<'t> List<'t> {
    fn next_run(&mut self) -> Result<Option<MoveRange>, Error> {
        if let Some(take) = self.between.as_mut().and_then(Iterator::next) {
            return MoveRange::new(take..=take).map(Some);
        }
        let Some(token) = self.next_token()? else { return Ok(None) };
        let run = match token {
            "..." | "…" | ".." => {
                let last = self.next_token()?;
                self.dots(last).map_err(|fault| fault.at(token))?
            }
            _ => run(token).map_err(|fault| fault.at(token))?,
        };
        let [_, older, newer] = self.recent;
        self.recent = [older, newer, (run.count() == 1).then_some(run.min())];
        Ok(Some(run))
    }

    /// The dots of `1, 2, ..., 10` or `1, 3, 5, ..., 11`, and the number after them. A step other
    /// than 1 must show twice, since `1, 4, ..., 100` may well be the squares.
    fn dots(&mut self, last: Option<&str>) -> Result<MoveRange, Fault> {
        let last = last.map(end).transpose()?;
        let (from, step) = match self.recent {
            [None, None, Some(from)] => (from, 1),
            [None, Some(a), Some(from)] if from - 1 == a => (from, 1),
            [Some(a), Some(b), Some(from)] if a < b && from.checked_sub(b) == Some(b - a) => {
                (from, b - a)
            }
            _ => return Err(Fault::UnclearDots),
        };
        match (last, usize::try_from(step)) {
            (_, Ok(1)) => MoveRange::check(from, last.unwrap_or(u64::MAX)),
            (Some(last), Ok(stride)) if last > from && (last - from) % step == 0 => {
                self.between = Some((from + step..=last - step).step_by(stride));
                MoveRange::check(last, last)
            }
            _ => Err(Fault::UnclearDots),
        }
    }

    /// The next number or range. Spaces separate them too, except inside a range: `1 - 3`.
    fn next_token(&mut self) -> Result<Option<&'t str>, Error> {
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
    if space.strip_prefix(GROUPING_SPACES) == Some("") && before.ends_with(is_digit) && group {
        return Some(Fault::GroupingSpace);
    }
    let adds = after.starts_with(any_of("+")) && !before.starts_with(any_of("+"));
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
