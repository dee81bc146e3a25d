//! A guess that halves, as a loop.

use alloc::vec::Vec;
use core::fmt::Display;

use super::code::{Draft, lazy};
use super::formula::{Comparison, Phase};
use super::plan::{Known, check_size};
use super::{Language, print};
use crate::error::Result;
use crate::guess::halves::{Halves, Law, Line};
use crate::limits::Meter;

/// Prints laws that hold from heap `start` on.
pub(super) fn functions(
    code: &mut Draft,
    entries: Known<'_>,
    start: u64,
    Halves { laws }: &Halves,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let Known { entry, first, boolean, .. } = entries;
    check_size(start - first)?;
    let mut early = Vec::new();
    (first..start).try_for_each(|heap| meter.push(&mut early, entry(heap)))?;
    let walk = Walk::new(code.language, laws, boolean);
    let language = code.language;

    code.function(boolean, true, !walk.signed);
    if early.len() > 1 {
        code.table("START", &early);
    }
    walk.declare(code);
    code.open(language.pick("loop", "for (;;)", "while True"));
    if start > first {
        let is_early = print::comparison(language, Comparison::below(Phase::HEAP, start));
        let index = Phase { origin: first, cycle: None };
        let looked_up = lazy(|f| {
            print::lookup(language, &"START", index).fmt(f)?;
            f.write_str(language.pick(walk.widen(&early), "", ""))
        });
        match early.len() {
            1 => code.return_if(is_early, walk.constant(entry(first).into())),
            _ => code.return_if(is_early, walk.total(looked_up, false)),
        }
    }
    for (index, law) in laws.iter().enumerate() {
        let test = Comparison::equal(Phase::residue(law.class.modulus), law.class.residue);
        let is_last = index + 1 == laws.len();
        code.branch(index == 0, (!is_last).then(|| print::comparison(language, test)));
        walk.step(code, law);
    }
    (0..3).for_each(|_| code.close());
    if !boolean {
        print::functions(code, None, None);
    }
    Ok(())
}

/// The state of the loop: the answer is `sum + scale * G(n)`.
#[derive(Clone, Copy)]
struct Walk {
    language: Language,
    boolean: bool,
    has_sum: bool,
    has_scale: bool,
    /// Whether a step can leave the range of `u64` though the answer does not. Then Rust counts in
    /// `i128`, C++ wraps round and back again, and Python needs no help.
    signed: bool,
}

impl Walk {
    fn new(language: Language, laws: &[Law], boolean: bool) -> Self {
        let has_sum = laws.iter().any(|law| law.factor != 0 && law.added != Line::ZERO);
        let has_scale = laws.iter().any(|law| !matches!(law.factor, 0 | 1));
        let falls = laws.iter().any(|law| law.added.slope < 0 || law.added.offset < 0);
        Self { language, boolean, has_sum, has_scale, signed: has_scale || has_sum && falls }
    }

    fn declare(self, code: &mut Draft) {
        if self.signed && self.language == Language::Rust {
            code.statement("let mut n = n as i128");
        }
        let declare = self.language.pick("let mut ", "unsigned long long ", "");
        let kind = self.language.pick(if self.signed { ": i128" } else { "" }, "", "");
        if self.has_sum {
            code.statement(format_args!("{declare}sum{kind} = 0"));
        }
        if self.has_scale {
            code.statement(format_args!("{declare}scale{kind} = 1"));
        }
    }

    /// The cast that makes an entry of `table` a number of the loop, in Rust.
    fn widen(self, table: &[u64]) -> &'static str {
        match self.signed {
            true => " as i128",
            false if self.boolean || super::code::bits(table) == 64 => "",
            false => " as u64",
        }
    }

    fn step(self, code: &mut Draft, law: &Law) {
        let (modulus, Line { slope, offset }) = (law.class.modulus, law.added);
        if law.factor == 0 {
            let line = self.line(modulus, slope.into(), offset.into());
            return match slope {
                0 => code.statement(format_args!("return {}", self.constant(offset.into()))),
                _ => code.statement(format_args!("return {}", self.total(line, true))),
            };
        }
        if law.added != Line::ZERO {
            let (operator, sign) = if slope <= 0 && offset <= 0 { ("-=", -1) } else { ("+=", 1) };
            let (slope, offset) = (sign * i128::from(slope), sign * i128::from(offset));
            let term = self.line(modulus, slope, offset);
            match (self.has_scale, slope, offset) {
                (false, ..) => code.statement(format_args!("sum {operator} {term}")),
                (true, 0, 1) => code.statement(format_args!("sum {operator} scale")),
                (true, 0, _) => code.statement(format_args!("sum {operator} scale * {term}")),
                _ => code.statement(format_args!("sum {operator} scale * ({term})")),
            }
        }
        match law.factor {
            1 => {}
            -1 => code.statement("scale = -scale"),
            ..=-2 => code.statement(format_args!("scale = -scale * {}", -law.factor)),
            factor => code.statement(format_args!("scale *= {factor}")),
        }
        match law.smaller {
            Line { slope: 1, offset: 0 } => {
                code.statement(format_args!("n {}= {modulus}", self.language.divide()));
            }
            Line { slope, offset } => {
                let smaller = self.line(modulus, slope.into(), offset.into());
                code.statement(format_args!("n = {smaller}"));
            }
        }
    }

    /// `n / modulus * slope + offset`, where one of the two is positive.
    fn line(self, modulus: u64, slope: i128, offset: i128) -> impl Display {
        let Self { language, .. } = self;
        let times = slope.unsigned_abs() as u64;
        lazy(move |f| match slope {
            0 => language.number(offset as u64).fmt(f),
            1.. => print::line(language, Phase::HEAP, modulus, times, offset).fmt(f),
            _ => write!(f, "{offset} - {}", print::line(language, Phase::HEAP, modulus, times, 0)),
        })
    }

    /// The answer, where G(n) is `entry`.
    fn constant(self, entry: i128) -> impl Display {
        let number = self.language.number(entry as u64);
        lazy(move |f| match (self.has_sum, self.has_scale, entry) {
            (false, false, _) | (false, _, 0) if self.boolean => {
                f.write_str(self.language.truth(entry != 0))
            }
            (false, false, _) | (false, _, 0) => number.fmt(f),
            (true, _, 0) => self.result("sum", false).fmt(f),
            (false, true, 1) => self.result("scale", false).fmt(f),
            (true, true, 1) => self.result("sum + scale", true).fmt(f),
            _ => self.total(&number, false).fmt(f),
        })
    }

    /// The answer, where G(n) is `entry`, which is `compound` if it may be a sum.
    fn total(self, entry: impl Display, compound: bool) -> impl Display {
        let total = lazy(move |f| {
            f.write_str(if self.has_sum { "sum + " } else { "" })?;
            f.write_str(if self.has_scale { "scale * " } else { "" })?;
            if compound && self.has_scale { write!(f, "({entry})") } else { entry.fmt(f) }
        });
        self.result(total, true)
    }

    /// A number of the loop as what the function returns.
    fn result(self, value: impl Display, compound: bool) -> impl Display {
        lazy(move |f| match self.signed && self.language == Language::Rust {
            _ if self.boolean => write!(f, "{value} != 0"),
            true if compound => write!(f, "({value}) as u64"),
            true => write!(f, "{value} as u64"),
            false => value.fmt(f),
        })
    }
}
