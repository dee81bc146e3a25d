//! Which moves are legal, checked once; the cursor that lists a heap's options; rules as text.

mod code;
mod legal;
mod number;
mod options;
mod range;
mod rest;

#[cfg(not(feature = "alloc"))]
mod bare;
#[cfg(feature = "alloc")]
mod stored;

#[cfg(not(feature = "alloc"))]
pub(crate) use bare::Rule;
pub(crate) use code::{Code, Digit, Spelling};
pub(crate) use legal::Legal;
pub use number::parse_heap;
pub(crate) use options::{Options, Span};
pub use range::MoveRange;
pub use rest::Rest;
#[cfg(feature = "alloc")]
pub(crate) use stored::{CustomRule, MoveSet, Octal, Rule, Sequence};

/// The most moves that a finite set may list.
pub(crate) const MAX_MOVES: usize = 1 << 22;
/// The most digits after the point of an octal code.
pub(crate) const MAX_OCTAL_DIGITS: usize = 1000;
