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

use super::lexer::{EMPTY_CELL, Lines, Piece, Words};
use super::reader::Reader;
use super::scan::{ShortList, cut, skip, trim, without_suffix};
use crate::error::Result;

/// The most fields in a record, and the most words in a labelled one.
const MAX_FIELDS: usize = 32;

pub(super) const UNCLEAR_COLUMNS: &str = "the columns are unclear; give two, the heap and then its \
    value, or name them in a heading such as heap,value,result";
const NOT_NEXT: &str = "this is not the next heap; give every heap, in order";

/// What a name says that its field is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    Heap,
    Value,
    /// Who wins, or whether the player to move does.
    Outcome,
    /// Who loses, or whether the player to move does.
    Losing,
    #[default]
    Other,
}

/// The words that give a name its role. Of two in one name, the earlier here counts.
static ROLE_WORDS: [(Role, &str); 4] = [
    (Role::Value, "value values grundy sg g nimber nimbers mex"),
    (Role::Outcome, "w win wins winning winner canwin iswin result results outcome outcomes"),
    (Role::Losing, "l lose loses losing loss lost loser islosing"),
    (Role::Heap, "heap heaps n i k x size pile piles stones index"),
];

impl Role {
    /// The role of a name such as `n`, `heap size`, `Grundy value`, `SG(n)` or `can_win`.
    #[inline(never)]
    pub(super) fn of(name: Piece<'_>) -> Self {
        // What is in brackets is an argument or a unit: `f(n)` is no heap.
        let stem = cut(cut(name.text, char::is_alphabetic).1, |c| matches!(c, '(' | '[')).0;
        for &(role, words) in &ROLE_WORDS {
            let mut rest = stem;
            while !rest.is_empty() {
                let (part, later) = cut(rest, is_no_letter);
                if name.part(part).is_among(words) {
                    return role;
                }
                rest = skip(later, is_no_letter);
            }
        }
        Self::Other
    }
}

fn is_no_letter(c: char) -> bool {
    !c.is_alphabetic()
}

/// Where `role` first is among `roles`, and how often it is there.
#[inline(never)]
fn find_role(roles: &[Role], role: Role) -> (usize, usize) {
    let (mut first, mut count) = (0, 0);
    for &it in roles {
        count += usize::from(it == role);
        first += usize::from(count == 0);
    }
    (first, count)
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
    #[inline(never)]
    fn settle(roles: &[Role]) -> Option<Self> {
        let (heap, 1) = find_role(roles, Role::Heap) else { return None };
        // Values say the most. A field of no known name is the entry only if there is no other.
        for &kind in &[Role::Value, Role::Outcome, Role::Losing, Role::Other] {
            let entry = match find_role(roles, kind) {
                (_, 0) => continue,
                (entry, 1) => entry,
                _ => break,
            };
            let outcome = match find_role(roles, Role::Outcome) {
                (outcome, 1) if kind == Role::Value => Some(outcome),
                _ => None,
            };
            return Some(Self { heap, entry, outcome, is_losing: kind == Role::Losing });
        }
        None
    }

    /// Reads a record, each of whose fields is a word or a cell.
    #[inline(never)]
    fn read(&self, record: &[Piece<'_>], reader: &mut Reader) -> Result<()> {
        reader.is_headed_losing |= self.is_losing;
        reader.heap(only_word(record[self.heap])?, NOT_NEXT)?;
        reader.entry(only_word(record[self.entry])?)?;

        let Some(outcome) = self.outcome.and_then(|it| record[it].word(0)) else {
            return Ok(());
        };
        let Some(letters) = outcome.outcomes() else { return Ok(()) };
        let expected = if let [.., 0] = reader.sample.entries[..] { "L" } else { "W" };
        if !outcome.part(letters).is_among(expected) {
            return Err(outcome.error("this outcome contradicts the value; give one or the other"));
        }
        Ok(())
    }
}

#[inline(never)]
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
#[inline(never)]
pub(super) fn read(
    heading: Option<Piece<'_>>,
    lines: Lines<'_>,
    reader: &mut Reader,
) -> Result<bool> {
    let Some(top) = lines.clone().next() else { return Ok(false) };
    let mut words = top.words();
    let has_label = words.next().is_some_and(|word| is_label(word, &words));
    if has_label && words.rest().has_number() {
        if let read @ (Ok(true) | Err(_)) = bands(lines.clone(), reader) {
            return read;
        }
        if let read @ (Ok(true) | Err(_)) = labels(lines.clone(), reader) {
            return read;
        }
    }
    match heading {
        Some(heading) => columns(heading, lines, reader),
        None => Ok(false),
    }
}

/// The next of `lines` that has a word.
#[inline(never)]
fn next_row<'t>(lines: &mut Lines<'t>) -> Option<Piece<'t>> {
    loop {
        match lines.next() {
            Some(line) if !line.has_word() => {}
            row => return row,
        }
    }
}

