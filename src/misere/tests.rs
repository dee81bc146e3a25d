//! Both engines, each on its own, against a plain game tree and against published figures.

mod figures;
mod limits;
mod spoiled;

use std::collections::HashMap;
use std::vec::Vec;
use std::{format, vec};

use super::*;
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
    let mut grower = Grower::default();
    grower.grow(rule, last, meter)?;
    grower.prove(rule, meter)?;
    Ok(grower.into_table())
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
            assert_eq!(wins(solved, heaps, change), expected, "{heaps:?} {change:?} {solved:?}");
        }
    }
}

/// Compares the search, the race and, if it is found within `steps`, the quotient. Says whether it
/// was.
fn compare(rule: &Rule, tree: &mut Tree, positions: &[Vec<u64>], steps: u64) -> bool {
    let mut memo = Memo::default();
    let last = positions.iter().flatten().copied().max().unwrap_or(0);
    let table = cover(rule, last, &mut Meter::new(Limits::DEFAULT.with_steps(steps)));
    assert!(matches!(table, Ok(_) | Err(Error::StepLimit { .. })), "{table:?}");
    let table = table.map(Solved::Quotient).ok();
    for heaps in positions {
        assert_eq!(memo.wins(rule, heaps, &mut meter()), Ok(tree.wins(heaps.clone())));
        memo.settle(rule, heaps, &mut meter()).unwrap();
        tree.confirm(&Solved::Memo(memo.try_clone().unwrap()), heaps);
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
        SingleHeaps::Periodic(table) => !table.is_losing(table.element(heap)),
    }
}

/// Gives a number below its argument.
type Below<'a> = &'a mut dyn FnMut(u64) -> u64;

/// Tries the same `cases` every time, each with `steps` for its quotient. Most must have had one.
fn for_cases(cases: usize, steps: u64, test: fn(Below<'_>, u64) -> bool) {
    let mut state = 292u64;
    let below = &mut |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let quotients = (0..cases).filter(|_| test(below, steps)).count();
    assert!(4 * quotients >= 3 * cases, "only {quotients} cases had a quotient");
}

/// Four positions, each of up to `heaps` heaps of up to `last`.
fn positions(below: Below<'_>, last: u64, heaps: u64) -> [Vec<u64>; 4] {
    [(); 4].map(|()| (0..below(heaps + 1)).map(|_| below(last + 1)).collect())
}

fn an_octal_game(below: Below<'_>, steps: u64) -> bool {
    let digits = [below(3) / 2 * 4, below(8), below(8), 1 + below(7)].map(|digit| digit as u8);
    let [lead, a, b, c] = digits;
    let rule = octal(&format!("{lead}.{a}{b}{c}"));
    compare(&rule, &mut Tree::octal(&digits, 11), &positions(below, 11, 3), steps)
}

/// Its options repeat, and may have more stones than the heap did.
fn a_custom_rule(below: Below<'_>, steps: u64) -> bool {
    let mut options = vec![vec![]];
    for heap in 1..=7 {
        let count = below(4);
        options.push((0..count).map(|_| Rest::two(below(heap), below(2) * below(heap))).collect());
    }
    let mut tree = Tree::new(options.clone());
    let rule = custom(move |heap| options[heap as usize].clone());
    compare(&rule, &mut tree, &positions(below, 7, 4), steps)
}

#[test]
fn a_few_rules_match_the_tree() {
    for_cases(8, 50_000, an_octal_game);
    for_cases(8, 50_000, a_custom_rule);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn many_rules_match_the_tree() {
    for_cases(200, 3_000_000, an_octal_game);
    for_cases(200, 3_000_000, a_custom_rule);
}

/// Each code, with its digits, on sums of `stones` and 1 that have a heap of `least` or more.
fn confirm_period(codes: &[(&str, [u8; 4])], least: u64, stones: u64) {
    for (code, digits) in codes {
        let table = cover(&octal(code), u64::MAX, &mut meter()).unwrap();
        let (solved, mut tree) = (Solved::Quotient(table), Tree::octal(digits, stones));
        (least..=stones).for_each(|heap| tree.confirm(&solved, &[heap, stones - heap, 1]));
    }
}

#[test]
fn a_period_holds_past_the_heaps_that_proved_it() {
    confirm_period(&[("0.123", [0, 1, 2, 3])], 24, 34);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn a_period_of_a_game_that_splits_holds_past_the_heaps_that_proved_it() {
    confirm_period(&[("0.75", [0, 7, 5, 0]), ("4.56", [4, 5, 6, 0])], 24, 34);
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
        assert_eq!(Memo::default().wins(&take_all, &heaps, &mut meter()), Ok(false));
    }
}

#[test]
fn types_keep_their_auto_traits() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn is_plain<T: Clone + core::fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    is_plain::<(Solved, Memo, Quotient, Element)>();
}
