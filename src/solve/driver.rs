//! Chooses how a table is kept, and runs the work on it a piece at a time.
//!
//! | Rule | Its table is | Made by |
//! |---|---|---|
//! | a range | a formula | nothing |
//! | a few small moves, for values | plain, and found at one go | `subtraction::bytes` |
//! | nearly every move, for outcomes | segments, if few heaps lose | `subtraction::all_but` |
//! | a set or a sequence with far moves | segments, while they pay | `subtraction::far_moves` |
//! | any other, or where segments gave up | plain: an entry for each heap | `tabulator` |
//!
//! So the method only ever goes one way: not chosen, then perhaps segments, then plain. The values of
//! 1,2,999999999 are two segments: 0 1 2 over and over, and one 3. For the squares up to 10⁶ the
//! driver abandons segments within a fraction of a millisecond.

use super::cells;
use super::subtraction::{FarMoves, Stop, all_but, bytes};
use super::tabulator::{Goal, Tabulator};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Entries, Period, Table, TableKind, Tail};

/// Segments that prove a pattern of up to this many heaps become a plain table, which is quicker to
/// look up.
const SHORT_PATTERN: u64 = 1 << 12;

pub(super) struct Driver {
    goal: Goal,
    method: Method,
    /// How many pieces of work have been finished. A search tells by this whether a slice made progress.
    finished_pieces: u64,
}

enum Method {
    NotChosen,
    Segments(FarMoves),
    Plain(Tabulator),
}

impl Driver {
    pub(super) fn new(goal: Goal) -> Self {
        Self { goal, method: Method::NotChosen, finished_pieces: 0 }
    }

    pub(super) fn finished_pieces(&self) -> u64 {
        self.finished_pieces
    }

    /// Works until `table` covers heap `until`. After an error it covers all that the present method
    /// has done.
    pub(super) fn advance(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        while table.last() < until {
            let result = self.do_next_piece(rule, table, until, meter);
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
        let bound = self.goal.bound();
        // A sequence may turn out to be a range only once it has been read to its end.
        if let Some(range) = rule.as_range(bound) {
            *table = Table::of_range(range, table.kind(), bound);
            return Ok(());
        }
        match (&mut self.method, table.unfinished_entries()) {
            (Method::Plain(tabulator), Some(entries)) => {
                if let Some(tail) = tabulator.do_next_piece(rule, entries, until, meter)? {
                    table.finish(tail, bound, meter);
                }
                Ok(())
            }
            (Method::Segments(far_moves), Some(Entries::Segments(segments))) => {
                match far_moves.extend(rule, segments, until, meter) {
                    Ok(Stop::Reached) => Ok(()),
                    Ok(Stop::Proved(period)) => finish_segments(table, period, bound, meter),
                    Ok(Stop::GaveUp) => self.start_plain(rule, table, meter),
                    // Segments that do not compress take more room than a plain table.
                    Err(Error::MemoryLimit { .. })
                        if self.goal != Goal::Open && self.plain_can_reach_goal(rule) =>
                    {
                        self.start_plain(rule, table, meter)
                    }
                    Err(error) => Err(error),
                }
            }
            _ => self.choose(rule, table, until, meter),
        }
    }

    /// The piece of work that settles the method. `table` has heap 0, or whatever was loaded from a
    /// checkpoint.
    fn choose(
        &mut self,
        rule: &mut Rule,
        table: &mut Table,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (kind, bound) = (table.kind(), self.goal.bound());
        if self.goal == Goal::Proof && matches!(rule, Rule::Sequence(moves) if !moves.is_named()) {
            return Err(no_theorem(rule));
        }
        match (&*rule, kind) {
            (Rule::Set(set), TableKind::Values) if until >= bytes::SHORT_TABLE as u64 => {
                if let Some((values, period)) = bytes::solve_short(set, meter)? {
                    replace_entries(table, Entries::U8(values), meter);
                    table.finish(Tail::Repeats(period), bound, meter);
                    return Ok(());
                }
            }
            (Rule::Set(set), TableKind::Outcomes) => {
                if let Some((segments, period)) = all_but::outcomes(set, bound, meter)? {
                    replace_entries(table, Entries::Segments(segments), meter);
                    return period.map_or(Ok(()), |it| finish_segments(table, it, bound, meter));
                }
            }
            _ => {}
        }
        let Some(far_moves) = FarMoves::if_worth_a_try(rule, table, bound) else {
            return self.start_plain(rule, table, meter);
        };
        if !matches!(table.unfinished_entries(), Some(Entries::Segments(_))) {
            let segments = cells::to_segments(table, meter)?;
            replace_entries(table, Entries::Segments(segments), meter);
        }
        self.method = Method::Segments(far_moves);
        Ok(())
    }

    /// A plain table proves no period of a sequence, or of Grundy's game.
    fn plain_can_reach_goal(&self, rule: &Rule) -> bool {
        self.goal != Goal::Proof || rule.runs().is_some() || rule.code_length().is_some()
    }

    /// Turns to a plain table. It starts again from heap 0, as its period may show before the heap
    /// that segments had reached. Only an open search keeps its heaps, since its user has seen them.
    fn start_plain(&mut self, rule: &mut Rule, table: &mut Table, meter: &mut Meter) -> Result<()> {
        if !self.plain_can_reach_goal(rule) {
            return Err(no_theorem(rule));
        }
        if self.goal != Goal::Open {
            replace_entries(table, Entries::NONE, meter);
            meter.record_progress(0);
        }
        let (kind, last) = (table.kind(), table.last());
        match table.unfinished_entries() {
            Some(Entries::Segments(segments)) => {
                let plain = cells::from_segments(segments, last, kind, meter)?;
                replace_entries(table, plain, meter);
            }
            Some(_) if self.goal == Goal::Open => {}
            _ => *table = Table::listing(cells::start(kind, meter)?, kind),
        }
        if let Method::Segments(far_moves) = &mut self.method {
            meter.scope(far_moves, |far_moves, _| far_moves.free());
        }
        self.method = Method::Plain(Tabulator::new(rule, kind, self.goal, meter)?);
        Ok(())
    }
}

/// Ends a table of segments with its proved period.
fn finish_segments(table: &mut Table, period: Period, bound: u64, meter: &mut Meter) -> Result<()> {
    let kind = table.kind();
    if let Some(Entries::Segments(segments)) = table.unfinished_entries() {
        if period.last() < SHORT_PATTERN {
            let plain = cells::from_segments(segments, period.last(), kind, meter)?;
            replace_entries(table, plain, meter);
        }
    }
    table.finish(Tail::Repeats(period), bound, meter);
    Ok(())
}

/// Puts `new` in the place of the entries of `table`, and gives the memory of those back.
fn replace_entries(table: &mut Table, new: Entries, meter: &mut Meter<'_>) {
    if let Some(old) = table.unfinished_entries() {
        meter.scope(old, |old, _| *old = Entries::NONE);
    }
    *table = Table::listing(new, table.kind());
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
