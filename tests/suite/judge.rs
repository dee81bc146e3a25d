//! The judge's verdicts.
//!
//! Other tests share this process and its memory. So here a judge with a memory limit meets only
//! strategies that charge their memory, or has a mock allocator. `tests/resident_memory.rs` has the
//! rest.

use std::cell::{Cell, RefCell};

use nim_game::{
    ClosedForm, Dp, Error, FnStrategy, Game, Judge, Limits, Meter, RollingDp, Strategy, Verdict,
    can_win_nim,
};

#[cfg(feature = "std")]
use crate::cases::scaled;

/// A user's strategy that knows nothing of the meter.
struct Plain(fn(u64) -> bool);

impl Strategy for Plain {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        Ok(self.0(heap))
    }
}

fn untimed() -> Judge<'static> {
    Judge::new(Limits::UNLIMITED)
}

#[test]
fn right_and_wrong_answers() {
    let odd = Plain(|heap| heap % 2 == 1);
    assert_eq!(untimed().run(&odd, 5, can_win_nim(5)).verdict(), Verdict::Accepted);
    let report = untimed().run(&odd, 6, can_win_nim(6));
    assert_eq!((report.verdict(), report.answer()), (Verdict::WrongAnswer, Ok(false)));
    assert_eq!(untimed().run(&odd, 6, false).verdict(), Verdict::Accepted);
    assert_eq!(
        untimed().run(&ClosedForm::default(), u64::MAX, can_win_nim(u64::MAX)).verdict(),
        Verdict::Accepted
    );
}

#[test]
fn the_report_says_what_was_used() {
    let used = untimed().run(&Dp::default().with_buffer(&mut [0; 2000]), 1000, false).usage();
    assert_eq!((used.memory(), used.steps(), used.heaps()), (1001, 3000, 1001));
    let used = untimed().run(&RollingDp::default(), 1000, can_win_nim(1000)).usage();
    assert_eq!((used.memory(), used.steps()), (0, 1000));
}

#[test]
fn the_preset_allows_256_mib() {
    let report = Judge::default().run(&Dp::default(), 256 << 20, can_win_nim(256 << 20));
    assert_eq!(report.verdict(), Verdict::MemoryLimitExceeded);
    assert!(matches!(report.answer(), Err(Error::MemoryLimit { allowed: 0x1000_0000, .. })));
}

#[cfg(feature = "alloc")]
#[test]
fn the_judges_limits_replace_the_strategys() {
    let starved = Dp::default().with_limits(Limits::DEFAULT.with_memory(0));
    assert_eq!(untimed().run(&starved, 9, can_win_nim(9)).verdict(), Verdict::Accepted);
    let judge = Judge::new(Limits::DEFAULT.with_steps(8));
    assert_eq!(
        judge.run(&RollingDp::default(), 9, can_win_nim(9)).verdict(),
        Verdict::TimeLimitExceeded
    );
    assert_eq!(
        untimed().run(&Dp::default(), u64::MAX, can_win_nim(u64::MAX)).verdict(),
        Verdict::MemoryLimitExceeded
    );
}

#[cfg(feature = "std")]
#[test]
fn a_late_answer_exceeds_the_time_limit() {
    use std::time::Duration;

    let slow = Plain(|heap| {
        std::thread::sleep(Duration::from_millis(3));
        can_win_nim(heap)
    });
    let report = Judge::new(Limits::UNLIMITED.with_time(Duration::from_millis(1))).run(
        &slow,
        5,
        can_win_nim(5),
    );
    assert_eq!(report.verdict(), Verdict::TimeLimitExceeded);
    assert!(matches!(report.answer(), Err(Error::TimeLimit { .. })));
}

#[cfg(feature = "alloc")]
#[test]
fn any_other_error_is_a_runtime_error() {
    let table = Game::range(1..=3).unwrap().outcomes(10).unwrap();
    assert_eq!(untimed().run(&table, 11, can_win_nim(11)).verdict(), Verdict::RuntimeError);
}

#[cfg(feature = "alloc")]
#[test]
fn a_meter_gets_freed_memory_back() {
    let mut meter = Meter::new(Limits::DEFAULT.with_memory(100));
    for _ in 0..2 {
        assert_eq!(Dp::default().can_win_metered(99, &mut meter), Ok(true));
    }
    meter.charge_memory(60).unwrap();
    assert!(matches!(meter.charge_memory(41), Err(Error::MemoryLimit { needed: 101, .. })));
    meter.release_memory(1);
    assert_eq!(meter.charge_memory(41), Ok(()));
}

