//! Measures the memory that a strategy takes without charging the meter.

#[cfg(all(feature = "std", target_os = "linux"))]
use super::resident::Resident;
use crate::limits::Meter;

/// The two functions that speak to the user's global allocator.
#[derive(Clone, Copy, Debug)]
pub(super) struct CountingAllocator {
    pub(super) reset_peak: fn(),
    pub(super) peak: fn() -> usize,
}

/// The best way to measure that there is, from the start of a trial on.
pub(super) enum Gauge {
    Allocator {
        peak: fn() -> usize,
        before: usize,
    },
    #[cfg(all(feature = "std", target_os = "linux"))]
    Resident(Resident),
    Missing,
}

impl Gauge {
    pub(super) fn start(allocator: Option<CountingAllocator>) -> Self {
        if let Some(CountingAllocator { reset_peak, peak }) = allocator {
            reset_peak();
            return Self::Allocator { peak, before: peak() };
        }
        #[cfg(all(feature = "std", target_os = "linux"))]
        if let Some(resident) = Resident::start() {
            return Self::Resident(resident);
        }
        Self::Missing
    }

    /// The most bytes taken at once since the start, if that is known. A gauge that is slow to read
    /// may skip a reading, unless it is the last.
    #[cfg_attr(not(all(feature = "std", target_os = "linux")), expect(unused_variables))]
    pub(super) fn peak(&mut self, meter: &Meter<'_>, is_last: bool) -> Option<u64> {
        match self {
            Self::Allocator { peak, before } => Some(peak().saturating_sub(*before) as u64),
            // What a strategy charges is exact, and no other thread can add to it.
            #[cfg(all(feature = "std", target_os = "linux"))]
            Self::Resident(resident) if meter.measured_memory().is_none() => {
                resident.rise(meter, is_last)
            }
            _ => None,
        }
    }
}
