//! The one kind of rule that a game can hold with no allocator.

use core::fmt;

use super::{Legal, MoveRange};

/// The moves of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Range(MoveRange),
}

impl Rule {
    pub(crate) fn legal(&self) -> Legal<'_> {
        Legal::Runs(self.runs().unwrap_or_default())
    }

    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        let Self::Range(range) = self;
        Some(core::slice::from_ref(range))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Range(range) = self;
        range.write_as_rule(f)
    }
}
