//! A set of moves, kept as runs of consecutive moves so that a range is never expanded.
//!
//! The set 1, 3, 4, 5 is the runs `1..=1` and `3..=5`. An all-but game is a set too: "all but 2, 3"
//! is `1..=1` and `4..`.
//!
//! # Cutting
//! A solver that stops at heap 10 has no use for a move of 1,000, and would size its buffers by it.
//! So it works on a copy that is [cut](MoveSet::up_to) to its last heap, and the table keeps that
//! copy. The copy puts aside the runs that it dropped or changed, so that it can still name its game
//! and be made whole again. Cut to heap 10:
//!
//! | Set | `runs` | `later` |
//! |---|---|---|
//! | 1, 3, 4 | `1`, `3..=4` | none: nothing is cut |
//! | 1, 8 to 12, 1000 | `1`, `8..=10` | `8..=12`, `1000` |
//! | all but 2, 50 | `1`, `3..` | `3..=49`, `51..` |

use alloc::vec::Vec;
use core::fmt;

use super::MAX_MOVES;
use crate::error::{Error, Fault, Result};
use crate::limits::{Footprint, Meter, try_push, try_reserve};
use crate::move_range::MoveRange;

/// The most runs that a cut set puts aside. A question about a small heap must not pay for copying
/// millions of moves. These take 4 KiB at most, and so are not charged to the meter.
const MAX_LATER_RUNS: usize = 256;

/// The moves of a subtraction game. Cut to a small heap, it may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveSet {
    /// Increasing, with a gap between each two.
    runs: Vec<MoveRange>,
    /// Whether the game, before any cut, is an all-but game.
    is_all_but: bool,
    /// `runs` is right about the moves up to this.
    known: u64,
    /// The game's own runs, from the first one that a cut dropped or changed.
    later: Vec<MoveRange>,
    /// With `later` put back, `runs` would be right about the moves up to this.
    kept: u64,
}

impl MoveSet {
    pub(super) const EMPTY: Self = Self::of(Vec::new());

    const fn of(runs: Vec<MoveRange>) -> Self {
        Self { runs, is_all_but: false, known: u64::MAX, later: Vec::new(), kept: u64::MAX }
    }

    /// The union of `runs`, given in any order.
    #[inline]
    pub(crate) fn new(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        Self::from_unsorted(collect(runs)?)
    }

    /// Every move that is not in one of `runs`.
    pub(crate) fn all_but(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Self> {
        Self::complement_of(collect(runs)?)
    }

    /// The union of up to [`MAX_MOVES`] runs.
    pub(super) fn from_unsorted(runs: Vec<MoveRange>) -> Result<Self> {
        Self::checked(sorted_and_joined(runs))
    }

    /// Every move that is not in one of up to [`MAX_MOVES`] runs.
    pub(super) fn complement_of(left_out: Vec<MoveRange>) -> Result<Self> {
        let mut runs = Vec::new();
        for run in Self::of(sorted_and_joined(left_out)).gaps() {
            try_push(&mut runs, run)?;
        }
        Self::checked(runs)
    }

    /// Accepts a few moves, one run of any length, or an all-but game.
    fn checked(runs: Vec<MoveRange>) -> Result<Self> {
        let mut set = Self::of(runs);
        if set.runs.is_empty() {
            return Err(Fault::NoMoves.error());
        }
        if set.count() > MAX_MOVES as u64 {
            set.is_all_but = goes_on_to_the_end(&set.runs);
            if !set.is_all_but && set.runs.len() > 1 {
                return Err(Fault::TooManyMoves(MAX_MOVES).error());
            }
        }
        Ok(set)
    }

    /// Adds a run that starts no lower than every run so far.
    pub(crate) fn push(&mut self, next: MoveRange, meter: &mut Meter<'_>) -> Result<()> {
        debug_assert!(self.runs.last().is_none_or(|run| run.min() <= next.min()));
        // The first is free, so that reading one move past a heap costs nothing more.
        meter.charge_steps(u64::from(!self.runs.is_empty()))?;
        if self.runs.last_mut().is_some_and(|run| absorb(run, next)) {
            return Ok(());
        }
        meter.push(&mut self.runs, next)
    }

    /// The moves, as increasing runs with a gap between each two.
    #[inline]
    pub(crate) fn runs(&self) -> &[MoveRange] {
        &self.runs
    }

    /// The runs of numbers from 1 to `u64::MAX` that are not moves, smallest first. Those of an
    /// all-but game are the moves that it leaves out.
    pub(crate) fn gaps(&self) -> impl DoubleEndedIterator<Item = MoveRange> + Clone {
        (0..self.runs.len() + 1)
            .filter_map(|index| gap_between(self.runs[..index].last(), self.runs.get(index)))
    }

    /// In an all-but game, the largest move that is left out, which may be `u64::MAX`.
    ///
    /// An all-but game that is cut at a move left out is a finite set, and gives `None`.
    pub(crate) fn last_left_out(&self) -> Option<u64> {
        match self.runs.last().filter(|_| self.is_all_but)? {
            last if last.is_endless() => Some(last.min() - 1),
            _ => (self.known == u64::MAX).then_some(u64::MAX),
        }
    }

    /// Every move, smallest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|run| run.min()..=run.max())
    }

