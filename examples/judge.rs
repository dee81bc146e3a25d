//! Submits the three solutions of LeetCode 292, and one of yours, under 256 MiB and 1 s.
//!
//! `cargo run --release --example judge`

use std::io::{self, Write};

use nim_game::{ClosedForm, Dp, FnStrategy, Judge, RollingDp, Strategy};
use peak_alloc::PeakAlloc;

/// Your solution: edit it until it is accepted. As it stands, it takes 1.3 GiB and a few seconds.
fn can_win_nim(n: i32) -> bool {
    let n = n as usize;
    let mut wins = vec![false; n + 1];
    for i in 1..=n {
        wins[i] = i <= 3 || !wins[i - 1] || !wins[i - 2] || !wins[i - 3];
    }
    wins[n]
}

/// Counts every allocation, so that the judge sees your memory too.
#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

fn main() -> io::Result<()> {
    match submit_all(&mut io::stdout()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn submit_all(out: &mut impl Write) -> io::Result<()> {
    let judge = Judge::default()
        .with_counting_allocator(|| ALLOCATOR.reset_peak_usage(), || ALLOCATOR.peak_usage());
    let strategies: [(&str, &dyn Strategy); 4] = [
        ("Dp", &Dp::default()),
        ("RollingDp", &RollingDp::default()),
        ("ClosedForm", &ClosedForm::default()),
        ("Yours, in examples/judge.rs", &FnStrategy::new(|n| can_win_nim(n as i32))),
    ];
    for (name, strategy) in strategies {
        writeln!(out, "{name}: {}\n", judge.submit(strategy))?;
    }
    Ok(())
}
