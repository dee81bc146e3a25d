//! The names of the verdicts.

use core::fmt;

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
