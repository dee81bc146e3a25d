//! Each limit at its edge, and what the errors say.

#![cfg(feature = "std")]

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use nim_game::{Dp, Error, Game, Limits, Nimber, Rest, RollingDp, Strategy, Usage};

fn memory(bytes: u64) -> Limits<'static> {
    Limits::DEFAULT.with_memory(bytes)
}

fn steps(steps: u64) -> Limits<'static> {
    Limits::DEFAULT.with_steps(steps)
}

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

/// A set with one far move, whose table does not fall into stretches.
fn ragged(far: u64) -> Game {
    Game::subtraction((1..400).map(|k| k * k).chain([far])).unwrap()
}

/// A game for each algorithm, with a heap that takes it some work.
fn long_work() -> Vec<(Game, u64)> {
    let nim = Game::custom(|n| (0..n).map(Rest::one)).unwrap();
    let runs = "1,3..=30000".parse().unwrap();
    let set = "2,999,30011,77777".parse().unwrap();
    let games = [Game::SQUARES, runs, set, Game::OFFICERS, Game::TREBLECROSS, Game::GRUNDY, nim];
    games.into_iter().zip([100_000, 70_000, 200_000, 9000, 9000, 9000, 900]).collect()
}

#[test]
fn the_largest_heap_is_refused_before_any_work() {
    let [dp, rolling] = [Dp::default().can_win(u64::MAX), RollingDp::default().can_win(u64::MAX)];
    assert!(matches!(dp, Err(Error::MemoryLimit { allowed: 0x4000_0000, reached: 0, .. })));
    assert!(matches!(rolling, Err(Error::StepLimit { needed: u64::MAX, reached: 0, .. })));
}

#[test]
fn dp_takes_a_byte_a_heap_and_a_step_a_move() {
    let dp = Dp::default().with_limits(memory(1000));
    assert_eq!(dp.can_win(999), Ok(true));
    assert_eq!(
        message(dp.can_win(1000)),
        "memory limit exceeded: needs at least 1001 bytes, allowed 1000 bytes"
    );
    let dp = Dp::default().with_limits(steps(300_000));
    assert_eq!(dp.can_win(100_000), Ok(false));
    assert_eq!(
        message(dp.can_win(100_001)),
        "step limit exceeded: needs at least 300003 steps, allowed 300000"
    );
    assert_eq!(
        message(Dp::default().can_win(1_348_820_612)),
        "memory limit exceeded: needs at least 1348820613 bytes (1.3 GiB), \
         allowed 1073741824 bytes (1.0 GiB)"
    );
}

#[test]
fn rolling_dp_takes_a_step_a_heap_and_no_memory() {
    let rolling = RollingDp::default().with_limits(steps(200_000).with_memory(0));
    assert_eq!(rolling.can_win(200_000), Ok(false));
    assert!(matches!(rolling.can_win(200_001), Err(Error::StepLimit { reached: 0, .. })));
    assert_eq!(RollingDp::new(&[64]).unwrap().with_limits(memory(0)).can_win(64), Ok(true));
}

#[test]
fn a_lent_buffer_is_a_memory_limit() {
    let mut buffer = [0; 100];
    let dp = Dp::default().with_buffer(&mut buffer);
    assert_eq!((dp.can_win(99), dp.can_win(8)), (Ok(true), Ok(false)));
    assert!(matches!(dp.can_win(100), Err(Error::MemoryLimit { needed: 101, allowed: 100, .. })));
    assert!(Dp::default().with_buffer(&mut []).can_win(0).is_err());

    let rolling = RollingDp::new(&[100]).unwrap().with_buffer(&mut buffer);
    assert_eq!(rolling.can_win(1100), Ok(true));
    let rolling = RollingDp::new(&[101]).unwrap().with_buffer(&mut buffer);
    assert!(matches!(rolling.can_win(1100), Err(Error::MemoryLimit { needed: 101, .. })));
}

