//! The same "random" numbers in every run.

/// A fixed xorshift sequence.
pub fn numbers() -> impl Iterator<Item = u64> {
    let mut state: u64 = 292;
    std::iter::repeat_with(move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    })
}

/// `count` distinct moves up to `largest`, sorted.
pub fn moves(count: usize, largest: u64) -> Vec<u64> {
    let (mut numbers, mut moves) = (numbers(), std::collections::BTreeSet::new());
    while moves.len() < count {
        moves.extend(numbers.next().map(|number| number % largest + 1));
    }
    moves.into_iter().collect()
}
