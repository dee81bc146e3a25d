//! Outcomes of a subtraction game, by a sieve.
//!
//! Each losing heap marks every heap that can move to it as a win, and the next unmarked heap
//! loses. Winning heaps, which are most heaps, cost nothing. Marks that land far ahead are not
//! needed soon, so they are made for a batch of losing heaps at once, while each cache line is at
//! hand.

use alloc::vec::Vec;

use crate::pattern::Store;
use crate::rule::MoveSet;
use crate::search::tabulate::Growing;
use crate::{Error, Meter};

/// Moves from this size up are far.
const FAR: u64 = 1 << 15;
/// The most losing heaps in a batch.
const BATCH: usize = 128;

/// Up to 64 moves that are marked together: `first + i` for each bit i of `mask`.
#[derive(Clone, Copy)]
struct Group {
    first: u64,
    mask: u64,
}

pub(crate) struct Sieve {
    groups: Vec<Group>,
    largest: u64,
    last: u64,
    /// The heaps below this have marked all that they must.
    done: u64,
    store: Store,
}

impl Sieve {
    pub(crate) fn new(set: &MoveSet, last: u64, meter: &mut Meter<'_>) -> Result<Self, Error> {
        let mut groups: Vec<Group> = Vec::new();
        for take in set.iter() {
            meter.charge_steps(1)?;
            match groups.last_mut() {
                Some(group) if take - group.first < 64 => group.mask |= 1 << (take - group.first),
                _ => meter.push(&mut groups, Group { first: take, mask: 1 })?,
            }
        }
        Ok(Self { groups, largest: set.largest(), last, done: 0, store: Store::Bits(Vec::new()) })
    }
}

impl Growing for Sieve {
    fn grow(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        let Store::Bits(wins) = &mut self.store else {
            return Ok(());
        };
        // Marks land up to one largest move ahead, but none past `last` is ever read.
        let reach = len.saturating_add(self.largest).min(self.last);
        meter.pad(wins, reach / 64 + 1, 0)?;

        let (near, far) = self.groups.split_at(self.groups.partition_point(|g| g.first < FAR));
        let mut batch = [0; BATCH];
        while self.done < len {
            let end = len.min(self.done + FAR);
            let mut losers = 0;
            while losers < BATCH {
                self.done = next_unmarked(wins, self.done, end);
                if self.done == end {
                    break;
                }
                near.iter().for_each(|&group| mark(wins, self.done, group));
                batch[losers] = self.done;
                (losers, self.done) = (losers + 1, self.done + 1);
            }
            meter.charge_steps((losers * (near.len() + 5)) as u64 + FAR / 256)?;

            let batch = &batch[..losers];
            let lands =
                |group: &&Group| batch.first().is_some_and(|loser| loser + group.first <= reach);
            for &group in far.iter().take_while(lands) {
                meter.charge_steps(losers as u64)?;
                batch.iter().for_each(|&loser| mark(wins, loser, group));
            }
            meter.record_progress(self.done);
        }
        Ok(())
    }

    fn store(&mut self) -> &mut Store {
        &mut self.store
    }
}

/// The first heap of `heap..end` that is not marked, or `end`.
#[inline]
fn next_unmarked(wins: &[u64], mut heap: u64, end: u64) -> u64 {
    while heap < end {
        match !wins[(heap / 64) as usize] >> (heap % 64) {
            0 => heap = (heap | 63) + 1,
            unmarked => return end.min(heap + u64::from(unmarked.trailing_zeros())),
        }
    }
    end
}

/// Marks the heaps that can move to `loser` by a move of `group`, as far as the table goes.
#[inline(always)]
fn mark(wins: &mut [u64], loser: u64, group: Group) {
    let at = loser + group.first;
    let mut set = |index: u64, bits| {
        if index < wins.len() as u64 {
            wins[index as usize] |= bits;
        }
    };
    set(at / 64, group.mask << (at % 64));
    if group.mask > 1 {
        set(at / 64 + 1, group.mask >> 1 >> (63 - at % 64));
    }
}
