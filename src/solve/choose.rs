//! The one place that chooses an algorithm, by what each is estimated to cost.
//!
//! | Rule | Outcomes | Values |
//! |---|---|---|
//! | a range | its formula | its formula |
//! | a set or a sequence with far moves | segments, while they pay | the same |
//! | any other | the sieve | links, or sliding counts for long runs |
//! | an octal code, Grundy's game | from the values | the sparse-space method |
//! | a user's rule | from the values | the definition; for a position, only the heaps it reaches |
//!
//! For each run of moves, and for each single move, the sieve does a small part of what either way
//! to values does. So outcomes never cost more than values.

use super::cells;
use super::custom::Custom;
use super::octal::Splitting;
use super::subtraction::{Far, Linked, Sieve, Sliding, Stop};
use super::tabulator::{Engine, Tabulator};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::{MoveSet, Rule};
use crate::table::{Entries, Segments, Table, TableKind, Tail};

/// A method that may fail gets one step for this many heaps of the table that it would replace.
pub(super) const HEAPS_A_STEP: u64 = 32;
/// The fewest steps that are worth a try at segments.
const LEAST_TRY: u64 = 1 << 10;
/// The most steps that segments get without a leap.
const PATIENCE: u64 = 1 << 24;
/// The same for the named sequences, which compress at once or never.
const PATIENCE_IF_NAMED: u64 = 1 << 16;
/// A proved pattern up to this long is kept as a plain table.
const SHORT: u64 = 1 << 12;

const NO_THEOREM: Error = Error::unsupported(
    "no theorem proves a period for this kind of rule; tabulate it up to a bound, and guess",
);

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The heaps up to this one. Work that is known not to get there is refused at once.
    Table(u64),
    /// Every heap, by a theorem.
    Proof,
    /// As many heaps as the limits allow.
    Open,
}

impl Goal {
    pub(super) fn bound(self) -> u64 {
        match self {
            Self::Table(last) => last,
            Self::Proof | Self::Open => u64::MAX,
        }
    }
}

/// The algorithm of a search, and its state.
pub(super) enum Stage {
    Unchosen,
    Stretching(Far),
    /// Segments gave up, and stay to be read until these entries have overtaken them.
    CatchingUp(Tabulator, Entries),
    Tabulating(Tabulator),
}

impl Stage {
    /// Works until `pattern` holds heap `until`. After an error it holds all that was done.
    pub(super) fn advance(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        goal: Goal,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        while table.last() < until {
            let result = self.work(rule, table, goal, until, meter);
            table.publish(goal.bound());
            result?;
        }
        Ok(())
    }

    fn work(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        goal: Goal,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (kind, covered) = (table.kind(), table.last());
        if let Some(range) = rule.as_range(goal.bound()) {
            *table = Table::of_range(range, kind, goal.bound());
            return Ok(());
        }
        match (&mut *self, table.unfinished()) {
            (Self::CatchingUp(tabulator, entries), _) => {
                let tail = tabulator.work(rule, entries, covered, meter);
                match tail? {
                    None if entries.last() < Some(covered) => {}
                    tail => self.take_over(table, tail, goal, meter),
                }
            }
            (Self::Tabulating(tabulator), Some(entries)) => {
                if let Some(tail) = tabulator.work(rule, entries, until, meter)? {
                    table.finish(tail, goal.bound(), meter);
                }
            }
            (Self::Stretching(far), Some(Entries::Segments(segments))) => {
                match far.work(rule, segments, until, meter)? {
                    Stop::Reached => {}
                    Stop::Proved(period) => {
                        if period.last() < SHORT {
                            let plain = cells::copy(segments, period.last(), kind, meter)?;
                            *table = Table::listing(plain, kind);
                        }
                        table.finish(Tail::Repeats(period), goal.bound(), meter);
                    }
                    Stop::GaveUp => self.tabulate(rule, table, goal, meter)?,
                }
            }
            _ => self.start(rule, table, goal, meter)?,
        }
        Ok(())
    }

    fn start(
        &mut self,
        rule: &Rule,
        table: &mut Table,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (kind, bound) = (table.kind(), goal.bound());
        // A plain table is as long as the largest move, at least.
        let (heaps, patience) = match rule {
            Rule::Sequence(moves) if goal == Goal::Proof && !moves.is_named() => {
                return Err(NO_THEOREM);
            }
            Rule::Sequence(moves) if moves.is_named() => (bound, PATIENCE_IF_NAMED),
            Rule::Sequence(_) => (bound, PATIENCE),
            Rule::Set(set) if set.last_left_out().is_none() => (set.largest(), PATIENCE),
            Rule::Range(_) | Rule::Set(_) | Rule::Octal(_) | Rule::Custom(_) => (0, 0),
        };
        if heaps / HEAPS_A_STEP < LEAST_TRY {
            return self.tabulate(rule, table, goal, meter);
        }
        let segments = meter.all_or_nothing(Segments::new)?;
        *table = Table::listing(Entries::Segments(segments), kind);
        *self = Self::Stretching(Far::new(kind, bound, heaps / HEAPS_A_STEP, patience));
        Ok(())
    }

    /// Turns to a plain table. A search that a user holds keeps the heaps that it has.
    fn tabulate(
        &mut self,
        rule: &Rule,
        table: &mut Table,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let kind = table.kind();
        if goal == Goal::Proof && rule.runs().is_none() && rule.code_length().is_none() {
            return Err(NO_THEOREM);
        }
        match goal {
            Goal::Open => meter.foresee_memory(table.last())?,
            Goal::Table(_) | Goal::Proof => meter.record_progress(0),
        }
        let (tabulator, entries) = meter.all_or_nothing(|meter| {
            let mut entries = cells::start(kind, meter)?;
            let engine = match (rule, kind) {
                (Rule::Octal(octal), _) => Engine::Splitting(Splitting::new(octal, meter)?),
                (Rule::Custom(_), _) => Engine::Custom(Custom::default()),
                (_, TableKind::Outcomes) => Engine::Sieve(Sieve::default()),
                (_, TableKind::Values) => {
                    Engine::Subtraction(Linked::default(), Sliding::default())
                }
            };
            Ok((Tabulator::new(engine, rule, &mut entries, goal, meter)?, entries))
        })?;
        if let Self::Stretching(far) = self {
            meter.release_memory(far.memory());
        }
        *self = Self::CatchingUp(tabulator, entries);
        if goal != Goal::Open || table.last() == 0 {
            self.take_over(table, None, goal, meter);
        }
        Ok(())
    }

    /// Puts the entries that were catching up in the place of `pattern`.
    fn take_over(&mut self, table: &mut Table, tail: Option<Tail>, goal: Goal, meter: &mut Meter) {
        if let Self::CatchingUp(tabulator, entries) = core::mem::replace(self, Self::Unchosen) {
            if let Some(Entries::Segments(segments)) = table.unfinished() {
                meter.release_memory(segments.memory());
            }
            (*self, *table) = (Self::Tabulating(tabulator), Table::listing(entries, table.kind()));
            if let Some(tail) = tail {
                table.finish(tail, goal.bound(), meter);
            }
        }
    }
}

/// Whether sliding counts beat links, which the kernels follow some 32 times faster than a count
/// moves.
pub(super) fn slides(set: &MoveSet) -> bool {
    set.count() > 32 * set.runs().len() as u64
}
