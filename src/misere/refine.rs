//! From a draft of a quotient, and the least position that it gets wrong, to a better draft.
//!
//! The draft is multiplied by counters of some of that position's heaps, until no lesser position
//! shares its element. Each element then takes the outcome of its least position, and elements
//! that no sum tells apart are merged. The new draft is right up to and including that position.

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::map::{Map, mix};
use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::misere::monoid::{Monoid, QuotientTable};
use crate::misere::quotient::Element;
use crate::rule::Rule;

/// A position, from its largest heap down. The order of these lists is the order of positions.
pub(super) type Descending = Vec<usize>;

/// A least position: that of `parent`, and one more heap, which is its largest.
#[derive(Clone, Copy, Default)]
struct Origin {
    parent: usize,
    heap: usize,
}

fn least_position(
    origins: &[Origin],
    mut at: usize,
    heaps: &mut Descending,
    turn: &mut Turn<'_, '_>,
) -> Result<()> {
    heaps.clear();
    while at > 0 {
        turn.meter.push(heaps, origins[at].heap)?;
        at = origins[at].parent;
    }
    turn.charge(heaps.len())
}

/// A quotient that may be wrong. Its elements are in the order of their least positions.
pub(super) struct Draft {
    pub(super) table: QuotientTable,
    origins: Vec<Origin>,
}

impl Draft {
    /// The quotient of heap 0.
    pub(super) fn trivial(turn: &mut Turn<'_, '_>) -> Result<Self> {
        let products = turn.filled(1, Element::IDENTITY)?;
        let monoid = Monoid { products, losing: turn.filled(1, false)? };
        let table =
            QuotientTable { monoid, heaps: turn.filled(1, Element::IDENTITY)?, period: None };
        Ok(Self { table, origins: turn.filled(1, Origin::default())? })
    }

    pub(super) fn least_position(
        &self,
        element: Element,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Descending> {
        let mut heaps = Vec::new();
        least_position(&self.origins, element.index(), &mut heaps, turn)?;
        Ok(heaps)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.table.bytes() + bytes(&self.origins)
    }

    pub(super) fn refined(
        &self,
        rule: &Rule,
        failure: &[usize],
        turn: &mut Turn<'_, '_>,
    ) -> Result<Self> {
        let (mut counters, mut rival) = (Vec::new(), Vec::new());
        loop {
            let held = turn.meter.memory_in_use();
            let product = Product::new(&self.table, &counters, turn)?;
            let taken = turn.meter.memory_in_use() - held;
            let at = product.place(product.sum(failure.iter().copied()));
            least_position(&product.origins, at, &mut rival, turn)?;
            // A lesser position has fewer of the first heap in which the two differ.
            let differs = |&(at, heap): &(usize, &usize)| rival.get(at) != Some(heap);
            let Some((_, &heap)) = failure.iter().enumerate().find(differs) else {
                let losing = product.outcomes(rule, turn)?;
                let classes = product.classes(&losing, turn)?;
                return product.merged(&losing, &classes, turn);
            };
            drop(product);
            turn.meter.release_memory(taken);
            let index = failure.iter().filter(|&&other| other == heap).count();
            turn.meter.push(&mut counters, Counter::new(heap, index))?;
        }
    }
}

/// A cyclic monoid that counts the heaps of one size: exactly below `index`, then in a cycle.
#[derive(Clone, Copy)]
struct Counter {
    heap: usize,
    index: usize,
    period: usize,
}

impl Counter {
    fn new(heap: usize, count: usize) -> Self {
        // Powers nearly always end in a cycle of 1 or 2. A long failure hints at another.
        Self { heap, index: count, period: if count < 8 { 2 } else { 12 } }
    }
}

/// An element of a [`Product`]: one of the draft, and the readings of all counters as one number.
#[derive(Clone, Copy)]
struct Pair {
    element: Element,
    counts: u32,
}

/// What a heap multiplies by: an element, and the start of its row of [`Product::ticks`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Letter {
    element: Element,
    ticks: usize,
}

/// The monoid that the heaps generate in the product of a draft and some counters.
struct Product<'a> {
    monoid: &'a Monoid,
    letters: Vec<Letter>,
    /// What each value of `counts` becomes: a row for heaps with no counter, then one for each.
    ticks: Vec<u32>,
    /// The elements, in the order of their least positions, and those positions.
    pairs: Vec<Pair>,
    origins: Vec<Origin>,
    /// The place in `pairs` of every pair that there could be.
    places: Vec<u32>,
    /// The heaps that are not like any sum of smaller ones.
    generators: Vec<usize>,
}

const ABSENT: u32 = u32::MAX;

