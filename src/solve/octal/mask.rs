//! The mask that divides values into common and rare ones, and how the best mask is found.
//!
//! A value is **common** if an odd number of its bits are under the mask, and **rare** otherwise.
//! The XOR of two values of the same kind is therefore rare. A mask is good if nearly every heap is
//! common. For Kayles it covers all four bits: 1, 2, 4, 7 and 8 are common, and only nine heaps
//! past 0 have one of the rare values 0, 3, 5 and 6.
//!
//! Some games favour one kind at even heaps and the other at odd ones. So the mask is laid over a
//! [`Key`], which is the value with one more bit below it, for the parity of the heap. Kayles has
//! no use for that bit, so the mask over its keys is 0b11110.
//!
//! The kernels take time in proportion to the range of the numbers that they mark, and each search
//! wants only one kind. So values are renumbered within their kind. For Kayles:
//!
//! | [`Value`] | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
//! |---|---|---|---|---|---|---|---|---|
//! | [`Kind`] | rare | common | common | rare | common | rare | rare | common |
//! | [`Rank`] | 0 | 0 | 1 | 1 | 2 | 2 | 3 | 3 |
//! | [`Label`], at a width of 32 | 0 | 16 | 17 | 1 | 18 | 2 | 3 | 19 |
//!
//! The rank is the value without its lowest bit under the mask. Nothing is lost, because that bit
//! follows from the others and the kind (Grossman). Keys and labels add up under XOR as values do:
//! 3 ^ 2 = 1, and their labels give 1 ^ 17 = 16.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::table::Cell;

/// The Grundy value of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(pub(super) usize);

/// A value shifted left by one, over a bit for the parity of its heap.
#[derive(Clone, Copy)]
struct Key(usize);

/// The place of a value among those of its kind, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(pub(super) usize);

/// A rank, with a top bit that is set if the value is common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Rare,
    Common,
}

/// With more than one rare heap in this many, following them all costs more than it saves.
const HEAPS_FOR_EACH_RARE: i64 = 6;
/// At this width each kind has 16 ranks, the fewest that a kernel marks.
const LEAST_WIDTH: u64 = 32;

/// Which keys are common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mask {
    /// The bits of a key that count. It is 0 if no mask is good: then every value is rare.
    bits: usize,
    /// The parity of the stones that a split takes, if it is the same for all splits. If not, the
    /// parity of a heap says nothing about that of its parts, and stays out of the key.
    take_parity: Option<usize>,
}

impl Mask {
    /// No mask yet, for a game whose splits take these numbers of stones.
    pub(super) fn none(split_takes: &[usize]) -> Self {
        let first = split_takes.first().map(|take| take % 2);
        let is_shared = split_takes.iter().all(|take| Some(take % 2) == first);
        Self { bits: 0, take_parity: first.filter(|_| is_shared) }
    }

    /// If a split of n takes t stones and leaves a and b, then (a + t) + (b + t) and n + t have the
    /// same parity. So with the parity of heap + t in the key, the parts' keys XOR to the key that
    /// the split's value has at heap n.
    fn key(self, heap: usize, value: Value) -> Key {
        Key(value.0 << 1 | self.take_parity.map_or(0, |parity| (heap ^ parity) & 1))
    }

    /// The kind that `value` is of, as the value of `heap` or of a move from it.
    pub(super) fn kind(self, heap: usize, value: Value) -> Kind {
        let is_odd = (self.key(heap, value).0 & self.bits).count_ones() % 2 == 1;
        if is_odd { Kind::Common } else { Kind::Rare }
    }
}

/// How many heaps have each key.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<i64>,
    /// The heaps below this one are counted.
    counted: usize,
}

impl Census {
    /// A power of two past every value that was counted.
    pub(super) fn width(&self) -> usize {
        self.counts.len() / 2
    }

    /// Counts the heaps that are new since the last call.
    pub(super) fn update<C: Cell>(
        &mut self,
        values: &[C],
        mask: Mask,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for values in values[self.counted..].chunks(Meter::STRIDE as usize) {
            meter.charge_steps(values.len() as u64 / 2)?;
            let largest = values.iter().fold(0, |largest, &value| value.into().max(largest));
            let width = (u64::from(largest) + 1).next_power_of_two().max(LEAST_WIDTH);
            meter.pad(&mut self.counts, 2 * width, 0)?;
            for (heap, value) in (self.counted..).zip(values) {
                self.counts[mask.key(heap, Value(value.index())).0] += 1;
            }
            self.counted += values.len();
        }
        Ok(())
    }

