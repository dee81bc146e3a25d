//! Positions as the search sees them: one to make moves in, and a table of those it has solved.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rest;

/// The heaps of one size in a position.
pub(super) struct EqualHeaps {
    pub(super) heap: u64,
    count: u64,
}

/// The heaps of a position, in which moves are made and taken back. A heap of 0 is no heap.
#[derive(Default)]
pub(super) struct Multiset {
    /// From the largest heap down, so that a position has only one form.
    pub(super) sizes: Vec<EqualHeaps>,
    /// The sum of the heaps' hashes, which a move changes in O(1) (as in Zobrist hashing).
    hash: u64,
}

impl Multiset {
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
    pub(super) fn make(&mut self, heap: u64, rest: Rest) {
        self.remove(heap);
        self.add(rest.larger());
        self.add(rest.smaller());
    }

    pub(super) fn undo(&mut self, heap: u64, rest: Rest) {
        self.remove(rest.smaller());
        self.remove(rest.larger());
        self.add(heap);
    }

    pub(super) fn add(&mut self, heap: u64) {
        if heap == 0 {
            return;
        }
        let index = self.sizes.partition_point(|size| size.heap > heap);
        match self.sizes.get_mut(index) {
            Some(size) if size.heap == heap => size.count += 1,
            _ => self.sizes.insert(index, EqualHeaps { heap, count: 1 }),
        }
        self.hash = self.hash.wrapping_add(mix(heap));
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

    /// Gives `take` the position as it is stored: heap, count, heap, count, …, 0. The numbers are
    /// in LEB128: a byte for every seven bits, from the lowest, with the top bit set on all but the
    /// last. So no key starts with another, and a size takes at most 20 bytes.
    fn write_key(&self, mut take: impl FnMut(u8)) {
        for size in &self.sizes {
            for mut number in [size.heap, size.count] {
                while number >= 0x80 {
                    take(number as u8 | 0x80);
                    number >>= 7;
                }
                take(number as u8);
            }
        }
        take(0);
    }
}

/// The hash of a heap. No two heaps share one, and that of 0 is 0.
fn mix(heap: u64) -> u64 {
    // An odd number near 2⁶⁴ over the golden ratio.
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = (heap ^ heap >> 32).wrapping_mul(ODD);
    let hash = (hash ^ hash >> 29).wrapping_mul(ODD);
    hash ^ hash >> 32
}

/// Who wins each position that has been solved. Positions are stored whole, so two that share a
/// hash are never confused.
#[derive(Clone, Debug, Default)]
pub(super) struct TranspositionTable {
    winning: HashTable<StoredPosition>,
    losing: HashTable<StoredPosition>,
    /// The [key](Multiset::write_key) of each position, one after another.
    keys: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct StoredPosition {
    hash: u64,
    /// Where its key starts.
    start: usize,
}

impl TranspositionTable {
    /// Whether `position` wins.
    pub(super) fn get(&self, position: &Multiset) -> Option<bool> {
        let has_its_key = |stored: &StoredPosition| {
            let (mut key, mut is_same) = (self.keys[stored.start..].iter(), true);
            position.write_key(|byte| is_same &= key.next() == Some(&byte));
            is_same
        };
        let is_in = |table: &HashTable<_>| table.find(position.hash, has_its_key).is_some();
        if is_in(&self.winning) { Some(true) } else { is_in(&self.losing).then_some(false) }
    }

    /// False only if no position with this hash is known to lose.
    pub(super) fn may_lose(&self, hash: u64) -> bool {
        self.losing.find(hash, |stored| stored.hash == hash).is_some()
    }

    pub(super) fn insert(
        &mut self,
        position: &Multiset,
        wins: bool,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let table = if wins { &mut self.winning } else { &mut self.losing };
        let hash_of = |stored: &StoredPosition| stored.hash;
        meter.make_room_in_table(table, hash_of)?;
        meter.make_room(&mut self.keys, 20 * position.sizes.len() as u64 + 1)?;
        let stored = StoredPosition { hash: position.hash, start: self.keys.len() };
        table.insert_unique(stored.hash, stored, hash_of);
        position.write_key(|byte| self.keys.push(byte));
        Ok(())
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.winning.allocation_size() + self.losing.allocation_size() + self.keys.capacity()
    }
}
