//! Rules as text: which kind of rule a text is. `Game`'s `FromStr` lists the forms.
//!
//! Quotes, a full stop and one pair of brackets are taken off. What is left is tried as a name, as
//! `all but` and a list, as an octal code, and last as a list of moves.

use alloc::vec::Vec;

use super::Rule;
use super::code::MAX_OCTAL_DIGITS;
use super::move_list::{self, is_separator};
use super::number::{after, before, is_digit, leading, number, only, plain};
use super::number::{split, starts_with, trailing, trim};
use super::octal::Octal;
use super::sequence::Sequence;
use super::set::{MoveSet, list_run};
use crate::error::{Fault, Result};
use crate::move_range::MoveRange;

impl Rule {
    /// Reads a rule. An octal code that ends is given as one, even if it is a subtraction game.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let whole = trim(text);
        let text = trim(unbracketed(without_full_stop(whole))?);
        if let Some(rule) = named(text) {
            return Ok(rule);
        }
        if let Some(left_out) = after_all_but(text) {
            let left_out = move_list::read(unbracketed(left_out)?, whole)?;
            return MoveSet::complement_of(left_out).map(Self::from_set);
        }
        if starts_with(text, char::is_alphabetic) {
            return Err(Fault::UnknownGame.at(leading(text, |c| c != ',').0));
        }
        // A spreadsheet pads a row with commas.
        let text = trim(trailing(text, is_separator).0);
        code(text).unwrap_or_else(|| {
            MoveSet::from_unsorted(move_list::read(text, whole)?).map(Self::from_set)
        })
    }

    /// Reads a text that must be an octal code.
    pub(crate) fn parse_code(text: &str) -> Result<Self> {
        let text = trim(text);
        code(text).unwrap_or_else(|| Err(Fault::NotOctal.at(text)))
    }
}

/// The named games, by the letters and digits of their names.
static NAMED: [(&str, Rule); 13] = [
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

/// The game with this name, whatever its case and punctuation.
fn named(text: &str) -> Option<Rule> {
    let letters = text.chars().map(plain).filter(|c| c.is_alphanumeric());
    let (_, rule) = NAMED.iter().find(|(name, _)| name.chars().eq(letters.clone()))?;
    Some(rule.clone())
}

/// What follows `all but`, `all-but` or `all except`.
fn after_all_but(text: &str) -> Option<&str> {
    let rest = leading(after(text, "all")?, |c| is_separator(c) || matches!(c, '-' | '_')).1;
    let rest = trim(after(rest, "but").or_else(|| after(rest, "except"))?);
    Some(trim(after(rest, ":").unwrap_or(rest)))
}

/// Reads an octal code, or says why a text that was meant as one is not. `None` if it was not.
///
/// Beside the plain codes there are two of CGSuite's notations. Digits in square brackets repeat
/// for ever, and a `!` after a digit means that the heaps left must differ.
fn code(text: &str) -> Option<Result<Rule>> {
    if let Some(octal) = Octal::parse(text) {
        return Some(octal.map(Rule::Octal));
    }
    let refuse = |fault: Fault| Some(Err(fault.at(text)));
    if after(text, "0,").is_some_and(|rest| !rest.is_empty() && only(rest, is_digit)) {
        return refuse(Fault::OctalComma);
    }
    if let Some(tail) = after(text, "4!").and_then(after_point) {
        return match only(tail, |c| c == '0') {
            true => Some(Ok(Rule::Octal(Octal::GRUNDY))),
            false => refuse(Fault::UnequalMark),
        };
    }
    let splits = after(text, "4");
    let tail = after_point(splits.or(after(text, "0")).unwrap_or(text))?;
    let (digits, rest) = leading(tail, is_digit);
    // `4..` is a range, `···` are dots, and `0.5e3` is a number.
    if rest.is_empty() || after_point(tail).is_some() || number(text).is_ok() {
        return None;
    }
    if let Some(repeated) = after(rest, "[").and_then(|rest| before(rest, "]")) {
        if !repeated.is_empty() && only(repeated, |c| c == '0') {
            return code(&text[..text.len() - rest.len()]);
        }
        let is_subtraction = splits.is_none() && only(digits, |c| matches!(c, '0' | '3'));
        if is_subtraction && !repeated.is_empty() && only(repeated, |c| c == '3') {
            return Some(all_but_code(digits, text));
        }
    }
    // The last two are a bar and a dot over a digit.
    let marks_of_repeating = ["[", "(", "...", "…", "\u{305}", "\u{307}"];
    if only(rest, |c| c.is_ascii_hexdigit()) {
        refuse(Fault::Hexadecimal)
    } else if after(rest, "!").is_some() {
        refuse(Fault::UnequalMark)
    } else if marks_of_repeating.iter().any(|mark| after(rest, mark).is_some()) {
        refuse(Fault::Repeating)
    } else {
        None
    }
}

fn after_point(text: &str) -> Option<&str> {
    after(text, ".").or_else(|| after(text, "·"))
}

/// The game whose code is `digits`, each 0 or 3, and then 3 for ever. It leaves out the moves whose
/// digit is 0: `0.3003330[3]` is all but 2, 3 and 7.
fn all_but_code(digits: &str, text: &str) -> Result<Rule> {
    let mut left_out = Vec::new();
    for (take, digit) in (1..).zip(digits.chars()) {
        if take > MAX_OCTAL_DIGITS as u64 {
            return Err(Fault::OctalLength(MAX_OCTAL_DIGITS).at(text));
        }
        if plain(digit) == '0' {
            list_run(&mut left_out, MoveRange::single(take))?;
        }
    }
    MoveSet::complement_of(left_out).map(Rule::from_set)
}

/// Drops a full stop from the end. The point of the code `4.` is none, nor are the dots of `6..`.
fn without_full_stop(text: &str) -> &str {
    match before(text, ".") {
        Some(rest) if only(rest, |c| is_digit(c) || c == '!') || before(rest, ".").is_some() => {
            text
        }
        rest => rest.unwrap_or(text),
    }
}

/// Drops one pair of brackets from around `text`.
fn unbracketed(text: &str) -> Result<&str> {
    for (open, close) in [("{", "}"), ("[", "]"), ("(", ")")] {
        let Some(rest) = after(text, open) else { continue };
        return match before(trailing(rest, is_separator).0, close) {
            Some(inner) => Ok(inner),
            None if split(rest, close).is_some() => Err(Fault::StrayBracket.at(text)),
            None => Err(Fault::Unclosed.at(&text[..text.len() - rest.len()])),
        };
    }
    Ok(text)
}
