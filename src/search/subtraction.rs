//! Subtraction games.

pub(super) mod linked;
pub(super) mod sieve;
pub(super) mod sliding;
