//! The saved forms of the plain values, under the feature `serde`. None needs an allocator.
//!
//! A saved game must load in every later release. So a type is never saved as its private fields,
//! but through a mirror in [`form`], whose names and order of fields are fixed for good. Reading a
//! mirror back checks all that the type's constructor checks. The docs of [`Game`] show each form.

use core::fmt;

use serde::de::{self, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::game::Game;
use crate::judge::Verdict;
use crate::move_range::MoveRange;
use crate::nimber::Nimber;
use crate::play::{Move, Played};
use crate::rule::Rest;
use crate::table::{Growth, Period};

/// The mirrors. Each has the name of its type, since some formats write that too. No field is
/// optional or flattened, so formats that write no names work as well. An unknown field is refused:
/// a `Growth` must not load as a `Period` that has lost its saltus.
mod form {
    use serde::{Deserialize, Serialize};

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Rest {
        pub(super) smaller: u64,
        pub(super) larger: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Move {
        pub(super) index: usize,
        pub(super) left: u64,
        pub(super) right: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Played {
        #[serde(rename = "move")]
        pub(super) play: crate::play::Move,
        pub(super) heap_before: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct MoveRange {
        pub(super) min: u64,
        pub(super) max: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Period {
        pub(super) preperiod: u64,
        pub(super) length: u64,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Growth {
        pub(super) preperiod: u64,
        pub(super) length: u64,
        pub(super) saltus: u64,
    }

    /// Binary formats save the place in this list, so a new verdict goes last.
    #[derive(Serialize, Deserialize)]
    pub(super) enum Verdict {
        Accepted,
        WrongAnswer,
        MemoryLimitExceeded,
        TimeLimitExceeded,
        RuntimeError,
    }
}

/// Saves and loads `$type` as `$form`. `load` gives a `Result`, whose error is the message.
macro_rules! saved_as {
    ($type:ty, $form:ty, save: |$value:ident| $save:expr, load: |$saved:ident| $load:expr $(,)?) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = *self;
                <$form>::serialize(&$save, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $saved = <$form>::deserialize(deserializer)?;
                $load.map_err(D::Error::custom)
            }
        }
    };
}

/// A value that was loaded, or why its constructor would not make it.
type Checked<T> = Result<T, &'static str>;

saved_as! {
    Nimber, u64,
    save: |nimber| nimber.get(),
    load: |saved| Checked::Ok(Nimber::new(saved)),
}

saved_as! {
    Rest, form::Rest,
    save: |rest| form::Rest { smaller: rest.smaller(), larger: rest.larger() },
    load: |saved| Checked::Ok(Rest::two(saved.smaller, saved.larger)),
}

saved_as! {
    Move, form::Move,
    save: |play| form::Move { index: play.index(), left: play.parts().0, right: play.parts().1 },
    load: |saved| Checked::Ok(Move::split(saved.index, saved.left, saved.right)),
}

saved_as! {
    Played, form::Played,
    save: |played| form::Played { play: played.as_move(), heap_before: played.heap_before() },
    load: |saved| checked_played(saved.play, saved.heap_before),
}

saved_as! {
    MoveRange, form::MoveRange,
    save: |range| form::MoveRange { min: range.min(), max: range.max() },
    load: |saved| MoveRange::new(saved.min..=saved.max),
}

saved_as! {
    Period, form::Period,
    save: |period| form::Period { preperiod: period.preperiod(), length: period.length() },
    load: |saved| checked_period(saved.preperiod, saved.length),
}

saved_as! {
    Growth, form::Growth,
    save: |growth| form::Growth {
        preperiod: growth.preperiod(),
        length: growth.length(),
        saltus: growth.saltus(),
    },
    load: |saved| checked_growth(saved.preperiod, saved.length, saved.saltus),
}

saved_as! {
    Verdict, form::Verdict,
    save: |verdict| match verdict {
        Verdict::Accepted => form::Verdict::Accepted,
        Verdict::WrongAnswer => form::Verdict::WrongAnswer,
        Verdict::MemoryLimitExceeded => form::Verdict::MemoryLimitExceeded,
        Verdict::TimeLimitExceeded => form::Verdict::TimeLimitExceeded,
        Verdict::RuntimeError => form::Verdict::RuntimeError,
    },
    load: |saved| Checked::Ok(match saved {
        form::Verdict::Accepted => Verdict::Accepted,
        form::Verdict::WrongAnswer => Verdict::WrongAnswer,
        form::Verdict::MemoryLimitExceeded => Verdict::MemoryLimitExceeded,
        form::Verdict::TimeLimitExceeded => Verdict::TimeLimitExceeded,
        form::Verdict::RuntimeError => Verdict::RuntimeError,
    }),
}

/// Under every rule, each heap left is smaller than the heap moved from. Under a custom rule the
/// two together may be larger. Whether the game allows the move is for `Position::undo` to check.
fn checked_played(play: Move, heap_before: u64) -> Checked<Played> {
    if play.rest().larger() >= heap_before {
        return Err("a move must leave heaps that are smaller than `heap_before`");
    }
    Ok(Played::new(play, heap_before))
}

fn checked_period(preperiod: u64, length: u64) -> Checked<Period> {
    let past_first = length.checked_sub(1).ok_or("the length of a period must be at least 1")?;
    preperiod.checked_add(past_first).ok_or("the first period must end by heap 2^64 - 1")?;
    Ok(Period::new(preperiod, length))
}

fn checked_growth(preperiod: u64, length: u64, saltus: u64) -> Checked<Growth> {
    if saltus == 0 {
        return Err("a saltus must be at least 1; values that do not grow have a `Period`");
    }
    Ok(Growth::new(checked_period(preperiod, length)?, saltus))
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.has_text() {
            return Err(ser::Error::custom(
                "a custom rule or sequence is made of code, and has no text to be saved as",
            ));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(RuleText)
    }
}

/// Reads a game from a string, which need not be owned or outlive the call.
struct RuleText;

impl de::Visitor<'_> for RuleText {
    type Value = Game;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the text of a rule, such as \"1..=3\"")
    }

    #[cfg(feature = "alloc")]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Game, E> {
        text.parse().map_err(E::custom)
    }

    /// With no allocator a game is a range, which prints as `nim`, `7`, `2..=5` or `2..`.
    #[cfg(not(feature = "alloc"))]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Game, E> {
        let (min, max) = match text {
            "nim" => ("1", None),
            _ => match (text.strip_suffix(".."), text.split_once("..=")) {
                (Some(min), _) => (min, None),
                (_, Some((min, max))) => (min, Some(max)),
                (None, None) => (text, Some(text)),
            },
        };
        let (Ok(min), Ok(max)) = (min.parse(), max.map_or(Ok(u64::MAX), str::parse)) else {
            let expected =
                "nim or a range such as 7, 2..=5 or 2..; other text needs the `alloc` feature";
            return Err(E::invalid_value(de::Unexpected::Str(text), &expected));
        };
        Game::range(min..=max).map_err(E::custom)
    }
}
