//! The entries of a table, each as narrow as it can be.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Entry n belongs to heap n, and is 0 exactly when that heap loses.
#[derive(Clone)]
pub(crate) enum Store {
    /// Entry n is n / `min`: one period of a range of moves.
    Quotients { min: u64 },
    /// Outcomes: bit n is set if heap n wins.
    #[cfg(feature = "alloc")]
    Bits(Vec<u64>),
    #[cfg(feature = "alloc")]
    U8(Vec<u8>),
    #[cfg(feature = "alloc")]
    U16(Vec<u16>),
    #[cfg(feature = "alloc")]
    U32(Vec<u32>),
}

/// Runs `$body` with `$entry: Fn(u64) -> u64`, compiled once for each kind of store.
macro_rules! with_entries {
    ($store:expr, |$entry:ident| $body:expr) => {
        match $store {
            &Store::Quotients { min } => {
                let $entry = |at: u64| if min == 1 { at } else { at / min.max(2) };
                $body
            }
            #[cfg(feature = "alloc")]
            Store::Bits(words) => {
                let $entry = |at: u64| words[(at / 64) as usize] >> (at % 64) & 1;
                $body
            }
            #[cfg(feature = "alloc")]
            Store::U8(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
            #[cfg(feature = "alloc")]
            Store::U16(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
            #[cfg(feature = "alloc")]
            Store::U32(cells) => {
                let $entry = |at: u64| u64::from(cells[at as usize]);
                $body
            }
        }
    };
}
pub(crate) use with_entries;

impl Store {
    #[inline]
    pub(crate) fn entry(&self, at: u64) -> u64 {
        with_entries!(self, |entry| entry(at))
    }

    /// How many of the entries `0..=last` are 0.
    pub(super) fn zeros(&self, last: u64) -> u64 {
        match self {
            Self::Quotients { min } => last.min(min - 1) + 1,
            #[cfg(feature = "alloc")]
            Self::Bits(words) => {
                let (whole, rest) = words.split_at((last / 64) as usize);
                let part = rest[0] << (63 - last % 64);
                let wins = whole.iter().chain([&part]).map(|word| word.count_ones());
                last + 1 - wins.map(u64::from).sum::<u64>()
            }
            #[cfg(feature = "alloc")]
            _ => with_entries!(self, |entry| {
                (0..last + 1).map(|at| u64::from(entry(at) == 0)).sum()
            }),
        }
    }
}

/// An integer type that Grundy values are stored in.
#[cfg(feature = "alloc")]
pub(crate) trait Cell:
    Copy + Default + Eq + Into<u32> + TryFrom<usize> + core::ops::BitXor<Output = Self>
{
    /// The value, as an index. It was one before it was stored.
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

#[cfg(feature = "alloc")]
impl Cell for u8 {}
#[cfg(feature = "alloc")]
impl Cell for u16 {}
#[cfg(feature = "alloc")]
impl Cell for u32 {}
