//! The proof that a quotient is right. It trusts nothing of how the quotient was found.
//!
//! Call a position *marked* if the product of its heaps' elements is a losing element. Every game
//! ends, so by induction the marked positions are the ones that lose if:
//!
//! 1. no position without a move is marked;
//! 2. no move leads from a marked position to a marked one;
//! 3. every unmarked position that has a move has one to a marked position.

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::misere::monoid::{Monoid, QuotientTable};
use crate::misere::quotient::Element;
use crate::rule::Rule;

pub(super) const REJECTED: Error = Error::unsupported(
    "a misère quotient failed its check: does the rule always list the same moves?",
);

const ONE: Element = Element::IDENTITY;

/// Proves that `table` is the quotient of the heaps that it lists and, with a period, of all.
pub(super) fn check(rule: &Rule, table: &QuotientTable, meter: &mut Meter<'_>) -> Result<()> {
    meter.scope(&mut (), |(), meter| {
        check_monoid(table, meter)?;
        check_period(rule, table, meter)?;
        let marked = marked_products(&table.monoid, meter)?;
        let stuck = check_heaps(rule, table, &marked, meter)?;
        check_sums(&table.monoid, stuck, meter)
    })
}

/// The table is a commutative monoid, and each element is a product of heaps.
fn check_monoid(table: &QuotientTable, meter: &mut Meter<'_>) -> Result<()> {
    let (monoid, order) = (&table.monoid, table.monoid.order());
    require((1..=Monoid::MAX_ORDER).contains(&order) && monoid.products.len() == order * order)?;
    for part in monoid.products.chunks(order).chain(table.heaps.chunks(order)) {
        meter.charge_steps(order as u64)?;
        require(part.iter().all(|element| element.index() < order))?;
    }
    // Light's test: if (xa)y = x(ay) for all x and y, and the same for b, then it holds for ab.
    let mut is_product = flags(order, meter)?;
    for a in monoid.elements() {
        meter.charge_steps(2 * order as u64)?;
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
        meter.charge_steps(4 * monoid.order() as u64)?;
        for (mark, &xz) in marked[x.index()].iter_mut().zip(monoid.row(x)) {
            *mark = monoid.is_losing(xz);
        }
        require(!marked[..x.index()].contains(&marked[x.index()]))?;
    }
    Ok(marked)
}

/// Conditions 1 and 2. Returns `stuck[x][z]`: whether some heap of element x has moves, and yet
/// none that leaves a marked position when the other heaps have the product z.
fn check_heaps(
    rule: &Rule,
    table: &QuotientTable,
    marked: &[Vec<bool>],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<bool>>> {
    let (monoid, heaps, order) = (&table.monoid, &table.heaps[..], table.monoid.order());
    require(heaps.first() == Some(&ONE) && !monoid.is_losing(ONE))?;
    let mut stuck = square(order, meter)?;
    let (mut is_option, mut escapes) = (flags(order, meter)?, flags(order, meter)?);
    for (heap, x) in heaps.iter().enumerate() {
        is_option.fill(false);
        rule.visit_all(heap as u64, &mut |rest| {
            let (a, b) = (heaps[rest.smaller() as usize], heaps[rest.larger() as usize]);
            is_option[monoid.product(a, b).index()] = true;
            meter.charge_steps(1)
        })?;
        meter.poll()?;
        meter.charge_steps(2 * order as u64)?;
        if !is_option.contains(&true) {
            require(*x == ONE)?;
            continue;
        }
        escapes.fill(false);
        for option in (0..order).filter(|&option| is_option[option]) {
            meter.charge_steps(order.div_ceil(32) as u64)?;
            escapes.iter_mut().zip(&marked[option]).for_each(|(escape, mark)| *escape |= mark);
        }
        for z in 0..order {
            require(!(escapes[z] & marked[x.index()][z]))?;
            stuck[x.index()][z] |= !escapes[z];
        }
    }
    Ok(stuck)
}

/// Condition 3. It widens `stuck` from heaps to every sum of heaps that have moves: the sum of X
/// and Y is stuck beside z when X is stuck beside yz, and Y beside xz.
fn check_sums(monoid: &Monoid, mut stuck: Vec<Vec<bool>>, meter: &mut Meter<'_>) -> Result<()> {
    let order = monoid.order();
    let mut of_heaps = Vec::new();
    for y in monoid.elements() {
        meter.charge_steps(order as u64)?;
        if stuck[y.index()].contains(&true) {
            meter.push(&mut of_heaps, y)?;
        }
    }
    let mut is_done = flags(order, meter)?;
    while let Some(x) = monoid.elements().find(|x| !is_done[x.index()]) {
        is_done[x.index()] = true;
        for &y in &of_heaps {
            meter.charge_steps(order as u64)?;
            let xy = monoid.product(x, y).index();
            for (z, (xz, yz)) in monoid.row(x).iter().zip(monoid.row(y)).enumerate() {
                if stuck[x.index()][yz.index()] & stuck[y.index()][xz.index()] & !stuck[xy][z] {
                    (stuck[xy][z], is_done[xy]) = (true, false);
                }
            }
        }
    }
    require(monoid.elements().all(|x| monoid.is_losing(x) || !stuck[x.index()][ONE.index()]))
}

fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(REJECTED) }
}

fn flags(len: usize, meter: &mut Meter<'_>) -> Result<Vec<bool>> {
    let mut flags = Vec::new();
    meter.pad(&mut flags, len as u64, false)?;
    Ok(flags)
}

fn square(len: usize, meter: &mut Meter<'_>) -> Result<Vec<Vec<bool>>> {
    let mut rows = Vec::new();
    for _ in 0..len {
        let row = flags(len, meter)?;
        meter.push(&mut rows, row)?;
    }
    Ok(rows)
}
