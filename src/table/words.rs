//! A pattern as a rule in words.

#[cfg(feature = "alloc")]
mod listed;

use core::fmt::{self, Formatter};

use super::{Outline, Table};

/// Says when the player to move loses.
pub(super) fn losing(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    let last = table.last();
    if last < u64::MAX {
        write!(f, "for n up to {last}, ")?;
        if table.losing(0, last) > last {
            return f.write_str("every heap loses");
        }
    }
    f.write_str("the player to move loses exactly when ")?;
    match table.outline() {
        Outline::Range(range) => {
            f.write_str("n ")?;
            range.period().map_or(Ok(()), |period| write!(f, "mod {period} "))?;
            match range.min() {
                1 => f.write_str("is 0"),
                min => write!(f, "is below {min}"),
            }
        }
        #[cfg(feature = "alloc")]
        Outline::Listed { tail } => listed::losing(table, tail, f),
    }
}

/// Says what each heap is worth.
pub(super) fn values(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    match table.outline() {
        _ if table.last() == 0 => f.write_str("heap 0 has the value 0"),
        Outline::Range(range) => {
            f.write_str("heap n has the value n")?;
            range.period().map_or(Ok(()), |period| write!(f, " mod {period}"))?;
            match range.min() {
                1 => Ok(()),
                min => write!(f, ", divided by {min} and rounded down"),
            }
        }
        #[cfg(feature = "alloc")]
        Outline::Listed { tail } => listed::values(table, tail, f),
    }
}
