//! Outcomes of a subtraction game, 64 heaps to a word.
//!
//! A heap wins if a move leads to one that loses. So the wins are the losing heaps, shifted by each
//! move in turn. Each kind of move has its own cheap way to that:
//!
//! - A **long run** of moves marks a whole span for each word of losing heaps.
//! - A **near** move marks the words just ahead, as soon as a word of losing heaps is known.
//! - A **far** move reaches back past a whole block of words, so the block reads them all at once.
//!   While few heaps lose, it goes through those instead of through the moves.
//!
//! No work is done for heaps past the block, so a larger goal does not slow the way there.

mod kernel;

use alloc::vec::Vec;

use crate::error::Error;
use crate::limits::Meter;
use crate::rule::{MoveRange, MoveSet};
use kernel::STRIP;

/// The words of a block. Shifted by part of a word, a strip of words covers one less.
const BLOCK: usize = STRIP - 1;
/// The words ahead that can hold marks: more than a block.
const RING: usize = 2 * STRIP;
/// A run of more moves than this is long. It is at least a word, and shorter runs do better as single
/// moves where few heaps lose.
const LONG: u64 = 63;
/// The far moves followed between two charges to the meter.
const CHUNK: usize = 1 << 12;
/// A word of losing heaps costs a block about as much as this many far moves do.
const MOVES_A_WORD: usize = 32;

/// The moves `64 × word + i`, for each bit i of `mask`.
#[derive(Clone, Copy)]
struct Group {
    word: usize,
    mask: u64,
}

pub(crate) struct Sieve {
    /// The moves up to this are in the fields below.
    linked: u64,
    /// Runs of more than `LONG` moves, that start at 64 or later.
    long: Vec<MoveRange>,
    /// The heaps below this win by a long run, from losing heaps in the words so far.
    covered: u64,
    /// Every other move, in order.
    groups: Vec<Group>,
    /// The far moves again: entry i lists the words of those with i stones over.
    far: Vec<Vec<usize>>,
    far_count: usize,
    /// The latest words that have a losing heap: all of them from `remembered` on.
    losing: Vec<usize>,
    remembered: usize,
    /// The marks for word i are at i mod `RING`. Below `prepared`, those of far moves are in.
    ahead: [u64; RING],
    prepared: usize,
}

impl Default for Sieve {
    fn default() -> Self {
        Self {
            linked: 0,
            long: Vec::new(),
            covered: 0,
            groups: Vec::new(),
            far: Vec::new(),
            far_count: 0,
            losing: Vec::new(),
            remembered: 0,
            ahead: [0; RING],
            prepared: 0,
        }
    }
}

impl Sieve {
    /// The moves must be known for this many heaps past those asked for.
    pub(crate) const LOOK_AHEAD: u64 = 64 * STRIP as u64;

    /// Extends `wins`, which has the room, over the heaps `0..len`.
    pub(crate) fn extend(
        &mut self,
        set: &MoveSet,
        wins: &mut Vec<u64>,
        len: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while (wins.len() as u64) < len.div_ceil(64) {
            meter.record_progress(wins.len() as u64 * 64);
            if wins.len() == self.prepared {
                self.link_below(set, (wins.len() + BLOCK) as u64 * 64, meter)?;
                self.mark_block(wins, meter)?;
                self.prepared += BLOCK;
            }
            self.next_word(wins, meter)?;
        }
        Ok(())
    }

    fn link_below(&mut self, set: &MoveSet, end: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        for run in set.runs_from(self.linked.saturating_add(1)) {
            while self.linked < run.max() {
                let take = run.min().max(self.linked + 1);
                if take >= end {
                    return Ok(());
                }
                meter.charge_steps(2)?;
                if take >= 64 && run.max() - take >= LONG {
                    meter.push(&mut self.long, MoveRange::checked_elsewhere(take, run.max()))?;
                    self.linked = run.max();
                } else {
                    self.link_single(take, meter)?;
                    self.linked = take;
                }
            }
        }
        Ok(())
    }

    fn link_single(&mut self, take: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        let (word, over) = ((take / 64) as usize, take % 64);
        meter.make_room(&mut self.groups, 1)?;
        if word >= BLOCK {
            meter.pad(&mut self.far, 64, Vec::new())?;
            meter.push(&mut self.far[over as usize], word)?;
            self.far_count += 1;
        }
        match self.groups.last_mut() {
            Some(group) if group.word == word => group.mask |= 1 << over,
            _ => self.groups.push(Group { word, mask: 1 << over }),
        }
        Ok(())
    }

    /// Marks what the far moves win in the block after `wins`.
    fn mark_block(&mut self, wins: &[u64], meter: &mut Meter<'_>) -> Result<(), Error> {
        let Some(farthest) = self.groups.last().filter(|group| group.word >= BLOCK) else {
            return Ok(());
        };
        let (start, oldest) = (wins.len(), wins.len().saturating_sub(farthest.word + 1));
        let losing = &self.losing[self.losing.partition_point(|&word| word < oldest)..];
        let marks = match self.remembered <= oldest && losing.len() * MOVES_A_WORD < self.far_count
        {
            true => self.by_losing_words(wins, losing, meter)?,
            false => self.by_moves(wins, meter)?,
        };
        for (word, marks) in (start..).zip(marks) {
            self.ahead[word % RING] |= marks;
        }
        Ok(())
    }

