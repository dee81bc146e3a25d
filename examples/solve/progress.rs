//! A progress line on standard error, if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use nim_game::Usage;

const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Progress {
    /// When the line was last drawn, if it is on the screen.
    drawn: Mutex<Option<Duration>>,
    latest: Mutex<Usage>,
}

impl Progress {
    pub fn show(&self, used: Usage) -> ControlFlow<()> {
        *self.latest.lock().unwrap() = used;
        let mut drawn = self.drawn.lock().unwrap();
        if used.time() > drawn.unwrap_or_default() + INTERVAL && io::stderr().is_terminal() {
            *drawn = Some(used.time());
            let (heaps, seconds) = (used.heaps(), used.time().as_secs());
            let mib = used.memory() >> 20;
            let _ = write!(io::stderr(), "\r{heaps} heaps, {mib} MiB, {seconds} s\x1b[K");
        }
        ControlFlow::Continue(())
    }

    /// What the latest work had used when it last reported.
    pub fn used(&self) -> Usage {
        *self.latest.lock().unwrap()
    }

    pub fn clear(&self) {
        if self.drawn.lock().unwrap().take().is_some() {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