    /// The number of moves.
    pub(crate) fn count(&self) -> u64 {
        self.runs.iter().map(|run| run.count()).sum()
    }

    /// The largest move, or 0 if there is none.
    #[inline]
    pub(crate) fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.max())
    }

    /// The largest move that `heap` allows, or 0.
    pub(crate) fn largest_up_to(&self, heap: u64) -> u64 {
        starting_by(&self.runs, heap).last().map_or(0, |run| run.max().min(heap))
    }

    /// The smallest move past `take`.
    pub(crate) fn after(&self, take: u64) -> Option<u64> {
        let least = take.checked_add(1)?;
        self.runs_from(least).first().map(|run| run.min().max(least))
    }

    /// The runs that have a move of `take` or more.
    pub(crate) fn runs_from(&self, take: u64) -> &[MoveRange] {
        &self.runs[self.runs.partition_point(|run| run.max() < take)..]
    }
}

/// Cutting, as the top of this file shows it.
impl MoveSet {
    /// A copy with only the moves that a heap of `last` allows, taken from the whole game as far
    /// as that is kept. The last run of an all-but game stays endless, since that is what proves
    /// its pattern.
    #[inline]
    pub(crate) fn up_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        // Every search for a period starts here, and that of a small set takes under a microsecond.
        if self.known == u64::MAX && !self.is_all_but && self.largest() <= last {
            meter.charge_steps(self.runs.len() as u64)?;
            return meter.copy(&self.runs).map(Self::of);
        }
        self.cut_to(last, meter)
    }

    fn cut_to(&self, last: u64, meter: &mut Meter<'_>) -> Result<Self> {
        let [first, second] = self.uncut();
        let allowed = [starting_by(first, last), starting_by(second, last)];
        let len = allowed[0].len() + allowed[1].len();
        let mut copy = Self { is_all_but: self.is_all_but, ..Self::EMPTY };
        meter.charge_steps(len as u64)?;
        meter.reserve(&mut copy.runs, len as u64)?;
        copy.runs.extend_from_slice(allowed[0]);
        copy.runs.extend_from_slice(allowed[1]);

        let mut unchanged = len;
        let end = if self.is_all_but { u64::MAX } else { last };
        if let Some(run) = copy.runs.last_mut().filter(|run| run.max() >= last && run.max() != end)
        {
            *run = MoveRange::checked_elsewhere(run.min(), end);
            unchanged -= 1;
        }

        (copy.known, copy.kept) = (self.kept, self.kept);
        let dropped = first.len() + second.len() - unchanged;
        if dropped > 0 {
            try_reserve(&mut copy.later, dropped.min(MAX_LATER_RUNS))?;
            let mut later = first.iter().chain(second).skip(unchanged);
            copy.later.extend(later.by_ref().take(MAX_LATER_RUNS));
            copy.known = last;
            copy.kept = later.next().map_or(self.kept, |lost| lost.min() - 1);
        }
        debug_assert!(last.min(self.kept) <= copy.known && copy.known <= copy.kept);
        Ok(copy)
    }

    /// The largest heap whose moves are right: `u64::MAX`, unless it is cut.
    #[inline]
    pub(super) fn known(&self) -> u64 {
        self.known
    }

    /// Whether it has every move of its game, in use or put aside.
    pub(super) fn is_kept_whole(&self) -> bool {
        self.kept == u64::MAX
    }

    /// Undoes the cut, if a heap of `last` needs that.
    pub(super) fn restore_through(&mut self, last: u64, meter: &mut Meter<'_>) -> Result<()> {
        if last > self.kept {
            return Err(Error::unsupported(
                "the set has too many moves for a table to keep those far past its last heap; \
                 ask the game itself about larger heaps",
            ));
        }
        if last <= self.known {
            return Ok(());
        }
        meter.scope(self, |set, meter| {
            *set = set.up_to(u64::MAX, meter)?;
            Ok(())
        })
    }

    /// The game's own runs, as far as they are kept, in two parts.
    fn uncut(&self) -> [&[MoveRange]; 2] {
        match self.later.first() {
            Some(changed) => [starting_by(&self.runs, changed.min() - 1), &self.later],
            None => [&self.runs, &[]],
        }
    }
}

