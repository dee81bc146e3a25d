//! The conditions of the check, tested a heap at a time, with the least position that fails them.
//!
//! Positions are ordered by their count of the largest heap, then of the next, and so on. Every
//! move goes down in that order, so a draft is right about all that come before its least failure.

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::refine::{Descending, Draft};
use super::turn::{Turn, bytes};
use crate::error::Result;
use crate::misere::monoid::Monoid;
use crate::misere::quotient::Element;
use crate::rule::Rule;

const ONE: Element = Element::IDENTITY;

/// A position of element `own`, none of whose moves wins when other heaps of product `beside`
/// stand by, though the draft says that the whole wins. If none need stand by, the draft is wrong.
#[derive(Clone, Copy)]
struct Stuck {
    own: Element,
    beside: Element,
    /// The same, without the position's largest heap.
    parent: u32,
}

/// What has been found of a draft's heaps so far. Sets of elements are rows of `words` words.
pub(super) struct Audit {
    words: usize,
    /// Row x: the z for which xz loses.
    losing: Vec<u64>,
    /// The least position for each pair of `own` and `beside`, in order.
    stuck: Vec<Stuck>,
    /// Row `own`: each `beside` that `stuck` has.
    seen: Vec<u64>,
    /// The heaps that added to `stuck`, each with the place where it began.
    stages: Vec<(usize, usize)>,
    /// For the heap in hand: its options' elements, and the z beside which one of them loses.
    is_option: Vec<bool>,
    escapes: Vec<u64>,
    /// The z beside which it is stuck, and no earlier position of its element is.
    fresh: Vec<u64>,
}

