//! The arguments that `solve` and `play` share: a game and its heaps.

use std::ffi::OsString;
use std::io::Write;

use clap::{Arg, ArgMatches};
use nim_game::{Game, parse_heap};

/// `words` is the command line. A game may start with a dash only where a digit follows, so that a
/// mistyped flag is named as one.
pub fn game(words: &[OsString]) -> Arg {
    let negative = |word: &OsString| matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9', ..]);
    Arg::new("GAME")
        .allow_hyphen_values(words.iter().any(negative))
        .value_parser(str::parse::<Game>)
        .help("A set (1,3,4), a range (1..=3), \"all but 2,3\", an octal code (0.77) or a name")
}

pub fn heap(name: &'static str) -> Arg {
    Arg::new(name).allow_negative_numbers(true).value_parser(parse_heap)
}

/// The game. Where its text looks like a number in groups of three, `err` is told how it was read.
pub fn read_game<'m>(matches: &'m ArgMatches, err: &mut impl Write) -> &'m Game {
    for text in typed(matches, "GAME") {
        for number in text.split(|c: char| !c.is_ascii_digit() && c != ',' && c != ' ') {
            let groups: Vec<&str> = number.trim().split([',', ' ']).collect();
            if let [first, later @ ..] = &groups[..] {
                let grouped = (1..=3).contains(&first.len()) && later.iter().all(|g| g.len() == 3);
                if grouped && !later.is_empty() {
                    let (apart, joined) = (groups.join(" and "), groups.concat());
                    let _ = writeln!(
                        err,
                        "note: read {apart} as separate; for one number write {joined}"
                    );
                }
            }
        }
    }
    matches.get_one("GAME").expect("GAME is required, or has a default")
}

/// The heaps, unless they look like the parts of one number.
pub fn read_heaps(matches: &ArgMatches) -> Result<Vec<u64>, String> {
    one_number_each(typed(matches, "HEAP"))?;
    Ok(matches.get_many("HEAP").into_iter().flatten().copied().collect())
}

/// Refuses `1 000 000` and `1e9 +7`.
pub fn one_number_each<'w>(words: impl Iterator<Item = &'w str>) -> Result<(), String> {
    match words
        .skip(1)
        .find(|word| word.starts_with('+') || word.len() == 3 && word.starts_with('0'))
    {
        Some(part) => {
            Err(format!("`{part}` is ambiguous: write a number with no space or comma in it"))
        }
        None => Ok(()),
    }
}

fn typed<'m>(matches: &'m ArgMatches, name: &str) -> impl Iterator<Item = &'m str> + use<'m> {
    matches.get_raw(name).into_iter().flatten().filter_map(|text| text.to_str())
}
