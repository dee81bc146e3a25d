//! The shapes that a guess can have, and the entry that each gives a heap.
//!
//! An entry is a Grundy value or, in a table of outcomes, 1 for a win and 0 for a loss. A shape
//! holds from some heap on, its start. The entries before that, the preperiod, are simply listed.

use alloc::vec::Vec;

/// The fewest heaps that a shape must predict. The first 25 values of the game of squares repeat
/// with period 5, which predicts 20, and they never do so again.
pub(super) const LEAST_PREDICTED: usize = 24;

/// A shape that fits a table, with the entries before its start. It gives an entry to every heap
/// from `first` on.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Fit {
    pub(super) first: u64,
    pub(super) preperiod: Vec<u64>,
    pub(super) shape: Shape,
}

impl Fit {
    /// The first heap at which the shape holds.
    pub(super) fn start(&self) -> u64 {
        self.first + self.preperiod.len() as u64
    }

    /// The entry of `heap`, or `None` where a recurrence falls below 0.
    pub(super) fn entry(&self, heap: u64) -> Option<u128> {
        debug_assert!(heap >= self.first);
        let listed = |heap: u64| self.preperiod[(heap - self.first) as usize];
        match &self.shape {
            _ if heap < self.start() => Some(listed(heap).into()),
            Shape::Periodic(periodic) => Some(periodic.entry(heap - self.start())),
            Shape::Recurrence(recurrence) => recurrence.entry(heap, self.start(), listed),
        }
    }

    /// About how many numbers it takes to state. Of two fits, the smaller is the simpler.
    pub(super) fn size(&self) -> usize {
        let of_shape = match &self.shape {
            Shape::Periodic(periodic) => periodic.size(),
            Shape::Recurrence(recurrence) => 4 * recurrence.clauses.len(),
        };
        self.preperiod.len() + of_shape
    }
}

/// How the entries go on from the start.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Periodic(Periodic),
    Recurrence(Recurrence),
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

    pub(super) fn is_constant(&self) -> bool {
        self.period() == 1 && !self.grows()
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

    /// How many numbers it takes to state.
    pub(super) fn size(&self) -> usize {
        self.first_period.len() + if self.grows() { self.saltus.len() } else { 0 }
    }
}

/// A divide-and-conquer recurrence, such as G(2k) = k, G(2k + 1) = G(k).
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Recurrence {
    /// Together they cover every heap. The first that applies to a heap is the one used.
    pub(crate) clauses: Vec<Clause>,
}

impl Recurrence {
    /// The entry of `heap`, unless it is negative. `listed` has those of the heaps below `start`.
    fn entry(&self, mut heap: u64, start: u64, listed: impl Fn(u64) -> u64) -> Option<u128> {
        // A clause refers to one smaller heap, so the recursion is a loop, throughout which the
        // answer is `sum + scale * G(heap)`.
        let (mut sum, mut scale) = (0i128, 1i128);
        let base_case = loop {
            if heap < start {
                break listed(heap).into();
            }
            let clause = self.clauses.iter().find(|it| heap % it.modulus == it.residue)?;
            let k = heap / clause.modulus;
            if clause.factor == 0 {
                break clause.added.at(k);
            }
            debug_assert!(clause.smaller.at(k) < heap.into());
            sum = sum.checked_add(scale.checked_mul(clause.added.at(k))?)?;
            scale = scale.checked_mul(clause.factor.into())?;
            heap = clause.smaller.at(k).try_into().ok()?;
        };
        sum.checked_add(scale.checked_mul(base_case)?)?.try_into().ok()
    }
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
