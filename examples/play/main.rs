//! A game in the terminal against a perfect opponent.
//!
//! `cargo run --release --example play -- [GAME] [HEAP]... [--misere]`

#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use nim_game::{Game, Move, Position, Rest, parse_heap};

fn command() -> Command {
    let game = Arg::new("GAME").default_value("1..=3").value_parser(str::parse::<Game>);
    let heaps = Arg::new("HEAP").num_args(1..).default_value("21").value_parser(parse_heap);
    let misere = Arg::new("misere").long("misere").action(ArgAction::SetTrue);
    Command::new("play")
        .about("Play a take-away game against a perfect opponent. You move first.")
        .arg(game.help("A set (1,3,4), a range, an octal code (0.77), nim, squares or grundy"))
        .arg(heaps.help("The heaps to start with"))
        .arg(misere.help("The player who cannot move wins"))
}

fn main() -> ExitCode {
    let Err(error) = play(&command().get_matches(), io::stdin().lock(), &mut io::stdout()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error}");
    let limit = error.downcast_ref().is_some_and(nim_game::Error::is_limit);
    ExitCode::from(if limit { 1 } else { 2 })
}

fn play(
    args: &ArgMatches,
    input: impl BufRead,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let game: &Game = args.get_one("GAME").expect("GAME has a default");
    let heaps: Vec<u64> = args.get_many("HEAP").expect("HEAP has a default").copied().collect();
    let misere = args.get_flag("misere");
    let start = |heaps: &[u64]| match misere {
        true => game.position(heaps)?.misere(),
        false => game.position(heaps),
    };
    // A game with no misère play is refused before the long work, not after it.
    start(&[])?;
    let mut position = start(&heaps)?;
    let fate = if misere { "wins" } else { "loses" };
    writeln!(out, "Rule: {game}. The player who cannot move {fate}. Type q to quit.")?;
    // Only a rule that never splits a heap can be played in a slice.
    if game.position_in(&mut []).is_err() {
        writeln!(
            out,
            "To split a heap, add the size of one part: `0 3` takes none and splits off 3."
        )?;
    }

    let mut lines = input.split(b'\n');
    let you_are_stuck = loop {
        if position.best_move().is_none() {
            break true;
        }
        prompt(position.heaps(), out)?;
        let line = lines.next().transpose()?.unwrap_or_else(|| b"q".into());
        let line = String::from_utf8_lossy(&line);
        if matches!(line.trim(), "q" | "quit") {
            return Ok(writeln!(out, "\nBye.")?);
        }
        if let Err(error) = make_move(&line, &mut position) {
            writeln!(out, "{error} (rule: {game}). Try again.")?;
            continue;
        }
        let Some(reply) = position.best_move() else {
            break false;
        };
        let (number, heap) = (reply.index() + 1, position.heaps()[reply.index()]);
        position.apply(reply)?;
        writeln!(out, "I play on heap {number}, of {heap}, and leave {}.", reply.rest())?;
    };
    let stuck = if you_are_stuck { "You" } else { "I" };
    let winner = if you_are_stuck == misere { "You" } else { "I" };
    Ok(writeln!(out, "{stuck} cannot move. {winner} win.")?)
}

fn prompt(heaps: &[u64], out: &mut impl Write) -> io::Result<()> {
    if let [heap] = heaps {
        write!(out, "\nStones: {heap}\nHow many do you take? ")?;
    } else {
        write!(out, "\nHeaps:")?;
        (1..).zip(heaps).try_for_each(|(number, heap)| write!(out, "  #{number}: {heap}"))?;
        write!(out, "\nWhich heap, and how many do you take? ")?;
    }
    out.flush()
}

/// Reads `[HEAP] TAKE [PART]`, where the heap is named only if there are several.
fn make_move(line: &str, position: &mut Position<'_>) -> Result<(), Box<dyn Error>> {
    let words = line.split_whitespace().map(|word| parse_heap(word.trim_start_matches('#')));
    let numbers = words.collect::<Result<Vec<u64>, _>>()?;
    let heaps = position.heaps();
    let (number, take, part) = match (heaps.len(), numbers.as_slice()) {
        (1, &[take]) => (1, take, 0),
        (1, &[take, part]) => (1, take, part),
        (1, _) => return Err("type a number, such as 2".into()),
        (_, &[number, take]) => (number, take, 0),
        (_, &[number, take, part]) => (number, take, part),
        _ => return Err("type a heap's number and a number of stones, such as 1 2".into()),
    };
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    let index = index.filter(|&index| index < heaps.len()).ok_or("there is no such heap")?;
    let left = heaps[index].checked_sub(take).and_then(|left| left.checked_sub(part));
    let rest = Rest::two(part, left.ok_or("the heap does not have that many")?);
    Ok(position.apply(Move::new(index, rest))?)
}
