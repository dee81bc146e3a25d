//! Both methods, each on its own, against a plain game tree and against published figures.

mod figures;
mod limits;
mod spoiled;

use std::collections::HashMap;
use std::vec::Vec;
use std::{format, vec};

use proptest::collection::vec as list;
use proptest::prelude::{Strategy, prop_oneof};

use super::*;
use crate::cases::{samples, scaled};
use crate::limits::Limits;
use crate::misere::monoid::Element;
use crate::rule::{CustomRule, Octal, Rest};

fn meter() -> Meter<'static> {
    Meter::new(Limits::DEFAULT)
}

fn octal(code: &str) -> Rule {
    Rule::Octal(Octal::parse(code).unwrap().unwrap())
}

fn custom<I: IntoIterator<Item = Rest>>(
    options: impl Fn(u64) -> I + Clone + Send + Sync + 'static,
) -> Rule {
    Rule::Custom(CustomRule::new(options))
}

fn cover(rule: &Rule, last: u64, meter: &mut Meter<'_>) -> Result<QuotientTable> {
    Grower::new(meter)?.finish(rule, last, meter)
}

/// Who wins, by the search alone.
fn search(rule: &Rule, heaps: &[u64]) -> bool {
    let mut memo = Memo::default();
    memo.settle(rule, heaps, &mut meter()).unwrap();
    memo.known(heaps, None).unwrap()
}

fn after(heaps: &[u64], change: Option<(usize, Rest)>) -> Vec<u64> {
    let mut heaps = heaps.to_vec();
    if let Some((index, rest)) = change {
        heaps.splice(index..=index, [rest.smaller(), rest.larger()]);
    }
    heaps
}

fn wins(solved: &Solved, heaps: &[u64], change: Option<(usize, Rest)>) -> bool {
    match solved {
        Solved::Memo(memo) => memo.known(heaps, change).unwrap(),
        Solved::Quotient(table) => {
            let elements = after(heaps, change).into_iter().map(|heap| table.element(heap));
            !table.is_losing(elements.fold(Element::IDENTITY, |a, b| table.product(a, b)))
        }
    }
}

/// A search of the whole game tree, from a list of each heap's options.
struct Tree {
    options: Vec<Vec<Rest>>,
    known: HashMap<Vec<u64>, bool>,
}

impl Tree {
    fn new(options: Vec<Vec<Rest>>) -> Self {
        Self { options, known: HashMap::new() }
    }

    fn octal(digits: &[u8], last: u64) -> Self {
        let options = |heap: u64| {
            let mut options = Vec::new();
            for (left, digit) in (0..=heap).rev().zip(digits) {
                if digit & 1 != 0 && left == 0 || digit & 2 != 0 && left > 0 {
                    options.push(Rest::one(left));
                }
                options
                    .extend((1..left).filter(|_| digit & 4 != 0).map(|a| Rest::two(a, left - a)));
            }
            options
        };
        Self::new((0..=last).map(options).collect())
    }

    fn moves(&self, heaps: &[u64]) -> Vec<(usize, Rest)> {
        let on = |at: usize| self.options[heaps[at] as usize].iter().map(move |&rest| (at, rest));
        (0..heaps.len()).flat_map(on).collect()
    }

    fn wins(&mut self, mut heaps: Vec<u64>) -> bool {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        if let Some(&wins) = self.known.get(&heaps) {
            return wins;
        }
        let moves = self.moves(&heaps);
        let wins = moves.is_empty() || moves.iter().any(|&m| !self.wins(after(&heaps, Some(m))));
        self.known.insert(heaps, wins);
        wins
    }

    /// The outcome of `heaps` and of each option, and so the winning moves, must be the tree's.
    fn confirm(&mut self, solved: &Solved, heaps: &[u64]) {
        for change in self.moves(heaps).into_iter().map(Some).chain([None]) {
            let expected = self.wins(after(heaps, change));
            assert_eq!(wins(solved, heaps, change), expected, "{heaps:?} {change:?}");
        }
    }
}

/// Compares the search, the race and, if it is found soon enough, the quotient. Says whether it was.
fn compare(rule: &Rule, tree: &mut Tree, positions: &[Vec<u64>]) -> bool {
    let steps = scaled(50_000, 3_000_000);
    let mut memo = Memo::default();
    let last = positions.iter().flatten().copied().max().unwrap_or(0);
    let table = cover(rule, last, &mut Meter::new(Limits::DEFAULT.with_steps(steps)));
    assert!(matches!(table, Ok(_) | Err(Error::StepLimit { .. })), "{table:?}");
    let table = table.map(Solved::Quotient).ok();
    for heaps in positions {
        assert_eq!(search(rule, heaps), tree.wins(heaps.clone()), "{rule:?} {heaps:?}");
        memo.settle(rule, heaps, &mut meter()).unwrap();
        tree.confirm(&Solved::Memo(memo.clone()), heaps);
        tree.confirm(&solve(rule, heaps, &mut meter()).unwrap(), heaps);
        table.iter().for_each(|table| tree.confirm(table, heaps));
    }
    let single = single_heaps(rule, last, &mut meter()).unwrap();
    for heap in 0..=last {
        assert_eq!(wins_alone(&single, heap), tree.wins(vec![heap]), "{rule:?} {heap}");
    }
    table.is_some()
}

