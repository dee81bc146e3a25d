//! Why the heaps of a table win and lose: the public methods, and the choice of a reason.

use core::fmt::{self, Display, Formatter};

use super::range;
#[cfg(feature = "alloc")]
use super::{replies, theorem};
use crate::rule::{Legal, Rule};
use crate::table::{Outcomes, Table, Values, write_sentence};

impl Outcomes {
    /// Why the heaps win and lose, to print: the rule in words, and then the reason.
    ///
    /// | Game | Reason |
    /// |---|---|
    /// | A range | One argument for all moves, such as `answer k with 4 - k`. |
    /// | A finite set, or powers of two | The strategy: a line for each class of heap. |
    /// | A set whose huge moves make a period of millions, or any other solved game | The theorem that proves it, and the heaps that it rests on. |
    /// | A table with a bound | That it was tabulated, and proves nothing of larger heaps. |
    ///
    /// A strategy is the whole proof, and a person can play from it. A winning class has the take
    /// that leaves a losing heap, and a losing class has the reply to every move. A heap that its
    /// class does not serve has a line of its own, such as `n = 5 wins: take 2`, which counts before
    /// the class's. The lines of a finite set's strategy keep their form in later releases; any other
    /// wording may change.
    ///
    /// With more than 100 classes, moves or such heaps, `{}` prints the start and says so, and `{:#}`
    /// prints all. The work is done in printing. It reads the preperiod and the period about once
    /// for each move, however large the moves are.
    ///
    /// # Example
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// let solved = nim_game::Game::subtraction([1, 4])?.solve_outcomes()?;
    /// assert_eq!(
    ///     solved.explain().to_string(),
    ///     "the player to move loses exactly when n mod 5 is 0 or 2\n\
    ///      n mod 5 = 0 loses: answer 1 with 4, 4 with 1\n\
    ///      n mod 5 = 1 wins: take 1\n\
    ///      n mod 5 = 2 loses: answer 1 with 1, 4 with 1\n\
    ///      n mod 5 = 3 wins: take 1\n\
    ///      n mod 5 = 4 wins: take 4",
    /// );
    /// # }
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn explain(&self) -> impl Display {
        TableExplanation { table: &self.table, rule: &self.rule }
    }
}

impl Values {
    /// Why the heaps win and lose, to print: as [`Outcomes::explain`].
    ///
    /// The classes of heap are those of the outcomes, whose period may be shorter than that of the
    /// values.
    ///
    /// ```
    /// let solved = nim_game::Game::range(1..=3)?.solve()?;
    /// assert!(solved.explain().to_string().contains("n mod 4 = 0 loses: answer k with 4 - k"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn explain(&self) -> impl Display {
        TableExplanation { table: &self.table, rule: &self.rule }
    }
}

struct TableExplanation<'a> {
    table: &'a Table,
    rule: &'a Rule,
}

/// Each part starts its lines with the line break, so the text ends with none.
impl Display for TableExplanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let table = self.table;
        write_sentence(table, f)?;
        self.write_reason(f)?;
        super::write_if_misere(table.is_misere(), f)
    }
}

impl TableExplanation<'_> {
    fn write_reason(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { table, rule } = *self;
        match rule.legal() {
            _ if table.last() < u64::MAX => write!(
                f,
                "\nthis was tabulated up to heap {}, and proves nothing of larger heaps",
                table.last()
            ),
            Legal::Runs(&[moves]) => range::write_strategy(moves, table.is_misere(), f),
            #[cfg(feature = "alloc")]
            _ => match replies::Replies::new(table, rule) {
                // A sequence has more moves than its period needs, which calls for a word.
                Some(replies) if rule.runs().is_none() => {
                    replies.write(f)?;
                    theorem::write_for_sequence(f)
                }
                Some(replies) => replies.write(f),
                None => theorem::write_proof(table, rule, f),
            },
            // Every other rule needs an allocator.
            #[cfg(not(feature = "alloc"))]
            _ => Ok(()),
        }
    }
}
