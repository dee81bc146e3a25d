//! Which moves are legal, checked once; listing a heap's options; rules as text.
//!
//! A *move* of a subtraction game is a number of stones, and a *run* is a range of consecutive
//! moves. An *option* of a heap is what one move leaves of it, as a [`Rest`]. Every [`Rule`] is of
//! one of five kinds:
//!
//! | Kind | Example | File |
//! |---|---|---|
//! | one run of moves | `1..=3`, Nim | `move_range.rs` |
//! | several runs | `1,3,4`, `all but 2` | `set.rs` |
//! | moves that are read as they are needed | `primes` | `sequence.rs` |
//! | an octal code | `0.77` | `code.rs`, `octal.rs` |
//! | a user's closure | | `custom.rs` |
//!
//! `options.rs` lists and checks the options of all five in one way. `text.rs` reads a rule, with
//! the help of `move_list.rs` and `number.rs`.

mod code;
mod number;
mod options;
mod rest;

#[cfg(feature = "alloc")]
mod custom;
#[cfg(feature = "alloc")]
mod move_list;
#[cfg(feature = "alloc")]
mod octal;
#[cfg(feature = "alloc")]
mod sequence;
#[cfg(feature = "alloc")]
mod set;
#[cfg(feature = "alloc")]
mod text;

use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::move_range::MoveRange;
pub(crate) use code::{Code, Digit, Spelling};
pub use number::parse_heap;
pub(crate) use options::{Legal, Options, Span};
pub use rest::Rest;
#[cfg(feature = "alloc")]
use {crate::error::Result, crate::limits::Meter, core::ops::ControlFlow, custom::Visitor};
#[cfg(feature = "alloc")]
pub(crate) use {
    code::MAX_OCTAL_DIGITS, custom::CustomRule, octal::Octal, sequence::Sequence, set::MoveSet,
};

/// How rules, which never change, are shared. A target with no atomic counter, such as a
/// Cortex-M0, has no `Arc`.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(crate) type Shared<T> = alloc::sync::Arc<T>;
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub(crate) type Shared<T> = alloc::rc::Rc<T>;

/// The most moves that a finite set may list. A range has no such limit.
pub(crate) const MAX_MOVES: usize = 1 << 22;

/// The moves of a game. With no allocator, that is a range.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    Range(MoveRange),
    #[cfg(feature = "alloc")]
    Set(MoveSet),
    #[cfg(feature = "alloc")]
    Sequence(Sequence),
    #[cfg(feature = "alloc")]
    Octal(Octal),
    #[cfg(feature = "alloc")]
    Custom(CustomRule),
}

// The crate keeps no state beside a user's code that a panic in it could leave half changed. Saying
// so keeps these traits the same under every feature.
impl UnwindSafe for Rule {}
impl RefUnwindSafe for Rule {}

impl Rule {
    /// The legal moves, which are right for the heaps up to [`known`](Self::known).
    pub(crate) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Range(range) => Legal::Runs(core::slice::from_ref(range)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Legal::Runs(set.runs()),
            #[cfg(feature = "alloc")]
            Self::Sequence(moves) => Legal::Runs(moves.read().map_or(&[], MoveSet::runs)),
            #[cfg(feature = "alloc")]
            Self::Octal(octal) => Legal::Code(octal.code()),
            #[cfg(feature = "alloc")]
            Self::Custom(rule) => Legal::Custom(rule),
        }
    }

    /// The moves of a range or a set, as increasing runs.
    pub(crate) fn runs(&self) -> Option<&[MoveRange]> {
        match self {
            Self::Range(range) => Some(core::slice::from_ref(range)),
            #[cfg(feature = "alloc")]
            Self::Set(set) => Some(set.runs()),
            #[cfg(feature = "alloc")]
            Self::Sequence(_) | Self::Octal(_) | Self::Custom(_) => None,
        }
    }

    /// Whether it prints as text that reads back as the same game. A user's closure or sequence
    /// does not.
    #[cfg(any(feature = "alloc", feature = "serde"))]
    pub(crate) fn has_text(&self) -> bool {
        match self {
            #[cfg(feature = "alloc")]
            Self::Sequence(moves) => moves.is_named(),
            #[cfg(feature = "alloc")]
            Self::Custom(_) => false,
            _ => true,
        }
    }
}

