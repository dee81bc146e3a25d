//! A pattern as source code to paste.
//!
//! `plan` and `formula` choose what a function says, `print` and `halves` say it, and `code` knows
//! how each language spells it.

mod code;
mod formula;
mod halves;
mod plan;
mod print;
mod proved;
mod runs;

use alloc::string::String;
use core::str::FromStr;

use crate::error::{Error, Fault, Result};
use crate::guess::words::Summary;
use crate::guess::{Guess, Shape};
use crate::limits::{Limits, Meter};
use code::Draft;
use plan::{Known, Plan, Round};
use runs::Run;

/// A language that a pattern can print itself in.
///
/// The source defines `grundy(n)` and `can_win(n)` on a 64-bit unsigned `n`, with no `main` and no
/// dependency. A pattern of outcomes defines only `can_win`. Both are right, with no overflow, for
/// every heap whose value fits 64 bits. A comment gives the rule, and says `proved` or `unproved`.
///
/// It is read from `rust`, `rs`, `cpp`, `c++`, `cxx`, `python`, `python3` or `py`, in any case.
/// Needs `alloc`.
///
/// ```
/// use nim_game::{Guess, Language};
///
/// let guess = Guess::from_outcomes(0, (0..100).map(nim_game::can_win_nim))?;
/// let source = guess.source("python".parse::<Language>()?)?;
/// assert!(source.ends_with("def can_win(n: int) -> bool:\n    return n % 4 != 0\n"));
/// # Ok::<(), nim_game::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Rust, as `const fn` on `core` alone.
    Rust,
    /// C++11 or later.
    Cpp,
    /// Python 3.
    Python,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: [(_, &[&str]); 3] = [
            (Self::Rust, &["rust", "rs"]),
            (Self::Cpp, &["cpp", "c++", "cxx"]),
            (Self::Python, &["python", "python3", "py"]),
        ];
        let is_it = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        let found = names.into_iter().find(|(_, names)| names.iter().any(is_it));
        found.map(|(language, _)| language).ok_or_else(|| Fault::UnknownLanguage.at(text))
    }
}

impl Guess {
    /// The guess as source to paste, under a comment that says `unproved`: see [`Language`]. It
    /// asserts that `n` is not below the first heap given.
    ///
    /// # Errors
    /// [`Error::TooLargeToPaste`] if it would list more than 20,000 numbers.
    ///
    /// # Example
    /// ```
    /// use nim_game::{Guess, Language};
    ///
    /// let source = Guess::from_values(0, (0..100).map(|n| n % 7 / 2))?.source(Language::Rust)?;
    /// assert!(source.contains("pub const fn grundy(n: u64) -> u64 {\n    n % 7 / 2\n}"));
    /// # Ok::<(), nim_game::Error>(())
    /// ```
    pub fn source(&self, language: Language) -> Result<String> {
        let mut meter = Meter::new(Limits::DEFAULT);
        let (first, start) = (*self.heaps().start(), self.start());
        let mut code = Draft::new(language, first, Summary(self));
        // Plans read only heaps of the table, whose entries are known to fit.
        let entry = |heap| self.entry(heap).unwrap_or(0) as u64;
        let all = [Run::plain(first, *self.heaps().end())];
        let entries = Known { entry: &entry, first, runs: &all, boolean: !self.has_values() };
        match self.shape() {
            Shape::Rounds(rounds) => {
                let gain = |heap| rounds.gain(heap - start);
                let gain = (rounds.gains != [0]).then_some(&gain as &dyn Fn(u64) -> u64);
                let round = Round { start, period: rounds.round.len() as u64, gain };
                functions(&mut code, entries, Some(round), &mut meter)?;
            }
            Shape::Halves(laws) => halves::functions(&mut code, entries, start, laws, &mut meter)?,
        }
        code.finish()
    }
}

/// Prints the functions of entries that go on as `round` says, or that cover every heap.
fn functions(
    code: &mut Draft,
    entries: Known<'_>,
    round: Option<Round<'_>>,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let plan = Plan::new(entries, round, meter)?.pastable()?;
    if entries.boolean {
        print::functions(code, None, Some(&plan));
        return Ok(());
    }
    let wins = |heap| u64::from((entries.entry)(heap) != 0);
    // A value that grows is 0 in its first round at most.
    let round = round.map(|Round { start, period, gain }| Round {
        start: if gain.is_some() { start + period } else { start },
        period,
        gain: None,
    });
    let own = Plan::new(Known { entry: &wins, boolean: true, ..entries }, round, meter)?;
    print::functions(code, Some(&plan), Some(&own).filter(|own| own.is_short()));
    Ok(())
}
