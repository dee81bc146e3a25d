//! The legal moves of any rule, borrowed. Every question about them goes through their spans.

use super::options::Spans;
use super::{Code, MoveRange, Options, Rest};
use crate::error::Illegal;

/// The legal moves of a rule.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Legal<'r> {
    /// A subtraction game, as increasing runs of moves.
    Runs(&'r [MoveRange]),
    Code(Code<'r>),
    #[cfg(feature = "alloc")]
    Custom(&'r super::CustomRule),
}

impl<'r> Legal<'r> {
    /// Each thing that `heap` can become, once.
    pub(crate) fn options(self, heap: u64) -> Options<'r> {
        Options::new(Spans::new(self, heap, 0))
    }

    /// Whether every move takes stones and leaves one heap, whatever the heap.
    pub(crate) fn is_subtraction(self) -> bool {
        matches!(self, Self::Runs(_)) || matches!(self, Self::Code(code) if code.is_subtraction())
    }

    pub(crate) fn may_split(self) -> bool {
        match self {
            Self::Runs(_) => false,
            Self::Code(code) => code.digits.iter().any(|digit| digit.leaves_two()),
            #[cfg(feature = "alloc")]
            Self::Custom(_) => true,
        }
    }

    pub(crate) fn can_move(self, heap: u64) -> bool {
        match self {
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => rule.any(heap, |_| true),
            _ => Spans::new(self, heap, 0).next().is_some(),
        }
    }

    /// Whether one move can turn `heap` into `rest`.
    pub(crate) fn allows(self, heap: u64, rest: Rest) -> bool {
        match self {
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => rule.any(heap, |option| option == rest),
            // At most two spans take the same number: one that splits, and one that does not.
            _ => rest.taken_from(heap).is_some_and(|take| {
                Spans::new(self, heap, take).take(2).any(|span| span.contains(rest))
            }),
        }
    }

    /// Why no move turns `heap` into `rest`.
    pub(crate) fn objection(self, heap: u64, rest: Rest) -> Illegal {
        // `None`, for more stones than there were, is less than any number taken.
        let take = rest.taken_from(heap);
        let (mut movable, mut splits, mut fewer, mut more) = (false, false, false, false);
        let (mut whole_as_many, mut split_as_many) = (false, false);
        for span in Spans::new(self, heap, 0) {
            let [least, most] = [span.first(), span.last()].map(|rest| rest.taken_from(heap));
            let as_many = least <= take && take <= most;
            movable = true;
            splits |= span.splits();
            fewer |= least <= take;
            more |= take <= most;
            whole_as_many |= as_many && !span.splits();
            split_as_many |= as_many && span.splits();
        }
        match rest.is_split() {
            _ if !movable => Illegal::NoMove,
            true if !splits || whole_as_many && !split_as_many => Illegal::NoSplit,
            _ if !fewer => Illegal::TooFew,
            _ if !more => Illegal::TooMany,
            false if split_as_many => Illegal::MustSplit,
            true if split_as_many && rest.smaller() == rest.larger() => Illegal::EqualParts,
            _ => Illegal::NotInRule,
        }
    }
}
