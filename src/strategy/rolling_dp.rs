//! The table, with all but its last few entries forgotten.

use super::Strategy;
use super::buffer::{Bytes, WithBuffer};
use super::moves::Moves;
use crate::{Error, Game, Limits, Meter};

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

impl<'a> RollingDp<'a> {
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
                    if take <= at {
                        at - take
                    } else {
                        at + len - take
                    }
                };
                let wins = self.moves.any(n, |take| lost[below(take) as usize] == 1);
                lost[at as usize] = u8::from(!wins);
            }
        })?;
        Ok(bytes.first(len)[at as usize] == 0)
    }

    /// The strategy for the game that allows `moves`, given in any order.
    ///
    /// # Errors
    /// [`Error::Rule`] for no moves, a move of 0, or more than [`Game::MAX_MOVES`].
    pub fn new(moves: &'a [u64]) -> Result<Self, Error> {
        Moves::new(moves).map(Self::of)
    }

    /// Replaces the default limits.
    #[must_use]
    pub const fn with_limits(mut self, limits: Limits<'a>) -> Self {
        self.limits = limits;
        self
    }

    /// Keeps the outcomes in `buffer`, which then covers moves up to its length.
    pub const fn with_buffer(self, buffer: &'a mut [u8]) -> WithBuffer<'a, Self> {
        WithBuffer::new(self, buffer)
    }

    const fn of(moves: Moves<'a>) -> Self {
        let limits = Limits::DEFAULT;
        Self { moves, limits }
    }
}

impl Strategy for RollingDp<'_> {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.can_win_metered(heap, &mut Meter::new(self.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.scoped(|meter| self.run(heap, None, meter))
    }
}

impl Strategy for WithBuffer<'_, RollingDp<'_>> {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.can_win_metered(heap, &mut Meter::new(self.strategy.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.scoped(|meter| self.strategy.run(heap, Some(&mut self.buffer()?), meter))
    }
}

/// Take 1 to 3, under the default limits.
impl Default for RollingDp<'_> {
    fn default() -> Self {
        Self::of(Moves::ONE_TO_THREE)
    }
}

/// Fails with [`Error::Unsupported`] unless the game is a range or a finite set.
impl<'a> TryFrom<&'a Game> for RollingDp<'a> {
    type Error = Error;

    fn try_from(game: &'a Game) -> Result<Self, Error> {
        Moves::of(game).map(Self::of)
    }
}
