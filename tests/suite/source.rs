//! Printed source is compiled and run, and must answer as the library does.
//!
//! C++ and Python need `c++` and `python3`: `cargo test source:: -- --ignored`.

#![cfg(feature = "alloc")]

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use nim_game::Language::{self, Cpp, Python, Rust};
use nim_game::{Error, Game, Guess};

/// A printed pattern, and the library's answers: a heap, its value if it has any, and who wins.
struct Case {
    source: String,
    answers: Vec<(u64, Option<u64>, bool)>,
}

/// Small heaps, and those around each scale, each far move and the end.
fn heaps() -> impl Iterator<Item = u64> {
    let marks = [1000, 3000, 6000, 11_814, 1_000_000_000, 2_000_000_000, 1_000_000_000_000];
    let marks = marks.into_iter().chain((0..56).step_by(5).map(|shift| (u64::MAX - 6) >> shift));
    (0..130).chain(marks.flat_map(|mark| mark - 6..=mark + 6))
}

fn proved(rule: &str, language: Language) -> [Case; 2] {
    let game: Game = rule.parse().unwrap();
    let (values, outcomes) = (game.solve().unwrap(), game.solve_outcomes().unwrap());
    let wins = |n| values.can_win(n).unwrap();
    let valued = heaps().map(|n| (n, Some(values.value(n).unwrap().get()), wins(n))).collect();
    [
        Case { source: values.source(language).unwrap(), answers: valued },
        Case {
            source: outcomes.source(language).unwrap(),
            answers: heaps().map(|n| (n, None, wins(n))).collect(),
        },
    ]
}

fn guessed(guess: &Guess, language: Language) -> Case {
    let answer = |n| {
        let value = if guess.has_values() { Some(guess.value(n).ok()?.get()) } else { None };
        Some((n, value, guess.can_win(n).ok()?))
    };
    let answers = heaps().chain(guess.heaps().take(130)).filter_map(answer).collect();
    Case { source: guess.source(language).unwrap(), answers }
}

fn lasker(n: u64) -> u64 {
    n + u64::from(n % 4 == 3) - u64::from(n % 4 == 0 && n > 0)
}

/// Take at most one part in `parts`.
fn fraction(n: u64, parts: u64) -> u64 {
    if n % parts == 0 { n / parts } else { fraction(n - n / parts - 1, parts) }
}

fn guess(first: u64, value: impl Fn(u64) -> u64) -> Guess {
    Guess::from_values(first, (first..first + 2000).map(value)).unwrap()
}

/// Tables of every shape, and the first heap of each.
fn tables() -> Vec<(u64, Vec<u64>)> {
    type Named = (u64, fn(u64) -> u64);
    let named: [Named; 24] = [
        (0, lasker),
        (1, lasker),
        (0, |_| 0),
        (5, |_| u64::MAX),
        (0, |n| n),
        (0, |n| n / 100),
        (0, |n| 3 * n.saturating_sub(5) + 1),
        (0, |n| n / 14 * 7 + n % 7),
        (0, |n| n * (n % 7) + n % 3),
        (0, |n| (n % 5) << 40),
        (0, |n| u64::from((20..45).contains(&(n % 100)))),
        (0, |n| u64::from(!(20..45).contains(&(n % 100)))),
        (0, |n| if n % 301 == 300 { 3 } else { n % 301 % 3 }),
        (0, |n| if n < 150 { n % 2 } else { 5 + (n - 150) % 299 % 3 }),
        (1 << 62, |n| n % 9 * (n % 11) + n / 99),
        (0, |n| fraction(n, 2)),
        (0, |n| fraction(n, 3)),
        (1, |n| 1 << n.trailing_zeros()),
        (1, |n| n.trailing_zeros().into()),
        (0, |n| 2 * n + u64::from(1 - n.count_ones() % 2)),
        (0, |n| u64::from(n.count_ones() % 2)),
        (0, |n| n ^ n >> 1),
        (1, |n| 2 * (n - (1 << n.ilog2())) + 1),
        (1, |n| (2 << n.ilog2()) - 1 - n),
    ];
    let table = |(first, value): Named| (first, (first..first + 2000).map(value).collect());
    let mut tables = named.map(table).to_vec();
    let mut below = crate::oracle::numbers_below(29);
    for index in 0..90 {
        let (early, period, alphabet) = (below(9), 1 + below(9), 2 + below(3));
        let gain = below(2 * period);
        let gains: Vec<u64> = (0..period).map(|_| [0, gain, below(4)][index % 3]).collect();
        let mut table: Vec<u64> = (0..early + period).map(|_| below(alphabet)).collect();
        for n in table.len()..400 {
            table.push(table[n - period as usize] + gains[n % gains.len()]);
        }
        tables.push((below(3), table));
    }
    tables
}

