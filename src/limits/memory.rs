//! Allocation that is metered, and that fails with an error instead of an abort.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Limits, Meter};
use crate::error::Error;

fn bytes<T>(len: u64) -> u64 {
    len.saturating_mul(size_of::<T>() as u64)
}

/// The bytes that were charged for `vec`.
pub(crate) fn memory_of<T>(vec: &Vec<T>) -> u64 {
    bytes::<T>(vec.capacity() as u64)
}

impl Meter<'_> {
    /// Runs `work`, which drops all that it allocated if it fails.
    pub(crate) fn all_or_nothing<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let held = self.held_memory();
        work(self).inspect_err(|_| self.release_memory(self.held_memory().saturating_sub(held)))
    }

    /// Makes room in `vec` for `len` items in all, and returns `len`, now known to fit a `usize`.
    pub(crate) fn reserve<T>(&mut self, vec: &mut Vec<T>, len: u64) -> Result<usize, Error> {
        let more = bytes::<T>(len.saturating_sub(vec.capacity() as u64));
        self.foresee_memory(more)?;
        let len = usize::try_from(len)
            .ok()
            .filter(|len| vec.try_reserve_exact(len.saturating_sub(vec.len())).is_ok())
            .ok_or_else(|| self.allocation_failed(bytes::<T>(len)))?;
        self.charge_memory(more)?;
        Ok(len)
    }

    /// Makes room in `vec` for `more` items past those it has, growing it in large steps.
    #[inline]
    pub(crate) fn make_room<T>(&mut self, vec: &mut Vec<T>, more: u64) -> Result<(), Error> {
        let len = vec.len() as u64;
        if more > vec.capacity() as u64 - len {
            self.reserve(vec, len.saturating_add(more).max(len * 2).max(4))?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, vec: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.make_room(vec, 1)?;
        vec.push(item);
        Ok(())
    }

    /// Pads `vec` with `item` up to `len`. Fresh pages are slow, so it keeps an eye on the clock.
    pub(crate) fn pad<T: Clone>(
        &mut self,
        vec: &mut Vec<T>,
        len: u64,
        item: T,
    ) -> Result<(), Error> {
        let len = self.reserve(vec, len)?;
        while vec.len() < len {
            let more = (len - vec.len()).min(Self::STRIDE as usize);
            self.charge_steps(more as u64)?;
            vec.resize(vec.len() + more, item.clone());
        }
        Ok(())
    }

    pub(crate) fn free<T>(&mut self, vec: Vec<T>) {
        self.release_memory(memory_of(&vec));
    }

    /// Cuts `vec` to `len`, and gives the rest back if that is most of it and the copy fits.
    pub(crate) fn trim<T: Copy>(&mut self, vec: &mut Vec<T>, len: usize) {
        vec.truncate(len);
        let mut tight = Vec::new();
        if len <= vec.capacity() / 4 && self.reserve(&mut tight, len as u64).is_ok() {
            tight.extend_from_slice(vec);
            self.free(core::mem::replace(vec, tight));
        }
    }
}

/// `Vec::push`, for rules, which are built under no limits.
#[inline]
pub(crate) fn try_push<T>(vec: &mut Vec<T>, item: T) -> Result<(), Error> {
    if vec.len() == vec.capacity() {
        return Meter::new(Limits::UNLIMITED).push(vec, item);
    }
    vec.push(item);
    Ok(())
}

/// `<[T]>::to_vec`.
pub(crate) fn try_copy<T: Copy>(items: &[T], meter: &mut Meter<'_>) -> Result<Vec<T>, Error> {
    let mut vec = Vec::new();
    meter.reserve(&mut vec, items.len() as u64)?;
    vec.extend_from_slice(items);
    Ok(vec)
}

/// `Box::new`. Stable Rust allocates fallibly only through `Vec`, hence the array of one.
pub(crate) fn try_box<T>(item: T) -> Result<Box<[T; 1]>, Error> {
    let mut meter = Meter::new(Limits::UNLIMITED);
    let mut vec = Vec::new();
    meter.reserve(&mut vec, 1)?;
    vec.push(item);
    vec.try_into().map_err(|_| meter.allocation_failed(bytes::<T>(1)))
}
