//! Tests the values of a checkpoint on its rule, as far as is cheap.
//!
//! To test them all is to do the search again. So it is done again only for a fixed number of steps,
//! which covers a small table whole. Any audit but a quick one also works out two later heaps from
//! their options: the last, and the one with the largest value, which is where a flipped high bit shows.

use super::require;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::solve::driver::{Driver, Goal};
use crate::table::{Segment, Table, TableKind};

/// The steps of an audit that nobody notices: under a millisecond.
pub(super) const QUICK: u64 = 1 << 18;

/// Refuses `table` if it finds a wrong value. It reads the moves of a sequence as far as the table goes.
pub(super) fn check(rule: &mut Rule, table: &Table, steps: u64, meter: &mut Meter) -> Result<()> {
    meter.scratch(|meter| check_first_heaps(rule.clone(), table, steps, meter))?;
    rule.read_through(table.last(), meter)?;
    if steps > QUICK {
        let cycles = table.segments().flat_map(|it| it.first..=it.first + (it.cycle - 1));
        let largest = cycles.max_by_key(|&heap| table.entry(heap));
        for heap in largest.into_iter().chain([table.last()]) {
            check_heap(rule, table, heap, meter)?;
        }
    }
    Ok(())
}

/// Compares `table` with as many heaps as a new search gets in `steps`, and in the spare memory.
fn check_first_heaps(mut rule: Rule, table: &Table, steps: u64, meter: &mut Meter) -> Result<()> {
    let (mut driver, mut right) = (Driver::new(Goal::Open), Table::of_heap_0(TableKind::Values));
    let search = |meter: &mut Meter| driver.advance(&mut rule, &mut right, table.last(), meter);
    match meter.within_budget(steps, search) {
        Ok(_) | Err(Error::MemoryLimit { .. }) => {}
        Err(error) => return Err(error),
    }
    // If a period ended the search, the heaps that follow from it count as one more segment.
    let later = Segment { first: 0, last: right.last(), cycle: 64 };
    let (mut ours, mut theirs) =
        (table.segments().peekable(), right.segments().chain([later]).peekable());
    let mut first = 0u64;
    while let (Some(a), Some(b)) = (ours.peek(), theirs.peek()) {
        // Two segments that agree for as long as their cycles together agree all the way (Fine and Wilf).
        let last = a.last.min(b.last);
        for heap in first..=last.min(first.saturating_add(a.cycle + b.cycle)) {
            meter.charge_steps(1)?;
            require(table.entry(heap) == right.entry(heap))?;
        }
        ours.next_if(|segment| segment.last == last);
        theirs.next_if(|segment| segment.last == last);
        first = last.saturating_add(1);
    }
    Ok(())
}

/// Refuses `table` unless the value of `heap` is the least that none of its options has.
fn check_heap(rule: &Rule, table: &Table, heap: u64, meter: &mut Meter<'_>) -> Result<()> {
    let (value, options) = (table.entry(heap) as usize, rule.legal().options(heap));
    // That takes at least so many options, which keeps a false value from asking for much memory.
    require(options.clone().take(value).count() == value)?;
    let mut seen = meter.filled(value as u64 + 1, false)?;
    for rest in options {
        meter.charge_steps(2)?;
        let worth = table.entry(rest.smaller()) ^ table.entry(rest.larger());
        if let Some(seen) = seen.get_mut(worth as usize) {
            *seen = true;
        }
    }
    require(seen.iter().position(|&seen| !seen) == Some(value))?;
    meter.release(seen);
    Ok(())
}
