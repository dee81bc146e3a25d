//! What the judge found, and how it prints.

use core::fmt;
use core::time::Duration;

use super::suite::CASES;
use crate::error::{Error, Result};
use crate::limits::{Meter, Usage};

/// A judge's verdict. It prints as "Accepted", "Wrong Answer" and so on.
// Saved data holds the names, or the places in this list. So none may change, and a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// What [`Judge::run`](crate::Judge::run) found on one heap. It prints as a few lines:
///
/// ```text
/// Wrong Answer on heap 2
///   cause   answered false, expected true
///   time    1.20µs
///   memory  0 B
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    pub(super) heap: u64,
    pub(super) verdict: Verdict,
    pub(super) answer: Result<bool>,
    pub(super) usage: Usage,
    pub(super) memory: Option<u64>,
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

    /// The most bytes in use at once, or `None` if nothing could
    /// [measure](crate::Judge#memory) them. Memory that was refused was never in use; the error of
    /// [`answer`](Self::answer) gives its size.
    pub const fn memory(&self) -> Option<u64> {
        self.memory
    }
}

/// What [`Judge::submit`](crate::Judge::submit) found. It prints as a few lines:
///
/// ```text
/// Wrong Answer on heap 2
///   cause   answered false, expected true
///   passed  1 of 1020 cases
///   time    1.20µs
///   memory  0 B
///   game    take 1 to 3, the last stone wins (LeetCode 292)
///           for another game, use `Judge::with_answers`
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Submission {
    pub(super) passed: usize,
    /// The report on the last case that was run.
    pub(super) last: Report,
    pub(super) is_leetcode: bool,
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
        if self.passed < CASES { Some(self.last.heap) } else { None }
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

    /// The most bytes in use at once, or `None` if nothing could
    /// [measure](crate::Judge#memory) them. Memory that was refused was never in use;
    /// [`error`](Self::error) gives its size.
    pub const fn memory(&self) -> Option<u64> {
        self.last.memory
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_verdict(self, Some(self.heap), f)?;
        write_costs(self, f)
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_verdict(&self.last, self.failed_heap(), f)?;
        write!(f, "\n  passed  {} of {CASES} cases", self.passed)?;
        write_costs(&self.last, f)?;
        if self.is_leetcode {
            write!(f, "\n  game    take 1 to 3, the last stone wins (LeetCode 292)")?;
            if self.verdict() == Verdict::WrongAnswer {
                write!(f, "\n          for another game, use `Judge::with_answers`")?;
            }
        }
        Ok(())
    }
}

/// The verdict's line and, after a failure, its cause.
fn write_verdict(report: &Report, heap: Option<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{}", report.verdict)?;
    if let Some(heap) = heap {
        write!(f, " on heap {heap}")?;
    }
    if report.memory.is_none() && report.verdict != Verdict::MemoryLimitExceeded {
        write!(f, " (memory not judged)")?;
    }
    match report.answer {
        Ok(_) if report.verdict == Verdict::Accepted => Ok(()),
        Ok(wins) => write!(f, "\n  cause   answered {wins}, expected {}", !wins),
        // Closer sizes could look alike once rounded. The error's own message is exact.
        Err(Error::MemoryLimit { needed, allowed, .. }) if needed.abs_diff(allowed) >= MIB => {
            write!(f, "\n  cause   needs {}, allowed {}", Size(needed), Size(allowed))
        }
        Err(ref error) => write!(f, "\n  cause   {error}"),
    }
}

/// The lines of time and memory.
fn write_costs(report: &Report, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if Meter::HAS_CLOCK {
        write!(f, "\n  time    {:.2?}", report.usage.time())?;
    } else {
        write!(f, "\n  time    not measured")?;
    }
    match (&report.answer, report.memory) {
        (
            &Err(Error::MemoryLimit { needed, .. } | Error::AllocationFailed { needed, .. }),
            used,
        ) if Some(needed) > used => {
            write!(f, "\n  memory  {} asked for, and refused", Size(needed))
        }
        (_, Some(used)) => write!(f, "\n  memory  {}", Size(used)),
        (_, None) => write!(f, "\n  memory  not measured; see `Judge::with_counting_allocator`"),
    }
}

const MIB: u64 = 1 << 20;

/// Bytes as a judge shows them: in MiB, once there is one.
struct Size(u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes @ ..MIB => write!(f, "{bytes} B"),
            bytes => write!(f, "{:.1} MiB", bytes as f64 / MIB as f64),
        }
    }
}
