//! Subtraction games with a few *far* moves: so large that a plain table of that length would cost
//! too much. The table is kept as periodic [`Segments`], whose length costs nothing.
//!
//! **The induction.** An entry depends only on the entries that its moves lead to. So if, for some
//! shift p, every move reads from heap n what it read from heap n − p, then heap n is like heap n − p.
//! Then the same can be asked of heap n + 1, and so on. It stops in only two ways: a new move becomes
//! legal, or a move reads an entry that differs from the one p before it, or that has none there (the
//! *first mismatch*). Both heaps can be found without going there. So the method repeats two things:
//!
//! 1. **Walk**: work out heap after heap from the definition, until some shift looks likely.
//! 2. **Skip** to where the induction stops, and keep the heaps between as one segment.
//!
//! ```text
//! moves 1, 2, 300     walk 0 1 2 0 1 …, which repeats with shift 3, and skip to the move of 300
//! from heap 300       walk 3 0 1 2 0 …, and skip to heap 600, where the move of 300 reads that 3
//! from heap 600       … and so on, until `proof` sees that the whole repeats, with period 301
//! ```
//!
//! A new move is passed over if it never joins two heaps of equal value, since it then changes no
//! value. If no mismatch and no other move ever comes, the table is periodic from there on. That
//! proves `powers-of-two` from the moves 1 and 2.
//!
//! **Cost.** A lookup for each move and each heap that is walked. **Chosen** where a plain table would
//! be long. Some tables never fall into few segments, so the work has a [`Budget`].

mod proof;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::{HEAPS_A_STEP, LONG_TABLE};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Period, Segments, Table, TableKind, gcd};
use proof::first_mismatch;

/// The steps to look up one entry.
const LOOKUP_STEPS: u64 = 2;
/// The fewest heaps that are walked between two looks for a shift.
const LEAST_WALK: u64 = 4;
/// The shortest skip that is worth a segment.
const LEAST_SKIP: u64 = 8;
/// The most steps that the method gets without a skip.
const BUDGET_CAP: u64 = 1 << 24;
/// The same for the named sequences, which fall into segments at once or never.
const BUDGET_CAP_IF_NAMED: u64 = 1 << 16;

/// Why [`FarMoves::extend`] returned.
pub(crate) enum Stop {
    /// It has the heap that was asked for.
    Reached,
    Proved(Period),
    /// The budget is spent.
    GaveUp,
}

/// The steps that the method may still take. Each heap that it spares a plain table adds to them.
struct Budget {
    steps: u64,
    cap: u64,
}

impl Budget {
    fn add_for(&mut self, spared_heaps: u64) {
        self.steps = self.steps.saturating_add(spared_heaps / HEAPS_A_STEP).min(self.cap);
    }
}

/// When to try something other than one more heap. It decides only how long the work takes.
struct Schedule {
    /// The first heap of this walk.
    walk_start: u64,
    /// The heap at which to look for a shift next.
    next_look: u64,
    /// The [size](Segments::size) of table at which to try a proof next.
    next_proof: u64,
}

pub(crate) struct FarMoves {
    kind: TableKind,
    /// No heap past this will be asked about.
    bound: u64,
    /// The moves that the next heap allows, in order.
    legal: Vec<u64>,
    /// Working space: a bit for each value that the options of a heap have.
    seen: Vec<u64>,
    budget: Budget,
    schedule: Schedule,
}

impl FarMoves {
    /// The method, to go on from `table`, if a plain table for `rule` would be long.
    pub(crate) fn if_worth_a_try(rule: &Rule, table: &Table, bound: u64) -> Option<Self> {
        let (plain_len, cap) = match rule {
            Rule::Sequence(moves) if moves.is_named() => (bound, BUDGET_CAP_IF_NAMED),
            Rule::Sequence(_) => (bound, BUDGET_CAP),
            // No proof comes before the largest move.
            Rule::Set(set) if set.last_left_out().is_none() => (set.largest(), BUDGET_CAP),
            Rule::Range(_) | Rule::Set(_) | Rule::Octal(_) | Rule::Custom(_) => return None,
        };
        if plain_len < LONG_TABLE {
            return None;
        }
        let mut budget = Budget { steps: 0, cap };
        budget.add_for(plain_len.saturating_add(table.last()));
        // A checkpoint may hold a plain table. If that is longer than the budget could walk, then
        // segments gave up on it before it was saved.
        if !table.has_segments() && table.last() > budget.steps / LOOKUP_STEPS {
            return None;
        }
        let newest = table.segments().last()?;
        let walk_start = if newest.repeats() { newest.last + 1 } else { newest.first };
        Some(Self::new(table.kind(), bound, budget, walk_start))
    }

