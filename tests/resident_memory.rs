//! The judge measures a solution's memory with no set-up, under the system's allocator.
//!
//! Resident memory belongs to the whole process. So these tests have a process to themselves, and
//! run one at a time.

#![cfg(all(feature = "std", target_os = "linux"))]

#[path = "support/cases.rs"]
mod cases;

use std::hint::black_box;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cases::scaled;
use nim_game::{ClosedForm, FnStrategy, Judge, Limits, Meter, Strategy, Verdict, can_win_nim};

const MIB: u64 = 1 << 20;
const FIRST_LARGE: u64 = 1_348_820_612;

fn alone() -> MutexGuard<'static, ()> {
    static RUNNING: Mutex<()> = Mutex::new(());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn resident(bytes: u64) -> Vec<u8> {
    black_box(vec![1; bytes as usize])
}

/// A right solution, which calls `work` on the first large heap.
fn doing(work: impl Fn()) -> impl Strategy {
    FnStrategy::new(move |n| {
        if n == FIRST_LARGE {
            work();
        }
        can_win_nim(n)
    })
}

fn allowing(bytes: u64) -> Judge<'static> {
    Judge::new(Limits::UNLIMITED.with_memory(bytes))
}

#[test]
fn a_large_solution_exceeds_the_limit_and_a_small_one_after_it_does_not() {
    let _alone = alone();
    let large = Judge::default().submit(&doing(|| drop(resident(300 * MIB))));
    assert_eq!(large.verdict(), Verdict::MemoryLimitExceeded, "{large}");
    assert_eq!(large.failed_heap(), Some(FIRST_LARGE));
    assert!((290 * MIB..310 * MIB).contains(&large.memory().unwrap()), "{large}");

    let small = Judge::default().submit(&FnStrategy::new(can_win_nim));
    assert!(small.to_string().starts_with("Accepted\n"), "{small}");
    assert!(small.memory().unwrap() < 8 * MIB, "{small}");
}

#[test]
fn the_table_of_the_readme_is_too_large_before_it_is_too_slow() {
    fn can_win(n: usize) -> bool {
        let mut wins = vec![false; n + 1];
        for i in 1..=n {
            wins[i] = i <= 3 || !wins[i - 1] || !wins[i - 2] || !wins[i - 3];
        }
        wins[n]
    }
    let _alone = alone();
    let hasty = Judge::new(Limits::DEFAULT.with_memory(MIB).with_time(Duration::ZERO));
    let (judge, heap) = scaled((hasty, 8 * MIB), (Judge::default(), FIRST_LARGE));
    let report = judge.run(&FnStrategy::new(|n| can_win(n as usize)), heap, false);
    assert_eq!(report.verdict(), Verdict::MemoryLimitExceeded, "{report}");
}

#[test]
fn a_growing_vector_counts_once() {
    let _alone = alone();
    let growing = allowing(60 * MIB).submit(&doing(|| {
        let mut vector = resident(40 * MIB);
        vector.push(1);
        black_box(vector);
    }));
    // An allocator that has to copy the vector does hold it twice.
    if cfg!(target_env = "gnu") {
        assert_eq!(growing.verdict(), Verdict::Accepted, "{growing}");
    }
    assert!(growing.memory().unwrap() > 30 * MIB, "{growing}");
}

#[test]
fn memory_that_was_held_before_is_not_counted() {
    let _alone = alone();
    let _held = resident(40 * MIB);
    let small = allowing(20 * MIB).submit(&FnStrategy::new(can_win_nim));
    assert!(small.to_string().starts_with("Accepted\n"), "{small}");
}

#[test]
fn a_limit_that_is_too_fine_to_measure_is_not_judged() {
    let _alone = alone();
    let small = allowing(100).submit(&FnStrategy::new(can_win_nim));
    assert!(small.to_string().starts_with("Accepted (memory not judged)\n"), "{small}");
}

#[test]
fn a_strategy_that_charges_its_memory_is_not_blamed_for_another_thread() {
    struct BesideALargeThread;

    impl Strategy for BesideALargeThread {
        fn can_win(&self, heap: u64) -> Result<bool, nim_game::Error> {
            Ok(can_win_nim(heap))
        }

        fn can_win_metered(&self, heap: u64, meter: &mut Meter) -> Result<bool, nim_game::Error> {
            thread::spawn(|| resident(40 * MIB)).join().unwrap();
            ClosedForm::default().can_win_metered(heap, meter)
        }
    }
    let _alone = alone();
    let report = allowing(20 * MIB).run(&BesideALargeThread, 5, true);
    assert_eq!((report.verdict(), report.memory()), (Verdict::Accepted, Some(0)));
}

#[test]
fn judges_in_two_threads_do_not_count_each_others_memory() {
    let _alone = alone();
    let judge = allowing(20 * MIB);
    let (begun, has_begun) = std::sync::mpsc::channel();
    let large = thread::spawn(move || {
        has_begun.recv().unwrap();
        judge.submit(&doing(|| drop(resident(40 * MIB))))
    });
    // It gives the other thread time to take its memory, were that allowed to start.
    let small = judge.submit(&doing(|| {
        begun.send(()).unwrap();
        thread::sleep(Duration::from_millis(200));
    }));
    assert_eq!(small.verdict(), Verdict::Accepted, "{small}");
    assert_eq!(large.join().unwrap().verdict(), Verdict::MemoryLimitExceeded);
}

#[test]
#[ignore = "it waits 10 s"]
fn a_judge_inside_a_strategy_does_not_wait_for_ever() {
    let _alone = alone();
    let judge = allowing(20 * MIB);
    let nested = FnStrategy::new(|n| {
        let inner = judge.run(&FnStrategy::new(can_win_nim), n, can_win_nim(n));
        assert_eq!((inner.verdict(), inner.memory()), (Verdict::Accepted, None));
        inner.answer().unwrap()
    });
    assert_eq!(judge.submit(&nested).verdict(), Verdict::Accepted);
}
