//! What a position knows of the values of its game: no more than its heaps need. Heaps only shrink,
//! so that serves to the end of the game.

use crate::nimber::Nimber;
use crate::rule::{Legal, MoveRange, Span};
use crate::table::fixed::FixedTable;

#[derive(Clone, Debug)]
pub(super) enum Guide<'a> {
    Range(MoveRange),
    Fixed(FixedTable<'a>),
    #[cfg(feature = "alloc")]
    Table(super::tables::Searched<'a>),
}

impl Guide<'_> {
    #[inline(always)]
    pub(super) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Range(range) => Legal::Runs(core::slice::from_ref(range)),
            Self::Fixed(fixed) => Legal::Code(fixed.code()),
            #[cfg(feature = "alloc")]
            Self::Table(table) => table.rule().legal(),
        }
    }

    /// The value of a heap that the guide covers.
    #[inline(always)]
    pub(super) fn value(&self, heap: u64) -> Nimber {
        match self {
            Self::Range(range) => range.value(heap),
            Self::Fixed(fixed) => fixed.value(heap),
            #[cfg(feature = "alloc")]
            Self::Table(table) => table.value(heap),
        }
    }

    /// The place in `span` of the first option that is worth `target`.
    pub(super) fn first_worth(&self, span: Span, target: Nimber) -> Option<u64> {
        let worth =
            |rest: crate::rule::Rest| self.value(rest.smaller()) ^ self.value(rest.larger());
        let (least, most) = (span.last().larger(), span.first().larger());
        match self {
            Self::Range(range) => {
                range.last_worth(target, most).filter(|&heap| heap >= least).map(|heap| most - heap)
            }
            Self::Fixed(fixed) => {
                span.position(Some(fixed.period().last()), |r| worth(r) == target)
            }
            #[cfg(feature = "alloc")]
            Self::Table(table) if span.splits() || span.len() == 1 => {
                span.position(table.last_unrepeated(), |rest| worth(rest) == target)
            }
            #[cfg(feature = "alloc")]
            Self::Table(table) => table.last_worth(target, least, most).map(|heap| most - heap),
        }
    }
}
