//! The options of a block of consecutive heaps, which subtraction and splitting games share.
//!
//! A [`Link`] that reaches back past the whole block reads values that are all known and that stand
//! side by side, so a kernel follows it for every heap of the block at once. Only the few other
//! links are followed heap by heap.

use alloc::vec::Vec;

use super::kernel::{self, LANES, Link, Row};
use crate::error::Error;
use crate::limits::Meter;
use crate::pattern::Cell;

/// Links followed by a kernel between two charges to the meter.
const CHUNK: usize = 4096;

#[derive(Default)]
pub(super) struct Block {
    /// The smallest heap that a link may lead to.
    floor: usize,
    /// Links that every heap of the block has, into the block itself.
    near: Vec<Link>,
    /// Links that every heap of the block has, to before the block.
    far: Vec<Link>,
    /// Links that the first heap of the block is too small for.
    young: Vec<Link>,
    /// The first heap of the block.
    start: usize,
    /// How many of the far links are in `rows`.
    followed: usize,
    /// Bit v of `rows[v / 64][lane]` says that heap `start + lane` has an option worth v.
    rows: Vec<Row>,
    /// A multiple of 16 past every value so far. `rows` is complete only below it.
    bound: usize,
    scratch: Vec<kernel::Flags>,
}

impl Block {
    /// It has room for no value until its bound is raised.
    pub(super) fn new(floor: usize) -> Self {
        Self { floor, ..Self::default() }
    }

    pub(super) fn bound(&self) -> usize {
        self.bound
    }

    /// Makes room for larger values. The block must then begin again.
    pub(super) fn raise_bound(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        let bound = self.bound as u64 + (self.bound as u64 / 32 + 1).next_multiple_of(16);
        // The XOR of two values stays below the next power of two.
        let width = bound.next_power_of_two();
        meter.pad(&mut self.scratch, width, kernel::Flags::default())?;
        meter.pad(&mut self.rows, width.div_ceil(64), [0; LANES])?;
        (self.bound, self.followed) = (bound as usize, 0);
        Ok(())
    }

    /// Adds a link for every later heap that is large enough for it. After an error it has not.
    pub(super) fn link(&mut self, link: Link, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.charge_steps(1)?;
        let links = match link.back {
            back if back + self.floor > self.start => &mut self.young,
            back if back < LANES => &mut self.near,
            _ => &mut self.far,
        };
        meter.push(links, link)
    }

    pub(super) fn unlink_all(&mut self) {
        self.near.clear();
        self.far.clear();
        self.young.clear();
        self.followed = 0;
    }

    /// Starts a block at the first heap without a value, and follows its far links. After an error
    /// it goes on from where it stopped.
    pub(super) fn begin<C: Cell>(&mut self, values: &[C], meter: &mut Meter) -> Result<(), Error> {
        if self.start != values.len() {
            (self.start, self.followed) = (values.len(), 0);
        }
        meter.record_progress(self.start as u64);
        // From the back, so that a removal moves only a link that was already seen.
        for index in (0..self.young.len()).rev() {
            let link = self.young[index];
            if link.back + self.floor <= self.start {
                self.link(link, meter)?;
                self.young.swap_remove(index);
            }
        }
        let each = 3 + self.near.len() + self.young.len() + self.rows.len() / 2;
        meter.charge_steps(LANES as u64 * each as u64)?;

        if self.followed == 0 {
            self.rows.fill([0; LANES]);
        }
        for links in self.far[self.followed..].chunks(CHUNK) {
            let per_lane = links.len() + self.scratch.len() / 8;
            meter.charge_steps((per_lane * LANES / 4) as u64)?;
            kernel::mark(values, links, self.bound, &mut self.rows, &mut self.scratch);
            self.followed += links.len();
        }
        Ok(())
    }

    /// What the links of the next heap are worth, as a set in words of 64 values.
    #[inline(always)]
    pub(super) fn options<C: Cell>(
        &mut self,
        values: &[C],
    ) -> impl Iterator<Item = u64> + use<'_, C> {
        let heap = values.len();
        let lane = (heap - self.start) % LANES;
        let worth = |link: &Link| values[heap - link.back].index() ^ link.xor as usize;
        let rows = self.rows.as_mut_slice();
        let insert = |rows: &mut [Row], value: usize| rows[value / 64][lane] |= 1 << (value % 64);
        // One word or two stay in registers.
        match rows {
            [row] => {
                row[lane] |= self.near.iter().fold(0, |set, link| set | 1 << (worth(link) % 64))
            }
            [low, high] => {
                let set = self.near.iter().fold(0u128, |set, link| set | 1 << (worth(link) % 128));
                low[lane] |= set as u64;
                high[lane] |= (set >> 64) as u64;
            }
            _ => self.near.iter().for_each(|link| insert(rows, worth(link))),
        }
        for link in self.young.iter().filter(|link| link.back + self.floor <= heap) {
            insert(rows, worth(link));
        }
        rows.iter().map(move |row| row[lane])
    }
}

/// The least value that is not in a set, given in words of 64 values.
#[inline(always)]
pub(super) fn mex(words: impl IntoIterator<Item = u64>) -> usize {
    let mut value = 0;
    for word in words {
        value += word.trailing_ones() as usize;
        if word != u64::MAX {
            break;
        }
    }
    value
}
