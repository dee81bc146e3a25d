//! A table of values as bytes, and back.
//!
//! A checkpoint holds what is known of a game, and nothing of how that was found. Numbers are
//! unsigned and little-endian.
//!
//! | Bytes | What |
//! |--:|---|
//! | 8 | The magic number: `nim-game` in ASCII. |
//! | 8 + 8 | The version, 1 or 2, and the length of the whole. |
//! | 8 | The checksum of the 24 bytes so far. Every version starts with these 32: the *header*. |
//! | 8 + t | t, and the rule's text in t bytes of UTF-8. |
//! | 8 + 8 + 8 | The proved preperiod, period and saltus. All are 0 while none is proved. |
//! | 8 + 8 | w, the bytes of a value: 1, 2 or 4. And s, the number of segments. |
//! | 16 × s | For each segment, its last heap and the length of the cycle that repeats in it. |
//! | w × cycles | The values of each segment's first cycle. |
//! | 8 | The checksum of the *body*: all that stands between the header and this. |
//!
//! An ordinary table is one segment from heap 0, whose cycle is all of it. A range has none. The two
//! versions differ only in the checksum of the body.
//!
//! This file writes and reads the body. `frame` has the header and the checksums around it, and
//! `audit` tests the values that were read on the rule.
//!
//! The rule's text is compared, not parsed. A release that prints a rule in a new way must therefore
//! accept the old text here too.

mod audit;
mod frame;

use alloc::string::ToString;
use alloc::vec::Vec;

