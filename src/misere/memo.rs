//! The search of the misère game tree: depth first, with a transposition table.
//!
//! A position wins if it has no move, or has a move to one that loses. The search tries moves until
//! it finds such a one, and remembers every outcome, so it solves no position twice. In Kayles, say,
//! position 2 1 has the options 1, 1 1 and 2. Position 1 loses, since its one move leaves the other
//! player without any. So 2 1 wins, whatever the other two options do.
//!
//! It costs a lookup for each move of each position that it meets. Where heaps split, those grow
//! like the partitions of the stones, so this is the method for small positions, for rules with no
//! small quotient, and for rules whose play reaches few heaps. Two things speed it up:
//!
//! - While no move splits, single heaps are filled into a plain table, from the smallest up.
//! - Before it goes down from a position, it looks for a move that is already known to win (the
//!   enhanced transposition cutoff). For 0.652 and 0.664 that nearly halves the time.

use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use hashbrown::HashMap;

use super::positions::{Multiset, TranspositionTable};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Rest, Rule};

/// The steps for a lookup, which is likely to miss the processor's cache.
const LOOKUP: u64 = 16;

/// How many steps the table of single heaps may take for each step of the search.
const TABLE_SHARE: u64 = 64;

/// What is known of one rule's positions. Every call must pass that same rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    solved: TranspositionTable,
    /// Who wins each single heap from 0.
    single_heaps: Vec<bool>,
    /// Whether `single_heaps` has come to a heap that depends on a split, and so takes a search.
    table_is_blocked: bool,

    /// The options of each heap that the search has moved in, a list after a list.
    options: Vec<Rest>,
    /// Where the list of each of those heaps is.
    lists: HashMap<u64, Range<usize>>,
    /// Whether any of `options` leaves two heaps.
    lists_a_split: bool,

    /// A bit for each heap below `probed`, which is at most 64, set if the heap has no move.
    /// Positions leave those heaps out, so that more of them are the same.
    dead: u64,
    probed: u64,
}

impl Memo {
    /// Makes the position and all of its options [`known`](Self::known). An error loses none of
    /// the positions solved so far.
    pub(crate) fn settle(
        &mut self,
        rule: &Rule,
        heaps: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut search = TreeSearch::new(self, rule, meter);
        search.set_position(heaps)?;
        search.wins()?;
        for index in 0..search.position.sizes.len() {
            let heap = search.position.sizes[index].heap;
            for option in search.options_of(heap)? {
                let rest = search.memo.options[option];
                search.position.make(heap, rest);
                search.wins()?;
                search.position.undo(heap, rest);
            }
        }
        Ok(())
    }

    /// Makes each [`single_heap`](Self::single_heap) up to `last` known.
    pub(super) fn settle_single_heaps(
        &mut self,
        rule: &Rule,
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut search = TreeSearch::new(self, rule, meter);
        while search.memo.single_heaps.len() as u64 <= last {
            if search.memo.table_is_blocked {
                search.set_position(&[search.memo.single_heaps.len() as u64])?;
                let wins = search.wins()?;
                search.push_single_heap(wins)?;
            } else {
                search.tabulate_next_heap()?;
            }
        }
        Ok(())
    }

    /// Whether the player to move wins, if that is known: in `heaps`, or after the heap at an
    /// index becomes a rest.
    pub(crate) fn known(&self, heaps: &[u64], change: Option<(usize, Rest)>) -> Option<bool> {
        let mut position = Multiset::default();
        heaps.iter().for_each(|&heap| position.add(self.alive(heap)));
        if let Some((index, rest)) = change {
            position.make(self.alive(*heaps.get(index)?), self.alive_parts(rest));
        }
        self.look_up(&position)
    }

    fn look_up(&self, position: &Multiset) -> Option<bool> {
        let single = position.single().and_then(|heap| self.single_heap(heap));
        single.or_else(|| self.solved.get(position))
    }

    /// Whether `heap` wins on its own, if the table of single heaps has it.
    pub(super) fn single_heap(&self, heap: u64) -> Option<bool> {
        self.single_heaps.get(usize::try_from(heap).ok()?).copied().or((heap == 0).then_some(true))
    }

