//! What a misère quotient is, and its tables, with lookups that trust their arguments.
//!
//! In normal play a position comes down to the XOR of its heaps' Grundy values. In misère play no
//! one operation serves every game, but each game has its own (Plambeck and Siegel, "Misère
//! quotients for impartial games", 2008). Call two positions alike if they have the same outcome
//! whatever heaps of the game are added to both. The classes are the *elements* of a commutative
//! monoid, the quotient, in which the sum of two positions is written as a product. The identity,
//! 1, is the element of the empty position.
//!
//! For Nim with heaps of up to 2 stones, heap 1 is a and heap 2 is b, where a² = 1 and b³ = b. There
//! are six elements, 1, a, b, ab, b² and ab², of which a and b² lose. So position 2 2 1 1 is
//! b²a² = b², and loses.

use alloc::vec::Vec;
use core::fmt;

use crate::error::Result;
use crate::limits::Meter;
use crate::table::Period;

/// An element of a [`Quotient`](crate::Quotient): a class of positions that are alike in every sum.
///
/// Elements are numbered from 0, the identity, and print as their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u16);

impl Element {
    pub(crate) const IDENTITY: Self = Self(0);

    /// `index` is below [`Monoid::MAX_ORDER`].
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its number, which is below the [`order`](crate::Quotient::order) of its quotient.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A table of products, and the elements that lose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuotientTable {
    pub(crate) monoid: Monoid,
    /// The element of each heap from 0. With a period, they reach the end of its first period.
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

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let elements = self.monoid.products.capacity() as u64 + self.heaps.capacity() as u64;
        elements * size_of::<Element>() as u64 + self.monoid.losing.capacity() as u64
    }
}
