//! The short formulas, which need no array.
//!
//! | Entries, repeated | Formula |
//! |---|---|
//! | 3 | `3` |
//! | 0 0 1 1 2 2 3 | `n % 7 / 2` |
//! | L W L W W W W | `n % 7 != 0 && n % 7 != 2` |
//! | L L W W W W W | `n % 7 >= 2` |
//! | L W W L, and then only W | `n != 0 && n != 3` |

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::convert::Infallible;

use super::answers::{Answers, MAX_READ};
use super::expression::{Expression, atom, heap_past};
use crate::move_range::MoveRange;
use crate::table::{Period, TableKind};

/// The most heaps or residues that are named one by one.
const FEW: usize = 4;

/// The closed form for a range of moves: `n % 7 / 2` or `n % 7 >= 2` for 2 to 5.
pub(super) fn of_range(range: MoveRange, kind: TableKind) -> String {
    let place = range.period().map_or(atom("n"), |period| atom("n").modulo(period));
    match kind {
        TableKind::Values => place.over(range.min()).to_string(),
        TableKind::Outcomes => at_least(&place, range.min()),
    }
}

/// One formula for all the `outcomes`, if there is one.
pub(super) fn who_wins(outcomes: &Answers<'_>) -> Option<String> {
    let (Answers { first, count_losing, .. }, last) = (*outcomes, outcomes.last_listed());
    let Some(period) = outcomes.period.filter(|it| count_losing(it.preperiod(), last) > 0) else {
        // The losing heaps come to an end.
        let starts = (count_losing(first, last) <= FEW as u64).then(|| outcomes.run_starts())??;
        let tests = comparisons(&atom("n"), "!=", &outcomes.losing_heaps(&starts));
        return Some(if tests.is_empty() { "true".into() } else { tests.join(" && ") });
    };
    if last - first > MAX_READ {
        return None;
    }
    // Outcomes that are read off values often repeat sooner than those do.
    let entry = &|heap| outcomes.entry(heap);
    let pattern = Pattern { entry, first: period.preperiod(), len: period.length() }.minimised();
    pattern.test().filter(|_| (first..pattern.first).all(|heap| entry(heap) == pattern.of(heap)))
}

/// `place >= bound`. At either end of `u64` it is said as a person would, and as Clippy demands.
fn at_least(place: &Expression, bound: u64) -> String {
    match bound {
        1 => format!("{place} != 0"),
        u64::MAX => format!("{place} == {bound}"),
        _ => format!("{place} >= {bound}"),
    }
}

/// `place < bound`.
pub(super) fn below(place: &Expression, bound: u64) -> String {
    if bound == 1 { format!("{place} == 0") } else { format!("{place} < {bound}") }
}

/// Compares `place` with each of `numbers`: `place != 0`, `place != 2`, and so on.
fn comparisons(place: &Expression, sign: &str, numbers: &[u64]) -> Vec<String> {
    numbers.iter().map(|number| format!("{place} {sign} {number}")).collect()
}

/// A list of `len` entries that repeats from heap `first` on.
#[derive(Clone, Copy)]
pub(super) struct Pattern<'e> {
    pub(super) entry: &'e dyn Fn(u64) -> u64,
    pub(super) first: u64,
    pub(super) len: u64,
}

impl Pattern<'_> {
    /// The last heap before the list starts again.
    pub(super) fn last(self) -> u64 {
        self.first + (self.len - 1)
    }

    /// The entry of the heaps that are `residue` modulo the length.
    pub(super) fn of(self, residue: u64) -> u64 {
        let (residue, own) = (residue % self.len, self.first % self.len);
        let place = if residue >= own { residue - own } else { self.len - (own - residue) };
        (self.entry)(self.first + place)
    }

    /// The same list, in the least length.
    pub(super) fn minimised(self) -> Self {
        let entry = |place| (self.entry)(self.first + place);
        let same = |a, b| Ok::<_, Infallible>(entry(a) == entry(b));
        let Ok(period) = Period::new(0, self.len).minimise(same);
        Self { len: period.length(), ..self }
    }

    /// What a function of this `kind` returns for these entries, if a short formula says it.
    pub(super) fn formula(self, kind: TableKind) -> Option<String> {
        match kind {
            TableKind::Values => self.staircase().map(|value| value.to_string()),
            TableKind::Outcomes => self.test(),
        }
    }

    /// The formula for values that stay the same, or climb in equal steps and then start again.
    pub(super) fn staircase(self) -> Option<Expression> {
        if self.len == 1 {
            return Some(atom(self.of(0)));
        }
        // The foot of the stairs is where the values fall, and the first step gives the rest.
        let foot = (0..self.len).find(|&at| self.of(at) < self.of(at + self.len - 1))?;
        let lowest = self.of(foot);
        let tread = (1..self.len).find(|&past| self.of(foot + past) != lowest)?;
        let rise = self.of(foot + tread).checked_sub(lowest)?;
        let value = |heap: u64| {
            (heap.checked_sub(foot)? % self.len / tread).checked_mul(rise)?.checked_add(lowest)
        };
        let fits = (self.first..=self.last()).all(|heap| value(heap) == Some((self.entry)(heap)));
        let steps = heap_past(foot).modulo(self.len).over(tread);
        fits.then(|| steps.times(atom(rise)).plus(atom(lowest)))
    }

    /// The formula for outcomes of which a few residues differ from the rest, or one block does.
    fn test(self) -> Option<String> {
        // The residues at which the outcome changes. A few blocks have two each at most.
        let is_edge = |&residue: &u64| self.of(residue) != self.of(residue - 1);
        let edges: Vec<u64> = (1..self.len).filter(is_edge).take(2 * FEW + 1).collect();
        // The losing residues and the winning ones, as far as they are few.
        let mut residues = [Vec::new(), Vec::new()];
        for (&start, &end) in [0].iter().chain(&edges).zip(edges.iter().chain([&self.len])) {
            residues[self.of(start) as usize].extend((start..end).take(FEW + 1));
        }
        let [losing, winning] = residues;
        let fewest = losing.len().min(winning.len());

        let (place, first_wins) = (&atom("n").modulo(self.len), self.of(0) != 0);
        Some(match (&edges[..], first_wins) {
            ([], _) => first_wins.to_string(),
            (&[edge], true) => below(place, edge),
            (&[edge], false) => at_least(place, edge),
            (&[low, high], true) if fewest > 2 => {
                below(place, low) + " || " + &at_least(place, high)
            }
            (&[low, high], false) if fewest > 2 => {
                at_least(place, low) + " && " + &below(place, high)
            }
            _ if fewest > FEW => return None,
            _ if losing.len() == fewest => comparisons(place, "!=", &losing).join(" && "),
            _ => comparisons(place, "==", &winning).join(" || "),
        })
    }
}
