//! Numbers as people type them, and the plain form of each character.
//!
//! ```text
//! number  = [ "+" ] term | power ( "+" | "-" ) term      1e9+7    2^64 - 1
//! term    = integer | power
//! power   = integer "^" integer                          10^6
//!         | decimal "e" [ "+" ] integer                  1e6      2.5E+6
//! integer = digits, with any "_" after the first         1_000
//! ```
//!
//! [`parse_heap`] has no allocator for a normalised copy of its text, so every test of a character
//! here goes through [`plain`].

#[cfg(doc)]
use crate::error::Error;
use crate::error::{Fault, Result};

/// Reads a number of stones typed as `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`, exactly. A
/// power may have a number added or taken away, as in `1e9+7` and `2^31-1`.
///
/// # Errors
/// [`Error::Rule`] if the text is not a number, or is negative, fractional or past `u64::MAX`.
///
/// # Example
/// ```
/// assert_eq!(nim_game::parse_heap("1e18"), Ok(1_000_000_000_000_000_000));
/// assert_eq!(nim_game::parse_heap("2^64 - 1"), Ok(u64::MAX));
/// assert!(nim_game::parse_heap("2^64").is_err());
/// ```
pub fn parse_heap(text: &str) -> Result<u64> {
    let text = trim(text);
    number(text).map_err(|fault| fault.at(text))
}

/// A whole text as a number. Its parts are worked out in 128 bits, for the sake of `2^64 - 1`.
pub(super) fn number(text: &str) -> Result<u64, Fault> {
    let value = match text.strip_prefix(is('-')) {
        Some(rest) if sum(rest) == Err(Fault::NotANumber) => Err(Fault::NotANumber),
        Some(_) => Err(Fault::Negative),
        None => sum(text.strip_prefix(is('+')).unwrap_or(text)),
    };
    u64::try_from(value?).map_err(|_| Fault::Overflow)
}

/// Whether a number is written with an exponent.
pub(super) fn is_power(text: &str) -> bool {
    text.contains(is('^')) || text.contains(is('e'))
}

/// A term, or a power and a term with a sign between them.
fn sum(text: &str) -> Result<u128, Fault> {
    let terms = text.rsplit_once(|c| matches!(plain(c), '+' | '-'));
    // The sign may be that of an exponent, as in `1e+6`.
    let terms = terms.filter(|(left, _)| is_power(left) && !left.ends_with(is('e')));
    let Some((left, right)) = terms else { return term(text) };
    let (a, b) =
        (term(left.trim_end_matches(is_blank))?, term(right.trim_start_matches(is_blank))?);
    match text[left.len()..].starts_with(is('+')) {
        true => a.checked_add(b).ok_or(Fault::Overflow),
        false => a.checked_sub(b).ok_or(Fault::Negative),
    }
}

/// `1000`, `10^3`, `1e3` or `2.5e3`. The last is 25 × 10², with no floating point.
fn term(text: &str) -> Result<u128, Fault> {
    if let Some((base, exponent)) = text.split_once(is('^')) {
        return power(integer(base)?, integer(exponent)?);
    }
    let (mantissa, exponent) = text.split_once(is('e')).unwrap_or((text, "0"));
    let exponent = integer(exponent.strip_prefix(is('+')).unwrap_or(exponent))?;
    let point = mantissa.split_once(is('.'));
    let (whole, fraction) = point.unwrap_or((mantissa, ""));
    let whole = match whole {
        "" if !fraction.is_empty() => 0,
        _ => integer(whole)?,
    };
    if !fraction.chars().all(is_digit) {
        return Err(Fault::NotANumber);
    }
    // `1.000` is one to some readers and a thousand to others, so a point needs an exponent.
    if point.is_some() && exponent == 0 {
        return Err(Fault::Fractional);
    }
    let fraction = fraction.trim_end_matches(is('0'));
    let zeros = exponent.checked_sub(fraction.chars().count() as u128);
    let scale = power(10, zeros.ok_or(Fault::Fractional)?)?;
    append_digits(whole, fraction)?.checked_mul(scale).ok_or(Fault::Overflow)
}

/// Digits, with any underscores after the first.
fn integer(text: &str) -> Result<u128, Fault> {
    if !text.starts_with(is_digit) || !text.chars().all(|c| is_digit(c) || plain(c) == '_') {
        return Err(Fault::NotANumber);
    }
    append_digits(0, text)
}

fn append_digits(number: u128, digits: &str) -> Result<u128, Fault> {
    let append = |number: u128, digit: u32| number.checked_mul(10)?.checked_add(digit.into());
    let mut digits = digits.chars().filter_map(|c| plain(c).to_digit(10));
    digits.try_fold(number, append).ok_or(Fault::Overflow)
}

fn power(base: u128, exponent: u128) -> Result<u128, Fault> {
    // Only 0 and 1 have a 128th power that fits, and their higher powers are the same.
    base.checked_pow(exponent.min(128) as u32).ok_or(Fault::Overflow)
}

/// The character that `c` stands for. East Asian keyboards type wide ones, word processors put in
/// their own dashes and quotes, and mathematical type has several raised dots.
pub(super) fn plain(c: char) -> char {
    match c {
        ..='\x7f' => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        // Marks of no width come with a saved file or a copied web page.
        '\u{feff}' | '\u{200e}' | '\u{200f}' => ' ',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '、' | '､' => ',',
        '。' | '｡' => '.',
        '【' => '[',
        '】' => ']',
        '\u{301c}' => '~',
        '\u{22c5}' | '\u{2219}' | '\u{30fb}' | '\u{ff65}' => '·',
        '\u{22ef}' => '…',
        _ => c,
    }
}

/// The test for `wanted`, in any of its forms and in either case.
fn is(wanted: char) -> impl Fn(char) -> bool {
    move |c| plain(c).eq_ignore_ascii_case(&wanted)
}

pub(super) fn is_digit(c: char) -> bool {
    plain(c).is_ascii_digit()
}

pub(super) fn is_blank(c: char) -> bool {
    plain(c).is_whitespace()
}

/// Drops blanks, and the quotes that a spreadsheet or a Windows shell leaves around a text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || matches!(plain(c), '"' | '\''))
}
