//! What the work costs, in steps and bytes, and how it ends when it may not have them.

use super::*;

fn within(steps: u64, memory: u64) -> Meter<'static> {
    Meter::new(Limits::DEFAULT.with_steps(steps).with_memory(memory))
}

/// Solves each position within its steps, and keeps nothing but the result.
fn solve_within(cases: &[(&str, &[u64], u64)]) {
    for &(code, heaps, steps) in cases {
        let meter = &mut within(steps, 1 << 26);
        let solved = solve(&octal(code), heaps, meter).unwrap();
        assert_eq!(meter.memory_in_use(), solved.bytes());
    }
}

#[test]
fn neither_engine_waits_on_the_other() {
    solve_within(&[("0.77", &[100_000, 25, 9, 4], 2_000_000), ("0.26", &[15, 20], 1_000_000)]);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn neither_engine_waits_on_the_other_in_a_long_race() {
    solve_within(&[
        ("0.77", &[10u64.pow(18), 25, 9, 4], 1_000_000),
        ("0.07", &[20, 25], 30_000_000),
    ]);
}

/// Rules that never split, on single heaps that grow with `scale`.
fn one_heap_takes_a_table(scale: u64) {
    let chain = custom(|heap| (heap.saturating_sub(2)..heap).map(Rest::one));
    for heap in [100 * scale * scale, 100 * scale * scale + 1] {
        let solved = solve(&chain, &[heap], &mut within(25 * heap, 4 * heap)).unwrap();
        assert_eq!(wins(&solved, &[heap], None), heap % 3 != 1);
    }
    // HDU 2897: take p to q, or all that is left if that is fewer than p.
    for (heap, p, q) in [
        (30 * scale, 7, 15 * scale),
        (30 * scale, 9 * scale, 10 * scale),
        (20 * scale + 1, 1, 20 * scale - 1),
        (30 * scale, 1, 30 * scale),
    ] {
        let rule = custom(move |n| (p.min(n)..=q.min(n)).map(move |take| Rest::one(n - take)));
        let solved = solve(&rule, &[heap], &mut within(heap * q, 1 << 22)).unwrap();
        assert_eq!(wins(&solved, &[heap], None), !(1..=p).contains(&(heap % (p + q))));
    }
}

#[test]
fn one_heap_that_never_splits_takes_a_table() {
    one_heap_takes_a_table(10);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn one_large_heap_that_never_splits_takes_a_table() {
    one_heap_takes_a_table(100);
}

#[test]
fn a_rule_that_reaches_few_heaps_answers_at_once() {
    fn plain(heap: u64, known: &mut HashMap<u64, bool>) -> bool {
        if !known.contains_key(&heap) {
            let wins = heap == 0 || !plain(heap / 2, known) || !plain(heap / 3, known);
            known.insert(heap, wins);
        }
        known[&heap]
    }
    let rule = custom(|heap| [Rest::one(heap / 2), Rest::one(heap / 3)]);
    for heap in (1..=19).map(|power| 10u64.pow(power)).chain([u64::MAX]) {
        let solved = solve(&rule, &[heap], &mut within(10_000_000, 1 << 22)).unwrap();
        assert_eq!(wins(&solved, &[heap], None), plain(heap, &mut HashMap::new()));
    }
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn a_long_line_of_play_needs_no_stack() {
    let rule = custom(|heap| heap.checked_sub(1 << 40).map(Rest::one));
    assert_eq!(Memo::default().wins(&rule, &[200_001 << 40], &mut meter()), Ok(false));
}

#[test]
fn a_line_of_play_needs_no_stack() {
    let rule = custom(|heap| heap.checked_sub(1 << 40).map(Rest::one));
    let search = move || Memo::default().wins(&rule, &[5_001 << 40], &mut meter());
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(false));
}

#[test]
fn an_engine_goes_on_when_the_other_is_out_of_memory() {
    let solved = solve(&octal("0.77"), &[300, 300], &mut within(u64::MAX, 20_000));
    assert!(matches!(solved, Ok(Solved::Quotient(_))), "{solved:?}");
    let solved = solve(&octal("0.07"), &[25, 9], &mut within(u64::MAX, 100_000));
    assert!(matches!(solved, Ok(Solved::Memo(_))), "{solved:?}");
}

/// Tries one in `gap` of 400 limits on steps, and on memory.
fn limits_give_an_error_or_the_answer(gap: usize) {
    let (rule, heaps) = (octal("0.123"), [30, 17, 9]);
    let mut tree = Tree::octal(&[0, 1, 2, 3], 30);
    let mut answers = 0;
    for size in (0..400).step_by(gap).map(|n| n * n) {
        for mut meter in [within(size, u64::MAX), within(u64::MAX, size / 8)] {
            match solve(&rule, &heaps, &mut meter) {
                Ok(solved) => {
                    tree.confirm(&solved, &heaps);
                    answers += 1;
                }
                Err(error) => assert!(error.is_limit() && meter.memory_in_use() == 0, "{error}"),
            }
        }
    }
    assert!((100..700).contains(&(answers * gap)), "{answers}");
}

#[test]
fn some_limits_give_an_error_or_the_answer() {
    limits_give_an_error_or_the_answer(50);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn every_limit_gives_an_error_or_the_answer() {
    limits_give_an_error_or_the_answer(1);
}

#[test]
fn work_outlasts_an_error() {
    interrupt_both_engines([10, 15], 2_000, "0.123", 7);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn long_work_outlasts_an_error() {
    interrupt_both_engines([20, 25], 100_000, "0.115", 37);
}

/// Searches `heaps` of 0.07, `steps` at a time. Then grows the quotient of `code`, in turns that
/// lengthen by `increase`.
fn interrupt_both_engines(heaps: [u64; 2], steps: u64, code: &str, increase: u64) {
    let (rule, mut memo) = (octal("0.07"), Memo::default());
    let tries = (1..1000).find(|_| memo.settle(&rule, &heaps, &mut within(steps, 1 << 30)).is_ok());
    assert!(tries.is_some_and(|tries| tries > 5), "{tries:?}");
    Tree::octal(&[0, 0, 7], 25).confirm(&Solved::Memo(memo), &heaps);

    let (rule, mut grower, meter) = (octal(code), Grower::default(), &mut meter());
    let mut grow = |steps| meter.within_budget(steps, |meter| grower.grow(&rule, u64::MAX, meter));
    let turns = (1..).find(|turn| grow(turn * increase).unwrap().is_some());
    assert!(turns > Some(50), "{turns:?}");
    grower.prove(&rule, meter).unwrap();
    let table = grower.into_table();
    assert_eq!(meter.memory_in_use(), table.bytes());
    assert_eq!(Ok(table), cover(&rule, u64::MAX, meter));
}

#[test]
fn an_infinite_quotient_stops_at_a_limit_and_says_how_far_it_got() {
    let rule = octal("0.26");
    let stopped = quotient(&rule, &mut within(200_000, u64::MAX));
    assert!(matches!(stopped, Err(Error::StepLimit { reached: 10.., .. })), "{stopped:?}");
    let stopped = solve(&rule, &[u64::MAX], &mut within(u64::MAX, 50_000));
    assert!(matches!(stopped, Err(Error::MemoryLimit { reached: 10.., .. })), "{stopped:?}");
}

#[test]
fn rules_without_a_period_theorem_have_no_whole_quotient() {
    for rule in [Rule::Octal(Octal::GRUNDY), custom(|_| [Rest::NOTHING])] {
        assert!(matches!(quotient(&rule, &mut meter()), Err(Error::Unsupported { .. })));
    }
}

#[test]
fn faulty_rules_give_errors() {
    for heaps in [&[5][..], &[5, 5], &[u64::MAX]] {
        let stays = custom(|heap| [Rest::one(heap)]);
        assert!(matches!(solve(&stays, heaps, &mut meter()), Err(Error::NoProgress { .. })));
        let endless = custom(|_| core::iter::repeat(Rest::NOTHING));
        assert!(solve(&endless, heaps, &mut within(100_000, 1 << 17)).unwrap_err().is_limit());
    }
}

#[test]
fn single_heaps_of_a_periodic_game_need_no_table() {
    let meter = &mut within(1_000_000, 100_000);
    let Ok(SingleHeaps::Periodic(table)) = single_heaps(&octal("0.77"), u64::MAX, meter) else {
        panic!("Kayles has a periodic quotient");
    };
    assert_eq!(table.cycle().map(|period| period.length()), Some(12));
    assert_eq!(meter.memory_in_use(), table.bytes());
}

#[test]
fn single_heaps_keep_a_bit_each() {
    let chain = custom(|heap| (heap.saturating_sub(2)..heap).map(Rest::one));
    let meter = &mut within(25 * 6400, 4 * 6400);
    let single = single_heaps(&chain, 6399, meter).unwrap();
    assert!((0..6400).all(|heap| wins_alone(&single, heap) == (heap % 3 != 1)));
    assert_eq!(meter.memory_in_use(), 800);
}

#[test]
fn hopeless_single_heaps_are_refused_before_any_work() {
    let (grundy, take_all) = (Rule::Octal(Octal::GRUNDY), custom(|_| [Rest::NOTHING]));
    for (rule, last) in [(&grundy, 100_000), (&take_all, 100_000_000), (&take_all, u64::MAX)] {
        let meter = &mut within(1_000_000_000, 1 << 28);
        assert!(single_heaps(rule, last, meter).is_err_and(|error| error.is_limit()));
        assert_eq!(meter.steps(), 0);
    }
}
