//! Octal games, Grundy's game and users' rules: published results, and the oracle.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game, Limits, Rest, Values};
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle;

fn period(code: &str) -> (u64, u64) {
    let period = Game::octal(code).unwrap().solve().unwrap().period().unwrap();
    (period.preperiod(), period.length())
}

fn list(values: &Values, last: u64) -> Vec<u64> {
    (0..=last).map(|heap| values.value(heap).unwrap().get()).collect()
}

fn three_digit_codes() -> impl Iterator<Item = String> {
    (1..0o2000).map(|number| format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000))
}

/// The largest value below `2^bits`, and the first heap that has it.
fn record(code: &str, bits: u32) -> (u64, usize) {
    let values = Game::octal(code).unwrap().values((1 << bits) - 1).unwrap();
    let largest = values.iter().max().unwrap();
    (largest.get(), values.iter().position(|value| value == largest).unwrap())
}

#[test]
fn known_periods() {
    for (code, expected) in [
        ("0.77", (71, 12)),     // OEIS A002186
        ("0.137", (52, 34)),    // OEIS A002187
        ("0.07", (53, 34)),     // Flammenkamp
        ("0.4", (54, 34)),      // Czajka
        ("0.331", (4, 3)),      // Czajka
        ("4.344", (998, 51)),   // Flammenkamp
        ("0.156", (3479, 349)), // Kenyon
    ] {
        assert_eq!(period(code), expected, "{code}");
    }
}

#[test]
#[ignore = "slow"]
fn long_periods() {
    assert_eq!(period("0.127"), (46_578, 4)); // Gangolli and Plambeck
    assert_eq!(period("0.16"), (105_351, 149_459)); // Gangolli and Plambeck
    assert_eq!(period("0.56"), (326_640, 144)); // Gangolli and Plambeck
    assert_eq!(period("0.376"), (2_268_248, 4)); // Gangolli and Plambeck

    // Flammenkamp. Its table takes a byte a heap, and little is needed beside it.
    let thrifty = Limits::DEFAULT.with_memory(16 << 20);
    let period =
        Game::octal("0.354").unwrap().with_limits(thrifty).solve().unwrap().period().unwrap();
    assert_eq!((period.preperiod(), period.length()), (10_061_916, 1180));
}

/// Czajka.
#[test]
#[ignore = "slow"]
fn records_of_unsolved_games() {
    assert_eq!(record("0.6", 21), (319, 1_274_955));
    assert_eq!(record("0.04", 17), (1024, 109_363));
}

#[test]
fn project_euler_306() {
    let solved = Game::DAWSONS_KAYLES.solve().unwrap();
    assert_eq!(solved.count_losing(1..=1_000_000), Ok(1_000_000 - 852_938));
}

/// OEIS A036685.
#[test]
fn grundys_game() {
    let (far, checked) = scaled((1300, 700), (100_000, 20_000));
    let (outcomes, values) =
        (Game::GRUNDY.outcomes(far).unwrap(), Game::GRUNDY.values(checked).unwrap());
    assert_eq!([1221, 1222, far].map(|n| outcomes.count_losing(..=n).unwrap()), [41, 42, 42]);
    assert_eq!(list(&values, checked), oracle::values(oracle::grundy, checked));
    assert!(matches!(Game::GRUNDY.solve(), Err(Error::Unsupported { .. })));
}

/// With q = 0, the Guy–Smith test passes for false periods of these games.
#[test]
fn the_preperiod_0_trap() {
    let (steps, last) = scaled((20_000, 360), (3_000_000, 900));
    for code in ["0.2", "0.4", "0.331"] {
        assert_eq!(
            period(code),
            oracle::period(&oracle::values(oracle::octal(code), last * 2 / 3))
        );
    }
    assert_eq!(period("0.2"), (1, 2));
    for code in ["0.04", "0.004"] {
        let game = Game::octal(code).unwrap();
        let unsolved = game.with_limits(Limits::DEFAULT.with_steps(steps)).solve();
        assert!(matches!(unsolved, Err(Error::StepLimit { .. })), "{code}");
        assert_eq!(
            list(&game.values(last).unwrap(), last),
            oracle::values(oracle::octal(code), last)
        );
    }
}

