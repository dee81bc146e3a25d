//! From a rule to its table: a folder for each family of games, and one for the vector kernels.
//!
//! There are two layers. A *method* is an algorithm that adds entries to one form of table, or proves
//! a period from them. The *driver* chooses the form, and calls the methods a piece of work at a time.
//!
//! | File | Its job |
//! |---|---|
//! | `driver` | The upper layer. Start here. |
//! | `rounds`, `convert` | Its helpers: how far a table grows between proofs; copying one into another form. |
//! | `subtraction`, `octal`, `custom` | The lower layer: the methods of each family of games. |
//! | `repeat`, `mex`, `kernel` | What the methods share: the search for a repeat, and the inner loops. |
//! | `search`, `checkpoint` | Work that a user runs in slices, and saves. |
//!
//! **A piece of work that a limit stops is simply done again.** Every method goes on from the entries that
//! the table has, whoever computed them. That one rule serves a search in slices, a search that is
//! loaded from a checkpoint, and a table that moves to wider cells.

mod checkpoint;
mod convert;
mod custom;
mod driver;
mod kernel;
mod mex;
mod octal;
mod repeat;
mod rounds;
mod search;
mod subtraction;

pub(crate) use custom::Reached;
pub use custom::{Mex, tabulate};
pub use search::Search;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Table, TableKind};
use driver::{Driver, Goal};
use subtraction::{all_but, bytes};

/// The table of the heaps `0..=last` or, with no `last`, of every heap, if a theorem can prove its
/// pattern. With it comes the rule to keep beside it: a sequence keeps the moves that were read.
pub(crate) fn table(
    rule: &Rule,
    kind: TableKind,
    last: Option<u64>,
    meter: &mut Meter<'_>,
) -> Result<(Rule, Table)> {
    let goal = last.map_or(Goal::Proof, Goal::Table);
    let bound = goal.bound();
    let mut working = rule.up_to(bound, meter)?;
    // Two kinds of set are solved at one go: nearly every move, and a few small moves.
    let at_one_go = match (&working, kind) {
        (Rule::Set(set), TableKind::Outcomes) => all_but::outcomes(set, bound, meter)?,
        (Rule::Set(set), TableKind::Values) => bytes::solve_short(set, bound, meter)?,
        _ => None,
    };
    if let Some(table) = at_one_go {
        return Ok((rule.clone(), table));
    }

    // The outcomes of a game that may split a heap follow only from its values.
    let is_direct = kind == TableKind::Values || rule.legal().is_subtraction();
    let mut table = Table::of_heap_0(if is_direct { kind } else { TableKind::Values });
    Driver::new(goal).advance(&mut working, &mut table, bound, meter)?;
    let rule = if matches!(rule, Rule::Sequence(_)) { working } else { rule.clone() };
    Ok((rule, if is_direct { table } else { table.to_outcomes(meter)? }))
}
