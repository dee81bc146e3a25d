//! Each shape is found where it is, and none where none is.

use std::collections::HashSet;

use nim_game::{Error, Game, Guess, Nimber, TableValue};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{check, has_none, heaps, of_outcomes, of_values, tabulate};
use crate::cases::{scaled, seeded};

#[test]
fn laskers_nim() {
    let len = scaled(200, 2000);
    let splits = |n, g: &[u64]| (1..=n / 2).map(|a| g[a] ^ g[n - a]).chain(g.to_vec()).collect();
    let table = tabulate(len, splits);
    let guess = of_values(&table).unwrap();
    check(&guess, |n| match (u128::from(n), n % 4) {
        (n @ 1.., 0) => n - 1,
        (n, 3) => n + 1,
        (n, _) => n,
    });
    assert_eq!(
        guess.to_string(),
        format!(
            "unproved, fits {len} heaps (0 to {}): from heap 1 on, the values repeat with period 4 \
         and grow by 4 each time; heap 0 is 0; heaps 1 to 4 are 1 2 4 3",
            len - 1
        ),
    );
    assert!(format!("{guess:?}").contains(&format!("unproved, fits {len} heaps")));
    let outcomes = of_outcomes(&table).unwrap();
    assert!(heaps().all(|n| outcomes.can_win(n) == Ok(n != 0)));
    assert!(matches!(outcomes.value(5), Err(Error::Unsupported { .. })));
}

/// HDU 5795.
#[test]
fn take_any_or_split_in_three() {
    let len = scaled(60, 200);
    let table = tabulate(len, |n, g| {
        let parts = (1..n).flat_map(|a| (1..n - a).map(move |b| g[a] ^ g[b] ^ g[n - a - b]));
        parts.chain(g.to_vec()).collect()
    });
    check(&of_values(&table).unwrap(), |n| match (u128::from(n), n % 8) {
        (n @ 1.., 0) => n - 1,
        (n, 7) => n + 1,
        (n, _) => n,
    });
}

/// UVa 1482 is the first of these.
#[test]
fn take_at_most_a_fraction() {
    let denominators: &[u64] = scaled(&[2, 4], &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 20, 32]);
    for &parts in denominators {
        let table = tabulate(2000, |n, g| g[n - n / parts as usize..].to_vec());
        let truth = |mut n: u64| {
            while n % parts != 0 {
                n -= n / parts + 1;
            }
            u128::from(n / parts)
        };
        check(&of_values(&table).unwrap(), truth);
        if parts <= 4 {
            let guess = of_outcomes(&table).unwrap();
            assert!(heaps().all(|n| guess.can_win(n) == Ok(truth(n) != 0)), "{guess}");
        }
    }
}

#[test]
fn other_fractions_predict_a_longer_table() {
    let (shown, len) = scaled((400, 700), (2000, 5000));
    let least_left: [fn(usize) -> usize; 5] =
        [|n| n / 2, |n| n / 2 + 1, |n| n / 3, |n| n.div_ceil(3), |n| n - n.div_ceil(3)];
    for least in least_left {
        let table = tabulate(len, |n, g| g[least(n).min(n)..].to_vec());
        let guess = of_values(&table[..shown]).unwrap();
        assert!((0..).zip(table).all(|(n, value)| guess.value(n) == Ok(value.into())), "{guess}");
    }
}

#[test]
fn coin_turning_and_digit_sequences() {
    let lengths: &[u64] = scaled(&[767], &[767, 1000, 2000, 2047]);
    let sequences: [fn(u64) -> u128; 7] = [
        |n| 1 << n.trailing_zeros(),                                // Ruler
        |n| 2 * u128::from(n) + u128::from(1 - n.count_ones() % 2), // Mock Turtles
        |n| (n.trailing_zeros() + 1).into(),
        |n| (n.trailing_zeros() % 2).into(),
        |n| (n.count_ones() % 2).into(),
        |n| (n.ilog2() + 1).into(),
        |n| (n ^ n >> 1).into(),
    ];
    for (index, truth) in sequences.into_iter().enumerate() {
        for &len in lengths {
            let guess = Guess::from_values(1, (1..=len).map(truth));
            check(&guess.unwrap_or_else(|error| panic!("{index}: {error}")), truth);
        }
    }
}

