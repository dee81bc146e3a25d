//! The real clock, where there is one. `Instant::now` panics on bare WebAssembly.

use core::time::Duration;

use super::Limits;

/// The default has not been started, and reads zero.
#[derive(Debug, Default)]
pub(super) struct Clock {
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    start: Option<std::time::Instant>,
}

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
impl Clock {
    pub(super) const EXISTS: bool = true;

    /// Starts it, unless it is running.
    pub(super) fn start(&mut self) {
        self.start.get_or_insert_with(std::time::Instant::now);
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

#[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
impl Clock {
    pub(super) const EXISTS: bool = false;

    pub(super) fn start(&mut self) {}

    pub(super) fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

impl Limits<'_> {
    /// Where there is no clock, allows at most a step for each nanosecond of the time limit.
    pub(crate) const fn with_steps_for_a_missing_clock(mut self) -> Self {
        let nanoseconds = self.time.as_nanos();
        if !Clock::EXISTS && nanoseconds < self.steps as u128 {
            self.steps = nanoseconds as u64;
        }
        self
    }
}
