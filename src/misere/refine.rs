//! From a candidate quotient, and the least position F that it gets wrong, to a better candidate.
//!
//! This is the repair step in the search of Thane Plambeck and Aaron Siegel ("Misère quotients for
//! impartial games", 2008). The candidate is right about all that is less than F, so the trouble is
//! that F shares its element with a lesser position that is not like it. Either their outcomes
//! differ, or F is a new heap that no element suits, since each would be wrong in some sum with it.
//!
//! Positions are ordered by listing their heaps from the largest down, and comparing those lists as
//! words are: 2 1 1 is less than 2 2, which is less than 3. Every move leads to a lesser position.
//!
//! 1. **Tell them apart.** Pair each element with a [`Counter`] of a heap of which F has more copies
//!    than the lesser position. Add counters until F is the least position of its element.
//! 2. **Find the outcomes.** Give each element of this product, a [`PairMonoid`], the outcome of its
//!    least position, working upward, as in a game tree.
//! 3. **Merge** the elements that no sum tells apart, by [partition refinement](super::partition).
//!
//! The result is right up to and including F. A position less than F has the outcome of its
//! element's least position, as the old candidate gave both one element and was right about them.
//! So step 2 works from true outcomes as far as F, and finds that of F too. Past F it is a guess,
//! which the verifier then tests.
//!
//! # Example
//!
//! Take 1 or 2 stones. The candidate has elements 1 and a, where a² = 1, heap 1 is a, and a loses.
//! Neither suits heap 2, so F is that one heap, with element 1 for now, like the empty position.
//! F has one copy of heap 2, so the counter b reads 0, 1, 2, 1, 2, …: that is, b³ = b.
//!
//! | Element | 1 | a | b | ab | b² | ab² |
//! |---|---|---|---|---|---|---|
//! | Least position | empty | 1 | 2 | 2 1 | 2 2 | 2 2 1 |
//! | Elements of its options | | 1 | 1, a | 1, a, b | b, ab | b, ab, b² |
//! | Outcome | wins | loses | wins | wins | loses | wins |
//!
//! Nothing merges, and these six are in fact the quotient of the whole game.
//!
//! # Cost
//!
//! The product has at most m elements, the candidate's order times the readings of each counter.
//! Each step takes about m times the number of generators, and step 2 that times their options.
//! The new table of products takes the square of the new order.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use super::candidate::{CandidateQuotient, Origin, least_position};
use super::monoid::{Element, Monoid, QuotientTable};
use super::partition::classes;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;

/// Replaces `candidate` with one that is right up to and including `failure`, which lists its heaps
/// from the largest down. An error leaves the candidate as it was.
pub(super) fn refine(
    candidate: &mut CandidateQuotient,
    rule: &Rule,
    failure: &[usize],
    meter: &mut Meter<'_>,
) -> Result<()> {
    let mut counters = Vec::new();
    let refined = loop {
        let step = meter.scratch(|meter| {
            let product = PairMonoid::new(&candidate.table, &counters, meter)?;
            if let Some(counter) = product.missing_counter(failure) {
                return Ok(Continue(counter));
            }
            let mut losing = meter.filled(product.pairs.len() as u64, false)?;
            meter.scratch(|meter| product.outcomes(rule, &mut losing, meter))?;
            let times = |x, heap| product.number(product.plus_heap(product.pairs[x], heap));
            let classes = classes(&losing, &product.generators, times, meter)?;
            product.merged(&losing, &classes, meter).map(Break)
        });
        match step? {
            Continue(counter) => counters.push(counter),
            Break(refined) => break refined,
        }
    };
    // Of all that work, only the new table is kept.
    meter.charge_memory(refined.table.bytes())?;
    meter.release_memory(core::mem::replace(candidate, refined).table.bytes());
    Ok(())
}

/// A cyclic monoid that counts the copies of one heap: from 0 to `readings` − 1, and then round
/// and round the last `period` of those.
struct Counter {
    heap: usize,
    readings: usize,
    period: usize,
}

impl Counter {
    /// One that tells `copies` of `heap` from any fewer.
    fn new(heap: usize, copies: usize) -> Self {
        // The period is a guess, which a later failure corrects. Powers nearly always end in a
        // cycle of 1 or 2. Many copies hint at a longer one, and 12 covers 3, 4 and 6 too.
        let period = if copies < 8 { 2 } else { 12 };
        Self { heap, readings: copies + period, period }
    }
}

/// An element of a [`PairMonoid`]. Below it is always called a pair, and "element" is the old one.
#[derive(Clone, Copy)]
struct Pair {
    /// The position's element in the old candidate.
    element: Element,
    /// What all the counters read, as one number: each is a digit, in a base of its own.
    reading: u32,
}

