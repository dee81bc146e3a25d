//! The proof that a quotient is right. It trusts nothing of how the quotient was found.
//!
//! Call a position *marked* if the product of its heaps' elements is a losing element. Every game
//! ends, so by induction the marked positions are the ones that lose if:
//!
//! 1. no position without a move is marked;
//! 2. no move leads from a marked position to a marked one;
//! 3. every unmarked position that has a move has one to a marked position.
//!
//! These are the conditions of Thane Plambeck and Aaron Siegel ("Misère quotients for impartial
//! games", 2008). There are endlessly many positions, but each condition comes down to pairs of
//! elements: that of a part of the position, and its *context*, the product of all the other heaps.
//! A move in the part is a *winning move* in that context if it leaves the whole marked.
//!
//! With n elements, of which g are those of heaps, a heap costs its options and O(n) for each
//! element among them. The sums cost O(gn²) for each round in which something new is found.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::monoid::{Element, Monoid, QuotientTable};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::rule::Rule;

pub(super) const REJECTED: Error = Error::unsupported(
    "a misère quotient failed its check: does the rule always list the same moves?",
);

const ONE: Element = Element::IDENTITY;

/// Proves that `table` is the quotient of the heaps that it lists and, with a period, of all.
pub(super) fn check(rule: &Rule, table: &QuotientTable, meter: &mut Meter<'_>) -> Result<()> {
    meter.scratch(|meter| {
        check_monoid(table, meter)?;
        check_period(rule, table, meter)?;
        let marked = marked_products(&table.monoid, meter)?;
        let no_win = check_heaps(rule, table, &marked, meter)?;
        check_sums(&table.monoid, no_win, meter)
    })
}

/// The table is a commutative monoid, and each element is a product of heaps.
pub(super) fn check_monoid(table: &QuotientTable, meter: &mut Meter<'_>) -> Result<()> {
    let (monoid, order) = (&table.monoid, table.monoid.order());
    require((1..=Monoid::MAX_ORDER).contains(&order) && monoid.products.len() == order * order)?;
    for part in monoid.products.chunks(order).chain(table.heaps.chunks(order)) {
        meter.charge_steps(order as u64)?;
        require(part.iter().all(|element| element.index() < order))?;
    }
    // Light's associativity test: if (xa)y = x(ay) for all x and y, and the same for b, then it
    // holds for ab. So it need not be tried for a product of earlier elements.
    let mut is_product = vec![false; order];
    for a in monoid.elements() {
        meter.charge_steps(order as u64)?;
        require(monoid.product(ONE, a) == a)?;
        require(monoid.elements().all(|b| monoid.product(a, b) == monoid.product(b, a)))?;
        if a != ONE && !is_product[a.index()] {
            meter.charge_steps(table.heaps.len() as u64)?;
            require(table.heaps.contains(&a))?;
            for x in monoid.elements() {
                meter.charge_steps(order as u64)?;
                let x_ay = monoid.row(a).iter().map(|&ay| monoid.product(x, ay));
                require(x_ay.eq(monoid.row(monoid.product(x, a)).iter().copied()))?;
            }
        }
        monoid.row(a)[..=a.index()].iter().for_each(|ab| is_product[ab.index()] = true);
    }
    Ok(())
}

/// The theorem of Guy and Smith. With q ≥ 1, and no move taking more than k stones, a heap from
/// 2q + 2p + k on has options of the same elements as the heap p before it. Given that heap's
/// element too, it passes the same checks.
fn check_period(rule: &Rule, table: &QuotientTable, meter: &mut Meter<'_>) -> Result<()> {
    let Some(period) = table.period else {
        return Ok(());
    };
    let (q, p, k) = (period.preperiod(), period.length(), rule.code_length().ok_or(REJECTED)?);
    let needed = 2 * (u128::from(q.max(1)) + u128::from(p)) + u128::from(k);
    require(table.heaps.len() as u128 >= needed)?;
    let repeating = &table.heaps[q as usize..];
    meter.charge_steps(repeating.len() as u64)?;
    require(repeating.iter().zip(&repeating[p as usize..]).all(|(a, b)| a == b))
}

