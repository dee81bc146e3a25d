//! The lines, cells and words of a table, and what a word can mean.

use crate::error::{Error, Fault, Result};
use crate::rule::parse_heap;

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
pub(super) const CLOSING: [char; 3] = [']', '}', ')'];
pub(super) const COMMAS: [char; 5] = [',', ';', '\u{ff0c}', '\u{3001}', '\u{ff1b}'];
/// What stands between a heap and its value, as `->` does too.
const LINKS: [char; 4] = [':', '=', '\u{2192}', '\u{ff1a}'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
const SIGNS: [char; 3] = ['-', '+', '\u{2212}'];

const WINS: &str = "win wins winning true yes first";
const LOSSES: &str = "lose loses losing loss false no second";
/// What programs print where they have no number.
const NO_NUMBER: &str = "nan inf infinity na <na n/a null nil none undefined error missing unknown";

pub(super) const NOT_AN_ENTRY: &str =
    "this is not a number, W, L, true or false; give the whole table, and no more";
pub(super) const EMPTY_CELL: &str = "a cell is empty";

/// A part of the text, and the number of its line: a line, a row, a cell or a word.
#[derive(Clone, Copy)]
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
        Self { rest: text.trim_start_matches('\u{feff}'), line: 0, blanks: None }
    }
}

impl<'t> Iterator for Lines<'t> {
    type Item = Piece<'t>;

    fn next(&mut self) -> Option<Piece<'t>> {
        self.blanks = Some(0);
        while !self.rest.is_empty() {
            let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.line = self.line.saturating_add(1);
            let text = without_comment(line);
            if !text.trim().is_empty() {
                return Some(Piece { text, line: self.line });
            }
            // A spreadsheet shows a cell that is too narrow as `####`.
            let is_blank =
                line.chars().all(|c| c.is_whitespace() || c == '#') && line.trim() != "#";
            self.blanks = self.blanks.filter(|_| is_blank).map(|blanks| blanks.saturating_add(1));
        }
        None
    }
}

fn without_comment(line: &str) -> &str {
    if is_decoration(line) {
        return "";
    }
    let (before, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    if is_spreadsheet_error(comment) || is_narrow_cell(before, comment) { line } else { before }
}

/// Whether `line` is a `//` comment, or what Markdown adds to a table: a fence around it, and a
/// rule under its heading.
fn is_decoration(line: &str) -> bool {
    let bare = line.trim();
    let is_fence = bare.strip_prefix("```").is_some_and(|name| {
        name.chars().all(char::is_alphabetic) && Piece { text: name, line: 0 }.outcomes().is_none()
    });
    let is_rule = bare.bytes().all(|byte| b"-+|: ".contains(&byte))
        && bare.contains("--")
        && bare.contains(['|', '+']);
    line.starts_with("//") || is_fence || is_rule
}

/// Whether `text` starts with the `####` of a cell that is too narrow, in a row with other cells.
/// `before` is the row up to there.
fn is_narrow_cell(before: &str, text: &str) -> bool {
    let Some(rest) = text.strip_prefix("##") else { return false };
    let ends_cell = |c| c == '\t' || COMMAS.contains(&c);
    match rest.trim_start_matches('#') {
        "" => before.ends_with(ends_cell),
        rest => rest.starts_with(ends_cell),
    }
}

/// Whether `text` starts with `#DIV/0!`, `#N/A`, `#NAME?` or their like in another language.
fn is_spreadsheet_error(text: &str) -> bool {
    let Some(word) = text.split(ends_word).next().filter(|word| word.starts_with('#')) else {
        return false;
    };
    let is_marked = word.ends_with(['!', '?']) || word.contains('/');
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    is_marked && is_capitals || ["#NV", "#GETTING_DATA"].contains(&word)
}

fn ends_word(c: char) -> bool {
    let marks =
        [&OPENING[..], &CLOSING, &COMMAS, &LINKS, &QUOTES, &['|', '>', '\u{feff}', '\u{1a}']];
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || marks.iter().any(|set| set.contains(&c)))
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
        let rest = self.0.text.trim_start_matches(|c| c == ' ' || QUOTES.contains(&c));
        rest.starts_with(OPENING) || rest.starts_with(LINKS)
    }
}

impl<'t> Iterator for Words<'t> {
    type Item = Piece<'t>;

    fn next(&mut self) -> Option<Piece<'t>> {
        loop {
            let text = self.0.text.trim_start_matches(ends_word);
            let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
            self.0.text = rest;
            // The dash of an arrow is no part of a word.
            let word = word.strip_suffix('-').filter(|_| rest.starts_with('>')).unwrap_or(word);
            if !word.is_empty() || rest.is_empty() {
                return (!word.is_empty()).then_some(self.0.part(word));
            }
        }
    }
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

impl Cells<'_> {
    /// Whether only space separates them, as it does the words of a sentence.
    pub(super) fn are_spaced(&self) -> bool {
        self.separator == Separator::Space
    }
}

