//! The theorems that prove the pattern of a subtraction game from a plain table.
//!
//! Each says that once a window of so many entries in a row repeats, all later ones do. Then
//! `repeat::find` looks for the last window at an earlier place, in linear time.
//!
//! **A finite set**, with largest move m. From heap m on, an entry is the same function of the m
//! entries before it. So if m entries in a row stand again p heaps later, the next one does too, and
//! so on for ever. For 1,3,4 the values are 0 1 0 1 2 3 2 0 1 0 1: the last four are the first four
//! again, which proves the period 7. The same holds for outcomes.
//!
//! **An all-but game**, in which a is the largest move left out (Angela Siegel; Sleator and Slusky).
//!
//! 1. Of two heaps with one value, neither is an option of the other, so they lie within a of each
//!    other. And values first occur in increasing order, since a heap has an option of every value
//!    below its own.
//! 2. The heaps up to n − a − 1 are all options of heap n. By (1) they hold exactly the values from 0
//!    to some M. And M occurs among the last a + 1 of them. For heap n − a − 1 can move to every heap
//!    before those a + 1, which hold all values from 0 to their largest, and so it is worth more.
//! 3. So G(n) is the least value above M that no option among the last a heaps has. That depends
//!    only on the 2a + 1 values before it, in a way that adding a constant to them does not change.
//!
//! Hence if G(n + p) = G(n) + s for 2a + 1 heaps in a row, it holds from there on. That is to say
//! that the 2a differences between those values repeat. For all but 1 the values are 0 0 1 1 2 2:
//! the differences are 0 1 0 1 0, whose last two stand 2 heaps earlier, and the saltus s is 1.
//!
//! The outcomes of an all-but game need no more than this: every heap past a can be emptied, and wins.

use crate::error::Result;
use crate::limits::Meter;
use crate::rule::MoveSet;
use crate::solve::repeat::{self, Bits, Packed, find_repeat};
use crate::table::{Cell, Growth, TableKind, Tail};

/// The shortest table that a theorem is tried on: the least that it needs, and 64 heaps more. Here
/// and below, the moves of `set` past `bound` never come into play.
pub(crate) fn first_try(set: &MoveSet, kind: TableKind, bound: u64) -> u64 {
    let least = match (set.last_left_out(), kind) {
        (None, _) => set.largest_up_to(bound),
        (Some(last_left_out), TableKind::Values) => last_left_out.saturating_mul(2),
        (Some(last_left_out), TableKind::Outcomes) => last_left_out,
    };
    least.saturating_add(64)
}

/// The tail, if `wins` prove one. They are at least as many as [`first_try`].
pub(crate) fn prove_outcomes(
    set: &MoveSet,
    bound: u64,
    wins: &[u64],
    meter: &mut Meter<'_>,
) -> Result<Option<Tail>> {
    let len = wins.len() as u64 * 64;
    debug_assert!(len >= first_try(set, TableKind::Outcomes, bound));
    // An all-but table already ends in wins that go on for ever. Only their start is to be found.
    let width = if set.last_left_out().is_some() { 1 } else { set.largest_up_to(bound) };
    Ok(repeat::find(&Bits(wins), 0..len, width, meter)?.map(Tail::Repeats))
}

/// The tail, if `values` prove one. They are at least as many as [`first_try`].
pub(crate) fn prove_values<C: Cell>(
    set: &MoveSet,
    bound: u64,
    values: &[C],
    meter: &mut Meter<'_>,
) -> Result<Option<Tail>> {
    let len = values.len() as u64;
    debug_assert!(len >= first_try(set, TableKind::Values, bound));
    let Some(last_left_out) = set.last_left_out() else {
        let largest_move = set.largest_up_to(bound) as usize;
        return Ok(find_repeat(values, 0, largest_move, meter)?.map(Tail::Repeats));
    };
    let rise = |heap: u64| values.entry(heap).wrapping_sub(values.entry(heap.saturating_sub(1)));
    let period = repeat::find(&Differences(&rise), 0..len - 1, 2 * last_left_out, meter)?;
    Ok(period.map(|period| {
        let saltus =
            values.entry(period.last() + 1).saturating_sub(values.entry(period.preperiod()));
        // It is at least 1 already, unless a checkpoint was forged.
        Tail::Grows(Growth::new(period, saltus.clamp(1, period.length())))
    }))
}

/// Entry n is G(n + 1) − G(n): how much the values rise at heap n + 1, which the function gives.
struct Differences<'a>(&'a dyn Fn(u64) -> u64);

impl Packed for Differences<'_> {
    const BITS: u32 = 64;

    fn word_before(&self, end: u64) -> u64 {
        self.0(end)
    }
}
