//! Values of any recurrence that a user writes.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::solve::mex::Seen;

/// The steps for a heap, which include a look at the clock. An option is one more.
const HEAP_STEPS: u64 = 16;
/// A user's code may take any time, so the clock is also read after this many options.
const BATCH: u64 = 256;

/// The Grundy values of the heaps `0..=last`, for a game that only you can describe.
///
/// For each heap n from 1 up, `options(n, values, mex)` gets the values of the heaps `0..n`, and
/// puts the value of each option in `mex`. Heap 0 is worth 0, so coins count from 1.
///
/// The closure may borrow, and a move may leave any number of heaps, or turn coins. It gives values,
/// not moves: to play, use [`Game::custom`](crate::Game::custom).
///
/// # Errors
/// A limit was reached.
///
/// # Example
/// Take any number, or split a heap in three (HDU 5795):
/// ```
/// use nim_game::{Limits, tabulate};
///
/// let values = tabulate(9, Limits::DEFAULT, |n, g, mex| {
///     mex.extend(g);
///     for a in 1..n {
///         mex.extend((1..n - a).map(|b| g[a] ^ g[b] ^ g[n - a - b]));
///     }
/// })?;
/// assert_eq!(values, [0, 1, 2, 3, 4, 5, 6, 8, 7, 9]);
/// # Ok::<(), nim_game::Error>(())
/// ```
pub fn tabulate(
    last: u64,
    limits: Limits<'_>,
    mut options: impl FnMut(usize, &[u64], &mut Mex<'_>),
) -> Result<Vec<u64>> {
    let (mut meter, mut values) = (Meter::new(limits), Vec::new());
    let len = meter.reserve(&mut values, last.saturating_add(1))?;
    values.push(0);
    let mut mex = Mex { seen: Seen::default(), meter, uncharged: 0, stopped: None };
    for heap in 1..len {
        mex.start(heap as u64)?;
        options(heap, &values, &mut mex);
        values.push(mex.finish()?);
    }
    Ok(values)
}

/// Gathers the values of one heap's options, for [`tabulate`]. The heap is worth the least number
/// that is not among them.
///
/// Once a limit is reached it takes no more, so [`extend`](Extend::extend) ends even on an endless
/// iterator.
#[derive(Debug)]
pub struct Mex<'w> {
    seen: Seen,
    meter: Meter<'w>,
    /// The options since the meter was last charged.
    uncharged: u64,
    /// The limit that was reached, which the user's closure has no way to return.
    stopped: Option<Error>,
}

impl Mex<'_> {
    /// Adds the value of one option.
    #[inline]
    pub fn insert(&mut self, value: u64) {
        self.extend([value]);
    }

    fn start(&mut self, heap: u64) -> Result<()> {
        self.meter.record_progress(heap);
        self.seen.clear();
        self.meter.charge_steps(HEAP_STEPS)?;
        self.meter.poll()
    }

    #[inline]
    fn try_insert(&mut self, value: u64) -> Result<()> {
        self.uncharged += 1;
        if self.uncharged == BATCH {
            self.meter.charge_steps(core::mem::take(&mut self.uncharged))?;
            self.meter.poll()?;
        }
        self.seen.insert(value, &mut self.meter)
    }

    /// The value of the heap.
    fn finish(&mut self) -> Result<u64> {
        self.stopped.take().map_or(Ok(()), Err)?;
        self.meter.charge_steps(core::mem::take(&mut self.uncharged))?;
        self.seen.mex(&mut self.meter)
    }
}

impl<V: core::borrow::Borrow<u64>> Extend<V> for Mex<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        if self.stopped.is_none() {
            let inserted = values.into_iter().try_for_each(|v| self.try_insert(*v.borrow()));
            self.stopped = inserted.err();
        }
    }
}
