//! Copies the entries of a table into another form. A copy that a limit stops keeps no memory.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::table::{Cell, Entries, Segments, Table, TableKind};

/// Puts `new` in the place of the entries of `table`, and gives the memory of those back.
pub(super) fn replace_entries(table: &mut Table, new: Entries, meter: &mut Meter<'_>) {
    meter.release_memory(table.entries().map_or(0, |old| old.bytes()));
    *table = Table::listing(new, table.kind());
}

/// A short `table` as one segment, which lists its entries.
pub(super) fn to_segments(table: &Table, meter: &mut Meter<'_>) -> Result<Entries> {
    all_or_nothing(meter, &|meter| {
        let mut segments = Segments::new(meter)?;
        for heap in 1..=table.last() {
            segments.push(table.entry(heap) as u32, meter)?;
        }
        Ok(Entries::Segments(segments))
    })
}

/// The heaps `0..=last` of `segments`, as a plain table.
pub(super) fn to_plain(
    segments: &Segments,
    last: u64,
    kind: TableKind,
    meter: &mut Meter<'_>,
) -> Result<Entries> {
    if kind == TableKind::Values {
        let largest = segments.cells().iter().copied().max().unwrap_or(0);
        return values(last, largest.into(), &|heap| segments.entry(heap), meter);
    }
    let word = |index| (0..64).rfold(0, |word, bit| word << 1 | segments.entry(64 * index + bit));
    all_or_nothing(meter, &|meter| list(last / 64, word, meter).map(Entries::Bits))
}

/// The same values, in cells of twice the width.
pub(super) fn widen<C: Cell>(cells: &[C], meter: &mut Meter<'_>) -> Result<Entries> {
    let too_large = 1 << (8 * size_of::<C>());
    values(cells.len() as u64 - 1, too_large, &|heap| cells[heap as usize].index() as u64, meter)
}

/// The `value` of each heap up to `last`, in the narrowest cells that hold `largest`.
fn values(
    last: u64,
    largest: u64,
    value: &dyn Fn(u64) -> u64,
    meter: &mut Meter,
) -> Result<Entries> {
    all_or_nothing(meter, &|meter| match largest {
        0..=0xff => list(last, |heap| value(heap) as u8, meter).map(Entries::U8),
        0x100..=0xffff => list(last, |heap| value(heap) as u16, meter).map(Entries::U16),
        0x1_0000..=0xffff_ffff => list(last, |heap| value(heap) as u32, meter).map(Entries::U32),
        _ => Err(Error::unsupported("a table holds Grundy values below 2^32")),
    })
}

/// `(0..=last).map(item).collect()`, at a step an item.
fn list<T>(last: u64, item: impl Fn(u64) -> T, meter: &mut Meter<'_>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for index in 0..meter.reserve(&mut items, last.saturating_add(1))? {
        meter.charge_steps(1)?;
        items.push(item(index as u64));
    }
    Ok(items)
}

/// Runs `copy`, and gives back the memory that it charged if it fails.
fn all_or_nothing(
    meter: &mut Meter,
    copy: &dyn Fn(&mut Meter) -> Result<Entries>,
) -> Result<Entries> {
    let before = meter.memory_in_use();
    copy(meter).inspect_err(|_| meter.release_memory(meter.memory_in_use() - before))
}
