//! Finds a divide-and-conquer recurrence, by undetermined coefficients.
//!
//! - **Source:** the sequences found are among the k-regular ones of Allouche and Shallit (1992).
//!   The search is a plain one: solve for the coefficients at one place, and test them everywhere.
//! - **Cost:** O(n) for n entries: a few passes over the table for each modulus up to 32, and at
//!   worst about twenty.
//! - **Chosen:** where no short period fits, or the rule refutes it.
//!
//! Each residue class of heaps dk + r needs a [`Clause`]: G(dk + r) = c·G(uk + v) + ak + b. Taking
//! second differences in k removes a and b, and leaves Δ²G(dk + r) = c·Δ²G(uk + v). So:
//!
//! 1. If the second differences of the class are all 0, it is a line, with c = 0.
//! 2. If not, take a k where one is not 0. For each u and v, a division gives c, and then two
//!    entries give a and b. Test that clause on the whole class.
//!
//! "Take at most half" has the values 0 0 1 0 2 1 3 0 4 2 5 1 6 3 7 0, so with d = 2:
//!
//! ```text
//! k             0  1  2  3  4  5  6  7
//! G(2k)         0  1  2  3  4  5  6  7      A line: G(2k) = k.
//! G(2k + 1)     0  0  1  0  2  1  3  0      At k = 5, Δ² = 1 − 2·3 + 0 = −5.
//! G(k)          0  0  1  0  2  1  3  0      Here too, so c = 1, and then a = b = 0.
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::sample::Sample;
use super::shape::{Clause, Fit, LEAST_PREDICTED, Linear, Recurrence, Shape};
use crate::error::Result;
use crate::limits::{Limits, Meter};

const MAX_MODULUS: u64 = 32;
/// The fewest heaps that one clause must fit.
const LEAST_TESTED: u64 = 16;

/// The heaps `modulus * k + residue`.
#[derive(Clone, Copy)]
struct ResidueClass {
    modulus: u64,
    residue: u64,
}

impl ResidueClass {
    fn heap(self, k: u64) -> u64 {
        self.modulus * k + self.residue
    }

    /// The least k whose heap is `heap` or more.
    fn k_from(self, heap: u64) -> u64 {
        heap.saturating_sub(self.residue).div_ceil(self.modulus)
    }
}

/// A clause, and the evidence for it.
#[derive(Clone, Copy)]
struct TestedClause {
    clause: Clause,
    /// It holds for every heap of its class from this one on.
    from: u64,
    /// At how many of those the second difference is not 0. Only they test the recursive term.
    evidence: usize,
}

/// The recurrence of `sample` with the least modulus, if there is evidence enough for one.
pub(super) fn find(sample: &Sample) -> Result<Option<Fit>> {
    let (first, entries) = (sample.first, &sample.entries[..]);
    // A table that starts so late does not have the smaller heaps.
    if first >= entries.len() as u64 {
        return Ok(None);
    }
    let mut finder = ClauseFinder::new(first, entries);
    'moduli: for modulus in 2..=MAX_MODULUS {
        let (mut clauses, mut start, mut evidence) = (Vec::new(), first, 0);
        for residue in 0..modulus {
            let Some(tested) = finder.widest_clause(modulus, residue) else { continue 'moduli };
            if !clauses.contains(&tested.clause) {
                clauses.push(tested.clause);
                start = start.max(tested.from);
                evidence += tested.evidence;
            }
        }
        // Lines alone are a period with a saltus, which has been judged as that.
        let recursive = clauses.iter().filter(|clause| clause.factor != 0).count();
        let listed = (start - first) as usize;
        let predicts = entries.len() >= listed + LEAST_PREDICTED + 16 * clauses.len();
        if recursive > 0 && predicts && evidence >= 8 * (recursive + 1) {
            let shape = Shape::Recurrence(Recurrence { clauses });
            let preperiod = Meter::new(Limits::UNLIMITED).copy(&entries[..listed])?;
            return Ok(Some(Fit { first, preperiod, shape }));
        }
    }
    Ok(None)
}

/// Finds the clause of each residue class of one table.
struct ClauseFinder<'t> {
    first: u64,
    entries: &'t [u64],
    /// The heaps at which a clause must hold. Those before them may be exceptions.
    tested: Range<u64>,
    /// For each class that has been searched, its clause if it has one.
    memo: Vec<Option<Option<TestedClause>>>,
}

impl<'t> ClauseFinder<'t> {
    fn new(first: u64, entries: &'t [u64]) -> Self {
        let len = entries.len() as u64;
        let memo = vec![None; ((MAX_MODULUS + 1) * MAX_MODULUS) as usize];
        Self { first, entries, tested: 2 * first + 4 + len / 16..first + len, memo }
    }

    /// The clause of the widest class that includes the heaps `modulus * k + residue` and has one.
    /// For 4k + 2, a clause of all the even heaps is preferred.
    fn widest_clause(&mut self, modulus: u64, residue: u64) -> Option<TestedClause> {
        (2..=modulus).filter(|divisor| modulus % divisor == 0).find_map(|divisor| {
            let class = ResidueClass { modulus: divisor, residue: residue % divisor };
            let index = (class.modulus * MAX_MODULUS + class.residue) as usize;
            if self.memo[index].is_none() {
                self.memo[index] = Some(self.simplest_clause(class));
            }
            self.memo[index].flatten()
        })
    }

