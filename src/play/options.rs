//! The moves from one heap to a given value, found one at a time with no list kept.

use super::guide::Guide;
use crate::rule::Rule;
#[cfg(feature = "alloc")]
use crate::rule::{CustomRule, Octal};
use crate::{Nimber, Rest};

impl Guide<'_> {
    /// The next thing worth `target` that `heap` can become, after `previous`.
    pub(super) fn next_option(
        &self,
        heap: u64,
        target: Nimber,
        previous: Option<Rest>,
    ) -> Option<Rest> {
        // Subtraction games go through their moves from the smallest up.
        let least_take = || previous.map_or(Some(1), |rest| (heap - rest.larger()).checked_add(1));
        match &self.known().rule {
            Rule::Range(range) => {
                let largest = heap.checked_sub(least_take()?.max(range.min()))?;
                let left = range.last_worth(target, largest)?;
                (heap - left <= range.max()).then_some(Rest::one(left))
            }
            #[cfg(feature = "alloc")]
            Rule::Set(set) => {
                let least = least_take()?;
                let runs = set.runs_from(least).iter().map_while(|run| run.up_to(heap));
                let mut takes = runs.flat_map(|run| run.min().max(least)..=run.max());
                let take = takes.find(|take| self.value(heap - take) == target)?;
                Some(Rest::one(heap - take))
            }
            #[cfg(feature = "alloc")]
            Rule::Octal(rule) => self.next_split(rule, heap, target, previous),
            #[cfg(feature = "alloc")]
            Rule::Custom(rule) => self.next_custom(rule, heap, target, previous),
        }
    }

    #[cfg(feature = "alloc")]
    fn worth(&self, rest: Rest) -> Nimber {
        self.value(rest.smaller()) ^ self.value(rest.larger())
    }

    /// In order of the stones taken, then of the smaller part.
    #[cfg(feature = "alloc")]
    fn next_split(
        &self,
        rule: &Octal,
        heap: u64,
        target: Nimber,
        previous: Option<Rest>,
    ) -> Option<Rest> {
        let (first_take, mut first_part) = match previous {
            Some(rest) => (rest.taken_from(heap)?, rest.smaller() + 1),
            None => (0, 0),
        };
        (first_take..=heap.min(rule.largest() as u64)).find_map(|take| {
            let (first, total) = (core::mem::take(&mut first_part), heap - take);
            let splits = rule.digit(take).leaves_two();
            let mut last = if splits { rule.half(total) } else { 0 };
            if let Some(cycle) = self.known().table.cycle {
                // Past the preperiod the splits repeat, so one round without a match ends the hope.
                last = last.min(first.max(cycle.preperiod()) + cycle.length());
            }
            let mut options = (first..=last).map(|part| Rest::two(part, total - part));
            options.find(|&rest| self.worth(rest) == target && rule.allows(heap, rest))
        })
    }

    /// In the order of `Rest`, so that an option listed twice is given once.
    #[cfg(feature = "alloc")]
    fn next_custom(
        &self,
        rule: &CustomRule,
        heap: u64,
        target: Nimber,
        previous: Option<Rest>,
    ) -> Option<Rest> {
        let mut next = None;
        let visited = rule.visit(heap, &mut |rest| {
            let sooner = Some(rest) > previous && next.is_none_or(|next| rest < next);
            if sooner && self.worth(rest) == target {
                next = Some(rest);
            }
            Ok(())
        });
        visited.ok().and(next)
    }
}
