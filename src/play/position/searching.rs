//! What a position needs an allocator for: owning any number of heaps, and further searches.

use super::Position;
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::limits::{KeptLimits, Limits, Meter};
use crate::play::evaluator::Evaluator;
use crate::play::guide::Guide;
use crate::play::held::{Aside, Held};
use crate::play::misere::Misere;
use crate::play::tables::Searched;
use crate::play::tally::Tally;
use crate::play::{HeapStore, Heaps};
use crate::rule::Rule;
use crate::table::Values;

impl Position<'static> {
    /// Normal play of a copy of `heaps`.
    #[inline(always)]
    pub(crate) fn owning(rule: &Rule, heaps: &[u64], limits: Limits<'_>) -> Result<Self> {
        match Heaps::few(heaps) {
            Some(few) => Self::new(rule, few, limits),
            None => Self::owning_many(rule, heaps, limits),
        }
    }

    fn owning_many(rule: &Rule, heaps: &[u64], limits: Limits<'_>) -> Result<Self> {
        let meter = &mut Meter::new(limits);
        let copy = Heaps::copy(heaps, meter)?;
        Ok(Self::normal(super::start::solve(rule, heaps, true, meter)?, copy, limits))
    }

    /// Misère play of a copy of `heaps`, with no work on normal play that it would not use.
    pub(crate) fn owning_misere(rule: &Rule, heaps: &[u64], limits: Limits) -> Result<Self> {
        if rule.legal().is_subtraction() {
            return Self::owning(rule, heaps, limits)?.misere();
        }
        let meter = &mut Meter::new(limits);
        let copy = Heaps::copy(heaps, meter)?;
        let misere = Misere::new(rule.up_to(u64::MAX, meter)?, heaps, meter)?;
        let evaluator = Evaluator::Misere(Aside::new(misere)?);
        Ok(Self { heaps: copy, evaluator, limits: KeptLimits::of(limits) })
    }
}

impl<H: HeapStore> Position<'_, H> {
    /// A copy to try moves on. It borrows the tables of values that a clone would copy.
    ///
    /// # Errors
    /// [`Error::AllocationFailed`].
    pub fn branch(&self) -> Result<Position<'_>> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        let heaps = Heaps::copy(self.heaps(), meter)?;
        let evaluator = match &self.evaluator {
            Evaluator::Xor(tally) => Evaluator::Xor(tally.branch(meter)?),
            Evaluator::Bouton(tally) => Evaluator::Bouton(tally.branch(meter)?),
            Evaluator::Misere(misere) => Evaluator::Misere(Aside::new(misere.try_clone(meter)?)?),
        };
        Ok(Position { heaps, evaluator, limits: self.limits })
    }

    /// Asks a tally of the true values, which is made for the purpose if the position has none.
    pub(super) fn with_values<T>(&self, ask: impl FnOnce(&Tally<'_>) -> T) -> Result<T> {
        let rule = match &self.evaluator {
            Evaluator::Xor(tally) | Evaluator::Bouton(tally) => match &tally.guide {
                Guide::Table(lone @ Searched::Lone(..)) => lone.rule(),
                _ => return Ok(ask(tally)),
            },
            Evaluator::Misere(misere) => misere.rule(),
        };
        let meter = &mut Meter::new(self.limits.get());
        let guide = Guide::Table(Searched::for_values(rule, self.heaps(), meter)?);
        Ok(ask(&Tally::new(guide, self.heaps(), meter)?))
    }

    /// Whether the position could go on with `heap` put at `index`.
    pub(super) fn covers(&self, index: usize, heap: u64) -> bool {
        match &self.evaluator {
            Evaluator::Xor(tally) | Evaluator::Bouton(tally) => tally.guide.covers(index, heap),
            Evaluator::Misere(misere) => misere.covers(heap),
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn misere_of(guide: &Guide, heaps: &[u64], limits: Limits) -> Result<Self> {
        let meter = &mut Meter::new(limits);
        Aside::new(Misere::new(guide.to_rule(meter)?, heaps, meter)?).map(Self::Misere)
    }
}

impl Values {
    /// The position with these heaps, in O(1) a heap.
    ///
    /// # Errors
    /// [`Error::PastTable`] for a heap past [`last_heap`](Self::last_heap).
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'_>> {
        Position::of_values(Held::Shared(self), heaps.as_ref())
    }

    /// As [`position`](Self::position), for a position that owns these values and borrows nothing.
    pub fn into_position(self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        Position::of_values(Held::own(self)?, heaps.as_ref())
    }
}

impl<'a> Position<'a> {
    fn of_values(values: Held<'a, Values>, heaps: &[u64]) -> Result<Self> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        heaps.iter().try_for_each(|&heap| values.table.check(heap))?;
        let guide = match values.rule {
            Rule::Range(range) if values.last_heap() == u64::MAX => Guide::Range(range),
            _ => Guide::Table(Searched::Values(values)),
        };
        let tally = Tally::with_finder(guide, heaps, meter)?;
        Ok(Self::normal(tally, Heaps::copy(heaps, meter)?, Limits::DEFAULT))
    }
}
