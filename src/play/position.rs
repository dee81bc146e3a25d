//! A game in progress: how to start one, and every question and move.

use core::fmt;

use super::evaluator::Evaluator;
use super::heaps::{self, HeapStore, Heaps};
use super::legal_moves::LegalMoves;
use super::moves::{Change, Move, Played};
use super::nim_sum::NimSum;
use super::value_source::ValueSource;
use crate::error::{Error, Illegal, Result};
use crate::limits::{KeptLimits, Limits, Meter};
use crate::nimber::Nimber;
use crate::rule::{Rest, Rule};
use crate::table::fixed::{FixedTable, FixedValues};
#[cfg(feature = "alloc")]
use {super::value_source::ValuesRef, crate::rule::Shared, crate::table::Values};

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
/// A clone shares the position's tables, and solves nothing again. To save a game, keep the text of
/// its [`Game`](crate::Game), its heaps and [`is_misere`](Self::is_misere). A position that is rebuilt
/// from those can [`undo`](Self::undo) the moves that led to it.
///
/// A question about moves may take a pass over the heaps, and so may a split.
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
    /// No heap before this index has a move. A long game empties its heaps from the front, and
    /// would otherwise pass over all of those at each move.
    start: usize,
    /// For the solving that later questions and moves may need.
    limits: KeptLimits,
}

impl<'a, H: HeapStore> Position<'a, H> {
    /// Normal play of `rule`, solved as far as `heaps` need.
    pub(crate) fn new(rule: &Rule, heaps: H, limits: Limits<'_>) -> Result<Self> {
        let evaluator =
            Evaluator::solve(rule, heaps.heaps(), false, 0, &mut Meter::unstarted(limits, 0))?;
        Ok(Self::from_parts(heaps, evaluator, limits))
    }

    fn of_fixed(table: FixedTable<'a>, heaps: H) -> Self {
        let sum = NimSum::default().with(heaps.heaps(), |heap| table.value(heap));
        Self::from_parts(heaps, Evaluator::Values(ValueSource::Fixed(table), sum), Limits::DEFAULT)
    }

    fn from_parts(heaps: H, evaluator: Evaluator<'a>, limits: Limits<'_>) -> Self {
        Self { heaps, evaluator, start: 0, limits: KeptLimits::of(limits) }
    }

    /// The heaps. One that is emptied stays as a 0, and the parts of a split stand side by side.
    pub fn heaps(&self) -> &[u64] {
        self.heaps.heaps()
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.evaluator.is_misere()
    }

    /// Whether the player to move has no legal move.
    pub fn is_over(&self) -> bool {
        let legal = self.evaluator.legal();
        !self.heaps()[self.start..].iter().any(|&heap| legal.can_move(heap))
    }

