//! A rule in the form that solvers and positions work with.

#[cfg(feature = "alloc")]
use super::{CustomRule, MoveSet, Octal};
use super::{MoveRange, Rest};
use crate::Error;
use crate::limits::Meter;

/// The legal moves, with nothing endless left to unroll.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Range(MoveRange),
    #[cfg(feature = "alloc")]
    Set(MoveSet),
    #[cfg(feature = "alloc")]
    Octal(Octal),
    #[cfg(feature = "alloc")]
    Custom(CustomRule),
}

impl Rule {
    /// A set that is one run is a range, and gets its closed forms.
    #[cfg(feature = "alloc")]
    pub(crate) fn from_set(set: MoveSet) -> Self {
        match set.runs() {
            [range] => Self::Range(*range),
            _ => Self::Set(set),
        }
    }

    /// A copy that is right for heaps up to `last`, without the moves that they cannot make.
    #[cfg_attr(not(feature = "alloc"), allow(unused_variables))]
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self, Error> {
        Ok(match self {
            Self::Range(range) => Self::Range(*range),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Self::from_set(set.up_to(last, meter)?),
            #[cfg(feature = "alloc")]
            Self::Octal(rule) => Self::Octal(rule.try_clone(meter)?),
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => Self::Custom(rule.try_clone()?),
        })
    }

    /// The moves of a subtraction game, as increasing runs.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        match self {
            Self::Range(range) => Some(core::slice::from_ref(range)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Some(set.runs()),
            #[cfg(feature = "alloc")]
            Self::Octal(_) | Self::Custom(_) => None,
        }
    }

    /// Something that `heap` can become, if it allows any move. In a subtraction game it is what
    /// the smallest move leaves.
    pub(crate) fn first_option(&self, heap: u64) -> Option<Rest> {
        let after = |run: &MoveRange| heap.checked_sub(run.min()).map(Rest::one);
        match self {
            Self::Range(range) => after(range),
            #[cfg(feature = "alloc")]
            Self::Set(set) => after(set.runs().first()?),
            #[cfg(feature = "alloc")]
            Self::Octal(rule) => (0..=heap.min(rule.largest() as u64))
                .flat_map(|take| {
                    [0, 1].map(|part| Rest::two(part, (heap - take).saturating_sub(part)))
                })
                .find(|&rest| rule.allows(heap, rest)),
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => {
                let mut first = None;
                let visited = rule.visit(heap, &mut |option| {
                    first = first.or(Some(option));
                    Ok(())
                });
                visited.ok().and(first)
            }
        }
    }

    /// Shows `visitor` each thing that `heap` can become. A user's rule may repeat itself.
    #[cfg(feature = "alloc")]
    pub(crate) fn visit(
        &self,
        heap: u64,
        visitor: &mut dyn FnMut(Rest) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let Self::Custom(rule) = self {
            return rule.visit(heap, visitor);
        }
        for take in 0..=self.last_place().unwrap_or(0).min(heap) {
            let parts = (0..=(heap - take) / 2).map(|part| Rest::two(part, heap - take - part));
            parts.filter(|&rest| self.allows(heap, rest)).try_for_each(&mut *visitor)?;
        }
        Ok(())
    }

    /// The place of the last digit, if the rule can be written as an octal code.
    #[cfg(feature = "alloc")]
    pub(crate) fn last_place(&self) -> Option<u64> {
        match self {
            Self::Octal(rule) => (!rule.is_unequal()).then_some(rule.largest() as u64),
            _ => Some(self.runs()?.last()?.max()).filter(|&place| place <= 1000),
        }
    }

    /// Whether one move can turn `heap` into `rest`.
    pub(crate) fn allows(&self, heap: u64, rest: Rest) -> bool {
        let take = rest.taken_from(heap).filter(|_| rest.smaller() == 0);
        let holds = |run: &MoveRange, take| (run.min()..=run.max()).contains(&take);
        match self {
            Self::Range(range) => take.is_some_and(|take| holds(range, take)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => take.is_some_and(|take| {
                let run = set.runs_from(take).first();
                run.is_some_and(|run| holds(run, take))
            }),
            #[cfg(feature = "alloc")]
            Self::Octal(rule) => rule.allows(heap, rest),
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => {
                let mut listed = false;
                let visited = rule.visit(heap, &mut |option| {
                    listed |= option == rest;
                    Ok(())
                });
                visited.is_ok() && listed
            }
        }
    }
}
