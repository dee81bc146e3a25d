//! Why one heap wins or loses, in words that need no theory.
//!
//! A heap wins by a move that leaves a losing one, and loses because every move has an answer. The
//! first line has the form of a line of a strategy. Under 1, 3, 4:
//!
//! ```text
//! n = 8 wins: take 1
//! that leaves 7, which loses for the opponent: answer 1 with 4, 3 with 4, 4 with 3
//! whoever moves from 7 gets such an answer, and is in a lost position again
//! ```

use core::fmt::{self, Display, Formatter};

use super::range::RangeAnswer;
use crate::play::{HeapStore, Move, Position};
use crate::rule::Legal;

/// The most answers that are listed.
const MOST_ANSWERS: usize = 20;

/// `heap` is the only heap of `position` that is not empty, or 0 if all are.
pub(super) fn write_reason(
    position: &Position<'_, impl HeapStore>,
    heap: u64,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    write!(f, "n = {heap} {}: ", if position.can_win() { "wins" } else { "loses" })?;
    let Some(play) = position.winning_move() else { return write_answers(position, heap, f) };
    let (left, right) = play.parts();
    if right == 0 {
        write!(f, "take {}\nthat leaves {left}, which loses for the opponent: ", heap - left)?;
        return write_answers(&position.after_move_on_only_heap(play), left, f);
    }
    let then = match left == right && !position.is_misere() {
        true => "then answer each move on one of them with the same move on the other",
        false => "after that, the opponent has no winning move",
    };
    write!(f, "{}\n{then}", MoveInWords(heap, play))
}

/// Writes the answers to the moves on `heap`, none of which wins.
fn write_answers(
    position: &Position<'_, impl HeapStore>,
    heap: u64,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let legal = position.evaluator().legal();
    let end = if position.is_misere() { "every move ends the game" } else { "no move is left" };
    match legal {
        _ if position.is_over() => return f.write_str("no move is left"),
        Legal::Runs(&[moves]) if moves.period().is_some_and(|round| round <= heap) => {
            let (answer, round) = (RangeAnswer(moves), moves.min() + moves.max());
            return write!(
                f,
                "{answer}\nwhatever is taken from {heap}, the other player can make it up to \
                 {round}\nso the heap falls by {round} in each round, down to {}, where {end}",
                heap % round
            );
        }
        _ => {}
    }
    let (mut listed, mut others) = (0, "");
    for play in position.moves() {
        let after = position.after_move_on_only_heap(play);
        // Only a move that ends misère play has no answer. It needs none, as its player has lost.
        let Some(answer) = after.winning_move() else {
            others = "; any other move ends the game";
            // A larger take would end it too, and there may be 10¹⁸ of those.
            if legal.is_subtraction() { break } else { continue }
        };
        if listed == MOST_ANSWERS {
            others = ", and so on";
            break;
        }
        let from = after.heaps()[answer.index()];
        if legal.may_split() {
            let lead = if listed == 0 { "every move has an answer" } else { "" };
            write!(f, "{lead}\nif it leaves {}, {}", Parts(play), MoveInWords(from, answer))?;
        } else {
            let lead = if listed == 0 { "answer" } else { "," };
            write!(f, "{lead} {} with {}", heap - from, from - answer.parts().0)?;
        }
        listed += 1;
    }
    if listed == 0 {
        return f.write_str(end);
    }
    f.write_str(others)?;
    write!(f, "\nwhoever moves from {heap} gets such an answer, and is in a lost position again")
}

/// A move on a heap of this size: `take 2 from the heap of 12 and leave 5 and 5`.
pub(super) struct MoveInWords(pub(super) u64, pub(super) Move);

impl Display for MoveInWords {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (heap, parts) = (self.0, Parts(self.1));
        // A user's rule may leave more stones than there were.
        match self.1.rest().taken_from(heap) {
            Some(take @ 1..) => write!(f, "take {take} from the heap of {heap} and leave {parts}"),
            _ => write!(f, "split the heap of {heap} into {parts}"),
        }
    }
}

/// What a move leaves: `5`, or `2 and 3`.
struct Parts(Move);

impl Display for Parts {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.parts() {
            (left, 0) => write!(f, "{left}"),
            (left, right) => write!(f, "{left} and {right}"),
        }
    }
}
