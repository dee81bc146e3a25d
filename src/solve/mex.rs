//! The mex ("minimum excluded value") of a heap's options, straight from the definition: the least
//! number that is not among their values. That of {0, 1, 3} is 2.
//!
//! It serves rules whose options follow no known pattern, at O(1) an option.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::Meter;

/// The values of one heap's options.
#[derive(Debug, Default)]
pub(super) struct Seen {
    /// A bit for each value below 64. Most games need no more, and so no memory.
    small: u64,
    /// For each value from 64 on, the last turn in which it was seen, so that none is ever cleared.
    /// With the small values they come to a power of two, which is past every mex so far.
    last_seen: Vec<u64>,
    turn: u64,
    /// The values of this turn that are past those. They matter only if the mex is too.
    beyond: Vec<u64>,
}

impl Seen {
    /// Forgets every value. Call it before the first, too.
    pub(super) fn clear(&mut self) {
        self.small = 0;
        self.turn += 1;
        self.beyond.clear();
    }

    #[inline]
    pub(super) fn insert(&mut self, value: u64, meter: &mut Meter<'_>) -> Result<()> {
        if value < 64 {
            self.small |= 1 << value;
        } else if value - 64 < self.last_seen.len() as u64 {
            self.last_seen[(value - 64) as usize] = self.turn;
        } else {
            meter.push(&mut self.beyond, value)?;
        }
        Ok(())
    }

    /// The least value that was not inserted.
    pub(super) fn mex(&mut self, meter: &mut Meter<'_>) -> Result<u64> {
        debug_assert!(self.turn > 0);
        if self.small != u64::MAX {
            return Ok(self.small.trailing_ones().into());
        }
        loop {
            let seen = self.last_seen.iter().take_while(|&&turn| turn == self.turn).count();
            let mex = 64 + seen as u64;
            if seen < self.last_seen.len() {
                return Ok(mex);
            }
            // Every value that has a place was seen. Make twice the places, and look again.
            meter.charge_steps(self.beyond.len() as u64)?;
            meter.pad(&mut self.last_seen, 2 * mex - 64, 0)?;
            for &value in self.beyond.iter().filter(|&&value| value < 2 * mex) {
                self.last_seen[(value - 64) as usize] = self.turn;
            }
        }
    }
}
