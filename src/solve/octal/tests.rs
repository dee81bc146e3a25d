use std::{format, vec};

use proptest::collection::vec as vec_of;
use proptest::prelude::*;

use super::mask::{Kind, Value};
use super::*;
use crate::cases::{samples, scaled, seeded};
use crate::error::Error;
use crate::limits::Limits;
use crate::rule::Digit;
use crate::solve::kernel::narrow;
use crate::solve::repeat::find_repeat;

fn octal(code: &str) -> Octal {
    if code == "grundy" { Octal::GRUNDY } else { Octal::parse(code).unwrap().unwrap() }
}

/// One in `step` of the codes with three digits after the point.
fn three_digit_codes(step: usize) -> impl Iterator<Item = Octal> {
    let code = |number| format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000);
    (1..0o2000).step_by(step).map(move |number| octal(&code(number)))
}

fn meter() -> Meter<'static> {
    Meter::new(Limits::DEFAULT)
}

/// Makes room as the driver does, and extends.
fn extend<C: Cell>(splitting: &mut Splitting, values: &mut Vec<C>, len: usize) {
    values.reserve(len);
    splitting.extend(values, len, &mut meter()).unwrap();
}

fn table<C: Cell>(rule: &Octal, len: usize) -> Vec<C> {
    let mut values = vec![C::default()];
    extend(&mut Splitting::new(rule), &mut values, len);
    values
}

/// Goes on from `values` to a period, or to `last`. Each error brings a new meter under `limits`,
/// which is told the memory in use. Also returns the number of errors.
fn search(
    rule: &Octal,
    values: &mut Vec<u16>,
    last: usize,
    limits: &mut dyn FnMut(u64) -> Limits<'static>,
) -> (Option<Period>, u64) {
    let mut meter = meter();
    let mut splitting = Splitting::new(rule);
    let (mut len, mut stops) = (values.len(), 0);
    loop {
        meter = Meter::resume(limits(meter.memory_in_use()), meter.memory_in_use(), 0);
        values.reserve_exact(len - values.len());
        let tried = splitting.extend(values, len, &mut meter);
        match tried.and_then(|()| splitting.prove(values, &mut meter)) {
            Ok(None) if len < last => len = next_try(len as u64) as usize,
            Ok(period) => return (period, stops),
            Err(_) if stops < 100_000 => stops += 1,
            Err(error) => panic!("{rule} is stuck at heap {}: {error}", values.len()),
        }
    }
}

/// A search tries a proof now and then, but a false period could lurk at any length. Returns the
/// number of proofs.
fn prove_at_every_length(rule: &Octal, longest: usize, checked: u64) -> usize {
    let (mut splitting, mut values, mut periods) = (Splitting::new(rule), vec![0u16], Vec::new());
    for len in 1..longest {
        extend(&mut splitting, &mut values, len);
        periods.extend(splitting.prove(&values, &mut meter()).unwrap());
    }
    let proved = periods.len();
    periods.dedup();
    assert!(periods.len() <= 1, "{rule}: {periods:?}");
    for period in periods {
        extend(&mut splitting, &mut values, checked as usize + 1);
        let holds = |n| values[n as usize] == values[period.fold(n) as usize];
        assert!((0..=checked).all(holds), "{rule}: {period}");
    }
    proved
}

#[test]
fn no_short_table_proves_a_false_period() {
    let (step, longest, checked, least) = scaled((13, 30, 80, 100), (1, 600, 2000, 300_000));
    let traps = ["0.04", "0.004", "0.2", "0.4", "0.331"].map(octal);
    let rules = three_digit_codes(step).chain(traps);
    let proved: usize = rules.map(|rule| prove_at_every_length(&rule, longest, checked)).sum();
    assert!(proved > least, "only {proved} proofs");
}

/// Guy and Smith need G(n + p) = G(n) for q ≤ n < 2q + p + k, and so 2q + 2p + k heaps.
#[test]
fn the_long_proof_takes_just_the_heaps_that_its_theorem_needs() {
    for (code, preperiod, length) in [("0.77", 71, 12), ("0.137", 52, 34), ("0.331", 4, 3)] {
        let rule = octal(code);
        let len = 2 * (preperiod + length) as usize + rule.largest();
        let values = table::<u8>(&rule, len);
        let prove = |len| Splitting::new(&rule).prove(&values[..len], &mut meter()).unwrap();
        assert_eq!((prove(len - 1), prove(len)), (None, Some(Period::new(preperiod, length))));
    }
}

