//! Subtraction games with a few huge moves, in time that depends on the segments of their table.
//!
//! If every move reads from heap n what it read from heap n − p, then heap n is like heap n − p. So
//! go heap by heap until the latest entries repeat, and then leap to where some move first reads
//! something new. If none ever does, the table is periodic until the next move comes into play.

mod proof;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::{Footprint, Meter};
use crate::rule::Rule;
use crate::solve::choose::HEAPS_A_STEP;
use crate::solve::mex::Seen;
use crate::table::{Period, Segments, TableKind};
use proof::{first_mismatch, gcd};

/// The steps to look up one entry.
const LOOKUP_STEPS: u64 = 3;
/// The shortest leap that is worth a segment.
const LEAST_LEAP: u64 = 8;

/// Why [`Far::work`] returned.
pub(crate) enum Stop {
    /// It has the heap that was asked for.
    Reached,
    Proved(Period),
    /// The table does not compress enough to pay for the work.
    GaveUp,
}

pub(crate) struct Far {
    kind: TableKind,
    /// No heap past this will be asked about.
    bound: u64,
    /// The moves that the next heap allows.
    moves: Vec<u64>,
    seen: Seen,
    /// The steps that it may still take. Leaps earn more, up to `patience`.
    credit: u64,
    patience: u64,
    /// The first heap after the last leap.
    since: u64,
    /// The heap at which it next looks for a leap.
    next_look: u64,
    /// The size of the table at which it next tries to prove a period across segments.
    next_proof: u64,
    proof_due: bool,
    /// The moves past those in play, up to this one, change nothing.
    idle: u64,
}

impl Far {
    pub(crate) fn new(kind: TableKind, bound: u64, credit: u64, patience: u64) -> Self {
        let (moves, seen, credit) = (Vec::new(), Seen::default(), credit.min(patience));
        Self {
            kind,
            bound,
            moves,
            seen,
            credit,
            patience,
            since: 0,
            next_look: 1,
            next_proof: 0,
            proof_due: false,
            idle: 0,
        }
    }

    /// The bytes that were charged for it.
    pub(crate) fn memory(&self) -> u64 {
        self.moves.bytes() + self.seen.memory()
    }

