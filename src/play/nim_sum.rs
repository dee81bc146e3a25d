//! Who wins several heaps, from their Grundy values. Making it costs O(1) a heap, and a move O(1).
//!
//! # Normal play (Sprague and Grundy)
//!
//! The *nim-sum* is the XOR of the heaps' values. The player to move loses exactly when it is 0.
//! A heap has a move to every value below its own. So if the sum is not 0, take a heap whose value
//! has the sum's highest bit, and lower it to value XOR sum.
//!
//! The Nim heaps 3, 4 and 5 sum to 2. Only 3 has that bit, and leaving 3 XOR 2 = 1 of it wins.
//!
//! # Misère play of a subtraction game (Ferguson)
//!
//! Call a heap *large* if it is worth more than 1. The player to move loses exactly when
//! - some heap is large, and the sum is 0; or
//! - no heap is large, and the sum is 1.
//!
//! Bouton proved that for Nim. It is false for games in general, such as Kayles. It holds for every
//! subtraction game because of **Ferguson's pairing**: if m is the least move, G(n) = 1 exactly when
//! G(n − m) = 0. For take the least n at which that fails, so that it holds for every n − s.
//! - Say G(n) = 1 and G(n − m) > 0. Some move s has G(n − m − s) = 0. By the pairing at n − s,
//!   G(n − s) = 1. Then n has an option of its own value, which cannot be.
//! - Say G(n − m) = 0 and G(n) ≠ 1. As n − m is an option of n, G(n) is not 0, and so is above 1.
//!   Some move s has G(n − s) = 1. By the pairing at n − s, G(n − s − m) = 0. Then n − m has an option
//!   of its own value.
//!
//! It follows that *a heap n worth 0 that has a move has one to a heap worth 1*: G(n − m) > 0, so
//! some move s has G(n − m − s) = 0, and then G(n − s) = 1. That is all that Bouton's proof lacks:
//!
//! 1. A position with no move has only values of 0. The rule calls it won, as it is.
//! 2. No move joins two losing positions, since every move changes the sum. From a sum of 0 with a
//!    large heap: there are at least two, so one is left, and the sum is no longer 0. From a sum of 1
//!    with none: the sum becomes 0 and there is still none, or one is made and the sum is above 1.
//! 3. Every other position that has a move has one to a losing position. With two large heaps, make
//!    the sum 0. With one, lower it to 0 or 1, whichever makes the sum 1. With none, the sum is 0:
//!    lower a 1 to 0 or, if all are 0, raise one to 1.

use super::moves::Change;
use crate::nimber::Nimber;

/// All that those two rules need to know of some heaps. The default is normal play of none.
#[derive(Clone, Copy, Default)]
pub(crate) struct NimSum {
    /// The XOR of the heaps' values.
    pub(super) xor: Nimber,
    /// How many heaps are worth more than 1.
    large_heaps: usize,
    /// Only a subtraction game may set this.
    pub(super) misere: bool,
}

impl NimSum {
    /// The sum with `heaps` added, each of which is worth its `value`.
    pub(super) fn with(mut self, heaps: &[u64], value: impl Fn(u64) -> Nimber) -> Self {
        for &heap in heaps {
            let value = value(heap);
            self.xor ^= value;
            self.large_heaps += count_large(value);
        }
        self
    }

    pub(super) fn follow(&mut self, change: Change, value: impl Fn(u64) -> Nimber) {
        let gone = Self::default().with(&[change.before.0, change.before.1], &value);
        *self = self.with(&[change.after.0, change.after.1], &value);
        self.xor ^= gone.xor;
        self.large_heaps -= gone.large_heaps;
    }

    /// Normal play beside a Nim heap of `value` that nobody moves on. Its winning moves are those
    /// that leave the other heaps worth `value`.
    pub(super) fn beside(self, value: Nimber) -> Self {
        Self { xor: self.xor ^ value, misere: false, ..self }
    }

    pub(super) fn can_win(self) -> bool {
        self.xor != self.losing_xor(self.large_heaps)
    }

    /// Whether a heap that is worth `value` has a winning move to a lower value. It has if `value`
    /// has the highest bit that is wrong in the XOR, which is when flipping the wrong bits lowers it.
    pub(super) fn wins_by_lowering(self, value: Nimber) -> bool {
        value ^ self.xor ^ self.losing_xor(self.large_heaps) < value
    }

    /// What a winning move must leave of a heap that is worth `value`. Only one value wins. In
    /// misère play, if the other heaps are all small, so is that value.
    pub(super) fn value_to_leave(self, value: Nimber) -> Nimber {
        self.xor ^ value ^ self.losing_xor(self.large_heaps - count_large(value))
    }

    /// The XOR at which the player to move loses.
    fn losing_xor(self, large_heaps: usize) -> Nimber {
        Nimber::new(u64::from(self.misere && large_heaps == 0))
    }
}

fn count_large(value: Nimber) -> usize {
    usize::from(value.get() > 1)
}
