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
        return why_no_table(text).map_or(Ok(reader.sample), Err);
    };
    if named::read(headings.last, lines.clone(), &mut reader)? {
        return Ok(reader.sample);
    }

    // Over one column, a short heading is its name, and may say that it is not what it seems.
    let is_one_column = top.word(1).is_none();
    let name = headings.last.filter(|heading| is_one_column && heading.word(2).is_none());
    let role = name.map_or(Role::Other, Role::of);
    reader.is_headed_losing = role == Role::Losing;
    plain::read(lines, headings.doubt, role != Role::Other, &mut reader)?;
    match name {
        Some(name) if role == Role::Heap && plain::count_up(&reader.sample.entries, 1) => {
            Err(name.error("this column is the heaps; the column of values is missing"))
        }
        _ => Ok(reader.sample),
    }
}

/// What keeps a text that is all headings from being a table, unless it has no word at all.
fn why_no_table(text: &str) -> Option<Error> {
    let first_stranger = |line: Piece<'_>| {
        let word = line.words().find(|word| !word.is_entry())?;
        Some(word.error("this is not a number, W, L, true or false, and no table follows"))
    };
    // In `true,checked` it is the remark, and not the heading above it.
    let starts_well = |line: &Piece<'_>| line.word(0).is_some_and(Piece::is_entry);
    match Lines::new(text).find(starts_well) {
        Some(line) => Some(line.words().find(|word| !word.is_entry())?.error(NOT_AN_ENTRY)),
        None => Lines::new(text).find_map(first_stranger),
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
        let mut ahead = lines.clone();
        while let Some(line) = ahead.next().filter(|&line| !starts_table(line)) {
            lines.clone_from(&ahead);
            if !line.has_word() {
                empty_row = empty_row.or(line.cells().next().map(|_| line));
            } else if headings.doubt.is_none() {
                headings.doubt = doubt_about(line, headings.last).map(|cause| line.error(cause));
            }
            if line.text.contains(char::is_alphabetic) {
                (headings.last, empty_row) = (Some(line), None);
            }
        }
        headings.doubt = headings.doubt.or(empty_row.map(|row| row.error(EMPTY_CELL)));
        headings
    }
}

/// Whether `line` has a number, or outcomes and nothing else but broken ones.
fn starts_table(line: Piece<'_>) -> bool {
    line.words().any(Piece::is_numeric)
        || line.words().any(Piece::is_entry)
            && line.words().all(|word| word.is_entry() || word.is_broken_entry())
}

/// Why `line`, which has words but does not start a table, could be meant as entries.
fn doubt_about(line: Piece<'_>, above: Option<Piece<'_>>) -> Option<&'static str> {
    if line.words().all(Piece::is_broken_entry) {
        return Some(NOT_AN_ENTRY);
    }
    let words = line.words().count();
    let outcomes = line.words().filter(|word| word.is_entry()).count();
    let is_like_outcomes = line.word(0)?.is_entry() || outcomes >= 2 * (words - outcomes);
    // Once a column has its name, one more word under that could be its first cell.
    let is_name = |it: Piece<'_>| it.word(1).is_none() && Role::of(it) != Role::Other;
    let is_word = words == 1 && line.text.contains(char::is_alphabetic);
    let is_under_name = is_word && above.is_some_and(is_name) && !is_name(line);
    (is_like_outcomes || is_under_name)
        .then_some("this could be a heading, or entries with a mistake; put # before a heading")
}
