//! Runs a strategy under limits and names the verdict.

mod gauge;
mod report;
#[cfg(all(feature = "std", target_os = "linux"))]
mod resident;
mod suite;

pub use report::{Report, Submission, Verdict};

use gauge::{CountingAllocator, Gauge};
use suite::{CASES, SuiteAnswers, heap_of};

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::strategy::Strategy;

/// Runs any [`Strategy`] under limits, as an online judge would.
///
/// [`submit`](Self::submit) judges it on a whole suite, and [`run`](Self::run) on one heap. The
/// suite is for LeetCode 292, unless the judge has [another game's answers](Self::with_answers).
///
/// ```
/// use nim_game::{ClosedForm, Dp, Judge, RollingDp, Verdict};
///
/// let judge = Judge::default();
/// assert_eq!(judge.submit(&Dp::default()).verdict(), Verdict::MemoryLimitExceeded);
/// assert_eq!(judge.submit(&RollingDp::default()).verdict(), Verdict::TimeLimitExceeded);
/// assert_eq!(judge.submit(&ClosedForm::default()).verdict(), Verdict::Accepted);
/// ```
///
/// The default allows 256 MiB and 1 s. Those are our choice, typical of online judges; we found no
/// published limits for LeetCode. There is no clock without `std`, or on `wasm32-unknown-unknown`.
/// There, 10⁹ steps stand in for each second.
///
/// The judge is no sandbox. It can stop a strategy in the middle of a heap only through the
/// [meter](Strategy::can_win_metered). One that charges nothing is judged when it returns.
///
/// # Memory
/// A strategy that charges its memory to the meter, as those of this crate do, is taken at its word.
///
/// Any other is judged by how far the process's peak resident memory rises, on Linux with `std`.
/// That needs no set-up, but it is a figure for the whole process:
/// - What was resident before is not counted, even if the strategy gets it back from the allocator.
/// - What other threads take meanwhile is counted. So the judges of one process take turns, and
///   wait for each other for up to 10 s, off the clock.
/// - It is too coarse to tell whether a few MiB pass a limit that is smaller still.
/// - Each judging resets the peak that tools such as `time -v` report.
///
/// A [counting allocator](Self::with_counting_allocator) is exact, and works on any system. Where
/// nothing can measure, the verdict's line ends in "(memory not judged)".
#[derive(Clone, Copy, Debug)]
pub struct Judge<'w> {
    limits: Limits<'w>,
    allocator: Option<CountingAllocator>,
    /// `None` for LeetCode 292.
    answers: Option<SuiteAnswers>,
}

impl<'w> Judge<'w> {
    /// A judge with these limits, which replace those of the strategies that it runs.
    pub const fn new(limits: Limits<'w>) -> Self {
        Self { limits: limits.with_steps_for_a_missing_clock(), allocator: None, answers: None }
    }

    /// The judge of another game, whose right answers are those of `answers`: a solved table, say.
    /// It is asked about each heap of the [suite](Self::submit) now, under its own limits.
    ///
    /// # Errors
    /// The first error that `answers` gives, as a table does that ends before heap 2³¹ − 1.
    ///
    /// # Example
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// use nim_game::{FnStrategy, Game, Judge, Verdict};
    ///
    /// // Take 1, 3 or 4, and the last move loses.
    /// let solved = Game::subtraction([1, 3, 4])?.solve_misere_outcomes()?;
    /// let judge = Judge::default().with_answers(&solved)?;
    ///
    /// let mine = FnStrategy::new(|n| n % 7 != 1 && n % 7 != 3);
    /// assert_eq!(judge.submit(&mine).verdict(), Verdict::Accepted);
    /// # }
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn with_answers(mut self, answers: &dyn Strategy) -> Result<Self> {
        self.answers = Some(SuiteAnswers::of(answers)?);
        Ok(self)
    }

    /// Counts what a strategy allocates against the memory limit, in place of resident memory.
    ///
    /// The two functions speak to your global allocator. `peak` gives the most bytes in use at once
    /// since `reset_peak`. What was in use before the judge began is not counted, but what other
    /// threads allocate meanwhile is.
    ///
    /// Choose an allocator that passes `realloc` on, as that of the crate `peakmem-alloc` does. One
    /// that copies counts a growing vector twice, in its old size and its new.
    ///
    /// ```
    /// use nim_game::{FnStrategy, Judge, Limits, Verdict};
    /// use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
    ///
    /// #[global_allocator]
    /// static COUNTER: PeakMemAlloc<std::alloc::System> = PeakMemAlloc::system();
    ///
    /// let judge = Judge::new(Limits::DEFAULT.with_memory(1 << 20))
    ///     .with_counting_allocator(|| COUNTER.reset_peak_memory(), || COUNTER.get_peak_memory());
    /// let greedy = FnStrategy::new(|n| std::hint::black_box(vec![true; 2 << 20])[n as usize]);
    /// assert_eq!(judge.submit(&greedy).verdict(), Verdict::MemoryLimitExceeded);
    /// ```
    #[must_use]
    pub const fn with_counting_allocator(mut self, reset_peak: fn(), peak: fn() -> usize) -> Self {
        self.allocator = Some(CountingAllocator { reset_peak, peak });
        self
    }

    /// Judges `strategy` on a whole suite, as far as the first case that fails.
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
            let expected = self.answers.as_ref().map_or(heap % 4 != 0, |all| all.get(passed));
            let answer = ask(strategy, heap, &mut trial.meter);
            let last = trial.judge(heap, answer, expected, passed + 1 == CASES);
            let accepted = last.verdict == Verdict::Accepted;
            passed += usize::from(accepted);
            if !accepted || passed == CASES {
                return Submission { passed, last, is_leetcode: self.answers.is_none() };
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
        let mut trial = Trial::start(self);
        let answer = strategy.can_win_metered(heap, &mut trial.meter);
        trial.judge(heap, answer, expected, true)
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
    gauge: Gauge,
}

impl<'w> Trial<'w> {
    fn start(judge: &Judge<'w>) -> Self {
        // The gauge may have to wait, so the clock starts after it.
        let gauge = Gauge::start(judge.allocator);
        Self { meter: Meter::new(judge.limits), gauge }
    }

    /// Ends a case. The report's time and memory cover every case so far.
    fn judge(&mut self, heap: u64, answer: Result<bool>, expected: bool, is_last: bool) -> Report {
        // The next case starts with no memory charged, whatever this one failed to give back.
        self.meter.release_memory(u64::MAX);
        let usage = self.meter.usage();
        let answer = answer.and_then(|wins| self.meter.check_time(usage.time()).map(|()| wins));

        // Memory comes first: a table that is too large is also slow, but its size is the cause.
        let measured = self.gauge.peak(&self.meter, is_last || answer != Ok(expected));
        let answer = self.meter.foresee_memory(measured.unwrap_or(0)).and(answer);
        self.meter.record_progress(0);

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
        let memory = measured.max(self.meter.measured_memory());
        Report { heap, verdict, answer, usage, memory }
    }
}
