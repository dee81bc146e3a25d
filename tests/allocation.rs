//! Under a real allocator that runs dry, everything gives an error and nothing aborts.
//!
//! The cap holds for the whole process, so this runs without the test harness and its threads.

use std::alloc::System;

use cap::Cap;
use nim_game::{Dp, Error, FixedValues, Game, RollingDp, Strategy, can_win_nim};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

fn with_spare<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + bytes).unwrap();
    let result = work();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    result
}

#[cfg(feature = "alloc")]
mod starved {
    use nim_game::{Dp, Error, Game, Limits, Position, Rest, RollingDp, Strategy, tabulate};

    use super::with_spare;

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

    fn play(mut position: Position<'_>) -> Result<u64, Error> {
        for _ in 0..4 {
            position.best_move().map_or(Ok(()), |best| position.apply(best))?;
        }
        Ok(position.branch()?.heaps().iter().sum())
    }

    fn ask(game: &Game) -> Result<u64, Error> {
        let mut search = game.search()?;
        search.advance(2500, Limits::DEFAULT)?;
        let losing =
            game.outcomes(2500)?.count_losing(..)? + search.values().count_losing(..=2500)?;
        Ok(play(game.position([2500, 77, 9])?)? + losing)
    }

    pub fn every_failed_allocation_is_an_error() {
        let dp = Dp::default().with_limits(Limits::UNLIMITED);
        starve("Dp", || dp.can_win(5000).map(u64::from));
        starve("RollingDp", || RollingDp::new(&[1, 99])?.can_win(5000).map(u64::from));
        for rule in
            ["2,4,7", "1,3-600", "all but 4,9", "squares", "primes", "0.77", "0.6", "grundy"]
        {
            starve(rule, || ask(&rule.parse()?));
        }
        starve("sequence", || ask(&Game::sequence((1..).step_by(7))?));
        let most = 300;
        let options = move |n: u64| (n.saturating_sub(most)..n).map(Rest::one);
        starve("custom", || ask(&Game::custom(options)?));

        let parts = |n: u64| [n / 2, n / 3].map(Rest::one);
        starve("few heaps reached", || play(Game::custom(parts)?.position([1 << 60, 9])?));
        starve("far moves", || play("2,5,1e15".parse::<Game>()?.position([1 << 60, 9])?));
        starve("many heaps", || play(Game::KAYLES.position([50; 200])?));
        starve("misère", || play(Game::octal("0.123")?.misere_position([1 << 60, 9])?));
        starve("recurrence", || Ok(tabulate(99, Limits::DEFAULT, |_, g, mex| mex.extend(g))?[99]));
    }
}

fn the_core_allocates_nothing() {
    let without_memory = with_spare(0, || {
        let mut heaps = [10u64.pow(18); 200];
        let mut position = Game::range(2..=5)?.position_in(&mut heaps)?.misere()?;
        position.best_move().map_or(Ok(()), |best| position.apply(best))?;
        let kayles = FixedValues::<168>::octal("0.77")?;
        let mut row = kayles.position_array([10u64.pow(18), 0]);
        row.best_move().map_or(Ok(()), |best| row.apply(best))?;
        Ok::<_, Error>([
            can_win_nim(5),
            RollingDp::default().can_win(5)?,
            Dp::default().with_buffer(&mut [0; 6]).can_win(5)?,
            Game::NIM.solve()?.can_win(5)?,
            !row.can_win() && row.moves().count() > 0,
        ])
    });
    assert_eq!(without_memory, Ok([true; 5]));
}

fn main() {
    // The part of the harness's command line that `cargo test` and `cargo nextest` rely on.
    let has = |flag| std::env::args().any(|argument| argument == flag);
    if has("--ignored") {
        return;
    }
    if has("--list") {
        return println!("allocation: test");
    }
    the_core_allocates_nothing();
    #[cfg(feature = "alloc")]
    starved::every_failed_allocation_is_an_error();
    println!("test allocation ... ok");
}
