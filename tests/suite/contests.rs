//! Contest problems at their full limits, each solved as a contestant would.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game, Guess, Limits, Nimber, Rest, tabulate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle;

fn wins(guess: &Guess, heaps: &[u64]) -> Result<bool, Error> {
    Ok(!heaps.iter().map(|&heap| guess.value(heap)).sum::<Result<Nimber, _>>()?.is_zero())
}

/// Lasker's Nim: take any number, or split in two. Heaps are below 2^31.
#[test]
fn hdu_3032() -> Result<(), Error> {
    let last = scaled(200, 2000);
    let splits = |n: u64| (1..=n / 2).map(move |a| Rest::two(a, n - a));
    let guess =
        Game::custom(move |n| (0..n).map(Rest::one).chain(splits(n)))?.values(last)?.guess()?;

    assert_eq!([wins(&guess, &[2, 2, 3])?, wins(&guess, &[3, 3])?], [true, false]);
    assert_eq!(guess.value((1 << 31) - 1)?.get(), 1 << 31);
    Ok(())
}

/// Take any number, or split in three. Heaps are up to 10^9.
#[test]
fn hdu_5795() -> Result<(), Error> {
    let last = scaled(60, 300);
    let values = tabulate(last, Limits::DEFAULT, |n, g, mex| {
        mex.extend(g);
        (1..n).for_each(|a| mex.extend((a..n - a).map(|b| g[a] ^ g[b] ^ g[n - a - b])));
    })?;
    let guess = Guess::from_values(0, &values)?;

    assert_eq!([wins(&guess, &[4, 4])?, wins(&guess, &[1, 2, 4])?], [false, true]);
    assert_eq!(guess.value(1_000_000_000)?.get(), 999_999_999);
    Ok(())
}

/// Take at most half. Heaps are up to 2 × 10^18.
#[test]
fn uva_1482() -> Result<(), Error> {
    let last = scaled(300, 2000);
    let guess = Game::custom(|n| (n - n / 2..n).map(Rest::one))?.values(last)?.guess()?;

    assert_eq!([wins(&guess, &[4, 4])?, wins(&guess, &[2, 4, 6])?], [false, false]);
    assert_eq!(guess.value(2 * 10u64.pow(18))?.get(), 10u64.pow(18));
    assert_eq!(guess.value(2 * 10u64.pow(18) - 1)?.get(), (2 * 10u64.pow(18) - 1) >> 20);
    Ok(())
}

/// Split a heap into two or more heaps of consecutive sizes. Heaps are up to 10^5.
#[test]
fn codeforces_87c() -> Result<(), Error> {
    let last = scaled(2000, 100_000);
    let mut below = vec![0]; // The XOR of the values of the heaps below each.
    let values = tabulate(last, Limits::DEFAULT, |n, g, mex| {
        below.push(below[n - 1] ^ g[n - 1]);
        let rests = (2..).map_while(|k| Some((k, n.checked_sub(k * (k + 1) / 2)?)));
        mex.extend(
            rests.filter(|(k, r)| r % k == 0).map(|(k, r)| below[r / k + 1 + k] ^ below[r / k + 1]),
        );
    })?;

    assert_eq!([3, 6, 100].map(|heap| values[heap] != 0), [true, false, true]);
    assert!(matches!(Guess::from_values(0, values), Err(Error::NoPattern { .. })));
    Ok(())
}

#[test]
fn a_recurrence_runs_under_the_limits() {
    let thrifty = Limits::DEFAULT.with_steps(100_000);
    let endless = tabulate(9, thrifty, |_, _, mex| mex.extend(std::iter::repeat(1)));
    assert!(matches!(endless, Err(Error::StepLimit { reached: 1, .. })));
    let too_long = tabulate(u64::MAX, thrifty, |_, _, _| {});
    assert!(matches!(too_long, Err(Error::MemoryLimit { reached: 0, .. })));
    let large = tabulate(1, thrifty, |_, _, mex| {
        mex.insert(u64::MAX);
        mex.extend((0..1000u64).rev());
    });
    assert_eq!(large, Ok(vec![0, 1000]));
}

#[test]
fn only_the_heaps_that_matter_are_worked_out() -> Result<(), Error> {
    let game = Game::custom(|n| [n / 2, n / 3, n / 6].map(Rest::one))?;
    let solver = game.with_limits(Limits::DEFAULT.with_memory(4 << 20).with_steps(200_000));
    let mut position = solver.position([10u64.pow(18), u64::MAX])?;
    assert_eq!(solver.can_win(10u64.pow(18))?, solver.position([10u64.pow(18)])?.can_win());
    while let Some(best) = position.best_move() {
        let could_win = position.can_win();
        position.apply(best)?;
        assert_eq!(position.can_win(), !could_win);
    }

    let dense = Game::custom(|n| (0..n).map(Rest::one))?
        .with_limits(Limits::DEFAULT.with_memory(1 << 20))
        .can_win(1 << 31);
    assert!(matches!(dense, Err(Error::MemoryLimit { reached: 0, .. })));
    Ok(())
}

/// A long chain would overflow the stack of a recursive search.
#[test]
fn a_long_chain_of_moves() -> Result<(), Error> {
    let chain = Game::custom(|n| n.checked_sub(1 << 40).map(Rest::one))?;
    assert_eq!(chain.can_win((scaled(3001, 300_001) << 40) + 5), Ok(true));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(scaled(2, 60)))]

    #[test]
    fn reached_heaps_equal_the_table(parts in vec((2..9u64, 2..40u64), 1..3), heap in 20_000..40_000u64) {
        let options =
            move |n: u64| Vec::from_iter(parts.iter().map(|(a, b)| (n / a / b * (b % 2), n / a)));
        let expected = oracle::values(|n| if n == 0 { Vec::new() } else { options(n) }, heap);
        let game = Game::custom(move |n| options(n).into_iter().map(|(a, b)| Rest::two(a, b)))?;
        let sum = expected[heap as usize] ^ expected[heap as usize / 7];
        prop_assert_eq!(game.position([heap, heap / 7])?.value()?.get(), sum);
    }
}
