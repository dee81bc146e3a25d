//! What a position knows about its game: no more than its heaps need.

use crate::search::Detail;
use crate::{Error, Meter, Nimber, Solver, Values};

#[derive(Debug)]
pub(super) struct Guide<'a> {
    known: Known<'a>,
    /// One heap of a subtraction game, with a table of outcomes only. Those may have a short period
    /// where the values have a long one.
    lone: bool,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
enum Known<'a> {
    Owned(Values),
    Shared(&'a Values),
}

impl<'a> Guide<'a> {
    /// Heaps only shrink, so a guide for `heaps` serves to the end of the game.
    pub(super) fn new(solver: &Solver, heaps: &[u64], meter: &mut Meter) -> Result<Self, Error> {
        let last = heaps.iter().copied().max().unwrap_or(0);
        let lone = solver.is_subtraction() && heaps.iter().filter(|&&heap| heap > 0).count() <= 1;
        let detail = if lone { Detail::Outcomes } else { Detail::Values };
        let (rule, table) = solver.table(detail, last, meter)?;
        let known = Known::Owned(Values { table, rule });
        Ok(Self { known, lone })
    }

    #[cfg(feature = "alloc")]
    pub(super) fn of(values: &'a Values) -> Self {
        let known = Known::Shared(values);
        Self { known, lone: false }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn share(&self) -> Guide<'_> {
        let known = Known::Shared(self.known());
        Guide { known, lone: self.lone }
    }

    pub(super) fn known(&self) -> &Values {
        match &self.known {
            Known::Owned(known) => known,
            Known::Shared(known) => known,
        }
    }

    /// The value of a heap that the guide covers.
    ///
    /// For a lone heap, 2 stands for every larger value: normal play asks only whether the value is
    /// 0, and misère play whether it is 1. By Ferguson's pairing, it is 1 exactly when the smallest
    /// move leads to a 0.
    #[inline]
    pub(super) fn value(&self, heap: u64) -> Nimber {
        let Values { table, rule } = self.known();
        Nimber::new(match (self.lone, table.entry(heap)) {
            (true, 1..) => {
                let after = rule.first_option(heap);
                1 + u64::from(after.is_some_and(|rest| table.entry(rest.larger()) != 0))
            }
            (_, value) => value,
        })
    }
}
