//! Segments on small numbers, where a table is short enough to check against the definition.

use std::vec::Vec;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::cases::seeded;
use crate::limits::Limits;
use crate::move_range::MoveRange;
use crate::rule::MoveSet;
use crate::table::{Entries, Tail};

/// The pattern of every heap, by segments however little they pay.
fn segmented(moves: &[u64], kind: TableKind) -> Table {
    let meter = &mut Meter::new(Limits::DEFAULT);
    let mut rule = Rule::Set(MoveSet::new(moves.iter().map(|&m| MoveRange::new(m..=m))).unwrap());
    let mut table = Segments::new(meter).unwrap();
    let mut far = FarMoves::new(kind, u64::MAX, Budget { steps: u64::MAX, cap: u64::MAX }, 0);
    let Ok(Stop::Proved(period)) = far.extend(&mut rule, &mut table, u64::MAX, meter) else {
        panic!("{moves:?} is not solved");
    };
    let mut pattern = Table::listing(Entries::Segments(table), kind);
    pattern.finish(Tail::Repeats(period), u64::MAX, meter);
    pattern
}

fn by_definition(moves: &[u64], kind: TableKind, len: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..len {
        let has = |value| moves.iter().any(|&m| m <= heap && values[(heap - m) as usize] == value);
        values.push((0..).find(|&value| !has(value)).unwrap());
    }
    values
        .iter()
        .map(|&value| if kind == TableKind::Outcomes { value.min(1) } else { value })
        .collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn segments_equal_the_definition(
        near in vec(1..9u64, 0..5),
        far in prop_oneof![vec(60..900u64, 1), vec(20..90u64, 2)],
        outcomes: bool,
        cuts in vec(0..4000u64, 2),
    ) {
        let (moves, kind) = ([near, far].concat(), if outcomes { TableKind::Outcomes } else { TableKind::Values });
        let pattern = segmented(&moves, kind);
        let period = pattern.period().unwrap();
        let (first, length) = (period.preperiod() as usize, period.length() as usize);
        let expected = by_definition(&moves, kind, 2 * period.last() + 4000);
        prop_assert!((0..).zip(&expected).all(|(heap, &entry)| pattern.entry(heap) == entry));

        let repeats = |length| (first..expected.len() - length).all(|n| expected[n] == expected[n + length]);
        prop_assert!((1..length).all(|shorter| length % shorter != 0 || !repeats(shorter)));
        prop_assert!(first == 0 || expected[first - 1] != expected[first - 1 + length]);

        let (least, most) = (cuts[0].min(cuts[1]), cuts[0].max(cuts[1]));
        let losing = || (least..=most).filter(|&heap| expected[heap as usize] == 0);
        prop_assert_eq!(pattern.losing(least, most), losing().count() as u64);
        prop_assert_eq!(pattern.last_with(0, least, most), losing().next_back());
    }
}

#[test]
fn a_far_move_costs_a_few_segments() {
    let pattern = segmented(&[1, 2, 300], TableKind::Values);
    assert!(pattern.segments().map(|segment| segment.cycle).eq([3, 1]));
}

/// A table of segments, each given by its cycle and its last heap.
fn table_of(segments: &[(&[u32], u64)], meter: &mut Meter<'_>) -> Segments {
    let mut table = Segments::of_cells(segments.iter().flat_map(|it| it.0).copied().collect());
    let mut cell = 0;
    for &(cycle, last) in segments {
        assert!(table.add_segment(cell, cycle.len() as u64, last, meter).unwrap());
        cell += cycle.len() as u64;
    }
    table
}

/// The cycles 0 1 0 and 0 1 0 0 1 agree for six entries, which is longer than either of them.
#[test]
fn two_cycles_are_compared_for_as_long_as_both_together() {
    let meter = &mut Meter::new(Limits::DEFAULT);
    let table = table_of(&[(&[0, 1, 0], 99), (&[0, 1, 0, 0, 1], 199)], meter);
    assert_eq!(first_mismatch(&table, 100..200, 100, meter), Ok(Some(106)));
}

/// Every other period is stored in another way, so that like segments end only two periods apart.
#[test]
fn a_period_across_segments_is_the_least() {
    let meter = &mut Meter::new(Limits::DEFAULT);
    let mut segments: Vec<(&[u32], u64)> = Vec::new();
    for first in [0, 42, 84] {
        segments.extend([(&[0, 1][..], first + 19), (&[2], first + 20)]);
        segments.extend([(&[0, 1, 0, 1][..], first + 40), (&[2], first + 41)]);
    }
    let period = proof::across_segments(&table_of(&segments, meter), 20, meter);
    assert_eq!(period, Ok(Some(Period::new(0, 21))));
}

/// Under the moves 1 and 2, a move of 3,000 matters. Checking that takes more than 5 steps.
#[test]
fn a_move_that_the_budget_cannot_check_may_matter() {
    let meter = &mut Meter::new(Limits::DEFAULT);
    let moves = [1, 2, 3000].map(|take| MoveRange::new(take..=take));
    let mut rule = Rule::Set(MoveSet::new(moves.into_iter()).unwrap());
    let table = table_of(&[(&[0, 1, 2], 9)], meter);
    let mut far = FarMoves::new(TableKind::Values, u64::MAX, Budget { steps: 5, cap: 5 }, 0);
    let first = far.first_move_that_matters(&mut rule, &table, Period::new(0, 3), u64::MAX, meter);
    assert_eq!(first, Ok(Some(3000)));
}
