//! Values of octal games and Grundy's game, by the sparse-space method.
//!
//! Every split with a rare part is a link, so the first common value that the links miss is truly
//! missing: that is the candidate. The rare values below it are almost always there. A sample of
//! other splits, linked too, finds most of them, and a scan of all splits finds the rest or shows
//! that one is missing.
//!
//! Without a good mask no value is common, and the scan decides everything. The mask and the sample
//! decide only how long the work takes, never its result.

mod mask;

use alloc::vec::Vec;

use super::block::Block;
use super::cells::Recurrence;
use super::kernel::{self, LANES, Link, Page, SPAN};
use super::repeat::Repeat;
use crate::error::Error;
use crate::limits::Meter;
use crate::pattern::{Cell, Period};
use crate::rule::{Digit, Octal};
use mask::Mask;

/// The splits scanned between two charges to the meter.
const CHUNK: usize = 1 << 16;
/// The links in the sample, for each value below the bound. More cost as much as they save the
/// scan.
const SAMPLE: usize = 2;

pub(super) struct Splitting {
    rule: Octal,
    /// The numbers of stones that a split may take.
    takes: Vec<usize>,
    block: Block,
    mask: Mask,
    /// The heap at which the mask is next revised.
    revision: usize,
    /// The parts from `LANES` up to this one are the sample.
    sampled: usize,
    /// The values that the scan is looking for.
    missing: Vec<Page>,
    /// The bound that `mask` and `missing` have room for.
    fitted: usize,
    /// The rare parts below this one are linked.
    linked: usize,
    /// The links made for the part that an error interrupted.
    partial: usize,
    /// The proof that an error interrupted, and the length of its table.
    proof: Option<(u64, Repeat)>,
}

impl Splitting {
    pub(super) fn new(rule: &Octal, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let mut this = Self {
            rule: rule.try_clone(meter)?,
            takes: Vec::new(),
            block: Block::new(1),
            mask: Mask::new(rule),
            revision: 2 * LANES,
            sampled: LANES,
            missing: Vec::new(),
            fitted: 0,
            linked: 0,
            partial: 0,
            proof: None,
        };
        for take in rule.takes(Digit::leaves_two) {
            meter.push(&mut this.takes, take)?;
        }
        this.block.raise_bound(meter)?;
        Ok(this)
    }

    /// The length of table, past `len`, at which a proof is next worth a try.
    pub(super) fn next_try(&self, len: u64) -> u64 {
        (len.saturating_add(len / 8)).max(len + self.rule.largest() as u64 + 64)
    }

