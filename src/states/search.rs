//! Memoised depth-first search, on a stack of its own, so that a long game overflows nothing.
//!
//! Each frame holds a state and the options of it that are still to be looked at. The search goes
//! through the options of the top frame. One that the memo knows is used at once. One that it does
//! not know gets a frame of its own, and hands its result down when it is settled. One that is on
//! the stack already closes a cycle.
//!
//! There are two searches. [`wins`] stops at the first option that loses, and [`value`] needs them
//! all. Each asks the rule about a state once, and looks up each option once.

use alloc::vec::Vec;
use core::hash::Hash;
use core::mem::{needs_drop, replace, take};
use core::ops::ControlFlow::{self, Break, Continue};

use super::memo::{Known, StateMemo, owned_bytes};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::nimber::Nimber;

/// The steps for looking up an option, and for entering a state.
pub(super) const OPTION_STEPS: u64 = 4;
const STATE_STEPS: u64 = 32;

/// Whether the player to move wins from `root`: whether some option loses.
#[inline]
pub(super) fn wins<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    rule: &mut impl FnMut(&S) -> I,
    root: &S,
    misere: bool,
    memo: &mut StateMemo<S>,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    if let Some(known) = memo.get(root) {
        return Ok(!known.loses());
    }
    // A frame's note is whether its state wins if no option that is left loses. That is so only in
    // misère play, until an option has been seen.
    let mut stack = Stack::new(root.clone(), rule(root).into_iter(), misere, memo, meter)?;
    loop {
        let wins = match stack.top.options.next() {
            None => stack.top.note,
            Some(option) => {
                stack.top.note = false;
                stack.meter.charge_user_code(OPTION_STEPS)?;
                match stack.memo.get(&option) {
                    Some(Known::ON_STACK) => return Err(Error::Cycle {}),
                    Some(known) if known.loses() => true,
                    Some(_) => continue,
                    None => {
                        let options = rule(&option).into_iter();
                        stack.push(option, options, misere)?;
                        continue;
                    }
                }
            }
        };
        if stack.settle(if wins { Known::WINS } else { Known::LOSES })?.is_break() {
            return Ok(wins);
        }
        // If it loses, the state below wins by the move to it.
        if !wins && stack.settle(Known::WINS)?.is_break() {
            return Ok(true);
        }
    }
}

/// How far the search for a state's value is.
struct Tally<P> {
    /// The parts of the option under way that are still to be looked at, if one is under way.
    parts: Option<P>,
    /// The XOR of the values of its other parts.
    sum: u32,
    /// Where the values of this state's earlier options start, in the list for the whole stack.
    start: usize,
}

/// The Grundy value of `root`: the least that no option has. An option is any number of states, its
/// *parts*, and is worth the XOR of their values (Sprague and Grundy).
#[inline]
pub(super) fn value<S: Clone + Eq + Hash, I: IntoIterator<Item: IntoIterator<Item = S>>>(
    rule: &mut impl FnMut(&S) -> I,
    root: &S,
    memo: &mut StateMemo<S>,
    meter: &mut Meter<'_>,
) -> Result<Nimber> {
    if let Some(value) = memo.get(root).and_then(Known::value) {
        return Ok(Nimber::new(value.into()));
    }
    let starting_at = |start| Tally { parts: None, sum: 0, start };
    let mut stack = Stack::new(root.clone(), rule(root).into_iter(), starting_at(0), memo, meter)?;
    let (mut option_values, mut seen) = (Vec::new(), Vec::new());
    'frames: loop {
        let Frame { options, note: tally, .. } = &mut stack.top;
        let (mut begun, mut sum) = (tally.parts.take(), take(&mut tally.sum));
        while let Some(mut parts) = begun.take().or_else(|| Some(options.next()?.into_iter())) {
            while let Some(part) = parts.next() {
                stack.meter.charge_user_code(OPTION_STEPS)?;
                let known = stack.memo.get(&part);
                if let Some(value) = known.and_then(Known::value) {
                    sum ^= value;
                } else if known == Some(Known::ON_STACK) {
                    return Err(Error::Cycle {});
                } else {
                    (tally.parts, tally.sum) = (Some(parts), sum);
                    let options = rule(&part).into_iter();
                    stack.push(part, options, starting_at(option_values.len()))?;
                    continue 'frames;
                }
            }
            stack.meter.charge_user_code(1)?;
            stack.meter.push(&mut option_values, take(&mut sum))?;
        }
        let value = mex(&option_values[tally.start..], &mut seen, stack.meter)?;
        option_values.truncate(tally.start);
        let known = Known::worth(value).ok_or(Error::unsupported("a value must be below 2^32 - 3"));
        if stack.settle(known?)?.is_break() {
            stack.meter.release(option_values);
            stack.meter.release(seen);
            return Ok(Nimber::new(value as u64));
        }
        stack.top.note.sum ^= value as u32;
    }
}

