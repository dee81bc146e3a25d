//! The strategy for a finite set of moves: what to take, and the reply to every move.
//!
//! It is the definition of winning and losing, written out for each *class* of heap: the heaps with
//! one remainder by the period of the outcomes. A winning class has a *take*, a move into a losing
//! class. Every move from a losing class leads to a winning one, and the reply is that class's take.
//! For the moves 2, 4, 7:
//!
//! ```text
//! n mod 3 = 0 loses: answer 2 with 4, 4 with 2, 7 with 2
//! n mod 3 = 1 wins: take 4
//! n mod 3 = 2 wins: take 2
//! n = 1 loses: no move is left
//! n = 3 wins: take 2
//! …
//! ```
//!
//! The line of a class is right for large heaps. It *serves* a small one only if each take or reply
//! that it names there is legal and leaves a losing heap. Any other heap gets a line of its own.
//!
//! # Cost
//! Let q be the preperiod, p the period and m the number of moves. The takes cost O(pm), and so do
//! the lines of the classes. If T is the largest take, a take serves every heap of its class from
//! q + T on. So a heap can need its own line only if it is below q + T, or one move above such a
//! heap. Looking at those costs O((q + T)m), however large the other moves are.

use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use crate::move_range::MoveRange;
use crate::rule::{Legal, Rule};
use crate::table::{Period, Table};

/// The most classes, lines for single heaps, and replies in a line that `{}` prints. As it is one
/// number for all three, what is printed is complete for the heaps below it.
const START: u64 = 100;
/// A table in segments is read heap by heap only if its first period ends before this heap.
const MOST_HEAPS_IN_SEGMENTS: u64 = 1 << 20;
/// The most takes that are remembered. Any others are found again whenever they are needed.
const MOST_REMEMBERED: u64 = 1 << 24;

/// A solved finite set, and what has been worked out of its strategy.
pub(super) struct Replies<'a> {
    table: &'a Table,
    /// The moves, as increasing runs.
    moves: &'a [MoveRange],
    /// Of the outcomes. It is that of entries in memory, so twice its end does not overflow.
    period: Period,
    /// [`class_take`](Self::class_take) of the first classes, with 0 for none.
    class_takes: Vec<u64>,
    /// [`heap_take`](Self::heap_take) of the first heaps, with 0 for none.
    heap_takes: Vec<u64>,
    /// The most classes, lines for single heaps, and replies in a line to print.
    most: u64,
    /// Whether any of those was left out.
    is_cut: bool,
}

impl<'a> Replies<'a> {
    /// `None` if the solved `table` is not of a finite set, or has far too many classes to list.
    pub(super) fn new(table: &'a Table, rule: &'a Rule) -> Option<Self> {
        let Legal::Runs(moves) = rule.legal() else { return None };
        let is_long = table.has_segments() && table.period()?.last() >= MOST_HEAPS_IN_SEGMENTS;
        if is_long || rule.set()?.last_left_out().is_some() {
            return None;
        }
        let (period, class_takes, heap_takes) = (table.outcome_period()?, Vec::new(), Vec::new());
        Some(Self { table, moves, period, class_takes, heap_takes, most: START, is_cut: false })
    }

    /// Writes the lines of the classes, and then those of the heaps that they do not serve.
    pub(super) fn write(mut self, f: &mut Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            self.most = u64::MAX;
        }
        let length = self.period.length();
        let classes = length.min(self.most);
        self.class_takes = remember(classes, &|class| self.class_take(class));
        let mut largest_take = 1;
        for class in 0..classes {
            largest_take = largest_take.max(self.class_take(class).unwrap_or(0));
            self.write_class(class, f)?;
        }

