//! The entries that a layout finds, and what they mean under their name.

use super::lexer::{Excerpt, Notation};
use super::role::Role;
use crate::error::Result;
use crate::guess::sample::{EntryKind, Sample};

pub(super) const NOT_AN_ENTRY: &str = "this is not a number, W, L, true or false; give the whole \
    table, and put # before anything else";

/// Entries as they are written, with 1 for `W`, `win` or `true`.
pub(super) struct Transcript {
    pub(super) sample: Sample,
    pub(super) notation: Option<Notation>,
}

impl Transcript {
    pub(super) fn new(first: u64) -> Self {
        Self { sample: Sample::new(EntryKind::Value, first), notation: None }
    }

    pub(super) fn push(&mut self, word: Excerpt<'_>) -> Result<()> {
        let notation = word.notation().ok_or_else(|| word.error(NOT_AN_ENTRY))?;
        if *self.notation.get_or_insert(notation) != notation {
            return Err(word.error(
                "two kinds of entry are mixed; give only values or only W and L, name the \
                 columns in a heading, and put # before a title",
            ));
        }
        match notation {
            Notation::Number => self.sample.push(word.number()?),
            Notation::Letters => {
                for letter in word.text.bytes() {
                    self.sample.push(letter.eq_ignore_ascii_case(&b'W').into())?;
                }
                Ok(())
            }
            _ => self.sample.push(word.is_win().into()),
        }
    }

    /// The table, if it is clear what its entries mean under `name`.
    ///
    /// `W` and `L` speak for themselves under a title. But where `name` `heads_column`, it may say
    /// whose they are, as `opponent` does, and so must be known.
    pub(super) fn finish(self, name: Excerpt<'_>, heads_column: bool) -> Result<Sample> {
        use Notation::{Letters, Number, Player, Truth, Verb};
        use Role::{Heap, Index, Loss, Outcome, Unknown, Unnamed, Value, Win};

        let name = if name.text.is_empty() { commented_name(name).unwrap_or(name) } else { name };
        let (mut sample, role) = (self.sample, Role::of(name));
        let are_bits = sample.entries.iter().all(|&entry| entry <= 1);
        let are_players = sample.entries.iter().all(|&entry| entry == 1 || entry == 2);
        let notation = match (self.notation.unwrap_or(Number), role) {
            (Number, Win | Loss) if are_bits => Truth,
            (notation, _) => notation,
        };
        sample.kind = match (notation, role) {
            (Number, Unnamed | Value) => EntryKind::Value,
            (Number, Unknown | Index | Outcome) if !are_bits && !are_players => EntryKind::Value,
            // Heaps would be in order, so this name is a title, or that of another column.
            (Number, Heap) if !are_bits && !sample.entries.is_sorted() => EntryKind::Value,
            (Letters | Verb, _) if !heads_column || !matches!(role, Unknown | Loss) => {
                EntryKind::Outcome
            }
            (Truth, Unnamed | Win) | (Player, Unnamed | Outcome | Win) => EntryKind::Outcome,
            (Truth, Loss) => {
                sample.entries.iter_mut().for_each(|entry| *entry ^= 1);
                EntryKind::Outcome
            }
            (Number, Heap | Win | Loss) => {
                return Err(name.error(
                    "these numbers seem to be heaps or moves; give each heap's value or outcome",
                ));
            }
            _ => {
                return Err(name.error(
                    "this does not say which entries are wins for the player to move; name them \
                     win or lose, or value if they are Grundy values",
                ));
            }
        };
        Ok(sample)
    }
}

/// The last of the comments at `start`, if it speaks of winning or losing. NumPy saves a heading as
/// a comment: `# n lose`.
fn commented_name(start: Excerpt<'_>) -> Option<Excerpt<'_>> {
    let lines = start.onward().text.split(['\n', '\r']).filter(|line| !line.is_empty());
    let comment = lines.map_while(|line| line.strip_prefix('#')).last()?;
    let mut words = comment.split(|c: char| !c.is_alphabetic());
    words.any(|word| Role::of(start.part(word)) >= Role::Win).then_some(start.part(comment))
}