    /// The mask to follow `old`: the one that leaves the fewest heaps rare, if those are few.
    pub(super) fn best_mask(&mut self, old: Mask, meter: &mut Meter<'_>) -> Result<Mask> {
        let keys = self.counts.len();
        meter.charge_steps(keys as u64 * u64::from(keys.ilog2()) / 2)?;
        // The transform gives, for every mask at once, its rare heaps less its common ones.
        walsh_hadamard(&mut self.counts, 0);
        let (heaps, excess) = (self.counts[0], &self.counts);
        // The masks 0 and 1 have no bit of the value for a rank to leave out.
        let best = (2..keys).min_by_key(|&bits| excess[bits]).unwrap_or(0);
        let rare = (heaps + excess[best]) / 2;
        // With its results halved it is its own inverse, so the counts need no copy.
        walsh_hadamard(&mut self.counts, 1);
        Ok(Mask { bits: if rare < heaps / HEAPS_FOR_EACH_RARE { best } else { 0 }, ..old })
    }
}

/// The fast Walsh–Hadamard transform, with each sum and difference shifted right by `shift`.
fn walsh_hadamard(items: &mut [i64], shift: u32) {
    for bit in 0..items.len().ilog2() {
        for pairs in items.chunks_exact_mut(2 << bit) {
            let (without_bit, with_bit) = pairs.split_at_mut(1 << bit);
            for (a, b) in without_bit.iter_mut().zip(with_bit) {
                (*a, *b) = ((*a + *b) >> shift, (*a - *b) >> shift);
            }
        }
    }
}

/// Turns values into labels, and ranks back into values.
///
/// Under a mask, a labelling is **compact**: as in the table above. The labels then have to be stored
/// beside the values. Where no mask is good, each value is its own rank and label, and the kernels
/// read the table itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Labelling {
    pub(super) mask: Mask,
    /// A power of two past every value and label.
    pub(super) width: usize,
    /// The bit of a value that its rank leaves out, and the bit of a label that says "common". Both
    /// are 0 unless it is compact.
    left_out: usize,
    common_bit: usize,
}

impl Labelling {
    pub(super) fn new(mask: Mask, width: usize) -> Self {
        let value_bits = mask.bits >> 1;
        if value_bits == 0 {
            return Self { mask, width, left_out: 0, common_bit: 0 };
        }
        Self { mask, width, left_out: 1 << value_bits.trailing_zeros(), common_bit: width / 2 }
    }

    /// Whether there is a mask, and so any common value.
    pub(super) fn is_compact(&self) -> bool {
        self.common_bit != 0
    }

    /// The first rank that no value below the width has.
    pub(super) fn end(&self) -> Rank {
        Rank(self.width - self.common_bit)
    }

    /// What to XOR a label with to get a rank, if it is of this kind. In a compact labelling, a
    /// label of the other kind then has its top bit set, and is past every rank.
    pub(super) fn kind_bit(&self, kind: Kind) -> usize {
        usize::from(kind == Kind::Common) * self.common_bit
    }

    pub(super) fn rank(&self, value: Value) -> Rank {
        // These are all the bits, if none is left out.
        let below = self.left_out.wrapping_sub(1);
        Rank(value.0 & below | value.0 >> 1 & !below)
    }

    pub(super) fn label(&self, heap: usize, value: Value) -> Label {
        self.join(self.mask.kind(heap, value), self.rank(value))
    }

    /// The label of the value of this kind and rank.
    pub(super) fn join(&self, kind: Kind, rank: Rank) -> Label {
        debug_assert!(rank < self.end());
        Label(rank.0 | self.kind_bit(kind))
    }

    /// The value of this kind and rank at `heap`. A higher rank gives a larger value.
    pub(super) fn value(&self, heap: usize, kind: Kind, rank: Rank) -> Value {
        let below = self.left_out.wrapping_sub(1);
        let without = rank.0 & below | (rank.0 & !below) << 1;
        let needs_bit = self.mask.kind(heap, Value(without)) != kind;
        Value(without | (usize::from(needs_bit) * self.left_out))
    }
}
