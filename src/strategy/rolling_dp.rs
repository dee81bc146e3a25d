//! The table, with all but its last few entries forgotten.

use super::buffer::Bytes;
use super::moves::Moves;
use super::stepping::stepping_strategy;
use crate::{Error, Limits, Meter};

/// Steps through every heap up to the one asked, keeping only as many outcomes as the largest move.
///
/// With moves up to 64 it allocates nothing, and heap n takes n steps. With a larger move it needs
/// that many bytes, from `alloc` or [a buffer](Self::with_buffer), and n steps for each move.
///
/// ```
/// use nim_game::{Error, RollingDp, Strategy};
///
/// assert_eq!(RollingDp::default().can_win(1_000), Ok(false));
/// assert!(matches!(RollingDp::default().can_win(u64::MAX), Err(Error::StepLimit { .. })));
/// assert_eq!(RollingDp::new(&[1, 3, 4])?.can_win(9), Ok(false));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RollingDp<'a> {
    moves: Moves<'a>,
    limits: Limits<'a>,
}

impl RollingDp<'_> {
    /// Bit k of `lost` says that taking k + 1 stones from the next heap leaves a loss.
    fn roll_word(&self, heap: u64, meter: &mut Meter) -> Result<bool, Error> {
        meter.foresee_steps(heap)?;
        let mut reachable: u64 = 0;
        self.moves.any(heap, |take| {
            reachable |= 1 << (take - 1);
            false
        });

        let mut lost: u64 = 1; // Heap 0 loses.
        meter.in_strides(heap, 1, |heaps| {
            heaps.for_each(|_| lost = lost << 1 | u64::from(lost & reachable == 0));
        })?;
        Ok(lost & 1 == 0)
    }

    /// The same for larger moves, in a ring: entry n mod `len` says that heap n loses.
    fn run(&self, heap: u64, buffer: Option<&mut [u8]>, meter: &mut Meter) -> Result<bool, Error> {
        let len = self.moves.largest(heap);
        if len <= u64::from(u64::BITS) {
            return self.roll_word(heap, meter);
        }
        let cost = self.moves.cost(heap);
        let mut bytes = Bytes::new(len, buffer, meter)?;
        meter.foresee_steps(heap.saturating_mul(cost))?;

        let mut at = 0;
        bytes.first(1)[0] = 1;
        meter.in_strides(heap, cost, |heaps| {
            let lost = bytes.first((len - 1).min(*heaps.end()) + 1);
            for n in heaps {
                at = if at + 1 == len { 0 } else { at + 1 };
                let below = |take| {
                    if take <= at { at - take } else { at + len - take }
                };
                let wins = self.moves.any(n, |take| lost[below(take) as usize] == 1);
                lost[at as usize] = u8::from(!wins);
            }
        })?;
        Ok(bytes.first(len)[at as usize] == 0)
    }
}

stepping_strategy!(RollingDp);
