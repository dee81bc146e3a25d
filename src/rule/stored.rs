//! Every kind of rule, where there is an allocator to store it.

mod custom;
mod list;
mod octal;
mod sequence;
mod set;
mod text;

use core::fmt;
use core::ops::ControlFlow;
use core::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use custom::CustomRule;
pub(super) use custom::SortedOptions;
pub(crate) use octal::Octal;
pub(crate) use sequence::Sequence;
pub(crate) use set::MoveSet;

use super::{Legal, MAX_MOVES, MAX_OCTAL_DIGITS, MoveRange, Rest};
use crate::error::Result;
use crate::limits::Meter;

/// The moves of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Range(MoveRange),
    Set(MoveSet),
    Sequence(Sequence),
    Octal(Octal),
    Custom(CustomRule),
}

// The crate keeps no state beside a user's code that a panic in it could leave half changed. Saying
// so keeps these traits the same under every feature.
impl UnwindSafe for Rule {}
impl RefUnwindSafe for Rule {}

impl Rule {
    /// The legal moves. Those of a sequence are right as far as it has been read.
    #[inline]
    pub(crate) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Range(range) => Legal::Runs(core::slice::from_ref(range)),
            Self::Set(set) => Legal::Runs(set.runs()),
            Self::Sequence(moves) => Legal::Runs(moves.read().runs()),
            Self::Octal(octal) => Legal::Code(octal.code()),
            Self::Custom(rule) => Legal::Custom(rule),
        }
    }

    /// The moves of a range or a set, as increasing runs.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        match self {
            Self::Range(range) => Some(core::slice::from_ref(range)),
            Self::Set(set) => Some(set.runs()),
            Self::Sequence(_) | Self::Octal(_) | Self::Custom(_) => None,
        }
    }

    /// A set that is one run is a range, and gets its closed forms.
    pub(crate) fn from_set(set: MoveSet) -> Self {
        match set.runs() {
            [range] if set.known() == u64::MAX => Self::Range(*range),
            _ => Self::Set(set),
        }
    }

    /// A code that is a subtraction game gets all that its set does.
    pub(crate) fn from_octal(octal: Octal) -> Result<Self> {
        Ok(octal.as_set()?.map_or(Self::Octal(octal), Self::from_set))
    }

    /// A copy for the heaps up to `last`. `up_to(u64::MAX, …)` is the fallible `clone`.
    ///
    /// A set is cut: [`set`](Self::set), [`runs`](Self::runs) and [`legal`](Self::legal) then lack
    /// the moves past `last`, and [`known`](Self::known) says so. It still prints as the whole game.
    /// It puts the next 256 runs aside, and a later `up_to` or
    /// [`read_through`](Self::read_through) brings them back. Any more than those are lost to the
    /// copy, which then has no [text](Self::has_text).
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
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

    /// The largest heap whose moves are all known. Past it, nothing that the rule says of its moves
    /// can be trusted. It is `u64::MAX` but for a set that [`up_to`](Self::up_to) has cut, and for
    /// a sequence. To ask a table's rule about a larger heap, copy it with `up_to(u64::MAX, …)`,
    /// and [`read_through`](Self::read_through) that heap.
    pub(crate) fn known(&self) -> u64 {
        match self {
            Self::Set(set) => set.known(),
            Self::Sequence(moves) => moves.known(),
            _ => u64::MAX,
        }
    }

    /// Whether it prints as text that reads back as the same game. A user's closure or sequence
    /// does not, nor does a large set that lost moves in [`up_to`](Self::up_to).
    pub(crate) fn has_text(&self) -> bool {
        match self {
            Self::Range(_) | Self::Octal(_) => true,
            Self::Set(set) => set.is_kept_whole(),
            Self::Sequence(moves) => moves.is_named(),
            Self::Custom(_) => false,
        }
    }

    /// Makes the moves of the heaps up to `last` [known](Self::known), or fails: at a limit, on a
    /// broken sequence, or with `Error::Unsupported` for moves that a cut has lost.
    pub(crate) fn read_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        match self {
            Self::Set(set) => set.restore_through(last, meter),
            Self::Sequence(moves) => moves.read_through(last, meter),
            _ => Ok(()),
        }
    }

    /// Shows `visitor` each thing that `heap` can become until it breaks, and returns how many it
    /// saw. A user's rule may repeat itself.
    ///
    /// It charges 16 steps and one for each option. A user's code may take any time, so there it
    /// also looks at the clock, after each heap and each batch of options.
    pub(crate) fn visit(
        &self,
        heap: u64,
        meter: &mut Meter<'_>,
        mut visitor: impl FnMut(Rest, &mut Meter<'_>) -> Result<ControlFlow<()>>,
    ) -> Result<u64> {
        const BATCH: u64 = 256;
        let is_custom = matches!(self, Self::Custom(_));
        let charge = |steps, meter: &mut Meter<'_>| {
            meter.charge_steps(steps)?;
            if is_custom { meter.poll() } else { Ok(()) }
        };
        let mut seen = 0;
        self.visit_unmetered(heap, &mut |rest| {
            seen += 1;
            if seen % BATCH == 0 {
                charge(BATCH, meter)?;
            }
            visitor(rest, meter)
        })?;
        charge(16 + seen % BATCH, meter)?;
        Ok(seen)
    }

    fn visit_unmetered(&self, heap: u64, visitor: custom::Visitor<'_>) -> Result<()> {
        if let Self::Custom(rule) = self {
            return rule.visit(heap, visitor).map(drop);
        }
        for rest in self.legal().options(heap) {
            if visitor(rest)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// On its way out: each caller is moving to [`visit`](Self::visit).
    #[allow(dead_code)]
    pub(crate) fn visit_all(
        &self,
        heap: u64,
        visitor: &mut dyn FnMut(Rest) -> Result<()>,
    ) -> Result<()> {
        self.visit_unmetered(heap, &mut |rest| visitor(rest).map(ControlFlow::Continue))
    }

    /// The digits after the point, if the rule can be written as an octal code.
    pub(crate) fn code_length(&self) -> Option<u64> {
        match self {
            Self::Octal(octal) => (!octal.is_unequal()).then_some(octal.largest() as u64),
            _ => Some(self.runs()?.last()?.max()).filter(|&max| max <= MAX_OCTAL_DIGITS as u64),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(range) => range.write_as_rule(f),
            Self::Set(set) => set.fmt(f),
            Self::Sequence(moves) => moves.fmt(f),
            Self::Octal(code) => code.fmt(f),
            Self::Custom(_) => f.write_str("a custom rule"),
        }
    }
}
