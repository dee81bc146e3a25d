//! What the player reads, and how the player types a move.

use std::io::{self, Write};

use nim_game::{Game, Move, Position, parse_heap};

use crate::Outcome;
use crate::game_arguments::one_number_each;

/// The largest heap that is drawn as a row of stones.
const DRAWN: u64 = 36;

pub fn prompt(heaps: &[u64], out: &mut impl Write) -> io::Result<()> {
    let stones = |heap| " o".repeat(if heap <= DRAWN { heap as usize } else { 0 });
    if let &[heap] = heaps {
        write!(out, "\nStones: {heap} {}\nHow many do you take? ", stones(heap))?;
    } else {
        for (number, &heap) in (1..).zip(heaps).filter(|&(_, &heap)| heap > 0) {
            write!(out, "\n#{number}: {heap:>2} {}", stones(heap))?;
        }
        write!(out, "\nWhich heap, and how many do you take? ")?;
    }
    out.flush()
}

/// Shows how to type a move that is legal now, and a split if there is one.
pub fn help(game: &Game, position: &Position<'_>, out: &mut impl Write) -> io::Result<()> {
    let splits = |play: &Move| play.parts().1 > 0;
    let whole = position.moves().next().filter(|play| !splits(play));
    let split = game.may_split().then(|| position.moves().find(splits)).flatten();
    for play in whole.into_iter().chain(split) {
        writeln!(out, "Type `{}` to {}.", as_typed(play, position), in_words(play, position))?;
    }
    writeln!(out, "Or type h for a hint, u to undo, ? for this help, or q to quit.")
}

/// Gives a winning move, if there is one, and the reason.
pub fn hint(position: &Position<'_>, out: &mut impl Write) -> Outcome {
    match position.winning_move() {
        Some(play) => {
            writeln!(out, "Hint: `{}`, to {}.", as_typed(play, position), in_words(play, position))
        }
        None => writeln!(out, "Hint: no move wins against perfect play."),
    }?;
    Ok(writeln!(out, "The reason:\n{}", position.explain()?)?)
}

pub fn in_words(play: Move, position: &Position<'_>) -> String {
    let taken = position.taken(play).unwrap_or(0);
    let from = match position.heaps() {
        [_] => String::new(),
        _ => format!(" from #{}", play.index() + 1),
    };
    match play.parts() {
        (left, 0) => format!("take {taken}{from} and leave {left}"),
        (left, right) => format!("take {taken}{from} and leave {left} and {right}"),
    }
}

fn as_typed(play: Move, position: &Position<'_>) -> String {
    let number = (position.heaps().len() > 1).then_some(play.index() as u64 + 1);
    let left = Some(play.parts()).filter(|&(_, right)| right > 0).map(|(left, _)| left);
    let words = [number, position.taken(play), left].into_iter().flatten();
    words.map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

/// Reads the legal move `[HEAP] TAKE [LEFT]`. The heap is named only if there are several, and LEFT
/// is the left part of a split.
pub fn read_move(line: &str, position: &Position<'_>) -> Outcome<Move> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    one_number_each(words.clone())?;
    let numbers = words.map(|word| parse_heap(word.trim_start_matches('#')));
    let (numbers, heaps) = (numbers.collect::<Result<Vec<u64>, _>>()?, position.heaps());
    let (number, take, left) = match (heaps.len(), numbers.as_slice()) {
        (1, &[take]) => (1, take, 0),
        (1, &[take, left]) => (1, take, left),
        (1, _) => return Err("type a number of stones, or ? for help".into()),
        (_, &[number, take]) => (number, take, 0),
        (_, &[number, take, left]) => (number, take, left),
        _ => return Err("type a heap's number and a number of stones, or ? for help".into()),
    };
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    let index = index.filter(|&index| index < heaps.len()).ok_or("there is no such heap")?;
    let right = heaps[index].checked_sub(take).and_then(|rest| rest.checked_sub(left));
    let play = Move::split(index, left, right.ok_or("the heap does not have that many")?);
    Ok(position.check(play).map(|()| play)?)
}
