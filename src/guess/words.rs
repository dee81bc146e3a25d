//! A guess as a rule in words.

use core::fmt::{self, Debug, Display, Formatter};

use super::halves::{Law, Line};
use super::rounds::Rounds;
use super::{Guess, Old};

/// The most entries in a list before it is shortened.
const ROW: usize = 72;

/// That a guess is unproved, what it fits, and its rule without the lists of entries.
pub(crate) struct Summary<'g>(pub(crate) &'g Guess);

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Guess { first, last, has_values, early, shape, .. } = self.0;
        write!(f, "unproved, fits {} heaps ({first} to {last}): ", last - first + 1)?;
        if !early.is_empty() {
            write!(f, "from heap {} on, ", self.0.start())?;
        }
        match shape {
            Old::Rounds(Rounds { round, gains }) if round.len() == 1 => match gains[0] {
                0 if *has_values => write!(f, "every heap is worth {}", round[0]),
                0 => write!(f, "every heap {}", if round[0] == 0 { "loses" } else { "wins" }),
                gain => write!(f, "the values grow by {gain} a heap"),
            },
            Old::Rounds(Rounds { round, gains }) => {
                let entries = if *has_values { "values" } else { "outcomes" };
                write!(f, "the {entries} repeat with period {}", round.len())?;
                match gains[..] {
                    [0] => Ok(()),
                    [gain] => write!(f, " and grow by {gain} each time"),
                    _ => write!(f, " and grow by{} in turn", Row(gains, true)),
                }
            }
            Old::Halves(halves) => halves.laws.iter().enumerate().try_for_each(|(index, law)| {
                f.write_str(if index == 0 { "" } else { ", " })?;
                if *has_values { value_law(law, f) } else { outcome_law(law, f) }
            }),
        }
    }
}

impl Display for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Summary(self).fmt(f)?;
        let mut list = |first: u64, entries: &[u64]| {
            let row = Row(entries, self.has_values);
            match entries.len() as u64 {
                0 => Ok(()),
                1 => write!(f, "; heap {first} is{row}"),
                len => write!(f, "; heaps {first} to {} are{row}", first + (len - 1)),
            }
        };
        list(self.first, &self.early)?;
        match &self.shape {
            Old::Rounds(rounds) => list(self.start(), &rounds.round),
            Old::Halves(_) => Ok(()),
        }
    }
}

impl Debug for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Guess({})", Summary(self))
    }
}

fn heaps_of(law: &Law) -> Line {
    Line { slope: law.class.modulus as i32, offset: law.class.residue as i32 }
}

/// `G(2k + 1) = 2G(k) - 1`.
fn value_law(law: &Law, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "G({}) = ", heaps_of(law))?;
    let smaller = law.smaller;
    let Line { slope, offset } = law.added;
    sum(&[(law.factor, &format_args!("G({smaller})")), (slope, &"k")], offset, f)
}

/// `heap 2k + 1 is like heap k`.
fn outcome_law(law: &Law, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "heap {} ", heaps_of(law))?;
    match law.factor {
        0 => f.write_str(if law.added == Line::ZERO { "loses" } else { "wins" }),
        1 => write!(f, "is like heap {}", law.smaller),
        _ => write!(f, "is the opposite of heap {}", law.smaller),
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        sum(&[(self.slope, &"k")], self.offset, f)
    }
}

/// Multiples of some names and a constant, without the zeros and the factors of 1.
fn sum(terms: &[(i32, &dyn Display)], constant: i32, f: &mut Formatter<'_>) -> fmt::Result {
    let mut signs = ["", "-"];
    for &(factor, name) in terms.iter().filter(|(factor, _)| *factor != 0) {
        f.write_str(signs[usize::from(factor < 0)])?;
        match factor.unsigned_abs() {
            1 => write!(f, "{name}")?,
            times => write!(f, "{times}{name}")?,
        }
        signs = [" + ", " - "];
    }
    if constant == 0 && !signs[0].is_empty() {
        return Ok(());
    }
    write!(f, "{}{}", signs[usize::from(constant < 0)], constant.unsigned_abs())
}

/// Entries with a space before each: numbers if the flag is set, and otherwise `W` and `L`.
struct Row<'e>(&'e [u64], bool);

impl Display for Row<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Row(entries, numbers) = *self;
        entries.iter().take(ROW).try_for_each(|&entry| match numbers {
            true => write!(f, " {entry}"),
            false => f.write_str(if entry == 0 { " L" } else { " W" }),
        })?;
        match entries.len().saturating_sub(ROW) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
