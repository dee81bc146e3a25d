//! Who wins several heaps, from their Grundy values. Making it costs O(1) a heap, and a move O(1).
//!
//! # Normal play (Sprague and Grundy)
//!
//! The *nim-sum* is the XOR of the heaps' values. The player to move loses exactly when it is 0.
//! A heap has a move to every value below its own. So if the sum is not 0, take a heap whose value
//! has the sum's highest bit, and lower it to value XOR sum.
//!
//! The Nim heaps 3, 4 and 5 sum to 2. Only 3 has that bit, and leaving 3 XOR 2 = 1 of it wins.
//!
//! # Misère play of a subtraction game (Ferguson)
//!
//! Call a heap *large* if it is worth more than 1. The player to move loses exactly when
//! - some heap is large, and the sum is 0; or
//! - no heap is large, and the sum is 1.
//!
//! Bouton proved that for Nim. It is false for games in general, such as Kayles. It holds for every
//! subtraction game because of **Ferguson's pairing**: if m is the least move, G(n) = 1 exactly when
//! G(n − m) = 0. For take the least n at which that fails, so that it holds for every n − s.
//! - Say G(n) = 1 and G(n − m) > 0. Some move s has G(n − m − s) = 0. By the pairing at n − s,
//!   G(n − s) = 1. Then n has an option of its own value, which cannot be.
//! - Say G(n − m) = 0 and G(n) ≠ 1. As n − m is an option of n, G(n) is not 0, and so is above 1.
//!   Some move s has G(n − s) = 1. By the pairing at n − s, G(n − s − m) = 0. Then n − m has an option
//!   of its own value.
//!
//! It follows that *a heap n worth 0 that has a move has one to a heap worth 1*: G(n − m) > 0, so
//! some move s has G(n − m − s) = 0, and then G(n − s) = 1. That is all that Bouton's proof lacks:
//!
//! 1. A position with no move has only values of 0. The rule calls it won, as it is.
//! 2. No move joins two losing positions, since every move changes the sum. From a sum of 0 with a
//!    large heap: there are at least two, so one is left, and the sum is no longer 0. From a sum of 1
//!    with none: the sum becomes 0 and there is still none, or one is made and the sum is above 1.
//! 3. Every other position that has a move has one to a losing position. With two large heaps, make
//!    the sum 0. With one, lower it to 0 or 1, whichever makes the sum 1. With none, the sum is 0:
//!    lower a 1 to 0 or, if all are 0, raise one to 1.

use super::heaps::in_blocks;
use super::moves::Change;
use super::value_source::ValueSource;
use crate::error::Result;
use crate::limits::Meter;
use crate::move_range::MoveRange;
use crate::nimber::Nimber;
use crate::rule::Span;
use crate::table::Period;

#[derive(Clone)]
pub(crate) struct NimSum<'a> {
    pub(crate) source: ValueSource<'a>,
    /// The XOR of the heaps' values.
    pub(crate) sum: Nimber,
    /// How many heaps are worth more than 1.
    large_heaps: usize,
    /// Only a subtraction game may set this.
    pub(super) misere: bool,
}

impl<'a> NimSum<'a> {
    /// Normal play of `heaps`, with no look at the clock. `value` is that of `source`, in a form that
    /// the compiler can see through.
    #[inline(always)]
    pub(super) fn unmetered(
        source: ValueSource<'a>,
        heaps: &[u64],
        value: impl Fn(u64) -> Nimber,
    ) -> Self {
        let (sum, large_heaps) = add_up(heaps, value);
        Self { source, sum, large_heaps, misere: false }
    }

    /// Normal play of `heaps`.
    pub(super) fn new(source: ValueSource<'a>, heaps: &[u64], meter: &mut Meter) -> Result<Self> {
        let (mut sum, mut large_heaps) = (Nimber::ZERO, 0);
        in_blocks(heaps, meter, &mut |block| {
            let (block_sum, block_large) = add_up_many(block, &source);
            (sum, large_heaps) = (sum ^ block_sum, large_heaps + block_large);
        })?;
        Ok(Self { source, sum, large_heaps, misere: false })
    }

