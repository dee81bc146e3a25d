//! Starting a position.

use super::Position;
use crate::error::Error;
use crate::fixed::FixedValues;
use crate::limits::{Limits, Meter};
use crate::play::evaluator::Evaluator;
use crate::play::guide::Guide;
use crate::play::tally::Tally;
use crate::play::{HeapStore, Heaps};
use crate::rule::Rule;

/// Summing this many heaps takes less time than a look at the clock.
const FEW: usize = 16;

impl<'a, H: HeapStore> Position<'a, H> {
    /// Normal play of `rule`, solved as far as `heaps` need.
    #[inline]
    pub(crate) fn new(rule: &Rule, heaps: H, limits: Limits<'_>) -> Result<Self, Error> {
        match rule {
            Rule::Range(range) if heaps.heaps().len() <= FEW => {
                Ok(Self::unmetered(Guide::Range(*range), heaps, limits))
            }
            _ => Self::metered(rule, heaps, limits, &mut Meter::new(limits)),
        }
    }

    #[inline]
    fn unmetered(guide: Guide<'a>, heaps: H, limits: Limits<'_>) -> Self {
        let evaluator = Evaluator::Xor(Tally::of_few(guide, heaps.heaps()));
        Self { heaps, evaluator, limits: limits.without_watcher() }
    }

    pub(super) fn metered(
        rule: &Rule,
        heaps: H,
        limits: Limits,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let guide = match rule {
            Rule::Range(range) => Guide::Range(*range),
            #[cfg(feature = "alloc")]
            _ => Guide::Table(crate::play::tables::Table::for_play(rule, heaps.heaps(), meter)?),
        };
        Self::guided(guide, heaps, limits, meter)
    }

    pub(super) fn guided(
        guide: Guide<'a>,
        heaps: H,
        limits: Limits,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let tally = match heaps.allocates() {
            #[cfg(feature = "alloc")]
            true => Tally::with_finder(guide, heaps.heaps(), meter),
            _ => Tally::new(guide, heaps.heaps(), meter),
        };
        Ok(Self { heaps, evaluator: Evaluator::Xor(tally?), limits: limits.without_watcher() })
    }
}

impl<const N: usize> FixedValues<N> {
    /// The position with these heaps, played in place, with no allocator. Each split uses up an
    /// empty heap at the end of the slice, so put zeros there as room.
    pub fn position_in<'a>(&'a self, heaps: &'a mut [u64]) -> Position<'a> {
        Position::unmetered(Guide::Fixed(self.table()), Heaps::lent(heaps), Limits::DEFAULT)
    }

    /// As [`position_in`](Self::position_in), in an array that the position owns.
    pub fn position_array<const LEN: usize>(&self, heaps: [u64; LEN]) -> Position<'_, [u64; LEN]> {
        Position::unmetered(Guide::Fixed(self.table()), heaps, Limits::DEFAULT)
    }
}