#[test]
fn games_with_a_proof_agree_with_it() {
    let names: &[&str] = scaled(
        &["1..=3", "2,4,7", "kayles"],
        &["nim", "1..=3", "2..=5", "1..=500", "70..=200", "2,4,7", "kayles", "0.137"],
    );
    for name in names {
        let game: Game = name.parse().unwrap();
        let solved = game.solve().unwrap();
        let truth = |n| solved.value(n).unwrap().get().into();
        check(&game.values(1999).unwrap().guess().unwrap(), truth);
        let guess = game.outcomes(1999).unwrap().guess().unwrap();
        assert!(heaps().all(|n| guess.can_win(n) == solved.can_win(n)), "{name}: {guess}");
    }
}

#[test]
fn games_with_no_known_pattern_have_none_at_any_length() {
    let (most, stride): (usize, usize) = scaled((1000, 233), (30_000, 1));
    // Codeforces 87C: split into two or more heaps of consecutive sizes.
    let consecutive = tabulate(most, |n, g| {
        let counts = (2..).take_while(|k| k * (k + 1) / 2 <= n);
        let runs = counts.map(|k| (k, n - k * (k - 1) / 2)).filter(|(k, rest)| rest % k == 0);
        runs.map(|(k, rest)| g[rest / k..][..k].iter().fold(0, |sum, value| sum ^ value)).collect()
    });
    let games = [Game::OFFICERS, Game::SQUARES, Game::GRUNDY, Game::TREBLECROSS];
    let tables =
        games.map(|game| game.values(most as u64).unwrap().iter().map(u64::from).collect());
    for (index, table) in tables.into_iter().chain([consecutive]).enumerate() {
        for len in (25..700).step_by(stride).chain(1..25).chain((700..=most).step_by(293)) {
            for guess in [of_values(&table[..len]), of_outcomes(&table[..len])] {
                assert!(has_none(&guess), "table {index}: {guess:?}");
            }
        }
    }
}

#[test]
fn exceptions_that_thin_out_have_not_ended() {
    let stride = scaled(37 * 26, 37);
    let is_cube = |n: u64| (0..30).any(|root| root * root * root == n);
    let is_power = |n: u64| n > 0 && 7u64.pow(n.ilog(7)) == n;
    for len in (100..3000).step_by(stride) {
        assert!(has_none(&Guess::from_outcomes(0, (0..len).map(|n| !is_cube(n)))), "{len}");
        let table = (0..len).map(|n| if is_power(n) { 9 } else { n % 5 });
        assert!(has_none(&Guess::from_values(0, table)), "{len}");
    }
}