#[test]
fn memory_that_no_machine_has_is_an_error_with_limits_lifted() {
    let dp = Dp::default().with_limits(Limits::UNLIMITED);
    let far = ragged(u64::MAX - 1);
    for heap in [1 << 62, (1 << 63) + 4, u64::MAX - 1, u64::MAX] {
        assert!(matches!(dp.can_win(heap), Err(Error::AllocationFailed { .. })));
        let values = Game::GRUNDY.with_limits(Limits::UNLIMITED).values(heap);
        assert!(matches!(values, Err(Error::AllocationFailed { .. })));
    }
    let far = far.with_limits(Limits::UNLIMITED);
    assert!(matches!(far.solve(), Err(Error::AllocationFailed { .. })));
    assert!(matches!(far.solve_outcomes(), Err(Error::AllocationFailed { .. })));
    assert_eq!(
        message(dp.can_win(1 << 62)),
        "could not allocate 4611686018427387905 bytes (4.0 EiB)"
    );
}

#[cfg(target_pointer_width = "32")]
#[test]
fn a_heap_past_usize_is_not_truncated() {
    let result = Dp::default().with_limits(Limits::UNLIMITED).can_win((1 << 32) + 5);
    assert!(matches!(result, Err(Error::AllocationFailed { .. })));
}

#[test]
fn the_clock_stops_endless_work() {
    let limits = Limits::UNLIMITED.with_time(Duration::from_millis(5));
    let said = message(RollingDp::default().with_limits(limits).can_win(u64::MAX));
    assert!(said.starts_with("time limit exceeded: ran for ") && said.contains("allowed 5ms"));
    assert!(matches!(Game::OFFICERS.with_limits(limits).solve(), Err(Error::TimeLimit { .. })));
    let endless = Game::custom(|_| std::iter::repeat(Rest::NOTHING)).unwrap();
    assert!(matches!(endless.with_limits(limits).values(1), Err(Error::TimeLimit { .. })));
}

#[test]
fn hopeless_tables_are_refused_before_any_work() {
    for game in [Game::SQUARES, Game::PRIMES, Game::FIBONACCI, Game::GRUNDY] {
        let outcomes = game.outcomes(10u64.pow(18));
        assert!(matches!(outcomes, Err(Error::MemoryLimit { reached: 0, .. })), "{game}");
    }
    let values = Game::SQUARES.values(500_000_000);
    assert!(matches!(values, Err(Error::StepLimit { reached: 0, .. })));
    let far = ragged(10u64.pow(15));
    assert!(matches!(far.solve(), Err(Error::MemoryLimit { reached: 0, .. })));
    assert!(matches!(far.solve_outcomes(), Err(Error::MemoryLimit { reached: 0, .. })));
}

#[test]
#[ignore = "slow"]
fn an_unsolved_game_says_how_far_it_got() {
    let error = Game::OFFICERS.with_limits(steps(5_000_000)).solve().unwrap_err();
    let Error::StepLimit { reached, .. } = error else { panic!("{error}") };
    assert!(reached > 1000 && error.is_limit());
    assert!(error.to_string().ends_with(&format!("; stopped after heap {}", reached - 1)));

    let error = Game::OFFICERS.with_limits(memory(200_000)).solve().unwrap_err();
    assert!(matches!(error, Error::MemoryLimit { reached: 20_000.., .. }), "{error}");
}

#[test]
#[ignore = "slow"]
fn a_long_splitting_table_needs_little_beside_itself() {
    // The tables alone take a byte a heap, and two.
    let game: Game = "0.56".parse().unwrap();
    let period = game.with_limits(memory(450_000)).solve().unwrap().period().unwrap();
    assert_eq!((period.preperiod(), period.length()), (326_640, 144));
    let values = Game::OFFICERS.with_limits(memory(700_000)).values(200_000).unwrap();
    assert!(values.iter().eq(Game::OFFICERS.values(200_000).unwrap().iter()));
}

#[test]
#[ignore = "slow"]
fn a_limit_gives_an_error_or_the_same_answer() {
    for (game, last) in long_work() {
        let expected: Vec<_> = game.values(last).unwrap().iter().collect();
        for limit in [steps, memory] {
            let results =
                (0..14).map(|power| game.with_limits(limit(5u64.pow(power))).values(last));
            let (answers, errors): (Vec<_>, Vec<_>) = results.partition(Result::is_ok);
            assert!(!answers.is_empty() && !errors.is_empty(), "{game}");
            assert!(answers.iter().flatten().all(|values| values.iter().eq(expected.clone())));
            assert!(errors.into_iter().all(|error| error.unwrap_err().is_limit()));
        }
    }
}

