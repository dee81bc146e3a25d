//! Listing and checking the options of a heap, in one way for every kind of rule.
//!
//! A Nim heap of 10¹⁸ has 10¹⁸ options, too many to go through. So options are listed in *spans*:
//! rows in which each option follows from the one before. A span is counted, searched or indexed in
//! O(1), and a heap has only as many as its rule has runs, or twice as many as it has digits.
//!
//! | Rule | Heap | Spans |
//! |---|---|---|
//! | `1,3..=5` | 7 | (6), (4, 3, 2) |
//! | Kayles, `0.77` | 7 | (6), (1 + 5, 2 + 4, 3 + 3), (5), (1 + 4, 2 + 3) |
//!
//! A user's rule has no such rows, so each of its options is a span of one.

use super::code::Code;
#[cfg(feature = "alloc")]
use super::custom::{CustomRule, SortedOptions};
use super::rest::Rest;
use crate::error::Illegal;
use crate::move_range::MoveRange;

/// The legal moves of a rule, borrowed from a `Rule` or from fixed storage.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Legal<'r> {
    /// A subtraction game, as increasing runs of moves.
    Runs(&'r [MoveRange]),
    Code(Code<'r>),
    #[cfg(feature = "alloc")]
    Custom(&'r CustomRule),
}

impl<'r> Legal<'r> {
    /// Each option of `heap`, once.
    pub(crate) fn options(self, heap: u64) -> Options<'r> {
        Options { begun: None, spans: Spans::new(self, heap, 0) }
    }

    /// The same options, a span at a time.
    #[cfg(feature = "alloc")]
    pub(super) fn spans(self, heap: u64) -> impl Iterator<Item = Span> {
        Spans::new(self, heap, 0)
    }

    /// Whether every move takes stones and leaves one heap, whatever the heap.
    pub(crate) fn is_subtraction(self) -> bool {
        matches!(self, Self::Runs(_)) || matches!(self, Self::Code(code) if code.is_subtraction())
    }

    /// Whether a move may leave two heaps. A user's rule always may.
    pub(crate) fn may_split(self) -> bool {
        match self {
            Self::Runs(_) => false,
            Self::Code(code) => code.digits.iter().any(|digit| digit.leaves_two()),
            #[cfg(feature = "alloc")]
            Self::Custom(_) => true,
        }
    }

    /// Whether `heap` has an option.
    pub(crate) fn can_move(self, heap: u64) -> bool {
        match self {
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => rule.any(heap, &|_| true),
            _ => Spans::new(self, heap, 0).next().is_some(),
        }
    }

    /// Whether one move can turn `heap` into `rest`.
    pub(crate) fn allows(self, heap: u64, rest: Rest) -> bool {
        match self {
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => rule.any(heap, &|option| option == rest),
            // At most two spans take the same number: one that splits, and one that does not.
            _ => rest.taken_from(heap).is_some_and(|take| {
                Spans::new(self, heap, take).take(2).any(|span| span.contains(rest))
            }),
        }
    }

    /// Why no move turns `heap` into `rest`. It compares the stones that this would take with those
    /// that the legal moves take, and names the plainest difference.
    pub(crate) fn objection(self, heap: u64, rest: Rest) -> Illegal {
        // `None`, for more stones than there were, is less than any number taken.
        let take = rest.taken_from(heap);
        // Each says whether some legal move does so.
        let (mut moves, mut splits) = (false, false);
        let (mut takes_no_more, mut takes_no_fewer) = (false, false);
        let (mut takes_as_many_whole, mut takes_as_many_and_splits) = (false, false);
        for span in Spans::new(self, heap, 0) {
            let (least, most) = (span.first().taken_from(heap), span.last().taken_from(heap));
            let takes_as_many = least <= take && take <= most;
            moves = true;
            splits |= span.splits();
            takes_no_more |= least <= take;
            takes_no_fewer |= take <= most;
            takes_as_many_whole |= takes_as_many && !span.splits();
            takes_as_many_and_splits |= takes_as_many && span.splits();
        }
        match rest.is_split() {
            _ if !moves => Illegal::NoMove,
            true if !splits || takes_as_many_whole && !takes_as_many_and_splits => Illegal::NoSplit,
            _ if !takes_no_more => Illegal::TooFew,
            _ if !takes_no_fewer => Illegal::TooMany,
            false if takes_as_many_and_splits => Illegal::MustSplit,
            true if takes_as_many_and_splits && rest.smaller() == rest.larger() => {
                Illegal::EqualParts
            }
            _ => Illegal::NotInRule,
        }
    }
}

/// Options in a row. Each has one stone less in its larger heap than the one before: the stone is
/// taken, or in a split it goes to the smaller heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    first: Rest,
    /// At least 1.
    len: u64,
}

impl Span {
    pub(crate) fn len(self) -> u64 {
        self.len
    }

