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

use hashbrown::HashMap;

use super::Custom;
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::solve;
use crate::table::{Table, TableKind};

#[derive(Clone)]
pub(crate) struct Reached {
    rule: Rule,
    /// The values of all the heaps up to some bound.
    dense: Table,
    /// The values of the larger heaps that are reached.
    sparse: HashMap<u64, u64>,
}

impl Reached {
    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The value of `heap`, if it was worked out.
    #[inline]
    pub(crate) fn value(&self, heap: u64) -> Option<u64> {
        match heap {
            // It stands for no heap in every option that does not split.
            0 => Some(0),
            _ if heap <= self.dense.last() => Some(self.dense.entry(heap)),
            _ => self.sparse.get(&heap).copied(),
        }
    }

    /// Works out every heap that play can reach from `heaps`.
    pub(crate) fn new(rule: &Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let last = heaps.iter().copied().max().unwrap_or(0);
        let mut frontier = Frontier::default();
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
        let (_, dense) = solve::table(rule, TableKind::Values, Some(dense_last), meter)?;
        let mut this = Self { rule: rule.clone(), dense, sparse: frontier.found };
        let mut custom = Custom::default();
        for &heap in visited.iter().rev() {
            let value = custom.value(rule, heap, |left| this.value(left).unwrap_or(0), meter)?;
            this.sparse.entry(heap).insert(value);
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
#[derive(Default)]
struct Frontier {
    /// Each has the value 0 for now.
    found: HashMap<u64, u64>,
    /// Those whose options are still to be found, largest first.
    unvisited: BinaryHeap<u64>,
}

impl Frontier {
    #[inline]
    fn add(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if heap == 0 || self.found.contains_key(&heap) { Ok(()) } else { self.add_new(heap, meter) }
    }

    #[inline(never)] // Most options have been found before.
    fn add_new(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
        if self.unvisited.len() == self.unvisited.capacity() {
            let mut items = core::mem::take(&mut self.unvisited).into_vec();
            meter.make_room(&mut items, 1)?;
            self.unvisited = items.into();
        }
        self.unvisited.push(heap);
        meter.make_room_in_map(&mut self.found)?;
        self.found.insert(heap, 0);
        Ok(())
    }
}
