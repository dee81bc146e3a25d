//! Misère play where Bouton's rule does not hold: by a quotient, or by search.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::misere::monoid::QuotientTable;
use crate::misere::quotient::Element;
use crate::misere::{self, Memo, Solved};
use crate::rule::{Rest, Rule, Span};

#[derive(Clone, Debug)]
pub(super) struct Misere {
    rule: Rule,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Quotient {
        table: QuotientTable,
        /// For each heap, the product of the elements of all the others. Then that of all.
        others: Vec<Element>,
    },
    /// The memo knows the position and each of its options.
    Search(Memo),
}

impl Misere {
    pub(super) fn new(rule: Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let method = match misere::solve(&rule, heaps, meter)? {
            Solved::Quotient(table) => Method::Quotient { table, others: Vec::new() },
            Solved::Memo(memo) => Method::Search(memo),
        };
        let mut this = Self { rule, method };
        this.settle(heaps, meter)?;
        Ok(this)
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(super) fn covers(&self, heap: u64) -> bool {
        match &self.method {
            Method::Quotient { table, .. } => heap <= table.last(),
            Method::Search(_) => true,
        }
    }

    /// Goes on with `heaps`. After an error it is still right for the heaps before.
    pub(super) fn update(&mut self, heaps: &[u64], limits: Limits<'_>) -> Result<()> {
        let held = match &self.method {
            Method::Quotient { .. } => 0,
            Method::Search(memo) => memo.bytes(),
        };
        self.settle(heaps, &mut Meter::resume(limits, held, 0))
    }

    fn settle(&mut self, heaps: &[u64], meter: &mut Meter<'_>) -> Result<()> {
        let (table, others) = match &mut self.method {
            Method::Quotient { table, others } => (table, others),
            Method::Search(memo) => return memo.settle(&self.rule, heaps, meter),
        };
        meter.charge_steps(2 * heaps.len() as u64)?;
        meter.reserve(others, heaps.len() as u64 + 1)?;
        others.clear();
        others.push(Element::IDENTITY);
        // First the products of the heaps before each, and then times those of the heaps after.
        for (index, &heap) in heaps.iter().enumerate() {
            others.push(table.product(others[index], table.element(heap)));
        }
        let mut after = Element::IDENTITY;
        for (before, &heap) in others.iter_mut().zip(heaps).rev() {
            *before = table.product(*before, after);
            after = table.product(after, table.element(heap));
        }
        Ok(())
    }

    pub(super) fn can_win(&self, heaps: &[u64]) -> bool {
        match &self.method {
            Method::Quotient { table, others } => !table.is_losing(others[heaps.len()]),
            Method::Search(memo) => memo.known(heaps, None) == Some(true),
        }
    }

    /// The place in `span` of the first option of the heap at `index` that wins.
    pub(super) fn first_winning(&self, heaps: &[u64], index: usize, span: Span) -> Option<u64> {
        match &self.method {
            Method::Quotient { table, others } => {
                let element = |rest: Rest| {
                    table.product(table.element(rest.smaller()), table.element(rest.larger()))
                };
                let wins = |rest| table.is_losing(table.product(others[index], element(rest)));
                span.position(table.cycle().map(|period| period.last()), wins)
            }
            Method::Search(memo) => {
                span.position(None, |rest| memo.known(heaps, Some((index, rest))) == Some(false))
            }
        }
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let method = match &self.method {
            Method::Quotient { table, others } => {
                Method::Quotient { table: table.try_clone(meter)?, others: meter.copy(others)? }
            }
            Method::Search(memo) => Method::Search(memo.try_clone()?),
        };
        Ok(Self { rule: self.rule.up_to(u64::MAX, meter)?, method })
    }
}
