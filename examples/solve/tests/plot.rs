//! `solve GAME plot LAST`.

use std::collections::BTreeSet;

use super::solve;

const INK: &str = "#123A7A";
const PREPERIOD: &str = "#009E73";
const PERIOD: &str = "#E67E00";

/// The numbers that `names` have in each `shape` of `colour` below the heading.
fn shapes<const N: usize>(svg: &str, shape: &str, colour: &str, names: [&str; N]) -> Vec<[i32; N]> {
    let number = |line: &str, name: &str| {
        let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
        rest.split('"').next().unwrap().parse().unwrap()
    };
    let lines = svg.lines().filter(|line| line.starts_with(shape) && line.contains(colour));
    let below = lines.filter(|line| shape != "<rect" || number(line, "y") > 90);
    below.map(|line| names.map(|name| number(line, name))).collect()
}

#[test]
fn a_plot_has_a_title_axes_and_what_is_proved() {
    for (line, parts) in [
        (
            "1..=3 plot 20",
            ["Grundy values of the game 1..=3", "Grundy value\n", "preperiod 0, period 4"],
        ),
        ("kayles plot 200", ["heap\n", PREPERIOD, "proved: preperiod 71, period 12"]),
        ("kayles plot 9000", ["a closer look", PERIOD, "proved: preperiod 71, period 12"]),
        ("nim plot 0", ["heaps 0 to 0", PERIOD, "saltus 1"]),
        ("grundy plot 50 --outcomes", ["Who wins", "heap mod 10", "no period was proved"]),
        ("1,3,4 plot 99 --misere", ["the last move loses", "heap mod 14", "period 7"]),
        ("1,8,31,38,39 plot 3e4 --outcomes", ["some lose", "a closer look", "heap mod 11757"]),
        ("1e18,2e18 plot 9 --misere", ["heaps 0 to 9", "wins", "period 3000000000000000000"]),
    ] {
        let svg = solve(line);
        assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"), "{line}");
        assert!(svg.lines().nth(1).unwrap().contains("fill=\"#FFFFFF\""), "{line} is see-through");
        parts.iter().for_each(|part| assert!(svg.contains(part), "{line} lacks {part}"));
    }
    assert!(!solve("grundy plot 50").contains(PERIOD));
}

#[test]
fn each_dot_stands_at_its_value() {
    let dots = shapes(&solve("kayles plot 11"), "<circle", INK, ["cx", "cy"]);
    assert!(dots.is_sorted_by(|a, b| a[0] < b[0]));
    let step = f64::from(dots[0][1] - dots[1][1]);
    let values = dots.iter().map(|dot| (f64::from(dots[0][1] - dot[1]) / step).round() as u64);
    assert_eq!(Vec::from_iter(values), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
}

#[test]
fn the_losing_heaps_of_a_period_stand_in_columns() {
    // Heaps 0 to 111 are 8 rows of 14. In each, those at 0, 2, 7 and 9 lose.
    let marks = shapes(&solve("1,3,4 plot 111 --outcomes"), "<rect", INK, ["x", "width"]);
    let [left, width] = marks[0].map(f64::from);
    let column = |mark: &[i32; 2]| ((f64::from(mark[0]) - left) / width).round() as u64;
    assert_eq!(marks.iter().map(column).collect::<BTreeSet<_>>(), [0, 2, 7, 9].into());
    assert_eq!(marks.len(), 8 * 4);
}

#[test]
fn a_million_heaps_take_less_than_2_mb() {
    for line in ["1,8,31,38,39 plot 1e6", "1,8,31,38,39 plot 1e6 --outcomes", "nim plot 1e6"] {
        let svg = solve(line);
        assert!(svg.len() < 2_000_000, "{line}: {}", svg.len());
        assert!(!shapes(&svg, "<rect", INK, ["x"]).is_empty(), "{line}");
    }
}
