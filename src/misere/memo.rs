//! The exact search of a game tree, depth first, which solves each position once.

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use super::map::{Map, mix};
use super::positions::{Board, Runs, Winners};
use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::rule::{Rest, Rule};

/// The steps for a lookup, which is likely to miss the processor's cache.
const LOOKUP: usize = 16;

/// How many steps the table of single heaps may take for each step of the search.
const TABLE_SHARE: u64 = 64;

/// What is known of one rule's positions. Every call must pass that same rule.
#[derive(Clone, Default)]
pub(crate) struct Memo {
    outcomes: Winners,
    /// Who wins each single heap from 0, filled upward until a split gets in the way.
    table: Vec<bool>,
    table_is_blocked: bool,
    /// From the hash of a heap to its place in `ends`.
    listed: Map,
    /// Where each listed heap's options end in `options`. The next heap's start there.
    ends: Vec<usize>,
    options: Vec<Rest>,
    has_split: bool,
    /// A bit for each heap below `probed`, set if it has no move. Positions leave those out.
    dead: u64,
    probed: u64,
}

/// A position on the path from the root, and the option of it that is being tried.
struct Frame {
    /// The run of the board that is moved in, and its heap.
    run: usize,
    heap: u64,
    /// The option being tried, and the rest of that heap's.
    options: Range<usize>,
}

/// The working space of one call.
#[derive(Default)]
struct Descent {
    board: Board,
    path: Vec<Frame>,
    /// The meter's count of steps at the start, and how many since then went on the table.
    start: u64,
    on_table: u64,
    /// Whether there is room for a table up to the largest heap.
    has_table: bool,
}

impl Memo {
    /// Whether the player to move wins, without a search of every option.
    #[cfg(test)]
    pub(crate) fn wins(
        &mut self,
        rule: &Rule,
        heaps: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        Turn::endless(meter).keeping(self, Self::bytes, |memo, turn| {
            let mut search = memo.set_up(rule, heaps, turn)?;
            memo.search(rule, &mut search, turn)
        })
    }

    /// Makes the position and all of its options [`known`](Self::known). An error loses none of
    /// the positions solved so far.
    pub(crate) fn settle(
        &mut self,
        rule: &Rule,
        heaps: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.settle_in(rule, heaps, &mut Turn::endless(meter))
    }

