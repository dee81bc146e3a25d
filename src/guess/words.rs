//! A guess as a rule in words.
//!
//! ```text
//! unproved, fits 2000 heaps (0 to 1999): from heap 1 on, the values repeat with period 4 and grow
//! by 4 each time; heap 0 is 0; heaps 1 to 4 are 1 2 4 3
//! ```
//!
//! The [`Summary`] is the part before the first semicolon. The lists of entries follow it.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Debug, Display, Formatter};

use super::Guess;
use super::sample::EntryKind;
use super::shape::{Clause, Linear, Periodic, Shape};

/// The most numbers in a list before it is shortened.
const MOST_LISTED: usize = 72;
/// The fewest entries that are said as a run, which breaks the list that they stand in.
const LONG_RUN: usize = 10;

/// That a guess is unproved, what it fits, and its rule without the lists of entries.
pub(crate) struct Summary<'g>(pub(crate) &'g Guess);

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Guess { fit, last, kind } = self.0;
        write!(f, "unproved, fits {} heaps ({} to {last}): ", last - fit.first + 1, fit.first)?;
        if *kind == EntryKind::MisereOutcome {
            f.write_str("in misère play, ")?;
        }
        if !fit.preperiod.is_empty() {
            write!(f, "from heap {} on, ", fit.start())?;
        }
        match &fit.shape {
            Shape::Periodic(periodic) => write_period(periodic, *kind, f),
            Shape::Recurrence(recurrence) => write_clauses(&recurrence.clauses, *kind, f),
        }
    }
}

impl Display for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Summary(self).fmt(f)?;
        write_heaps(self.fit.first, &self.fit.preperiod, self.kind, f)?;
        match &self.fit.shape {
            Shape::Periodic(it) => write_heaps(self.fit.start(), &it.first_period, self.kind, f),
            Shape::Recurrence(_) => Ok(()),
        }
    }
}

impl Debug for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Guess({})", Summary(self))
    }
}

fn write_period(periodic: &Periodic, kind: EntryKind, f: &mut Formatter<'_>) -> fmt::Result {
    let has_values = kind == EntryKind::Value;
    match (&periodic.first_period[..], &periodic.saltus[..]) {
        ([value], [0]) if has_values => write!(f, "every heap is worth {value}"),
        ([0], [0]) => f.write_str("every heap loses"),
        ([_], [0]) => f.write_str("every heap wins"),
        ([_], [saltus]) => write!(f, "the values grow by {saltus} a heap"),
        (_, saltus) => {
            let entries = if has_values { "values" } else { "outcomes" };
            write!(f, "the {entries} repeat with period {}", periodic.period())?;
            match saltus {
                [0] => Ok(()),
                [saltus] => write!(f, " and grow by {saltus} each time"),
                _ => {
                    let (listed, more) = saltus.split_at(saltus.len().min(MOST_LISTED));
                    f.write_str(" and grow by")?;
                    write_entries(listed, kind, f)?;
                    write_more(more, f)?;
                    f.write_str(" in turn")
                }
            }
        }
    }
}

// Lists of entries.

/// `; heaps 0 to 2 are 0 1 0; heaps 3 to 81 are all 2; heaps 82 to 99 are 3 4 ... 20`.
fn write_heaps(first: u64, entries: &[u64], kind: EntryKind, f: &mut Formatter<'_>) -> fmt::Result {
    let mut room = if f.alternate() { usize::MAX } else { MOST_LISTED };
    let mut done = 0;
    while done < entries.len() && room > 0 {
        // The next piece is a long run, or else all that comes before one.
        let rest = &entries[done..];
        let most = rest.len().min(room);
        let before_run = (0..most).find(|&at| run_length(&rest[at..]) >= LONG_RUN).unwrap_or(most);
        let piece = &rest[..if before_run == 0 { run_length(rest) } else { before_run }];

        let heap = first + done as u64;
        match piece.len() as u64 {
            1 => write!(f, "; heap {heap} is")?,
            len => write!(f, "; heaps {heap} to {} are", heap + (len - 1))?,
        }
        match piece {
            [a, b, _, _, ..] if a == b && run_length(piece) == piece.len() => {
                f.write_str(" all")?;
                write_entries(&[*a], kind, f)?;
            }
            [a, b, .., last] if before_run == 0 => write!(f, " {a} {b} ... {last}")?,
            _ => write_entries(piece, kind, f)?,
        }
        done += piece.len();
        // The words about a run take as much room as a short list.
        room = room.saturating_sub(if before_run == 0 { LONG_RUN } else { piece.len() });
    }
    write_more(&entries[done..], f)
}

/// How many entries at the start are equal, or count up by 1.
fn run_length(entries: &[u64]) -> usize {
    let step = |pair: &[u64]| pair[1].checked_sub(pair[0]).filter(|&step| step <= 1);
    match entries.get(..2).and_then(step) {
        Some(first) => 1 + entries.windows(2).take_while(|pair| step(pair) == Some(first)).count(),
        None => 1,
    }
}

/// Each entry after a space: numbers, or `W` and `L`.
fn write_entries(entries: &[u64], kind: EntryKind, f: &mut Formatter<'_>) -> fmt::Result {
    for &entry in entries {
        match kind {
            EntryKind::Value => write!(f, " {entry}")?,
            _ => f.write_str(if entry == 0 { " L" } else { " W" })?,
        }
    }
    Ok(())
}

