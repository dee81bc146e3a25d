//! Prints the verdicts of the three strategies under 256 MiB and 1 s.
//!
//! `cargo run --release --example judge`

use std::io::{self, Write};

use nim_game::{ClosedForm, Dp, Judge, RollingDp, Strategy, can_win_nim};

fn main() -> io::Result<()> {
    match table(&mut io::stdout()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn table(out: &mut impl Write) -> io::Result<()> {
    let strategies: [(&str, &dyn Strategy); 3] = [
        ("Dp", &Dp::default()),
        ("RollingDp", &RollingDp::default()),
        ("ClosedForm", &ClosedForm::default()),
    ];
    writeln!(out, "      Heap  Strategy    Verdict                    Time  Memory")?;
    for heap in [1_000, 1_000_000, 1_348_820_612, 2_147_483_647] {
        for (name, strategy) in strategies {
            let report = Judge::default().run(strategy, heap, can_win_nim(heap));
            let (verdict, time) = (report.verdict(), report.usage().time());
            let memory = match report.answer() {
                Err(nim_game::Error::MemoryLimit { needed, .. }) => format!("needs {needed}"),
                _ => report.usage().memory().to_string(),
            };
            writeln!(out, "{heap:>10}  {name:<10}  {verdict:<21}  {time:>8.1?}  {memory} B")?;
        }
    }
    Ok(())
}
