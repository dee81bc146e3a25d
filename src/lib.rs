//! Nim and other take-away games: who wins, with which move, and the proof.
//!
//! One heap, take 1 to 3, the last stone wins (LeetCode 292):
//!
//! ```
//! assert!(nim_game::can_win_nim(5));
//! assert!(!nim_game::can_win_nim(1_348_820_612));
//! ```
//!
//! A [`Strategy`] answers the same question in one of three ways, and a [`Judge`] shows that only
//! one of them is good enough:
//!
//! ```
//! use nim_game::{ClosedForm, Dp, RollingDp, Strategy};
//!
//! assert!(Dp::default().can_win(u64::MAX).is_err()); // It needs too much memory.
//! assert!(RollingDp::default().can_win(u64::MAX).is_err()); // It needs too many steps.
//! assert_eq!(ClosedForm::default().can_win(u64::MAX), Ok(true));
//! ```
//!
//! For any other rule, state it as a [`Game`], solve it, and ask about any heap or [`Position`]:
//!
//! ```
//! # #[cfg(feature = "alloc")] {
//! use nim_game::Game;
//!
//! let solved = Game::subtraction([1, 3, 4])?.solve()?;
//! assert_eq!(solved.to_string(), "the player to move loses exactly when n mod 7 is 0 or 2");
//! assert!(solved.can_win(10u64.pow(18))?);
//!
//! let mut position = solved.position([5, 9, 10u64.pow(18)])?;
//! position.apply(position.winning_move().unwrap())?;
//! assert!(!position.can_win());
//! # }
//! # Ok::<(), nim_game::Error>(())
//! ```
//!
//! # What to use
//!
//! | To | Use |
//! |---|---|
//! | answer LeetCode 292 | [`can_win_nim`], [`winning_take_nim`] |
//! | compare its three solutions | [`Strategy`]: [`Dp`], [`RollingDp`], [`ClosedForm`] |
//! | judge a solution of your own | [`Judge::submit`], [`FnStrategy`], [`Submission`], [`Verdict`] |
//! | state a rule | [`Game`], in code or as text; [`MoveRange`]; [`parse_heap`] |
//! | tabulate it | [`Game::outcomes`], [`Game::values`]; [`tabulate`] for any recurrence |
//! | prove its pattern | [`Game::solve`], [`Period`], [`Growth`] |
//! | see why it holds | [`Values::explain`], [`Position::explain`] |
//! | search for hours, and save the work | [`Search`], [`Game::resume`] |
//! | guess a pattern that nothing proves | [`Guess`] |
//! | paste a pattern or a table as code | [`Values::source`], [`Guess::source`], [`Language`] |
//! | write an opponent | [`Position`], [`Move`], [`Played`], [`Illegal`] |
//! | do that with no allocator | [`FixedValues`], [`Game::position_array`] |
//! | play or study misère games | [`Game::misere_outcomes`], [`Game::misere_position`], [`Quotient`] |
//! | solve a game whose state is no single heap | [`StateGame`] |
//! | bound, watch or cancel the work | [`Limits`], [`Game::with_limits`], [`Usage`] |
//!
//! Heaps count from 0, and "wins" is said of the player to move. A limit reached is an [`Error`],
//! never a wrong answer, and a period is given only once it is proved.
//!
//! Out of scope are moves that depend on the player, scores, draws and chance.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | none | The strategies, the judge, Nim, ranges and [`FixedValues`], with their positions, on `core` alone. |
//! | `alloc` | Tables, and so every other rule; rules read from text; guesses and source; [`StateGame`]. |
//! | `std` (default) | `alloc`, the time limit, and the choice of AVX2 at run time. |
//! | `serde` | `Serialize` and `Deserialize` for a [`Game`], its moves and the other plain values. |
//!
//! With `alloc` on a target that has no `Arc`, such as a Cortex-M0, a game and what is made from it
//! are not `Send` or `Sync`.

#![no_std]
// On docs.rs, each item shows the feature that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
// The docs link to items that need `alloc`.
#![cfg_attr(not(feature = "alloc"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../README.md")]
struct Readme;

// The rooms, in the order in which data flows. Each imports only from those above it.
mod error;

mod limits;

mod nimber;

mod move_range;

mod strategy;

mod judge;

mod rule;

mod table;

#[cfg(feature = "alloc")]
mod states;

#[cfg(feature = "alloc")]
mod solve;

#[cfg(feature = "alloc")]
mod misere;

#[cfg(feature = "alloc")]
mod guess;

#[cfg(feature = "alloc")]
mod codegen;

mod play;

mod explain;

mod game;

#[cfg(feature = "serde")]
mod serde_forms;

#[cfg(test)]
#[path = "../tests/support/cases.rs"]
mod cases;

pub use error::{BadCheckpoint, Error, Illegal, RuleError};
pub use game::{Game, Solver};
pub use judge::{Judge, Report, Submission, Verdict};
pub use limits::{Limits, Meter, Usage};
pub use move_range::MoveRange;
pub use nimber::Nimber;
pub use play::{HeapStore, Heaps, Move, Played, Position};
pub use rule::{Rest, parse_heap};
pub use strategy::{ClosedForm, Dp, FnStrategy, RollingDp, Strategy, WithBuffer};
pub use table::fixed::FixedValues;
pub use table::{Growth, Outcomes, Period, Values};
#[cfg(feature = "alloc")]
pub use {
    codegen::Language,
    guess::{Guess, TableValue},
    misere::quotient::{Element, Quotient},
    solve::{Mex, Search, tabulate},
    states::StateGame,
};

/// Whether the first player wins from a heap of `n`, taking 1 to 3 stones a turn, when the last
/// stone wins (LeetCode 292). An empty heap loses. [`ClosedForm`] gives the reason.
///
/// ```
/// assert!(nim_game::can_win_nim(5));
/// assert!(!nim_game::can_win_nim(1_348_820_612));
/// ```
#[inline]
#[must_use]
pub const fn can_win_nim(n: u64) -> bool {
    n % 4 != 0
}

/// How many stones to take from a heap of `n` to win the game of [`can_win_nim`], if it can be won.
///
/// ```
/// assert_eq!(nim_game::winning_take_nim(7), Some(3));
/// assert_eq!(nim_game::winning_take_nim(8), None);
/// ```
#[inline]
#[must_use]
pub const fn winning_take_nim(n: u64) -> Option<u64> {
    match n % 4 {
        0 => None,
        take => Some(take),
    }
}
