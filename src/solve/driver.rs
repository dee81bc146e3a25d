//! Works on a table a piece at a time, and changes the form in which it is kept when it must.
//!
//! The form of the table says which method does the next piece. For plain values, the rule has a say too:
//!
//! | Form | Rule | More entries come from | A proof comes from |
//! |---|---|---|---|
//! | a formula | a range | it has them all | it has its period |
//! | segments | a set or a sequence with far moves | [`FarMoves`] | the same |
//! | plain outcomes, a bit a heap | a set or a sequence | [`Sieve`] | [`window`] |
//! | plain values, a cell a heap | a set or a sequence | [`SetValues`] | [`window`] |
//! | | an octal code | [`Splitting`] | the same |
//! | | Grundy's game | [`Splitting`] | nowhere |
//! | | a user's rule | [`Custom`] | nowhere |
//!
//! The form only ever changes one way: from heap 0 alone, perhaps to segments, to a plain table, and
//! then to cells of two bytes and of four. Any form gives way to a formula if the moves up to the bound
//! turn out to be a range.
//!
//! Solved for every heap, the values of 1,2,999999999 stay two segments: 0 1 2 over and over, and one
//! 3. For the squares up to 10⁶, segments give up within a fraction of a millisecond.
//! The values of 0.007 are plain from the start, and leave cells of one byte at their first 256.

#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::convert;
use super::custom::Custom;
use super::octal::Splitting;
use super::rounds::{Extent, Rounds, Task};
use super::subtraction::{FarMoves, SetValues, Sieve, Stop, moves_of, window};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::{Octal, Rule};
use crate::table::{Cell, Entries, Segments, Table, TableKind, Tail};

/// Segments that prove a pattern of up to this many heaps become a plain table, which is quicker to
/// look up.
const SHORT_PATTERN: u64 = 1 << 12;
/// The steps that are spent before a plain table on reading a sequence all the way to the bound.
const FIRST_READ: u64 = 1 << 12;

/// What the work is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    /// The heaps up to this one. Work that is known not to get there is refused at once.
    Table(u64),
    /// Every heap, by a theorem.
    Proof,
    /// As many heaps as the limits allow: a [`Search`](crate::Search).
    #[default]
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
}

/// What a piece of work leaves to be done with the table.
enum Next {
    GoOn,
    /// Go on with these entries, which are of another form.
    MoveTo(Entries),
    /// End it with this proved tail.
    Finish(Tail),
}

#[derive(Default)]
pub(super) struct Driver {
    goal: Goal,
    /// Whether the first piece of work, which chooses the form, is done.
    has_chosen: bool,
    /// How many pieces of work have been finished. A search tells by this whether a slice made progress.
    finished_pieces: u64,
    rounds: Rounds,
    // What each method keeps from piece to piece. One that is never called holds no memory.
    far_moves: Option<FarMoves>,
    sieve: Sieve,
    set_values: SetValues,
    splitting: Option<Splitting>,
    custom: Custom,
}

impl Driver {
    pub(super) fn new(goal: Goal) -> Self {
        Self { goal, rounds: Rounds::new(goal), ..Self::default() }
    }

    pub(super) fn finished_pieces(&self) -> u64 {
        self.finished_pieces
    }

    /// Works until `table` covers heap `until`. After an error it covers all that was done in its
    /// present form.
    ///
    /// At first `table` has heap 0, or whatever was loaded from a checkpoint. It is of values, unless
    /// `rule` is a subtraction game.
    pub(super) fn advance(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        while table.last() < until {
            let steps_before = meter.steps();
            let result = self.do_next_piece(rule, table, until, meter);
            self.rounds.record_steps(meter.steps() - steps_before);
            table.publish(self.goal.bound());
            result?;
            self.finished_pieces += 1;
        }
        Ok(())
    }

    fn do_next_piece(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (kind, bound) = (table.kind(), self.goal.bound());
        // A sequence may turn out to be a range only once it has been read to its end.
        if let Some(range) = rule.as_range(bound) {
            *table = Table::of_range(range, kind, bound);
            return Ok(());
        }
        let next = match table.unfinished_entries().filter(|_| self.has_chosen) {
            None => self.choose_form(rule, table, meter),
            Some(Entries::Segments(it)) => self.work_on_segments(rule, it, kind, until, meter),
            Some(Entries::Bits(wins)) => self.work_on_outcomes(rule, wins, until, meter),
            Some(Entries::U8(values)) => self.work_on_values(rule, values, until, meter),
            Some(Entries::U16(values)) => self.work_on_values(rule, values, until, meter),
            Some(Entries::U32(values)) => self.work_on_values(rule, values, until, meter),
        }?;
        self.has_chosen = true;
        match next {
            Next::GoOn => {}
            Next::MoveTo(entries) => convert::replace_entries(table, entries, meter),
            Next::Finish(tail) => finish(table, tail, bound, meter)?,
        }
        Ok(())
    }

    /// The first piece of work: segments if they are worth a try, and else a plain table.
    fn choose_form(&mut self, rule: &mut Rule, table: &Table, meter: &mut Meter) -> Result<Next> {
        if self.goal == Goal::Proof && matches!(rule, Rule::Sequence(moves) if !moves.is_named()) {
            return Err(no_theorem(rule));
        }
        self.far_moves = FarMoves::if_worth_a_try(rule, table, self.goal.bound());
        match table.entries() {
            Some(Entries::Segments(_)) => Ok(Next::GoOn),
            _ if self.far_moves.is_some() => convert::to_segments(table, meter).map(Next::MoveTo),
            Some(_) => Ok(Next::GoOn),
            None => self.new_plain_table(rule, table.kind(), meter).map(Next::MoveTo),
        }
    }

