//! Values of octal games and Grundy's game, by the sparse-space method.
//!
//! A [`Mask`] parts the values into common and rare ones. Every split with a rare part is a link,
//! so the first common value that the links miss is truly missing: that is the candidate. The rare
//! values below it are almost always there. A sample of other splits, linked too, finds most of
//! them. For each of the rest, a [`Scan`] of all splits finds it or shows that it is missing.
//!
//! Without a good mask no value is common, and the scans decide everything. The mask and the sample
//! decide only how long the work takes, never its result.

mod codes;
mod links;
mod mask;
mod proof;
mod scan;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::mem;

use super::cells::Recurrence;
use super::kernel::block::mex;
use super::kernel::{LANES, narrow};
use crate::error::Result;
use crate::limits::Meter;
use crate::rule::Octal;
use crate::table::{Cell, Period};
use codes::Codes;
use links::Links;
use mask::Mask;
use proof::Proof;
use scan::{Found, Scan};

/// The heaps after which a high rank starts to be forgotten.
const EPOCH: usize = 256;
/// The links in the sample for each rank, without a mask and with one. More cost as much as they
/// save in scans.
const SAMPLE: [usize; 2] = [8, 6];

/// After any error, it goes on from the heap or the pass at which it stopped.
pub(super) struct Splitting {
    rule: Octal,
    mask: Mask,
    /// The heap at which the mask is next revised.
    revision: usize,
    links: Links,
    scan: Scan,
    /// Only the one whose cells are as wide as the table's is in use.
    codes: (Codes<u8>, Codes<u16>, Codes<u32>),
    /// The highest rank that mattered in this epoch, and in the one before. The links leave out
    /// higher ones, which seldom do.
    peaks: [usize; 2],
    /// A heap for which they left out too much.
    overflow: Option<usize>,
    /// The latest try at a proof.
    proof: Option<Proof>,
}

impl Splitting {
    pub(super) fn new(rule: &Octal, meter: &mut Meter<'_>) -> Result<Self> {
        let mut mask = Mask::new(rule);
        mask.widen(meter)?;
        Ok(Self {
            rule: rule.try_clone(meter)?,
            mask,
            revision: 2 * LANES,
            links: Links::new(),
            scan: Scan::new(rule, meter)?,
            codes: Default::default(),
            peaks: [0; 2],
            overflow: None,
            proof: None,
        })
    }

    /// The length of table, past `len`, at which a proof is next worth a try.
    pub(super) fn next_try(&self, len: u64) -> u64 {
        let share = if self.proof.as_ref().is_some_and(Proof::was_quick) { 16 } else { 8 };
        len.saturating_add((len / share).max(LANES as u64))
    }

