//! Where a position looks up Grundy values: a formula or a table.
//!
//! A table goes no further than the heaps need. Moves only make heaps smaller, so it serves to the
//! end of the game. Only an undo can lead past it, and then the position is solved again.

use super::heaps::in_blocks;
use super::nim_sum::NimSum;
use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;
use crate::nimber::Nimber;
use crate::rule::{Legal, Rest, Rule, Span};
use crate::table::Period;
use crate::table::fixed::FixedTable;
#[cfg(feature = "alloc")]
use crate::{
    rule::{Octal, Shared},
    solve::{self, Reached},
    table::{Table, TableKind, Values},
};

#[derive(Clone)]
pub(crate) enum ValueSource<'a> {
    /// The closed form of a range of moves, for every heap.
    Range(MoveRange),
    /// A period in a user's fixed storage, for every heap.
    Fixed(FixedTable<'a>),
    /// The heaps up to a last one.
    #[cfg(feature = "alloc")]
    Table(ValuesRef<'a>),
    /// Those heaps of a user's rule that play can reach.
    #[cfg(feature = "alloc")]
    Reached(Shared<Reached>),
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
            Rule::Custom(_) => Ok(Self::Reached(Shared::new(Reached::new(rule, heaps, meter)?))),
            #[cfg(feature = "alloc")]
            _ => {
                let mut last = at_least;
                in_blocks(heaps, meter, &mut |block| {
                    last = block.iter().copied().fold(last, u64::max);
                })?;
                let (rule, table) = solve::table(rule, TableKind::Values, Some(last), meter)?;
                Ok(Self::Table(ValuesRef::Shared(Shared::new(Values { table, rule }))))
            }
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

    /// Normal play of `heaps`.
    pub(super) fn nim_sum(&self, heaps: &[u64], meter: &mut Meter<'_>) -> Result<NimSum> {
        let mut sum = NimSum::default();
        in_blocks(heaps, meter, &mut |block| sum = self.add_up(sum, block))?;
        Ok(sum)
    }

    /// Adds `heaps` to `sum`. Each common source has a loop of its own, which need not ask at every
    /// heap which source it is.
    fn add_up(&self, sum: NimSum, heaps: &[u64]) -> NimSum {
        match self {
            Self::Range(MoveRange::NIM) => sum.with(heaps, Nimber::new),
            // A `Period` finds a remainder by multiplying, which saves one of two divisions.
            Self::Range(range) => match range.period().map(|length| Period::new(0, length)) {
                Some(period) => sum.with(heaps, |h| Nimber::new(period.fold(h) / range.min())),
                None => sum.with(heaps, |heap| range.value(heap)),
            },
            #[cfg(feature = "alloc")]
            Self::Table(values) => add_up_table(sum, heaps, &values.table),
            _ => sum.with(heaps, |heap| self.value(heap)),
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
            Self::Table(values) => values.table.period(),
            #[cfg(feature = "alloc")]
            Self::Reached(_) => None,
        };
        let is_worth =
            |rest: Rest| self.value(rest.smaller()) ^ self.value(rest.larger()) == target;
        span.position(period.map(|period| period.last()), is_worth)
    }
}

#[cfg(feature = "alloc")]
impl ValueSource<'_> {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::Range(range) => Rule::Range(*range),
            Self::Fixed(fixed) => Rule::Octal(Octal::copy_of(fixed.code())),
            Self::Table(values) => values.rule.clone(),
            Self::Reached(reached) => reached.rule().clone(),
        }
    }

    pub(super) fn has_value_of(&self, heap: u64) -> bool {
        match self {
            Self::Range(_) | Self::Fixed(_) => true,
            Self::Table(values) => heap <= values.last_heap(),
            Self::Reached(reached) => reached.value(heap).is_some(),
        }
    }
}

#[cfg(feature = "alloc")]
fn add_up_table(sum: NimSum, heaps: &[u64], table: &Table) -> NimSum {
    // The values of a short period are read once, into a plain array.
    let mut short = [0; 256];
    match table.period() {
        Some(period) if period.last() < short.len().min(heaps.len()) as u64 => {
            for heap in 0..=period.last().min(table.last()) {
                short[heap as usize] = table.entry(heap);
            }
            sum.with(heaps, |heap| Nimber::new(short[usize::from(period.fold(heap) as u8)]))
        }
        _ => sum.with(heaps, |heap| Nimber::new(table.entry(heap))),
    }
}

/// A table that a position shares with its clones, or borrows from a user.
#[cfg(feature = "alloc")]
#[derive(Clone)]
pub(crate) enum ValuesRef<'a> {
    Shared(Shared<Values>),
    Borrowed(&'a Values),
}

#[cfg(feature = "alloc")]
impl core::ops::Deref for ValuesRef<'_> {
    type Target = Values;

    fn deref(&self) -> &Values {
        match self {
            Self::Shared(values) => values,
            Self::Borrowed(values) => values,
        }
    }
}