    fn new_plain_table(
        &self,
        rule: &mut Rule,
        kind: TableKind,
        meter: &mut Meter,
    ) -> Result<Entries> {
        // A plain table proves no period of a sequence, or of Grundy's game.
        if self.goal == Goal::Proof && rule.runs().is_none() && rule.code_length().is_none() {
            return Err(no_theorem(rule));
        }
        meter.record_progress(0);
        if let Goal::Table(last) = self.goal {
            // With all its moves known, a sequence is a finite set, and a period may end it early.
            meter.within_budget(FIRST_READ, |meter| rule.read_through(last, meter))?;
        }
        Ok(match kind {
            // Outcomes come in whole words, so heap 0 waits for the first.
            TableKind::Outcomes => Entries::Bits(Vec::new()),
            TableKind::Values => Entries::U8(meter.copy(&[0])?),
        })
    }

    fn work_on_segments(
        &mut self,
        rule: &mut Rule,
        segments: &mut Segments,
        kind: TableKind,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Next> {
        if let Some(far_moves) = &mut self.far_moves {
            match far_moves.extend(rule, segments, until, meter)? {
                Stop::Reached => return Ok(Next::GoOn),
                Stop::Proved(period) => return Ok(Next::Finish(Tail::Repeats(period))),
                Stop::GaveUp => far_moves.release(meter),
            }
        }
        self.far_moves = None;
        // The plain table starts again from heap 0, as its period may show before the heap that
        // segments had reached. Only an open search keeps its heaps, since its user has seen them.
        let plain = match self.goal {
            Goal::Open => convert::to_plain(segments, segments.last(), kind, meter),
            Goal::Table(_) | Goal::Proof => self.new_plain_table(rule, kind, meter),
        };
        plain.map(Next::MoveTo)
    }

    fn work_on_outcomes(
        &mut self,
        rule: &mut Rule,
        wins: &mut Vec<u64>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Next> {
        let extent = Extent::of(wins, TableKind::Outcomes);
        match self.rounds.next_task(rule, extent, until, meter)? {
            Task::Prove => {
                let tail = window::prove_outcomes(&moves_of(rule), self.goal.bound(), wins, meter)?;
                self.rounds.record_try(extent);
                Ok(tail.map_or(Next::GoOn, Next::Finish))
            }
            Task::Extend { len, capacity } => {
                meter.reserve(wins, capacity.div_ceil(64))?;
                self.sieve.extend(&moves_of(rule), wins, len, meter)?;
                Ok(Next::GoOn)
            }
        }
    }

    fn work_on_values<C: Cell + 'static>(
        &mut self,
        rule: &mut Rule,
        values: &mut Vec<C>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Next> {
        let extent = Extent::of(values, TableKind::Values);
        match self.rounds.next_task(rule, extent, until, meter)? {
            Task::Prove => {
                let tail = match rule {
                    Rule::Octal(octal) => {
                        self.splitting(octal).prove(values, meter)?.map(Tail::Repeats)
                    }
                    Rule::Custom(_) => None,
                    _ => window::prove_values(&moves_of(rule), self.goal.bound(), values, meter)?,
                };
                self.rounds.record_try(extent);
                Ok(tail.map_or(Next::GoOn, Next::Finish))
            }
            Task::Extend { len, capacity } => {
                meter.reserve(values, capacity)?;
                // It is within the capacity, and so fits.
                let len = len as usize;
                match rule {
                    Rule::Octal(octal) => self.splitting(octal).extend(values, len, meter),
                    Rule::Custom(_) => self.custom.extend(rule, values, len, meter),
                    _ => self.set_values.extend(&moves_of(rule), values, len, meter),
                }?;
                meter.record_progress(values.len() as u64);
                // A method stops short only before a value that is too large for a cell.
                if values.len() < len {
                    return convert::widen(values, meter).map(Next::MoveTo);
                }
                Ok(Next::GoOn)
            }
        }
    }

    fn splitting(&mut self, octal: &Octal) -> &mut Splitting {
        self.splitting.get_or_insert_with(|| Splitting::new(octal))
    }
}

/// Ends `table` with its proved tail.
fn finish(table: &mut Table, tail: Tail, bound: u64, meter: &mut Meter<'_>) -> Result<()> {
    if let (Some(Entries::Segments(segments)), Tail::Repeats(period)) = (table.entries(), tail) {
        if period.last() < SHORT_PATTERN {
            let plain = convert::to_plain(segments, period.last(), table.kind(), meter)?;
            convert::replace_entries(table, plain, meter);
        }
    }
    table.finish(tail, bound, meter);
    Ok(())
}

/// Why a rule that no theorem covers cannot be solved. The one such `Octal` is Grundy's game.
fn no_theorem(rule: &Rule) -> Error {
    Error::unsupported(match rule {
        Rule::Octal(_) => "no period is known for Grundy's game; tabulate it up to a bound",
        _ => {
            "no theorem proves a period for this kind of rule; tabulate it up to a bound, and guess"
        }
    })
}