/// Reads `lines` as columns under `heading`. `false`, with nothing read, if it does not name them.
#[inline(never)]
fn columns(heading: Piece<'_>, mut lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let mut roles = ShortList::new();
    for name in heading.cells() {
        if roles.len() == MAX_FIELDS {
            return Ok(false);
        }
        roles.push(Role::of(name));
    }
    let roles = &*roles;
    if !names_the_columns(heading, roles, lines.clone()) {
        return Ok(false);
    }
    let Some(fields) = Fields::settle(roles) else {
        // Two columns need no names.
        let named = heading.count_cells().filled;
        return if named > 2 { Err(heading.error(UNCLEAR_COLUMNS)) } else { Ok(false) };
    };
    let mut record = ShortList::new();
    while let Some(row) = next_row(&mut lines) {
        // Empty cells at the end of a row may be left out, or be too many.
        let (mut cells, mut fits) = (row.cells(), true);
        record.clear();
        for _ in roles {
            let cell = cells.next();
            // With only space between cells, there is no telling which one is missing.
            fits &= cell.is_some() || !cells.are_spaced();
            record.push(cell.unwrap_or(row.part("")));
        }
        if !fits || cells.rest().has_word() {
            return Err(row.error("this row does not have the columns that the heading names"));
        }
        fields.read(&record, reader)?;
    }
    Ok(true)
}

/// Whether `heading`, whose cells have `roles`, is a row of names, and not a title with such words.
#[inline(never)]
fn names_the_columns(heading: Piece<'_>, roles: &[Role], mut lines: Lines<'_>) -> bool {
    let (column, 1..) = find_role(roles, Role::Heap) else { return false };
    let Some(row) = next_row(&mut lines) else { return false };
    if roles.len() < 2 || row.count_cells().all != roles.len() {
        return false;
    }
    // In `0: 0, 1: 1` the commas are not between columns.
    if row.cell(column).count_words(2, Piece::is_entry) == 2 {
        return false;
    }
    // "Grundy values by heap" may stand over four values to a line.
    if roles.len() == 2 || !heading.cells().are_spaced() {
        return true;
    }
    let heap_of = |row: Option<Piece<'_>>| row?.cell(column).word(0)?.valid_number();
    match (heap_of(Some(row)), heap_of(next_row(&mut lines))) {
        (Some(heap), Some(next @ 1..)) => heap == next - 1,
        _ => false,
    }
}

/// The words of some lines.
#[derive(Clone)]
struct LineWords<'t> {
    lines: Lines<'t>,
    /// The rest of the line under way.
    words: Words<'t>,
}

impl<'t> Iterator for LineWords<'t> {
    type Item = Piece<'t>;

    #[inline(never)]
    fn next(&mut self) -> Option<Piece<'t>> {
        loop {
            match self.words.next() {
                None => self.words = self.lines.next()?.words(),
                word => return word,
            }
        }
    }
}

/// Whether `word`, just read from `words`, is a label. `win` is one in `win[3] = true`.
#[inline(never)]
fn is_label(word: Piece<'_>, words: &Words<'_>) -> bool {
    !word.is_entry() || !word.is_numeric() && words.follows_name()
}

