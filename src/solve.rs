//! From a rule to its table: a folder for each family of games, and one for the vector kernels.
//!
//! | File | Its job |
//! |---|---|
//! | `driver` | Chooses how the table is kept, and runs the work a piece at a time. Start here. |
//! | `tabulator` | Grows a plain table, and says when to try a proof. |
//! | `engine` | Hands the computing and the proving to the rule's family. |
//! | `subtraction`, `octal`, `custom` | The algorithms of each family. |
//! | `repeat` | The search for a repeat, which every proof of a period comes down to. |
//! | `cells` | The storage of a plain table. |
//! | `search`, `checkpoint` | Work that a user runs in slices, and saves. |
//!
//! **A piece of work that a limit stops is simply done again.** Every algorithm goes on from the entries that
//! the table has, whoever computed them. That one rule serves a search in slices, a search that is
//! loaded from a checkpoint, and a change of algorithm half way.

mod cells;
mod checkpoint;
mod custom;
mod driver;
mod engine;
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
use driver::Driver;
use tabulator::Goal;

/// The table of the heaps `0..=last`, and the rule to keep beside it: a sequence keeps the moves
/// that were read.
pub(crate) fn up_to(
    rule: &Rule,
    kind: TableKind,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Table)> {
    solve(rule, kind, Goal::Table(last), meter)
}

/// The table of every heap, if a theorem can prove its pattern.
pub(crate) fn prove(rule: &Rule, kind: TableKind, meter: &mut Meter<'_>) -> Result<(Rule, Table)> {
    solve(rule, kind, Goal::Proof, meter)
}

fn solve(rule: &Rule, kind: TableKind, goal: Goal, meter: &mut Meter<'_>) -> Result<(Rule, Table)> {
    let mut working = rule.up_to(goal.bound(), meter)?;
    // The outcomes of a game that may split a heap follow only from its values.
    let is_direct = kind == TableKind::Values || rule.legal().is_subtraction();
    let mut table = Table::of_heap_0(if is_direct { kind } else { TableKind::Values });
    Driver::new(goal).advance(&mut working, &mut table, goal.bound(), meter)?;
    let rule = if matches!(rule, Rule::Sequence(_)) { working } else { rule.clone() };
    Ok((rule, if is_direct { table } else { table.to_outcomes(meter)? }))
}
