//! Finds a period, with or without a saltus, by Karp–Rabin fingerprints.
//!
//! - **Source:** the rolling hash of Karp and Rabin (1987), and the periodicity lemma of Fine and
//!   Wilf (1965).
//! - **Cost:** O(n) for n entries, and no memory but the answer.
//! - **Chosen:** first, for every table.
//!
//! G(n + p) = G(n) + s, where s may be 0 and may depend on n mod p, says that the entries of the
//! heaps n, n + p and n + 2p lie on a line: their second difference is 0. So one search serves
//! entries that repeat and entries that grow. For p = 1, 2, … it compares the last third of the
//! table with the windows p and 2p heaps before it, by their hashes, in O(1) for each p.
//!
//! Lasker's Nim begins 0 1 2 4 3 5 6 8 7 9 10 12 11 13 14 16. With p = 4, and windows of 5:
//!
//! ```text
//! heaps 11 to 15     12 11 13 14 16
//! 4 heaps before      8  7  9 10 12
//! 8 heaps before      4  3  5  6  8      Each column lies on a line.
//! ```
//!
//! Going back, the columns do so until heaps 0, 4 and 8, which are 0 3 7. So the preperiod is 1,
//! the period 4 and the saltus 4. What remains is to judge whether that could be an accident.

use super::sample::Sample;
use super::shape::{Fit, LEAST_PREDICTED, Periodic, Shape};
use crate::error::Result;
use crate::limits::{Limits, Meter};

/// The least period of `sample`, if there is evidence enough for it.
pub(super) fn find(sample: &Sample) -> Result<Option<Fit>> {
    let table = &sample.entries[..];
    let Some((start, period)) = least_period(table) else { return Ok(None) };
    let (preperiod, first_period) = (&table[..start], &table[start..start + period]);

    let meter = &mut Meter::new(Limits::UNLIMITED);
    let mut saltus = meter.copy(&table[start + period..start + 2 * period])?;
    for (next, entry) in saltus.iter_mut().zip(first_period) {
        // Values that fall cannot go on for ever.
        let Some(growth) = next.checked_sub(*entry) else { return Ok(None) };
        *next = growth;
    }
    if saltus.iter().all(|&growth| growth == saltus[0]) {
        saltus = saltus[..1].to_vec();
    }
    let periodic = Periodic { first_period: meter.copy(first_period)?, saltus };

    // It must predict more entries than it lists: the preperiod once over, and the rest twice.
    let regular = table.len() - start;
    if regular - periodic.size() < LEAST_PREDICTED.max(start + 2 * periodic.size())
        || !exceptions_have_ended(preperiod, &periodic, regular)
        || periodic.is_constant() && may_be_a_growing_run(preperiod, first_period[0], regular)
    {
        return Ok(None);
    }
    let shape = Shape::Periodic(periodic);
    Ok(Some(Fit { first: sample.first, preperiod: meter.copy(preperiod)?, shape }))
}

/// Whether `regular` entries with no exception are more than just one more gap between two.
///
/// An exception is an entry of the preperiod that differs from the period carried backwards. If
/// heaps 1, 7, 49 and 343 are exceptions, a table to 2,000 must not conclude that they have ended.
fn exceptions_have_ended(preperiod: &[u64], periodic: &Periodic, regular: usize) -> bool {
    let period = periodic.first_period.len();
    let (mut gaps, mut gap, mut longest_gap) = (0, 0, 0);
    for (index, &entry) in preperiod.iter().enumerate() {
        let periods_back = (preperiod.len() - index).div_ceil(period);
        let place = index + periods_back * period - preperiod.len();
        let fall = periodic.saltus_at(place as u64).checked_mul(periods_back as u64);
        if fall.and_then(|fall| periodic.first_period[place].checked_sub(fall)) == Some(entry) {
            gap += 1;
        } else {
            gaps += usize::from(gap > 0);
            longest_gap = longest_gap.max(gap);
            gap = 0;
        }
    }
    // A constant predicts nothing but that a rare thing stays away. Where that has come back many
    // times, as the losing heaps of Officers do, no run of wins is long enough.
    let thinning = periodic.is_constant() && gaps > 4 && longest_gap > 16;
    !thinning && regular >= 10 * (longest_gap + 1)
}

