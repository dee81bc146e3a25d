//! The verbs: on a game under the default limits, and on a `Solver` under any.

#[cfg(feature = "alloc")]
use super::tabulate;
use crate::pattern::Table;
use crate::rule::{Kind, Rule};
use crate::{Error, Game, Limits, Meter, Outcomes, Values};

impl Game {
    /// The same verbs under other limits, or with a watcher.
    ///
    /// ```
    /// use nim_game::{Error, Game, Limits};
    ///
    /// let unsolved = Game::OFFICERS.with_limits(Limits::DEFAULT.with_steps(1_000_000)).solve();
    /// assert!(matches!(unsolved, Err(Error::StepLimit { reached: 1_000.., .. })));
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
    pub fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.solver().can_win(heap)
    }

    /// Who wins each of the heaps `0..=last`. A period proved on the way ends the work early.
    ///
    /// # Errors
    /// A limit was reached, or a [sequence](Self::sequence) or [custom](Self::custom) rule broke
    /// its contract.
    pub fn outcomes(&self, last: u64) -> Result<Outcomes, Error> {
        self.solver().outcomes(last)
    }

    /// The Grundy values of the heaps `0..=last`. A period proved on the way ends the work early.
    ///
    /// # Errors
    /// As for [`outcomes`](Self::outcomes).
    pub fn values(&self, last: u64) -> Result<Values, Error> {
        self.solver().values(last)
    }

    /// The Grundy value of every heap, through a minimal period that a theorem proves.
    ///
    /// - A range has a closed form.
    /// - A finite set with largest move m repeats once m values in a row do. That takes about
    ///   preperiod + period + m heaps, and the period can be exponential in m.
    /// - An octal game whose last digit is at place k repeats once its values do for
    ///   q ≤ n < 2q + p + k, with q ≥ 1 (Guy and Smith). That takes about 2 × (preperiod + period)
    ///   heaps, and many games have no known period.
    ///
    /// # Errors
    /// A limit was reached; the error says how far the search got. [`Error::Unsupported`] for
    /// sequences, Grundy's game and custom rules, which no such theorem covers.
    pub fn solve(&self) -> Result<Values, Error> {
        self.solver().solve()
    }

    /// Who wins every heap. For a finite set this can be far quicker than [`solve`](Self::solve).
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_outcomes(&self) -> Result<Outcomes, Error> {
        self.solver().solve_outcomes()
    }

    pub(crate) const fn solver(&self) -> Solver<'_> {
        self.with_limits(Limits::DEFAULT)
    }
}

/// A [`Game`] and the [`Limits`] for each question put to it, from [`Game::with_limits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    game: &'a Game,
    pub(crate) limits: Limits<'a>,
}

impl Solver<'_> {
    /// As [`Game::can_win`].
    pub fn can_win(&self, heap: u64) -> Result<bool, Error> {
        self.outcomes(heap)?.can_win(heap)
    }

    /// As [`Game::outcomes`].
    pub fn outcomes(&self, last: u64) -> Result<Outcomes, Error> {
        let (_, table) = self.table(Detail::Outcomes, last, &mut Meter::new(self.limits))?;
        Ok(Outcomes { table })
    }

    /// As [`Game::values`].
    pub fn values(&self, last: u64) -> Result<Values, Error> {
        let (rule, table) = self.table(Detail::Values, last, &mut Meter::new(self.limits))?;
        Ok(Values { table, rule })
    }

    /// As [`Game::solve`].
    pub fn solve(&self) -> Result<Values, Error> {
        self.require_theorem()?;
        self.values(u64::MAX)
    }

    /// As [`Game::solve_outcomes`].
    pub fn solve_outcomes(&self) -> Result<Outcomes, Error> {
        self.require_theorem()?;
        self.outcomes(u64::MAX)
    }

    pub(crate) fn table(
        &self,
        detail: Detail,
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(Rule, Table), Error> {
        if !self.has_theorem() {
            // No period can cut the table short, and it takes a bit or a byte a heap.
            let bits = detail == Detail::Outcomes && self.is_subtraction();
            meter.foresee_memory(if bits { last / 8 } else { last }.saturating_add(1))?;
        }
        let rule = self.game.rule_up_to(last, meter)?;
        let table = match (&rule, detail) {
            (&Rule::Range(range), Detail::Outcomes) => Table::outcomes_of(range, last),
            (&Rule::Range(range), Detail::Values) => Table::values_of(range, last),
            #[cfg(feature = "alloc")]
            (Rule::Set(set), Detail::Outcomes) => tabulate::set_outcomes(set, last, meter)?,
            #[cfg(feature = "alloc")]
            (Rule::Set(set), Detail::Values) => tabulate::set_values(set, last, meter)?,
            #[cfg(feature = "alloc")]
            (Rule::Octal(rule), _) => tabulate::split_values(rule, last, meter)?,
            #[cfg(feature = "alloc")]
            (Rule::Custom(rule), _) => tabulate::custom_values(rule, last, meter)?,
        };
        #[cfg(feature = "alloc")]
        if detail == Detail::Outcomes && !self.is_subtraction() {
            return Ok((rule, tabulate::outcomes_of(&table, meter)?));
        }
        Ok((rule, table))
    }

    pub(crate) fn is_subtraction(&self) -> bool {
        match &self.game.0 {
            Kind::Rule(rule) => rule.runs().is_some(),
            #[cfg(feature = "alloc")]
            Kind::Sequence(_) => true,
        }
    }

    fn has_theorem(&self) -> bool {
        match &self.game.0 {
            #[cfg(feature = "alloc")]
            Kind::Rule(Rule::Octal(rule)) => !rule.is_unequal(),
            _ => self.game.runs().is_some(),
        }
    }

    fn require_theorem(&self) -> Result<(), Error> {
        self.has_theorem().then_some(()).ok_or(Error::unsupported(
            "no theorem proves a period for this kind of rule; tabulate it up to a bound instead",
        ))
    }
}

/// What a table must tell about each heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Outcomes,
    Values,
}
