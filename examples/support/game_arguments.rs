//! The arguments that `solve` and `play` share: a game and its heaps.

use std::ffi::OsString;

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

/// The heaps, unless they look like the parts of one number.
pub fn read_heaps(matches: &ArgMatches) -> Result<Vec<u64>, String> {
    let typed = matches.get_raw("HEAP").into_iter().flatten();
    one_number_each(typed.filter_map(|text| text.to_str()))?;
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