    /// Whether the search has met a move that leaves two heaps.
    pub(super) fn has_split(&self) -> bool {
        self.lists_a_split || self.table_is_blocked
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let lists = self.options.capacity() * size_of::<Rest>() + self.lists.allocation_size();
        (self.solved.bytes() + self.single_heaps.capacity() + lists) as u64
    }

    /// `heap`, or 0 if it is known to have no move.
    fn alive(&self, heap: u64) -> u64 {
        if heap < 64 && self.dead >> heap & 1 == 1 { 0 } else { heap }
    }

    fn alive_parts(&self, rest: Rest) -> Rest {
        Rest::two(self.alive(rest.smaller()), self.alive(rest.larger()))
    }
}

/// A move on the path from the root to the current position.
struct PathMove {
    /// The heap that it is made in. Heaps are tried from the largest down.
    heap: u64,
    /// Its index in `Memo::options`.
    option: usize,
}

/// The driver of one call. An error ends it, and only the memo is left.
struct TreeSearch<'a, 'w> {
    memo: &'a mut Memo,
    rule: &'a Rule,
    meter: &'a mut Meter<'w>,
    position: Multiset,
    /// The stack of the search, which can be far deeper than the processor's.
    path: Vec<PathMove>,
    /// Whether there is room for a table of single heaps up to the largest.
    table_fits: bool,
    /// The meter's count of steps at the start, and how many since then went on that table.
    first_step: u64,
    table_steps: u64,
    /// The progress at the start. The quotient may be further on, and it must not go back.
    reached: u64,
}

impl<'a, 'w> TreeSearch<'a, 'w> {
    fn new(memo: &'a mut Memo, rule: &'a Rule, meter: &'a mut Meter<'w>) -> Self {
        Self {
            position: Multiset::default(),
            path: Vec::new(),
            table_fits: false,
            first_step: meter.steps(),
            table_steps: 0,
            reached: meter.usage().heaps(),
            memo,
            rule,
            meter,
        }
    }

    fn set_position(&mut self, heaps: &[u64]) -> Result<()> {
        let (memo, position) = (&mut *self.memo, &mut self.position);
        position.clear();
        for &heap in heaps {
            // No position so far has a heap this large, so none is stored with a dead one in it.
            while memo.probed <= heap.min(63) {
                let options = self.rule.visit(memo.probed, self.meter, |_, _| Ok(Break(())))?;
                memo.dead |= u64::from(options == 0) << memo.probed;
                memo.probed += 1;
            }
            self.meter.charge_steps(4 + position.sizes.len() as u64 / 4)?;
            self.meter.make_room(&mut position.sizes, 1)?;
            position.add(memo.alive(heap));
        }
        // As the table doubles, it may come to twice the size that it needs.
        let room = self.meter.spare_memory() / 2 + memo.single_heaps.capacity() as u64;
        self.table_fits = position.sizes.first().is_some_and(|largest| largest.heap <= room);
        Ok(())
    }

    /// Whether the player to move wins the current position, which it leaves as it was.
    fn wins(&mut self) -> Result<bool> {
        loop {
            // Go down, as far as a position whose outcome takes no search.
            let Some(mut wins) = self.outcome_or_first_move()? else {
                continue;
            };
            // Go back up, as far as a position that has another move to try.
            loop {
                let Some(PathMove { heap, option }) = self.path.pop() else {
                    return Ok(wins);
                };
                self.meter.charge_steps(LOOKUP + self.position.sizes.len() as u64)?;
                self.position.undo(heap, self.memo.options[option]);
                // A move to a position that wins is no good.
                if wins && self.try_move(heap, option + 1)? {
                    break;
                }
                // Either this move leads to a loss, or every move leads to a win.
                wins = !wins;
                self.memo.solved.insert(&self.position, wins, self.meter)?;
            }
        }
    }

    /// Gives the outcome of the position if that takes no search, or else makes the first move.
    fn outcome_or_first_move(&mut self) -> Result<Option<bool>> {
        // No move from here adds more sizes than this.
        self.meter.make_room(&mut self.position.sizes, 2)?;
        if let Some(heap) = self.position.single().filter(|_| self.table_fits) {
            self.tabulate_toward(heap)?;
        }
        self.meter.charge_steps(LOOKUP + self.position.sizes.len() as u64)?;
        if let Some(wins) = self.memo.look_up(&self.position) {
            return Ok(Some(wins));
        }
        // The position is not empty, since the lookup knows that one.
        if !self.has_known_win()? && self.try_move(self.position.sizes[0].heap, 0)? {
            return Ok(None);
        }
        // There is a move to a loss, or there is no move.
        self.memo.solved.insert(&self.position, true, self.meter)?;
        Ok(Some(true))
    }

