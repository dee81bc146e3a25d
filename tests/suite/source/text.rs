//! What printed source says, and when it is refused.

use nim_game::Language::{self, Cpp, Python, Rust};
use nim_game::{Error, Game, Guess, Outcomes, Rest, Values};

use super::cases::{by_twelfths, fraction, game_with_values, guess, lasker, noise};
use crate::cases::scaled;

/// The bodies of the functions of some Rust, each on one line.
fn bodies(source: Result<String, Error>) -> Vec<String> {
    let body = |function: &str| {
        let lines = function.lines().skip(1).filter(|line| line.starts_with(' '));
        lines.map(str::trim).collect::<Vec<_>>().join(" ")
    };
    source.unwrap().split("pub const fn").skip(1).map(body).collect()
}

#[test]
fn proved_source_is_what_a_person_would_write() {
    for (rule, grundy, can_win) in [
        ("1..=3", "n % 4", "n % 4 != 0"),
        ("nim", "n", "n != 0"),
        ("2..=5", "n % 7 / 2", "n % 7 >= 2"),
        ("powers-of-two", "n % 3", "n % 3 != 0"),
        ("all but 100", "n / 200 * 100 + n % 100", "n != 0 && n != 100"),
        (
            "1,3,4",
            "const TABLE: &[u8] = &[0, 1, 0, 1, 2, 3, 2]; TABLE[(n % 7) as usize] as u64",
            "n % 7 != 0 && n % 7 != 2",
        ),
    ] {
        let game: Game = rule.parse().unwrap();
        let source = game.solve().unwrap().source(Rust);
        assert!(source.as_ref().unwrap().starts_with("// proved for the game "), "{source:?}");
        assert_eq!(bodies(source), [grundy, can_win], "{rule}");
        assert_eq!(bodies(game.solve_outcomes().unwrap().source(Rust)), [can_win], "{rule}");
    }
    let far: Game = "1,2,999999999".parse().unwrap();
    assert_eq!(
        bodies(far.solve().unwrap().source(Rust)),
        ["n %= 1000000000; if n < 999999999 { return n % 3; } 3", "grundy(n) != 0"],
    );
    assert_eq!(
        bodies(far.solve_outcomes().unwrap().source(Rust)),
        ["n %= 1000000000; if n < 999999999 { return n % 3 != 0; } true"],
    );
    assert_eq!(bodies(Game::KAYLES.solve().unwrap().source(Rust))[1], "n != 0");
}

#[test]
fn guessed_source_is_what_a_person_would_write() {
    assert_eq!(
        guess(0, lasker).source(Python).unwrap(),
        "\
# unproved, fits 2000 heaps (0 to 1999): from heap 1 on, the values repeat with period 4
# and grow by 4 each time


def grundy(n: int) -> int:
    TABLE = (3, 1, 2, 4)
    if n == 0:
        return 0
    return (n - 1) // 4 * 4 + TABLE[n % 4]


def can_win(n: int) -> bool:
    return n != 0
",
    );
    assert_eq!(bodies(guess(0, |n| n / 2).source(Rust)), ["n / 2", "n != 0 && n != 1"]);
    assert_eq!(bodies(guess(1, |n| n % 3).source(Rust))[0], "assert!(n >= 1); n % 3");
    assert_eq!(
        bodies(guess(0, |n| fraction(n, 2)).source(Rust)),
        ["loop { if n % 2 == 0 { return n / 2; } n /= 2; }", "grundy(n) != 0"],
    );
}

#[test]
fn clauses_that_do_the_same_share_a_branch() {
    let source = Guess::from_values(0, (0..6000).map(by_twelfths)).unwrap().source(Rust);
    let grundy = &bodies(source)[0];
    assert!(grundy.ends_with("} n /= 12; }") && !grundy.contains("continue"), "{grundy}");
}

