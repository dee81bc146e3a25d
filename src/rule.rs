//! Which moves are legal, checked once at construction, and their text form.

#[cfg(feature = "alloc")]
mod custom;
mod game;
mod number;
#[cfg(feature = "alloc")]
mod octal;
mod range;
mod rest;
mod rule;
#[cfg(feature = "alloc")]
mod sequence;
#[cfg(feature = "alloc")]
mod set;
#[cfg(feature = "alloc")]
mod text;

pub use game::Game;
pub use number::parse_heap;
pub use range::MoveRange;
pub use rest::Rest;
#[cfg(feature = "alloc")]
pub(crate) use {
    custom::CustomRule,
    octal::{Digit, Octal},
    set::MoveSet,
};
pub(crate) use {game::Kind, rule::Rule};
