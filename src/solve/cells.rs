//! The storage of a plain table.
//!
//! Outcomes take a bit a heap. Values start at a byte a heap, and the whole table is copied into
//! cells of two bytes, and then four, when a value does not fit: 0.007 does so at its first 256.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::table::{Cell, Entries, Segments, Table, TableKind};

/// A way to compute the values of further heaps from those so far.
pub(super) trait Recurrence {
    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`, and is then called again with wider cells. After an error it is called again too.
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()>;
}

/// The table that every search starts from. Values hold heap 0; outcomes come in whole words.
pub(super) fn start(kind: TableKind, meter: &mut Meter<'_>) -> Result<Entries> {
    if kind == TableKind::Outcomes {
        return Ok(Entries::Bits(Vec::new()));
    }
    meter.copy(&[0]).map(Entries::U8)
}

/// Makes room for `len` heaps in all.
pub(super) fn reserve(entries: &mut Entries, len: u64, meter: &mut Meter<'_>) -> Result<()> {
    match entries {
        Entries::Bits(words) => meter.reserve(words, len.div_ceil(64)),
        Entries::U8(cells) => meter.reserve(cells, len),
        Entries::U16(cells) => meter.reserve(cells, len),
        Entries::U32(cells) => meter.reserve(cells, len),
        Entries::Segments(_) => Ok(0),
    }?;
    Ok(())
}

/// How many more heaps fit in `bytes`.
pub(super) fn heaps_in(entries: &Entries, bytes: u64) -> u64 {
    match entries {
        Entries::Bits(_) => bytes.saturating_mul(8),
        Entries::U8(_) => bytes,
        Entries::U16(_) => bytes / 2,
        Entries::U32(_) | Entries::Segments(_) => bytes / 4,
    }
}

/// Extends the values to `len`, in a table that has and keeps room for `capacity` of them.
pub(super) fn extend(
    recurrence: &mut impl Recurrence,
    entries: &mut Entries,
    len: u64,
    capacity: u64,
    meter: &mut Meter<'_>,
) -> Result<()> {
    debug_assert!(len <= capacity);
    loop {
        reserve(entries, capacity, meter)?;
        match entries {
            Entries::U8(values) => recurrence.extend(values, len as usize, meter)?,
            Entries::U16(values) => recurrence.extend(values, len as usize, meter)?,
            Entries::U32(values) => recurrence.extend(values, len as usize, meter)?,
            Entries::Bits(_) | Entries::Segments(_) => {}
        }
        let done = entries.last().map_or(0, |last| last + 1);
        meter.record_progress(done);
        if done >= len {
            return Ok(());
        }
        widen(entries, capacity, meter)?;
    }
}

/// Copies the values into cells of twice the width, with room for `capacity` if that fits beside the
/// old ones.
fn widen(entries: &mut Entries, capacity: u64, meter: &mut Meter<'_>) -> Result<()> {
    fn copy<C: Cell, W: From<C>>(cells: &[C], capacity: u64, meter: &mut Meter) -> Result<Vec<W>> {
        let mut wide = Vec::new();
        let is_roomy = capacity <= meter.spare_memory() / size_of::<W>() as u64;
        meter.reserve(&mut wide, if is_roomy { capacity } else { cells.len() as u64 })?;
        for cells in cells.chunks(Meter::STRIDE as usize) {
            meter.charge_steps(cells.len() as u64 / 4)?;
            wide.extend(cells.iter().map(|&cell| W::from(cell)));
        }
        Ok(wide)
    }
    meter.scope(entries, |entries, meter| {
        *entries = match entries {
            Entries::U8(cells) => Entries::U16(copy(cells, capacity, meter)?),
            Entries::U16(cells) => Entries::U32(copy(cells, capacity, meter)?),
            _ => return Err(Error::unsupported("a table holds Grundy values below 2^32")),
        };
        Ok(())
    })
}

/// The heaps `0..=last` of `segments`, as a plain table.
pub(super) fn from_segments(
    mut segments: &Segments,
    last: u64,
    kind: TableKind,
    meter: &mut Meter<'_>,
) -> Result<Entries> {
    let (mut entries, len) = (Entries::NONE, last.saturating_add(1));
    meter.scope(&mut entries, |kept, meter| {
        let mut plain = start(kind, meter)?;
        reserve(&mut plain, len, meter)?;
        if let Entries::Bits(words) = &mut plain {
            for first in (0..=last).step_by(64) {
                let heaps = (first..first + 64).rev();
                words.push(heaps.fold(0, |word, heap| word << 1 | segments.entry(heap)));
            }
        } else {
            extend(&mut segments, &mut plain, len, len, meter)?;
        }
        *kept = plain;
        Ok::<_, Error>(())
    })?;
    Ok(entries)
}

/// A short `table` as one segment, which lists its entries.
pub(super) fn to_segments(table: &Table, meter: &mut Meter<'_>) -> Result<Segments> {
    let mut segments = Segments::default();
    meter.scope(&mut segments, |kept, meter| {
        let mut list = Segments::new(meter)?;
        for heap in 1..=table.last() {
            list.push(table.entry(heap) as u32, meter)?;
        }
        *kept = list;
        Ok::<_, Error>(())
    })?;
    Ok(segments)
}

impl Recurrence for &Segments {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for heap in values.len()..len {
            meter.charge_steps(2)?;
            let Ok(cell) = C::try_from(self.entry(heap as u64) as usize) else { break };
            values.push(cell);
        }
        Ok(())
    }
}
