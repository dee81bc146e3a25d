//! Lists: entries with no heaps beside them.
//!
//! One entry lost or gained moves all the others to the wrong heaps, and nothing in a list shows
//! that. This file never chooses between two readings. It takes every field for an entry, and only
//! asks whether there could be another reading. If so, the caller must give both ends.

use super::lexer::{COMMAS, Excerpt, Field, Notation, OPENING};
use super::role::Role;
use super::transcript::{NOT_AN_ENTRY, Transcript};
use crate::error::{Fault, Result};
use crate::guess::sample::Sample;

/// The message for a second reading.
macro_rules! doubt {
    ($reading:literal) => {
        concat!($reading, "; if the list is right, give both its first heap and its last heap")
    };
}

/// The list whose first line is `top`.
pub(super) fn read(top: Excerpt<'_>, first: Option<u64>, last: Option<u64>) -> Result<Sample> {
    let mut fields = top.onward().fields();
    let opening = fields.next().ok_or_else(|| top.error(NOT_AN_ENTRY))?;
    let mut transcript = Transcript::new(first.unwrap_or(0));
    transcript.push(opening.word)?;
    let mut leads = Leads::default();
    let mut last_word = opening.word;
    for field in fields {
        leads.add(field)?;
        transcript.push(field.word)?;
        last_word = field.word;
    }
    check_wrapping(last_word.after())?;

    let notation = transcript.notation;
    let is_named = Role::of(opening.lead) != Role::Unnamed;
    let name = if is_named { opening.lead } else { top.heading() };
    let sample = transcript.finish(name, !is_named && name.words().count() == 1)?;
    if let (Some(first), Some(last)) = (first, last) {
        let miscount = Fault::TableCount { found: sample.entries.len() as u32, first, last };
        return if sample.last_heap()? == last { Ok(sample) } else { Err(miscount.error()) };
    }

    check_start(top.heading(), opening.word)?;
    if let Some(word) = leads.uneven {
        return Err(word.error(doubt!("a cell could be missing before this one, or be no entry")));
    }
    // A first line of outcomes is a heading only if it is one word, such as `win`. One of numbers
    // could be anything: the count, the moves, or the numbers of the columns.
    let is_one_column = leads.in_line.is_none();
    let could_be_heading = match notation {
        Some(Notation::Number) => true,
        Some(Notation::Verb) => top.words().nth(1).is_none(),
        _ => false,
    };
    let is_bracketed = opening.word.before().lines().last().is_some_and(ends_with_bracket);
    let has_name = is_one_column && !top.heading().text.is_empty();
    if could_be_heading && leads.across_lines.is_some() && !is_bracketed && !has_name {
        return Err(top.error(doubt!("this line could be a heading")));
    }
    if notation == Some(Notation::Number) && could_hold_heaps(&sample.entries) {
        return Err(top.error(doubt!("some of these numbers could be heaps, or their count (a list of the heaps that lose is no table)")));
    }
    match first {
        Some(_) => Ok(sample),
        None => Err(Fault::TableEnds("the table names no heaps; give its first heap").error()),
    }
}

fn ends_with_bracket(line: Excerpt<'_>) -> bool {
    line.text.trim_end().ends_with(OPENING)
}

/// What stands between the entries. In a plain list that is the same throughout, but for the ends
/// of lines.
#[derive(Default)]
struct Leads<'t> {
    /// The first lead of each kind, as how many line ends and how many marks it has.
    in_line: Option<(usize, usize)>,
    across_lines: Option<(usize, usize)>,
    /// The first entry with another lead.
    uneven: Option<Excerpt<'t>>,
    latest: &'t str,
}

impl<'t> Leads<'t> {
    fn add(&mut self, Field { lead, word }: Field<'t>) -> Result<()> {
        if lead.text == self.latest {
            return Ok(());
        }
        self.latest = lead.text;
        let marks = lead.text.matches(|c| !matches!(c, ' ' | '\n' | '\r')).count();
        let shape = (lead.line_ends(), marks);
        let usual = if shape.0 == 0 { &mut self.in_line } else { &mut self.across_lines };
        if *usual.get_or_insert(shape) != shape {
            self.uneven.get_or_insert(word);
        }
        check_wrapping(lead)
    }
}

/// Refuses any word in `lead` that is not wrapping, as those of `Nimber(3)` and `dtype=int64` are.
fn check_wrapping(lead: Excerpt<'_>) -> Result<()> {
    match lead.words().find(|word| !word.is_name() && !word.before().text.ends_with('=')) {
        Some(word) => Err(word.error(NOT_AN_ENTRY)),
        None => Ok(()),
    }
}

/// Refuses what stands before the first entry, `word`, if it could be a cell. Only a heading that
/// names outcomes or values, and the lines above it, cannot be one.
fn check_start(heading: Excerpt<'_>, word: Excerpt<'_>) -> Result<()> {
    let (gap, is_headed) = (heading.up_to(word), !heading.text.is_empty());
    let unknown = Some(heading).filter(|_| is_headed && Role::of(heading) < Role::Outcome);
    if let Some(text) = unknown.or(gap.words().next()) {
        return Err(text.error(doubt!("this could stand for a cell")));
    }
    let has_empty_cell = |line: Excerpt<'_>| {
        line.text.contains(COMMAS) || ["\t", "\"\"", "''"].iter().any(|it| line.text.contains(it))
    };
    let is_indented = word.before().text.ends_with('\t');
    // In one column, a spreadsheet saves an empty cell as a blank line, here under the heading.
    if gap.lines().any(has_empty_cell) || is_indented || is_headed && gap.line_ends() > 1 {
        return Err(word.error(doubt!("a cell could be missing before this one")));
    }
    Ok(())
}

/// Whether `numbers` could be a list of heaps, or have heaps or their own count among them.
fn could_hold_heaps(numbers: &[u64]) -> bool {
    /// Fewer heaps than this count up by chance.
    const FEWEST_HEAPS: usize = 6;
    const WIDEST_ROW: usize = 101;

    if numbers.len() < FEWEST_HEAPS {
        return false;
    }
    let steps_by = |width: usize, place: usize, step: usize| {
        let column = numbers[place..].iter().step_by(width);
        column.clone().zip(column.skip(1)).all(|(a, b)| b.checked_sub(*a) == Some(step as u64))
    };
    // In rows of `width` numbers, a heap stands with its own entries, or leads those of a run.
    let has_heaps = |width: usize| {
        (0..width).any(|place| steps_by(width, place, 1)) || steps_by(width, 0, width - 1)
    };
    let rest = numbers.len() as u64 - 1;
    let (heaps, _) = numbers.split_at(numbers.len() / 2);
    // Heaps rise, be they all there is or followed by their entries.
    heaps.is_sorted_by(|a, b| a < b)
        || (rest - 1..=rest).contains(&numbers[0])
        || (2..=WIDEST_ROW.min(numbers.len() / FEWEST_HEAPS)).any(has_heaps)
}
