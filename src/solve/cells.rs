//! The storage of a plain table. Its cells widen when a value does not fit.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::table::{Cell, Entries, Segments, TableKind};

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
    let mut values = Vec::new();
    meter.pad(&mut values, 1, 0)?;
    Ok(Entries::U8(values))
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

/// Extends the values to `len`, in a table that has and keeps room for `room` of them.
pub(super) fn extend(
    recurrence: &mut impl Recurrence,
    entries: &mut Entries,
    len: u64,
    room: u64,
    meter: &mut Meter<'_>,
) -> Result<()> {
    if let Entries::U8(values) = entries {
        if fill(recurrence, values, len, meter)? {
            return Ok(());
        }
        *entries = Entries::U16(widen(values, room, meter)?);
    }
    if let Entries::U16(values) = entries {
        if fill(recurrence, values, len, meter)? {
            return Ok(());
        }
        *entries = Entries::U32(widen(values, room, meter)?);
    }
    if let Entries::U32(values) = entries {
        if fill(recurrence, values, len, meter)? {
            return Ok(());
        }
    }
    Err(Error::unsupported("a table holds Grundy values below 2^32"))
}

/// The heaps `0..=last` of `segments`, which are few, as a plain table.
pub(super) fn copy(
    mut segments: &Segments,
    last: u64,
    kind: TableKind,
    meter: &mut Meter<'_>,
) -> Result<Entries> {
    meter.all_or_nothing(|meter| {
        let (mut entries, len) = (start(kind, meter)?, last.saturating_add(1));
        reserve(&mut entries, len, meter)?;
        match &mut entries {
            Entries::Bits(words) => words.extend((0..=last).step_by(64).map(|first| {
                (first..first + 64).rev().fold(0, |word, heap| word << 1 | segments.entry(heap))
            })),
            values => extend(&mut segments, values, len, len, meter)?,
        }
        Ok(entries)
    })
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

/// Extends `values` to `len`, and says whether they all fit.
fn fill<C: Cell>(
    recurrence: &mut impl Recurrence,
    values: &mut Vec<C>,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    let end = meter.reserve(values, len)?;
    recurrence.extend(values, end, meter)?;
    meter.record_progress(values.len() as u64);
    Ok(values.len() >= end)
}

fn widen<C: Cell, W: From<C>>(
    narrow: &mut Vec<C>,
    room: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<W>> {
    let wide = meter.all_or_nothing(|meter| {
        let mut wide = Vec::new();
        meter.reserve(&mut wide, room)?;
        for cells in narrow.chunks(Meter::STRIDE as usize) {
            meter.charge_steps(cells.len() as u64 / 4)?;
            wide.extend(cells.iter().map(|&cell| W::from(cell)));
        }
        Ok(wide)
    })?;
    meter.free(core::mem::take(narrow));
    Ok(wide)
}
