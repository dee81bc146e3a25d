//! A game in progress: how to start one, and every question and move.

use core::fmt;

use super::board::Board;
use super::evaluator::Evaluator;
use super::finder::Finder;
use super::heaps::{self, HeapStore, Heaps};
use super::moves::{Change, Move, Played};
use super::nim_sum::NimSum;
use super::value_source::ValueSource;
use crate::error::{Error, Result};
use crate::limits::{KeptLimits, Limits, Meter};
use crate::nimber::Nimber;
use crate::rule::Rule;
use crate::table::fixed::{FixedTable, FixedValues};
#[cfg(feature = "alloc")]
use {super::boxed::MaybeOwned, crate::table::Values};

/// Some heaps, with all that is needed to play them perfectly to the end.
///
/// A move is made on one heap. The player who cannot move loses, or wins in
/// [misère](Self::misere) play.
///
/// | To | Call |
/// |---|---|
/// | know how things stand | [`heaps`](Self::heaps), [`is_over`](Self::is_over), [`can_win`](Self::can_win), [`value`](Self::value) |
/// | know why | [`explain`](Self::explain) |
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
/// the text of its [`Game`](crate::Game), its heaps and [`is_misere`](Self::is_misere). A position that
/// is rebuilt from those can [`undo`](Self::undo) the moves that led to it.
///
/// In a long game on n heaps that the position owns, a question finds its heap in O(log n), through
/// a tree of about 10 bytes a heap that is built after some dozens of moves if the memory limit
/// allows. Until then, and in a slice or an array, it goes through the heaps from the first that
/// has a move. A split moves the later heaps up by one place.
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
#[derive(Clone)]
pub struct Position<'a, H = Heaps<'a>> {
    heaps: H,
    evaluator: Evaluator<'a>,
    finder: Finder,
    /// For the solving that later questions and moves may need.
    limits: KeptLimits,
}

impl<'a, H: HeapStore> Position<'a, H> {
    /// Normal play of `rule`, solved as far as `heaps` need.
    ///
    /// It is always inlined, as is all that leads here, so that a few heaps of a constant range
    /// compile to little more than their XOR.
    #[inline(always)]
    pub(crate) fn new(rule: &Rule, heaps: H, limits: Limits<'_>) -> Result<Self> {
        /// Summing this many heaps takes less time than starting a meter's clock.
        const FEW: usize = 16;
        let evaluator = match *rule {
            Rule::Range(range) if heaps.heaps().len() <= FEW => {
                let (source, value) = (ValueSource::Range(range), |heap| range.value(heap));
                Evaluator::NimSum(NimSum::unmetered(source, heaps.heaps(), value))
            }
            _ => Evaluator::solve(rule, heaps.heaps(), 0, &mut Meter::new(limits))?,
        };
        Ok(Self::from_parts(heaps, evaluator, limits))
    }

    fn of_fixed(table: FixedTable<'a>, heaps: H) -> Self {
        let sum = NimSum::unmetered(ValueSource::Fixed(table), heaps.heaps(), |h| table.value(h));
        Self::from_parts(heaps, Evaluator::NimSum(sum), Limits::DEFAULT)
    }

    #[inline]
    fn from_parts(heaps: H, evaluator: Evaluator<'a>, limits: Limits<'_>) -> Self {
        Self { heaps, evaluator, finder: Finder::default(), limits: KeptLimits::of(limits) }
    }

    /// The heaps. One that is emptied stays as a 0, and the parts of a split stand side by side.
    #[inline]
    pub fn heaps(&self) -> &[u64] {
        self.heaps.heaps()
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.evaluator.is_misere()
    }

    /// Whether the player to move has no legal move.
    pub fn is_over(&self) -> bool {
        self.board().first_movable().is_none()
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
        self.nim_sum().map(|values| values.sum)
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
        self.board().move_to_value(value, self.limits)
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
        self.board().moves()
    }

    /// How many legal moves there are. A heap costs O(1) for each run of moves or octal digit,
    /// however large it is.
    pub fn move_count(&self) -> u128 {
        self.board().moves().remaining()
    }

    /// The legal move at this place in [`moves`](Self::moves), counted from 0, at the cost of
    /// [`move_count`](Self::move_count).
    pub fn nth_move(&self, place: u128) -> Option<Move> {
        self.board().moves().skip_to(place)
    }

    /// The legal move that your `random` number picks, for a weaker opponent. `None` once the game
    /// is over.
    ///
    /// It is move number `random % move_count()`, so every move is as likely as any other if your
    /// numbers range far past the count.
    pub fn random_move(&self, random: u64) -> Option<Move> {
        self.nth_move(u128::from(random).checked_rem(self.move_count())?)
    }

    /// A winning move. `None` if the position is lost, or is won in misère play by having no move.
    ///
    /// The Grundy values show which heap to move on; in misère play of a rule that is no subtraction
    /// game, it is the first of [`winning_moves`](Self::winning_moves). The moves of that heap are
    /// searched in O(1) for a range, and in O(preperiod + period) for each run of moves or octal
    /// digit once a period is proved, however large the heap.
    pub fn winning_move(&self) -> Option<Move> {
        self.board().winning_move()
    }

