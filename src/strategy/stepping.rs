//! What `Dp` and `RollingDp` have in common, kept apart so that their files hold only the idea.

/// Gives a type with `moves`, `limits` and `run` its constructors and its `Strategy`.
macro_rules! stepping_strategy {
    ($name:ident) => {
        impl<'a> $name<'a> {
            /// The strategy for the game that allows `moves`, given in any order.
            ///
            /// # Errors
            /// [`Error::Rule`] for no moves, a move of 0, or more than
            /// [`Game::MAX_MOVES`](crate::Game::MAX_MOVES).
            pub fn new(moves: &'a [u64]) -> Result<Self, Error> {
                Moves::new(moves).map(Self::of)
            }

            /// Replaces the default limits.
            #[must_use]
            pub const fn with_limits(mut self, limits: Limits<'a>) -> Self {
                self.limits = limits;
                self
            }

            /// Works in `buffer`, and never allocates.
            pub const fn with_buffer(self, buffer: &'a mut [u8]) -> $crate::WithBuffer<'a, Self> {
                $crate::WithBuffer::new(self, buffer)
            }

            const fn of(moves: Moves<'a>) -> Self {
                let limits = Limits::DEFAULT;
                Self { moves, limits }
            }
        }

        /// Take 1 to 3, under the default limits.
        impl Default for $name<'_> {
            fn default() -> Self {
                Self::of(Moves::OneToThree)
            }
        }

        /// Fails with [`Error::Unsupported`] unless the game is a range or a finite set.
        impl<'a> TryFrom<&'a $crate::Game> for $name<'a> {
            type Error = Error;

            fn try_from(game: &'a $crate::Game) -> Result<Self, Error> {
                Moves::of(game).map(Self::of)
            }
        }

        impl $crate::Strategy for $name<'_> {
            fn can_win(&self, heap: u64) -> Result<bool, Error> {
                self.can_win_metered(heap, &mut Meter::new(self.limits))
            }

            fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
                meter.scoped(|meter| self.run(heap, None, meter))
            }
        }

        impl $crate::Strategy for $crate::WithBuffer<'_, $name<'_>> {
            fn can_win(&self, heap: u64) -> Result<bool, Error> {
                self.can_win_metered(heap, &mut Meter::new(self.strategy.limits))
            }

            fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
                meter.scoped(|meter| self.strategy.run(heap, Some(&mut self.buffer()?), meter))
            }
        }
    };
}
pub(super) use stepping_strategy;
