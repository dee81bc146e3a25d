//! The table.

use super::Strategy;
use super::buffer::{Bytes, WithBuffer};
use super::moves::Moves;
use crate::{Error, Game, Limits, Meter};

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

impl<'a> Dp<'a> {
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

    /// Keeps the table in `buffer`, which then covers every heap below its length.
    ///
    /// ```
    /// use nim_game::{Dp, Strategy};
    ///
    /// let mut buffer = [0; 100];
    /// let dp = Dp::default().with_buffer(&mut buffer);
    /// assert_eq!(dp.can_win(99), Ok(true));
    /// assert!(dp.can_win(100).is_err());
    /// ```
    pub const fn with_buffer(self, buffer: &'a mut [u8]) -> WithBuffer<'a, Self> {
        WithBuffer::new(self, buffer)
    }

    const fn of(moves: Moves<'a>) -> Self {
        let limits = Limits::DEFAULT;
        Self { moves, limits }
    }
}

impl Strategy for Dp<'_> {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.can_win_metered(heap, &mut Meter::new(self.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.scoped(|meter| self.run(heap, None, meter))
    }
}

impl Strategy for WithBuffer<'_, Dp<'_>> {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.can_win_metered(heap, &mut Meter::new(self.strategy.limits))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.scoped(|meter| self.strategy.run(heap, Some(&mut self.buffer()?), meter))
    }
}

/// Take 1 to 3, under the default limits.
impl Default for Dp<'_> {
    fn default() -> Self {
        Self::of(Moves::ONE_TO_THREE)
    }
}

/// Fails with [`Error::Unsupported`] unless the game is a range or a finite set.
impl<'a> TryFrom<&'a Game> for Dp<'a> {
    type Error = Error;

    fn try_from(game: &'a Game) -> Result<Self, Error> {
        Moves::of(game).map(Self::of)
    }
}