/// Reads `lines` as records that all have the labels of the first, such as `sg[0] = 0`
/// or `n=0 sg=0`. `false`, with nothing read, if its first label does not come again.
#[inline(never)]
fn labels(mut lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let Some(top) = lines.next() else { return Ok(false) };
    let mut words = LineWords { lines, words: top.words() };
    let Some(opening) = top.word(0) else { return Ok(false) };

    // The words of the first record, of which the labels must come again. A field is an empty text
    // there, and is named by the word before it.
    let (mut model, mut roles) = (ShortList::new(), ShortList::new());
    let (mut ahead, mut before) = (words.clone(), Piece::default());
    loop {
        let count = model.len();
        let (Some(word), ..MAX_FIELDS) = (ahead.next(), count) else { return Ok(false) };
        if !is_label(word, &ahead.words) {
            roles.push(Role::of(before));
            before = Piece::default();
        } else if count > 0 && word.text == opening.text {
            break;
        } else {
            before = word;
        }
        model.push(before);
    }
    // Of two fields the heap is the first, unless a name says not. In `sg[0] = 0`, the label before
    // the heap is the name of the entry.
    let fields = match *roles {
        [name, Role::Other] | [Role::Other, name] if name != Role::Heap => {
            Fields::settle(&[Role::Heap, name])
        }
        ref roles => Fields::settle(roles),
    };
    let Some(fields) = fields else { return Err(opening.error(UNCLEAR_COLUMNS)) };

    let (mut record, mut previous) = (ShortList::new(), opening);
    while words.clone().next().is_some() {
        record.clear();
        for label in &*model {
            let Some(word) = words.next() else {
                return Err(previous.error("nothing follows this"));
            };
            if label.text.is_empty() {
                if word.text == opening.text {
                    return Err(previous.error("a heap or a value is missing after this"));
                }
                record.push(word);
            } else if word.text != label.text {
                return Err(word.error("every heap must have the same labels as the first"));
            }
            previous = word;
        }
        fields.read(&record, reader)?;
    }
    Ok(true)
}

/// The name that a line of a band starts with, and the rest of it.
#[inline(never)]
fn split_name(line: Piece<'_>) -> (Piece<'_>, Piece<'_>) {
    let mut words = line.words();
    words.next();
    let mut rest = words.rest();
    while words.next().is_some_and(|word| !word.is_entry() && !word.is_broken_entry()) {
        rest = words.rest();
    }
    (line.part(trim(without_suffix(line.text, rest.text).unwrap_or(""))), rest)
}

/// Reads `lines` as bands: a named line of heaps, with named lines of their entries under it.
/// `false`, with nothing read, if they do not start so.
#[inline(never)]
fn bands(mut lines: Lines<'_>, reader: &mut Reader) -> Result<bool> {
    let (mut names, mut roles) = (ShortList::<Piece<'_>>::new(), ShortList::new());
    for line in lines.clone() {
        let (name, rest) = split_name(line);
        if names.len() == MAX_FIELDS || matches!(&*names, [first, ..] if first.text == name.text) {
            break;
        }
        if name.has_number() || !rest.has_more_words(1) {
            return Ok(false);
        }
        names.push(name);
        roles.push(Role::of(name));
    }
    let [Role::Heap, _, ..] = *roles else { return Ok(false) };
    let Some(fields) = Fields::settle(&roles) else { return Err(names[1].error(UNCLEAR_COLUMNS)) };

    // `band` has what is unread of each line.
    let (mut band, mut record) = (ShortList::new(), ShortList::new());
    while let Some(top) = lines.clone().next() {
        band.clear();
        for expected in &*names {
            let Some(line) = lines.next() else {
                return Err(top.error("a line is missing under this one"));
            };
            let (name, rest) = split_name(line);
            if name.text != expected.text {
                return Err(name.error("every band must have the same lines as the first"));
            }
            band.push(rest);
        }
        loop {
            record.clear();
            for unread in band.as_mut_slice() {
                let mut words = unread.words();
                if let Some(word) = words.next() {
                    record.push(word);
                }
                *unread = words.rest();
            }
            match &*record {
                [] => break,
                record if record.len() == band.len() => fields.read(record, reader)?,
                [longer, ..] => {
                    return Err(longer.error("this line is longer than another of its band"));
                }
            }
        }
    }
    Ok(true)
}
