//! Games of any state, answered by a search that remembers.
//!
//! This file has the questions. `search.rs` answers them, and `memo.rs` keeps the answers.

mod memo;
mod search;

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::iter::once;

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use memo::StateMemo;

/// A game whose state is anything: a pair, a cell, a mask, a string, or a heap with the move before.
/// Needs `alloc`.
///
/// The rule is one closure, from a state to its *options*: the states that one move leads to. Both
/// players have the same moves, and the one who cannot move loses. A search answers each question,
/// and remembers the states that it met for the next. Play may be millions of moves long.
///
/// ```
/// use nim_game::StateGame;
///
/// // Fibonacci Nim: take at most twice the last take.
/// let mut game = StateGame::new(|&(stones, most): &(u32, u32)| {
///     (1..=most.min(stones)).map(move |take| (stones - take, 2 * take))
/// });
/// assert!(game.can_win(&(20, 19))? && !game.can_win(&(21, 20))?);
/// assert_eq!(game.winning_move(&(20, 19))?, Some((18, 4)));
/// # Ok::<(), nim_game::Error>(())
/// ```
///
/// The closure may borrow from around it, and must always give a state the same options. What it
/// returns cannot borrow from the state: copy what you need with `move`, or `collect` the options.
/// For one heap that each move makes smaller, a [`Game`](crate::Game) is far faster and leaner.
///
/// # From a line of states to a pattern
/// ```
/// use nim_game::{Guess, StateGame};
///
/// // Take one stone from either heap, or one from both.
/// let mut game = StateGame::new(|&(a, b): &(u32, u32)| {
///     let takes = [(1, 0), (0, 1), (1, 1)].into_iter();
///     takes.filter_map(move |(x, y)| Some((a.checked_sub(x)?, b.checked_sub(y)?)))
/// });
/// let equal_heaps: Vec<bool> = (0..50).map(|n| game.can_win(&(n, n))).collect::<Result<_, _>>()?;
/// let guess = Guess::from_outcomes(0, equal_heaps)?; // Unproved, and it says so.
/// assert!(!guess.can_win(10u64.pow(18))?);
/// # Ok::<(), nim_game::Error>(())
/// ```
///
/// # Errors
/// Every question may give these. Later questions are still answered rightly.
///
/// - [`Error::Cycle`], if the search comes back to a state on its own line of play. Who wins is
///   settled by the first option that loses, so a cycle that does not matter may go unseen.
/// - A [limit](Self::with_limits) was reached, as it must be if play can go on for ever. The search
///   keeps what it had finished, so asking again gets further. Running out of memory drops all.
pub struct StateGame<'w, S, F, const SPLITS: bool = false> {
    rule: F,
    misere: bool,
    limits: Limits<'w>,
    memo: StateMemo<S>,
}

impl<S, F, I> StateGame<'_, S, F>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    /// The game in which one move leads from a state to any of `options(state)`.
    pub fn new(options: F) -> Self {
        Self::with_rule(options)
    }

    /// The same game in misère play, where the player who cannot move wins.
    ///
    /// ```
    /// let mut game = nim_game::StateGame::new(|&n: &u32| n.saturating_sub(3)..n).misere();
    /// assert!(game.can_win(&4)? && !game.can_win(&5)?);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    #[must_use]
    pub fn misere(self) -> Self {
        Self { misere: true, memo: StateMemo::new(), ..self }
    }

    /// Whether the player to move wins from `state`.
    pub fn can_win(&mut self, state: &S) -> Result<bool> {
        let misere = self.misere;
        self.ask(|rule, memo, meter| search::wins(rule, state, misere, memo, meter))
    }

    /// The Grundy value of `state`. It needs every state that play can reach, so it may take far
    /// longer than [`can_win`](Self::can_win).
    ///
    /// # Errors
    /// Also [`Error::Unsupported`] in misère play, which Grundy values do not decide.
    pub fn value(&mut self, state: &S) -> Result<Nimber> {
        if self.misere {
            return Err(Error::unsupported("misère play has no Grundy values; ask who wins"));
        }
        self.ask(|rule, memo, meter| {
            search::value(&mut |state: &S| rule(state).into_iter().map(once), state, memo, meter)
        })
    }

    /// The first option of `state` that loses for the other player. A lost state has none. Nor has a
    /// state with no move, which wins in misère play.
    pub fn winning_move(&mut self, state: &S) -> Result<Option<S>> {
        Ok(self.losing_options(state, 1)?.pop())
    }

    /// Every such option, as the rule lists them.
    pub fn winning_moves(&mut self, state: &S) -> Result<Vec<S>> {
        self.losing_options(state, usize::MAX)
    }

    fn losing_options(&mut self, state: &S, most: usize) -> Result<Vec<S>> {
        let misere = self.misere;
        self.ask(|rule, memo, meter| {
            first_few(rule(state), most, meter, |option, meter| {
                let wins = search::wins(rule, &option, misere, memo, meter)?;
                Ok((!wins).then_some(option))
            })
        })
    }
}

