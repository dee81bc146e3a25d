//! Tables as programs print them, and as people and spreadsheets save them.
//!
//! A table that is read one heap off gives a wrong guess that looks right. So there is one rule:
//!
//! - A table that names its heaps checks itself, since they must count up.
//! - A list names none. The caller gives its first heap and, if it allows a second reading, its
//!   last heap too. Then the count is the check.
//!
//! ```text
//! text    = {heading} (bands | columns | records | list)
//!
//! bands   = {name heap heap.. ⏎ {name field field.. ⏎}}    heap 0 1 2 ⏎ value 0 1 0
//! columns = name name.. ⏎ {field field.. ⏎}                n,sg ⏎ 0,0 ⏎ 1,1
//! records = {lead field lead field..}                      0 0 ⏎ 1 1     sg[0] = 0, sg[1] = 1
//! list    = {lead entry}                                   0 1 0     array([0, 1, 0])     LWW
//!
//! field   = heap | entry
//! entry   = number | W | L | win | lose | true | false | …
//! lead    = all between two fields: space, marks and labels. Every record has the same leads.
//! heading = a line with no number. Above a table that names its heaps, any line.
//! ```
//!
//! Comments, from `#` or `//` on, and blank lines may stand anywhere.
//!
//! | File | Its job |
//! |---|---|
//! | `lexer` | Lines, words and fields. |
//! | `role` | What a name says of its fields. |
//! | `named` | Bands, columns and records. |
//! | `list` | Lists, and their second readings. |
//! | `transcript` | The entries that a layout finds, and what they mean under their name. |

mod lexer;
mod list;
mod named;
mod role;
mod transcript;

use core::iter;

use super::sample::Sample;
use crate::error::{Fault, Result};
use lexer::Excerpt;
use role::Role;

/// The most lines with numbers in them that may stand above a table.
const MAX_TITLES: usize = 8;

const ENDS_ELSEWHERE: &str = "the table ends at another heap than the last heap given";

/// The table in `text`. It starts at heap `first` and ends at heap `last`, where those are given.
pub(super) fn read(first: Option<u64>, last: Option<u64>, text: &str) -> Result<Sample> {
    let text = Excerpt::new(text.trim_start_matches('\u{feff}'));
    let Some(top) = text.lines().find(|&line| has_fields(line)) else {
        return Err(match text.words().next() {
            Some(word) => word.error("this is not a number or an outcome, and no table follows"),
            None => Fault::EmptyTable.error(),
        });
    };
    let Some(sample) = read_named(top, first)? else { return list::read(top, first, last) };
    if last.is_some() && last != Some(sample.last_heap()?) {
        return Err(Fault::TableEnds(ENDS_ELSEWHERE).error());
    }
    Ok(sample)
}

/// Whether a table may start at `line`: it has a number, or starts with outcomes for the most part.
fn has_fields(line: Excerpt<'_>) -> bool {
    let start = line.words_of_line().take(16);
    let fields = start.clone().filter(|word| word.is_field()).count();
    // `win` or `first wins`, over `true` and `false`, is their name.
    let notation = |text: Excerpt<'_>| text.words().next().map(Excerpt::notation);
    let is_name = || {
        matches!(Role::of(line), Role::Win | Role::Loss)
            && notation(line.after()).is_some_and(|below| Some(below) != notation(line))
    };
    let are_outcomes = fields > 0 && 2 * fields >= start.count() && (fields > 2 || !is_name());
    are_outcomes || line.words_of_line().any(Excerpt::is_numeric)
}

/// The table that names its heaps, if one starts at the line `top` or soon after it.
fn read_named(top: Excerpt<'_>, first: Option<u64>) -> Result<Option<Sample>> {
    let below = top.after().lines().filter(|&line| has_fields(line));
    for line in iter::once(top).chain(below.take(MAX_TITLES)) {
        let Some(sample) = named::read(line, first)? else { continue };

        // What was skipped may be first rows that are broken, unless no heap is left for them.
        let mut skipped = top.head().up_to(line).words();
        let is_whole = match sample.first {
            0 => true,
            1 => !skipped.any(|word| word.text == "0"),
            _ => !skipped.any(Excerpt::is_numeric),
        };
        if !is_whole && first.is_none() {
            return Err(top.error(
                "this could be a heading, or a row with a mistake; put # before a heading, or \
                 give the table its first heap",
            ));
        }
        return Ok(Some(sample));
    }
    Ok(None)
}
