//! Values of a small set, eight heaps to a word ("SIMD within a register").
//!
//! While the values are below 8, a set of them fits a byte. Keep `1 << G(n)` in the byte of each
//! heap n. The options of a heap are then the OR of one byte for each move, and `!seen & (seen + 1)`
//! is its lowest clear bit: the mex, in the same form. Both work on eight bytes of a word at once.
//!
//! ```text
//! moves 8 and 9    heap     8   9  10  ...
//! the word 8 heaps back    01  01  01       Heaps 0 to 7 are worth 0.
//! the word 9 heaps back    00  01  01       Heap 8 cannot take 9.
//! seen, their OR           01  01  01
//! !seen & (seen + 1)       02  02  02       All are worth 1.
//! ```
//!
//! A move below 8 reads from the word that is being made. Then the word is made again from its own
//! last form, until it is settled: with a least move of m, each pass gets m more heaps right.
//!
//! **Cost.** One load a move for eight heaps, and no memory beside the table. **Chosen** for a few
//! moves that are not huge, until a value reaches 8, which none does with up to seven moves.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::solve::repeat::{Packed, find_repeat};
use crate::table::{Entries, Table, TableKind, Tail};

/// With more moves than this, the values seldom stay below 8.
const MOST_MOVES: usize = 24;
/// The heaps that are added between two charges to the meter.
const CHUNK: usize = 1 << 16;
/// Each chunk recodes as many earlier values as the largest move, which must not outweigh it.
const LARGEST_MOVE: u64 = CHUNK as u64 / 2;

/// The most heaps that [`solve_short`] works out.
const SHORT_TABLE: usize = 640;

const ONE_IN_EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// Whether the method may be used for some of the heaps below `len`, and save much there.
pub(super) fn may_suit(set: &MoveSet, len: u64) -> bool {
    len <= 16 * LARGEST_MOVE || set.count() <= MOST_MOVES as u64
}

/// Extends `values`, which has the room, to `len`. It stops short where the method no longer suits.
pub(super) fn extend(
    set: &MoveSet,
    values: &mut Vec<u8>,
    len: usize,
    meter: &mut Meter<'_>,
) -> Result<()> {
    while values.len() < len {
        let end = len.min(values.len() + CHUNK);
        let mut buffer = [0; MOST_MOVES];
        let Some(moves) = list_moves(set, end as u64 - 1, &mut buffer) else { return Ok(()) };
        let start = values.len();
        let first_read = start.saturating_sub(moves.last().map_or(0, |&take| take.into()));
        if values[first_read..].iter().fold(0, |all, value| all | value) >= 8 {
            return Ok(());
        }
        meter.charge_steps(steps(end - start, moves) + (start - first_read) as u64 / 32)?;

        values.resize(end, 0);
        let sets = &mut values[first_read..];
        sets[..start - first_read].iter_mut().for_each(|value| *value = to_set(*value));
        let done = fill(sets, start - first_read, moves);
        sets.iter_mut().for_each(|set| *set = to_value(*set));
        values.truncate(first_read + done);
        meter.record_progress(values.len() as u64);
        if values.len() < end {
            break;
        }
    }
    Ok(())
}