#[test]
fn the_short_proof_takes_a_whole_window_and_a_whole_period_of_known_depth() {
    // From heap 100 on, these repeat with period 7.
    let values: Vec<u8> = (0..250).map(|n| if n < 100 { 100 + n } else { n % 7 }).collect();
    let prove = |len: usize, known_for| {
        let depth = Some(Depth { smaller_part: 10, known_for });
        proof::find(&values[..len], 2, depth, &mut meter()).unwrap()
    };
    let (period, short, long) = (Some(Period::new(100, 7)), 107 + 10 + 2 + 1, 2 * 107 + 2);
    assert_eq!((prove(short - 1, 7), prove(short, 7)), (None, period));
    assert_eq!((prove(short, 6), prove(long - 1, 6), prove(long, 6)), (None, None, period));
}

#[test]
fn no_period_is_proved_for_grundys_game() {
    let values = [1u8, 2].repeat(50);
    assert!(Splitting::new(&octal("4.0")).prove(&values, &mut meter()).unwrap().is_some());
    assert_eq!(Splitting::new(&Octal::GRUNDY).prove(&values, &mut meter()), Ok(None));
}

/// Checks the two conditions of the short proof from their definitions, for the heaps from `from`
/// on, if `splitting` claims them. Says whether it does.
fn check_depth(splitting: &Splitting, values: &[u16], from: usize) -> bool {
    let Some(Depth { smaller_part, known_for }) = splitting.depth(values.len()) else {
        return false;
    };
    let (rule, mask) = (&splitting.sparse.moves.rule, splitting.sparse.mask());
    for (heap, &value) in values.iter().enumerate().skip(smaller_part + 1) {
        assert_eq!(mask.kind(heap, Value(value.into())), Kind::Common, "{rule} at {heap}");
    }
    for heap in from.max(values.len() - known_for)..values.len() {
        let mut is_reached = [false; 1024];
        for (take, left) in (0..=heap.min(rule.largest())).map(|take| (take, heap - take)) {
            let digit = rule.digit(take as u64);
            if if left == 0 { digit.leaves_nothing() } else { digit.leaves_one() } {
                is_reached[usize::from(values[left])] = true;
            }
            for part in 1..=smaller_part.min(left / 2) * usize::from(digit.leaves_two()) {
                is_reached[usize::from(values[part] ^ values[left - part])] = true;
            }
        }
        assert!(is_reached[..values[heap].into()].iter().all(|&is| is), "{rule} at {heap}");
    }
    true
}

/// Checks the depth after each of many short slices, from the first `given` heaps to `len`.
fn depth_claims(rule: &Octal, given: usize, len: usize) -> usize {
    let (mut splitting, mut values) = (Splitting::new(rule), table::<u16>(rule, given));
    let (mut powers, mut claims, mut from) = (samples(0..16u32), 0, 0);
    values.reserve(len);
    while values.len() < len {
        let steps = 1 << powers.next().unwrap();
        let _ =
            splitting.extend(&mut values, len, &mut Meter::new(Limits::DEFAULT.with_steps(steps)));
        if check_depth(&splitting, &values, from) {
            (claims, from) = (claims + 1, values.len());
        }
    }
    claims
}

#[test]
fn the_depth_is_what_the_short_proof_needs() {
    // In 0.71, some values are reached only through a part past the last rare heap.
    for (code, given, len) in [("0.71", 1, 300), ("0.71", 400, 500), ("0.156", 1, 900)] {
        assert!(depth_claims(&octal(code), given, len) > 0, "{code}");
    }
    // This game has no good mask.
    assert_eq!(depth_claims(&octal("0.007"), 1, 400), 0);
}

#[test]
fn no_depth_is_claimed_before_every_given_heap_is_checked() {
    let rule = octal("0.156");
    let given = table::<u16>(&rule, 600);
    let claims = (0..16).filter(|hundreds| {
        let (mut splitting, mut values) = (Splitting::new(&rule), Vec::with_capacity(700));
        values.extend(&given);
        let meter = &mut Meter::new(Limits::DEFAULT.with_steps(100 * hundreds));
        let _ = splitting.extend(&mut values, 601, meter);
        check_depth(&splitting, &values, 0)
    });
    assert!((1..16).contains(&claims.count()));
}

#[test]
fn the_depth_is_what_the_short_proof_needs_for_every_code() {
    let (step, [len, given, more], least) =
        scaled((300, [400, 500, 600], 0), (1, [3000, 4000, 4500], 3000));
    let claims = |rule: Octal| depth_claims(&rule, 1, len) + depth_claims(&rule, given, more);
    let claims: usize = three_digit_codes(step).map(claims).sum();
    assert!(claims > least, "only {claims} claims");
}

