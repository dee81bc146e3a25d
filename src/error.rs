//! Why a question has no answer.

mod rule;

use core::fmt;
use core::time::Duration;

pub(crate) use rule::Fault;
pub use rule::RuleError;

/// The result of nearly everything in the crate.
pub(crate) type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a question has no answer.
///
/// A limit reached is always one of these, never "loses" or "no period". In the variants that
/// have it, `reached` is how far the work got: heaps `0..reached` were done. `needed` is a lower
/// bound, and stops at `u64::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work needs more memory than the limits, or a lent buffer, allow.
    #[error(
        "memory limit exceeded: needs at least {}, allowed {}{}",
        ByteCount(*.needed), ByteCount(*.allowed), HowFar(*.reached)
    )]
    #[non_exhaustive]
    MemoryLimit {
        /// Bytes needed.
        needed: u64,
        /// Bytes allowed.
        allowed: u64,
        /// Heaps done.
        reached: u64,
    },

    /// The limits allow the memory, but the allocator or the address space does not have it.
    #[error("could not allocate {}{}{}", ByteCount(*.needed), NO_ALLOCATOR, HowFar(*.reached))]
    #[non_exhaustive]
    AllocationFailed {
        /// Bytes asked for.
        needed: u64,
        /// Heaps done.
        reached: u64,
    },

    /// The work needs more steps than the limits allow.
    #[error(
        "step limit exceeded: needs at least {needed} steps, allowed {allowed}{}",
        HowFar(*.reached)
    )]
    #[non_exhaustive]
    StepLimit {
        /// Steps needed.
        needed: u64,
        /// Steps allowed.
        allowed: u64,
        /// Heaps done.
        reached: u64,
    },

    /// The real clock ran out.
    #[error(
        "time limit exceeded: ran for {elapsed:.3?}, allowed {allowed:?}{}",
        HowFar(*.reached)
    )]
    #[non_exhaustive]
    TimeLimit {
        /// Time used.
        elapsed: Duration,
        /// Time allowed.
        allowed: Duration,
        /// Heaps done.
        reached: u64,
    },

    /// The [watcher](crate::Limits::with_watcher) asked to stop.
    #[error("cancelled{}", HowFar(*.reached))]
    #[non_exhaustive]
    Cancelled {
        /// Heaps done.
        reached: u64,
    },

    /// A table was asked about a heap that it does not hold.
    #[error("heap {heap} is past the end of the table, whose last heap is {last}")]
    #[non_exhaustive]
    PastTable {
        /// The heap asked about.
        heap: u64,
        /// The last heap of the table.
        last: u64,
    },

    /// A guess was asked about a heap below the first one that it was given.
    #[error("heap {heap} is before the start of the table, whose first heap is {first}")]
    #[non_exhaustive]
    BeforeTable {
        /// The heap asked about.
        heap: u64,
        /// The first heap of the table.
        first: u64,
    },

    /// The table is valid, but shows no pattern well enough for a guess. A longer one might.
    #[error(
        "no pattern in a table of {heaps} heap{}{}",
        if *.heaps == 1 { "" } else { "s" }, Refuted(*.refuted_at)
    )]
    #[non_exhaustive]
    NoPattern {
        /// The heaps in the table.
        heaps: u64,
        /// If a pattern fits the table but not its rule: a heap at which the rule refutes it.
        refuted_at: Option<u64>,
    },

    /// A pattern gives a heap a value that is not a `u64`.
    #[error("the value of heap {heap} does not fit in 64 unsigned bits")]
    #[non_exhaustive]
    ValueOverflow {
        /// The heap asked about.
        heap: u64,
    },

    /// The source of a pattern would be too long for anyone to paste.
    #[error("the pattern is too large to paste: {}", PasteSize { entries: *.entries, allowed: *.allowed, bytes: *.bytes })]
    #[non_exhaustive]
    TooLargeToPaste {
        /// The numbers that the source would list.
        entries: u64,
        /// The most that it may list.
        allowed: u64,
        /// For a table with a bound, which may take 64 KiB: about how many bytes it would take.
        bytes: Option<u64>,
    },

    /// A rule, or the text of a rule, a number or a table, is not valid.
    #[error(transparent)]
    Rule(#[from] RuleError),

    /// A user's rule leaves a heap that is no smaller than the one it was given.
    #[error("the rule makes no progress: a move from heap {heap} leaves a heap of {left}")]
    #[non_exhaustive]
    NoProgress {
        /// The heap moved from.
        heap: u64,
        /// The heap left.
        left: u64,
    },

    /// The moves of a game of states lead back to a state, so play need not end.
    #[error("the game has a cycle: some moves lead back to a state that they started from")]
    #[non_exhaustive]
    Cycle {},

    /// A move names a heap that the position does not have.
    #[error("no heap at index {index}: the position has {len}")]
    #[non_exhaustive]
    NoSuchHeap {
        /// The index named.
        index: usize,
        /// The number of heaps.
        len: usize,
    },

    /// The rule does not allow the move.
    #[error("illegal move: the rule does not allow it from a heap of {heap}; {reason}")]
    #[non_exhaustive]
    IllegalMove {
        /// The size of the heap moved from.
        heap: u64,
        /// What is wrong with the move.
        reason: Illegal,
    },

    /// A move was to be undone on heaps that it did not leave.
    #[error("the move cannot be undone: the heaps are not as it left them")]
    #[non_exhaustive]
    StaleUndo {},

    /// Storage of a fixed size is too small.
    #[error("storage for {capacity} heaps is too small {purpose}")]
    #[non_exhaustive]
    StorageTooSmall {
        /// The heaps that it has room for.
        capacity: usize,
        /// What more were needed for, for people to read. Its wording may change.
        purpose: &'static str,
    },

    /// A search cannot be [resumed](crate::Game::resume) from these bytes.
    #[error("cannot resume: {reason}")]
    #[non_exhaustive]
    BadCheckpoint {
        /// What is wrong with them.
        reason: BadCheckpoint,
    },

    /// A strategy panicked under [`Judge::submit`](crate::Judge::submit).
    #[error("the strategy panicked")]
    #[non_exhaustive]
    Panicked {},

    /// The question does not apply to this game, for the reason given. Higher limits do not help.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The reason, for people to read. Its wording may change.
        reason: &'static str,
    },
}

