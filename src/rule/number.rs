//! Numbers as people type them.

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

/// The ASCII character that `c` stands for: East Asian keyboards type wide ones, and word
/// processors put in their own dashes and quotes.
#[inline]
pub(super) fn plain(c: char) -> char {
    match c {
        ..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{3001}' => ',',
        '\u{3002}' => '.',
        _ => c,
    }
}

/// A pattern for the characters that stand for one of `wanted`.
#[inline]
pub(super) fn any_of(wanted: &'static str) -> impl Fn(char) -> bool + Copy {
    move |c| wanted.bytes().any(|byte| char::from(byte) == plain(c))
}

pub(super) fn is_digit(c: char) -> bool {
    plain(c).is_ascii_digit()
}

/// White space, and the byte-order mark that a file may start with.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Drops blanks, and the quotes that a spreadsheet or a Windows shell leaves around a text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || any_of("\"'")(c))
}

pub(super) fn is_power(text: &str) -> bool {
    text.contains(any_of("^eE"))
}

pub(super) fn number(text: &str) -> Result<u64, Fault> {
    let value = match text.strip_prefix(any_of("-")) {
        Some(rest) if sum(rest) == Err(Fault::NotANumber) => Err(Fault::NotANumber),
        Some(_) => Err(Fault::Negative),
        None => sum(text.strip_prefix(any_of("+")).unwrap_or(text)),
    };
    u64::try_from(value?).map_err(|_| Fault::Overflow)
}

/// A term, or a power and a term with a sign between them. It is wide enough for `2^64 - 1`.
fn sum(text: &str) -> Result<u128, Fault> {
    let Some((left, right)) = text.rsplit_once(any_of("+-")) else { return term(text) };
    // The sign may be that of an exponent, as in `1e+6`.
    if !is_power(left) || left.ends_with(any_of("eE")) {
        return term(text);
    }
    let (a, b) = (term(left.trim_end())?, term(right.trim_start())?);
    match text[left.len()..].starts_with(any_of("+")) {
        true => a.checked_add(b).ok_or(Fault::Overflow),
        false => a.checked_sub(b).ok_or(Fault::Negative),
    }
}

fn term(text: &str) -> Result<u128, Fault> {
    if let Some((base, exponent)) = text.split_once(any_of("^")) {
        return power(integer(base)?, integer(exponent)?);
    }
    let (mantissa, exponent) = text.split_once(any_of("eE")).unwrap_or((text, "0"));
    let exponent = integer(exponent.strip_prefix(any_of("+")).unwrap_or(exponent))?;
    let point = mantissa.split_once(any_of("."));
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
    let fraction = fraction.trim_end_matches(any_of("0"));
    let zeros = exponent.checked_sub(fraction.chars().count() as u128);
    let scale = power(10, zeros.ok_or(Fault::Fractional)?)?;
    append_digits(whole, fraction)?.checked_mul(scale).ok_or(Fault::Overflow)
}

fn integer(text: &str) -> Result<u128, Fault> {
    if !text.starts_with(is_digit) || !text.chars().all(|c| is_digit(c) || plain(c) == '_') {
        return Err(Fault::NotANumber);
    }
    append_digits(0, text)
}

fn append_digits(start: u128, digits: &str) -> Result<u128, Fault> {
    let mut digits = digits.chars().filter_map(|c| plain(c).to_digit(10));
    let number = digits.try_fold(start, |n, digit| n.checked_mul(10)?.checked_add(digit.into()));
    number.ok_or(Fault::Overflow)
}

fn power(base: u128, exponent: u128) -> Result<u128, Fault> {
    // Only 0 and 1 have a 128th power that fits, and their higher powers are the same.
    base.checked_pow(exponent.min(128) as u32).ok_or(Fault::Overflow)
}
