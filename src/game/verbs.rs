//! Every verb: on a game under the default limits, and on a `Solver` under any.

use super::Game;
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::limits::Limits;
use crate::play::{Heaps, Position};
use crate::rule::{Legal, Rule};
use crate::table::{Outcomes, Table, TableKind, Values};
#[cfg(feature = "alloc")]
use crate::{
    limits::Meter,
    misere::{self, SingleHeaps, quotient::Quotient},
    solve,
};

impl Game {
    /// The same verbs under other limits, or with a watcher.
    ///
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// use nim_game::{Error, Game, Limits};
    ///
    /// let unsolved = Game::OFFICERS.with_limits(Limits::DEFAULT.with_steps(1_000_000)).solve();
    /// assert!(matches!(unsolved, Err(Error::StepLimit { reached: 1_000.., .. })));
    /// # }
    /// ```
    pub const fn with_limits<'a>(&'a self, limits: Limits<'a>) -> Solver<'a> {
        Solver { game: self, limits }
    }

    /// Whether the player to move wins from `heap`.
    ///
    /// It works only until it reaches the heap or proves a period, leaves out the moves larger than
    /// the heap, and needs no Grundy values unless the rule splits heaps. For many heaps, ask
    /// [`outcomes`](Self::outcomes) once.
    ///
    /// # Errors
    /// As for [`outcomes`](Self::outcomes).
    pub fn can_win(&self, heap: u64) -> Result<bool> {
        self.solver().can_win(heap)
    }

    /// Who wins each of the heaps `0..=last`. A period proved on the way ends the work early.
    ///
    /// # Errors
    /// A limit was reached, or a [sequence](Self::sequence) or [custom](Self::custom) rule broke
    /// its contract.
    pub fn outcomes(&self, last: u64) -> Result<Outcomes> {
        self.solver().outcomes(last)
    }

    /// The Grundy values of the heaps `0..=last`. A period proved on the way ends the work early.
    ///
    /// # Errors
    /// As for [`outcomes`](Self::outcomes).
    pub fn values(&self, last: u64) -> Result<Values> {
        self.solver().values(last)
    }

    /// The Grundy value of every heap, through a minimal period that a theorem proves.
    ///
    /// - A range has a closed form.
    /// - A finite set with largest move m repeats once m values in a row do. That takes about
    ///   preperiod + period + m heaps, and the period can be exponential in m. With a few huge moves
    ///   it takes only as long as the table has segments, if it falls into few.
    /// - An all-but game whose last move left out is a repeats with growth once 2a + 1 values in a
    ///   row do (Angela Siegel; Sleator and Slusky).
    /// - A named sequence repeats if its later moves change nothing below 2⁶⁴, as powers of two do.
    /// - An octal game whose last digit is at place k repeats once its values do for
    ///   q ≤ n < 2q + p + k, with q ≥ 1 (Guy and Smith). With few rare values, about preperiod +
    ///   period heaps are enough (Flammenkamp). Many games have no known period.
    ///
    /// # Errors
    /// A limit was reached; the error says how far the search got. [`Error::Unsupported`] for other
    /// sequences, Grundy's game and custom rules, which no such theorem covers.
    pub fn solve(&self) -> Result<Values> {
        self.solver().solve()
    }

    /// Who wins every heap. For a finite set this can be far quicker than [`solve`](Self::solve).
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_outcomes(&self) -> Result<Outcomes> {
        self.solver().solve_outcomes()
    }

    /// Who wins each single heap `0..=last` in misère play, where the player who cannot move wins:
    /// "the last move loses".
    ///
    /// A subtraction game costs what it does in normal play, since its losing heaps are the normal
    /// ones moved up by the least move (Ferguson). For any other rule it costs about as much as a
    /// [`misere_position`](Self::misere_position) of the last heap.
    ///
    /// # Errors
    /// As for [`outcomes`](Self::outcomes).
    ///
    /// # Example
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// let outcomes = nim_game::Game::KAYLES.misere_outcomes(20)?;
    /// assert!(outcomes.losing_heaps().eq([1, 4, 9, 12, 20]));
    /// # }
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn misere_outcomes(&self, last: u64) -> Result<Outcomes> {
        self.solver().misere_outcomes(last)
    }