    /// The minimal period, if `values` prove one. After an error it goes on from where it stopped.
    pub(super) fn prove<C: Cell>(
        &mut self,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>> {
        if self.rule.is_unequal() {
            return Ok(None);
        }
        let has_depth = self.mask.is_sparse() && self.links.covers(values.len());
        let depth = has_depth.then(|| self.depth());
        let new = || Proof::new(values.len(), self.rule.largest(), depth);
        self.proof.take_if(|proof| !proof.is_for(values.len()));
        self.proof.get_or_insert_with(new).find(values, meter)
    }

    /// The largest part that a link or a scan has relied on.
    fn depth(&self) -> usize {
        self.links.depth().max(self.scan.depth())
    }

    /// Drops what was made with the codes of an earlier mask.
    fn recode<K>(&mut self, codes: &mut Codes<K>) {
        self.links.clear();
        codes.cells.clear();
    }

    /// [`Recurrence::extend`], with codes as wide as the values.
    fn extend_coded<C: Cell, K: Cell>(
        &mut self,
        field: fn(&mut Self) -> &mut Codes<K>,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let mut codes = mem::take(field(self));
        let mut fits = Ok(true);
        while values.len() < len && matches!(fits, Ok(true)) {
            fits = self.add_block(&mut codes, values, len, meter);
        }
        if matches!(fits, Ok(false)) {
            codes.free(meter);
        }
        *field(self) = codes;
        fits.map(drop)
    }

    /// Adds at most a block of values, up to `len`. Says whether the next may still fit a cell.
    fn add_block<C: Cell, K: Cell>(
        &mut self,
        codes: &mut Codes<K>,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        let start = values.len();
        meter.record_progress(start as u64);
        if start >= self.revision {
            if self.mask.revise(meter)? {
                self.recode(codes);
            }
            self.revision = start.saturating_add(start / 4);
        }
        self.links.update(&self.rule, self.scan.takes(), values, &self.mask, meter)?;
        self.scan.widen(self.mask.width(), meter)?;
        codes.cover(self.depth() + self.rule.largest() + 1, values, &self.mask, meter)?;

        let ranks = self.mask.ranks();
        let usual = (self.peaks[0].max(self.peaks[1]) + 1).next_multiple_of(16).min(ranks);
        let limit = if self.overflow == Some(start) { ranks } else { usual };
        let sample = usual.saturating_mul(SAMPLE[usize::from(self.mask.is_sparse())]);
        self.links.begin(limit, sample, codes, meter)?;
        if start % EPOCH < LANES {
            self.peaks = [0, self.peaks[0]];
        }

        for heap in start..len.min(start + LANES) {
            let Some((value, code)) = self.next_value(&codes.cells, values, limit, meter)? else {
                if limit < ranks {
                    self.overflow = Some(heap);
                } else if C::try_from(self.mask.width()).is_ok() {
                    self.mask.widen(meter)?;
                    self.recode(codes);
                } else {
                    return Ok(false);
                }
                break;
            };
            values.push(narrow(value));
            codes.cells.push(narrow(code));
            self.mask.record(heap, value);
            // The links of a new part reach back to the first heaps.
            if heap > 0
                && self.links.add_part(code, self.scan.takes(), &self.mask, meter)?
                && codes.first > 0
            {
                break;
            }
        }
        Ok(true)
    }

    /// The value and the code of the next heap of the block. There is none if it takes the ranks
    /// from `limit` on to tell.
    #[inline(always)]
    fn next_value<C: Cell, K: Cell>(
        &mut self,
        codes: &[K],
        values: &[C],
        limit: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, usize)>> {
        let (heap, ranks, common_bit) = (values.len(), self.mask.ranks(), self.mask.common_bit());
        let mut common = mex(self.links.common.options(codes));
        let mut rare = mex(self.links.rare.options(codes));
        // A link cannot leave out equal halves. They are worth 0, which is rare for an even heap.
        let doubts_zero = self.rule.is_unequal() && heap / 2 <= self.scan.depth() && heap % 2 == 0;
        if doubts_zero {
            rare = 0;
        }
        // Taking the whole heap is worth 0.
        if self.rule.digit(heap as u64).leaves_nothing() {
            let (block, rank) = match self.mask.code(heap, 0) {
                0 => (&self.links.rare, &mut rare),
                _ => (&self.links.common, &mut common),
            };
            *rank = block.next_gap(1, codes);
        }
        let common = common.min(limit);
        let candidate = self.mask.common(heap, common);
        while self.mask.rare(heap, rare.min(ranks)) < candidate {
            let value = self.mask.rare(heap, rare);
            self.peaks[0] = self.peaks[0].max(rare);
            if rare >= limit {
                return Ok(None);
            }
            match self.scan.find(narrow(value), &self.rule, values, meter)? {
                Found::Nowhere => return Ok(Some((value, rare))),
                Found::At(split) if value != 0 || !doubts_zero => {
                    let code = self.mask.code(split.part, values[split.part].index());
                    self.links.learn(split, code, meter)?;
                }
                Found::At(_) | Found::Somewhere => {}
            }
            rare = self.links.rare.next_gap(rare + 1, codes);
        }
        self.peaks[0] = self.peaks[0].max(common);
        let is_known = common < limit && candidate < self.mask.width();
        Ok(is_known.then_some((candidate, common | common_bit)))
    }
}

impl Recurrence for Splitting {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        match size_of::<C>() {
            1 => self.extend_coded(|this| &mut this.codes.0, values, len, meter),
            2 => self.extend_coded(|this| &mut this.codes.1, values, len, meter),
            _ => self.extend_coded(|this| &mut this.codes.2, values, len, meter),
        }
    }
}
