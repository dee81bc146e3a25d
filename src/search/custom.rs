//! Values of a user's rule, straight from the definition.

use alloc::vec::Vec;

use super::cells::Recurrence;
use crate::pattern::Cell;
use crate::rule::CustomRule;
use crate::{Error, Meter};

/// The steps for one option. Beside two calls through pointers, it runs the user's own code.
const OPTION_STEPS: u64 = 2;
/// The steps for one heap, which include a look at the clock.
const HEAP_STEPS: u64 = 16;

pub(super) struct Custom<'a> {
    rule: &'a CustomRule,
    /// For each value below a power of two that is past them all: one more than the last heap that
    /// had an option worth it.
    stamps: Vec<usize>,
}

impl<'a> Custom<'a> {
    pub(super) fn new(rule: &'a CustomRule) -> Self {
        let stamps = Vec::new();
        Self { rule, stamps }
    }
}

impl Recurrence for Custom<'_> {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let stamps = &mut self.stamps;
        for heap in values.len()..len {
            meter.record_progress(heap as u64);
            meter.charge_steps(HEAP_STEPS)?;
            // The user's code may take any time, so steps are no guide to the clock.
            meter.poll()?;
            let mut options = 0u8;
            self.rule.visit(heap as u64, &mut |rest| {
                let value = values[rest.smaller() as usize] ^ values[rest.larger() as usize];
                stamps[value.index()] = heap + 1;
                options = options.wrapping_add(1);
                if options == 0 {
                    meter.poll()?;
                }
                meter.charge_steps(OPTION_STEPS)
            })?;
            let value = stamps.iter().take_while(|&&stamp| stamp == heap + 1).count();
            let Ok(cell) = C::try_from(value) else { break };
            meter.pad(stamps, (value as u64 + 1).next_power_of_two(), 0)?;
            values.push(cell);
        }
        Ok(())
    }
}