    /// Extends `table` to heap `until`.
    pub(crate) fn work(
        &mut self,
        rule: &mut Rule,
        table: &mut Segments,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Stop> {
        while table.last() < until {
            if self.credit == 0 {
                return Ok(Stop::GaveUp);
            }
            let (heap, steps) = (table.last() + 1, meter.steps());
            meter.record_progress(heap);
            let waiting =
                self.move_after(self.moves.last().map_or(0, |&take| take), rule, meter)?;
            if let Some(take) = waiting.filter(|&take| take <= heap) {
                meter.charge_steps(LOOKUP_STEPS)?;
                meter.push(&mut self.moves, take)?;
            } else if self.proof_due {
                if let Some(period) = self.try_proof(table, meter)? {
                    return Ok(Stop::Proved(period));
                }
            } else if heap < self.next_look || heap == u64::MAX {
                let entry = self.entry(table, heap, meter)?;
                table.push(entry, meter)?;
            } else if let Some(period) = self.leap(rule, table, waiting, until, meter)? {
                return Ok(Stop::Proved(period));
            }
            self.credit = self.credit.saturating_sub(meter.steps() - steps);
        }
        Ok(Stop::Reached)
    }

    /// The smallest move past `take` that some heap up to the bound allows.
    fn move_after(&self, take: u64, rule: &mut Rule, meter: &mut Meter) -> Result<Option<u64>> {
        loop {
            let next = rule.set().and_then(|set| set.after(take));
            if next.is_some() || rule.known() >= self.bound {
                return Ok(next.filter(|&next| next <= self.bound));
            }
            rule.read_through(rule.known() + 1, meter)?;
        }
    }

    /// The entry of `heap`, from the definition.
    fn entry(&mut self, table: &Segments, heap: u64, meter: &mut Meter) -> Result<u32> {
        meter.charge_steps(LOOKUP_STEPS * (1 + self.moves.len() as u64))?;
        self.seen.clear();
        for take in &self.moves {
            self.seen.insert(table.entry(heap - take), meter)?;
        }
        // It is at most the number of moves.
        let value = self.seen.mex(meter)? as u32;
        Ok(if self.kind == TableKind::Outcomes { value.min(1) } else { value })
    }

    /// Leaps if it can, and gives the period if no later move can break it. `waiting` is
    /// the next move to come into play.
    fn leap(
        &mut self,
        rule: &mut Rule,
        table: &mut Segments,
        waiting: Option<u64>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        let heap = table.last() + 1;
        if let Some(shift) = self.likely_shift(table, heap, meter)? {
            let news = self.first_news(table, heap, shift, meter)?;
            let stop = news.into_iter().chain(waiting).min();
            // Leaps to news must get longer as the table grows, or short ones would hide a longer
            // cycle.
            let long = news.is_none_or(|news| news - heap >= shift.max(table.size()));
            if long && stop.is_none_or(|stop| stop - heap >= LEAST_LEAP) {
                let cycle = proof::shortest_cycle(table, shift, meter)?;
                let end = match news.and(stop) {
                    Some(stop) => stop,
                    None => {
                        table.repeat(cycle, table.last(), meter)?;
                        let period = Period::new(table.around(table.last()).first, cycle);
                        match self.first_busy_move(rule, table, period, until, meter)? {
                            Some(take) => take,
                            None => return proof::earliest(table, period, meter).map(Some),
                        }
                    }
                };
                table.repeat(cycle, (end - 1).min(until), meter)?;
                self.earn(table.last() + 1 - heap);
                self.since = table.last() + 1;
                self.next_look = self.since.saturating_add(4);
                self.proof_due = waiting.is_none() && table.size() >= self.next_proof;
                return Ok(None);
            }
        }
        self.next_look = heap.saturating_add(((heap - self.since) / 4).max(4));
        Ok(None)
    }

    fn earn(&mut self, heaps: u64) {
        self.credit = self.credit.saturating_add(heaps / HEAPS_A_STEP).min(self.patience);
    }

    /// A distance at which the entries are likely to repeat from `heap` on. It is a multiple of the
    /// cycle of each segment that a move reads from, and the entries that the other moves read repeat
    /// at it.
    fn likely_shift(&self, table: &Segments, heap: u64, meter: &mut Meter) -> Result<Option<u64>> {
        meter.charge_steps(LOOKUP_STEPS * (1 + self.moves.len() as u64))?;
        let fresh = heap - self.since;
        let (near, far) = self.moves.split_at(self.moves.partition_point(|&take| take <= fresh));
        let reach = near.last().map_or(0, |&take| take);
        let mut unit = 1u64;
        for segment in far.iter().map(|take| table.around(heap - take)) {
            unit = (unit / gcd(unit, segment.cycle)).saturating_mul(segment.cycle);
            if unit > fresh {
                return Ok(None);
            }
        }
        // The entry that told one shift apart mostly does the next too, so it is asked first.
        let mut telling = reach.min(1);
        for shift in (1..=(fresh - reach) / unit).map(|times| times * unit) {
            let differs = |back: &u64| table.entry(heap - back) != table.entry(heap - back - shift);
            meter.charge_steps(LOOKUP_STEPS)?;
            if telling == 0 || !differs(&telling) {
                let Some(back) = (1..=reach).find(differs) else { return Ok(Some(shift)) };
                meter.charge_steps(LOOKUP_STEPS * back)?;
                telling = back;
            }
        }
        Ok(None)
    }

    /// The first heap from `heap` on at which a move in play reads another entry than it did `shift`
    /// heaps before, if there is one. It stops at `u64::MAX`.
    fn first_news(
        &self,
        table: &Segments,
        heap: u64,
        shift: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let mut news = None;
        for &take in &self.moves {
            // What a move reads from `heap` on is like the entry a shift before, by induction.
            let end = news.map_or(heap, |news: u64| heap.min(news - take));
            if let Some(read) = first_mismatch(table, heap - take..end, shift, meter)? {
                news = Some(read.saturating_add(take));
            }
        }
        Ok(news)
    }

    /// The first move still to come that is past `until` or may change a table with this period.
    ///
    /// A move changes nothing if it never leads to a heap that would take away a heap's entry: one
    /// of the same value, or for outcomes from a loss to a loss.
    fn first_busy_move(
        &mut self,
        rule: &mut Rule,
        table: &Segments,
        period: Period,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        self.idle = self.idle.max(table.last() + 1);
        while let Some(take) = self.move_after(self.idle, rule, meter)? {
            let steps = (period.last() + 1).saturating_mul(2 * LOOKUP_STEPS);
            if take > until || steps > self.credit {
                return Ok(Some(take));
            }
            meter.charge_steps(steps)?;
            // The move is past the preperiod, so only its place in the period counts.
            let like = period.fold(take);
            let clashes = |read: u64| {
                let entry = table.entry(period.fold(read + like));
                entry == table.entry(read) && (entry == 0 || self.kind == TableKind::Values)
            };
            if (0..=period.last()).any(clashes) {
                return Ok(Some(take));
            }
            self.credit -= steps;
            self.earn(take - self.idle);
            self.idle = take;
        }
        Ok(None)
    }

    fn try_proof(&mut self, table: &Segments, meter: &mut Meter) -> Result<Option<Period>> {
        let period = proof::across_segments(table, self.moves.last().map_or(0, |&m| m), meter)?;
        (self.next_proof, self.proof_due) = (table.size() + table.size() / 8, false);
        Ok(period)
    }
}
