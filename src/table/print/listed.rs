//! Stored entries in words.
//!
//! The condition for losing takes one of three forms:
//!
//! | Table | The player to move loses exactly when … |
//! |---|---|
//! | The losing heaps come to an end | `n is 0, 2, 5 or 7` |
//! | A plain one that repeats | `n mod 3 is 0, except that heap 1 loses and heap 3 wins` |
//! | One in segments | `r is from 0 to 999999998 and r mod 3 is 0; where r is n mod 1000000000` |

use core::fmt::{self, Formatter};

use crate::table::iter::LosingHeaps;
use crate::table::{Period, Segment, Table, Tail};

/// The most heaps, residues or segments in a list before it is cut short.
const LIST_LENGTH: usize = 12;
/// The same for values, which are short and are wanted whole.
const ROW_LENGTH: u64 = 72;

/// Ends the sentence "the player to move loses exactly when …". Some heap does.
pub(super) fn write_condition(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    let last = table.last_stored().min(table.last());
    // The period, if it brings a losing heap back.
    let period = table.period().filter(|p| table.stored_zeros(p.preperiod(), p.last()) > 0);
    if table.has_segments() {
        // Segments are worth naming only if they say in a few words what a list would in many.
        let long_segment = |s: Segment| table.stored_zeros(s.first, s.last) > LIST_LENGTH as u64;
        if period.is_some() || table.segments().any(|s| s.repeats() && long_segment(s)) {
            return write_by_segment(table, period, f);
        }
    } else if let Some(period) = period.and_then(|_| table.outcome_period()) {
        return write_by_residue(table, period, f);
    }
    f.write_str("n is ")?;
    write_list(&mut LosingHeaps::new(table, 0, last), "or", f)
}

/// The residues that lose, and the heaps of the preperiod that go against theirs.
fn write_by_residue(table: &Table, period: Period, f: &mut Formatter<'_>) -> fmt::Result {
    let (length, loses) = (period.length(), |heap| table.entry(heap) == 0);
    let residue_loses = |heap| loses(first_with_residue(period.preperiod(), length, heap));
    let exceptions = |losing: bool| {
        (0..period.preperiod()).filter(move |&n| loses(n) == losing && residue_loses(n) != losing)
    };
    if length == 1 {
        f.write_str("n is not ")?;
        return write_list(&mut exceptions(false), "or", f);
    }
    write!(f, "n mod {length} is ")?;
    write_losing_residues(table, period.preperiod(), length, f)?;
    let mut lead = ", except that";
    for (losing, verb) in [(true, "lose"), (false, "win")] {
        let mut heaps = exceptions(losing);
        let (noun, ending) = match (heaps.next(), heaps.next()) {
            (None, _) => continue,
            (Some(_), None) => ("heap", "s"),
            (Some(_), Some(_)) => ("heaps", ""),
        };
        write!(f, "{lead} {noun} ")?;
        write_list(&mut exceptions(losing), "and", f)?;
        write!(f, " {verb}{ending}")?;
        lead = " and";
    }
    Ok(())
}

/// A clause for each segment that has a losing heap. With a period, they speak of the folded heap r.
fn write_by_segment(table: &Table, period: Option<Period>, f: &mut Formatter<'_>) -> fmt::Result {
    let name = if period.is_some() { 'r' } else { 'n' };
    let most = most_items(f);
    let mut losing = table.segments().filter(|s| table.stored_zeros(s.first, s.last) > 0);
    write_segments(&mut losing, most, "; or ", f, &|segment, f| {
        let Segment { first, last, cycle } = segment;
        if !segment.repeats() {
            write!(f, "{name} is ")?;
            return write_list(
                &mut LosingHeaps::new(table, first, last.min(table.last())),
                "or",
                f,
            );
        }
        write!(f, "{name} is from {first} to {last}")?;
        if cycle > 1 {
            write!(f, " and {name} mod {cycle} is ")?;
            write_losing_residues(table, first, cycle, f)?;
        }
        Ok(())
    })?;
    match period.map(|period| (period.preperiod(), period.length())) {
        None => Ok(()),
        Some((0, length)) => write!(f, "; where r is n mod {length}"),
        Some((q, length)) => {
            write!(f, "; where r is n below {q}, and {q} + (n - {q}) mod {length} from there")
        }
    }
}

