//! A guessed divide-and-conquer recurrence, as a loop.
//!
//! A clause says G(n) = factor · G(smaller) + added. The loop keeps the answer equal to
//! `sum + scale * G(n)`, so a clause adds to `sum`, multiplies `scale`, and goes on with the smaller
//! heap. It ends at an early heap, or at a clause with no G on its right. Josephus' problem, with
//! G(1) = 1, G(2k) = 2G(k) - 1 and G(2k + 1) = 2G(k) + 1, is
//!
//! ```text
//! loop {
//!     if n < 2 { return sum + scale; }
//!     if n % 2 == 0 { sum -= scale; scale *= 2; n /= 2; }
//!     else { sum += scale; scale *= 2; n /= 2; }
//! }
//! ```
//!
//! A `sum` that stays 0 or a `scale` that stays 1 is left out.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::Language::{self, Rust};
use super::answers::Answers;
use super::array::{Array, ArrayName, Declared, Declarer};
use super::formula::{Comparison, Index, Line};
use super::print::{Joined, comparison};
use super::writer::{Parameter, Spelled, Writer};
use crate::error::Result;
use crate::guess::{Clause, Linear};
use crate::limits::try_push;
use crate::table::TableKind;

/// The loop for a recurrence, in no language.
pub(super) struct Loop<'c> {
    kind: TableKind,
    /// The first heap, and the entries from it on that come before the clauses hold.
    first: u64,
    early: Array,
    clauses: &'c [Clause],
    /// For each clause, whether it applies to `n`.
    tests: Vec<Comparison>,
    has_sum: bool,
    has_scale: bool,
    /// Whether a step can leave the range of `u64` though the answer does not. Then Rust counts in
    /// `i128`, C++ wraps round and back again, and Python needs no help.
    is_signed: bool,
}

impl<'c> Loop<'c> {
    /// For `clauses` that give the `answers` from heap `start` on.
    pub(super) fn new(answers: &Answers<'_>, start: u64, clauses: &'c [Clause]) -> Result<Self> {
        let Answers { kind, first, .. } = *answers;
        let early = Array::new(start - first, 0, &|index| answers.entry(first + index))?;
        let (mut tests, mut has_sum, mut has_scale, mut falls) = (Vec::new(), false, false, false);
        for &Clause { modulus, residue, factor, added, .. } in clauses {
            try_push(&mut tests, Comparison::equal(Index::residue(modulus), residue))?;
            has_sum |= factor != 0 && added != Linear::ZERO;
            has_scale |= !matches!(factor, 0 | 1);
            falls |= added.slope < 0 || added.offset < 0;
        }
        let is_signed = has_scale || has_sum && falls;
        Ok(Self { kind, first, early, clauses, tests, has_sum, has_scale, is_signed })
    }

    /// The numbers that it lists.
    pub(super) fn numbers(&self) -> u64 {
        self.early.len()
    }

    /// Prints `grundy` or, for a guess from outcomes, `can_win`.
    pub(super) fn print(&self, out: &mut Writer<'_>) {
        let language = out.language();
        let in_i128 = self.counts_in_i128(language);
        out.function(self.kind, if in_i128 { Parameter::Read } else { Parameter::Changed });
        let early = (self.early.len() > 1).then(|| {
            Declarer::new(self.early.len()).declare(out, ArrayName("START", 0), &self.early)
        });
        if in_i128 {
            out.statement(format_args!("let mut n = n as i128"));
        }
        let declare = language.pick("let mut ", "unsigned long long ", "");
        let of_type = if in_i128 { ": i128" } else { "" };
        if self.has_sum {
            out.statement(format_args!("{declare}sum{of_type} = 0"));
        }
        if self.has_scale {
            out.statement(format_args!("{declare}scale{of_type} = 1"));
        }

        out.open(format_args!("{}", language.pick("loop", "for (;;)", "while True")));
        if self.early.len() > 0 {
            let start = self.first + self.early.len();
            out.branch(&Spelled(language, Comparison::below(Index::HEAP, start)));
            if let Some(array) = early {
                self.answer_early(out, array);
            } else {
                self.answer_constant(out, self.early.get(0).unwrap_or(0));
            }
            out.close();
        }
        self.print_clauses(out);
        out.close();
        out.close();
    }

    /// Prints a branch for each clause. Neighbours that do the same share one.
    fn print_clauses(&self, out: &mut Writer<'_>) {
        let language = out.language();
        let mut done = 0;
        for group in self.clauses.chunk_by(is_same_step) {
            let (clause, is_first) = (&group[0], done == 0);
            let of = &self.tests[done..done + group.len()];
            done += group.len();
            let rest = &self.clauses[done..];
            if rest.is_empty() {
                if is_first {
                    return self.print_step(out, clause);
                }
                out.otherwise();
                self.print_step(out, clause);
                break;
            }
            for &test in of {
                comparison(out, test);
            }
            // Where all that is left is `true` or `false`, the test itself is the answer.
            if let (Some(wins), false) = (self.outcome(clause), is_first) {
                if rest.iter().all(|other| self.outcome(other) == Some(!wins)) {
                    let test = Spelled(language, Joined { all: false, of, negated: !wins });
                    out.otherwise();
                    out.statement(format_args!("return {test}"));
                    break;
                }
            }
            let test = Spelled(language, Joined { all: false, of, negated: false });
            match is_first {
                true => out.branch(&test),
                false => out.else_branch(&test),
            }
            self.print_step(out, clause);
        }
        out.close();
    }

