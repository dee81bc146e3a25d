//! Finds a misère quotient a heap at a time, until it covers a given heap or its heaps repeat.
//!
//! The plan is that of Thane Plambeck and Aaron Siegel, "Misère quotients for impartial games"
//! (2008): keep a [candidate quotient](super::candidate), and repair it at the least position that
//! it gets wrong.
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
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::Period;

/// A quotient on its way. Every call must pass the same rule.
pub(super) struct Grower {
    candidate: CandidateQuotient,
    standing: Standing,
    verifier: Verifier,
    /// The number of heaps at which a period is next looked for.
    next_look: usize,
}

/// What is known of the candidate.
enum Standing {
    Unverified,
    /// It is right about every sum of its heaps, and the verifier has them all.
    Right,
    /// It is right about the positions before this one, which needs an element of its own.
    FailsAt(Descending),
}

impl Grower {
    pub(super) fn new(meter: &mut Meter<'_>) -> Result<Self> {
        let (candidate, verifier) = (CandidateQuotient::trivial(), Verifier::default());
        meter.charge_memory(candidate.table.bytes())?;
        Ok(Self { candidate, standing: Standing::Unverified, verifier, next_look: 0 })
    }

    /// Goes on until the candidate is right for the heaps up to `last`, or for all if a period
    /// shows first. An error loses only the step under way, which the next call takes again.
    pub(super) fn grow(&mut self, rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        let Self { candidate, standing, verifier, next_look } = self;
        let code_length = rule.code_length();
        if code_length.is_none() {
            // No period will cut the work short.
            let more = last.saturating_sub(candidate.table.heaps.capacity() as u64);
            meter.foresee_memory(more.saturating_mul(size_of::<Element>() as u64))?;
        }
        // The search may be further on, and progress must not go back.
        let reached = meter.usage().heaps();
        loop {
            let failure = match standing {
                Standing::Unverified => verifier.add_all_heaps(rule, candidate, meter)?,
                Standing::FailsAt(failure) => {
                    verifier.clear(meter);
                    refine(candidate, rule, failure, meter)?;
                    *standing = Standing::Unverified;
                    continue;
                }
                Standing::Right => {
                    let table = &mut candidate.table;
                    let count = table.heaps.len();
                    meter.record_progress(reached.max(count as u64));
                    if let Some(code_length) = code_length.filter(|_| count >= *next_look) {
                        table.period = find_period(&table.heaps, code_length as usize, meter)?;
                        *next_look = count + count / 32 + 1;
                    }
                    if table.period.is_some() || count as u64 > last {
                        return Ok(());
                    }
                    verifier.add_next_heap(rule, table, meter)?
                }
            };
            *standing = failure.map_or(Standing::Right, Standing::FailsAt);
        }
    }

    /// [Grows](Self::grow) what is left to grow, and gives the quotient if it passes the check.
    pub(super) fn finish(
        mut self,
        rule: &Rule,
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<QuotientTable> {
        self.grow(rule, last, meter)?;
        self.verifier.clear(meter);
        let mut table = self.candidate.table;
        check(rule, &table, meter)?;
        if let Some(period) = table.period {
            table.heaps.truncate(period.last() as usize + 1);
        }
        Ok(table)
    }

    /// Drops all the work, and gives its memory back.
    pub(super) fn discard(mut self, meter: &mut Meter<'_>) {
        self.verifier.clear(meter);
        meter.release_memory(self.candidate.table.bytes());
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
