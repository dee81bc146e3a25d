//! A game in progress.

use super::Move;
use super::guide::Guide;
use super::heaps::Heaps;
use crate::{Error, Game, Meter, Nimber, Solver};
#[cfg(feature = "alloc")]
use crate::{Limits, Values, limits::try_copy};

impl Game {
    /// The position with these heaps, solved as far as they need and no further.
    ///
    /// For many positions of one game, solve it once and use [`Values::position`].
    ///
    /// # Errors
    /// As for [`values`](Self::values) of the largest heap.
    #[cfg(feature = "alloc")]
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>, Error> {
        self.solver().position(heaps)
    }

    /// The position with these heaps, played in place. Nim and ranges then need no allocator.
    ///
    /// # Errors
    /// As for [`values`](Self::values) of the largest heap. [`Error::Unsupported`] unless this is a
    /// subtraction game: a slice has no room for a split.
    ///
    /// # Example
    /// ```
    /// let mut heaps = [5, 7, 9];
    /// let mut position = nim_game::Game::NIM.position_in(&mut heaps)?;
    /// position.apply(position.winning_move().unwrap())?;
    /// assert_eq!(heaps, [5, 7, 2]);
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn position_in<'h>(&self, heaps: &'h mut [u64]) -> Result<Position<'h>, Error> {
        self.solver().position_in(heaps)
    }
}

impl Solver<'_> {
    /// As [`Game::position`].
    #[cfg(feature = "alloc")]
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>, Error> {
        let mut meter = Meter::new(self.limits);
        let heaps = try_copy(heaps.as_ref(), &mut meter)?;
        let guide = Guide::new(self, &heaps, &mut meter)?;
        Ok(Position::new(guide, Heaps::Owned(heaps)))
    }

    /// As [`Game::position_in`].
    pub fn position_in<'h>(&self, heaps: &'h mut [u64]) -> Result<Position<'h>, Error> {
        if !self.is_subtraction() {
            return Err(Error::unsupported(
                "a slice has no room for a split, so it takes only ranges, sets and sequences; use `position`",
            ));
        }
        let guide = Guide::new(self, heaps, &mut Meter::new(self.limits))?;
        Ok(Position::new(guide, Heaps::Lent(heaps)))
    }
}

#[cfg(feature = "alloc")]
impl Values {
    /// The position with these heaps, in O(1) a heap.
    ///
    /// # Errors
    /// [`Error::PastTable`] for a heap past [`last_heap`](Self::last_heap).
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'_>, Error> {
        let heaps = try_copy(heaps.as_ref(), &mut Meter::new(Limits::UNLIMITED))?;
        heaps.iter().try_for_each(|&heap| self.table.check(heap))?;
        Ok(Position::new(Guide::of(self), Heaps::Owned(heaps)))
    }
}

/// Some heaps, with all that is needed to play them perfectly to the end.
///
/// A move is made on one heap. The player who cannot move loses, or wins in
/// [misère](Self::misere) play.
///
/// ```
/// # use nim_game::Game;
/// let mut position = Game::KAYLES.position([2, 10u64.pow(18)])?;
/// assert!(position.can_win());
/// position.apply(position.winning_move().unwrap())?;
/// assert!(!position.can_win());
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Debug)]
pub struct Position<'a> {
    guide: Guide<'a>,
    heaps: Heaps<'a>,
    misere: bool,
    /// The XOR of the heaps' values.
    total: Nimber,
    /// How many heaps are worth more than 1.
    large: usize,
}

impl<'a> Position<'a> {
    fn new(guide: Guide<'a>, heaps: Heaps<'a>) -> Self {
        let values = heaps.as_slice().iter().map(|&heap| guide.value(heap));
        let (total, large) = values.fold((Nimber::ZERO, 0), |(total, large), value| {
            (total ^ value, large + count_large(value))
        });
        Self { guide, heaps, misere: false, total, large }
    }

