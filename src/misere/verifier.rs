//! The incremental verifier: finds the least position that a candidate quotient gets wrong.
//!
//! It tests the two conditions of Thane Plambeck and Aaron Siegel ("Misère quotients for impartial
//! games", 2008) that [`check`](super::check) tests once more at the end. Unlike the check, it takes
//! one heap at a time and names the position that fails, which is what growing a quotient needs.
//!
//! Positions are ordered by listing their heaps from the largest down, and comparing those lists as
//! words are: 2 1 1 is less than 2 2, which is less than 3. Every move leads to a lesser position.
//!
//! Here "wins" and "loses" mean what the candidate says. A *context* of a position is the element
//! of whatever other heaps stand beside it. A move in the position is a *winning move in context z*
//! if the element that it leaves, times z, loses. The candidate can be wrong in two ways.
//!
//! **A position loses, and yet has a winning move.** The move is in one heap, so this is a matter
//! of that heap and a context: see [`Verifier::losing_context_with_winning_move`].
//!
//! **A position wins and has moves, and yet has no winning move.** This involves all its heaps, and
//! there are endlessly many positions. But if X has element x and Y has element y, then
//!
//! > X + Y has no winning move in context z exactly when X has none in context yz, and Y has none
//! > in context xz.
//!
//! So all that matters of X is its element, and the contexts in which it has no winning move. For
//! each pair (x, z) with xz winning, the verifier keeps a [`Witness`]: the least position of
//! element x, if any, with no winning move in context z. Adding a heap to the witnesses so far
//! gives the new ones. One in context e, the identity, which stands alone, is a failure, unless it
//! is the empty position, which wins because it has no move.
//!
//! # Example
//!
//! Take 1 or 2 stones. Let the candidate have elements e, a and c, where a² = e, c times anything
//! is c, and only a loses. Heap 1 is a and heap 2 is c: "every position with a 2 in it wins".
//!
//! | Heap added | Has a winning move in context | New witnesses (element, context) |
//! |---|---|---|
//! | none | | the empty position: (e, e) and (e, c) |
//! | 1 | a | position 1: (a, c) |
//! | 2 | e, a | position 2: (c, c); position 2 2: (c, e) |
//!
//! The last is a failure. Indeed 2 2 loses, and the candidate is right about all that is less.
//!
//! # Cost
//!
//! With n elements there are at most n² witnesses. A heap costs a visit to its options and
//! O(n²/64) for the sets of contexts. Only a heap that is itself a new witness, as few are, costs
//! a pass over all of them.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::candidate::{CandidateQuotient, Descending, least_position};
use super::monoid::{Element, Monoid, QuotientTable};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;

const ONE: Element = Element::IDENTITY;

/// The least position with this element that has no winning move in this context, though the two
/// together win.
#[derive(Clone, Copy)]
struct Witness {
    element: Element,
    context: Element,
    /// The largest heap of the position, or 0 if it is empty.
    heap: usize,
    /// The index of the witness whose position is this one's without that heap.
    parent: u32,
}

/// What is known of the sums of a candidate's heaps so far.
///
/// A set of contexts is a slice of words, with a bit for each element.
#[derive(Default)]
pub(super) struct Verifier {
    /// For each element x, the contexts z in which xz loses.
    losing: ContextSets,
    /// In the order of their positions.
    witnesses: Vec<Witness>,
    /// For each element, the contexts in which it has a witness.
    witnessed: ContextSets,

    // The rest is about the current heap, the one last given to `read_options`.
    /// The contexts in which the heap has a winning move.
    has_winning_move: Vec<u64>,
    /// The contexts in which the heap, on its own, would be a new witness.
    new_contexts: Vec<u64>,
}

impl Verifier {
    /// Forgets everything, and gives the memory back.
    pub(super) fn clear(&mut self, meter: &mut Meter<'_>) {
        let old = core::mem::take(self);
        meter.release(old.losing.bits);
        meter.release(old.witnesses);
        meter.release(old.witnessed.bits);
    }

