//! Guesses find what is there, and nothing where nothing is.

#![cfg(feature = "alloc")]

use std::collections::HashSet;

use nim_game::{Error, Game, Guess, Nimber};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle;

/// The values of heaps `0..len`, where `options(n, values)` gives those of the options of n.
fn tabulate(len: usize, options: impl Fn(usize, &[u64]) -> Vec<u64>) -> Vec<u64> {
    let mut values = Vec::new();
    for n in 0..len {
        let seen: HashSet<u64> = options(n, &values).into_iter().collect();
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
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

#[test]
fn laskers_nim() {
    let splits = |n, g: &[u64]| (1..=n / 2).map(|a| g[a] ^ g[n - a]).chain(g.to_vec()).collect();
    let table = tabulate(2000, splits);
    let guess = of_values(&table).unwrap();
    check(&guess, |n| match (u128::from(n), n % 4) {
        (n @ 1.., 0) => n - 1,
        (n, 3) => n + 1,
        (n, _) => n,
    });
    assert_eq!(
        guess.to_string(),
        "unproved, fits 2000 heaps (0 to 1999): from heap 1 on, the values repeat with period 4 \
         and grow by 4 each time; heap 0 is 0; heaps 1 to 4 are 1 2 4 3",
    );
    assert!(format!("{guess:?}").contains("unproved, fits 2000 heaps"));
    let outcomes = of_outcomes(&table).unwrap();
    assert!(heaps().all(|n| outcomes.can_win(n) == Ok(n != 0)));
    assert!(matches!(outcomes.value(5), Err(Error::Unsupported { .. })));
}

/// HDU 5795.
#[test]
fn take_any_or_split_in_three() {
    let table = tabulate(200, |n, g| {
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
    for parts in (2..=12).chain([20, 32]) {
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
    let least_left: [fn(usize) -> usize; 5] =
        [|n| n / 2, |n| n / 2 + 1, |n| n / 3, |n| n.div_ceil(3), |n| n - n.div_ceil(3)];
    for least in least_left {
        let table = tabulate(5000, |n, g| g[least(n).min(n)..].to_vec());
        let guess = of_values(&table[..2000]).unwrap();
        assert!((0..).zip(table).all(|(n, value)| guess.value(n) == Ok(value.into())), "{guess}");
    }
}

#[test]
fn coin_turning_and_digit_sequences() {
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
        for len in [767, 1000, 2000, 2047] {
            let guess = Guess::from_values(1, (1..=len).map(truth));
            check(&guess.unwrap_or_else(|error| panic!("{index}: {error}")), truth);
        }
    }
}

#[test]
fn games_with_a_proof_agree_with_it() {
    for name in ["nim", "1..=3", "2..=5", "1..=500", "70..=200", "2,4,7", "kayles", "0.137"] {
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
    const LEN: usize = 30_000;
    // Codeforces 87C: split into two or more heaps of consecutive sizes.
    let consecutive = tabulate(LEN, |n, g| {
        let counts = (2..).take_while(|k| k * (k + 1) / 2 <= n);
        let runs = counts.map(|k| (k, n - k * (k - 1) / 2)).filter(|(k, rest)| rest % k == 0);
        runs.map(|(k, rest)| g[rest / k..][..k].iter().fold(0, |sum, value| sum ^ value)).collect()
    });
    let games = [Game::OFFICERS, Game::SQUARES, Game::GRUNDY, Game::TREBLECROSS];
    let tables = games.map(|game| game.values(LEN as u64).unwrap().iter().map(u64::from).collect());
    for (index, table) in tables.into_iter().chain([consecutive]).enumerate() {
        for len in (1..700).chain((700..=LEN).step_by(293)) {
            for guess in [of_values(&table[..len]), of_outcomes(&table[..len])] {
                assert!(has_none(&guess), "table {index}: {guess:?}");
            }
        }
    }
}

#[test]
fn exceptions_that_thin_out_have_not_ended() {
    let is_cube = |n: u64| (0..30).any(|root| root * root * root == n);
    let is_power = |n: u64| n > 0 && 7u64.pow(n.ilog(7)) == n;
    for len in (100..3000).step_by(37) {
        assert!(has_none(&Guess::from_outcomes(0, (0..len).map(|n| !is_cube(n)))), "{len}");
        let table = (0..len).map(|n| if is_power(n) { 9 } else { n % 5 });
        assert!(has_none(&Guess::from_values(0, table)), "{len}");
    }
}

/// The hexadecimal game 0.F6. Taking one stone leaves up to three heaps; taking two leaves one or
/// two.
#[test]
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
    assert_eq!(message(Guess::from_values(0, 0u64..)), "a guess reads at most 16777216 values");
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
fn a_solved_game_is_read_up_to_the_limit() {
    let guess = Game::range(1..=3).unwrap().solve_outcomes().unwrap().guess().unwrap();
    assert_eq!(guess.heaps(), 0..=Guess::MAX_HEAPS as u64 - 1);
}

#[test]
fn text_as_programs_print_it() {
    let each = |row: &dyn Fn(u64, u64) -> String| (1..=60).map(|n| row(n, n % 4)).collect();
    let list: Vec<u64> = (1..=60).map(|n| n % 4).collect();
    let values: [(Option<u64>, String); 12] = [
        (Some(1), each(&|_, g| format!("{g} "))),
        (Some(1), each(&|_, g| format!("{g},\r\n"))),
        (Some(1), each(&|_, g| format!("{g}.0\r"))),
        (Some(1), format!("\u{feff}{list:?}")),
        (Some(1), format!("```json\n// values\n{list:#?}\n```")),
        (Some(1), format!("{:?}", list.chunks(7).collect::<Vec<_>>())),
        (None, "# A010873\n\n".to_owned() + &each(&|n, g| format!("{n} {g}\n"))),
        (Some(1), "heap;value\n".to_owned() + &each(&|n, g| format!("\"{n}\";\"{g}\";\n"))),
        (None, each(&|n, g| format!("{n} -> {g}\n"))),
        (None, each(&|n, g| format!("{n}:\t{g}\n"))),
        (None, format!("{{{}}}", each(&|n, g| format!("{n}: {g}, ")))),
        (None, format!("{:?}", (1..).zip(&list).collect::<Vec<_>>())),
    ];
    for (first, text) in values {
        assert_eq!(Guess::from_text(first, &text), Guess::from_values(1, list.clone()), "{text}");
    }
    let outcomes: [String; 4] = [
        each(&|_, g| if g == 0 { "L" } else { "W" }.into()),
        each(&|_, g| if g == 0 { "'Lose'\n" } else { "'Win', " }.into()),
        each(&|_, g| format!("{} ", g != 0)),
        "n,win\n".to_owned() + &each(&|n, g| format!("{n},{}\n", g != 0).to_uppercase()),
    ];
    for text in outcomes {
        let wins = list.iter().map(|&value| value != 0);
        assert_eq!(Guess::from_text(Some(1), &text), Guess::from_outcomes(1, wins), "{text}");
    }
}

#[test]
fn unclear_text_is_refused_with_its_cause() {
    let three_columns: String = (0..50).map(|n| format!("{n} {} 1\n", n % 3)).collect();
    for (text, cause) in [
        ("", "the table has no values"),
        ("0 1 2\n3 x", "`x`: on line 2, this is not a number"),
        ("[0, 1, 2, ..., 7]", "give the whole table"),
        ("sg = [0, 1, 2]", "`sg`: on line 1"),
        ("NaN\n1\n2", "`NaN`: on line 1"),
        ("-1\n1\n2", "cannot be negative"),
        ("Bob\nAlice\nAlice", "`Bob`: on line 1"),
        ("0 1 -1", "cannot be negative"),
        ("0 1 2.5", "not a whole number"),
        ("0 1 18446744073709551616", "below 2^64"),
        ("012012012", "leading zero"),
        ("998 999 1,000", "do not group their digits"),
        ("0,1,,3", "`3`: on line 1, the value before this one is missing"),
        ("0 1 2 W", "mixed"),
        ("0 0\n1 1\n3 0", "`3`: on line 3, two columns are a heap and its value"),
        ("0 0\n1 1\n2", "one heap and its value"),
        ("0: 0 1: 1 2: 2", "one heap and its value"),
        ("1 1\n2 0", "another heap than the first heap given"),
        ("[1] 0 1 2", "outside the brackets"),
        ("10\n0 1 0 1 0 1 0 1 0 1", "the length of the table"),
        (&three_columns, "start with their heap"),
    ] {
        let error = Guess::from_text(Some(0), text).unwrap_err();
        assert!(matches!(error, Error::Rule(_)), "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(oracle::seeded(200))]

    #[test]
    fn finds_a_planted_period(
        first in prop_oneof![0..3u64, Just(1 << 40)],
        early in vec(0..9u64, 0..60),
        round in vec((0..9u64, 0..70u64), 1..60),
        growth in 0..3,
    ) {
        let truth = |heap: u64| match (heap - first).checked_sub(early.len() as u64) {
            None => early[(heap - first) as usize].into(),
            Some(past) => {
                let (value, own) = round[(past % round.len() as u64) as usize];
                let gain = [0, round[0].1, own][growth as usize];
                u128::from(value) + u128::from(past / round.len() as u64) * u128::from(gain)
            }
        };
        check(&Guess::from_values(first, (first..first + 2000).map(truth)).unwrap(), truth);
    }

    /// Heap dk + r is worth ak + b for one r, and G(uk + v) + b for each other.
    #[test]
    fn finds_planted_halves(
        early in vec(0..50u64, 12..30),
        laws in vec((0..100u64, 0..100u64, 0..4u64), 2..=4),
        (line, slope) in (0..4usize, 1..5u64),
    ) {
        let modulus = laws.len() as u64;
        let truth = |mut n: u64| {
            let mut sum = 0;
            while n >= early.len() as u64 {
                let (k, residue) = (n / modulus, (n % modulus) as usize);
                let (u, v, b) = laws[residue];
                sum += u128::from(b);
                if residue == line % laws.len() {
                    return sum + u128::from(k) * u128::from(slope);
                }
                let u = 1 + u % (modulus - 1);
                n = u * k + v % u;
            }
            sum + u128::from(early[n as usize])
        };
        check(&Guess::from_values(0, (0..2000).map(truth)).unwrap(), truth);
    }

    #[test]
    fn finds_none_in_random_tables(
        table in vec(any::<u64>(), 1..3000),
        short in 1..100usize,
        alphabet in prop_oneof![2..5u64, 5..300u64, Just(u64::MAX)],
    ) {
        let table: Vec<u64> = table.iter().map(|value| value % alphabet).collect();
        for table in [&table[..], &table[..short.min(table.len())]] {
            prop_assert!(has_none(&of_values(table)), "{:?}", of_values(table));
        }
        if alphabet < 50 && table.len() > 500 {
            prop_assert!(has_none(&of_outcomes(&table)), "{:?}", of_outcomes(&table));
        }
    }

    #[test]
    fn no_text_panics(text in r"([0-3WL ,;:\n\r\[\]()#.é-]|->|true|1e19){0,200}") {
        if let Ok(guess) = Guess::from_text(None, &text) {
            prop_assert!(guess.can_win(*guess.heaps().end()).is_ok());
        }
    }
}
