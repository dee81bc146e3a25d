//! Misère play of a rule that is no subtraction game, where Grundy values do not say who wins.
//!
//! The room `misere` solves the heaps by a quotient or by a search, whichever is first. This file
//! keeps that answer up to date as moves are made.
//!
//! With a quotient, each heap has an element, and the position loses if their product is a losing
//! element. A move on a heap is judged by the product of *all the other* heaps. Elements have no
//! inverses, so that cannot be had by dividing. But it depends only on the heap's element: of the
//! heaps a, a, a, b it is a²b for each a, and a³ for b. So heaps are counted by element, and a move
//! costs O(k log n) for n heaps with k different elements.

use alloc::vec::Vec;

use super::heaps::in_blocks;
use super::moves::Change;
use crate::error::Result;
use crate::limits::{Limits, Meter, try_reserve};
use crate::misere::monoid::QuotientTable;
use crate::misere::quotient::Element;
use crate::misere::{self, Memo, Solved};
use crate::rule::{Rest, Rule, Span};

#[derive(Clone)]
pub(crate) struct MisereSum {
    pub(super) rule: Rule,
    method: MisereMethod,
}

#[derive(Clone)]
enum MisereMethod {
    Quotient(Product),
    /// The memo knows the position and each of its options.
    Search(Memo),
}

impl MisereSum {
    pub(super) fn solve(rule: Rule, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let method = match misere::solve(&rule, heaps, meter)? {
            Solved::Quotient(table) => MisereMethod::Quotient(Product::new(table, heaps, meter)?),
            Solved::Memo(memo) => MisereMethod::Search(memo),
        };
        Ok(Self { rule, method })
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let method = match &self.method {
            MisereMethod::Quotient(product) => MisereMethod::Quotient(Product {
                table: product.table.try_clone(meter)?,
                factors: meter.copy(&product.factors)?,
                total: product.total,
            }),
            MisereMethod::Search(memo) => MisereMethod::Search(memo.try_clone()?),
        };
        Ok(Self { rule: self.rule.up_to(u64::MAX, meter)?, method })
    }

    /// The quotient that decides, unless a search does.
    pub(crate) fn quotient(&self) -> Option<&QuotientTable> {
        match &self.method {
            MisereMethod::Quotient(product) => Some(&product.table),
            MisereMethod::Search(_) => None,
        }
    }

    /// Whether it can follow an undo that has led to `heaps`, by putting back `heap`. A search could
    /// always try, but among larger heaps a quotient may be far quicker.
    pub(super) fn covers(&self, heaps: &[u64], heap: u64) -> bool {
        match &self.method {
            MisereMethod::Quotient(product) => heap <= product.table.last(),
            MisereMethod::Search(memo) => memo.known(heaps, None).is_some(),
        }
    }

    pub(super) fn can_win(&self, heaps: &[u64]) -> bool {
        match &self.method {
            MisereMethod::Quotient(product) => !product.table.is_losing(product.total),
            MisereMethod::Search(memo) => memo.known(heaps, None) == Some(true),
        }
    }

    /// The place in `span` of the first option of the heap at `index` that wins.
    pub(super) fn first_winning(&self, heaps: &[u64], index: usize, span: Span) -> Option<u64> {
        match &self.method {
            MisereMethod::Quotient(product) => product.first_winning(heaps[index], span),
            MisereMethod::Search(memo) => {
                span.position(None, |rest| memo.known(heaps, Some((index, rest))) == Some(false))
            }
        }
    }

    /// Follows `change`, which has led to `heaps`. After an error it is right for the heaps before.
    pub(super) fn follow(&mut self, heaps: &[u64], change: Change, limits: Limits) -> Result<()> {
        match &mut self.method {
            MisereMethod::Quotient(product) => product.follow(change),
            MisereMethod::Search(memo) => {
                let meter = &mut Meter::resume(limits, memo.bytes(), 0);
                memo.settle(&self.rule, heaps, meter)
            }
        }
    }
}

/// The product of the heaps' elements in a quotient.
#[derive(Clone)]
struct Product {
    table: QuotientTable,
    /// One for each element but the identity that some heap has, in the order of the elements.
    factors: Vec<Factor>,
    total: Element,
}

#[derive(Clone, Copy)]
struct Factor {
    element: Element,
    /// How many heaps have this element.
    heaps: usize,
    /// The product of the whole position without one of those heaps.
    others: Element,
}

impl Product {
    fn new(table: QuotientTable, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let mut this = Self { table, factors: Vec::new(), total: Element::IDENTITY };
        meter.reserve(&mut this.factors, heaps.len().min(this.table.monoid.order()) as u64)?;
        in_blocks(heaps, meter, &mut |block| block.iter().for_each(|&heap| this.add(heap)))?;
        this.multiply_out();
        Ok(this)
    }

    fn follow(&mut self, change: Change) -> Result<()> {
        try_reserve(&mut self.factors, 2)?;
        self.add(change.after.0);
        self.add(change.after.1);
        self.remove(change.before.0);
        self.remove(change.before.1);
        self.multiply_out();
        Ok(())
    }

    fn first_winning(&self, heap: u64, span: Span) -> Option<u64> {
        let table = &self.table;
        let others = self.place_of(heap).map_or(self.total, |place| self.factors[place].others);
        span.position(table.cycle().map(|period| period.last()), |rest: Rest| {
            let left = table.product(table.element(rest.smaller()), table.element(rest.larger()));
            table.is_losing(table.product(others, left))
        })
    }

    /// Where the factor of `heap` is, or would go.
    fn place_of(&self, heap: u64) -> Result<usize, usize> {
        self.factors.binary_search_by_key(&self.table.element(heap), |factor| factor.element)
    }

    /// Counts one more heap. There is room for its factor.
    fn add(&mut self, heap: u64) {
        match (self.place_of(heap), self.table.element(heap)) {
            (_, Element::IDENTITY) => {}
            (Ok(place), _) => self.factors[place].heaps += 1,
            (Err(place), element) => {
                self.factors.insert(place, Factor { element, heaps: 1, others: element });
            }
        }
    }

    fn remove(&mut self, heap: u64) {
        if let Ok(place) = self.place_of(heap) {
            self.factors[place].heaps -= 1;
            if self.factors[place].heaps == 0 {
                self.factors.remove(place);
            }
        }
    }

    /// Works out the total and each factor's `others`.
    fn multiply_out(&mut self) {
        let table = &self.table;
        // Forward: all the factors before this one, and all but one of its own heaps.
        let mut before = Element::IDENTITY;
        for factor in &mut self.factors {
            factor.others = table.product(before, power(table, factor.element, factor.heaps - 1));
            before = table.product(factor.others, factor.element);
        }
        self.total = before;
        // Backward: times all the factors after it.
        let mut after = Element::IDENTITY;
        for factor in self.factors.iter_mut().rev() {
            factor.others = table.product(factor.others, after);
            after = table.product(after, power(table, factor.element, factor.heaps));
        }
        debug_assert!(after == self.total, "a quotient is commutative");
    }
}

/// `base` to the power of `exponent`, by repeated squaring.
fn power(table: &QuotientTable, mut base: Element, mut exponent: usize) -> Element {
    let mut result = Element::IDENTITY;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = table.product(result, base);
        }
        (base, exponent) = (table.product(base, base), exponent / 2);
    }
    result
}
