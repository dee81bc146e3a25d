//! Who wins a sum of heaps, and with which moves.

use super::tally::{Tally, Wanted};
use crate::nimber::Nimber;
use crate::rule::{Legal, Span};

#[derive(Clone, Debug)]
pub(super) enum Evaluator<'a> {
    /// Normal play: the player to move loses when the values XOR to 0 (Sprague and Grundy).
    Xor(Tally<'a>),
    /// Misère play of a subtraction game, by Bouton's rule for Nim.
    Bouton(Tally<'a>),
    /// Any other misère play, by a quotient or by search.
    #[cfg(feature = "alloc")]
    Misere(super::held::Aside<super::misere::Misere>),
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(super) fn legal(&self) -> Legal<'_> {
        match self {
            Self::Xor(tally) | Self::Bouton(tally) => tally.guide.legal(),
            #[cfg(feature = "alloc")]
            Self::Misere(misere) => misere.rule().legal(),
        }
    }

    #[inline(always)]
    pub(super) fn can_win(&self, #[allow(unused_variables)] heaps: &[u64]) -> bool {
        match self {
            Self::Xor(tally) => !tally.total.is_zero(),
            Self::Bouton(tally) => tally.total != tally.misere_loss(Nimber::ZERO),
            #[cfg(feature = "alloc")]
            Self::Misere(misere) => misere.can_win(heaps),
        }
    }

    /// The first heap that has a legal move.
    pub(super) fn first_movable(&self, heaps: &[u64]) -> Option<usize> {
        match self {
            Self::Xor(tally) | Self::Bouton(tally) => tally.first(heaps, Wanted::Movable),
            #[cfg(feature = "alloc")]
            Self::Misere(_) => heaps.iter().position(|&heap| self.legal().can_move(heap)),
        }
    }

    /// In a position that is won: a heap to start looking for a winning move at.
    pub(super) fn promising(&self, heaps: &[u64]) -> Option<usize> {
        match self {
            Self::Xor(tally) => tally.lowerable(heaps, Nimber::ZERO),
            // Where no value can be lowered all are 0, and any heap with a move can be raised to 1.
            Self::Bouton(tally) => (tally.lowerable(heaps, tally.misere_loss(Nimber::ZERO)))
                .or_else(|| self.first_movable(heaps)),
            #[cfg(feature = "alloc")]
            Self::Misere(_) => Some(0),
        }
    }

    /// The place in `span` of the first option of the heap at `index` that wins.
    pub(super) fn first_winning(&self, heaps: &[u64], index: usize, span: Span) -> Option<u64> {
        match self {
            Self::Xor(Tally { guide, total, .. }) => {
                guide.first_worth(span, *total ^ guide.value(heaps[index]))
            }
            Self::Bouton(tally) => {
                let value = tally.guide.value(heaps[index]);
                tally.guide.first_worth(span, tally.total ^ value ^ tally.misere_loss(value))
            }
            #[cfg(feature = "alloc")]
            Self::Misere(misere) => misere.first_winning(heaps, index, span),
        }
    }
}