#[test]
fn a_table_with_a_bound_is_a_formula_a_lookup_or_a_search() {
    let grundy = |values: Result<Values, Error>| bodies(values.unwrap().source(Rust)).remove(0);
    let can_win = |table: Result<Outcomes, Error>| bodies(table.unwrap().source(Rust)).remove(0);
    let set = Game::subtraction([1, 3, 4]).unwrap();

    assert_eq!(grundy(Game::NIM.values(100)), "assert!(n <= 100); n");
    assert_eq!(can_win(set.outcomes(0)), "assert!(n == 0); n != 0");
    assert_eq!(
        can_win(set.outcomes(1_000_000_000)),
        "assert!(n <= 1000000000); n % 7 != 0 && n % 7 != 2",
    );
    assert_eq!(
        grundy(Game::KAYLES.values(9)),
        "assert!(n <= 9); const TABLE: &[u8] = &[0, 1, 2, 3, 1, 4, 3, 2, 1, 4]; \
         TABLE[n as usize] as u64",
    );
    assert_eq!(
        can_win(Game::GRUNDY.outcomes(6)),
        "assert!(n <= 6); n != 0 && n != 1 && n != 2 && n != 4"
    );
    let rare_losses = game_with_values(|n| u64::from(n != 500 && n != 900));
    assert_eq!(
        can_win(rare_losses.outcomes(2000)),
        "assert!(n <= 2000); n != 0 && n != 500 && n != 900"
    );
    assert!(
        can_win(Game::GRUNDY.outcomes(1300)).contains("const LOSING: &[u16] = &[ 0, 1, 2, 4, 7,")
    );
    assert!(grundy(game_with_values(|n| n / 70 % 5).values(3000)).contains("const RUN_STARTS"));
    assert_eq!(
        grundy(game_with_values(|n| n % 3).values(3000)),
        "assert!(n <= 3000); const START: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7]; \
         if n < 8 { return START[n as usize] as u64; } n % 3",
    );
    assert!(grundy(Game::SQUARES.values(2000)).contains("unpack(TABLE, 5, n)"));
}

#[test]
fn the_comment_says_what_is_proved() {
    let comment = |source: Result<String, Error>| {
        let source = source.unwrap();
        let lines = source.lines().map_while(|line| line.strip_prefix("# "));
        lines.collect::<Vec<_>>().join(" ")
    };
    let game = |rule: &str| rule.parse::<Game>().unwrap();
    assert_eq!(
        comment(game("1,3,4,100").values(50).unwrap().source(Python)),
        "proved for n up to 50 in the game 1,3,4,100",
    );
    assert_eq!(
        comment(game_with_values(|_| 1).misere_outcomes(9).unwrap().source(Python)),
        "proved, where the last move loses, for n up to 9 in a custom rule",
    );
    let misere = game("1,3,4").solve_misere_outcomes().unwrap();
    assert!(
        comment(misere.source(Python))
            .starts_with("proved, where the last move loses, for the game 1,3,4: ")
    );
    assert_eq!(bodies(misere.source(Rust)), ["n % 7 != 1 && n % 7 != 3"]);
    assert!(comment(game("2..").solve().unwrap().source(Python)).contains("the game 2..: "));

    // A long set is cut short, and what is said after it is not lost.
    let odd = Game::subtraction((0..scaled(1000, 1_000_000)).map(|k| 2 * k + 1)).unwrap();
    let long = comment(odd.values(50).unwrap().source(Python));
    assert!(long.starts_with("proved for n up to 50 in the game 1,3,5,"), "{long}");
    assert!(long.len() < 400 && long.ends_with("..."), "{long}");
    let odd = Game::subtraction((0..200).map(|k| 2 * k + 1)).unwrap();
    let long = comment(odd.solve().unwrap().source(Python));
    assert!(long.ends_with("...: the player to move loses exactly when n mod 2 is 0"), "{long}");

    // Only Python can be asked about a larger heap.
    for (rule, stops) in [
        ("1,3,4", false),
        ("2..", false),
        ("all but 2,3", false),
        ("powers-of-two", true),
        ("3..=18446744073709551614", true),
        ("3,5,1e19", true),
    ] {
        let solved = game(rule).solve().unwrap();
        let says = comment(solved.source(Python)).ends_with("It holds for n below 2**64.");
        assert_eq!(says, stops, "{rule}");
        assert!(!solved.source(Rust).unwrap().contains("2**64"));
    }
}

#[test]
fn a_prefix_is_an_identifier() {
    let (values, outcomes) = (Game::NIM.solve().unwrap(), Game::NIM.outcomes(9).unwrap());
    let guess = Guess::from_values(0, 0..100).unwrap();
    let sources = |prefix| {
        [
            values.source_with_prefix(Cpp, prefix),
            outcomes.source_with_prefix(Cpp, prefix),
            guess.source_with_prefix(Cpp, prefix),
        ]
    };
    assert_eq!(sources(""), [values.source(Cpp), outcomes.source(Cpp), guess.source(Cpp)]);
    assert!(sources("Odd_1").iter().all(|text| text.as_ref().unwrap().contains(" Odd_1can_win(")));
    for prefix in ["1st", "a b", " a", "a-", "a::", "r#", "é", "a\n", "a(){}"] {
        for source in sources(prefix) {
            let Err(Error::Rule(error)) = source else { panic!("{prefix:?}: {source:?}") };
            assert!(error.token() == prefix && error.to_string().contains("not a prefix"));
        }
    }
}

