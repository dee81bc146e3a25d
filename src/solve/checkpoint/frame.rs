//! The header and the checksums around the body of a checkpoint. The bytes pass through a block at a
//! time, so a table is never in memory twice.
//!
//! A checksum starts at 0. For each word of 8 bytes, the last padded with zeros, it becomes
//! `((sum ^ word) * 0x9e3779b97f4a7c15).rotate_left(29)`, modulo 2⁶⁴. Each step can be undone, so a
//! change within one word always shows. But a flip of bit 63 comes out as a flip of bit 28 alone,
//! which the next word can cancel. So in the body of version 2, each word is [`scrambled`] first.
//!
//! That guards against accidents, not against someone who makes up values and a checksum for them.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use super::{refusal, require};
use crate::error::{BadCheckpoint, Error, Result};
use crate::limits::Meter;

const MAGIC: [u8; 8] = *b"nim-game";
const VERSION: u64 = 2;
const HEADER: usize = 32;
/// The header and the last checksum.
const FRAME: u64 = HEADER as u64 + 8;
/// The bytes that are handled at once.
pub(super) const BLOCK: usize = 1 << 12;

const CUT_SHORT: Error = refusal(BadCheckpoint::CutShort);

/// Takes the next bytes of a checkpoint.
pub(crate) type ByteSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;
/// Adds so many further bytes of a checkpoint to a vector, or all that are left.
pub(crate) type ByteSource<'a> = &'a mut dyn FnMut(usize, &mut Vec<u8>);

/// Writes a checkpoint, whose body is the `len` bytes that `fill` puts.
pub(super) fn write(
    len: u64,
    sink: ByteSink,
    fill: impl FnOnce(ByteSink) -> Result<()>,
) -> Result<()> {
    let header = [MAGIC, VERSION.to_le_bytes(), (len + FRAME).to_le_bytes()].concat();
    sink(&header)?;
    sink(&Checksum::new(1).add(&header).finish())?;
    let mut sum = Checksum::new(VERSION);
    fill(&mut |bytes| {
        sum.add(bytes);
        sink(bytes)
    })?;
    sink(&sum.finish())
}

/// What `parse` makes of the body, if the checkpoint is whole.
pub(super) fn read<T>(
    source: ByteSource<'_>,
    meter: &mut Meter<'_>,
    parse: impl FnOnce(&mut BodyReader<'_>, &mut Meter<'_>) -> Result<T>,
) -> Result<T> {
    let (mut header, mut end) = (Vec::new(), Vec::new());
    source(HEADER, &mut header);
    if header.is_empty() || !MAGIC.iter().zip(&header).all(|(magic, byte)| magic == byte) {
        return Err(refusal(BadCheckpoint::NotACheckpoint));
    }
    let header = header.get(..HEADER).ok_or(CUT_SHORT)?;
    let (version, len) = (number(&header[8..16]), number(&header[16..24]));
    require(header[24..] == Checksum::new(1).add(&header[..24]).finish())?;
    if version > VERSION {
        return Err(refusal(BadCheckpoint::NewerVersion));
    }
    require(version > 0 && len >= FRAME)?;

    let sum = Checksum::new(version);
    let mut body = BodyReader { source, left: len - FRAME, sum, latest: Vec::new() };
    // Damage can look like any fault to `parse`, so its error counts only if the checksum is right.
    let parsed = parse(&mut body, meter);
    while body.left > 0 {
        body.take(body.left.min(BLOCK as u64), meter)?;
    }
    // One byte more than the checksum shows whether anything follows it.
    (body.source)(8 + 1, &mut end);
    end.get(..8).ok_or(CUT_SHORT)?;
    require(end == body.sum.finish()).and(parsed)
}

pub(super) struct BodyReader<'a> {
    source: ByteSource<'a>,
    left: u64,
    sum: Checksum,
    latest: Vec<u8>,
}

impl BodyReader<'_> {
    pub(super) fn version(&self) -> u64 {
        self.sum.version
    }

    /// The bytes of the body that are still to be read, if the header is right.
    pub(super) fn left(&self) -> u64 {
        self.left
    }

    pub(super) fn take(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<&[u8]> {
        require(len <= self.left)?;
        meter.charge_steps(len / 4)?;
        self.latest.clear();
        (self.source)(len as usize, &mut self.latest);
        self.sum.add(&self.latest);
        self.left -= len;
        self.latest.get(..len as usize).ok_or(CUT_SHORT)
    }

    pub(super) fn numbers<const N: usize>(&mut self, meter: &mut Meter<'_>) -> Result<[u64; N]> {
        let bytes = self.take(8 * N as u64, meter)?;
        Ok(core::array::from_fn(|index| number(&bytes[8 * index..][..8])))
    }
}

struct Checksum {
    version: u64,
    sum: u64,
    /// The bytes after the last whole word.
    pending: Vec<u8>,
}

impl Checksum {
    fn new(version: u64) -> Self {
        Self { version, sum: 0, pending: Vec::new() }
    }

    fn add(&mut self, bytes: &[u8]) -> &mut Self {
        // The first bytes complete the word that was begun.
        let (first, later) = bytes.split_at(bytes.len().min(8 - self.pending.len()));
        self.pending.extend_from_slice(first);
        if self.pending.len() == 8 {
            let words = later.chunks_exact(8);
            let rest = words.remainder();
            self.sum = self.step(self.sum, &self.pending);
            self.sum = words.fold(self.sum, |sum, word| self.step(sum, word));
            rest.clone_into(&mut self.pending);
        }
        self
    }

    fn step(&self, sum: u64, word: &[u8]) -> u64 {
        let word = if self.version == 1 { number(word) } else { scrambled(number(word)) };
        (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    }

    fn finish(&mut self) -> [u8; 8] {
        // Seven zeros complete a word that was begun, and are too few to make one.
        self.add(&[0; 7]).sum.to_le_bytes()
    }
}

/// The last step of SplitMix64 (Steele, Lea and Flood; Stafford's constants). It can be undone, and
/// any change to `word` flips about half the bits.
fn scrambled(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Up to eight bytes as a little-endian number.
pub(super) fn number(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}
