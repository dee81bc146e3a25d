//! Guesses find what is there, and nothing where nothing is.

#![cfg(feature = "alloc")]

mod rule;
mod shapes;
mod text;
mod words;

use nim_game::{Error, Guess, Nimber};

/// The values of heaps `0..len`, where `options(n, values)` gives those of the options of n.
fn tabulate(len: usize, options: impl Fn(usize, &[u64]) -> Vec<u64>) -> Vec<u64> {
    let mut values = Vec::new();
    for n in 0..len {
        let options = options(n, &values);
        let mut seen = vec![false; options.len() + 1];
        for &value in &options {
            seen[options.len().min(value as usize)] |= value < options.len() as u64;
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u64);
    }
    values
}

fn of_values(table: &[u64]) -> Result<Guess, Error> {
    Guess::from_values(0, table.iter().copied())
}

fn of_outcomes(table: &[u64]) -> Result<Guess, Error> {
    Guess::from_outcomes(0, table.iter().map(|&value| value != 0))
}

fn has_none(guess: &Result<Guess, Error>) -> bool {
    matches!(guess, Err(Error::NoPattern { .. }))
}

/// Heaps in the table, just past it, and at every scale up to the last.
fn heaps() -> impl Iterator<Item = u64> {
    let scales = (0..64).flat_map(|shift| (0..40).map(move |back| (u64::MAX - back) >> shift));
    (0..2500).chain(scales).chain((1..40).map(|power| 3u64.pow(power)))
}

/// Checks a guess against `truth`, which may give a value that is not a `u64`.
fn check(guess: &Guess, truth: impl Fn(u64) -> u128) {
    for heap in heaps().filter(|heap| heap >= guess.heaps().start()) {
        match (u64::try_from(truth(heap)), guess.value(heap)) {
            (Ok(value), found) => assert_eq!(found, Ok(Nimber::new(value)), "{heap}: {guess}"),
            (_, found) => assert!(matches!(found, Err(Error::ValueOverflow { .. })), "{heap}"),
        }
        assert_eq!(guess.can_win(heap), Ok(truth(heap) != 0), "{heap}: {guess}");
    }
}
