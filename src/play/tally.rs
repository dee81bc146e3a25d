//! The values of a position's heaps, summed up.

use super::guide::Guide;
use super::moves::Change;
use crate::error::Result;
use crate::limits::Meter;
use crate::nimber::Nimber;

/// The heaps that are summed between two charges to the meter.
const CHUNK: usize = 1 << 12;

/// What a heap is looked for by.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// A value with this bit set.
    Bit(u32),
    /// Any legal move.
    Movable,
}

#[derive(Clone, Debug)]
pub(super) struct Tally<'a> {
    pub(super) guide: Guide<'a>,
    /// The XOR of the heaps' values.
    pub(super) total: Nimber,
    /// How many heaps are worth more than 1.
    pub(super) large: usize,
    #[cfg(feature = "alloc")]
    pub(super) finder: super::finder::Finder,
}

impl<'a> Tally<'a> {
    #[inline(always)]
    pub(super) fn empty(guide: Guide<'a>) -> Self {
        Self {
            guide,
            total: Nimber::ZERO,
            large: 0,
            #[cfg(feature = "alloc")]
            finder: super::finder::Finder::NONE,
        }
    }

    /// For heaps so few that they need no meter. `value` is that of `guide`, in sight of the compiler.
    #[inline(always)]
    pub(super) fn of_few(guide: Guide<'a>, heaps: &[u64], value: impl Fn(u64) -> Nimber) -> Self {
        let (mut total, mut large) = (Nimber::ZERO, 0);
        for &heap in heaps {
            let value = value(heap);
            (total, large) = (total ^ value, large + count_large(value));
        }
        Self { total, large, ..Self::empty(guide) }
    }

    pub(super) fn new(guide: Guide<'a>, heaps: &[u64], meter: &mut Meter) -> Result<Self> {
        let mut tally = Self::empty(guide);
        for heaps in heaps.chunks(CHUNK) {
            meter.charge_steps(heaps.len() as u64)?;
            heaps.iter().for_each(|&heap| _ = tally.add(heap));
        }
        Ok(tally)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, heap: u64) -> Nimber {
        let value = self.guide.value(heap);
        self.total ^= value;
        self.large += count_large(value);
        value
    }

    pub(super) fn update(&mut self, change: Change) {
        for heap in [change.before.0, change.before.1] {
            let value = self.guide.value(heap);
            self.total ^= value;
            self.large -= count_large(value);
        }
        self.add(change.after.0);
        self.add(change.after.1);
    }

    /// The total that loses in misère play, once a heap worth `without` is taken out: 1 if no heap
    /// is then worth more than 1, and otherwise 0, as in normal play (Bouton).
    pub(super) fn misere_loss(&self, without: Nimber) -> Nimber {
        Nimber::new(u64::from(self.large == count_large(without)))
    }

    /// The first heap that has the highest bit in which the total and `goal` differ, if the total
    /// has that bit. A move can lower that heap's value so that the total is `goal`.
    pub(super) fn lowerable(&self, heaps: &[u64], goal: Nimber) -> Option<usize> {
        let bit = (self.total ^ goal).get().checked_ilog2()?;
        self.first(heaps, Wanted::Bit(bit))
    }

    pub(super) fn first(&self, heaps: &[u64], wanted: Wanted) -> Option<usize> {
        let mut among = 0..heaps.len();
        #[cfg(feature = "alloc")]
        self.finder.narrow(&mut among, wanted);
        among.find(|&index| match wanted {
            Wanted::Bit(bit) => self.guide.value(heaps[index]).get() >> bit & 1 == 1,
            Wanted::Movable => self.guide.legal().can_move(heaps[index]),
        })
    }
}

fn count_large(value: Nimber) -> usize {
    usize::from(value.get() > 1)
}