use crate::error::{BadCheckpoint, Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::table::{Cell, Entries, Segments, Table, TableKind, Tail};
use frame::{BLOCK, BodyReader};
pub(super) use frame::{ByteSink, ByteSource};

/// What a checkpoint has for the preperiod, period and saltus while none is proved.
pub(super) const NO_TAIL: [u64; 3] = [0; 3];

/// The preperiod, period and saltus that a checkpoint of `table` has. A range needs none.
pub(super) fn tail_numbers(table: &Table) -> [u64; 3] {
    match (table.entries(), table.tail()) {
        (None, _) | (_, Tail::Unknown) => NO_TAIL,
        (_, Tail::Repeats(period)) => [period.preperiod(), period.length(), 0],
        (_, Tail::Grows(growth)) => [growth.preperiod(), growth.length(), growth.saltus()],
    }
}

/// Writes the checkpoint of `table`.
pub(super) fn write(rule: &Rule, table: &Table, sink: ByteSink<'_>) -> Result<()> {
    if !rule.has_text() {
        return Err(Error::unsupported(
            "a rule that is your own code has no text, so it cannot be saved",
        ));
    }
    type PutCells<'a> = &'a dyn Fn(ByteSink) -> Result<()>;
    // The first cycle of each segment.
    let (count, width, put_cells): (_, _, PutCells) = match table.entries() {
        // A range, or a search that has not begun.
        None => (0, 1, &|_| Ok(())),
        Some(Entries::U8(cells)) => (cells.len(), 1, &|put| write_cells(cells, put)),
        Some(Entries::U16(cells)) => (cells.len(), 2, &|put| write_cells(cells, put)),
        Some(Entries::U32(cells)) => (cells.len(), 4, &|put| write_cells(cells, put)),
        Some(Entries::Segments(it)) => (it.cells().len(), 4, &|put| write_cells(it.cells(), put)),
        Some(Entries::Bits(_)) => return Err(Error::unsupported("only values can be saved")),
    };
    let text = rule.to_string();
    let segments = if count == 0 { 0 } else { table.segments().count() };
    let len = 8 + text.len() + 24 + 16 + 16 * segments + width * count;
    frame::write(len as u64, sink, |put| {
        put_numbers(&[text.len() as u64], put)?;
        put(text.as_bytes())?;
        put_numbers(&tail_numbers(table), put)?;
        put_numbers(&[width as u64, segments as u64], put)?;
        for segment in table.segments().take(segments) {
            put_numbers(&[segment.last, segment.cycle], put)?;
        }
        put_cells(put)
    })
}

fn put_numbers(numbers: &[u64], put: ByteSink) -> Result<()> {
    numbers.iter().try_for_each(|number| put(&number.to_le_bytes()))
}

fn write_cells<C: Cell>(cells: &[C], put: ByteSink) -> Result<()> {
    let mut block = [0; BLOCK];
    for cells in cells.chunks(BLOCK / size_of::<C>()) {
        for (bytes, &cell) in block.chunks_exact_mut(size_of::<C>()).zip(cells) {
            bytes.copy_from_slice(&cell.into().to_le_bytes()[..size_of::<C>()]);
        }
        put(&block[..size_of_val(cells)])?;
    }
    Ok(())
}

/// The values that a checkpoint stores, and the tail that it claims for them. That is still to be
/// proved, so the table has none.
pub(super) fn read(
    rule: &mut Rule,
    source: ByteSource,
    meter: &mut Meter,
) -> Result<(Table, [u64; 3])> {
    let (tail, table, version) = frame::read(source, meter, |body, meter| {
        Ok((read_rule_and_tail(rule, body, meter)?, read_table(body, meter)?, body.version()))
    })?;
    if let Some(range) = rule.as_range(u64::MAX) {
        return Ok((Table::of_range(range, TableKind::Values, u64::MAX), NO_TAIL));
    }
    let [preperiod, length, _] = tail;
    require(
        tail == NO_TAIL || length > 0 && preperiod.checked_add(length - 1) == Some(table.last()),
    )?;
    require(rule.legal().is_subtraction() || !table.has_segments())?;
    let steps = match (version, tail) {
        // Its checksum is weak. This takes about a quarter of a second.
        (1, _) => 1 << 27,
        (_, NO_TAIL) => audit::QUICK,
        // A period speaks for every heap.
        _ => 1 << 24,
    };
    audit::check(rule, &table, steps, meter)?;
    Ok((table, tail))
}

/// The last heap that a checkpoint covers, and whether it has a tail. It keeps none of the values.
#[cfg(feature = "std")]
pub(super) fn reach(rule: &Rule, source: ByteSource, meter: &mut Meter) -> Result<(u64, bool)> {
    frame::read(source, meter, |body, meter| {
        let has_tail = read_rule_and_tail(rule, body, meter)? != NO_TAIL;
        let ([_, segments], mut last) = (body.numbers(meter)?, 0);
        for _ in 0..segments {
            [last, _] = body.numbers(meter)?;
        }
        Ok((if has_tail { u64::MAX } else { last }, has_tail))
    })
}

fn read_rule_and_tail(rule: &Rule, body: &mut BodyReader, meter: &mut Meter) -> Result<[u64; 3]> {
    let (text, [len]) = (rule.to_string(), body.numbers(meter)?);
    if !rule.has_text() || len != text.len() as u64 || body.take(len, meter)? != text.as_bytes() {
        return Err(refusal(BadCheckpoint::OtherGame));
    }
    body.numbers(meter)
}

fn read_table(body: &mut BodyReader, meter: &mut Meter) -> Result<Table> {
    let [width, segments] = body.numbers(meter)?;
    if segments == 0 {
        return Ok(Table::of_heap_0(TableKind::Values));
    }
    let mut ends = Vec::new();
    for _ in 0..segments {
        let end = body.numbers(meter)?;
        meter.push(&mut ends, end)?;
    }
    require(matches!(width, 1 | 2 | 4) && body.left() % width == 0)?;
    let count = body.left() / width;
    let is_plain = count > 0 && ends == [[count - 1, count]];
    let entries = match width {
        1 if is_plain => Entries::U8(read_cells(body, meter)?),
        2 if is_plain => Entries::U16(read_cells(body, meter)?),
        4 if is_plain => Entries::U32(read_cells(body, meter)?),
        _ => {
            require(width == 4)?;
            let (mut segments, mut used) = (Segments::of_cells(read_cells(body, meter)?), 0);
            for &[last, cycle] in &ends {
                require(segments.add_segment(used, cycle, last, meter)?)?;
                used += cycle;
            }
            require(used == count)?;
            Entries::Segments(segments)
        }
    };
    meter.release(ends);
    let mut table = Table::listing(entries, TableKind::Values);
    table.publish(u64::MAX);
    Ok(table)
}

/// The rest of the body, as cells.
fn read_cells<C: Cell>(body: &mut BodyReader, meter: &mut Meter) -> Result<Vec<C>> {
    let mut cells = Vec::new();
    meter.reserve(&mut cells, body.left() / size_of::<C>() as u64)?;
    while body.left() > 0 {
        let block = body.take(body.left().min(BLOCK as u64), meter)?;
        let values = block.chunks_exact(size_of::<C>()).map(|bytes| frame::number(bytes) as usize);
        cells.extend(values.map(|value| C::try_from(value).unwrap_or_default()));
    }
    Ok(cells)
}

const fn refusal(reason: BadCheckpoint) -> Error {
    Error::BadCheckpoint { reason }
}

/// Refuses the checkpoint as damaged, unless `condition` holds.
pub(super) fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(refusal(BadCheckpoint::Damaged)) }
}