/// The residues mod `length` of the losing heaps among the `length` heaps from `first` on.
fn write_losing_residues(table: &Table, first: u64, length: u64, f: &mut Formatter) -> fmt::Result {
    let loses = |&residue: &u64| table.entry(first_with_residue(first, length, residue)) == 0;
    write_list(&mut (0..length).filter(loses), "or", f)
}

/// Says what each heap is worth.
pub(super) fn write_values(table: &Table, f: &mut Formatter<'_>) -> fmt::Result {
    if let Some(period) = table.period().filter(|_| !table.has_segments()) {
        if period.preperiod() > 0 {
            write_values_by_heap(table, 0, period.preperiod() - 1, f)?;
            f.write_str("; from then on, ")?;
        }
        return write_values_by_residue(table, period.preperiod(), period.length(), f);
    }
    write_segments(&mut table.segments(), LIST_LENGTH, "; ", f, &|segment, f| {
        let Segment { first, last, cycle } = segment;
        if !segment.repeats() {
            write_values_by_heap(table, first, last, f)
        } else if cycle == 1 {
            write!(f, "heaps {first} to {last} are worth {}", table.entry(first))
        } else {
            write!(f, "from heap {first} to {last}, ")?;
            write_values_by_residue(table, first, cycle, f)
        }
    })?;
    match table.tail {
        Tail::Unknown => Ok(()),
        Tail::Repeats(period) => {
            write!(f, "; from then on, heap n is worth what heap n - {} is", period.length())
        }
        Tail::Grows(growth) => {
            let (more, length) = (growth.saltus(), growth.length());
            write!(f, "; from then on, heap n is worth {more} more than heap n - {length}")
        }
    }
}

fn write_values_by_heap(table: &Table, first: u64, last: u64, f: &mut Formatter) -> fmt::Result {
    write!(f, "the values of heaps {first} to {last} are")?;
    write_row(&|index| table.entry(first + index), last - first, f)
}

/// The values of the `length` heaps from `first` on, in the order of their residues.
fn write_values_by_residue(
    table: &Table,
    first: u64,
    length: u64,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    write!(f, "the values for n mod {length} = 0, 1, … are")?;
    write_row(&|residue| table.entry(first_with_residue(first, length, residue)), length - 1, f)
}

/// The first heap from `first` on that equals `heap` mod `length`. The length is that of entries in
/// memory, so twice it does not overflow.
fn first_with_residue(first: u64, length: u64, heap: u64) -> u64 {
    first + (heap % length + length - first % length) % length
}

/// ` 0 1 0 2`, or ` 0 1 … 2 and 40 more`: the values with the indices `0..=last`.
fn write_row(value: &dyn Fn(u64) -> u64, last: u64, f: &mut Formatter<'_>) -> fmt::Result {
    for index in 0..=last.min(ROW_LENGTH - 1) {
        write!(f, " {}", value(index))?;
    }
    match last.saturating_sub(ROW_LENGTH - 1) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}

/// What `write` says of each of the first `most` segments, and how many more there are.
fn write_segments(
    segments: &mut dyn Iterator<Item = Segment>,
    most: usize,
    between: &str,
    f: &mut Formatter<'_>,
    write: &dyn Fn(Segment, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    for index in 0..most {
        let Some(segment) = segments.next() else { break };
        f.write_str(if index == 0 { "" } else { between })?;
        write(segment, f)?;
    }
    match segments.count() {
        0 => Ok(()),
        more => write!(f, "{between}… ({more} more)"),
    }
}

/// How many items of a list are printed: a few under `{}`, all under `{:#}`, and 30 under `{:#.30}`.
fn most_items(f: &Formatter<'_>) -> usize {
    if f.alternate() { f.precision().map_or(usize::MAX, |most| most.max(1)) } else { LIST_LENGTH }
}

/// `1, 2 or 3`. A long list ends as `1, 2, … (40 more)`.
fn write_list(
    items: &mut dyn Iterator<Item = u64>,
    conjunction: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let (mut next, mut written) = (items.next(), 0u64);
    while let Some(item) = next {
        if written == most_items(f) as u64 {
            return write!(f, ", … ({} more)", items.fold(1u64, |more, _| more + 1));
        }
        next = items.next();
        match (written, next) {
            (0, _) => write!(f, "{item}")?,
            (_, Some(_)) => write!(f, ", {item}")?,
            (_, None) => write!(f, " {conjunction} {item}")?,
        }
        written += 1;
    }
    Ok(())
}