    /// Starts again, knowing only the empty position.
    fn start(&mut self, monoid: &Monoid, meter: &mut Meter<'_>) -> Result<()> {
        self.clear(meter);
        let (order, words) = (monoid.order(), monoid.order().div_ceil(64));
        for sets in [&mut self.losing, &mut self.witnessed] {
            sets.words = words;
            meter.pad(&mut sets.bits, (order * words) as u64, 0)?;
        }
        (self.has_winning_move, self.new_contexts) = (vec![0; words], vec![0; words]);
        for x in monoid.elements() {
            meter.charge_steps(order as u64 / 2)?;
            for (word, products) in self.losing.of_mut(x).iter_mut().zip(monoid.row(x).chunks(64)) {
                for &xz in products.iter().rev() {
                    *word = *word << 1 | u64::from(monoid.is_losing(xz));
                }
            }
            // The empty position has no move at all, so it is a witness in each context that wins.
            if !monoid.is_losing(x) {
                let witness = Witness { element: ONE, context: x, heap: 0, parent: 0 };
                meter.push(&mut self.witnesses, witness)?;
                toggle(self.witnessed.of_mut(ONE), x);
            }
        }
        Ok(())
    }

    /// Starts again, and adds each heap of `candidate`. If the candidate is wrong, this gives the
    /// least position that fails, and no more heaps may be added.
    pub(super) fn add_all_heaps(
        &mut self,
        rule: &Rule,
        candidate: &CandidateQuotient,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Descending>> {
        let table = &candidate.table;
        self.start(&table.monoid, meter)?;
        // The first failure found may not be the least, since a context can bring in larger heaps.
        let mut least = None;
        for (heap, &element) in table.heaps.iter().enumerate() {
            if !self.read_options(rule, table, heap, meter)? {
                continue;
            }
            let first_way = self.losing_context_with_winning_move(element).map(|context| {
                let mut heaps = Vec::from_iter(least_position(&candidate.origins, context.index()));
                heaps.insert(heaps.partition_point(|&other| other > heap), heap);
                heaps
            });
            let second_way = self.add_heap(&table.monoid, heap, element, meter)?;
            least = [least, first_way, second_way].into_iter().flatten().min();
        }
        Ok(least)
    }

    /// Gives the next heap of `table` an element. If that makes the table wrong, this gives the
    /// least position that fails; if no element suits the heap, it gives that heap alone. An error
    /// leaves both the table and the verifier as they were.
    pub(super) fn add_next_heap(
        &mut self,
        rule: &Rule,
        table: &mut QuotientTable,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Descending>> {
        meter.make_room(&mut table.heaps, 1)?;
        let (monoid, heap) = (&table.monoid, table.heaps.len());
        if !self.read_options(rule, table, heap, meter)? {
            // A heap with no move changes no sum.
            table.heaps.push(ONE);
            return Ok(None);
        }
        for element in monoid.elements() {
            if self.losing_context_with_winning_move(element).is_some() {
                continue;
            }
            meter.charge_steps(1 + monoid.order() as u64 / 4)?;
            if !self.fails_with_one_copy(monoid, element) {
                // A sum with several copies of the heap may still fail.
                let failure = self.add_heap(monoid, heap, element, meter)?;
                table.heaps.push(element);
                return Ok(failure);
            }
        }
        // No element will do. Any can stand in until the heap is given one of its own.
        table.heaps.push(ONE);
        Ok(Some(vec![heap]))
    }

    /// Makes `heap` the current heap, and says whether it has a move.
    fn read_options(
        &mut self,
        rule: &Rule,
        table: &QuotientTable,
        heap: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let (monoid, heaps) = (&table.monoid, &table.heaps[..]);
        let is_option = &mut vec![false; monoid.order()][..];
        let options = rule.visit(heap as u64, meter, |rest, _| {
            let (a, b) = (heaps[rest.smaller() as usize], heaps[rest.larger() as usize]);
            is_option[monoid.product(a, b).index()] = true;
            Ok(Continue(()))
        })?;
        meter.charge_steps(monoid.order() as u64)?;
        self.has_winning_move.fill(0);
        for option in monoid.elements().filter(|option| is_option[option.index()]) {
            meter.charge_steps(self.losing.words as u64 / 2)?;
            for (contexts, losing) in self.has_winning_move.iter_mut().zip(self.losing.of(option)) {
                *contexts |= losing;
            }
        }
        Ok(options > 0)
    }

    /// The first way to be wrong: the least context in which the current heap has a winning move,
    /// and yet would lose if it had `element`.
    fn losing_context_with_winning_move(&self, element: Element) -> Option<Element> {
        for (word, losing) in self.losing.of(element).iter().enumerate() {
            let both = losing & self.has_winning_move[word];
            if both != 0 {
                return Some(Element::new(word * 64 + both.trailing_zeros() as usize));
            }
        }
        None
    }

    /// The second way to be wrong, for sums of smaller heaps and one copy of the current heap, if
    /// it had `element`: the heap has no winning move in some context x, and a position of element
    /// x has none in the context `element`.
    fn fails_with_one_copy(&mut self, monoid: &Monoid, element: Element) -> bool {
        self.find_new_contexts(monoid, element)
            && monoid
                .elements()
                .any(|x| contains(&self.new_contexts, x) && contains(self.witnessed.of(x), element))
    }

    /// Sets `new_contexts` for the current heap with `element`, and says whether there are any.
    ///
    /// A context in which `element` has a witness already is left out. In any sum, putting that
    /// witness in the heap's place gives a lesser position, with the same element and still no
    /// winning move.
    fn find_new_contexts(&mut self, monoid: &Monoid, element: Element) -> bool {
        let (losing, witnessed) = (self.losing.of(element), self.witnessed.of(element));
        for (word, new) in self.new_contexts.iter_mut().enumerate() {
            // Context 1, which is bit 0, is never left out. The empty position is no failure there,
            // but the heap would be.
            let witnessed = witnessed[word] & !u64::from(word == 0);
            *new = !(losing[word] | self.has_winning_move[word] | witnessed);
        }
        // The last word has bits past the last element.
        let words = self.new_contexts.len();
        self.new_contexts[words - 1] &= u64::MAX >> (words * 64 - monoid.order());
        self.new_contexts.iter().any(|&word| word != 0)
    }

    /// Adds the current heap, with `element`, and gives the least position that then fails in the
    /// second way. An error leaves the verifier as it was.
    fn add_heap(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        element: Element,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Descending>> {
        if !self.find_new_contexts(monoid, element) {
            return Ok(None);
        }
        let first_new = self.witnesses.len();
        let failure = self.extend_witnesses(monoid, heap, element, meter);
        if failure.is_err() {
            for witness in self.witnesses.drain(first_new..) {
                toggle(self.witnessed.of_mut(witness.element), witness.context);
            }
        }
        failure
    }

    /// Adds the current heap to each witness, the new ones too, until that gives a failure. This
    /// meets the sums with one copy of the heap, then with two, and so on: in the order of
    /// positions.
    fn extend_witnesses(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        element: Element,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Descending>> {
        // Linked lists that divide by `element`: the z with `element` · z = w are `first[w]`,
        // `next[first[w]]`, and so on, from the least.
        let (mut first, mut next) = (vec![None; monoid.order()], vec![None; monoid.order()]);
        for (z, w) in monoid.elements().zip(monoid.row(element)).rev() {
            next[z.index()] = first[w.index()].replace(z);
        }

        let mut parent = 0;
        while let Some(&Witness { element: x, context, .. }) = self.witnesses.get(parent as usize) {
            let (times_x, sum) = (monoid.row(x), monoid.product(element, x));
            let witnessed = self.witnessed.of_mut(sum);
            let (mut link, mut steps) = (first[context.index()], 1);
            // The witness has no winning move in context `element` · z. If the heap has none in
            // context xz, then their sum has none in context z.
            while let Some(z) = link {
                if contains(&self.new_contexts, times_x[z.index()]) {
                    if z == ONE {
                        return Ok(Some(self.position_with(heap, parent)));
                    }
                    if !contains(witnessed, z) {
                        let witness = Witness { element: sum, context: z, heap, parent };
                        meter.push(&mut self.witnesses, witness)?;
                        toggle(witnessed, z);
                    }
                }
                (link, steps) = (next[z.index()], steps + 1);
            }
            meter.charge_steps(steps)?;
            parent += 1;
        }
        Ok(None)
    }

    /// `heap`, and then the heaps of the witness at `index`.
    fn position_with(&self, heap: usize, index: u32) -> Descending {
        let (mut heaps, mut witness) = (vec![heap], self.witnesses[index as usize]);
        while witness.heap > 0 {
            heaps.push(witness.heap);
            witness = self.witnesses[witness.parent as usize];
        }
        heaps
    }
}

/// A set of contexts for each element, each of `words` words.
#[derive(Default)]
struct ContextSets {
    words: usize,
    bits: Vec<u64>,
}

impl ContextSets {
    fn of(&self, element: Element) -> &[u64] {
        &self.bits[element.index() * self.words..][..self.words]
    }

    fn of_mut(&mut self, element: Element) -> &mut [u64] {
        &mut self.bits[element.index() * self.words..][..self.words]
    }
}

fn contains(set: &[u64], context: Element) -> bool {
    set[context.index() / 64] >> (context.index() % 64) & 1 == 1
}

fn toggle(set: &mut [u64], context: Element) {
    set[context.index() / 64] ^= 1 << (context.index() % 64);
}
