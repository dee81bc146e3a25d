//! Each question, and the lines that answer it.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use clap::ArgMatches;
use nim_game::{Error, Game, Limits, Meter, Outcomes, Position, Solver, Values};

use crate::Outcome;
use crate::checkpoint::Checkpoint;
use crate::game_arguments::read_heaps;
use crate::plot::{self, Subject};
use crate::progress::Progress;

const NO_PERIOD: &str =
    "this game does not repeat among the heaps below 2^64; ask `values`, `losing` or `move`";

const ONLY_WHO_WINS: &str = "--checkpoint holds Grundy values, and this question needs only who \
     wins, which is far quicker to find: ask it without --checkpoint";

/// Work that nobody waits for: some hundredths of a second.
const A_FEW_STEPS: u64 = if cfg!(test) { 1 << 20 } else { 1 << 23 };

pub struct Question<'a, W> {
    pub game: &'a Game,
    pub solver: Solver<'a>,
    /// The solver's limits, and of those the time and the memory.
    pub limits: Limits<'a>,
    pub time: Duration,
    pub memory: u64,
    pub checkpoint: Option<Checkpoint>,
    /// The question's own arguments.
    pub args: &'a ArgMatches,
    pub progress: &'a Progress,
    /// Values and moves can be free to know, and still too many to print or to draw.
    pub printing: Meter<'a>,
    pub out: &'a mut W,
}

