//! A hash table that allocates through the meter, and leaves the keys to its user.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::{Footprint, Meter};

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

/// Values below `usize::MAX` by their hash, with open addressing and linear probing. Several may share a hash.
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

    /// Makes room for one more value.
    #[inline]
    pub(super) fn make_room(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        if self.is_full() { meter.scope(&mut self.slots, double) } else { Ok(()) }
    }

    /// Adds a value, after [`make_room`](Self::make_room).
    #[inline]
    pub(super) fn insert(&mut self, hash: u64, value: usize) {
        debug_assert!(!self.is_full() && value != VACANT.value);
        place(&mut self.slots, Slot { hash, value });
        self.len += 1;
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(Self { slots: meter.copy(&self.slots)?, len: self.len })
    }

    fn is_full(&self) -> bool {
        self.len >= self.slots.len() / 4 * 3
    }
}

impl Footprint for Map {
    fn bytes(&self) -> u64 {
        self.slots.bytes()
    }
}

/// Moves the values to twice as many slots. An error leaves them where they were.
#[cold]
fn double(slots: &mut Vec<Slot>, meter: &mut Meter<'_>) -> Result<()> {
    // Half of this would be wasted, so it does not start unless the budget allows all of it.
    meter.foresee_steps(slots.len() as u64 * 5 / 2)?;
    let mut larger = meter.filled((slots.len() as u64 * 2).max(16), VACANT)?;
    for block in slots.chunks(1 << 12) {
        meter.charge_steps(2 * block.len() as u64)?;
        for &slot in block.iter().filter(|slot| slot.value != VACANT.value) {
            place(&mut larger, slot);
        }
    }
    *slots = larger;
    Ok(())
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
