//! Stored entries in words.
//!
//! The condition for losing takes one of three forms:
//!
//! | Table | The player to move loses exactly when … |
//! |---|---|
//! | The losing heaps come to an end | `n is 0, 2, 5 or 7` |
//! | A plain one that repeats | `n mod 3 is 0, except that heap 1 loses and heap 3 wins` |
//! | One in segments | `r is from 0 to 999999998 and r mod 3 is 0; where r is n mod 1000000000` |

use core::fmt::{self, Formatter, Write};

use crate::table::iter::LosingHeaps;
use crate::table::{Period, Segment, Table, Tail};

/// The most heaps, residues or segments in a list before it is cut short.
const LIST_LENGTH: usize = 12;
/// The same for values, which are short and are wanted whole.
const ROW_LENGTH: u64 = 72;

/// Ends the sentence "the player to move loses exactly when …". Some heap does. A list has
/// `most` items.
pub(super) fn write_condition(table: &Table, most: usize, f: &mut dyn Write) -> fmt::Result {
    let last = table.last_stored().min(table.last());
    // The period, if it brings a losing heap back.
    let period = table.cycle().filter(|p| table.stored_zeros(p.preperiod(), p.last()) > 0);
    if table.has_segments() {
        // Segments are worth naming only if they say in a few words what a list would in many.
        let long_segment = |s: Segment| table.stored_zeros(s.first, s.last) > LIST_LENGTH as u64;
        if period.is_some() || table.segments().any(|s| s.repeats() && long_segment(s)) {
            return write_by_segment(table, period, most, f);
        }
    } else if let Some(period) = period.and_then(|_| table.outcome_period()) {
        return write_by_residue(table, period, most, f);
    }
    f.write_str("n is ")?;
    write_losing_heaps(table, 0, last, most, f)
}

#[inline(never)]
fn write_losing_heaps(
    table: &Table,
    first: u64,
    last: u64,
    most: usize,
    f: &mut dyn Write,
) -> fmt::Result {
    let mut heaps = LosingHeaps::new(table, first, last);
    write_list(&mut || heaps.next(), "or", most, f)
}

/// The first number from `from` on, and below `end`, that passes `test`.
#[inline(never)]
fn find(mut from: u64, end: u64, test: &dyn Fn(u64) -> bool) -> Option<u64> {
    while from < end && !test(from) {
        from += 1;
    }
    (from < end).then_some(from)
}

/// Lists the numbers below `end` that pass `test`.
#[inline(never)]
fn write_those(
    end: u64,
    test: &dyn Fn(u64) -> bool,
    conjunction: &str,
    most: usize,
    f: &mut dyn Write,
) -> fmt::Result {
    let mut from = 0;
    let mut next = || {
        let found = find(from, end, test)?;
        from = found + 1;
        Some(found)
    };
    write_list(&mut next, conjunction, most, f)
}

/// The residues that lose, and the heaps of the preperiod that go against theirs.
#[inline(never)]
fn write_by_residue(table: &Table, period: Period, most: usize, f: &mut dyn Write) -> fmt::Result {
    let (length, loses) = (period.length(), |heap| table.entry(heap) == 0);
    let residue_loses = |heap| loses(first_with_residue(period.preperiod(), length, heap));
    let end = period.preperiod();
    let exception = |losing| move |heap| loses(heap) == losing && residue_loses(heap) != losing;
    if length == 1 {
        f.write_str("n is not ")?;
        return write_those(end, &exception(false), "or", most, f);
    }
    write!(f, "n mod {length} is ")?;
    write_losing_residues(table, period.preperiod(), length, most, f)?;
    let mut lead = ", except that";
    for &(losing, verb) in &[(true, "lose"), (false, "win")] {
        let is_exception = &exception(losing);
        let Some(first) = find(0, end, is_exception) else { continue };
        let is_alone = find(first + 1, end, is_exception).is_none();
        let (noun, ending) = if is_alone { ("heap", "s") } else { ("heaps", "") };
        write!(f, "{lead} {noun} ")?;
        write_those(end, is_exception, "and", most, f)?;
        write!(f, " {verb}{ending}")?;
        lead = " and";
    }
    Ok(())
}

