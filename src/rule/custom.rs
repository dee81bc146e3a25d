//! A user's own code inside a rule: a closure that lists options, or an iterator of moves.
//!
//! `Game` has no type parameter, so the code is boxed with its type erased. One type, [`Erased`],
//! does that for both, and makes them `Clone`, `Debug` and `PartialEq`.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::rest::Rest;
use crate::error::{Error, Result};
use crate::limits::{try_box, try_push};

/// Is shown the options of a heap, and says after each whether to go on.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Rest) -> Result<ControlFlow<()>>;

/// The rule of [`Game::custom`](crate::Game::custom).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CustomRule(Erased);

impl CustomRule {
    pub(crate) fn new<F, I>(options: F) -> Result<Self>
    where
        F: Fn(u64) -> I + Clone + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        let visit = |options: &F, heap, visitor: Visitor<'_>| {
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
        };
        let typed = Typed { state: options, visit, next_move: |_| None };
        Ok(Self(Erased::new(try_box(typed)?)))
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        self.0.try_clone().map(Self)
    }

    /// Shows `visitor` each option of `heap`, whose heaps are all smaller than `heap`.
    pub(crate) fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>> {
        match heap {
            0 => Ok(Continue(())),
            _ => self.0.code.visit(heap, visitor),
        }
    }

    /// Whether `test` holds for an option of `heap`.
    pub(super) fn any(&self, heap: u64, test: &dyn Fn(Rest) -> bool) -> bool {
        let visitor = &mut |rest| Ok(if test(rest) { Break(()) } else { Continue(()) });
        self.visit(heap, visitor).is_ok_and(|flow| flow.is_break())
    }

    pub(super) fn sorted_options(&self, heap: u64) -> SortedOptions<'_> {
        SortedOptions { rule: self, heap, previous: None, to_come: None }
    }
}

/// The options of a heap in the order of [`Rest`], so that one that the closure lists twice is
/// given once.
///
/// The first call of `next` collects them in a priority queue. An iterator cannot report that there
/// is no memory for that, so it then does without: each call asks the closure again, and picks the least
/// option past the previous one.
#[derive(Clone)]
pub(super) struct SortedOptions<'r> {
    rule: &'r CustomRule,
    heap: u64,
    previous: Option<Rest>,
    /// The options still to come, with repeats, once there has been memory for them.
    to_come: Option<BinaryHeap<Reverse<Rest>>>,
}

impl SortedOptions<'_> {
    /// Asks the closure for the least option past `previous`, and keeps them all if it can.
    fn ask(&mut self) -> Option<Rest> {
        let (mut collected, mut least) = (Some(Vec::new()), None::<Rest>);
        let visitor = &mut |rest| {
            if Some(rest) > self.previous {
                least = Some(least.map_or(rest, |least| least.min(rest)));
                if collected.as_mut().is_some_and(|all| try_push(all, Reverse(rest)).is_err()) {
                    collected = None;
                }
            }
            Ok(Continue(()))
        };
        let _ = self.rule.visit(self.heap, visitor).ok()?;
        self.to_come = collected.map(BinaryHeap::from);
        least
    }
}

impl Iterator for SortedOptions<'_> {
    type Item = Rest;

    fn next(&mut self) -> Option<Rest> {
        loop {
            let next = Some(match &mut self.to_come {
                Some(to_come) => to_come.pop()?.0,
                None => self.ask()?,
            });
            if next > self.previous {
                self.previous = next;
                return next;
            }
        }
    }
}

/// A user's closure or iterator. It equals its clones, and no other.
pub(super) struct Erased {
    code: Box<dyn Untyped>,
    identity: Identity,
}

impl Erased {
    /// Keeps an iterator, to be read by [`next_move`](Self::next_move).
    pub(super) fn of_moves<I>(moves: I) -> Result<Self>
    where
        I: Iterator<Item = u64> + Clone + Send + Sync + 'static,
    {
        let typed = Typed { state: moves, visit: |_, _, _| Ok(Continue(())), next_move: I::next };
        Ok(Self::new(try_box(typed)?))
    }

    fn new(code: Box<dyn Untyped>) -> Self {
        Self { identity: Identity::of(&*code), code }
    }

    pub(super) fn next_move(&mut self) -> Option<u64> {
        self.code.next_move()
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { code: self.code.try_clone_box()?, identity: self.identity })
    }
}

impl Clone for Erased {
    fn clone(&self) -> Self {
        Self { code: self.code.clone_box(), identity: self.identity }
    }
}

impl PartialEq for Erased {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl fmt::Debug for Erased {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// A user's value, and the two ways in which a rule may call it. A closure has no next move, and
/// an iterator has no options to visit.
#[derive(Clone)]
struct Typed<S> {
    state: S,
    visit: fn(&S, u64, Visitor<'_>) -> Result<ControlFlow<()>>,
    next_move: fn(&mut S) -> Option<u64>,
}

/// Any [`Typed`].
trait Untyped: Send + Sync {
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>>;
    fn next_move(&mut self) -> Option<u64>;
    fn clone_box(&self) -> Box<dyn Untyped>;
    fn try_clone_box(&self) -> Result<Box<dyn Untyped>>;
}

// An array of one is what `try_box` can allocate fallibly.
impl<S: Clone + Send + Sync + 'static> Untyped for [Typed<S>; 1] {
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>> {
        (self[0].visit)(&self[0].state, heap, visitor)
    }

    fn next_move(&mut self) -> Option<u64> {
        (self[0].next_move)(&mut self[0].state)
    }

    fn clone_box(&self) -> Box<dyn Untyped> {
        Box::new([self[0].clone()])
    }

    fn try_clone_box(&self) -> Result<Box<dyn Untyped>> {
        Ok(try_box(self[0].clone())?)
    }
}

/// Tells which call of a constructor a user's code came from, since code cannot be compared.
///
/// Each part covers for the other. An address is used again once its box is freed, while clones
/// may live on. A serial number comes round again after 2³² games on a 32-bit target; and a
/// Cortex-M0 has no atomic increment, so that an interrupt may get the number of the call that it
/// interrupted.
#[derive(Clone, Copy, PartialEq)]
struct Identity {
    serial: usize,
    /// Of the first box. A [`Typed`] is never empty, so no two live boxes share one.
    address: usize,
}

impl Identity {
    fn of(code: &dyn Untyped) -> Self {
        static NEXT_SERIAL: AtomicUsize = AtomicUsize::new(0);
        #[cfg(target_has_atomic = "ptr")]
        let serial = NEXT_SERIAL.fetch_add(1, Relaxed);
        #[cfg(not(target_has_atomic = "ptr"))]
        let serial = {
            let serial = NEXT_SERIAL.load(Relaxed);
            NEXT_SERIAL.store(serial.wrapping_add(1), Relaxed);
            serial
        };
        Self { serial, address: core::ptr::from_ref(code).addr() }
    }
}
