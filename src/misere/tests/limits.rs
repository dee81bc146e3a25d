//! What the work costs, in steps and bytes, and how it ends when it may not have them.

use super::*;

fn within(steps: u64, memory: u64) -> Meter<'static> {
    Meter::new(Limits::DEFAULT.with_steps(steps).with_memory(memory))
}

fn held(solved: &Solved) -> u64 {
    match solved {
        Solved::Quotient(table) => table.bytes(),
        Solved::Memo(memo) => memo.bytes(),
    }
}

#[test]
fn neither_engine_waits_on_the_other() {
    for (code, heaps, steps) in [
        ("0.77", &[10u64.pow(18), 25, 9, 4][..], 1_000_000),
        ("0.77", &[100_000, 25, 9, 4], 2_000_000),
        ("0.07", &[20, 25], 30_000_000),
        ("0.26", &[15, 20], 1_000_000),
    ] {
        let meter = &mut within(steps, 1 << 26);
        let solved = solve(&octal(code), heaps, meter).unwrap();
        assert_eq!(meter.memory_in_use(), held(&solved));
    }
}

#[test]
fn one_heap_that_never_splits_takes_a_table() {
    let chain = custom(|heap| (heap.saturating_sub(2)..heap).map(Rest::one));
    for heap in [1_000_000, 1_000_001] {
        let solved = solve(&chain, &[heap], &mut within(25 * heap, 4 * heap)).unwrap();
        assert_eq!(wins(&solved, &[heap], None), heap % 3 != 1);
    }
    // HDU 2897: take p to q, or all that is left if that is fewer than p.
    for (heap, p, q) in [(3000, 7, 1500), (3000, 900, 1000), (2001, 1, 1999), (3000, 1, 3000)] {
        let rule = custom(move |n| (p.min(n)..=q.min(n)).map(move |take| Rest::one(n - take)));
        let solved = solve(&rule, &[heap], &mut within(heap * q, 1 << 22)).unwrap();
        assert_eq!(wins(&solved, &[heap], None), !(1..=p).contains(&(heap % (p + q))));
    }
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
fn a_long_line_of_play_needs_no_stack() {
    let rule = custom(|heap| heap.checked_sub(1 << 40).map(Rest::one));
    assert_eq!(Memo::default().wins(&rule, &[200_001 << 40], &mut meter()), Ok(false));
}

#[test]
fn an_engine_goes_on_when_the_other_is_out_of_memory() {
    let solved = solve(&octal("0.77"), &[300, 300], &mut within(u64::MAX, 20_000));
    assert!(matches!(solved, Ok(Solved::Quotient(_))), "{solved:?}");
    let solved = solve(&octal("0.07"), &[25, 9], &mut within(u64::MAX, 100_000));
    assert!(matches!(solved, Ok(Solved::Memo(_))), "{solved:?}");
}

#[test]
fn every_limit_gives_an_error_or_the_answer() {
    let (rule, heaps) = (octal("0.123"), [30, 17, 9]);
    let mut tree = Tree::octal(&[0, 1, 2, 3], 30);
    let mut answers = 0;
    for size in (0..400).map(|n| n * n) {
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
    assert!((100..700).contains(&answers), "{answers}");
}

#[test]
fn work_outlasts_an_error() {
    let (rule, heaps) = (octal("0.07"), [20, 25]);
    let mut memo = Memo::default();
    let tries =
        (1..1000).find(|_| memo.settle(&rule, &heaps, &mut within(100_000, 1 << 30)).is_ok());
    assert!(tries.is_some_and(|tries| tries > 5), "{tries:?}");
    Tree::octal(&[0, 0, 7], 25).confirm(&Solved::Memo(memo), &heaps);

    let (rule, mut grower, meter) = (octal("0.115"), Grower::default(), &mut meter());
    let turn = &mut Turn::endless(meter);
    let mut grow = |steps| turn.lasting(steps, |turn| grower.cover(&rule, u64::MAX, turn)).unwrap();
    let table = (1..).find_map(|n| grow(n * 37)).unwrap();
    assert_eq!(meter.memory_in_use(), table.bytes());
    assert_eq!(Ok(table), cover(&rule, u64::MAX, meter));
}

#[test]
fn an_infinite_quotient_stops_at_a_limit_and_says_how_far_it_got() {
    let rule = octal("0.26");
    let stopped = quotient(&rule, &mut within(5_000_000, u64::MAX));
    assert!(matches!(stopped, Err(Error::StepLimit { reached: 10.., .. })), "{stopped:?}");
    let stopped = solve(&rule, &[u64::MAX], &mut within(u64::MAX, 100_000));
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
        assert!(solve(&endless, heaps, &mut within(1_000_000, 1 << 20)).unwrap_err().is_limit());
    }
}
