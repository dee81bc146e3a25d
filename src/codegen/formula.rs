//! Expressions in `n`, in no language, and the shortest one for a list that repeats.
//!
//! | Entries, repeated | [`Formula`] | Prints as |
//! |---|---|---|
//! | 3 | `Constant` | `3` |
//! | 0 0 1 1 2 2 3 | `Line` | `n % 7 / 2` |
//! | L W L W W W W | `Test` | `n % 7 != 0 && n % 7 != 2` |
//! | L L W W W W W | `Test` | `n % 7 >= 2` |
//! | 0 1 0 1 2 3 2 | `Lookup` | `TABLE[n % 7]` |

use alloc::vec::Vec;
use core::convert::Infallible;

use super::array::Array;
use crate::error::Result;
use crate::limits::try_push;
use crate::table::{Period, TableKind, gcd};

/// The most heaps or residues that are named one by one.
pub(super) const FEW: usize = 4;

/// `(n - origin) % modulus`: the place of heap `n` in a list that may repeat.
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

/// `place < bound` or `place == bound`, or the opposite of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Comparison {
    pub(super) place: Index,
    pub(super) below: bool,
    pub(super) bound: u64,
    pub(super) negated: bool,
}

impl Comparison {
    pub(super) fn equal(place: Index, bound: u64) -> Self {
        Self { place, below: false, bound, negated: false }
    }

    /// At either end of `u64` it is said with `==`, as a person would and as Clippy demands.
    pub(super) fn below(place: Index, bound: u64) -> Self {
        match bound {
            1 => Self::equal(place, 0),
            u64::MAX => Self::equal(place, u64::MAX).negated_if(true),
            _ => Self { place, below: true, bound, negated: false },
        }
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    pub(super) fn holds(self, heap: u64) -> bool {
        let holds = |place| if self.below { place < self.bound } else { place == self.bound };
        self.place.at(heap).is_some_and(holds) != self.negated
    }
}

/// `place / divisor * factor + offset`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line {
    pub(super) place: Index,
    /// At least 1.
    pub(super) divisor: u64,
    /// At least 1.
    pub(super) factor: u64,
    pub(super) offset: i128,
}

impl Line {
    /// `place / divisor`.
    pub(super) fn quotient(place: Index, divisor: u64) -> Self {
        Self { place, divisor, factor: 1, offset: 0 }
    }

    /// Its value, if that is a `u64`.
    pub(super) fn at(self, heap: u64) -> Option<u64> {
        let quotient = i128::from(self.place.at(heap)? / self.divisor);
        quotient.checked_mul(self.factor.into())?.checked_add(self.offset)?.try_into().ok()
    }
}

/// An entry in terms of its heap. Where entries are outcomes, 1 is a win.
#[derive(PartialEq)]
pub(super) enum Formula {
    Constant(u64),
    Line(Line),
    /// Whether `all` of the comparisons hold, or else whether any does.
    Test {
        all: bool,
        of: Vec<Comparison>,
    },
    /// `entries[place]`.
    Lookup {
        place: Index,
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
        Self::Line(Line { place: Index::HEAP, divisor, factor, offset })
    }

    /// What the printed expression gives, unless it would overflow. A search is not evaluated: it
    /// is made from the answers for all its heaps, so nothing needs to check it against them.
    pub(super) fn at(&self, heap: u64) -> Option<u64> {
        match self {
            Self::Constant(entry) => Some(*entry),
            Self::Line(line) => line.at(heap),
            Self::Test { all: true, of } => Some(of.iter().all(|test| test.holds(heap)).into()),
            Self::Test { all: false, of } => Some(of.iter().any(|test| test.holds(heap)).into()),
            Self::Lookup { place, entries } => entries.get(place.at(heap)?),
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
        let entry = |place| (self.entry)(self.first + place);
        let same = |a, b| Ok::<_, Infallible>(entry(a) == entry(b));
        let Ok(period) = Period::new(0, self.len).minimise(same);
        Self { len: period.length(), ..self }
    }

    /// A formula with no array, if there is one.
    pub(super) fn short_formula(self, kind: TableKind) -> Result<Option<Formula>> {
        match kind {
            _ if self.len == 1 => Ok(Some(Formula::Constant(self.of(0)))),
            TableKind::Outcomes => self.test(),
            TableKind::Values => Ok(self.staircase().map(Formula::Line)),
        }
    }

    /// The line for values that climb in equal steps and then start again: `n % 7 / 2`.
    fn staircase(self) -> Option<Line> {
        // The foot of the stairs is where the values fall, and the first step gives the rest.
        let origin = (0..self.len).find(|&at| self.of(at) < self.of(at + self.len - 1))?;
        let lowest = self.of(origin);
        let divisor = (1..self.len).find(|&past| self.of(origin + past) != lowest)?;
        let factor = self.of(origin + divisor).checked_sub(lowest)?;
        let place = Index { origin, modulus: Some(self.len) };
        let line = Line { place, divisor, factor, offset: lowest.into() };
        let fits = |heap| line.at(heap) == Some((self.entry)(heap));
        (self.first..=self.last()).all(fits).then_some(line)
    }

    /// The test for outcomes of which a few residues differ from the rest, as in `n % 4 != 0`, or
    /// one block of residues does, as in `n % 7 >= 2`.
    fn test(self) -> Result<Option<Formula>> {
        let place = Index::residue(self.len);
        let wins = |residue| self.of(residue) != 0;
        // The residues at which the outcome changes. Each block has two at most.
        let (mut edges, mut losses) = (Vec::new(), u64::from(!wins(0)));
        for residue in 1..self.len {
            losses += u64::from(!wins(residue));
            if wins(residue) != wins(residue - 1) {
                if edges.len() == 2 * FEW {
                    return Ok(None);
                }
                try_push(&mut edges, residue)?;
            }
        }
        let fewer = losses.min(self.len - losses);
        let mut of = Vec::new();
        let all = match edges[..] {
            [edge] if fewer > 1 => {
                try_push(&mut of, Comparison::below(place, edge).negated_if(!wins(0)))?;
                true
            }
            // Outside the block is `place < low || place >= high`, and inside it the opposite.
            [low, high] if fewer > 2 => {
                try_push(&mut of, Comparison::below(place, low).negated_if(!wins(0)))?;
                try_push(&mut of, Comparison::below(place, high).negated_if(wins(0)))?;
                !wins(0)
            }
            _ if fewer > FEW as u64 => return Ok(None),
            // Name the residues of the rarer outcome or, in a tie, of the outcome of residue 0.
            _ => {
                let names_wins = losses + u64::from(wins(0)) > self.len - losses;
                for residue in 0..self.len {
                    if wins(residue) == names_wins {
                        let is_named = Comparison::equal(place, residue);
                        try_push(&mut of, is_named.negated_if(!names_wins))?;
                    }
                }
                !names_wins
            }
        };
        Ok(Some(Formula::Test { all, of }))
    }
}
