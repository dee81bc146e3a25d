//! Times the two sides of a row in turn, and prints the ratio.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// A row runs at least this many rounds, and for at least this long.
const ROUNDS: usize = 3;
const AT_LEAST: Duration = Duration::from_secs(1);

/// One way for the other side to do the work.
pub type Rival<'a, T> = (&'a str, &'a dyn Fn() -> T);

/// Runs the rows whose name holds the command line's argument, or all of them.
pub struct Race {
    filter: String,
    missed: usize,
}

impl Race {
    pub fn start() -> Self {
        println!("| Work | Fastest other side | Theirs | Ours | Ratio | Floor |");
        println!("|---|---|--:|--:|--:|--:|");
        let filter = std::env::args().nth(1).unwrap_or_default();
        Self { filter, missed: 0 }
    }

    pub fn finish(self) -> ExitCode {
        if self.missed == 0 {
            return ExitCode::SUCCESS;
        }
        eprintln!("floors missed: {}", self.missed);
        ExitCode::FAILURE
    }

    /// Times `ours` against the fastest of `rivals`, all of whose answers must be the `same`.
    pub fn row<A, B>(
        &mut self,
        work: &str,
        floor: f64,
        ours: impl Fn() -> A,
        rivals: &[Rival<'_, B>],
        same: impl Fn(&A, &B) -> bool,
    ) {
        if !work.contains(&self.filter) {
            return;
        }
        let (mut our_best, answer) = time(&ours);
        let mut their_best = vec![Duration::MAX; rivals.len()];
        let (start, mut round) = (Instant::now(), 0);
        while round < ROUNDS || start.elapsed() < AT_LEAST {
            for (index, (name, run)) in rivals.iter().enumerate() {
                // A rival that is far behind after its first run is not run again.
                let lead = *their_best.iter().min().unwrap();
                if round == 0 || their_best[index] < lead * 2 {
                    let (took, theirs) = time(run);
                    assert!(same(&answer, &theirs), "{work}: {name} disagrees");
                    their_best[index] = their_best[index].min(took);
                }
            }
            our_best = our_best.min(time(&ours).0);
            round += 1;
        }
        let (theirs, (name, _)) = their_best.iter().zip(rivals).min_by_key(|pair| pair.0).unwrap();
        let ratio = theirs.div_duration_f64(our_best);
        self.missed += usize::from(ratio < floor);
        let short = if ratio < floor { ", missed" } else { "" };
        println!(
            "| {work} | {name} | {theirs:.2?} | {our_best:.2?} | {ratio:.1}× | {floor}×{short} |"
        );
    }
}

fn time<T>(work: impl Fn() -> T) -> (Duration, T) {
    let start = Instant::now();
    let answer = black_box(work());
    (start.elapsed(), answer)
}
