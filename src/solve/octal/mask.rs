//! The mask that parts common values from rare ones, and the codes that it gives them.
//!
//! Give each heap a key: its value, and one more bit for the parity of the stones that a split of
//! it leaves. A key is common if it has odd parity under the mask. Keys add up under XOR when heaps
//! are put side by side, so a split into two common heaps is always worth a rare value.
//!
//! The lowest bit of a value under the mask follows from its other bits and from whether it is
//! common (Grossman). Without that bit, what is left is the value's rank among those of its kind.
//! A code is the rank, with a top bit that is set if the value is common. Codes add up under XOR
//! too, and a set of one kind of values takes half the room.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Digit, Octal};

pub(super) struct Mask {
    /// 0 where there is no good mask: then no value is common, and each is its own code.
    bits: usize,
    /// The parity of the stones that a split takes, if it is the same for all splits. If not, the
    /// parity of a heap says nothing about that of its parts, and stays out of the key.
    taken: Option<usize>,
    /// A power of two past every value and code so far.
    width: usize,
    /// The heaps so far that have each key.
    counts: Vec<u64>,
    /// The code of each value, before the parity of its heap is taken into account.
    codes: Vec<u32>,
    /// For each rank, the values whose entry in `codes` has it, without and with the top bit. The
    /// width stands in where there is none, up to one rank past the last.
    values: Vec<[usize; 2]>,
    /// For even and odd heaps, whether the parity turns the top bit of a code over.
    turns: [bool; 2],
}

impl Mask {
    /// It has room for no value until it is widened.
    pub(super) fn new(rule: &Octal) -> Self {
        let mut parities = rule.takes(Digit::leaves_two).map(|take| take % 2);
        Self {
            bits: 0,
            taken: parities.next().filter(|&first| parities.all(|p| p == first)),
            width: 0,
            counts: Vec::new(),
            codes: Vec::new(),
            values: Vec::new(),
            turns: [false; 2],
        }
    }

    #[inline]
    pub(super) fn is_sparse(&self) -> bool {
        self.bits != 0
    }

    #[inline]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The number of ranks.
    #[inline]
    pub(super) fn ranks(&self) -> usize {
        self.width >> usize::from(self.is_sparse())
    }

    /// The bit of a code that says that its value is common, or 0 if none is.
    #[inline]
    pub(super) fn common_bit(&self) -> usize {
        self.width - self.ranks()
    }

    /// Doubles the width, which changes the codes.
    pub(super) fn widen(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let width = (self.width as u64 * 2).max(16);
        meter.pad(&mut self.counts, width * 2, 0)?;
        meter.pad(&mut self.codes, width, 0)?;
        meter.pad(&mut self.values, width + 1, [0; 2])?;
        meter.charge_steps(width)?;
        self.width = width as usize;
        self.set(self.bits);
        Ok(())
    }

    fn set(&mut self, bits: usize) {
        self.bits = bits;
        self.turns = [0, 1].map(|heap| self.key(heap, 0) & bits != 0);
        self.values.fill([self.width; 2]);
        // The bits under the one that a rank leaves out: all of them, if there is no mask.
        let below = (bits >> 1).wrapping_sub(1) & !(bits >> 1);
        for value in 0..self.width {
            let rank = value & below | value >> 1 & !below;
            let odd = (value & bits >> 1).count_ones() as usize % 2;
            self.codes[value] = (rank + odd * self.common_bit()) as u32;
            self.values[rank][odd] = value;
        }
    }

    #[inline]
    fn key(&self, heap: usize, value: usize) -> usize {
        value << 1 | self.taken.map_or(0, |taken| (heap ^ taken) & 1)
    }

    #[inline]
    pub(super) fn code(&self, heap: usize, value: usize) -> usize {
        self.codes[value] as usize ^ (usize::from(self.turns[heap % 2]) * self.common_bit())
    }

    /// The value of this rank among those that are common for `heap`, or else the width.
    #[inline]
    pub(super) fn common(&self, heap: usize, rank: usize) -> usize {
        self.values[rank][usize::from(!self.turns[heap % 2])]
    }

    /// The value of this rank among those that are rare for `heap`, or else the width.
    #[inline]
    pub(super) fn rare(&self, heap: usize, rank: usize) -> usize {
        self.values[rank][usize::from(self.turns[heap % 2])]
    }

    #[inline]
    pub(super) fn record(&mut self, heap: usize, value: usize) {
        let key = self.key(heap, value);
        self.counts[key] += 1;
    }

    /// Takes the mask that leaves the fewest heaps rare, and says whether it is a new one.
    pub(super) fn revise(&mut self, meter: &mut Meter<'_>) -> Result<bool> {
        // The Walsh–Hadamard transform of the counts gives rare − common, for all masks at once.
        let keys = 2 * self.width;
        meter.charge_steps(keys as u64 * u64::from(keys.ilog2()))?;
        let mut excess = Vec::new();
        meter.reserve(&mut excess, keys as u64)?;
        excess.extend(self.counts[..keys].iter().map(|&count| count as i64));
        for half in (0..keys.ilog2()).map(|bit| 1 << bit) {
            for pair in excess.chunks_exact_mut(2 * half) {
                let (without, with) = pair.split_at_mut(half);
                for (a, b) in without.iter_mut().zip(with) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        // A mask has a bit of the value, for the ranks to leave out.
        let best = (2..keys).min_by_key(|&bits| excess[bits]).unwrap_or(0);
        let (heaps, rare) = (excess[0] as u64, (excess[0] + excess[best]) as u64 / 2);
        meter.free(excess);

        // With more rare heaps than this, following them all costs more than scanning every split.
        let bits = if rare < heaps / 6 { best } else { 0 };
        let changed = bits != self.bits;
        if changed {
            self.set(bits);
        }
        Ok(changed)
    }
}
