//! The comment that opens a source: which game it is for, and whether it is proved.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::Language;
use crate::rule::Rule;
use crate::table::{Table, Tail};

/// The column past which comments and arrays go on to the next line.
const WIDTH: usize = 88;
/// The most characters of a comment.
const MAX_COMMENT: usize = 2000;
/// The most of those that name the game. A set may have millions of moves.
const MAX_RULE: usize = 300;

/// Says what is proved of a `table` of the game with this `rule`. Its `sentence` says who loses.
pub(super) fn of_table(
    language: Language,
    table: &Table,
    rule: &Rule,
    sentence: &dyn Display,
) -> String {
    let play = if table.is_misere() { ", where the last move loses," } else { "" };
    let lead = if rule.has_text() { "the game " } else { "" };
    let game = format!("{lead}{}", safe_text(rule, MAX_RULE));
    let last = table.last();
    if last < u64::MAX {
        // The sentence would only list the start of what the functions do.
        return of(language, &format_args!("proved{play} for n up to {last} in {game}"));
    }
    let mut comment = of(language, &format_args!("proved{play} for {game}: {sentence}"));
    // The moves of a sequence are read only up to 2⁶⁴, and with no period nothing goes on.
    let stops = matches!(rule, Rule::Sequence(_)) || matches!(table.tail(), Tail::Unknown);
    if stops && language == Language::Python {
        comment += "# It holds for n below 2**64.\n";
    }
    comment
}

/// Any `text`, as the lines of a comment.
pub(super) fn of(language: Language, text: &dyn Display) -> String {
    wrapped(language.pick("//", "//", "#"), &safe_text(text, MAX_COMMENT))
}

/// The words of `text`, on lines that start with `lead` and fit the width.
pub(super) fn wrapped(lead: &str, text: &str) -> String {
    let (mut lines, mut line) = (String::new(), String::from(lead));
    for word in text.split_ascii_whitespace() {
        if line.len() + word.len() > WIDTH {
            lines.extend([&line, "\n"]);
            line.truncate(lead.len());
        }
        line.extend([" ", word]);
    }
    lines + &line + "\n"
}

/// Makes any `text` safe in a comment of any of the languages, and cuts it after `most` characters.
fn safe_text(text: &dyn Display, most: usize) -> String {
    let mut safe = SafeText { text: String::new(), most };
    let was_cut = write!(safe, "{text}").is_err();
    safe.text + if was_cut { "..." } else { "" }
}

/// Keeps what is written to it as one line of ASCII that means nothing to a compiler, and stops the
/// formatting once it is full.
struct SafeText {
    text: String,
    most: usize,
}

impl Write for SafeText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.text.len() >= self.most {
                return Err(fmt::Error);
            }
            match character {
                '…' => self.text.push_str("..."),
                'è' => self.text.push('e'),
                // In C++, `\` and the trigraph `??/` join the next line to this one.
                '\\' | '?' => self.text.push('_'),
                // Python reads a file's encoding from a comment with `coding:` or `coding=`.
                ':' | '=' if self.text.ends_with("coding") => self.text.push('_'),
                _ if character.is_ascii_graphic() => self.text.push(character),
                _ if character.is_whitespace() => self.text.push(' '),
                _ => self.text.push('_'),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
