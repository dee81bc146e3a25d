//! Answers a question about any game.
//!
//! `cargo run --release --example solve -- 1,3,4 period`

mod args;
mod progress;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::ArgMatches;
use nim_game::{Game, Limits, Meter, Period};
use progress::Progress;

fn main() -> ExitCode {
    let matches = args::command().get_matches();
    run(&matches, &mut BufWriter::new(io::stdout().lock()), &mut io::stderr()).into()
}

/// Answers, and returns the exit status.
fn run(matches: &ArgMatches, out: &mut impl Write, err: &mut impl Write) -> u8 {
    let progress = Progress::default();
    let result = answer(matches, &progress, out).and_then(|()| Ok(out.flush()?));
    progress.clear();
    let Err(error) = result else { return 0 };
    let (status, hint) =
        match (error.downcast_ref::<nim_game::Error>(), error.downcast_ref::<io::Error>()) {
            (_, Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            (Some(error), _) if error.is_limit() => (1, "\n--seconds and --memory set the limits"),
            _ => (2, ""),
        };
    let _ = writeln!(err, "error: {error}{hint}");
    status
}

fn answer(
    matches: &ArgMatches,
    progress: &Progress,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let mut limits = Limits::DEFAULT;
    if let Some(&time) = matches.get_one("seconds") {
        limits = limits.with_time(time).with_steps(u64::MAX);
    }
    if let Some(&bytes) = matches.get_one("memory") {
        limits = limits.with_memory(bytes);
    }
    let watcher = |used| progress.show(used);
    let game: &Game = matches.get_one("GAME").expect("GAME is required");
    let solver = game.with_limits(limits.with_watcher(&watcher));

    let (question, args) = matches.subcommand().expect("a question is required");
    let last = || *args.get_one::<u64>("LAST").expect("LAST is required");
    let text = match question {
        "period" if args.get_flag("outcomes") => {
            let solved = solver.solve_outcomes()?;
            format!("{}\n{solved}", repeating(solved.period())?)
        }
        "period" => {
            let solved = solver.solve()?;
            format!("{}\n{solved:#}", repeating(solved.period())?)
        }
        "losing" => solver.outcomes(last())?.count_losing(..=last())?.to_string(),
        "values" => {
            // A period makes any number of values free to know, but not to print.
            let mut meter = Meter::new(limits);
            let values = solver.values(last())?;
            progress.clear();
            write!(out, "{}", values.value(0)?)?;
            for value in values.iter().skip(1) {
                meter.charge_steps(1)?;
                write!(out, " {value}")?;
            }
            String::new()
        }
        _ => {
            let heaps: Vec<u64> =
                args.get_many("HEAP").expect("HEAP is required").copied().collect();
            let start = |heaps: &[u64]| match args.get_flag("misere") {
                true => solver.position(heaps)?.misere(),
                false => solver.position(heaps),
            };
            // A game with no misère play is refused before the long work, not after it.
            start(&[])?;
            let mut position = start(&heaps)?;
            let mut text = String::from(if position.can_win() { "win" } else { "lose" });
            if let Some(winning) = position.winning_move() {
                position.apply(winning)?;
                text += "\nleave";
                text.extend(position.heaps().iter().map(|heap| format!(" {heap}")));
            }
            text
        }
    };
    progress.clear();
    Ok(writeln!(out, "{text}")?)
}

fn repeating(period: Option<Period>) -> Result<Period, &'static str> {
    period.ok_or(
        "this game does not repeat among the heaps below 2^64; ask `values`, `losing` or `move`",
    )
}