    /// The same heaps in misère play, where the player who cannot move wins.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for octal games, Grundy's game and custom rules. The rule for misère
    /// Nim (Bouton) holds for every subtraction game, but is false for games such as Kayles.
    pub fn misere(mut self) -> Result<Self, Error> {
        if self.guide.known().rule.runs().is_none() {
            return Err(Error::unsupported(
                "misère play needs a range, a set or a sequence: no simple theorem covers rules that may \
                 split a heap, and the rule for misère Nim is false for them",
            ));
        }
        self.misere = true;
        Ok(self)
    }

    /// A copy to try moves on. It shares the tables, so it costs only its heaps.
    ///
    /// # Errors
    /// [`Error::AllocationFailed`].
    #[cfg(feature = "alloc")]
    pub fn branch(&self) -> Result<Position<'_>, Error> {
        let heaps = try_copy(self.heaps(), &mut Meter::new(Limits::UNLIMITED))?;
        Ok(Position { guide: self.guide.share(), heaps: Heaps::Owned(heaps), ..*self })
    }

    /// The heaps. One that is emptied stays as a 0, and the parts of a split stand side by side.
    pub fn heaps(&self) -> &[u64] {
        self.heaps.as_slice()
    }

    /// Whether the player to move wins, in O(1).
    pub fn can_win(&self) -> bool {
        self.total != self.losing_total(self.large)
    }

    /// A winning move. `None` if the position is lost, or is won in misère play by having no move.
    ///
    /// It takes O(1) a heap, and then searches the moves of one heap: in O(1) for a range, and in
    /// O(preperiod + period) a digit for a solved octal game, however large the heap.
    pub fn winning_move(&self) -> Option<Move> {
        // A heap can always be moved to a lower value. Where none must be, one is raised to 1.
        let lowers = |&index: &usize| self.target(index) < self.guide.value(self.heaps()[index]);
        match (0..self.heaps().len()).find(lowers) {
            Some(index) => self.winning_moves_on(index).next(),
            None => self.winning_moves().next(),
        }
    }

    /// Every winning move, once each, heap by heap. Each is found only when asked for.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> + Clone {
        let heaps = if self.can_win() { self.heaps().len() } else { 0 };
        (0..heaps).flat_map(|index| self.winning_moves_on(index))
    }

    /// A winning move if there is one, and any legal move if not. `None` once the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.winning_move().or_else(|| {
            let rule = &self.guide.known().rule;
            let mut heaps = self.heaps().iter().enumerate();
            heaps.find_map(|(index, &heap)| Some(Move::new(index, rule.first_option(heap)?)))
        })
    }

    /// Makes a move, after which it is the other player's turn.
    ///
    /// # Errors
    /// [`Error::NoSuchHeap`] or [`Error::IllegalMove`]. The position is then unchanged.
    pub fn apply(&mut self, play: Move) -> Result<(), Error> {
        let (index, rest, len) = (play.index(), play.rest(), self.heaps().len());
        let &heap = self.heaps().get(index).ok_or(Error::NoSuchHeap { index, len })?;
        if !self.guide.known().rule.allows(heap, rest) {
            return Err(Error::IllegalMove { heap });
        }
        self.heaps.replace(index, rest)?;
        let [old, a, b] = [heap, rest.smaller(), rest.larger()].map(|heap| self.guide.value(heap));
        self.total ^= old ^ a ^ b;
        self.large = self.large - count_large(old) + count_large(a) + count_large(b);
        Ok(())
    }

    /// The total that loses, with `large` heaps worth more than 1 (Bouton; Sprague and Grundy).
    fn losing_total(&self, large: usize) -> Nimber {
        Nimber::new(u64::from(self.misere && large == 0))
    }

    /// The one value that a move on this heap must leave in order to win.
    fn target(&self, index: usize) -> Nimber {
        let value = self.guide.value(self.heaps()[index]);
        self.total ^ value ^ self.losing_total(self.large - count_large(value))
    }

    fn winning_moves_on(&self, index: usize) -> impl Iterator<Item = Move> + Clone {
        let (heap, target) = (self.heaps()[index], self.target(index));
        let mut previous = None;
        core::iter::from_fn(move || {
            let rest = self.guide.next_option(heap, target, previous)?;
            previous = Some(rest);
            Some(Move::new(index, rest))
        })
    }
}

fn count_large(value: Nimber) -> usize {
    usize::from(value.get() > 1)
}
