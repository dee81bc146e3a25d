//! Plain answers, straight from the definitions. Nothing here calls the crate.

#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "the core needs only a part"))]

use std::collections::{BTreeSet, HashMap};

/// What a move leaves: the smaller heap and the larger, with 0 for no heap.
pub type Parts = (u64, u64);

pub fn subtraction(moves: &[u64]) -> impl Fn(u64) -> Vec<Parts> + use<> {
    let moves = moves.to_vec();
    move |n| moves.iter().filter(|&&take| take <= n).map(|take| (0, n - take)).collect()
}

/// The moves up to `last` of an all-but game.
pub fn all_but(left_out: &[u64], last: u64) -> Vec<u64> {
    (1..=last).filter(|take| !left_out.contains(take)).collect()
}

/// `code` is written as `0.77`.
pub fn octal(code: &str) -> impl Fn(u64) -> Vec<Parts> + use<> {
    let digits: Vec<u32> = code.chars().filter_map(|c| c.to_digit(8)).collect();
    move |n| {
        let mut options = Vec::new();
        for (take, digit) in (0..=n).zip(&digits) {
            let left = n - take;
            if digit & 1 != 0 && left == 0 || digit & 2 != 0 && left > 0 {
                options.push((0, left));
            }
            if digit & 4 != 0 {
                options.extend((1..=left / 2).map(|a| (a, left - a)));
            }
        }
        options
    }
}

pub fn grundy(n: u64) -> Vec<Parts> {
    (1..n).map(|a| (a, n - a)).take_while(|(a, b)| a < b).collect()
}

/// The Grundy values of the heaps `0..=last`.
pub fn values(options: impl Fn(u64) -> Vec<Parts>, last: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for n in 0..=last {
        let options = options(n);
        let mut seen = vec![false; options.len() + 1];
        for (a, b) in options {
            if let Some(seen) = seen.get_mut((values[a as usize] ^ values[b as usize]) as usize) {
                *seen = true;
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u64);
    }
    values
}

/// The least period, and then preperiod, that holds over the last two thirds of `items` or more.
pub fn period<T: PartialEq>(items: &[T]) -> (u64, u64) {
    for length in 1..items.len() / 3 {
        let last_break = (0..items.len() - length).rfind(|&n| items[n] != items[n + length]);
        let preperiod = last_break.map_or(0, |n| n + 1);
        if preperiod < items.len() / 3 {
            return (preperiod as u64, length as u64);
        }
    }
    panic!("the table is too short to show a period");
}

/// A search of the whole game tree, which knows nothing of Grundy values.
pub struct Tree<F> {
    options: F,
    misere: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl<F: Fn(u64) -> Vec<Parts>> Tree<F> {
    pub fn new(options: F, misere: bool) -> Self {
        let known = HashMap::new();
        Self { options, misere, known }
    }

    pub fn moves(&self, heaps: &[u64]) -> BTreeSet<(usize, Parts)> {
        let on = |index: usize| (self.options)(heaps[index]).into_iter().map(move |p| (index, p));
        (0..heaps.len()).flat_map(on).collect()
    }

    pub fn winning_moves(&mut self, heaps: &[u64]) -> BTreeSet<(usize, Parts)> {
        let mut moves = self.moves(heaps);
        moves.retain(|&(index, (a, b))| {
            let mut after = heaps.to_vec();
            after.splice(index..=index, [a, b]);
            !self.wins(&after)
        });
        moves
    }

    pub fn wins(&mut self, heaps: &[u64]) -> bool {
        let mut heaps: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
        heaps.sort_unstable();
        if let Some(&wins) = self.known.get(&heaps) {
            return wins;
        }
        let wins = match self.moves(&heaps).is_empty() {
            true => self.misere,
            false => !self.winning_moves(&heaps).is_empty(),
        };
        self.known.insert(heaps, wins);
        wins
    }
}
