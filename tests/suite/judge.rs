//! The judge's verdicts.

use std::cell::{Cell, RefCell};

use nim_game::{
    ClosedForm, Dp, Error, FnStrategy, Judge, Limits, Meter, RollingDp, Strategy, Verdict,
    can_win_nim,
};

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
    let report = Judge::new(Limits::DEFAULT.with_time(Duration::from_millis(1))).run(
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
    let table = nim_game::Game::range(1..=3).unwrap().outcomes(10).unwrap();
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

#[test]
fn the_three_solutions_get_the_three_verdicts() {
    #[cfg(feature = "std")]
    let hasty = Judge::new(Limits::DEFAULT.with_time(std::time::Duration::from_millis(20)));
    #[cfg(not(feature = "std"))]
    let hasty = Judge::default();
    three_verdicts(hasty);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn the_rolling_table_uses_up_a_whole_second() {
    three_verdicts(Judge::default());
}

/// The solution that takes all the time it is given goes to `judge_of_rolling`.
fn three_verdicts(judge_of_rolling: Judge<'_>) {
    let mut buffer = [0; 1001];
    let dp = Judge::default().submit(&Dp::default().with_buffer(&mut buffer));
    assert_eq!((dp.verdict(), dp.failed_heap()), (Verdict::MemoryLimitExceeded, Some(FIRST_LARGE)));
    assert!(matches!(
        dp.error(),
        Some(Error::MemoryLimit { needed: 1_348_820_613, reached: 0, .. })
    ));
    assert_eq!((dp.passed(), dp.memory()), (1000, Some(1001)));
    assert!(dp.to_string().contains("cause   needs 1286.3 MiB, allowed 256.0 MiB\n"), "{dp}");

    let rolling = judge_of_rolling.submit(&RollingDp::default());
    assert_eq!((rolling.verdict(), rolling.memory()), (Verdict::TimeLimitExceeded, Some(0)));
    let by_steps = matches!(rolling.error(), Some(Error::StepLimit { allowed: 1_000_000_000, .. }));
    assert_eq!((by_steps, rolling.time().is_some()), (!cfg!(feature = "std"), !by_steps));

    let closed = Judge::default().submit(&ClosedForm::default());
    assert_eq!((closed.verdict(), closed.memory()), (Verdict::Accepted, Some(0)));
    assert!(closed.to_string().starts_with("Accepted\n  passed  1020 of 1020 cases\n"));
    let end = "  memory  0 B\n  game    take 1 to 3, the last stone wins (LeetCode 292)";
    assert!(closed.to_string().ends_with(end), "{closed}");
}

#[test]
fn a_wrong_answer_names_its_first_heap() {
    let odd = untimed().submit(&FnStrategy::new(|n| n % 2 == 1));
    assert_eq!((odd.verdict(), odd.failed_heap()), (Verdict::WrongAnswer, Some(2)));
    let text = odd.to_string();
    assert_eq!(
        text.lines().filter(|line| !line.starts_with("  time    ")).collect::<Vec<_>>(),
        [
            "Wrong Answer on heap 2",
            "  cause   answered false, expected true",
            "  passed  1 of 1020 cases",
            "  memory  not measured",
            "          to measure it, use `Judge::with_counting_allocator`",
            "  game    take 1 to 3, the last stone wins (LeetCode 292)",
            "          for another game, use `Judge::run`",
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
    let submission = Judge::new(Limits::DEFAULT.with_time(Duration::from_millis(19))).submit(&slow);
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

/// Charges a step and, if it has a size, that many bytes, which it never gives back.
struct Charging(Option<u64>);

impl Strategy for Charging {
    fn can_win(&self, heap: u64) -> Result<bool, Error> {
        Ok(can_win_nim(heap))
    }

    fn can_win_metered(&self, heap: u64, meter: &mut Meter<'_>) -> Result<bool, Error> {
        meter.charge_steps(1)?;
        self.0.map_or(Ok(()), |bytes| meter.charge_memory(bytes))?;
        self.can_win(heap)
    }
}

#[test]
fn memory_is_measured_only_if_it_is_charged_and_each_case_starts_with_none() {
    assert_eq!(untimed().run(&Plain(can_win_nim), 5, true).memory(), None);
    for bytes in [None, Some(0), Some(100)] {
        assert_eq!(untimed().run(&Charging(bytes), 5, true).memory(), bytes);
        let submission = Judge::new(Limits::DEFAULT.with_memory(100)).submit(&Charging(bytes));
        assert_eq!((submission.verdict(), submission.memory()), (Verdict::Accepted, bytes));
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
    assert_eq!(judge.submit(&Charging(Some(100))).memory(), Some(100));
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
