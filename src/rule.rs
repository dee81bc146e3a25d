//! Which moves are legal, checked once; the cursor that lists a heap's options; rules as text.

mod code;
mod legal;
mod number;
mod options;
mod range;
mod rest;

pub(crate) use code::{Code, Digit, Spelling};
pub(crate) use legal::Legal;
pub use number::parse_heap;
pub(crate) use options::{Options, Span};
pub use range::MoveRange;
pub use rest::Rest;

#[cfg(feature = "alloc")]
mod custom;
#[cfg(feature = "alloc")]
mod list;
#[cfg(feature = "alloc")]
mod octal;
#[cfg(feature = "alloc")]
mod sequence;
#[cfg(feature = "alloc")]
mod set;
#[cfg(feature = "alloc")]
mod stored;
#[cfg(feature = "alloc")]
mod text;

#[cfg(feature = "alloc")]
pub(crate) use {custom::CustomRule, octal::Octal, sequence::Sequence, set::MoveSet};

use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

/// The most moves that a finite set may list.
pub(crate) const MAX_MOVES: usize = 1 << 22;
/// The most digits after the point of an octal code.
pub(crate) const MAX_OCTAL_DIGITS: usize = 1000;

/// The moves of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Range(MoveRange),
    #[cfg(feature = "alloc")]
    Set(MoveSet),
    #[cfg(feature = "alloc")]
    Sequence(Sequence),
    #[cfg(feature = "alloc")]
    Octal(Octal),
    #[cfg(feature = "alloc")]
    Custom(CustomRule),
}

impl Rule {
    /// The legal moves. Those of a sequence are right as far as it has been read.
    #[inline]
    pub(crate) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Range(range) => Legal::Runs(core::slice::from_ref(range)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Legal::Runs(set.runs()),
            #[cfg(feature = "alloc")]
            Self::Sequence(moves) => Legal::Runs(moves.read().runs()),
            #[cfg(feature = "alloc")]
            Self::Octal(octal) => Legal::Code(octal.code()),
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => Legal::Custom(rule),
        }
    }

    /// The moves of a subtraction game, as increasing runs, unless some are still to be read.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        match self {
            Self::Range(range) => Some(core::slice::from_ref(range)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Some(set.runs()),
            #[cfg(feature = "alloc")]
            Self::Sequence(_) | Self::Octal(_) | Self::Custom(_) => None,
        }
    }
}

// The crate keeps no state beside a user's code that a panic in it could leave half changed. Saying
// so keeps these traits the same under every feature.
impl UnwindSafe for Rule {}
impl RefUnwindSafe for Rule {}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(MoveRange::NIM) => f.write_str("nim"),
            Self::Range(range) if range.count() == 1 => write!(f, "{}", range.min()),
            Self::Range(range) => range.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Set(set) => set.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Sequence(moves) => moves.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Octal(code) => code.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Custom(_) => f.write_str("a custom rule"),
        }
    }
}
