//! Subtraction games: two ways to their values, one to their outcomes, and one for far moves.

mod far_moves;
mod linked;
mod sieve;
mod sliding;

pub(super) use far_moves::{Far, Stop};
pub(super) use linked::Linked;
pub(super) use sieve::Sieve;
pub(super) use sliding::Sliding;
