//! A game in progress, and the questions that it answers.

mod change;
#[cfg(feature = "alloc")]
mod searching;
mod start;

use super::evaluator::Evaluator;
use super::listing::Listing;

use super::{HeapStore, Heaps, Move};
use crate::error::Result;
use crate::limits::KeptLimits;
use crate::nimber::Nimber;
use crate::rule::Span;

/// Some heaps, with all that is needed to play them perfectly to the end.
///
/// A move is made on one heap. The player who cannot move loses, or wins in
/// [misère](Self::misere) play.
///
/// | To | Call |
/// |---|---|
/// | know how things stand | [`heaps`](Self::heaps), [`is_over`](Self::is_over), [`can_win`](Self::can_win), [`value`](Self::value) |
/// | read a player's move | [`take`](Self::take), [`Move::split`], [`check`](Self::check) |
/// | choose a move | [`best_move`](Self::best_move), [`random_move`](Self::random_move), [`moves`](Self::moves), [`winning_moves`](Self::winning_moves) |
/// | make one | [`apply`](Self::apply); or [`play`](Self::play) and [`undo`](Self::undo) |
///
/// | Made by | Heaps | Clone |
/// |---|---|---|
/// | [`Game::position`](crate::Game::position) | owned, as `Position<'static>` | yes |
/// | `position_in` | in your slice | with `alloc`; the clone owns its heaps |
/// | `position_array` | in an array, as `Position<'_, [u64; N]>` | yes |
///
/// A clone copies the tables that the position owns, and solves nothing again. To save a game, keep
/// the text of its [`Game`](crate::Game), its heaps and [`is_misere`](Self::is_misere).
///
/// ```
/// # #[cfg(feature = "alloc")] {
/// # use nim_game::Game;
/// let mut position = Game::KAYLES.position([2, 10u64.pow(18)])?;
/// assert!(position.can_win());
/// position.apply(position.winning_move().unwrap())?;
/// assert!(!position.can_win());
/// # }
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<'a, H = Heaps<'a>> {
    heaps: H,
    evaluator: Evaluator<'a>,
    /// For the searches that later questions may need.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    limits: KeptLimits,
}

