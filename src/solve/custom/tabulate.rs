//! Values of any recurrence that a user writes.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::solve::mex::{Seen, UsersCode};

/// The Grundy values of the heaps `0..=last`, for a game that only you can describe.
///
/// For each heap n from 1 up, `options(n, values, mex)` gets the values of the heaps `0..n`, and
/// puts the value of each option in `mex`. Heap 0 is worth 0, so coins count from 1.
///
/// The closure may borrow, and a move may
/// leave any number of heaps, or turn coins. It gives values, not moves: to play, use
/// [`Game::custom`](crate::Game::custom).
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
    let code = UsersCode::heap(&mut meter)?;
    let mut mex = Mex { seen: Seen::default(), meter, code, stopped: None };
    for heap in 1..len {
        mex.meter.record_progress(heap as u64);
        mex.code = UsersCode::heap(&mut mex.meter)?;
        mex.seen.clear();
        options(heap, &values, &mut mex);
        if let Some(error) = mex.stopped {
            return Err(error);
        }
        values.push(mex.seen.mex(&mut mex.meter)?);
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
    code: UsersCode,
    stopped: Option<Error>,
}

impl Mex<'_> {
    /// Adds the value of one option.
    #[inline]
    pub fn insert(&mut self, value: u64) {
        self.extend([value]);
    }
}

impl<V: core::borrow::Borrow<u64>> Extend<V> for Mex<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        if self.stopped.is_none() {
            let inserted = values.into_iter().try_for_each(|value| {
                self.code.option(&mut self.meter)?;
                self.seen.insert(*value.borrow(), &mut self.meter)
            });
            self.stopped = inserted.err();
        }
    }
}