    /// Who wins every single heap in misère play, with a proved, minimal period.
    ///
    /// # Errors
    /// For a subtraction game, as for [`solve_outcomes`](Self::solve_outcomes). For any other rule,
    /// as for [`misere_quotient`](Self::misere_quotient).
    ///
    /// # Example
    /// ```
    /// let solved = nim_game::Game::range(1..=3)?.solve_misere_outcomes()?;
    /// assert_eq!(solved.to_string(), "the player to move loses exactly when n mod 4 is 1");
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn solve_misere_outcomes(&self) -> Result<Outcomes> {
        self.solver().solve_misere_outcomes()
    }

    /// The position with these heaps, played in place. Nim and ranges then need no allocator.
    ///
    /// Each split uses up an empty heap at the end of the slice, so put zeros there as room.
    ///
    /// # Errors
    /// As for [`values`](Self::values) of the largest heap.
    ///
    /// # Example
    /// ```
    /// let mut heaps = [5, 7, 9];
    /// let mut position = nim_game::Game::NIM.position_in(&mut heaps)?;
    /// position.apply(position.winning_move().unwrap())?;
    /// assert_eq!(heaps, [5, 7, 2]);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn position_in<'h>(&self, heaps: &'h mut [u64]) -> Result<Position<'h>> {
        self.solver().position_in(heaps)
    }

    /// As [`position_in`](Self::position_in), in an array that the position owns.
    pub fn position_array<const N: usize>(
        &self,
        heaps: [u64; N],
    ) -> Result<Position<'static, [u64; N]>> {
        self.solver().position_array(heaps)
    }

    const fn solver(&self) -> Solver<'_> {
        self.with_limits(Limits::DEFAULT)
    }
}

#[cfg(feature = "alloc")]
impl Game {
    /// The position with these heaps, solved as far as they need and no further.
    ///
    /// For many positions of one game, solve it once and use [`Values::position`].
    ///
    /// # Errors
    /// As for [`values`](Self::values) of the largest heap.
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        self.solver().position(heaps)
    }

    /// The position with these heaps in misère play, where the player who cannot move wins.
    ///
    /// A subtraction game costs what it does in normal play (Ferguson). For any other rule, a search
    /// of the game tree and a [quotient](Self::misere_quotient) take turns, and the first to finish
    /// answers. So modest heaps never wait on a quotient, and huge ones need one.
    ///
    /// # Errors
    /// As for [`outcomes`](Self::outcomes).
    ///
    /// # Example
    /// ```
    /// let position = nim_game::Game::KAYLES.misere_position([10u64.pow(18), 25, 9, 4])?;
    /// assert_eq!(position.winning_move().is_some(), position.can_win());
    /// assert!(!nim_game::Game::GRUNDY.misere_position([18])?.can_win());
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn misere_position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        self.solver().misere_position(heaps)
    }

    /// The misère quotient of an octal game, or of a set with moves up to 1,000: checked, and proved
    /// for every heap.
    ///
    /// # Errors
    /// A limit was reached, as it must be where the quotient is infinite. [`Error::Unsupported`] for
    /// any other rule.
    ///
    /// # Example
    /// ```
    /// let quotient = nim_game::Game::KAYLES.misere_quotient()?;
    /// assert_eq!(quotient.to_string(), "preperiod 71, period 12, order 40");
    /// assert!(!quotient.can_win([20]) && quotient.is_losing(quotient.element(20))?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn misere_quotient(&self) -> Result<Quotient> {
        self.solver().misere_quotient()
    }

    /// A search for the Grundy values that has not begun, to run a slice at a time.
    ///
    /// # Errors
    /// None here: [`advance`](crate::Search::advance) does the work.
    pub fn search(&self) -> Result<solve::Search> {
        Ok(solve::Search::new(&self.rule))
    }

    /// The search of this game that [`Search::to_bytes`](crate::Search::to_bytes) saved. It goes on
    /// to the same values and period as one that never stopped.
    ///
    /// # Errors
    /// [`Error::BadCheckpoint`], with the cause, for bytes that are not a whole checkpoint of this game.
    /// A limit, if the values do not fit it, or if testing them and proving a saved period again
    /// reaches it.
    pub fn resume(&self, checkpoint: &[u8]) -> Result<solve::Search> {
        self.solver().resume(checkpoint)
    }
}

/// A [`Game`] and the [`Limits`] for each question put to it, from [`Game::with_limits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    game: &'a Game,
    limits: Limits<'a>,
}

