//! A table as text: the sentence that says who loses, the line of values, and the grid in which a
//! person spots the pattern.
//!
//! ```text
//! the player to move loses exactly when n mod 4 is 0
//! heap n has the value n mod 4
//!
//! heap   0 1 2 3 4 5
//! result L W W W L W
//! value  0 1 2 3 0 1
//! ```
//!
//! The words for a range of moves are here, and those for stored entries are in `listed`.

#[cfg(feature = "alloc")]
mod listed;

use core::fmt::{self, Display, Formatter};
use core::ops::{RangeBounds, RangeInclusive};

use super::{Body, Table, TableKind};
use crate::error::{Error, Result};

/// Says when the player to move loses. Long lists are cut short, but not under `{:#}`.
pub(crate) fn write_sentence(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    let last = table.last();
    if last < u64::MAX {
        write!(f, "for n up to {last}, ")?;
        match table.losing(0, last) {
            0 => return f.write_str("every heap wins"),
            losing if losing > last => return f.write_str("every heap loses"),
            _ => {}
        }
    }
    f.write_str("the player to move loses exactly when ")?;
    match table.body {
        Body::Formula(range) => {
            f.write_str("n ")?;
            range.period().map_or(Ok(()), |period| write!(f, "mod {period} "))?;
            // As many heaps in a row lose as the least move, from the start of the body on.
            let first = table.shift;
            match (first, first.saturating_add(range.min() - 1)) {
                (first, last) if first == last => write!(f, "is {first}"),
                (0, _) => write!(f, "is below {}", range.min()),
                (first, last) if first + 1 == last => write!(f, "is {first} or {last}"),
                (first, last) => write!(f, "is from {first} to {last}"),
            }
        }
        #[cfg(feature = "alloc")]
        Body::Listed(_) => listed::write_condition(table, f),
    }
}

/// Says what each heap is worth.
pub(super) fn write_values(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    debug_assert_eq!(table.kind, TableKind::Values);
    match table.body {
        _ if table.last() == 0 => f.write_str("heap 0 has the value 0"),
        Body::Formula(range) => {
            f.write_str("heap n has the value n")?;
            range.period().map_or(Ok(()), |period| write!(f, " mod {period}"))?;
            match range.min() {
                1 => Ok(()),
                min => write!(f, ", divided by {min} and rounded down"),
            }
        }
        #[cfg(feature = "alloc")]
        Body::Listed(_) => listed::write_values(table, f),
    }
}

/// Some heaps of a table, to print in bands of a line's width.
pub(super) struct Grid<'a> {
    table: &'a Table,
    heaps: Option<RangeInclusive<u64>>,
}

impl<'a> Grid<'a> {
    const MOST_HEAPS: u64 = 100_000;
    /// The columns of text that the heaps of one band may fill.
    const WIDTH: u64 = 72;

    pub(super) fn new(table: &'a Table, heaps: impl RangeBounds<u64>) -> Result<Self> {
        let heaps = table.select(heaps.start_bound(), heaps.end_bound())?;
        if heaps.as_ref().is_some_and(|heaps| heaps.end() - heaps.start() >= Self::MOST_HEAPS) {
            return Err(Error::unsupported("a printed table shows at most 100000 heaps"));
        }
        Ok(Self { table, heaps })
    }
}

impl Display for Grid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(heaps) = &self.heaps else { return Ok(()) };
        let (table, mut first, last) = (self.table, *heaps.start(), *heaps.end());
        let widest = heaps.clone().fold(last.max(1), |widest, heap| widest.max(table.entry(heap)));
        // A space, and the digits.
        let width = widest.ilog10() as usize + 2;
        let rows: &[&str] = match table.kind {
            TableKind::Outcomes => &["heap  ", "\nresult"],
            TableKind::Values => &["heap  ", "\nresult", "\nvalue "],
        };
        loop {
            let end = last.min(first.saturating_add(Self::WIDTH / width as u64 - 1));
            for (row, label) in rows.iter().enumerate() {
                f.write_str(label)?;
                for heap in first..=end {
                    let entry = table.entry(heap);
                    let cells: [&dyn Display; 3] =
                        [&heap, if entry == 0 { &'L' } else { &'W' }, &entry];
                    write!(f, "{:>width$}", cells[row])?;
                }
            }
            if end == last {
                return Ok(());
            }
            f.write_str("\n\n")?;
            first = end + 1;
        }
    }
}