impl Footprint for MoveSet {
    fn bytes(&self) -> u64 {
        self.runs.bytes()
    }
}

/// Prints the game, and never what a cut has left of it: `1,3,4`, `1,5..=9` or `all but 2,3`.
impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_kept_whole() {
            return f.write_str("a large set of moves");
        }
        let [first, second] = self.uncut();
        let mut runs = first.iter().chain(second);
        let (mut previous, mut before) = (None, if self.is_all_but { "all but " } else { "" });
        loop {
            let next = runs.next();
            let listed = if self.is_all_but { gap_between(previous, next) } else { next.copied() };
            if let Some(run) = listed {
                f.write_str(core::mem::replace(&mut before, ","))?;
                match run.count() {
                    1 => write!(f, "{}", run.min())?,
                    2 => write!(f, "{},{}", run.min(), run.max())?,
                    _ => write!(f, "{run}")?,
                }
            }
            if next.is_none() {
                return Ok(());
            }
            previous = next;
        }
    }
}

/// Gathers up to [`MAX_MOVES`] runs: in one allocation, if `runs` knows its length.
#[inline]
fn collect(runs: impl Iterator<Item = Result<MoveRange>>) -> Result<Vec<MoveRange>> {
    let (mut all, expected) = (Vec::new(), runs.size_hint().0);
    if expected > MAX_MOVES {
        return Err(Fault::TooManyMoves(MAX_MOVES).error());
    }
    if all.try_reserve_exact(expected).is_err() {
        let needed = (expected * size_of::<MoveRange>()) as u64;
        return Err(Error::AllocationFailed { needed, reached: 0 });
    }
    for run in runs {
        match all.len() < expected {
            true => all.push(run?),
            false => list_run(&mut all, run?)?,
        }
    }
    Ok(all)
}

/// Adds `run` to the runs that a set is to be made of, unless they are [`MAX_MOVES`] already.
#[inline(never)]
pub(super) fn list_run(listed: &mut Vec<MoveRange>, run: MoveRange) -> Result<()> {
    if listed.len() == MAX_MOVES {
        return Err(Fault::TooManyMoves(MAX_MOVES).error());
    }
    try_push(listed, run)
}

/// Sorts `runs`, and makes one run of those that overlap or touch.
fn sorted_and_joined(mut runs: Vec<MoveRange>) -> Vec<MoveRange> {
    runs.sort_unstable_by_key(|run| run.min());
    runs.dedup_by(|next, run| absorb(run, *next));
    runs
}

/// Extends `run` over `next`, which starts no lower, if they touch.
fn absorb(run: &mut MoveRange, next: MoveRange) -> bool {
    let touches = next.min() - 1 <= run.max();
    if touches {
        *run = MoveRange::checked_elsewhere(run.min(), run.max().max(next.max()));
    }
    touches
}

