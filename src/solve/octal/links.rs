//! The moves that are followed for a whole block of heaps at once.
//!
//! Links read codes, and give ranks: one block those of common values, the other those of rare
//! ones. A value of the other kind has its top bit set there, so it is past every rank.

use alloc::vec::Vec;

use super::codes::Codes;
use super::mask::Mask;
use super::scan::Split;
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::{Digit, Octal};
use crate::solve::kernel::block::{Block, Scratch};
use crate::solve::kernel::{LANES, Link};
use crate::table::Cell;

pub(super) struct Links {
    /// Every move that can be worth a common value: those that leave one heap or a rare part.
    pub(super) common: Block,
    /// The moves that leave one heap, and the sample.
    pub(super) rare: Block,
    scratch: Scratch,
    /// The splits at which the latest scans ended. What one heap needed, the next ones often do.
    sample: Vec<Link>,
    /// The link of a full sample that was replaced last.
    newest: usize,
    /// The links in a full sample.
    sample_size: usize,
    /// How many of the moves that leave one heap are linked, unless all are.
    singles: Option<usize>,
    /// The rare parts below this one are linked.
    linked: usize,
    /// The links that the part `linked` has so far.
    partial: usize,
    depth: usize,
}

impl Links {
    pub(super) fn new() -> Self {
        Self {
            common: Block::new(1),
            rare: Block::new(1),
            scratch: Scratch::default(),
            sample: Vec::new(),
            newest: 0,
            sample_size: 0,
            singles: Some(0),
            linked: 1,
            partial: 0,
            depth: 0,
        }
    }

    /// No part that was rare under any mask so far is larger, once [`covers`](Self::covers) holds.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Whether every rare heap below `len` is linked.
    pub(super) fn covers(&self, len: usize) -> bool {
        self.linked >= len
    }

    /// Drops every link, for a mask with other codes.
    pub(super) fn clear(&mut self) {
        self.common.unlink_all();
        self.rare.unlink_all();
        self.sample.clear();
        (self.singles, self.linked, self.partial) = (Some(0), 1, 0);
    }

    /// Makes the links that `values` call for. After an error it goes on from where it stopped.
    pub(super) fn update<C: Cell>(
        &mut self,
        rule: &Octal,
        takes: &[usize],
        values: &[C],
        mask: &Mask,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        if let Some(done) = &mut self.singles {
            self.common.widen(mask.width() as u64, &mut self.scratch, meter)?;
            self.rare.widen(mask.width() as u64, &mut self.scratch, meter)?;
            for back in rule.takes(Digit::leaves_one).skip(*done) {
                // A value has another code where the parity of the heap differs.
                let xor = (mask.code(back, 0) ^ mask.code(0, 0)) as u32;
                // A second link does no harm, should an error come between these.
                self.rare.link(Link { back, xor }, meter)?;
                if mask.is_sparse() {
                    self.common.link(Link { back, xor: xor ^ mask.common_bit() as u32 }, meter)?;
                }
                *done += 1;
            }
            self.singles = None;
        }
        while !self.covers(values.len()) {
            meter.charge_steps(1)?;
            self.add_part(mask.code(self.linked, values[self.linked].index()), takes, mask, meter)?;
        }
        Ok(())
    }

    /// Takes the code of the next part, links it if it is rare, and says whether it did.
    #[inline(always)]
    pub(super) fn add_part(
        &mut self,
        code: usize,
        takes: &[usize],
        mask: &Mask,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let is_rare = code < mask.common_bit();
        if is_rare {
            let xor = (code ^ mask.common_bit()) as u32;
            self.depth = self.depth.max(self.linked);
            for take in &takes[self.partial..] {
                self.common.link(Link { back: self.linked + take, xor }, meter)?;
                self.partial += 1;
            }
            self.partial = 0;
        }
        self.linked += 1;
        Ok(is_rare)
    }

    /// Begins both blocks, for the ranks below `limit`, with a sample of up to `sample_size`.
    pub(super) fn begin<K: Cell>(
        &mut self,
        limit: usize,
        sample_size: usize,
        codes: &Codes<K>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.common.begin_below(limit, codes.first, &codes.cells, &mut self.scratch, meter)?;
        self.rare.begin_below(limit, codes.first, &codes.cells, &mut self.scratch, meter)?;
        self.sample_size = sample_size;
        self.sample.truncate(self.sample_size);
        self.rare.follow(&self.sample, &codes.cells, &mut self.scratch, meter)
    }

    /// Adds to the sample a split at which a scan ended. Its smaller part has `code`.
    pub(super) fn learn(&mut self, split: Split, code: usize, meter: &mut Meter<'_>) -> Result<()> {
        let link = Link { back: split.part + split.take, xor: code as u32 };
        if link.back < LANES {
            return Ok(());
        }
        if self.sample.len() < self.sample_size {
            return meter.push(&mut self.sample, link);
        }
        self.newest = (self.newest + 1) % self.sample.len();
        self.sample[self.newest] = link;
        Ok(())
    }
}
