//! One program for all the cases, in each language.
//!
//! It reads lines of a case and a heap, and prints for each a value or `-`, and then 1 or 0.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use nim_game::Language::{self, Cpp, Python, Rust};

use super::cases::Cases;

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

/// All the sources, one after another, as a user would paste them.
fn pasted(cases: &Cases, language: Language) -> String {
    cases.all.iter().map(|case| case.source(language)).collect()
}

/// Asks `program` every question of every case, and then about a heap that is past a bound.
fn check(cases: &Cases, language: Language, program: &mut Command, folder: &Path) {
    let questions = folder.join("questions");
    let mut text = String::new();
    for (index, case) in cases.all.iter().enumerate() {
        case.answers.iter().for_each(|(heap, ..)| writeln!(text, "{index} {heap}").unwrap());
    }
    fs::write(&questions, text).unwrap();
    let printed = output(program.stdin(fs::File::open(&questions).unwrap()));
    let mut lines = printed.lines();
    for case in &cases.all {
        for (heap, value, wins) in &case.answers {
            let value = value.map_or("-".into(), |value| value.to_string());
            let (expected, source) =
                (format!("{value} {}", u8::from(*wins)), case.source(language));
            assert_eq!(lines.next(), Some(&*expected), "heap {heap} of\n{source}");
        }
    }
    assert_eq!(lines.next(), None);

    let (index, heap) = cases.past_a_bound.unwrap();
    fs::write(&questions, format!("{index} {heap}\n")).unwrap();
    let stopped = program.stdin(fs::File::open(&questions).unwrap()).output().unwrap();
    let errors = String::from_utf8_lossy(&stopped.stderr).to_lowercase();
    assert!(!stopped.status.success() && errors.contains("assertion"), "{errors}");
}

pub fn run_rust(cases: &Cases) {
    let folder = folder("rust");
    // Under `no_std` no name of `std` is in scope, though the driver links it.
    let mut text = format!("#![no_std]\nextern crate std;\n{}", pasted(cases, Rust));
    let mut arms = String::new();
    for (index, case) in cases.all.iter().enumerate() {
        let (prefix, heap) = (&case.prefix, case.answers.last().unwrap().0);
        writeln!(text, "const _: bool = {prefix}can_win({heap});").unwrap();
        let value = if case.has_values() { format!("{prefix}grundy(n)") } else { "'-'".into() };
        writeln!(arms, "{index} => say(&{value}, {prefix}can_win(n)),").unwrap();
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
    check(cases, Rust, &mut Command::new(folder.join("main")), &folder);
}

pub fn lint_rust(cases: &Cases) {
    let folder = folder("clippy");
    fs::write(folder.join("lib.rs"), pasted(cases, Rust)).unwrap();
    let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "lib.rs"];
    // Clippy leaves out lints that need a newer Rust than the package that it is run from.
    let mut clippy = Command::new("clippy-driver");
    output(clippy.args(flags).env_remove("CARGO_PKG_RUST_VERSION").current_dir(&folder));
}

pub fn run_cpp(cases: &Cases) {
    let (folder, mut text) = (folder("cpp"), pasted(cases, Cpp));
    follows_the_rules_of_msvc(&text);
    text += "#include <iostream>\n";
    text += "int main() { unsigned long long index, n; while (std::cin >> index >> n) {\n";
    for (index, case) in cases.all.iter().enumerate() {
        let prefix = &case.prefix;
        let value = if case.has_values() { format!("{prefix}grundy(n)") } else { "'-'".into() };
        let say = format!("std::cout << {value} << ' ' << {prefix}can_win(n) << '\\n'");
        writeln!(text, "if (index == {index}) {say};").unwrap();
    }
    fs::write(folder.join("main.cpp"), text + "} }\n").unwrap();
    let flags = "-std=c++11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -o main main.cpp";
    output(Command::new("c++").args(flags.split(' ')).current_dir(&folder));
    check(cases, Cpp, Command::new(folder.join("main")).current_dir(&folder), &folder);
}

/// No number is negated, and no string literal is too long, in one piece or as a whole.
fn follows_the_rules_of_msvc(text: &str) {
    let mut literal = 0;
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        if line.starts_with('"') {
            literal += line.replace("\\\\", "/").replace("\\?", "?").trim_matches(['"', ';']).len();
            assert!(line.len() < 16_380 && literal < 65_535);
        } else {
            literal = 0;
            let rest = line.replace(" - ", "").replace(" -= ", "").replace(" -> ", "");
            assert!(!rest.contains('-'), "{line}");
        }
    }
}

pub fn run_python(cases: &Cases) {
    let (folder, mut text) = (folder("python"), pasted(cases, Python));
    let prefixes: Vec<_> = cases.all.iter().map(|case| &case.prefix).collect();
    let functions: usize = cases.all.iter().map(|case| 1 + usize::from(case.has_values())).sum();
    text += &format!(
        "assert sum(not name.startswith('__') for name in list(globals())) == {functions}\n\
        import sys\n\
        for line in sys.stdin:\n \
            index, n = map(int, line.split())\n \
            prefix = {prefixes:?}[index]\n \
            value = globals().get(prefix + 'grundy', lambda n: '-')(n)\n \
            print(value, {{'True': 1, 'False': 0}}[repr(globals()[prefix + 'can_win'](n))])\n"
    );
    fs::write(folder.join("main.py"), text).unwrap();
    let mut python = Command::new("python3");
    check(cases, Python, python.args(["-B", "-Werror"]).arg(folder.join("main.py")), &folder);
}