    /// Who wins, if a clause of `can_win` says so whatever the steps before it were.
    fn outcome(&self, clause: &Clause) -> Option<bool> {
        let is_constant = clause.factor == 0 && clause.added.slope == 0;
        let is_whole_answer = !self.has_sum && !self.has_scale;
        let says = self.kind == TableKind::Outcomes && is_constant && is_whole_answer;
        says.then_some(clause.added.offset != 0)
    }

    /// Prints what a clause does.
    fn print_step(&self, out: &mut Writer<'_>, clause: &Clause) {
        let language = out.language();
        let Clause { modulus, factor, smaller, added, .. } = *clause;
        let term = |Linear { slope, offset }, sign: i64| {
            let (slope, offset) = (sign * i64::from(slope), sign * i64::from(offset));
            Spelled(language, Term { modulus, slope, offset })
        };
        if factor == 0 {
            return match added.slope {
                0 => self.answer_constant(out, added.offset as u64),
                _ => self.answer(out, &term(added, 1), true),
            };
        }
        if added != Linear::ZERO {
            let falls = added.slope <= 0 && added.offset <= 0;
            let (operator, term) =
                if falls { ("-=", term(added, -1)) } else { ("+=", term(added, 1)) };
            match (self.has_scale, added.slope, added.offset) {
                (false, ..) => out.statement(format_args!("sum {operator} {term}")),
                (true, 0, 1 | -1) => out.statement(format_args!("sum {operator} scale")),
                (true, 0, _) => out.statement(format_args!("sum {operator} scale * {term}")),
                (true, ..) => out.statement(format_args!("sum {operator} scale * ({term})")),
            }
        }
        // MSVC refuses to negate an unsigned number (C4146), but takes one from 0.
        let minus = language.pick("-", "0 - ", "-");
        match factor {
            1 => {}
            -1 => out.statement(format_args!("scale = {minus}scale")),
            ..=-2 => out.statement(format_args!("scale = {minus}scale * {}", -factor)),
            _ => out.statement(format_args!("scale *= {factor}")),
        }
        match smaller {
            Linear { slope: 1, offset: 0 } => {
                out.statement(format_args!("n {}= {modulus}", language.divide()));
            }
            _ => out.statement(format_args!("n = {}", term(smaller, 1))),
        }
    }

    /// Returns the answer, where G(n) is in the array of early entries.
    fn answer_early(&self, out: &mut Writer<'_>, early: Declared) {
        let language = out.language();
        let index = Spelled(language, Index::past(self.first));
        let mut entry = early.at(&index, self.first == 0);
        let cast = if self.counts_in_i128(language) {
            entry.index_is_i128 = true;
            " as i128"
        } else if self.kind == TableKind::Outcomes && !self.has_sum {
            ""
        } else {
            early.cast()
        };
        self.answer(out, &format_args!("{entry}{cast}"), false);
    }

    /// Returns the answer, where G(n) is the number `entry`.
    fn answer_constant(&self, out: &mut Writer<'_>, entry: u64) {
        let language = out.language();
        match (self.has_sum, self.has_scale, entry) {
            (false, false, _) | (false, true, 0) => match self.kind {
                TableKind::Outcomes => {
                    out.statement(format_args!("return {}", language.truth(entry != 0)));
                }
                TableKind::Values => {
                    out.statement(format_args!("return {}", language.number(entry)));
                }
            },
            (true, _, 0) => self.return_number(out, &"sum", true),
            (false, true, 1) => self.return_number(out, &"scale", true),
            (true, true, 1) => self.return_number(out, &"sum + scale", false),
            _ => self.answer(out, &language.number(entry), false),
        }
    }

    /// Returns the answer, where G(n) is the expression `entry`.
    fn answer(&self, out: &mut Writer<'_>, entry: &dyn Display, may_be_sum: bool) {
        let sum = if self.has_sum { "sum + " } else { "" };
        let (scale, close) = match (self.has_scale, may_be_sum) {
            (false, _) => ("", ""),
            (true, false) => ("scale * ", ""),
            (true, true) => ("scale * (", ")"),
        };
        self.return_number(out, &format_args!("{sum}{scale}{entry}{close}"), false);
    }

    /// Returns a number of the loop as the type of the function.
    fn return_number(&self, out: &mut Writer<'_>, number: &dyn Display, is_variable: bool) {
        let (open, close) = match self.kind {
            TableKind::Outcomes => ("", " != 0"),
            TableKind::Values if !self.counts_in_i128(out.language()) => ("", ""),
            TableKind::Values if is_variable => ("", " as u64"),
            TableKind::Values => ("(", ") as u64"),
        };
        out.statement(format_args!("return {open}{number}{close}"));
    }

    fn counts_in_i128(&self, language: Language) -> bool {
        self.is_signed && language == Rust
    }
}

/// Whether two clauses print the same statements.
fn is_same_step(a: &Clause, b: &Clause) -> bool {
    match (a.factor, a.added.slope) {
        _ if a.factor != b.factor || a.added != b.added => false,
        (0, 0) => true,
        (0, _) => a.modulus == b.modulus,
        _ => a.modulus == b.modulus && a.smaller == b.smaller,
    }
}

/// `slope * k + offset`, where k is `n / modulus`. One of the two is positive.
#[derive(Clone, Copy)]
struct Term {
    modulus: u64,
    slope: i64,
    offset: i64,
}

impl Display for Spelled<Term> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, Term { modulus, slope, offset }) = *self;
        let line = Line { factor: slope.unsigned_abs(), ..Line::quotient(Index::HEAP, modulus) };
        match slope {
            0 => language.number(offset as u64).fmt(f),
            1.. => Spelled(language, Line { offset: offset.into(), ..line }).fmt(f),
            _ => write!(f, "{offset} - {}", Spelled(language, line)),
        }
    }
}
