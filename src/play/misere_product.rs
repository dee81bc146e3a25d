//! Misère play by a quotient, for a rule whose Grundy values do not say who wins.
//!
//! Each heap has an element of the quotient, and the position loses if their product is a losing
//! element. A move on a heap is judged by the product of *all the other* heaps. Elements have no
//! inverses, so that cannot be had by dividing. But it depends only on the heap's element: of the
//! heaps a, a, a, b it is a²b for each a, and a³ for b. So heaps are counted by element, and a move
//! costs O(k log n) for n heaps with k different elements.

use alloc::vec::Vec;

use super::heaps::in_blocks;
use super::moves::Change;
use crate::error::Result;
use crate::limits::Meter;
use crate::misere::monoid::QuotientTable;
use crate::misere::quotient::Element;
use crate::rule::{Rest, Shared, Span};

/// The product of the heaps' elements in a quotient.
#[derive(Clone)]
pub(crate) struct MisereProduct {
    pub(crate) table: Shared<QuotientTable>,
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

impl MisereProduct {
    pub(super) fn new(table: QuotientTable, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Self> {
        let table = Shared::new(table);
        let mut this = Self { table, factors: Vec::new(), total: Element::IDENTITY };
        in_blocks(heaps, meter, &mut |block| block.iter().for_each(|&heap| this.add(heap)))?;
        this.multiply_out();
        Ok(this)
    }

    pub(super) fn follow(&mut self, change: Change) {
        self.add(change.after.0);
        self.add(change.after.1);
        self.remove(change.before.0);
        self.remove(change.before.1);
        self.multiply_out();
    }

    pub(super) fn can_win(&self) -> bool {
        !self.table.is_losing(self.total)
    }

    /// The place in `span` of the first option of `heap` that wins.
    pub(super) fn first_winning(&self, heap: u64, span: Span) -> Option<u64> {
        let table = &self.table;
        let others = self.place_of(heap).map_or(self.total, |place| self.factors[place].others);
        span.position(table.period.map(|period| period.last()), |rest: Rest| {
            let left = table.product(table.element(rest.smaller()), table.element(rest.larger()));
            table.is_losing(table.product(others, left))
        })
    }

    /// Where the factor of `heap` is, or would go.
    fn place_of(&self, heap: u64) -> Result<usize, usize> {
        self.factors.binary_search_by_key(&self.table.element(heap), |factor| factor.element)
    }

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
