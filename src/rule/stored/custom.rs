//! A user's own rule: a closure, with its type erased.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::error::Error;
use crate::limits::{try_box, try_push};
use crate::rule::Rest;

type Visitor<'v> = &'v mut dyn FnMut(Rest) -> Result<(), Error>;

pub(crate) struct CustomRule(Box<dyn Closure>);

impl CustomRule {
    pub(crate) fn new<F, I>(options: F) -> Result<Self, Error>
    where
        F: Fn(u64) -> I + Clone + Send + Sync + 'static,
        I: IntoIterator<Item = Rest>,
    {
        Ok(Self(try_box(options)?))
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        self.0.try_boxed().map(Self)
    }

    /// Shows `visitor` each thing that `heap` can become, all of it smaller than `heap`.
    pub(crate) fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<(), Error> {
        match heap {
            0 => Ok(()),
            _ => self.0.visit(heap, visitor),
        }
    }

    /// Whether `test` holds for an option of `heap`.
    pub(in crate::rule) fn any(&self, heap: u64, test: impl Fn(Rest) -> bool) -> bool {
        // An error is the one way to end a visit early.
        const FOUND: Error = Error::Cancelled { reached: 0 };
        self.visit(heap, &mut |rest| if test(rest) { Err(FOUND) } else { Ok(()) }) == Err(FOUND)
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
            Ok(())
        });
        visited.ok()?;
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
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<(), Error>;
    fn boxed(&self) -> Box<dyn Closure>;
    fn try_boxed(&self) -> Result<Box<dyn Closure>, Error>;
}

impl<F, I> Closure for [F; 1]
where
    F: Fn(u64) -> I + Clone + Send + Sync + 'static,
    I: IntoIterator<Item = Rest>,
{
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<(), Error> {
        self[0](heap).into_iter().try_for_each(|rest| {
            let left = rest.larger();
            if left >= heap {
                return Err(Error::NoProgress { heap, left });
            }
            visitor(rest)
        })
    }

    fn boxed(&self) -> Box<dyn Closure> {
        Box::new(self.clone())
    }

    fn try_boxed(&self) -> Result<Box<dyn Closure>, Error> {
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
