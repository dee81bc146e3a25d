//! Tables with no names in them: a heap and its entry on every row, or a list of entries.
//!
//! A row is a line, a part of one in brackets, or one `heap: value` of a line. So each of `0 0`,
//! `[(0, 0), (1, 1)]` and `{0: 0, 1: 1}` has rows of two words, and those are always pairs.
//!
//! Pairs check themselves, since their heaps must count up. A list does not: one entry lost or
//! gained moves all the others to the wrong heaps. So most of this file is about a list that may
//! be something else.

use super::Doubt;
use super::lexer::{EMPTY_CELL, Lines, Piece, is_closing, is_comma, is_opening};
use super::named::UNCLEAR_COLUMNS;
use super::reader::Reader;
use super::scan::{CharTest, SHORT, ShortList, cut_at_either, has, split};
use crate::error::{Error, Result};
use crate::guess::sample::EntryKind;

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

    #[inline(never)]
    fn next(&mut self) -> Option<TextRow<'t>> {
        loop {
            let is_new_line = self.rest.is_none();
            let (line, is_linked) = match self.rest.take() {
                Some(rest) => rest,
                None => self.lines.next().map(|line| (line, line.has_link()))?,
            };
            let ends_row: CharTest =
                if is_linked { |c| is_opening(c) || is_comma(c) } else { is_opening };
            let (text, rest) = split(line.text, ends_row);
            self.rest = rest.map(|rest| (line.part(rest), is_linked));
            let (text, after) = split(text, is_closing);
            let (piece, stray) = (line.part(text), line.part(after.unwrap_or("")).word(0));
            // The comma of `, [4, 5]` stands between two rows, and ends no cell.
            let is_between = is_new_line && rest.is_some();
            if piece.has_word() || stray.is_some() || !is_between && piece.count_cells().all > 0 {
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
#[inline(never)]
pub(super) fn read(
    lines: Lines<'_>,
    doubt: Option<Doubt<'_>>,
    is_named: bool,
    reader: &mut Reader,
) -> Result<()> {
    let rows = Rows { lines, rest: None };
    // The layout is learnt from the first rows.
    let (mut survey, mut ahead) = (ShortList::new(), rows.clone());
    while survey.len() < SHORT {
        let Some(row) = ahead.next() else { break };
        if row.piece.has_word() {
            survey.push(row.piece);
        }
    }
    let survey = &*survey;
    let Some(&top) = survey.first() else { return Ok(()) };
    let Some(opening) = top.word(0) else { return Ok(()) };

    // A column that counts up is the heaps. In long rows only the first is taken for that: the
    // values of "take at most half", four to a line, count up in the second.
    let width = survey[survey.len() / 2].count_words(4, |_| true);
    let columns = if width < 4 { width } else { 1 };
    let is_pair = match (0..columns).find(|&column| column_counts_up(survey, column)) {
        None => top.count_words(3, |_| true) == 2 && opening.outcomes().is_none(),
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
    if let Some((line, cause)) = doubt {
        return Err(line.error(cause));
    }
    if let Some(word) = doubtful_outcome(top, &rows) {
        return Err(
            word.error("this could be a heading, or the first outcome; put # before a heading")
        );
    }
    read_list(rows.clone(), Margins::of(survey), is_named, reader)?;
    match doubt_about_list(survey, rows.lines, reader) {
        Some(cause) => Err(top.error(cause)),
        None => Ok(()),
    }
}

/// Whether the words in one column of `rows` are, with two exceptions at most, n, n + 1, ….
#[inline(never)]
fn column_counts_up(rows: &[Piece<'_>], column: usize) -> bool {
    let (mut expected, mut follow) = (None, 0);
    for row in rows {
        // One column alone is a list, whatever it does.
        let number = match row.word(column) {
            Some(word) if row.has_more_words(1) => word.valid_number(),
            _ => None,
        };
        follow += usize::from(number.is_some() && number == expected);
        expected = number.and_then(|number| number.checked_add(1));
    }
    rows.len() > 8 && follow >= rows.len() - 3
}

/// The error of a row that starts with `word` and is no pair.
#[inline(never)]
fn unpaired(word: Piece<'_>) -> Error {
    match word.number() {
        Ok(_) => word.error("every row, or none, must be one heap and its value"),
        Err(error) => error,
    }
}

#[inline(never)]
fn read_pairs(rows: Rows<'_>, reader: &mut Reader) -> Result<()> {
    for row in rows {
        row.check_brackets()?;
        let mut words = row.piece.words();
        let Some(heap) = words.next() else { continue };
        let (Some(entry), None) = (words.next(), words.next()) else {
            return Err(unpaired(heap));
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
    #[inline(never)]
    fn of(rows: &[Piece<'_>]) -> Self {
        if rows.len() == 1 {
            return Self { left: 0, right: 1 };
        }
        let (mut left, mut right) = (usize::MAX, usize::MAX);
        let (width, mut is_grid) = (rows[0].count_cells().all, true);
        for (index, row) in rows.iter().enumerate() {
            let cells = row.count_cells();
            // A list whose lines start with a comma has none on its first, and one whose lines end
            // with a comma has none on its last.
            if index > 0 || rows.len() == 2 {
                left = left.min(cells.empty_at_start);
            }
            if index < rows.len() - 1 {
                right = right.min(cells.empty_at_end);
            }
            is_grid &= cells.all == width;
        }
        // Outside a grid, a row may end with a comma though the others do not.
        Self { left, right: right.max(usize::from(!is_grid)) }
    }
}

#[inline(never)]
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
                    return Err(unpaired(word));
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

/// A word for an outcome, in a short first row, that the other rows say in another way: `win` over
/// `true` and `false`.
#[inline(never)]
fn doubtful_outcome<'t>(top: Piece<'t>, rows: &Rows<'_>) -> Option<Piece<'t>> {
    if top.has_more_words(2) {
        return None;
    }
    let has_number = top.has_number();
    'words: for word in top.words() {
        let is_same: CharTest = match word.outcomes().map(str::as_bytes) {
            Some(b"W" | b"w") => |c| matches!(c, 'W' | 'w'),
            Some(b"L" | b"l") => |c| matches!(c, 'L' | 'l'),
            _ => continue,
        };
        let (mut later_rows, mut is_said_otherwise) = (rows.clone(), false);
        later_rows.next();
        for row in later_rows {
            for later in row.piece.words() {
                if later.text == word.text {
                    continue 'words;
                }
                let Some(letters) = later.outcomes() else {
                    is_said_otherwise |= later.is_numeric() && !has_number;
                    continue;
                };
                // The `W` of `LWW` is said in the same way as a `W` alone.
                if let (&[own], true) = (word.text.as_bytes(), letters.len() == later.text.len()) {
                    if !cut_at_either(letters, own, own).1.is_empty() {
                        continue 'words;
                    }
                }
                is_said_otherwise |= has(letters, is_same);
            }
        }
        if is_said_otherwise {
            return Some(word);
        }
    }
    None
}

/// Why a list, read from `lines`, may well have other numbers than values in it.
#[inline(never)]
fn doubt_about_list(
    survey: &[Piece<'_>],
    lines: Lines<'_>,
    reader: &Reader,
) -> Option<&'static str> {
    let (top, entries) = (survey[0], &reader.sample.entries[..]);
    let (is_alone, half) = (!top.has_more_words(1), entries.len() / 2);
    if reader.sample.kind != EntryKind::Value || entries.len() <= 9 {
        return None;
    }
    if is_alone && matches!((entries.len() as u64).checked_sub(entries[0]), Some(1 | 2)) {
        return Some("this may be the length of the table; give the values alone");
    }
    if survey.len() == 2
        && counting_up(entries, 1) == half
        && 2 * top.count_words(usize::MAX, |_| true) == entries.len()
    {
        return Some(
            "this line seems to be the heaps; start it with `heap`, and the next with `value`",
        );
    }
    if is_alone && counting_up(entries, 2) == entries.len().div_ceil(2) {
        let mut closed = 0;
        for line in lines {
            closed += usize::from(has(line.text, is_closing));
        }
        if closed >= half {
            return Some(
                "the brackets seem to hold a heap and its value; put each pair on one line",
            );
        }
    }
    None
}

/// How many of `entries`, taking the first and each `stride`th after it, are n, n + 1, ….
#[inline(never)]
pub(super) fn counting_up(entries: &[u64], stride: usize) -> usize {
    let mut count = 0;
    while let Some(entry) = entries.get(count * stride) {
        if entry.checked_sub(entries[0]) != Some(count as u64) {
            break;
        }
        count += 1;
    }
    count
}
