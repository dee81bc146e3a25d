//! Endless sets of moves, given as an increasing sequence and read only as far as they are needed.

use alloc::boxed::Box;
use core::fmt;

use super::set::MoveSet;
use crate::error::{Fault, Result};
use crate::limits::{Meter, try_box};
use crate::rule::{MAX_MOVES, MoveRange};

/// The numbers that are sieved for primes at once.
const SEGMENT: usize = 1 << 11;

#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    source: Source,
    read: Option<MoveSet>,
    /// The moves in `read`, with repeats.
    count: usize,
    /// Every move up to this is in `read`.
    known: u64,
    /// A move that has left the source and is not yet in `read`.
    pending: Option<u64>,
}

#[derive(Clone, Debug)]
enum Source {
    Squares,
    PowersOfTwo,
    /// The next move and the one after, while they fit.
    Fibonacci(Option<u64>, Option<u64>),
    Primes,
    Custom(Box<dyn MoveSource>),
}

impl Sequence {
    // These are literals, with nothing to drop, as the constants of `Game` need.
    pub(crate) const SQUARES: Self =
        Self { source: Source::Squares, read: None, count: 0, known: 0, pending: None };
    pub(crate) const POWERS_OF_TWO: Self = Self { source: Source::PowersOfTwo, ..Self::SQUARES };
    pub(crate) const FIBONACCI: Self =
        Self { source: Source::Fibonacci(Some(1), Some(2)), ..Self::SQUARES };
    pub(crate) const PRIMES: Self = Self { source: Source::Primes, ..Self::SQUARES };

    pub(crate) fn new<I>(moves: I) -> Result<Self>
    where
        I: Iterator<Item = u64> + Clone + Send + Sync + 'static,
    {
        let first = moves.clone().next().ok_or(Fault::NoMoves.error())?;
        MoveRange::new(first..=first)?;
        Ok(Self { source: Source::Custom(try_box(moves)?), ..Self::SQUARES })
    }

    pub(super) fn try_clone(&self, meter: &mut Meter<'_>) -> Result<Self> {
        let source = match &self.source {
            Source::Custom(moves) => Source::Custom(moves.try_boxed()?),
            named => named.clone(),
        };
        Ok(Self { source, read: Some(self.read().up_to(u64::MAX, meter)?), ..*self })
    }

    /// Whether it can be read to its end without running a user's code.
    pub(crate) fn is_named(&self) -> bool {
        !matches!(self.source, Source::Custom(_))
    }

    pub(super) fn read(&self) -> &MoveSet {
        static NONE: MoveSet = MoveSet::EMPTY;
        self.read.as_ref().unwrap_or(&NONE)
    }

    pub(super) fn known(&self) -> u64 {
        self.known
    }

    /// Reads as far as the first move past `last`.
    pub(super) fn read_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        while self.known < last {
            if let Source::Primes = self.source {
                self.sieve_segment(meter)?;
                continue;
            }
            self.pending = self.pending.or_else(|| self.next_move());
            match self.pending {
                Some(take) => self.push(take, meter)?,
                None => self.known = u64::MAX,
            }
            self.pending = None;
            // A user's iterator may take any time over an item.
            if !self.is_named() {
                meter.poll()?;
            }
        }
        Ok(())
    }

    fn next_move(&mut self) -> Option<u64> {
        let count = self.count as u64;
        match &mut self.source {
            Source::Squares => Some((count + 1) * (count + 1)),
            Source::PowersOfTwo => 1u64.checked_shl(count as u32),
            Source::Fibonacci(next, after) => {
                let take = (*next)?;
                (*next, *after) = (*after, after.and_then(|after| after.checked_add(take)));
                Some(take)
            }
            Source::Primes => None,
            Source::Custom(moves) => moves.next(),
        }
    }

    fn push(&mut self, take: u64, meter: &mut Meter<'_>) -> Result<()> {
        // One more than the limit may be read, to learn that the rest are larger.
        if self.count > MAX_MOVES {
            return Err(Fault::TooManyMoves(MAX_MOVES).error());
        }
        if take < self.read().largest() {
            return Err(Fault::Decreasing(self.read().largest(), take).error());
        }
        self.read.get_or_insert(MoveSet::EMPTY).push(MoveRange::new(take..=take)?, meter)?;
        (self.count, self.known) = (self.count + 1, take - 1);
        Ok(())
    }

    /// Reads the primes among the next numbers, by the sieve of Eratosthenes.
    fn sieve_segment(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let first = self.known.max(self.read().largest()).max(1) + 1;
        // Below the square of `first`, every composite has a factor among the primes read.
        let end = (first * first).min(first + SEGMENT as u64);
        meter.charge_steps(SEGMENT as u64)?;
        let mut composite = [false; SEGMENT];
        let composite = &mut composite[..(end - first) as usize];
        for prime in self.read().iter().take_while(|prime| prime * prime < end) {
            let multiples = (first.next_multiple_of(prime) - first) as usize..composite.len();
            multiples.step_by(prime as usize).for_each(|at| composite[at] = true);
        }
        let mut primes = (first..).zip(composite).filter(|(_, composite)| !**composite);
        primes.try_for_each(|(prime, _)| self.push(prime, meter))?;
        self.known = end - 1;
        Ok(())
    }
}

/// A user's iterator with its type erased.
trait MoveSource: Send + Sync {
    fn next(&mut self) -> Option<u64>;
    fn boxed(&self) -> Box<dyn MoveSource>;
    fn try_boxed(&self) -> Result<Box<dyn MoveSource>>;
}

impl<I: Iterator<Item = u64> + Clone + Send + Sync + 'static> MoveSource for [I; 1] {
    fn next(&mut self) -> Option<u64> {
        self[0].next()
    }

    fn boxed(&self) -> Box<dyn MoveSource> {
        Box::new(self.clone())
    }

    fn try_boxed(&self) -> Result<Box<dyn MoveSource>> {
        Ok(try_box(self[0].clone())?)
    }
}

impl Clone for Box<dyn MoveSource> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

impl fmt::Debug for dyn MoveSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        let kind = |sequence: &Self| core::mem::discriminant(&sequence.source);
        self.is_named() && kind(self) == kind(other)
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.source {
            Source::Squares => "squares",
            Source::PowersOfTwo => "powers-of-two",
            Source::Fibonacci(..) => "fibonacci",
            Source::Primes => "primes",
            Source::Custom(_) => "a custom sequence",
        })
    }
}
