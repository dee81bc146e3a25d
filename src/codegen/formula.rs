//! Expressions in `n`, and the shortest one for a list that repeats.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;

/// The most heaps or residues that are named one by one.
pub(super) const FEW: usize = 4;

/// `(n - origin) % cycle`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Phase {
    pub(super) origin: u64,
    pub(super) cycle: Option<u64>,
}

impl Phase {
    pub(super) const HEAP: Self = Self { origin: 0, cycle: None };

    pub(super) fn residue(cycle: u64) -> Self {
        Self { origin: 0, cycle: Some(cycle) }
    }

    fn at(self, heap: u64) -> Option<u64> {
        let past = heap.checked_sub(self.origin)?;
        Some(self.cycle.map_or(past, |cycle| past % cycle))
    }
}

/// `phase < bound` or `phase == bound`, or the opposite of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Comparison {
    pub(super) phase: Phase,
    pub(super) below: bool,
    pub(super) bound: u64,
    pub(super) negated: bool,
}

impl Comparison {
    pub(super) fn equal(phase: Phase, bound: u64) -> Self {
        Self { phase, below: false, bound, negated: false }
    }

    pub(super) fn below(phase: Phase, bound: u64) -> Self {
        match bound {
            1 => Self::equal(phase, 0),
            _ => Self { phase, below: true, bound, negated: false },
        }
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    pub(super) fn holds(self, heap: u64) -> bool {
        let holds = |phase| if self.below { phase < self.bound } else { phase == self.bound };
        self.phase.at(heap).is_some_and(holds) != self.negated
    }
}

/// An entry in terms of its heap. Where entries are outcomes, 1 is a win.
#[derive(PartialEq)]
pub(super) enum Formula {
    Constant(u64),
    /// `phase / divisor * factor + offset`.
    Line {
        phase: Phase,
        divisor: u64,
        factor: u64,
        offset: i128,
    },
    /// Whether all of the comparisons hold, or else whether any does.
    Test {
        all: bool,
        of: Vec<Comparison>,
    },
    /// `entries[phase]`.
    Table {
        phase: Phase,
        entries: Vec<u64>,
    },
}

impl Formula {
    /// What the printed expression gives, unless it would overflow.
    pub(super) fn at(&self, heap: u64) -> Option<u64> {
        match self {
            Self::Constant(entry) => Some(*entry),
            Self::Line { phase, divisor, factor, offset } => {
                let scaled = i128::from(phase.at(heap)? / divisor).checked_mul((*factor).into())?;
                scaled.checked_add(*offset)?.try_into().ok()
            }
            Self::Test { all: true, of } => Some(of.iter().all(|test| test.holds(heap)).into()),
            Self::Test { all: false, of } => Some(of.iter().any(|test| test.holds(heap)).into()),
            Self::Table { phase, entries } => {
                entries.get(usize::try_from(phase.at(heap)?).ok()?).copied()
            }
        }
    }

    /// The line through `entry` at `heap` that rises by `gain` every `period` heaps.
    pub(super) fn through(heap: u64, entry: u64, period: u64, gain: u64) -> Self {
        let (mut common, mut other) = (period, gain);
        while other != 0 {
            (common, other) = (other, common % other);
        }
        let (divisor, factor) = (period / common, gain / common);
        // Two rounds' gain fits a `u64`, so the product fits an `i128`.
        let offset = i128::from(entry) - i128::from(heap / divisor) * i128::from(factor);
        match gain {
            0 => Self::Constant(entry),
            _ => Self::Line { phase: Phase::HEAP, divisor, factor, offset },
        }
    }
}

/// A list that repeats, from heap `first` on.
#[derive(Clone, Copy)]
pub(super) struct Cycle<'e> {
    pub(super) entry: &'e dyn Fn(u64) -> u64,
    pub(super) first: u64,
    pub(super) len: u64,
}

impl Cycle<'_> {
    /// The entry of the heaps that are `residue` modulo the length.
    pub(super) fn of(self, residue: u64) -> u64 {
        let (residue, own) = (residue % self.len, self.first % self.len);
        (self.entry)(self.first + residue.checked_sub(own).unwrap_or(self.len - own + residue))
    }

    /// The same list, in the least length.
    pub(super) fn least(self, meter: &mut Meter<'_>) -> Result<Self> {
        for len in (1..=self.len / 2).filter(|len| self.len % len == 0) {
            let differs =
                |&i: &u64| (self.entry)(self.first + i) != (self.entry)(self.first + i - len);
            match (len..self.len).find(differs) {
                Some(place) => meter.charge_steps(8 * place)?,
                None => return Ok(Self { len, ..self }),
            }
        }
        Ok(self)
    }

    /// A formula with no table, if there is one.
    pub(super) fn short(self, boolean: bool, meter: &mut Meter<'_>) -> Result<Option<Formula>> {
        meter.charge_steps(32 * self.len)?;
        match self.len {
            1 => Ok(Some(Formula::Constant(self.of(0)))),
            _ if boolean => self.test(meter),
            _ => Ok(self.ramp()),
        }
    }

    /// The residues at which the entry differs from the one before.
    fn changes(self) -> impl Iterator<Item = u64> {
        (0..self.len).filter(move |&residue| self.of(residue) != self.of(residue + self.len - 1))
    }

    /// `n % 7 / 2`, and the like.
    fn ramp(self) -> Option<Formula> {
        let origin = self.changes().find(|&at| self.of(at) < self.of(at + self.len - 1))?;
        let base = self.of(origin);
        let divisor = (1..self.len).find(|&i| self.of(origin + i) != base)?;
        let factor = self.of(origin + divisor).checked_sub(base)?;
        let phase = Phase { origin, cycle: Some(self.len) };
        let ramp = Formula::Line { phase, divisor, factor, offset: base.into() };
        let fits = |i| ramp.at(self.first + i) == Some((self.entry)(self.first + i));
        (0..self.len).all(fits).then_some(ramp)
    }

    /// `n % 4 != 0`, and the like.
    fn test(self, meter: &mut Meter<'_>) -> Result<Option<Formula>> {
        let phase = Phase::residue(self.len);
        let wins_of = |residue| self.of(residue) != 0;
        let losses = (0..self.len).filter(|&residue| !wins_of(residue)).count() as u64;
        let named_win = losses + u64::from(wins_of(0)) > self.len - losses;
        let named = losses.min(self.len - losses);
        let mut edges = self.changes().filter(|&residue| residue > 0);
        let (all, of): (_, &[_]) = match [edges.next(), edges.next(), edges.next()] {
            [Some(edge), None, _] if named > 1 => {
                (true, &[Comparison::below(phase, edge).negated_if(!wins_of(0))])
            }
            [Some(low), Some(high), None] if named > 2 => {
                let outside = [
                    Comparison::below(phase, low),
                    Comparison::below(phase, high).negated_if(true),
                ];
                (!wins_of(0), &outside.map(|test| test.negated_if(!wins_of(0))))
            }
            _ if named > FEW as u64 => return Ok(None),
            _ => {
                let mut of = Vec::new();
                for residue in (0..self.len).filter(|&residue| wins_of(residue) == named_win) {
                    meter
                        .push(&mut of, Comparison::equal(phase, residue).negated_if(!named_win))?;
                }
                return Ok(Some(Formula::Test { all: !named_win, of }));
            }
        };
        Ok(Some(Formula::Test { all, of: meter.copy(of)? }))
    }
}
