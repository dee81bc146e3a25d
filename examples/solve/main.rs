//! Answers a question about any game.
//!
//! `cargo run --release --example solve -- 1,3,4 period`

mod args;
mod checkpoint;
#[path = "../support/game_arguments.rs"]
mod game_arguments;
mod plot;
mod progress;
mod questions;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use checkpoint::Checkpoint;
use clap::ArgMatches;
use nim_game::{Game, Limits, Meter};
use progress::Progress;
use questions::Question;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let matches = args::read(std::env::args_os().collect()).unwrap_or_else(|error| error.exit());
    run(&matches, &mut BufWriter::new(io::stdout().lock()), &mut io::stderr()).into()
}

/// Answers, and returns the exit status.
fn run(matches: &ArgMatches, out: &mut impl Write, err: &mut impl Write) -> u8 {
    let game = matches.get_one("GAME").expect("GAME is required");
    let progress = Progress::default();
    let result = answer(game, matches, &progress, out).and_then(|()| Ok(out.flush()?));
    progress.clear();
    let Err(error) = result else { return 0 };
    let is_source = matches.subcommand_name() == Some("source");
    let (status, hint) =
        match (error.downcast_ref::<nim_game::Error>(), error.downcast_ref::<io::Error>()) {
            (_, Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            (Some(nim_game::Error::TooLargeToPaste { .. }), _) => {
                (1, "\n--outcomes, or a smaller --to, prints less")
            }
            (Some(nim_game::Error::Unsupported { .. }), _) if is_source => {
                (2, "\n--to LAST prints the heaps up to a bound")
            }
            (Some(error), _) if error.is_limit() => (1, "\n--seconds and --memory set the limits"),
            _ => (2, ""),
        };
    let _ = writeln!(err, "error: {error}{hint}");
    status
}

fn answer(game: &Game, matches: &ArgMatches, progress: &Progress, out: &mut impl Write) -> Outcome {
    let time = matches.get_one("seconds").copied();
    let memory = matches.get_one("memory").copied().unwrap_or(1 << 30);
    let mut limits = Limits::DEFAULT.with_memory(memory);
    if let Some(time) = time {
        limits = limits.with_time(time).with_steps(u64::MAX);
    }
    let watcher = |used| progress.show(used);
    let (printing, limits) = (Meter::new(limits), limits.with_watcher(&watcher));
    let time = time.unwrap_or(Duration::from_secs(60));
    let checkpoint = matches.get_one::<PathBuf>("checkpoint").map(|path| Checkpoint::at(path));

    let (name, args) = matches.subcommand().expect("a question is required");
    let solver = game.with_limits(limits);
    Question { game, solver, limits, time, memory, checkpoint, args, progress, printing, out }
        .answer(name)
}
