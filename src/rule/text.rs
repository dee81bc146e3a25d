//! Rules as text: which kind of rule a text is. `Game`'s `FromStr` lists the forms.
//!
//! The text is first normalised: each character becomes its [`plain`] form, so `１、３` is `1,3`. Then
//! quotes, a full stop and one pair of brackets are taken off. What is left is the first of these:
//!
//! ```text
//! rule = name                                       kayles    Dawson's chess
//!      | "all" ( "but" | "except" ) [ ":" ] list    all but {2, 3}
//!      | code                                       0.77      0.303[3]    4!.0
//!      | list                                       1,3,4     as in `move_list.rs`
//! ```

use alloc::string::String;

use super::Rule;
use super::code::MAX_OCTAL_DIGITS;
use super::move_list::{self, after, is_separator, split_while};
use super::number::{is_digit, number, plain, trim};
use super::octal::Octal;
use super::sequence::Sequence;
use super::set::MoveSet;
use crate::error::{Fault, Result};
use crate::move_range::MoveRange;

/// Books raise the point of an octal code.
const POINT: [char; 2] = ['.', '·'];

impl Rule {
    /// Reads a rule. An octal code that ends is given as one, even if it is a subtraction game.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text: String = text.chars().map(plain).collect();
        let whole = trim(&text);
        let text = trim(unbracketed(without_full_stop(whole))?);
        if let Some(rule) = named(text) {
            return Ok(rule);
        }
        if let Some(left_out) = after_all_but(text) {
            let left_out = move_list::read(unbracketed(left_out)?, whole)?;
            return MoveSet::complement_of(left_out).map(Self::from_set);
        }
        if text.starts_with(char::is_alphabetic) {
            return Err(Fault::UnknownGame.at(split_while(text, |c| c != ',').0));
        }
        // A spreadsheet pads a row with commas.
        let text = trim(text.trim_end_matches(is_separator));
        code(text).unwrap_or_else(|| {
            MoveSet::from_unsorted(move_list::read(text, whole)?).map(Self::from_set)
        })
    }

    /// Reads a text that must be an octal code.
    pub(crate) fn parse_code(text: &str) -> Result<Self> {
        let text: String = trim(text).chars().map(plain).collect();
        code(&text).unwrap_or_else(|| Err(Fault::NotOctal.at(&text)))
    }
}

/// The named games, by the letters and digits of their names.
const NAMED: [(&str, Rule); 13] = [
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
    let letters = text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    let (_, rule) = NAMED.iter().find(|(name, _)| name.chars().eq(letters.clone()))?;
    Some(rule.clone())
}

/// What follows `all but`, `all-but` or `all except`.
fn after_all_but(text: &str) -> Option<&str> {
    let rest = after(text, "all")?.trim_start_matches(|c| is_separator(c) || c == '-' || c == '_');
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
    if text.strip_prefix("0,").is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_digit)) {
        return refuse(Fault::OctalComma);
    }
    let (lead, tail) = text.split_once(POINT)?;
    let (digits, rest) = split_while(tail, is_digit);
    match lead {
        "4!" if tail.chars().all(|c| c == '0') => return Some(Ok(Rule::Octal(Octal::GRUNDY))),
        "4!" => return refuse(Fault::UnequalMark),
        // An 8 may lead a hexadecimal code. `4..` is a range, and `···` are dots.
        "" | "0" | "4" | "8" if !rest.is_empty() && !tail.starts_with(POINT) => {}
        _ => return None,
    }
    let repeated = rest.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or("");
    let repeats = |digit| !repeated.is_empty() && repeated.chars().all(|c| c == digit);
    // The last two are a bar and a dot over a digit.
    let marks_of_repeating = ["[", "(", "...", "…", "\u{305}", "\u{307}"];
    if repeats('0') {
        code(&text[..text.len() - rest.len()])
    } else if repeats('3') && matches!(lead, "" | "0") && digits.chars().all(|c| "03".contains(c)) {
        Some(all_but_code(digits, text))
    } else if marks_of_repeating.iter().any(|mark| rest.starts_with(mark)) {
        refuse(Fault::Repeating)
    } else if rest.chars().all(|c| c.is_ascii_hexdigit()) {
        refuse(number(text).map_or(Fault::Hexadecimal, Fault::HexadecimalOrMove))
    } else if rest.starts_with('!') {
        refuse(Fault::UnequalMark)
    } else {
        None
    }
}

/// The game whose code is `digits`, each 0 or 3, and then 3 for ever. It leaves out the moves whose
/// digit is 0: `0.3003330[3]` is all but 2, 3 and 7.
fn all_but_code(digits: &str, text: &str) -> Result<Rule> {
    if digits.len() > MAX_OCTAL_DIGITS {
        return Err(Fault::OctalLength(MAX_OCTAL_DIGITS).at(text));
    }
    let left_out = digits.match_indices('0').map(|(at, _)| MoveRange::single(at as u64 + 1));
    MoveSet::complement_of(left_out.collect()).map(Rule::from_set)
}

/// Drops a full stop from the end. The point of the code `4.` is none, nor are the dots of `6..`.
fn without_full_stop(text: &str) -> &str {
    let is_lead = |rest: &str| rest.chars().all(|c| is_digit(c) || c == '!');
    let rest = text.strip_suffix('.');
    rest.filter(|rest| !is_lead(rest) && !rest.trim_end().ends_with('.')).unwrap_or(text)
}

/// Drops one pair of brackets from around `text`.
fn unbracketed(text: &str) -> Result<&str> {
    for (open, close) in [("{", "}"), ("[", "]"), ("(", ")")] {
        let Some(rest) = text.strip_prefix(open) else { continue };
        return match rest.trim_end_matches(is_separator).strip_suffix(close) {
            Some(inner) => Ok(inner),
            None if rest.contains(close) => Err(Fault::StrayBracket.at(text)),
            None => Err(Fault::Unclosed.at(open)),
        };
    }
    Ok(text)
}
