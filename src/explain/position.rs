//! Why a position wins: what each heap is worth, what they come to, and the move that follows.
//!
//! A heap is named by its size, never by its index, so the text suits any numbering of the heaps.

use core::fmt::{self, Display, Formatter};

#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::play::nim_sum::NimSum;
use crate::play::{HeapStore, Move, Position};
#[cfg(feature = "alloc")]
use crate::{misere::monoid::QuotientTable, misere::quotient::Element, play::evaluator::Evaluator};

/// The most heaps that get a row each, but for `{:#}`. The others share one.
const MOST_ROWS: usize = 20;

impl<H: HeapStore> Position<'_, H> {
    /// Why the player to move wins or loses, as something that prints: each heap's Grundy value, in
    /// binary too, their XOR, and the move that makes it 0, or that none does.
    ///
    /// In misère play it says what decides: Bouton's rule for a subtraction game, and otherwise a
    /// quotient, with each heap's element, or a search.
    ///
    /// The heaps past the first 20 share a row; `{:#}` prints them all. The text is for people, and
    /// its wording may change.
    ///
    /// # Errors
    /// As for [`value`](Self::value): one heap of a set or a sequence is played without its value,
    /// so working that out may reach a limit, such as [`Error::MemoryLimit`].
    ///
    /// # Example
    /// ```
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
        Explanation::of(self)
    }
}

struct Explanation<'p> {
    heaps: &'p [u64],
    grounds: Grounds<'p>,
    misere: bool,
    can_win: bool,
    is_over: bool,
    winning_move: Option<Move>,
}

/// What decides who wins.
enum Grounds<'p> {
    Values(NimSum<'p>),
    #[cfg(feature = "alloc")]
    Quotient(&'p QuotientTable),
    #[cfg(feature = "alloc")]
    Search,
}

impl<'p> Explanation<'p> {
    fn of(position: &'p Position<'_, impl HeapStore>) -> Result<Self> {
        let grounds = match position.evaluator() {
            #[cfg(feature = "alloc")]
            Evaluator::MisereSum(sum) => sum.quotient().map_or(Grounds::Search, Grounds::Quotient),
            _ => Grounds::Values(position.nim_sum()?),
        };
        Ok(Self {
            heaps: position.heaps(),
            grounds,
            misere: position.is_misere(),
            can_win: position.can_win(),
            is_over: position.is_over(),
            winning_move: position.winning_move(),
        })
    }

    fn by_values(&self, values: &NimSum<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let value = |heap| values.source.value(heap).get();
        let all_bits = self.heaps.iter().fold(0, |bits, &heap| bits | value(heap));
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

        let losing_sum = u64::from(self.misere && all_bits <= 1);
        if self.misere {
            f.write_str(
                "in misère play, Bouton's rule for Nim decides every subtraction game (Ferguson):\n\
                 an XOR of 0 loses while some value is above 1, and an XOR of 1 loses once none is\n",
            )?;
            write!(f, "{} value is above 1 and ", if all_bits > 1 { "some" } else { "no" })?;
        }
        write!(f, "the XOR is {}{losing_sum}, so ", if self.can_win { "not " } else { "" })?;
        let no_escape = match self.misere {
            true => "no move leaves an XOR that loses",
            false => "every move changes the value of one heap, so none leaves the XOR 0",
        };
        self.verdict(no_escape, f)?;
        let Some(play) = self.winning_move else { return Ok(()) };
        let (heap, (left, right)) = (self.heaps[play.index()], play.parts());
        let (before, after) = (value(heap), value(left) ^ value(right));
        write!(f, ": its value goes from {before} to ")?;
        if right > 0 {
            write!(f, "{} XOR {} = ", value(left), value(right))?;
        }
        let sum = values.sum.get() ^ before ^ after;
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
        write!(
            f,
            "the product is {} losing element, so ",
            if self.can_win { "not a" } else { "a" }
        )?;
        let no_escape = "no move leaves a product that loses";
        self.verdict(no_escape, f)?;
        let Some(play) = self.winning_move else { return Ok(()) };
        let (earlier, later) = (&self.heaps[..play.index()], &self.heaps[play.index() + 1..]);
        let others = table.product(product(earlier), product(later));
        let after = table.product(others, product(&[play.parts().0, play.parts().1]));
        write!(f, ": the product becomes {after}, which loses")
    }

    #[cfg(feature = "alloc")]
    fn by_search(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(
            "in misère play, Grundy values do not decide this game: a search of its tree does\n",
        )?;
        self.verdict("every move leaves the opponent a win", f)?;
        if self.winning_move.is_some() {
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
        let (shown, others) = self.heaps.split_at(rows.min(self.heaps.len()));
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
        cells(self.heaps, f)?;
        f.write_str("\n")
    }

    /// Says who wins, and on the next line the winning move, or why there is none. The caller goes on
    /// to say what that move achieves.
    fn verdict(&self, no_escape: &str, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "the player to move {}", if self.can_win { "wins" } else { "loses" })?;
        let Some(play) = self.winning_move else {
            return f.write_str(if self.is_over { "there is no move left" } else { no_escape });
        };
        let (heap, (left, right)) = (self.heaps[play.index()], play.parts());
        // A user's rule may leave more stones than there were.
        match play.rest().taken_from(heap) {
            Some(taken @ 1..) => write!(f, "take {taken} from the heap of {heap} and leave {left}"),
            _ => write!(f, "split the heap of {heap} into {left}"),
        }?;
        if right > 0 { write!(f, " and {right}") } else { Ok(()) }
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.grounds {
            Grounds::Values(values) => self.by_values(values, f),
            #[cfg(feature = "alloc")]
            Grounds::Quotient(table) => self.by_quotient(table, f),
            #[cfg(feature = "alloc")]
            Grounds::Search => self.by_search(f),
        }
    }
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}
