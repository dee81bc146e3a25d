//! A whole suite for LeetCode 292, and its report.

use core::fmt;
use core::time::Duration;

use super::{Judge, Report, Trial, Verdict};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::strategy::Strategy;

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

impl Judge<'_> {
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
}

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

/// What [`Judge::submit`] found. It prints as a few lines:
///
/// ```text
/// Wrong Answer on heap 2
///   cause   answered false, expected true
///   passed  1 of 1020 cases
///   time    1.20µs
///   memory  not measured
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

    /// The most bytes held at once, or `None` if nobody measured them, as in [`Report::memory`].
    /// Memory that was refused was never held; [`error`](Self::error) gives its size.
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
            Some(bytes) => write!(f, "  memory  {}", Size(bytes)),
            None => write!(f, "  memory  not measured"),
        }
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
