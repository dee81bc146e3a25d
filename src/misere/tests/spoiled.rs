//! The check rejects a quotient with any one entry wrong.

use super::super::check::{REJECTED, check};
use super::*;
use crate::table::Period;

/// A quotient with as many heaps as the proof of its period takes.
fn sound(rule: &Rule) -> QuotientTable {
    let mut table = cover(rule, u64::MAX, &mut meter()).unwrap();
    let period = table.cycle().unwrap();
    let len = 2 * (period.preperiod().max(1) + period.length()) + rule.code_length().unwrap();
    table.heaps = (0..len).map(|heap| table.element(heap)).collect();
    assert_eq!(check(rule, &table, &mut meter()), Ok(()));
    table
}

fn assert_rejected(rule: &Rule, table: &QuotientTable, spoil: impl FnOnce(&mut QuotientTable)) {
    let mut spoiled = table.clone();
    spoil(&mut spoiled);
    let expected = if spoiled == *table { Ok(()) } else { Err(REJECTED) };
    assert_eq!(check(rule, &spoiled, &mut meter()), expected, "{spoiled:?}");
}

#[test]
fn every_other_entry_is_rejected() {
    for rule in ["0.75", "0.123", "0.34", "4.56"].map(octal) {
        let table = sound(&rule);
        // Without the period, only the conditions on moves can catch a heap's element.
        let bounded = QuotientTable { period: None, ..table.clone() };
        let order = table.monoid.order();
        for wrong in (0..=order).map(Element::new) {
            for heap in 0..table.heaps.len() {
                assert_rejected(&rule, &bounded, |table| table.heaps[heap] = wrong);
            }
            for (a, b) in (0..order * order).map(|at| (at / order, at % order)) {
                assert_rejected(&rule, &table, |table| {
                    table.monoid.products[a * order + b] = wrong
                });
                assert_rejected(&rule, &table, |table| {
                    table.monoid.products[a * order + b] = wrong;
                    table.monoid.products[b * order + a] = wrong;
                });
            }
        }
        for element in 0..order {
            assert_rejected(&rule, &table, |table| table.monoid.losing[element] ^= true);
        }
    }
}

#[test]
fn an_unproved_period_is_rejected() {
    let rule = octal("0.77");
    let table = sound(&rule);
    for (preperiod, length) in [(70, 12), (71, 6), (71, 11), (71, 24), (u64::MAX, 1)] {
        assert_rejected(&rule, &table, |table| table.period = Some(Period::new(preperiod, length)));
    }
    assert_rejected(&rule, &table, |table| table.heaps.truncate(table.heaps.len() - 1));
}

/// It is right for every single heap and has no move from loss to loss, but 2 2 loses.
#[test]
fn a_fault_that_only_a_sum_shows_is_rejected() {
    let rule = octal("0.33");
    let mut table = cover(&rule, 1, &mut meter()).unwrap();
    // The elements are 1, a and a zero for heap 2, which says that every sum with it wins.
    table.monoid.products = [0, 1, 2, 1, 0, 2, 2, 2, 2].map(Element::new).to_vec();
    table.monoid.losing.push(false);
    table.heaps.push(Element::new(2));
    assert_eq!(check(&rule, &table, &mut meter()), Err(REJECTED));
}
