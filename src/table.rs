//! What is known about every heap: looking it up, counting, finding and saying it in words.
//!
//! A [`Table`] gives each heap an *entry*: its Grundy value, or 1 for a win. Either way the entry is
//! 0 exactly when the heap loses. The first heaps have *stored* entries, which a formula gives or
//! memory holds, and the table's [`Tail`] says how the later heaps follow from them.
//!
//! For the moves 2, 4, 7 the stored values are `0 0 1 1 2 2 0 3 | 1 0 2`, and the tail repeats with
//! preperiod 8 and period 3. So heap 100 is *folded* to heap 8 + (100 − 8) mod 3 = 10, and is worth 2.
//!
//! | File | What it has |
//! |---|---|
//! | this one | `Table`: looking up, counting and finding. It needs no allocator. |
//! | `stored` | How the solver fills a `Table`, and how one is read a segment at a time. |
//! | `entries`, `segments` | The ways to keep entries in memory. |
//! | `period` | [`Period`] and [`Growth`]. |
//! | `values`, `outcomes` | The two public types, each a table with its rule. |
//! | `iter`, `print` | Their iterators, and their text. |
//! | `fixed` | A solver and table in one array, for `const` and for small machines. |

pub(crate) mod fixed;
mod iter;
mod outcomes;
mod period;
mod print;
mod values;

#[cfg(feature = "alloc")]
mod entries;
#[cfg(feature = "alloc")]
mod segments;
#[cfg(feature = "alloc")]
mod stored;

pub use outcomes::Outcomes;
pub use period::{Growth, Period};
#[cfg(feature = "alloc")]
pub(crate) use period::{gcd, least_length};
pub(crate) use print::write_sentence;
pub use values::Values;
#[cfg(feature = "alloc")]
pub(crate) use {
    entries::{Cell, Entries, with_entries},
    segments::{Segment, Segments},
};

use core::fmt;
use core::ops::{Bound, RangeBounds, RangeInclusive};

use crate::error::{Error, Result};
use crate::move_range::MoveRange;

/// What the entries of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    /// 0 for a loss and 1 for a win.
    Outcomes,
    /// Grundy values.
    Values,
}

/// How the entries go on after the stored ones.
///
/// A table with a bound may have a tail too. It was proved for the rule without the moves that are
/// larger than the bound, so it says nothing about the heaps past the bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tail {
    /// Every heap of the table is stored.
    Unknown,
    /// The preperiod and one period are stored.
    Repeats(Period),
    /// The same, and each later period adds a fixed amount, the saltus.
    Grows(Growth),
}

/// An entry for each heap up to a last one, which is `u64::MAX` for a solved game.
#[derive(Clone)]
pub(crate) struct Table {
    kind: TableKind,
    body: Body,
    tail: Tail,
    last: u64,
    /// Whether the player who cannot move wins. Only outcomes have a meaning then.
    misere: bool,
    /// The body starts at this heap, and the heaps below it win. It is 0 but in misère play of a
    /// subtraction game: see [`into_misere`](Self::into_misere).
    shift: u64,
    /// For outcomes that were read off Grundy values or a misère quotient: the period of those,
    /// which is what the theorem proved. The outcomes' own period may be shorter.
    #[cfg(feature = "alloc")]
    pub(crate) source_period: Option<Period>,
}

/// Where the stored entries come from.
#[derive(Clone)]
enum Body {
    Formula(MoveRange),
    #[cfg(feature = "alloc")]
    Listed(Entries),
}

/// What makes a table, and what it says of itself.
impl Table {
    /// A table of normal play.
    fn new(kind: TableKind, body: Body, tail: Tail, last: u64) -> Self {
        Self {
            kind,
            body,
            tail,
            last,
            misere: false,
            shift: 0,
            #[cfg(feature = "alloc")]
            source_period: None,
        }
    }

    /// The table of a range of moves, from its closed form.
    pub(crate) fn of_range(range: MoveRange, kind: TableKind, last: u64) -> Self {
        let tail = match (range.is_endless(), kind) {
            (true, TableKind::Outcomes) => Tail::Repeats(Period::new(range.min(), 1)),
            (true, TableKind::Values) => Tail::Grows(Growth::new(Period::new(0, range.min()), 1)),
            (false, _) => {
                range.period().map_or(Tail::Unknown, |p| Tail::Repeats(Period::new(0, p)))
            }
        };
        Self::new(kind, Body::Formula(range), tail, last)
    }