/// The monoid that the heaps generate in the product of a candidate and some counters.
///
/// It is too large for a table of its own products. It only knows how to add a heap.
struct PairMonoid<'a> {
    old: &'a QuotientTable,
    /// Rows that say what each reading becomes when a heap is added. The first is for heaps with no
    /// counter, and changes nothing. Then there is one for each counter.
    next_reading: Vec<u32>,
    /// For each heap, where its row starts.
    row_starts: Vec<usize>,
    /// The pairs, numbered in the order of their least positions.
    pairs: Vec<Pair>,
    /// Those positions.
    origins: Vec<Origin>,
    /// For every pair that there could be, its number, or [`ABSENT`] if no position has it.
    numbers: Vec<u32>,
    /// The heaps whose pair no sum of smaller heaps has. Least positions have no others.
    generators: Vec<usize>,
}

const ABSENT: u32 = u32::MAX;

/// The element of the empty position.
const EMPTY: Pair = Pair { element: Element::IDENTITY, reading: 0 };

impl<'a> PairMonoid<'a> {
    fn new(table: &'a QuotientTable, counters: &[Counter], meter: &mut Meter<'_>) -> Result<Self> {
        let readings =
            counters.iter().fold(1u64, |all, counter| all.saturating_mul(counter.readings as u64));
        let size = readings.saturating_mul(table.monoid.order() as u64);
        if size >= u64::from(ABSENT) {
            return Err(too_large(size.saturating_mul(4), meter));
        }
        let mut product = Self {
            old: table,
            row_starts: meter.filled(table.heaps.len() as u64, 0)?,
            next_reading: meter.filled(readings * (counters.len() as u64 + 1), 0)?,
            pairs: vec![EMPTY],
            origins: vec![Origin::default()],
            numbers: meter.filled(size, ABSENT)?,
            generators: Vec::new(),
        };
        let readings = readings as usize;
        for (row, counter) in (1..).zip(counters) {
            debug_assert_eq!(product.row_starts[counter.heap], 0, "one counter for a heap");
            product.row_starts[counter.heap] = row * readings;
        }
        for reading in 0..readings {
            meter.charge_steps(1 + 4 * counters.len() as u64)?;
            product.next_reading[reading] = reading as u32;
            // The place value of the counter's digit.
            let mut unit = 1;
            for (row, counter) in (1..).zip(counters) {
                let wraps = reading / unit % counter.readings == counter.readings - 1;
                let next = reading + unit - if wraps { counter.period * unit } else { 0 };
                product.next_reading[row * readings + reading] = next as u32;
                unit *= counter.readings;
            }
        }
        product.generate(meter)?;
        Ok(product)
    }

    /// Lists the elements. Adding each heap in turn to every position so far, the new ones too,
    /// meets positions in their order, so each element is first met at its least position.
    fn generate(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        self.numbers[0] = 0;
        for heap in 0..self.old.heaps.len() {
            meter.charge_steps(1)?;
            if self.numbers[self.slot(self.plus_heap(EMPTY, heap))] != ABSENT {
                continue;
            }
            meter.push(&mut self.generators, heap)?;
            let mut parent = 0;
            while let Some(&pair) = self.pairs.get(parent) {
                meter.charge_steps(2)?;
                let pair = self.plus_heap(pair, heap);
                let slot = self.slot(pair);
                if self.numbers[slot] == ABSENT {
                    self.numbers[slot] = self.pairs.len() as u32;
                    meter.push(&mut self.pairs, pair)?;
                    meter.push(&mut self.origins, Origin { parent, heap })?;
                }
                parent += 1;
            }
        }
        Ok(())
    }

    /// The element of a position with element `pair`, and one more heap.
    fn plus_heap(&self, pair: Pair, heap: usize) -> Pair {
        Pair {
            element: self.old.product(self.old.heaps[heap], pair.element),
            reading: self.next_reading[self.row_starts[heap] + pair.reading as usize],
        }
    }

    fn plus_heaps(&self, pair: Pair, heaps: &[usize]) -> Pair {
        heaps.iter().fold(pair, |pair, &heap| self.plus_heap(pair, heap))
    }

    /// Where `pair` is in `numbers`.
    fn slot(&self, pair: Pair) -> usize {
        pair.reading as usize * self.old.monoid.order() + pair.element.index()
    }

    /// The number of a position's element.
    fn number(&self, pair: Pair) -> usize {
        self.numbers[self.slot(pair)] as usize
    }

    /// Step 1. If a lesser position shares the element of `failure`, a counter that parts the two.
    fn missing_counter(&self, failure: &[usize]) -> Option<Counter> {
        let least = least_position(&self.origins, self.number(self.plus_heaps(EMPTY, failure)));
        // A lesser position has fewer copies of the first heap at which the two lists differ.
        let same = failure.iter().zip(least).take_while(|&(&a, b)| a == b).count();
        let copies = |heap| failure.iter().filter(|&&other| other == heap).count();
        failure.get(same).map(|&heap| Counter::new(heap, copies(heap)))
    }

