//! What is known about every heap: looking it up, counting, saying it in words or as code.
//!
//! A [`Table`] is a formula, or stored entries, with a [`Tail`]. Only its own methods read its
//! fields, and always by a match on every kind of tail, so that a new kind cannot be miscounted.

mod count;
pub(crate) mod fixed;
mod formula;
mod grid;
mod outcomes;
mod period;
mod values;
mod walk;
mod words;

#[cfg(feature = "alloc")]
mod entries;
#[cfg(feature = "alloc")]
mod segments;
#[cfg(feature = "alloc")]
mod stored;

pub use outcomes::Outcomes;
pub use period::{Growth, Period};
pub use values::Values;
#[cfg(feature = "alloc")]
pub(crate) use {
    entries::{Cell, Entries, with_entries},
    segments::{Segment, Segments},
};

use core::fmt;

use crate::error::{Error, Result};
use crate::rule::MoveRange;

/// What a pattern tells about each heap. Either way, an entry is 0 exactly when its heap loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// 0 or 1.
    Outcomes,
    /// Grundy values.
    Values,
}

/// How the entries go on. In a pattern with a bound, it may belong to a rule cut to that bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tail {
    Unknown,
    Repeats(Period),
    Grows(Growth),
}

/// An entry for each heap up to a last one.
#[derive(Clone)]
pub(crate) struct Table {
    kind: TableKind,
    body: Body,
    tail: Tail,
    last: u64,
}

#[derive(Clone)]
enum Body {
    Formula(MoveRange),
    /// Every heap up to the last, or up to the end of the tail's first round.
    #[cfg(feature = "alloc")]
    Listed(Entries),
}

/// What kind of pattern it is, for those who describe it.
#[derive(Clone, Copy)]
pub(crate) enum Outline {
    Range(MoveRange),
    #[cfg(feature = "alloc")]
    Listed {
        tail: Tail,
    },
}

impl Table {
    pub(crate) fn of_range(range: MoveRange, kind: TableKind, last: u64) -> Self {
        let tail = match (range.is_endless(), kind) {
            (true, TableKind::Outcomes) => Tail::Repeats(Period::new(range.min(), 1)),
            (true, TableKind::Values) => Tail::Grows(Growth::new(Period::new(0, range.min()), 1)),
            (false, _) => {
                range.period().map_or(Tail::Unknown, |p| Tail::Repeats(Period::new(0, p)))
            }
        };
        Self { kind, body: Body::Formula(range), tail, last }
    }

    pub(crate) fn last(&self) -> u64 {
        self.last
    }

    /// The range of moves whose closed form this is, if no entry is stored.
    pub(crate) fn as_range(&self) -> Option<MoveRange> {
        match self.body {
            Body::Formula(range) => Some(range),
            #[cfg(feature = "alloc")]
            Body::Listed(_) => None,
        }
    }

    /// How the entries go on, up to the last heap.
    pub(crate) fn tail(&self) -> Tail {
        self.tail
    }

    pub(crate) fn outline(&self) -> Outline {
        match self.body {
            Body::Formula(range) => Outline::Range(range),
            #[cfg(feature = "alloc")]
            Body::Listed(_) => Outline::Listed { tail: self.tail },
        }
    }

    /// The tail of the game itself, which a pattern with a bound does not know.
    fn proved_tail(&self) -> Tail {
        if self.last == u64::MAX { self.tail } else { Tail::Unknown }
    }

    fn period(&self) -> Option<Period> {
        match self.proved_tail() {
            Tail::Repeats(period) => Some(period),
            Tail::Unknown | Tail::Grows(_) => None,
        }
    }

    fn growth(&self) -> Option<Growth> {
        match self.proved_tail() {
            Tail::Grows(growth) => Some(growth),
            Tail::Unknown | Tail::Repeats(_) => None,
        }
    }

    #[inline]
    pub(crate) fn check(&self, heap: u64) -> Result<()> {
        let last = self.last;
        if heap > last {
            return Err(Error::PastTable { heap, last });
        }
        Ok(())
    }

    #[inline]
    fn get(&self, heap: u64) -> Result<u64> {
        self.check(heap).map(|()| self.entry(heap))
    }

    /// The entry of a heap that the pattern holds.
    #[inline]
    pub(crate) fn entry(&self, heap: u64) -> u64 {
        let like = match self.tail {
            Tail::Unknown => heap,
            Tail::Repeats(period) => period.fold(heap),
            Tail::Grows(growth) => return self.grown(growth, heap),
        };
        self.stored(like)
    }

    #[cold]
    fn grown(&self, growth: Growth, heap: u64) -> u64 {
        let (like, rounds) = growth.period().fold_counting(heap);
        // In a subtraction game no heap is worth more than its size, so this fits.
        self.stored(like) + rounds * growth.saltus()
    }

    /// The entry of a heap up to the end of the tail's first round.
    #[inline]
    fn stored(&self, heap: u64) -> u64 {
        match (&self.body, self.kind) {
            (Body::Formula(range), TableKind::Outcomes) => u64::from(heap >= range.min()),
            (Body::Formula(range), TableKind::Values) => heap / range.min(),
            #[cfg(feature = "alloc")]
            (Body::Listed(entries), _) => entries.entry(heap),
        }
    }

    fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name)
            .field("last", &self.last)
            .field("tail", &self.proved_tail())
            .finish_non_exhaustive()
    }
}
