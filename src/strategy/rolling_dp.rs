//! The second solution: the table, cut down to its last four heaps. It runs out of time.

use core::ops::RangeInclusive;

use super::Strategy;
use super::buffer::WithBuffer;
use super::variant::Variant;
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::move_range::MoveRange;

/// A heap looks back only three heaps, so a ring of four will do. Heap 0 loses.
fn roll(wins: &mut [bool; 4], heaps: RangeInclusive<u64>) {
    let slot = |i: u64| (i % 4) as usize;
    for i in heaps {
        wins[slot(i)] = i <= 3 // Take them all.
            || !wins[slot(i - 1)]
            || !wins[slot(i - 2)]
            || !wins[slot(i - 3)];
    }
}

impl Strategy for RollingDp<'_> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        self.can_win_metered(heap, &mut Meter::new(self.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        self.answer(heap, None, meter)
    }
}

/// Steps through every heap up to the one asked, keeping only the outcomes that a move can reach.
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
/// assert_eq!(RollingDp::new(&[1, 3, 4])?.misere().can_win(9), Ok(true));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RollingDp<'a> {
    variant: Variant<'a>,
    limits: Limits<'a>,
}

impl<'a> RollingDp<'a> {
    /// Rolls the ring a stride at a time, so that the meter can stop it.
    fn answer(&self, heap: u64, buffer: Option<&mut [u8]>, meter: &mut Meter) -> Result<bool> {
        meter.record_memory_measured();
        if !self.variant.is_leetcode() {
            return self.variant.roll(heap, buffer, meter);
        }
        meter.foresee_steps(heap)?;

        let mut wins = [false; 4];
        meter.in_strides(heap, 1, |heaps| roll(&mut wins, heaps))?;
        Ok(wins[(heap % 4) as usize])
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
impl Default for RollingDp<'_> {
    fn default() -> Self {
        Self { variant: Variant::LEETCODE, limits: Limits::DEFAULT }
    }
}

impl Strategy for WithBuffer<'_, RollingDp<'_>> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        self.can_win_metered(heap, &mut Meter::new(self.strategy.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        self.strategy.answer(heap, Some(&mut self.buffer()?), meter)
    }
}