#[cfg(feature = "alloc")]
impl Rule {
    /// A set that is one run is a range, and gets its closed forms.
    pub(crate) fn from_set(set: MoveSet) -> Self {
        match set.runs() {
            [range] => Self::Range(*range),
            _ => Self::Set(set),
        }
    }

    /// A code that is a subtraction game gets all that its set does.
    pub(crate) fn from_octal(octal: Octal) -> Result<Self> {
        Ok(octal.as_set()?.map_or(Self::Octal(octal), Self::from_set))
    }

    /// The rule for a solver that stops at heap `last`: a set [without](MoveSet::up_to) its larger
    /// moves, and any other rule as it is.
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        match self {
            Self::Set(set) => set.up_to(last, meter).map(Self::from_set),
            _ => Ok(self.clone()),
        }
    }

    /// The largest heap whose moves are all known. It is `u64::MAX` but for a sequence, which is
    /// [read](Self::read_through) as it is needed.
    pub(crate) fn known(&self) -> u64 {
        match self {
            Self::Sequence(moves) => moves.known(),
            _ => u64::MAX,
        }
    }

    /// Makes the moves of the heaps up to `last` [known](Self::known). It fails at a limit, or on
    /// a broken sequence.
    pub(crate) fn read_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        match self {
            Self::Sequence(moves) => moves.read_through(last, meter),
            _ => Ok(()),
        }
    }

    /// The moves of a set, or those of a sequence once it has been read from.
    pub(crate) fn set(&self) -> Option<&MoveSet> {
        match self {
            Self::Set(set) => Some(set),
            Self::Sequence(moves) => moves.read(),
            Self::Range(_) | Self::Octal(_) | Self::Custom(_) => None,
        }
    }

    /// The moves, if those of the heaps up to `last` are known, and are a range.
    pub(crate) fn as_range(&self, last: u64) -> Option<MoveRange> {
        match self.legal() {
            _ if self.known() < last => None,
            Legal::Runs([range]) => Some(*range),
            Legal::Runs([range, next]) if next.min() > last => Some(*range),
            _ => None,
        }
    }

    /// The digits after the point, if the rule can be written as an octal code.
    pub(crate) fn code_length(&self) -> Option<u64> {
        match self {
            Self::Octal(octal) => (!octal.is_unequal()).then_some(octal.largest() as u64),
            _ => Some(self.runs()?.last()?.max()).filter(|&max| max <= MAX_OCTAL_DIGITS as u64),
        }
    }

    /// Shows `visitor` each option of `heap` until it breaks, and returns how many it saw. A user's
    /// rule may give one option twice.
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
        let mut seen = 0;
        self.visit_unmetered(heap, &mut |rest| {
            seen += 1;
            if seen % BATCH == 0 {
                self.charge_options(BATCH, meter)?;
            }
            visitor(rest, meter)
        })?;
        self.charge_options(16 + seen % BATCH, meter)?;
        Ok(seen)
    }

    fn charge_options(&self, steps: u64, meter: &mut Meter<'_>) -> Result<()> {
        meter.charge_steps(steps)?;
        if matches!(self, Self::Custom(_)) { meter.poll() } else { Ok(()) }
    }

    fn visit_unmetered(&self, heap: u64, visitor: Visitor<'_>) -> Result<()> {
        if let Self::Custom(rule) = self {
            return rule.visit(heap, visitor).map(drop);
        }
        // A loop for each span is far quicker than one over `Legal::options`.
        for span in self.legal().spans(heap) {
            for place in 0..span.len() {
                if visitor(span.nth(place))?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(MoveRange::NIM) => f.write_str("nim"),
            Self::Range(range) if range.count() == 1 => write!(f, "{}", range.min()),
            Self::Range(range) => range.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Set(set) => set.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Sequence(moves) => moves.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Octal(code) => code.fmt(f),
            #[cfg(feature = "alloc")]
            Self::Custom(_) => f.write_str("a custom rule"),
        }
    }
}
