//! The one meter that every loop and allocation is charged to.

use core::ops::RangeInclusive;
use core::time::Duration;

use super::Limits;
use super::clock::Clock;
use crate::Error;

/// What a piece of work has used so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    heaps: u64,
    steps: u64,
    memory: u64,
    time: Duration,
}

impl Usage {
    /// How far the work is: heaps `0..heaps` are done.
    pub const fn heaps(&self) -> u64 {
        self.heaps
    }

    /// The steps taken.
    pub const fn steps(&self) -> u64 {
        self.steps
    }

    /// The most bytes charged at once. It is 0 for a strategy that charges none, whatever it
    /// allocates; [`Report::memory`](crate::Report::memory) tells the two apart.
    pub const fn memory(&self) -> u64 {
        self.memory
    }

    /// The real time taken: zero without `std` and on `wasm32-unknown-unknown`, which have no clock.
    pub const fn time(&self) -> Duration {
        self.time
    }
}

/// Counts one piece of work against its [`Limits`].
///
/// Only a [`Strategy`](crate::Strategy) of your own needs it: see
/// [`can_win_metered`](crate::Strategy::can_win_metered).
#[derive(Debug)]
pub struct Meter<'w> {
    limits: Limits<'w>,
    clock: Clock,
    heaps: u64,
    steps: u64,
    /// The count of steps past which the limits are next looked at.
    checkpoint: u64,
    held: u64,
    peak: u64,
    /// Whether the work charges its memory, so that a `peak` of 0 means none.
    memory_measured: bool,
    /// When the watcher was last called.
    watched: Duration,
    /// Up to this count of steps, only memory stops the work.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    grace: u64,
    /// Whether work was done that will not be done again, beside whole heaps.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    headway: bool,
}

impl<'w> Meter<'w> {
    /// The steps between two looks at the clock, and so the most that a loop should charge at once.
    pub(crate) const STRIDE: u64 = 1 << 16;

    /// Whether time is measured on this target.
    pub(crate) const HAS_CLOCK: bool = Clock::EXISTS;

    /// Starts the clock, with nothing used.
    pub fn new(limits: Limits<'w>) -> Self {
        Self {
            limits,
            clock: Clock::start(),
            heaps: 0,
            steps: 0,
            checkpoint: Self::STRIDE.min(limits.steps),
            held: 0,
            peak: 0,
            memory_measured: false,
            watched: Duration::ZERO,
            grace: 0,
            headway: false,
        }
    }

    /// Charges `steps` steps, and now and then looks at the clock and calls the watcher.
    ///
    /// # Errors
    /// [`Error::StepLimit`], [`Error::TimeLimit`] or [`Error::Cancelled`].
    #[inline]
    pub fn charge_steps(&mut self, steps: u64) -> Result<(), Error> {
        let total = self.steps.saturating_add(steps);
        if total > self.checkpoint {
            self.pass_checkpoint(steps)?;
        }
        self.steps = total;
        Ok(())
    }

    /// Charges `bytes` of memory. Call it before allocating them.
    ///
    /// A [`Judge`](crate::Judge) takes work that never calls this as not measured. Charge 0 bytes
    /// to say that it holds none.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`].
    pub fn charge_memory(&mut self, bytes: u64) -> Result<(), Error> {
        self.record_memory_measured();
        self.foresee_memory(bytes)?;
        self.held = self.held.saturating_add(bytes);
        self.peak = self.peak.max(self.held);
        Ok(())
    }

    /// Gives back `bytes` of memory that were charged and are now free.
    pub fn release_memory(&mut self, bytes: u64) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Records that heaps `0..heaps` are done, for the watcher and for errors to report.
    #[inline]
    pub fn record_progress(&mut self, heaps: u64) {
        self.heaps = heaps;
    }

    /// What has been used so far.
    pub fn usage(&self) -> Usage {
        Usage {
            heaps: self.heaps,
            steps: self.steps,
            memory: self.peak,
            time: self.clock.elapsed(),
        }
    }

    /// Records that the work charges all the memory that it holds, which may be none.
    pub(crate) fn record_memory_measured(&mut self) {
        self.memory_measured = true;
    }

