//! The shape that halves: each class of heaps is a line, or is told by smaller heaps.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Fit, LEAST_PREDICTED, Old};
use crate::error::{Error, Result};
use crate::limits::Meter;

/// The largest modulus of a class.
const MAX_MODULUS: u64 = 32;
/// The fewest heaps that one law must fit.
const LEAST_SAMPLES: u64 = 16;

pub(crate) use super::Linear as Line;

/// The heaps `modulus * k + residue`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Class {
    pub(crate) modulus: u64,
    pub(crate) residue: u64,
}

impl Class {
    fn heap(self, k: u64) -> u64 {
        self.modulus * k + self.residue
    }

    /// The least k whose heap is `heap` or more.
    fn reach(self, heap: u64) -> u64 {
        heap.saturating_sub(self.residue).div_ceil(self.modulus)
    }
}

/// G(`class` at k) = `factor` · G(`smaller` at k) + `added` at k.
///
/// `|factor| * smaller.slope` is at most the modulus, so factors grow no faster than heaps shrink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Law {
    pub(crate) class: Class,
    /// 0 where the class is a line, and `smaller` is not read.
    pub(crate) factor: i32,
    pub(crate) smaller: Line,
    pub(crate) added: Line,
}

/// Laws whose classes cover every heap. The first that applies is used.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Halves {
    pub(crate) laws: Vec<Law>,
}

impl Halves {
    /// The entry of `heap`, unless it is negative. `early` has those of the heaps below `start`.
    pub(super) fn entry(
        &self,
        mut heap: u64,
        start: u64,
        early: impl Fn(u64) -> u64,
    ) -> Option<u128> {
        let (mut sum, mut scale) = (0i128, 1i128);
        let rest = loop {
            if heap < start {
                break early(heap).into();
            }
            let law = self.laws.iter().find(|law| heap % law.class.modulus == law.class.residue)?;
            let k = heap / law.class.modulus;
            if law.factor == 0 {
                break law.added.at(k);
            }
            sum = sum.checked_add(scale.checked_mul(law.added.at(k))?)?;
            scale = scale.checked_mul(law.factor.into())?;
            heap = law.smaller.at(k).try_into().ok()?;
        };
        sum.checked_add(scale.checked_mul(rest)?)?.try_into().ok()
    }
}

/// A law, and the evidence for it.
#[derive(Clone, Copy)]
struct Found {
    law: Law,
    /// It holds for every heap of its class from this one on.
    from: u64,
    /// At how many of those the class leaves a straight line. Only they test what `smaller` says.
    bends: usize,
}

pub(super) fn find(first: u64, entries: &[u64], meter: &mut Meter<'_>) -> Result<Option<Fit>> {
    let len = entries.len() as u64;
    // A table that starts so late does not hold the smaller heaps.
    if first >= len {
        return Ok(None);
    }
    let table = Evidence { first, entries, settled: 2 * first + 4 + len / 16, end: first + len };
    let mut known = Vec::new();
    meter.pad(&mut known, (MAX_MODULUS + 1) * MAX_MODULUS, None)?;
    let mut explain = |class: Class, meter: &mut Meter<'_>| {
        let slot = &mut known[(class.modulus * MAX_MODULUS + class.residue) as usize];
        if slot.is_none() {
            *slot = Some(table.explain(class, meter)?);
        }
        Ok::<_, Error>(slot.flatten())
    };
    'moduli: for common in 2..=MAX_MODULUS {
        let (mut laws, mut start, mut bends) = (Vec::new(), first, 0);
        'residues: for residue in 0..common {
            // The widest class that holds this residue and has a law.
            for modulus in (2..=common).filter(|modulus| common % modulus == 0) {
                let class = Class { modulus, residue: residue % modulus };
                let Some(found) = explain(class, meter)? else { continue };
                if !laws.contains(&found.law) {
                    meter.push(&mut laws, found.law)?;
                    start = start.max(found.from);
                    bends += found.bends;
                }
                continue 'residues;
            }
            continue 'moduli;
        }
        // Lines alone are a period with growth, which has been judged as that.
        let recursive = laws.iter().filter(|law| law.factor != 0).count();
        let early = (start - first) as usize;
        let predicts = entries.len() >= early + LEAST_PREDICTED + 16 * laws.len();
        if recursive > 0 && predicts && bends >= 8 * (recursive + 1) {
            let size = early + 4 * laws.len();
            return Ok(Some(Fit { shape: Old::Halves(Halves { laws }), early, size }));
        }
    }
    Ok(None)
}

