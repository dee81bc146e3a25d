//! The one cursor over what a heap can become. It lists spans, so a heap of 10¹⁸ is cheap.

use super::{Code, Legal, MoveRange, Rest};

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
        let smaller = if self.splits() { self.first.smaller() + place } else { 0 };
        Rest::two(smaller, self.first.larger() - place)
    }

    /// The place of the first option for which `test` holds. If the heaps repeat after
    /// `last_unrepeated`, so do the splits, and no more than that many need a look.
    pub(crate) fn position(
        self,
        last_unrepeated: Option<u64>,
        test: impl Fn(Rest) -> bool,
    ) -> Option<u64> {
        let last = last_unrepeated.map_or(self.len - 1, |last| last.min(self.len - 1));
        (0..=last).find(|&place| test(self.nth(place)))
    }

    pub(super) fn contains(self, rest: Rest) -> bool {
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
pub(super) enum Spans<'r> {
    Runs {
        runs: &'r [MoveRange],
        heap: u64,
    },
    /// Slot 2k takes k stones and does not split. Slot 2k + 1 takes them and splits.
    Code {
        code: Code<'r>,
        heap: u64,
        slot: usize,
    },
    #[cfg(feature = "alloc")]
    Custom(super::stored::SortedOptions<'r>),
}

impl<'r> Spans<'r> {
    /// Starts with the first span that has a move of `take` stones or more. A user's rule is in no
    /// such order, and lists all.
    pub(super) fn new(legal: Legal<'r>, heap: u64, take: u64) -> Self {
        match legal {
            Legal::Runs(runs) => {
                Self::Runs { runs: &runs[runs.partition_point(|run| run.max() < take)..], heap }
            }
            Legal::Code(code) => {
                Self::Code { code, heap, slot: 2 * take.min(code.digits.len() as u64) as usize }
            }
            #[cfg(feature = "alloc")]
            Legal::Custom(rule) => Self::Custom(rule.listing(heap)),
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
                if !splits && if left == 0 { digit.leaves_nothing() } else { digit.leaves_one() } {
                    return Some(Span { first: Rest::one(left), len: 1 });
                }
            },
            #[cfg(feature = "alloc")]
            Self::Custom(listing) => listing.next().map(|first| Span { first, len: 1 }),
        }
    }
}

/// Each thing that a heap can become, once.
#[derive(Clone)]
pub(crate) struct Options<'r> {
    /// What is left of the span under way.
    begun: Option<Span>,
    spans: Spans<'r>,
}

impl<'r> Options<'r> {
    pub(super) fn new(spans: Spans<'r>) -> Self {
        Self { begun: None, spans }
    }

    /// Moves on to the first option that `pick` names, by its place in a span, and past it.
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
    pub(crate) fn remaining(self) -> u128 {
        self.begun.into_iter().chain(self.spans).map(|span| u128::from(span.len)).sum()
    }
}

impl Iterator for Options<'_> {
    type Item = Rest;

    #[inline]
    fn next(&mut self) -> Option<Rest> {
        self.next_where(|_| Some(0))
    }
}