/// A clause for each segment that has a losing heap. With a period, they speak of the folded heap r.
#[inline(never)]
fn write_by_segment(
    table: &Table,
    period: Option<Period>,
    most: usize,
    f: &mut dyn Write,
) -> fmt::Result {
    let name = if period.is_some() { 'r' } else { 'n' };
    let has_loss = |segment: Segment| table.stored_zeros(segment.first, segment.last) > 0;
    write_segments(table, &has_loss, most, "; or ", f, &|segment, f| {
        let Segment { first, last, cycle } = segment;
        if !segment.repeats() {
            write!(f, "{name} is ")?;
            return write_losing_heaps(table, first, last.min(table.last()), most, f);
        }
        write!(f, "{name} is from {first} to {last}")?;
        if cycle > 1 {
            write!(f, " and {name} mod {cycle} is ")?;
            write_losing_residues(table, first, cycle, most, f)?;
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
#[inline(never)]
fn write_losing_residues(
    table: &Table,
    first: u64,
    length: u64,
    most: usize,
    f: &mut dyn Write,
) -> fmt::Result {
    let loses = |residue| table.entry(first_with_residue(first, length, residue)) == 0;
    write_those(length, &loses, "or", most, f)
}

/// Says what each heap is worth.
pub(super) fn write_values(table: &Table, f: &mut dyn Write) -> fmt::Result {
    if let Some(period) = table.cycle().filter(|_| !table.has_segments()) {
        if period.preperiod() > 0 {
            write_values_by_heap(table, 0, period.preperiod() - 1, f)?;
            f.write_str("; from then on, ")?;
        }
        return write_values_by_residue(table, period.preperiod(), period.length(), f);
    }
    write_segments(table, &|_| true, LIST_LENGTH, "; ", f, &|segment, f| {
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

#[inline(never)]
fn write_values_by_heap(table: &Table, first: u64, last: u64, f: &mut dyn Write) -> fmt::Result {
    write!(f, "the values of heaps {first} to {last} are")?;
    write_row(&|index| table.entry(first + index), last - first, f)
}

/// The values of the `length` heaps from `first` on, in the order of their residues.
#[inline(never)]
fn write_values_by_residue(
    table: &Table,
    first: u64,
    length: u64,
    f: &mut dyn Write,
) -> fmt::Result {
    write!(f, "the values for n mod {length} = 0, 1, … are")?;
    write_row(&|residue| table.entry(first_with_residue(first, length, residue)), length - 1, f)
}

/// The first heap from `first` on that equals `heap` mod `length`. The length is that of entries in
/// memory, so twice it does not overflow.
#[inline(never)]
fn first_with_residue(first: u64, length: u64, heap: u64) -> u64 {
    first + (heap % length + length - first % length) % length
}

/// ` 0 1 0 2`, or ` 0 1 … 2 and 40 more`: the values with the indices `0..=last`.
#[inline(never)]
fn write_row(value: &dyn Fn(u64) -> u64, last: u64, f: &mut dyn Write) -> fmt::Result {
    for index in 0..last.min(ROW_LENGTH - 1) + 1 {
        write!(f, " {}", value(index))?;
    }
    match last.saturating_sub(ROW_LENGTH - 1) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}

/// What `write` says of each of the first `most` wanted segments, and how many more there are.
#[inline(never)]
fn write_segments(
    table: &Table,
    is_wanted: &dyn Fn(Segment) -> bool,
    most: usize,
    between: &str,
    f: &mut dyn Write,
    write: &dyn Fn(Segment, &mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let mut count = 0;
    for segment in table.segments() {
        if is_wanted(segment) {
            if count < most {
                f.write_str(if count == 0 { "" } else { between })?;
                write(segment, f)?;
            }
            count += 1;
        }
    }
    match count.saturating_sub(most) {
        0 => Ok(()),
        more => write!(f, "{between}… ({more} more)"),
    }
}

/// How many items of a list are printed: a few under `{}`, all under `{:#}`, and 30 under `{:#.30}`.
pub(super) fn most_items(f: &Formatter<'_>) -> usize {
    if f.alternate() { f.precision().map_or(usize::MAX, |most| most.max(1)) } else { LIST_LENGTH }
}

/// `1, 2 or 3`. A long list ends as `1, 2, … (40 more)`.
#[inline(never)]
fn write_list(
    next_item: &mut dyn FnMut() -> Option<u64>,
    conjunction: &str,
    most: usize,
    f: &mut dyn Write,
) -> fmt::Result {
    let (mut next, mut written) = (next_item(), 0u64);
    while let Some(item) = next {
        if written == most as u64 {
            let mut more = 1u64;
            while next_item().is_some() {
                more += 1;
            }
            return write!(f, ", … ({more} more)");
        }
        next = next_item();
        match (written, next) {
            (0, _) => {}
            (_, Some(_)) => f.write_str(", ")?,
            (_, None) => write!(f, " {conjunction} ")?,
        }
        write!(f, "{item}")?;
        written += 1;
    }
    Ok(())
}