    pub(crate) fn splits(self) -> bool {
        self.first.is_split()
    }

    pub(crate) fn first(self) -> Rest {
        self.first
    }

    pub(crate) fn last(self) -> Rest {
        self.nth(self.len - 1)
    }

    /// The option at a place below [`len`](Self::len).
    #[inline]
    pub(crate) fn nth(self, place: u64) -> Rest {
        debug_assert!(place < self.len);
        let smaller = if self.splits() { self.first.smaller() + place } else { 0 };
        Rest::two(smaller, self.first.larger() - place)
    }

    /// The place of the first option that passes `test`, which asks only about the heaps' values.
    ///
    /// Say that the values have period p, and that their first period ends at `last_unrepeated`. The
    /// split at a place past that is worth the same as the split p places earlier, whose heaps are p
    /// smaller and p larger. So the search of a span of splits can stop there.
    pub(crate) fn position(
        self,
        last_unrepeated: Option<u64>,
        test: impl Fn(Rest) -> bool,
    ) -> Option<u64> {
        let last = last_unrepeated.map_or(self.len - 1, |last| last.min(self.len - 1));
        (0..=last).find(|&place| test(self.nth(place)))
    }

    fn contains(self, rest: Rest) -> bool {
        let place = self.first.larger().checked_sub(rest.larger());
        place.is_some_and(|place| place < self.len && self.nth(place) == rest)
    }

    /// The span without its first `count` options, if any are left.
    fn skip(self, count: u64) -> Option<Self> {
        (count < self.len).then(|| Self { first: self.nth(count), len: self.len - count })
    }
}

/// The spans of a heap. Runs and codes list them by the stones taken, fewest first.
#[derive(Clone)]
enum Spans<'r> {
    /// `runs` are those not yet listed.
    Runs { runs: &'r [MoveRange], heap: u64 },
    /// `slot` is the next to try. Slot 2k takes k stones and does not split. Slot 2k + 1 takes them and splits.
    Code { code: Code<'r>, heap: u64, slot: usize },
    #[cfg(feature = "alloc")]
    Custom(SortedOptions),
}

impl<'r> Spans<'r> {
    /// Starts with the first span that has a move of `take` stones or more. A user's rule is in no
    /// such order, and lists all.
    fn new(legal: Legal<'r>, heap: u64, take: u64) -> Self {
        match legal {
            Legal::Runs(runs) => {
                Self::Runs { runs: &runs[runs.partition_point(|run| run.max() < take)..], heap }
            }
            Legal::Code(code) => {
                Self::Code { code, heap, slot: 2 * take.min(code.digits.len() as u64) as usize }
            }
            #[cfg(feature = "alloc")]
            Legal::Custom(rule) => Self::Custom(rule.sorted_options(heap)),
        }
    }
}

impl Iterator for Spans<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        match self {
            Self::Runs { runs, heap } => {
                let run = runs.split_off_first()?.up_to(*heap)?;
                Some(Span { first: Rest::one(*heap - run.min()), len: run.count() })
            }
            Self::Code { code, heap, slot } => loop {
                let (take, splits) = (*slot / 2, *slot % 2 == 1);
                let (digit, left) = (code.digits.get(take)?, heap.checked_sub(take as u64)?);
                *slot += 1;
                if splits && digit.leaves_two() && code.half(left) > 0 {
                    return Some(Span { first: Rest::two(1, left - 1), len: code.half(left) });
                }
                let may_leave = if left == 0 { digit.leaves_nothing() } else { digit.leaves_one() };
                if !splits && may_leave {
                    return Some(Span { first: Rest::one(left), len: 1 });
                }
            },
            #[cfg(feature = "alloc")]
            Self::Custom(options) => options.next().map(|first| Span { first, len: 1 }),
        }
    }
}

/// Each option of a heap, once.
#[derive(Clone)]
pub(crate) struct Options<'r> {
    /// What is left of the span under way.
    begun: Option<Span>,
    spans: Spans<'r>,
}

impl Options<'_> {
    /// Shows `pick` each span that is left until it names a place in one. Gives the option there,
    /// and goes on after it the next time.
    #[inline]
    pub(crate) fn next_where(&mut self, mut pick: impl FnMut(Span) -> Option<u64>) -> Option<Rest> {
        loop {
            let span = self.begun.take().or_else(|| self.spans.next())?;
            if let Some(place) = pick(span) {
                self.begun = span.skip(place + 1);
                return Some(span.nth(place));
            }
        }
    }

    /// How many options are left.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub(crate) fn remaining(self) -> u128 {
        let begun = self.begun.map_or(0, |span| u128::from(span.len));
        self.spans.fold(begun, |count, span| count + u128::from(span.len))
    }
}

impl Iterator for Options<'_> {
    type Item = Rest;

    #[inline]
    fn next(&mut self) -> Option<Rest> {
        self.next_where(|_| Some(0))
    }
}