    fn new(kind: TableKind, bound: u64, budget: Budget, walk_start: u64) -> Self {
        let schedule = Schedule { walk_start, next_look: 0, next_proof: 0 };
        Self { kind, bound, legal: Vec::new(), seen: Vec::new(), budget, schedule }
    }

    /// Frees its memory, once it has given up.
    pub(crate) fn release(&mut self, meter: &mut Meter<'_>) {
        meter.release(core::mem::take(&mut self.legal));
        meter.release(core::mem::take(&mut self.seen));
    }

    /// Extends `table` to heap `until`. Each turn of the loop does one small thing whole, or fails
    /// and changes nothing that matters.
    pub(crate) fn extend(
        &mut self,
        rule: &mut Rule,
        table: &mut Segments,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Stop> {
        while table.last() < until {
            if self.budget.steps == 0 {
                return Ok(Stop::GaveUp);
            }
            let (heap, steps_before) = (table.last() + 1, meter.steps());
            meter.record_progress(heap);
            let largest = self.legal.last().copied().unwrap_or(0);
            let next_move = self.move_after(largest, rule, meter)?;
            let has_just_skipped = heap == self.schedule.walk_start;

            let mut period = None;
            if let Some(take) = next_move.filter(|&take| take <= heap) {
                meter.charge_steps(LOOKUP_STEPS)?;
                meter.push(&mut self.legal, take)?;
            } else if has_just_skipped
                && next_move.is_none()
                && table.size() >= self.schedule.next_proof
            {
                period = proof::across_segments(table, largest, meter)?;
                self.schedule.next_proof = table.size() + (table.size() / 8).max(1);
            } else if heap < self.schedule.next_look || heap == u64::MAX {
                // One more heap of the walk. From the last heap of all there is nowhere to skip to.
                let entry = self.entry(table, heap, meter)?;
                table.push(entry, meter)?;
            } else {
                period = self.try_to_skip(rule, table, next_move, until, meter)?;
            }
            if let Some(period) = period {
                return Ok(Stop::Proved(period));
            }
            self.budget.steps = self.budget.steps.saturating_sub(meter.steps() - steps_before);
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
    fn entry(&mut self, table: &Segments, heap: u64, meter: &mut Meter<'_>) -> Result<u32> {
        meter.charge_steps(LOOKUP_STEPS * (1 + self.legal.len() as u64))?;
        // The mex is at most the number of moves, so larger values need no bit.
        if self.seen.len() <= self.legal.len() / 64 {
            meter.pad(&mut self.seen, self.legal.len() as u64 / 64 + 1, 0)?;
        }
        self.seen.fill(0);
        for take in &self.legal {
            let value = table.entry(heap - take);
            if let Some(word) = self.seen.get_mut((value / 64) as usize) {
                *word |= 1 << (value % 64);
            }
        }
        let mex = crate::solve::kernel::block::mex(self.seen.iter().copied()) as u32;
        Ok(if self.kind == TableKind::Values { mex } else { mex.min(1) })
    }

    /// Skips if the induction holds for long enough, and gives the period if nothing ever stops it.
    /// `next_move` is the smallest move that is not yet legal.
    fn try_to_skip(
        &mut self,
        rule: &mut Rule,
        table: &mut Segments,
        next_move: Option<u64>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        let heap = table.last() + 1;
        let Some((shift, mismatch)) = self.shift_worth_a_skip(table, next_move, meter)? else {
            let walked = heap - self.schedule.walk_start;
            self.schedule.next_look = heap.saturating_add((walked / 4).max(LEAST_WALK));
            return Ok(None);
        };
        let cycle = proof::shortest_cycle(table, shift, meter)?;
        let end = match mismatch {
            Some(mismatch) => mismatch.min(next_move.unwrap_or(u64::MAX)),
            // Periodic so far: only a later move can break it.
            None => {
                // This adds no heap. It makes a segment of the repeats so far, to find their start.
                table.repeat(cycle, table.last(), meter)?;
                let period = Period::new(table.around(table.last()).first, cycle);
                match self.first_move_that_matters(rule, table, period, until, meter)? {
                    Some(take) => take,
                    None => return proof::earliest(table, period, meter).map(Some),
                }
            }
        };
        table.repeat(cycle, (end - 1).min(until), meter)?;
        self.budget.add_for(table.last() + 1 - heap);
        self.schedule.walk_start = table.last() + 1;
        self.schedule.next_look = self.schedule.walk_start.saturating_add(LEAST_WALK);
        Ok(None)
    }

    /// A shift for the induction, and its first mismatch, if the skip would be long enough.
    fn shift_worth_a_skip(
        &self,
        table: &Segments,
        next_move: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(u64, Option<u64>)>> {
        let heap = table.last() + 1;
        let Some(shift) = self.likely_shift(table, heap, meter)? else { return Ok(None) };
        let mismatch = self.first_mismatch_read(table, heap, shift, meter)?;
        // Skips to a mismatch must get longer as the table grows, or short ones would hide a longer
        // cycle.
        let least = LEAST_SKIP.max(shift).max(table.size());
        let is_long = mismatch.is_none_or(|end| end - heap >= least)
            && next_move.is_none_or(|end| end - heap >= LEAST_SKIP);
        Ok(is_long.then_some((shift, mismatch)))
    }

    /// A shift at which the entries are likely to repeat from `heap` on. It is only a guess.
    ///
    /// The moves that reach back past this walk read from segments, so it is a multiple of their
    /// cycles. The others read the last few heaps of the walk, which must repeat at it.
    fn likely_shift(&self, table: &Segments, heap: u64, meter: &mut Meter) -> Result<Option<u64>> {
        meter.charge_steps(LOOKUP_STEPS * (1 + self.legal.len() as u64))?;
        let walked = heap - self.schedule.walk_start;
        let (within, past) =
            self.legal.split_at(self.legal.partition_point(|&take| take <= walked));
        let reach = within.last().copied().unwrap_or(0);
        let mut unit = 1u64;
        for segment in past.iter().map(|take| table.around(heap - take)) {
            unit = (unit / gcd(unit, segment.cycle)).saturating_mul(segment.cycle);
            if unit > walked {
                return Ok(None);
            }
        }
        // The entry that ruled out one shift mostly rules out the next too, so it is compared first.
        // It is named by how far back it is, and 0 means that there is nothing to compare.
        let mut witness = reach.min(1);
        for shift in (1..=(walked - reach) / unit).map(|times| times * unit) {
            let differs = |back: &u64| table.entry(heap - back) != table.entry(heap - back - shift);
            meter.charge_steps(LOOKUP_STEPS)?;
            if witness == 0 || !differs(&witness) {
                let Some(back) = (1..=reach).find(differs) else { return Ok(Some(shift)) };
                meter.charge_steps(LOOKUP_STEPS * back)?;
                witness = back;
            }
        }
        Ok(None)
    }

    /// The first heap from `heap` on at which a legal move reads another entry than it did `shift`
    /// heaps before, if there is one. It stops at `u64::MAX`.
    fn first_mismatch_read(
        &self,
        table: &Segments,
        heap: u64,
        shift: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let mut first = None;
        for &take in &self.legal {
            // Only reads of the table so far can differ. Later entries repeat, by the induction.
            let end = first.map_or(heap, |first: u64| heap.min(first - take));
            if let Some(read) = first_mismatch(table, heap - take..end, shift, meter)? {
                first = Some(read.saturating_add(take));
            }
        }
        debug_assert!(first.is_none_or(|first| first >= heap));
        Ok(first)
    }

    /// The first move still to come that may change a table with this period. A move that is past
    /// `until`, or that the budget cannot check, is taken to do so.
    ///
    /// One more option changes a heap's value only if it has that same value. It changes an outcome
    /// only if it leads from a loss to a loss. Whether a move ever does so is a check of the preperiod
    /// and one period.
    fn first_move_that_matters(
        &mut self,
        rule: &mut Rule,
        table: &Segments,
        period: Period,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let mut checked = table.last() + 1;
        while let Some(take) = self.move_after(checked, rule, meter)? {
            let steps = (period.last() + 1).saturating_mul(2 * LOOKUP_STEPS);
            if take > until || steps > self.budget.steps {
                return Ok(Some(take));
            }
            meter.charge_steps(steps)?;
            // The move is past the preperiod, so only its place in the period counts.
            let like_take = period.fold(take);
            for option in 0..=period.last() {
                let entry = table.entry(period.fold(option + like_take));
                if entry == table.entry(option) && (entry == 0 || self.kind == TableKind::Values) {
                    return Ok(Some(take));
                }
            }
            // Taking the steps from the budget at once bounds this loop. The caller later takes all
            // that the meter counted, so these count twice, which can only end the method sooner.
            self.budget.steps -= steps;
            self.budget.add_for(take - checked);
            checked = take;
        }
        Ok(None)
    }
}