    fn simplest_clause(&self, class: ResidueClass) -> Option<TestedClause> {
        let tested = class.k_from(self.tested.start)..class.k_from(self.tested.end);
        if tested.end < tested.start + LEAST_TESTED {
            return None;
        }
        let is_off_line = |&k: &u64| self.second_difference(class, k) != 0;
        let clause = match (tested.start..tested.end - 2).rfind(is_off_line) {
            Some(k) => self.recursive_clause(class, tested.clone(), k)?,
            None => {
                // Values that fall cannot go on for ever.
                let line = self.clause_through(class, 0, Linear::ZERO, tested.start);
                line.filter(|clause| clause.added.slope >= 0)?
            }
        };

        // Follow it back through the heaps that were allowed to be exceptions.
        let lowest = class.k_from(self.first);
        let (from_k, from) = match (lowest..tested.start).rfind(|&k| !self.obeys(&clause, k)) {
            Some(exception) => (exception + 1, class.heap(exception) + 1),
            None => (lowest, self.first),
        };
        let evidence = (from_k..tested.end - 2).filter(is_off_line).count();
        Some(TestedClause { clause, from, evidence })
    }

    /// Step 2: tries each uk + v on a class whose second difference at `at` is not 0.
    fn recursive_clause(&self, class: ResidueClass, tested: Range<u64>, at: u64) -> Option<Clause> {
        // Where one clause fails, most others do. Looking there first keeps near misses cheap, and
        // the budget bounds them in a table that is made to defeat this.
        let mut failures = Vec::new();
        let mut budget = 16 * tested.end + (1 << 16);
        let difference = self.second_difference(class, at);
        for slope in 1..class.modulus as i32 {
            for offset in (0..=slope + 1).chain([-1, -2]) {
                let smaller = Linear { slope, offset };
                let Some(clause) = self.solve_for(class, smaller, at, difference) else { continue };
                if failures.iter().any(|&k| !self.obeys(&clause, k)) {
                    continue;
                }
                let Some(k) = tested.clone().find(|&k| !self.obeys(&clause, k)) else {
                    return Some(clause);
                };
                budget = budget.checked_sub(k - tested.start)?;
                failures.push(k);
            }
        }
        None
    }

    /// The only clause with this `smaller` that fits from k to k + 2, where the second difference
    /// of the class is `difference`.
    fn solve_for(
        &self,
        class: ResidueClass,
        smaller: Linear,
        k: u64,
        difference: i128,
    ) -> Option<Clause> {
        let entry = |k| self.smaller_entry(class.heap(k), smaller, k);
        let of_smaller = entry(k)? - 2 * entry(k + 1)? + entry(k + 2)?;
        let factor = difference.checked_div(of_smaller).filter(|c| c * of_smaller == difference)?;
        if factor.abs() * i128::from(smaller.slope) > class.modulus.into() {
            return None;
        }
        self.clause_through(class, factor as i32, smaller, k)
    }

    /// The only clause with this `factor` and `smaller` that fits at k and k + 1.
    fn clause_through(
        &self,
        ResidueClass { modulus, residue }: ResidueClass,
        factor: i32,
        smaller: Linear,
        k: u64,
    ) -> Option<Clause> {
        let clause = Clause { modulus, residue, factor, smaller, added: Linear::ZERO };
        let here = self.remainder(&clause, k)?;
        let slope = self.remainder(&clause, k + 1)? - here;
        let offset = here - slope * i128::from(k);
        let added = Linear { slope: slope.try_into().ok()?, offset: offset.try_into().ok()? };
        Some(Clause { added, ..clause })
    }

    fn obeys(&self, clause: &Clause, k: u64) -> bool {
        self.remainder(clause, k) == Some(clause.added.at(k))
    }

    /// G(dk + r) − c·G(uk + v), which ak + b has to equal.
    fn remainder(&self, clause: &Clause, k: u64) -> Option<i128> {
        let heap = clause.modulus * k + clause.residue;
        let recursive_term = match clause.factor {
            0 => 0,
            factor => i128::from(factor) * self.smaller_entry(heap, clause.smaller, k)?,
        };
        Some(self.entry(heap) - recursive_term)
    }

    /// G(uk + v), if that heap is in the table and below `heap`.
    fn smaller_entry(&self, heap: u64, smaller: Linear, k: u64) -> Option<i128> {
        let smaller = u64::try_from(smaller.at(k)).ok()?;
        (self.first..heap).contains(&smaller).then(|| self.entry(smaller))
    }

    fn second_difference(&self, class: ResidueClass, k: u64) -> i128 {
        let entry = |k| self.entry(class.heap(k));
        entry(k) - 2 * entry(k + 1) + entry(k + 2)
    }

    fn entry(&self, heap: u64) -> i128 {
        self.entries[(heap - self.first) as usize].into()
    }
}
