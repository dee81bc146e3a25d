use std::vec;

use super::*;
use crate::limits::Limits;
use crate::rule::Digit;
use crate::solve::repeat::find_repeat;

fn three_digit_codes() -> impl Iterator<Item = Octal> {
    let code = |number| std::format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000);
    (1..0o2000).map(move |number| Octal::parse(&code(number)).unwrap().unwrap())
}

/// A search tries a proof now and then, but a false period could lurk at any length.
#[test]
fn no_short_table_proves_a_false_period() {
    let mut proved = 0;
    for rule in three_digit_codes() {
        let meter = &mut Meter::new(Limits::DEFAULT);
        let mut splitting = Splitting::new(&rule, meter).unwrap();
        let (mut values, mut periods) = (vec![0u16], Vec::new());
        for len in 1..600 {
            splitting.extend(&mut values, len, meter).unwrap();
            periods.extend(splitting.prove(&values, meter).unwrap());
        }
        proved += periods.len();
        periods.dedup();
        assert!(periods.len() <= 1, "{rule}: {periods:?}");
        splitting.extend(&mut values, 2001, meter).unwrap();
        for period in periods {
            let holds = |n| values[n as usize] == values[period.fold(n) as usize];
            assert!((0..=2000).all(holds), "{rule}: {period}");
        }
    }
    assert!(proved > 300_000, "only {proved} proofs");
}

/// Checks each code that is solved within `steps`, and counts those that Guy and Smith need a
/// longer table for.
fn shorter_proofs(steps: u64) -> usize {
    let is_shorter = |rule: &Octal| {
        let meter = &mut Meter::new(Limits::DEFAULT.with_steps(steps));
        let mut splitting = Splitting::new(rule, meter).unwrap();
        let mut values = vec![0u16];
        let long_proof = |values: &[u16]| {
            let width = (values.len() + rule.largest()).div_ceil(2);
            let meter = &mut Meter::new(Limits::DEFAULT);
            find_repeat(values, 1, width, meter).unwrap()
        };
        let (period, is_shorter) = loop {
            let len = splitting.next_try(values.len() as u64) as usize;
            let tried = splitting.extend(&mut values, len, meter);
            match tried.and_then(|()| splitting.prove(&values, meter)) {
                Ok(Some(period)) => break (period, long_proof(&values).is_none()),
                Ok(None) => assert_eq!(long_proof(&values), None, "{rule}"),
                Err(_) => return false,
            }
        };
        let len = 2 * (period.preperiod() + period.length()) as usize + rule.largest() + 3;
        splitting.extend(&mut values, len, &mut Meter::new(Limits::DEFAULT)).unwrap();
        assert_eq!(long_proof(&values), Some(period), "{rule}");
        is_shorter
    };
    three_digit_codes().filter(is_shorter).count()
}

#[test]
fn the_shorter_proof_agrees_with_guy_and_smith() {
    let shorter = shorter_proofs(3_000_000);
    assert!(shorter >= 60, "only {shorter} proofs were shorter");
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn the_shorter_proof_agrees_with_guy_and_smith_on_long_periods() {
    let shorter = shorter_proofs(150_000_000);
    assert!(shorter >= 100, "only {shorter} proofs were shorter");
}

/// Tabulates to a period or to `last`, with a meter under `limits` after each error.
fn search(
    rule: &Octal,
    last: usize,
    mut limits: impl FnMut(u64) -> Limits<'static>,
) -> (Vec<u16>, Option<Period>, u64) {
    let mut meter = Meter::new(Limits::DEFAULT);
    let mut splitting = Splitting::new(rule, &mut meter).unwrap();
    let (mut values, mut len, mut stops) = (vec![0], 1, 0);
    loop {
        meter = Meter::resume(limits(meter.memory_in_use()), meter.memory_in_use(), 0);
        let tried = splitting.extend(&mut values, len, &mut meter);
        match tried.and_then(|()| splitting.prove(&values, &mut meter)) {
            Ok(None) if len < last => len = splitting.next_try(len as u64) as usize,
            Ok(period) => return (values, period, stops),
            Err(_) if stops < 100_000 => stops += 1,
            Err(error) => panic!("{rule} is stuck at heap {}: {error}", values.len()),
        }
    }
}

#[test]
fn a_search_that_is_stopped_goes_on_to_the_same_result() {
    let mut state = 1u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    };
    for code in ["0.77", "0.156", "4.344", "0.6", "0.007", "0.16", "0.127", "0.7777777"] {
        let rule = Octal::parse(code).unwrap().unwrap();
        let (values, period, _) = search(&rule, 8000, |_| Limits::DEFAULT);
        let stopped = search(&rule, 8000, |held| {
            let [steps, bytes] = [19, 22].map(&mut below).map(|bits| below(1 << bits));
            Limits::DEFAULT.with_steps(steps).with_memory(held + bytes)
        });
        assert!(stopped.0.iter().zip(&values).all(|(a, b)| a == b), "{code}");
        assert_eq!(stopped.1, period, "{code}");
        assert!(stopped.2 > 10, "{code}: only {} stops", stopped.2);
    }
}

/// Few games reach the widest cells by themselves.
#[test]
fn the_width_of_a_cell_changes_no_value() {
    fn values<C: Cell>(rule: &Octal) -> Vec<usize> {
        let (meter, mut values) = (&mut Meter::new(Limits::DEFAULT), vec![C::default()]);
        Splitting::new(rule, meter).unwrap().extend(&mut values, 12_000, meter).unwrap();
        values.into_iter().map(C::index).collect()
    }
    for code in ["0.6", "0.007", "0.376", "0.767"] {
        let rule = Octal::parse(code).unwrap().unwrap();
        let (bytes, words) = (values::<u8>(&rule), values::<u16>(&rule));
        assert_eq!(values::<u32>(&rule), words, "{code}");
        assert!(bytes.iter().eq(words.iter().take_while(|&&value| value < 256)), "{code}");
    }
}

/// The tests against the oracle stop at this heap, and would say little if the mask were unused.
#[test]
fn most_three_digit_codes_are_sparse_by_heap_2000() {
    let sparse = three_digit_codes().filter(|rule| {
        let meter = &mut Meter::new(Limits::DEFAULT);
        let mut splitting = Splitting::new(rule, meter).unwrap();
        splitting.extend(&mut vec![0u16], 2000, meter).unwrap();
        splitting.mask.is_sparse() && rule.takes(Digit::leaves_two).count() > 0
    });
    let sparse = sparse.count();
    assert!(sparse > 512, "only {sparse} codes");
}