impl Audit {
    /// Audits every heap of `draft`. Fails with the least position that it gets wrong.
    pub(super) fn of(
        rule: &Rule,
        draft: &Draft,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Result<Self, Descending>> {
        let mut audit = Self::new(&draft.table.monoid, turn)?;
        let mut least: Option<Descending> = None;
        for (heap, &element) in draft.table.heaps.iter().enumerate() {
            if !audit.take_up(rule, draft, heap, turn)? {
                continue;
            }
            let mut clash = None;
            if let Some(beside) = audit.clash(element) {
                let mut heaps = draft.least_position(beside, turn)?;
                turn.meter.push(&mut heaps, heap)?;
                heaps.sort_unstable_by(|a, b| b.cmp(a));
                clash = Some(heaps);
            }
            let stuck = audit.add(&draft.table.monoid, heap, element, turn)?;
            least = [least, clash, stuck].into_iter().flatten().min();
        }
        Ok(least.map_or(Ok(audit), Err))
    }

    fn new(monoid: &Monoid, turn: &mut Turn<'_, '_>) -> Result<Self> {
        let (order, words) = (monoid.order(), monoid.order().div_ceil(64));
        let mut audit = Self {
            words,
            losing: turn.filled((order * words) as u64, 0)?,
            stuck: Vec::new(),
            seen: turn.filled((order * words) as u64, 0)?,
            stages: Vec::new(),
            is_option: turn.filled(order as u64, false)?,
            escapes: turn.filled(words as u64, 0)?,
            fresh: turn.filled(words as u64, 0)?,
        };
        for (x, row) in monoid.elements().zip(audit.losing.chunks_mut(words)) {
            turn.charge(order / 2)?;
            for (word, products) in row.iter_mut().zip(monoid.row(x).chunks(64)) {
                let bits = products.iter().rev().map(|&xz| u64::from(monoid.is_losing(xz)));
                *word = bits.fold(0, |word, bit| word << 1 | bit);
            }
        }
        // The empty position has no move at all.
        for beside in monoid.elements().filter(|&z| !monoid.is_losing(z)) {
            turn.meter.push(&mut audit.stuck, Stuck { own: ONE, beside, parent: 0 })?;
            flip(&mut audit.seen, beside);
        }
        Ok(audit)
    }

    /// Makes `heap` the heap in hand, and says whether it has a move.
    pub(super) fn take_up(
        &mut self,
        rule: &Rule,
        draft: &Draft,
        heap: usize,
        turn: &mut Turn<'_, '_>,
    ) -> Result<bool> {
        let (monoid, heaps) = (&draft.table.monoid, &draft.table.heaps[..]);
        let is_option = &mut self.is_option[..];
        is_option.fill(false);
        let moves = turn.visit(rule, heap as u64, |rest, _| {
            let (a, b) = (heaps[rest.smaller() as usize], heaps[rest.larger() as usize]);
            is_option[monoid.product(a, b).index()] = true;
            Ok(Continue(()))
        })?;
        turn.charge(monoid.order())?;
        self.escapes.fill(0);
        for option in monoid.elements().filter(|option| is_option[option.index()]) {
            turn.charge(self.words / 2)?;
            let losing = row(&self.losing, self.words, option);
            self.escapes.iter_mut().zip(losing).for_each(|(escapes, losing)| *escapes |= losing);
        }
        Ok(moves)
    }

    /// The element that is right for the heap in hand in every sum that holds it just once.
    pub(super) fn element_that_fits(
        &mut self,
        monoid: &Monoid,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Option<Element>> {
        for element in monoid.elements() {
            turn.charge(1)?;
            if self.clash(element).is_some() {
                continue;
            }
            turn.charge(monoid.order() / 4)?;
            if !self.find_fresh(monoid, element) {
                return Ok(Some(element));
            }
            let stuck_too = |x| has(&self.fresh, x) && has(row(&self.seen, self.words, x), element);
            if !monoid.elements().any(stuck_too) {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Adds the heap in hand as `element`, or gives the least position that is then stuck with
    /// nothing beside it. An error leaves the audit as it was.
    pub(super) fn add(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        element: Element,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Option<Descending>> {
        if !self.find_fresh(monoid, element) {
            return Ok(None);
        }
        let start = self.stuck.len();
        turn.meter.push(&mut self.stages, (start, heap))?;
        let result = self.walk(monoid, element, turn).and_then(|failure| {
            failure.map(|parent| self.position(parent, heap, turn)).transpose()
        });
        if result.is_err() {
            self.stages.pop();
            for stuck in self.stuck.drain(start..) {
                flip(&mut self.seen[stuck.own.index() * self.words..], stuck.beside);
            }
        }
        result
    }

    pub(super) fn bytes(&self) -> u64 {
        let rows = [&self.losing, &self.seen, &self.escapes, &self.fresh].map(bytes);
        rows.iter().sum::<u64>() + bytes(&self.stuck) + bytes(&self.stages) + bytes(&self.is_option)
    }

    /// The least z beside which both `element` and an option of the heap in hand lose.
    fn clash(&self, element: Element) -> Option<Element> {
        let losing = row(&self.losing, self.words, element);
        let both = losing.iter().zip(&self.escapes).map(|(losing, escapes)| losing & escapes);
        let (at, word) = both.enumerate().find(|&(_, word)| word != 0)?;
        Some(Element::new(at * 64 + word.trailing_zeros() as usize))
    }

    /// Sets `fresh`, and says whether it holds anything. If not, whatever fails with this heap
    /// has failed already with an earlier position in its place.
    fn find_fresh(&mut self, monoid: &Monoid, element: Element) -> bool {
        let (losing, seen) =
            (row(&self.losing, self.words, element), row(&self.seen, self.words, element));
        for (at, fresh) in self.fresh.iter_mut().enumerate() {
            // The empty position alone is stuck without being a failure, so it excuses no other.
            let seen = seen[at] & !u64::from(at == 0);
            *fresh = !(losing[at] | self.escapes[at] | seen);
        }
        self.fresh[self.words - 1] &= u64::MAX >> (self.words * 64 - monoid.order());
        self.fresh.iter().any(|&word| word != 0)
    }

    /// Adds the heap in hand to each stuck position in order, the new ones too. Gives the place of
    /// the first that it makes a failure.
    fn walk(
        &mut self,
        monoid: &Monoid,
        element: Element,
        turn: &mut Turn<'_, '_>,
    ) -> Result<Option<usize>> {
        // The z with z·element = w are first[w], next[first[w]], and so on.
        let mut first = turn.filled(monoid.order() as u64, None)?;
        let mut next = turn.filled(monoid.order() as u64, None)?;
        for (z, w) in monoid.elements().zip(monoid.row(element)).rev() {
            next[z.index()] = first[w.index()].replace(z);
        }
        let mut at = 0;
        while let Some(&Stuck { own, beside, .. }) = self.stuck.get(at) {
            let (products, sum) = (monoid.row(own), monoid.product(element, own));
            let seen = &mut self.seen[sum.index() * self.words..];
            let (mut divisor, mut steps) = (first[beside.index()], 1);
            while let Some(z) = divisor {
                if has(&self.fresh, products[z.index()]) {
                    if z == ONE {
                        return Ok(Some(at));
                    }
                    if !has(seen, z) {
                        let stuck = Stuck { own: sum, beside: z, parent: at as u32 };
                        turn.meter.push(&mut self.stuck, stuck)?;
                        flip(seen, z);
                    }
                }
                (divisor, steps) = (next[z.index()], steps + 1);
            }
            turn.charge(steps)?;
            at += 1;
        }
        turn.meter.free(first);
        turn.meter.free(next);
        Ok(None)
    }

    /// `heap`, and the heaps of the stuck position at `at`.
    fn position(&self, mut at: usize, heap: usize, turn: &mut Turn<'_, '_>) -> Result<Descending> {
        let mut heaps = turn.filled(1, heap)?;
        for &(start, heap) in self.stages.iter().rev() {
            while at >= start {
                turn.meter.push(&mut heaps, heap)?;
                at = self.stuck[at].parent as usize;
            }
        }
        Ok(heaps)
    }
}

#[inline]
fn row(rows: &[u64], words: usize, element: Element) -> &[u64] {
    &rows[element.index() * words..][..words]
}

#[inline]
fn has(set: &[u64], element: Element) -> bool {
    set[element.index() / 64] >> (element.index() % 64) & 1 == 1
}

#[inline]
fn flip(set: &mut [u64], element: Element) {
    set[element.index() / 64] ^= 1 << (element.index() % 64);
}
