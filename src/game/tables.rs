//! What a table can be turned into: source, a guess, or a position. Each verb only delegates.

use alloc::string::String;

use crate::codegen::{self, Language};
use crate::error::Result;
use crate::guess::Guess;
use crate::play::Position;
use crate::table::{Outcomes, Values};
#[cfg(doc)]
use crate::{error::Error, limits::Limits};

impl Values {
    /// `grundy(n)` and `can_win(n)` as source to paste, for the heaps up to
    /// [`last_heap`](Self::last_heap): see [`Language`]. Needs `alloc`.
    ///
    /// # Errors
    /// [`Error::TooLargeToPaste`] past the [size](Language#size) allowed. For a table with a bound it
    /// gives about how many bytes the source would take. [`Outcomes`] often fit where values do not.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Language};
    ///
    /// let source = Game::subtraction([1, 3, 4])?.solve()?.source(Language::Cpp)?;
    /// assert!(source.contains("return n % 7 != 0 && n % 7 != 2;"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source(&self, language: Language) -> Result<String> {
        self.source_with_prefix(language, "")
    }

    /// As [`source`](Self::source), with `prefix` before the name of each function, so that several
    /// sources can stand in one file. Needs `alloc`.
    ///
    /// # Errors
    /// As for [`source`](Self::source), and [`Error::Rule`] unless `prefix` is ASCII letters, digits
    /// and `_`, with no digit first. It may be empty.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Language};
    ///
    /// let source = Game::KAYLES.solve()?.source_with_prefix(Language::Python, "kayles_")?;
    /// assert!(source.contains("def kayles_grundy(") && source.contains("def kayles_can_win("));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source_with_prefix(&self, language: Language, prefix: &str) -> Result<String> {
        codegen::of_table(&self.table, &self.rule, self, language, prefix)
    }

    /// An unproved pattern for the heaps past this table. It reads the first
    /// [`Guess::MAX_HEAPS`] heaps at most. Needs `alloc`.
    ///
    /// A pattern that fits is then tested on the rule, for a few milliseconds: is the value that it
    /// gives a heap past the table the mex of those that it gives the options? One that fails is
    /// not offered. One that passes is still unproved.
    ///
    /// # A rule of your own
    /// A guess runs none of your code. One from a [`custom`](crate::Game::custom) rule is not tested
    /// past its table. One from a [`sequence`](crate::Game::sequence) is tested on the moves that
    /// were read for the table, the last of which is past it.
    ///
    /// # Errors
    /// [`Error::NoPattern`] if the heaps show none, or only one that the rule refutes. It then
    /// names the heap at which the test failed.
    ///
    /// # Example
    /// The first 2,000 values of "take a factorial" repeat, but only until a move takes 5,040:
    /// ```
    /// use nim_game::{Error, Game, Guess};
    ///
    /// let values = Game::sequence((1..=20).map(|k| (1..=k).product()))?.values(2000)?;
    /// assert!(Guess::from_values(0, values.iter()).is_ok());
    /// assert!(matches!(values.guess(), Err(Error::NoPattern { refuted_at: Some(5050), .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn guess(&self) -> Result<Guess> {
        Guess::of_table(&self.table, &self.rule)
    }

    /// The position with these heaps, in O(1) a heap.
    ///
    /// Making it runs under no limits. What it may have to solve later, in
    /// [`misere`](Position::misere) play or for an [`undo`](Position::undo), runs under
    /// [`Limits::DEFAULT`], whatever limits these values were found under.
    ///
    /// # Errors
    /// [`Error::PastTable`] for a heap past [`last_heap`](Self::last_heap).
    pub fn position(&self, heaps: impl AsRef<[u64]>) -> Result<Position<'_>> {
        Position::borrowing_values(self, heaps.as_ref())
    }

    /// As [`position`](Self::position), for a position that owns these values and borrows nothing.
    pub fn into_position(self, heaps: impl AsRef<[u64]>) -> Result<Position<'static>> {
        Position::owning_values(self, heaps.as_ref())
    }
}

impl Outcomes {
    /// `can_win(n)` as source to paste, for the heaps up to [`last_heap`](Self::last_heap): see
    /// [`Language`]. In misère play its comment says that the last move loses. Needs `alloc`.
    ///
    /// # Errors
    /// As for [`Values::source`].
    ///
    /// # Example
    /// ```
    /// use nim_game::{Game, Language};
    ///
    /// // No period is known for Grundy's game, but few heaps lose.
    /// let source = Game::GRUNDY.outcomes(2000)?.source(Language::Python)?;
    /// assert!(source.contains("assert 0 <= n <= 2000") && source.contains("0, 1, 2, 4, 7, 10, 20"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source(&self, language: Language) -> Result<String> {
        self.source_with_prefix(language, "")
    }

    /// As [`source`](Self::source), with `prefix` before the name of the function. Needs `alloc`.
    ///
    /// # Errors
    /// As for [`Values::source_with_prefix`].
    pub fn source_with_prefix(&self, language: Language, prefix: &str) -> Result<String> {
        codegen::of_table(&self.table, &self.rule, self, language, prefix)
    }

    /// An unproved pattern for the heaps past this table. One from
    /// [misère outcomes](Self::is_misere) says so. Needs `alloc`.
    ///
    /// It is made and tested as by [`Values::guess`]. But outcomes do not tell who wins after a
    /// split, so for a game that splits heaps a guess from its values is tested better.
    ///
    /// # Errors
    /// As for [`Values::guess`].
    pub fn guess(&self) -> Result<Guess> {
        Guess::of_table(&self.table, &self.rule)
    }
}
