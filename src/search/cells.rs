//! A table of Grundy values that widens its cells when a value does not fit.

use alloc::vec::Vec;

use super::tabulate::Growing;
use crate::pattern::{Cell, Store};
use crate::{Error, Meter};

/// A way to compute the values of further heaps from those so far.
pub(super) trait Recurrence {
    /// Extends `values`, which has the room, to `len`. It stops short before a value that does not
    /// fit a `C`, and is then called again with wider cells.
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error>;

    /// A lower bound on the steps for the heaps `0..len`.
    fn least_steps(&self, len: u64) -> u64 {
        len
    }
}

pub(super) struct Cells<R> {
    pub(super) recurrence: R,
    pub(super) store: Store,
}

impl<R: Recurrence> Cells<R> {
    pub(super) fn new(recurrence: R) -> Self {
        let store = Store::U8(Vec::new());
        Self { recurrence, store }
    }
}

impl<R: Recurrence> Growing for Cells<R> {
    fn grow(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        let Self { recurrence, store } = self;
        if let Store::U8(values) = store {
            if fill(recurrence, values, len, meter)? {
                return Ok(());
            }
            *store = Store::U16(widen(values, len, meter)?);
        }
        if let Store::U16(values) = store {
            if fill(recurrence, values, len, meter)? {
                return Ok(());
            }
            *store = Store::U32(widen(values, len, meter)?);
        }
        if let Store::U32(values) = store {
            if fill(recurrence, values, len, meter)? {
                return Ok(());
            }
        }
        Err(Error::unsupported("a table holds Grundy values below 2^32"))
    }

    fn store(&mut self) -> &mut Store {
        &mut self.store
    }
}

/// Extends `values` to `len`, and says whether they all fit.
fn fill<C: Cell>(
    recurrence: &mut impl Recurrence,
    values: &mut Vec<C>,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<bool, Error> {
    let first = values.is_empty();
    let end = meter.reserve(values, len)?;
    if first {
        meter.foresee_steps(recurrence.least_steps(len))?;
    }
    recurrence.extend(values, end, meter)?;
    meter.record_progress(values.len() as u64);
    Ok(values.len() == end)
}

fn widen<C: Cell, W: From<C>>(
    narrow: &mut Vec<C>,
    len: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<W>, Error> {
    let mut wide = Vec::new();
    meter.reserve(&mut wide, len)?;
    for cells in narrow.chunks(Meter::STRIDE as usize) {
        meter.charge_steps(cells.len() as u64)?;
        wide.extend(cells.iter().map(|&cell| W::from(cell)));
    }
    meter.free(core::mem::take(narrow));
    Ok(wide)
}
