//! A user's own rule, on only the heaps that play reaches.

#![cfg(feature = "alloc")]

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nim_game::{Error, Game, Limits, Rest, tabulate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle::Parts;

type Options = Arc<dyn Fn(u64) -> Vec<Parts> + Send + Sync>;

/// The game with these options, and a count of the times that it is asked about a heap.
fn counted(options: Options) -> (Game, Arc<AtomicU64>) {
    let asked = Arc::new(AtomicU64::new(0));
    let count = asked.clone();
    let game = Game::custom(move |n| {
        count.fetch_add(1, Relaxed);
        options(n).into_iter().map(|(a, b)| Rest::two(a, b))
    });
    (game.unwrap(), asked)
}

/// The value of `heap` by plain recursion. `known` ends up with every heap that it reaches.
fn recursive(options: &Options, heap: u64, known: &mut HashMap<u64, u64>) -> u64 {
    if heap > 0 && !known.contains_key(&heap) {
        let mut value = |(a, b)| recursive(options, a, known) ^ recursive(options, b, known);
        let seen = Vec::from_iter(options(heap).into_iter().map(&mut value));
        known.insert(heap, (0..).find(|value| !seen.contains(value)).unwrap());
    }
    known.get(&heap).copied().unwrap_or(0)
}

/// Take any multiple of the smaller number from the larger. The larger is in the upper half.
fn euclid() -> Game {
    let game = Game::custom(|packed| {
        let (a, b) = (packed >> 32, packed & 0xffff_ffff);
        let left = (1..=a.checked_div(b).unwrap_or(0)).map(move |times| a - times * b);
        left.map(move |a| Rest::one(a.max(b) << 32 | a.min(b)))
    });
    game.unwrap()
}

/// Codeforces 255E: leave between the fourth root and the square root.
fn roots() -> Game {
    let game = Game::custom(|n: u64| {
        let root = n.isqrt().isqrt();
        (root + u64::from(root.pow(4) < n)..=n.isqrt().min(n - 1)).map(Rest::one)
    });
    game.unwrap()
}

#[test]
fn few_heaps_reached_by_many_moves_are_solved() -> Result<(), Error> {
    // A table would take terabytes, and the moves outnumber the bytes allowed.
    let (game, limits) = (euclid(), Limits::DEFAULT.with_memory(40_000));
    assert!(game.with_limits(limits).can_win(300 << 32 | 1)?);
    // The player to move loses when the ratio is below the golden ratio.
    assert!(!game.can_win(1597 << 32 | 1000)? && game.can_win(1619 << 32 | 1000)?);
    for (heap, value) in [(81, 2), (82, 0), (6724, 3), (50_625, 3), (50_626, 1)] {
        assert_eq!(roots().position([heap])?.value()?.get(), value);
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn contest_sizes_are_solved() -> Result<(), Error> {
    assert!(euclid().can_win(3000 << 32 | 1)?);
    // Its options are the heaps 317 to 100,000, which are worth 0, 3 and 1.
    assert_eq!(roots().position([10u64.pow(10)])?.value()?.get(), 2);
    Ok(())
}

#[test]
fn the_work_goes_by_the_heaps_reached_at_every_size() -> Result<(), Error> {
    let divisors: Options = Arc::new(|n| {
        let small = (1..=n.isqrt()).filter(|d| n % d == 0);
        small.flat_map(|d| [d, n / d]).filter(|&d| d < n).map(|d| (0, d)).collect()
    });
    for top in [2000, 20_000, 200_000, 400_000] {
        let heaps = Vec::from_iter((0..100).map(|k| top - k * k * 7919 % (top / 2)));
        let (mut known, (game, asked)) = (HashMap::new(), counted(divisors.clone()));
        let sum = heaps.iter().fold(0, |sum, &heap| sum ^ recursive(&divisors, heap, &mut known));
        assert_eq!(game.position(&heaps)?.value()?.get(), sum);
        assert!(asked.load(Relaxed) <= 3 * known.len() as u64, "{top}: {asked:?}");
    }
    Ok(())
}

#[test]
fn a_rule_that_reaches_every_heap_costs_what_its_table_does() {
    let (game, asked) = counted(Arc::new(|n| vec![(0, n - 1)]));
    let limits = Limits::DEFAULT.with_steps(18 * 6400);
    assert_eq!(game.with_limits(limits).can_win(6400), Ok(false));
    assert!(asked.load(Relaxed) <= 6400 + 2 * 6400 / 32);
    // The heaps that are looked at alone take about as much memory as the table.
    assert_eq!(game.with_limits(limits.with_memory(3 * 6400)).can_win(6399), Ok(true));
}

#[test]
fn a_search_that_runs_out_of_memory_says_what_it_needed() {
    let refused = euclid().with_limits(Limits::DEFAULT.with_memory(9000)).can_win(3000 << 32 | 1);
    assert!(matches!(refused, Err(Error::MemoryLimit { needed: ..30_000, .. })), "{refused:?}");
}

proptest! {
    #![proptest_config(seeded(scaled(30, 600)))]

    /// Scattered heaps above, and dense ones below, with the border anywhere.
    #[test]
    fn reached_heaps_equal_plain_recursion(
        parts in vec(2..9u64, 3),
        dense in 0..60u64,
        heaps in (1..24u32).prop_flat_map(|bits| vec(0..2u64.pow(bits), 1..4)),
        choices in vec(0..99u64, 6),
    ) {
        let options: Options = Arc::new(move |n| match n < dense {
            true => vec![(0, n - 1), (n / 4, n / 2)],
            false => vec![(0, n / parts[0]), (n / parts[1] / 7, n / parts[2])],
        });
        let mut known = HashMap::new();
        let mut position = counted(options.clone()).0.position(&heaps)?;
        for choice in choices {
            let values = position.heaps().iter().map(|&h| recursive(&options, h, &mut known));
            prop_assert_eq!(position.value()?.get(), values.fold(0, |sum, value| sum ^ value));
            position.random_move(choice).map_or(Ok(()), |play| position.apply(play))?;
        }
    }
}

#[test]
fn a_mex_of_any_size_forgets_the_heap_before() {
    let sizes = [0, 63, 64, 65, 3, 127, 128, 70, 600, 64, 256];
    let values = tabulate(10, Limits::DEFAULT, |n, _, mex| {
        mex.extend((0..sizes[n]).rev().chain([sizes[n] + 1, 5000]));
    });
    assert_eq!(values.unwrap(), sizes);
}
