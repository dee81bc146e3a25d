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
mod scan;

use super::sample::Sample;
use crate::error::{Error, Result};
use lexer::{EMPTY_CELL, Lines, NOT_AN_ENTRY, Piece};
use named::Role;
use reader::Reader;
use scan::has;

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
    let name = match headings.last {
        Some(heading) if !top.has_more_words(1) && !heading.has_more_words(2) => heading,
        _ => Piece::default(),
    };
    let role = Role::of(name);
    reader.is_headed_losing = role == Role::Losing;
    plain::read(lines, headings.doubt, role != Role::Other, &mut reader)?;
    let entries = &reader.sample.entries;
    if role == Role::Heap && plain::counting_up(entries, 1) == entries.len() {
        return Err(name.error("this column is the heaps; the column of values is missing"));
    }
    Ok(reader.sample)
}

/// What keeps a text that is all headings from being a table, unless it has no word at all.
fn why_no_table(text: &str) -> Option<Error> {
    let mut first_stranger = None;
    for line in Lines::new(text) {
        let stranger = line.find_word(|word| !word.is_entry());
        // In `true,checked` it is the remark, and not the heading above it.
        if line.word(0).is_some_and(Piece::is_entry) {
            return Some(stranger?.error(NOT_AN_ENTRY));
        }
        first_stranger = first_stranger.or(stranger);
    }
    Some(first_stranger?.error("this is not a number, W, L, true or false, and no table follows"))
}

/// The lines before a table.
#[derive(Default)]
struct Headings<'t> {
    /// The last that has a letter. It may name the columns.
    last: Option<Piece<'t>>,
    /// Why one of them could be the start of the table. Where the heaps are given, that would move
    /// nothing; a list is refused.
    doubt: Option<Doubt<'t>>,
}

/// A skipped line that could be entries, and why.
type Doubt<'t> = (Piece<'t>, &'static str);

impl<'t> Headings<'t> {
    /// Moves `lines` on to the first line of the table.
    #[inline(never)]
    fn skip(lines: &mut Lines<'t>) -> Self {
        let mut headings = Self::default();
        // An empty row is in doubt only if no heading follows it.
        let mut empty_row = None;
        let mut ahead = lines.clone();
        while let Some(line) = ahead.next() {
            if starts_table(line) {
                break;
            }
            *lines = ahead.clone();
            if !line.has_word() {
                if empty_row.is_none() && line.count_cells().all > 0 {
                    empty_row = Some((line, EMPTY_CELL));
                }
            } else if headings.doubt.is_none() {
                headings.doubt = doubt_about(line, headings.last).map(|cause| (line, cause));
            }
            if has(line.text, char::is_alphabetic) {
                (headings.last, empty_row) = (Some(line), None);
            }
        }
        headings.doubt = headings.doubt.or(empty_row);
        headings
    }
}

/// Whether `line` has a number, or outcomes and nothing else but broken ones.
fn starts_table(line: Piece<'_>) -> bool {
    line.has_number()
        || line.count_words(1, Piece::is_entry) > 0
            && line.count_words(1, |word| !word.is_entry() && !word.is_broken_entry()) == 0
}

/// Why `line`, which has words but does not start a table, could be meant as entries.
fn doubt_about(line: Piece<'_>, above: Option<Piece<'_>>) -> Option<&'static str> {
    if line.count_words(1, |word| !word.is_broken_entry()) == 0 {
        return Some(NOT_AN_ENTRY);
    }
    let words = line.count_words(usize::MAX, |_| true);
    let outcomes = line.count_words(usize::MAX, Piece::is_entry);
    let is_like_outcomes = line.word(0)?.is_entry() || outcomes >= 2 * (words - outcomes);
    // Once a column has its name, one more word under that could be its first cell.
    let is_name = |it: Piece<'_>| !it.has_more_words(1) && Role::of(it) != Role::Other;
    let is_word = words == 1 && has(line.text, char::is_alphabetic);
    let is_under_name = is_word && above.is_some_and(is_name) && !is_name(line);
    (is_like_outcomes || is_under_name)
        .then_some("this could be a heading, or entries with a mistake; put # before a heading")
}