    /// The most bytes held at once, if the work charges its memory.
    pub(crate) fn measured_memory(&self) -> Option<u64> {
        self.memory_measured.then_some(self.peak)
    }

    /// Hands heaps `1..=last` to `work` a stride at a time, charging `cost` steps a heap.
    #[inline]
    pub(crate) fn in_strides(
        &mut self,
        last: u64,
        cost: u64,
        mut work: impl FnMut(RangeInclusive<u64>),
    ) -> Result<(), Error> {
        let stride = Self::STRIDE.div_ceil(cost);
        let mut done = 0;
        while done < last {
            let count = stride.min(last - done);
            self.charge_steps(count * cost)?;
            work(done + 1..=done + count);
            done += count;
            self.record_progress(done.saturating_add(1));
        }
        Ok(())
    }

    /// Runs `work`, which frees all that it allocates.
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let result = work(self);
        self.held = held;
        result
    }

    /// Refuses work that is known to take `steps` more, without charging them.
    pub(crate) fn foresee_steps(&self, steps: u64) -> Result<(), Error> {
        let needed = self.steps.saturating_add(steps);
        if needed <= self.limits.steps {
            return Ok(());
        }
        Err(Error::StepLimit { needed, allowed: self.limits.steps, reached: self.heaps })
    }

    /// Refuses work that is known to hold `bytes` more, without charging them.
    pub(crate) fn foresee_memory(&self, bytes: u64) -> Result<(), Error> {
        let needed = self.held.saturating_add(bytes);
        if needed <= self.limits.memory {
            return Ok(());
        }
        Err(Error::MemoryLimit { needed, allowed: self.limits.memory, reached: self.heaps })
    }

    pub(crate) fn allocation_failed(&self, needed: u64) -> Error {
        Error::AllocationFailed { needed, reached: self.heaps }
    }

    /// Looks at the clock, and calls the watcher if it has gone `patience` without a call.
    fn look(&mut self, patience: Duration) -> Result<(), Error> {
        let usage = self.usage();
        self.check_time(usage.time)?;
        let due = usage.time.saturating_sub(self.watched) >= patience;
        if let Some(watcher) = self.limits.watcher.filter(|_| due) {
            self.watched = usage.time;
            if watcher(usage).is_break() {
                return Err(Error::Cancelled { reached: self.heaps });
            }
        }
        Ok(())
    }

    pub(crate) fn check_time(&self, elapsed: Duration) -> Result<(), Error> {
        if elapsed <= self.limits.time {
            return Ok(());
        }
        Err(Error::TimeLimit { elapsed, allowed: self.limits.time, reached: self.heaps })
    }

    #[cold]
    fn pass_checkpoint(&mut self, steps: u64) -> Result<(), Error> {
        self.foresee_steps(steps)?;
        self.look(Duration::ZERO)?;
        let total = self.steps.saturating_add(steps);
        self.checkpoint = total.saturating_add(Self::STRIDE).min(self.limits.steps);
        Ok(())
    }
}

/// What only searches need.
#[cfg(feature = "alloc")]
impl<'w> Meter<'w> {
    /// A meter for more of a piece of work that already holds `held` bytes. Only memory stops it
    /// within its first `grace` steps.
    pub(crate) fn resume(limits: Limits<'w>, held: u64, grace: u64) -> Self {
        let fresh = Self::new(limits);
        Self { held, peak: held, grace, checkpoint: fresh.checkpoint.max(grace), ..fresh }
    }

    /// The bytes that are charged now.
    pub(crate) fn held_memory(&self) -> u64 {
        self.held
    }

    /// The bytes that may still be charged.
    pub(crate) fn spare_memory(&self) -> u64 {
        self.limits.memory.saturating_sub(self.held)
    }

    /// The steps taken, without a look at the clock.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Looks at the clock now. It follows a user's code, where steps are no guide to time.
    pub(crate) fn poll(&mut self) -> Result<(), Error> {
        if self.steps < self.grace {
            return Ok(());
        }
        self.look(Duration::from_millis(1))
    }

    /// Records that a piece of work is done and kept, though it finished no heap.
    pub(crate) fn record_headway(&mut self) {
        self.headway = true;
    }

    pub(crate) fn made_headway(&self) -> bool {
        self.headway
    }
}
