//! Grows a quotient a heap at a time, until it covers a given heap or its heaps repeat.

use super::audit::Audit;
use super::check::check;
use super::refine::{Descending, Draft};
use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::misere::monoid::QuotientTable;
use crate::misere::quotient::Element;
use crate::rule::Rule;
use crate::table::Period;

/// A quotient on its way. An error costs it only the step that it was taking.
#[derive(Default)]
pub(super) struct Grower(Option<Progress>);

struct Progress {
    draft: Draft,
    stage: Phase,
    /// The number of heaps at which a period is next looked for.
    next_look: usize,
}

/// What is known of the draft. It is always right about positions without its last heap.
enum Phase {
    Unaudited,
    Right(Audit),
    /// It is right about the positions before this one.
    Doubted(Descending),
}

impl Grower {
    /// The checked quotient of the heaps up to `last`, or of all if their period shows first.
    pub(super) fn cover(
        &mut self,
        rule: &Rule,
        last: u64,
        turn: &mut Turn<'_, '_>,
    ) -> Result<QuotientTable> {
        if rule.code_length().is_none() && self.0.is_none() {
            turn.meter.foresee_memory(last.saturating_mul(size_of::<Element>() as u64))?;
        }
        loop {
            let is_done = turn.keeping(self, Self::bytes, |grower, turn| match &mut grower.0 {
                Some(growth) => growth.step(rule, last, turn),
                None => Draft::trivial(turn).map(|draft| {
                    grower.0 = Some(Progress { draft, stage: Phase::Unaudited, next_look: 0 });
                    false
                }),
            })?;
            if let Some(growth) = self.0.take_if(|_| is_done) {
                turn.meter.release_memory(growth.bytes() - growth.draft.table.bytes());
                let mut table = growth.into_table();
                let checked = check(rule, &table, turn.meter);
                checked.inspect_err(|_| turn.meter.release_memory(table.bytes()))?;
                if let Some(period) = table.period {
                    turn.meter.trim(&mut table.heaps, period.last() as usize + 1);
                }
                return Ok(table);
            }
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.as_ref().map_or(0, Progress::bytes)
    }
}

impl Progress {
    /// Does the next thing, and says whether the draft is ready for the check.
    fn step(&mut self, rule: &Rule, last: u64, turn: &mut Turn<'_, '_>) -> Result<bool> {
        match &mut self.stage {
            Phase::Unaudited => {
                let audit = Audit::of(rule, &self.draft, turn)?;
                self.stage = audit.map_or_else(Phase::Doubted, Phase::Right);
            }
            Phase::Doubted(position) => {
                self.draft = self.draft.refined(rule, position, turn)?;
                self.stage = Phase::Unaudited;
            }
            Phase::Right(audit) => {
                let (table, due) = (&mut self.draft.table, self.next_look);
                turn.record_progress(table.heaps.len());
                if let Some(place) = rule.code_length().filter(|_| table.heaps.len() >= due) {
                    table.period = find_period(&table.heaps, place as usize, turn)?;
                    self.next_look = table.heaps.len() + table.heaps.len() / 32 + 1;
                }
                if table.period.is_some() || table.heaps.len() as u64 > last {
                    return Ok(true);
                }
                if let Some(doubted) = add_heap(rule, &mut self.draft, audit, turn)? {
                    self.stage = Phase::Doubted(doubted);
                }
            }
        }
        Ok(false)
    }

    /// Frees the rest at once, to leave room for the check.
    fn into_table(self) -> QuotientTable {
        self.draft.table
    }

    fn bytes(&self) -> u64 {
        let stage = match &self.stage {
            Phase::Unaudited => 0,
            Phase::Right(audit) => audit.bytes(),
            Phase::Doubted(position) => bytes(position),
        };
        self.draft.bytes() + stage
    }
}

/// Gives the next heap an element. If none is right, it gives the first position in doubt too.
fn add_heap(
    rule: &Rule,
    draft: &mut Draft,
    audit: &mut Audit,
    turn: &mut Turn<'_, '_>,
) -> Result<Option<Descending>> {
    // Room comes first, so that no error can come between the audit's change and the draft's.
    let heap = draft.table.heaps.len();
    turn.meter.push(&mut draft.table.heaps, Element::IDENTITY)?;
    draft.table.heaps.pop();

    let (mut element, mut doubted) = (Element::IDENTITY, None);
    if audit.take_up(rule, draft, heap, turn)? {
        let monoid = &draft.table.monoid;
        match audit.element_that_fits(monoid, turn)? {
            Some(fits) => (element, doubted) = (fits, audit.add(monoid, heap, fits, turn)?),
            None => doubted = Some(turn.filled(1, heap)?),
        }
    }
    draft.table.heaps.push(element);
    Ok(doubted)
}

/// The minimal period of `heaps`, if they are enough to prove it for moves of up to `place` stones.
fn find_period(heaps: &[Element], place: usize, turn: &mut Turn<'_, '_>) -> Result<Option<Period>> {
    // The proof takes 2q + 2p + k heaps. Each length is tried from the latest q that this allows.
    let reach = heaps.len().saturating_sub(place) / 2;
    for length in 1..reach {
        let tail = &heaps[reach - length..];
        let matched = tail.iter().zip(&heaps[reach..]).take_while(|(a, b)| a == b).count();
        turn.charge(1 + matched / 2)?;
        if reach + matched == heaps.len() {
            let period = Period::new((reach - length) as u64, length as u64);
            let same = |a, b| turn.charge(1).map(|()| heaps[a as usize] == heaps[b as usize]);
            return period.minimise(same).map(Some);
        }
    }
    Ok(None)
}