impl Error {
    /// An [`Error::Unsupported`], for a [`Strategy`](crate::Strategy) of your own to return.
    pub const fn unsupported(reason: &'static str) -> Self {
        Self::Unsupported { reason }
    }

    /// Whether the work ran out of memory, steps or time, so that more of them might answer.
    pub const fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::MemoryLimit { .. }
                | Self::AllocationFailed { .. }
                | Self::StorageTooSmall { .. }
                | Self::StepLimit { .. }
                | Self::TimeLimit { .. }
        )
    }
}

/// Why a move is illegal, in [`Error::IllegalMove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The heap allows no move at all.
    #[error("that heap has no move")]
    NoMove,
    /// Every legal move on the heap takes fewer stones.
    #[error("it takes too many stones")]
    TooMany,
    /// Every legal move on the heap takes more stones.
    #[error("it takes too few stones")]
    TooFew,
    /// The move splits the heap, and may not.
    #[error("no split is allowed")]
    NoSplit,
    /// A move that takes this many stones must split the heap.
    #[error("it must split the heap")]
    MustSplit,
    /// The two parts of the split must differ, as in Grundy's game.
    #[error("the two parts must differ")]
    EqualParts,
    /// Legal moves take both more and fewer stones, but this is not one of them.
    #[error("it is not one of the rule's moves")]
    NotInRule,
}

/// Why a search cannot be resumed, in [`Error::BadCheckpoint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BadCheckpoint {
    /// The bytes do not start as a checkpoint does.
    #[error("this is not a checkpoint")]
    NotACheckpoint,
    /// The end is missing.
    #[error("the checkpoint is cut short")]
    CutShort,
    /// Some bytes are not as they were written.
    #[error("the checkpoint is damaged: its bytes have changed")]
    Damaged,
    /// A later release wrote it, in a format that this one does not know.
    #[error("the checkpoint is of a newer version than this release reads")]
    NewerVersion,
    /// It was saved from a search with another rule.
    #[error("the checkpoint is of another game")]
    OtherGame,
}

const NO_ALLOCATOR: &str =
    if cfg!(feature = "alloc") { "" } else { " without the `alloc` feature: lend a buffer" };

/// An exact number of bytes, with a rounded one beside it where that reads better.
struct ByteCount(u64);

impl fmt::Display for ByteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })?;
        let power = self.0.max(1).ilog2() / 10;
        if power == 0 {
            return Ok(());
        }
        let tenths = ((self.0 >> (10 * (power - 1))) * 10 + 512) / 1024;
        let unit = UNITS[power as usize - 1];
        write!(f, " ({}.{} {unit})", tenths / 10, tenths % 10)
    }
}

/// The heap that refutes a guess, if there is one.
struct Refuted(Option<u64>);

impl fmt::Display for Refuted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(heap) => write!(f, ": one fits the table, but the rule refutes it at heap {heap}"),
            None => Ok(()),
        }
    }
}

/// The most bytes of source for a table with a bound: a judge's usual limit.
pub(crate) const MAX_PASTE_BYTES: u64 = 64 << 10;

/// Which size of a source is past its limit.
struct PasteSize {
    entries: u64,
    allowed: u64,
    bytes: Option<u64>,
}

impl fmt::Display for PasteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bytes {
            Some(bytes) => {
                write!(
                    f,
                    "it takes about {}, allowed {}",
                    ByteCount(bytes),
                    ByteCount(MAX_PASTE_BYTES)
                )
            }
            None => write!(f, "it lists {} numbers, allowed {}", self.entries, self.allowed),
        }
    }
}

/// How far the work got, if it began.
struct HowFar(u64);

impl fmt::Display for HowFar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => Ok(()),
            heaps => write!(f, "; stopped after heap {}", heaps - 1),
        }
    }
}
