//! Why a position wins: what each heap is worth, what they come to, and the move that follows.
//!
//! A heap is named by its size, never by its index, so the text suits any numbering of the heaps.

use core::fmt::{self, Display, Formatter};

use super::one_heap::{self, MoveInWords};
use crate::error::Result;
#[cfg(feature = "alloc")]
use crate::misere::{monoid::QuotientTable, quotient::Element};
use crate::play::evaluator::Evaluator;
use crate::play::value_source::ValueSource;
use crate::play::{HeapStore, Move, Position};

/// The most heaps that get a row each, but for `{:#}`. The others share one.
const MOST_ROWS: usize = 20;

impl<H: HeapStore> Position<'_, H> {
    /// Why the player to move wins or loses, as something that prints.
    ///
    /// | Position | Reason |
    /// |---|---|
    /// | One heap, with any number of empty ones | What to take if it wins, and the answers to its first 20 moves if it loses. |
    /// | More heaps | Each heap's Grundy value, in binary too, their XOR, and the move that makes it 0. |
    /// | More heaps, in misère play | Bouton's rule for a subtraction game. Otherwise a quotient, with each heap's element, or a search. |
    ///
    /// The heaps past the first 20 share a row; `{:#}` prints them all. The text is for people, and
    /// its wording may change.
    ///
    /// # Errors
    /// None: the position already knows all that is printed.
    ///
    /// # Example
    /// ```
    /// let position = nim_game::Game::range(1..=3)?.position_array([12])?;
    /// assert!(position.explain()?.to_string().starts_with("n = 12 loses: answer k with 4 - k"));
    ///
    /// let position = nim_game::Game::NIM.position_array([3, 4, 5])?;
    /// let expected = "\
    /// heap  value  binary
    ///    3      3     011
    ///    4      4     100
    ///    5      5     101
    ///  XOR      2     010
    /// the XOR is not 0, so the player to move wins
    /// take 2 from the heap of 3 and leave 1: its value goes from 3 to 1, and the XOR to 0";
    /// assert_eq!(position.explain()?.to_string(), expected);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn explain(&self) -> Result<impl Display> {
        Ok(Explanation(self))
    }
}

struct Explanation<'p, 'a, H>(&'p Position<'a, H>);

impl<H: HeapStore> Display for Explanation<'_, '_, H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut not_empty = self.0.heaps().iter().filter(|&&heap| heap > 0);
        match (not_empty.next(), not_empty.next(), self.0.evaluator()) {
            (heap, None, _) => {
                one_heap::write_reason(self.0, heap.copied().unwrap_or(0), f)?;
                super::write_if_misere(self.0.is_misere(), f)
            }
            (.., Evaluator::Values(source, _)) => self.by_values(source, f),
            #[cfg(feature = "alloc")]
            (.., Evaluator::Quotient(_, product)) => self.by_quotient(&product.table, f),
            #[cfg(feature = "alloc")]
            _ => self.by_search(f),
        }
    }
}

impl<H: HeapStore> Explanation<'_, '_, H> {
    fn by_values(&self, source: &ValueSource<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let (heaps, misere) = (self.0.heaps(), self.0.is_misere());
        let value = |heap| source.value(heap).get();
        let all_bits = heaps.iter().fold(0, |bits, &heap| bits | value(heap));
        let bits = all_bits.max(1).ilog2() as usize + 1;
        let (digits, binary) = (digits(all_bits).max("value".len()), bits.max("binary".len()));
        let xor = |heaps: &[u64]| heaps.iter().fold(0, |sum, &heap| sum ^ value(heap));
        self.table(
            f,
            format_args!("{:>digits$}  {:>binary$}", "value", "binary"),
            "XOR",
            &|heaps, f| {
                let (sum, indent) = (xor(heaps), binary - bits);
                write!(f, "{sum:>digits$}  {:indent$}{sum:0bits$b}", "")
            },
        )?;

        let losing_sum = u64::from(misere && all_bits <= 1);
        if misere {
            f.write_str(
                "in misère play, Bouton's rule for Nim decides every subtraction game (Ferguson):\n\
                 an XOR of 0 loses while some value is above 1, and an XOR of 1 loses once none is\n",
            )?;
            write!(f, "{} value is above 1 and ", if all_bits > 1 { "some" } else { "no" })?;
        }
        write!(f, "the XOR is {}{losing_sum}, so ", if self.0.can_win() { "not " } else { "" })?;
        let no_escape = match misere {
            true => "no move leaves an XOR that loses",
            false => "every move changes the value of one heap, so none leaves the XOR 0",
        };
        let Some(play) = self.verdict(no_escape, f)? else { return Ok(()) };
        let (heap, (left, right)) = (heaps[play.index()], play.parts());
        let (before, after) = (value(heap), value(left) ^ value(right));
        write!(f, ": its value goes from {before} to ")?;
        if right > 0 {
            write!(f, "{} XOR {} = ", value(left), value(right))?;
        }
        let sum = xor(heaps) ^ before ^ after;
        write!(f, "{after}, and the XOR to {sum}")?;
        f.write_str(if sum == 1 { ", with no value above 1" } else { "" })
    }

