//! A table of values as bytes, and back. [`Search::to_bytes`](crate::Search::to_bytes) gives the format.
//!
//! Reading trusts nothing. The checksums come first, so that a damaged file is never taken for
//! another kind of fault. Then every length is held against the bytes that are there before anything
//! is allocated, and the values against what the rest of the crate relies on.
//!
//! The rule's text is compared, not parsed. A release that prints a rule in a new way must therefore
//! accept the old text here too.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::error::{BadCheckpoint, Error, Result};
use crate::limits::{Meter, try_reserve};
use crate::rule::Rule;
use crate::table::{Cell, Entries, Growth, Period, Segments, Table, TableKind, Tail};

const MAGIC: [u8; 8] = *b"nim-game";
const VERSION: u64 = 1;
/// The magic number, the version, the length, and their checksum.
const HEADER: usize = 32;
/// The bytes that are read between two charges to the meter.
const CHUNK: usize = 1 << 16;

const DAMAGED: Error = refusal(BadCheckpoint::Damaged);

const fn refusal(reason: BadCheckpoint) -> Error {
    Error::BadCheckpoint { reason }
}

pub(super) fn write(rule: &Rule, table: &Table) -> Result<Vec<u8>> {
    if !rule.has_text() {
        return Err(Error::unsupported(
            "a rule that is your own code has no text, so it cannot be saved",
        ));
    }
    // The header and the length of the text are filled in once they are known.
    let mut out = Writer { bytes: Vec::new(), failure: None };
    out.numbers(&[0; HEADER / 8 + 1])?;
    write!(out, "{rule}").map_err(|_| out.failure.take().unwrap_or(DAMAGED))?;
    out.set_number(HEADER, (out.bytes.len() - HEADER - 8) as u64);

    match table.entries() {
        // A range, or a search that has not begun.
        None => out.numbers(&[0, 0, 0, 1, 0])?,
        Some(entries) => {
            out.numbers(&match table.tail() {
                Tail::Unknown => [0; 3],
                Tail::Repeats(period) => [period.preperiod(), period.length(), 0],
                Tail::Grows(growth) => [growth.preperiod(), growth.length(), growth.saltus()],
            })?;
            match entries {
                Entries::U8(values) => out.values(table, values)?,
                Entries::U16(values) => out.values(table, values)?,
                Entries::U32(values) => out.values(table, values)?,
                Entries::Segments(segments) => out.values(table, segments.cells())?,
                Entries::Bits(_) => return Err(Error::unsupported("only values can be saved")),
            }
        }
    }
    out.numbers(&[checksum(0, &out.bytes[HEADER..])])?;
    out.set_number(0, u64::from_le_bytes(MAGIC));
    out.set_number(8, VERSION);
    out.set_number(16, out.bytes.len() as u64);
    out.set_number(24, checksum(0, &out.bytes[..24]));
    Ok(out.bytes)
}

struct Writer {
    bytes: Vec<u8>,
    /// Why text could not be written.
    failure: Option<Error>,
}

impl Writer {
    fn numbers(&mut self, numbers: &[u64]) -> Result<()> {
        try_reserve(&mut self.bytes, 8 * numbers.len())?;
        numbers.iter().for_each(|number| self.bytes.extend(number.to_le_bytes()));
        Ok(())
    }

    fn set_number(&mut self, at: usize, number: u64) {
        self.bytes[at..at + 8].copy_from_slice(&number.to_le_bytes());
    }

    /// Writes the segments of `table`, and `values`, which are their first cycles.
    fn values<C: Cell>(&mut self, table: &Table, values: &[C]) -> Result<()> {
        let width = size_of::<C>();
        self.numbers(&[width as u64, table.segments().count() as u64])?;
        table.segments().try_for_each(|segment| self.numbers(&[segment.last, segment.cycle]))?;
        // There is room for the checksum too, or it would double the whole.
        let start = self.bytes.len();
        try_reserve(&mut self.bytes, size_of_val(values) + 8)?;
        self.bytes.resize(start + size_of_val(values), 0);
        for (bytes, &value) in self.bytes[start..].chunks_exact_mut(width).zip(values) {
            bytes.copy_from_slice(&value.into().to_le_bytes()[..width]);
        }
        Ok(())
    }
}

impl Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.failure = try_reserve(&mut self.bytes, text.len()).err();
        if self.failure.is_some() {
            return Err(fmt::Error);
        }
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

