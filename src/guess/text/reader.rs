//! Takes the heaps and entries that a layout finds, and checks that they make one table.

use super::lexer::Piece;
use crate::error::Result;
use crate::guess::sample::{EntryKind, Sample};

pub(super) struct Reader {
    pub(super) sample: Sample,
    /// Whether the caller has said where the table starts.
    has_first: bool,
    /// Whether a heading or a label calls the entries losses, so that `true` means a loss.
    pub(super) is_headed_losing: bool,
}

impl Reader {
    pub(super) fn new(first: Option<u64>) -> Self {
        let sample = Sample::new(EntryKind::Value, first.unwrap_or(0));
        Self { sample, has_first: first.is_some(), is_headed_losing: false }
    }

    /// Checks that `word` is the heap of the next entry. If not, `cause` is why.
    pub(super) fn heap(&mut self, word: Piece<'_>, cause: &'static str) -> Result<()> {
        let (heap, is_first) = (word.number()?, self.sample.entries.is_empty());
        if is_first && !self.has_first {
            self.sample.first = heap;
        }
        if self.sample.next_heap()? == heap {
            return Ok(());
        }
        Err(word.error(match is_first {
            true => "the table starts at another heap than the first heap given",
            false => cause,
        }))
    }

    /// Adds a value, or one outcome or several.
    pub(super) fn entry(&mut self, word: Piece<'_>) -> Result<()> {
        let letters = word.outcomes();
        let (kind, value) = match letters {
            Some(_) => (EntryKind::Outcome, None),
            None => (EntryKind::Value, Some(word.number()?)),
        };
        if self.sample.entries.is_empty() {
            self.sample.kind = kind;
            if self.is_headed_losing
                && (value.is_some() || word.is_among("true false yes no first second"))
            {
                return Err(
                    word.error("the table says which heaps lose, and not which win; write W and L")
                );
            }
        }
        if kind != self.sample.kind {
            return Err(word.error("values and outcomes are mixed; give one or the other"));
        }
        for letter in letters.unwrap_or_default().bytes() {
            self.sample.push(letter.eq_ignore_ascii_case(&b'W').into())?;
        }
        value.map_or(Ok(()), |value| self.sample.push(value))
    }
}
