//! From a rule to its pattern: a folder for each family of games, the proofs and the kernels.

mod block;
mod cells;
mod choose;
mod custom;
mod held;
mod kernel;
mod mex;
pub(crate) mod misere;
mod reached;
mod recurrence;
mod repeat;
mod splitting;
mod subtraction;
mod tabulator;

pub use held::Search;
pub(crate) use reached::Reached;
pub use recurrence::{Mex, tabulate};

use crate::error::Error;
use crate::limits::Meter;
use crate::pattern::{Holds, Pattern};
use crate::rule::Rule;
use choose::{Goal, Stage};

/// The pattern of the heaps `0..=last`, and the rule as far as those heaps need it.
pub(crate) fn up_to(
    rule: &Rule,
    holds: Holds,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Pattern), Error> {
    run(rule, holds, Goal::Table(last), meter)
}

/// The pattern of every heap, if a theorem can prove it.
pub(crate) fn prove(
    rule: &Rule,
    holds: Holds,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Pattern), Error> {
    run(rule, holds, Goal::Proof, meter)
}

fn run(
    rule: &Rule,
    holds: Holds,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Pattern), Error> {
    let mut rule = rule.up_to(goal.bound(), meter)?;
    // The outcomes of a game that may split a heap follow only from its values.
    let direct = holds == Holds::Values || rule.legal().is_subtraction();
    let mut pattern = Pattern::of_heap_0(if direct { holds } else { Holds::Values });
    Stage::Unchosen.advance(&mut rule, &mut pattern, goal, goal.bound(), meter)?;
    Ok((rule, if direct { pattern } else { pattern.to_outcomes(meter)? }))
}
