//! Runs a strategy under limits and names the verdict.

use core::fmt;

use crate::{Error, Limits, Meter, Strategy, Usage};

/// Runs any [`Strategy`] under limits, as an online judge would.
///
/// The default allows 256 MiB and 1 s. Those are our choice, typical of online judges; we found no
/// published limits for LeetCode. Without `std` there is no clock, and 10⁹ steps stand in for it.
///
/// The judge is no sandbox. It counts the memory of a strategy, and stops it, only through the
/// [meter](Strategy::can_win_metered); one that charges nothing is timed when it returns.
///
/// ```
/// use nim_game::{ClosedForm, Dp, Judge, Verdict, can_win_nim};
///
/// let heap = 1_348_820_612;
/// let (judge, expected) = (Judge::default(), can_win_nim(heap));
/// assert_eq!(judge.run(&Dp::default(), heap, expected).verdict(), Verdict::MemoryLimitExceeded);
/// assert_eq!(judge.run(&ClosedForm::default(), heap, expected).verdict(), Verdict::Accepted);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Judge<'w> {
    limits: Limits<'w>,
}

impl<'w> Judge<'w> {
    /// A judge with these limits, which replace those of the strategies that it runs.
    pub const fn new(limits: Limits<'w>) -> Self {
        Self { limits }
    }

    /// Judges `strategy` on `heap`, where the right answer is `expected`.
    pub fn run(&self, strategy: &dyn Strategy, heap: u64, expected: bool) -> Report {
        let mut meter = Meter::new(self.limits);
        let answer = strategy.can_win_metered(heap, &mut meter);
        let usage = meter.usage();
        let answer = answer.and_then(|wins| meter.check_time(usage.time()).map(|()| wins));
        let verdict = match answer {
            Ok(wins) if wins == expected => Verdict::Accepted,
            Ok(_) => Verdict::WrongAnswer,
            Err(Error::MemoryLimit { .. } | Error::AllocationFailed { .. }) => {
                Verdict::MemoryLimitExceeded
            }
            Err(Error::StepLimit { .. } | Error::TimeLimit { .. }) => Verdict::TimeLimitExceeded,
            Err(_) => Verdict::RuntimeError,
        };
        Report { verdict, answer, usage }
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

/// What the [`Judge`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    verdict: Verdict,
    answer: Result<bool, Error>,
    usage: Usage,
}

impl Report {
    /// The verdict.
    pub const fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The strategy's answer.
    ///
    /// # Errors
    /// What stopped the strategy, or [`Error::TimeLimit`] if it answered too late.
    pub fn answer(&self) -> Result<bool, Error> {
        self.answer.clone()
    }

    /// What the strategy used.
    pub const fn usage(&self) -> Usage {
        self.usage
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
    /// Any other error, such as a heap past the end of a table.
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
