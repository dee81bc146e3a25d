//! What a name says of its fields.
//!
//! A name is known only if every word of it is. So `first_player_wins` means a win, while
//! `second_player_wins`, `not win` and `sg == 0` mean nothing, and need no list of their own.

use super::lexer::Excerpt;

/// A name has the last of the roles of its words: `value of heap` is a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// There is no name, or only the wrapping that a language prints.
    Unnamed,
    Unknown,
    /// A counter, which may be the heap or only the number of the row.
    Index,
    Heap,
    /// Who wins. It does not say what `true` or 1 would mean.
    Outcome,
    Value,
    /// Whether the player to move wins.
    Win,
    /// Whether the player to move loses.
    Loss,
}

const VOCABULARY: [(Role, &str); 8] = [
    (Role::Unnamed, "is the of for by array np dtype bool int32 int64 uint8 uint64 vec some ok"),
    // These say nothing alone, and change nothing beside a word below.
    (Role::Unknown, "can does first current player to move position game nim sprague number num"),
    (Role::Index, "i k x index"),
    (Role::Heap, "n heap heaps pile piles size stones coins"),
    (Role::Outcome, "result results outcome outcomes winner"),
    (Role::Value, "value values grundy sg g nimber nimbers mex"),
    (Role::Win, "w win wins winning won canwin iswin"),
    (Role::Loss, "l lose loses losing loss losses lost islose isloss islosing cold"),
];

impl Role {
    /// The role of a name such as `n`, `heap size`, `SG(n)`, `can_win` or `isLosing`.
    pub(super) fn of(name: Excerpt<'_>) -> Self {
        let mut role = Self::Unnamed;
        for part in name.words().flat_map(|word| parts(word.text)) {
            let has_part = |words: &str| {
                words.split(' ').any(|word| word.as_bytes().eq_ignore_ascii_case(part))
            };
            let Some(&(next, _)) = VOCABULARY.iter().find(|(_, words)| has_part(words)) else {
                return Self::Unknown;
            };
            // `win/lose` says two things.
            if next != role && next.min(role) >= Self::Value {
                return Self::Unknown;
            }
            role = role.max(next);
        }
        role
    }
}

/// The parts of `can_win` or `canWin`. A sign for "not" stays with its part.
fn parts(word: &str) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| byte.is_ascii_punctuation() && !b"!~".contains(byte);
    let is_same_part = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    word.as_bytes().split(is_gap).flat_map(move |piece| piece.chunk_by(is_same_part))
}
