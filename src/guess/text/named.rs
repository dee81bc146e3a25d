//! Tables whose fields have names, which say where the heap is and where its entry.
//!
//! ```text
//! Columns under a heading      Labels           Bands
//!
//! win,n,sg                     sg[0] = 0        heap   0 1 2
//! false,0,0                    sg[1] = 1        result L W W
//! true,1,1                     sg[2] = 2        value  0 1 2
//! ```
//!
//! Each of the three is a series of records with the same fields, laid out in its own way.

use alloc::vec::Vec;

use super::lexer::{EMPTY_CELL, Lines, Piece, Words};
use super::reader::Reader;
use crate::error::Result;
use crate::limits::{try_collect, try_push};

/// The most fields in a record, and the most words in a labelled one.
const MAX_FIELDS: usize = 32;

pub(super) const UNCLEAR_COLUMNS: &str = "the columns are unclear; give two, the heap and then its \
    value, or name them in a heading such as heap,value,result";
const NOT_NEXT: &str = "this is not the next heap; give every heap, in order";

/// What a name says that its field is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Heap,
    Value,
    /// Who wins, or whether the player to move does.
    Outcome,
    /// Who loses, or whether the player to move does.
    Losing,
    Other,
}

impl Role {
    /// The role of a name such as `n`, `heap size`, `Grundy value`, `SG(n)` or `can_win`.
    pub(super) fn of(name: Piece<'_>) -> Self {
        // What is in brackets is an argument or a unit: `f(n)` is no heap.
        let start = name.text.trim_start_matches(|c: char| !c.is_alphabetic());
        let stem = start.split(['(', '[']).next().unwrap_or_default();
        let has = |names| {
            stem.split(|c: char| !c.is_alphabetic()).any(|part| name.part(part).is_among(names))
        };
        if has("value values grundy sg g nimber nimbers mex") {
            Self::Value
        } else if has("w win wins winning winner canwin iswin result results outcome outcomes") {
            Self::Outcome
        } else if has("l lose loses losing loss losses lost loser islose isloss islosing cold") {
            Self::Losing
        } else if has("heap heaps n i k x size pile piles stones index") {
            Self::Heap
        } else {
            Self::Other
        }
    }
}

/// Which fields of a record are read.
struct Fields {
    heap: usize,
    entry: usize,
    /// A field of outcomes beside one of values, with which it must agree.
    outcome: Option<usize>,
    is_losing: bool,
}

impl Fields {
    /// What `roles` settle, if they do: one field of heaps, and one of entries.
    fn settle(roles: &[Role]) -> Option<Self> {
        let count = |role| roles.iter().filter(|&&it| it == role).count();
        let only = |role| roles.iter().position(|&it| it == role).filter(|_| count(role) == 1);
        let heap = only(Role::Heap)?;
        // Values say the most. A field of no known name is the entry only if there is no other.
        let kinds = [Role::Value, Role::Outcome, Role::Losing, Role::Other];
        let kind = kinds.into_iter().find(|&kind| count(kind) > 0)?;
        let outcome = only(Role::Outcome).filter(|_| kind == Role::Value);
        Some(Self { heap, entry: only(kind)?, outcome, is_losing: kind == Role::Losing })
    }