impl<W: Write> Question<'_, W> {
    pub fn answer(&mut self, name: &str) -> Outcome {
        if let (Some(_), Some(part)) = (&self.checkpoint, self.unfit_for_a_checkpoint(name)) {
            return Err(
                format!("--checkpoint holds Grundy values, and cannot go with {part}").into()
            );
        }
        match name {
            "table" => self.table(),
            "period" => self.period(),
            "values" => self.values(),
            "losing" => self.losing(),
            "move" => self.best_move(),
            "moves" => self.moves(),
            "why" => self.why(),
            "plot" => self.plot(),
            _ => self.source(),
        }
    }

    /// The part of the question, if any, that a search for Grundy values does not serve. A search
    /// may know more heaps than were asked for, so it gives no source with an exact bound.
    fn unfit_for_a_checkpoint(&self, name: &str) -> Option<&'static str> {
        match name {
            _ if self.flag("misere") => Some("--misere"),
            _ if self.flag("outcomes") => Some("--outcomes"),
            "table" => Some("`table`"),
            "source" if self.last().is_some() => Some("--to"),
            _ => None,
        }
    }

    fn table(&mut self) -> Outcome {
        let outcomes = self.outcomes()?;
        self.line(outcomes.table(outcomes.last_heap().min(1)..)?)
    }

    fn period(&mut self) -> Outcome {
        if self.flag("misere") {
            // Nim and large sets have no quotient here, but their single heaps still have a period.
            let quotient = match self.solver.misere_quotient() {
                Err(Error::Unsupported { .. }) => None,
                quotient => Some(quotient?),
            };
            let solved = self.outcomes()?;
            match quotient {
                Some(quotient) => self.line(quotient)?,
                None => self.line(solved.period().ok_or(NO_PERIOD)?)?,
            }
            return self.line(solved);
        }
        if self.flag("outcomes") {
            let solved = self.outcomes()?;
            return self.line(format_args!("{}\n{solved}", solved.period().ok_or(NO_PERIOD)?));
        }
        let solved = self.grundy_values(None)?;
        match solved.growth() {
            Some(growth) => self.line(growth)?,
            None => self.line(solved.period().ok_or(NO_PERIOD)?)?,
        }
        self.line(format_args!("{solved:#.12}"))
    }

    fn values(&mut self) -> Outcome {
        let last = self.last().expect("LAST is required");
        let values = self.grundy_values(Some(last))?;
        let heaps = (0..=last).zip(values.iter());
        if !self.flag("b-file") {
            return self.row(heaps.map(|(_, value)| value.get()));
        }
        self.line(format!("# The Grundy values of the game {}", self.game))?;
        for (heap, value) in heaps {
            self.printing.charge_steps(1)?;
            writeln!(self.out, "{heap} {value}")?;
        }
        Ok(())
    }

    fn losing(&mut self) -> Outcome {
        let last = self.last().expect("LAST is required");
        if self.checkpoint.is_some() {
            let values = self.values_for_who_wins(Some(last))?;
            let heaps = values.losing_heaps().take_while(|&heap| heap <= last);
            return self.count_and_list(values.count_losing(..=last)?, heaps);
        }
        let outcomes = self.outcomes()?;
        self.count_and_list(outcomes.count_losing(..)?, outcomes.losing_heaps())
    }

    fn count_and_list(&mut self, count: u64, heaps: impl Iterator<Item = u64>) -> Outcome {
        self.line(count)?;
        if self.flag("list") { self.row(heaps) } else { Ok(()) }
    }

    fn best_move(&mut self) -> Outcome {
        let mut position = self.position()?;
        self.line(if position.can_win() { "win" } else { "lose" })?;
        let Some(winning) = position.winning_move() else { return Ok(()) };
        position.apply(winning)?;
        self.leave(position.heaps())
    }

    fn moves(&mut self) -> Outcome {
        let position = self.position()?;
        let mut after = position.branch()?;
        for play in position.moves() {
            let played = after.play(play)?;
            self.leave(after.heaps())?;
            after.undo(played)?;
        }
        Ok(())
    }

    fn why(&mut self) -> Outcome {
        if self.args.contains_id("HEAP") {
            self.explain(self.position()?.explain()?)
        } else if self.checkpoint.is_some() {
            self.explain(self.values_for_who_wins(None)?.explain())
        } else {
            self.explain(self.outcomes()?.explain())
        }
    }

    fn explain(&mut self, reason: impl Display) -> Outcome {
        if self.flag("all") { self.line(format_args!("{reason:#}")) } else { self.line(reason) }
    }

    fn plot(&mut self) -> Outcome {
        let (game, last) = (self.game.to_string(), self.last().expect("LAST is required"));
        let svg = if self.flag("outcomes") || self.flag("misere") {
            let (table, solver) = (self.outcomes()?, self.solver_for_a_period());
            let solved = match self.flag("misere") {
                true => solver.solve_misere_outcomes(),
                false => solver.solve_outcomes(),
            };
            plot::svg(&game, Subject::Outcomes(&solved.unwrap_or(table)), last, &mut self.printing)?
        } else {
            let mut table = self.grundy_values(Some(last))?;
            if table.last_heap() < u64::MAX {
                table = self.solver_for_a_period().solve().unwrap_or(table);
            }
            plot::svg(&game, Subject::Values(&table), last, &mut self.printing)?
        };
        self.line(svg.trim_end())
    }

    /// A table with a bound has no period. This looks for one with a few times the steps that the
    /// table took, which finds any that the table shows, and in the memory that it left. Half of the
    /// time that is left is kept for the drawing.
    fn solver_for_a_period(&self) -> Solver<'_> {
        let used = self.progress.used();
        let limits = Limits::DEFAULT
            .with_steps(A_FEW_STEPS + 3 * used.steps())
            .with_time(self.time.saturating_sub(used.time()) / 2)
            .with_memory(self.memory.saturating_sub(used.memory()));
        self.game.with_limits(limits)
    }

    fn source(&mut self) -> Outcome {
        let language = *self.args.get_one("LANGUAGE").expect("LANGUAGE is required");
        let prefix = self.args.get_one("prefix").map_or("", String::as_str);
        // A prefix that is refused should not wait for a long search.
        Game::NIM.solve()?.source_with_prefix(language, prefix)?;
        let source = match self.flag("outcomes") || self.flag("misere") {
            true => self.outcomes()?.source_with_prefix(language, prefix)?,
            false => self.grundy_values(self.last())?.source_with_prefix(language, prefix)?,
        };
        self.line(source.trim_end())
    }

    /// Who wins each heap up to LAST or, with none, every heap.
    fn outcomes(&self) -> Result<Outcomes, Error> {
        match (self.last(), self.flag("misere")) {
            (Some(last), false) => self.solver.outcomes(last),
            (Some(last), true) => self.solver.misere_outcomes(last),
            (None, false) => self.solver.solve_outcomes(),
            (None, true) => self.solver.solve_misere_outcomes(),
        }
    }

    /// The values up to `last` or, with none, of every heap. A checkpoint may have more of them.
    fn grundy_values(&self, last: Option<u64>) -> Outcome<Values> {
        match (&self.checkpoint, last) {
            (None, Some(last)) => Ok(self.solver.values(last)?),
            (None, None) => Ok(self.solver.solve()?),
            (Some(checkpoint), Some(last)) => {
                checkpoint.values(self.game, last, self.limits, self.time)
            }
            (Some(checkpoint), None) => {
                // A search goes on even where no theorem can end it. `solve` soon says if that is so.
                match self.game.with_limits(Limits::DEFAULT.with_steps(1 << 20)).solve() {
                    Err(error @ Error::Unsupported { .. }) => Err(error.into()),
                    _ => checkpoint.values(self.game, u64::MAX, self.limits, self.time),
                }
            }
        }
    }

    /// The values from the checkpoint, for a question that needs only who wins. Unless a move can
    /// split a heap, that can be found without values, and often a hundred times as quickly. So the
    /// question is refused where the values are neither quick to find nor saved already.
    fn values_for_who_wins(&self, last: Option<u64>) -> Outcome<Values> {
        let is_slow = || {
            let brief = self.game.with_limits(self.limits.with_steps(A_FEW_STEPS));
            let values = last.map_or_else(|| brief.solve(), |last| brief.values(last));
            values.is_err_and(|error| error.is_limit())
        };
        match &self.checkpoint {
            Some(checkpoint) if !self.game.may_split() && is_slow() => {
                let saved = checkpoint.load(self.game, self.limits)?.into_values();
                let is_enough = saved.last_heap() >= last.unwrap_or(u64::MAX);
                if is_enough { Ok(saved) } else { Err(ONLY_WHO_WINS.into()) }
            }
            _ => self.grundy_values(last),
        }
    }

    fn position(&self) -> Outcome<Position<'static>> {
        let heaps = read_heaps(self.args)?;
        Ok(if self.flag("misere") {
            self.solver.misere_position(heaps)?
        } else if self.checkpoint.is_some() {
            let last = heaps.iter().copied().max();
            // Only a sum of heaps needs their values.
            let is_sum = heaps.iter().filter(|&&heap| heap > 0).count() > 1;
            let values =
                if is_sum { self.grundy_values(last) } else { self.values_for_who_wins(last) };
            values?.into_position(heaps)?
        } else {
            self.solver.position(heaps)?
        })
    }

    /// Whether the question has this flag, and it is given.
    fn flag(&self, name: &str) -> bool {
        matches!(self.args.try_get_one(name), Ok(Some(true)))
    }

    fn last(&self) -> Option<u64> {
        self.args.try_get_one("LAST").ok().flatten().copied()
    }

    fn line(&mut self, text: impl Display) -> Outcome {
        self.progress.clear();
        Ok(writeln!(self.out, "{text}")?)
    }

    /// Prints `numbers` on one line, with spaces between.
    fn row(&mut self, numbers: impl Iterator<Item = u64>) -> Outcome {
        self.progress.clear();
        let mut space = "";
        for number in numbers {
            self.printing.charge_steps(1)?;
            write!(self.out, "{}{number}", std::mem::replace(&mut space, " "))?;
        }
        Ok(writeln!(self.out)?)
    }

    fn leave(&mut self, heaps: &[u64]) -> Outcome {
        self.progress.clear();
        write!(self.out, "leave ")?;
        self.row(heaps.iter().copied())
    }
}