/// The bytes that a source is refused for.
fn refused_bytes(source: Result<String, Error>) -> u64 {
    match source {
        Err(Error::TooLargeToPaste { bytes: Some(bytes), entries, allowed, .. })
            if entries > allowed =>
        {
            bytes
        }
        other => panic!("{:?}", other.map(|source| source.len())),
    }
}

#[test]
fn a_table_past_64_kib_is_refused_with_its_size() {
    // Eight bits a heap, so the limit is near heap 45,000.
    let options = |n| (0..if n < 256 { n } else { noise(n) % 4 }).map(Rest::one);
    let game = Game::custom(options).unwrap();
    let fits = game.values(43_000).unwrap().source(Rust).unwrap().len() as u64;
    assert!((60_000..=65_536).contains(&fits), "{fits}");

    let source = game.values(47_000).unwrap().source(Rust);
    let message = source.as_ref().unwrap_err().to_string();
    let bytes = refused_bytes(source);
    assert!(bytes.abs_diff(fits * 47 / 43) < 200, "{bytes}");
    assert!(
        message.contains(&format!("{bytes} bytes")) && message.contains("64.0 KiB"),
        "{message}"
    );
}

#[test]
fn heaps_below_the_least_move_all_win_in_misere_play() {
    let outcomes = "1e18,2e18".parse::<Game>().unwrap().misere_outcomes(10u64.pow(17)).unwrap();
    assert_eq!(bodies(outcomes.source(Rust)), ["assert!(n <= 100000000000000000); true"]);
}

#[test]
fn a_period_with_a_few_exceptions_is_listed_once() {
    let value = |n: u64| if n % 900 == 899 && n < 2000 { 9 } else { noise(n % 50) % 4 };
    let source = Guess::from_values(0, (0..20_000).map(value)).unwrap().source(Rust);
    let grundy = &bodies(source)[0];
    assert!(grundy.matches("const").count() == 1 && grundy.contains("n == 1799"), "{grundy}");
}

#[test]
#[ignore = "slow"]
fn long_tables_are_dense_or_refused() {
    let all_but = "all but 4,9,26,30".parse::<Game>().unwrap().solve().unwrap();
    let squares = Game::SQUARES.outcomes(1_000_000).unwrap();
    for language in [Rust, Cpp, Python] {
        assert!(all_but.source(language).unwrap().len() <= 65_536);
        assert!(squares.source(language).unwrap().len() <= 65_536);
    }

    // The size is that of the losing heaps, at 24 bits each.
    let squares = Game::SQUARES.outcomes(10_000_000).unwrap();
    let characters = 4 * squares.count_losing(..).unwrap();
    assert!((characters..characters * 9 / 8).contains(&refused_bytes(squares.source(Rust))));

    // A pattern for every heap is held to a count of numbers, whatever their size.
    let wide =
        |period: u64| Guess::from_values(0, (0..100_000u64).map(|n| noise(n % period))).unwrap();
    assert!(wide(20_000).source(Cpp).unwrap().len() < 2_000_000);
    assert!(matches!(wide(20_001).source(Cpp), Err(Error::TooLargeToPaste { bytes: None, .. })));
    let long = Guess::from_values(0, (0..100_000u64).map(|n| n * n % 30_011)).unwrap();
    assert_eq!(
        long.source(Python).unwrap_err().to_string(),
        "the pattern is too large to paste: it lists 30011 numbers, allowed 20000",
    );
    let narrow = Guess::from_values(0, (0..100_000u64).map(|n| noise(n % 30_011) % 64)).unwrap();
    assert!(narrow.source(Python).unwrap().len() <= 65_536);
}

#[test]
fn languages_by_name() {
    for (name, language) in [("rust", Rust), ("C++", Cpp), ("cpp", Cpp), (" Python3\n", Python)] {
        assert_eq!(name.parse(), Ok(language));
    }
    let error = "java".parse::<Language>().unwrap_err().to_string();
    assert_eq!(error, "`java`: not a language; write rust, cpp or python");
}