/// `marked[x][z]`: whether xz is losing. No two rows are equal, so no smaller monoid would do.
fn marked_products(monoid: &Monoid, meter: &mut Meter<'_>) -> Result<Vec<Vec<bool>>> {
    let mut marked = square(monoid.order(), meter)?;
    for x in monoid.elements() {
        meter.charge_steps(2 * monoid.order() as u64)?;
        for (mark, &xz) in marked[x.index()].iter_mut().zip(monoid.row(x)) {
            *mark = monoid.is_losing(xz);
        }
        require(!marked[..x.index()].contains(&marked[x.index()]))?;
    }
    Ok(marked)
}

/// Conditions 1 and 2. Returns `no_win[x][z]`: whether some heap of element x has moves, and yet no
/// winning move in context z.
fn check_heaps(
    rule: &Rule,
    table: &QuotientTable,
    marked: &[Vec<bool>],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<bool>>> {
    let (monoid, heaps, order) = (&table.monoid, &table.heaps[..], table.monoid.order());
    require(heaps.first() == Some(&ONE) && !monoid.is_losing(ONE))?;
    let mut no_win = square(order, meter)?;
    for (heap, x) in heaps.iter().enumerate() {
        let mut is_option = vec![false; order];
        rule.visit(heap as u64, meter, |rest, _| {
            let (a, b) = (heaps[rest.smaller() as usize], heaps[rest.larger() as usize]);
            is_option[monoid.product(a, b).index()] = true;
            Ok(Continue(()))
        })?;
        meter.charge_steps(order as u64)?;
        if !is_option.contains(&true) {
            // With this, every position without a move has element 1, which is not marked.
            require(*x == ONE)?;
            continue;
        }
        let mut has_win = vec![false; order];
        for option in (0..order).filter(|&option| is_option[option]) {
            meter.charge_steps(order.div_ceil(32) as u64)?;
            has_win.iter_mut().zip(&marked[option]).for_each(|(win, mark)| *win |= mark);
        }
        for z in 0..order {
            require(!(has_win[z] & marked[x.index()][z]))?;
            no_win[x.index()][z] |= !has_win[z];
        }
    }
    Ok(no_win)
}

/// Condition 3. It widens `no_win` from heaps to every sum of heaps that have moves: the sum of X
/// and Y has no winning move in context z when X has none in context yz, and Y none in xz.
fn check_sums(monoid: &Monoid, mut no_win: Vec<Vec<bool>>, meter: &mut Meter<'_>) -> Result<()> {
    let order = monoid.order();
    // Every sum is made by adding one heap at a time, so y need only go over these elements.
    let of_heaps = Vec::from_iter(monoid.elements().filter(|y| no_win[y.index()].contains(&true)));
    let mut is_done = vec![false; order];
    while let Some(x) = monoid.elements().find(|x| !is_done[x.index()]) {
        is_done[x.index()] = true;
        for &y in &of_heaps {
            meter.charge_steps(order as u64)?;
            let xy = monoid.product(x, y).index();
            let (of_x, of_y) = (no_win[x.index()].clone(), no_win[y.index()].clone());
            for (z, (xz, yz)) in monoid.row(x).iter().zip(monoid.row(y)).enumerate() {
                if of_x[yz.index()] && of_y[xz.index()] && !no_win[xy][z] {
                    (no_win[xy][z], is_done[xy]) = (true, false);
                }
            }
        }
    }
    // A whole position stands in context 1.
    require(monoid.elements().all(|x| monoid.is_losing(x) || !no_win[x.index()][ONE.index()]))
}

fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(REJECTED) }
}

/// `len` rows of `len` flags, all false.
fn square(len: usize, meter: &mut Meter<'_>) -> Result<Vec<Vec<bool>>> {
    (0..len).map(|_| meter.filled(len as u64, false)).collect()
}
