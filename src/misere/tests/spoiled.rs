//! The check rejects a quotient with any one entry wrong.

use super::super::check::{REJECTED, check, check_monoid};
use super::super::monoid::Monoid;
use super::*;
use crate::table::Period;

/// A quotient with as many heaps as the proof of its period takes.
fn sound(rule: &Rule) -> QuotientTable {
    let mut table = cover(rule, u64::MAX, &mut meter()).unwrap();
    let period = table.period.unwrap();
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
    for rule in ["0.75", "0.123", "0.34", "4.56"][..scaled(1, 4)].iter().map(|code| octal(code)) {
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

/// A table with no period, from its rows of products, the elements that lose, and those of heaps.
fn table(rows: &[&[usize]], losing: &[usize], heaps: &[usize]) -> QuotientTable {
    let elements = |numbers: &[usize]| numbers.iter().copied().map(Element::new).collect();
    let losing = (0..rows.len()).map(|element| losing.contains(&element)).collect();
    let monoid = Monoid { products: elements(&rows.concat()), losing };
    QuotientTable { monoid, heaps: elements(heaps), period: None }
}

/// The quotient of the game in which a move takes one stone: 1 and a, which loses.
fn parity(heaps: &[usize]) -> QuotientTable {
    table(&[&[0, 1], &[1, 0]], &[1], heaps)
}

#[test]
fn a_table_of_the_wrong_shape_is_rejected() {
    let (rule, sound) = (octal("0.3"), parity(&[0, 1]));
    assert_rejected(&rule, &sound, |_| ());
    assert_rejected(&rule, &sound, |table| table.monoid = Monoid::default());
    assert_rejected(&rule, &sound, |table| table.monoid.products.push(Element::IDENTITY));
    assert_eq!(check(&rule, &table(&[&[0]], &[], &[]), &mut meter()), Err(REJECTED));
}

/// Each says rightly who wins every position.
#[test]
fn a_monoid_that_is_larger_than_need_be_is_rejected() {
    let rule = octal("0.3");
    // a⁴ = 1, so that a² is like 1.
    let rows: [&[usize]; 4] = [&[0, 1, 2, 3], &[1, 2, 3, 0], &[2, 3, 0, 1], &[3, 0, 1, 2]];
    assert_eq!(check(&rule, &table(&rows, &[1, 3], &[0, 1]), &mut meter()), Err(REJECTED));
    // No position has element 2.
    let unused = table(&[&[0, 1, 2], &[1, 0, 2], &[2, 2, 2]], &[1], &[0, 1]);
    assert_eq!(check(&rule, &unused, &mut meter()), Err(REJECTED));
}

#[test]
fn a_position_with_no_move_must_win() {
    let no_moves = custom(|_| [Rest::NOTHING; 0]);
    assert_eq!(check(&no_moves, &table(&[&[0]], &[], &[0, 0]), &mut meter()), Ok(()));
    for wrong in [table(&[&[0]], &[0], &[0, 0]), parity(&[0, 1])] {
        assert_eq!(check(&no_moves, &wrong, &mut meter()), Err(REJECTED));
    }
}

#[test]
fn a_period_takes_a_theorem_and_all_the_heaps_that_it_asks_for() {
    let periodic = |heaps| QuotientTable { period: Some(Period::new(0, 2)), ..parity(heaps) };
    let (enough, too_few) = (periodic(&[0, 1, 0, 1, 0, 1, 0]), periodic(&[0, 1, 0, 1, 0, 1]));
    assert_eq!(check(&octal("0.3"), &enough, &mut meter()), Ok(()));
    // The theorem counts a preperiod of 0 as 1.
    assert_eq!(check(&octal("0.3"), &too_few, &mut meter()), Err(REJECTED));
    // A user's rule may do anything with the next heap.
    let take_one = custom(|heap| [Rest::one(heap - 1)]);
    assert_eq!(check(&take_one, &enough, &mut meter()), Err(REJECTED));
}

#[test]
fn element_0_must_be_the_identity() {
    let no_moves = custom(|_| [Rest::NOTHING; 0]);
    let wrong = table(&[&[1, 0], &[0, 0]], &[1], &[0, 0]);
    assert_eq!(check(&no_moves, &wrong, &mut meter()), Err(REJECTED));
}

/// It is a monoid, but ab = a and ba = b.
#[test]
fn products_must_commute() {
    let wrong = table(&[&[0, 1, 2], &[1, 1, 1], &[2, 2, 2]], &[1], &[0, 1, 2]);
    assert_eq!(check_monoid(&wrong, &mut meter()), Err(REJECTED));
}

/// Take 1 or 2, as if the stones counted modulo 3. That is right for single heaps but not for 1 1 1,
/// and heap 1 has the last element, so one pass over the elements does not come to that sum.
#[test]
fn a_fault_that_takes_a_second_pass_is_rejected() {
    let wrong = table(&[&[0, 1, 2], &[1, 2, 0], &[2, 0, 1]], &[2], &[0, 2, 1]);
    assert_eq!(check(&octal("0.33"), &wrong, &mut meter()), Err(REJECTED));
}
