//! The judge's verdicts.

use std::time::Duration;

use nim_game::{
    ClosedForm, Dp, Error, Game, Judge, Limits, Meter, RollingDp, Strategy, Verdict, can_win_nim,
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
    let used = untimed().run(&Dp::default(), 1000, can_win_nim(1000)).usage();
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

#[test]
fn a_late_answer_exceeds_the_time_limit() {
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

#[test]
fn any_other_error_is_a_runtime_error() {
    let table = Game::range(1..=3).unwrap().outcomes(10).unwrap();
    assert_eq!(untimed().run(&table, 11, can_win_nim(11)).verdict(), Verdict::RuntimeError);
}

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