/// Whether the last `regular` entries, which are all `constant`, may be only the latest of runs that
/// keep growing.
///
/// Where a move divides a heap or takes its root, each run of equal entries gives rise to a far
/// longer one. "Leave ⌊√n⌋" has runs of 1, 1, 2, 12, 240 and 65,280 heaps, so no length of the last
/// run shows that it goes on. The sign of such a game is an earlier run of another entry.
fn may_be_a_growing_run(preperiod: &[u64], constant: u64, regular: usize) -> bool {
    let mut runs = preperiod.chunk_by(|a, b| a == b);
    // Most games start with a run, of the heaps that have no move. So that one only asks for more
    // evidence: in Codeforces 255E four heaps lose, 78 win, and the next loses.
    runs.next().is_some_and(|first| regular < 40 * (first.len() - 1))
        || runs.any(|run| run[0] != constant && run.len() >= 4)
}

/// The preperiod and the least period that predict the last third of `table`.
///
/// A longer period with evidence enough would share so many heaps with this one that it is a
/// multiple of it, with the same preperiod (Fine and Wilf). So no other needs a look.
fn least_period(table: &[u64]) -> Option<(usize, usize)> {
    let last = RollingHash::last_third(table);
    let (mut middle, mut first) = (last, last);
    for period in 1..=last.len {
        middle.step_back();
        first.step_back();
        first.step_back();
        debug_assert!(middle.start + period == last.start && first.start + period == middle.start);
        // The hash is linear, so windows that lie on a line have hashes that do.
        if (first.hash + last.hash) % last.modulus != 2 * middle.hash % last.modulus {
            continue;
        }
        // Short of a collision of 61-bit hashes, this scan is made once.
        let at = |index: usize| u128::from(table[index]);
        let is_off_line = |&n: &usize| at(n) + at(n + 2 * period) != 2 * at(n + period);
        let preperiod = (0..table.len() - 2 * period).rfind(is_off_line).map_or(0, |n| n + 1);
        if preperiod <= first.start {
            return Some((preperiod, period));
        }
    }
    None
}

/// A rolling hash of `table[start..start + len]`. It only spares comparisons, and decides nothing.
#[derive(Clone, Copy)]
struct RollingHash<'t> {
    table: &'t [u64],
    start: usize,
    len: usize,
    /// The sum of `table[start + i] * BASE^i`.
    hash: u128,
    /// `-BASE^len`, which takes the last entry off the window.
    drop: u128,
    /// Below 2⁶², so that sums of two products fit.
    modulus: u128,
}

impl<'t> RollingHash<'t> {
    const BASE: u128 = 0x1e37_79b9_7f4a_7c15;

    fn last_third(table: &'t [u64]) -> Self {
        // Any fixed modulus has a table of its multiples, all of which hash alike.
        let stir =
            |sum: u64, entry: &u64| (sum.rotate_left(29) ^ entry).wrapping_mul(Self::BASE as u64);
        let modulus = u128::from(table.iter().fold(1, stir) >> 2 | 1 << 61 | 1);
        let len = table.len() / 3;
        let start = table.len() - len;
        let (mut hash, mut power) = (0, 1);
        for &entry in table[start..].iter().rev() {
            hash = (hash * Self::BASE + u128::from(entry)) % modulus;
            power = power * Self::BASE % modulus;
        }
        Self { table, start, len, hash, drop: modulus - power, modulus }
    }

    fn step_back(&mut self) {
        self.start -= 1;
        let [new, old] = [self.start, self.start + self.len].map(|at| u128::from(self.table[at]));
        self.hash = (self.hash * Self::BASE + new + old * self.drop) % self.modulus;
    }
}
