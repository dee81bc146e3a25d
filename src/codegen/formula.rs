//! Expressions in `n`, in no language, and the shortest one for a list that repeats.
//!
//! | Entries, repeated | [`Formula`] | Prints as |
//! |---|---|---|
//! | 3 | `Constant` | `3` |
//! | 0 0 1 1 2 2 3 | `Line` | `n % 7 / 2` |
//! | L W L W W W W | `Test` | `n % 7 != 0 && n % 7 != 2` |
//! | L L W W W W W | `Test` | `n % 7 >= 2` |
//! | 0 1 0 1 2 3 2 | `Lookup` | `TABLE[n % 7]` |

use core::convert::Infallible;

use super::array::Array;
use crate::table::{Period, TableKind, gcd};

/// The most heaps or residues that are named one by one.
pub(super) const FEW: usize = 4;

/// `(n - origin) % modulus`: where heap `n` is in a list that may repeat.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Index {
    pub(super) origin: u64,
    pub(super) modulus: Option<u64>,
}

impl Index {
    /// `n`.
    pub(super) const HEAP: Self = Self::past(0);

    /// `n - origin`.
    pub(super) const fn past(origin: u64) -> Self {
        Self { origin, modulus: None }
    }

    /// `n % modulus`.
    pub(super) const fn residue(modulus: u64) -> Self {
        Self { origin: 0, modulus: Some(modulus) }
    }

    fn at(self, heap: u64) -> Option<u64> {
        let past = heap.checked_sub(self.origin)?;
        Some(self.modulus.map_or(past, |modulus| past % modulus))
    }
}

/// `index < bound` or `index == bound`, or the opposite of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Comparison {
    pub(super) index: Index,
    pub(super) below: bool,
    pub(super) bound: u64,
    pub(super) negated: bool,
}

impl Comparison {
    pub(super) fn equal(index: Index, bound: u64) -> Self {
        Self { index, below: false, bound, negated: false }
    }

    /// At either end of `u64` it is said with `==`, as a person would and as Clippy demands.
    pub(super) fn below(index: Index, bound: u64) -> Self {
        match bound {
            1 => Self::equal(index, 0),
            u64::MAX => Self::equal(index, u64::MAX).negated_if(true),
            _ => Self { index, below: true, bound, negated: false },
        }
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    pub(super) fn holds(self, heap: u64) -> bool {
        let holds = |index| if self.below { index < self.bound } else { index == self.bound };
        self.index.at(heap).is_some_and(holds) != self.negated
    }
}

/// Up to [`FEW`] comparisons, of which `all` must hold, or else any.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Test {
    pub(super) all: bool,
    len: usize,
    slots: [Comparison; FEW],
}

impl Test {
    pub(super) fn new(all: bool, comparisons: &[Comparison]) -> Self {
        let mut test = Self { all, len: 0, slots: [Comparison::equal(Index::HEAP, 0); FEW] };
        for &comparison in comparisons {
            test.push(comparison);
        }
        test
    }

    pub(super) fn push(&mut self, comparison: Comparison) {
        self.slots[self.len] = comparison;
        self.len += 1;
    }

    pub(super) fn comparisons(&self) -> &[Comparison] {
        &self.slots[..self.len]
    }

    fn holds(&self, heap: u64) -> bool {
        // One comparison that fails decides "all", and one that holds decides "any".
        for comparison in self.comparisons() {
            if comparison.holds(heap) != self.all {
                return !self.all;
            }
        }
        self.all
    }
}

/// `index / divisor * factor + offset`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line {
    pub(super) index: Index,
    /// At least 1.
    pub(super) divisor: u64,
    /// At least 1.
    pub(super) factor: u64,
    pub(super) offset: i128,
}

impl Line {
    /// `index / divisor`.
    pub(super) fn quotient(index: Index, divisor: u64) -> Self {
        Self { index, divisor, factor: 1, offset: 0 }
    }

    /// Its value, if that is a `u64`.
    pub(super) fn at(self, heap: u64) -> Option<u64> {
        let quotient = i128::from(self.index.at(heap)? / self.divisor);
        quotient.checked_mul(self.factor.into())?.checked_add(self.offset)?.try_into().ok()
    }
}

/// An entry in terms of its heap. Where entries are outcomes, 1 is a win.
#[derive(PartialEq)]
pub(super) enum Formula {
    Constant(u64),
    Line(Line),
    Test(Test),
    /// `entries[index]`.
    Lookup {
        index: Index,
        entries: Array,
    },
    /// The entry of the run that `n` is in, by a binary search among the first heaps of the runs.
    Runs {
        starts: Array,
        entries: Array,
    },
    /// Whether `n` is none of these heaps, by a binary search among them.
    NoneOf(Array),
}

