//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use nim_game::{Language, parse_heap};

use crate::game_arguments::{game, heap};

pub fn read(words: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let misere = flag("misere", "The player who cannot move wins: the last move loses");
    let last = heap("LAST").required(true);
    let heaps = heap("HEAP").required(true).num_args(1..).action(ArgAction::Append);
    let language = Arg::new("LANGUAGE").required(true).value_parser(str::parse::<Language>);
    let limit = |name| Arg::new(name).long(name).global(true).allow_negative_numbers(true);
    Command::new("solve")
        .about("Answers a question about a take-away game")
        .override_usage(
            [
                "solve GAME table LAST [--misere]",
                "solve GAME period [--outcomes | --misere]",
                "solve GAME values LAST [--b-file]",
                "solve GAME losing LAST [--misere] [--list]",
                "solve GAME move HEAP... [--misere]",
                "solve GAME moves HEAP...",
                "solve GAME why [HEAP]... [--misere] [--all]",
                "solve GAME plot LAST [--outcomes | --misere] > FILE.svg",
                "solve GAME source LANGUAGE [--to LAST] [--outcomes | --misere] [--prefix NAME]",
            ]
            .join("\n       "),
        )
        .after_help(
            "Numbers may be typed as 1_000_000, 1e18, 10^18 or 2^31-1.\n\
             Exit status: 0 for an answer, 1 for a limit reached, 2 for bad input.",
        )
        .arg(game(&words).required(true))
        .arg(
            limit("seconds")
                .value_parser(seconds)
                .help("Time limit, in place of the step limit [default: 60]"),
        )
        .arg(
            limit("memory")
                .value_parser(bytes)
                .help("Memory limit: bytes, or as in 256MiB [default: 1GiB]"),
        )
        .arg(
            limit("checkpoint")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .help("Go on from the search in FILE, if there is one, and save it there"),
        )
        .subcommand_required(true)
        .subcommand_value_name("QUESTION")
        .subcommand_help_heading("Questions")
        .subcommands([
            Command::new("table")
                .about("Who wins the heaps 1 to LAST, as W and L")
                .arg(last.clone().value_parser(|text: &str| at_most(100_000, "table", text)))
                .arg(&misere),
            Command::new("period")
                .about("The proved period, and the rule in words")
                .arg(flag("outcomes", "Of win and lose, not of Grundy values"))
                .arg(
                    flag("misere", "Of the misère quotient; then which heaps lose")
                        .conflicts_with("outcomes"),
                ),
            Command::new("values")
                .about("The Grundy values of heaps 0 to LAST")
                .arg(&last)
                .arg(flag("b-file", "As an OEIS b-file: a heap and its value on each line")),
            Command::new("losing")
                .about("How many of the heaps 0 to LAST lose")
                .arg(&last)
                .arg(&misere)
                .arg(flag("list", "Then list them")),
            Command::new("move")
                .about("Who wins with these heaps, and a winning move")
                .arg(&heaps)
                .arg(&misere),
            Command::new("moves").about("Every legal move with these heaps").arg(&heaps),
            Command::new("why")
                .about("The reply that wins, or why these heaps win or lose")
                .arg(heaps.required(false))
                .arg(&misere)
                .arg(flag("all", "Every line, however many there are")),
            Command::new("plot")
                .about("An SVG picture of the Grundy values of heaps 0 to LAST")
                .arg(last.value_parser(|text: &str| at_most(100_000_000, "plot", text)))
                .arg(flag("outcomes", "Of who wins, in rows that show a period"))
                .arg(misere.clone().conflicts_with("outcomes")),
            Command::new("source")
                .about("The proved pattern, or a table, as source to paste")
                .arg(language.help("rust, cpp or python"))
                .arg(heap("LAST").long("to").help("Only the heaps up to LAST, which any game has"))
                .arg(flag("outcomes", "Only can_win, which is often far shorter"))
                .arg(misere.conflicts_with("outcomes"))
                .arg(
                    Arg::new("prefix")
                        .long("prefix")
                        .value_name("NAME")
                        .help("Name the functions NAMEgrundy and NAMEcan_win"),
                ),
        ])
        .try_get_matches_from(words)
}

/// The last heap of a table or a plot.
fn at_most(most: u64, what: &str, text: &str) -> Result<u64, String> {
    match parse_heap(text).map_err(|error| error.to_string())? {
        last if last <= most => Ok(last),
        _ => Err(format!("a {what} shows at most {most} heaps")),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    if let Ok(whole) = parse_heap(text) {
        return Ok(Duration::from_secs(whole));
    }
    let seconds = text.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or("write a number of seconds, such as 10 or 0.5")
}

fn bytes(text: &str) -> Result<u64, String> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit: u64 = match text[number.len()..].to_lowercase().as_str() {
        "" | "b" => 1,
        "k" | "kib" => 1 << 10,
        "m" | "mib" => 1 << 20,
        "g" | "gib" => 1 << 30,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        _ => return Err("write a number of bytes, or use a unit such as KiB, MiB or GiB".into()),
    };
    match (parse_heap(number), number.trim().parse::<f64>()) {
        (Ok(whole), _) => Ok(whole.saturating_mul(unit)),
        (_, Ok(part)) if unit > 1 && part >= 0.0 => Ok((part * unit as f64) as u64),
        (Err(error), _) => Err(error.to_string()),
    }
}