    /// Every winning move, once each, heap by heap. Each is found only when asked for.
    ///
    /// A move may win by raising a heap's value, so this searches each heap in turn. It passes over
    /// the heaps below 63 of a size that it has found to have none.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.board().winning_moves()
    }

    /// A winning move if there is one, and any legal move if not. `None` once the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.board().best_move()
    }

    /// The legal move that takes `stones` from the heap at `index`, and does not split it.
    ///
    /// # Errors
    /// As for [`check`](Self::check).
    ///
    /// # Example
    /// ```
    /// use nim_game::{Error, Game, Illegal};
    ///
    /// let mut position = Game::range(1..=3)?.position_array([21])?;
    /// position.apply(position.take(0, 2)?)?;
    /// assert_eq!(position.heaps(), [19]);
    /// let refused = position.take(0, 4);
    /// assert!(matches!(refused, Err(Error::IllegalMove { reason: Illegal::TooMany, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn take(&self, index: usize, stones: u64) -> Result<Move> {
        self.board().take(index, stones)
    }

    /// The stones that `play` would take. `None` if it names no heap, or leaves more than there are.
    pub fn taken(&self, play: Move) -> Option<u64> {
        play.rest().taken_from(*self.heaps().get(play.index())?)
    }

    /// Whether `play` is legal, which is so exactly if [`moves`](Self::moves) lists it or its
    /// mirror image. It does not ask whether a slice or an array has room for a split.
    ///
    /// # Errors
    /// [`Error::NoSuchHeap`], or [`Error::IllegalMove`] with the reason.
    pub fn check(&self, play: Move) -> Result<()> {
        self.board().check(play).map(drop)
    }

    /// Makes a move, after which it is the other player's turn.
    ///
    /// # Errors
    /// As for [`check`](Self::check). [`Error::StorageTooSmall`] for a split in a slice or an array
    /// that does not end in an empty heap. A limit, in misère play that goes by search. The position
    /// is then unchanged.
    pub fn apply(&mut self, play: Move) -> Result<()> {
        self.play(play).map(drop)
    }

    /// As [`apply`](Self::apply), and gives what it takes to undo the move.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Played, Position};
    ///
    /// struct Match {
    ///     position: Position<'static, [u64; 3]>,
    ///     history: Vec<Played>,
    /// }
    ///
    /// let mut game = Match { position: Game::NIM.position_array([3, 4, 5])?, history: Vec::new() };
    /// let best = game.position.best_move().unwrap();
    /// game.history.push(game.position.play(best)?);
    ///
    /// let last = game.history.pop().unwrap();
    /// game.position.undo(last)?;
    /// assert_eq!(game.position.heaps(), [3, 4, 5]);
    /// game.position.play(last.as_move())?; // Redo.
    /// assert_eq!(game.position.heaps(), [1, 4, 5]);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn play(&mut self, play: Move) -> Result<Played> {
        let played = Played::new(play, self.board().check(play)?);
        let change = Change::of(played);
        heaps::change(&mut self.heaps, change)?;
        match self.evaluator.follow(self.heaps.heaps(), change, self.limits) {
            Ok(()) => self.tell_finder(change),
            Err(error) => return heaps::change(&mut self.heaps, change.reversed()).and(Err(error)),
        }
        Ok(played)
    }

    /// Takes back a move. Undo moves last first: only the heaps that this one left are compared.
    ///
    /// The move need not have been made on this position. If it leads back to a heap that the
    /// position was not solved for, the position is solved again, under the limits that it was made
    /// with.
    ///
    /// # Errors
    /// [`Error::StaleUndo`] if the move cannot have led to these heaps, or a limit was reached.
    /// [`Error::Unsupported`] if the position did not keep the moves that the heap needs, which
    /// happens only to a set with a great many past its heaps: some 65,000 separate runs, or 256
    /// where memory was short or it was made from [`Values`](crate::Values) with a bound. The
    /// position is then unchanged.
    ///
    /// # Example
    /// ```
    /// # #[cfg(feature = "alloc")] {
    /// # use nim_game::Game;
    /// let mut position = Game::KAYLES.position([12])?;
    /// let played = position.play(position.take(0, 1)?)?;
    ///
    /// let mut rebuilt = Game::KAYLES.position(position.heaps())?;
    /// rebuilt.undo(played)?;
    /// assert_eq!(rebuilt.heaps(), [12]);
    /// # }
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn undo(&mut self, played: Played) -> Result<()> {
        let change = Change::of(played).reversed();
        if !change.fits(self.heaps()) {
            return Err(Error::StaleUndo {});
        }
        heaps::change(&mut self.heaps, change)?;
        match self.evaluator.follow_undo(self.heaps.heaps(), played, self.limits) {
            Ok(solved_again) if solved_again => self.finder = Finder::default(),
            Ok(_) => self.tell_finder(change),
            Err(error) => return heaps::change(&mut self.heaps, change.reversed()).and(Err(error)),
        }
        Ok(())
    }

    /// The same heaps in misère play, where the player who cannot move wins.
    ///
    /// A subtraction game needs no more work: Bouton's rule for misère Nim holds for its Grundy
    /// values (Ferguson). Any other rule is solved now, as by
    /// [`Game::misere_position`](crate::Game::misere_position), which saves solving normal play
    /// first.
    ///
    /// # Errors
    /// A limit was reached. Without `alloc`, [`Error::Unsupported`] for a rule that is no subtraction
    /// game.
    pub fn misere(mut self) -> Result<Self> {
        self.evaluator.make_misere(self.heaps.heaps(), self.limits)?;
        self.finder = Finder::default();
        Ok(self)
    }

    /// A copy to try moves on. It borrows the tables of values that a clone would copy.
    ///
    /// # Errors
    /// [`Error::AllocationFailed`].
    #[cfg(feature = "alloc")]
    pub fn branch(&self) -> Result<Position<'_>> {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        let (heaps, evaluator) = (Heaps::copy(self.heaps(), meter)?, self.evaluator.branch(meter)?);
        Ok(Position { heaps, evaluator, finder: Finder::default(), limits: self.limits })
    }

    /// The heaps' Grundy values and their sum, at the cost of [`value`](Self::value).
    pub(crate) fn nim_sum(&self) -> Result<NimSum<'_>> {
        self.evaluator.to_nim_sum(self.heaps(), self.limits)
    }

    pub(crate) fn evaluator(&self) -> &Evaluator<'_> {
        &self.evaluator
    }

    fn board(&self) -> Board<'_> {
        Board { heaps: self.heaps(), evaluator: &self.evaluator, finder: &self.finder }
    }

    fn tell_finder(&mut self, change: Change) {
        let tree_limits = self.heaps.allocates().then_some(self.limits);
        self.finder.follow(self.heaps.heaps(), change, &self.evaluator, tree_limits);
    }
}