/// Whether `runs` are those of an all-but game: past the last run that is too long to list, no
/// more numbers are left out than a set may list.
fn goes_on_to_the_end(runs: &[MoveRange]) -> bool {
    let mut moves_above = 0;
    for run in runs.iter().rev() {
        if run.count() > MAX_MOVES as u64 {
            return u64::MAX - run.max() - moves_above <= MAX_MOVES as u64;
        }
        moves_above += run.count();
    }
    false
}

/// The numbers between two runs. With no run below they start at 1, and with none above they go on
/// to `u64::MAX`.
fn gap_between(below: Option<&MoveRange>, above: Option<&MoveRange>) -> Option<MoveRange> {
    let min = below.map_or(0, |run| run.max()).checked_add(1)?;
    MoveRange::check(min, above.map_or(u64::MAX, |run| run.min() - 1)).ok()
}

/// The runs that have a move of `take` or less.
fn starting_by(runs: &[MoveRange], take: u64) -> &[MoveRange] {
    &runs[..runs.partition_point(|run| run.min() <= take)]
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::limits::Limits;
    use crate::rule::{Rest, Rule};

    fn cut(rule: &Rule, last: u64) -> Rule {
        rule.up_to(last, &mut Meter::new(Limits::UNLIMITED)).unwrap()
    }

    fn allows(rule: &Rule, take: u64) -> bool {
        rule.legal().allows(take, Rest::NOTHING)
    }

    #[test]
    fn a_cut_set_knows_how_far_it_is_right_and_names_its_game() {
        let meter = &mut Meter::new(Limits::UNLIMITED);
        for text in ["1,8..=12,20", "5,7", "all but 2,9..=11,20", "all but 3,18446744073709551615"]
        {
            let game = Rule::parse(text).unwrap();
            for last in 0..24 {
                let mut rule = cut(&game, last);
                assert_eq!((rule.to_string().as_str(), rule.has_text()), (text, true));
                assert!(rule.known() >= last);
                for take in (1..30).chain([u64::MAX]).filter(|&take| take <= rule.known()) {
                    assert_eq!(allows(&rule, take), allows(&game, take), "{text} to {last}");
                }
                assert!((0..24).all(|again| cut(&rule, again) == cut(&game, again)));
                rule.read_through(u64::MAX, meter).unwrap();
                assert_eq!(rule, game);
            }
        }
    }

    #[test]
    fn a_solver_sees_only_the_moves_up_to_its_bound() {
        let rule = cut(&Rule::parse("1,8..=12,1000").unwrap(), 10);
        assert!(rule.set().unwrap().iter().eq([1, 8, 9, 10]));
        assert_eq!(cut(&rule, 7).as_range(7), MoveRange::new(1..=1).ok());

        let rule = cut(&Rule::parse("all but 2,50").unwrap(), 10);
        assert_eq!(rule.set().unwrap().last_left_out(), Some(2));
        assert!(rule.set().unwrap().gaps().eq(MoveRange::new(2..=2)));
    }

    #[test]
    fn a_large_set_is_not_copied_for_a_small_heap() {
        let odd = (1..10_000).step_by(2).map(|take| MoveRange::new(take..=take));
        let game = Rule::Set(MoveSet::new(odd).unwrap());
        let meter = &mut Meter::new(Limits::UNLIMITED);
        let mut rule = game.up_to(6, meter).unwrap();
        assert_eq!((meter.steps(), meter.memory_in_use()), (3, 3 * 16));
        assert_eq!((rule.to_string().as_str(), rule.has_text()), ("a large set of moves", false));

        // It has put aside the moves 7, 9, …, 517, and knows that the next is not below 519.
        assert_eq!((rule.known(), cut(&rule, u64::MAX).known()), (6, 518));
        assert!(matches!(rule.read_through(519, meter), Err(Error::Unsupported { .. })));
        rule.read_through(7, meter).unwrap();
        assert!(rule.known() == 518 && allows(&rule, 517));
    }
}
