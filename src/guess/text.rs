//! Tables as programs print them.

use alloc::vec::Vec;

use super::{Guess, append};
use crate::error::{Error, Fault, Result};
use crate::limits::{Limits, Meter};
use crate::rule::parse_heap;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const COMMAS: [char; 5] = [',', ';', '\u{ff0c}', '\u{3001}', '\u{ff1b}'];
/// What stands between a heap and its value.
const LINKS: [char; 3] = [':', '=', '\u{2192}'];
const SIGNS: [char; 3] = ['-', '+', '\u{2212}'];
const WINS: [&str; 6] = ["win", "wins", "winning", "true", "yes", "first"];
const LOSSES: [&str; 7] = ["lose", "loses", "losing", "loss", "false", "no", "second"];

impl Guess {
    /// Guesses from a table as a program prints it.
    ///
    /// | Table | Text |
    /// |---|---|
    /// | Values | `0 1 2`, `0,1,2`, `[0, 1, 2]`, on any number of lines |
    /// | Outcomes | `L W W`, `LWW`, `lose win win`, `false true true` |
    /// | Heaps beside either | `0 0`, `0,0` or `0: 0` on each line; `{0: 0, 1: 1}`; `[(0, 0), (1, 1)]` |
    ///
    /// `#` starts a comment, as in an OEIS b-file, and headings with no number are skipped. Two
    /// numbers to a line are always a heap and its value. Where the text names no heaps they start
    /// at `first`, or else at 0.
    ///
    /// # Errors
    /// [`Error::Rule`], with the line and the cause, if the text is not such a table, is ambiguous,
    /// or disagrees with `first`. Otherwise as for [`from_values`](Self::from_values).
    ///
    /// # Example
    /// ```
    /// let guess = nim_game::Guess::from_text(Some(1), &"W W W L\n".repeat(10))?;
    /// assert!(!guess.can_win(1_348_820_612)?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn from_text(first: Option<u64>, text: &str) -> Result<Self> {
        let mut meter = Meter::new(Limits::DEFAULT);
        meter.charge_steps(text.len() as u64)?;
        let mut reader = Reader { first, ..Reader::default() };
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1u64..) {
            let line = line.split('#').next().unwrap_or_default();
            if line.is_empty() || line.starts_with("//") {
                continue;
            }
            reader.line(line, number.try_into().unwrap_or(u32::MAX), &mut meter)?;
        }
        reader.check_layout()?;
        Self::find(reader.first.unwrap_or(0), !reader.outcomes, &reader.table, &mut meter)
    }
}

/// A word of the text, and its line.
#[derive(Clone, Copy)]
struct Word<'t>(&'t str, u32);

impl Word<'_> {
    fn error(self, cause: &'static str) -> Error {
        Fault::TableText(self.1, cause).at(self.0)
    }

    fn number(self) -> Result<u64> {
        // Programs that count in floating point print `3.0` or `3.`.
        let text = [".00", ".0", "."].iter().find_map(|point| self.0.strip_suffix(point));
        let text = text.unwrap_or(self.0);
        if let [b'0', b'0'..=b'9', ..] = text.as_bytes() {
            return Err(self.error(
                "a leading zero is ambiguous; separate the values, and do not group their digits",
            ));
        }
        text.parse().or_else(|_| parse_heap(text)).map_err(|_| {
            self.error(match text.chars().next() {
                Some('-' | '\u{2212}') => "a value cannot be negative",
                Some('0'..='9') => "this is not a whole number below 2^64",
                _ => "this is not a number, W, L, true or false; give the whole table, and no more",
            })
        })
    }

    /// Whether each heap wins, if this is a word for outcomes. `LWW` stands for three.
    fn outcomes(self) -> Option<impl Iterator<Item = bool>> {
        let among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(self.0));
        let letters = match self.0 {
            text if text.starts_with(|c: char| c.is_ascii_digit()) => return None,
            text if text.bytes().all(|c| b"WLwl".contains(&c)) => text,
            _ if among(&WINS) => "W",
            _ if among(&LOSSES) => "L",
            _ => return None,
        };
        Some(letters.bytes().map(|c| c.eq_ignore_ascii_case(&b'W')))
    }
}

/// The words of a row or a line.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_mark = |c| [&OPENING[..], &CLOSING, &COMMAS, &LINKS].iter().any(|set| set.contains(&c));
    let parts = text.split(move |c: char| {
        !c.is_ascii_alphanumeric()
            && (c.is_whitespace() || is_mark(c) || "\"'`|>\u{feff}\u{1a}".contains(c))
    });
    // A dash alone is what is left of `->`.
    let has_arrow = text.contains("->");
    parts.filter(move |word| !(word.is_empty() || has_arrow && *word == "-"))
}