    /// Reads a record, each of whose fields is a word or a cell.
    fn read(&self, record: &[Piece<'_>], reader: &mut Reader) -> Result<()> {
        reader.is_headed_losing |= self.is_losing;
        reader.heap(only_word(record[self.heap])?, NOT_NEXT)?;
        reader.entry(only_word(record[self.entry])?)?;

        let Some(outcome) = self.outcome.and_then(|it| record[it].word(0)) else {
            return Ok(());
        };
        let expected = if reader.sample.entries.last() == Some(&0) { "L" } else { "W" };
        if outcome.outcomes().is_some_and(|letters| !letters.eq_ignore_ascii_case(expected)) {
            return Err(outcome.error("this outcome contradicts the value; give one or the other"));
        }
        Ok(())
    }
}

fn only_word(cell: Piece<'_>) -> Result<Piece<'_>> {
    let mut words = cell.words();
    match (words.next(), words.next()) {
        (Some(word), None) => Ok(word),
        (None, _) => Err(cell.error(EMPTY_CELL)),
        _ => Err(cell.error("a cell must have one number or outcome, and nothing else")),
    }
}

/// Reads `lines`, which stand under `heading`, if names say how. If not it reads nothing, and
/// returns `false`.
pub(super) fn read(
    heading: Option<Piece<'_>>,
    lines: Lines<'_>,
    reader: &mut Reader,
) -> Result<bool> {
    let Some(top) = lines.clone().next() else { return Ok(false) };
    let mut words = top.words();
    let has_label = words.next().is_some_and(|word| is_label(word, &words));
    if has_label
        && words.any(Piece::is_numeric)
        && (bands(lines.clone(), reader)? || labels(lines.clone(), reader)?)
    {
        return Ok(true);
    }
    heading.map_or(Ok(false), |heading| columns(heading, lines, reader))
}

/// Reads `lines` as columns under `heading`. `false`, with nothing read, if it does not name them.
fn columns(heading: Piece<'_>, lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let roles = try_collect(heading.cells().take(MAX_FIELDS + 1).map(Role::of))?;
    let rows = lines.filter(|line| line.has_word());
    if !names_the_columns(heading, &roles, rows.clone()) {
        return Ok(false);
    }
    let Some(fields) = Fields::settle(&roles) else {
        // Two columns need no names.
        let named = heading.cells().filter(|cell| cell.has_word()).count();
        return if named > 2 { Err(heading.error(UNCLEAR_COLUMNS)) } else { Ok(false) };
    };
    let mut record = Vec::new();
    for row in rows {
        // Empty cells at the end of a row may be left out, or be too many.
        let mut cells = row.cells();
        record.clear();
        for _ in &roles {
            try_push(&mut record, cells.next().unwrap_or(row.part("")))?;
        }
        // With only space between cells, there is no telling which one is missing.
        let is_short = cells.are_spaced() && record[roles.len() - 1].text.is_empty();
        if is_short || cells.any(Piece::has_word) {
            return Err(row.error("this row does not have the columns that the heading names"));
        }
        fields.read(&record, reader)?;
    }
    Ok(true)
}

/// Whether `heading`, whose cells have `roles`, is a row of names, and not a title with such words.
fn names_the_columns<'t>(
    heading: Piece<'_>,
    roles: &[Role],
    mut rows: impl Iterator<Item = Piece<'t>>,
) -> bool {
    let heap = roles.iter().position(|&role| role == Role::Heap);
    let (Some(heap), Some(row)) = (heap, rows.next()) else { return false };
    // In `0: 0, 1: 1` the commas are not between columns.
    let has_many = |cell: Piece<'_>| cell.words().filter(|word| word.is_entry()).nth(1).is_some();
    if !(2..=MAX_FIELDS).contains(&roles.len())
        || row.cells().count() != roles.len()
        || row.cells().nth(heap).is_some_and(has_many)
    {
        return false;
    }
    // "Grundy values by heap" may stand over four values to a line.
    let heap_of = |row: Piece<'_>| row.cells().nth(heap)?.word(0)?.number().ok();
    let may_be_title = roles.len() > 2 && heading.cells().are_spaced();
    let next_heap = heap_of(row).and_then(|it| it.checked_add(1));
    !may_be_title || next_heap.is_some() && next_heap == rows.next().and_then(heap_of)
}

/// The words of some lines, each with whether it is a label.
#[derive(Clone)]
struct LabelledWords<'t> {
    lines: Lines<'t>,
    words: Words<'t>,
}

impl<'t> Iterator for LabelledWords<'t> {
    type Item = (Piece<'t>, bool);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.words.next() {
                Some(word) => return Some((word, is_label(word, &self.words))),
                None => self.words = self.lines.next()?.words(),
            }
        }
    }
}

/// Whether `word`, just read from `words`, is a label. `win` is one in `win[3] = true`.
fn is_label(word: Piece<'_>, words: &Words<'_>) -> bool {
    !word.is_entry() || !word.is_numeric() && words.follows_name()
}

