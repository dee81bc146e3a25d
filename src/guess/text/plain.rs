//! Tables with no names in them: a heap and its entry on every row, or a list of entries.
//!
//! A row is a line, a part of one in brackets, or one `heap: value` of a line. So each of `0 0`,
//! `[(0, 0), (1, 1)]` and `{0: 0, 1: 1}` has rows of two words, and those are always pairs.
//!
//! Pairs check themselves, since their heaps must count up. A list does not: one entry lost or
//! gained moves all the others to the wrong heaps. So most of this file is about a list that may
//! be something else.

use super::lexer::{CLOSING, COMMAS, EMPTY_CELL, Lines, OPENING, Piece};
use super::named::UNCLEAR_COLUMNS;
use super::reader::Reader;
use crate::error::{Error, Result};
use crate::guess::sample::EntryKind;
use crate::limits::try_collect;

/// How many rows at the start are looked at to learn the layout.
const SURVEYED: usize = 64;

/// The rows of some lines. One that has no word has an empty cell.
#[derive(Clone)]
struct Rows<'t> {
    lines: Lines<'t>,
    /// What is left of the line under way, and whether it has links.
    rest: Option<(Piece<'t>, bool)>,
}

#[derive(Clone, Copy)]
struct TextRow<'t> {
    piece: Piece<'t>,
    is_linked: bool,
    /// A word after its closing bracket.
    stray: Option<Piece<'t>>,
}

impl<'t> Iterator for Rows<'t> {
    type Item = TextRow<'t>;

    fn next(&mut self) -> Option<TextRow<'t>> {
        loop {
            let is_new_line = self.rest.is_none();
            let (line, is_linked) = match self.rest.take() {
                Some(rest) => rest,
                None => self.lines.next().map(|line| (line, line.has_link()))?,
            };
            let ends_row = |c| OPENING.contains(&c) || is_linked && COMMAS.contains(&c);
            let split = line.text.split_once(ends_row);
            self.rest = split.map(|(_, rest)| (line.part(rest), is_linked));
            let text = split.map_or(line.text, |(row, _)| row);
            let (text, after) = text.split_once(CLOSING).unwrap_or((text, ""));
            let (piece, stray) = (line.part(text), line.part(after).word(0));
            // The comma of `, [4, 5]` stands between two rows, and ends no cell.
            let is_between = is_new_line && split.is_some();
            if piece.has_word() || stray.is_some() || !is_between && piece.cells().next().is_some()
            {
                return Some(TextRow { piece, is_linked, stray });
            }
        }
    }
}

impl TextRow<'_> {
    fn check_brackets(&self) -> Result<()> {
        self.stray.map_or(Ok(()), |word| Err(word.error("a value stands outside the brackets")))
    }
}

/// Reads `lines` as pairs or as a list. If a skipped line could be entries, `doubt` refuses a list.
/// `is_named` says that the line above them names one column.
pub(super) fn read(
    lines: Lines<'_>,
    doubt: Option<Error>,
    is_named: bool,
    reader: &mut Reader,
) -> Result<()> {
    let rows = Rows { lines, rest: None };
    let filled = rows.clone().map(|row| row.piece).filter(|row| row.has_word());
    let survey = try_collect(filled.take(SURVEYED))?;
    let Some(&top) = survey.first() else { return Ok(()) };
    let Some(opening) = top.word(0) else { return Ok(()) };

    // A column that counts up is the heaps. In long rows only the first is taken for that: the
    // values of "take at most half", four to a line, count up in the second.
    let width = survey[survey.len() / 2].words().take(4).count();
    let columns = if width < 4 { width } else { 1 };
    let is_pair = match (0..columns).find(|&column| column_counts_up(&survey, column)) {
        None => top.words().take(3).count() == 2 && opening.outcomes().is_none(),
        Some(0) if width == 2 => true,
        Some(0) => {
            return Err(opening.error(
                "the columns are unclear, and rows seem to start with their heap; give two \
                 columns, or name them in a heading such as heap,value,result",
            ));
        }
        Some(_) => return Err(opening.error(UNCLEAR_COLUMNS)),
    };
    if is_pair {
        return read_pairs(rows, reader);
    }
    doubt.map_or(Ok(()), Err)?;
    check_first_row(top, rows.clone())?;
    read_list(rows.clone(), Margins::of(&survey), is_named, reader)?;
    check_list(&survey, rows, reader)
}

