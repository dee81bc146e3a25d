//! A plan as a function, and a formula as an expression.
//!
//! This file only spells. What is said is decided in `plan`, which shows the frame of a function.
//! A formula that searches becomes a loop before the result. For the losing heaps it is
//!
//! ```text
//! const LOSING: &[u8] = &[0, 1, 2, 4, 7, 10, 20];
//! let (mut low, mut high) = (0u64, 7);
//! while high - low > 1 {
//!     let middle = (low + high) / 2;
//!     if n >= LOSING[middle as usize] as u64 { low = middle; } else { high = middle; }
//! }
//! n != LOSING[low as usize] as u64
//! ```

use core::fmt::{self, Display, Formatter};

use super::Language::{self, Cpp, Python, Rust};
use super::array::{Array, ArrayName, Declared, Declarer};
use super::formula::{Comparison, Formula, Index, Line};
use super::plan::{GrowthTerm, Plan};
use super::writer::{Parameter, Spelled, Writer};
use crate::table::{Period, TableKind};

/// Prints `grundy` or `can_win`, as the plan's kind says.
pub(super) fn function(out: &mut Writer<'_>, plan: &Plan) {
    let is_constant = matches!(plan.otherwise, Formula::Constant(_))
        && plan.cases.is_empty()
        && plan.growth.is_none();
    match plan.fold {
        _ if is_constant => out.function(plan.kind, Parameter::Unused),
        None => out.function(plan.kind, Parameter::Read),
        Some(period) => {
            out.function(plan.kind, Parameter::Changed);
            fold(out, period);
        }
    }
    let arrays = &mut Declarer::new(plan.listed);
    for (index, case) in plan.cases.iter().enumerate() {
        let name = ArrayName(if index == 0 { "START" } else { "PART" }, index);
        let value = prepare(out, arrays, name, &case.then, plan.kind);
        let test = comparison(out, case.when);
        out.branch(&test);
        out.statement(format_args!("return {value}"));
        out.close();
    }
    let base = prepare(out, arrays, ArrayName("TABLE", 0), &plan.otherwise, plan.kind);
    let Some(GrowthTerm { periods, saltus }) = &plan.growth else {
        return out.result(format_args!("{base}"));
    };
    let saltus = prepare(out, arrays, ArrayName("GAIN", 0), saltus, plan.kind);
    out.result(format_args!("{}", Grown { periods: *periods, saltus, base }));
}

/// Prints a `can_win` that asks `grundy`.
pub(super) fn can_win_by_value(out: &mut Writer<'_>) {
    let prefix = out.header.prefix;
    out.function(TableKind::Outcomes, Parameter::Read);
    out.result(format_args!("{prefix}grundy(n) != 0"));
}

/// Brings `n` back to the heap of the first period that it is like.
fn fold(out: &mut Writer<'_>, period: Period) {
    let language = out.language();
    let (start, length) = (language.number(period.preperiod()), language.number(period.length()));
    match (period.preperiod(), period.length()) {
        (0, _) => return out.statement(format_args!("n %= {length}")),
        (_, 1) => {
            out.branch(&format_args!("n > {start}"));
            out.statement(format_args!("n = {start}"));
        }
        _ => {
            out.branch(&format_args!("n > {start}"));
            out.statement(format_args!("n = {start} + (n - {start}) % {length}"));
        }
    }
    out.close();
}

/// The text of a comparison that the open function is about to make.
pub(super) fn comparison(out: &mut Writer<'_>, test: Comparison) -> Spelled<Comparison> {
    if test.index.modulus.is_some() && !test.below && test.bound == 0 {
        out.allow_remainder();
    }
    Spelled(out.language(), test)
}

/// Prints what must stand before a formula, which is its arrays and its search, and gives its text.
/// `name` is for the array of entries, if it has one.
fn prepare<'f>(
    out: &mut Writer<'_>,
    arrays: &mut Declarer,
    name: ArrayName,
    formula: &'f Formula,
    kind: TableKind,
) -> FormulaText<'f> {
    let array = match formula {
        Formula::Constant(_) | Formula::Line(_) => None,
        Formula::Test(test) => {
            for &test in test.comparisons() {
                comparison(out, test);
            }
            None
        }
        Formula::Lookup { entries, .. } => Some(arrays.declare(out, name, entries)),
        Formula::Runs { starts, entries } => {
            search(out, arrays, "RUN_STARTS", starts);
            Some(arrays.declare(out, name, entries))
        }
        Formula::NoneOf(losing) => Some(search(out, arrays, "LOSING", losing)),
    };
    FormulaText { language: out.language(), kind, formula, array }
}

/// Prints an array of heaps in order, and a binary search in it. That leaves in `low` the index of
/// the last heap that is at most `n`, or 0 if none is.
fn search(
    out: &mut Writer<'_>,
    arrays: &mut Declarer,
    name: &'static str,
    heaps: &Array,
) -> Declared {
    let (language, len) = (out.language(), heaps.len());
    let heaps = arrays.declare(out, ArrayName(name, 0), heaps);
    match language {
        Rust => out.statement(format_args!("let (mut low, mut high) = (0u64, {len})")),
        Cpp => out.statement(format_args!("unsigned low = 0, high = {len}")),
        Python => out.statement(format_args!("low, high = 0, {len}")),
    }
    let test = language.pick("high - low > 1", "(high - low > 1)", "high - low > 1");
    out.open(format_args!("while {test}"));
    let declare = language.pick("let ", "const unsigned ", "");
    out.statement(format_args!("{declare}middle = (low + high) {} 2", language.divide()));
    out.branch(&format_args!("n >= {}{}", heaps.at(&"middle", true), heaps.cast()));
    out.statement(format_args!("low = middle"));
    out.otherwise();
    out.statement(format_args!("high = middle"));
    out.close();
    out.close();
    heaps
}

