//! A function that looks its answer up.
//!
//! It goes through the heaps piece by piece. Each piece has a short formula if it can, and
//! otherwise an array. The last piece is the period, if there is one:
//!
//! ```text
//! if n < 71 { return START[n]; }          Kayles
//! TABLE[n % 12]
//! ```
//!
//! A period that has pieces of its own is first folded away:
//!
//! ```text
//! n %= 3001;                              Take 1, 2 or 3000
//! if n < 3000 { return n % 3; }
//! 3
//! ```
//!
//! Where entries seldom change but keep no pattern, as in the outcomes of Grundy's game, the pieces
//! are many. A binary search among the losing heaps, or the runs of equal entries, is then shorter.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::answers::{Answers, MAX_READ};
use super::array::Arrays;
use super::expression::{Expression, atom, heap_past};
use super::formula::Pattern;
use super::function::{Function, Signature};
use crate::table::{Period, Segment, TableKind};

/// A function of up to this many bytes is as short as a binary search would be, and plainer.
const SHORT: u64 = 600;

/// The function by pieces and, unless that is short, the one by a search. The shorter comes first.
pub(super) fn functions(signature: Signature<'_>, answers: &Answers<'_>) -> Vec<Function> {
    let by_pieces = by_pieces(signature, answers);
    // A search folds `n` into the first period, which is wrong for values that grow.
    let may_search = by_pieces.bytes > SHORT && answers.saltus.is_empty();
    match may_search.then(|| by_search(signature, answers)).flatten() {
        Some(by_search) if by_search.bytes < by_pieces.bytes => vec![by_search, by_pieces],
        by_search => [by_pieces].into_iter().chain(by_search).collect(),
    }
}

fn by_pieces(signature: Signature<'_>, answers: &Answers<'_>) -> Function {
    let Answers { kind, first, last, saltus, .. } = *answers;
    // Values that grow are all in memory, but any other period may be far too long to read.
    let period = answers.period.filter(|it| it.length() <= MAX_READ || !saltus.is_empty());
    let has_formula = |period: Period| {
        let (entry, first) = (&|heap| answers.entry(heap), period.preperiod());
        !saltus.is_empty() || Pattern { entry, first, len: period.length() }.formula(kind).is_some()
    };
    let mut pieces = Vec::new();
    if !period.is_some_and(has_formula) {
        pieces = answers.pieces(first, answers.last_listed(), None);
    }
    // The period is one piece if it has a formula, or if it lies within one plain list.
    let is_one_piece = |it: &Period| pieces.last().is_none_or(|piece| piece.cycle >= it.length());
    let Some(period) = period.filter(is_one_piece) else {
        let body = |arrays: &mut _| fold(answers.period) + &branches(answers, &pieces, arrays);
        return Function::new(signature, &body);
    };
    let (start, cycle) = (period.preperiod(), period.length());
    // Most heaps of a preperiod may follow the period already.
    pieces = if first < start { answers.pieces(first, start - 1, Some(cycle)) } else { Vec::new() };
    pieces.push(Segment { first: start, last, cycle });
    Function::new(signature, &|arrays| branches(answers, &pieces, arrays))
}

/// The lines that bring `n` back to the heap of the first period that it is like.
fn fold(period: Option<Period>) -> String {
    let Some(period) = period else { return String::new() };
    let start = period.preperiod();
    let fold = atom(start).plus(heap_past(start).modulo(period.length())).assigned_to_n();
    if start == 0 { fold + "\n" } else { format!("if n > {start} {{\n{fold}\n}}\n") }
}

/// A branch for each piece but the last, which needs none. Neighbours with one formula share one.
fn branches(answers: &Answers<'_>, pieces: &[Segment], arrays: &mut Arrays) -> String {
    let mut formulas = Vec::new();
    for (index, &piece) in pieces.iter().enumerate() {
        let name = match index {
            _ if index + 1 == pieces.len() => "TABLE",
            0 => "START",
            _ => "PART",
        };
        formulas.push((piece, entry_in(piece, answers, arrays, name)));
    }
    let mut body = String::new();
    for group in formulas.chunk_by(|a, b| a.1 == b.1) {
        let ((Segment { first, .. }, formula), last) = (&group[0], group[group.len() - 1].0.last);
        body += &match last {
            _ if last == pieces[pieces.len() - 1].last => formula.clone(),
            _ if last == *first => format!("if n == {last} {{\nreturn {formula};\n}}\n"),
            _ => format!("if n < {} {{\nreturn {formula};\n}}\n", last + 1),
        };
    }
    body
}

