//! What a misère quotient is, and its tables, with lookups that trust their arguments.
//!
//! In normal play a position comes down to the XOR of its heaps' Grundy values. In misère play no
//! one operation serves every game, but each game has its own (Thane Plambeck and Aaron Siegel,
//! "Misère quotients for impartial games", 2008). Call two positions alike if they have the same
//! outcome whatever heaps of the game are added to both. The classes are the *elements* of a
//! commutative monoid, the quotient, in which the sum of two positions is written as a product. The
//! identity, 1, is the element of the empty position.
//!
//! For Nim with heaps of up to 2 stones, heap 1 is a and heap 2 is b, where a² = 1 and b³ = b. There
//! are six elements, 1, a, b, ab, b² and ab², of which a and b² lose. So position 2 2 1 1 is
//! b²a² = b², and loses.

use alloc::vec::Vec;
use core::fmt;

use crate::table::Period;

/// An element of a [`Quotient`](crate::Quotient): a class of positions that are alike in every sum.
///
/// Elements are numbered from 0, the identity, and print as their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u16);

impl Element {
    pub(crate) const IDENTITY: Self = Self(0);

    /// `index` is below [`Monoid::MAX_ORDER`].
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its number, which is below the [`order`](crate::Quotient::order) of its quotient.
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

    pub(crate) fn order(&self) -> usize {
        self.losing.len()
    }

    pub(crate) fn elements(&self) -> impl DoubleEndedIterator<Item = Element> + ExactSizeIterator {
        (0..self.order()).map(Element::new)
    }

    /// The products of `a` with every element.
    pub(crate) fn row(&self, a: Element) -> &[Element] {
        &self.products[a.index() * self.order()..][..self.order()]
    }

    pub(crate) fn product(&self, a: Element, b: Element) -> Element {
        self.products[a.index() * self.order() + b.index()]
    }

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
    /// The last heap that it covers.
    pub(crate) fn last(&self) -> u64 {
        self.period.map_or(self.heaps.len() as u64 - 1, |_| u64::MAX)
    }

    /// The element of a heap up to [`last`](Self::last).
    pub(crate) fn element(&self, heap: u64) -> Element {
        self.heaps[self.period.map_or(heap, |period| period.fold(heap)) as usize]
    }

    pub(crate) fn product(&self, a: Element, b: Element) -> Element {
        self.monoid.product(a, b)
    }

    pub(crate) fn is_losing(&self, element: Element) -> bool {
        self.monoid.is_losing(element)
    }

    /// The memory that is charged for it.
    pub(crate) fn bytes(&self) -> u64 {
        ((self.monoid.products.capacity() + self.heaps.capacity()) * size_of::<Element>()) as u64
    }
}
