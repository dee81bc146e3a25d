//! How many cases the tests try, and where random ones come from.

#![allow(dead_code, reason = "each program of tests needs only a part")]

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// `quick` under plain `cargo test`, and `full` under `NIM_GAME_TESTS=full cargo test --release`.
pub fn scaled<T>(quick: T, full: T) -> T {
    if std::env::var_os("NIM_GAME_TESTS").is_some_and(|scale| scale == "full") {
        full
    } else {
        quick
    }
}

/// The same cases in every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(292), failure_persistence: None, ..Config::default() }
}

/// Values of `strategy` without end, the same in every run. It is for a test that counts over its
/// cases, or needs one large input. Any other is a `proptest!`, whose failures shrink.
pub fn samples<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::new(seeded(1));
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}