/// Checks the codes up to heap `least_last`, and those that are solved within `steps` past their
/// proofs too. By heap 2000 most of these games are on the sparse path, as a test beside it shows.
#[test]
fn three_digit_codes_equal_the_oracle() {
    let (step, least_last, steps, least_solved) =
        scaled((97, 400, 3000, 3), (1, 2000, 1_500_000, 690));
    let mut solved = 0;
    for code in three_digit_codes().step_by(step) {
        let game = Game::octal(&code).unwrap();
        let expected = oracle::values(oracle::octal(&code), least_last);
        assert_eq!(list(&game.values(least_last).unwrap(), least_last), expected, "{code}");

        let solver = game.with_limits(Limits::DEFAULT.with_steps(steps));
        let values = match solver.solve() {
            Err(Error::StepLimit { .. }) => continue,
            values => values.unwrap(),
        };
        // The proof reads at most 2 × (preperiod + period) heaps. Check three times as many.
        let period = values.period().unwrap();
        let last = least_last.max(6 * (period.preperiod() + period.length()));
        let expected =
            if last > least_last { oracle::values(oracle::octal(&code), last) } else { expected };
        assert_eq!(list(&values, last), expected, "{code}");
        assert_eq!((period.preperiod(), period.length()), oracle::period(&expected), "{code}");

        let wins: Vec<bool> = expected.iter().map(|&value| value != 0).collect();
        let outcomes = game.solve_outcomes().unwrap();
        let period = outcomes.period().unwrap();
        assert!(outcomes.iter().take(wins.len()).eq(wins.iter().copied()), "{code}");
        assert_eq!((period.preperiod(), period.length()), oracle::period(&wins), "{code}");
        solved += 1;
    }
    assert!(solved >= least_solved, "only {solved} codes were solved");
}

/// These proofs are too long for the oracle to redo, so check the definition at heaps past them.
#[test]
#[ignore = "slow"]
fn long_three_digit_periods_hold_past_their_proofs() {
    let mut long = 0;
    for code in three_digit_codes() {
        let game = Game::octal(&code).unwrap();
        let values = match game.with_limits(Limits::DEFAULT.with_steps(50_000_000)).solve() {
            Err(Error::StepLimit { .. }) => continue,
            values => values.unwrap(),
        };
        let period = values.period().unwrap();
        let proof = 2 * (period.preperiod() + period.length());
        let value = |heap| values.value(heap).unwrap().get();
        for heap in (0..40).map(|k| proof + proof * k / 13 + k) {
            let mut seen = [false; 1024];
            for (a, b) in oracle::octal(&code)(heap) {
                seen[(value(a) ^ value(b)) as usize] = true;
            }
            let mex = seen.iter().position(|seen| !seen).unwrap();
            assert_eq!(value(heap), mex as u64, "{code} at {heap}");
        }
        long += u32::from(proof > 20_000);
    }
    assert!(long >= 40, "only {long} long periods were proved");
}

#[test]
fn wide_values_equal_the_oracle() {
    // This is Nim, in which a heap may also be split after taking one stone.
    let nim = format!("0.7{}", "3".repeat(269));
    let sevens = format!("0.{}", "7".repeat(Game::MAX_OCTAL_DIGITS));
    let cases = [
        (&*nim, 350, 255),
        ("0.6", 40_000, 255),
        ("0.007", 20_000, 255),
        ("0.367", 10_000, 255),
        (&sevens, 1300, 1024),
    ];
    for &(code, last, past) in scaled(&cases[..1], &cases) {
        let expected = oracle::values(oracle::octal(code), last);
        assert!(expected.iter().any(|&value| value > past), "{code}");
        assert_eq!(list(&Game::octal(code).unwrap().values(last).unwrap(), last), expected);
    }
}

