//! The shapes that repeat, with or without growth.
//!
//! Both say that the heaps n, n + p and n + 2p lie on a line, so one search finds them.

use alloc::vec::Vec;

use super::{Fit, LEAST_PREDICTED, Old};
use crate::error::Result;
use crate::limits::Meter;

/// A first round of entries, and what each gains from one round to the next.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Rounds {
    pub(crate) round: Vec<u64>,
    /// One for each entry of the round, or a single one if they are all the same.
    pub(crate) gains: Vec<u64>,
}

impl Rounds {
    /// The gain of the heap that is `past` heaps after the start of the first round.
    pub(crate) fn gain(&self, past: u64) -> u64 {
        self.gains[(past % self.gains.len() as u64) as usize]
    }

    /// The entry of that heap.
    pub(crate) fn entry(&self, past: u64) -> u128 {
        let period = self.round.len() as u64;
        let gained = u128::from(past / period) * u128::from(self.gain(past));
        u128::from(self.round[(past % period) as usize]) + gained
    }
}

pub(super) fn find(table: &[u64], meter: &mut Meter<'_>) -> Result<Option<Fit>> {
    let Some((early, period)) = least_period(table, meter)? else { return Ok(None) };
    meter.charge_steps(table.len() as u64)?;
    let round = &table[early..early + period];
    let mut gains = Vec::new();
    for (entry, next) in round.iter().zip(&table[early + period..]) {
        // Values that fall cannot go on for ever.
        let Some(gain) = next.checked_sub(*entry) else { return Ok(None) };
        meter.push(&mut gains, gain)?;
    }
    if gains.iter().all(|&gain| gain == gains[0]) {
        meter.trim(&mut gains, 1);
    }
    let numbers = if gains == [0] { period } else { period + gains.len() };
    let size = early + numbers;
    let rounds = Rounds { round: meter.copy(round)?, gains };
    let trusted = table.len() - size >= LEAST_PREDICTED.max(early + 2 * numbers)
        && exceptions_have_ended(table, early, &rounds);
    Ok(trusted.then_some(Fit { shape: Old::Rounds(rounds), early, size }))
}

/// Whether the calm after the last exception is more than one more gap between two of them.
fn exceptions_have_ended(table: &[u64], early: usize, rounds: &Rounds) -> bool {
    let period = rounds.round.len();
    let (mut bursts, mut gap, mut longest_gap) = (0, 0, 0);
    for (index, &entry) in table[..early].iter().enumerate() {
        let back = (early - index).div_ceil(period);
        let place = index + back * period - early;
        let lost = rounds.gain(place as u64).checked_mul(back as u64);
        if lost.and_then(|lost| rounds.round[place].checked_sub(lost)) == Some(entry) {
            gap += 1;
        } else {
            bursts += usize::from(gap > 0);
            longest_gap = longest_gap.max(gap);
            gap = 0;
        }
    }
    // A constant predicts nothing but that a rare thing stays away. Where that has come back many
    // times, as the losing heaps of Officers do, no run of wins is long enough.
    let thinning = period == 1 && rounds.gains == [0] && bursts > 4 && longest_gap > 16;
    !thinning && table.len() - early >= 10 * (longest_gap + 1)
}

/// The least period that predicts the last third of `table`, after how many entries it fails for.
///
/// A longer one that is trusted would share enough heaps with it to be a multiple of it, with the
/// same start (the argument of Fine and Wilf). So no other needs a look.
fn least_period(table: &[u64], meter: &mut Meter<'_>) -> Result<Option<(usize, usize)>> {
    meter.charge_steps(2 * table.len() as u64)?;
    let last = RollingHash::last_third(table);
    let (mut middle, mut first) = (last, last);
    for period in 1..=last.len {
        meter.charge_steps(16)?;
        middle.step_back();
        first.step_back();
        first.step_back();
        // The hash is linear, so windows that lie on a line have hashes that do.
        if (first.hash + last.hash) % last.modulus != 2 * middle.hash % last.modulus {
            continue;
        }
        meter.charge_steps(table.len() as u64)?;
        let at = |index: usize| u128::from(table[index]);
        let bends = |&n: &usize| at(n) + at(n + 2 * period) != 2 * at(n + period);
        let early = (0..table.len() - 2 * period).rfind(bends).map_or(0, |n| n + 1);
        if early <= first.start {
            return Ok(Some((early, period)));
        }
    }
    Ok(None)
}

/// A rolling hash of `table[start..start + len]`. It only spares comparisons, and decides nothing.
#[derive(Clone, Copy)]
struct RollingHash<'t> {
    table: &'t [u64],
    start: usize,
    len: usize,
    /// The sum of `table[start + i] * BASE^i`.
    hash: u128,
    /// `-BASE^len`, which takes an entry off the far end.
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