    #[cfg(feature = "alloc")]
    fn by_quotient(&self, table: &QuotientTable, f: &mut Formatter<'_>) -> fmt::Result {
        let product = |heaps: &[u64]| {
            let times = |product, &heap| table.product(product, table.element(heap));
            heaps.iter().fold(Element::IDENTITY, times)
        };
        self.table(f, format_args!("element"), "product", &|heaps, f| {
            write!(f, "{:>7}", product(heaps))
        })?;
        write!(f, "in misère play, a quotient of order {} decides", table.monoid.order())?;
        match table.last() {
            u64::MAX => f.write_str(", proved for every heap\n")?,
            last => writeln!(f, ", proved for heaps up to {last}")?,
        }
        let article = if self.0.can_win() { "not a" } else { "a" };
        write!(f, "the product is {article} losing element, so ")?;
        let no_escape = "no move leaves a product that loses";
        let Some(play) = self.verdict(no_escape, f)? else { return Ok(()) };
        let heaps = self.0.heaps();
        let (earlier, later) = (&heaps[..play.index()], &heaps[play.index() + 1..]);
        let others = table.product(product(earlier), product(later));
        let after = table.product(others, product(&[play.parts().0, play.parts().1]));
        write!(f, ": the product becomes {after}, which loses")
    }

    #[cfg(feature = "alloc")]
    fn by_search(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(
            "in misère play, Grundy values do not decide this game: a search of its tree does\n",
        )?;
        if self.verdict("every move leaves the opponent a win", f)?.is_some() {
            f.write_str(": after that, every move of the opponent loses")?;
        }
        Ok(())
    }

    /// Writes a heading, a row for each heap, and a last one for all of them. `cells` writes what
    /// some heaps come to together.
    fn table(
        &self,
        f: &mut Formatter<'_>,
        heading: fmt::Arguments<'_>,
        total: &str,
        cells: &dyn Fn(&[u64], &mut Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let rows = if f.alternate() { usize::MAX } else { MOST_ROWS };
        let heaps = self.0.heaps();
        let (shown, others) = heaps.split_at(rows.min(heaps.len()));
        let mut width = shown.iter().map(|&heap| digits(heap)).fold("heap".len(), usize::max);
        width = width.max(total.len());
        if !others.is_empty() {
            width = width.max(digits(others.len() as u64) + " more".len());
        }
        writeln!(f, "{:>width$}  {heading}", "heap")?;
        for &heap in shown {
            write!(f, "{heap:>width$}  ")?;
            cells(&[heap], f)?;
            f.write_str("\n")?;
        }
        if !others.is_empty() {
            write!(f, "{:>1$} more  ", others.len(), width - " more".len())?;
            cells(others, f)?;
            f.write_str("\n")?;
        }
        write!(f, "{total:>width$}  ")?;
        cells(heaps, f)?;
        f.write_str("\n")
    }

    /// Says who wins, and on the next line the winning move, or why there is none. It gives that
    /// move, and the caller goes on to say what it achieves.
    fn verdict(&self, no_escape: &str, f: &mut Formatter<'_>) -> Result<Option<Move>, fmt::Error> {
        let (position, winning_move) = (self.0, self.0.winning_move());
        writeln!(f, "the player to move {}", if position.can_win() { "wins" } else { "loses" })?;
        match winning_move {
            Some(play) => MoveInWords(position.heaps()[play.index()], play).fmt(f)?,
            None if position.is_over() => f.write_str("there is no move left")?,
            None => f.write_str(no_escape)?,
        }
        Ok(winning_move)
    }
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}