impl<'t> Iterator for Cells<'t> {
    type Item = Piece<'t>;

    fn next(&mut self) -> Option<Piece<'t>> {
        loop {
            let row = self.rest.take()?;
            let split = row.text.split_once(|c: char| match self.separator {
                Separator::Mark => is_cell_mark(c),
                Separator::Tab => c == '\t',
                Separator::Space => c.is_whitespace(),
            });
            self.rest = split.map(|(_, rest)| row.part(rest));
            let cell = row.part(split.map_or(row.text, |(cell, _)| cell));
            if !self.are_spaced() || cell.has_word() || matches!(cell.text, "\"\"" | "''") {
                return Some(cell);
            }
        }
    }
}

fn is_cell_mark(c: char) -> bool {
    c == '|' || COMMAS.contains(&c)
}

/// A piece as a line, a row or a cell.
impl<'t> Piece<'t> {
    pub(super) fn part(self, text: &'t str) -> Self {
        Self { text, ..self }
    }

    #[cold]
    pub(super) fn error(self, cause: &'static str) -> Error {
        Fault::TableText(self.line, cause).at(self.text.trim())
    }

    pub(super) fn words(self) -> Words<'t> {
        Words(self)
    }

    /// The word at `index`, counting from 0.
    pub(super) fn word(self, index: usize) -> Option<Self> {
        self.words().nth(index)
    }

    pub(super) fn has_word(self) -> bool {
        self.word(0).is_some()
    }

    pub(super) fn has_link(self) -> bool {
        self.text.contains(LINKS) || self.text.contains("->")
    }

    pub(super) fn cells(self) -> Cells<'t> {
        let bare = self.text.trim();
        let inside_bars = bare.strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        // Tabs that only indent, or that always come several at a time, are there for the eye.
        let is_lone_tab = |it: &[u8]| it[1] == b'\t' && it[0] != b'\t' && it[2] != b'\t';
        let separator = match bare.contains(is_cell_mark) {
            true => Separator::Mark,
            false if bare.as_bytes().windows(3).any(is_lone_tab) => Separator::Tab,
            false => Separator::Space,
        };
        Cells { rest: Some(self.part(inside_bars.unwrap_or(self.text))), separator }
    }
}

/// A piece as a word.
impl<'t> Piece<'t> {
    /// Whether it is one of `names`, which spaces separate, in any case.
    pub(super) fn is_among(self, names: &str) -> bool {
        let mut names = names.as_bytes().split(|&byte| byte == b' ');
        names.any(|name| name.eq_ignore_ascii_case(self.text.as_bytes()))
    }

    /// Whether it is meant as a number, be it a valid one or not.
    pub(super) fn is_numeric(self) -> bool {
        self.text.trim_start_matches(SIGNS).trim_start_matches('.').starts_with(char::is_numeric)
    }

    pub(super) fn is_entry(self) -> bool {
        self.is_numeric() || self.outcomes().is_some()
    }

    /// Whether it is what stands where an entry went wrong: `NaN`, `#N/A`, `?`, or `WWL?WW`.
    pub(super) fn is_broken_entry(self) -> bool {
        let letters = self.text.bytes().filter(|byte| b"WL".contains(byte)).count();
        self.part(self.text.trim_start_matches(SIGNS)).is_among(NO_NUMBER)
            || self.text.starts_with('#')
            || self.text.chars().nth(2).is_none() && !self.text.contains(char::is_alphanumeric)
            || self.text.chars().all(|c| ".?".contains(c))
            || 4 * letters > 3 * self.text.len()
    }

    pub(super) fn number(self) -> Result<u64> {
        // Programs that count in floating point print `3.`, `3.0` or `3.000000e+00`. But to some
        // readers `3.000` is three thousand.
        let plain = ["e+00", "E+00"].iter().find_map(|power| self.text.strip_suffix(power));
        let text = match plain.unwrap_or(self.text).split_once('.') {
            Some((whole, zeros))
                if zeros.bytes().all(|it| it == b'0') && (zeros.len() != 3 || plain.is_some()) =>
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
        text.parse().or_else(|_| parse_heap(text)).map_err(|_| {
            self.error(match text.chars().next() {
                Some('-' | '\u{2212}') if self.is_numeric() => "a value cannot be negative",
                Some('0'..='9') => "this is not a whole number below 2^64",
                _ => NOT_AN_ENTRY,
            })
        })
    }

    /// It as the letters `W` and `L`, in either case, if it is a word for outcomes. `LWW` stands
    /// for three heaps.
    pub(super) fn outcomes(self) -> Option<&'t str> {
        match self.text {
            text if !text.starts_with(|c: char| c.is_ascii_alphabetic()) => None,
            text if text.bytes().all(|byte| b"WLwl".contains(&byte)) => Some(text),
            _ if self.is_among(WINS) => Some("W"),
            _ if self.is_among(LOSSES) => Some("L"),
            _ => None,
        }
    }
}