    /// Turns the outcomes of a subtraction game into those of its misère play, in O(1).
    /// `least_move` may be `None` if no heap of the table has a move.
    ///
    /// Let m be the least move. A single heap loses in misère play exactly when it is worth 1, and
    /// heap n is worth 1 exactly when heap n − m is worth 0 (Ferguson). So the losing heaps move up
    /// by m, and the heaps below m, which have no move, win. For the moves 1, 3, 4 the losing heaps
    /// 0, 2, 7, 9, … become 1, 3, 8, 10, ….
    pub(crate) fn into_misere(self, least_move: Option<u64>) -> Self {
        debug_assert!(self.kind == TableKind::Outcomes && !self.misere);
        let shift = least_move.unwrap_or(self.last.saturating_add(1));
        let tail = match self.tail {
            _ if shift > self.last => Tail::Unknown,
            // Let p be the period's length. The m heaps from p on lose, as the first m do. Each of
            // the m heaps below p is one move from one of those, and so wins. The new winning heaps
            // at the start are thus just what the period would put there: there is still no preperiod.
            Tail::Repeats(period) if period.preperiod() == 0 => self.tail,
            // The last heap of the preperiod still breaks the period, so this is minimal.
            Tail::Repeats(period) if period.last().checked_add(shift).is_some() => {
                Tail::Repeats(Period::new(period.preperiod() + shift, period.length()))
            }
            // If the first period now ends past `u64::MAX`, every heap is stored.
            Tail::Repeats(_) | Tail::Unknown | Tail::Grows(_) => Tail::Unknown,
        };
        Self { tail, misere: true, shift, ..self }
    }

    /// The last heap that has an entry.
    pub(crate) fn last(&self) -> u64 {
        self.last
    }

    /// Whether it is of misère play, in which heap 0 wins.
    pub(crate) fn is_misere(&self) -> bool {
        self.misere
    }

    /// The range of moves whose closed form gives the entries. The closed form is of normal play,
    /// so a misère table has none.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(crate) fn as_range(&self) -> Option<MoveRange> {
        match self.body {
            Body::Formula(range) if !self.misere => Some(range),
            _ => None,
        }
    }

    /// How the entries go on, up to the last heap.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(crate) fn tail(&self) -> Tail {
        self.tail
    }

    /// The period with which the entries repeat up to the last heap.
    pub(crate) fn period(&self) -> Option<Period> {
        match self.tail {
            Tail::Repeats(period) => Some(period),
            Tail::Unknown | Tail::Grows(_) => None,
        }
    }

    /// Whether it has every heap. Only then is its tail that of the game itself.
    fn is_solved(&self) -> bool {
        self.last == u64::MAX
    }

    /// The last heap that is not read through the tail.
    #[inline]
    fn last_stored(&self) -> u64 {
        match self.tail {
            Tail::Unknown => self.last,
            Tail::Repeats(period) => period.last(),
            Tail::Grows(growth) => growth.period().last(),
        }
    }

    fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(name);
        let tail = if self.is_solved() { self.tail } else { Tail::Unknown };
        fields.field("last", &self.last).field("tail", &tail);
        if self.misere {
            fields.field("misere", &true);
        }
        fields.finish_non_exhaustive()
    }
}

/// Looking up one heap.
impl Table {
    /// Refuses a heap that is past the table.
    #[inline]
    pub(crate) fn check(&self, heap: u64) -> Result<()> {
        let last = self.last;
        if heap > last {
            return Err(Error::PastTable { heap, last });
        }
        Ok(())
    }

    /// The entry of any heap that a user may ask for.
    #[inline]
    fn get(&self, heap: u64) -> Result<u64> {
        self.check(heap).map(|()| self.entry(heap))
    }

    /// The entry of a heap that is known to be in the table.
    #[inline]
    pub(crate) fn entry(&self, heap: u64) -> u64 {
        // A lookup takes a few nanoseconds, so the rarer kinds of table are kept out of line.
        let folded = match (self.tail, self.shift) {
            (Tail::Unknown, 0) => heap,
            (Tail::Repeats(period), 0) => period.fold(heap),
            _ => return self.entry_of_any_kind(heap),
        };
        self.body_entry(folded)
    }

    #[cold]
    fn entry_of_any_kind(&self, heap: u64) -> u64 {
        match self.tail {
            Tail::Unknown => self.stored(heap),
            Tail::Repeats(period) => self.stored(period.fold(heap)),
            Tail::Grows(growth) => {
                let (folded, periods) = growth.period().fold_counting(heap);
                // In a subtraction game no heap is worth more than its size, so this fits.
                self.stored(folded) + periods * growth.saltus()
            }
        }
    }

    /// The entry of a heap up to [`last_stored`](Self::last_stored).
    fn stored(&self, heap: u64) -> u64 {
        heap.checked_sub(self.shift).map_or(1, |place| self.body_entry(place))
    }

    /// What the body has for `heap`, before any shift.
    #[inline]
    fn body_entry(&self, heap: u64) -> u64 {
        match (&self.body, self.kind) {
            (Body::Formula(range), TableKind::Outcomes) => u64::from(heap >= range.min()),
            (Body::Formula(range), TableKind::Values) => heap / range.min(),
            #[cfg(feature = "alloc")]
            (Body::Listed(entries), _) => entries.entry(heap),
        }
    }
}