    /// Whether the player to move wins.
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
        self.evaluator.values(self.heaps(), self.limits).map(|(_, sum)| sum.xor)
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
        let (source, sum) = self.evaluator.values(self.heaps(), self.limits)?;
        Ok(Evaluator::Values(source, sum.beside(value)).winning_move(self.heaps(), self.start))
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
        self.legal_moves()
    }

    /// How many legal moves there are. A heap costs O(1) for each run of moves or octal digit,
    /// however large it is.
    pub fn move_count(&self) -> u128 {
        self.legal_moves().remaining()
    }

    /// The legal move at this place in [`moves`](Self::moves), counted from 0, at the cost of
    /// [`move_count`](Self::move_count).
    pub fn nth_move(&self, place: u128) -> Option<Move> {
        self.legal_moves().skip_to(place)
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
    /// However large a heap is, its moves are searched in O(1) for a range, and in
    /// O(preperiod + period) for each run of moves or octal digit once a period is proved.
    pub fn winning_move(&self) -> Option<Move> {
        self.evaluator.winning_move(self.heaps(), self.start)
    }

    /// Every winning move, once each, heap by heap. Each is found only when asked for.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.evaluator.winning_moves(self.heaps(), self.start)
    }

    /// A winning move if there is one, and any legal move if not. `None` once the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.winning_move().or_else(|| self.legal_moves().next())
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
        let heap = self.heap(index)?;
        let too_many = Error::IllegalMove { heap, reason: Illegal::TooMany };
        let play = Move::new(index, Rest::one(heap.checked_sub(stones).ok_or(too_many)?));
        self.check(play).map(|()| play)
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
        let (heap, legal) = (self.heap(play.index())?, self.evaluator.legal());
        if legal.allows(heap, play.rest()) {
            return Ok(());
        }
        Err(Error::IllegalMove { heap, reason: legal.objection(heap, play.rest()) })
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
        self.check(play)?;
        let played = Played::new(play, self.heap(play.index())?);
        let (change, limits) = (Change::of(played), self.limits);
        self.make(change, |evaluator, heaps| evaluator.follow(heaps, change, limits))?;
        Ok(played)
    }

    /// Takes back a move. Undo the latest move first: only the heaps that it left are checked.
    ///
    /// The move need not have been made on this position. If it leads back to a heap that the
    /// position was not solved for, the position is solved again, for that heap or twice as far as
    /// before, under the limits that it was made with.
    ///
    /// # Errors
    /// [`Error::StaleUndo`] if the move cannot have led to these heaps, or a limit was reached.
    /// The position is then unchanged.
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
        let (change, limits) = (Change::of(played).reversed(), self.limits);
        if !change.fits(self.heaps()) {
            return Err(Error::StaleUndo {});
        }
        self.make(change, |evaluator, heaps| evaluator.follow_undo(heaps, played, limits))
    }

    /// The same heaps in misère play, where the player who cannot move wins.
    ///
    /// A subtraction game needs no more work. Any other rule is solved now, as by
    /// [`Game::misere_position`](crate::Game::misere_position), which saves solving normal play
    /// first.
    ///
    /// # Errors
    /// A limit was reached. Without `alloc`, [`Error::Unsupported`] for a rule that is no subtraction
    /// game.
    pub fn misere(mut self) -> Result<Self> {
        if self.evaluator.turn_to_misere() {
            return Ok(self);
        }
        #[cfg(not(feature = "alloc"))]
        return Err(Error::unsupported("misère play of this rule needs the `alloc` feature"));
        #[cfg(feature = "alloc")]
        {
            let (rule, meter) = (self.evaluator.rule(), &mut Meter::new(self.limits.get()));
            self.evaluator = Evaluator::solve(&rule, self.heaps(), true, 0, meter)?;
            Ok(self)
        }
    }

    /// A copy to try moves on. Unlike a clone, it keeps its heaps in a vector wherever these are
    /// kept, so it has room for every split.
    ///
    /// # Errors
    /// [`Error::AllocationFailed`].
    #[cfg(feature = "alloc")]
    pub fn branch(&self) -> Result<Position<'_>> {
        let heaps = Heaps::copy(self.heaps(), &mut Meter::unstarted(Limits::UNLIMITED, 0))?;
        let evaluator = self.evaluator.clone();
        Ok(Position { heaps, evaluator, start: self.start, limits: self.limits })
    }

    pub(crate) fn evaluator(&self) -> &Evaluator<'a> {
        &self.evaluator
    }

    /// What `play` leaves, if it is a legal move on the only heap that is not empty.
    ///
    /// Nothing more is solved, so a search knows only what proved its verdict: the answer to every
    /// move from a position that loses. That is enough to explain the verdict.
    pub(crate) fn after_move_on_only_heap(&self, play: Move) -> Position<'a, [u64; 2]> {
        let mut evaluator = self.evaluator.clone();
        evaluator.follow_without_search(Change::of(Played::new(play, self.heaps()[play.index()])));
        Position { heaps: play.parts().into(), evaluator, start: 0, limits: self.limits }
    }

    fn heap(&self, index: usize) -> Result<u64> {
        let heaps = self.heaps();
        heaps.get(index).copied().ok_or(Error::NoSuchHeap { index, len: heaps.len() })
    }

    fn legal_moves(&self) -> LegalMoves<'_> {
        LegalMoves::new(self.evaluator.legal(), self.heaps(), self.start)
    }

    /// Makes `change` to the heaps, and has the evaluator `follow`. On an error, nothing has changed.
    fn make(
        &mut self,
        change: Change,
        follow: impl FnOnce(&mut Evaluator<'a>, &[u64]) -> Result<()>,
    ) -> Result<()> {
        heaps::change(&mut self.heaps, change)?;
        if let Err(error) = follow(&mut self.evaluator, self.heaps.heaps()) {
            return heaps::change(&mut self.heaps, change.reversed()).and(Err(error));
        }
        // Stopping at the change keeps this no dearer than the search for the move.
        let (heaps, legal) = (self.heaps.heaps(), self.evaluator.legal());
        self.start = self.start.min(change.index);
        while self.start < change.index && !legal.can_move(heaps[self.start]) {
            self.start += 1;
        }
        Ok(())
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
    /// Play of a copy of `heaps`. Misère play does no work on normal play that it would not use.
    pub(crate) fn owning(rule: &Rule, heaps: &[u64], misere: bool, limits: Limits) -> Result<Self> {
        let meter = &mut Meter::unstarted(limits, 0);
        let copy = Heaps::copy(heaps, meter)?;
        Ok(Self::from_parts(copy, Evaluator::solve(rule, heaps, misere, 0, meter)?, limits))
    }

    pub(crate) fn borrowing_values(values: &'a Values, heaps: &[u64]) -> Result<Self> {
        Self::of_values(ValuesRef::Borrowed(values), heaps)
    }

    pub(crate) fn owning_values(values: Values, heaps: &[u64]) -> Result<Self> {
        Self::of_values(ValuesRef::Shared(Shared::new(values)), heaps)
    }

    fn of_values(values: ValuesRef<'a>, heaps: &[u64]) -> Result<Self> {
        let is_bounded = values.last_heap() < u64::MAX;
        if is_bounded {
            heaps.iter().try_for_each(|&heap| values.table.check(heap))?;
        }
        let source = match values.rule {
            Rule::Range(range) if !is_bounded => ValueSource::Range(range),
            _ => ValueSource::Table(values),
        };
        let meter = &mut Meter::unstarted(Limits::UNLIMITED, 0);
        let (copy, sum) = (Heaps::copy(heaps, meter)?, source.nim_sum(heaps, meter)?);
        Ok(Self::from_parts(copy, Evaluator::Values(source, sum), Limits::DEFAULT))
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
