//! Stored entries, each as narrow as it can be.

use alloc::vec::Vec;
use core::ops::BitXor;

use super::Segments;
use crate::limits::{Meter, bytes_of};

/// Entry n belongs to heap n.
#[derive(Clone)]
pub(crate) enum Entries {
    /// Outcomes: bit n is set if heap n wins.
    Bits(Vec<u64>),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    Segments(Segments),
}

/// Runs `$body` with `$entry: Fn(u64) -> u64`, compiled once for each way to store entries.
macro_rules! with_entries {
    ($entries:expr, |$entry:ident| $body:expr) => {
        match $entries {
            $crate::table::Entries::Bits(words) => {
                let $entry = |at: u64| words[(at / 64) as usize] >> (at % 64) & 1;
                $body
            }
            $crate::table::Entries::U8(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
            $crate::table::Entries::U16(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
            $crate::table::Entries::U32(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
            $crate::table::Entries::Segments(segments) => {
                let $entry = |at: u64| segments.entry(at);
                $body
            }
        }
    };
}
pub(crate) use with_entries;

impl Entries {
    /// The memory that they are charged.
    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::Bits(words) => bytes_of(words),
            Self::U8(cells) => bytes_of(cells),
            Self::U16(cells) => bytes_of(cells),
            Self::U32(cells) => bytes_of(cells),
            Self::Segments(segments) => segments.bytes(),
        }
    }

    #[inline]
    pub(crate) fn entry(&self, at: u64) -> u64 {
        with_entries!(self, |entry| entry(at))
    }

    /// The last heap that has an entry.
    pub(crate) fn last(&self) -> Option<u64> {
        match self {
            Self::Bits(words) => (words.len() as u64 * 64).checked_sub(1),
            Self::U8(cells) => (cells.len() as u64).checked_sub(1),
            Self::U16(cells) => (cells.len() as u64).checked_sub(1),
            Self::U32(cells) => (cells.len() as u64).checked_sub(1),
            Self::Segments(segments) => Some(segments.last()),
        }
    }

    /// How many of the entries `first..=last` are 0.
    pub(super) fn zeros(&self, first: u64, last: u64) -> u64 {
        fn among<C: Cell>(cells: &[C], first: u64, last: u64) -> u64 {
            cells[first as usize..=last as usize].iter().filter(|cell| cell.index() == 0).count()
                as u64
        }
        match self {
            Self::Bits(words) => {
                let words = &words[(first / 64) as usize..=(last / 64) as usize];
                let before = words[0] & !(u64::MAX << (first % 64));
                let after = words[words.len() - 1] & !(u64::MAX >> (63 - last % 64));
                let wins = |word: &u64| u64::from(word.count_ones());
                last - first + 1
                    - (words.iter().map(wins).sum::<u64>() - wins(&before) - wins(&after))
            }
            Self::U8(cells) => among(cells, first, last),
            Self::U16(cells) => among(cells, first, last),
            Self::U32(cells) => among(cells, first, last),
            Self::Segments(segments) => segments.zeros(first, last),
        }
    }

    /// The first of the entries `first..=last` that is 0.
    pub(super) fn first_zero(&self, first: u64, last: u64) -> Option<u64> {
        debug_assert!(first <= last);
        match self {
            Self::Bits(words) => {
                let mut wanted = u64::MAX << (first % 64);
                for index in first / 64..=last / 64 {
                    let zeros = !words[index as usize] & wanted;
                    if zeros != 0 {
                        let heap = index * 64 + u64::from(zeros.trailing_zeros());
                        return (heap <= last).then_some(heap);
                    }
                    wanted = u64::MAX;
                }
                None
            }
            Self::Segments(segments) => {
                // A segment with no 0 in one cycle has none.
                for segment in segments.from(first).take_while(|segment| segment.first <= last) {
                    let start = segment.first.max(first);
                    let end = start.saturating_add(segment.cycle - 1).min(segment.last).min(last);
                    let mut cycle = (start..=end).zip(segments.cycling(start));
                    if let Some((heap, _)) = cycle.find(|&(_, entry)| entry == 0) {
                        return Some(heap);
                    }
                }
                None
            }
            _ => (first..=last).find(|&heap| self.entry(heap) == 0),
        }
    }

    /// Drops the entries past `last`.
    pub(super) fn trim(&mut self, last: u64, meter: &mut Meter<'_>) {
        match self {
            Self::Bits(words) => meter.trim(words, (last / 64) as usize + 1),
            Self::U8(cells) => meter.trim(cells, last as usize + 1),
            Self::U16(cells) => meter.trim(cells, last as usize + 1),
            Self::U32(cells) => meter.trim(cells, last as usize + 1),
            Self::Segments(segments) => segments.truncate(last),
        }
    }
}

/// An integer type that Grundy values are stored in.
///
/// The vector kernels read slices of cells as bytes, so they rely on this contract: a cell is a
/// plain unsigned integer of one, two or four bytes, with no padding. Only this crate can
/// implement it, and `u8`, `u16` and `u32` are all its types.
pub(crate) trait Cell:
    Copy + Default + Eq + Into<u32> + TryFrom<usize> + BitXor<Output = Self>
{
    /// The value, as an index. It was one before it was stored.
    #[inline]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}
