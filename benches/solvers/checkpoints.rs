//! A search that is saved, and goes on in another process.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{env, fs};

use criterion::{BenchmarkId, Criterion};
use nim_game::{Limits, Usage};

use crate::harness::group;
use crate::work::game;

const RULE: &str = "0.354";
/// Set to a number of steps, it makes this program do that much of the search and nothing else.
const SLICE: &str = "NIM_GAME_BENCH_SLICE";

fn file() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkpoint")
}

/// In a process that [`processes`] started: resumes, works, saves, and succeeds if it is done.
pub fn work_if_asked() {
    let Ok(steps) = env::var(SLICE) else { return };
    let game = game(RULE);
    let mut search = fs::read(file()).map_or(game.search(), |bytes| game.resume(&bytes)).unwrap();
    let result = search.advance(u64::MAX, Limits::DEFAULT.with_steps(steps.parse().unwrap()));
    fs::write(file(), search.to_bytes().unwrap()).unwrap();
    process::exit(result.is_err().into());
}

/// Starts processes of so many steps until the period is proved, and returns how many it took.
fn solve_in_processes(steps: u64) -> usize {
    let _ = fs::remove_file(file());
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(SLICE, steps.to_string());
    let processes = (1..50).find(|_| command.status().unwrap().success()).unwrap();
    let period = game(RULE).resume(&fs::read(file()).unwrap()).unwrap().values().period().unwrap();
    assert_eq!((period.preperiod(), period.length()), (10_061_916, 1180));
    processes
}

/// Ten processes should take at most twice as long as one, and loading a small part of that.
pub fn processes(criterion: &mut Criterion) {
    let all_steps = LazyCell::new(|| {
        let steps = AtomicU64::new(0);
        let count = |used: Usage| {
            steps.store(used.steps(), Relaxed);
            ControlFlow::Continue(())
        };
        game(RULE).with_limits(Limits::DEFAULT.with_watcher(&count)).solve().unwrap();
        steps.into_inner()
    });
    let mut group = group(criterion, "checkpoint");
    group.bench_function(BenchmarkId::new(RULE, "one process"), |bencher| {
        bencher.iter(|| assert_eq!(solve_in_processes(u64::MAX), 1));
    });
    group.bench_function(BenchmarkId::new(RULE, "ten processes"), |bencher| {
        let steps = *all_steps / 10;
        bencher.iter(|| assert!(solve_in_processes(steps) >= 10));
    });
    let saved = LazyCell::new(|| {
        let mut search = game(RULE).search().unwrap();
        search.advance(10_000_000, Limits::DEFAULT).unwrap();
        search.to_bytes().unwrap()
    });
    group.bench_function(BenchmarkId::new(RULE, "loading 10^7 values"), |bencher| {
        let (game, saved) = (game(RULE), &*saved);
        bencher.iter(|| assert_eq!(game.resume(saved).unwrap().values().last_heap(), 10_000_000));
    });
}
