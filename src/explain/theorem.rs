//! The theorem behind a solved game that has no list of replies, and the heaps that it rests on.
//!
//! Each statement follows from the rule and the minimal period alone, so a reader can check it
//! against the table. Below, q is the preperiod and p the period.
//!
//! | Rule | Theorem | It needs these heaps to repeat |
//! |---|---|---|
//! | A finite set, largest move m | The window theorem | q ≤ n < q + m |
//! | All but some moves, the largest a | Angela Siegel; Sleator and Slusky | q ≤ n ≤ q + 2a |
//! | An octal code of length k | Guy and Smith | q ≤ n < 2q + p + k, with q ≥ 1 |
//! | The same in misère play | Plambeck and Aaron Siegel | the same, in the quotient |

use core::fmt::{self, Formatter};

use crate::rule::{MoveSet, Rule};
use crate::table::{Period, Table, TableKind, Tail};

/// Writes the proof of a solved table.
pub(super) fn write_proof(table: &Table, rule: &Rule, f: &mut Formatter<'_>) -> fmt::Result {
    let last_left_out = rule.set().and_then(MoveSet::last_left_out);
    let period = table.source_period.or(table.period());
    match (last_left_out, rule.set(), rule.code_length(), period) {
        (Some(last_left_out), ..) => write_for_all_but(table, last_left_out, f),
        (None, Some(set), _, Some(period)) => write_for_set(table, set.largest(), period, f),
        (None, None, Some(length), Some(period)) => write_for_code(table, length, period, f),
        _ => f.write_str(
            "\nproof: the heaps below 2^64 show no period, but each was worked out from its \
             options, a repeating segment at a time",
        ),
    }
}

/// Follows the replies of a sequence.
pub(super) fn write_for_sequence(f: &mut Formatter<'_>) -> fmt::Result {
    f.write_str(
        "\nproof: no move below 2^64 leads from a losing heap to another; each was checked, since \
         a large move acts as its remainder by the period does",
    )
}

fn write_for_set(table: &Table, largest: u64, period: Period, f: &mut Formatter) -> fmt::Result {
    let entry = if table.kind() == TableKind::Values { "value" } else { "outcome" };
    let (first, length) = (period.preperiod(), period.length());
    let last = u128::from(first) + u128::from(largest) - 1;
    write!(
        f,
        "\nproof, by the window theorem: the {entry} of a heap follows from the {largest} before it, \
         and heaps {first} to {last} are like the heaps {length} larger, so all later ones are\
         \nthe strategy has too many lines to list"
    )
}

fn write_for_all_but(table: &Table, last_left_out: u64, f: &mut Formatter<'_>) -> fmt::Result {
    write!(
        f,
        "\nproof: in normal play a heap that is itself a move wins, by taking it all, so only heap 0 \
         and the moves left out can lose; the heaps up to {last_left_out} were worked out"
    )?;
    if table.is_misere() {
        f.write_str(
            "\nin misère play, by Ferguson's theorem, the losing heaps are those of normal play \
             moved up by the least move",
        )?;
    }
    let Tail::Grows(growth) = table.tail() else { return Ok(()) };
    let (first, length, saltus) = (growth.preperiod(), growth.length(), growth.saltus());
    let last = u128::from(first) + 2 * u128::from(last_left_out);
    write!(
        f,
        "\nthe values, by the theorem of Angela Siegel and of Sleator and Slusky: heaps {first} to \
         {last} are worth {saltus} less than the heaps {length} larger, so all later ones are"
    )
}

fn write_for_code(
    table: &Table,
    code_length: u64,
    period: Period,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    // The theorem is false for a preperiod of 0. These heaps were in memory, so the sum fits.
    let (first, length) = (period.preperiod().max(1), period.length());
    let last = 2 * first + length + code_length - 1;
    if table.is_misere() {
        return write!(
            f,
            "\nproof, by the theorem of Plambeck and Aaron Siegel: in the misère quotient, which \
             was checked move by move, heaps {first} to {last} have the same elements as the heaps \
             {length} larger, so all later ones do"
        );
    }
    write!(
        f,
        "\nproof, by the theorem of Guy and Smith: heaps {first} to {last} have the same Grundy values \
         as the heaps {length} larger, so all later ones do\
         \nthe search compared those heaps, or a shorter window that implies them where few heaps \
         have rare values (Flammenkamp)"
    )
}