fn cases(language: Language) -> Vec<Case> {
    let rules = "nim|1..=3|2..=5|7|5..|3..=18446744073709551614|1,3,4|2,4,7|1,4,10|1,8,31,38,39|\
        kayles|0.137|0.156|0.2|all but 2,3,7|all but 2,3,6,8|all but 100|all but 4,9,26,30|\
        powers-of-two|1,2,3000|1,2,999999999|1,2,2e9|2,4,7,1e12|1,4,1000000000001|3,5,1e19";
    let mut cases: Vec<Case> = rules.split('|').flat_map(|rule| proved(rule, language)).collect();
    for (first, table) in tables() {
        cases.push(guessed(&Guess::from_values(first, table.iter().copied()).unwrap(), language));
        if let Ok(guess) = Guess::from_outcomes(first, table.iter().map(|&value| value != 0)) {
            cases.push(guessed(&guess, language));
        }
    }
    cases
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("source-{name}"));
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The standard output of a command, which must succeed and warn of nothing.
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a program that reads lines of a case and a heap, and prints a value or `-`, and 1 or 0.
fn check(cases: &[Case], program: &mut Command, folder: &Path) {
    let all =
        || cases.iter().enumerate().flat_map(|(i, case)| case.answers.iter().map(move |a| (i, a)));
    let questions: String = all().map(|(index, (heap, ..))| format!("{index} {heap}\n")).collect();
    fs::write(folder.join("questions"), questions).unwrap();
    let printed = output(program.stdin(fs::File::open(folder.join("questions")).unwrap()));
    assert_eq!(printed.lines().count(), all().count());
    for (line, (index, (heap, value, wins))) in printed.lines().zip(all()) {
        let value = value.map_or("-".into(), |value| value.to_string());
        let source = &cases[index].source;
        assert_eq!(line, format!("{value} {}", u8::from(*wins)), "heap {heap} of\n{source}");
    }
}

impl Case {
    fn has_values(&self) -> bool {
        self.answers[0].1.is_some()
    }
}

#[test]
fn rust_compiles_and_agrees() {
    let (cases, folder) = (cases(Rust), folder("rust"));
    // Under `no_std` no name of `std` is in scope, though the driver links it.
    let (mut text, mut arms) = (String::from("#![no_std]\nextern crate std;\n"), String::new());
    for (index, case) in cases.iter().enumerate() {
        let (source, heap) = (&case.source, case.answers.last().unwrap().0);
        writeln!(text, "mod m{index} {{\n{source}const _: bool = can_win({heap});\n}}").unwrap();
        let value = if case.has_values() { format!("m{index}::grundy(n)") } else { "'-'".into() };
        writeln!(arms, "{index} => say(&{value}, m{index}::can_win(n)),").unwrap();
    }
    text += &format!(
        r#"fn say(value: &dyn core::fmt::Display, wins: bool) {{
            std::println!("{{value}} {{}}", u8::from(wins));
        }}
        fn main() {{
            for line in std::io::stdin().lines().map(Result::unwrap) {{
                let (index, n) = line.split_once(' ').unwrap();
                let n: u64 = n.parse().unwrap();
                match index.parse().unwrap() {{ {arms} _ => unreachable!() }}
            }}
        }}"#
    );
    fs::write(folder.join("main.rs"), text).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let flags = ["--edition=2021", "-Dwarnings", "-Coverflow-checks=on", "main.rs"];
    output(rustc.args(flags).current_dir(&folder));
    check(&cases, &mut Command::new(folder.join("main")), &folder);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_compiles_and_agrees() {
    let (cases, folder) = (cases(Cpp), folder("cpp"));
    let (mut text, mut arms) = (String::from("#include <iostream>\n"), String::new());
    for (index, case) in cases.iter().enumerate() {
        // A header is included outside any namespace.
        let include = "#include <cassert>\n";
        text += if case.source.contains(include) { include } else { "" };
        writeln!(text, "namespace m{index} {{\n{}}}", case.source.replace(include, "")).unwrap();
        let value = if case.has_values() { format!("m{index}::grundy(n)") } else { "'-'".into() };
        let say = format!("std::cout << {value} << ' ' << m{index}::can_win(n) << '\\n'");
        writeln!(arms, "if (index == {index}) {say};").unwrap();
    }
    text += "int main() { unsigned long long index, n; while (std::cin >> index >> n) {\n";
    fs::write(folder.join("main.cpp"), text + &arms + "} }\n").unwrap();
    let flags = "-std=c++11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -o main main.cpp";
    output(Command::new("c++").args(flags.split(' ')).current_dir(&folder));
    check(&cases, &mut Command::new(folder.join("main")), &folder);
}

