//! Runs a strategy under limits and names the verdict.

use core::fmt;
use core::time::Duration;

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

    /// Also counts what a strategy allocates by itself against the memory limit.
    ///
    /// The two functions speak to your global allocator. `peak` gives the most bytes in use at once
    /// since `reset_peak`. What was in use before the judge began is not counted, but what other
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

    /// Judges `strategy` on a suite for LeetCode 292, as far as the first case that fails.
    ///
    /// The suite is every heap from 1 to 1,000, then 20 heaps from 1,348,820,612 to 2³¹ − 1. One
    /// clock runs over all of it. The large heaps add up to more than 3 × 10¹⁰, which no processor
    /// steps through in a second.
    ///
    /// A strategy that charges no meter, such as an [`FnStrategy`](crate::FnStrategy), finishes
    /// the case in which it passes a limit, and is asked no more. With `std`, a panic is a
    /// [`Verdict::RuntimeError`]. What aborts the process, such as a stack overflow, is not caught.
    ///
    /// ```
    /// use nim_game::{FnStrategy, Judge, Verdict};
    ///
    /// let submission = Judge::default().submit(&FnStrategy::new(|n| n % 2 == 1));
    /// assert_eq!(submission.verdict(), Verdict::WrongAnswer);
    /// assert_eq!(submission.failed_heap(), Some(2));
    /// ```
    pub fn submit(&self, strategy: &dyn Strategy) -> Submission {
        let mut trial = Trial::start(self);
        let mut passed = 0;
        loop {
            let heap = heap_of(passed);
            let last = trial.case(heap % 4 != 0, |meter| ask(strategy, heap, meter));
            let accepted = last.verdict == Verdict::Accepted;
            passed += usize::from(accepted);
            if !accepted || passed == CASES {
                return Submission { passed, last };
            }
        }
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
        let limits = limits.with_time(Duration::from_secs(1));
        #[cfg(not(feature = "std"))]
        let limits = limits.with_steps(1_000_000_000);
        Self::new(limits)
    }
}

/// The suite of [`Judge::submit`]: this many small heaps, and then the large ones.
const SMALL_CASES: usize = 1000;
const CASES: usize = SMALL_CASES + 20;

/// The heap of each case, from case 0 on.
const fn heap_of(case: usize) -> u64 {
    /// The input at which people report that the two slow solutions fail.
    const FIRST_LARGE: u64 = 1_348_820_612;
    /// One more than a multiple of 4, so that the large heaps meet every remainder.
    const GAP: u64 = 42_000_001;

    if case < SMALL_CASES {
        case as u64 + 1
    } else if case < CASES - 1 {
        FIRST_LARGE + (case - SMALL_CASES) as u64 * GAP
    } else {
        i32::MAX as u64
    }
}

/// Asks `strategy`, and turns a panic into an error.
#[cfg(feature = "std")]
fn ask(strategy: &dyn Strategy, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
    // After a panic the strategy is asked no more, so the judge never sees it half changed.
    let ask = core::panic::AssertUnwindSafe(|| strategy.can_win_metered(heap, meter));
    std::panic::catch_unwind(ask).unwrap_or(Err(Error::Panicked {}))
}

#[cfg(not(feature = "std"))]
fn ask(strategy: &dyn Strategy, heap: u64, meter: &mut Meter<'_>) -> Result<bool> {
    strategy.can_win_metered(heap, meter)
}

/// Any number of cases under one clock.
struct Trial<'w> {
    meter: Meter<'w>,
    /// The allocator, and the bytes that it had out at the start.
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

