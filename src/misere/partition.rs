//! Partition refinement: which elements of a monoid no sum tells apart.
//!
//! Two elements x and y are alike if xz and yz have the same outcome for every z. Read the monoid
//! as an automaton, whose states are the elements, whose input symbols are the generators, and
//! which accepts the elements that lose. Merging what is alike is then its minimisation, and this
//! is Moore's algorithm for it ("Gedanken-experiments on sequential machines", 1956): start with
//! two classes, and split a class while a generator sends its members into different classes.
//!
//! Moore goes round all the generators until none splits anything. Here each is taken once, until
//! it splits no more. That is enough since products commute: once a keeps to the classes, and b
//! then fails to part x from y, it also fails to part ax from ay.
//!
//! # Example
//!
//! Let a² = 1 and b³ = b, and let a and b² lose.
//!
//! | Split by | Classes |
//! |---|---|
//! | outcome | {a, b²} {1, ab², b, ab} |
//! | a, which makes 1 and ab² lose | {a, b²} {1, ab²} {b, ab} |
//! | b, which makes b lose, but not ab | {a, b²} {1, ab²} {b} {ab} |
//! | b again | {a} {b²} {1} {ab²} {b} {ab} |
//!
//! So no two of these are alike.
//!
//! # Cost
//!
//! A pass takes O(n) for n elements. There is one for each generator, and one more for each time
//! that the number of classes grows: at worst n, but mostly a few.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::error::Result;
use crate::limits::Meter;

/// The class of each element. Classes are numbered in the order of their first members.
///
/// `times(x, generator)` is the number of the product of element x with one of `generators`, of
/// which there is at least one. It leaves its working memory charged, for the caller to give back.
pub(super) fn classes(
    losing: &[bool],
    generators: &[usize],
    times: impl Fn(usize, usize) -> usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>> {
    debug_assert!(!generators.is_empty(), "it takes a pass to put the classes in order");
    let len = losing.len() as u64;
    let mut classes = meter.filled(len, 0)?;
    for (class, &loses) in classes.iter_mut().zip(losing) {
        *class = u32::from(loses);
    }
    let (mut products, mut finer) = (meter.filled(len, 0)?, meter.filled(len, 0)?);
    let mut numbers = HashMap::new();
    for &generator in generators {
        for (x, product) in products.iter_mut().enumerate() {
            meter.charge_steps(1)?;
            *product = times(x, generator) as u32;
        }
        // One pass. In `finer`, two elements share a class if they did, and so did their products.
        loop {
            let count = numbers.len();
            numbers.clear();
            for ((new, &class), &product) in finer.iter_mut().zip(&classes).zip(&products) {
                meter.charge_steps(3)?;
                let both = u64::from(class) << 32 | u64::from(classes[product as usize]);
                *new = numbers.get(&both).copied().unwrap_or(numbers.len() as u32);
                if *new as usize == numbers.len() {
                    meter.make_room_in_map(&mut numbers)?;
                    numbers.insert(both, *new);
                }
            }
            core::mem::swap(&mut classes, &mut finer);
            if numbers.len() == count {
                break;
            }
        }
    }
    Ok(classes)
}
