//! Values of a user's rule for only the heaps that a position can come to.
//!
//! Heaps only shrink. So one pass from the largest down finds them all, and one from the smallest
//! up gives their values, with no recursion.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::Custom;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;
use crate::solve::mex::UsersCode;

/// The steps to find a heap among those reached, or to put it in the queue.
const LOOKUP_STEPS: u64 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Reached {
    rule: Rule,
    /// Each heap and its value, largest first.
    values: Vec<(u64, u64)>,
}

impl Reached {
    /// `None` if the rule is not a user's, or reaches so many heaps that a table is better.
    pub(crate) fn new(
        rule: &Rule,
        heaps: &[u64],
        last: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        let budget = (last / 32).min(meter.spare_memory() / 256);
        if !matches!(rule, Rule::Custom(_)) || heaps.len() as u64 > budget {
            return Ok(None);
        }
        let Some(values) = reach(rule, heaps, budget, meter)? else { return Ok(None) };
        let mut this = Self { rule: rule.up_to(last, meter)?, values };
        let mut custom = Custom::default();
        for index in (0..this.values.len()).rev() {
            let known = |heap| this.value(heap).unwrap_or(0);
            this.values[index].1 = custom.value(rule, this.values[index].0, known, meter)?;
        }
        Ok(Some(this))
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The value of `heap`, if it is one that was reached.
    pub(crate) fn value(&self, heap: u64) -> Option<u64> {
        if heap == 0 {
            return Some(0);
        }
        let index = self.values.binary_search_by(|&(other, _)| heap.cmp(&other)).ok()?;
        Some(self.values[index].1)
    }
}

/// The heaps that `heaps` can come to, largest first, unless finding them takes more than `budget`.
fn reach(
    rule: &Rule,
    heaps: &[u64],
    mut budget: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<(u64, u64)>>> {
    // An error is the one way to end a visit early.
    const OVER_BUDGET: Error = Error::unsupported("the rule reaches too many heaps");
    let (mut queue, mut reached) = (BinaryHeap::new(), Vec::new());
    let mut enqueue = |queue: &mut BinaryHeap<u64>, heap, meter: &mut Meter<'_>| {
        budget = budget.checked_sub(1).ok_or(OVER_BUDGET)?;
        meter.charge_steps(LOOKUP_STEPS)?;
        if queue.len() == queue.capacity() {
            let mut items = core::mem::take(queue).into_vec();
            meter.make_room(&mut items, 1)?;
            *queue = items.into();
        }
        queue.push(heap);
        Ok(())
    };
    let mut walk = || {
        heaps.iter().try_for_each(|&heap| enqueue(&mut queue, heap, meter))?;
        while let Some(heap) = queue.pop() {
            if reached.last().is_some_and(|&(last, _)| last == heap) {
                continue;
            }
            meter.push(&mut reached, (heap, 0))?;
            let mut code = UsersCode::heap(meter)?;
            rule.visit_all(heap, &mut |rest| {
                code.option(meter)?;
                enqueue(&mut queue, rest.larger(), meter)?;
                if rest.is_split() { enqueue(&mut queue, rest.smaller(), meter) } else { Ok(()) }
            })?;
        }
        Ok(())
    };
    let walked = walk();
    meter.free(queue.into_vec());
    if walked == Err(OVER_BUDGET) {
        meter.free(reached);
        return Ok(None);
    }
    walked.map(|()| Some(reached))
}