    /// The minimal period, if `values` prove one. After an error it is called again, with the same
    /// values.
    ///
    /// With the last digit at place k, if G(n + p) = G(n) for q ≤ n < 2q + p + k, with q ≥ 1, then
    /// it holds for all n ≥ q (Guy and Smith).
    pub(super) fn prove<C: Cell>(
        &mut self,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>, Error> {
        // A match of this width at q = len - p - width covers q + width ≥ 2q + p + k. Heap 0 stays
        // out of it: with q = 0 the test passes for false periods, as in 0.04.
        let len = values.len() as u64;
        let width = (len + self.rule.largest() as u64).div_ceil(2);
        self.proof.take_if(|(of, _)| *of != len);
        let (_, repeat) = self.proof.get_or_insert_with(|| (len, Repeat::new(1..len, width)));
        let period = repeat.find(|heap| values[heap as usize].index() as u64, meter)?;
        self.proof = None;
        Ok(period)
    }

    /// Brings the mask and the links up to date before a block. Each stage keeps its own place, so
    /// an error loses nothing.
    fn prepare<C: Cell>(&mut self, values: &[C], meter: &mut Meter<'_>) -> Result<(), Error> {
        let bound = self.block.bound();
        if self.fitted < bound {
            meter.pad(&mut self.missing, bound.div_ceil(128) as u64, Page::default())?;
            self.mask.widen(bound, meter)?;
            self.fitted = bound;
        }
        if values.len() >= self.revision {
            if self.mask.revise(meter)? {
                self.block.unlink_all();
                (self.linked, self.sampled, self.partial) = (0, LANES, 0);
            }
            self.revision = values.len().saturating_add(values.len() / 4);
        }
        while self.linked < values.len().max(1) {
            meter.charge_steps(1)?;
            self.link_if_rare(values, meter)?;
            meter.record_headway();
        }
        let wanted = SAMPLE * bound / self.takes.len().max(1);
        while self.sampled < (LANES + wanted).min(values.len() / 2) {
            if !self.mask.is_rare(self.sampled, values[self.sampled].index()) {
                self.link_part(self.sampled, values, meter)?;
            }
            self.sampled += 1;
        }
        Ok(())
    }

    /// Links the first part that is not linked yet, if it is rare. Part 0 stands for the moves that
    /// leave one heap.
    #[inline(always)]
    fn link_if_rare<C: Cell>(&mut self, values: &[C], meter: &mut Meter) -> Result<(), Error> {
        let part = self.linked;
        if part == 0 {
            for back in self.rule.takes(Digit::leaves_one).skip(self.partial) {
                self.block.link(Link { back, xor: 0 }, meter)?;
                self.partial += 1;
            }
            self.partial = 0;
        } else if self.mask.is_rare(part, values[part].index()) {
            self.link_part(part, values, meter)?;
        }
        self.linked += 1;
        Ok(())
    }

    fn link_part<C: Cell>(
        &mut self,
        part: usize,
        values: &[C],
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        for take in &self.takes[self.partial..] {
            self.block.link(Link { back: part + take, xor: values[part].into() }, meter)?;
            self.partial += 1;
        }
        self.partial = 0;
        Ok(())
    }

    /// The value of the next heap of the block, or the bound if it is no less than that.
    #[inline(always)]
    fn next_value<C: Cell>(&mut self, values: &[C], meter: &mut Meter) -> Result<usize, Error> {
        let heap = values.len();
        let seen = self.block.options(values);
        let missing = self.missing.as_flattened_mut();
        // Taking the whole heap is worth 0. So are equal halves, which links cannot leave out; 0 is
        // rare for an even heap, so the scan can decide.
        let has_zero = u64::from(self.rule.digit(heap as u64).leaves_nothing());
        let doubts_zero = u64::from(self.rule.is_unequal() && heap % 2 == 0);

        let (mut candidate, mut words, mut any) = (0, 0, 0);
        for (seen, decisive) in seen.zip(self.mask.decisive(heap)) {
            let unseen = !if words == 0 { seen & !doubts_zero | has_zero } else { seen };
            let stops = unseen & decisive.common | decisive.beyond;
            missing[words] = unseen & !stops & stops.wrapping_sub(1);
            any |= missing[words];
            words += 1;
            candidate += stops.trailing_zeros() as usize;
            if stops != 0 {
                break;
            }
        }
        if any == 0 {
            return Ok(candidate);
        }
        missing[words..words.next_multiple_of(2)].fill(0);
        Ok(self.scan(values, words.div_ceil(2), meter)?.unwrap_or(candidate))
    }

    /// The least value in the first `pages` of `missing` that no split of the next heap is worth.
    fn scan<C: Cell>(
        &mut self,
        values: &[C],
        pages: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Error> {
        let missing = &mut self.missing[..pages];
        // The links have been through the sample, so it comes last.
        for (from, to) in [(self.sampled, usize::MAX), (1, self.sampled)] {
            for total in self.takes.iter().map_while(|&take| values.len().checked_sub(take)) {
                let end = to.min(self.rule.half(total as u64) as usize + 1);
                for first in (from..end).step_by(CHUNK) {
                    let past = end.min(first + CHUNK);
                    let (smaller, larger) = (first..past, total + 1 - past..total + 1 - first);
                    let emptied = kernel::scan(&values[smaller], &values[larger], missing);
                    let spans = emptied.unwrap_or((past - first) / SPAN) + 1;
                    meter.charge_steps((spans * SPAN / 4 + pages) as u64)?;
                    if emptied.is_some() {
                        return Ok(None);
                    }
                }
            }
        }
        let mut words = missing.as_flattened().iter().enumerate();
        let least = words.find(|&(_, &word)| word != 0);
        Ok(least.map(|(index, word)| index * 64 + word.trailing_zeros() as usize))
    }
}

impl Recurrence for Splitting {
    fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while values.len() < len {
            self.prepare(values, meter)?;
            self.block.begin(values, meter)?;
            for heap in values.len()..len.min(values.len() + LANES) {
                let value = self.next_value(values, meter)?;
                if value == self.block.bound() {
                    self.block.raise_bound(meter)?;
                    break;
                }
                let Ok(cell) = C::try_from(value) else {
                    return Ok(());
                };
                values.push(cell);
                self.mask.record(heap, value);
                if heap > 0 {
                    self.link_if_rare(values, meter)?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    /// The search first tries a proof at some 64 heaps, but false periods lurk in shorter tables.
    #[test]
    fn no_short_table_proves_a_false_period() {
        let mut proved = 0;
        for number in 1..0o2000 {
            let code = std::format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000);
            let rule = Octal::parse(&code).unwrap().unwrap();
            let meter = &mut Meter::new(Limits::DEFAULT);
            let mut values = Vec::<u16>::new();
            Splitting::new(&rule, meter).unwrap().extend(&mut values, 501, meter).unwrap();
            for len in rule.largest() + 1..80 {
                let mut splitting = Splitting::new(&rule, meter).unwrap();
                if let Some(period) = splitting.prove(&values[..len], meter).unwrap() {
                    let holds = |n| values[n as usize] == values[period.fold(n) as usize];
                    assert!((0..=500).all(holds), "{code}: {period} from {len} heaps");
                    proved += 1;
                }
            }
        }
        assert!(proved > 10_000, "only {proved} proofs");
    }

    /// Tabulates to a period or to `last`, with a meter under `limits` after each error.
    fn search(
        rule: &Octal,
        last: usize,
        mut limits: impl FnMut(u64) -> Limits<'static>,
    ) -> (Vec<u16>, Option<Period>, u64) {
        let mut meter = Meter::new(Limits::DEFAULT);
        let mut splitting = Splitting::new(rule, &mut meter).unwrap();
        let (mut values, mut len, mut stops) = (std::vec![0], 1, 0);
        loop {
            meter = Meter::resume(limits(meter.held_memory()), meter.held_memory(), 0);
            let tried = splitting.extend(&mut values, len, &mut meter);
            match tried.and_then(|()| splitting.prove(&values, &mut meter)) {
                Ok(None) if len < last => len = splitting.next_try(len as u64) as usize,
                Ok(period) => return (values, period, stops),
                Err(_) if stops < 100_000 => stops += 1,
                Err(error) => panic!("{rule} is stuck at heap {}: {error}", values.len()),
            }
        }
    }

    #[test]
    fn a_search_that_is_stopped_goes_on_to_the_same_result() {
        let mut state = 1u64;
        let mut below = |limit: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % limit
        };
        for code in ["0.77", "0.156", "4.344", "0.6", "0.007", "0.16", "0.127", "0.7777777"] {
            let rule = Octal::parse(code).unwrap().unwrap();
            let (values, period, _) = search(&rule, 8000, |_| Limits::DEFAULT);
            let stopped = search(&rule, 8000, |held| {
                let [steps, bytes] = [19, 22].map(&mut below).map(|bits| below(1 << bits));
                Limits::DEFAULT.with_steps(steps).with_memory(held + bytes)
            });
            assert!(stopped.0.iter().zip(&values).all(|(a, b)| a == b), "{code}");
            assert_eq!(stopped.1, period, "{code}");
            assert!(stopped.2 > 10, "{code}: only {} stops", stopped.2);
        }
    }

    /// The tests against the oracle stop at this heap, and would say little if the mask were
    /// unused.
    #[test]
    fn most_three_digit_codes_are_sparse_by_heap_2000() {
        let sparse = (1..0o2000).filter(|number| {
            let code = std::format!("{}.{:03o}", number / 0o1000 * 4, number % 0o1000);
            let rule = Octal::parse(&code).unwrap().unwrap();
            let meter = &mut Meter::new(Limits::DEFAULT);
            let mut splitting = Splitting::new(&rule, meter).unwrap();
            splitting.extend(&mut Vec::<u16>::new(), 2000, meter).unwrap();
            let has_common = splitting.mask.decisive(0).any(|word| word.common != 0);
            has_common && !splitting.takes.is_empty()
        });
        let sparse = sparse.count();
        assert!(sparse > 512, "only {sparse} codes");
    }
}
