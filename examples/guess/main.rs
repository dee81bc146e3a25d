//! Finds the pattern in a table of Grundy values or outcomes.
//!
//! `./my-brute-force | cargo run --release --example guess -- --first 0 --last 2000 --at 1e18`

#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use nim_game::{Guess, Language, parse_heap};

/// The most input that is read.
const MAX_MIB: u64 = 32;

fn command() -> Command {
    let heap = |name| {
        let heap = Arg::new(name).long(name).value_name("HEAP").allow_negative_numbers(true);
        heap.value_parser(parse_heap)
    };
    Command::new("guess")
        .about("Finds an unproved pattern in a table of Grundy values or outcomes on standard input")
        .after_help(format!(
            "The table is two columns, of heap and value; or more, under a heading that names them; or\n\
             labelled, as in sg[2] = 1. It may have W and L, or true and false, in place of values.\n\
             A list with no heaps in it needs --first. Where it could be read in two ways, as numbers\n\
             on many lines can, it needs --last too. 2,000 heaps are enough for the usual games, and\n\
             the most is {} heaps or {MAX_MIB} MiB. A HEAP may be typed as 1e18 or 10^18.\n\
             Exit status: 0 for a guess, 1 for no pattern or a limit reached, 2 for bad input.",
            Guess::MAX_HEAPS,
        ))
        .arg(heap("at").action(ArgAction::Append).help("Print this heap's value, or its W or L"))
        .arg(heap("first").help("The heap that the table starts at"))
        .arg(heap("last").help("The heap that the table ends at"))
        .arg(
            Arg::new("source")
                .long("source")
                .value_name("LANGUAGE")
                .value_parser(str::parse::<Language>)
                .conflicts_with("at")
                .help("Print the guess as source to paste: rust, cpp or python"),
        )
        .arg(
            Arg::new("prefix")
                .long("prefix")
                .value_name("NAME")
                .requires("source")
                .help("Call the functions of the source NAMEgrundy and NAMEcan_win"),
        )
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    run(&matches, io::stdin().lock(), &mut io::stdout().lock(), &mut io::stderr()).into()
}

/// Answers, and returns the exit status.
fn run(matches: &ArgMatches, input: impl Read, out: &mut impl Write, err: &mut impl Write) -> u8 {
    use nim_game::Error::{NoPattern, TooLargeToPaste, ValueOverflow};

    let (status, text) = match answer(matches, input) {
        Ok(text) => (0, text),
        Err(error) => match error.downcast_ref() {
            Some(NoPattern { .. }) => {
                let _ = writeln!(err, "{error}; a longer table may show one");
                (1, "no pattern\n".into())
            }
            cause => {
                let _ = writeln!(err, "error: {}", with_flags(&error.to_string()));
                let too_large =
                    matches!(cause, Some(TooLargeToPaste { .. } | ValueOverflow { .. }));
                return if too_large || cause.is_some_and(|cause| cause.is_limit()) {
                    1
                } else {
                    2
                };
            }
        },
    };
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(err, "error: {error}");
            2
        }
        _ => status,
    }
}

/// `message`, with the flag beside each end of the table that it asks for.
fn with_flags(message: &str) -> String {
    let message = message.replace("its first heap", "its first heap (--first)");
    message.replace("its last heap", "its last heap (--last)")
}

fn answer(matches: &ArgMatches, input: impl Read) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    if input.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)? as u64 > MAX_MIB << 20 {
        return Err(format!("the input is longer than {MAX_MIB} MiB; give a shorter table").into());
    }
    let (table, ..) = encoding_rs::UTF_8.decode(&bytes);
    let first = matches.get_one("first").copied();
    let guess = match matches.get_one("last") {
        Some(&last) => Guess::from_text_with_last(first, last, &table)?,
        None => Guess::from_text(first, &table)?,
    };
    if let Some(&language) = matches.get_one("source") {
        let prefix = matches.get_one("prefix").map_or("", String::as_str);
        return Ok(guess.source_with_prefix(language, prefix)?);
    }
    let mut text = format!("{guess}\n");
    for &heap in matches.get_many("at").into_iter().flatten() {
        text += &match guess.has_values() {
            true => format!("value {}\n", guess.value(heap)?),
            false => format!("value {}\n", if guess.can_win(heap)? { 'W' } else { 'L' }),
        };
    }
    Ok(text)
}
