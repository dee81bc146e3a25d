//! The lines, cells and words of a table, and what a word can mean.

use super::scan::{CharTest, cut, cut_at_either, has, has_only, has_pair, skip, split, starts};
use super::scan::{trim, without_prefix, without_suffix};
use crate::error::{Error, Fault, Result};
use crate::rule::parse_heap;

pub(super) fn is_opening(c: char) -> bool {
    matches!(c, '[' | '{' | '(')
}

pub(super) fn is_closing(c: char) -> bool {
    matches!(c, ']' | '}' | ')')
}

pub(super) fn is_comma(c: char) -> bool {
    matches!(c, ',' | ';' | '\u{ff0c}' | '\u{3001}' | '\u{ff1b}')
}

/// What stands between a heap and its value, as `->` does too.
fn is_link(c: char) -> bool {
    matches!(c, ':' | '=' | '\u{2192}' | '\u{ff1a}')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

fn is_sign(c: char) -> bool {
    matches!(c, '-' | '+' | '\u{2212}')
}

const WINS: &str = "win wins winning true yes first";
const LOSSES: &str = "lose loses losing loss false no second";
/// What programs print where they have no number.
const NO_NUMBER: &str = "nan inf infinity na <na n/a null nil none undefined error missing unknown";

pub(super) const NOT_AN_ENTRY: &str =
    "this is not a number, W, L, true or false; give the whole table, and no more";
pub(super) const EMPTY_CELL: &str = "a cell is empty";

/// A part of the text, and the number of its line: a line, a row, a cell or a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece<'t> {
    pub(super) text: &'t str,
    pub(super) line: u32,
}

/// The lines of a text that are not blank, without their comments.
#[derive(Clone)]
pub(super) struct Lines<'t> {
    rest: &'t str,
    line: u32,
    /// The blank lines just before the line that was read last. `None` if a comment was among them.
    pub(super) blanks: Option<u32>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { rest: skip(text, |c| c == '\u{feff}'), line: 0, blanks: None }
    }
}

impl<'t> Iterator for Lines<'t> {
    type Item = Piece<'t>;

    #[inline(never)]
    fn next(&mut self) -> Option<Piece<'t>> {
        self.blanks = Some(0);
        while !self.rest.is_empty() {
            let (line, rest) = cut_at_either(self.rest, b'\n', b'\r');
            let line_break = if let [b'\r', b'\n', ..] = rest.as_bytes() { 2 } else { 1 };
            self.rest = rest.get(line_break..).unwrap_or("");
            self.line = self.line.saturating_add(1);
            let text = without_comment(line);
            if !has_only(text, char::is_whitespace) {
                return Some(Piece { text, line: self.line });
            }
            // A spreadsheet shows a cell that is too narrow as `####`.
            let is_blank = has_only(line, |c| c.is_whitespace() || c == '#') && trim(line) != "#";
            self.blanks = self.blanks.filter(|_| is_blank).map(|blanks| blanks.saturating_add(1));
        }
        None
    }
}

fn without_comment(line: &str) -> &str {
    if !line.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) && is_decoration(line) {
        return "";
    }
    let (before, comment) = cut_at_either(line, b'#', b'#');
    if comment.is_empty() || is_spreadsheet_error(comment) || is_narrow_cell(before, comment) {
        return line;
    }
    before
}

/// Whether `text`, which starts at a `#`, is the `####` of a cell that is too narrow, in a row with
/// other cells.
fn is_narrow_cell(before: &str, text: &str) -> bool {
    let rest = skip(text, |c| c == '#');
    let ends_row = rest.is_empty() && matches!(before.as_bytes(), [.., b',' | b';' | b'\t']);
    text.len() - rest.len() > 1 && (ends_row || starts(rest, |c| c == '\t' || is_comma(c)))
}

