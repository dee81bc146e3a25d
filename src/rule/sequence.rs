//! Endless sets of moves, given as an increasing sequence and read only as far as they are needed.
//!
//! To know the moves of heap 10 under the squares, we read 1, 4, 9 and then 16. The last one shows
//! that no other move is below it, so the moves are then known up to heap 15.

use core::fmt;

use super::MAX_MOVES;
use super::custom::CustomMoves;
use super::set::MoveSet;
use crate::error::{Fault, Result};
use crate::limits::Meter;
use crate::move_range::MoveRange;

/// The numbers that are sieved for primes at once.
const SIEVE_BLOCK: usize = 1 << 11;

/// An increasing sequence of moves, and the part of it that has been read.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    source: Source,
    /// `None` at first, so that the constants have nothing to drop, as those of `Game` need.
    read: Option<MoveSet>,
    /// The moves in `read`, with repeats.
    count: usize,
    /// Every move up to this is in `read`.
    known: u64,
    /// A move that a limit or a fault kept out of `read`. A user's iterator cannot give it again.
    pending: Option<u64>,
}

/// Where the moves come from.
#[derive(Clone, Debug, PartialEq)]
enum Source {
    Squares,
    PowersOfTwo,
    Fibonacci,
    Primes,
    Custom(CustomMoves),
}

impl Sequence {
    pub(crate) const SQUARES: Self =
        Self { source: Source::Squares, read: None, count: 0, known: 0, pending: None };
    pub(crate) const POWERS_OF_TWO: Self = Self { source: Source::PowersOfTwo, ..Self::SQUARES };
    pub(crate) const FIBONACCI: Self = Self { source: Source::Fibonacci, ..Self::SQUARES };
    pub(crate) const PRIMES: Self = Self { source: Source::Primes, ..Self::SQUARES };

    /// A user's sequence. Only its first move is checked now.
    pub(crate) fn new<I>(moves: I) -> Result<Self>
    where
        I: Iterator<Item = u64> + Clone + Send + Sync + 'static,
    {
        let first = moves.clone().next().ok_or(Fault::NoMoves.error())?;
        MoveRange::new(first..=first)?;
        Ok(Self { source: Source::Custom(CustomMoves::new(moves)), ..Self::SQUARES })
    }

    /// Whether it can be read to its end without running a user's code.
    pub(crate) fn is_named(&self) -> bool {
        !matches!(self.source, Source::Custom(_))
    }

    /// The moves read so far, if any are.
    pub(super) fn read(&self) -> Option<&MoveSet> {
        self.read.as_ref()
    }

    /// The largest move read so far, or 0.
    fn largest(&self) -> u64 {
        self.read().map_or(0, MoveSet::largest)
    }

    /// The largest heap whose moves have all been read.
    pub(super) fn known(&self) -> u64 {
        self.known
    }

    /// Reads as far as the first move past `last`. After an error, it goes on where it stopped.
    pub(super) fn read_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        while self.known < last {
            let count = self.count as u64;
            let next = match &mut self.source {
                Source::Squares => Some((count + 1) * (count + 1)),
                Source::PowersOfTwo => 1u64.checked_shl(count as u32),
                Source::Fibonacci => fibonacci(count),
                Source::Primes => {
                    self.sieve_block(meter)?;
                    continue;
                }
                Source::Custom(moves) => {
                    self.pending = self.pending.or_else(|| moves.next_move());
                    self.pending
                }
            };
            match next {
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

    /// Checks the next move, and adds it to those read. It may repeat the one before: 1, 1, 2, ….
    fn push(&mut self, take: u64, meter: &mut Meter<'_>) -> Result<()> {
        let previous = self.largest();
        if take < previous {
            return Err(Fault::Decreasing(previous, take).error());
        }
        // One more than the limit may be read, to learn that the rest are larger.
        if self.count > MAX_MOVES {
            return Err(match take == previous {
                true => Fault::Stuck(take, MAX_MOVES).error(),
                false => Fault::TooManyMoves(MAX_MOVES).error(),
            });
        }
        self.read.get_or_insert_default().push(MoveRange::new(take..=take)?, meter)?;
        (self.count, self.known) = (self.count + 1, take - 1);
        Ok(())
    }

    /// Reads the primes among the next numbers, by the segmented sieve of Eratosthenes.
    ///
    /// The primes read so far are those below `first`. Every composite number below `first`² has
    /// one of them as a factor, so a block may reach that far. The blocks are 2 to 3, then 4 to 15
    /// (sieved by 2 and 3), then 16 to 255 (by 2 to 13), and from then on [`SIEVE_BLOCK`] numbers.
    fn sieve_block(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        // A limit may have stopped the previous block after any of its primes.
        let first = self.known.max(self.largest()).max(1) + 1;
        let end = (first * first).min(first + SIEVE_BLOCK as u64);
        meter.charge_steps(SIEVE_BLOCK as u64)?;
        let mut is_composite = [false; SIEVE_BLOCK];
        for prime in self.read().into_iter().flat_map(MoveSet::iter) {
            if prime * prime >= end {
                break;
            }
            let mut multiple = first.next_multiple_of(prime);
            while multiple < end {
                is_composite[(multiple - first) as usize] = true;
                multiple += prime;
            }
        }
        for number in first..end {
            if !is_composite[(number - first) as usize] {
                self.push(number, meter)?;
            }
        }
        self.known = end - 1;
        Ok(())
    }
}

/// The term of 1, 2, 3, 5, 8, … at `index`, if it fits.
fn fibonacci(index: u64) -> Option<u64> {
    let (mut previous, mut term) = (1u64, 1);
    for _ in 0..index {
        (previous, term) = (term, previous.checked_add(term)?);
    }
    Some(term)
}

/// How far each has been read does not matter.
impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.source {
            Source::Squares => "squares",
            Source::PowersOfTwo => "powers-of-two",
            Source::Fibonacci => "fibonacci",
            Source::Primes => "primes",
            Source::Custom(_) => "a custom sequence",
        })
    }
}
