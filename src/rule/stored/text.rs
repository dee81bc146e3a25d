//! Rules as text: which kind of rule a text is. `Game`'s `FromStr` lists the forms.

use super::list::{self, is_separator};
use crate::error::{Fault, Result};
use crate::rule::number::{any_of, is_digit, number, plain, trim};
use crate::rule::{MoveRange, MoveSet, Octal, Rule, Sequence};

impl Rule {
    /// Reads a rule. An octal code is given as one, even if it is a subtraction game.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let whole = trim(text);
        // The point of `4.` is part of a code, and no full stop.
        let text = if Octal::parse(whole).is_some() { whole } else { without_full_stop(whole) };
        let text = trim(unbracketed(text)?);
        if let Some(rule) = named(text) {
            return Ok(rule);
        }
        if let Some(left_out) = after_all_but(text) {
            let runs = list::runs(unbracketed(left_out)?, whole);
            return MoveSet::all_but(runs).map(Self::from_set);
        }
        if text.starts_with(char::is_alphabetic) && !text.contains(char::is_numeric) {
            return Err(Fault::UnknownGame.at(text));
        }
        match Octal::parse(text) {
            Some(code) => code.map(Self::Octal),
            None => match near_code(text) {
                Some(fault) => Err(fault.at(text)),
                None => MoveSet::new(list::runs(text, whole)).map(Self::from_set),
            },
        }
    }
}

impl Octal {
    /// Reads a text that must be an octal code.
    pub(crate) fn parse_alone(text: &str) -> Result<Self> {
        let text = trim(text);
        Self::parse(text)
            .unwrap_or_else(|| Err(near_code(text).unwrap_or(Fault::NotOctal).at(text)))
    }
}

fn named(text: &str) -> Option<Rule> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let letters = text.chars().map(plain).filter(|c| c.is_alphanumeric());
    let letters = letters.map(|c| c.to_ascii_lowercase());
    let rules = [
        ("nim", Rule::Range(MoveRange::NIM)),
        ("squares", Rule::Sequence(Sequence::SQUARES)),
        ("powersoftwo", Rule::Sequence(Sequence::POWERS_OF_TWO)),
        ("powersof2", Rule::Sequence(Sequence::POWERS_OF_TWO)),
        ("fibonacci", Rule::Sequence(Sequence::FIBONACCI)),
        ("primes", Rule::Sequence(Sequence::PRIMES)),
        ("kayles", Rule::Octal(Octal::KAYLES)),
        ("dawsonschess", Rule::Octal(Octal::DAWSONS_CHESS)),
        ("dawsonskayles", Rule::Octal(Octal::DAWSONS_KAYLES)),
        ("officers", Rule::Octal(Octal::OFFICERS)),
        ("treblecross", Rule::Octal(Octal::TREBLECROSS)),
        ("grundy", Rule::Octal(Octal::GRUNDY)),
        ("grundysgame", Rule::Octal(Octal::GRUNDY)),
    ];
    let mut rules = rules.into_iter();
    rules.find_map(|(name, rule)| name.chars().eq(letters.clone()).then_some(rule))
}

/// What follows `all but`, `all-but` or `all except`.
fn after_all_but(text: &str) -> Option<&str> {
    fn after<'t>(word: &str, text: &'t str) -> Option<&'t str> {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    }
    let rest = after("all", text)?.trim_start_matches(|c| is_separator(c) || any_of("-_")(c));
    let rest = after("but", rest).or_else(|| after("except", rest))?;
    Some(trim(rest.strip_prefix(':').unwrap_or(rest)))
}

/// Why a text that was meant as an octal code is not one.
fn near_code(text: &str) -> Option<Fault> {
    let digits = |text: &str| !text.is_empty() && text.chars().all(is_digit);
    if text.strip_prefix("0,").is_some_and(digits) {
        return Some(Fault::OctalComma);
    }
    let tail = text.strip_prefix(['0', '4']).unwrap_or(text).strip_prefix(['.', '·'])?;
    let odd = tail.trim_start_matches(is_digit);
    // `4..` is a range, and `0.5e3` a number.
    if tail.starts_with('.') || odd.is_empty() || number(text).is_ok() {
        None
    } else if odd.chars().all(|c| c.is_ascii_hexdigit()) {
        Some(Fault::Hexadecimal)
    } else {
        // The last two are a bar and a dot over a digit.
        let marks = ["[", "(", "...", "…", "\u{305}", "\u{307}"];
        marks.iter().any(|mark| odd.starts_with(mark)).then_some(Fault::Repeating)
    }
}

fn without_full_stop(text: &str) -> &str {
    text.strip_suffix(any_of(".")).filter(|rest| !rest.ends_with('.')).unwrap_or(text)
}

fn unbracketed(text: &str) -> Result<&str> {
    for (open, close) in [("{", "}"), ("[", "]"), ("(", ")")] {
        if let Some(rest) = text.strip_prefix(any_of(open)) {
            return match rest.trim_end_matches(is_separator).strip_suffix(any_of(close)) {
                Some(inner) => Ok(inner),
                None if rest.contains(any_of(close)) => Err(Fault::StrayBracket.at(text)),
                None => Err(Fault::Unclosed.at(&text[..text.len() - rest.len()])),
            };
        }
    }
    Ok(text)
}
