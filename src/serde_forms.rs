//! The saved forms of the plain values, under the feature `serde`. None needs an allocator.
//!
//! A saved game must load in every later release. So a type is never saved as its private fields,
//! but through a mirror, `Saved…`, whose names and order of fields are fixed for good. Reading a
//! mirror back checks all that the type's constructor checks. The docs of [`Game`] show each form.
//! A `Verdict` has no fields, and is saved as it is.

use core::fmt::{self, Write as _};

use serde::de::{self, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::game::Game;
use crate::move_range::MoveRange;
use crate::nimber::Nimber;
use crate::play::{Move, Played};
use crate::rule::Rest;
use crate::table::{Growth, Period};

// The mirrors. Each is saved under the name of its type, since some formats write that too. No field
// is optional or flattened, so formats that write no names work as well. An unknown field is refused:
// a `Growth` must not load as a `Period` that has lost its saltus.

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rest", deny_unknown_fields)]
struct SavedRest {
    smaller: u64,
    larger: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move", deny_unknown_fields)]
struct SavedMove {
    index: usize,
    left: u64,
    right: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Played", deny_unknown_fields)]
struct SavedPlayed {
    #[serde(rename = "move")]
    play: Move,
    heap_before: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "MoveRange", deny_unknown_fields)]
struct SavedMoveRange {
    min: u64,
    max: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Period", deny_unknown_fields)]
struct SavedPeriod {
    preperiod: u64,
    length: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Growth", deny_unknown_fields)]
struct SavedGrowth {
    preperiod: u64,
    length: u64,
    saltus: u64,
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
    Rest, SavedRest,
    save: |rest| SavedRest { smaller: rest.smaller(), larger: rest.larger() },
    load: |saved| Checked::Ok(Rest::two(saved.smaller, saved.larger)),
}

saved_as! {
    Move, SavedMove,
    save: |play| SavedMove { index: play.index(), left: play.parts().0, right: play.parts().1 },
    load: |saved| Checked::Ok(Move::split(saved.index, saved.left, saved.right)),
}

saved_as! {
    Played, SavedPlayed,
    save: |played| SavedPlayed { play: played.as_move(), heap_before: played.heap_before() },
    load: |saved| checked_played(saved.play, saved.heap_before),
}

saved_as! {
    MoveRange, SavedMoveRange,
    save: |range| SavedMoveRange { min: range.min(), max: range.max() },
    load: |saved| MoveRange::new(saved.min..=saved.max),
}

saved_as! {
    Period, SavedPeriod,
    save: |period| SavedPeriod { preperiod: period.preperiod(), length: period.length() },
    load: |saved| checked_period(saved.preperiod, saved.length),
}

saved_as! {
    Growth, SavedGrowth,
    save: |growth| SavedGrowth {
        preperiod: growth.preperiod(),
        length: growth.length(),
        saltus: growth.saltus(),
    },
    load: |saved| checked_growth(saved.preperiod, saved.length, saved.saltus),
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
        // Not `collect_str`, which some formats have only with an allocator of their own.
        #[cfg(feature = "alloc")]
        let mut text = alloc::string::String::new();
        #[cfg(not(feature = "alloc"))]
        let mut text = RangeText { bytes: [0; 43], len: 0 };
        write!(text, "{self}").map_err(ser::Error::custom)?;
        serializer.serialize_str(text.as_str())
    }
}

/// Room for the text of a range: two numbers of 20 digits, and `..=`.
#[cfg(not(feature = "alloc"))]
struct RangeText {
    bytes: [u8; 43],
    len: usize,
}

#[cfg(not(feature = "alloc"))]
impl RangeText {
    fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }
}

#[cfg(not(feature = "alloc"))]
impl fmt::Write for RangeText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.len..self.len + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A set has text of any length, and a binary format may lend only a short one.
        if cfg!(feature = "alloc") && !deserializer.is_human_readable() {
            return deserializer.deserialize_string(RuleText);
        }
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