/// Reads `lines` as records that all have the labels of the first, such as `sg[0] = 0`
/// or `n=0 sg=0`. `false`, with nothing read, if its first label does not come again.
fn labels(mut lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let Some(top) = lines.next() else { return Ok(false) };
    let mut words = LabelledWords { lines, words: top.words() };
    let mut model = try_collect(words.clone().take(MAX_FIELDS))?;
    let Some(&(opening, _)) = model.first() else { return Ok(false) };
    let again = model.iter().skip(1).position(|&(word, is)| is && word.text == opening.text);
    let Some(again) = again else { return Ok(false) };
    model.truncate(again + 1);

    // A field is named by the word before it.
    let mut roles = Vec::new();
    for pair in model.windows(2) {
        if let [(before, is_name), (_, false)] = *pair {
            try_push(&mut roles, if is_name { Role::of(before) } else { Role::Other })?;
        }
    }
    // Of two fields the heap is the first, unless a name says not. In `sg[0] = 0`, the label before
    // the heap is the name of the entry.
    if let [name, Role::Other] | [Role::Other, name] = roles[..] {
        if name != Role::Heap {
            roles.copy_from_slice(&[Role::Heap, name]);
        }
    }
    let fields = Fields::settle(&roles).ok_or_else(|| opening.error(UNCLEAR_COLUMNS))?;

    let (mut record, mut previous) = (Vec::new(), opening);
    while words.clone().next().is_some() {
        record.clear();
        for &(label, is_label) in &model {
            let (word, _) = words.next().ok_or_else(|| previous.error("nothing follows this"))?;
            if is_label && word.text != label.text {
                return Err(word.error("every heap must have the same labels as the first"));
            }
            if !is_label && word.text == opening.text {
                return Err(previous.error("a heap or a value is missing after this"));
            }
            if !is_label {
                try_push(&mut record, word)?;
            }
            previous = word;
        }
        fields.read(&record, reader)?;
    }
    Ok(true)
}

/// The name that a line of a band starts with, and the words after it.
fn split_name(line: Piece<'_>) -> (Piece<'_>, Words<'_>) {
    let mut words = line.words();
    words.next();
    while words.clone().next().is_some_and(|word| !word.is_entry() && !word.is_broken_entry()) {
        words.next();
    }
    (line.part(line.text[..line.text.len() - words.rest().text.len()].trim()), words)
}

/// Reads `lines` as bands: a named line of heaps, with named lines of their entries under it.
/// `false`, with nothing read, if they do not start so.
fn bands(mut lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let mut names: Vec<Piece<'_>> = Vec::new();
    for (name, mut words) in lines.clone().take(MAX_FIELDS).map(split_name) {
        if names.first().is_some_and(|first| first.text == name.text) {
            break;
        }
        if name.words().any(Piece::is_numeric) || words.nth(1).is_none() {
            return Ok(false);
        }
        try_push(&mut names, name)?;
    }
    let roles = try_collect(names.iter().copied().map(Role::of))?;
    if roles.len() < 2 || roles[0] != Role::Heap {
        return Ok(false);
    }
    let fields = Fields::settle(&roles).ok_or_else(|| names[1].error(UNCLEAR_COLUMNS))?;

    let (mut band, mut record) = (Vec::new(), Vec::new());
    while let Some(top) = lines.clone().next() {
        band.clear();
        for expected in &names {
            let line = lines.next().ok_or_else(|| top.error("a line is missing under this one"))?;
            let (name, words) = split_name(line);
            if name.text != expected.text {
                return Err(name.error("every band must have the same lines as the first"));
            }
            try_push(&mut band, words)?;
        }
        while let Some(longer) = band.iter().find_map(|words| words.clone().next()) {
            record.clear();
            for words in &mut band {
                let uneven = || longer.error("this line is longer than another of its band");
                try_push(&mut record, words.next().ok_or_else(uneven)?)?;
            }
            fields.read(&record, reader)?;
        }
    }
    Ok(true)
}