#[test]
fn verdicts_print_as_judges_name_them() {
    use Verdict::*;
    assert_eq!(
        [Accepted, WrongAnswer, MemoryLimitExceeded, TimeLimitExceeded].map(|v| v.to_string()),
        ["Accepted", "Wrong Answer", "Memory Limit Exceeded", "Time Limit Exceeded"]
    );
}

const FIRST_LARGE: u64 = 1_348_820_612;

#[test]
fn the_suite_is_every_small_heap_and_then_too_much_to_step_through() {
    let asked = RefCell::new(Vec::new());
    let submission = untimed().submit(&FnStrategy::new(|n| {
        asked.borrow_mut().push(n);
        n % 4 != 0
    }));
    let asked = asked.into_inner();
    assert_eq!((submission.verdict(), submission.failed_heap()), (Verdict::Accepted, None));
    assert_eq!((submission.passed(), submission.cases()), (asked.len(), asked.len()));

    let (small, large) = asked.split_at(1000);
    assert!(small.iter().copied().eq(1..=1000) && large.is_sorted());
    assert_eq!((large[0], large[large.len() - 1]), (FIRST_LARGE, (1 << 31) - 1));
    assert!(large.iter().sum::<u64>() >= 30_000_000_000);
    assert!((0..4).all(|remainder| large.iter().any(|heap| heap % 4 == remainder)));
}

fn lines_but_the_time(report: &impl ToString) -> Vec<String> {
    let text = report.to_string();
    assert_eq!(text.matches("\n  time    ").count(), 1, "{text}");
    text.lines().filter(|line| !line.starts_with("  time    ")).map(String::from).collect()
}

/// The judge for the solution that takes all the time that it is given.
fn judge_of_rolling() -> Judge<'static> {
    #[cfg(feature = "std")]
    return scaled(
        Judge::new(Limits::DEFAULT.with_time(std::time::Duration::from_millis(20))),
        Judge::default(),
    );
    #[cfg(not(feature = "std"))]
    Judge::default()
}

#[test]
fn the_three_solutions_get_the_three_verdicts() {
    let mut buffer = [0; 1001];
    let dp = Judge::default().submit(&Dp::default().with_buffer(&mut buffer));
    assert_eq!((dp.verdict(), dp.failed_heap()), (Verdict::MemoryLimitExceeded, Some(FIRST_LARGE)));
    assert!(matches!(
        dp.error(),
        Some(Error::MemoryLimit { needed: 1_348_820_613, reached: 0, .. })
    ));
    assert_eq!((dp.passed(), dp.memory()), (1000, Some(1001)));
    assert_eq!(
        lines_but_the_time(&dp),
        [
            "Memory Limit Exceeded on heap 1348820612",
            "  cause   needs 1286.3 MiB, allowed 256.0 MiB",
            "  passed  1000 of 1020 cases",
            "  memory  1286.3 MiB asked for, and refused",
            "  game    take 1 to 3, the last stone wins (LeetCode 292)",
        ]
    );

    let rolling = judge_of_rolling().submit(&RollingDp::default());
    assert_eq!((rolling.verdict(), rolling.memory()), (Verdict::TimeLimitExceeded, Some(0)));
    let by_steps = matches!(rolling.error(), Some(Error::StepLimit { allowed: 1_000_000_000, .. }));
    assert_eq!((by_steps, rolling.time().is_some()), (!cfg!(feature = "std"), !by_steps));

    let closed = Judge::default().submit(&ClosedForm::default());
    assert_eq!((closed.verdict(), closed.memory()), (Verdict::Accepted, Some(0)));
    assert!(closed.to_string().starts_with("Accepted\n  passed  1020 of 1020 cases\n"));
    let end = "  memory  0 B\n  game    take 1 to 3, the last stone wins (LeetCode 292)";
    assert!(closed.to_string().ends_with(end), "{closed}");
}

