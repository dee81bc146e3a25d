//! A share of the meter's steps, after which an engine stops and lets the other work.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::{Rest, Rule};

/// Unwinds work that is stopped on purpose. Whoever stops it catches this, so no user sees it.
const STOPPED: Error = Error::unsupported("the work was stopped");

pub(super) struct Turn<'m, 'w> {
    pub(super) meter: &'m mut Meter<'w>,
    /// The meter's count of steps at which the turn is over.
    end: u64,
    /// The furthest that either engine has got.
    reached: u64,
}

impl<'m, 'w> Turn<'m, 'w> {
    /// The steps for asking a rule about a heap, beside those for each option.
    const VISIT: u64 = 16;

    pub(super) fn endless(meter: &'m mut Meter<'w>) -> Self {
        Self { meter, end: u64::MAX, reached: 0 }
    }

    /// Gives `work` about `steps` steps. `None` if they were too few.
    pub(super) fn lasting<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.end = self.meter.steps().saturating_add(steps);
        let result = work(self);
        self.end = u64::MAX;
        match result {
            Err(error) if error == STOPPED => Ok(None),
            result => result.map(Some),
        }
    }

    #[inline]
    pub(super) fn charge(&mut self, steps: usize) -> Result<()> {
        if self.meter.steps() > self.end {
            return Err(STOPPED);
        }
        self.meter.charge_steps(steps as u64)
    }

    /// Records that heaps `0..heaps` are done, unless the other engine is further on.
    pub(super) fn record_progress(&mut self, heaps: usize) {
        self.reached = self.reached.max(heaps as u64);
        self.meter.record_progress(self.reached);
    }

    /// `len` copies of `item`.
    pub(super) fn filled<T: Clone>(&mut self, len: u64, item: T) -> Result<Vec<T>> {
        let mut vec = Vec::new();
        self.meter.reserve(&mut vec, len)?;
        while (vec.len() as u64) < len {
            let more = (len - vec.len() as u64).min(Meter::STRIDE) as usize;
            self.charge(more.div_ceil(4))?;
            vec.resize(vec.len() + more, item.clone());
        }
        Ok(vec)
    }

    /// Shows `visitor` the options of `heap` until it breaks, and says whether it saw any.
    #[inline]
    pub(super) fn visit(
        &mut self,
        rule: &Rule,
        heap: u64,
        mut visitor: impl FnMut(Rest, &mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<bool> {
        const BATCH: u64 = 256;
        self.charge(Self::VISIT as usize)?;
        let (mut seen, mut broke) = (0u64, false);
        let result = rule.visit_all(heap, &mut |rest| {
            seen += 1;
            if seen % BATCH == 0 {
                self.charge(BATCH as usize)?;
                self.meter.poll()?;
            }
            if visitor(rest, self)?.is_break() {
                broke = true;
                return Err(STOPPED);
            }
            Ok(())
        });
        if !broke {
            result?;
        }
        self.meter.charge_steps(seen % BATCH)?;
        if rule.code_length().is_none() {
            self.meter.poll()?;
        }
        Ok(seen > 0)
    }

    /// Runs `work` on `state`, whose memory `bytes` counts. Whatever else `work` allocates, it has
    /// dropped by its end, however it ends.
    pub(super) fn keeping<S, T>(
        &mut self,
        state: &mut S,
        bytes: fn(&S) -> u64,
        work: impl FnOnce(&mut S, &mut Self) -> T,
    ) -> T {
        let (held, before) = (self.meter.memory_in_use(), bytes(state));
        let result = work(state, self);
        let kept = held.saturating_add(bytes(state)).saturating_sub(before);
        self.meter.release_memory(self.meter.memory_in_use().saturating_sub(kept));
        result
    }
}

/// The memory that `vec` holds.
pub(super) fn bytes<T>(vec: &Vec<T>) -> u64 {
    (vec.capacity() * size_of::<T>()) as u64
}