impl<'a> Product<'a> {
    fn new(
        table: &'a QuotientTable,
        counters: &[Counter],
        turn: &mut Turn<'_, '_>,
    ) -> Result<Self> {
        let sizes = counters.iter().map(|counter| (counter.index + counter.period) as u64);
        let readings = sizes.fold(1, u64::saturating_mul);
        let size = readings.saturating_mul(table.monoid.order() as u64);
        if size >= u64::from(ABSENT) {
            turn.meter.foresee_memory(size.saturating_mul(4))?;
            return Err(turn.meter.allocation_failed(size.saturating_mul(4)));
        }
        let unused = Letter { element: Element::IDENTITY, ticks: 0 };
        let mut product = Self {
            monoid: &table.monoid,
            letters: turn.filled(table.heaps.len() as u64, unused)?,
            ticks: turn.filled(readings * (counters.len() as u64 + 1), 0)?,
            pairs: turn.filled(1, Pair { element: Element::IDENTITY, counts: 0 })?,
            origins: turn.filled(1, Origin::default())?,
            places: turn.filled(size, ABSENT)?,
            generators: Vec::new(),
        };
        for (letter, &element) in product.letters.iter_mut().zip(&table.heaps) {
            letter.element = element;
        }
        product.set_ticks(counters, readings as usize, turn)?;
        product.generate(turn)?;
        Ok(product)
    }

    /// Each counter is one digit of `counts`, in a base of its own.
    fn set_ticks(
        &mut self,
        counters: &[Counter],
        readings: usize,
        turn: &mut Turn<'_, '_>,
    ) -> Result<()> {
        for counts in 0..readings {
            turn.charge(1 + 4 * counters.len())?;
            self.ticks[counts] = counts as u32;
            let mut unit = 1;
            for (row, counter) in (1..).zip(counters) {
                let base = counter.index + counter.period;
                let wraps = counts / unit % base == base - 1;
                let next = counts + unit - if wraps { counter.period * unit } else { 0 };
                self.ticks[row * readings + counts] = next as u32;
                self.letters[counter.heap].ticks = row * readings;
                unit *= base;
            }
        }
        Ok(())
    }

