//! Segments on small numbers, where a table is short enough to check against the definition.

use std::vec::Vec;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::limits::Limits;
use crate::rule::{MoveRange, MoveSet};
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
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(292),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn segments_equal_the_definition(
        near in vec(1..9u64, 0..5),
        far in prop_oneof![vec(60..900u64, 1), vec(20..90u64, 2)],
        outcomes: bool,
        cuts in vec(0..4000u64, 2),
    ) {
        let (moves, kind) = ([near, far].concat(), if outcomes { TableKind::Outcomes } else { TableKind::Values });
        let pattern = segmented(&moves, kind);
        let period = pattern.cycle().unwrap();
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
