//! Runs a strategy under limits and names the verdict.

mod submission;
mod verdict;

pub use submission::Submission;
pub use verdict::Verdict;

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter, Usage};
use crate::strategy::Strategy;

/// Runs any [`Strategy`] under limits, as an online judge would.
///
/// [`submit`](Self::submit) judges it on a whole suite for LeetCode 292, and [`run`](Self::run) on
/// one heap of any game.
///
/// The default allows 256 MiB and 1 s. Those are our choice, typical of online judges; we found no
/// published limits for LeetCode. There is no clock without `std`, or on `wasm32-unknown-unknown`.
/// There, 10⁹ steps stand in for each second.
///
/// The judge is no sandbox. It can stop a strategy in the middle of a heap only through the
/// [meter](Strategy::can_win_metered). One that charges nothing is judged when it returns: on time
/// if there is a clock, and on memory if there is a
/// [counting allocator](Self::with_counting_allocator).
///
/// ```
/// use nim_game::{ClosedForm, Dp, Judge, RollingDp, Verdict};
///
/// let judge = Judge::default();
/// assert_eq!(judge.submit(&Dp::default()).verdict(), Verdict::MemoryLimitExceeded);
/// assert_eq!(judge.submit(&RollingDp::default()).verdict(), Verdict::TimeLimitExceeded);
/// assert_eq!(judge.submit(&ClosedForm::default()).verdict(), Verdict::Accepted);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Judge<'w> {
    limits: Limits<'w>,
    allocator: Option<CountingAllocator>,
}

#[derive(Clone, Copy, Debug)]
struct CountingAllocator {
    reset_peak: fn(),
    peak: fn() -> usize,
}

impl<'w> Judge<'w> {
    /// A judge with these limits, which replace those of the strategies that it runs.
    pub const fn new(limits: Limits<'w>) -> Self {
        Self { limits: limits.with_steps_for_a_missing_clock(), allocator: None }
    }

    /// Also holds what a strategy allocates by itself to the memory limit.
    ///
    /// The two functions speak to your global allocator. `peak` gives the most bytes held at once
    /// since `reset_peak`. What was held before the judge began is not counted, but what other
    /// threads allocate meanwhile is.
    ///
    /// ```
    /// use nim_game::{FnStrategy, Judge, Limits, Verdict};
    /// use peak_alloc::PeakAlloc;
    ///
    /// #[global_allocator]
    /// static ALLOCATOR: PeakAlloc = PeakAlloc;
    ///
    /// let judge = Judge::new(Limits::DEFAULT.with_memory(1 << 20))
    ///     .with_counting_allocator(|| ALLOCATOR.reset_peak_usage(), || ALLOCATOR.peak_usage());
    /// let greedy = FnStrategy::new(|n| std::hint::black_box(vec![true; 2 << 20])[n as usize]);
    /// assert_eq!(judge.submit(&greedy).verdict(), Verdict::MemoryLimitExceeded);
    /// ```
    #[must_use]
    pub const fn with_counting_allocator(mut self, reset_peak: fn(), peak: fn() -> usize) -> Self {
        self.allocator = Some(CountingAllocator { reset_peak, peak });
        self
    }

    /// Judges `strategy` on `heap`, where the right answer is `expected`. A panic is not caught.
    ///
    /// ```
    /// use nim_game::{Dp, Judge, Verdict};
    ///
    /// let report = Judge::default().run(&Dp::default(), 1_348_820_612, false);
    /// assert_eq!(report.verdict(), Verdict::MemoryLimitExceeded);
    /// ```
    pub fn run(&self, strategy: &dyn Strategy, heap: u64, expected: bool) -> Report {
        Trial::start(self).case(expected, |meter| strategy.can_win_metered(heap, meter))
    }
}

impl Default for Judge<'_> {
    fn default() -> Self {
        let limits = Limits::DEFAULT.with_memory(256 << 20);
        #[cfg(feature = "std")]
        let limits = limits.with_time(core::time::Duration::from_secs(1));
        #[cfg(not(feature = "std"))]
        let limits = limits.with_steps(1_000_000_000);
        Self::new(limits)
    }
}

/// Any number of cases under one clock.
struct Trial<'w> {
    meter: Meter<'w>,
    /// The allocator, and the bytes that it held at the start.
    allocator: Option<(CountingAllocator, usize)>,
}

impl<'w> Trial<'w> {
    fn start(judge: &Judge<'w>) -> Self {
        let allocator = judge.allocator.map(|allocator| {
            (allocator.reset_peak)();
            (allocator, (allocator.peak)())
        });
        Self { meter: Meter::new(judge.limits), allocator }
    }

    /// Judges the answer that `ask` gives. The report's time and memory cover every case so far.
    fn case(&mut self, expected: bool, ask: impl FnOnce(&mut Meter<'w>) -> Result<bool>) -> Report {
        self.meter.record_progress(0);
        let answer = self.meter.scope(&mut (), |(), meter| ask(meter));
        let usage = self.meter.usage();
        let allocated = (self.allocator)
            .map(|(allocator, before)| (allocator.peak)().saturating_sub(before) as u64);

        // Memory comes first: a table that is too large is also slow, but its size is the cause.
        let answer = (self.meter.foresee_memory(allocated.unwrap_or(0)))
            .and(answer)
            .and_then(|wins| self.meter.check_time(usage.time()).map(|()| wins));
        let verdict = match answer {
            Ok(wins) if wins == expected => Verdict::Accepted,
            Ok(_) => Verdict::WrongAnswer,
            Err(Error::MemoryLimit { .. } | Error::AllocationFailed { .. }) => {
                Verdict::MemoryLimitExceeded
            }
            Err(Error::StepLimit { .. } | Error::TimeLimit { .. }) => Verdict::TimeLimitExceeded,
            Err(_) => Verdict::RuntimeError,
        };
        // `None` is less than any `Some`, so this is the larger of the figures that there are.
        let memory = allocated.max(self.meter.measured_memory());
        Report { verdict, answer, usage, memory }
    }
}

/// What the [`Judge`] found on one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    verdict: Verdict,
    answer: Result<bool>,
    usage: Usage,
    memory: Option<u64>,
}

impl Report {
    /// The verdict.
    pub const fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The strategy's answer.
    ///
    /// # Errors
    /// What stopped the strategy, or the limit that it had passed when it answered.
    pub fn answer(&self) -> Result<bool> {
        self.answer.clone()
    }

    /// The time that the strategy took, and what it charged to the meter.
    pub const fn usage(&self) -> Usage {
        self.usage
    }

    /// The most bytes held at once, or `None` if nobody measured them: the strategy
    /// [charged](Meter::charge_memory) none, and the judge has no
    /// [counting allocator](Judge::with_counting_allocator).
    pub const fn memory(&self) -> Option<u64> {
        self.memory
    }
}
