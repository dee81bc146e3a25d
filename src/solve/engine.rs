//! Hands the computing and the proving of a plain table to the rule's family.
//!
//! | Rule | Outcomes | Values | Theorem |
//! |---|---|---|---|
//! | a set or a sequence | the sieve | see `subtraction` | a window that repeats |
//! | an octal code | from the values | the sparse-space method | Guy and Smith; Flammenkamp |
//! | Grundy's game | from the values | the sparse-space method | none |
//! | a user's rule | from the values | the definition | none |

use alloc::boxed::Box;

use super::cells;
use super::custom::Custom;
use super::octal::Splitting;
use super::subtraction::{SetValues, Sieve, Window};
use crate::error::{Error, Result};
use crate::limits::{Meter, try_box};
use crate::rule::Rule;
use crate::table::{Entries, TableKind, Tail};

pub(super) enum Engine {
    SetOutcomes(Sieve),
    SetValues(SetValues),
    /// Boxed, as it is large, and moving it about would slow the work on a small set.
    Octal(Box<[Splitting; 1]>),
    Custom(Custom),
}

impl Engine {
    #[inline]
    pub(super) fn new(rule: &Rule, kind: TableKind, meter: &mut Meter<'_>) -> Result<Self> {
        Ok(match rule {
            Rule::Octal(octal) => Self::Octal(try_box(Splitting::new(octal, meter)?)?),
            Rule::Custom(_) => Self::Custom(Custom::default()),
            _ if kind == TableKind::Values => Self::SetValues(SetValues::default()),
            _ => Self::SetOutcomes(Sieve::new()?),
        })
    }

    /// Extends `entries` to `len`, in a table that has and keeps room for `capacity`.
    pub(super) fn extend(
        &mut self,
        rule: &Rule,
        entries: &mut Entries,
        len: u64,
        capacity: u64,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        match (self, rule.set(), entries) {
            (Self::SetOutcomes(sieve), Some(set), Entries::Bits(wins)) => {
                sieve.extend(set, wins, len, meter)
            }
            (Self::SetValues(engine), Some(set), entries) => {
                engine.extend(set, entries, len, capacity, meter)
            }
            (Self::Octal(splitting), _, entries) => {
                cells::extend(&mut splitting[0], entries, len, capacity, meter)
            }
            (Self::Custom(custom), _, entries) => {
                cells::extend(&mut (custom, rule), entries, len, capacity, meter)
            }
            (Self::SetOutcomes(_) | Self::SetValues(_), ..) => {
                Err(Error::unsupported("only a subtraction game has a set of moves"))
            }
        }
    }

    /// A lower bound on the steps for `len` entries, where one is known.
    pub(super) fn least_steps(&self, rule: &Rule, len: u64) -> u64 {
        match (self, rule.set()) {
            (Self::SetValues(_), Some(set)) => SetValues::least_steps(set, len),
            _ => 0,
        }
    }

    /// Frees for good the working space that only saves time, and says whether there was any.
    pub(super) fn give_up_spare_memory(&mut self, meter: &mut Meter<'_>) -> bool {
        match self {
            Self::SetOutcomes(sieve) => sieve.give_up_strips(meter),
            Self::SetValues(_) | Self::Octal(_) | Self::Custom(_) => false,
        }
    }

    /// The length at which a proof is next worth a try, where the last was at `tried`, or 0 for
    /// none. `None` if no theorem covers the rule.
    pub(super) fn next_try(&self, rule: &Rule, bound: u64, tried: u64) -> Option<u64> {
        if let Self::Octal(splitting) = self {
            return rule.code_length().map(|_| splitting[0].next_try(tried));
        }
        match tried {
            0 => self.window(rule, bound).map(Window::first_try),
            // After the first, a try comes only when the table is full.
            _ => Some(u64::MAX),
        }
    }

    /// The tail, if `entries` prove one.
    pub(super) fn prove(
        &mut self,
        rule: &Rule,
        bound: u64,
        entries: &Entries,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tail>> {
        let Self::Octal(splitting) = self else {
            return self
                .window(rule, bound)
                .map_or(Ok(None), |window| window.prove(entries, meter));
        };
        let period = match entries {
            Entries::U8(values) => splitting[0].prove(values, meter)?,
            Entries::U16(values) => splitting[0].prove(values, meter)?,
            Entries::U32(values) => splitting[0].prove(values, meter)?,
            Entries::Bits(_) | Entries::Segments(_) => None,
        };
        Ok(period.map(Tail::Repeats))
    }

    /// The theorem of a subtraction game, once all its moves up to `bound` are known.
    fn window(&self, rule: &Rule, bound: u64) -> Option<Window> {
        let set = rule.set().filter(|_| rule.known() >= bound)?;
        let is_values = matches!(self, Self::SetValues(_));
        Some(Window::of(
            set,
            if is_values { TableKind::Values } else { TableKind::Outcomes },
            bound,
        ))
    }
}
