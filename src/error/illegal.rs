//! Why a move is illegal.

/// Why a move is illegal, in [`Error::IllegalMove`](crate::Error::IllegalMove).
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