/// The least number that is not among `values`. It is at most their count. `seen` is working space.
#[inline]
fn mex(values: &[u32], seen: &mut Vec<bool>, meter: &mut Meter<'_>) -> Result<usize> {
    seen.clear();
    meter.make_room(seen, values.len() as u64)?;
    seen.resize(values.len(), false);
    for &value in values {
        if let Some(seen) = seen.get_mut(value as usize) {
            *seen = true;
        }
    }
    Ok(seen.iter().take_while(|&&seen| seen).count())
}

/// A state on the line of play, its options that are still to come, and what its search has noted.
struct Frame<S, O, N> {
    state: S,
    options: O,
    note: N,
    /// Whether the memo has it as on the stack. That waits until a frame is put on top of it, as
    /// many states need none.
    is_marked: bool,
    /// What the state and the options are charged for the memory that they hold outside the frame.
    owned: u64,
}

impl<S: Hash, O: Iterator, N> Frame<S, O, N> {
    #[inline]
    fn new(state: S, options: O, note: N, meter: &mut Meter<'_>) -> Result<Self> {
        meter.charge_user_code(STATE_STEPS)?;
        // Options that were collected hold memory, and know their number. Each is taken to be as
        // large as the state.
        let collected = match options.size_hint() {
            (least, Some(most)) if needs_drop::<O>() && least == most => least as u64,
            _ => 0,
        };
        let own = owned_bytes(&state);
        let owned = collected.saturating_mul(size_of::<O::Item>() as u64 + own).saturating_add(own);
        meter.charge_memory(owned)?;
        Ok(Self { state, options, note, is_marked: false, owned })
    }
}

/// The line of play from the state that was asked about.
struct Stack<'a, 'w, S: Eq + Hash, O, N> {
    top: Frame<S, O, N>,
    below: Vec<Frame<S, O, N>>,
    memo: &'a mut StateMemo<S>,
    meter: &'a mut Meter<'w>,
}

impl<'a, 'w, S: Clone + Eq + Hash, O: Iterator, N> Stack<'a, 'w, S, O, N> {
    #[inline]
    fn new(
        root: S,
        options: O,
        note: N,
        memo: &'a mut StateMemo<S>,
        meter: &'a mut Meter<'w>,
    ) -> Result<Self> {
        Ok(Self { top: Frame::new(root, options, note, meter)?, below: Vec::new(), memo, meter })
    }

    #[inline]
    fn push(&mut self, state: S, options: O, note: N) -> Result<()> {
        let frame = Frame::new(state, options, note, self.meter)?;
        self.meter.make_room(&mut self.below, 1)?;
        if !replace(&mut self.top.is_marked, true) {
            self.memo.set(self.top.state.clone(), Known::ON_STACK, self.meter)?;
        }
        self.below.push(replace(&mut self.top, frame));
        Ok(())
    }

    /// Records the result of the top state, and goes back to the one below. It breaks if there is none.
    /// It fails only for want of memory, after which the memo is dropped with any mark that is left.
    #[inline]
    fn settle(&mut self, result: Known) -> Result<ControlFlow<()>> {
        self.meter.release_memory(self.top.owned);
        let Some(below) = self.below.pop() else {
            self.top.is_marked = false;
            return self.memo.set(self.top.state.clone(), result, self.meter).map(Break);
        };
        self.memo.set(replace(&mut self.top, below).state, result, self.meter).map(Continue)
    }
}

/// A search that ends early, even by a panic in the rule, leaves no mark that would pass for a cycle.
impl<S: Eq + Hash, O, N> Drop for Stack<'_, '_, S, O, N> {
    fn drop(&mut self) {
        for frame in self.below.iter().chain([&self.top]).filter(|frame| frame.is_marked) {
            self.memo.forget(&frame.state);
        }
        self.meter.release(take(&mut self.below));
    }
}
