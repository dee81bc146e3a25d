//! Peak resident memory, by which online judges go, as Linux reports it.
//!
//! `VmHWM` in `/proc/self/status` is the most memory that the process has had in RAM at once.
//! Writing `5` to `/proc/self/clear_refs` lowers it to what the process has now (see `man 5 proc`).

use std::fs;
use std::string::String;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use crate::limits::Meter;

/// The peak can rise by this much for code that holds nothing: the code itself is paged in, and the
/// stack or the heap may gain a page of 2 MiB.
const NOISE: u64 = 4 << 20;

/// A reading takes tens of microseconds, on the strategy's clock. So quick cases share one.
const BETWEEN_READINGS: Duration = Duration::from_millis(1);

/// A watch on the peak, since it was reset.
pub(super) struct Resident {
    before: u64,
    last_reading: Instant,
    _turn: JudgeTurn,
}

impl Resident {
    pub(super) fn start() -> Option<Self> {
        let turn = JudgeTurn::wait()?;
        fs::write("/proc/self/clear_refs", "5").ok()?;
        Some(Self { before: peak()?, last_reading: Instant::now(), _turn: turn })
    }

    /// How far the peak has risen. `None` if no reading is due, or if noise could pass the limit of
    /// `meter` and the rise is no more than that.
    pub(super) fn rise(&mut self, meter: &Meter<'_>, is_last: bool) -> Option<u64> {
        if !is_last && self.last_reading.elapsed() < BETWEEN_READINGS {
            return None;
        }
        let rise = peak()?.saturating_sub(self.before);
        self.last_reading = Instant::now();
        (rise > NOISE || meter.foresee_memory(NOISE).is_ok()).then_some(rise)
    }
}

/// `VmHWM`, in bytes.
fn peak() -> Option<u64> {
    // The file starts with the program's name, which need not be UTF-8.
    let status = fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: u64 = line.strip_suffix("kB")?.trim().parse().ok()?;
    kib.checked_mul(1024)
}

/// The right to measure, which one judge has at a time. Two at once, as in tests that run in
/// parallel, would count each other's memory and reset each other's peak.
struct JudgeTurn;

/// When the turn in progress began, if there is one.
static TURN_BEGAN: Mutex<Option<Instant>> = Mutex::new(None);
static TURN_ENDED: Condvar = Condvar::new();

impl JudgeTurn {
    /// Nobody waits for a turn that is older than this. Its strategy may never return, or may itself
    /// be waiting for a judge.
    const PATIENCE: Duration = Duration::from_secs(10);

    fn wait() -> Option<Self> {
        let mut began = TURN_BEGAN.lock().ok()?;
        while let Some(start) = *began {
            let patience = Self::PATIENCE.checked_sub(start.elapsed())?;
            (began, _) = TURN_ENDED.wait_timeout(began, patience).ok()?;
        }
        *began = Some(Instant::now());
        Some(Self)
    }
}

impl Drop for JudgeTurn {
    fn drop(&mut self) {
        if let Ok(mut began) = TURN_BEGAN.lock() {
            *began = None;
        }
        TURN_ENDED.notify_all();
    }
}