/// Checks the verdicts of the three solutions, on the game whose answers are `answers`.
fn assert_three_verdicts(
    answers: &dyn Strategy,
    dp: Dp,
    rolling: RollingDp,
    closed: &dyn Strategy,
) {
    let judge = Judge::new(Limits::UNLIMITED.with_memory(256 << 20)).with_answers(answers).unwrap();
    let dp = judge.submit(&dp.with_buffer(&mut [0; 1001]));
    assert_eq!((dp.verdict(), dp.passed()), (Verdict::MemoryLimitExceeded, 1000), "{dp}");

    let rolling = judge_of_rolling().with_answers(answers).unwrap().submit(&rolling);
    assert_eq!(rolling.verdict(), Verdict::TimeLimitExceeded, "{rolling}");

    let accepted = ["Accepted", "  passed  1020 of 1020 cases", "  memory  0 B"];
    assert_eq!(lines_but_the_time(&judge.submit(closed)), accepted);
}

#[test]
fn a_range_gets_the_three_verdicts_in_both_kinds_of_play() -> Result<(), Error> {
    for game in [Game::range(1..=3)?, Game::range(2..=5)?] {
        let (dp, rolling) = (Dp::try_from(&game)?, RollingDp::try_from(&game)?);
        let closed = ClosedForm::try_from(&game)?;
        assert_three_verdicts(&game.solve_outcomes()?, dp, rolling, &closed);
        let misere = game.solve_misere_outcomes()?;
        assert_three_verdicts(&misere, dp.misere(), rolling.misere(), &closed.misere());
    }
    Ok(())
}

#[cfg(feature = "alloc")]
#[test]
fn a_set_gets_the_three_verdicts_in_both_kinds_of_play() -> Result<(), Error> {
    let game = Game::subtraction([1, 3, 4])?;
    let (dp, rolling) = (Dp::try_from(&game)?, RollingDp::try_from(&game)?);
    let normal = Plain(|n| n % 7 != 0 && n % 7 != 2);
    assert_three_verdicts(&normal, dp, rolling, &game.solve()?);
    let misere = Plain(|n| n % 7 != 1 && n % 7 != 3);
    assert_three_verdicts(&misere, dp.misere(), rolling.misere(), &game.solve_misere_outcomes()?);
    Ok(())
}

#[test]
fn other_answers_hold_for_the_whole_suite() {
    let judge = untimed().with_answers(&Plain(|n| n % 4 != 0 && n < i32::MAX as u64)).unwrap();
    let submission = judge.submit(&ClosedForm::default());
    assert_eq!((submission.verdict(), submission.passed()), (Verdict::WrongAnswer, 1019));
}

#[test]
fn answers_that_end_too_soon_are_refused() {
    let table = Game::range(1..=3).unwrap().outcomes(1000).unwrap();
    let judge = untimed().with_answers(&table);
    assert!(matches!(judge, Err(Error::PastTable { heap: FIRST_LARGE, last: 1000, .. })));
}

#[test]
fn a_report_prints() {
    let print = |strategy: &dyn Strategy, heap, expected| {
        let judge = Judge::new(Limits::UNLIMITED.with_memory(256 << 20));
        lines_but_the_time(&judge.run(strategy, heap, expected))
    };
    assert_eq!(print(&ClosedForm::default(), 5, true), ["Accepted on heap 5", "  memory  0 B"]);
    assert_eq!(
        print(&ClosedForm::default(), 5, false),
        ["Wrong Answer on heap 5", "  cause   answered true, expected false", "  memory  0 B"]
    );
    let just_over = print(&Dp::default(), 256 << 20, false);
    assert!(just_over[1].contains("268435457 bytes") && just_over[1].contains("268435456 bytes"));
    assert_eq!(just_over[2], "  memory  256.0 MiB asked for, and refused");
}

#[cfg(not(all(feature = "std", target_os = "linux")))]
#[test]
fn where_nothing_measures_memory_the_verdict_says_so() {
    let submission = untimed().submit(&Plain(can_win_nim));
    assert_eq!(submission.memory(), None);
    assert!(submission.to_string().starts_with("Accepted (memory not judged)\n"), "{submission}");
}

#[test]
fn a_wrong_answer_names_its_first_heap() {
    let odd = counting(Limits::UNLIMITED).submit(&FnStrategy::new(|n| n % 2 == 1));
    assert_eq!((odd.verdict(), odd.failed_heap()), (Verdict::WrongAnswer, Some(2)));
    assert_eq!(
        lines_but_the_time(&odd),
        [
            "Wrong Answer on heap 2",
            "  cause   answered false, expected true",
            "  passed  1 of 1020 cases",
            "  memory  0 B",
            "  game    take 1 to 3, the last stone wins (LeetCode 292)",
            "          for another game, use `Judge::with_answers`",
        ]
    );

    let last = untimed().submit(&FnStrategy::new(|n| n % 4 != 0 && n < i32::MAX as u64));
    assert_eq!((last.passed(), last.failed_heap()), (1019, Some(i32::MAX as u64)));
}