/// Whether `line` is a `//` comment, or what Markdown adds to a table: a fence around it, and a
/// rule under its heading.
fn is_decoration(line: &str) -> bool {
    let bare = trim(line);
    let is_fence = without_prefix(bare, "```").is_some_and(|name| {
        has_only(name, char::is_alphabetic) && Piece { text: name, line: 0 }.outcomes().is_none()
    });
    let is_rule = has_only(bare, |c| matches!(c, '-' | '+' | '|' | ':' | ' '))
        && has_pair(bare, b'-', b'-')
        && has(bare, |c| matches!(c, '|' | '+'));
    without_prefix(line, "//").is_some() || is_fence || is_rule
}

/// Whether `text`, which starts at a `#`, is `#DIV/0!`, `#N/A`, `#NAME?` or their like in another
/// language.
fn is_spreadsheet_error(text: &str) -> bool {
    let word = cut(text, ends_word).0;
    let is_marked = matches!(word.as_bytes(), [.., b'!' | b'?']) || has(word, |c| c == '/');
    let is_capitals = has(word, char::is_uppercase) && !has(word, char::is_lowercase);
    is_marked && is_capitals || word == "#NV" || word == "#GETTING_DATA"
}

fn ends_word(c: char) -> bool {
    if c.is_ascii_alphanumeric() {
        return false;
    }
    let is_mark = is_opening(c) || is_closing(c) || is_cell_mark(c) || is_link(c) || is_quote(c);
    is_mark || c.is_whitespace() || matches!(c, '>' | '\u{feff}' | '\u{1a}')
}

/// The words of a piece: all that is not space, a quote, a bracket, a separator or a link.
#[derive(Clone)]
pub(super) struct Words<'t>(Piece<'t>);

impl<'t> Words<'t> {
    /// What has not been read.
    pub(super) fn rest(&self) -> Piece<'t> {
        self.0
    }

    /// Whether the word just read is followed as a name is: `win[`, `win(`, `win =` or `"win":`.
    pub(super) fn follows_name(&self) -> bool {
        let rest = skip(self.0.text, |c| c == ' ' || is_quote(c));
        starts(rest, is_opening) || starts(rest, is_link)
    }
}

impl<'t> Iterator for Words<'t> {
    type Item = Piece<'t>;

    #[inline(never)]
    fn next(&mut self) -> Option<Piece<'t>> {
        loop {
            let (mut word, rest) = first_word(self.0.text);
            self.0.text = rest;
            // The dash of an arrow is no part of a word.
            if let [b'>', ..] = rest.as_bytes() {
                word = without_suffix(word, "-").unwrap_or(word);
            }
            if !word.is_empty() {
                return Some(self.0.part(word));
            }
            if rest.is_empty() {
                return None;
            }
        }
    }
}

/// The first word of `text`, and what follows it. Every character of a table passes through here.
fn first_word(text: &str) -> (&str, &str) {
    let (mut start, mut end) = (0, 0);
    for c in text.chars() {
        if ends_word(c) {
            if start < end {
                break;
            }
            start += c.len_utf8();
        }
        end += c.len_utf8();
    }
    let (spanned, rest) = text.split_at(end);
    (spanned.split_at(start).1, rest)
}

/// The cells of a row, empty ones too.
#[derive(Clone)]
pub(super) struct Cells<'t> {
    rest: Option<Piece<'t>>,
    separator: Separator,
}

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// A comma, a semicolon or a bar.
    Mark,
    Tab,
    /// Any amount of space. Only `""` is then an empty cell.
    Space,
}

impl<'t> Cells<'t> {
    /// What has not been read.
    pub(super) fn rest(&self) -> Piece<'t> {
        self.rest.unwrap_or_default()
    }

    /// Whether only space separates them, as it does the words of a sentence.
    pub(super) fn are_spaced(&self) -> bool {
        self.separator == Separator::Space
    }
}

impl<'t> Iterator for Cells<'t> {
    type Item = Piece<'t>;