    /// Step 2. Sets `losing` for each element whose least position has no move to one that loses.
    /// Moves go to lesser positions, whose elements come earlier and are done.
    fn outcomes(&self, rule: &Rule, losing: &mut [bool], meter: &mut Meter<'_>) -> Result<()> {
        // What the moves of each generator leave. Of moves that leave one element, one will do.
        let mut options: Vec<Vec<[usize; 2]>> =
            meter.filled(self.old.heaps.len() as u64, Vec::new())?;
        let mut is_listed = meter.filled(self.pairs.len() as u64, false)?;
        for &heap in &self.generators {
            meter.charge_steps(is_listed.len() as u64 / 4)?;
            is_listed.fill(false);
            rule.visit(heap as u64, meter, |rest, meter| {
                let parts = [rest.smaller() as usize, rest.larger() as usize];
                let number = self.number(self.plus_heaps(EMPTY, &parts));
                if !core::mem::replace(&mut is_listed[number], true) {
                    meter.push(&mut options[heap], parts)?;
                }
                Ok(Continue(()))
            })?;
        }

        // Pair 0 is the empty position, which wins. Any other has a move.
        let mut heaps = Vec::new();
        for number in 1..self.pairs.len() {
            heaps.clear();
            heaps.extend(least_position(&self.origins, number));
            meter.charge_steps(heaps.len() as u64)?;
            let mut wins = false;
            for (index, &heap) in heaps.iter().enumerate() {
                // Equal heaps have the same moves, so only the last of them is moved in.
                if wins || heaps.get(index + 1) == Some(&heap) {
                    continue;
                }
                meter.charge_steps((heaps.len() + options[heap].len()) as u64)?;
                let larger = self.plus_heaps(EMPTY, &heaps[..index]);
                let others = self.plus_heaps(larger, &heaps[index + 1..]);
                wins = options[heap].iter().any(|parts| {
                    let option = self.number(self.plus_heaps(others, parts));
                    losing[option]
                });
            }
            losing[number] = !wins;
        }
        Ok(())
    }

    /// Step 3. The candidate whose elements are the `classes`.
    fn merged(
        &self,
        losing: &[bool],
        classes: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<CandidateQuotient> {
        // The first member of each class has its least position, and stands for it.
        let mut firsts = Vec::new();
        for (member, &class) in classes.iter().enumerate() {
            meter.charge_steps(1)?;
            if class as usize == firsts.len() {
                meter.push(&mut firsts, member)?;
            }
        }
        let (order, size) = (firsts.len(), (firsts.len() as u64).pow(2));
        if order > Monoid::MAX_ORDER {
            return Err(too_large(size.saturating_mul(2), meter));
        }
        let class_of = |pair| Element::new(classes[self.number(pair)] as usize);
        let mut heaps = meter.filled(self.old.heaps.len() as u64, Element::IDENTITY)?;
        for (heap, element) in heaps.iter_mut().enumerate() {
            *element = class_of(self.plus_heap(EMPTY, heap));
        }

        let mut origins = vec![Origin::default(); order];
        let mut monoid =
            Monoid { products: meter.filled(size, Element::IDENTITY)?, losing: vec![false; order] };
        for (x, &first) in firsts.iter().enumerate() {
            meter.charge_steps(order as u64 / 2)?;
            let Origin { parent, heap } = self.origins[first];
            let parent = classes[parent] as usize;
            (origins[x], monoid.losing[x]) = (Origin { parent, heap }, losing[first]);

            let (earlier_rows, row) = monoid.products.split_at_mut(x * order);
            if parent == 0 {
                // x is one heap. (For the identity, that is heap 0.)
                for (xy, &y) in row.iter_mut().zip(&firsts) {
                    *xy = class_of(self.plus_heap(self.pairs[y], heap));
                }
            } else {
                // x is a heap times its parent, so xy = heap · (parent · y), from earlier rows.
                let times_heap = &earlier_rows[heaps[heap].index() * order..][..order];
                let times_parent = &earlier_rows[parent * order..][..order];
                for (xy, parent_y) in row.iter_mut().zip(times_parent) {
                    *xy = times_heap[parent_y.index()];
                }
            }
        }
        Ok(CandidateQuotient { table: QuotientTable { monoid, heaps, period: None }, origins })
    }
}

/// The error for a table of `bytes` whose entries are too many to number, even if the limit on
/// memory allows them.
fn too_large(bytes: u64, meter: &Meter<'_>) -> Error {
    meter.foresee_memory(bytes).err().unwrap_or_else(|| meter.allocation_failed(bytes))
}
