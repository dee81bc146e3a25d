//! Positions as the search sees them: a board to make moves on, and a table of those it has solved.

use alloc::vec::Vec;

use super::map::{Map, mix};
use crate::error::Result;
use crate::limits::{Footprint, Meter};
use crate::rule::Rest;

/// The heaps of one size in a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EqualHeaps {
    pub(super) heap: u64,
    pub(super) count: u64,
}

/// A position that moves are made in and taken back. A heap of 0 is no heap.
#[derive(Default)]
pub(super) struct Board {
    /// From the largest heap down, so that a position has only one form.
    pub(super) sizes: Vec<EqualHeaps>,
    /// The sum of the heaps' hashes, which a move changes in O(1) (as in Zobrist hashing).
    hash: u64,
}

impl Board {
    /// The heap, if there is at most one.
    pub(super) fn single(&self) -> Option<u64> {
        match self.sizes[..] {
            [] => Some(0),
            [EqualHeaps { heap, count: 1 }] => Some(heap),
            _ => None,
        }
    }

    /// The largest heap that is smaller than `heap`.
    pub(super) fn next_below(&self, heap: u64) -> Option<u64> {
        self.sizes.get(self.sizes.partition_point(|size| size.heap >= heap)).map(|size| size.heap)
    }

    /// What the hash would be if `heap` became `rest`.
    pub(super) fn hash_after(&self, heap: u64, rest: Rest) -> u64 {
        let added = mix(rest.smaller()).wrapping_add(mix(rest.larger()));
        self.hash.wrapping_sub(mix(heap)).wrapping_add(added)
    }

    pub(super) fn clear(&mut self) {
        self.sizes.clear();
        self.hash = 0;
    }

    /// Turns `heap` into `rest`.
    pub(super) fn make(&mut self, heap: u64, rest: Rest, meter: &mut Meter<'_>) -> Result<()> {
        self.remove(heap);
        self.add(rest.larger(), meter)?;
        self.add(rest.smaller(), meter)
    }

    pub(super) fn undo(&mut self, heap: u64, rest: Rest, meter: &mut Meter<'_>) -> Result<()> {
        self.remove(rest.smaller());
        self.remove(rest.larger());
        self.add(heap, meter)
    }

    pub(super) fn add(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if heap == 0 {
            return Ok(());
        }
        let index = self.sizes.partition_point(|size| size.heap > heap);
        match self.sizes.get_mut(index) {
            Some(size) if size.heap == heap => size.count += 1,
            _ => {
                meter.make_room(&mut self.sizes, 1)?;
                self.sizes.insert(index, EqualHeaps { heap, count: 1 });
            }
        }
        self.hash = self.hash.wrapping_add(mix(heap));
        Ok(())
    }

    fn remove(&mut self, heap: u64) {
        let Some(index) = self.sizes.iter().position(|size| size.heap == heap) else {
            debug_assert_eq!(heap, 0);
            return;
        };
        self.sizes[index].count -= 1;
        if self.sizes[index].count == 0 {
            self.sizes.remove(index);
        }
        self.hash = self.hash.wrapping_sub(mix(heap));
    }
}

/// Who wins each position that has been solved. Positions are stored whole, so two that share a
/// hash are never confused.
#[derive(Clone, Default)]
pub(super) struct TranspositionTable {
    /// From a position's hash to twice its index in `keys`, plus 1 if it wins.
    map: Map,
    /// Each position as heap, count, heap, count, …, 0. The numbers are in LEB128: a byte for every
    /// seven bits, from the lowest, with the top bit set on all but the last.
    keys: Vec<u8>,
}

impl TranspositionTable {
    pub(super) fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether the position on `board` wins.
    pub(super) fn get(&self, board: &Board) -> Option<bool> {
        self.find(board.hash, |stored| stored.eq(board.sizes.iter().copied()))
    }

    /// Whether the position with this hash wins. `is_it` tells it from others with that hash.
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(StoredHeaps<'_>) -> bool) -> Option<bool> {
        let found = self.map.find(hash, |value| is_it(StoredHeaps(&self.keys[value / 2..])));
        found.map(|value| value % 2 == 1)
    }

    /// False only if no position with this hash is known to lose.
    #[inline]
    pub(super) fn may_lose(&self, hash: u64) -> bool {
        self.map.find(hash, |value| value % 2 == 0).is_some()
    }

    pub(super) fn insert(
        &mut self,
        board: &Board,
        wins: bool,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.map.make_room(meter)?;
        let value = self.keys.len() * 2 + usize::from(wins);
        for size in &board.sizes {
            for mut number in [size.heap, size.count] {
                while number >= 0x80 {
                    meter.push(&mut self.keys, number as u8 | 0x80)?;
                    number >>= 7;
                }
                meter.push(&mut self.keys, number as u8)?;
            }
        }
        meter.push(&mut self.keys, 0)?;
        self.map.insert(board.hash, value);
        Ok(())
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(Self { map: self.map.try_clone(meter)?, keys: meter.copy(&self.keys)? })
    }
}

impl Footprint for TranspositionTable {
    fn bytes(&self) -> u64 {
        self.map.bytes() + self.keys.bytes()
    }
}

/// Reads the heaps of a stored position, from the largest down.
pub(super) struct StoredHeaps<'a>(&'a [u8]);

impl StoredHeaps<'_> {
    fn number(&mut self) -> Option<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let (&byte, rest) = self.0.split_first()?;
            self.0 = rest;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
            shift += 7;
        }
    }
}

impl Iterator for StoredHeaps<'_> {
    type Item = EqualHeaps;

    fn next(&mut self) -> Option<EqualHeaps> {
        let heap = self.number().filter(|&heap| heap > 0)?;
        Some(EqualHeaps { heap, count: self.number()? })
    }
}
