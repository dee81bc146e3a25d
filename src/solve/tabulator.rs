//! Grows a plain table, and now and then tries to prove its tail.

use super::cells;
use super::choose::{Goal, slides};
use super::custom::Custom;
use super::octal::Splitting;
use super::repeat::Repeat;
use super::subtraction::{Linked, Sieve, Sliding};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::{MoveSet, Rule};
use crate::table::{Entries, Growth, Tail, with_entries};

/// The moves of a sequence are read this far ahead at least, or as far again as the table is long.
const READ_AHEAD: u64 = 1 << 16;

/// What computes further entries from those so far.
#[expect(clippy::large_enum_variant, reason = "a search has one")]
pub(super) enum Engine {
    Sieve(Sieve),
    /// The moves of a sequence may come to suit the other of the two.
    Subtraction(Linked, Sliding),
    Splitting(Splitting),
    Custom(Custom),
}

/// The theorem for a subtraction game: once `width` entries in a row repeat, all later ones do.
#[derive(Clone, Copy)]
struct Window {
    width: u64,
    /// The shortest table that it is tried on.
    first_try: u64,
    /// Whether it is the steps from each value to the next that must repeat.
    grows: bool,
}

pub(super) struct Tabulator {
    engine: Engine,
    goal: Goal,
    /// The heaps that the table has room for.
    room: u64,
    /// The length of the table when a proof last failed.
    tried: u64,
    /// A try at a proof that a limit cut short.
    repeat: Option<Repeat>,
    /// The steps that the entries took.
    spent: u64,
}

impl Tabulator {
    pub(super) fn new(
        engine: Engine,
        rule: &Rule,
        entries: &mut Entries,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let mut this = Self { engine, goal, room: 0, tried: 0, repeat: None, spent: 0 };
        let least = this.next_try(rule).unwrap_or(u64::MAX).min(this.end());
        match rule {
            _ if goal == Goal::Open => {}
            // It may end early, and then need only a short table.
            Rule::Sequence(moves) if !moves.is_named() => {
                meter.foresee_memory(least / cells::heaps_in(entries, 4) * 4)?;
            }
            _ => {
                cells::reserve(entries, least, meter)?;
                this.room = least;
            }
        }
        Ok(this)
    }

