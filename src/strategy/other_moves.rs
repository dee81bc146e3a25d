//! The table and the ring again, for any finite set of moves in place of 1 to 3.

use core::ops::RangeInclusive;

use super::buffer::{Bytes, LOSS, WIN};
use super::moves::Moves;
use crate::error::Result;
use crate::limits::Meter;

/// A heap wins if some move leaves a heap that loses.
pub(super) fn fill(moves: Moves<'_>, table: &mut [u8], heaps: RangeInclusive<usize>) {
    for i in heaps {
        let wins = moves.any(i as u64, |take| table[i - take as usize] == LOSS);
        table[i] = if wins { WIN } else { LOSS };
    }
}

/// Whether `heap` wins, keeping only as many outcomes as the largest move.
pub(super) fn roll(
    moves: Moves<'_>,
    heap: u64,
    buffer: Option<&mut [u8]>,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    let len = moves.largest(heap);
    if len <= u64::from(u64::BITS) {
        return roll_word(moves, heap, meter);
    }
    let steps_a_heap = moves.cost(heap);
    let mut bytes = Bytes::new(len, buffer, meter)?;
    meter.foresee_steps(heap.saturating_mul(steps_a_heap))?;

    // Heap i has slot i % len, which is counted along to spare a division.
    let mut slot = 0;
    bytes.first(1)[0] = LOSS;
    meter.in_strides(heap, steps_a_heap, |heaps| {
        let ring = bytes.first((len - 1).min(*heaps.end()) + 1);
        for i in heaps {
            slot = if slot + 1 == len { 0 } else { slot + 1 };
            let back = |take| if take <= slot { slot - take } else { slot + len - take };
            let wins = moves.any(i, |take| ring[back(take) as usize] == LOSS);
            ring[slot as usize] = if wins { WIN } else { LOSS };
        }
    })?;
    Ok(bytes.first(len)[slot as usize] == WIN)
}

/// With moves up to 64 the ring fits a word, and one step tries them all.
fn roll_word(moves: Moves<'_>, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
    meter.foresee_steps(heap)?;
    // In both words, bit k stands for taking k + 1 stones from the next heap.
    let mut allowed: u64 = 0;
    moves.any(heap, |take| {
        allowed |= 1 << (take - 1);
        false // Go on to the next move.
    });
    let mut leaves_a_loss: u64 = 1; // Heap 0 loses.

    meter.in_strides(heap, 1, |heaps| {
        heaps.for_each(|_| {
            let loses = leaves_a_loss & allowed == 0;
            leaves_a_loss = leaves_a_loss << 1 | u64::from(loses);
        });
    })?;
    Ok(leaves_a_loss & 1 == 0)
}