        let served_from = self.period.preperiod().saturating_add(largest_take);
        if f.alternate() {
            self.heap_takes = remember(served_from, &|heap| self.heap_take(heap));
        }
        // With classes left out, only the heaps below them are spoken of.
        self.is_cut |= classes < length;
        let last = if classes < length { classes - 1 } else { u64::MAX };
        self.write_unserved_heaps(served_from, last, f)?;
        if self.is_cut {
            write!(f, "\n… this is only the start of the strategy, which has {length} classes: ")?;
            write!(f, "it is complete for the heaps below {START}")?;
        }
        Ok(())
    }

    fn write_class(&mut self, class: u64, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\nn mod {} = {class} ", self.period.length())?;
        match self.class_take(class) {
            Some(take) => write!(f, "wins: take {take}"),
            None => {
                f.write_str("loses: ")?;
                let reply = |this: &Self, take| this.class_take(this.class_after(class, take));
                self.write_replies(u64::MAX, &reply, f)
            }
        }
    }

    /// Writes a line for each heap up to `last` that needs one. Every take serves the heaps of its
    /// class from `served_from` on.
    fn write_unserved_heaps(
        &mut self,
        served_from: u64,
        last: u64,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let (mut next, mut written) = (0, 0);
        // The heaps below `served_from`, and then those that each run of moves puts above them.
        let moves = self.moves.iter().map(|run| (run.min(), run.max()));
        for (least, most) in [(0, 0)].into_iter().chain(moves) {
            let end = most.saturating_add(served_from - 1).min(last);
            for heap in least.max(next)..=end {
                if self.line_serves(heap, served_from) {
                    continue;
                }
                if written == self.most {
                    self.is_cut = true;
                    return Ok(());
                }
                self.write_heap(heap, f)?;
                written += 1;
            }
            if end == last {
                break;
            }
            next = end + 1;
        }
        Ok(())
    }

    fn write_heap(&mut self, heap: u64, f: &mut Formatter<'_>) -> fmt::Result {
        let least_move = self.moves.first().map_or(u64::MAX, |run| run.min());
        write!(f, "\nn = {heap} {}: ", if self.loses(heap) { "loses" } else { "wins" })?;
        if heap < least_move {
            return f.write_str("no move is left");
        }
        if let Some(take) = self.heap_take(heap) {
            return write!(f, "take {take}");
        }
        // A larger move than this leaves none. From a losing heap, only misère play has such moves,
        // and they need no reply: whoever makes one has lost.
        let last_answered = heap - least_move;
        if last_answered < least_move {
            return f.write_str("every move ends the game");
        }
        self.write_replies(last_answered, &|this, take| this.heap_take(heap - take), f)?;
        match self.runs_within(last_answered + 1, heap).next() {
            Some(_) => f.write_str("; any other move ends the game"),
            None => Ok(()),
        }
    }

    /// `answer 1 with 4, 3 with 4`, for the moves up to `last`.
    fn write_replies(
        &mut self,
        last: u64,
        reply: &dyn Fn(&Self, u64) -> Option<u64>,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let mut written = 0;
        for (least, most) in self.runs_within(1, last) {
            for take in least..=most {
                if written == self.most {
                    self.is_cut = true;
                    return f.write_str(", …");
                }
                let reply = reply(self, take);
                debug_assert!(
                    reply.is_some(),
                    "every move from a losing heap leaves a winning one"
                );
                let lead = if written == 0 { "answer" } else { "," };
                reply.map_or(Ok(()), |reply| write!(f, "{lead} {take} with {reply}"))?;
                written += 1;
            }
        }
        Ok(())
    }

    /// Whether the line of its class is right for `heap`.
    fn line_serves(&self, heap: u64, served_from: u64) -> bool {
        if self.class_take(heap % self.period.length()).is_some() {
            return self.serving_take(heap).is_some();
        }
        // The smaller moves leave heaps that are sure to be served.
        let mut doubtful = self.runs_within(heap.saturating_sub(served_from - 1), heap);
        let answered = |take| self.serving_take(heap - take).is_some();
        self.loses(heap) && doubtful.all(|(least, most)| (least..=most).all(answered))
    }

    /// The take of its class, if that is legal from `heap` and leaves a losing heap.
    fn serving_take(&self, heap: u64) -> Option<u64> {
        let take = self.class_take(heap % self.period.length())?;
        (take <= heap && self.loses(heap - take)).then_some(take)
    }

    /// A winning move from `heap`: that of its class if it serves, or else the largest.
    fn heap_take(&self, heap: u64) -> Option<u64> {
        if let Some(take) = recall(&self.heap_takes, heap) {
            return take;
        }
        self.serving_take(heap).or_else(|| {
            self.runs_within(1, heap).rev().find_map(|(least, most)| {
                Some(heap - self.table.first_losing(heap - most, heap - least)?)
            })
        })
    }

    /// A move from `class` into a losing class, if there is one.
    ///
    /// It is chosen to serve many heaps. The best stay clear of the preperiod even from the first
    /// heap of the class that is past it, and the largest of those ends the game soonest. Failing
    /// that, the smaller the better.
    fn class_take(&self, class: u64) -> Option<u64> {
        if let Some(take) = recall(&self.class_takes, class) {
            return take;
        }
        let (first, length) = (self.first_of(class), self.period.length());
        if self.loses(first) {
            return None;
        }
        // Moves that are a period apart lead to the same class.
        let largest_among = |least: u64, most: u64| {
            let left = self.first_of(self.class_after(class, most));
            let losing = self.table.first_losing(left, left + (most - least).min(length - 1))?;
            Some(most - (losing - left))
        };
        let clear = first - self.period.preperiod();
        let best = self.runs_within(1, clear).rev().find_map(|(a, b)| largest_among(a, b));
        best.or_else(|| {
            let mut others = self.runs_within(clear + 1, u64::MAX);
            others.find_map(|(a, b)| largest_among(a, b.min(a.saturating_add(length - 1))))
        })
    }

    /// The class that `take` leads to from `class`.
    fn class_after(&self, class: u64, take: u64) -> u64 {
        let length = self.period.length();
        (class + length - take % length) % length
    }

    /// The first heap of `class` that is past the preperiod.
    fn first_of(&self, class: u64) -> u64 {
        self.period.preperiod() + self.class_after(class, self.period.preperiod())
    }

    /// The moves from `least` to `most`, as the least and the largest of each run.
    fn runs_within(
        &self,
        least: u64,
        most: u64,
    ) -> impl DoubleEndedIterator<Item = (u64, u64)> + use<'a> {
        let runs = &self.moves[self.moves.partition_point(|run| run.max() < least)..];
        let runs = &runs[..runs.partition_point(|run| run.min().max(least) <= most)];
        runs.iter().map(move |run| (run.min().max(least), run.max().min(most)))
    }

    fn loses(&self, heap: u64) -> bool {
        self.table.entry(heap) == 0
    }
}

/// The takes of `0..count`. They only save time, so if there is no memory for them, none is kept.
fn remember(count: u64, take: &dyn Fn(u64) -> Option<u64>) -> Vec<u64> {
    let (count, mut takes) = (count.min(MOST_REMEMBERED), Vec::new());
    if takes.try_reserve_exact(count as usize).is_ok() {
        takes.extend((0..count).map(|index| take(index).unwrap_or(0)));
    }
    takes
}

/// What [`remember`] kept for `index`, if it kept anything.
fn recall(takes: &[u64], index: u64) -> Option<Option<u64>> {
    let &take = takes.get(usize::try_from(index).ok()?)?;
    Some((take > 0).then_some(take))
}
