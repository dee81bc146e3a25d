//! Endless sets of moves, given as an increasing sequence.

use alloc::boxed::Box;
use core::iter::successors;

use super::set::{MoveSet, TOO_MANY};
use super::{Game, MoveRange};
use crate::Error;
use crate::error::Fault;
use crate::limits::{Meter, try_box};

#[derive(Debug)]
pub(crate) enum Sequence {
    Squares,
    PowersOfTwo,
    Fibonacci,
    Custom(Box<dyn Source>),
}

impl Sequence {
    pub(crate) fn new<I>(moves: I) -> Result<Self, Error>
    where
        I: Iterator<Item = u64> + Clone + Send + Sync + 'static,
    {
        let first = moves.clone().next().ok_or(Fault::NoMoves.error())?;
        MoveRange::new(first..=first)?;
        Ok(Self::Custom(try_box(moves)?))
    }

    /// The moves that a heap of `last` allows.
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<MoveSet, Error> {
        match self {
            Self::Squares => collect((1..=u64::from(u32::MAX)).map(|k| k * k), last, meter),
            Self::PowersOfTwo => collect((0..u64::BITS).map(|k| 1 << k), last, meter),
            Self::Fibonacci => {
                let pairs = successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
                collect(pairs.map(|(_, b)| b), last, meter)
            }
            Self::Custom(source) => source.up_to(last, meter),
        }
    }
}

fn collect(
    moves: impl Iterator<Item = u64>,
    last: u64,
    meter: &mut Meter<'_>,
) -> Result<MoveSet, Error> {
    let mut set = MoveSet::default();
    for (count, take) in moves.take_while(|&take| take <= last).enumerate() {
        if count == Game::MAX_MOVES {
            return Err(TOO_MANY.error());
        }
        if take < set.largest() {
            return Err(Fault::Decreasing(set.largest(), take).error());
        }
        set.push(MoveRange::new(take..=take)?, meter)?;
        // A user's iterator may take any time over an item.
        meter.poll()?;
    }
    Ok(set)
}

/// A user's iterator with its type erased.
pub(crate) trait Source: Send + Sync {
    fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<MoveSet, Error>;
    fn boxed(&self) -> Box<dyn Source>;
}

impl<I: Iterator<Item = u64> + Clone + Send + Sync + 'static> Source for [I; 1] {
    fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<MoveSet, Error> {
        collect(self[0].clone(), last, meter)
    }

    fn boxed(&self) -> Box<dyn Source> {
        Box::new(self.clone())
    }
}

impl core::fmt::Debug for dyn Source {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("..")
    }
}

impl Clone for Sequence {
    fn clone(&self) -> Self {
        match self {
            Self::Squares => Self::Squares,
            Self::PowersOfTwo => Self::PowersOfTwo,
            Self::Fibonacci => Self::Fibonacci,
            Self::Custom(source) => Self::Custom(source.boxed()),
        }
    }
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        !matches!(self, Self::Custom(_))
            && core::mem::discriminant(self) == core::mem::discriminant(other)
    }
}