/// Checks each code that is solved within `steps`, and counts those that Guy and Smith need a
/// longer table for.
fn shorter_proofs(rules: &mut dyn Iterator<Item = Octal>, steps: u64) -> usize {
    let is_shorter = |rule: &Octal| {
        let limited = &mut Meter::new(Limits::DEFAULT.with_steps(steps));
        let (mut splitting, mut values) = (Splitting::new(rule), vec![0u16]);
        let long_proof = |values: &[u16]| {
            let width = (values.len() + rule.largest()).div_ceil(2);
            find_repeat(values, 1, width, &mut meter()).unwrap()
        };
        let (period, is_shorter) = loop {
            let len = next_try(values.len() as u64) as usize;
            values.reserve(len);
            let tried = splitting.extend(&mut values, len, limited);
            match tried.and_then(|()| splitting.prove(&values, limited)) {
                Ok(Some(period)) => break (period, long_proof(&values).is_none()),
                Ok(None) => assert_eq!(long_proof(&values), None, "{rule}"),
                Err(_) => return false,
            }
        };
        let len = 2 * (period.preperiod() + period.length()) as usize + rule.largest() + 3;
        extend(&mut splitting, &mut values, len);
        assert_eq!(long_proof(&values), Some(period), "{rule}");
        is_shorter
    };
    rules.filter(is_shorter).count()
}

#[test]
fn the_shorter_proof_agrees_with_guy_and_smith() {
    assert_eq!(shorter_proofs(&mut ["0.156", "4.344"].map(octal).into_iter(), 3_000_000), 2);
    for (steps, least) in scaled(vec![], vec![(3_000_000, 60), (50_000_000, 100)]) {
        let shorter = shorter_proofs(&mut three_digit_codes(1), steps);
        assert!(shorter >= least, "only {shorter} proofs were shorter");
    }
}

/// Stops each search often, and gives it ever other amounts of memory. Then starts it afresh from
/// some of its first values.
fn stop_and_restart(codes: &[&str], last: usize, most_steps: u64) {
    let up_to_bits = |most: u32| (0..most).prop_flat_map(|bits| 0..2u64 << bits);
    let mut slices = samples((up_to_bits(most_steps.ilog2()), up_to_bits(22)));
    let mut places = samples(any::<prop::sample::Index>());
    for rule in codes.iter().map(|code| octal(code)) {
        let (mut values, mut stopped) = (vec![0], vec![0]);
        let (period, _) = search(&rule, &mut values, last, &mut |_| Limits::DEFAULT);
        // Without the depth, a proof can take twice the heaps.
        let last = if period.is_some() { 2 * last } else { last };
        let (stopped_period, stops) = search(&rule, &mut stopped, last, &mut |in_use| {
            let (steps, bytes) = slices.next().unwrap();
            Limits::DEFAULT.with_steps(steps).with_memory(in_use + bytes)
        });
        assert!(stopped.iter().zip(&values).all(|(a, b)| a == b), "{rule}");
        assert!(period.is_none() || stopped_period == period, "{rule}");
        assert!(stops > 10, "{rule}: only {stops} stops");

        let anywhere = 1 + places.next().unwrap().index(values.len());
        for given in [anywhere, values.len() - 1, values.len()] {
            let mut resumed = values[..given].to_vec();
            let (resumed_period, _) = search(&rule, &mut resumed, last, &mut |_| Limits::DEFAULT);
            assert!(resumed.iter().zip(&values).all(|(a, b)| a == b), "{rule} from {given}");
            assert_eq!(resumed_period, period, "{rule} from {given}");
        }
    }
}

#[test]
fn a_search_that_is_stopped_or_restarted_goes_on_to_the_same_result() {
    stop_and_restart(&["4.344"], 2200, 1 << 13);
    stop_and_restart(&["0.77", "0.6", "grundy"], 400, 1 << 13);
    stop_and_restart(&["0.77"], scaled(400, 8000), 1 << 13);
    let codes = ["0.156", "4.344", "0.6", "0.007", "0.16", "0.127", "0.7777777", "grundy"];
    stop_and_restart(scaled(&[], &codes), 8000, 1 << 19);
}

