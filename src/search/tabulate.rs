//! Picks the algorithm for a rule, and grows its table until the bound or a proved period.

use alloc::vec::Vec;

use super::cells::Cells;
use super::repeat::Repeat;
use super::subtraction::{linked as subtraction, sieve, sliding as window};
use super::{custom, splitting};
use crate::pattern::{Period, Store, Table, with_entries};
use crate::rule::{CustomRule, MoveSet, Octal};
use crate::{Error, Meter};

/// A table that can be made longer.
pub(super) trait Growing {
    /// Makes the entries of the heaps `0..len` final.
    fn grow(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<(), Error>;
    fn store(&mut self) -> &mut Store;
}

pub(super) fn set_outcomes(set: &MoveSet, last: u64, meter: &mut Meter) -> Result<Table, Error> {
    let mut sieve = sieve::Sieve::new(set, last, meter)?;
    run(&mut sieve, Some(set.largest()), last, meter)
}

pub(super) fn set_values(set: &MoveSet, last: u64, meter: &mut Meter) -> Result<Table, Error> {
    let theorem = Some(set.largest());
    if window::suits(set) {
        run(&mut Cells::new(window::Window::new(set)), theorem, last, meter)
    } else {
        let recurrence = subtraction::Subtraction::new(set, meter)?;
        run(&mut Cells::new(recurrence), theorem, last, meter)
    }
}

pub(super) fn split_values(rule: &Octal, last: u64, meter: &mut Meter) -> Result<Table, Error> {
    let mut cells = Cells::new(splitting::Splitting::new(rule, meter)?);
    let (end, mut len, mut cycle) = (last.saturating_add(1), 0, None);
    while len < end && cycle.is_none() {
        len = if rule.is_unequal() { end } else { cells.recurrence.next_try(len).min(end) };
        cells.grow(len, meter)?;
        cycle = match &cells.store {
            _ if len == end => None,
            Store::U8(values) => cells.recurrence.prove(values, meter)?,
            Store::U16(values) => cells.recurrence.prove(values, meter)?,
            Store::U32(values) => cells.recurrence.prove(values, meter)?,
            _ => None,
        };
    }
    Ok(Table { store: cells.store, cycle, last })
}

pub(super) fn custom_values(
    rule: &CustomRule,
    last: u64,
    meter: &mut Meter,
) -> Result<Table, Error> {
    run(&mut Cells::new(custom::Custom::new(rule)), None, last, meter)
}

/// The outcomes that follow from `values`, with their own minimal period.
pub(super) fn outcomes_of(values: &Table, meter: &mut Meter<'_>) -> Result<Table, Error> {
    with_entries!(&values.store, |entry| {
        let same = |a, b| meter.charge_steps(1).map(|()| (entry(a) == 0) == (entry(b) == 0));
        let cycle = values.cycle.map(|cycle| cycle.minimise(same)).transpose()?;
        let stored = cycle.map_or(values.last, Period::last);
        let mut words = Vec::new();
        meter.reserve(&mut words, stored / 64 + 1)?;
        for first in (0..=stored).step_by(64) {
            meter.charge_steps(64)?;
            let heaps = (first..=stored.min(first + 63)).rev();
            words.push(heaps.fold(0, |word, heap| word << 1 | u64::from(entry(heap) != 0)));
        }
        Ok(Table { store: Store::Bits(words), cycle, last: values.last })
    })
}

fn run(
    table: &mut dyn Growing,
    theorem: Option<u64>,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<Table, Error> {
    // No table reaches 2^64 entries, so stopping one short changes only the figure in the error.
    let end = last.saturating_add(1);
    let mut len = theorem.map_or(end, |theorem| end.min(theorem.saturating_add(64)));
    let mut cycle = None;
    loop {
        table.grow(len, meter)?;
        let Some(theorem) = theorem.filter(|_| len < end) else {
            break;
        };
        cycle = with_entries!(&*table.store(), |entry| Repeat::new(0..len, theorem)
            .find(entry, meter))?;
        if let Some(cycle) = cycle {
            trim(table.store(), cycle.last(), meter);
            break;
        }
        len += growth(table.store(), len, end - len, meter);
    }
    let store = core::mem::replace(table.store(), Store::Bits(Vec::new()));
    Ok(Table { store, cycle, last })
}

/// How many of the heaps `left` to add before the next try at a proof.
///
/// A try reads the whole table, and heaps past a proof are wasted. With s steps a heap, growing by
/// about 1/√s of the table keeps the sum of the two least. Near the memory limit it grows by less.
fn growth(store: &Store, len: u64, left: u64, meter: &Meter<'_>) -> u64 {
    let share = len / (meter.usage().steps() / len / 4).isqrt().clamp(2, 16);
    // An allocator that copies holds both tables at once, so the last step is never a small one.
    let share = if left <= share + (len + share) / 2 { left } else { share };
    let spare = meter.spare_memory() / 8 * 7;
    let room = match store {
        Store::Bits(_) | Store::Quotients { .. } => spare.saturating_mul(8),
        Store::U8(_) => spare,
        Store::U16(_) => spare / 2,
        Store::U32(_) => spare / 4,
    };
    share.min(room).max(len / 64 + 1).min(left)
}

/// Drops the entries past `last`.
fn trim(store: &mut Store, last: u64, meter: &mut Meter<'_>) {
    match store {
        Store::Quotients { .. } => {}
        Store::Bits(words) => meter.trim(words, (last / 64) as usize + 1),
        Store::U8(cells) => meter.trim(cells, last as usize + 1),
        Store::U16(cells) => meter.trim(cells, last as usize + 1),
        Store::U32(cells) => meter.trim(cells, last as usize + 1),
    }
}
