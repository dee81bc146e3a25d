use core::cell::Cell;

use proptest::collection::vec as list;
use proptest::prelude::*;

use super::*;
use crate::cases::{scaled, seeded};

/// A cycle, whose entries change often or seldom, and how many more heaps it goes on for.
fn cycle() -> impl Strategy<Value = (Vec<u64>, usize)> {
    let len = prop::sample::select(&[1usize, 2, 5, 30, 300][..]);
    (len, any::<bool>(), any::<bool>()).prop_flat_map(|(len, usual, is_rare)| {
        let rarity = if is_rare { len + 1 } else { 2 };
        let entry = (0..rarity).prop_map(move |draw| u64::from(usual ^ (draw == 0)));
        (list(entry, len), prop_oneof![Just(0), 0..4 * len + 400])
    })
}

proptest! {
    #![proptest_config(seeded(scaled(120, 2000)))]

    #[test]
    fn the_searches_find_what_reading_every_entry_does(
        cycles in list(cycle(), 1..=4),
        has_values: bool,
        known in 0..=4usize,
    ) {
        let (mut entries, mut segments) = (Vec::new(), Vec::new());
        for (cycle, more) in &cycles {
            let first = entries.len() as u64;
            entries.extend(cycle.iter().cycle().take(cycle.len() + more));
            let last = entries.len() as u64 - 1;
            segments.push(Segment { first, last, cycle: cycle.len() as u64 });
        }
        let part = |first: u64, last: u64| &entries[first as usize..=last as usize];
        let last = entries.len() as u64 - 1;
        let answers = Answers {
            kind: if has_values { TableKind::Values } else { TableKind::Outcomes },
            first: 0,
            last,
            read: &|heap| entries[heap as usize],
            count_losing: &|a, b| part(a, b).iter().filter(|&&entry| entry == 0).count() as u64,
            segments: &|| Box::new(segments.iter().copied().take(known)),
            period: None,
            saltus: &[],
        };

        let is_start = |&n: &u64| n == 0 || entries[n as usize] != entries[n as usize - 1];
        let starts = Vec::from_iter((0..=last).filter(is_start));
        let losing = Vec::from_iter((0..=last).filter(|&n| entries[n as usize] == 0));
        prop_assert_eq!(answers.losing_heaps(&starts), losing);
        prop_assert_eq!(answers.run_starts(), Some(starts));

        let repeats = |list: &[u64], cycle| list[cycle..] == list[..list.len() - cycle];
        let mut next = 0;
        for piece in answers.pieces(0, last, None) {
            let list = part(piece.first, piece.last);
            prop_assert!(piece.first == next && repeats(list, piece.cycle as usize));
            for cycle in [1, 2, 5].into_iter().filter(|_| !piece.repeats()) {
                let mut windows = list.windows(least_span(cycle as u64) as usize + 1);
                prop_assert!(!windows.any(|window| repeats(window, cycle)), "one was missed");
            }
            next = piece.last + 1;
        }
        prop_assert_eq!(next, last + 1);
    }
}

#[test]
fn a_known_segment_is_read_for_a_few_cycles_only() {
    let (reads, last) = (Cell::new(0), 10u64.pow(12));
    let segment = Segment { first: 0, last, cycle: 3000 };
    let read = |heap| {
        reads.set(reads.get() + 1);
        heap % 3000 / 1000
    };
    let answers = Answers {
        kind: TableKind::Values,
        first: 0,
        last,
        read: &read,
        count_losing: &|_, _| unreachable!("values are not counted"),
        segments: &|| Box::new([segment].into_iter()),
        period: None,
        saltus: &[],
    };
    assert_eq!(answers.run_starts(), None);
    assert_eq!(answers.pieces(0, last, None), [segment]);
    assert!(reads.get() < 3 * 3000, "{reads:?}");
}
