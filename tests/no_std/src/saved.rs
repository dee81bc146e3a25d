//! Saving and loading, with no allocator.

use core::fmt;

use nim_game::{Game, Growth, Move, MoveRange, Nimber, Period, Played, Rest, Verdict};
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

/// Loads a game from its text, and saves it again.
pub fn resave(text: &str, to: &mut fmt::Formatter<'_>) -> fmt::Result {
    let game = Game::deserialize(StrDeserializer::<Error>::new(text)).map_err(|_| fmt::Error)?;
    game.serialize(to)
}

const fn is_saved<T: Serialize + for<'de> Deserialize<'de>>() {}

const _: () = is_saved::<(Move, Played, Rest, Nimber, MoveRange, Period, Growth, Verdict)>();