#[test]
fn one_allowance_of_steps_covers_every_case() {
    let judge = Judge::new(Limits::DEFAULT.with_steps((1..=10).sum()));
    let submission = judge.submit(&RollingDp::default());
    assert_eq!((submission.verdict(), submission.passed()), (Verdict::TimeLimitExceeded, 10));
}

#[cfg(feature = "std")]
#[test]
fn one_clock_covers_every_case_and_no_case_starts_after_it() {
    use std::time::Duration;

    let asked = Cell::new(0);
    let slow = FnStrategy::new(|n| {
        asked.set(asked.get() + 1);
        std::thread::sleep(Duration::from_millis(2));
        n % 4 != 0
    });
    let submission =
        Judge::new(Limits::UNLIMITED.with_time(Duration::from_millis(19))).submit(&slow);
    assert_eq!(submission.verdict(), Verdict::TimeLimitExceeded);
    assert!(asked.get() <= 10 && asked.get() == submission.passed() + 1);
}

#[cfg(feature = "std")]
#[test]
fn a_panic_is_a_runtime_error() {
    let submission = untimed().submit(&FnStrategy::new(|n| [false, true, true, true][n as usize]));
    assert_eq!((submission.verdict(), submission.failed_heap()), (Verdict::RuntimeError, Some(4)));
    assert!(submission.to_string().contains("cause   the strategy panicked"));
}

/// Charges a step and this many bytes, which it never gives back.
struct Charging(u64);

impl Strategy for Charging {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        Ok(can_win_nim(heap))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.charge_steps(1)?;
        meter.charge_memory(self.0)?;
        self.can_win(heap)
    }
}

#[test]
fn each_case_starts_with_no_memory_charged() {
    for bytes in [0, 100] {
        assert_eq!(untimed().run(&Charging(bytes), 5, true).memory(), Some(bytes));
        let submission = Judge::new(Limits::DEFAULT.with_memory(100)).submit(&Charging(bytes));
        assert_eq!((submission.verdict(), submission.memory()), (Verdict::Accepted, Some(bytes)));
    }
}

thread_local! {
    /// The peak of a mock allocator. A real one would count the other tests' threads too.
    static PEAK: Cell<usize> = const { Cell::new(0) };
}
const IN_USE_BEFORE: usize = 1 << 29;

fn counting(limits: Limits<'_>) -> Judge<'_> {
    Judge::new(limits).with_counting_allocator(|| PEAK.set(IN_USE_BEFORE), || PEAK.get())
}

fn allocate(bytes: u64) {
    PEAK.set(PEAK.get().max(IN_USE_BEFORE + bytes as usize));
}

#[test]
fn a_counting_allocator_holds_a_table_of_ones_own_to_the_limit() {
    let judge = counting(Limits::DEFAULT.with_memory(500));
    let table = FnStrategy::new(|n| {
        allocate(n + 1);
        n % 4 != 0
    });
    let submission = judge.submit(&table);
    assert_eq!(submission.verdict(), Verdict::MemoryLimitExceeded);
    assert_eq!((submission.failed_heap(), submission.memory()), (Some(500), Some(501)));

    assert_eq!(judge.run(&table, 500, false).verdict(), Verdict::MemoryLimitExceeded);
    assert_eq!(judge.submit(&FnStrategy::new(can_win_nim)).memory(), Some(0));
    assert_eq!(judge.submit(&Charging(100)).memory(), Some(100));
}

#[cfg(feature = "std")]
#[test]
fn a_table_that_is_too_large_and_too_slow_exceeds_the_memory_limit() {
    use std::time::Duration;

    let table = FnStrategy::new(|n| {
        allocate(501);
        std::thread::sleep(Duration::from_millis(2));
        n % 4 != 0
    });
    let judge = counting(Limits::DEFAULT.with_memory(500).with_time(Duration::from_millis(1)));
    assert_eq!(judge.submit(&table).verdict(), Verdict::MemoryLimitExceeded);
}