/// A judge's verdict. It prints as "Accepted", "Wrong Answer" and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The right answer, within the limits.
    Accepted,
    /// The wrong answer, within the limits.
    WrongAnswer,
    /// The memory limit was passed, or an allocation failed.
    MemoryLimitExceeded,
    /// The time limit or the step limit was passed.
    TimeLimitExceeded,
    /// A panic in a submission, or any other error, such as a heap past the end of a table.
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong Answer",
            Self::MemoryLimitExceeded => "Memory Limit Exceeded",
            Self::TimeLimitExceeded => "Time Limit Exceeded",
            Self::RuntimeError => "Runtime Error",
        })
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

    /// The most bytes in use at once, or `None` if nobody measured them: the strategy
    /// [charged](Meter::charge_memory) none, and the judge has no
    /// [counting allocator](Judge::with_counting_allocator).
    pub const fn memory(&self) -> Option<u64> {
        self.memory
    }
}

/// What [`Judge::submit`] found. It prints as a few lines:
///
/// ```text
/// Wrong Answer on heap 2
///   cause   answered false, expected true
///   passed  1 of 1020 cases
///   time    1.20µs
///   memory  not measured
///           to measure it, use `Judge::with_counting_allocator`
///   game    take 1 to 3, the last stone wins (LeetCode 292)
///           for another game, use `Judge::run`
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Submission {
    passed: usize,
    /// The report on the last case that was run.
    last: Report,
}

impl Submission {
    /// The verdict on the case that failed, or [`Verdict::Accepted`] if none did.
    pub const fn verdict(&self) -> Verdict {
        self.last.verdict
    }

    /// How many cases were passed.
    pub const fn passed(&self) -> usize {
        self.passed
    }

    /// How many cases the suite has.
    pub const fn cases(&self) -> usize {
        CASES
    }

    /// The heap of the case that failed.
    pub const fn failed_heap(&self) -> Option<u64> {
        if self.passed < CASES { Some(heap_of(self.passed)) } else { None }
    }

    /// What stopped the strategy, unless it was accepted or gave a wrong answer. A panic is an
    /// [`Error::Panicked`].
    pub fn error(&self) -> Option<&Error> {
        self.last.answer.as_ref().err()
    }

    /// The time for all the cases that were run, or `None` where there is no clock.
    pub const fn time(&self) -> Option<Duration> {
        if Meter::HAS_CLOCK { Some(self.last.usage.time()) } else { None }
    }

    /// The most bytes in use at once, or `None` if nobody measured them, as in [`Report::memory`].
    /// Memory that was refused was never in use; [`error`](Self::error) gives its size.
    pub const fn memory(&self) -> Option<u64> {
        self.last.memory
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.verdict())?;
        if let Some(heap) = self.failed_heap() {
            write!(f, " on heap {heap}\n  cause   ")?;
            match self.last.answer {
                Ok(wins) => write!(f, "answered {wins}, expected {}", !wins)?,
                Err(Error::MemoryLimit { needed, allowed, .. }) => {
                    write!(f, "needs {}, allowed {}", Size(needed), Size(allowed))?;
                }
                Err(ref error) => write!(f, "{error}")?,
            }
        }
        writeln!(f, "\n  passed  {} of {CASES} cases", self.passed)?;
        match self.time() {
            Some(time) => writeln!(f, "  time    {time:.2?}")?,
            None => writeln!(f, "  time    not measured")?,
        }
        match self.memory() {
            Some(bytes) => writeln!(f, "  memory  {}", Size(bytes))?,
            None => {
                writeln!(f, "  memory  not measured")?;
                writeln!(f, "          to measure it, use `Judge::with_counting_allocator`")?;
            }
        }
        write!(f, "  game    take 1 to 3, the last stone wins (LeetCode 292)")?;
        if self.verdict() == Verdict::WrongAnswer {
            write!(f, "\n          for another game, use `Judge::run`")?;
        }
        Ok(())
    }
}

/// Bytes as a judge shows them: in MiB, once there is one.
struct Size(u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MIB: u64 = 1 << 20;
        match self.0 {
            bytes @ ..MIB => write!(f, "{bytes} B"),
            bytes => write!(f, "{:.1} MiB", bytes as f64 / MIB as f64),
        }
    }
}