    /// Does the next piece of work toward heap `until`, and gives the tail if that proves it.
    pub(super) fn work(
        &mut self,
        rule: &mut Rule,
        entries: &mut Entries,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tail>> {
        let len = entries.last().map_or(0, |last| last + 1);
        let next_try = self.next_try(rule);
        // A full table is tried before it grows, since there may be no room for more.
        let full = len >= self.room && self.window(rule).is_none_or(|w| len >= w.first_try);
        if len > self.tried && next_try.is_some_and(|next_try| full || len >= next_try) {
            let tail = self.prove(rule, entries, len, meter)?;
            (self.tried, self.repeat) = (len, None);
            return Ok(tail);
        }
        if len >= self.room {
            // An open search starts small, and still makes its first try where any other would.
            let first_try = next_try.filter(|_| self.tried == 0).unwrap_or(u64::MAX);
            let room = (len + self.growth(entries, len, meter)).min(first_try);
            cells::reserve(entries, room, meter)?;
            self.room = room;
        }
        let mut stop = self.room.min(next_try.unwrap_or(u64::MAX)).min(until.saturating_add(1));
        if rule.known() < self.goal.bound() {
            let read = (len + len.max(READ_AHEAD)).min(until.saturating_add(1));
            stop = stop.min(read);
            rule.read_through((read + Sieve::LOOK_AHEAD).min(self.goal.bound()), meter)?;
            self.refuse_hopeless_values(rule, len, meter)?;
        }
        let steps = meter.steps();
        let result = self.extend(rule, entries, stop, meter);
        self.spent = self.spent.saturating_add(meter.steps() - steps);
        result.map(|()| None)
    }

    /// No table reaches 2^64 entries, so stopping one short changes only the figure in an error.
    fn end(&self) -> u64 {
        self.goal.bound().saturating_add(1)
    }

    fn window(&self, rule: &Rule) -> Option<Window> {
        let bound = self.goal.bound();
        let set = rule.set().filter(|_| rule.known() >= bound)?;
        let (width, least, grows) = match (set.last_left_out(), &self.engine) {
            // An entry depends only on as many before it as the largest move.
            (None, _) => (set.largest_up_to(bound), 0, false),
            // Every heap past the last move left out can be emptied, and wins.
            (Some(last), Engine::Sieve(_)) => (1, last, false),
            // A value depends only on the 2a + 1 before it, in a way that adding a constant to them
            // does not change, where a is the last move left out (A. Siegel; Sleator and Slusky).
            (Some(last), _) => (last.saturating_mul(2), 0, true),
        };
        Some(Window { width, first_try: width.max(least).saturating_add(64), grows })
    }

    /// The length at which a proof is next worth a try, if a theorem covers the rule.
    fn next_try(&self, rule: &Rule) -> Option<u64> {
        match &self.engine {
            Engine::Splitting(splitting) => {
                rule.code_length().map(|_| splitting.next_try(self.tried))
            }
            // After the first, a try comes whenever the table is full.
            _ => self.window(rule).map(|w| if self.tried == 0 { w.first_try } else { u64::MAX }),
        }
    }

    fn prove(
        &mut self,
        rule: &Rule,
        entries: &Entries,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tail>> {
        let window = self.window(rule);
        let period = match (&mut self.engine, entries, window) {
            (Engine::Splitting(splitting), Entries::U8(cells), _) => splitting.prove(cells, meter),
            (Engine::Splitting(splitting), Entries::U16(cells), _) => splitting.prove(cells, meter),
            (Engine::Splitting(splitting), Entries::U32(cells), _) => splitting.prove(cells, meter),
            (_, _, Some(Window { width, grows: false, .. })) => {
                let repeat = self.repeat.get_or_insert_with(|| Repeat::new(0..len, width));
                with_entries!(entries, |entry| repeat.find(entry, meter))
            }
            (_, _, Some(Window { width, grows: true, .. })) => {
                let repeat = self.repeat.get_or_insert_with(|| Repeat::new(0..len - 1, width));
                let rise = |from, to| entries.entry(to).wrapping_sub(entries.entry(from));
                return Ok(repeat.find(|heap| rise(heap, heap + 1), meter)?.map(|period| {
                    Tail::Grows(Growth::new(period, rise(period.preperiod(), period.last() + 1)))
                }));
            }
            (_, _, None) => Ok(None),
        };
        Ok(period?.map(Tail::Repeats))
    }

    /// How many heaps to make room for, past `len`.
    ///
    /// A try at a proof reads the whole table, and heaps past a proof are wasted. With s steps a
    /// heap, growing by about 1/√s of the table keeps the sum of the two least. Near the memory
    /// limit it grows by less.
    fn growth(&self, entries: &Entries, len: u64, meter: &Meter<'_>) -> u64 {
        let left = self.end() - len;
        let share = (len / (self.spent / len.max(1) / 4).isqrt().clamp(2, 16)).max(64);
        // An allocator that copies holds both tables at once, so the last step is never a small one.
        let share = if left <= share + (len + share) / 2 { left } else { share };
        let spare = cells::heaps_in(entries, meter.spare_memory() / 8 * 7);
        share.min(spare).max(len / 64 + 1).min(left)
    }

    /// Refuses the values of a sequence if its moves alone show that they take too many steps.
    fn refuse_hopeless_values(
        &self,
        rule: &mut Rule,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if !matches!((self.goal, &self.engine, len), (Goal::Table(_), Engine::Subtraction(..), 1)) {
            return Ok(());
        }
        let least =
            |set: &MoveSet, len| if slides(set) { len } else { Linked::least_steps(set, len) };
        let steps = |rule: &Rule, len| rule.set().map_or(0, |set| least(set, len));
        if meter.foresee_steps(steps(rule, self.end())).is_ok() {
            return Ok(());
        }
        // The sequence may yet end early, and so let a period cut the table short.
        rule.read_through(self.goal.bound(), meter)?;
        meter.foresee_steps(steps(rule, self.next_try(rule).unwrap_or(u64::MAX).min(self.end())))
    }

    fn extend(
        &mut self,
        rule: &Rule,
        entries: &mut Entries,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let room = self.room;
        match (&mut self.engine, rule.set(), entries) {
            (Engine::Sieve(sieve), Some(set), Entries::Bits(wins)) => {
                sieve.extend(set, wins, len, meter)
            }
            (Engine::Subtraction(_, sliding), Some(set), entries) if slides(set) => {
                cells::extend(&mut (sliding, set), entries, len, room, meter)
            }
            (Engine::Subtraction(linked, _), Some(set), entries) => {
                cells::extend(&mut (linked, set), entries, len, room, meter)
            }
            (Engine::Splitting(splitting), _, entries) => {
                cells::extend(splitting, entries, len, room, meter)
            }
            (Engine::Custom(custom), _, entries) => {
                cells::extend(&mut (custom, rule), entries, len, room, meter)
            }
            (Engine::Sieve(_) | Engine::Subtraction(..), ..) => {
                Err(Error::unsupported("only a subtraction game has a set of moves"))
            }
        }
    }
}
