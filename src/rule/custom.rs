//! A user's own rule: a closure, with its type erased.

use alloc::boxed::Box;
use core::fmt;

use super::Rest;
use crate::Error;
use crate::limits::try_box;

type Visitor<'v> = &'v mut dyn FnMut(Rest) -> Result<(), Error>;

pub(crate) struct CustomRule(Box<dyn Options>);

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
}

trait Options: Send + Sync {
    fn visit(&self, heap: u64, visitor: Visitor<'_>) -> Result<(), Error>;
    fn boxed(&self) -> Box<dyn Options>;
    fn try_boxed(&self) -> Result<Box<dyn Options>, Error>;
}

impl<F, I> Options for [F; 1]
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

    fn boxed(&self) -> Box<dyn Options> {
        Box::new(self.clone())
    }

    fn try_boxed(&self) -> Result<Box<dyn Options>, Error> {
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