fn wins_alone(single: &SingleHeaps, heap: u64) -> bool {
    match single {
        SingleHeaps::Bounded(bits) => bits.entry(heap) == 1,
        SingleHeaps::Periodic(quotient) => quotient.can_win([heap]),
    }
}

/// Puts random cases through `test`, which says whether there was a quotient to compare. Most must
/// have had one.
fn for_cases<S: Strategy>(strategy: S, test: impl Fn(S::Value) -> bool) {
    let cases = scaled(8, 200);
    let quotients = samples(strategy).take(cases).map(test).filter(|&found| found).count();
    assert!(4 * quotients >= 3 * cases, "only {quotients} cases had a quotient");
}

/// Four positions, each of up to `heaps` heaps of up to `last`.
fn positions(last: u64, heaps: usize) -> impl Strategy<Value = Vec<Vec<u64>>> {
    list(list(0..=last, 0..=heaps), 4)
}

#[test]
fn octal_games_match_the_tree() {
    let lead = prop_oneof![2 => 0..=0u8, 1 => 4..=4u8];
    for_cases((lead, 0..8u8, 0..8u8, 1..8u8, positions(11, 3)), |(lead, a, b, c, positions)| {
        let rule = octal(&format!("{lead}.{a}{b}{c}"));
        compare(&rule, &mut Tree::octal(&[lead, a, b, c], 11), &positions)
    });
}

/// Their options repeat, and may have more stones than the heap did.
#[test]
fn custom_rules_match_the_tree() {
    let option =
        |heap| (0..heap, 0..2u64, 0..heap).prop_map(|(a, splits, b)| Rest::two(a, splits * b));
    let options = Vec::from_iter((1..=7u64).map(|heap| list(option(heap), 0..4)));
    for_cases((options, positions(7, 4)), |(mut options, positions)| {
        options.insert(0, vec![]);
        let mut tree = Tree::new(options.clone());
        compare(&custom(move |heap| options[heap as usize].clone()), &mut tree, &positions)
    });
}

#[test]
fn a_period_holds_past_the_heaps_that_proved_it() {
    let codes = [("0.123", [0, 1, 2, 3]), ("0.75", [0, 7, 5, 0]), ("4.56", [4, 5, 6, 0])];
    for (code, digits) in &codes[..scaled(1, 3)] {
        let table = cover(&octal(code), u64::MAX, &mut meter()).unwrap();
        let (solved, mut tree) = (Solved::Quotient(table), Tree::octal(digits, 34));
        (24..=34).for_each(|heap| tree.confirm(&solved, &[heap, 34 - heap, 1]));
    }
}

#[test]
fn the_memo_knows_only_what_it_has_solved() {
    let (rule, mut memo) = (octal("0.07"), Memo::default());
    assert_eq!(memo.known(&[0, 0], None), Some(true));
    memo.settle(&rule, &[4, 0, 6, 1], &mut meter()).unwrap();
    assert_eq!(memo.known(&[6, 4], None), Some(Tree::octal(&[0, 0, 7], 6).wins(vec![4, 6])));
    assert_eq!(memo.known(&[6, 4, 4], None), None);
    assert_eq!(memo.known(&[u64::MAX], None), None);
    for index in [2, 3, usize::MAX] {
        assert_eq!(memo.known(&[6, 4], Some((index, Rest::NOTHING))), None);
    }
}

#[test]
fn thousands_of_equal_heaps() {
    // Kayles plays as Nim on heaps of 1 and 2, so Bouton's rule gives these.
    for (heaps, expected) in [([1; 5001], false), ([2; 5001], true)] {
        let solved = solve(&octal("0.77"), &heaps, &mut meter()).unwrap();
        assert_eq!(wins(&solved, &heaps, None), expected);
        let take_all = custom(|_| [Rest::NOTHING]);
        assert!(!search(&take_all, &heaps));
    }
}

#[test]
fn types_keep_their_auto_traits() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn is_plain<T: Clone + core::fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    is_plain::<(Solved, Memo, Quotient, Element)>();
}
