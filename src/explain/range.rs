//! The strategy for a range of moves, L to R, in O(1).
//!
//! For every move k, L + R − k is a move too. So the second player can make each round take exactly
//! L + R stones, and only the remainder r = n mod (L + R) matters. For 1 to 3:
//!
//! ```text
//! n mod 4 = 0 loses: answer k with 4 - k
//! n mod 4 = 1 to 3 wins: take n mod 4
//! ```
//!
//! | | The remainders that lose | The rounds end at a heap from which … |
//! |---|---|---|
//! | Normal play | r < L | no move is left |
//! | Misère play | L ≤ r < 2L | every move ends the game |
//!
//! If L + R is past `u64::MAX`, no heap has room for a round, and r is n itself.

use core::fmt::{self, Arguments, Display, Formatter};

use crate::move_range::MoveRange;

/// Writes a line for each span of remainders.
pub(super) fn write_strategy(moves: MoveRange, misere: bool, f: &mut Formatter<'_>) -> fmt::Result {
    let r = Remainder(moves.period());
    // In these, 2L and R + 1 cannot overflow.
    let (min, max) = (u128::from(moves.min()), u128::from(moves.max()));
    let top = r.0.map_or(u64::MAX, |period| period - 1).into();
    let mut line = |r: Remainder, first: u128, last: u128, says: Arguments<'_>| match last.min(top)
    {
        last if last < first => Ok(()),
        last if last == first => write!(f, "\n{r} = {first} {says}"),
        last if last == u64::MAX.into() => write!(f, "\n{r} = {first} or more {says}"),
        last => write!(f, "\n{r} = {first} to {last} {says}"),
    };
    let (heap, round, answer) = (Remainder(None), min + max, RangeAnswer(moves));
    if misere {
        if r.0.is_some() {
            line(r, 0, min - 1, format_args!("wins: take {max}"))?;
            line(r, min, 2 * min - 1, format_args!("loses: {answer}"))?;
            line(r, 2 * min, top, format_args!("wins: take ({r}) - {min}"))?;
        }
        line(heap, 0, min - 1, format_args!("wins: no move is left"))?;
        line(heap, min, 2 * min - 1, format_args!("loses: every move ends the game"))?;
        if r.0.is_none() {
            line(heap, 2 * min, top, format_args!("wins: take n - {min}"))?;
        }
    } else {
        match r.0 {
            Some(_) => line(r, 0, min - 1, format_args!("loses: {answer}"))?,
            None => line(heap, 0, min - 1, format_args!("loses: no move is left"))?,
        }
        // With only one move, its span joins the next.
        let next = if min == max { min } else { max + 1 };
        line(r, min, next - 1, format_args!("wins: take {r}"))?;
        line(r, next, top, format_args!("wins: take {max}"))?;
    }
    match r.0 {
        Some(_) => write!(f, "\na move and its answer take {round} stones, so {r} stays as it was"),
        None => Ok(()),
    }
}

/// `answer k with 4 - k`, or with only one move `answer 7 with 7`.
pub(super) struct RangeAnswer(pub(super) MoveRange);

impl Display for RangeAnswer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (u128::from(self.0.min()), u128::from(self.0.max())) {
            (min, max) if min == max => write!(f, "answer {min} with {min}"),
            (min, max) => write!(f, "answer k with {} - k", min + max),
        }
    }
}

/// `n mod 4`, or with no period `n`.
#[derive(Clone, Copy)]
struct Remainder(Option<u64>);

impl Display for Remainder {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(period) => write!(f, "n mod {period}"),
            None => f.write_str("n"),
        }
    }
}
