//! A search that is stopped and resumed gives what one run gives.

#![cfg(feature = "alloc")]

use std::ops::ControlFlow;

use nim_game::{Error, Game, Limits, Rest, Usage};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};

/// A game for each algorithm, with the heap to search to.
fn searches() -> Vec<(Game, u64)> {
    let all = u64::MAX;
    let quick = [
        ("3..=9", all),
        ("11,16,26,42", all),
        ("1,3..=200", all),
        ("all but 2,3,6,8", all),
        ("0.77", all),
        ("1,2,999999999", all),
        ("2,5,7,1e12", all),
        ("powers-of-two", all),
        ("squares", scaled(700, 70_000)),
        ("primes", scaled(300, 9000)),
        ("grundy", scaled(300, 3000)),
    ];
    let slow = [
        ("5,46,51,97,148", all),
        ("1,3..=700", all),
        ("all but 4,9,26,30", all),
        ("0.156", all),
        ("4.344", all),
        ("0.007", 3000),
        ("2,999,30011", 90_000),
        // Segments leap to the far moves, and give up among them.
        ("1,2,300000-304000", 310_000),
    ];
    let texts = quick.iter().chain(scaled(&[][..], &slow));
    let mut all: Vec<_> = texts.map(|&(rule, last)| (rule.parse().unwrap(), last)).collect();
    all.push((Game::custom(|n| (0..n).map(Rest::one)).unwrap(), scaled(70, 300)));
    let moves = (1..300).chain((70_000..).step_by(999));
    all.push((Game::sequence(moves).unwrap(), scaled(400, 140_000)));
    all
}

#[test]
fn it_starts_at_heap_0_and_stops_where_it_is_told() -> Result<(), Error> {
    let mut search = Game::GRUNDY.search()?;
    assert_eq!((search.values().last_heap(), search.values().can_win(0)), (0, Ok(false)));
    for last in [10, 5, 2000] {
        search.advance(last, Limits::DEFAULT)?;
        assert_eq!(search.values().last_heap(), last.max(10));
    }
    assert!(search.values().position([1999, 7])?.best_move().is_some());
    assert_eq!(search.into_values().count_losing(..), Ok(42));
    Ok(())
}

#[test]
fn it_goes_on_after_a_cancel_and_after_the_memory_limit() -> Result<(), Error> {
    let (code, memory, period) = scaled(
        ("0.156", 3000, "preperiod 3479, period 349"),
        ("0.127", 40_000, "preperiod 46578, period 4"),
    );
    let (mut search, cancel) = (Game::octal(code)?.search()?, |_: Usage| ControlFlow::Break(()));
    let cancelled = search.advance(u64::MAX, Limits::DEFAULT.with_watcher(&cancel));
    let done = search.values().last_heap();
    assert!(
        matches!(cancelled, Err(Error::Cancelled { reached, .. }) if reached.abs_diff(done) < 64)
    );

    let cramped = search.advance(u64::MAX, Limits::DEFAULT.with_memory(memory));
    assert!(
        matches!(cramped, Err(Error::MemoryLimit { .. })) && search.values().last_heap() > done
    );
    assert_eq!(search.values().period(), None);
    search.advance(u64::MAX, Limits::DEFAULT)?;
    assert_eq!(search.values().period().unwrap().to_string(), period);
    Ok(())
}

#[test]
fn slices_of_no_steps_get_there() {
    for (game, last) in searches() {
        let mut search = game.search().unwrap();
        let slices =
            (0..3_000_000).find(|_| search.advance(last, Limits::DEFAULT.with_steps(0)).is_ok());
        assert!(slices.is_some(), "{game}");
        let (ours, direct) = (search.values(), game.values(last).unwrap());
        assert_eq!(ours.value(last), direct.value(last), "{game}");
        if last == u64::MAX {
            assert_eq!(
                (ours.period(), ours.growth()),
                (direct.period(), direct.growth()),
                "{game}"
            );
        }
    }
}

#[test]
fn a_broken_sequence_stays_broken() {
    let mut search = Game::sequence([1, 5, 3, 9]).unwrap().search().unwrap();
    for _ in 0..3 {
        assert!(matches!(search.advance(99, Limits::DEFAULT), Err(Error::Rule(_))));
    }
}

proptest! {
    #![proptest_config(seeded(scaled(2, 12)))]

    #[test]
    fn random_stops_change_nothing(stops in vec((0..22u32, 8..24u32, any::<u64>()), 1..80)) {
        for (game, last) in searches() {
            let expected = game.values(last)?;
            let (mut search, mut done) = (game.search()?, 0);
            for &(steps, memory, random) in &stops {
                let limits = Limits::DEFAULT.with_steps(random % (1 << steps)).with_memory(1 << memory);
                let result = search.advance((random >> (random % 64)).min(last), limits);
                prop_assert!(result.is_ok() || result.unwrap_err().is_limit());
                prop_assert!(search.values().last_heap() >= done, "{}", game);
                done = search.values().last_heap();
                prop_assert_eq!(search.values().value(done.min(last)), expected.value(done.min(last)));
            }
            search.advance(last, Limits::DEFAULT)?;
            let values = search.into_values();
            let count = last.min(scaled(2000, 150_000)) as usize;
            prop_assert!(values.iter().take(count).eq(expected.iter().take(count)), "{}", game);
            if last == u64::MAX {
                prop_assert_eq!((values.period(), values.growth()), (expected.period(), expected.growth()));
            }
        }
    }
}