    #[inline(never)]
    fn next(&mut self) -> Option<Piece<'t>> {
        loop {
            let row = self.rest.take()?;
            let ends_cell: CharTest = match self.separator {
                Separator::Mark => is_cell_mark,
                Separator::Tab => |c| c == '\t',
                Separator::Space => char::is_whitespace,
            };
            let (cell, rest) = split(row.text, ends_cell);
            self.rest = rest.map(|rest| row.part(rest));
            let cell = row.part(cell);
            if !self.are_spaced() || cell.has_word() || matches!(cell.text, "\"\"" | "''") {
                return Some(cell);
            }
        }
    }
}

fn is_cell_mark(c: char) -> bool {
    c == '|' || is_comma(c)
}

/// A piece as a line, a row or a cell.
impl<'t> Piece<'t> {
    pub(super) fn part(self, text: &'t str) -> Self {
        Self { text, ..self }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn error(self, cause: &'static str) -> Error {
        Fault::TableText(self.line, cause).at(trim(self.text))
    }

    pub(super) fn words(self) -> Words<'t> {
        Words(self)
    }

    /// The word at `index`, counting from 0.
    #[inline(never)]
    pub(super) fn word(self, mut index: usize) -> Option<Self> {
        let mut words = self.words();
        while index > 0 {
            words.next()?;
            index -= 1;
        }
        words.next()
    }

    /// The first word that passes `test`.
    #[inline(never)]
    pub(super) fn find_word(self, test: fn(Self) -> bool) -> Option<Self> {
        let mut words = self.words();
        loop {
            match words.next() {
                Some(word) if !test(word) => {}
                found => return found,
            }
        }
    }

    /// How many words pass `test`, counting no further than `most`.
    #[inline(never)]
    pub(super) fn count_words(self, most: usize, test: fn(Self) -> bool) -> usize {
        let (mut words, mut count) = (self.words(), 0);
        while count < most {
            let Some(word) = words.next() else { break };
            count += usize::from(test(word));
        }
        count
    }

    /// Whether it has more than `count` words.
    #[inline(never)]
    pub(super) fn has_more_words(self, count: usize) -> bool {
        self.word(count).is_some()
    }

    pub(super) fn has_word(self) -> bool {
        self.has_more_words(0)
    }

    pub(super) fn has_number(self) -> bool {
        self.count_words(1, Self::is_numeric) > 0
    }

    pub(super) fn has_link(self) -> bool {
        has(self.text, is_link) || has_pair(self.text, b'-', b'>')
    }

    #[inline(never)]
    pub(super) fn cells(self) -> Cells<'t> {
        let bare = trim(self.text);
        let inside_bars = without_prefix(bare, "|").and_then(|text| without_suffix(text, "|"));
        let separator = match has(bare, is_cell_mark) {
            true => Separator::Mark,
            false if has_lone_tab(bare.as_bytes()) => Separator::Tab,
            false => Separator::Space,
        };
        Cells { rest: Some(self.part(inside_bars.unwrap_or(self.text))), separator }
    }

    /// The cell at `index`, counting from 0. Those past the end are empty.
    #[inline(never)]
    pub(super) fn cell(self, index: usize) -> Self {
        let mut cells = self.cells();
        for _ in 0..index {
            cells.next();
        }
        cells.next().unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn count_cells(self) -> CellCounts {
        let mut counts = CellCounts { all: 0, filled: 0, empty_at_start: 0, empty_at_end: 0 };
        for cell in self.cells() {
            counts.all += 1;
            if cell.has_word() {
                counts.filled += 1;
                counts.empty_at_end = 0;
            } else {
                counts.empty_at_start += usize::from(counts.filled == 0);
                counts.empty_at_end += 1;
            }
        }
        counts
    }
}

/// How many cells a row has.
pub(super) struct CellCounts {
    pub(super) all: usize,
    pub(super) filled: usize,
    pub(super) empty_at_start: usize,
    pub(super) empty_at_end: usize,
}