/// Each of these leaves a heap that is a fraction or a root of the one before.
#[test]
fn runs_that_keep_growing_are_no_constant() {
    type Left = fn(usize) -> Vec<usize>;
    let games: [(&str, Left); 7] = [
        ("UVa 847", |n| (2..=9).map(|by| n.div_ceil(by)).collect()),
        ("Codeforces 255E", |n| {
            (0..=n.isqrt()).filter(|&y| (y as u64).pow(4) >= n as u64).collect()
        }),
        ("the square root", |n| vec![if n == 1 { 0 } else { n.isqrt() }]),
        ("the cube root", |n| (0..n).take_while(|y| y * y * y <= n).last().into_iter().collect()),
        ("the logarithm", |n| vec![n.max(1).ilog2() as usize]),
        ("a twentieth", |n| vec![n / 20]),
        ("a half to a ninth", |n| (2..=9).map(|by| n / by).collect()),
    ];
    let (every_to, most) = scaled((170, 3000), (7000, 120_000));
    for (name, left) in games {
        let table =
            tabulate(most, |n, g| left(n).iter().filter_map(|&y| g.get(y).copied()).collect());
        let wins: Vec<u64> = table.iter().map(|&value| value.min(1)).collect();
        // A table that stops where a run ends shows that run at its longest.
        let run_ends: Vec<usize> = (1..most).filter(|&n| table[n - 1] != table[n]).collect();
        let lengths = (2..every_to).chain(run_ends.iter().copied().filter(|&n| n >= every_to));
        for (first, len) in lengths.flat_map(|len| [(0, len), (1, len)]) {
            let of_wins =
                Guess::from_outcomes(first as u64, wins[first..len].iter().map(|&it| it == 1));
            let of_table = Guess::from_values(first as u64, &table[first..len]);
            for (guess, truth) in [(of_table, &table), (of_wins, &wins)] {
                // A table of one run shows nothing else.
                let has_two_runs = truth[first..len].iter().any(|&entry| entry != truth[first]);
                let Some(guess) = guess.ok().filter(|_| has_two_runs) else { continue };
                assert!(!guess.to_string().contains("every heap"), "{name}: {guess}");
                for n in run_ends.iter().flat_map(|&end| [end.max(2) - 1, end]) {
                    let entry = guess.value(n as u64).map(u64::from);
                    let entry = entry.or(guess.can_win(n as u64).map(u64::from));
                    assert_eq!(entry, Ok(truth[n]), "{name}, heap {n}: {guess}");
                }
            }
        }
    }
}

#[test]
fn a_constant_may_follow_heaps_with_no_move_and_lone_exceptions() {
    for name in ["4..", "40..", "all but 2,3,7", "all but 1,2,3,50"] {
        let outcomes = name.parse::<Game>().unwrap().outcomes(2000).unwrap();
        let guess = Guess::from_outcomes(0, (0..=2000).map(|n| outcomes.can_win(n).unwrap()));
        assert_eq!(guess.unwrap().can_win(u64::MAX), Ok(true), "{name}");
    }
}

/// The hexadecimal game 0.F6. Taking one stone leaves up to three heaps; taking two leaves one or
/// two.
#[test]
#[ignore = "slow"]
fn a_guess_is_no_proof() {
    // `pairs[n]` has the values of two non-empty heaps of n stones in all.
    let (mut g, mut pairs) = (vec![0usize], vec![Vec::<usize>::new()]);
    for n in 1..=1929 {
        let mut seen = [false; 4096];
        seen[g[n - 1]] = true;
        pairs[n - 1].iter().for_each(|&pair| seen[pair] = true);
        for a in 1..=(n - 1) / 3 {
            pairs[n - 1 - a].iter().for_each(|pair| seen[pair ^ g[a]] = true);
        }
        if n > 2 {
            seen[g[n - 2]] = true;
            pairs[n - 2].iter().for_each(|&pair| seen[pair] = true);
        }
        g.push(seen.iter().position(|seen| !seen).unwrap());
        pairs.push(Vec::from_iter((1..=n / 2).map(|a| g[a] ^ g[n - a]).collect::<HashSet<_>>()));
    }
    let guess = Guess::from_values(0, g[..1929].iter().copied()).unwrap();
    let words = "from heap 604 on, the values repeat with period 43 and grow by 32 each time";
    assert!(guess.to_string().contains(words), "{guess}");
    assert_ne!(guess.value(1929).unwrap().get(), g[1929] as u64);
    assert!(has_none(&Guess::from_values(0, g)));
}

#[test]
fn bad_tables_are_not_tables_without_a_pattern() {
    let message = |guess: Result<Guess, Error>| guess.unwrap_err().to_string();
    assert_eq!(message(of_values(&[])), "the table has no values");
    assert_eq!(message(of_values(&[0])), "no pattern in a table of 1 heap");
    assert!(
        message(Guess::from_values(7, [0, -1])).starts_with("the value of heap 8 does not fit")
    );
    assert!(message(Guess::from_values(u64::MAX, [0, 1])).contains("runs past the last heap"));
    assert!(has_none(&Guess::from_values(0, (0..500).rev())));

    let late = Guess::from_values(u64::MAX - 99, (0..100).map(|n| n % 3)).unwrap();
    assert_eq!(late.value(u64::MAX), Ok(Nimber::ZERO));
    assert!(matches!(late.can_win(5), Err(Error::BeforeTable { heap: 5, .. })));
}