pub(super) fn read(rule: &Rule, bytes: &[u8], meter: &mut Meter<'_>) -> Result<Table> {
    let mut body = Reader(checked_body(bytes, meter)?);
    let text_len = body.number()?;
    let mut text = Reader(body.take(text_len)?);
    if !rule.has_text() || write!(text, "{rule}").is_err() || !text.0.is_empty() {
        return Err(refusal(BadCheckpoint::OtherGame));
    }
    let [preperiod, length, saltus] = [body.number()?, body.number()?, body.number()?];
    let [width, segments] = [body.number()?, body.number()?];
    let ends = Reader(body.take(segments.saturating_mul(16))?);
    if let Some(range) = rule.as_range(u64::MAX) {
        return Ok(Table::of_range(range, TableKind::Values, u64::MAX));
    }
    if segments == 0 {
        return Ok(Table::of_heap_0(TableKind::Values));
    }

    let entries = entries(ends, body.0, width, meter)?;
    let (last, is_subtraction) = (entries.last().ok_or(DAMAGED)?, rule.legal().is_subtraction());
    let mut table = Table::listing(entries, TableKind::Values);
    table.publish(u64::MAX);
    require(table.entry(0) == 0)?;
    if length > 0 {
        require(preperiod.checked_add(length - 1) == Some(last))?;
        let period = Period::new(preperiod, length);
        if saltus == 0 {
            table.finish(Tail::Repeats(period), u64::MAX, meter);
        } else {
            // No heap of a subtraction game is worth more than its size, so values fit a `u64`.
            require(is_subtraction && saltus <= length && !table.has_segments())?;
            require((0..=last).all(|heap| table.entry(heap) <= heap))?;
            table.finish(Tail::Grows(Growth::new(period, saltus)), u64::MAX, meter);
        }
    }
    Ok(table)
}

/// What stands between the header and the last checksum, if both are right.
fn checked_body<'b>(bytes: &'b [u8], meter: &mut Meter<'_>) -> Result<&'b [u8]> {
    if bytes.is_empty() || !MAGIC.iter().zip(bytes).all(|(magic, byte)| magic == byte) {
        return Err(refusal(BadCheckpoint::NotACheckpoint));
    }
    let header = bytes.get(..HEADER).ok_or(refusal(BadCheckpoint::CutShort))?;
    let mut fields = Reader(&header[8..]);
    let [version, len, header_sum] = [fields.number()?, fields.number()?, fields.number()?];
    require(header_sum == checksum(0, &header[..24]))?;
    if version > VERSION {
        return Err(refusal(BadCheckpoint::NewerVersion));
    }
    if (bytes.len() as u64) < len {
        return Err(refusal(BadCheckpoint::CutShort));
    }
    require(version == VERSION && bytes.len() as u64 == len)?;

    let (body, body_sum) = bytes[HEADER..].split_last_chunk().ok_or(DAMAGED)?;
    let mut sum = 0;
    for chunk in body.chunks(CHUNK) {
        meter.charge_steps(chunk.len() as u64 / 8)?;
        sum = checksum(sum, chunk);
    }
    require(sum == u64::from_le_bytes(*body_sum))?;
    Ok(body)
}

/// The entries that have these `ends` of segments and these `values`, of `width` bytes each.
fn entries(mut ends: Reader, values: &[u8], width: u64, meter: &mut Meter) -> Result<Entries> {
    require(matches!(width, 1 | 2 | 4) && values.len() as u64 % width == 0)?;
    let (count, mut first_segment) = (values.len() as u64 / width, Reader(ends.0));
    let (last, cycle) = (first_segment.number()?, first_segment.number()?);
    if first_segment.0.is_empty() && cycle == count && last.checked_add(1) == Some(count) {
        return Ok(match width {
            1 => Entries::U8(cells(values, meter)?),
            2 => Entries::U16(cells(values, meter)?),
            _ => Entries::U32(cells(values, meter)?),
        });
    }
    require(width == 4)?;
    let mut segments = Segments::of_cells(cells(values, meter)?);
    let mut cells_used = 0u64;
    while !ends.0.is_empty() {
        meter.charge_steps(1)?;
        let (last, cycle) = (ends.number()?, ends.number()?);
        require(segments.add_segment(cells_used, cycle, last, meter)?)?;
        cells_used += cycle;
    }
    require(cells_used == count)?;
    Ok(Entries::Segments(segments))
}

fn cells<C: Cell>(bytes: &[u8], meter: &mut Meter<'_>) -> Result<Vec<C>> {
    let mut cells = Vec::new();
    meter.reserve(&mut cells, (bytes.len() / size_of::<C>()) as u64)?;
    for chunk in bytes.chunks(CHUNK) {
        meter.charge_steps(chunk.len() as u64 / 8)?;
        let values = chunk.chunks_exact(size_of::<C>()).map(|bytes| number(bytes) as usize);
        cells.extend(values.map(|value| C::try_from(value).unwrap_or_default()));
    }
    Ok(cells)
}

/// The bytes that are still to be read.
struct Reader<'b>(&'b [u8]);

impl<'b> Reader<'b> {
    fn take(&mut self, len: u64) -> Result<&'b [u8]> {
        let parts = usize::try_from(len).ok().and_then(|len| self.0.split_at_checked(len));
        let (taken, rest) = parts.ok_or(DAMAGED)?;
        self.0 = rest;
        Ok(taken)
    }

    fn number(&mut self) -> Result<u64> {
        self.take(8).map(number)
    }
}

/// Writing text to a reader succeeds if that text comes next, which compares it with no allocation.
impl Write for Reader<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(text.as_bytes()).ok_or(fmt::Error)?;
        Ok(())
    }
}

/// Up to eight bytes as a little-endian number.
#[inline]
fn number(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// Goes on with a checksum. Each step can be undone, so a change within one word always shows.
fn checksum(sum: u64, bytes: &[u8]) -> u64 {
    let step =
        |sum: u64, word| (sum ^ number(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let words = bytes.chunks_exact(8);
    let last = words.remainder();
    let sum = words.fold(sum, step);
    if last.is_empty() { sum } else { step(sum, last) }
}

fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(DAMAGED) }
}