/// Tabs that only indent, or that always come several at a time, are there for the eye.
fn has_lone_tab(mut text: &[u8]) -> bool {
    while let [before, middle, after, ..] = *text {
        if middle == b'\t' && before != b'\t' && after != b'\t' {
            return true;
        }
        text = &text[1..];
    }
    false
}

/// A piece as a word.
impl<'t> Piece<'t> {
    /// Whether it is one of `names`, which spaces separate, in any case.
    #[inline(never)]
    pub(super) fn is_among(self, names: &str) -> bool {
        let (names, mut start) = (names.as_bytes(), 0);
        for end in 0..names.len() + 1 {
            if end == names.len() || names[end] == b' ' {
                if names[start..end].eq_ignore_ascii_case(self.text.as_bytes()) {
                    return true;
                }
                start = end + 1;
            }
        }
        false
    }

    /// Whether it is meant as a number, be it a valid one or not.
    #[inline(never)]
    pub(super) fn is_numeric(self) -> bool {
        starts(skip(skip(self.text, is_sign), |c| c == '.'), char::is_numeric)
    }

    #[inline(never)]
    pub(super) fn is_entry(self) -> bool {
        self.is_numeric() || self.outcomes().is_some()
    }

    /// Whether it is what stands where an entry went wrong: `NaN`, `#N/A`, `?`, or `WWL?WW`.
    #[inline(never)]
    pub(super) fn is_broken_entry(self) -> bool {
        let Self { text, .. } = self;
        let (mut characters, mut letters) = (0usize, 0);
        for c in text.chars() {
            characters += 1;
            letters += usize::from(matches!(c, 'W' | 'L'));
        }
        self.part(skip(text, is_sign)).is_among(NO_NUMBER)
            || matches!(text.as_bytes(), [b'#', ..])
            || characters <= 2 && !has(text, char::is_alphanumeric)
            || has_only(text, |c| matches!(c, '.' | '?'))
            || 4 * letters > 3 * text.len()
    }

    #[inline(never)]
    pub(super) fn number(self) -> Result<u64> {
        // Programs that count in floating point print `3.`, `3.0` or `3.000000e+00`. But to some
        // readers `3.000` is three thousand.
        let plain = without_suffix(self.text, "e+00").or(without_suffix(self.text, "E+00"));
        let text = match split(plain.unwrap_or(self.text), |c| c == '.') {
            (whole, Some(zeros))
                if has_only(zeros, |c| c == '0') && (zeros.len() != 3 || plain.is_some()) =>
            {
                whole
            }
            _ => self.text,
        };
        if let [b'0', b'0'..=b'9', ..] = text.as_bytes() {
            return Err(self.error(
                "a leading zero is ambiguous; separate the values, and do not group their digits",
            ));
        }
        if let Ok(number) = text.parse() {
            return Ok(number);
        }
        parse_heap(text).map_err(|_| {
            self.error(match text.as_bytes() {
                [b'0'..=b'9', ..] => "this is not a whole number below 2^64",
                _ if starts(text, |c| matches!(c, '-' | '\u{2212}')) && self.is_numeric() => {
                    "a value cannot be negative"
                }
                _ => NOT_AN_ENTRY,
            })
        })
    }

    /// It as a number, if it is a valid one.
    #[inline(never)]
    pub(super) fn valid_number(self) -> Option<u64> {
        self.number().ok()
    }

    /// It as the letters `W` and `L`, in either case, if it is a word for outcomes. `LWW` stands
    /// for three heaps.
    #[inline(never)]
    pub(super) fn outcomes(self) -> Option<&'t str> {
        match self.text {
            text if !starts(text, |c| c.is_ascii_alphabetic()) => None,
            text if has_only(text, |c| matches!(c, 'W' | 'L' | 'w' | 'l')) => Some(text),
            _ if self.is_among(WINS) => Some("W"),
            _ if self.is_among(LOSSES) => Some("L"),
            _ => None,
        }
    }
}
