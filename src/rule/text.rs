//! Rules as text.

use core::str::FromStr;

use super::number::{is_blank, number, trim};
use super::octal::Octal;
use super::set::MoveSet;
use super::{Game, MoveRange};
use crate::Error;
use crate::error::Fault;

const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), ('(', ')')];
const DASHES: [char; 2] = ['-', '\u{2013}'];
const SEPARATORS: [char; 5] = [',', ';', '\u{ff0c}', '\u{3001}', '\u{ff1b}'];

/// Reads a rule. Needs `alloc`.
///
/// | Kind | Text |
/// |---|---|
/// | A set | `1,3,4`, `{1, 3, 4}`, `[1,3,4]`, `1 3 4`, `4;3;1`, `1,3-4`, `1,3..=4`, `1,2,10^15` |
/// | A range | `1..=3`, `1-3`; never `1..3`, which readers disagree on |
/// | An octal code | `0.77`, `.77`, `0·77`, `4.344` |
/// | A name | `nim`, `squares`, `powers-of-two`, `fibonacci`, `kayles`, `dawsons-chess`, `dawsons-kayles`, `officers`, `treblecross`, `grundy` |
///
/// Numbers are read as by [`parse_heap`](crate::parse_heap). A comma always separates moves, so
/// `1,500` is two of them, and a number alone is a set of one move. Names ignore case and
/// punctuation.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = trim(text);
        if text.starts_with(char::is_alphabetic) && !text.contains(char::is_numeric) {
            return named(text).ok_or_else(|| Fault::UnknownGame.at(text));
        }
        if let Some(code) = Octal::parse(text) {
            return code.map(Self::splitting);
        }
        let mut runs = tokens(unbracketed(text)?)
            .map(|token| run(token).map_err(|fault| fault.at(token)))
            .peekable();
        if runs.peek().is_none() {
            return Err(Fault::NoMoves.at(text));
        }
        MoveSet::new(runs).map(Self::from_set)
    }
}

fn named(text: &str) -> Option<Game> {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    let letters = letters.map(|c| c.to_ascii_lowercase());
    let games = [
        ("nim", Game::NIM),
        ("squares", Game::SQUARES),
        ("powersoftwo", Game::POWERS_OF_TWO),
        ("fibonacci", Game::FIBONACCI),
        ("kayles", Game::KAYLES),
        ("dawsonschess", Game::DAWSONS_CHESS),
        ("dawsonskayles", Game::DAWSONS_KAYLES),
        ("officers", Game::OFFICERS),
        ("treblecross", Game::TREBLECROSS),
        ("grundy", Game::GRUNDY),
        ("grundysgame", Game::GRUNDY),
    ];
    let mut games = games.into_iter();
    games.find_map(|(name, game)| name.chars().eq(letters.clone()).then_some(game))
}

fn unbracketed(text: &str) -> Result<&str, Error> {
    for (open, close) in BRACKETS {
        if let Some(rest) = text.strip_prefix(open) {
            return match rest.trim_end_matches(is_separator).strip_suffix(close) {
                Some(inner) => Ok(inner),
                None if rest.contains(close) => Err(Fault::StrayBracket.at(text)),
                None => Err(Fault::Unclosed.at(&text[..open.len_utf8()])),
            };
        }
    }
    Ok(text)
}

fn is_separator(c: char) -> bool {
    is_blank(c) || SEPARATORS.contains(&c)
}

/// The numbers and ranges of a list. Spaces separate them too, except inside a range: `1 - 3`.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        let mut end = 0;
        loop {
            let tail = text[end..].trim_start_matches(is_blank);
            let word = tail.split(is_separator).next().unwrap_or_default();
            // `1 -3` holds a negative number, and `1 ..= 3 ..= 5` is no list of two.
            let opens = word.starts_with("..") || word.strip_prefix(DASHES) == Some("");
            let continues = text[..end].ends_with(['=', '.']) || text[..end].ends_with(DASHES);
            if word.is_empty() || !(end == 0 || opens || continues) {
                break;
            }
            end = text.len() - tail.len() + word.len();
        }
        let token;
        (token, text) = text.split_at(end);
        (end > 0).then_some(token)
    })
}

fn run(token: &str) -> Result<MoveRange, Fault> {
    if token.contains(|c| BRACKETS.iter().any(|&(open, close)| c == open || c == close)) {
        return Err(Fault::StrayBracket);
    }
    // A dash in front is a minus sign.
    let dashed = token.split_once(DASHES).filter(|(min, _)| !min.is_empty());
    if let Some((min, max)) = token.split_once("..=").or(dashed) {
        return MoveRange::check(end(min)?, end(max)?);
    }
    if let Some((min, max)) = token.split_once("..") {
        let range = MoveRange::check(end(min)?, end(max.trim_start_matches('.'))?)?;
        return Err(Fault::HalfOpen(range.min(), range.max()));
    }
    let take = end(token)?;
    MoveRange::check(take, take)
}

/// One end of a range, or a move on its own.
fn end(text: &str) -> Result<u64, Fault> {
    match trim(text) {
        "" => Err(Fault::OpenRange),
        text => match (number(text)?, text.as_bytes()) {
            (_, [b'0', b'0'..=b'9', ..]) => Err(Fault::LeadingZero),
            (take, _) => Ok(take),
        },
    }
}
