//! What the work costs, in steps and bytes, and how it ends when it may not have them.

use super::*;

fn within(steps: u64, memory: u64) -> Meter<'static> {
    Meter::new(Limits::DEFAULT.with_steps(steps).with_memory(memory))
}

fn bytes(solved: &Solved) -> u64 {
    match solved {
        Solved::Quotient(table) => table.bytes(),
        Solved::Memo(memo) => memo.bytes(),
    }
}

#[test]
fn neither_method_waits_on_the_other() {
    let cases = [
        ("0.77", &[100_000, 25, 9, 4][..], 2_000_000),
        ("0.26", &[15, 20], 1_000_000),
        ("0.77", &[10u64.pow(18), 25, 9, 4], 1_000_000),
        ("0.07", &[20, 25], 30_000_000),
    ];
    for &(code, heaps, steps) in &cases[..scaled(2, 4)] {
        let meter = &mut within(steps, 1 << 26);
        let solved = solve(&octal(code), heaps, meter).unwrap();
        assert_eq!(meter.memory_in_use(), bytes(&solved), "only the result stays charged");
    }
}

#[test]
fn one_heap_that_never_splits_takes_a_table() {
    let scale = scaled(10, 100);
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
fn a_line_of_play_needs_no_stack() {
    let rule = custom(|heap| heap.checked_sub(1 << 40).map(Rest::one));
    let line = move || search(&rule, &[scaled(5_001, 200_001) << 40]);
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(line).unwrap();
    assert!(!thread.join().unwrap());
}

#[test]
fn one_method_goes_on_when_the_other_is_out_of_memory() {
    // The search keeps a list of each heap's options, and here not even one list fits.
    let take_one = custom(|heap| core::iter::repeat_n(Rest::one(heap - 1), 5_000));
    let meter = &mut within(u64::MAX, 20_000);
    let solved = solve(&take_one, &[5, 6], meter).unwrap();
    assert!(matches!(solved, Solved::Quotient(_)) && !wins(&solved, &[5, 6], None));
    assert_eq!(meter.memory_in_use(), bytes(&solved), "the search's memory is given back");

    let (rule, meter) = (octal("0.07"), &mut within(u64::MAX, 100_000));
    assert!(matches!(cover(&rule, 25, meter), Err(Error::MemoryLimit { .. })));
    let meter = &mut within(u64::MAX, 100_000);
    let solved = solve(&rule, &[25, 9], meter).unwrap();
    Tree::octal(&[0, 0, 7], 25).confirm(&solved, &[25, 9]);
    assert_eq!(meter.memory_in_use(), bytes(&solved), "the quotient's memory is given back");
}

/// Tries 400 limits on steps and on memory, or one in `gap` of them.
#[test]
fn every_limit_gives_an_error_or_the_answer() {
    let gap = scaled(50, 1);
    let (rule, heaps) = (octal("0.123"), [30, 17, 9]);
    let mut tree = Tree::octal(&[0, 1, 2, 3], 30);
    let mut answers = 0;
    for size in (0..400).step_by(gap).map(|n| n * n) {
        for mut meter in [within(size, u64::MAX), within(u64::MAX, size / 8)] {
            match solve(&rule, &heaps, &mut meter) {
                Ok(solved) => {
                    tree.confirm(&solved, &heaps);
                    assert_eq!(meter.memory_in_use(), bytes(&solved));
                    answers += 1;
                }
                Err(error) => assert!(error.is_limit(), "{error}"),
            }
        }
    }
    assert!((100..700).contains(&(answers * gap)), "{answers}");
}

/// Searches `heaps` of 0.07, `steps` at a time. Then grows the quotient of `code`, in turns that
/// lengthen by `increase`.
#[test]
fn work_outlasts_an_error() {
    let (heaps, steps, code, increase) =
        scaled(([10, 15], 2_000, "0.123", 7), ([20, 25], 100_000, "0.115", 37));
    let (rule, mut memo) = (octal("0.07"), Memo::default());
    let tries = (1..1000).find(|_| memo.settle(&rule, &heaps, &mut within(steps, 1 << 30)).is_ok());
    assert!(tries.is_some_and(|tries| tries > 5), "{tries:?}");
    Tree::octal(&[0, 0, 7], 25).confirm(&Solved::Memo(memo), &heaps);

    let (rule, meter) = (octal(code), &mut meter());
    let mut grower = Grower::new(meter).unwrap();
    let mut grow = |steps| meter.within_budget(steps, |meter| grower.grow(&rule, u64::MAX, meter));
    let turns = (1..).find(|turn| grow(turn * increase).unwrap().is_some());
    assert!(turns > Some(50), "{turns:?}");
    let table = grower.finish(&rule, u64::MAX, meter).unwrap();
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
    let Ok(SingleHeaps::Periodic(quotient)) = single_heaps(&octal("0.77"), u64::MAX, meter) else {
        panic!("Kayles has a periodic quotient");
    };
    assert_eq!(quotient.period().length(), 12);
    assert_eq!(meter.memory_in_use(), quotient.table.bytes());
}

#[test]
fn single_heaps_keep_a_bit_each() {
    let chain = custom(|heap| (heap.saturating_sub(2)..heap).map(Rest::one));
    let meter = &mut within(25 * 6400, 4 * 6400);
    let single = single_heaps(&chain, 6399, meter).unwrap();
    assert!((0..6400).all(|heap| wins_alone(&single, heap) == (heap % 3 != 1)));
    assert!(
        matches!(single, SingleHeaps::Bounded(Entries::Bits(words)) if words.capacity() == 100)
    );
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

#[test]
fn steps_and_bytes_are_the_same_in_every_run() {
    let usage = || {
        let meter = &mut meter();
        solve(&octal("0.26"), &[12, 15], meter).unwrap();
        (meter.steps(), meter.usage().memory())
    };
    assert_eq!([usage(), usage()], [usage(); 2]);
}