/// Whether the words in one column of `rows` are, with two exceptions at most, n, n + 1, ….
fn column_counts_up(rows: &[Piece<'_>], column: usize) -> bool {
    let number = |row: Piece<'_>| {
        // One column alone is a list, whatever it does.
        row.word(1)?;
        row.word(column)?.number().ok()
    };
    let follows = |pair: &&[Piece<'_>]| {
        number(pair[0])
            .and_then(|it| it.checked_add(1))
            .is_some_and(|it| number(pair[1]) == Some(it))
    };
    rows.len() > 8 && rows.windows(2).filter(follows).count() >= rows.len() - 3
}

const UNPAIRED: &str = "every row, or none, must be one heap and its value";

fn read_pairs(rows: Rows<'_>, reader: &mut Reader) -> Result<()> {
    for row in rows {
        row.check_brackets()?;
        let mut words = row.piece.words();
        let Some(heap) = words.next() else { continue };
        let (Some(entry), None) = (words.next(), words.next()) else {
            return Err(heap.number().err().unwrap_or(heap.error(UNPAIRED)));
        };
        reader.heap(heap, "two columns are a heap and its value, but this is not the next heap")?;
        reader.entry(entry)?;
    }
    Ok(())
}

/// How many empty cells at each end of a row belong to the layout, and stand for no entry.
///
/// They are those that the other rows have too: a comma after every line, or a table that starts
/// in the second column of its sheet.
struct Margins {
    left: usize,
    right: usize,
}

impl Margins {
    fn of(rows: &[Piece<'_>]) -> Self {
        let left = |row: &Piece<'_>| row.cells().take_while(|cell| !cell.has_word()).count();
        let right = |row: &Piece<'_>| {
            row.cells().fold(0, |empty, cell| if cell.has_word() { 0 } else { empty + 1 })
        };
        // A list whose lines start with a comma has none on its first, and one whose lines end
        // with a comma has none on its last.
        let (later, earlier) = match rows.len() {
            1 => return Self { left: 0, right: 1 },
            2 => (rows, &rows[..1]),
            len => (&rows[1..], &rows[..len - 1]),
        };
        // Outside a grid, a row may end with a comma though the others do not.
        let width = rows[0].cells().count();
        let is_grid = rows.iter().all(|row| row.cells().count() == width);
        Self {
            left: later.iter().map(left).min().unwrap_or(0),
            right: earlier.iter().map(right).min().unwrap_or(0).max(usize::from(!is_grid)),
        }
    }
}

fn read_list(
    mut rows: Rows<'_>,
    margins: Margins,
    is_named: bool,
    reader: &mut Reader,
) -> Result<()> {
    // The row of a cell that is empty since the last entry. At the end of the table that moves
    // nothing.
    let mut gap: Option<Piece<'_>> = None;
    let mut spacing = Spacing::default();
    // How many rows there have been, if each had one word.
    let mut single_rows = Some(0u64);
    while let Some(row) = rows.next() {
        row.check_brackets()?;
        let (mut empty, mut words) = (0, 0usize);
        for cell in row.piece.cells() {
            empty += 1;
            for word in cell.words() {
                if row.is_linked {
                    return Err(word.number().err().unwrap_or(word.error(UNPAIRED)));
                }
                let allowed = if words == 0 { margins.left } else { 0 };
                if let Some(row) = gap.filter(|row| !row.has_word()) {
                    return Err(row.error(EMPTY_CELL));
                }
                if gap.is_some() || empty > allowed + 1 {
                    return Err(word.error("the value before this one is missing"));
                }
                // In one column, `1,234` is more likely one number than two.
                let is_group = word.text.len() == 3 && word.is_numeric();
                if words == 1 && is_group && single_rows.is_some_and(|rows| rows > 2) {
                    return Err(row
                        .piece
                        .error("this could be one number; do not group its digits"));
                }
                reader.entry(word)?;
                (empty, words) = (0, words + 1);
            }
        }
        gap = gap.or((words == 0 || empty > margins.right).then_some(row.piece));
        if words > 0 {
            // Blank lines at the top are layout, but for those under the name of the column.
            let counts = |&blanks: &u32| spacing.rows > 0 || is_named && blanks > 0;
            spacing.add(row.piece, rows.lines.blanks.filter(counts));
        }
        single_rows = single_rows.filter(|_| words <= 1).map(|rows| rows + 1);
    }
    match spacing.odd_row().filter(|_| spacing.rows == reader.sample.entries.len()) {
        Some(row) => Err(row.error(BLANK_LINE)),
        None => Ok(()),
    }
}

