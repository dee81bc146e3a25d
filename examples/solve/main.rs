//! Answers a question about any game.
//!
//! `cargo run --release --example solve -- 1,3,4 period`

mod args;
#[path = "../support/game_arguments.rs"]
mod game_arguments;
mod progress;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::ArgMatches;
use game_arguments::{read_game, read_heaps};
use nim_game::{Game, Limits, Meter, Solver};
use progress::Progress;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let matches = args::read(std::env::args_os().collect()).unwrap_or_else(|error| error.exit());
    run(&matches, &mut BufWriter::new(io::stdout().lock()), &mut io::stderr()).into()
}

/// Answers, and returns the exit status.
fn run(matches: &ArgMatches, out: &mut impl Write, err: &mut impl Write) -> u8 {
    let (game, progress) = (read_game(matches, err), Progress::default());
    let result = answer(game, matches, &progress, out).and_then(|()| Ok(out.flush()?));
    progress.clear();
    let Err(error) = result else { return 0 };
    let (status, hint) =
        match (error.downcast_ref::<nim_game::Error>(), error.downcast_ref::<io::Error>()) {
            (_, Some(error)) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            (Some(nim_game::Error::TooLargeToPaste { .. }), _) => (1, ""),
            (Some(error), _) if error.is_limit() => (1, "\n--seconds and --memory set the limits"),
            _ => (2, ""),
        };
    let _ = writeln!(err, "error: {error}{hint}");
    status
}

fn answer(game: &Game, matches: &ArgMatches, progress: &Progress, out: &mut impl Write) -> Outcome {
    let mut limits = Limits::DEFAULT;
    if let Some(&time) = matches.get_one("seconds") {
        limits = limits.with_time(time).with_steps(u64::MAX);
    }
    if let Some(&bytes) = matches.get_one("memory") {
        limits = limits.with_memory(bytes);
    }
    let watcher = |used| progress.show(used);
    let solver = game.with_limits(limits.with_watcher(&watcher));
    // Values and moves can be free to know, and still too many to print.
    let mut printing = Meter::new(limits);

    let (question, args) = matches.subcommand().expect("a question is required");
    let last = || *args.get_one::<u64>("LAST").expect("LAST is required");
    let text = match question {
        "period" => period(solver, args)?,
        "losing" => solver.outcomes(last())?.count_losing(..=last())?.to_string(),
        "table" => solver.outcomes(last())?.table(last().min(1)..)?.to_string(),
        "source" => {
            let language = *args.get_one("LANGUAGE").expect("LANGUAGE is required");
            solver.solve()?.source(language)?.trim_end().to_owned()
        }
        "values" => {
            let values = solver.values(last())?;
            progress.clear();
            write!(out, "{}", values.value(0)?)?;
            for value in values.iter().skip(1) {
                printing.charge_steps(1)?;
                write!(out, " {value}")?;
            }
            String::new()
        }
        "moves" => {
            let position = solver.position(read_heaps(args)?)?;
            let mut after = position.branch()?;
            progress.clear();
            for play in position.moves() {
                printing.charge_steps(position.heaps().len() as u64)?;
                let played = after.play(play)?;
                writeln!(out, "{}", leave(after.heaps()))?;
                after.undo(played)?;
            }
            return Ok(());
        }
        _ => best_move(solver, args)?,
    };
    progress.clear();
    Ok(writeln!(out, "{text}")?)
}

fn period(solver: Solver<'_>, args: &ArgMatches) -> Outcome<String> {
    const NONE: &str =
        "this game does not repeat among the heaps below 2^64; ask `values`, `losing` or `move`";
    if args.get_flag("misere") {
        return Ok(solver.misere_quotient()?.to_string());
    }
    if args.get_flag("outcomes") {
        let solved = solver.solve_outcomes()?;
        return Ok(format!("{}\n{solved}", solved.period().ok_or(NONE)?));
    }
    let solved = solver.solve()?;
    match solved.growth() {
        Some(growth) => Ok(format!("{growth}\n{solved:#}")),
        None => Ok(format!("{}\n{solved:#}", solved.period().ok_or(NONE)?)),
    }
}

fn best_move(solver: Solver<'_>, args: &ArgMatches) -> Outcome<String> {
    let mut position = match args.get_flag("misere") {
        true => solver.misere_position(read_heaps(args)?)?,
        false => solver.position(read_heaps(args)?)?,
    };
    let Some(winning) = position.winning_move() else {
        return Ok(if position.can_win() { "win" } else { "lose" }.to_owned());
    };
    position.apply(winning)?;
    Ok(format!("win\n{}", leave(position.heaps())))
}

fn leave(heaps: &[u64]) -> String {
    heaps.iter().fold(String::from("leave"), |line, heap| line + &format!(" {heap}"))
}