/// Prints the heaps, and whether play is misère.
impl<H: fmt::Debug> fmt::Debug for Position<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let misere = self.evaluator.is_misere();
        f.debug_struct("Position").field("heaps", &self.heaps).field("misere", &misere).finish()
    }
}

#[cfg(feature = "alloc")]
impl<'a> Position<'a> {
    /// Normal play of a copy of `heaps`.
    #[inline(always)]
    pub(crate) fn owning(rule: &Rule, heaps: &[u64], limits: Limits<'_>) -> Result<Self> {
        match Heaps::few(heaps) {
            Some(few) => Self::new(rule, few, limits),
            None => Self::owning_many(rule, heaps, limits),
        }
    }

    fn owning_many(rule: &Rule, heaps: &[u64], limits: Limits<'_>) -> Result<Self> {
        let meter = &mut Meter::new(limits);
        let copy = Heaps::copy(heaps, meter)?;
        Ok(Self::from_parts(copy, Evaluator::solve(rule, heaps, 0, meter)?, limits))
    }

    /// Misère play of a copy of `heaps`, with no work on normal play that it would not use.
    pub(crate) fn owning_misere(rule: &Rule, heaps: &[u64], limits: Limits) -> Result<Self> {
        let meter = &mut Meter::new(limits);
        let copy = Heaps::copy(heaps, meter)?;
        Ok(Self::from_parts(copy, Evaluator::solve_misere(rule, heaps, 0, meter)?, limits))
    }

    pub(crate) fn borrowing_values(values: &'a Values, heaps: &[u64]) -> Result<Self> {
        Self::of_values(MaybeOwned::Borrowed(values), heaps)
    }

    pub(crate) fn owning_values(values: Values, heaps: &[u64]) -> Result<Self> {
        Self::of_values(MaybeOwned::own(values)?, heaps)
    }

    fn of_values(values: MaybeOwned<'a, Values>, heaps: &[u64]) -> Result<Self> {
        let is_bounded = values.last_heap() < u64::MAX;
        if is_bounded {
            heaps.iter().try_for_each(|&heap| values.table.check(heap))?;
        }
        let source = match values.rule {
            Rule::Range(range) if !is_bounded => ValueSource::Range(range),
            _ => ValueSource::Table(values),
        };
        let meter = &mut Meter::new(Limits::UNLIMITED);
        let evaluator = Evaluator::NimSum(NimSum::new(source, heaps, meter)?);
        Ok(Self::from_parts(Heaps::copy(heaps, meter)?, evaluator, Limits::DEFAULT))
    }
}

impl<const N: usize> FixedValues<N> {
    /// The position with these heaps, played in place, with no allocator. Each split uses up an
    /// empty heap at the end of the slice, so put zeros there as room: a heap of n can come to
    /// need n places, or half as many if every split takes a stone.
    pub fn position_in<'a>(&'a self, heaps: &'a mut [u64]) -> Position<'a> {
        Position::of_fixed(self.table(), Heaps::lent(heaps))
    }

    /// As [`position_in`](Self::position_in), in an array that the position owns.
    pub fn position_array<const LEN: usize>(&self, heaps: [u64; LEN]) -> Position<'_, [u64; LEN]> {
        Position::of_fixed(self.table(), heaps)
    }
}
