//! Starting a position.

use super::Position;
use crate::error::Result;
use crate::limits::{KeptLimits, Limits, Meter};
use crate::play::evaluator::Evaluator;
use crate::play::guide::Guide;
use crate::play::tally::Tally;
use crate::play::{HeapStore, Heaps};
use crate::rule::Rule;
use crate::table::fixed::{FixedTable, FixedValues};

/// Summing this many heaps takes less time than a look at the clock.
const FEW: usize = 16;

impl<'a, H: HeapStore> Position<'a, H> {
    /// Normal play of `rule`, solved as far as `heaps` need.
    #[inline(always)]
    pub(crate) fn new(rule: &Rule, heaps: H, limits: Limits<'_>) -> Result<Self> {
        let tally = match rule {
            Rule::Range(range) if heaps.heaps().len() <= FEW => {
                Tally::of_few(Guide::Range(*range), heaps.heaps(), |heap| range.value(heap))
            }
            _ => solve(rule, heaps.heaps(), heaps.allocates(), &mut Meter::new(limits))?,
        };
        Ok(Self::normal(tally, heaps, limits))
    }

    #[inline(always)]
    pub(super) fn normal(tally: Tally<'a>, heaps: H, limits: Limits<'_>) -> Self {
        Self { heaps, evaluator: Evaluator::Xor(tally), limits: KeptLimits::of(limits) }
    }

    fn fixed(table: FixedTable<'a>, heaps: H) -> Self {
        let tally = Tally::of_few(Guide::Fixed(table), heaps.heaps(), |heap| table.value(heap));
        Self::normal(tally, heaps, Limits::DEFAULT)
    }
}

/// The tally of `heaps`. Only a position that `allocates` may have a tree to find heaps by.
pub(super) fn solve(
    rule: &Rule,
    heaps: &[u64],
    allocates: bool,
    meter: &mut Meter<'_>,
) -> Result<Tally<'static>> {
    let guide = match rule {
        Rule::Range(range) => Guide::Range(*range),
        #[cfg(feature = "alloc")]
        _ => Guide::Table(crate::play::tables::Searched::for_play(rule, heaps, meter)?),
    };
    match allocates {
        #[cfg(feature = "alloc")]
        true => Tally::with_finder(guide, heaps, meter),
        _ => Tally::new(guide, heaps, meter),
    }
}

impl<const N: usize> FixedValues<N> {
    /// The position with these heaps, played in place, with no allocator. Each split uses up an
    /// empty heap at the end of the slice, so put zeros there as room: a heap of n can come to
    /// need n places, or half as many if every split takes a stone.
    pub fn position_in<'a>(&'a self, heaps: &'a mut [u64]) -> Position<'a> {
        Position::fixed(self.table(), Heaps::lent(heaps))
    }

    /// As [`position_in`](Self::position_in), in an array that the position owns.
    pub fn position_array<const LEN: usize>(&self, heaps: [u64; LEN]) -> Position<'_, [u64; LEN]> {
        Position::fixed(self.table(), heaps)
    }
}
