//! One question, answered three ways: `dp.rs`, `rolling_dp.rs` and `closed_form.rs`, each of which
//! opens with its solution. `variant.rs` serves other games, and `buffer.rs` finds the memory.

mod buffer;
mod closed_form;
mod dp;
mod rolling_dp;
mod variant;

pub use buffer::WithBuffer;
pub use closed_form::ClosedForm;
pub use dp::Dp;
pub use rolling_dp::RollingDp;

use core::fmt;

use crate::error::Result;
use crate::limits::Meter;

/// A way to tell who wins from one heap.
///
/// | Strategy | Time | Memory |
/// |---|---|---|
/// | [`Dp`] | O(n) | n + 1 bytes |
/// | [`RollingDp`] | O(n) | O(1) |
/// | [`ClosedForm`] | O(1) | none |
///
/// By default each plays LeetCode 292: take 1 to 3, and the last stone wins. `new` gives it other
/// moves, and `misere` makes the last move lose. [`FnStrategy`] makes a strategy of any function,
/// and a table ([`Outcomes`](crate::Outcomes) or [`Values`](crate::Values)) is one too.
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
    /// Whether the player to move wins from `heap`, when both play perfectly.
    ///
    /// # Errors
    /// A limit was reached, or the strategy does not cover the heap.
    fn can_win(&self, heap: u64) -> Result<bool>;

    /// As [`can_win`](Self::can_win), under the limits of `meter` in place of the strategy's own.
    ///
    /// The [`Judge`](crate::Judge) calls this. The default charges nothing, so the judge must
    /// wait until it returns. Charge the meter, and the judge can stop you as you reach a limit.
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

/// A function or closure from a heap to "the player to move wins", as a [`Strategy`].
///
/// It charges no [`Meter`]. A [`Judge`](crate::Judge) cannot stop it, and looks at its time and
/// [memory](crate::Judge#memory) when it returns.
///
/// ```
/// use nim_game::{FnStrategy, Judge, Verdict};
///
/// // LeetCode's signature. Every heap of a submission fits an `i32`.
/// fn can_win_nim(n: i32) -> bool {
///     n & 3 != 0
/// }
///
/// let mine = FnStrategy::new(|n| can_win_nim(n as i32));
/// assert_eq!(Judge::default().submit(&mine).verdict(), Verdict::Accepted);
/// ```
#[derive(Clone, Copy)]
pub struct FnStrategy<F>(F);

impl<F: Fn(u64) -> bool> FnStrategy<F> {
    /// The strategy that answers with `can_win`.
    pub const fn new(can_win: F) -> Self {
        Self(can_win)
    }
}

impl<F: Fn(u64) -> bool> Strategy for FnStrategy<F> {
    fn can_win(&self, heap: u64) -> Result<bool> {
        Ok(self.0(heap))
    }
}

impl<F> fmt::Debug for FnStrategy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnStrategy").finish_non_exhaustive()
    }
}
