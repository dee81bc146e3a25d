//! A game in the terminal against the computer.
//!
//! `cargo run --release --example play -- [GAME] [HEAP]... [--misere] [--easy] [--second]`

#[path = "../support/game_arguments.rs"]
mod game_arguments;
mod screen;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use game_arguments::{game, heap, read_heaps};
use nim_game::{Game, Played, Position};

/// The most bytes in a typed line.
const LINE: u64 = 4096;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn read_arguments(words: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    Command::new("play")
        .about("Play a take-away game against the computer")
        .arg(game(&words).default_value("1..=3"))
        .arg(heap("HEAP").num_args(1..).default_value("21").help("The heaps to start with"))
        .arg(flag("misere", "Whoever makes the last move loses"))
        .arg(flag("easy", "The computer moves at random, and not perfectly"))
        .arg(flag("second", "The computer starts"))
        .try_get_matches_from(words)
}

fn main() -> ExitCode {
    let args = read_arguments(std::env::args_os().collect()).unwrap_or_else(|error| error.exit());
    run(&args, io::stdin().lock(), &mut io::stdout(), &mut io::stderr()).into()
}

/// Plays, and returns the exit status.
fn run(args: &ArgMatches, input: impl BufRead, out: &mut impl Write, err: &mut impl Write) -> u8 {
    let Err(error) = play(args, input, out) else { return 0 };
    if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    let _ = writeln!(err, "error: {error}");
    if error.downcast_ref().is_some_and(nim_game::Error::is_limit) { 1 } else { 2 }
}

fn play(args: &ArgMatches, mut input: impl BufRead, out: &mut impl Write) -> Outcome {
    let game: &Game = args.get_one("GAME").expect("GAME has a default");
    let mut position = match args.get_flag("misere") {
        true => game.misere_position(read_heaps(args)?)?,
        false => game.position(read_heaps(args)?)?,
    };
    let rule = position.rule_in_words();
    let one_heap =
        if position.heaps().len() > 1 || game.may_split() { "choose a heap, then " } else { "" };
    writeln!(out, "Rule: {game}. On your turn, {one_heap}{rule}.")?;
    let fate = if position.is_misere() { "loses" } else { "wins" };
    writeln!(out, "Whoever makes the last move {fate}.")?;

    // The moves since your first turn: one of yours, then one of the computer's, and so on.
    let mut history: Vec<Played> = Vec::new();
    let (mut your_turn, mut helped) = (!args.get_flag("second"), false);
    while !position.is_over() {
        if !your_turn {
            let played = reply(&mut position, args.get_flag("easy"), out)?;
            history.extend((!history.is_empty()).then_some(played));
            your_turn = true;
            continue;
        }
        if !std::mem::replace(&mut helped, true) {
            screen::help(game, &position, out)?;
        }
        screen::prompt(position.heaps(), out)?;
        match read_line(&mut input)?.trim().to_lowercase().as_str() {
            "q" | "quit" | "exit" => return Ok(writeln!(out, "\nBye.")?),
            "?" | "help" => helped = false,
            "h" | "hint" => screen::hint(&position, out)?,
            "u" | "undo" if history.is_empty() => writeln!(out, "There is no move to undo.")?,
            "u" | "undo" => {
                let mut last_round = history.drain(history.len() - 2..).rev();
                last_round.try_for_each(|played| position.undo(played))?;
            }
            line => match screen::read_move(line, &position) {
                Ok(play) => {
                    history.push(position.play(play)?);
                    your_turn = false;
                }
                Err(error) => writeln!(out, "{error}.\nYou may {rule}. Try again.")?,
            },
        }
    }
    let stuck = if your_turn { "You" } else { "I" };
    let winner = if your_turn == position.can_win() { "You" } else { "I" };
    Ok(writeln!(out, "{stuck} cannot move. {winner} win.")?)
}

/// Makes the computer's move, in a game that is not over.
fn reply(position: &mut Position<'_>, easy: bool, out: &mut impl Write) -> Outcome<Played> {
    let random = RandomState::new().hash_one(());
    let play = if easy { position.random_move(random) } else { position.best_move() };
    let play = play.ok_or("the game is over")?;
    writeln!(out, "I {}.", screen::in_words(play, position))?;
    Ok(position.play(play)?)
}

/// The end of the input quits.
fn read_line(input: &mut impl BufRead) -> Outcome<String> {
    let mut line = Vec::new();
    match Read::take(input, LINE + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok("quit".into()),
        1..=LINE => Ok(String::from_utf8_lossy(&line).into_owned()),
        _ => Err(format!("a line is longer than {LINE} bytes").into()),
    }
}
