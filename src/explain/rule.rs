//! What a move may do, in words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::move_range::MoveRange;
use crate::play::{HeapStore, Position};
use crate::rule::{Octal, Rule};

/// The most numbers and runs in a list.
const MOST_LISTED: usize = 12;

impl<H: HeapStore> Position<'_, H> {
    /// What a move may do to a heap, to tell a player. Needs `alloc`.
    ///
    /// A long list of moves is cut short. The text is for people, and its wording may change.
    ///
    /// ```
    /// use nim_game::Game;
    ///
    /// assert_eq!(Game::range(1..=3)?.position([21])?.rule_in_words(), "take 1, 2 or 3 stones");
    /// assert_eq!(
    ///     Game::KAYLES.position([9])?.rule_in_words(),
    ///     "take 1 or 2 stones, and split the rest in two if you like",
    /// );
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn rule_in_words(&self) -> String {
        match &self.evaluator().rule() {
            Rule::Range(MoveRange::NIM) => "take any number of stones".into(),
            &Rule::Range(range) => take([range].into_iter()),
            Rule::Set(set) if set.last_left_out().is_some() => {
                format!("take any number of stones but {}", list(set.gaps(), false))
            }
            Rule::Set(set) => take(set.runs().iter().copied()),
            rule @ Rule::Sequence(_) => {
                let read = rule.set().into_iter().flat_map(|set| set.runs()).copied();
                let moves = list(read, rule.known() < u64::MAX);
                format!("take {moves} stones, whatever was taken before")
            }
            Rule::Octal(octal) => code_in_words(octal),
            Rule::Custom(_) => "make a move of a custom rule".into(),
        }
    }
}

/// What follows `take 2 stones` for each octal digit from 1 to 7.
const DIGITS: [&str; 7] = [
    " if that is the whole heap",
    " from a larger heap",
    "",
    ", and split the rest in two",
    " if that is the whole heap or you split the rest in two",
    " from a larger heap, and split the rest in two if you like",
    ", and split the rest in two if you like",
];

fn code_in_words(octal: &Octal) -> String {
    let mut ways = Vec::new();
    if octal.digit(0).leaves_two() {
        let parts = if octal.is_unequal() { "two unequal heaps" } else { "two" };
        ways.push(format!("take nothing and split a heap into {parts}"));
    }
    let digit_at = |&stones: &u64| {
        let digit = octal.digit(stones);
        let [nothing, one, two] = [digit.leaves_nothing(), digit.leaves_one(), digit.leaves_two()];
        u8::from(nothing) + 2 * u8::from(one) + 4 * u8::from(two)
    };
    for (digit, how) in (1..).zip(DIGITS) {
        let takes = (1..=octal.largest() as u64).filter(|stones| digit_at(stones) == digit);
        if takes.clone().next().is_some() {
            ways.push(take(takes.map(MoveRange::single)) + how);
        }
    }
    ways.join("; or ")
}

/// `take 1, 3 or 4 stones`, or `take exactly 21 stones`.
fn take(runs: impl Iterator<Item = MoveRange>) -> String {
    match list(runs, false) {
        one if one == "1" => "take exactly 1 stone".into(),
        one if !one.contains(' ') => format!("take exactly {one} stones"),
        several => format!("take {several} stones"),
    }
}

/// `1, 3 or 5 to 9`. If the list is long, or `goes_on` past `runs`, it ends in `…`.
fn list(runs: impl Iterator<Item = MoveRange>, goes_on: bool) -> String {
    let mut items = Vec::new();
    for run in runs.take(MOST_LISTED + 1) {
        match run.count() {
            ..=3 => items.extend((run.min()..=run.max()).map(|take| take.to_string())),
            _ if run.is_endless() => items.push(format!("{} or more", run.min())),
            _ => items.push(format!("{} to {}", run.min(), run.max())),
        }
    }
    match &items[..] {
        _ if goes_on || items.len() > MOST_LISTED => {
            items.iter().take(MOST_LISTED).map(|item| format!("{item}, ")).collect::<String>() + "…"
        }
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => items.concat(),
    }
}
