//! Under a real allocator that runs dry, everything gives an error and nothing aborts.
//!
//! The cap holds for the whole process, so this runs without the test harness and its threads.

use std::alloc::System;

use cap::Cap;
use nim_game::{Dp, Error, Game, Limits, Rest, RollingDp, Strategy, can_win_nim};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

fn with_spare<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + bytes).unwrap();
    let result = work();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    result
}

/// Gives `work` more and more memory, until it has enough to give its usual answer.
fn starve(name: &str, work: impl Fn() -> Result<u64, Error>) {
    let (expected, mut spare) = (work().unwrap(), 0);
    while let Err(error) = with_spare(spare, &work) {
        assert!(matches!(error, Error::AllocationFailed { .. }), "{name}: {error}");
        spare += 1 + spare / 32;
    }
    assert!(spare > 0, "{name} allocates nothing");
    assert_eq!(with_spare(spare, &work), Ok(expected), "{name}");
}

fn play(game: &Game) -> Result<u64, Error> {
    let mut position = game.with_limits(Limits::UNLIMITED).position([2500, 77, 9])?;
    for _ in 0..4 {
        position.best_move().map_or(Ok(()), |best| position.apply(best))?;
    }
    Ok(position.heaps().iter().sum::<u64>() + game.outcomes(2500)?.count_losing(..=2500)?)
}

fn main() {
    // What `cargo nextest` asks a harness.
    if std::env::args().any(|argument| argument == "--list") {
        return;
    }
    let dp = Dp::default().with_limits(Limits::UNLIMITED);
    starve("Dp", || dp.can_win(5000).map(u64::from));
    starve("RollingDp", || RollingDp::new(&[1, 99])?.can_win(5000).map(u64::from));
    for rule in ["2,4,7", "1,3-600", "squares", "0.77", "0.6", "grundy"] {
        starve(rule, || play(&rule.parse()?));
    }
    starve("sequence", || play(&Game::sequence((1..).step_by(7))?));
    let most = 300;
    let options = move |n: u64| (n.saturating_sub(most)..n).map(Rest::one);
    starve("custom", || play(&Game::custom(options)?));

    let without_memory = with_spare(0, || {
        let mut heaps = [10u64.pow(18), 5, 9];
        let mut position = Game::range(2..=5)?.position_in(&mut heaps)?.misere()?;
        position.best_move().map_or(Ok(()), |best| position.apply(best))?;
        Ok::<_, Error>([
            can_win_nim(5),
            RollingDp::default().can_win(5)?,
            Dp::default().with_buffer(&mut [0; 6]).can_win(5)?,
            Game::NIM.solve()?.can_win(5)?,
        ])
    });
    assert_eq!(without_memory, Ok([true; 4]));
    println!("every failed allocation was an error");
}