#[test]
fn a_watcher_sees_progress_and_can_cancel() {
    for (game, last) in long_work() {
        let seen = Mutex::new(Vec::new());
        let watcher = |used: Usage| {
            seen.lock().unwrap().push((used.heaps(), used.steps()));
            match used.heaps() > last / 4 {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let result = game.with_limits(Limits::DEFAULT.with_watcher(&watcher)).values(last);
        let error = result.unwrap_err();
        let seen = seen.into_inner().unwrap();
        assert!(seen.is_sorted() && !error.is_limit(), "{game}");
        let last_done = seen.last().unwrap().0 - 1;
        assert_eq!(error.to_string(), format!("cancelled; stopped after heap {last_done}"));
    }
}

#[test]
fn a_question_past_a_table_is_an_error() {
    for game in [Game::NIM, Game::subtraction([1, 3, 4]).unwrap(), Game::SQUARES, Game::KAYLES] {
        let (values, outcomes) = (game.values(5000).unwrap(), game.outcomes(5000).unwrap());
        assert!(values.value(5000).is_ok() && outcomes.can_win(5000).is_ok());
        assert_eq!((values.period(), outcomes.period(), values.last_heap()), (None, None, 5000));
        for said in [
            message(values.value(5001)),
            message(values.count_losing(..=5001)),
            message(values.position([1, 5001])),
            message(outcomes.can_win(5001)),
            message(outcomes.count_losing(..=5001)),
        ] {
            assert_eq!(said, "heap 5001 is past the end of the table, whose last heap is 5000");
        }
    }
}

#[test]
fn many_heaps_meet_the_limits() {
    let heaps = vec![7; 1_000_000];
    for game in [Game::NIM, Game::KAYLES] {
        let hurried = game.with_limits(Limits::DEFAULT.with_time(Duration::ZERO));
        assert!(matches!(hurried.position(&heaps), Err(Error::TimeLimit { .. })));
        let thrifty = game.with_limits(steps(500_000));
        assert!(matches!(thrifty.position_in(&mut heaps.clone()), Err(Error::StepLimit { .. })));
    }
}

#[test]
fn a_watcher_is_not_called_for_every_heap_of_a_users_rule() {
    let seen = Mutex::new((0, Usage::default()));
    let watcher = |used: Usage| {
        let mut seen = seen.lock().unwrap();
        *seen = (seen.0 + 1, used);
        ControlFlow::Continue(())
    };
    let game = Game::custom(|n| [Rest::one(n - 1)]).unwrap();
    game.with_limits(Limits::DEFAULT.with_watcher(&watcher)).values(1_000_000).unwrap();
    // Each call is owed to a stride of steps, or to a millisecond.
    let (calls, used) = seen.into_inner().unwrap();
    assert!(calls > 0 && calls <= used.steps() / 65_536 + used.time().as_millis() as u64 + 1);
}

#[test]
#[ignore = "slow"]
fn a_larger_request_gets_as_far_as_a_smaller_one() {
    let is_prime = |n: &u64| (2..=n.isqrt()).all(|d| n % d != 0);
    for game in [Game::PRIMES, Game::sequence((2..).filter(is_prime)).unwrap()] {
        let solver = game.with_limits(steps(30_000_000));
        assert_eq!(solver.outcomes(1_000_000).unwrap().count_losing(..1_000_000), Ok(163_912));
        let larger = solver.outcomes(32_452_842);
        assert!(matches!(larger, Err(Error::StepLimit { reached: 1_000_000.., .. })), "{larger:?}");
    }
}

#[test]
fn an_easier_question_takes_no_more_steps() {
    let game: Game = "100000-200000,200002".parse().unwrap();
    let both = game.with_limits(steps(10_000_000)).position([10u64.pow(18), 1]).unwrap();
    let alone = game.with_limits(steps(5_000_000)).position([10u64.pow(18)]).unwrap();
    assert_eq!(both.can_win(), alone.can_win());
}

#[test]
fn a_proof_that_lacks_memory_says_so() {
    let results = (0..4096)
        .step_by(8)
        .map(|bytes| Game::POWERS_OF_TWO.with_limits(memory(bytes)).solve()?.value(1 << 40));
    let (answers, errors): (Vec<_>, Vec<_>) = results.partition(Result::is_ok);
    assert!(!answers.is_empty() && !errors.is_empty());
    assert!(answers.iter().all(|answer| *answer == Ok(Nimber::new(1))));
    for error in errors {
        assert!(matches!(error, Err(Error::MemoryLimit { .. })), "{error:?}");
    }
}
