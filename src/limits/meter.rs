//! The one meter, to which every long loop and every large allocation is charged.
//!
//! A driver charges for a block of work, and then hands the block to an algorithm that is a plain
//! function of slices. Charging is an addition and a comparison; only once in [`Meter::STRIDE`]
//! steps does it look at the clock and call the watcher.
//!
//! Memory that grows with the question is charged as it is allocated, and given back when it is
//! freed: see `memory.rs`.

use core::ops::RangeInclusive;
use core::time::Duration;

use super::Limits;
use super::clock::Clock;
use crate::error::{Error, Result};

/// What a piece of work has used so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    heaps: u64,
    states: u64,
    steps: u64,
    memory: u64,
    time: Duration,
}

impl Usage {
    /// How far the work is: heaps `0..heaps` are done.
    pub const fn heaps(&self) -> u64 {
        self.heaps
    }

    /// The states that a [`StateGame`](crate::StateGame) has met. It is 0 for other work.
    pub const fn states(&self) -> u64 {
        self.states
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
    states: u64,
    steps: u64,
    /// The count of steps past which the limits are next looked at.
    next_look: u64,
    memory_in_use: u64,
    peak_memory: u64,
    /// Whether the work charges its memory, so that a peak of 0 means none.
    memory_measured: bool,
    /// When the watcher was last called.
    watched: Duration,
    /// Up to this count of steps, only memory stops the work: see `Search::advance`.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    minimum_slice: u64,
}

impl<'w> Meter<'w> {
    /// The steps between two looks at the clock, and so the most that a loop should charge at once.
    pub(crate) const STRIDE: u64 = 1 << 16;

    /// Whether time is measured on this target.
    pub(crate) const HAS_CLOCK: bool = Clock::EXISTS;

    /// Starts the clock, with nothing used.
    pub fn new(limits: Limits<'w>) -> Self {
        let mut meter = Self::unstarted(limits, 0);
        meter.clock.start();
        meter
    }

    /// A meter for work that already has `memory_in_use` bytes. Its clock starts at the first look,
    /// since a question may be over sooner than a clock is read.
    #[inline]
    pub(crate) fn unstarted(limits: Limits<'w>, memory_in_use: u64) -> Self {
        Self {
            limits,
            clock: Clock::default(),
            heaps: 0,
            states: 0,
            steps: 0,
            next_look: Self::STRIDE.min(limits.steps),
            memory_in_use,
            peak_memory: memory_in_use,
            memory_measured: false,
            watched: Duration::ZERO,
            minimum_slice: 0,
        }
    }

    /// Charges `steps` steps, and now and then looks at the clock and calls the watcher.
    ///
    /// # Errors
    /// [`Error::StepLimit`], [`Error::TimeLimit`] or [`Error::Cancelled`].
    #[inline]
    pub fn charge_steps(&mut self, steps: u64) -> Result<()> {
        let total = self.steps.saturating_add(steps);
        if total > self.next_look {
            self.look_at_limits(steps)?;
        }
        self.steps = total;
        Ok(())
    }

    /// Charges `bytes` of memory. Call it before allocating them.
    ///
    /// A [`Judge`](crate::Judge) takes work that calls this at its word, and
    /// [measures](crate::Judge#memory) any other. Charge 0 bytes to say that it holds none.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`].
    #[inline]
    pub fn charge_memory(&mut self, bytes: u64) -> Result<()> {
        self.record_memory_measured();
        self.foresee_memory(bytes)?;
        self.memory_in_use = self.memory_in_use.saturating_add(bytes);
        self.peak_memory = self.peak_memory.max(self.memory_in_use);
        Ok(())
    }

    /// Gives back `bytes` of memory that were charged and are now free.
    #[inline]
    pub fn release_memory(&mut self, bytes: u64) {
        self.memory_in_use = self.memory_in_use.saturating_sub(bytes);
    }

    /// Records that heaps `0..heaps` are done, for the watcher and for errors to report.
    #[inline]
    pub fn record_progress(&mut self, heaps: u64) {
        self.heaps = heaps;
    }

    /// What has been used so far.
    pub fn usage(&self) -> Usage {
        let Self { heaps, states, steps, peak_memory: memory, .. } = *self;
        Usage { heaps, states, steps, memory, time: self.clock.elapsed() }
    }

    /// Records that the work charges all the memory that it holds, which may be none.
    #[inline]
    pub(crate) fn record_memory_measured(&mut self) {
        self.memory_measured = true;
    }

    /// The most bytes in use at once, if the work charges its memory.
    pub(crate) fn measured_memory(&self) -> Option<u64> {
        self.memory_measured.then_some(self.peak_memory)
    }

