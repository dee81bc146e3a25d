//! The real clock, where there is one. `Instant::now` panics on bare WebAssembly.

use core::time::Duration;

#[derive(Debug)]
pub(super) struct Clock {
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    start: std::time::Instant,
}

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
impl Clock {
    pub(super) fn start() -> Self {
        Self { start: std::time::Instant::now() }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }
}

#[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
impl Clock {
    pub(super) fn start() -> Self {
        Self {}
    }

    pub(super) fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}
