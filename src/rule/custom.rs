//! A user's own code inside a rule: a closure that lists options, or an iterator of moves.
//!
//! `Game` has no type parameter, so the code stands behind a shared pointer. Code cannot be
//! compared, so two rules are equal if they point to the same code.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use core::cmp::Reverse;
use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

use super::Shared;
use super::rest::Rest;
use crate::error::{Error, Result};

/// Is shown the options of a heap, and says after each whether to go on.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Rest) -> Result<ControlFlow<()>>;

/// Shows a visitor the options of a heap, and says whether it broke off.
type Visit = dyn Fn(u64, Visitor<'_>) -> Result<ControlFlow<()>> + Send + Sync;

/// The rule of [`Game::custom`](crate::Game::custom).
#[derive(Clone)]
pub(crate) struct CustomRule(Shared<Visit>);

impl CustomRule {
    pub(crate) fn new<F, I>(options: F) -> Self
    where
        F: Fn(u64) -> I + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        Self(Shared::new(move |heap, visitor: Visitor<'_>| {
            for rest in options(heap) {
                // Every solver counts on this, so it is checked where the options come in.
                if rest.larger() >= heap {
                    return Err(Error::NoProgress { heap, left: rest.larger() });
                }
                if visitor(rest)?.is_break() {
                    return Ok(Break(()));
                }
            }
            Ok(Continue(()))
        }))
    }

    /// Shows `visitor` each option of `heap`, whose heaps are all smaller than `heap`.
    pub(crate) fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>> {
        match heap {
            0 => Ok(Continue(())),
            _ => (self.0)(heap, visitor),
        }
    }

    /// Whether `test` holds for an option of `heap`.
    pub(super) fn any(&self, heap: u64, test: &dyn Fn(Rest) -> bool) -> bool {
        let visitor = &mut |rest| Ok(if test(rest) { Break(()) } else { Continue(()) });
        self.visit(heap, visitor).is_ok_and(|flow| flow.is_break())
    }

    /// The options of `heap` in order, each once, even if the closure lists it twice.
    pub(super) fn sorted_options(&self, heap: u64) -> SortedOptions {
        let mut options = BinaryHeap::new();
        let visitor = &mut |rest| {
            options.push(Reverse(rest));
            Ok(Continue(()))
        };
        // Solving the position has shown that the rule makes progress on this heap.
        let _ = self.visit(heap, visitor);
        SortedOptions(options)
    }
}

impl PartialEq for CustomRule {
    fn eq(&self, other: &Self) -> bool {
        Shared::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for CustomRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The options still to come, with repeats. A queue sorts no more of them than are asked for.
#[derive(Clone)]
pub(super) struct SortedOptions(BinaryHeap<Reverse<Rest>>);

impl Iterator for SortedOptions {
    type Item = Rest;

    fn next(&mut self) -> Option<Rest> {
        let least = self.0.pop()?;
        while self.0.peek() == Some(&least) {
            self.0.pop();
        }
        Some(least.0)
    }
}

/// An iterator of moves that can be cloned behind a pointer.
trait Moves: Iterator<Item = u64> + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Moves>;
}

impl<I: Iterator<Item = u64> + Clone + Send + Sync + 'static> Moves for I {
    fn boxed_clone(&self) -> Box<dyn Moves> {
        Box::new(self.clone())
    }
}

/// The moves of [`Game::sequence`](crate::Game::sequence), and a place in them.
pub(super) struct CustomMoves {
    all: Shared<dyn Moves>,
    /// `None` until the first is read.
    unread: Option<Box<dyn Moves>>,
}

impl CustomMoves {
    pub(super) fn new(moves: impl Iterator<Item = u64> + Clone + Send + Sync + 'static) -> Self {
        Self { all: Shared::new(moves), unread: None }
    }

    pub(super) fn next_move(&mut self) -> Option<u64> {
        self.unread.get_or_insert_with(|| self.all.boxed_clone()).next()
    }
}

impl Clone for CustomMoves {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), unread: self.unread.as_deref().map(Moves::boxed_clone) }
    }
}

impl PartialEq for CustomMoves {
    fn eq(&self, other: &Self) -> bool {
        Shared::ptr_eq(&self.all, &other.all)
    }
}

impl fmt::Debug for CustomMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