    /// Moves with the same stones over read whole words, and share one shift.
    fn by_moves(&self, wins: &[u64], meter: &mut Meter<'_>) -> Result<[u64; BLOCK], Error> {
        let mut marks = [0; BLOCK];
        for (over, words) in self.far.iter().enumerate().filter(|(_, words)| !words.is_empty()) {
            let mut all_win = [u64::MAX; STRIP];
            let (whole, young) = words.split_at(words.partition_point(|&word| word < wins.len()));
            for words in whole.chunks(CHUNK) {
                meter.charge_steps(words.len() as u64 + 8)?;
                kernel::and_strips(wins, words, &mut all_win);
            }
            // The strips of these moves start before heap 0, where nothing loses.
            for &word in young {
                let inside = all_win.iter_mut().skip(word + 1 - wins.len());
                inside.zip(wins).for_each(|(all_win, word)| *all_win &= word);
            }
            for (marks, pair) in marks.iter_mut().zip(all_win.windows(2)) {
                *marks |= !(pair[1] << over | pair[0] >> 1 >> (63 - over));
            }
        }
        Ok(marks)
    }

    fn by_losing_words(
        &self,
        wins: &[u64],
        losing: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<[u64; BLOCK], Error> {
        // The block, with one more word at each end for what spills over.
        let mut marks = [0; BLOCK + 2];
        for &word in losing {
            meter.charge_steps(MOVES_A_WORD as u64 * u64::from(wins[word].count_zeros()))?;
            let nearest = wins.len() - 1 - word;
            let groups = &self.groups[self.groups.partition_point(|group| group.word < nearest)..];
            for group in groups.iter().take_while(|group| group.word <= nearest + BLOCK) {
                let reached = sums(!wins[word], group.mask);
                marks[group.word - nearest] |= reached as u64;
                marks[group.word - nearest + 1] |= (reached >> 64) as u64;
            }
        }
        Ok(core::array::from_fn(|index| marks[index + 1]))
    }

    /// Settles the next word. It changes nothing until it is paid for.
    #[inline]
    fn next_word(&mut self, wins: &mut Vec<u64>, meter: &mut Meter<'_>) -> Result<(), Error> {
        let index = wins.len();
        let (marks, covered) = self.long_marks(wins);
        let mut open = !(marks | self.ahead[index % RING]);
        let within = self.groups.first().filter(|group| group.word == 0).map_or(0, |g| g.mask);
        // With no move within a word, every heap that is still open loses.
        let mut losers = if within == 0 { core::mem::take(&mut open) } else { 0 };
        while open != 0 {
            let loser = open.trailing_zeros();
            losers |= 1u64 << loser;
            open &= !((within | 1) << loser);
        }
        let near = if losers == 0 { 0 } else { self.groups.len().min(BLOCK) as u64 };
        meter
            .charge_steps(2 + self.long.len() as u64 + u64::from(losers.count_ones()) + 2 * near)?;

        if losers != 0 {
            self.remember(index, meter)?;
            for group in self.groups.iter().take_while(|group| group.word < BLOCK) {
                let reached = sums(losers, group.mask);
                self.ahead[(index + group.word) % RING] |= reached as u64;
                self.ahead[(index + group.word + 1) % RING] |= (reached >> 64) as u64;
            }
        }
        (self.ahead[index % RING], self.covered) = (0, covered);
        wins.push(!losers);
        Ok(())
    }

    /// What the long runs win in the next word, and the heap below which they then win all.
    #[inline]
    fn long_marks(&self, wins: &[u64]) -> (u64, u64) {
        let first = wins.len() as u64 * 64;
        let covered_here = self.covered.saturating_sub(first).min(64) as u32;
        let (mut marks, mut covered) = (!u64::MAX.unbounded_shl(covered_here), self.covered);
        for run in &self.long {
            let (back, over) = ((run.min() / 64) as usize, run.min() % 64);
            let lost = |back| wins.len().checked_sub(back).map_or(0, |word| !wins[word]);
            // Bit i says that the run's smallest move leads from heap `first + i` to a loss.
            let starts = lost(back) << over | lost(back + 1) >> 1 >> (63 - over);
            if starts != 0 {
                marks |= u64::MAX << starts.trailing_zeros();
                let last_start = first + u64::from(starts.ilog2());
                covered = covered.max(last_start.saturating_add(run.count()));
            }
        }
        (marks, covered)
    }

    /// Notes a word with a losing heap. Too many to be of use are forgotten.
    #[inline]
    fn remember(&mut self, word: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        let useful = self.far_count / MOVES_A_WORD + 8;
        if self.losing.len() >= 2 * useful {
            self.losing.drain(..useful);
            self.remembered = self.losing[0];
        }
        meter.push(&mut self.losing, word)
    }
}

/// Bit i + j, for each bit i of `a` and j of `b`.
#[inline]
fn sums(a: u64, b: u64) -> u128 {
    let (mut fewer, more) = if a.count_ones() < b.count_ones() { (a, b) } else { (b, a) };
    let mut sums = 0;
    while fewer != 0 {
        sums |= u128::from(more) << fewer.trailing_zeros();
        fewer &= fewer - 1;
    }
    sums
}
