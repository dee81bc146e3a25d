//! The lines, words and fields of a table.

use crate::error::{Error, Fault, Result};
use crate::rule::parse_heap;

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// What stands between two cells, as a tab may too.
pub(super) const COMMAS: [char; 6] = [',', ';', '|', '\u{ff0c}', '\u{3001}', '\u{ff1b}'];
/// What stands between a name and its value.
const LINKS: [char; 4] = [':', '=', '\u{2192}', '\u{ff1a}'];
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// How an entry is written. A table keeps to one way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Number,
    /// `W` and `L`. `LWW` stands for three heaps.
    Letters,
    /// `win` and `lose`.
    Verb,
    /// `true` and `false`, which mean nothing without the question that they answer.
    Truth,
    /// The winner: `first` or `second`.
    Player,
}

/// The words for a win and for a loss.
const OUTCOMES: [(Notation, &str, &str); 8] = [
    (Notation::Truth, "true", "false"),
    (Notation::Truth, "yes", "no"),
    (Notation::Verb, "win", "lose"),
    (Notation::Verb, "win", "loss"),
    (Notation::Verb, "wins", "loses"),
    (Notation::Verb, "won", "lost"),
    (Notation::Verb, "winning", "losing"),
    (Notation::Player, "first", "second"),
];

/// A part of the text that knows where it stands: some lines, a line, a cell or a word.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'t> {
    pub(super) text: &'t str,
    whole: &'t str,
}

/// A heap or an entry, and all that stands between it and the field before it.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    pub(super) lead: Excerpt<'t>,
    pub(super) word: Excerpt<'t>,
}

/// Its place in the text.
impl<'t> Excerpt<'t> {
    pub(super) fn new(whole: &'t str) -> Self {
        Self { text: whole, whole }
    }

    /// `text` must be a slice of the same whole.
    pub(super) fn part(self, text: &'t str) -> Self {
        Self { text, ..self }
    }

    fn start(self) -> usize {
        self.text.as_ptr().addr() - self.whole.as_ptr().addr()
    }

    /// The empty text at its start.
    pub(super) fn head(self) -> Self {
        self.part(&self.text[..0])
    }

    pub(super) fn before(self) -> Self {
        self.part(&self.whole[..self.start()])
    }

    pub(super) fn after(self) -> Self {
        self.part(&self.whole[self.start() + self.text.len()..])
    }

    /// Itself, and all after it.
    pub(super) fn onward(self) -> Self {
        self.part(&self.whole[self.start()..])
    }

    /// What stands between it and `later`.
    pub(super) fn up_to(self, later: Self) -> Self {
        self.part(&self.whole[self.start() + self.text.len()..later.start()])
    }

    /// The last line above it that has a letter, or else the empty text at the very start.
    pub(super) fn heading(self) -> Self {
        let lines = self.before().lines().filter(|line| line.text.contains(char::is_alphabetic));
        lines.last().unwrap_or(self.before().head())
    }

    pub(super) fn line_ends(self) -> usize {
        self.text.matches(is_line_end).count() - self.text.matches("\r\n").count()
    }

    #[cold]
    pub(super) fn error(self, cause: &'static str) -> Error {
        let line = u32::try_from(self.before().line_ends() + 1).unwrap_or(u32::MAX);
        Fault::TableText(line, cause).at(self.text.trim())
    }
}

/// The parts of an excerpt, such as its lines or its words.
///
/// The layouts go through these in dozens of places. With a chain of adapters in place of one plain
/// function, each place would be compiled on its own, and the crate would take a tenth longer to build.
#[derive(Clone)]
pub(super) struct Parts<'t> {
    /// What is left of the line under way, and the lines after it.
    line: Excerpt<'t>,
    later: Excerpt<'t>,
    cut_next: fn(&mut Self) -> Option<Excerpt<'t>>,
}

impl<'t> Iterator for Parts<'t> {
    type Item = Excerpt<'t>;

    fn next(&mut self) -> Option<Excerpt<'t>> {
        (self.cut_next)(self)
    }
}

impl<'t> Parts<'t> {
    #[inline(never)]
    fn next_line(&mut self) -> Option<Excerpt<'t>> {
        while !self.later.text.is_empty() {
            let line = without_comment(self.later.cut_at(is_line_end));
            if !line.trim().is_empty() {
                return Some(self.later.part(line));
            }
        }
        None
    }

    #[inline(never)]
    fn next_word(&mut self) -> Option<Excerpt<'t>> {
        loop {
            if self.line.text.is_empty() {
                self.line = self.next_line()?;
            }
            let mut word = self.later.part(self.line.cut_at(ends_word));
            // The dash of an arrow.
            if word.text.ends_with('-') && word.after().text.starts_with('>') {
                word.text = &word.text[..word.text.len() - 1];
            }
            if !word.text.is_empty() {
                return Some(word);
            }
        }
    }

    fn next_field(&mut self) -> Option<Excerpt<'t>> {
        core::iter::from_fn(|| self.next_word()).find(|word| word.is_field())
    }
}

