//! The mask that parts common values from rare ones.
//!
//! Give each heap a key: its value, and one more bit for the parity of the stones that a split of
//! it leaves. A key is common if it has odd parity under the mask. Keys add up under XOR when heaps
//! are put side by side, so a split into two common heaps is always worth a rare value.

use alloc::vec::Vec;

use crate::error::Error;
use crate::limits::Meter;
use crate::rule::{Digit, Octal};

pub(super) struct Mask {
    /// 0 where there is no good mask: then no value is common.
    bits: usize,
    /// The parity of the stones that a split takes, if it is the same for all splits. If not, the
    /// parity of a heap says nothing about that of its parts, and stays out of the key.
    taken: Option<usize>,
    /// The heaps so far that have each key.
    counts: Vec<u64>,
    /// For even and for odd heaps.
    words: Vec<[Decisive; 2]>,
}

/// Of 64 values, those that end the search for a heap's candidate.
#[derive(Clone, Copy, Default)]
pub(super) struct Decisive {
    /// Values that a split is worth only if one of its two parts is rare.
    pub(super) common: u64,
    /// Values from the bound up.
    pub(super) beyond: u64,
}

impl Mask {
    pub(super) fn new(rule: &Octal) -> Self {
        let mut parities = rule.takes(Digit::leaves_two).map(|take| take % 2);
        Self {
            bits: 0,
            taken: parities.next().filter(|&first| parities.all(|p| p == first)),
            counts: Vec::new(),
            words: Vec::new(),
        }
    }

    /// Makes room for the values below `bound`.
    pub(super) fn widen(&mut self, bound: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.pad(&mut self.counts, (bound as u64).next_power_of_two() * 2, 0)?;
        meter.pad(&mut self.words, bound.div_ceil(64) as u64, Default::default())?;
        meter.charge_steps(bound as u64)?;
        for (first, word) in (0..).step_by(64).zip(&mut self.words) {
            let beyond = u64::MAX.unbounded_shl((bound - first).min(64) as u32);
            word.iter_mut().for_each(|decisive| decisive.beyond = beyond);
        }
        self.set(self.bits);
        Ok(())
    }

    fn set(&mut self, bits: usize) {
        self.bits = bits;
        for index in 0..self.words.len() {
            for heap in [0, 1] {
                let keys = (0..64).rev().map(|bit| self.key(heap, index * 64 + bit));
                let odd = keys.map(|key| u64::from((key & bits).count_ones() % 2));
                self.words[index][heap].common = odd.fold(0, |word, odd| word << 1 | odd);
            }
        }
    }

    #[inline]
    fn key(&self, heap: usize, value: usize) -> usize {
        value << 1 | self.taken.map_or(0, |taken| (heap ^ taken) & 1)
    }

    #[inline]
    pub(super) fn decisive(&self, heap: usize) -> impl Iterator<Item = Decisive> {
        self.words.iter().map(move |word| word[heap % 2])
    }

    /// Whether a heap with this value must be tried as a part of every split.
    #[inline]
    pub(super) fn is_rare(&self, heap: usize, value: usize) -> bool {
        self.bits != 0 && self.words[value / 64][heap % 2].common >> (value % 64) & 1 == 0
    }

    #[inline]
    pub(super) fn record(&mut self, heap: usize, value: usize) {
        let key = self.key(heap, value);
        self.counts[key] += 1;
    }

    /// Takes the mask that leaves the fewest heaps rare, and says whether it is a new one.
    pub(super) fn revise(&mut self, meter: &mut Meter<'_>) -> Result<bool, Error> {
        // The Walsh–Hadamard transform of the counts gives rare − common, for all masks at once.
        meter.charge_steps(self.counts.len() as u64 * u64::from(self.counts.len().ilog2()))?;
        let mut excess = Vec::new();
        let keys = meter.reserve(&mut excess, self.counts.len() as u64)?;
        excess.extend(self.counts.iter().map(|&count| count as i64));
        for half in (0..keys.ilog2()).map(|bit| 1 << bit) {
            for pair in excess.chunks_exact_mut(2 * half) {
                let (without, with) = pair.split_at_mut(half);
                for (a, b) in without.iter_mut().zip(with) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        let best = (0..keys).min_by_key(|&bits| excess[bits]).unwrap_or(0);
        let (heaps, rare) = (excess[0] as u64, (excess[0] + excess[best]) as u64 / 2);
        meter.free(excess);

        // With more rare heaps than this, following them all costs more than scanning every split.
        // Larger values make the links dearer.
        let most = heaps / (4 + self.words.len().min(16) as u64 / 2);
        let bits = if rare < most { best } else { 0 };
        let changed = bits != self.bits;
        self.set(bits);
        Ok(changed)
    }
}
