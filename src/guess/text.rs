//! Tables as programs print them, and as people and spreadsheets save them.
//!
//! A table that is read one heap off gives a wrong guess that looks right. So nothing that could
//! be an entry is dropped, and nothing that could be a heading is taken as an entry: where the text
//! allows both readings, it is refused.
//!
//! 1. [`lexer`] drops comments and blank lines, and splits the rest into cells and words.
//! 2. This file skips the headings: the lines before the first that has a number, or only outcomes.
//! 3. If names say which field is the heap and which the entry, [`named`] reads the table.
//! 4. If not, [`plain`] reads it: as pairs if its rows have two words, and otherwise as a list.
//!
//! Both hand what they find to a [`Reader`], which checks that the heaps count up.

mod lexer;
mod named;
mod plain;
mod reader;

use super::sample::Sample;
use crate::error::{Error, Result};
use lexer::{EMPTY_CELL, Lines, NOT_AN_ENTRY, Piece};
use named::Role;
use reader::Reader;

/// The table in `text`. It must start at heap `first`, if that is given.
pub(super) fn read(first: Option<u64>, text: &str) -> Result<Sample> {
    let mut reader = Reader::new(first);
    let mut lines = Lines::new(text);
    let headings = Headings::skip(&mut lines);
    let Some(top) = lines.clone().next() else {
        let cause = "this is not a number, W, L, true or false, and no table follows";
        let word = Lines::new(text).flat_map(Piece::words).find(|word| !word.is_entry());
        return word.map_or(Ok(reader.sample), |word| Err(word.error(cause)));
    };
    if named::read(headings.last, lines.clone(), &mut reader)? {
        return Ok(reader.sample);
    }

    // Over one column, a short heading is its name, and may say that it is not what it seems.
    let is_one_column = top.words().nth(1).is_none();
    let name = headings.last.filter(|heading| is_one_column && heading.words().nth(2).is_none());
    reader.is_headed_losing = name.map(Role::of) == Some(Role::Losing);
    plain::read(lines, headings.doubt, &mut reader)?;
    match name.filter(|&name| Role::of(name) == Role::Heap) {
        Some(name) if plain::count_up(&reader.sample.entries, 1) => {
            Err(name.error("this column is the heaps; the column of values is missing"))
        }
        _ => Ok(reader.sample),
    }
}

/// The lines before a table.
#[derive(Default)]
struct Headings<'t> {
    /// The last that has a letter. It may name the columns.
    last: Option<Piece<'t>>,
    /// Why one of them could be the start of the table. Where the heaps are given, that would move
    /// nothing; a list is refused.
    doubt: Option<Error>,
}

impl<'t> Headings<'t> {
    /// Moves `lines` on to the first line of the table.
    fn skip(lines: &mut Lines<'t>) -> Self {
        let mut headings = Self::default();
        // An empty row is in doubt only if no heading follows it.
        let mut empty_row = None;
        while let Some(line) = lines.clone().next() {
            let (mut words, mut outcomes, mut broken) = (0usize, 0, 0);
            for word in line.words() {
                words += 1;
                outcomes += usize::from(word.outcomes().is_some());
                broken += usize::from(word.outcomes().is_none() && word.is_broken_entry());
                if word.is_numeric() {
                    return headings.ending_with(empty_row);
                }
            }
            if outcomes > 0 && outcomes + broken == words {
                break;
            }
            lines.next();
            let Some(lead) = line.words().next() else {
                empty_row = empty_row.or(line.cells().next().map(|_| line));
                continue;
            };
            // Once a column has its name, one more word under that could be its first cell.
            let is_name =
                |it: Piece<'_>| it.words().nth(1).is_none() && Role::of(it) != Role::Other;
            let is_under_name = words == 1 && !is_name(line) && headings.last.is_some_and(is_name);
            let cause = if broken == words {
                Some(NOT_AN_ENTRY)
            } else if lead.outcomes().is_some() || 2 * outcomes > words || is_under_name {
                Some("this could be a heading, or entries with a mistake; put # before a heading")
            } else {
                None
            };
            headings.doubt = headings.doubt.or(cause.map(|cause| line.error(cause)));
            if line.text.contains(char::is_alphabetic) {
                (headings.last, empty_row) = (Some(line), None);
            }
        }
        headings.ending_with(empty_row)
    }

    fn ending_with(self, empty_row: Option<Piece<'_>>) -> Self {
        Self { doubt: self.doubt.or(empty_row.map(|row| row.error(EMPTY_CELL))), ..self }
    }
}