    /// Adding each heap in turn to every position so far, the new ones too, meets them in order.
    fn generate(&mut self, turn: &mut Turn<'_, '_>) -> Result<()> {
        self.places[0] = 0;
        for heap in 0..self.letters.len() {
            turn.charge(1)?;
            if self.places[self.code(self.sum([heap]))] != ABSENT {
                continue;
            }
            turn.meter.push(&mut self.generators, heap)?;
            let mut parent = 0;
            while let Some(&pair) = self.pairs.get(parent) {
                turn.charge(2)?;
                let pair = self.times(pair, self.letters[heap]);
                let code = self.code(pair);
                if self.places[code] == ABSENT {
                    self.places[code] = self.pairs.len() as u32;
                    turn.meter.push(&mut self.pairs, pair)?;
                    turn.meter.push(&mut self.origins, Origin { parent, heap })?;
                }
                parent += 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn times(&self, pair: Pair, letter: Letter) -> Pair {
        let element = self.monoid.product(letter.element, pair.element);
        Pair { element, counts: self.ticks[letter.ticks + pair.counts as usize] }
    }

    fn sum(&self, heaps: impl IntoIterator<Item = usize>) -> Pair {
        heaps.into_iter().fold(self.pairs[0], |pair, heap| self.times(pair, self.letters[heap]))
    }

    #[inline]
    fn code(&self, pair: Pair) -> usize {
        pair.counts as usize * self.monoid.order() + pair.element.index()
    }

    #[inline]
    fn place(&self, pair: Pair) -> usize {
        self.places[self.code(pair)] as usize
    }

    /// Whether each element's least position loses, if its options are as their elements say.
    fn outcomes(&self, rule: &Rule, turn: &mut Turn<'_, '_>) -> Result<Vec<bool>> {
        let mut options = turn.filled(self.letters.len() as u64, Vec::new())?;
        for &heap in &self.generators {
            options[heap] = self.options(rule, heap, turn)?;
        }
        let mut losing = turn.filled(self.pairs.len() as u64, false)?;
        let mut heaps = Vec::new();
        for at in 1..self.pairs.len() {
            least_position(&self.origins, at, &mut heaps, turn)?;
            let mut wins = false;
            for (moved, &heap) in heaps.iter().enumerate() {
                if wins || heaps.get(moved + 1) == Some(&heap) {
                    continue;
                }
                turn.charge(heaps.len() + options[heap].len())?;
                let others = self.sum(heaps[..moved].iter().chain(&heaps[moved + 1..]).copied());
                wins = options[heap].iter().any(|&(letter, ticks)| {
                    let counts = self.ticks[ticks + others.counts as usize];
                    losing[self.place(self.times(Pair { counts, ..others }, letter))]
                });
            }
            losing[at] = !wins;
        }
        Ok(losing)
    }

    /// What each option of `heap` multiplies by: a letter, and the ticks of its second heap.
    fn options(
        &self,
        rule: &Rule,
        heap: usize,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Vec<(Letter, usize)>> {
        let mut options = Vec::new();
        let mut is_listed = turn.filled(self.pairs.len() as u64, false)?;
        turn.visit(rule, heap as u64, |rest, turn| {
            let parts = [rest.smaller() as usize, rest.larger() as usize];
            if !core::mem::replace(&mut is_listed[self.place(self.sum(parts))], true) {
                let [a, b] = parts.map(|part| self.letters[part]);
                let element = self.monoid.product(a.element, b.element);
                turn.meter.push(&mut options, (Letter { element, ..a }, b.ticks))?;
            }
            Ok(Continue(()))
        })?;
        turn.meter.free(is_listed);
        Ok(options)
    }

    /// A number for each element, shared by those that no sum tells apart, in order of first use.
    ///
    /// Classes are split until each generator maps every class into one class. As products
    /// commute, a later generator's splits never undo that for an earlier one.
    fn classes(&self, losing: &[bool], turn: &mut Turn<'_, '_>) -> Result<Vec<u32>> {
        let len = self.pairs.len() as u64;
        let (mut classes, mut split) = (turn.filled(len, 0)?, turn.filled(len, 0)?);
        let mut images = turn.filled(len, 0)?;
        classes.iter_mut().zip(losing).for_each(|(class, &loses)| *class = u32::from(loses));
        let mut count = 0;
        for &heap in &self.generators {
            for (image, &pair) in images.iter_mut().zip(&self.pairs) {
                turn.charge(1)?;
                *image = self.place(self.times(pair, self.letters[heap])) as u32;
            }
            loop {
                let mut numbers = Map::default();
                for ((new, &class), &image) in split.iter_mut().zip(&classes).zip(&images) {
                    turn.charge(3)?;
                    let hash = mix(u64::from(class) << 32 | u64::from(classes[image as usize]));
                    let number = numbers.find(hash, |_| true).unwrap_or(numbers.len());
                    if number == numbers.len() {
                        numbers.insert(hash, number, turn)?;
                    }
                    *new = number as u32;
                }
                core::mem::swap(&mut classes, &mut split);
                turn.meter.release_memory(numbers.bytes());
                if core::mem::replace(&mut count, numbers.len()) == count {
                    break;
                }
            }
        }
        Ok(classes)
    }

    /// The draft whose elements are the classes.
    fn merged(&self, losing: &[bool], classes: &[u32], turn: &mut Turn<'_, '_>) -> Result<Draft> {
        let mut firsts = Vec::new();
        for (at, &class) in classes.iter().enumerate() {
            turn.charge(1)?;
            if class as usize == firsts.len() {
                turn.meter.push(&mut firsts, at)?;
            }
        }
        let (order, size) = (firsts.len(), (firsts.len() as u64).pow(2));
        if order > Monoid::MAX_ORDER {
            turn.meter.foresee_memory(size.saturating_mul(2))?;
            return Err(turn.meter.allocation_failed(size.saturating_mul(2)));
        }
        let class = |pair| Element::new(classes[self.place(pair)] as usize);
        let mut heaps = turn.filled(self.letters.len() as u64, Element::IDENTITY)?;
        heaps.iter_mut().enumerate().for_each(|(heap, slot)| *slot = class(self.sum([heap])));

        let mut origins = turn.filled(order as u64, Origin::default())?;
        let mut monoid = Monoid {
            products: turn.filled(size, Element::IDENTITY)?,
            losing: turn.filled(order as u64, false)?,
        };
        for (x, &first) in firsts.iter().enumerate() {
            turn.charge(order / 2)?;
            let Origin { parent, heap } = self.origins[first];
            let parent = classes[parent] as usize;
            (origins[x], monoid.losing[x]) = (Origin { parent, heap }, losing[first]);
            let (earlier, row) = monoid.products.split_at_mut(x * order);
            if parent == 0 {
                for (product, &y) in row.iter_mut().zip(&firsts) {
                    *product = class(self.times(self.pairs[y], self.letters[heap]));
                }
            } else {
                let by_heap = &earlier[heaps[heap].index() * order..][..order];
                for (product, by_parent) in row.iter_mut().zip(&earlier[parent * order..][..order])
                {
                    *product = by_heap[by_parent.index()];
                }
            }
        }
        Ok(Draft { table: QuotientTable { monoid, heaps, period: None }, origins })
    }
}
