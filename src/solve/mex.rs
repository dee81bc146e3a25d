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
    /// For each value, the last turn in which it was seen, so that none is ever cleared. They reach
    /// past every mex so far.
    last_seen: Vec<u64>,
    turn: u64,
    /// The values of this turn that are past those. They matter only if the mex is too.
    beyond: Vec<u64>,
}

impl Seen {
    /// Forgets every value. Call it before the first, too.
    pub(super) fn clear(&mut self) {
        self.turn += 1;
        self.beyond.clear();
    }

    #[inline] // Into the closure of a user of `tabulate`, which it makes twice as fast.
    pub(super) fn insert(&mut self, value: u64, meter: &mut Meter<'_>) -> Result<()> {
        if value < self.last_seen.len() as u64 {
            self.last_seen[value as usize] = self.turn;
        } else {
            meter.push(&mut self.beyond, value)?;
        }
        Ok(())
    }

    /// The least value that was not inserted.
    pub(super) fn mex(&mut self, meter: &mut Meter<'_>) -> Result<u64> {
        debug_assert!(self.turn > 0);
        loop {
            let mex = self.last_seen.iter().take_while(|&&turn| turn == self.turn).count();
            if mex < self.last_seen.len() {
                return Ok(mex as u64);
            }
            // Every value that has a place was seen. Make twice the places, and look again.
            let places = (2 * mex as u64).max(64);
            meter.charge_steps(self.beyond.len() as u64)?;
            meter.pad(&mut self.last_seen, places, 0)?;
            for &value in self.beyond.iter().filter(|&&value| value < places) {
                self.last_seen[value as usize] = self.turn;
            }
        }
    }
}
