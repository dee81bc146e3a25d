//! A user's own rule: a closure, with its type erased.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

use crate::error::{Error, Result};
use crate::limits::{try_box, try_push};
use crate::rule::Rest;

/// Is shown the options of a heap, and says after each whether to go on.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Rest) -> Result<ControlFlow<()>>;

pub(crate) struct CustomRule(Box<dyn Closure>);

impl CustomRule {
    pub(crate) fn new<F, I>(options: F) -> Result<Self>
    where
        F: Fn(u64) -> I + Clone + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        Ok(Self(try_box(options)?))
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        self.0.try_boxed().map(Self)
    }

    /// Shows `visitor` each thing that `heap` can become, all of it smaller than `heap`.
    pub(crate) fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>> {
        match heap {
            0 => Ok(Continue(())),
            _ => self.0.visit(heap, visitor),
        }
    }

    /// Whether `test` holds for an option of `heap`.
    pub(in crate::rule) fn any(&self, heap: u64, test: impl Fn(Rest) -> bool) -> bool {
        let visitor = &mut |rest| Ok(if test(rest) { Break(()) } else { Continue(()) });
        self.visit(heap, visitor).is_ok_and(|flow| flow.is_break())
    }

    pub(in crate::rule) fn listing(&self, heap: u64) -> SortedOptions<'_> {
        SortedOptions { rule: self, heap, previous: None, sorted: None }
    }
}

/// The options of a heap in the order of [`Rest`], so that one listed twice is given once.
#[derive(Clone)]
pub(in crate::rule) struct SortedOptions<'r> {
    rule: &'r CustomRule,
    heap: u64,
    previous: Option<Rest>,
    /// The options still to come, last first. While there is no memory for them, the rule is asked
    /// again for each.
    sorted: Option<Vec<Rest>>,
}

impl Iterator for SortedOptions<'_> {
    type Item = Rest;

    fn next(&mut self) -> Option<Rest> {
        if let Some(sorted) = &mut self.sorted {
            return sorted.pop();
        }
        let (mut later, mut least) = (Some(Vec::new()), None::<Rest>);
        let visited = self.rule.visit(self.heap, &mut |rest| {
            if Some(rest) > self.previous {
                least = Some(least.map_or(rest, |least| least.min(rest)));
                later.take_if(|later| try_push(later, rest).is_err());
            }
            Ok(Continue(()))
        });
        if visited.is_err() {
            return None;
        }
        if let Some(later) = &mut later {
            later.sort_unstable_by(|a, b| b.cmp(a));
            later.dedup();
            later.pop();
        }
        (self.previous, self.sorted) = (least.or(self.previous), later);
        least
    }
}

/// A user's closure with its type erased.
trait Closure: Send + Sync {
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>>;
    fn boxed(&self) -> Box<dyn Closure>;
    fn try_boxed(&self) -> Result<Box<dyn Closure>>;
}

impl<F, I> Closure for [F; 1]
where
    F: Fn(u64) -> I + Clone + Send + Sync + 'static,
    I: IntoIterator<Item = Rest>,
{
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<ControlFlow<()>> {
        for rest in self[0](heap) {
            if rest.larger() >= heap {
                return Err(Error::NoProgress { heap, left: rest.larger() });
            }
            if visitor(rest)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn boxed(&self) -> Box<dyn Closure> {
        Box::new(self.clone())
    }

    fn try_boxed(&self) -> Result<Box<dyn Closure>> {
        Ok(try_box(self[0].clone())?)
    }
}

impl Clone for CustomRule {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }
}

/// Closures cannot be compared.
impl PartialEq for CustomRule {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl fmt::Debug for CustomRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