#[test]
#[ignore = "slow"]
fn an_endless_table_is_refused() {
    let error = Guess::from_values(0, 0u64..).unwrap_err();
    assert_eq!(error.to_string(), "a guess reads at most 16777216 values");
}

#[test]
#[ignore = "slow"]
fn a_solved_game_is_read_up_to_the_limit() {
    let guess = Game::range(1..=3).unwrap().solve_outcomes().unwrap().guess().unwrap();
    assert_eq!(guess.heaps(), 0..=Guess::MAX_HEAPS as u64 - 1);
}

#[test]
fn the_bound_of_from_values_has_a_name() {
    fn period_3<T: TableValue + Copy>(period: [T; 3]) -> Result<Guess, Error> {
        Guess::from_values(0, period.repeat(20))
    }
    let guess = period_3([0u8, 1, 2]).unwrap();
    assert_eq!(period_3([0, 1, 2].map(Nimber::new)).unwrap(), guess);
    assert_eq!(period_3([&0i128, &1, &2]).unwrap(), guess);
}

proptest! {
    #![proptest_config(seeded(scaled(6, 200)))]

    /// Each heap of the period has a value, and a saltus: none, the same as the others, or its own.
    #[test]
    fn a_planted_period_is_found(
        first in prop_oneof![0..3u64, Just(1 << 40)],
        preperiod in vec(0..9u64, 0..60),
        period in vec((0..9u64, 0..70u64), 1..60),
        growth in 0..3usize,
    ) {
        let truth = |heap: u64| match (heap - first).checked_sub(preperiod.len() as u64) {
            None => preperiod[(heap - first) as usize].into(),
            Some(past) => {
                let (value, own) = period[(past % period.len() as u64) as usize];
                let saltus = [0, period[0].1, own][growth];
                u128::from(value) + u128::from(past / period.len() as u64) * u128::from(saltus)
            }
        };
        check(&Guess::from_values(first, (first..first + 2000).map(truth))?, truth);
    }

    /// Heap dk + r is worth ak + b for one r, and G(uk + v) + b for each other.
    #[test]
    fn a_planted_recurrence_is_found(
        preperiod in vec(0..50u64, 12..30),
        clauses in vec((0..100u64, 0..100u64, 0..4u64), 2..=4),
        base_case in 0..12u64,
        slope in 1..=4u64,
    ) {
        let modulus = clauses.len() as u64;
        let truth = |mut n: u64| {
            let mut sum = 0;
            while n >= preperiod.len() as u64 {
                let (k, residue) = (n / modulus, n % modulus);
                let (u, v, b) = clauses[residue as usize];
                sum += u128::from(b);
                if residue == base_case % modulus {
                    return sum + u128::from(k) * u128::from(slope);
                }
                let u = 1 + u % (modulus - 1);
                n = u * k + v % u;
            }
            sum + u128::from(preperiod[n as usize])
        };
        check(&Guess::from_values(0, (0..2000).map(truth))?, truth);
    }

    #[test]
    fn a_random_table_has_no_pattern(
        alphabet in prop_oneof![2..5u64, 5..300u64, Just(u64::MAX)],
        numbers in vec(any::<u64>(), 1..3000),
        short in 1..100usize,
    ) {
        let table: Vec<u64> = numbers.iter().map(|number| number % alphabet).collect();
        for table in [&table[..], &table[..short.min(table.len())]] {
            prop_assert!(has_none(&of_values(table)), "{:?}", of_values(table));
        }
        if alphabet < 50 && table.len() > 500 {
            prop_assert!(has_none(&of_outcomes(&table)), "{:?}", of_outcomes(&table));
        }
    }
}