    /// A copy that borrows the table.
    pub(super) fn borrow(&self) -> NimSum<'_> {
        NimSum { source: self.source.borrow(), ..*self }
    }

    /// Normal play beside a Nim heap of `value` that nobody moves on. Its winning moves are those
    /// that leave the other heaps worth `value`.
    pub(super) fn beside(self, value: Nimber) -> Self {
        Self { sum: self.sum ^ value, misere: false, ..self }
    }

    /// The sum at which the player to move loses.
    #[inline]
    fn losing_sum(&self, large_heaps: usize) -> Nimber {
        Nimber::new(u64::from(self.misere && large_heaps == 0))
    }

    #[inline]
    pub(super) fn can_win(&self) -> bool {
        self.sum != self.losing_sum(self.large_heaps)
    }

    /// The highest bit that a winning move must flip in the sum, alone in a word; 0 if there is none.
    /// The heaps that win by lowering their value are those whose value has it.
    pub(super) fn bit_to_flip(&self) -> u64 {
        let wrong_bits = self.sum ^ self.losing_sum(self.large_heaps);
        wrong_bits.get().checked_ilog2().map_or(0, |bit| 1 << bit)
    }

    /// The place in `span` of the first option of `heap` that wins.
    pub(super) fn first_winning(&self, heap: u64, span: Span) -> Option<u64> {
        // Only one value wins. If the other heaps are all small, so is that value.
        let value = self.source.value(heap);
        let losing_sum = self.losing_sum(self.large_heaps - count_large(value));
        self.source.first_worth(span, self.sum ^ value ^ losing_sum)
    }

    pub(super) fn follow(&mut self, change: Change) {
        let value = |heap| self.source.value(heap);
        let (old_sum, old_large) = add_up(&[change.before.0, change.before.1], value);
        let (new_sum, new_large) = add_up(&[change.after.0, change.after.1], value);
        self.sum ^= old_sum ^ new_sum;
        self.large_heaps = self.large_heaps - old_large + new_large;
    }
}

/// The nim-sum of `heaps`, and how many of them are large.
#[inline]
fn add_up(heaps: &[u64], value: impl Fn(u64) -> Nimber) -> (Nimber, usize) {
    let (mut sum, mut large_heaps) = (Nimber::ZERO, 0);
    for &heap in heaps {
        let value = value(heap);
        sum ^= value;
        large_heaps += count_large(value);
    }
    (sum, large_heaps)
}

/// As [`add_up`], with a loop for each common source, which need not ask at every heap which it is.
fn add_up_many(heaps: &[u64], source: &ValueSource<'_>) -> (Nimber, usize) {
    match source {
        ValueSource::Range(MoveRange::NIM) => add_up(heaps, Nimber::new),
        // A `Period` finds a remainder by multiplying, which saves one of two divisions.
        ValueSource::Range(range) => match range.period().map(|length| Period::new(0, length)) {
            Some(period) => add_up(heaps, |heap| Nimber::new(period.fold(heap) / range.min())),
            None => add_up(heaps, |heap| range.value(heap)),
        },
        #[cfg(feature = "alloc")]
        ValueSource::Table(values) => add_up_table(heaps, &values.table),
        _ => add_up(heaps, |heap| source.value(heap)),
    }
}

#[cfg(feature = "alloc")]
fn add_up_table(heaps: &[u64], table: &crate::table::Table) -> (Nimber, usize) {
    // The values of a short period are read once, into a plain array.
    let mut short = [0; 256];
    match table.cycle() {
        Some(period) if period.last() < short.len().min(heaps.len()) as u64 => {
            for heap in 0..=period.last().min(table.last()) {
                short[heap as usize] = table.entry(heap);
            }
            add_up(heaps, |heap| Nimber::new(short[usize::from(period.fold(heap) as u8)]))
        }
        _ => add_up(heaps, |heap| Nimber::new(table.entry(heap))),
    }
}

#[inline]
fn count_large(value: Nimber) -> usize {
    usize::from(value.get() > 1)
}
