//! A hash table that allocates through the meter, and leaves the keys to its user.

use alloc::vec::Vec;

use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::limits::Meter;

/// Spreads the bits of `key`. No two keys share a result, and 0 stays 0.
#[inline]
pub(super) fn mix(key: u64) -> u64 {
    // An odd number near 2⁶⁴ over the golden ratio.
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let key = (key ^ key >> 32).wrapping_mul(ODD);
    let key = (key ^ key >> 29).wrapping_mul(ODD);
    key ^ key >> 32
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u64,
    value: usize,
}

const VACANT: Slot = Slot { hash: 0, value: usize::MAX };

/// Values below `usize::MAX` by their hash, with open addressing. Several may share a hash.
#[derive(Clone, Default)]
pub(super) struct Map {
    /// None, or a power of two of them, at most three quarters full.
    slots: Vec<Slot>,
    len: usize,
}

impl Map {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// A value with this hash that `accept` accepts.
    #[inline]
    pub(super) fn find(&self, hash: u64, mut accept: impl FnMut(usize) -> bool) -> Option<usize> {
        let mask = self.slots.len().checked_sub(1)?;
        let mut at = hash as usize & mask;
        while self.slots[at].value != VACANT.value {
            let slot = self.slots[at];
            if slot.hash == hash && accept(slot.value) {
                return Some(slot.value);
            }
            at = (at + 1) & mask;
        }
        None
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        hash: u64,
        value: usize,
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        if self.len >= self.slots.len() / 4 * 3 {
            self.grow(turn.meter)?;
        }
        place(&mut self.slots, Slot { hash, value });
        self.len += 1;
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes(&self.slots)
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(Self { slots: meter.copy(&self.slots)?, len: self.len })
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let mut slots = Vec::new();
        meter.pad(&mut slots, (self.slots.len() as u64 * 2).max(16), VACANT)?;
        for part in self.slots.chunks(1 << 12) {
            meter.charge_steps(2 * part.len() as u64)?;
            let full = part.iter().filter(|slot| slot.value != VACANT.value);
            full.for_each(|&slot| place(&mut slots, slot));
        }
        meter.free(core::mem::replace(&mut self.slots, slots));
        Ok(())
    }
}

#[inline]
fn place(slots: &mut [Slot], slot: Slot) {
    let mask = slots.len() - 1;
    let mut at = slot.hash as usize & mask;
    while slots[at].value != VACANT.value {
        at = (at + 1) & mask;
    }
    slots[at] = slot;
}
