//! Finds a misère quotient a heap at a time, until it covers a given heap or its heaps repeat.
//!
//! The plan is that of Plambeck and Siegel, "Misère quotients for impartial games" (2008): keep a
//! [candidate quotient](super::candidate), and repair it at the least position that it gets wrong.
//!
//! 1. The [incremental verifier](super::verifier) looks for an existing element that suits the next
//!    heap. Most heaps have one, and cost little more than listing their options.
//! 2. If it meets a position that the candidate gets wrong, [`refine`] makes a larger candidate
//!    that is right up to and including that position. Every heap so far is then verified again.
//! 3. Now and then the heaps' elements are searched for a period.
//!
//! In Kayles, for example, the candidate has 2 elements after heap 1, 6 after heap 2, and in the
//! end 40. The heaps repeat from 71 with period 12, which heaps 0 to 167 prove.
//!
//! Step 2 need not end, as the quotient of even a few heaps can be infinite. The limits stop it.

use super::candidate::{CandidateQuotient, Descending};
use super::check::check;
use super::monoid::{Element, QuotientTable};
use super::refine::refine;
use super::verifier::Verifier;
use crate::error::Result;
use crate::limits::{Footprint, Meter};
use crate::rule::Rule;
use crate::table::Period;

/// A quotient on its way. Every call must pass the same rule.
#[derive(Default)]
pub(super) struct Grower {
    candidate: CandidateQuotient,
    standing: Standing,
    /// The number of heaps at which a period is next looked for.
    next_look: usize,
}

/// What is known of the candidate.
#[derive(Default)]
enum Standing {
    /// There is none yet.
    #[default]
    Absent,
    Unverified,
    /// It is right about every sum of its heaps.
    Right(Verifier),
    /// It is right about the positions before this one, which needs an element of its own.
    FailsAt(Descending),
}

impl Grower {
    /// Goes on until the candidate is right for the heaps up to `last`, or for all if a period
    /// shows first. An error loses only the step under way, which the next call takes again.
    pub(super) fn grow(&mut self, rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        if rule.code_length().is_none() && matches!(self.standing, Standing::Absent) {
            // No period will cut the work short.
            meter.foresee_memory(last.saturating_mul(size_of::<Element>() as u64))?;
        }
        // The other engine may be further on, and progress must not go back.
        let reached = meter.usage().heaps();
        loop {
            if matches!(self.standing, Standing::Right(_)) {
                meter.record_progress(reached.max(self.candidate.table.heaps.len() as u64));
            }
            if meter.scope(self, |grower, meter| grower.step(rule, last, meter))? {
                return Ok(());
            }
        }
    }

    /// Does the next thing, or says that nothing is left to do.
    fn step(&mut self, rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<bool> {
        let candidate = &mut self.candidate;
        match &mut self.standing {
            Standing::Absent => {
                *candidate = CandidateQuotient::trivial(meter)?;
                self.standing = Standing::Unverified;
            }
            Standing::Unverified => {
                let mut verifier = Verifier::new(&candidate.table.monoid, meter)?;
                self.standing = match verifier.add_all_heaps(rule, candidate, meter)? {
                    Some(failure) => Standing::FailsAt(failure),
                    None => Standing::Right(verifier),
                };
            }
            Standing::FailsAt(failure) => {
                refine(candidate, rule, failure, meter)?;
                self.standing = Standing::Unverified;
            }
            Standing::Right(verifier) => {
                let table = &mut candidate.table;
                let count = table.heaps.len();
                if let Some(code_length) = rule.code_length().filter(|_| count >= self.next_look) {
                    table.period = find_period(&table.heaps, code_length as usize, meter)?;
                    self.next_look = count + count / 32 + 1;
                }
                if table.period.is_some() || count as u64 > last {
                    return Ok(true);
                }
                if let Some(failure) = verifier.add_next_heap(rule, table, meter)? {
                    self.standing = Standing::FailsAt(failure);
                }
            }
        }
        Ok(false)
    }

    /// Puts what [`grow`](Self::grow) has finished through the check. After an error, no work is
    /// left, and growing starts over.
    pub(super) fn prove(&mut self, rule: &Rule, meter: &mut Meter<'_>) -> Result<()> {
        // The check needs room, so all but the table goes first.
        meter.scope(self, |grower, _| {
            let table = core::mem::take(grower).into_table();
            grower.candidate.table = table;
        });
        meter.scope(self, |grower, meter| {
            let mut table = core::mem::take(&mut grower.candidate.table);
            check(rule, &table, meter)?;
            if let Some(period) = table.period {
                meter.trim(&mut table.heaps, period.last() as usize + 1);
            }
            grower.candidate.table = table;
            Ok(())
        })
    }

    /// The quotient, once [`prove`](Self::prove) has passed it.
    pub(super) fn into_table(self) -> QuotientTable {
        self.candidate.table
    }
}

impl Footprint for Grower {
    fn bytes(&self) -> u64 {
        match &self.standing {
            Standing::Right(verifier) => self.candidate.bytes() + verifier.bytes(),
            _ => self.candidate.bytes(),
        }
    }
}

/// The minimal period of the heaps' elements, if there are enough of them to prove it.
///
/// By the theorem of Guy and Smith, preperiod q and period p take 2q + 2p + `code_length` heaps to
/// prove. That bounds q + p, and a period that holds from some heap holds from any later one. So
/// each p is tried once, with the largest q that the bound allows.
fn find_period(
    heaps: &[Element],
    code_length: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Period>> {
    let bound = heaps.len().saturating_sub(code_length) / 2;
    for length in 1..bound {
        let preperiod = bound - length;
        let pairs = heaps[preperiod..].iter().zip(&heaps[bound..]);
        let matched = pairs.take_while(|(a, b)| a == b).count();
        meter.charge_steps(1 + matched as u64 / 2)?;
        if bound + matched == heaps.len() {
            let period = Period::new(preperiod as u64, length as u64);
            let same = |a, b| -> Result<bool> { Ok(heaps[a as usize] == heaps[b as usize]) };
            return period.minimise(same).map(Some);
        }
    }
    Ok(None)
}