    /// Makes the first move of `heap` with an index of `from` or more, or else the first move of a
    /// smaller heap, and puts it on the path. False if none is left.
    fn try_move(&mut self, mut heap: u64, from: usize) -> Result<bool> {
        let mut options = self.options_of(heap)?;
        options.start = options.start.max(from);
        while options.is_empty() {
            let Some(smaller) = self.position.next_below(heap) else {
                return Ok(false);
            };
            (heap, options) = (smaller, self.options_of(smaller)?);
        }
        self.position.make(heap, self.memo.options[options.start]);
        self.meter.push(&mut self.path, PathMove { heap, option: options.start })?;
        Ok(true)
    }

    /// Whether some move is already known to win, which saves a search of those before it.
    fn has_known_win(&mut self) -> Result<bool> {
        for index in 0..self.position.sizes.len() {
            let heap = self.position.sizes[index].heap;
            for option in self.options_of(heap)? {
                self.meter.charge_steps(LOOKUP / 2)?;
                // The hash alone rules out most moves, without making them.
                let rest = self.memo.options[option];
                if self.memo.solved.may_lose(self.position.hash_after(heap, rest)) {
                    self.position.make(heap, rest);
                    let known = self.memo.look_up(&self.position);
                    self.position.undo(heap, rest);
                    if known == Some(false) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Where the options of `heap` are in `Memo::options`. The rule is asked only the first time.
    fn options_of(&mut self, heap: u64) -> Result<Range<usize>> {
        let memo = &mut *self.memo;
        if let Some(list) = memo.lists.get(&heap) {
            return Ok(list.clone());
        }
        let start = memo.options.len();
        self.meter.make_room_in_map(&mut memo.lists)?;
        let listed = self.rule.visit(heap, self.meter, |rest, meter| {
            meter.charge_steps(4)?;
            let rest = memo.alive_parts(rest);
            memo.lists_a_split |= rest.is_split();
            meter.push(&mut memo.options, rest).map(Continue)
        });
        listed.inspect_err(|_| memo.options.truncate(start))?;
        memo.lists.insert(heap, start..memo.options.len());
        Ok(start..memo.options.len())
    }

    /// Extends the table of single heaps toward `heap`, within its share of the steps. A table is
    /// much cheaper a heap than the search, but the search visits only the heaps that play reaches.
    fn tabulate_toward(&mut self, heap: u64) -> Result<()> {
        let search_steps = self.meter.steps() - self.first_step - self.table_steps;
        while !self.memo.table_is_blocked
            && self.memo.single_heaps.len() as u64 <= heap
            && self.table_steps < search_steps.saturating_mul(TABLE_SHARE)
        {
            let before = self.meter.steps();
            self.tabulate_next_heap()?;
            self.table_steps += self.meter.steps() - before;
        }
        Ok(())
    }

    /// Adds a heap to the table of single heaps, or finds that a split blocks it.
    fn tabulate_next_heap(&mut self) -> Result<()> {
        let table = &self.memo.single_heaps[..];
        // The option that ends the visit: a split, or a heap that loses.
        let mut stopped_at = None;
        let options = self.rule.visit(table.len() as u64, self.meter, |rest, _| {
            if rest.smaller() == 0 && table[rest.larger() as usize] {
                return Ok(Continue(()));
            }
            stopped_at = Some(rest);
            Ok(Break(()))
        })?;
        self.memo.table_is_blocked = stopped_at.is_some_and(|rest| rest.smaller() > 0);
        if self.memo.table_is_blocked {
            return Ok(());
        }
        self.push_single_heap(options == 0 || stopped_at.is_some())
    }

    fn push_single_heap(&mut self, wins: bool) -> Result<()> {
        self.meter.push(&mut self.memo.single_heaps, wins)?;
        self.meter.record_progress(self.reached.max(self.memo.single_heaps.len() as u64));
        Ok(())
    }
}

impl Drop for TreeSearch<'_, '_> {
    fn drop(&mut self) {
        self.meter.release(core::mem::take(&mut self.path));
        self.meter.release(core::mem::take(&mut self.position.sizes));
    }
}
