//! The first solution: a table of every heap. It runs out of memory.

use core::ops::RangeInclusive;

use super::Strategy;
use super::buffer::{Bytes, LOSS, WIN, WithBuffer};
use super::variant::Variant;
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::move_range::MoveRange;

/// A heap wins if taking 1, 2 or 3 stones leaves a heap that loses. Heap 0 loses.
fn fill(table: &mut [u8], heaps: RangeInclusive<usize>) {
    for i in heaps {
        let wins = i <= 3 // Take them all.
            || table[i - 1] == LOSS
            || table[i - 2] == LOSS
            || table[i - 3] == LOSS;
        table[i] = if wins { WIN } else { LOSS };
    }
}

impl Strategy for Dp<'_> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        self.can_win_metered(heap, &mut Meter::new(self.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        self.answer(heap, None, meter)
    }
}

/// Fills a table with the outcome of every heap up to the one asked, one byte a heap.
///
/// A heap wins if some move leads to a heap that loses. Heap n takes n + 1 bytes, and n steps for
/// each move of the rule. Without `alloc` it needs [a buffer](Self::with_buffer).
///
/// ```
/// use nim_game::{Dp, Error, Strategy};
///
/// # #[cfg(feature = "alloc")] {
/// assert_eq!(Dp::default().can_win(1_000), Ok(false));
/// assert!(matches!(Dp::default().can_win(1_348_820_612), Err(Error::MemoryLimit { .. })));
/// assert_eq!(Dp::new(&[1, 3, 4])?.can_win(9), Ok(false));
/// assert_eq!(Dp::new(&[1, 3, 4])?.misere().can_win(9), Ok(true));
/// # }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dp<'a> {
    variant: Variant<'a>,
    limits: Limits<'a>,
}

impl<'a> Dp<'a> {
    /// Finds room for the table, and fills it a stride at a time, so that the meter can stop it.
    fn answer(&self, heap: u64, buffer: Option<&mut [u8]>, meter: &mut Meter) -> Result<bool> {
        meter.record_memory_measured();
        Bytes::with(heap.saturating_add(1), buffer, meter, |mut bytes, meter| {
            let steps_a_heap = self.variant.cost(heap);
            meter.foresee_steps(heap.saturating_mul(steps_a_heap))?;

            let first_loss = self.variant.first_loss();
            bytes.first(1)[0] = if first_loss == 0 { LOSS } else { WIN };
            meter.in_strides(heap, steps_a_heap, |heaps| {
                let table = bytes.first(heaps.end() + 1);
                // Each heap has its byte, so it fits a `usize`.
                let heaps = *heaps.start() as usize..=*heaps.end() as usize;
                if self.variant.is_leetcode() {
                    fill(table, heaps);
                } else {
                    self.variant.fill(table, heaps, first_loss);
                }
            })?;
            Ok(bytes.first(heap + 1)[heap as usize] == WIN)
        })
    }

    /// The strategy for the game that allows `moves`, given in any order.
    ///
    /// # Errors
    /// [`Error::Rule`](crate::Error::Rule) for no moves, or a move of 0.
    pub fn new(moves: &'a [u64]) -> Result<Self> {
        Ok(Self { variant: Variant::of_moves(moves)?, limits: Limits::DEFAULT })
    }

    /// The strategy for the game whose moves are these increasing runs.
    pub(crate) const fn of_runs(runs: &'a [MoveRange]) -> Self {
        Self { variant: Variant::of_runs(runs), limits: Limits::DEFAULT }
    }

    /// The same moves in misère play: the last move loses, so a heap with no move wins.
    #[must_use]
    pub const fn misere(mut self) -> Self {
        self.variant.misere = true;
        self
    }

    /// Replaces the default limits.
    #[must_use]
    pub const fn with_limits(mut self, limits: Limits<'a>) -> Self {
        self.limits = limits;
        self
    }

    /// Works in `buffer`, and never allocates.
    pub const fn with_buffer(self, buffer: &'a mut [u8]) -> WithBuffer<'a, Self> {
        WithBuffer::new(self, buffer)
    }
}

/// Take 1 to 3, under the default limits.
impl Default for Dp<'_> {
    fn default() -> Self {
        Self { variant: Variant::LEETCODE, limits: Limits::DEFAULT }
    }
}

impl Strategy for WithBuffer<'_, Dp<'_>> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        self.can_win_metered(heap, &mut Meter::new(self.strategy.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        self.strategy.answer(heap, Some(&mut self.buffer()?), meter)
    }
}
