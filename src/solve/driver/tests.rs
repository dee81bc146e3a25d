//! A driver goes on from a table of any form that a checkpoint holds.

use super::*;
use crate::limits::Limits;
use crate::solve;

/// A rule for each theorem, with its preperiod and period.
const RULES: [(&str, (u64, u64)); 3] =
    [("2,4,7", (8, 3)), ("all but 2,3,6,8", (42, 9)), ("0.77", (71, 12))];

/// The values of the heaps `0..=last`: in cells of each width, and last as segments.
fn every_form(rule: &Rule, last: u64) -> [Entries; 4] {
    let meter = &mut Meter::new(Limits::DEFAULT);
    let (_, table) = solve::table(rule, TableKind::Values, Some(last), meter).unwrap();
    let values = || (0..=last).map(|heap| table.entry(heap));
    [
        Entries::U8(values().map(|value| value as u8).collect()),
        Entries::U16(values().map(|value| value as u16).collect()),
        Entries::U32(values().map(|value| value as u32).collect()),
        convert::to_segments(&table, meter).unwrap(),
    ]
}

/// The preperiod and period that a search from `entries` proves.
fn search(rule: &Rule, entries: Entries, limits: Limits<'_>) -> (u64, u64) {
    let mut table = Table::listing(entries, TableKind::Values);
    table.publish(u64::MAX);
    let (rule, meter) = (&mut rule.clone(), &mut Meter::new(limits));
    Driver::new(Goal::Open).advance(rule, &mut table, u64::MAX, meter).unwrap();
    match table.tail() {
        Tail::Repeats(period) => (period.preperiod(), period.length()),
        Tail::Grows(growth) => (growth.preperiod(), growth.length()),
        Tail::Unknown => panic!("{rule} has no period"),
    }
}

#[test]
fn every_form_goes_on_to_the_period() {
    let far = [("1,2,999999999", (0, 1_000_000_000)), ("powers-of-two", (0, 3))];
    for (text, period) in RULES.into_iter().chain(far) {
        let rule = Rule::parse(text).unwrap();
        for entries in [0, 1, 40, 300].into_iter().flat_map(|last| every_form(&rule, last)) {
            assert_eq!(search(&rule, entries, Limits::DEFAULT), period, "{text}");
        }
    }
}

/// With no memory, the table cannot grow.
#[test]
fn a_plain_table_is_tried_for_a_proof_before_it_grows() {
    for (text, period) in RULES {
        let rule = Rule::parse(text).unwrap();
        for entries in every_form(&rule, 300).into_iter().take(3) {
            assert_eq!(search(&rule, entries, Limits::DEFAULT.with_memory(0)), period, "{text}");
        }
    }
}
