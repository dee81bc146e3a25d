//! How far a plain table grows at a time, and when a proof of its period is tried.
//!
//! Nothing tells beforehand how long a table a proof needs. So the table grows in *rounds*: it gets
//! room for more entries, and a method fills that room. A subtraction game gets a try at a proof
//! after each round. An octal game, whose entries cost more, gets its tries more often.
//!
//! For 1,8,31,38,39, whose period needs 11,853 heaps, the first try is at 103 heaps. The table then
//! grows by half between tries, so all of them together read it about three times.

use alloc::vec::Vec;

use super::driver::Goal;
use super::octal;
use super::subtraction::{SetValues, moves_of, window};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::TableKind;

/// The moves of a sequence are read ahead by the table's length, and by at least this many heaps.
const READ_AHEAD: u64 = 1 << 16;

/// The size of a plain table.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    kind: TableKind,
    /// The entries that it has, and has room for.
    len: u64,
    capacity: u64,
    /// The entries that take eight bytes.
    entries_a_word: u64,
}

impl Extent {
    /// Each item is 64 outcomes, or one value.
    pub(super) fn of<T>(items: &Vec<T>, kind: TableKind) -> Self {
        let each = if kind == TableKind::Outcomes { 64 } else { 1 };
        let [len, capacity, entries_a_word] =
            [items.len(), items.capacity(), 8 / size_of::<T>()].map(|count| count as u64 * each);
        Self { kind, len, capacity, entries_a_word }
    }
}

/// The next piece of work on a plain table.
pub(super) enum Task {
    /// Try to prove a period. It comes only where a theorem covers the rule.
    Prove,
    /// Make room for `capacity` entries in all, and work them out up to `len`.
    Extend { len: u64, capacity: u64 },
}

#[derive(Default)]
pub(super) struct Rounds {
    goal: Goal,
    /// The length of the table at the last try at a proof, or 0 before the first.
    tried: u64,
    /// The steps that the table has taken.
    steps: u64,
}

impl Rounds {
    pub(super) fn new(goal: Goal) -> Self {
        Self { goal, tried: 0, steps: 0 }
    }

    pub(super) fn record_steps(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps);
    }

    /// Notes that a try at a proof has run to its end.
    pub(super) fn record_try(&mut self, table: Extent) {
        self.tried = table.len;
    }

    /// A try at a proof if one is due, and else more entries toward heap `until`. It reads the
    /// moves that those need.
    pub(super) fn next_task(
        &self,
        rule: &mut Rule,
        mut table: Extent,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Task> {
        if table.len > self.tried && table.len >= self.next_try(rule, table) {
            return Ok(Task::Prove);
        }
        if table.len <= 1 && matches!((self.goal, &*rule), (Goal::Table(_), Rule::Sequence(_))) {
            self.refuse_hopeless_sequence(rule, table, meter)?;
        }
        if table.len == table.capacity {
            table.capacity = self.next_capacity(rule, table, meter);
        }
        let mut len = table.capacity.min(self.next_try(rule, table)).min(until.saturating_add(1));
        if rule.known() < self.goal.bound() {
            len = len.min(table.len + table.len.max(READ_AHEAD));
            // Outcomes come in whole words, and so may go 63 heaps further.
            rule.read_through((len + 63).min(self.goal.bound()), meter)?;
        }
        Ok(Task::Extend { len, capacity: table.capacity })
    }

    /// The length at which a proof is next worth a try, or `u64::MAX` if no theorem covers the rule.
    fn next_try(&self, rule: &Rule, table: Extent) -> u64 {
        match rule {
            Rule::Octal(code) if !code.is_unequal() => octal::next_try(self.tried),
            Rule::Octal(_) | Rule::Custom(_) => u64::MAX,
            // A move that is still to be read may break any period.
            _ if rule.known() < self.goal.bound() => u64::MAX,
            _ if self.tried == 0 => {
                window::first_try(&moves_of(rule), table.kind, self.goal.bound())
            }
            _ => table.capacity,
        }
    }

    /// The most entries that may be needed. No table reaches 2⁶⁴ of them, so stopping one short
    /// changes only the figure in an error.
    fn most_needed(&self) -> u64 {
        self.goal.bound().saturating_add(1)
    }

    /// The fewest entries that can reach the goal: as far as the next try at a proof, or all.
    fn least_needed(&self, rule: &Rule, table: Extent) -> u64 {
        self.next_try(rule, table).min(self.most_needed())
    }

    /// The room for the next round of a full table.
    ///
    /// A try at a proof reads the whole table, and heaps past a proof are wasted. With s steps a
    /// heap, growing by about 2/√s of the table keeps the sum of the two least.
    fn next_capacity(&self, rule: &Rule, table: Extent, meter: &Meter<'_>) -> u64 {
        // Asking for all that is sure to be needed refuses a hopeless table before any work. Nothing
        // is sure in a search, or under a user's sequence, which may yet end.
        let may_end = matches!(rule, Rule::Sequence(moves) if !moves.is_named());
        let is_sure = self.goal != Goal::Open && !(may_end && rule.known() < self.goal.bound());
        let least = if is_sure { self.least_needed(rule, table) } else { 0 };

        let (len, most) = (table.len, self.most_needed());
        let parts = (self.steps / len.max(1) / 4).isqrt().clamp(2, 16);
        let wanted = least.max(len + (len / parts).max(64));
        // An allocator that copies holds the old table and the new together, so a small last round
        // would double the peak.
        let wanted = if most - most / 3 <= wanted { most } else { wanted };
        // Half of the spare memory stays for the method.
        let spare = (meter.spare_memory() / 16).saturating_mul(table.entries_a_word);
        wanted.min(len.saturating_add(spare.max(len / 64 + 1))).max(least)
    }

    /// Refuses the table of a sequence at the start, if it is sure to exceed a limit.
    fn refuse_hopeless_sequence(
        &self,
        rule: &mut Rule,
        table: Extent,
        meter: &mut Meter,
    ) -> Result<()> {
        let words = self.least_needed(rule, table) / table.entries_a_word;
        meter.foresee_memory(words.saturating_mul(8))?;
        if table.kind == TableKind::Outcomes {
            return Ok(());
        }
        let steps =
            |rule: &Rule| SetValues::least_steps(&moves_of(rule), self.least_needed(rule, table));
        rule.read_through(READ_AHEAD.min(self.goal.bound()), meter)?;
        if meter.foresee_steps(steps(rule)).is_err() {
            // The sequence may yet end early, and so let a period cut the table short.
            rule.read_through(self.goal.bound(), meter)?;
        }
        meter.foresee_steps(steps(rule))
    }
}