#[test]
fn going_on_from_a_table_costs_a_small_part_of_making_it() {
    let (rule, mut values) = (octal("0.16"), Vec::with_capacity(4000));
    values.push(0u8);
    let (making, going_on) = (&mut meter(), &mut meter());
    Splitting::new(&rule).extend(&mut values, 3000, making).unwrap();
    Splitting::new(&rule).extend(&mut values, 3001, going_on).unwrap();
    assert!(going_on.steps() < making.steps() / 10, "{} of {}", going_on.steps(), making.steps());
}

/// Small values, and now and then one of up to `bits` bits.
fn false_values(bits: u32) -> impl Strategy<Value = Vec<u32>> {
    let large = (0..bits).prop_map(move |less| u32::MAX >> (32 - bits) >> less);
    (0..8u32).prop_flat_map(move |usual| {
        vec_of(prop_oneof![49 => 0..1u32 << usual, 1 => large.clone()], 0..500)
    })
}

/// Goes on from `given` for 40 heaps. It may stop only at the end of a cell's range, or for memory.
fn go_on_from<C: Cell>(rule: &Octal, given: &[u32]) -> Result<()> {
    let mut values: Vec<C> = given.iter().map(|&value| narrow(value as usize)).collect();
    values.reserve(40);
    let meter = &mut Meter::new(Limits::DEFAULT.with_memory(1 << 20));
    let mut splitting = Splitting::new(rule);
    splitting.prove(&values, meter)?;
    splitting.extend(&mut values, given.len() + 40, meter)?;
    splitting.prove(&values, meter)?;
    assert!(values.len() == given.len() + 40 || size_of::<C>() == 1);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn false_values_give_neither_a_panic_nor_an_endless_loop(
        code in 1..0o2000usize,
        (bytes, words, wide) in (false_values(8), false_values(10), false_values(32)),
    ) {
        for rule in [three_digit_codes(1).nth(code - 1).unwrap(), Octal::GRUNDY] {
            go_on_from::<u8>(&rule, &bytes)?;
            go_on_from::<u16>(&rule, &words)?;
            let result = go_on_from::<u32>(&rule, &wide);
            prop_assert!(matches!(result, Ok(()) | Err(Error::MemoryLimit { .. })), "{:?}", result);
        }
    }
}

/// A new rare part of 0.524 would give a false option with heap 0 as the other part. One of 0.143
/// gives a true one with a heap whose label has been dropped.
#[test]
fn a_late_rare_heap_is_a_part_in_just_the_legal_splits() {
    for (code, heaps) in [("0.524", 256..300), ("0.143", 2150..2200)] {
        let (values, mut moves) =
            (table::<u16>(&octal(code), heaps.end), Splitting::new(&octal(code)).sparse.moves);
        for heap in heaps {
            let by_definition = moves.value(&values[..heap], &mut meter()).unwrap();
            assert_eq!(Value(values[heap].into()), by_definition, "{code} at {heap}");
        }
    }
}

/// Few games reach the widest cells by themselves. Each table also goes on from half of another.
fn check_widths_of_cell(codes: &[&str], len: usize) {
    for rule in codes.iter().map(|code| octal(code)) {
        let (bytes, words) = (table::<u8>(&rule, len), table::<u16>(&rule, len));
        let wide: Vec<u32> = words.iter().map(|&value| value.into()).collect();
        assert_eq!(table::<u32>(&rule, len), wide, "{rule}");
        let small = words.iter().map_while(|&value| u8::try_from(value).ok());
        assert!(bytes.into_iter().eq(small), "{rule}");

        let mut resumed = wide[..len / 2].to_vec();
        extend(&mut Splitting::new(&rule), &mut resumed, len);
        assert_eq!(resumed, wide, "{rule}");
    }
}

#[test]
fn the_width_of_a_cell_changes_no_value() {
    check_widths_of_cell(&["0.156", "0.007"], 600);
    check_widths_of_cell(&["0.6", "0.007", "0.376", "0.767"], scaled(300, 12_000));
}

/// The tests against the oracle stop at this heap, and would say little if the mask were unused.
#[test]
fn most_three_digit_codes_are_sparse_by_heap_2000() {
    let step = scaled(301, 1);
    let sparse = three_digit_codes(step).filter(|rule| {
        let mut splitting = Splitting::new(rule);
        extend(&mut splitting, &mut vec![0u16], 2000);
        splitting.sparse.has_every_rare_heap(2000) && rule.takes(Digit::leaves_two).count() > 0
    });
    let sparse = sparse.count();
    assert!(sparse > 512 / step, "only {sparse} codes");
}