    /// Hands heaps `1..=last` to `work` a stride at a time, charging `cost` steps a heap.
    #[inline]
    pub(crate) fn in_strides(
        &mut self,
        last: u64,
        cost: u64,
        mut work: impl FnMut(RangeInclusive<u64>),
    ) -> Result<()> {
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

    /// Refuses work that is known to take `steps` more, without charging them.
    pub(crate) fn foresee_steps(&self, steps: u64) -> Result<()> {
        let needed = self.steps.saturating_add(steps);
        if needed <= self.limits.steps {
            return Ok(());
        }
        Err(Error::StepLimit { needed, allowed: self.limits.steps, reached: self.heaps })
    }

    /// Refuses work that is known to need `bytes` more, without charging them.
    #[inline]
    pub(crate) fn foresee_memory(&self, bytes: u64) -> Result<()> {
        let needed = self.memory_in_use.saturating_add(bytes);
        if needed <= self.limits.memory {
            return Ok(());
        }
        Err(Error::MemoryLimit { needed, allowed: self.limits.memory, reached: self.heaps })
    }

    pub(crate) fn allocation_failed(&self, needed: u64) -> Error {
        Error::AllocationFailed { needed, reached: self.heaps }
    }

    pub(crate) fn check_time(&self, elapsed: Duration) -> Result<()> {
        if elapsed <= self.limits.time {
            return Ok(());
        }
        Err(Error::TimeLimit { elapsed, allowed: self.limits.time, reached: self.heaps })
    }

    /// The slow part of charging `steps`, once a stride.
    #[cold]
    fn look_at_limits(&mut self, steps: u64) -> Result<()> {
        self.foresee_steps(steps)?;
        self.look_at_clock(Duration::ZERO)?;
        let total = self.steps.saturating_add(steps);
        self.next_look = total.saturating_add(Self::STRIDE).min(self.limits.steps);
        Ok(())
    }

    /// Checks the time, and calls the watcher if its last call was at least `interval` ago.
    fn look_at_clock(&mut self, interval: Duration) -> Result<()> {
        self.clock.start();
        let usage = self.usage();
        self.check_time(usage.time)?;
        let due = usage.time.saturating_sub(self.watched) >= interval;
        if let Some(watcher) = self.limits.watcher.filter(|_| due) {
            self.watched = usage.time;
            if watcher(usage).is_break() {
                return Err(Error::Cancelled { reached: self.heaps });
            }
        }
        Ok(())
    }
}

/// What only the solvers need.
#[cfg(feature = "alloc")]
impl<'w> Meter<'w> {
    /// A meter for more of a piece of work that already has `memory_in_use` bytes. Only memory stops
    /// it within its first `minimum_slice` steps.
    pub(crate) fn resume(limits: Limits<'w>, memory_in_use: u64, minimum_slice: u64) -> Self {
        let fresh = Self::new(limits);
        let next_look = fresh.next_look.max(minimum_slice);
        Self { memory_in_use, peak_memory: memory_in_use, minimum_slice, next_look, ..fresh }
    }

    /// Runs `work` under a step limit of its own, of `budget` more steps. `None` if it reached that
    /// limit, so that the caller can try another way. Any other error is passed on.
    pub(crate) fn within_budget<T>(
        &mut self,
        budget: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (outer, inner) = (self.limits.steps, self.steps.saturating_add(budget));
        self.limits.steps = outer.min(inner);
        self.next_look = self.next_look.min(inner);
        let result = work(self);
        self.limits.steps = outer;
        match result {
            Err(Error::StepLimit { .. }) if inner < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// The bytes that are charged now.
    pub(crate) fn memory_in_use(&self) -> u64 {
        self.memory_in_use
    }

    /// The bytes that may still be charged.
    pub(crate) fn spare_memory(&self) -> u64 {
        self.limits.memory.saturating_sub(self.memory_in_use)
    }

    /// The steps taken, without a look at the clock.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Records how many states a search has met, for the watcher.
    #[inline]
    pub(crate) fn record_states(&mut self, states: u64) {
        self.states = states;
    }

    /// Charges a few `steps` that ran a user's code. That may take any time, so it looks at the
    /// clock far more often than [`charge_steps`](Self::charge_steps) does.
    #[inline]
    pub(crate) fn charge_user_code(&mut self, steps: u64) -> Result<()> {
        const BETWEEN_LOOKS: u64 = 512;
        self.charge_steps(steps)?;
        if self.steps % BETWEEN_LOOKS < steps { self.poll() } else { Ok(()) }
    }

    /// Looks at the clock now. It follows a user's code, where steps are no guide to time.
    pub(crate) fn poll(&mut self) -> Result<()> {
        if self.steps < self.minimum_slice {
            return Ok(());
        }
        self.look_at_clock(Duration::from_millis(1))
    }
}
