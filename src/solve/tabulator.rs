//! Grows a plain table, and now and then tries to prove its tail.
//!
//! Nothing tells beforehand how long a table a proof needs. So the table grows in rounds, and each
//! piece of work is one of two things: a try at a proof if one is due, or else more entries.
//!
//! For 1,8,31,38,39, whose period needs 11,853 heaps, the first try is at 103 heaps. The table then
//! grows by half between tries, so all of them together read it about three times.

use super::cells;
use super::engine::Engine;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Entries, TableKind, Tail};

/// The moves of a sequence are read ahead by the table's length, and by at least this many heaps.
const READ_AHEAD: u64 = 1 << 16;
/// The steps that are spent at the start on reading a sequence all the way to the bound.
const FIRST_READ: u64 = 1 << 12;

/// What the work is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The heaps up to this one. Work that is known not to get there is refused at once.
    Table(u64),
    /// Every heap, by a theorem.
    Proof,
    /// As many heaps as the limits allow: a [`Search`](crate::Search).
    Open,
}

impl Goal {
    /// The last heap that may be asked about.
    pub(super) fn bound(self) -> u64 {
        match self {
            Self::Table(last) => last,
            Self::Proof | Self::Open => u64::MAX,
        }
    }

    /// The most entries that may be needed. No table reaches 2⁶⁴ of them, so stopping one short
    /// changes only the figure in an error.
    fn len(self) -> u64 {
        self.bound().saturating_add(1)
    }
}

pub(super) struct Tabulator {
    engine: Engine,
    goal: Goal,
    /// The entries that the table has room for: the end of this round.
    capacity: u64,
    /// The length of the table at the last try at a proof, or 0 before the first.
    tried: u64,
    /// The steps that the entries have taken, without the proofs.
    spent: u64,
}

impl Tabulator {
    pub(super) fn new(
        rule: &mut Rule,
        kind: TableKind,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        if let (Goal::Table(last), Rule::Sequence(_)) = (goal, &*rule) {
            // With all its moves known, a sequence is a finite set, and a period may end it early.
            meter.within_budget(FIRST_READ, |meter| rule.read_through(last, meter))?;
        }
        Ok(Self { engine: Engine::new(rule, kind, meter)?, goal, capacity: 0, tried: 0, spent: 0 })
    }

    /// Does the next piece of work toward heap `until`, and gives the tail if that proves it.
    pub(super) fn do_next_piece(
        &mut self,
        rule: &mut Rule,
        entries: &mut Entries,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tail>> {
        let (len, bound) = (entries.last().map_or(0, |last| last + 1), self.goal.bound());
        let next_try = self.next_try(rule);
        // A full table is tried before it grows, since there may be no room for more.
        let is_full = self.tried > 0 && len >= self.capacity;
        if len > self.tried && next_try.is_some_and(|next_try| is_full || len >= next_try) {
            let tail = self.engine.prove(rule, bound, entries, meter)?;
            self.tried = len;
            return Ok(tail);
        }
        let stop = next_try.unwrap_or(u64::MAX).min(until.saturating_add(1));
        match self.add_entries(rule, entries, len, stop, meter) {
            // Working space that only saves time gives way, and the piece is done again.
            Err(Error::MemoryLimit { .. }) if self.engine.give_up_spare_memory(meter) => Ok(None),
            result => result.map(|()| None),
        }
    }

    /// The length at which a proof is next worth a try, if a theorem covers the rule.
    fn next_try(&self, rule: &Rule) -> Option<u64> {
        self.engine.next_try(rule, self.goal.bound(), self.tried)
    }

    /// Extends the `len` entries toward `stop`, as far as there is room and the moves are known.
    fn add_entries(
        &mut self,
        rule: &mut Rule,
        entries: &mut Entries,
        len: u64,
        mut stop: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if len >= self.capacity {
            let capacity = match (self.capacity, self.goal) {
                (0, Goal::Table(_) | Goal::Proof) => self.first_capacity(rule, entries, meter)?,
                _ => len + self.growth(entries, len, meter),
            };
            cells::reserve(entries, capacity, meter)?;
            self.capacity = capacity;
        }
        stop = stop.min(self.capacity);
        if rule.known() < self.goal.bound() {
            stop = stop.min(len + len.max(READ_AHEAD));
            // Outcomes come in whole words, and so may go 63 heaps further.
            rule.read_through((stop + 63).min(self.goal.bound()), meter)?;
        }
        if len == 1 && matches!((self.goal, &*rule), (Goal::Table(_), Rule::Sequence(_))) {
            self.refuse_hopeless_values(rule, meter)?;
        }
        let before = meter.steps();
        let result = self.engine.extend(rule, entries, stop, self.capacity, meter);
        self.spent = self.spent.saturating_add(meter.steps() - before);
        result
    }

    /// The fewest entries that can reach the goal: as far as the first try at a proof, or all.
    fn least_len(&self, rule: &Rule) -> u64 {
        self.next_try(rule).unwrap_or(u64::MAX).min(self.goal.len())
    }

    /// The room to start with. Asking for all that is sure to be needed refuses a hopeless table
    /// before any work.
    fn first_capacity(&self, rule: &Rule, entries: &Entries, meter: &Meter<'_>) -> Result<u64> {
        let (least, all) = (self.least_len(rule), self.goal.len());
        let is_user_sequence = matches!(rule, Rule::Sequence(moves) if !moves.is_named());
        if is_user_sequence && rule.known() < self.goal.bound() {
            // It may yet end, and then need only a short table.
            let heaps_in_four_bytes = cells::heaps_in(entries, 4);
            meter.foresee_memory(least / heaps_in_four_bytes * 4)?;
            return Ok(least.min(64));
        }
        let is_roomy = all <= cells::heaps_in(entries, meter.spare_memory() / 4);
        Ok(if is_roomy && is_nearly(least, all) { all } else { least })
    }

    /// How many entries to make room for, past `len`.
    ///
    /// A try at a proof reads the whole table, and heaps past a proof are wasted. With s steps a
    /// heap, growing by about 2/√s of the table keeps the sum of the two least. That is held between
    /// a sixteenth and a half. It is less near the memory limit, and more for a very short table or
    /// where it would stop just short of the goal.
    fn growth(&self, entries: &Entries, len: u64, meter: &Meter<'_>) -> u64 {
        let left = self.goal.len() - len;
        let parts = (self.spent / len.max(1) / 4).isqrt();
        let share = (len / parts.clamp(2, 16)).max(64);
        let share = if is_nearly(len + share, self.goal.len()) { left } else { share };
        let spare = cells::heaps_in(entries, meter.spare_memory());
        // The last of the memory is used too. With none left, asking for more gives the error.
        let least = if spare > 0 { spare.min(len / 64 + 1) } else { len / 64 + 1 };
        share.min(spare / 8 * 7).max(least).min(left)
    }

    /// Refuses the values of a sequence if its moves alone show that they take too many steps.
    fn refuse_hopeless_values(&self, rule: &mut Rule, meter: &mut Meter<'_>) -> Result<()> {
        if meter.foresee_steps(self.engine.least_steps(rule, self.least_len(rule))).is_ok() {
            return Ok(());
        }
        // The sequence may yet end early, and so let a period cut the table short.
        rule.read_through(self.goal.bound(), meter)?;
        meter.foresee_steps(self.engine.least_steps(rule, self.least_len(rule)))
    }
}

/// Whether a table of `len` is so near `all` that it should have room for all at once. An allocator
/// that copies holds the old table and the new together, so a small last round would double the peak.
fn is_nearly(len: u64, all: u64) -> bool {
    all.saturating_sub(len) <= len / 2
}
