//! Sets with one huge move.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::Measurement;
use criterion::{Bencher, BenchmarkGroup, BenchmarkId, Criterion};
use nim_game::{Game, Limits};

use crate::harness::{PeakMemory, group, iter_peak};
use crate::seeded;

/// Take 1, 2 or k, where 3 divides k: 100 tests, with k just below `near` and n just below `heap`.
fn codeforces_1194d(near: u64, heap: u64) {
    for test in 0..100 {
        let (k, n) = (black_box(near / 3 * 3 - 3 * test), black_box(heap - 7 * test % 200));
        let r = n % (k + 1);
        assert_eq!(Game::subtraction([1, 2, k]).unwrap().can_win(n), Ok(r % 3 != 0 || r == k));
    }
}

fn each_size<M: Measurement>(
    mut group: BenchmarkGroup<'_, M>,
    measure: impl Fn(&mut Bencher<'_, M>, &dyn Fn()),
) {
    for (k, n) in [(9, 9), (6, 18), (15, 18)] {
        group.bench_function(
            BenchmarkId::new(format!("k = 10^{k}"), format!("n = 10^{n}")),
            |bencher| {
                measure(bencher, &|| codeforces_1194d(10u64.pow(k), 10u64.pow(n)));
            },
        );
    }
}

pub fn time(criterion: &mut Criterion) {
    each_size(group(criterion, "100 tests of Codeforces 1194D"), |bencher, work| {
        bencher.iter(work)
    });

    // It fails unless at least 95% are solved, each within 16 MiB and 0.1 s.
    let mut solved = None;
    group(criterion, "a move near 10^12").bench_function("300 random sets", |bencher| {
        let limits = Limits::DEFAULT.with_memory(16 << 20).with_time(Duration::from_millis(100));
        let games = Vec::from_iter(seeded::numbers().take(300).map(|random| {
            let near = (1..=8).filter(|take| (1 + random % 255) >> (take - 1) & 1 == 1);
            Game::subtraction(near.chain([10u64.pow(12) + (random >> 44)])).unwrap()
        }));
        let proves =
            |game: &&Game| game.with_limits(limits).solve().is_ok_and(|v| v.period().is_some());
        bencher.iter(|| assert!(*solved.insert(games.iter().filter(proves).count()) >= 285));
    });
    solved.inspect(|solved| println!("{solved} of the 300 sets were solved.\n"));
}

pub fn memory(criterion: &mut Criterion<PeakMemory>) {
    each_size(group(criterion, "memory of Codeforces 1194D"), |bencher, work| {
        iter_peak(bencher, work)
    });
}
