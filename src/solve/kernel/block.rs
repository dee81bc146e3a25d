//! The options of a block of consecutive heaps, which subtraction and splitting games share.
//!
//! A [`Link`] that reaches back past the whole block reads values that are all known and that stand
//! side by side, so a kernel follows it for every heap of the block at once. Only the few other
//! links are followed heap by heap.

use alloc::vec::Vec;
use core::mem;

use crate::error::Result;
use crate::limits::Meter;
use crate::solve::kernel::{self, LANES, Link, Row};
use crate::table::Cell;

/// Links followed by a kernel between two charges to the meter.
const CHUNK: usize = 8192;

/// The set of each value below 128, and then the empty set. Reading one is quicker than a shift.
static SINGLETONS: [u128; 129] = {
    let (mut sets, mut value) = ([0; 129], 0);
    while value < 128 {
        sets[value] = 1 << value;
        value += 1;
    }
    sets
};

#[derive(Default)]
pub(crate) struct Block {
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
    /// The heap that the first of the values belongs to. Every other heap here counts from it.
    origin: usize,
    /// How many of the far links are in `rows`.
    followed: usize,
    /// Bit v of `rows[v / 64][lane]` says that heap `start + lane` has an option worth v.
    rows: Vec<Row>,
    /// A multiple of 16 past every value so far.
    bound: usize,
    /// `rows` is complete only below this value.
    limit: usize,
}

/// The kernels' working space. It is large, so the blocks of one search share it.
#[derive(Default)]
pub(crate) struct Scratch(Vec<kernel::Flags>);

impl Scratch {
    /// The steps for a kernel to follow `links`.
    fn cost(&self, links: &[Link]) -> u64 {
        ((links.len() + self.0.len() / 8) * LANES / 4) as u64
    }
}

impl Block {
    /// It has room for no value until its bound is raised.
    pub(crate) fn new(floor: usize) -> Self {
        Self { floor, ..Self::default() }
    }

    pub(crate) fn bound(&self) -> usize {
        self.bound
    }

    /// Makes room for larger values. The block must then begin again.
    pub(crate) fn raise_bound(
        &mut self,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.widen(
            self.bound as u64 + (self.bound as u64 / 32 + 1).next_multiple_of(16),
            scratch,
            meter,
        )
    }

    /// Raises the bound to this multiple of 16.
    pub(crate) fn widen(
        &mut self,
        bound: u64,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        // The XOR of two values stays below the next power of two.
        let width = bound.next_power_of_two();
        meter.pad(&mut scratch.0, width, kernel::Flags::default())?;
        meter.pad(&mut self.rows, width.div_ceil(64), [0; LANES])?;
        self.bound = bound as usize;
        Ok(())
    }

    /// Adds a link for every later heap that is large enough for it. After an error it has not.
    pub(crate) fn link(&mut self, link: Link, meter: &mut Meter<'_>) -> Result<()> {
        meter.charge_steps(1)?;
        let links = match link.back {
            back if back + self.floor > self.start => &mut self.young,
            back if back < LANES => &mut self.near,
            _ => &mut self.far,
        };
        meter.push(links, link)
    }

    pub(crate) fn unlink_all(&mut self) {
        self.near.clear();
        self.far.clear();
        self.young.clear();
        self.followed = 0;
    }

    /// Starts a block at the first heap without a value, and follows its far links. After an error
    /// it goes on from where it stopped.
    pub(crate) fn begin<C: Cell>(
        &mut self,
        values: &[C],
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.record_progress(values.len() as u64);
        self.begin_below(self.bound, 0, values, scratch, meter)
    }

    /// The same, but options worth `limit` or more may be left out, which is quicker.
    /// `values` start at heap `origin`, and must reach back as far as the links.
    pub(crate) fn begin_below<C: Cell>(
        &mut self,
        limit: usize,
        origin: usize,
        values: &[C],
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if (self.origin, self.start, self.limit) != (origin, values.len(), limit) {
            (self.origin, self.start, self.limit, self.followed) = (origin, values.len(), limit, 0);
        }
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
        while self.followed < self.far.len() {
            let links = &self.far[self.followed..];
            let links = &links[..links.len().min(CHUNK)];
            meter.charge_steps(scratch.cost(links))?;
            kernel::mark(values, links, limit, &mut self.rows, &mut scratch.0);
            self.followed += links.len();
        }
        Ok(())
    }

    /// Follows more far links, for the block that has just begun only.
    pub(crate) fn follow<C: Cell>(
        &mut self,
        links: &[Link],
        values: &[C],
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for links in links.chunks(CHUNK) {
            meter.charge_steps(scratch.cost(links))?;
            kernel::mark(values, links, self.limit, &mut self.rows, &mut scratch.0);
        }
        Ok(())
    }

    /// What the links of the next heap are worth, as a set in words of 64 values.
    #[inline(always)]
    pub(crate) fn options<C: Cell>(
        &mut self,
        values: &[C],
    ) -> impl Iterator<Item = u64> + use<'_, C> {
        let heap = values.len();
        let lane = (heap - self.start) % LANES;
        let worth = |link: &Link| values[heap - link.back].index() ^ link.xor as usize;
        let rows = self.rows.as_mut_slice();
        let insert = |rows: &mut [Row], value: usize| rows[value / 64][lane] |= 1 << (value % 64);
        // One word or two stay in registers.
        let near = self.near.iter().map(worth);
        match rows {
            [row] => row[lane] |= near.fold(0, |set, value| set | 1 << (value % 64)),
            [low, high, ..] if self.limit <= 128 => {
                let set = near.fold(0, |set, value| set | SINGLETONS[value.min(128)]);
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

    /// The least value from `from` on that [`options`](Self::options) did not give.
    #[inline]
    pub(crate) fn next_gap<C>(&self, from: usize, values: &[C]) -> usize {
        let lane = (values.len() - self.start) % LANES;
        let mut passed = (1 << (from % 64)) - 1;
        let words = self.rows.iter().skip(from / 64).map(|row| row[lane] | mem::take(&mut passed));
        from / 64 * 64 + mex(words)
    }
}

/// The least value that is not in a set, given in words of 64 values.
#[inline(always)]
pub(crate) fn mex(words: impl IntoIterator<Item = u64>) -> usize {
    let mut value = 0;
    for word in words {
        value += word.trailing_ones() as usize;
        if word != u64::MAX {
            break;
        }
    }
    value
}
