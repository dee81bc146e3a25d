//! Where a position looks up Grundy values: a formula or a table.
//!
//! A table goes no further than the heaps need. Moves only make heaps smaller, so it serves to the
//! end of the game. Only an undo can lead past it, and then the position is solved again.

use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;
use crate::nimber::Nimber;
use crate::rule::{Legal, Rest, Rule, Span};
use crate::table::fixed::FixedTable;
#[cfg(feature = "alloc")]
use {
    super::boxed::MaybeOwned,
    super::heaps::in_blocks,
    crate::solve::{self, Reached},
    crate::table::{TableKind, Values},
};

#[derive(Clone)]
pub(crate) enum ValueSource<'a> {
    /// The closed form of a range of moves, for every heap.
    Range(MoveRange),
    /// A period in a user's fixed storage, for every heap.
    Fixed(FixedTable<'a>),
    /// The heaps up to a last one.
    #[cfg(feature = "alloc")]
    Table(MaybeOwned<'a, Values>),
    /// Those heaps of a user's rule that play can reach.
    #[cfg(feature = "alloc")]
    Reached(MaybeOwned<'a, Reached>),
}

impl ValueSource<'_> {
    /// The cheapest source of the values of `heaps`. A table goes at least to heap `at_least`.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn solve(
        rule: &Rule,
        heaps: &[u64],
        at_least: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        match rule {
            Rule::Range(range) => Ok(Self::Range(*range)),
            #[cfg(feature = "alloc")]
            Rule::Custom(_) => {
                MaybeOwned::own(Reached::new(rule, heaps, meter)?).map(Self::Reached)
            }
            #[cfg(feature = "alloc")]
            _ => {
                let last = largest(heaps, meter)?.max(at_least);
                let (rule, table) = solve::up_to(rule, TableKind::Values, last, meter)?;
                Ok(Self::Table(MaybeOwned::own(Values { table, rule })?))
            }
        }
    }

    /// A copy that borrows the table.
    pub(super) fn borrow(&self) -> ValueSource<'_> {
        match self {
            Self::Range(range) => ValueSource::Range(*range),
            Self::Fixed(fixed) => ValueSource::Fixed(*fixed),
            #[cfg(feature = "alloc")]
            Self::Table(values) => ValueSource::Table(MaybeOwned::Borrowed(values)),
            #[cfg(feature = "alloc")]
            Self::Reached(reached) => ValueSource::Reached(MaybeOwned::Borrowed(reached)),
        }
    }

    pub(super) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Range(range) => Legal::Runs(core::slice::from_ref(range)),
            Self::Fixed(fixed) => Legal::Code(fixed.code()),
            #[cfg(feature = "alloc")]
            Self::Table(values) => values.rule.legal(),
            #[cfg(feature = "alloc")]
            Self::Reached(reached) => reached.rule().legal(),
        }
    }

    /// The Grundy value of a heap of the position, or of one that play can reach from it.
    #[inline]
    pub(crate) fn value(&self, heap: u64) -> Nimber {
        match self {
            Self::Range(range) => range.value(heap),
            Self::Fixed(fixed) => fixed.value(heap),
            #[cfg(feature = "alloc")]
            Self::Table(values) => Nimber::new(values.table.entry(heap)),
            #[cfg(feature = "alloc")]
            // Every heap that play can come to was reached, so the 0 is never used.
            Self::Reached(reached) => Nimber::new(reached.value(heap).unwrap_or(0)),
        }
    }

    /// The place in `span` of the first option that is worth `target`.
    pub(super) fn first_worth(&self, span: Span, target: Nimber) -> Option<u64> {
        // The options of a span that does not split are the heaps from `most` down to `least`.
        let (least, most) = (span.last().larger(), span.first().larger());
        let period = match self {
            Self::Range(range) => {
                let heap = range.last_worth(target, most)?;
                return (heap >= least).then_some(most - heap);
            }
            #[cfg(feature = "alloc")]
            Self::Table(values) if !span.splits() && span.len() > 1 => {
                return Some(most - values.table.last_with(target.get(), least, most)?);
            }
            Self::Fixed(fixed) => Some(fixed.period()),
            #[cfg(feature = "alloc")]
            Self::Table(values) => values.table.cycle(),
            #[cfg(feature = "alloc")]
            Self::Reached(_) => None,
        };
        let is_worth =
            |rest: Rest| self.value(rest.smaller()) ^ self.value(rest.larger()) == target;
        span.position(period.map(|period| period.last()), is_worth)
    }
}

#[cfg(feature = "alloc")]
fn largest(heaps: &[u64], meter: &mut Meter<'_>) -> Result<u64> {
    let mut largest = 0;
    in_blocks(heaps, meter, &mut |block| largest = block.iter().copied().fold(largest, u64::max))?;
    Ok(largest)
}
