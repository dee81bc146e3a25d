//! Submits the three solutions of a game, and one of yours, under 256 MiB and 1 s.
//!
//! `cargo run --release --example judge` judges LeetCode 292. For a variant, add `-- 1,3,4 --misere`.

#[allow(dead_code, reason = "the other examples use the rest")]
#[path = "support/game_arguments.rs"]
mod game_arguments;

use std::alloc::System;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, Command};
use nim_game::{ClosedForm, Dp, FnStrategy, Game, Judge, RollingDp, Strategy};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

/// Your solution: edit it until it is accepted. As it stands it is a table for LeetCode 292, which
/// takes 1.3 GiB and a few seconds.
fn can_win(n: usize) -> bool {
    let mut wins = vec![false; n + 1];
    for i in 1..=n {
        wins[i] = i <= 3 || !wins[i - 1] || !wins[i - 2] || !wins[i - 3];
    }
    wins[n]
}

/// On Linux the judge measures your memory by itself. Elsewhere it needs an allocator that counts.
#[global_allocator]
static COUNTER: PeakMemAlloc<System> = PeakMemAlloc::system();

fn submit_all(game: &Game, misere: bool, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (mut dp, mut rolling) = (Dp::try_from(game)?, RollingDp::try_from(game)?);
    let mut formula = ClosedForm::try_from(game).ok();
    if misere {
        (dp, rolling, formula) = (dp.misere(), rolling.misere(), formula.map(ClosedForm::misere));
    }
    let solved = if misere { game.solve_misere_outcomes()? } else { game.solve_outcomes()? };
    // A range has a formula. The closed form of a set is its solved table.
    let closed_form: &dyn Strategy = match &formula {
        Some(formula) => formula,
        None => &solved,
    };

    let mut judge = Judge::default().with_answers(&solved)?;
    if !cfg!(target_os = "linux") {
        judge = judge
            .with_counting_allocator(|| COUNTER.reset_peak_memory(), || COUNTER.get_peak_memory());
    }
    writeln!(out, "Dp: {}\n", judge.submit(&dp))?;
    writeln!(out, "RollingDp: {}\n", judge.submit(&rolling))?;
    writeln!(out, "ClosedForm: {}\n", judge.submit(closed_form))?;

    let ending = if misere { "loses" } else { "wins" };
    writeln!(out, "The one line, and why, for the game {game} when the last move {ending}:")?;
    writeln!(out, "{}\n", solved.explain())?;

    writeln!(out, "Your turn: edit `can_win` in examples/judge.rs until it is accepted.")?;
    writeln!(out, "Yours: {}", judge.submit(&FnStrategy::new(|n| can_win(n as usize))))?;
    Ok(())
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let game = game_arguments::game(&words)
        .default_value("1..=3")
        .help("What a move may take: a range (2..=5) or a set (1,3,4)");
    let misere =
        Arg::new("misere").long("misere").action(ArgAction::SetTrue).help("The last move loses");
    let matches = Command::new("judge")
        .about("Submits the three solutions of a game, and one of yours, under 256 MiB and 1 s")
        .args([game, misere])
        .get_matches_from(words);

    let game = matches.get_one("GAME").expect("GAME has a default");
    let Err(error) = submit_all(game, matches.get_flag("misere"), &mut io::stdout()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: cannot judge {game}: {error}");
    let is_limit = error.downcast_ref().is_some_and(nim_game::Error::is_limit);
    ExitCode::from(if is_limit { 1 } else { 2 })
}
