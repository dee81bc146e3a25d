//! The same "random" moves in every run.

/// `count` distinct moves up to `largest`, sorted, from a fixed xorshift sequence.
pub fn moves(count: usize, largest: u64) -> Vec<u64> {
    let mut state: u64 = 292;
    let mut moves = std::collections::BTreeSet::new();
    while moves.len() < count {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        moves.insert(state % largest + 1);
    }
    moves.into_iter().collect()
}
