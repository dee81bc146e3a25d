//! The plain loops that a contest programmer writes. `moves` is sorted.

/// Grundy values below 256, with a stamp array for the mex.
pub fn values_by_stamps(moves: &[usize], last: usize) -> Vec<u8> {
    let (mut values, mut stamps) = (vec![0u8; last + 1], [usize::MAX; 256]);
    for heap in 0..=last {
        for take in moves.iter().take_while(|&&take| take <= heap) {
            stamps[usize::from(values[heap - take])] = heap;
        }
        values[heap] = stamps.iter().take_while(|&&stamp| stamp == heap).count() as u8;
    }
    values
}

/// Grundy values below 64, with a word for the mex.
pub fn values_by_bits(moves: &[usize], last: usize) -> Vec<u8> {
    let mut values = vec![0u8; last + 1];
    for heap in 0..=last {
        values[heap] = next_by_bits(moves, &values[..heap]);
    }
    values
}

fn next_by_bits(moves: &[usize], values: &[u8]) -> u8 {
    let legal = moves.iter().take_while(|&&take| take <= values.len());
    legal.fold(0u64, |seen, take| seen | 1 << values[values.len() - take]).trailing_ones() as u8
}

/// The preperiod and period of values below 64, by Brent's search for a window that comes back.
pub fn period(moves: &[usize]) -> (usize, usize) {
    let (width, mut values) = (moves[moves.len() - 1], Vec::new());
    let (mut mark, mut patience) = (width, width);
    loop {
        values.push(next_by_bits(moves, &values));
        let len = values.len();
        if len > mark && (1..=width).all(|back| values[len - back] == values[mark - back]) {
            let period = len - mark;
            let broken = (0..mark).rfind(|&heap| values[heap] != values[heap + period]);
            return (broken.map_or(0, |heap| heap + 1), period);
        }
        if len == mark + patience {
            (mark, patience) = (len, 2 * patience);
        }
    }
}

/// Outcomes, leaving each heap at its first winning move.
pub fn outcomes_by_first_win(moves: &[usize], last: usize) -> Vec<bool> {
    let mut wins = vec![false; last + 1];
    for heap in 0..=last {
        let mut legal = moves.iter().take_while(|&&take| take <= heap);
        wins[heap] = legal.any(|take| !wins[heap - take]);
    }
    wins
}

/// Outcomes, where each losing heap marks the heaps that reach it: a byte a heap.
pub fn forward_sieve(moves: &[usize], last: usize) -> Vec<bool> {
    let mut wins = vec![false; last + 1];
    for heap in 0..=last {
        if !wins[heap] {
            let ahead = &mut wins[heap..];
            for &take in &moves[..moves.partition_point(|&take| take < ahead.len())] {
                ahead[take] = true;
            }
        }
    }
    wins
}

/// The same with a bit a heap, which keeps more of the table in cache.
pub fn forward_sieve_of_bits(moves: &[usize], last: usize) -> Vec<bool> {
    let mut words = vec![0u64; last / 64 + 1];
    let wins = |words: &[u64], heap: usize| words[heap / 64] >> (heap % 64) & 1 == 1;
    for heap in 0..=last {
        if !wins(&words, heap) {
            for take in &moves[..moves.partition_point(|&take| take <= last - heap)] {
                words[(heap + take) / 64] |= 1 << ((heap + take) % 64);
            }
        }
    }
    (0..=last).map(|heap| wins(&words, heap)).collect()
}

/// Treblecross, 0.007, by every split of every heap.
pub fn treblecross(len: usize) -> Vec<u16> {
    let (mut values, mut stamps) = (vec![0u16; len], vec![0; 1 << 16]);
    for heap in 3..len {
        let left = &values[..=heap - 3];
        for (a, b) in left[..=left.len() / 2].iter().zip(left.iter().rev()) {
            stamps[usize::from(a ^ b)] = heap as u32;
        }
        values[heap] = stamps.iter().take_while(|&&stamp| stamp == heap as u32).count() as u16;
    }
    values
}

/// Grundy's game by its known sparse space: a value is rare if its bits above the lowest are even in
/// number. Only a split with a rare part can be worth a common value.
pub fn grundys_game(len: usize) -> Vec<u16> {
    let is_rare = |value: usize| (value >> 1).count_ones().is_multiple_of(2);
    let (mut values, mut rare, mut stamps) = (vec![0u16; len], Vec::new(), [0; 512]);
    for heap in 1..len {
        let worth = |part: usize| usize::from(values[part] ^ values[heap - part]) % 512;
        rare.iter().filter(|&&part| 2 * part != heap).for_each(|&part| stamps[worth(part)] = heap);
        let common = (0..).find(|&value| stamps[value] != heap && !is_rare(value)).unwrap();
        let mut missing = stamps[..common].iter().filter(|&&stamp| stamp != heap).count();
        for value in (1..heap.div_ceil(2)).map(worth) {
            if missing == 0 {
                break;
            }
            missing -= usize::from(value < common && stamps[value] != heap);
            stamps[value] = heap;
        }
        let value = stamps.iter().take_while(|&&stamp| stamp == heap).count();
        values[heap] = value as u16;
        rare.extend(is_rare(value).then_some(heap));
    }
    values
}