#[test]
#[ignore = "needs Python"]
fn python_runs_and_agrees() {
    let (cases, folder) = (cases(Python), folder("python"));
    for (index, case) in cases.iter().enumerate() {
        fs::write(folder.join(format!("m{index}.py")), &case.source).unwrap();
    }
    let driver = "import importlib, sys\n\
        for line in sys.stdin:\n \
            index, n = map(int, line.split())\n \
            m = importlib.import_module(f'm{index}')\n \
            value = m.grundy(n) if hasattr(m, 'grundy') else '-'\n \
            print(value, {'True': 1, 'False': 0}[repr(m.can_win(n))])\n";
    fs::write(folder.join("main.py"), driver).unwrap();
    check(
        &cases,
        Command::new("python3").args(["-B", "-Werror"]).arg(folder.join("main.py")),
        &folder,
    );
}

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
        (
            "1,2,999999999",
            "n %= 1000000000; if n < 999999999 { return n % 3; } 3",
            "n %= 1000000000; if n < 999999999 { return n % 3 != 0; } true",
        ),
    ] {
        let game: Game = rule.parse().unwrap();
        let source = game.solve().unwrap().source(Rust);
        assert!(source.as_ref().unwrap().starts_with("// proved for the game "), "{source:?}");
        assert_eq!(bodies(source), [grundy, can_win], "{rule}");
        assert_eq!(bodies(game.solve_outcomes().unwrap().source(Rust)), [can_win], "{rule}");
    }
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
    if n == 0:
        return 0
    if n % 4 == 0:
        return n - 1
    if n % 4 == 3:
        return n + 1
    return n


def can_win(n: int) -> bool:
    return n != 0
",
    );
    assert_eq!(bodies(guess(0, |n| n / 2).source(Rust)), ["n / 2", "n >= 2"]);
    assert_eq!(bodies(guess(1, |n| n % 3).source(Rust))[0], "assert!(n >= 1); n % 3");
    assert_eq!(
        bodies(guess(0, |n| fraction(n, 2)).source(Rust)),
        ["loop { if n % 2 == 0 { return n / 2; } else { n /= 2; } }", "grundy(n) != 0"],
    );
}

#[test]
fn refusals() {
    let bounded = Game::NIM.values(100).unwrap().source(Rust).unwrap_err().to_string();
    assert!(bounded.contains("`solve`") && bounded.contains("`guess`"), "{bounded}");
    assert!(Game::SQUARES.outcomes(100).unwrap().source(Cpp).is_err());

    let long = Guess::from_values(0, (0..100_000u64).map(|n| n * n % 30_011)).unwrap();
    assert_eq!(
        long.source(Python).unwrap_err().to_string(),
        "the pattern is too large to paste: it lists 30011 numbers, allowed 20000",
    );
}

#[test]
fn languages_by_name() {
    for (name, language) in [("rust", Rust), ("C++", Cpp), ("cpp", Cpp), (" Python3\n", Python)] {
        assert_eq!(name.parse(), Ok(language));
    }
    let error = "java".parse::<Language>().unwrap_err().to_string();
    assert_eq!(error, "`java`: not a language; write rust, cpp or python");
}
