//! Checking, making and undoing moves.

use super::Position;
use crate::error::{Error, Illegal, Result};
use crate::play::evaluator::Evaluator;
use crate::play::moves::Change;
use crate::play::{HeapStore, Move, Played, heaps};
use crate::rule::Rest;

impl<H: HeapStore> Position<'_, H> {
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
        let left =
            heap.checked_sub(stones).ok_or(Error::IllegalMove { heap, reason: Illegal::TooMany });
        let play = Move::new(index, Rest::one(left?));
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
        self.change(Change::of(played)).map(|()| played)
    }

    /// Takes back a move. Undo moves last first: only the heaps that this one left are compared.
    ///
    /// # Errors
    /// [`Error::StaleUndo`] if the move cannot have led to these heaps. The position is then
    /// unchanged.
    pub fn undo(&mut self, played: Played) -> Result<()> {
        let change = Change::of(played);
        let (left, right) = change.after;
        let stands = match self.heaps().get(change.index..) {
            Some([heap, later @ ..]) => {
                *heap == left && (right == 0 || later.first() == Some(&right))
            }
            _ => false,
        };
        #[cfg(feature = "alloc")]
        let stands = stands && self.covers(change.index, played.heap);
        if !stands || !self.evaluator.legal().allows(played.heap, played.play.rest()) {
            return Err(Error::StaleUndo {});
        }
        self.change(change.reversed())
    }

    /// The same heaps in misère play, where the player who cannot move wins.
    ///
    /// A subtraction game needs no more work (Bouton). Any other rule is solved now, as by
    /// [`Game::misere_position`](crate::Game::misere_position), which saves solving normal play
    /// first.
    ///
    /// # Errors
    /// A limit was reached. Without `alloc`, [`Error::Unsupported`] for a rule that is no subtraction
    /// game.
    pub fn misere(self) -> Result<Self> {
        let evaluator = match self.evaluator {
            Evaluator::Xor(tally) if tally.guide.legal().is_subtraction() => {
                Evaluator::Bouton(tally)
            }
            #[cfg(feature = "alloc")]
            Evaluator::Xor(tally) => {
                Evaluator::misere_of(&tally.guide, self.heaps.heaps(), self.limits.get())?
            }
            #[cfg(not(feature = "alloc"))]
            Evaluator::Xor(_) => {
                return Err(Error::unsupported(
                    "misère play of this rule needs the `alloc` feature",
                ));
            }
            misere => misere,
        };
        Ok(Self { evaluator, ..self })
    }

    fn heap(&self, index: usize) -> Result<u64> {
        let len = self.heaps().len();
        self.heaps().get(index).copied().ok_or(Error::NoSuchHeap { index, len })
    }

    fn change(&mut self, change: Change) -> Result<()> {
        heaps::change(&mut self.heaps, change)?;
        match &mut self.evaluator {
            Evaluator::Xor(tally) | Evaluator::Bouton(tally) => {
                tally.update(change);
                #[cfg(feature = "alloc")]
                if self.heaps.allocates() {
                    tally.update_finder(self.heaps.heaps(), change);
                }
                Ok(())
            }
            #[cfg(feature = "alloc")]
            Evaluator::Misere(misere) => misere
                .update(self.heaps.heaps(), self.limits.get())
                .or_else(|error| heaps::change(&mut self.heaps, change.reversed()).and(Err(error))),
        }
    }
}