/// What is returned for a heap `n` in `piece`. An array that it needs is given this `name`.
fn entry_in(piece: Segment, answers: &Answers<'_>, arrays: &mut Arrays, name: &str) -> String {
    let (Segment { first, cycle, .. }, kind) = (piece, answers.kind);
    if !piece.repeats() && cycle > 1 {
        let array = arrays.declare(name, cycle, &|place| answers.entry(first + place));
        return array.entry(heap_past(first), kind);
    }
    let pattern = Pattern { entry: &|heap| answers.entry(heap), first, len: cycle };
    if !answers.saltus.is_empty() && piece.last == answers.last {
        return growing_value(pattern, answers.saltus, arrays).as_entry(kind);
    }
    let pattern = pattern.minimised();
    pattern.formula(kind).unwrap_or_else(|| {
        let array = arrays.declare(name, pattern.len, &|residue| pattern.of(residue));
        array.entry(atom("n").modulo(pattern.len), kind)
    })
}

/// `n / period * gain + base`, for values whose first period is `pattern`. "All but 100" is
/// `n / 200 * 100 + n % 100`. No term is negative, so it overflows only if the value does.
fn growing_value(pattern: Pattern<'_>, saltus: &[u64], arrays: &mut Arrays) -> Expression {
    let gain = |heap| saltus[((heap - pattern.first) % saltus.len() as u64) as usize];
    // The base is what is left of a value without its growth. Periods count from heap 0, unless
    // some base would then be below 0.
    let base_from = |origin: u64, heap: u64| {
        let growth = ((heap - origin) / pattern.len).checked_mul(gain(heap))?;
        (pattern.entry)(heap).checked_sub(growth)
    };
    let from_zero = (pattern.first..=pattern.last()).all(|heap| base_from(0, heap).is_some());
    let origin = if from_zero { 0 } else { pattern.first };
    let base = |heap| base_from(origin, heap).unwrap_or(0);

    let mut term = |name, entry: &dyn Fn(u64) -> u64| {
        let term = Pattern { entry, ..pattern }.minimised();
        term.staircase().unwrap_or_else(|| {
            let array = arrays.declare(name, term.len, &|residue| term.of(residue));
            array.u64_at(atom("n").modulo(term.len))
        })
    };
    heap_past(origin).over(pattern.len).times(term("GAIN", &gain)).plus(term("TABLE", &base))
}

/// A binary search among the runs of equal entries or, if they are fewer, the losing heaps.
fn by_search(signature: Signature<'_>, answers: &Answers<'_>) -> Option<Function> {
    let Answers { kind, first, count_losing, .. } = *answers;
    let last = answers.last_listed();
    let losing = (kind == TableKind::Outcomes).then(|| count_losing(first, last));
    let Some(starts) = answers.run_starts() else {
        // It is too large to paste. The losing heaps may give the refusal a truer size.
        let count = losing?;
        return Some(Function::new(signature, &|arrays| arrays.count(count, last).search()));
    };
    let by_losing = losing.is_some_and(|count| count <= starts.len() as u64);
    let (name, heaps) =
        if by_losing { ("LOSING", answers.losing_heaps(&starts)) } else { ("RUN_STARTS", starts) };
    let (len, heap) = (heaps.len() as u64, |index| heaps[index as usize]);
    Some(Function::new(signature, &|arrays| {
        let heaps = arrays.declare(name, len, &heap);
        let result = match kind {
            _ if by_losing => format!("n != {}", heaps.u64_at(atom("low"))),
            // Runs that win and runs that lose take turns.
            TableKind::Outcomes => format!("low % 2 != {}", answers.entry(first)),
            TableKind::Values => {
                let values = arrays.declare("TABLE", len, &|run| answers.entry(heap(run)));
                values.entry(atom("low"), kind)
            }
        };
        fold(answers.period) + &heaps.search() + &result
    }))
}
