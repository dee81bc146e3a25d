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
//!     if n % 2 == 0 { sum -= scale; scale *= 2; n /= 2; continue; }
//!     sum += scale; scale *= 2; n /= 2;
//! }
//! ```
//!
//! A `sum` that stays 0 or a `scale` that stays 1 is left out. A function that called itself would
//! be plainer, but could go deeper than Python or a Rust `const` allows.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::answers::Answers;
use super::array::Arrays;
use super::expression::{Expression, atom, heap_past};
use super::formula::below;
use crate::guess::{Clause, Linear};
use crate::table::TableKind;

/// The loop for `clauses` that give the `answers` from heap `start` on.
pub(super) struct Loop<'a> {
    answers: &'a Answers<'a>,
    start: u64,
    clauses: &'a [Clause],
    has_sum: bool,
    has_scale: bool,
    /// Whether a step can leave the range of `u64` though the answer does not. Then Rust counts in
    /// `i128`, C++ wraps round and back again, and Python needs no help.
    is_wide: bool,
}

impl<'a> Loop<'a> {
    pub(super) fn new(answers: &'a Answers<'a>, start: u64, clauses: &'a [Clause]) -> Self {
        let has_sum = clauses.iter().any(|it| it.factor != 0 && it.added != Linear::ZERO);
        let has_scale = clauses.iter().any(|it| !matches!(it.factor, 0 | 1));
        let falls = clauses.iter().any(|it| it.added.slope < 0 || it.added.offset < 0);
        Self { answers, start, clauses, has_sum, has_scale, is_wide: has_scale || falls }
    }

    /// The body of the function.
    pub(super) fn body(&self, arrays: &mut Arrays) -> String {
        let (mut body, of_type) = (String::new(), if self.is_wide { "i128" } else { "u64" });
        if self.has_sum {
            body += &format!("let mut sum: {of_type} = 0;\n");
        }
        if self.has_scale {
            body += &format!("let mut scale: {of_type} = 1;\n");
        }
        body += "loop {\n";
        if self.answers.first < self.start {
            let answer = self.answer(self.early_entry(arrays));
            body += &format!("if {} {{\n{answer}}}\n", below(&atom("n"), self.start));
        }
        // Neighbours that do the same share a branch, and the last need none.
        let mut groups = self.clauses.chunk_by(|a, b| self.step(a) == self.step(b)).peekable();
        while let Some(group) = groups.next() {
            let step = self.step(&group[0]);
            let test = |it: &Clause| format!("n % {} == {}", it.modulus, it.residue);
            let test = group.iter().map(test).collect::<Vec<_>>().join(" || ");
            body += &match (groups.peek(), group[0].factor) {
                (None, _) => step,
                (_, 0) => format!("if {test} {{\n{step}}}\n"),
                (_, _) => format!("if {test} {{\n{step}continue;\n}}\n"),
            };
        }
        body + "}"
    }

    /// G(n), for a heap before the start.
    fn early_entry(&self, arrays: &mut Arrays) -> Expression {
        let (first, len) = (self.answers.first, self.start - self.answers.first);
        if len == 1 {
            return atom(self.answers.entry(first));
        }
        let array = arrays.declare("START", len, &|place| self.answers.entry(first + place));
        let place = heap_past(first);
        if self.is_wide { array.at(place).cast("i128") } else { array.u64_at(place) }
    }

    /// The line that returns the answer, where G(n) is `entry`.
    fn answer(&self, entry: Expression) -> String {
        let answer = atom(if self.has_sum { "sum" } else { "0" }).plus(self.scaled(entry));
        let answer = match self.answers.kind {
            TableKind::Values if self.is_wide => answer.cast("u64").to_string(),
            kind => answer.as_entry(kind),
        };
        format!("return {answer};\n")
    }

    fn scaled(&self, term: Expression) -> Expression {
        if self.has_scale { atom("scale").times(term) } else { term }
    }

    /// The lines for what a clause does.
    fn step(&self, &Clause { modulus, factor, smaller, added, .. }: &Clause) -> String {
        let k = atom("n").over(modulus);
        let wide_k = if self.is_wide { k.clone().cast("i128") } else { k.clone() };
        let mut step = match added {
            _ if factor == 0 => return self.answer(linear(&wide_k, added, 1)),
            Linear::ZERO => String::new(),
            Linear { slope: ..=0, offset: ..=0 } => {
                format!("sum -= {};\n", self.scaled(linear(&wide_k, added, -1)))
            }
            _ => format!("sum += {};\n", self.scaled(linear(&wide_k, added, 1))),
        };
        step += &match factor {
            1 => String::new(),
            ..=0 => format!("scale = {};\n", atom("-scale").times(atom(factor.unsigned_abs()))),
            _ => format!("scale *= {factor};\n"),
        };
        step + &linear(&k, smaller, 1).assigned_to_n() + "\n"
    }
}

/// `sign * (slope * k + offset)`, as what it adds less what it takes away.
fn linear(k: &Expression, Linear { slope, offset }: Linear, sign: i64) -> Expression {
    let part = |sign: i64| {
        let number = |number: i32| atom((sign * i64::from(number)).max(0));
        k.clone().times(number(slope)).plus(number(offset))
    };
    part(sign).minus(part(-sign))
}