/// Its parts.
impl<'t> Excerpt<'t> {
    /// The lines that are not blank, without their comments.
    pub(super) fn lines(self) -> Parts<'t> {
        Parts { line: self.head(), later: self, cut_next: Parts::next_line }
    }

    /// All that is not a comment, space, a quote, a bracket, a comma or a link.
    pub(super) fn words(self) -> Parts<'t> {
        Parts { line: self.head(), later: self, cut_next: Parts::next_word }
    }

    /// The same, of text that [`lines`](Self::lines) gave.
    pub(super) fn words_of_line(self) -> Parts<'t> {
        Parts { line: self, later: self.head(), cut_next: Parts::next_word }
    }

    pub(super) fn fields(self) -> impl Iterator<Item = Field<'t>> {
        let mut previous = self.head();
        Parts { cut_next: Parts::next_field, ..self.words() }.map(move |word| {
            let lead = previous.up_to(word);
            previous = word;
            Field { lead, word }
        })
    }

    /// Takes off the text before the first character that `ends` it, and drops that character.
    fn cut_at(&mut self, ends: impl Fn(char) -> bool) -> &'t str {
        let text = self.text;
        let (first, rest) = text.split_once(ends).unwrap_or((text, &text[text.len()..]));
        self.text = rest;
        first
    }

    /// Whether it is more than a rule such as `+---+`, or a row of empty cells.
    pub(super) fn has_content(self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }
}

/// It as a word.
impl Excerpt<'_> {
    /// Whether it is meant as a number, be it a valid one or not.
    pub(super) fn is_numeric(self) -> bool {
        let mut unsigned = self.text.chars().filter(|c| !matches!(c, '-' | '+' | '\u{2212}' | '.'));
        unsigned.next().is_some_and(char::is_numeric)
    }

    /// Whether it is followed as a name is: `win[`, `array(`, `sg =` or `"win":`.
    pub(super) fn is_name(self) -> bool {
        let rest = self.after().text.trim_start_matches(|c| c == ' ' || QUOTES.contains(&c));
        !self.is_numeric() && (rest.starts_with(OPENING) || rest.starts_with(LINKS))
    }

    pub(super) fn is_field(self) -> bool {
        self.is_numeric() || self.notation().is_some() && !self.is_name()
    }

    /// `None` if it is no entry.
    pub(super) fn notation(self) -> Option<Notation> {
        if self.is_numeric() {
            Some(Notation::Number)
        } else if self.text.bytes().all(|byte| b"WLwl".contains(&byte)) {
            Some(Notation::Letters)
        } else {
            let is = |word: &str| word.eq_ignore_ascii_case(self.text);
            OUTCOMES.iter().find(|(_, win, loss)| is(win) || is(loss)).map(|outcome| outcome.0)
        }
    }

    /// Whether it is `W`, `win`, `true` or their like.
    pub(super) fn is_win(self) -> bool {
        let is = |word: &str| word.eq_ignore_ascii_case(self.text);
        is("W") || OUTCOMES.iter().any(|(_, win, _)| is(win))
    }

    pub(super) fn number(self) -> Result<u64> {
        // Programs that count in floating point print `3.`, `3.0` or `3.000000e+00`. But to some
        // readers `3.000` is three thousand.
        let point = self.text.bytes().position(|byte| byte == b'.').unwrap_or(self.text.len());
        let (whole, fraction) = self.text.split_at(point);
        let past_zeros = fraction.strip_prefix('.').map(|digits| digits.trim_start_matches('0'));
        let is_whole = matches!(past_zeros, Some("" | "e+00" | "E+00")) && fraction != ".000";
        let text = if is_whole { whole } else { self.text };
        if let [b'0', b'0'..=b'9', ..] = text.as_bytes() {
            return Err(self.error(
                "a leading zero is ambiguous; separate the values, and do not group their digits",
            ));
        }
        text.parse().or_else(|_| parse_heap(text)).map_err(|_| {
            self.error(if self.is_numeric() && text.starts_with(['-', '\u{2212}']) {
                "a heap or a value cannot be negative"
            } else {
                "this is not a whole number below 2^64"
            })
        })
    }
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn ends_word(c: char) -> bool {
    let marks = [&OPENING[..], &CLOSING, &COMMAS, &LINKS, &QUOTES, &['>', '\u{feff}', '\u{1a}']];
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || marks.iter().any(|set| set.contains(&c)))
}

/// The fence that Markdown puts around a table counts as a comment.
fn without_comment(line: &str) -> &str {
    let fence = line.strip_prefix("```");
    if fence.is_some_and(|language| language.trim().bytes().all(|it| it.is_ascii_lowercase())) {
        return &line[..0];
    }
    let slashes = line.match_indices('/').find(|&(at, _)| line[at..].starts_with("//"));
    let line = slashes.map_or(line, |(at, _)| &line[..at]);
    match line.find('#') {
        Some(at) if !starts_with_faulty_cell(&line[at..]) => &line[..at],
        _ => line,
    }
}

/// Whether `text` starts with what a spreadsheet shows for a number that it cannot give: `####`,
/// `#DIV/0!`, `#N/A`, or their like in another language. `#A010873` is a comment.
fn starts_with_faulty_cell(text: &str) -> bool {
    let cell = text.split(|c| c == '\t' || COMMAS.contains(&c)).next().unwrap_or(text).trim();
    let is_code = cell.contains(char::is_uppercase)
        && !cell.contains(|c: char| c.is_lowercase() || c == ' ')
        && !cell.ends_with(char::is_numeric);
    is_code || cell.len() > 1 && cell.bytes().all(|byte| byte == b'#')
}