/// A formula whose array, if it reads one, is declared.
struct FormulaText<'f> {
    language: Language,
    kind: TableKind,
    formula: &'f Formula,
    array: Option<Declared>,
}

impl FormulaText<'_> {
    /// Writes the entry at `index` in the array.
    fn lookup(&self, index: &dyn Display, is_variable: bool, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(array) = self.array else { return Ok(()) };
        let element = array.at(index, is_variable);
        match (self.formula, self.kind) {
            (Formula::NoneOf(_), _) => write!(f, "n != {element}{}", array.cast()),
            (_, TableKind::Outcomes) => write!(f, "{element} != 0"),
            (_, TableKind::Values) => write!(f, "{element}{}", array.cast()),
        }
    }
}

impl Display for FormulaText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let language = self.language;
        match *self.formula {
            Formula::Constant(entry) => match self.kind {
                TableKind::Outcomes => f.write_str(language.truth(entry != 0)),
                TableKind::Values => language.number(entry).fmt(f),
            },
            Formula::Line(line) => Spelled(language, line).fmt(f),
            Formula::Test(ref test) => {
                let joined = Joined { all: test.all, of: test.comparisons(), negated: false };
                Spelled(language, joined).fmt(f)
            }
            Formula::Lookup { index, .. } => {
                self.lookup(&Spelled(language, index), index == Index::HEAP, f)
            }
            Formula::Runs { .. } | Formula::NoneOf(_) => self.lookup(&"low", true, f),
        }
    }
}

/// `periods * saltus + base`, without a factor of 1 or a term of 0.
struct Grown<'f> {
    periods: Line,
    saltus: FormulaText<'f>,
    base: FormulaText<'f>,
}

impl Display for Grown<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { periods, saltus, base } = self;
        quotient(base.language, *periods, true, f)?;
        match saltus.formula {
            Formula::Constant(1) => {}
            Formula::Line(_) => write!(f, " * ({saltus})")?,
            _ => write!(f, " * {saltus}")?,
        }
        match base.formula {
            Formula::Constant(0) => Ok(()),
            _ => write!(f, " + {base}"),
        }
    }
}

/// Comparisons of which `all` must hold, or else any; or the opposite of that.
pub(super) struct Joined<'c> {
    pub(super) all: bool,
    pub(super) of: &'c [Comparison],
    pub(super) negated: bool,
}

impl Display for Spelled<Joined<'_>> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, Joined { all, of, negated }) = *self;
        let joint = match all != negated {
            true => language.pick(" && ", " && ", " and "),
            false => language.pick(" || ", " || ", " or "),
        };
        for (index, &test) in of.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { joint })?;
            Spelled(language, test.negated_if(negated)).fmt(f)?;
        }
        Ok(())
    }
}

impl Display for Spelled<Comparison> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, Comparison { index, below, bound, negated }) = *self;
        let sign = match (below, negated) {
            (false, false) => "==",
            (false, true) => "!=",
            (true, false) => "<",
            (true, true) => ">=",
        };
        write!(f, "{} {sign} {}", Spelled(language, index), language.number(bound))
    }
}

/// The operations come in an order that overflows only if the result does. So what is to be taken
/// away is taken before the multiplication: 3n - 14 is `(n - 5) * 3 + 1`.
impl Display for Spelled<Line> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, line @ Line { factor, offset, .. }) = *self;
        let taken = (-offset.div_euclid(factor.into())).max(0);
        let added = (offset + taken * i128::from(factor)) as u64;
        let has_brackets = taken > 0 && factor > 1;
        f.write_str(if has_brackets { "(" } else { "" })?;
        quotient(language, line, factor > 1, f)?;
        if taken > 0 {
            write!(f, " - {}", language.number(taken as u64))?;
        }
        f.write_str(if has_brackets { ")" } else { "" })?;
        if factor > 1 {
            write!(f, " * {}", language.number(factor))?;
        }
        if added > 0 {
            write!(f, " + {}", language.number(added))?;
        }
        Ok(())
    }
}

/// Writes `index / divisor` of a line, with the brackets that it needs if it `is_multiplied`.
fn quotient(
    language: Language,
    Line { index, divisor, .. }: Line,
    is_multiplied: bool,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let is_difference = index.origin > 0 && index.modulus.is_none();
    match is_difference && (is_multiplied || divisor > 1) {
        true => write!(f, "({})", Spelled(language, index))?,
        false => Spelled(language, index).fmt(f)?,
    }
    match divisor {
        1 => Ok(()),
        _ => write!(f, " {} {}", language.divide(), language.number(divisor)),
    }
}

impl Display for Spelled<Index> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(language, index) = *self;
        let origin = language.number(index.origin);
        match (index.origin, index.modulus) {
            (0, None) => f.write_str("n"),
            (_, None) => write!(f, "n - {origin}"),
            (0, Some(modulus)) => write!(f, "n % {}", language.number(modulus)),
            (_, Some(modulus)) => write!(f, "(n - {origin}) % {}", language.number(modulus)),
        }
    }
}
