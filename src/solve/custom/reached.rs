//! Values of a user's rule for only the heaps that play can reach, for a position or one heap.
//!
//! It is memoised recursion without the stack. Moves make heaps smaller, so one pass from the
//! largest heap down finds all that are reached, and one from the smallest up gives their values.
//! Under "leave a half or a third", heap 10¹⁸ reaches about a thousand heaps.
//!
//! That asks the rule twice about each heap, and keeps them in a hash table. A plain table asks
//! once and takes a byte a heap, so it is better where most heaps are reached. The pass down
//! therefore stops where the heaps get dense, and those below are tabulated. Under "leave between
//! the fourth root and the square root", heap 10¹⁰ is looked at alone, above a table of 10⁵.
//!
//! Nothing is thrown away at that point, so the cost has no cliff: it is never much more than that
//! of a table of every heap, and for scattered heaps it goes by their number and not their size.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::Custom;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::solve::up_to;
use crate::table::{Table, TableKind};

#[derive(Clone)]
pub(crate) struct Reached {
    rule: Rule,
    /// The values of all the heaps up to some bound.
    dense: Table,
    /// The values of the larger heaps that are reached.
    sparse: HeapMap,
}

impl Reached {
    pub(crate) fn new(rule: &Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let is_memory = |error: &Error| {
            matches!(error, Error::MemoryLimit { .. } | Error::AllocationFailed { .. })
        };
        let last = heaps.iter().copied().max().unwrap_or(0);
        match meter.scope(&mut (), |(), meter| Self::search(rule, heaps, last, meter)) {
            // A table of every heap may yet fit. If not, its size is not what stopped the search.
            Err(first) if is_memory(&first) => Self::with_table(rule, last, HeapMap::NEW, meter)
                .map_err(|second| if is_memory(&second) { first } else { second }),
            result => result,
        }
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The value of `heap`, if it was worked out.
    pub(crate) fn value(&self, heap: u64) -> Option<u64> {
        if heap <= self.dense.last() { Some(self.dense.entry(heap)) } else { self.sparse.get(heap) }
    }

    fn with_table(rule: &Rule, last: u64, sparse: HeapMap, meter: &mut Meter) -> Result<Self> {
        let (rule, dense) = up_to(rule, TableKind::Values, last, meter)?;
        Ok(Self { rule, dense, sparse })
    }

    fn search(rule: &Rule, heaps: &[u64], last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        let mut frontier = Frontier { found: HeapMap::NEW, unvisited: BinaryHeap::new() };
        for block in heaps.chunks(Meter::STRIDE as usize) {
            block.iter().try_for_each(|&heap| frontier.add(heap, meter))?;
            meter.poll()?;
        }

        // Down: find the options of each heap, until the rest are better tabulated.
        let (mut visited, mut dense_last) = (Vec::new(), 0);
        while let Some(heap) = frontier.unvisited.pop() {
            if is_dense(heap, last, visited.len() as u64, frontier.unvisited.len() as u64) {
                dense_last = heap;
                break;
            }
            meter.push(&mut visited, heap)?;
            rule.visit(heap, meter, |rest, meter| {
                frontier.add(rest.smaller(), meter)?;
                frontier.add(rest.larger(), meter).map(Continue)
            })?;
        }

        // Up: every option of a heap is in the table, or was visited after it.
        let mut this = Self::with_table(rule, dense_last, frontier.found, meter)?;
        let mut custom = Custom::default();
        for &heap in visited.iter().rev() {
            let value = custom.value(rule, heap, |left| this.value(left).unwrap_or(0), meter)?;
            this.sparse.set(heap, value);
        }
        Ok(this)
    }
}

/// Whether to tabulate the heaps `0..=heap`. Of those above it, up to `last`, the pass down has
/// `visited` some. Of those below it, `waiting` are known to be reached.
fn is_dense(heap: u64, last: u64, visited: u64, waiting: u64) -> bool {
    // Each visit is work that a table would not do, and each heap that is skipped is work saved. A
    // 32nd of the table is ventured, since a cluster at the top may be all that there is.
    let skipped = last - heap - visited;
    visited >= skipped / 2 + last / 32 || waiting >= heap / 2
}

/// The heaps that the pass down has found.
struct Frontier {
    found: HeapMap,
    /// Those whose options are still to be found, largest first.
    unvisited: BinaryHeap<u64>,
}

impl Frontier {
    #[inline]
    fn add(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if heap == 0 || self.found.get(heap).is_some() { Ok(()) } else { self.add_new(heap, meter) }
    }

    fn add_new(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if self.unvisited.len() == self.unvisited.capacity() {
            let mut items = core::mem::take(&mut self.unvisited).into_vec();
            meter.make_room(&mut items, 1)?;
            self.unvisited = items.into();
        }
        self.unvisited.push(heap);
        self.found.insert(heap, meter)
    }
}

/// A hash table from heaps to their values, with linear probing, that allocates through the meter.
#[derive(Clone)]
struct HeapMap {
    /// Heaps and values, with heap 0 in a vacant slot. None, or a power of two at most half full.
    slots: Vec<(u64, u64)>,
    len: usize,
}

impl HeapMap {
    const NEW: Self = Self { slots: Vec::new(), len: 0 };

    fn get(&self, heap: u64) -> Option<u64> {
        let &(found, value) = self.slots.get(slot_of(&self.slots, heap)?)?;
        (found == heap).then_some(value)
    }

    /// Sets the value of a heap, for which there is room.
    fn set(&mut self, heap: u64, value: u64) {
        if let Some(slot) = slot_of(&self.slots, heap) {
            self.slots[slot] = (heap, value);
        }
    }

    /// Adds a new heap, with a value of 0 for now.
    fn insert(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        debug_assert!(heap > 0 && self.get(heap).is_none());
        if self.len >= self.slots.len() / 2 {
            meter.scope(&mut self.slots, |slots, meter| -> Result<()> {
                let room = (2 * slots.len() as u64).max(8);
                let mut larger = Self { slots: meter.filled(room, (0, 0))?, len: 0 };
                for block in slots.chunks(Meter::STRIDE as usize) {
                    meter.poll()?;
                    for &(heap, value) in block.iter().filter(|&&(heap, _)| heap > 0) {
                        larger.set(heap, value);
                    }
                }
                *slots = larger.slots;
                Ok(())
            })?;
        }
        self.set(heap, 0);
        self.len += 1;
        Ok(())
    }
}

/// The slot that has `heap`, or the vacant one where it would go. `None` if there are no slots.
fn slot_of(slots: &[(u64, u64)], heap: u64) -> Option<usize> {
    /// An odd number near 2⁶⁴ over the golden ratio.
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = slots.len().checked_ilog2()?;
    // Users pack several numbers into a heap. Two rounds spread a change in any of them.
    let mixed = heap.wrapping_mul(ODD);
    let mut slot = ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> (64 - bits)) as usize;
    while slots[slot].0 != heap && slots[slot].0 != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    Some(slot)
}
