//! A solution as a rule in words.

use core::convert::Infallible;
use core::fmt::{self, Display, Formatter};

use super::store::Store;
use super::{Period, Table};

/// The most heaps or residues in a list before it is shortened.
const LIST: usize = 12;
/// The same for values, which are short and are wanted whole.
const ROW: usize = 72;

/// Says when the player to move loses.
pub(super) fn losing(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    let loses = |heap| table.entry(heap) == 0;
    if table.last < u64::MAX {
        write!(f, "for n up to {}, ", table.last)?;
    }
    f.write_str("the player to move loses exactly when n ")?;
    match (&table.store, table.cycle) {
        (&Store::Quotients { min }, cycle) => {
            if let Some(cycle) = cycle.filter(|cycle| cycle.preperiod() == 0) {
                write!(f, "mod {} ", cycle.length())?;
            }
            match min {
                1 => f.write_str("is 0"),
                _ => write!(f, "is below {min}"),
            }
        }
        #[cfg(feature = "alloc")]
        (_, None) => write!(f, "is {}", List((0..=table.last).filter(|&n| loses(n)), "or")),
        #[cfg_attr(not(feature = "alloc"), allow(unreachable_patterns))]
        (_, cycle) => cycle.map_or(Ok(()), |cycle| {
            let Ok(cycle) = cycle.minimise(|a, b| Ok::<_, Infallible>(loses(a) == loses(b)));
            periodic(cycle, loses, f)
        }),
    }
}

fn periodic(
    cycle: Period,
    loses: impl Fn(u64) -> bool + Copy,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let pattern_loses = move |heap| loses(in_cycle(cycle, heap));
    let residues = (0..cycle.length()).filter(|&residue| pattern_loses(residue));
    let early = |lost| {
        (0..cycle.preperiod()).filter(move |&n| loses(n) == lost && pattern_loses(n) != lost)
    };
    match (cycle.length(), residues.clone().next()) {
        (_, None) => return write!(f, "is {}", List(early(true), "or")),
        (1, _) => return write!(f, "is not {}", List(early(false), "or")),
        (length, _) => write!(f, "mod {length} is {}", List(residues, "or"))?,
    }
    let mut lead = ", except that";
    for (lost, verb) in [(true, "lose"), (false, "win")] {
        let heaps = List(early(lost), "and");
        match early(lost).take(2).count() {
            0 => continue,
            1 => write!(f, "{lead} heap {heaps} {verb}s")?,
            _ => write!(f, "{lead} heaps {heaps} {verb}")?,
        }
        lead = " and";
    }
    Ok(())
}

/// Says what each heap is worth.
pub(super) fn values(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    let row = |f: &mut Formatter<'_>, last: u64, heap: &dyn Fn(u64) -> u64| {
        let mut shown = (0..=last).take(ROW);
        shown.try_for_each(|n| write!(f, " {}", table.entry(heap(n))))?;
        match last.saturating_sub(ROW as u64 - 1) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    };
    match (&table.store, table.cycle) {
        (&Store::Quotients { min }, cycle) => {
            f.write_str("heap n has the value n")?;
            cycle.map_or(Ok(()), |cycle| write!(f, " mod {}", cycle.length()))?;
            match min {
                1 => Ok(()),
                _ => write!(f, ", divided by {min} and rounded down"),
            }
        }
        #[cfg_attr(not(feature = "alloc"), allow(unreachable_patterns))]
        (_, cycle) => {
            let early = cycle.map_or(Some(table.last), |c| c.preperiod().checked_sub(1));
            if let Some(last) = early {
                write!(f, "the values of heaps 0 to {last} are")?;
                row(f, last, &|n| n)?;
            }
            let Some(cycle) = cycle else { return Ok(()) };
            f.write_str(if early.is_some() { "; from then on, " } else { "" })?;
            write!(f, "the values for n mod {} = 0, 1, … are", cycle.length())?;
            row(f, cycle.length() - 1, &|n| in_cycle(cycle, n))
        }
    }
}

/// A heap of the repeating part with the same residue as `heap`.
fn in_cycle(cycle: Period, heap: u64) -> u64 {
    heap + cycle.preperiod().next_multiple_of(cycle.length())
}

/// `1, 2 or 3`, or `1, 2, … or 40 more`.
struct List<I>(I, &'static str);

impl<I: Iterator<Item = u64> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let List(items, conjunction) = self;
        let count = items.clone().fold(0u64, |count, _| count + 1);
        for (index, item) in (0..).zip(items.clone().take(LIST)) {
            match index {
                0 => write!(f, "{item}")?,
                _ if index + 1 == count => write!(f, " {conjunction} {item}")?,
                _ => write!(f, ", {item}")?,
            }
        }
        match count.saturating_sub(LIST as u64) {
            0 => Ok(()),
            more => write!(f, ", … ({more} more)"),
        }
    }
}
