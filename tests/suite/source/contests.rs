//! Contest problems, from the statement to the source that a contestant pastes.
//!
//! The right answers come from the oracles and the problems' samples, and not from the library.

use nim_game::Language::Rust;
use nim_game::{Game, Rest};

use super::cases::{Answer, Cases};
use crate::cases::scaled;
use crate::oracle;

pub fn add(cases: &mut Cases) {
    cses_2207(cases);
    codeforces_603c(cases);
    codeforces_255e(cases);
}

fn valued(heap: u64, value: u64) -> Answer {
    (heap, Some(value), value != 0)
}

/// Grundy's game: split a heap into two of different sizes. Heaps are up to 10^6.
fn cses_2207(cases: &mut Cases) {
    let last = scaled(700, 1_000_000);
    let outcomes = Game::GRUNDY.outcomes(last).unwrap();

    // No heap loses from 1,223 to 10^6.
    let values = oracle::values(oracle::grundy, last.min(1300));
    let wins = |n: u64| values.get(n as usize) != Some(&0);
    assert_eq!([6, 7, 8].map(wins), [true, false, true]);
    let heaps = (0..values.len() as u64).chain((0..=last).rev().step_by(997));
    let answers = heaps.map(|n| (n, None, wins(n))).collect();

    let case =
        cases.add(&|language, prefix| outcomes.source_with_prefix(language, prefix), answers);
    let source = case.source(Rust);
    assert!(source.len() < 1000 && source.contains(&format!("n <= {last}")), "{source}");
}

/// Lieges of Legendre: take one, or turn an even heap 2x into k heaps of x. Heaps are up to 10^9.
/// Equal heaps cancel in pairs, so only the parity of k matters.
fn codeforces_603c(cases: &mut Cases) {
    /// Past heap 4, an odd heap is worth 0 if k is odd, and heaps alternate if k is even.
    fn value(n: u64, k: u64) -> u64 {
        let options = match n {
            0 => return 0,
            5.. if n % 2 == 1 => return 0,
            _ if n % 2 == 1 => [value(n - 1, k); 2],
            _ => [value(n - 1, k), k % 2 * value(n / 2, k)],
        };
        (0..).find(|value| !options.contains(value)).unwrap()
    }
    assert!(value(3, 1) ^ value(4, 1) != 0 && value(3, 2) == 0);

    for k in [1, 2] {
        let options = move |n: u64| {
            let split = (n > 0 && n % 2 == 0).then_some(k % 2 * n / 2);
            n.checked_sub(1).into_iter().chain(split)
        };
        let table = oracle::values(|n| options(n).map(|left| (0, left)).collect(), 300);
        assert!((0..=300).map(|n| value(n, k)).eq(table));

        let game = Game::custom(move |n| options(n).map(Rest::one)).unwrap();
        let guess = game.values(2000).unwrap().guess().unwrap();
        let large = (0..30).flat_map(|shift| [1 << shift, 3 << shift, 1_000_000_000 - shift]);
        let answers = (0..100).chain(large).map(|n| valued(n, value(n, k))).collect();
        cases.add(&|language, prefix| guess.source_with_prefix(language, prefix), answers);
    }
}

/// Leave y < n stones, where n^(1/4) ≤ y ≤ n^(1/2). Heaps are up to 777,777,777,777, so their
/// options are below 10^6, and a contestant takes the mex over the few runs of that table.
fn codeforces_255e(cases: &mut Cases) {
    fn options(n: u64) -> std::ops::Range<u64> {
        let root = n.isqrt().isqrt();
        root + u64::from(root.pow(4) < n)..n.min(n.isqrt() + 1)
    }
    let last = scaled(2000, 1_000_000);
    let values = Game::custom(|n| options(n).map(Rest::one)).unwrap().values(last).unwrap();

    // The first heap and the value of each run.
    let runs = [(0, 0), (4, 1), (16, 2), (82, 0), (6724, 3), (50_626, 1), (u64::MAX, 0)];
    let value = |n| runs[runs.partition_point(|&(first, _)| first <= n) - 1].1;
    for n in 0..=last {
        let (heaps, mut seen) = (options(n), 0u32);
        for pair in
            runs.windows(2).filter(|pair| heaps.start.max(pair[0].0) < heaps.end.min(pair[1].0))
        {
            seen |= 1 << pair[0].1;
        }
        assert_eq!(value(n), u64::from(seen.trailing_ones()), "the runs are not the game's at {n}");
    }
    assert!(value(1) ^ value(2) == 0 && (1..=10).fold(0, |sum, n| sum ^ value(n)) != 0);

    let edges = runs[1..6].iter().flat_map(|&(first, _)| [first - 1, first]);
    let heaps = (0..100).chain(edges).chain([881_917, last]).filter(|&n| n <= last);
    let answers = heaps.map(|n| valued(n, value(n))).collect();
    let case = cases.add(&|language, prefix| values.source_with_prefix(language, prefix), answers);
    let grundy = case.source(Rust).split("pub const fn").nth(1).unwrap();
    let count = runs.iter().filter(|&&(first, _)| first <= last).count();
    assert!(grundy.matches("return").count() + 1 == count && !grundy.contains('&'), "{grundy}");
}
