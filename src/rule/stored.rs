//! What searches ask of a rule.

use super::{Legal, MAX_OCTAL_DIGITS, MoveRange, MoveSet, Octal, Rest, Rule};
use crate::error::Error;
use crate::limits::Meter;

impl Rule {
    /// A set that is one run is a range, and gets its closed forms.
    pub(crate) fn from_set(set: MoveSet) -> Self {
        match set.runs() {
            [range] => Self::Range(*range),
            _ => Self::Set(set),
        }
    }

    /// A code that is a subtraction game gets all that its set does.
    pub(crate) fn from_octal(octal: Octal) -> Result<Self, Error> {
        Ok(octal.as_set()?.map_or(Self::Octal(octal), Self::from_set))
    }

    /// A copy that is right for heaps up to `last`, without the moves that they cannot make.
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self, Error> {
        Ok(match self {
            Self::Range(range) => Self::Range(*range),
            Self::Set(set) => Self::from_set(set.up_to(last, meter)?),
            Self::Sequence(moves) => Self::Sequence(moves.try_clone(meter)?),
            Self::Octal(octal) => Self::Octal(octal.try_clone(meter)?),
            Self::Custom(rule) => Self::Custom(rule.try_clone()?),
        })
    }

    /// The moves, if those of the heaps up to `last` are known, and are a range.
    pub(crate) fn as_range(&self, last: u64) -> Option<MoveRange> {
        match self.legal() {
            Legal::Runs([range]) if self.known() >= last => Some(*range),
            Legal::Runs([range, next]) if self.known() >= last && next.min() > last => Some(*range),
            _ => None,
        }
    }

    /// The moves of a set, or those read so far of a sequence.
    pub(crate) fn set(&self) -> Option<&MoveSet> {
        match self {
            Self::Set(set) => Some(set),
            Self::Sequence(moves) => Some(moves.read()),
            Self::Range(_) | Self::Octal(_) | Self::Custom(_) => None,
        }
    }

    /// The largest heap whose moves are all known.
    pub(crate) fn known(&self) -> u64 {
        match self {
            Self::Sequence(moves) => moves.known(),
            _ => u64::MAX,
        }
    }

    /// Makes the moves of the heaps up to `last` known.
    pub(crate) fn read_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        match self {
            Self::Sequence(moves) => moves.read_through(last, meter),
            _ => Ok(()),
        }
    }

    /// Shows `visitor` each thing that `heap` can become. A user's rule may repeat itself.
    pub(crate) fn visit(
        &self,
        heap: u64,
        visitor: &mut dyn FnMut(Rest) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self.legal() {
            Legal::Custom(rule) => rule.visit(heap, visitor),
            legal => legal.options(heap).try_for_each(visitor),
        }
    }

    /// The place of the last digit, if the rule can be written as an octal code.
    pub(crate) fn last_place(&self) -> Option<u64> {
        match self {
            Self::Octal(octal) => (!octal.is_unequal()).then_some(octal.largest() as u64),
            _ => Some(self.runs()?.last()?.max()).filter(|&max| max <= MAX_OCTAL_DIGITS as u64),
        }
    }
}