    /// Whether the player to move wins, if that is known: in `heaps`, or after the heap at an
    /// index becomes a rest.
    pub(crate) fn known(&self, heaps: &[u64], change: Option<(usize, Rest)>) -> Option<bool> {
        let (before, after, rest) = match change {
            Some((index, rest)) => (heaps.get(..index)?, heaps[index..].get(1..)?, rest),
            None => (heaps, &[][..], Rest::NOTHING),
        };
        let parts = [rest.smaller(), rest.larger()];
        let all = || before.iter().chain(after).chain(&parts).map(|&heap| self.alive(heap));
        let len = all().filter(|&heap| heap > 0).count() as u64;
        if let Some(wins) = all().max().filter(|_| len <= 1).and_then(|heap| self.tabled(heap)) {
            return Some(wins);
        }
        self.outcomes.get(all().map(mix).fold(0, u64::wrapping_add), |mut runs| {
            let matched = runs.try_fold(0, |matched, run| {
                let count = all().filter(|&heap| heap == run.heap).count() as u64;
                (count == run.count).then_some(matched + count)
            });
            matched == Some(len)
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        Ok(Self {
            outcomes: self.outcomes.try_clone(meter)?,
            table: meter.copy(&self.table)?,
            listed: self.listed.try_clone(meter)?,
            ends: meter.copy(&self.ends)?,
            options: meter.copy(&self.options)?,
            ..*self
        })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        let options = self.listed.bytes() + bytes(&self.ends) + bytes(&self.options);
        self.outcomes.bytes() + bytes(&self.table) + options
    }

    /// Whether the search has met a move that leaves two heaps.
    pub(super) fn has_split(&self) -> bool {
        self.has_split || self.table_is_blocked
    }

    pub(super) fn settle_in(
        &mut self,
        rule: &Rule,
        heaps: &[u64],
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        turn.keeping(self, Self::bytes, |memo, turn| {
            let search = &mut memo.set_up(rule, heaps, turn)?;
            memo.search(rule, search, turn)?;
            for run in 0..search.board.runs().len() {
                let heap = search.board.runs()[run].heap;
                for option in memo.list(rule, heap, turn)? {
                    let rest = memo.options[option];
                    search.board.make(heap, rest, turn.meter)?;
                    memo.search(rule, search, turn)?;
                    search.board.undo(heap, rest, turn.meter)?;
                }
            }
            Ok(())
        })
    }

    /// Makes each single heap up to `last` [`known`](Self::known).
    pub(super) fn settle_single_heaps(
        &mut self,
        rule: &Rule,
        last: u64,
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        while self.table.len() as u64 <= last {
            turn.keeping(self, Self::bytes, |memo, turn| -> Result<()> {
                let heap = memo.table.len();
                let search = &mut memo.set_up(rule, &[heap as u64], turn)?;
                let wins = memo.search(rule, search, turn)?;
                if memo.table.len() == heap {
                    turn.meter.push(&mut memo.table, wins)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn set_up(&mut self, rule: &Rule, heaps: &[u64], turn: &mut Turn<'_, '_>) -> Result<Descent> {
        let mut search = Descent { start: turn.meter.steps(), ..Descent::default() };
        for &heap in heaps {
            // No position so far holds a heap this large, so none is stored in another form.
            while self.probed <= heap.min(63) {
                let moves = turn.visit(rule, self.probed, |_, _| Ok(Break(())))?;
                self.dead |= u64::from(!moves) << self.probed;
                self.probed += 1;
            }
            turn.charge(4 + search.board.runs().len() / 4)?;
            search.board.add(self.alive(heap), turn.meter)?;
        }
        // As the table doubles, it may come to twice the size that it needs.
        let room = turn.meter.spare_memory() / 2 + self.table.capacity() as u64;
        search.has_table = search.board.runs().first().is_some_and(|run| run.heap <= room);
        Ok(search)
    }

    /// Whether the player to move wins on the board, which it leaves as it was.
    fn search(
        &mut self,
        rule: &Rule,
        search: &mut Descent,
        turn: &mut Turn<'_, '_>,
    ) -> Result<bool> {
        loop {
            let Some(mut wins) = self.enter(rule, search, turn)? else {
                continue;
            };
            // Go back up, as far as a position that has another option to try.
            let board = &mut search.board;
            loop {
                let Some(frame) = search.path.last_mut() else {
                    return Ok(wins);
                };
                turn.charge(LOOKUP + board.runs().len())?;
                board.undo(frame.heap, self.options[frame.options.start], turn.meter)?;
                frame.options.start += 1;
                if wins && self.try_option(rule, frame, board, turn)? {
                    break;
                }
                wins = !wins;
                self.outcomes.insert(board, wins, turn)?;
                search.path.pop();
            }
        }
    }

    /// Gives the outcome on the board if that takes no search, or else makes the first move.
    fn enter(
        &mut self,
        rule: &Rule,
        search: &mut Descent,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Option<bool>> {
        if let Some(heap) = search.board.single().filter(|_| search.has_table) {
            self.fill_table(rule, heap, search, turn)?;
        }
        let board = &mut search.board;
        turn.charge(LOOKUP + board.runs().len())?;
        if let Some(wins) = self.look_up(board) {
            return Ok(Some(wins));
        }
        if !self.has_known_win(rule, board, turn)? {
            let heap = board.runs()[0].heap;
            let mut frame = Frame { run: 0, heap, options: self.list(rule, heap, turn)? };
            if self.try_option(rule, &mut frame, board, turn)? {
                turn.meter.push(&mut search.path, frame)?;
                return Ok(None);
            }
        }
        // There is a move to a loss, or there is no move.
        self.outcomes.insert(board, true, turn)?;
        Ok(Some(true))
    }

    /// Makes the move that `frame` has come to, unless it has tried them all.
    fn try_option(
        &mut self,
        rule: &Rule,
        frame: &mut Frame,
        board: &mut Board,
        turn: &mut Turn<'_, '_>,
    ) -> Result<bool> {
        while frame.options.is_empty() {
            let Some(next) = board.runs().get(frame.run + 1) else {
                return Ok(false);
            };
            let options = self.list(rule, next.heap, turn)?;
            *frame = Frame { run: frame.run + 1, heap: next.heap, options };
        }
        board.make(frame.heap, self.options[frame.options.start], turn.meter)?;
        Ok(true)
    }

    /// Whether some move is already known to win, which saves a search of those before it.
    fn has_known_win(
        &mut self,
        rule: &Rule,
        board: &mut Board,
        turn: &mut Turn<'_, '_>,
    ) -> Result<bool> {
        for run in 0..board.runs().len() {
            let heap = board.runs()[run].heap;
            for option in self.list(rule, heap, turn)? {
                turn.charge(LOOKUP / 2)?;
                let rest = self.options[option];
                if self.outcomes.may_lose(board.hash_after(heap, rest)) {
                    board.make(heap, rest, turn.meter)?;
                    let known = self.look_up(board);
                    board.undo(heap, rest, turn.meter)?;
                    if known == Some(false) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn look_up(&self, board: &Board) -> Option<bool> {
        let is_board = |runs: Runs<'_>| runs.eq(board.runs().iter().copied());
        let tabled = board.single().and_then(|heap| self.tabled(heap));
        tabled.or_else(|| self.outcomes.get(board.hash(), is_board))
    }

    fn tabled(&self, heap: u64) -> Option<bool> {
        self.table.get(usize::try_from(heap).ok()?).copied().or((heap == 0).then_some(true))
    }

    /// Extends the table toward `heap`, within its share of the steps. A table is far cheaper a
    /// heap than the search, but the search visits only the heaps that play can reach.
    fn fill_table(
        &mut self,
        rule: &Rule,
        heap: u64,
        search: &mut Descent,
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        let on_search = turn.meter.steps() - search.start - search.on_table;
        let share = on_search.saturating_mul(TABLE_SHARE);
        while !self.table_is_blocked && self.table.len() as u64 <= heap && search.on_table < share {
            let (before, table) = (turn.meter.steps(), &self.table[..]);
            // The option that ends the visit: a split, or a heap that loses.
            let mut found = None;
            let moves = turn.visit(rule, table.len() as u64, |rest, _| {
                if rest.smaller() == 0 && table[rest.larger() as usize] {
                    return Ok(Continue(()));
                }
                found = Some(rest);
                Ok(Break(()))
            })?;
            self.table_is_blocked = found.is_some_and(|rest| rest.smaller() > 0);
            if !self.table_is_blocked {
                turn.meter.push(&mut self.table, !moves || found.is_some())?;
                turn.record_progress(self.table.len());
            }
            search.on_table += turn.meter.steps() - before;
        }
        Ok(())
    }

    /// Where the options of `heap` are in `options`. The rule is asked only the first time.
    fn list(&mut self, rule: &Rule, heap: u64, turn: &mut Turn<'_, '_>) -> Result<Range<usize>> {
        let start = |ends: &[usize]| ends.last().copied().unwrap_or(0);
        if let Some(place) = self.listed.find(mix(heap), |_| true) {
            return Ok(start(&self.ends[..place])..self.ends[place]);
        }
        // An error may have left part of a list.
        let (start, place) = (start(&self.ends), self.ends.len());
        self.options.truncate(start);
        turn.visit(rule, heap, |rest, turn| {
            turn.charge(4)?;
            let rest = Rest::two(self.alive(rest.smaller()), self.alive(rest.larger()));
            self.has_split |= rest.smaller() > 0;
            turn.meter.push(&mut self.options, rest).map(Continue)
        })?;
        turn.meter.push(&mut self.ends, self.options.len())?;
        self.listed.insert(mix(heap), place, turn)?;
        Ok(start..self.options.len())
    }

    /// `heap`, or 0 if it is known to have no move.
    fn alive(&self, heap: u64) -> u64 {
        if heap < 64 && self.dead >> heap & 1 == 1 { 0 } else { heap }
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = self.outcomes.len() + self.table.len();
        f.debug_struct("Memo").field("positions", &positions).finish_non_exhaustive()
    }
}
