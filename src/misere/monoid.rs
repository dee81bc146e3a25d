//! The tables of a quotient, with lookups that trust their arguments.

use alloc::vec::Vec;

use super::quotient::Element;
use crate::error::Result;
use crate::limits::Meter;
use crate::table::Period;

/// A table of products, and the elements that lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Monoid {
    /// A row for each element.
    pub(crate) products: Vec<Element>,
    pub(crate) losing: Vec<bool>,
}

impl Monoid {
    /// The table of a larger monoid would take 8 GiB.
    pub(crate) const MAX_ORDER: usize = u16::MAX as usize;

    #[inline]
    pub(crate) fn order(&self) -> usize {
        self.losing.len()
    }

    pub(crate) fn elements(
        &self,
    ) -> impl DoubleEndedIterator<Item = Element> + ExactSizeIterator + Clone + use<> {
        (0..self.order()).map(Element::new)
    }

    /// The products of `a` with every element.
    #[inline]
    pub(crate) fn row(&self, a: Element) -> &[Element] {
        &self.products[a.index() * self.order()..][..self.order()]
    }

    #[inline]
    pub(crate) fn product(&self, a: Element, b: Element) -> Element {
        self.products[a.index() * self.order() + b.index()]
    }

    #[inline]
    pub(crate) fn is_losing(&self, element: Element) -> bool {
        self.losing[element.index()]
    }
}

/// The quotient of the heaps up to a bound or, with a period, of every heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct QuotientTable {
    pub(crate) monoid: Monoid,
    /// The element of each heap from 0. With a period, they reach the end of its first round.
    pub(crate) heaps: Vec<Element>,
    pub(crate) period: Option<Period>,
}

impl QuotientTable {
    /// The period of the heaps' elements, if one is proved.
    pub(crate) fn cycle(&self) -> Option<Period> {
        self.period
    }

    /// The last heap that it covers.
    pub(crate) fn last(&self) -> u64 {
        self.period.map_or(self.heaps.len() as u64 - 1, |_| u64::MAX)
    }

    /// The element of a heap up to [`last`](Self::last).
    #[inline]
    pub(crate) fn element(&self, heap: u64) -> Element {
        self.heaps[self.period.map_or(heap, |period| period.fold(heap)) as usize]
    }

    #[inline]
    pub(crate) fn product(&self, a: Element, b: Element) -> Element {
        self.monoid.product(a, b)
    }

    #[inline]
    pub(crate) fn is_losing(&self, element: Element) -> bool {
        self.monoid.is_losing(element)
    }

    pub(crate) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let products = meter.copy(&self.monoid.products)?;
        let monoid = Monoid { products, losing: meter.copy(&self.monoid.losing)? };
        Ok(Self { monoid, heaps: meter.copy(&self.heaps)?, period: self.period })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        let elements = self.monoid.products.capacity() as u64 + self.heaps.capacity() as u64;
        elements * size_of::<Element>() as u64 + self.monoid.losing.capacity() as u64
    }
}