#[test]
fn a_proved_period_fills_the_table() {
    let last = scaled(110_000, 1_000_000);
    let thrifty = Limits::DEFAULT.with_steps(100_000);
    let values = Game::KAYLES.with_limits(thrifty).values(last).unwrap();
    // OEIS A002186: the values from heap 72 on repeat these.
    let cycle = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7].into_iter().cycle();
    assert!(values.iter().skip(72).map(u64::from).eq(cycle.take(last as usize + 1 - 72)));
}

#[test]
fn leetcode_1025() {
    let divisors = |n: u64| (1..n).filter(move |d| n % d == 0);
    let game = Game::custom(move |n| divisors(n).map(move |d| Rest::one(n - d))).unwrap();
    assert_eq!((game.can_win(2), game.can_win(3)), (Ok(true), Ok(false)));
    assert!(game.outcomes(1000).unwrap().iter().eq((0..=1000).map(|n| n > 0 && n % 2 == 0)));
}

#[test]
fn laskers_nim() {
    let last = scaled(300, 1100u64);
    let splits = |n: u64| (1..=n / 2).map(move |a| Rest::two(a, n - a));
    let game = Game::custom(move |n| (0..n).map(Rest::one).chain(splits(n))).unwrap();
    // Heaps 4k + 3 and 4k + 4 swap their Nim values.
    let expected = (0..=last).map(|n| [n.saturating_sub(1), n, n, n + 1][n as usize % 4]);
    assert!(game.values(last).unwrap().iter().map(u64::from).eq(expected));
}

#[test]
fn a_rule_must_make_progress() {
    type Step = fn(u64) -> Rest;
    let rules: [(Step, u64); 3] =
        [(Rest::one, 5), (|n| Rest::two(1, n + 1), 6), (|_| Rest::one(u64::MAX), u64::MAX)];
    for (rule, left) in rules {
        let game =
            Game::custom(move |n| [if n == 5 { rule(n) } else { Rest::one(n - 1) }]).unwrap();
        assert_eq!(game.can_win(4), Ok(false));
        assert_eq!(
            game.values(9).unwrap_err().to_string(),
            format!("the rule makes no progress: a move from heap 5 leaves a heap of {left}")
        );
    }
}

proptest! {
    #![proptest_config(seeded(scaled(8, 150)))]

    /// Codes of up to eight digits, and longer ones that are nearly all zeros.
    #[test]
    fn long_codes_equal_the_oracle(
        code in r"[04]\.([0-7]{0,7}|[0-7]?0{25,70}[0-7]{0,3})[1-7]",
        last in 0..scaled(500, 1500u64),
    ) {
        let options = oracle::octal(&code);
        let expected = oracle::values(&options, last);
        prop_assert_eq!(&list(&Game::octal(&code)?.values(last)?, last), &expected);

        let custom = Game::custom(move |n| options(n).into_iter().map(|(a, b)| Rest::two(b, a)))?;
        prop_assert_eq!(list(&custom.values(last / 4)?, last / 4), &expected[..=last as usize / 4]);
    }
}

/// A search whose working space does not fit stops with an error, and goes on once it does.
#[test]
fn scarce_memory_changes_no_value() {
    let (rules, last) =
        (["0.156", "grundy", "0.6", "0.007", "0.16", "0.376", "0.56"], scaled(700, 30_000));
    for rule in scaled(&rules[..2], &rules) {
        let game: Game = rule.parse().unwrap();
        let (mut search, mut bytes) = (game.search().unwrap(), 64);
        while let Err(error) = search.advance(last, Limits::DEFAULT.with_memory(bytes)) {
            assert!(
                matches!(error, Error::MemoryLimit { .. }) && bytes < 1 << 20,
                "{rule}: {error}"
            );
            bytes += bytes / 8;
        }
        assert_eq!(list(search.values(), last), list(&game.values(last).unwrap(), last), "{rule}");
    }
}
