//! A perfect opponent for a row of Kayles pins. The game is solved at compile time.

use nim_game::{FixedValues, Move, Position};

/// The pins of a new row.
pub const PINS: u8 = 24;
/// The most rows that they can fall into.
const ROWS: usize = PINS.div_ceil(2) as usize;

static KAYLES: FixedValues<168> = match FixedValues::octal("0.77") {
    Ok(solved) => solved,
    Err(_) => panic!("too small for the proof"),
};

pub struct Table {
    rows: Position<'static, [u64; ROWS]>,
    /// The first pin of each row.
    starts: [u8; ROWS],
}

impl Table {
    pub fn new() -> Self {
        let mut rows = [0; ROWS];
        rows[0] = PINS.into();
        Self { rows: KAYLES.position_array(rows), starts: [0; ROWS] }
    }

    pub fn is_over(&self) -> bool {
        self.rows.is_over()
    }

    /// Knocks down `count` pins from pin `first` on, and says whether that was legal.
    pub fn knock(&mut self, first: u8, count: u8) -> bool {
        let within = |(row, (&start, &len)): (usize, (&u8, &u64))| {
            let left = u64::from(first.checked_sub(start)?);
            Some(Move::split(row, left, len.checked_sub(left + u64::from(count))?))
        };
        let found = self.starts.iter().zip(self.rows.heaps()).enumerate().find_map(within);
        let Some(play) = found.filter(|&play| self.rows.apply(play).is_ok()) else { return false };
        let row = play.index();
        if play.parts().1 > 0 {
            self.starts.copy_within(row + 1..ROWS - 1, row + 2);
            self.starts[row + 1] = first + count;
        } else if first == self.starts[row] {
            self.starts[row] += count;
        }
        true
    }

    /// Makes the opponent's move, and gives its first pin and its count.
    pub fn reply(&mut self) -> Option<(u8, u8)> {
        let best = self.rows.best_move()?;
        let first = self.starts[best.index()] + best.parts().0 as u8;
        let count = self.rows.taken(best)? as u8;
        self.knock(first, count).then_some((first, count))
    }
}
