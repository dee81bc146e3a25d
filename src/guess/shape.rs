//! The shapes that a guess can have, and the entry that each gives a heap.
//!
//! An entry is a Grundy value or, in a table of outcomes, 1 for a win and 0 for a loss. A shape
//! holds from some heap on, its start. The entries before that, the preperiod, are simply listed.

use alloc::vec::Vec;
use core::convert::Infallible;

/// How the entries go on from the start.
///
/// Match on `Guess::pattern()` with the first two arms only. The other two, and the parameters,
/// serve `Guess::shape()` until its last use is gone.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Shape<P = Periodic, R = Recurrence, A = Infallible, B = Infallible> {
    Periodic(P),
    Recurrence(R),
    Rounds(A),
    Halves(B),
}

/// An arithmetic-periodic sequence: G(n + period) = G(n) + saltus.
///
/// The entries 0 1 3, 4 5 7, 8 9 11, … have `first_period` [0, 1, 3] and `saltus` [4].
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Periodic {
    /// The entries of one period, from the start on. It is never empty.
    pub(crate) first_period: Vec<u64>,
    /// What each entry of `first_period` grows by from one period to the next, or a single number
    /// if that is the same for all of them. A sequence that just repeats has `[0]`.
    pub(crate) saltus: Vec<u64>,
}

impl Periodic {
    pub(crate) fn period(&self) -> u64 {
        self.first_period.len() as u64
    }

    /// Whether any entry grows from one period to the next.
    pub(crate) fn grows(&self) -> bool {
        self.saltus != [0]
    }

    /// The saltus of the heap that is `past` heaps after the start.
    pub(crate) fn saltus_at(&self, past: u64) -> u64 {
        self.saltus[(past % self.saltus.len() as u64) as usize]
    }

    /// The entry of the heap that is `past` heaps after the start.
    pub(crate) fn entry(&self, past: u64) -> u128 {
        let growth = u128::from(past / self.period()) * u128::from(self.saltus_at(past));
        u128::from(self.first_period[(past % self.period()) as usize]) + growth
    }
}

/// A divide-and-conquer recurrence, such as G(2k) = k, G(2k + 1) = G(k).
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Recurrence {
    /// Together they cover every heap. The first that applies to a heap is the one used.
    pub(crate) clauses: Vec<Clause>,
}

/// G(`modulus`·k + `residue`) = `factor` · G(`smaller` at k) + `added` at k.
///
/// `|factor| * smaller.slope` is at most the modulus, so factors grow no faster than heaps shrink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clause {
    /// From 2 to 32.
    pub(crate) modulus: u64,
    /// Below the modulus.
    pub(crate) residue: u64,
    /// 0 in a base case such as G(2k) = k, where `smaller` is not read.
    pub(crate) factor: i32,
    /// The heap that the clause refers to. Its slope is below the modulus.
    pub(crate) smaller: Linear,
    pub(crate) added: Linear,
}

/// `slope * k + offset`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Linear {
    pub(crate) slope: i32,
    pub(crate) offset: i32,
}

impl Linear {
    pub(crate) const ZERO: Self = Self { slope: 0, offset: 0 };

    pub(super) fn at(self, k: u64) -> i128 {
        i128::from(self.slope) * i128::from(k) + i128::from(self.offset)
    }
}
