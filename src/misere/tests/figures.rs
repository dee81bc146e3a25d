//! Published figures that need one method on its own.

use super::*;

/// From a run of Aaron Siegel's MisereSolver.
#[test]
fn dawsons_kayles_to_heap_33() {
    for &(last, order) in &[(24, 24), (25, 144), (33, 638)][..scaled(1, 3)] {
        let table = cover(&octal("0.07"), last, &mut meter()).unwrap();
        assert_eq!((table.monoid.order(), table.last(), table.period), (order, last, None));
    }
}

/// From the tests of CGSuite.
#[test]
fn single_heaps_that_lose() {
    for (rule, expected) in [
        (octal("0.77"), &[1, 4, 9, 12, 20][..]),
        (octal("0.07"), &[2, 3, 7, 8, 12, 16, 17]),
        (Rule::Octal(Octal::GRUNDY), &[3, 6, 9, 12, 15, 18]),
        (octal("0.0330003"), &[2, 3, 7, 8, 12, 13, 17, 18]),
    ] {
        let table = Solved::Quotient(cover(&rule, 20, &mut meter()).unwrap());
        let single = single_heaps(&rule, 20, &mut meter()).unwrap();
        for heap in 0..=20 {
            let expected = !expected.contains(&heap);
            assert_eq!(wins_alone(&single, heap), expected, "{rule:?} {heap}");
            assert_eq!(wins(&table, &[heap], None), expected, "{rule:?} {heap}");
            assert_eq!(search(&rule, &[heap]), expected, "{rule:?} {heap}");
        }
    }
}
