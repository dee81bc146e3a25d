//! Outcomes of a game that allows nearly every move, at a cost that the size of the moves does not
//! change.
//!
//! A heap that may be taken whole wins. So only heap 0 and the moves that are left out can lose, and
//! such a heap loses unless a move leads from it to a smaller heap that loses. For all but 5, 7, 10¹⁰:
//! heap 5 loses, as its only way to heap 0 is left out. Heaps 7 and 10¹⁰ win, by moving to heap 5.
//!
//! Whole ranges may be left out, so the losing heaps are kept as intervals, and each look at a heap
//! settles as many after it as must go the same way.
//!
//! **Cost.** For each interval of heaps that go one way, a search of the moves for each losing
//! interval before it. **Chosen** where a plain table would be long, and given up for that table if
//! the intervals are too many.

use alloc::vec::Vec;

use super::{HEAPS_A_STEP, LONG_TABLE};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::table::{Entries, Period, Segments, Table, TableKind, Tail};

/// The most steps that a try gets: about a second.
const BUDGET_CAP: u64 = 1 << 28;

/// The heaps `first..=last`, which all lose.
#[derive(Clone, Copy)]
struct LosingRun {
    first: u64,
    last: u64,
}

/// The outcomes up to `bound`, or `None` if the method does not suit `set`.
pub(crate) fn outcomes(set: &MoveSet, bound: u64, meter: &mut Meter<'_>) -> Result<Option<Table>> {
    let plain_len = set.last_left_out().unwrap_or(bound);
    let is_nearly_all = set.last_left_out().is_some() || set.count() > bound / 2;
    if plain_len < LONG_TABLE || !is_nearly_all {
        return Ok(None);
    }
    let (mut losses, budget) = (Vec::new(), (plain_len / HEAPS_A_STEP).min(BUDGET_CAP));
    let found = meter.within_budget(budget, |meter| find_losses(set, bound, &mut losses, meter))?;
    let table = found.map(|()| to_table(set, &losses, bound, meter)).transpose();
    meter.release(losses);
    table
}

/// Fills `losses` with the heaps up to `bound` that lose, in order.
fn find_losses(
    set: &MoveSet,
    bound: u64,
    losses: &mut Vec<LosingRun>,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let least_move = set.after(0).unwrap_or(u64::MAX);
    meter.push(losses, LosingRun { first: 0, last: (least_move - 1).min(bound) })?;
    for gap in set.gaps().filter(|gap| gap.min() > least_move).map_while(|gap| gap.up_to(bound)) {
        let mut settled = gap.min() - 1;
        while settled < gap.max() {
            let heap = settled + 1;
            // If `heap` loses, the heaps after it do until one has a move to a loss, or to `heap`.
            let (mut wins, mut last) = (false, heap.saturating_add(least_move - 1));
            for earlier in &*losses {
                meter.charge_steps(4)?;
                // This run of moves leads into `earlier` from `first + min` to `last + max`.
                let Some(run) = set.runs_from(heap - earlier.last).first() else { continue };
                if run.min() <= heap - earlier.first {
                    (wins, last) = (true, earlier.last.saturating_add(run.max()));
                    break;
                }
                last = last.min(earlier.first.saturating_add(run.min() - 1));
            }
            settled = last.min(gap.max());
            if !wins {
                meter.push(losses, LosingRun { first: heap, last: settled })?;
            }
        }
    }
    Ok(())
}

/// The table of the heaps up to `bound`. That of an all-but game ends in a period of one win.
fn to_table(set: &MoveSet, losses: &[LosingRun], bound: u64, meter: &mut Meter) -> Result<Table> {
    let mut segments = Segments::new(meter)?;
    for run in losses {
        segments.fill(1, run.first.saturating_sub(1), meter)?;
        segments.fill(0, run.last, meter)?;
    }
    let last_loss = segments.last();
    segments.fill(1, bound, meter)?;
    let mut table = Table::listing(Entries::Segments(segments), TableKind::Outcomes);
    table.publish(bound);
    if set.last_left_out().is_some() && last_loss < bound {
        table.finish(Tail::Repeats(Period::new(last_loss + 1, 1)), bound, meter);
    }
    Ok(table)
}
