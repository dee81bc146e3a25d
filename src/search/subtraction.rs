//! Subtraction games: two ways to their values, one to their outcomes, and one for far moves.

mod far;
mod linked;
mod sieve;
mod sliding;

pub(super) use far::{Far, Stop};
pub(super) use linked::Linked;
pub(super) use sieve::Sieve;
pub(super) use sliding::Sliding;