const BLANK_LINE: &str =
    "a blank line before this entry could be an empty cell; fill it or remove it";

/// The blank lines between the rows of a list.
///
/// In one column, a spreadsheet saves an empty cell as a blank line. So blank lines count as layout
/// only if there are as many after every entry.
#[derive(Default)]
struct Spacing<'t> {
    rows: usize,
    /// The fewest blank lines before a row.
    fewest: Option<u32>,
    /// The most, and the first row that has them.
    most: Option<(u32, Piece<'t>)>,
}

impl<'t> Spacing<'t> {
    fn add(&mut self, row: Piece<'t>, blanks: Option<u32>) {
        self.rows += 1;
        let Some(blanks) = blanks else { return };
        self.fewest = Some(self.fewest.map_or(blanks, |fewest| fewest.min(blanks)));
        if self.most.is_none_or(|(most, _)| blanks > most) {
            self.most = Some((blanks, row));
        }
    }

    /// A row with more blank lines before it than another has.
    fn odd_row(&self) -> Option<Piece<'t>> {
        self.most.filter(|&(most, _)| Some(most) > self.fewest).map(|(_, row)| row)
    }
}

/// Refuses a short first row with a word for an outcome that the other rows say in another way, as
/// `win` over `true` and `false`.
fn check_first_row(top: Piece<'_>, rows: Rows<'_>) -> Result<()> {
    if top.word(2).is_some() {
        return Ok(());
    }
    'words: for word in top.words() {
        let Some(letter) = word.outcomes().filter(|letters| letters.len() == 1) else { continue };
        let mut is_said_otherwise = false;
        for later in rows.clone().skip(1).flat_map(|row| row.piece.words()) {
            let is_letters = later.outcomes() == Some(later.text);
            if later.text == word.text || is_letters && later.text.contains(word.text) {
                continue 'words;
            }
            is_said_otherwise |= match later.outcomes() {
                Some(letters) => {
                    letters.bytes().any(|it| it.eq_ignore_ascii_case(&letter.as_bytes()[0]))
                }
                None => later.is_numeric() && top.words().all(|it| !it.is_numeric()),
            };
        }
        if is_said_otherwise {
            return Err(
                word.error("this could be a heading, or the first outcome; put # before a heading")
            );
        }
    }
    Ok(())
}

/// Refuses a list, read from `rows`, that may well have other numbers than values in it.
fn check_list(survey: &[Piece<'_>], rows: Rows<'_>, reader: &Reader) -> Result<()> {
    let (top, entries) = (survey[0], &reader.sample.entries[..]);
    let (is_alone, half) = (top.word(1).is_none(), entries.len() / 2);
    if reader.sample.kind != EntryKind::Value || entries.len() <= 9 {
        return Ok(());
    }
    let rest = entries.len() as u64 - 1;
    let cause = if is_alone && (rest - 1..=rest).contains(&entries[0]) {
        "this may be the length of the table; give the values alone"
    } else if survey.len() == 2
        && count_up(&entries[..half], 1)
        && !count_up(&entries[..=half], 1)
        && 2 * top.words().count() == entries.len()
    {
        "this line seems to be the heaps; start it with `heap`, and the next with `value`"
    } else if is_alone
        && count_up(entries, 2)
        && rows.lines.filter(|line| line.text.contains(CLOSING)).count() >= half
    {
        "the brackets seem to hold a heap and its value; put each pair on one line"
    } else {
        return Ok(());
    };
    Err(top.error(cause))
}

/// Whether the first of `entries`, and each `stride`th after it, are n, n + 1, ….
pub(super) fn count_up(entries: &[u64], stride: usize) -> bool {
    entries.iter().step_by(stride).zip(0..).all(|(&it, n)| entries[0].checked_add(n) == Some(it))
}
