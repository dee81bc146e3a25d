//! The least value that no option has, straight from the definition.

use alloc::vec::Vec;

use crate::error::Result;
use crate::limits::{Footprint, Meter};

/// The steps for one option of a user's rule. Beside two calls through pointers, it runs their code.
const OPTION_STEPS: u64 = 2;
/// The steps for one heap of a user's rule, which include a look at the clock.
const HEAP_STEPS: u64 = 16;
/// A user's code may take any time, so the clock is read after this many of its options.
const OPTIONS_A_LOOK: u64 = 256;

/// The values of one heap's options.
#[derive(Debug, Default)]
pub(super) struct Seen {
    /// For each small value, the last round in which it was seen. No round has to clear them.
    rounds: Vec<u64>,
    round: u64,
    /// The values of this round that are past the end of `rounds`.
    large: Vec<u64>,
}

impl Seen {
    /// Forgets every value.
    pub(super) fn clear(&mut self) {
        self.round += 1;
        self.large.clear();
    }

    #[inline]
    pub(super) fn insert(&mut self, value: u64, meter: &mut Meter<'_>) -> Result<()> {
        match usize::try_from(value).ok().and_then(|value| self.rounds.get_mut(value)) {
            Some(round) => *round = self.round,
            None => meter.push(&mut self.large, value)?,
        }
        Ok(())
    }

    /// The least value that was not inserted.
    pub(super) fn mex(&mut self, meter: &mut Meter<'_>) -> Result<u64> {
        loop {
            let mex = self.rounds.iter().take_while(|&&round| round == self.round).count();
            if mex < self.rounds.len() {
                return Ok(mex as u64);
            }
            meter.charge_steps(self.large.len() as u64)?;
            meter.pad(&mut self.rounds, (mex as u64 * 2).max(8), 0)?;
            let known = self.rounds.len() as u64;
            for &value in self.large.iter().filter(|&&value| value < known) {
                self.rounds[value as usize] = self.round;
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.rounds.bytes() + self.large.bytes()
    }
}

/// Charges for a user's code, in which steps are no guide to time.
#[derive(Debug)]
pub(super) struct UsersCode {
    options: u64,
}

impl UsersCode {
    /// Charges for asking about a heap.
    pub(super) fn heap(meter: &mut Meter<'_>) -> Result<Self> {
        meter.charge_steps(HEAP_STEPS)?;
        meter.poll()?;
        Ok(Self { options: 0 })
    }

    /// Charges for one of that heap's options.
    #[inline]
    pub(super) fn option(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        self.options += 1;
        if self.options % OPTIONS_A_LOOK == 0 {
            meter.poll()?;
        }
        meter.charge_steps(OPTION_STEPS)
    }
}
