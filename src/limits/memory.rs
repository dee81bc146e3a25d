//! Memory that grows with the question: it is charged to the meter, and is an error if the allocator
//! does not have it. Anything else is an ordinary `Vec`, `Box` or `String`.
//!
//! Most of these are never inlined: a copy in each caller would only make the crate slower to build.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::{HashMap, HashTable};

use super::Meter;
use crate::error::Result;

/// What `vec` is charged. The items' own allocations, if they have any, are not counted.
pub(crate) fn bytes_of<T>(vec: &Vec<T>) -> u64 {
    (vec.capacity() * size_of::<T>()) as u64
}

impl Meter<'_> {
    /// Makes room in `vec` for `len` items in all, and returns `len`, now known to fit a `usize`.
    #[inline(never)]
    pub(crate) fn reserve<T>(&mut self, vec: &mut Vec<T>, len: u64) -> Result<usize> {
        if len > vec.capacity() as u64 {
            let (size, capacity) = (size_of::<T>(), vec.capacity());
            let grow = &mut |len| vec.try_reserve_exact(len - vec.len()).is_ok();
            self.charge_growth(size, capacity, len, grow)?;
        }
        Ok(len as usize)
    }

    /// The part of [`reserve`](Self::reserve) that is compiled once for all types of item.
    #[inline(never)]
    fn charge_growth(
        &mut self,
        item_size: usize,
        capacity: usize,
        len: u64,
        grow: &mut dyn FnMut(usize) -> bool,
    ) -> Result<()> {
        let bytes = |items: u64| items.saturating_mul(item_size as u64);
        let more = bytes(len - capacity as u64);
        self.foresee_memory(more)?;
        if !usize::try_from(len).is_ok_and(grow) {
            return Err(self.allocation_failed(bytes(len)));
        }
        self.charge_memory(more)
    }

    /// Makes room in `vec` for `more` items past those it has, and for some to come.
    #[inline]
    pub(crate) fn make_room<T>(&mut self, vec: &mut Vec<T>, more: u64) -> Result<()> {
        let len = vec.len() as u64;
        if more > vec.capacity() as u64 - len {
            self.reserve(vec, self.grown_len(len, more, size_of::<T>()))?;
        }
        Ok(())
    }

    /// The room to make for `more` items past `len`. A vector doubles, but takes no more than a
    /// quarter of the spare memory as room that nothing uses yet.
    fn grown_len(&self, len: u64, more: u64, item_size: usize) -> u64 {
        let spare = self.spare_memory() / item_size.max(1) as u64;
        len.saturating_add(len.max(4).min(spare / 4).max(more))
    }

    /// `Vec::push`.
    #[inline]
    pub(crate) fn push<T>(&mut self, vec: &mut Vec<T>, item: T) -> Result<()> {
        self.make_room(vec, 1)?;
        vec.push(item);
        Ok(())
    }

    /// Pads `vec` with `item` up to `len`, at a step for every four items. Fresh pages are slow, so
    /// it keeps an eye on the clock. After an error, `vec` may be padded part of the way.
    #[inline(never)]
    pub(crate) fn pad<T: Clone>(&mut self, vec: &mut Vec<T>, len: u64, item: T) -> Result<()> {
        let len = self.reserve(vec, len)?;
        while vec.len() < len {
            let more = (len - vec.len()).min(Self::STRIDE as usize);
            self.charge_steps(more.div_ceil(4) as u64)?;
            vec.resize(vec.len() + more, item.clone());
        }
        Ok(())
    }

    /// `vec![item; len]`.
    #[inline(never)]
    pub(crate) fn filled<T: Clone>(&mut self, len: u64, item: T) -> Result<Vec<T>> {
        let mut vec = Vec::new();
        self.pad(&mut vec, len, item)?;
        Ok(vec)
    }

    /// `<[T]>::to_vec`.
    #[inline(never)]
    pub(crate) fn copy<T: Copy>(&mut self, items: &[T]) -> Result<Vec<T>> {
        let mut vec = Vec::new();
        self.reserve(&mut vec, items.len() as u64)?;
        vec.extend_from_slice(items);
        Ok(vec)
    }

    /// Makes room in `table` for one more entry.
    pub(crate) fn make_room_in_table<T>(
        &mut self,
        table: &mut HashTable<T>,
        hasher: impl Fn(&T) -> u64,
    ) -> Result<()> {
        if table.len() < table.capacity() {
            return Ok(());
        }
        self.charge_rehash(table.allocation_size(), || {
            table.try_reserve(1, hasher).ok().map(|()| table.allocation_size())
        })
    }

    /// Makes room in `map` for one more entry.
    #[inline]
    pub(crate) fn make_room_in_map<K: Eq + Hash, V>(
        &mut self,
        map: &mut HashMap<K, V>,
    ) -> Result<()> {
        if map.len() < map.capacity() {
            return Ok(());
        }
        self.charge_rehash(map.allocation_size(), || {
            map.try_reserve(1).ok().map(|()| map.allocation_size())
        })
    }

    /// Lets a hash table of `old` bytes `grow`, which gives its new size. It doubles, and for a
    /// moment holds its old slots beside the new.
    #[cold]
    fn charge_rehash(&mut self, old: usize, grow: impl FnOnce() -> Option<usize>) -> Result<()> {
        let doubled = 2 * old as u64;
        self.foresee_memory(doubled)?;
        let new = grow().ok_or_else(|| self.allocation_failed(doubled))?;
        self.charge_memory(new as u64)?;
        self.release_memory(old as u64);
        Ok(())
    }

    /// Frees `vec`, and gives back what it was charged.
    pub(crate) fn release<T>(&mut self, vec: Vec<T>) {
        self.release_memory(bytes_of(&vec));
    }

    /// Runs `work`, and then gives back all the memory that it charged, however it ends. So `work`
    /// may return early, and must keep nothing that it allocated.
    pub(crate) fn scratch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.memory_in_use();
        let result = work(self);
        self.release_memory(self.memory_in_use().saturating_sub(before));
        result
    }

    /// Cuts `vec` to `len`, and gives the rest back if that is most of it and the copy fits.
    #[inline(never)]
    pub(crate) fn trim<T: Copy>(&mut self, vec: &mut Vec<T>, len: usize) {
        vec.truncate(len);
        if len <= vec.capacity() / 4 {
            if let Ok(tight) = self.copy(vec) {
                self.release(core::mem::replace(vec, tight));
            }
        }
    }
}
