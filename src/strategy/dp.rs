//! The table.

use super::buffer::Bytes;
use super::moves::Moves;
use super::stepping::stepping_strategy;
use crate::{Error, Limits, Meter};

const LOSS: u8 = 0;

/// Fills a table with the outcome of every heap up to the one asked, one byte a heap.
///
/// A heap wins if some move leads to a heap that loses. Heap n takes n + 1 bytes, and n steps for
/// each move of the rule. Without `alloc` it needs [a buffer](Self::with_buffer).
///
/// ```
/// use nim_game::{Dp, Error, Strategy};
///
/// assert_eq!(Dp::default().can_win(1_000), Ok(false));
/// assert!(matches!(Dp::default().can_win(1_348_820_612), Err(Error::MemoryLimit { .. })));
/// assert_eq!(Dp::new(&[1, 3, 4])?.can_win(9), Ok(false));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dp<'a> {
    moves: Moves<'a>,
    limits: Limits<'a>,
}

impl Dp<'_> {
    fn run(&self, heap: u64, buffer: Option<&mut [u8]>, meter: &mut Meter) -> Result<bool, Error> {
        let cost = self.moves.cost(heap);
        let mut bytes = Bytes::new(heap.saturating_add(1), buffer, meter)?;
        meter.foresee_steps(heap.saturating_mul(cost))?;

        bytes.first(1)[0] = LOSS;
        meter.in_strides(heap, cost, |heaps| {
            let table = bytes.first(heaps.end() + 1);
            for n in heaps {
                let wins = self.moves.any(n, |take| table[(n - take) as usize] == LOSS);
                table[n as usize] = u8::from(wins);
            }
        })?;
        Ok(bytes.first(heap + 1)[heap as usize] != LOSS)
    }
}

stepping_strategy!(Dp);
