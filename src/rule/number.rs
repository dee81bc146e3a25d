//! Numbers as people type them, and the few ways in which all rule text is cut up.
//!
//! Text is never copied into a cleaner form, so that this needs no allocator and an error quotes
//! what was typed. Instead every comparison goes through [`plain`]: `after("１．．＝３", "1..=")`
//! is `"３"`. Each of those helpers has many callers and none is hot, so they are never inlined.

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
    let value = match after(text, "-") {
        Some(rest) if sum(rest) == Err(Fault::NotANumber) => Err(Fault::NotANumber),
        Some(_) => Err(Fault::Negative),
        None => sum(after(text, "+").unwrap_or(text)),
    };
    u64::try_from(value?).map_err(|_| Fault::Overflow)
}

/// Whether a number is written with an exponent.
pub(super) fn is_power(text: &str) -> bool {
    contains(text, |c| matches!(c, '^' | 'e'))
}

/// A term, or a power and a term with a sign between them.
fn sum(text: &str) -> Result<u128, Fault> {
    let (signed, right) = trailing(text, |c| !matches!(c, '+' | '-'));
    let plus = before(signed, "+");
    // The sign may be that of an exponent, as in `1e+6`.
    let left = plus.or(before(signed, "-")).filter(|left| before(left, "e").is_none());
    let Some(left) = left.filter(|left| is_power(left)) else { return term(text) };
    let (a, b) = (term(trailing(left, is_blank).0)?, term(leading(right, is_blank).1)?);
    match plus {
        Some(_) => a.checked_add(b).ok_or(Fault::Overflow),
        None => a.checked_sub(b).ok_or(Fault::Negative),
    }
}

/// `1000`, `10^3`, `1e3` or `2.5e3`. The last is 25 × 10², with no floating point.
fn term(text: &str) -> Result<u128, Fault> {
    if let Some((base, exponent)) = split(text, "^") {
        return power(integer(base)?, integer(exponent)?);
    }
    let (mantissa, exponent) = split(text, "e").unwrap_or((text, "0"));
    let exponent = integer(after(exponent, "+").unwrap_or(exponent))?;
    let point = split(mantissa, ".");
    let (whole, fraction) = point.unwrap_or((mantissa, ""));
    let whole = match whole {
        "" if !fraction.is_empty() => 0,
        _ => integer(whole)?,
    };
    if !only(fraction, is_digit) {
        return Err(Fault::NotANumber);
    }
    // `1.000` is one to some readers and a thousand to others, so a point needs an exponent.
    if point.is_some() && exponent == 0 {
        return Err(Fault::Fractional);
    }
    let fraction = trailing(fraction, |c| c == '0').0;
    let zeros = exponent.checked_sub(fraction.chars().count() as u128);
    let scale = power(10, zeros.ok_or(Fault::Fractional)?)?;
    append_digits(whole, fraction)?.checked_mul(scale).ok_or(Fault::Overflow)
}

/// Digits, with any underscores after the first.
fn integer(text: &str) -> Result<u128, Fault> {
    if !starts_with(text, is_digit) || !only(text, |c| is_digit(c) || c == '_') {
        return Err(Fault::NotANumber);
    }
    append_digits(0, text)
}

fn append_digits(mut number: u128, digits: &str) -> Result<u128, Fault> {
    for c in digits.chars() {
        if let Some(digit) = plain(c).to_digit(10) {
            let longer = number.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            number = longer.ok_or(Fault::Overflow)?;
        }
    }
    Ok(number)
}

fn power(base: u128, exponent: u128) -> Result<u128, Fault> {
    // Only 0 and 1 have a 128th power that fits, and their higher powers are the same.
    base.checked_pow(exponent.min(128) as u32).ok_or(Fault::Overflow)
}

/// The character that `c` stands for, in lower case. East Asian keyboards type wide ones, word
/// processors put in their own dashes and quotes, and mathematical type has several raised dots.
#[inline(never)]
pub(super) fn plain(c: char) -> char {
    match c {
        ..='\x7f' => c.to_ascii_lowercase(),
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8).to_ascii_lowercase(),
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

/// A kind of character. It is asked about the [`plain`] form.
pub(super) type CharTest = fn(char) -> bool;

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// White space, and the marks of no width that come with a saved file or a copied web page.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200e}' | '\u{200f}')
}

/// Drops blanks, and the quotes that a spreadsheet or a Windows shell leaves around a text.
#[inline(never)]
pub(super) fn trim(text: &str) -> &str {
    let is_padding = |c| is_blank(c) || matches!(c, '"' | '\'');
    trailing(leading(text, is_padding).1, is_padding).0
}

/// Cuts `text` after the characters at its start that pass `test`.
#[inline(never)]
pub(super) fn leading(text: &str, test: CharTest) -> (&str, &str) {
    let first_other = text.char_indices().find(|&(_, c)| !test(plain(c)));
    text.split_at(first_other.map_or(text.len(), |(at, _)| at))
}

/// Cuts `text` before the characters at its end that pass `test`.
#[inline(never)]
pub(super) fn trailing(text: &str, test: CharTest) -> (&str, &str) {
    let last_other = text.char_indices().rfind(|&(_, c)| !test(plain(c)));
    text.split_at(last_other.map_or(0, |(at, c)| at + c.len_utf8()))
}

#[inline(never)]
pub(super) fn starts_with(text: &str, test: CharTest) -> bool {
    text.chars().next().is_some_and(|c| test(plain(c)))
}

#[inline(never)]
pub(super) fn contains(text: &str, test: CharTest) -> bool {
    text.chars().any(|c| test(plain(c)))
}

/// Whether every character passes `test`, as is so of an empty text.
pub(super) fn only(text: &str, test: CharTest) -> bool {
    leading(text, test).1.is_empty()
}

/// What follows `prefix`, if `text` starts with it.
#[inline(never)]
pub(super) fn after<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let mut chars = text.chars();
    let matches = prefix.chars().all(|wanted| chars.next().map(plain) == Some(wanted));
    matches.then_some(chars.as_str())
}

/// What comes before `suffix`, if `text` ends with it.
#[inline(never)]
pub(super) fn before<'t>(text: &'t str, suffix: &str) -> Option<&'t str> {
    let mut chars = text.chars();
    let matches = suffix.chars().rev().all(|wanted| chars.next_back().map(plain) == Some(wanted));
    matches.then_some(chars.as_str())
}

/// What comes before and after the first `separator`.
#[inline(never)]
pub(super) fn split<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    text.char_indices().find_map(|(at, _)| Some((&text[..at], after(&text[at..], separator)?)))
}