/// The entries of the heaps `first..end`. A law must hold from `settled` on.
struct Evidence<'t> {
    first: u64,
    entries: &'t [u64],
    settled: u64,
    end: u64,
}

impl Evidence<'_> {
    fn entry(&self, heap: u64) -> i128 {
        self.entries[(heap - self.first) as usize].into()
    }

    /// The entry of heap `smaller` at k, if the table has it and it is below `class` at k.
    fn smaller_entry(&self, class: Class, smaller: Line, k: u64) -> Option<i128> {
        let heap = u64::try_from(smaller.at(k)).ok()?;
        (self.first..class.heap(k)).contains(&heap).then(|| self.entry(heap))
    }

    /// The entry of `class` at k, less `factor` times that of `smaller`.
    fn remainder(&self, class: Class, factor: i32, smaller: Line, k: u64) -> Option<i128> {
        let told = if factor == 0 { 0 } else { self.smaller_entry(class, smaller, k)? };
        Some(self.entry(class.heap(k)) - i128::from(factor) * told)
    }

    fn obeys(&self, law: &Law, k: u64) -> bool {
        self.remainder(law.class, law.factor, law.smaller, k) == Some(law.added.at(k))
    }

    /// The only law with this `factor` and `smaller` that fits at k and k + 1.
    fn law_through(&self, class: Class, factor: i32, smaller: Line, k: u64) -> Option<Law> {
        let here = self.remainder(class, factor, smaller, k)?;
        let slope = self.remainder(class, factor, smaller, k + 1)? - here;
        let offset = here - slope * i128::from(k);
        let added = Line { slope: slope.try_into().ok()?, offset: offset.try_into().ok()? };
        Some(Law { class, factor, smaller, added })
    }

    /// The only law with this `smaller` that fits from k to k + 2, where the class has `own_bend`.
    fn law_at_bend(&self, class: Class, smaller: Line, k: u64, own_bend: i128) -> Option<Law> {
        let [a, b, c] = [k, k + 1, k + 2].map(|k| self.smaller_entry(class, smaller, k));
        let its_bend = a? - 2 * b? + c?;
        let factor = own_bend.checked_div(its_bend).filter(|f| f * its_bend == own_bend)?;
        if factor.abs() * i128::from(smaller.slope) > class.modulus.into() {
            return None;
        }
        self.law_through(class, factor as i32, smaller, k)
    }

    /// The simplest law of `class`, if it has one.
    fn explain(&self, class: Class, meter: &mut Meter<'_>) -> Result<Option<Found>> {
        let tested = class.reach(self.settled)..class.reach(self.end);
        if tested.end < tested.start + LEAST_SAMPLES {
            return Ok(None);
        }
        meter.charge_steps(tested.end)?;
        let entry = |k| self.entry(class.heap(k));
        let bend = |k| entry(k) - 2 * entry(k + 1) + entry(k + 2);
        let law = match (tested.start..tested.end - 2).rfind(|&k| bend(k) != 0) {
            Some(k) => self.search(class, tested.clone(), k, bend(k), meter)?,
            None => {
                let line = self.law_through(class, 0, Line::ZERO, tested.start);
                line.filter(|law| law.added.slope >= 0)
            }
        };
        Ok(law.map(|law| {
            let lowest = class.reach(self.first);
            let broken = (lowest..tested.start).rfind(|&k| !self.obeys(&law, k));
            let held = broken.map_or(lowest, |k| k + 1)..tested.end - 2;
            let from = broken.map_or(self.first, |k| class.heap(k) + 1);
            Found { law, from, bends: held.filter(|&k| bend(k) != 0).count() }
        }))
    }

    /// Tries each line of smaller heaps on a class that bends by `bend` at `at`.
    fn search(
        &self,
        class: Class,
        tested: Range<u64>,
        at: u64,
        bend: i128,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Law>> {
        // Where one law breaks, most others do. Looking there first keeps near misses cheap.
        let mut breaks = Vec::new();
        for slope in 1..class.modulus as i32 {
            for offset in (0..=slope + 1).chain([-1, -2]) {
                meter.charge_steps(16 + breaks.len() as u64)?;
                let law = self.law_at_bend(class, Line { slope, offset }, at, bend);
                let Some(law) = law.filter(|law| breaks.iter().all(|&k| self.obeys(law, k))) else {
                    continue;
                };
                let Some(k) = tested.clone().find(|&k| !self.obeys(&law, k)) else {
                    return Ok(Some(law));
                };
                meter.charge_steps(k - tested.start)?;
                meter.push(&mut breaks, k)?;
            }
        }
        meter.free(breaks);
        Ok(None)
    }
}