impl<H: HeapStore> Position<'_, H> {
    /// The heaps. One that is emptied stays as a 0, and the parts of a split stand side by side.
    #[inline(always)]
    pub fn heaps(&self) -> &[u64] {
        self.heaps.heaps()
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        !matches!(self.evaluator, Evaluator::Xor(_))
    }

    /// Whether the player to move has no legal move.
    pub fn is_over(&self) -> bool {
        self.evaluator.first_movable(self.heaps()).is_none()
    }

    /// Whether the player to move wins.
    #[inline(always)]
    pub fn can_win(&self) -> bool {
        self.evaluator.can_win(self.heaps())
    }

    /// The Grundy value of the heaps, which is that of normal play even in a misère position.
    ///
    /// It takes O(1), but for two kinds of position that are played without values: one heap of a
    /// set or a sequence, and misère play of a rule that is no subtraction game. Those tabulate at
    /// each call, under the limits that they were made with.
    ///
    /// # Errors
    /// A limit was reached in that.
    pub fn value(&self) -> Result<Nimber> {
        self.with_values(|tally| tally.total)
    }

    /// A move that leaves the heaps worth `value`. There is one for each value below their own.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    ///
    /// # Example
    /// A sum of heaps with different rules is won by a move that makes their values XOR to 0:
    /// ```
    /// use nim_game::{Game, Nimber};
    ///
    /// let parts = [Game::range(1..=3)?.position_array([9])?, Game::NIM.position_array([6])?];
    /// let total = parts[0].value()? ^ parts[1].value()?;
    /// assert!(!total.is_zero());
    /// let winning = parts[1].move_to_value(parts[1].value()? ^ total)?;
    /// assert_eq!(winning.unwrap().rest().larger(), 1);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn move_to_value(&self, value: Nimber) -> Result<Option<Move>> {
        let heaps = self.heaps();
        self.with_values(|tally| {
            let (guide, change) = (&tally.guide, tally.total ^ value);
            let on = |index: usize| {
                let target = guide.value(heaps[index]) ^ change;
                self.moves_on(index, move |span| guide.first_worth(span, target)).next()
            };
            tally.lowerable(heaps, value).into_iter().chain(0..heaps.len()).find_map(on)
        })
    }

    /// Every legal move, once each, heap by heap. Each is found only when asked for, and `nth`,
    /// `last` and `count` do not go through them.
    ///
    /// ```
    /// let position = nim_game::Game::range(1..=3)?.position_array([2, 10u64.pow(18)])?;
    /// let taken = position.moves().map(|play| position.taken(play).unwrap());
    /// assert!(taken.eq([1, 2, 1, 2, 3]));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.listing()
    }

    /// How many legal moves there are, in O(1) for each heap and each run of moves or octal digit.
    pub fn move_count(&self) -> u128 {
        self.listing().remaining()
    }

    /// The legal move at this place in [`moves`](Self::moves), counted from 0, at the cost of
    /// [`move_count`](Self::move_count).
    pub fn nth_move(&self, place: u128) -> Option<Move> {
        self.listing().skip_to(place)
    }

    /// The legal move that your `random` number picks, for a weaker opponent. `None` once the game
    /// is over.
    ///
    /// It is move number `random % move_count()`, so every move is as likely as any other if your
    /// numbers range far past the count.
    pub fn random_move(&self, random: u64) -> Option<Move> {
        let count = u64::try_from(self.move_count());
        self.nth_move(count.map_or(Some(random), |count| random.checked_rem(count))?.into())
    }

    /// A winning move. `None` if the position is lost, or is won in misère play by having no move.
    ///
    /// It finds the heap in O(log n) among n owned heaps, and in O(n) in a slice or an array or in
    /// misère play of a rule that is no subtraction game. Then it searches the moves of that heap:
    /// in O(1) for a range, and in O(preperiod + period) for each run of moves or octal digit once a
    /// period is proved, however large the heap.
    pub fn winning_move(&self) -> Option<Move> {
        let first = self.can_win().then(|| self.evaluator.promising(self.heaps()))??;
        (first..self.heaps().len()).find_map(|index| self.winning_moves_on(index).next())
    }

    /// Every winning move, once each, heap by heap. Each is found only when asked for.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> + Clone {
        let heaps = if self.can_win() { self.heaps().len() } else { 0 };
        (0..heaps).flat_map(|index| self.winning_moves_on(index))
    }

    /// A winning move if there is one, and any legal move if not. `None` once the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.winning_move().or_else(|| {
            self.moves_on(self.evaluator.first_movable(self.heaps())?, |_| Some(0)).next()
        })
    }

    fn listing(&self) -> Listing<'_> {
        Listing::new(self.evaluator.legal(), self.heaps())
    }

    fn winning_moves_on(&self, index: usize) -> impl Iterator<Item = Move> + Clone {
        self.moves_on(index, move |span| self.evaluator.first_winning(self.heaps(), index, span))
    }

    /// The moves on one heap that `pick` names, by their places in a span.
    fn moves_on(
        &self,
        index: usize,
        pick: impl Fn(Span) -> Option<u64> + Copy,
    ) -> impl Iterator<Item = Move> + Clone {
        let mut options = self.evaluator.legal().options(self.heaps()[index]);
        core::iter::from_fn(move || options.next_where(pick).map(|rest| Move::new(index, rest)))
    }

    /// Without an allocator, every position has its values.
    #[cfg(not(feature = "alloc"))]
    fn with_values<T>(&self, ask: impl FnOnce(&super::tally::Tally) -> T) -> Result<T> {
        let (Evaluator::Xor(tally) | Evaluator::Bouton(tally)) = &self.evaluator;
        Ok(ask(tally))
    }
}