impl Solver<'_> {
    /// As [`Game::can_win`].
    pub fn can_win(&self, heap: u64) -> Result<bool> {
        if self.game.rule.legal().is_subtraction() {
            return self.outcomes(heap)?.can_win(heap);
        }
        // A position of a user's rule works out only the heaps that it reaches.
        self.position_array([heap]).map(|position| position.can_win())
    }

    /// As [`Game::outcomes`].
    pub fn outcomes(&self, last: u64) -> Result<Outcomes> {
        self.table(TableKind::Outcomes, Some(last)).map(|(rule, table)| Outcomes { table, rule })
    }

    /// As [`Game::values`].
    pub fn values(&self, last: u64) -> Result<Values> {
        self.table(TableKind::Values, Some(last)).map(|(rule, table)| Values { table, rule })
    }

    /// As [`Game::solve`].
    pub fn solve(&self) -> Result<Values> {
        self.table(TableKind::Values, None).map(|(rule, table)| Values { table, rule })
    }

    /// As [`Game::solve_outcomes`].
    pub fn solve_outcomes(&self) -> Result<Outcomes> {
        self.table(TableKind::Outcomes, None).map(|(rule, table)| Outcomes { table, rule })
    }

    /// As [`Game::misere_outcomes`].
    pub fn misere_outcomes(&self, last: u64) -> Result<Outcomes> {
        self.misere_table(Some(last))
    }

    /// As [`Game::solve_misere_outcomes`].
    pub fn solve_misere_outcomes(&self) -> Result<Outcomes> {
        self.misere_table(None)
    }

    /// As [`Game::position_in`].
    pub fn position_in<'h>(&self, heaps: &'h mut [u64]) -> Result<Position<'h>> {
        Position::new(&self.game.rule, Heaps::lent(heaps), self.limits)
    }

    /// As [`Game::position_array`].
    pub fn position_array<const N: usize>(
        &self,
        heaps: [u64; N],
    ) -> Result<Position<'static, [u64; N]>> {
        Position::new(&self.game.rule, heaps, self.limits)
    }

    /// The table up to a last heap or, with none, proved for all.
    fn table(&self, kind: TableKind, last: Option<u64>) -> Result<(Rule, Table)> {
        match &self.game.rule {
            &Rule::Range(range) => {
                Ok((Rule::Range(range), Table::of_range(range, kind, last.unwrap_or(u64::MAX))))
            }
            #[cfg(feature = "alloc")]
            rule => solve::table(rule, kind, last, &mut Meter::new(self.limits)),
        }
    }

    /// The misère outcomes up to a last heap or, with none, proved for all.
    fn misere_table(&self, last: Option<u64>) -> Result<Outcomes> {
        #[cfg(feature = "alloc")]
        if !self.game.rule.legal().is_subtraction() {
            let table = misere_by_search(&self.game.rule, last, &mut Meter::new(self.limits))?;
            return Ok(Outcomes { table, rule: self.game.rule.clone() });
        }
        let (rule, table) = self.table(TableKind::Outcomes, last)?;
        let least_move = match rule.legal() {
            Legal::Runs([first, ..]) => Some(first.min()),
            // No move of a sequence has been read, as the heaps are too small for one.
            _ => None,
        };
        Ok(Outcomes { table: table.into_misere(least_move), rule })
    }
}

/// The misère outcomes of a rule that is no subtraction game.
#[cfg(feature = "alloc")]
fn misere_by_search(rule: &Rule, last: Option<u64>, meter: &mut Meter<'_>) -> Result<Table> {
    let bound = last.unwrap_or(u64::MAX);
    let quotient = match last.map(|last| misere::single_heaps(rule, last, meter)).transpose()? {
        Some(SingleHeaps::Bounded(entries)) => return Ok(Table::of_misere_entries(entries, bound)),
        Some(SingleHeaps::Periodic(quotient)) => quotient,
        None => misere::quotient(rule, meter)?,
    };
    Table::of_misere_period(&|heap| quotient.can_win([heap]), quotient.period(), bound, meter)
}

#[cfg(feature = "alloc")]
impl Solver<'_> {
    /// As [`Game::position`].
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        Position::owning(&self.game.rule, heaps.as_ref(), false, self.limits)
    }

    /// As [`Game::misere_position`].
    pub fn misere_position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        Position::owning(&self.game.rule, heaps.as_ref(), true, self.limits)
    }

    /// As [`Game::resume`]. The limits are those for loading; each slice then has its own.
    pub fn resume(&self, checkpoint: &[u8]) -> Result<solve::Search> {
        solve::Search::resume(&self.game.rule, checkpoint, &mut Meter::new(self.limits))
    }

    /// As [`Game::misere_quotient`].
    pub fn misere_quotient(&self) -> Result<Quotient> {
        misere::quotient(&self.game.rule, &mut Meter::new(self.limits))
    }
}
