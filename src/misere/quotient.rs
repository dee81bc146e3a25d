//! The public face of a misère quotient, whose lookups check their arguments.

use core::fmt;

pub use super::monoid::Element;
use super::monoid::QuotientTable;
use crate::error::{Error, Result};
use crate::table::Period;

/// The misère quotient of a game (Thane Plambeck and Aaron Siegel), checked, and proved for every
/// heap.
///
/// It is a finite commutative monoid with an [`Element`] for each heap. In misère play, where the
/// last move loses, the player to move loses exactly when the product of the heaps' elements is a
/// losing element. No smaller monoid does that. Every lookup takes constant time.
///
/// It prints as `preperiod 71, period 12, order 40`.
///
/// ```
/// let kayles = "kayles".parse::<nim_game::Game>()?.misere_quotient()?;
/// assert_eq!(kayles.order(), 40);
///
/// // A row of 4 pins loses, so with one more pin beside it the player to move wins.
/// let four = kayles.element(4);
/// assert!(kayles.is_losing(four)?);
/// assert!(!kayles.is_losing(kayles.product(four, kayles.element(1))?)?);
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Quotient {
    pub(super) table: QuotientTable,
    period: Period,
}

impl Quotient {
    /// It gives `table` back if that does not cover every heap.
    pub(crate) fn new(table: QuotientTable) -> Result<Self, QuotientTable> {
        match table.period {
            Some(period) => Ok(Self { table, period }),
            None => Err(table),
        }
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.table.monoid.order()
    }

    /// The minimal preperiod and period of the heaps' elements.
    pub fn period(&self) -> Period {
        self.period
    }

    /// The element of one heap.
    pub fn element(&self, heap: u64) -> Element {
        self.table.element(heap)
    }

    /// The element of the empty position, which the player to move wins.
    pub fn identity(&self) -> Element {
        Element::IDENTITY
    }

    /// The element of the sum of two positions whose elements are `a` and `b`.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for an element, of another quotient, whose number this one lacks.
    /// Any other is taken as this one's element of the same number.
    pub fn product(&self, a: Element, b: Element) -> Result<Element> {
        Ok(self.table.product(self.own(a)?, self.own(b)?))
    }

    /// Whether the player to move loses the positions that have this element.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for an element, of another quotient, whose number this one lacks.
    /// Any other is taken as this one's element of the same number.
    pub fn is_losing(&self, element: Element) -> Result<bool> {
        Ok(self.table.is_losing(self.own(element)?))
    }

    /// Whether the player to move wins the sum of `heaps`, in O(1) a heap.
    pub fn can_win(&self, heaps: impl AsRef<[u64]>) -> bool {
        let elements = heaps.as_ref().iter().map(|&heap| self.element(heap));
        !self.table.is_losing(elements.fold(self.identity(), |a, b| self.table.product(a, b)))
    }

    /// Every element, in the order of their numbers.
    pub fn elements(
        &self,
    ) -> impl DoubleEndedIterator<Item = Element> + ExactSizeIterator + Clone + use<> {
        (0..self.order()).map(Element::new)
    }

    fn own(&self, element: Element) -> Result<Element> {
        if element.index() < self.order() {
            return Ok(element);
        }
        Err(Error::unsupported("the element belongs to another quotient"))
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("period", &self.period)
            .field("order", &self.order())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, order {}", self.period, self.order())
    }
}
