//! Positions as the search holds them, and the store of their outcomes.

use alloc::vec::Vec;

use super::map::{Map, mix};
use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rest;

/// Heaps of one size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Equals {
    pub(super) heap: u64,
    pub(super) count: u64,
}

/// A position that moves are made in and taken back. A heap of 0 is no heap.
#[derive(Default)]
pub(super) struct Board {
    /// From the largest heap down.
    runs: Vec<Equals>,
    /// The sum of the heaps' hashes, so it takes no account of their order.
    hash: u64,
}

impl Board {
    pub(super) fn runs(&self) -> &[Equals] {
        &self.runs
    }

    /// The heap, if there is at most one.
    pub(super) fn single(&self) -> Option<u64> {
        match self.runs[..] {
            [] => Some(0),
            [Equals { heap, count: 1 }] => Some(heap),
            _ => None,
        }
    }

    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    pub(super) fn hash_after(&self, heap: u64, rest: Rest) -> u64 {
        let added = mix(rest.smaller()).wrapping_add(mix(rest.larger()));
        self.hash.wrapping_sub(mix(heap)).wrapping_add(added)
    }

    pub(super) fn add(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if heap == 0 {
            return Ok(());
        }
        let at = self.runs.partition_point(|run| run.heap > heap);
        match self.runs.get_mut(at) {
            Some(run) if run.heap == heap => run.count += 1,
            _ => {
                meter.push(&mut self.runs, Equals { heap, count: 1 })?;
                self.runs.pop();
                self.runs.insert(at, Equals { heap, count: 1 });
            }
        }
        self.hash = self.hash.wrapping_add(mix(heap));
        Ok(())
    }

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

    fn remove(&mut self, heap: u64) {
        let Some(at) = self.runs.iter().position(|run| run.heap == heap) else {
            return;
        };
        self.runs[at].count -= 1;
        if self.runs[at].count == 0 {
            self.runs.remove(at);
        }
        self.hash = self.hash.wrapping_sub(mix(heap));
    }
}

/// Who wins each position that has been solved.
#[derive(Clone, Default)]
pub(super) struct Winners {
    /// From a position's hash to twice its place in `keys`, plus 1 if it wins.
    map: Map,
    /// Each position as heap, count, heap, count, …, 0. A number takes a byte for every seven
    /// bits, from the lowest, with the top bit set on all but its last byte.
    keys: Vec<u8>,
}

impl Winners {
    pub(super) fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether the position with this hash wins. `is_it` tells it from others with that hash.
    #[inline]
    pub(super) fn get(&self, hash: u64, mut is_it: impl FnMut(Runs<'_>) -> bool) -> Option<bool> {
        let found = self.map.find(hash, |value| is_it(Runs(&self.keys[value / 2..])));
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
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        let value = self.keys.len() * 2 + usize::from(wins);
        for mut number in board.runs.iter().flat_map(|run| [run.heap, run.count]).chain([0]) {
            while number >= 0x80 {
                turn.meter.push(&mut self.keys, number as u8 | 0x80)?;
                number >>= 7;
            }
            turn.meter.push(&mut self.keys, number as u8)?;
        }
        self.map.insert(board.hash, value, turn)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.map.bytes() + bytes(&self.keys)
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(Self { map: self.map.try_clone(meter)?, keys: meter.copy(&self.keys)? })
    }
}

/// The runs of a stored position.
pub(super) struct Runs<'a>(&'a [u8]);

impl Runs<'_> {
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

impl Iterator for Runs<'_> {
    type Item = Equals;

    fn next(&mut self) -> Option<Equals> {
        let heap = self.number().filter(|&heap| heap > 0)?;
        Some(Equals { heap, count: self.number()? })
    }
}