/// Whether a line holds no entry, nor what a program prints in place of a number.
fn is_heading(line: &str) -> bool {
    let missing = ["nan", "inf", "infinity", "na", "n/a", "null", "none", "undefined"];
    let Some(lead) = words(line).next() else { return true };
    Word(lead, 0).outcomes().is_none()
        && !missing.iter().any(|name| name.eq_ignore_ascii_case(lead))
        && !words(line).any(|word| word.trim_start_matches(SIGNS).starts_with(char::is_numeric))
}

/// Reads rows. A row is a line, a part of one in brackets, or one `heap: value` of a line.
#[derive(Default)]
struct Reader<'t> {
    first: Option<u64>,
    table: Vec<u64>,
    outcomes: bool,
    rows: u64,
    /// The first word of what was skipped as headings.
    heading: Option<Word<'t>>,
    /// The first word of the table, and how many its row has.
    opening: Option<(Word<'t>, usize)>,
    /// Whether each row is a heap and its entry.
    paired: bool,
    /// How many rows start with the number after that of the row before, as heaps would.
    counting: u64,
    /// The number that the last row started with.
    leader: Option<u64>,
}

impl<'t> Reader<'t> {
    fn line(&mut self, line: &'t str, number: u32, meter: &mut Meter<'_>) -> Result<()> {
        if self.rows == 0 && is_heading(line) {
            self.heading = self.heading.or(words(line).next().map(|word| Word(word, number)));
            return Ok(());
        }
        let linked = line.contains(LINKS) || line.contains("->");
        for row in line.split(|c| OPENING.contains(&c) || linked && COMMAS.contains(&c)) {
            let (row, after) = row.split_once(CLOSING).unwrap_or((row, ""));
            if let Some(word) = words(after).next() {
                return Err(Word(word, number).error("a value stands outside the brackets"));
            }
            self.row(row, number, linked, meter)?;
        }
        Ok(())
    }

    fn row(&mut self, row: &'t str, line: u32, linked: bool, meter: &mut Meter<'_>) -> Result<()> {
        let mut all = words(row).map(|word| Word(word, line));
        let width = all.clone().take(3).count();
        let Some(lead) = all.next() else { return Ok(()) };
        if self.rows == 0 {
            self.opening = Some((lead, width));
            self.paired = width == 2 && lead.outcomes().is_none();
        }
        self.rows += 1;
        if self.paired || linked {
            let heap = lead.number()?;
            let entry = all.next().filter(|_| self.paired && width == 2);
            let unpaired = "every row, or none, must be one heap and its value";
            let entry = entry.ok_or_else(|| lead.error(unpaired))?;
            if self.first.get_or_insert(heap).checked_add(self.table.len() as u64) != Some(heap) {
                return Err(lead.error(match self.rows {
                    1 => "the table starts at another heap than the first heap given",
                    _ => "two columns are a heap and its value, but this is not the next heap",
                }));
            }
            return self.entry(entry, meter);
        }
        let leader = lead.0.parse().ok().filter(|_| width > 1);
        let expected = self.leader.and_then(|before| before.checked_add(1));
        self.counting += u64::from(leader.is_some() && leader == expected);
        self.leader = leader;
        // An empty field would move every later value to another heap.
        let fields = row.split(COMMAS).map(|field| words(field).next());
        if let Some(word) = fields.skip(1).skip_while(Option::is_some).flatten().next() {
            return Err(Word(word, line).error("the value before this one is missing"));
        }
        core::iter::once(lead).chain(all).try_for_each(|word| self.entry(word, meter))
    }

    fn entry(&mut self, word: Word<'_>, meter: &mut Meter<'_>) -> Result<()> {
        let (was_empty, were_outcomes) = (self.table.is_empty(), self.outcomes);
        let outcomes = word.outcomes();
        self.outcomes = outcomes.is_some();
        match outcomes {
            Some(mut wins) => {
                wins.try_for_each(|win| append(&mut self.table, win.into(), meter))?
            }
            None => append(&mut self.table, word.number()?, meter)?,
        }
        if !was_empty && self.outcomes != were_outcomes {
            return Err(word.error("values and outcomes are mixed; give one or the other"));
        }
        Ok(())
    }

    /// Refuses a list that may well hold other numbers than values.
    fn check_layout(&self) -> Result<()> {
        if let Some(word) = self.heading.filter(|_| self.rows == 0) {
            return Err(word.error("this is not a number, W, L, true or false, and none follows"));
        }
        let Some((word, width)) = self.opening.filter(|_| !self.paired) else { return Ok(()) };
        if self.rows > 8 && self.counting >= self.rows - 3 {
            return Err(word.error(
                "rows seem to start with their heap; give two columns, or the values on one line",
            ));
        }
        let rest = self.table.len() as u64 - 1;
        if width == 1 && rest > 8 && (rest - 1..=rest).contains(&self.table[0]) {
            return Err(word.error("this may be the length of the table; give the values alone"));
        }
        Ok(())
    }
}