/// Counting and finding the losing heaps. Each question is folded into a few about stored heaps.
impl Table {
    /// The heaps of a user's range, or `None` if it is empty. No end means the last heap.
    #[inline]
    fn select(&self, start: Bound<&u64>, end: Bound<&u64>) -> Result<Option<RangeInclusive<u64>>> {
        let first = match start {
            Bound::Included(&first) => Some(first),
            Bound::Excluded(before) => before.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let Some(first) = first else { return Ok(None) };
        let last = match end {
            Bound::Included(&last) => Some(last),
            Bound::Excluded(end) => end.checked_sub(1),
            // `first..` is empty if it starts just where the table ends, and an error further on.
            Bound::Unbounded if first > self.last.saturating_add(1) => Some(first),
            Bound::Unbounded => Some(self.last),
        };
        match last {
            Some(last) if first <= last => self.check(last).map(|()| Some(first..=last)),
            _ => Ok(None),
        }
    }

    fn count_losing(&self, heaps: impl RangeBounds<u64>) -> Result<u64> {
        let heaps = self.select(heaps.start_bound(), heaps.end_bound())?;
        Ok(heaps.map_or(0, |heaps| self.losing(*heaps.start(), *heaps.end())))
    }

    /// How many of the heaps `first..=last` lose. In a solved game some heap wins, so the count is
    /// below 2⁶⁴.
    #[inline]
    pub(crate) fn losing(&self, first: u64, last: u64) -> u64 {
        debug_assert!(last <= self.last);
        match self.tail {
            Tail::Repeats(period) => self.losing_with_period(period, first, last),
            // Values that grow are never 0 after the first period.
            Tail::Unknown | Tail::Grows(_) => {
                self.stored_zeros(first, last.min(self.last_stored()))
            }
        }
    }

    fn losing_with_period(&self, period: Period, first: u64, last: u64) -> u64 {
        let (start, end) = (period.preperiod(), period.last());
        let early = if first < start { self.stored_zeros(first, last.min(start - 1)) } else { 0 };
        let first = first.max(start);
        if first > last {
            return early;
        }
        let ((from, first_period), (to, last_period)) =
            (period.fold_counting(first), period.fold_counting(last));
        // The end of one period, some whole ones, and the start of another.
        let whole = match last_period - first_period {
            0 => return early + self.stored_zeros(from, to),
            1 => 0,
            apart => (apart - 1) * self.stored_zeros(start, end),
        };
        early + self.stored_zeros(from, end) + whole + self.stored_zeros(start, to)
    }

    /// Every losing heap, in order.
    pub(crate) fn losing_heaps(&self) -> iter::LosingHeaps<'_> {
        iter::LosingHeaps::new(self, 0, self.last)
    }

    /// The first of the heaps `first..=last` that loses. It reads no more than those heaps, nor more
    /// than the preperiod and two periods.
    pub(crate) fn first_losing(&self, first: u64, last: u64) -> Option<u64> {
        debug_assert!(first <= last && last <= self.last);
        let Tail::Repeats(period) = self.tail else {
            return self.first_stored_zero(first, last.min(self.last_stored()));
        };
        // Searches from `heap` to the end of its period.
        let rest_of_period = |heap: u64| {
            let folded = period.fold(heap);
            let end = period.last().min(folded + (last - heap));
            Some(heap + (self.first_stored_zero(folded, end)? - folded))
        };
        // If the whole of the next period has no losing heap either, no later one has.
        rest_of_period(first).or_else(|| {
            let left = period.last() - period.fold(first);
            if left < last - first { rest_of_period(first + left + 1) } else { None }
        })
    }

    fn stored_zeros(&self, first: u64, last: u64) -> u64 {
        let Some((first, last)) = self.in_body(first, last) else { return 0 };
        match &self.body {
            Body::Formula(range) => (last.min(range.min() - 1) + 1).saturating_sub(first),
            #[cfg(feature = "alloc")]
            Body::Listed(entries) => entries.zeros(first, last),
        }
    }

    fn first_stored_zero(&self, first: u64, last: u64) -> Option<u64> {
        let (first, _last) = self.in_body(first, last)?;
        let zero = match &self.body {
            Body::Formula(range) => (first < range.min()).then_some(first),
            #[cfg(feature = "alloc")]
            Body::Listed(entries) => entries.first_zero(first, _last),
        };
        Some(zero? + self.shift)
    }

    /// Where in the body the stored heaps `first..=last` are, if any of them is.
    fn in_body(&self, first: u64, last: u64) -> Option<(u64, u64)> {
        let places = (first.saturating_sub(self.shift), last.checked_sub(self.shift)?);
        (first <= last).then_some(places)
    }
}
