//! One question, answered three ways.

mod buffer;
mod closed_form;
mod dp;
mod function;
mod moves;
mod other_moves;
mod rolling_dp;

pub use buffer::WithBuffer;
pub use closed_form::ClosedForm;
pub use dp::Dp;
pub use function::FnStrategy;
pub use rolling_dp::RollingDp;

use crate::error::Result;
use crate::limits::Meter;
use crate::table::{Outcomes, Values};

/// A way to tell who wins from one heap.
///
/// | Strategy | Time | Memory |
/// |---|---|---|
/// | [`Dp`] | O(n) | n + 1 bytes |
/// | [`RollingDp`] | O(n) | O(1) |
/// | [`ClosedForm`], [`Outcomes`], [`Values`] | O(1) | none |
///
/// [`FnStrategy`] makes one of any function.
///
/// ```
/// use nim_game::{ClosedForm, Dp, RollingDp, Strategy};
///
/// # #[cfg(feature = "alloc")] {
/// let all: [&dyn Strategy; 3] = [&Dp::default(), &RollingDp::default(), &ClosedForm::default()];
/// for strategy in all {
///     assert_eq!(strategy.can_win(100), Ok(false));
/// }
/// # }
/// ```
pub trait Strategy {
    /// Whether the player to move wins from `heap`, when both play perfectly and the last move
    /// wins.
    ///
    /// # Errors
    /// A limit was reached, or the strategy does not cover the heap.
    fn can_win(&self, heap: u64) -> Result<bool>;

    /// As [`can_win`](Self::can_win), under the limits of `meter` in place of the strategy's own.
    ///
    /// The [`Judge`](crate::Judge) calls this. The default charges nothing, so the judge can only
    /// time it once it returns. Charge the meter, and it can count your memory and stop you.
    ///
    /// # Errors
    /// As for [`can_win`](Self::can_win).
    ///
    /// # Example
    /// ```
    /// use nim_game::{Error, Judge, Limits, Meter, Strategy, Verdict};
    ///
    /// struct Countdown;
    ///
    /// impl Strategy for Countdown {
    ///     fn can_win(&self, heap: u64) -> Result<bool, Error> {
    ///         self.can_win_metered(heap, &mut Meter::new(Limits::DEFAULT))
    ///     }
    ///
    ///     fn can_win_metered(&self, mut heap: u64, meter: &mut Meter) -> Result<bool, Error> {
    ///         while heap >= 4 {
    ///             meter.charge_steps(1)?;
    ///             heap -= 4;
    ///         }
    ///         Ok(heap != 0)
    ///     }
    /// }
    ///
    /// let judge = Judge::new(Limits::DEFAULT.with_steps(1_000));
    /// assert_eq!(judge.run(&Countdown, u64::MAX, true).verdict(), Verdict::TimeLimitExceeded);
    /// ```
    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
        let _ = meter;
        self.can_win(heap)
    }
}

impl Strategy for Outcomes {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Outcomes::can_win(self, heap)
    }
}

impl Strategy for Values {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Values::can_win(self, heap)
    }
}
