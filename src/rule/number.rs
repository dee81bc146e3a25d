//! Numbers as people type them.

use crate::Error;
use crate::error::Fault;

/// Reads a number of stones typed as `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`, exactly.
///
/// # Errors
/// [`Error::Rule`] if the text is not a number, or is negative, fractional or past `u64::MAX`.
///
/// # Example
/// ```
/// assert_eq!(nim_game::parse_heap("1e18"), Ok(1_000_000_000_000_000_000));
/// assert!(nim_game::parse_heap("2^64").is_err());
/// ```
pub fn parse_heap(text: &str) -> Result<u64, Error> {
    let text = trim(text);
    number(text).map_err(|fault| fault.at(text))
}

/// White space, and the byte-order mark that a file may start with.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Drops blanks, and the quotes that a spreadsheet or a Windows shell leaves around a text.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || c == '"' || c == '\'')
}

pub(super) fn number(text: &str) -> Result<u64, Fault> {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) if unsigned(rest) == Err(Fault::NotANumber) => Err(Fault::NotANumber),
        Some(_) => Err(Fault::Negative),
        None => unsigned(text.strip_prefix('+').unwrap_or(text)),
    }
}

fn unsigned(text: &str) -> Result<u64, Fault> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(integer(base)?, integer(exponent)?);
    }
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.strip_prefix('+').unwrap_or(exponent)),
        None => (text, "0"),
    };
    let exponent = integer(exponent)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = match whole {
        "" if !fraction.is_empty() => 0,
        _ => integer(whole)?,
    };
    if !fraction.bytes().all(|c| c.is_ascii_digit()) {
        return Err(Fault::NotANumber);
    }
    // `1.000` is one to some readers and a thousand to others, so a point needs an exponent.
    if mantissa.contains('.') && exponent == 0 {
        return Err(Fault::Fractional);
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.checked_sub(fraction.len() as u64);
    let scale = power(10, zeros.ok_or(Fault::Fractional)?)?;
    let digits = append_digits(whole, fraction)?;
    digits.checked_mul(scale).ok_or(Fault::Overflow)
}

fn integer(text: &str) -> Result<u64, Fault> {
    let well_formed = text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|c| c.is_ascii_digit() || c == b'_');
    if !well_formed {
        return Err(Fault::NotANumber);
    }
    append_digits(0, text)
}

fn append_digits(start: u64, digits: &str) -> Result<u64, Fault> {
    let mut digits = digits.bytes().filter(u8::is_ascii_digit);
    digits
        .try_fold(start, |n, c| n.checked_mul(10)?.checked_add(u64::from(c - b'0')))
        .ok_or(Fault::Overflow)
}

fn power(base: u64, exponent: u64) -> Result<u64, Fault> {
    // Only 0 and 1 have a 64th power that fits, and their higher powers are the same.
    let exponent = exponent.min(64) as u32;
    base.checked_pow(exponent).ok_or(Fault::Overflow)
}