impl<S, F, I> StateGame<'_, S, F, true>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item: IntoIterator<Item = S>>,
{
    /// The game in which a move may leave any number of states, which are then played side by side.
    /// Each option lists them, as an array or a `Vec` does. Such a game has no misère play.
    ///
    /// ```
    /// use nim_game::StateGame;
    ///
    /// // LeetCode 294: turning `++` into `--` cuts a row of n plus signs in two.
    /// let mut game = StateGame::splitting(|&n: &u32| (2..=n).map(move |end| [end - 2, n - end]));
    /// assert_eq!(game.winning_move(&4)?, Some(vec![1, 1]));
    /// // Rows side by side are worth the XOR of their values.
    /// assert!((game.value(&2)? ^ game.value(&3)?).is_zero());
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn splitting(options: F) -> Self {
        Self::with_rule(options)
    }

    /// Whether the player to move wins from `state`.
    pub fn can_win(&mut self, state: &S) -> Result<bool> {
        Ok(self.winning_move(state)?.is_some())
    }

    /// The Grundy value of `state`.
    pub fn value(&mut self, state: &S) -> Result<Nimber> {
        self.ask(|rule, memo, meter| search::value(rule, state, memo, meter))
    }

    /// The states of the first option of `state` that loses for the other player, if one does.
    pub fn winning_move(&mut self, state: &S) -> Result<Option<Vec<S>>> {
        Ok(self.losing_options(state, 1)?.pop())
    }

    /// Every such option, as the rule lists them.
    pub fn winning_moves(&mut self, state: &S) -> Result<Vec<Vec<S>>> {
        self.losing_options(state, usize::MAX)
    }

    fn losing_options(&mut self, state: &S, most: usize) -> Result<Vec<Vec<S>>> {
        self.ask(|rule, memo, meter| {
            first_few(rule(state), most, meter, |option, meter| {
                let mut sum = Nimber::ZERO;
                let parts = first_few(option, usize::MAX, meter, |part, meter| {
                    sum ^= search::value(rule, &part, memo, meter)?;
                    Ok(Some(part))
                })?;
                if sum.is_zero() {
                    return Ok(Some(parts));
                }
                meter.release(parts);
                Ok(None)
            })
        })
    }
}

impl<S, F, const SPLITS: bool> StateGame<'_, S, F, SPLITS> {
    /// The same game, with all that it remembers, under other limits than [`Limits::DEFAULT`].
    ///
    /// Steps and time are for each question, and memory is for all that the game holds. What a state
    /// or a list of options keeps elsewhere, as a `String` or a `Vec` does, is charged by an estimate.
    /// A watcher sees progress in [`Usage::states`](crate::Usage::states).
    #[must_use]
    pub fn with_limits(self, limits: Limits<'_>) -> StateGame<'_, S, F, SPLITS> {
        StateGame { rule: self.rule, misere: self.misere, limits, memo: self.memo }
    }

    fn with_rule(rule: F) -> Self {
        Self { rule, misere: false, limits: Limits::DEFAULT, memo: StateMemo::new() }
    }

    /// Runs one question under the limits.
    #[inline]
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut F, &mut StateMemo<S>, &mut Meter<'_>) -> Result<T>,
    ) -> Result<T>
    where
        S: Eq + Hash,
    {
        let meter = &mut Meter::unstarted(self.limits, self.memo.bytes());
        question(&mut self.rule, &mut self.memo, meter).inspect_err(|error| {
            // A full memo would leave no room for any new question.
            if matches!(error, Error::MemoryLimit { .. } | Error::AllocationFailed { .. }) {
                self.memo = StateMemo::new();
            }
        })
    }
}

/// What `pick` makes of `items`, until it has made `most`. They are a user's, and may never end.
fn first_few<T, U>(
    items: impl IntoIterator<Item = T>,
    most: usize,
    meter: &mut Meter<'_>,
    mut pick: impl FnMut(T, &mut Meter<'_>) -> Result<Option<U>>,
) -> Result<Vec<U>> {
    let mut picked = Vec::new();
    for item in items {
        meter.charge_user_code(search::OPTION_STEPS)?;
        if let Some(item) = pick(item, meter)? {
            meter.push(&mut picked, item)?;
        }
        if picked.len() == most {
            break;
        }
    }
    Ok(picked)
}

impl<S, F, const SPLITS: bool> fmt::Debug for StateGame<'_, S, F, SPLITS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateGame")
            .field("misere", &self.misere)
            .field("states", &self.memo.len())
            .finish_non_exhaustive()
    }
}
