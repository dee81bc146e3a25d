//! From a rule to its pattern: a folder for each family of games, the proofs and the kernels.

mod cells;
mod choose;
mod custom;
mod kernel;
mod mex;
mod octal;
mod repeat;
mod search;
mod subtraction;
mod tabulator;

pub(crate) use custom::Reached;
pub use custom::{Mex, tabulate};
pub use search::Search;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Table, TableKind};
use choose::{Goal, Stage};

/// The pattern of the heaps `0..=last`, and the rule as far as those heaps need it.
pub(crate) fn up_to(
    rule: &Rule,
    kind: TableKind,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Table)> {
    run(rule, kind, Goal::Table(last), meter)
}

/// The pattern of every heap, if a theorem can prove it.
pub(crate) fn prove(rule: &Rule, kind: TableKind, meter: &mut Meter<'_>) -> Result<(Rule, Table)> {
    run(rule, kind, Goal::Proof, meter)
}

fn run(rule: &Rule, kind: TableKind, goal: Goal, meter: &mut Meter<'_>) -> Result<(Rule, Table)> {
    let mut rule = rule.up_to(goal.bound(), meter)?;
    // The outcomes of a game that may split a heap follow only from its values.
    let direct = kind == TableKind::Values || rule.legal().is_subtraction();
    let mut table = Table::of_heap_0(if direct { kind } else { TableKind::Values });
    Stage::Unchosen.advance(&mut rule, &mut table, goal, goal.bound(), meter)?;
    Ok((rule, if direct { table } else { table.to_outcomes(meter)? }))
}
