//! The command line.

use std::time::Duration;

use clap::{Arg, ArgAction, Command};
use nim_game::{Game, parse_heap};

pub fn command() -> Command {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let heap = |name| {
        let heap = Arg::new(name).required(true).allow_negative_numbers(true);
        heap.value_parser(parse_heap)
    };
    let limit = |name| Arg::new(name).long(name).global(true).allow_negative_numbers(true);
    Command::new("solve")
        .about("Answers a question about a take-away game")
        .override_usage(
            "solve GAME period [--outcomes]\n       solve GAME values LAST\n       \
             solve GAME losing LAST\n       solve GAME move HEAP... [--misere]",
        )
        .after_help(
            "Numbers may be typed as 1_000_000, 1e18 or 10^18.\n\
             Exit status: 0 for an answer, 1 for a limit reached, 2 for bad input.",
        )
        .arg(
            Arg::new("GAME")
                .required(true)
                .allow_hyphen_values(true)
                .value_parser(str::parse::<Game>)
                .help(
                    "A set (1,3,4), a range (1..=3), an octal code (0.77), nim, squares or grundy",
                ),
        )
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
        .subcommand_required(true)
        .subcommand_value_name("QUESTION")
        .subcommand_help_heading("Questions")
        .subcommands([
            Command::new("period")
                .about("The proved period, and the rule in words")
                .arg(flag("outcomes", "Of win and lose, not of Grundy values")),
            Command::new("values").about("The Grundy values of heaps 0 to LAST").arg(heap("LAST")),
            Command::new("losing").about("How many of the heaps 0 to LAST lose").arg(heap("LAST")),
            Command::new("move")
                .about("Who wins with these heaps, and a winning move")
                .arg(heap("HEAP").num_args(1..).action(ArgAction::Append))
                .arg(flag("misere", "The player who cannot move wins")),
        ])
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
    Ok(parse_heap(number).map_err(|error| error.to_string())?.saturating_mul(unit))
}
