//! A plan as statements and expressions.

use core::fmt::Display;

use super::Language;
use super::code::{Draft, bits, lazy};
use super::formula::{Comparison, Formula, Phase};
use super::plan::{Plan, Slope};

/// Prints `grundy` if there is a plan for it, and `can_win`, which calls it if it has none.
pub(super) fn functions(code: &mut Draft, grundy: Option<&Plan>, can_win: Option<&Plan>) {
    if let Some(plan) = grundy {
        function(code, plan, false);
    }
    match can_win {
        Some(plan) => function(code, plan, true),
        None => {
            code.function(true, true, false);
            code.result("grundy(n) != 0");
        }
    }
}

fn function(code: &mut Draft, plan: &Plan, boolean: bool) {
    let language = code.language;
    let constant = matches!(plan.otherwise, Formula::Constant(_));
    let reads_heap = !(constant && plan.cases.is_empty() && plan.growth.is_none());
    let fold = plan.fold.filter(|_| reads_heap);
    code.function(boolean, reads_heap, fold.is_some());
    match fold {
        Some(Phase { origin: 0, cycle: Some(cycle) }) => {
            code.statement(format_args!("n %= {}", language.number(cycle)));
        }
        Some(fold) => {
            let origin = language.number(fold.origin);
            code.branch(true, Some(format_args!("n > {origin}")));
            code.statement(format_args!("n = {origin} + {}", phase(language, fold, false)));
            code.close();
        }
        None => {}
    }
    for (index, (when, formula)) in plan.cases.iter().enumerate() {
        let name =
            lazy(|f| if index == 0 { f.write_str("START") } else { write!(f, "PART{index}") });
        let value = declare(code, &name, formula, boolean);
        code.return_if(comparison(language, *when), value);
    }
    let base = declare(code, &"TABLE", &plan.otherwise, boolean);
    let Some(Slope { origin, period, gain }) = &plan.growth else { return code.result(base) };
    let times = declare(code, &"GAIN", gain, false);
    code.result(lazy(|f| {
        let rounds = Phase { origin: *origin, cycle: None };
        quotient(language, rounds, *period, true).fmt(f)?;
        match gain {
            Formula::Constant(1) => {}
            Formula::Line { .. } => write!(f, " * ({times})")?,
            _ => write!(f, " * {times}")?,
        }
        if plan.otherwise == Formula::Constant(0) { Ok(()) } else { write!(f, " + {base}") }
    }));
}

/// Declares the table of `formula`, if it has one, and gives the expression.
fn declare<'f>(
    code: &mut Draft,
    name: &'f dyn Display,
    formula: &'f Formula,
    boolean: bool,
) -> impl Display + use<'f> {
    if let Formula::Table { entries, .. } = formula {
        code.table(name, entries);
    }
    let language = code.language;
    lazy(move |f| match *formula {
        Formula::Constant(entry) if boolean => f.write_str(language.truth(entry != 0)),
        Formula::Constant(entry) => language.number(entry).fmt(f),
        Formula::Line { phase, divisor, factor, offset } => {
            line(language, phase, divisor, factor, offset).fmt(f)
        }
        Formula::Test { all, ref of } => of.iter().enumerate().try_for_each(|(index, &test)| {
            let joint = match all {
                _ if index == 0 => "",
                true => language.pick(" && ", " && ", " and "),
                false => language.pick(" || ", " || ", " or "),
            };
            write!(f, "{joint}{}", comparison(language, test))
        }),
        Formula::Table { phase, ref entries } => {
            lookup(language, name, phase).fmt(f)?;
            match boolean {
                true => f.write_str(" != 0"),
                false if bits(entries) < 64 => f.write_str(language.pick(" as u64", "", "")),
                false => Ok(()),
            }
        }
    })
}

/// `name[index]`.
pub(super) fn lookup(language: Language, name: &dyn Display, index: Phase) -> impl Display {
    let bare = phase(language, index, false);
    lazy(move |f| match language {
        Language::Rust if index == Phase::HEAP => write!(f, "{name}[n as usize]"),
        Language::Rust => write!(f, "{name}[({bare}) as usize]"),
        _ => write!(f, "{name}[{bare}]"),
    })
}

/// `phase / divisor * factor + offset`, in an order that overflows only if the result does.
pub(super) fn line(
    language: Language,
    phase: Phase,
    divisor: u64,
    factor: u64,
    offset: i128,
) -> impl Display {
    // What is to be taken away is taken before the multiplication.
    let taken = (-offset.div_euclid(factor.into())).max(0);
    let added = offset + taken * i128::from(factor);
    let (taken, added) = (taken as u64, added as u64);
    lazy(move |f| {
        let quotient = quotient(language, phase, divisor, factor > 1);
        match (taken, factor) {
            (0, _) => quotient.fmt(f)?,
            (_, 1) => write!(f, "{quotient} - {}", language.number(taken))?,
            _ => write!(f, "({quotient} - {})", language.number(taken))?,
        }
        if factor > 1 {
            write!(f, " * {}", language.number(factor))?;
        }
        if added > 0 {
            write!(f, " + {}", language.number(added))?;
        }
        Ok(())
    })
}

pub(super) fn comparison(language: Language, test: Comparison) -> impl Display {
    let sign = [["==", "!="], ["<", ">="]][usize::from(test.below)][usize::from(test.negated)];
    let (left, right) = (phase(language, test.phase, false), language.number(test.bound));
    lazy(move |f| write!(f, "{left} {sign} {right}"))
}

/// `of / divisor`, fit to be multiplied if `multiplied`.
fn quotient(language: Language, of: Phase, divisor: u64, multiplied: bool) -> impl Display {
    let dividend = phase(language, of, multiplied || divisor > 1);
    lazy(move |f| match divisor {
        1 => dividend.fmt(f),
        _ => write!(f, "{dividend} {} {}", language.divide(), language.number(divisor)),
    })
}

/// `(n - origin) % cycle`, fit to be multiplied if `multiplied`.
fn phase(language: Language, Phase { origin, cycle }: Phase, multiplied: bool) -> impl Display {
    lazy(move |f| {
        match origin {
            0 => f.write_str("n")?,
            _ if multiplied || cycle.is_some() => write!(f, "(n - {})", language.number(origin))?,
            _ => write!(f, "n - {}", language.number(origin))?,
        }
        cycle.map_or(Ok(()), |cycle| write!(f, " % {}", language.number(cycle)))
    })
}
