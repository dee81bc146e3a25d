//! The cases of a submission: their heaps, and the right answers.

use crate::error::Result;
use crate::strategy::Strategy;

/// The suite is this many small heaps, and then the large ones.
const SMALL_CASES: usize = 1000;
pub(super) const CASES: usize = SMALL_CASES + 20;

/// The heap of each case, from case 0 on.
pub(super) const fn heap_of(case: usize) -> u64 {
    /// The input at which people report that the two slow solutions fail.
    const FIRST_LARGE: u64 = 1_348_820_612;
    /// One more than a multiple of 4, so that the large heaps meet every remainder.
    const GAP: u64 = 42_000_001;

    if case < SMALL_CASES {
        case as u64 + 1
    } else if case < CASES - 1 {
        FIRST_LARGE + (case - SMALL_CASES) as u64 * GAP
    } else {
        i32::MAX as u64
    }
}

/// Who wins each case, one bit a case.
#[derive(Clone, Copy, Debug)]
pub(super) struct SuiteAnswers([u8; CASES.div_ceil(8)]);

impl SuiteAnswers {
    pub(super) fn of(strategy: &dyn Strategy) -> Result<Self> {
        let mut bits = [0; CASES.div_ceil(8)];
        for case in 0..CASES {
            let wins = strategy.can_win(heap_of(case))?;
            bits[case / 8] |= u8::from(wins) << (case % 8);
        }
        Ok(Self(bits))
    }

    pub(super) const fn get(&self, case: usize) -> bool {
        self.0[case / 8] & (1 << (case % 8)) != 0
    }
}