/// The values up to `bound`, if the set is so small that their period can be found on the stack.
/// Most sets of a few small moves are, and are solved in less time than it takes to set up a table
/// that can grow.
pub(crate) fn solve_short(
    set: &MoveSet,
    bound: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Table>> {
    /// The empty bytes before heap 0, which stand for moves that are not yet legal.
    const BEFORE: usize = 64;
    let mut buffer = [0; 7];
    let suits = set.largest() <= BEFORE as u64 && bound >= SHORT_TABLE as u64;
    let Some(moves @ &[.., largest]) = list_moves(set, u64::MAX, &mut buffer).filter(|_| suits)
    else {
        return Ok(None);
    };
    let mut sets = [0; BEFORE + SHORT_TABLE];
    let (mut done, mut len) = (0, (2 * usize::from(largest) + 32).next_multiple_of(8));
    while len <= SHORT_TABLE {
        meter.charge_steps(steps(len - done, moves))?;
        fill(&mut sets[..BEFORE + len], BEFORE + done, moves);
        // Two heaps have the same set exactly when they have the same value.
        let sets = &sets[BEFORE..BEFORE + len];
        if let Some(period) = find_repeat(sets, 0, largest.into(), meter)? {
            let mut values = meter.copy(&sets[..=period.last() as usize])?;
            values.iter_mut().for_each(|set| *set = to_value(*set));
            let mut table = Table::listing(Entries::U8(values), TableKind::Values);
            table.finish(Tail::Repeats(period), bound, meter);
            return Ok(Some(table));
        }
        (done, len) = (len, 2 * len);
    }
    Ok(None)
}

/// The moves of `set` up to `last`, in order, if they fit `buffer` and none is too large.
fn list_moves<'b>(set: &MoveSet, last: u64, buffer: &'b mut [u16]) -> Option<&'b [u16]> {
    let mut count = 0;
    for run in set.runs().iter().take_while(|run| run.min() <= last) {
        let largest = Some(run.max().min(last)).filter(|&take| take <= LARGEST_MOVE)?;
        for take in run.min()..largest + 1 {
            *buffer.get_mut(count)? = take as u16;
            count += 1;
        }
    }
    Some(&buffer[..count])
}

/// The steps for so many heaps.
fn steps(heaps: usize, moves: &[u16]) -> u64 {
    (heaps * (16 + moves.len()) / 16) as u64
}

/// Works out `sets` from place `start` on, and returns how many are then right: all, or those before
/// the word that has the first value past 7. `moves` are in order, and one that leads to before
/// `sets` is not yet legal.
fn fill(sets: &mut [u8], start: usize, moves: &[u16]) -> usize {
    let (moves_below_8, other_moves) = moves.split_at(moves.partition_point(|&take| take < 8));
    let passes = moves_below_8.first().map_or(1, |&least| 8u16.div_ceil(least));
    let mut previous = sets.word_before(start as u64);
    let mut heap = start;
    while heap < sets.len() {
        // What the eight heaps see in earlier words.
        let mut earlier = 0;
        for &take in other_moves {
            earlier |= sets.word_before((heap + 8).saturating_sub(take.into()) as u64);
        }
        for &take in moves_below_8 {
            earlier |= previous >> (64 - 8 * take);
        }
        let mut word = mex(earlier);
        for _ in 1..passes {
            word = mex(moves_below_8.iter().fold(earlier, |seen, &take| seen | word << (8 * take)));
        }
        // A heap that sees all eight values has an empty byte, and spoils the one after it.
        if word.wrapping_sub(ONE_IN_EACH_BYTE) & !word & ONE_IN_EACH_BYTE << 7 != 0 {
            return heap;
        }
        match sets[heap..].first_chunk_mut() {
            Some(eight) => *eight = word.to_le_bytes(),
            None => sets[heap..].iter_mut().zip(word.to_le_bytes()).for_each(|(to, set)| *to = set),
        }
        (previous, heap) = (word, heap + 8);
    }
    sets.len()
}

/// The lowest clear bit of each byte.
fn mex(seen: u64) -> u64 {
    !seen & seen.wrapping_add(ONE_IN_EACH_BYTE)
}

/// `1 << value` for a value below 8, in a form that compiles to vector code on any processor.
fn to_set(value: u8) -> u8 {
    let low = 1 + (value & 1);
    let middle = if value & 2 == 0 { low } else { low << 2 };
    if value & 4 == 0 { middle } else { middle << 4 }
}

/// The place of the one bit of `set`, likewise.
fn to_value(set: u8) -> u8 {
    u8::from(set & 0xaa != 0) | u8::from(set & 0xcc != 0) << 1 | u8::from(set & 0xf0 != 0) << 2
}
