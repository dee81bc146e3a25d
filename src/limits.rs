//! How much memory, work and time a question may take.

mod clock;
#[cfg(feature = "alloc")]
mod memory;
mod meter;

use core::fmt;
use core::ops::ControlFlow;
use core::time::Duration;

#[cfg(feature = "alloc")]
pub(crate) use memory::bytes_of;
pub use meter::{Meter, Usage};

type Watcher<'w> = &'w (dyn Fn(Usage) -> ControlFlow<()> + Sync);

/// How much memory, work and time one question may take.
///
/// | Limit | Default | |
/// |---|---|---|
/// | memory | 1 GiB | Bytes held at once in what grows with the question: tables and working space. |
/// | steps | 2 × 10¹⁰ | The same count on every machine. A step takes up to about 3 ns on a PC. |
/// | time | 60 s | Needs `std`. Noticed within a few milliseconds in an optimised build. |
///
/// Small allocations are neither charged nor fallible, so a question may hold some kilobytes more
/// than its limit. Nor is the rule itself charged. The steps and bytes that a question is charged may
/// differ between releases, so leave room to spare.
///
/// An allocator that grows a table by copying it holds the old table and the new together for a
/// moment, which can come to twice the memory limit. Allow half of what you have to such a one.
///
/// Work that is known beforehand to exceed a limit is refused at once: the memory and steps of a
/// strategy, a table that no theorem can cut short, and the steps for the values of a sequence.
/// Other work runs until it meets the limit.
///
/// ```
/// use nim_game::{Error, Limits, RollingDp, Strategy};
///
/// let hasty = RollingDp::default().with_limits(Limits::DEFAULT.with_steps(1_000));
/// assert_eq!(hasty.can_win(1_000), Ok(false));
/// assert!(matches!(hasty.can_win(1_001), Err(Error::StepLimit { .. })));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Limits<'w> {
    memory: u64,
    steps: u64,
    time: Duration,
    watcher: Option<Watcher<'w>>,
}

impl<'w> Limits<'w> {
    /// 1 GiB, 2 × 10¹⁰ steps and, with `std`, 60 s.
    pub const DEFAULT: Self = Self {
        memory: 1 << 30,
        steps: 20_000_000_000,
        time: Duration::from_secs(60),
        watcher: None,
    };

    /// Every limit lifted. A table that cannot be allocated is still an error, not an abort. But a system
    /// that overcommits, as Linux does, may grant more memory than it has and then kill the
    /// process: only a memory limit prevents that.
    pub const UNLIMITED: Self =
        Self { memory: u64::MAX, steps: u64::MAX, time: Duration::MAX, watcher: None };

    /// Allows `bytes` of memory. `u64::MAX` lifts the limit.
    pub const fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// Allows `steps` steps. `u64::MAX` lifts the limit.
    pub const fn with_steps(mut self, steps: u64) -> Self {
        self.steps = steps;
        self
    }

    /// Allows `time` on the real clock. `Duration::MAX` lifts the limit.
    ///
    /// Needs `std`. `wasm32-unknown-unknown` has no clock: there it limits only a
    /// [`Judge`](crate::Judge), which allows a step for each nanosecond.
    #[cfg(feature = "std")]
    pub const fn with_time(mut self, time: Duration) -> Self {
        self.time = time;
        self
    }

    /// Calls `watcher` every 65,536 steps or so, and each millisecond while a rule of your own is
    /// slow: some thousands of times a second. It can show progress, and can end the work with [`Error::Cancelled`](crate::Error::Cancelled).
    ///
    /// ```
    /// use core::ops::ControlFlow::{Break, Continue};
    /// use nim_game::{Error, Limits, RollingDp, Strategy, Usage};
    ///
    /// let watcher = |used: Usage| if used.heaps() < 500_000 { Continue(()) } else { Break(()) };
    /// let watched = RollingDp::default().with_limits(Limits::DEFAULT.with_watcher(&watcher));
    /// assert!(matches!(watched.can_win(1_000_000_000), Err(Error::Cancelled { .. })));
    /// ```
    pub const fn with_watcher(
        mut self,
        watcher: &'w (dyn Fn(Usage) -> ControlFlow<()> + Sync),
    ) -> Self {
        self.watcher = Some(watcher);
        self
    }
}

/// Limits without their watcher, to keep for later work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeptLimits {
    memory: u64,
    steps: u64,
    time: Duration,
}

impl KeptLimits {
    pub(crate) fn of(Limits { memory, steps, time, .. }: Limits<'_>) -> Self {
        Self { memory, steps, time }
    }

    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub(crate) fn get(self) -> Limits<'static> {
        Limits { memory: self.memory, steps: self.steps, time: self.time, watcher: None }
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory)
            .field("steps", &self.steps)
            .field("time", &self.time)
            .field("watched", &self.watcher.is_some())
            .finish()
    }
}
