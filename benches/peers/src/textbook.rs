//! The plain loops that a contest programmer writes. `moves` is sorted.

/// Grundy values, with a stamp array for the mex.
pub fn values(moves: &[u64], last: u64) -> Vec<u32> {
    let moves: Vec<usize> = moves.iter().map(|&take| take as usize).collect();
    let mut values = vec![0u32; last as usize + 1];
    let mut stamps = vec![u32::MAX; moves.len() + 1];
    for heap in 0..values.len() {
        for take in moves.iter().take_while(|&&take| take <= heap) {
            stamps[values[heap - take] as usize] = heap as u32;
        }
        values[heap] = stamps.iter().take_while(|&&stamp| stamp == heap as u32).count() as u32;
    }
    values
}

/// Outcomes, leaving each heap at its first winning move.
pub fn outcomes(moves: &[u64], last: u64) -> Vec<bool> {
    let moves: Vec<usize> = moves.iter().map(|&take| take as usize).collect();
    let mut wins = vec![false; last as usize + 1];
    for heap in 0..wins.len() {
        let mut legal = moves.iter().take_while(|&&take| take <= heap);
        wins[heap] = legal.any(|take| !wins[heap - take]);
    }
    wins
}
