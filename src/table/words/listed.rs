//! Stored entries in words.

use core::convert::Infallible;
use core::fmt::{self, Display, Formatter};

use crate::table::{Period, Segment, Table, Tail};

/// The most heaps, residues or segments in a list before it is shortened.
const LIST: usize = 12;
/// The same for values, which are short and are wanted whole.
const ROW: u64 = 72;

/// Ends the sentence "the player to move loses exactly when …".
pub(super) fn losing(table: &Table, tail: Tail, f: &mut Formatter<'_>) -> fmt::Result {
    let loses = |heap| table.entry(heap) == 0;
    match tail {
        _ if table.has_segments() => losing_by_segment(table, tail, f),
        Tail::Unknown | Tail::Grows(_) => {
            write!(f, "n is {}", List((0..=table.last_stored()).filter(|&n| loses(n)), "or"))
        }
        Tail::Repeats(cycle) => {
            let Ok(cycle) = cycle.minimise(|a, b| Ok::<_, Infallible>(loses(a) == loses(b)));
            periodic(cycle, loses, f)
        }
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
        (_, None) => return write!(f, "n is {}", List(early(true), "or")),
        (1, _) => return write!(f, "n is not {}", List(early(false), "or")),
        (length, _) => write!(f, "n mod {length} is {}", List(residues, "or"))?,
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

fn losing_by_segment(table: &Table, tail: Tail, f: &mut Formatter<'_>) -> fmt::Result {
    let name = if matches!(tail, Tail::Repeats(_)) { 'r' } else { 'n' };
    let loses = |heap| table.entry(heap) == 0;
    let with_losers = table.segments().filter(|s| table.losing(s.first, s.last) > 0);
    each_segment(with_losers, "; or ", f, |segment, f| {
        let Segment { first, last, cycle } = segment;
        if !segment.repeats() {
            return write!(f, "{name} is {}", List((first..=last).filter(|&n| loses(n)), "or"));
        }
        write!(f, "{name} is from {first} to {last}")?;
        let residues = (0..cycle).filter(|&residue| loses(in_segment(segment, residue)));
        match cycle {
            1 => Ok(()),
            _ => write!(f, " and {name} mod {cycle} is {}", List(residues, "or")),
        }
    })?;
    match tail {
        Tail::Repeats(period) => match (period.preperiod(), period.length()) {
            (0, length) => write!(f, "; where r is n mod {length}"),
            (q, length) => {
                write!(f, "; where r is n below {q}, and {q} + (n - {q}) mod {length} from there")
            }
        },
        Tail::Unknown | Tail::Grows(_) => Ok(()),
    }
}

pub(super) fn values(table: &Table, tail: Tail, f: &mut Formatter<'_>) -> fmt::Result {
    let heaps = |first: u64, last: u64, f: &mut Formatter<'_>| {
        write!(f, "the values of heaps {first} to {last} are")?;
        row((first..=last).map(|heap| table.entry(heap)), last - first, f)
    };
    match tail {
        Tail::Repeats(cycle) if !table.has_segments() => {
            if let Some(last) = cycle.preperiod().checked_sub(1) {
                heaps(0, last, f)?;
                f.write_str("; from then on, ")?;
            }
            write!(f, "the values for n mod {} = 0, 1, … are", cycle.length())?;
            let values = (0..cycle.length()).map(|n| table.entry(in_cycle(cycle, n)));
            return row(values, cycle.length() - 1, f);
        }
        _ => each_segment(table.segments(), "; ", f, |segment, f| {
            let Segment { first, last, cycle } = segment;
            if !segment.repeats() {
                return heaps(first, last, f);
            }
            if cycle == 1 {
                return write!(f, "heaps {first} to {last} are worth {}", table.entry(first));
            }
            write!(f, "from heap {first} to {last}, the values for n mod {cycle} = 0, 1, … are")?;
            row((0..cycle).map(|n| table.entry(in_segment(segment, n))), cycle - 1, f)
        })?,
    }
    match tail {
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

fn each_segment(
    mut segments: impl Iterator<Item = Segment>,
    between: &str,
    f: &mut Formatter<'_>,
    say: impl Fn(Segment, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    for (index, segment) in segments.by_ref().take(LIST).enumerate() {
        f.write_str(if index == 0 { "" } else { between })?;
        say(segment, f)?;
    }
    match segments.count() {
        0 => Ok(()),
        more => write!(f, "{between}… ({more} more)"),
    }
}

/// Writes the first of some values, whose last has the index `last`.
fn row(values: impl Iterator<Item = u64>, last: u64, f: &mut Formatter<'_>) -> fmt::Result {
    values.take(ROW as usize).try_for_each(|value| write!(f, " {value}"))?;
    match last.saturating_sub(ROW - 1) {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}

/// A heap of the repeating part with the same residue as `heap`.
fn in_cycle(cycle: Period, heap: u64) -> u64 {
    heap + cycle.preperiod().next_multiple_of(cycle.length())
}

/// The first heap of a segment with this residue.
fn in_segment(Segment { first, cycle, .. }: Segment, residue: u64) -> u64 {
    first + (residue + cycle - first % cycle) % cycle
}

/// `1, 2 or 3`, or `1, 2, … (40 more)`.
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
