//! Arithmetic in Rust, with no bracket, `* 1` or `+ 0` that a person would not write.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use crate::table::TableKind;

/// How tightly an expression holds together. It needs brackets where a tighter one is wanted.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Atom,
}

/// An expression for a whole number, such as `(n - 1) / 4 * 4`.
#[derive(Clone)]
pub(super) struct Expression {
    text: String,
    precedence: Precedence,
}

/// A number, a name, a call or the like, which never needs brackets.
pub(super) fn atom(text: impl Display) -> Expression {
    Expression { text: text.to_string(), precedence: Precedence::Atom }
}

/// `n - origin`.
pub(super) fn heap_past(origin: u64) -> Expression {
    atom("n").minus(atom(origin))
}

impl Expression {
    pub(super) fn plus(self, other: Self) -> Self {
        match (&*self.text, &*other.text) {
            ("0", _) => other,
            (_, "0") => self,
            _ => self.join("+", &other, Precedence::Sum),
        }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        match &*other.text {
            "0" => self,
            _ => self.join("-", &other.operand(Precedence::Product), Precedence::Sum),
        }
    }

    pub(super) fn times(self, other: Self) -> Self {
        match (&*self.text, &*other.text) {
            ("1", _) | (_, "0") => other,
            ("0", _) | (_, "1") => self,
            _ => self.join("*", &other.operand(Precedence::Atom), Precedence::Product),
        }
    }

    /// The quotient, rounded down.
    pub(super) fn over(self, divisor: u64) -> Self {
        if divisor == 1 { self } else { self.join("/", &divisor, Precedence::Product) }
    }

    pub(super) fn modulo(self, modulus: u64) -> Self {
        if modulus == 1 { atom(0) } else { self.join("%", &modulus, Precedence::Product) }
    }

    /// The same number in another type, which a literal takes by itself.
    pub(super) fn cast(self, to: &str) -> Self {
        if self.text.parse::<u64>().is_ok() { self } else { self.join("as", &to, Precedence::Atom) }
    }

    /// What a function of this `kind` returns for this entry.
    pub(super) fn as_entry(&self, kind: TableKind) -> String {
        match (kind, self.text.parse::<u64>()) {
            (TableKind::Values, _) => self.text.clone(),
            (TableKind::Outcomes, Ok(entry)) => (entry != 0).to_string(),
            (TableKind::Outcomes, Err(_)) => format!("{self} != 0"),
        }
    }

    /// The statement that makes this the value of `n`. It has `n %= 7` for `n = n % 7`.
    pub(super) fn assigned_to_n(&self) -> String {
        match self.text.strip_prefix("n ").and_then(|rest| rest.split_once(' ')) {
            Some((sign, operand)) if !operand.contains(' ') => format!("n {sign}= {operand};"),
            _ => format!("n = {self};"),
        }
    }

    fn join(self, sign: &str, right: &dyn Display, precedence: Precedence) -> Self {
        Self { text: format!("{} {sign} {right}", self.operand(precedence)), precedence }
    }

    /// Its text, in brackets if it holds together less tightly than is `wanted`.
    fn operand(&self, wanted: Precedence) -> String {
        if self.precedence < wanted { format!("({self})") } else { self.text.clone() }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