impl Formula {
    /// The line through `entry` at `heap` that rises by `saltus` every `period` heaps.
    pub(super) fn through(heap: u64, entry: u64, period: u64, saltus: u64) -> Self {
        if saltus == 0 {
            return Self::Constant(entry);
        }
        let common = gcd(period, saltus);
        let (divisor, factor) = (period / common, saltus / common);
        // The growth of two periods fits a `u64`, so the product fits an `i128`.
        let offset = i128::from(entry) - i128::from(heap / divisor) * i128::from(factor);
        Self::Line(Line { index: Index::HEAP, divisor, factor, offset })
    }

    /// What the printed expression gives, unless it would overflow. A search is not evaluated: it
    /// is made from the answers for all its heaps, so nothing needs to check it against them.
    pub(super) fn at(&self, heap: u64) -> Option<u64> {
        match self {
            Self::Constant(entry) => Some(*entry),
            Self::Line(line) => line.at(heap),
            Self::Test(test) => Some(test.holds(heap).into()),
            Self::Lookup { index, entries } => entries.get(index.at(heap)?),
            Self::Runs { .. } | Self::NoneOf(_) => None,
        }
    }
}

/// A list of `len` entries that repeats from heap `first` on.
#[derive(Clone, Copy)]
pub(super) struct Cycle<'e> {
    pub(super) entry: &'e dyn Fn(u64) -> u64,
    pub(super) first: u64,
    pub(super) len: u64,
}

impl Cycle<'_> {
    /// The last heap before the list starts again.
    pub(super) fn last(self) -> u64 {
        self.first + (self.len - 1)
    }

    /// The heap of the list that is `residue` modulo the length.
    pub(super) fn heap_with(self, residue: u64) -> u64 {
        let (residue, own) = (residue % self.len, self.first % self.len);
        self.first + if residue >= own { residue - own } else { self.len - (own - residue) }
    }

    /// The entry of the heaps that are `residue` modulo the length.
    pub(super) fn of(self, residue: u64) -> u64 {
        (self.entry)(self.heap_with(residue))
    }

    /// The same list, in the least length.
    pub(super) fn minimised(self) -> Self {
        let entry = |index| (self.entry)(self.first + index);
        let same = |a, b| Ok::<_, Infallible>(entry(a) == entry(b));
        let Ok(period) = Period::new(0, self.len).minimise(same);
        Self { len: period.length(), ..self }
    }

    /// A formula with no array, if there is one.
    pub(super) fn short_formula(self, kind: TableKind) -> Option<Formula> {
        Some(match kind {
            _ if self.len == 1 => Formula::Constant(self.of(0)),
            TableKind::Outcomes => Formula::Test(self.test()?),
            TableKind::Values => Formula::Line(self.staircase()?),
        })
    }

    /// The line for values that climb in equal steps and then start again: `n % 7 / 2`.
    fn staircase(self) -> Option<Line> {
        // The foot of the stairs is where the values fall, and the first step gives the rest.
        let origin = (0..self.len).find(|&at| self.of(at) < self.of(at + self.len - 1))?;
        let lowest = self.of(origin);
        let divisor = (1..self.len).find(|&past| self.of(origin + past) != lowest)?;
        let factor = self.of(origin + divisor).checked_sub(lowest)?;
        let index = Index { origin, modulus: Some(self.len) };
        let line = Line { index, divisor, factor, offset: lowest.into() };
        let fits = |heap| line.at(heap) == Some((self.entry)(heap));
        (self.first..=self.last()).all(fits).then_some(line)
    }

    /// The test for outcomes of which a few residues differ from the rest, as in `n % 4 != 0`, or
    /// one block of residues does, as in `n % 7 >= 2`.
    fn test(self) -> Option<Test> {
        let index = Index::residue(self.len);
        let wins = |residue| self.of(residue) != 0;
        // The residues at which the outcome changes. A few blocks have two each at most.
        let (mut edges, mut count) = ([0; 2 * FEW], 0);
        let mut losses = u64::from(!wins(0));
        for residue in 1..self.len {
            losses += u64::from(!wins(residue));
            if wins(residue) != wins(residue - 1) {
                *edges.get_mut(count)? = residue;
                count += 1;
            }
        }
        let rarer = losses.min(self.len - losses);
        let from_low = Comparison::below(index, edges[0]).negated_if(!wins(0));
        if count == 1 && rarer > 1 {
            return Some(Test::new(true, &[from_low]));
        }
        if count == 2 && rarer > 2 {
            // Outside the block is `index < low || index >= high`, and inside it the opposite.
            let to_high = Comparison::below(index, edges[1]).negated_if(wins(0));
            return Some(Test::new(!wins(0), &[from_low, to_high]));
        }
        if rarer > FEW as u64 {
            return None;
        }
        // Name the residues of the rarer outcome or, in a tie, of the outcome of residue 0.
        let names_wins = losses + u64::from(wins(0)) > self.len - losses;
        let mut test = Test::new(!names_wins, &[]);
        for residue in 0..self.len {
            if wins(residue) == names_wins {
                test.push(Comparison::equal(index, residue).negated_if(!names_wins));
            }
        }
        Some(test)
    }
}