fn write_more(left_out: &[u64], f: &mut Formatter<'_>) -> fmt::Result {
    match left_out.len() {
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}

// Recurrences.

/// `G(12k) = k, otherwise G(n) = G(n - n / 12 - 1)`: each clause in terms of k, but for those that
/// one clause in terms of n can stand for.
fn write_clauses(clauses: &[Clause], kind: EntryKind, f: &mut Formatter<'_>) -> fmt::Result {
    let general = GeneralClause::widest(clauses);
    let mut separator = "";
    for clause in clauses {
        if general.is_some_and(|general| general.covers(clause)) {
            continue;
        }
        f.write_str(separator)?;
        let heap = Linear { slope: clause.modulus as i32, offset: clause.residue as i32 };
        let [heap, smaller, added] = [heap, clause.smaller, clause.added].map(in_k);
        write_clause(&sum(heap), clause.factor, &sum(smaller), added, kind, f)?;
        separator = ", ";
    }
    let Some(GeneralClause { base, smaller_step, added_step }) = general else { return Ok(()) };
    if !separator.is_empty() {
        f.write_str(", otherwise ")?;
    }
    let smaller = in_n(&base, base.smaller, smaller_step);
    let added = in_n(&base, base.added, added_step);
    write_clause("n", base.factor, &sum(smaller), added, kind, f)
}

/// `G(2k + 1) = 2G(k) - 1`, or for outcomes `heap 2k + 1 is like heap k`.
fn write_clause(
    heap: &str,
    factor: i32,
    smaller: &str,
    mut added: Terms,
    kind: EntryKind,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    if kind == EntryKind::Value {
        added.insert(0, (factor.into(), format!("G({smaller})")));
        return write!(f, "G({heap}) = {}", sum(added));
    }
    match factor {
        0 if sum(added) == "0" => write!(f, "heap {heap} loses"),
        0 => write!(f, "heap {heap} wins"),
        1 => write!(f, "heap {heap} is like heap {smaller}"),
        _ => write!(f, "heap {heap} is the opposite of heap {smaller}"),
    }
}

/// Clauses of one modulus that differ only in their offsets, which move evenly with the residue.
///
/// G(12k + 1) = G(11k), G(12k + 2) = G(11k + 1), … have a `smaller_step` of 1.
#[derive(Clone, Copy)]
struct GeneralClause {
    /// One of the clauses.
    base: Clause,
    /// What the offset of `smaller` grows by from one residue to the next.
    smaller_step: i64,
    /// The same for `added`.
    added_step: i64,
}

impl GeneralClause {
    /// The one that covers the most of `clauses`, if that makes them easier to read.
    fn widest(clauses: &[Clause]) -> Option<Self> {
        let (mut widest, mut most) = (None, 0);
        for (index, base) in clauses.iter().enumerate() {
            for other in &clauses[index + 1..] {
                let Some(general) = Self::through(base, other) else { continue };
                let covered = clauses.iter().filter(|clause| general.covers(clause)).count();
                // Any two offsets move evenly, so two clauses merge only if nothing is left to say.
                let is_plain = general.smaller_step == 0 && general.added_step == 0;
                if covered > most && (covered >= 3 || is_plain && covered == clauses.len()) {
                    (widest, most) = (Some(general), covered);
                }
            }
        }
        widest
    }

    fn through(base: &Clause, other: &Clause) -> Option<Self> {
        let apart = other.residue as i64 - base.residue as i64;
        let step = |a: Linear, b: Linear| (b.offset as i64 - a.offset as i64).checked_div(apart);
        let smaller_step = step(base.smaller, other.smaller)?;
        Some(Self { base: *base, smaller_step, added_step: step(base.added, other.added)? })
    }

    fn covers(&self, clause: &Clause) -> bool {
        let apart = clause.residue as i64 - self.base.residue as i64;
        let follows = |base: Linear, own: Linear, step: i64| {
            own.slope == base.slope
                && i64::from(own.offset) == i64::from(base.offset) + step * apart
        };
        (clause.modulus, clause.factor) == (self.base.modulus, self.base.factor)
            && follows(self.base.smaller, clause.smaller, self.smaller_step)
            && follows(self.base.added, clause.added, self.added_step)
    }
}

/// The terms of a sum: each a factor, and what it multiplies. That is empty in a constant.
type Terms = Vec<(i64, String)>;

fn in_k(linear: Linear) -> Terms {
    vec![(linear.slope.into(), "k".into()), (linear.offset.into(), String::new())]
}

/// `linear`, a part of the clause `base`, where its offset grows by `step` with each residue.
/// The heap n is dk + r, so k is n / d, and r is n mod d, or n − d·(n / d).
fn in_n(base: &Clause, linear: Linear, step: i64) -> Terms {
    let d = base.modulus as i64;
    let constant = (i64::from(linear.offset) - step * base.residue as i64, String::new());
    match i64::from(linear.slope) {
        0 => vec![(step, format!("n mod {d}")), constant],
        slope => vec![(step, "n".into()), (slope - step * d, format!("n / {d}")), constant],
    }
}

/// `2k - 1`: a sum without its zeros and its factors of 1.
fn sum(terms: Terms) -> String {
    let mut text = String::new();
    for (factor, name) in terms.into_iter().filter(|&(factor, _)| factor != 0) {
        let signs = if text.is_empty() { ["", "-"] } else { [" + ", " - "] };
        let sign = signs[usize::from(factor < 0)];
        // `n / 2` and `n mod 2` take brackets after a factor.
        let is_compound = name.starts_with("n ");
        text += &match factor.unsigned_abs() {
            1 if is_compound && sign == "-" => format!("-({name})"),
            1 if !name.is_empty() => format!("{sign}{name}"),
            times if is_compound => format!("{sign}{times}({name})"),
            times => format!("{sign}{times}{name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
