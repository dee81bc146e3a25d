//! The guides that take a search to make.

use super::guide::Guide;
use super::held::Held;
use crate::error::Result;
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::rule::{Octal, Rule};
use crate::solve::{self, Reached};
use crate::table::{Outcomes, TableKind, Values};

#[derive(Clone, Debug)]
pub(super) enum Searched<'a> {
    Values(Held<'a, Values>),
    /// For the one heap, at this index, of a subtraction game. Its outcomes may have a short period
    /// where its values have a long one.
    Lone(Held<'a, Outcomes>, usize),
    Reached(Held<'a, Reached>),
}

impl Searched<'_> {
    /// The cheapest table that tells who wins `heaps`, and how.
    pub(super) fn for_play(rule: &Rule, heaps: &[u64], meter: &mut Meter) -> Result<Self> {
        let mut filled = (0..heaps.len()).filter(|&index| heaps[index] > 0);
        match (filled.next(), filled.next()) {
            (Some(index), None) if rule.legal().is_subtraction() => {
                let (rule, table) = solve::up_to(rule, TableKind::Outcomes, heaps[index], meter)?;
                Ok(Self::Lone(Held::own(Outcomes { table, rule })?, index))
            }
            _ => Self::for_values(rule, heaps, meter),
        }
    }

    /// The cheapest table that has the values of `heaps`.
    pub(super) fn for_values(rule: &Rule, heaps: &[u64], meter: &mut Meter) -> Result<Self> {
        let mut last = 0;
        for heaps in heaps.chunks(Meter::STRIDE as usize) {
            meter.charge_steps(heaps.len() as u64)?;
            last = heaps.iter().copied().fold(last, u64::max);
        }
        if let Some(reached) = Reached::new(rule, heaps, last, meter)? {
            return Held::own(reached).map(Self::Reached);
        }
        let (rule, table) = solve::up_to(rule, TableKind::Values, last, meter)?;
        Held::own(Values { table, rule }).map(Self::Values)
    }

    #[inline]
    pub(super) fn rule(&self) -> &Rule {
        match self {
            Self::Values(values) => &values.rule,
            Self::Lone(outcomes, _) => &outcomes.rule,
            Self::Reached(reached) => reached.rule(),
        }
    }

    /// For a lone heap, 2 stands for every larger value: normal play asks only whether the value is
    /// 0, and misère play whether it is 1.
    #[inline]
    pub(super) fn value(&self, heap: u64) -> Nimber {
        Nimber::new(match self {
            Self::Values(values) => values.table.entry(heap),
            Self::Lone(outcomes, _) if outcomes.table.entry(heap) == 0 => 0,
            Self::Lone(outcomes, _) => 1 + outcomes.table.entry(heap - self.smallest_move()),
            Self::Reached(reached) => reached.value(heap).unwrap_or(0),
        })
    }

    /// The largest of the heaps `least..=most` of a subtraction game that is worth `value`. For a
    /// lone heap, that is 0 or 1.
    pub(super) fn last_worth(&self, value: Nimber, least: u64, most: u64) -> Option<u64> {
        match self {
            Self::Values(values) => values.table.last_with(value.get(), least, most),
            Self::Lone(outcomes, _) => {
                let back = if value.is_zero() { 0 } else { self.smallest_move() };
                let (least, most) = (least.saturating_sub(back), most.checked_sub(back)?);
                outcomes.table.last_with(0, least, most).map(|loser| loser + back)
            }
            Self::Reached(_) => (least..=most).rfind(|&heap| self.value(heap) == value),
        }
    }

    /// A heap of a subtraction game is worth 1 exactly when this move leads to a loss (Ferguson).
    fn smallest_move(&self) -> u64 {
        let first = self.rule().legal().options(u64::MAX).next();
        first.map_or(u64::MAX, |rest| u64::MAX - rest.larger())
    }

    /// The last heap before the values repeat, if they do.
    pub(super) fn last_unrepeated(&self) -> Option<u64> {
        match self {
            Self::Values(values) => values.table.cycle().map(|period| period.last()),
            Self::Lone(..) | Self::Reached(_) => None,
        }
    }
}

impl Guide<'_> {
    /// Whether it could go on with `heap` put at `index`.
    pub(super) fn covers(&self, index: usize, heap: u64) -> bool {
        match self {
            Self::Range(_) | Self::Fixed(_) => true,
            Self::Table(Searched::Values(values)) => heap <= values.table.last(),
            Self::Table(Searched::Lone(outcomes, lone)) => {
                index == *lone && heap <= outcomes.table.last()
            }
            Self::Table(Searched::Reached(reached)) => reached.value(heap).is_some(),
        }
    }

    pub(super) fn share(&self) -> Guide<'_> {
        match self {
            Self::Range(range) => Guide::Range(*range),
            Self::Fixed(fixed) => Guide::Fixed(*fixed),
            Self::Table(Searched::Values(values)) => Guide::Table(Searched::Values(values.share())),
            Self::Table(Searched::Lone(outcomes, lone)) => {
                Guide::Table(Searched::Lone(outcomes.share(), *lone))
            }
            Self::Table(Searched::Reached(reached)) => {
                Guide::Table(Searched::Reached(reached.share()))
            }
        }
    }

    /// Its rule, to search with.
    pub(super) fn to_rule(&self, meter: &mut Meter<'_>) -> Result<Rule> {
        match self {
            Self::Range(range) => Ok(Rule::Range(*range)),
            Self::Fixed(fixed) => Octal::copy_of(fixed.code(), meter).map(Rule::Octal),
            Self::Table(table) => table.rule().up_to(u64::MAX, meter),
        }
    }
}
