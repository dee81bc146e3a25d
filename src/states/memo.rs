//! What is known of each state that a search has met, and the memory that this takes.

use core::hash::{Hash, Hasher};
use core::mem::needs_drop;

use hashbrown::HashMap;

use crate::error::Result;
use crate::limits::Meter;

/// What is known of a state: its Grundy value, or one of three marks. A search spends most of its
/// time waiting for memory, so this is four bytes, where an enum would be eight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known(u32);

impl Known {
    /// It is on the line of play that is being searched.
    pub(super) const ON_STACK: Self = Self(u32::MAX);
    /// The player to move wins, and nobody has asked for its value.
    pub(super) const WINS: Self = Self(u32::MAX - 1);
    /// The player to move loses, and nobody has asked for its value.
    pub(super) const LOSES: Self = Self(u32::MAX - 2);

    /// A state with this value, unless that is too large.
    pub(super) fn worth(value: usize) -> Option<Self> {
        u32::try_from(value).ok().filter(|&value| value < Self::LOSES.0).map(Self)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        (self.0 < Self::LOSES.0).then_some(self.0)
    }

    #[inline]
    pub(super) fn loses(self) -> bool {
        self == Self::LOSES || self.0 == 0
    }
}

pub(super) struct StateMemo<S> {
    known: HashMap<S, Known>,
    /// The sum of the states' [`owned_bytes`].
    owned: u64,
}

impl<S> StateMemo<S> {
    pub(super) fn new() -> Self {
        Self { known: HashMap::new(), owned: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.known.len()
    }
}

impl<S: Eq + Hash> StateMemo<S> {
    pub(super) fn bytes(&self) -> u64 {
        self.known.allocation_size() as u64 + self.owned
    }

    pub(super) fn get(&self, state: &S) -> Option<Known> {
        self.known.get(state).copied()
    }

    #[inline]
    pub(super) fn set(&mut self, state: S, known: Known, meter: &mut Meter<'_>) -> Result<()> {
        meter.make_room_in_map(&mut self.known)?;
        let owned = owned_bytes(&state);
        meter.foresee_memory(owned)?;
        if self.known.insert(state, known).is_none() {
            self.owned += owned;
            meter.charge_memory(owned)?;
            meter.record_states(self.len() as u64);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, state: &S) {
        if self.known.remove(state).is_some() {
            self.owned = self.owned.saturating_sub(owned_bytes(state));
        }
    }
}

/// An estimate of the memory that `state` holds outside itself, as a `String` holds its text.
///
/// No trait tells that. But a type with nothing to drop holds none, and any other shows its contents
/// to a hasher. Without this, states that grow for ever would pass any memory limit unseen.
pub(super) fn owned_bytes<S: Hash>(state: &S) -> u64 {
    /// About what an allocator adds to each block.
    const OVERHEAD: u64 = 16;
    if !needs_drop::<S>() {
        return 0;
    }
    let mut counter = HashedBytes(OVERHEAD);
    state.hash(&mut counter);
    counter.finish()
}

/// A hasher that only counts the bytes that it is shown.
struct HashedBytes(u64);

impl Hasher for HashedBytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
