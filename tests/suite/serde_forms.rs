//! The saved forms of the plain values. The fixtures are what releases wrote: they never change.

#![cfg(feature = "serde")]

use std::fmt::Debug;

use nim_game::{FixedValues, Game, Growth, Move, MoveRange, Nimber, Period, Played, Rest, Verdict};
use serde::Serialize;
use serde::de::{self, DeserializeOwned};
use serde_json::{from_str, to_string};

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(fixture: &str, values: &[T]) {
    assert_eq!(from_str::<Vec<T>>(fixture).unwrap(), values);
    assert_eq!(to_string(values).unwrap(), fixture.trim_end());
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    from_str::<T>(json).expect_err(json).to_string()
}

fn played() -> Played {
    let mut position = Game::NIM.position_array([3, 4]).unwrap();
    position.play(Move::new(1, Rest::one(1))).unwrap()
}

#[test]
fn the_fixtures_read_back_and_are_written_the_same() {
    check(include_str!("../fixtures/nimber.json"), &[0, 5, u64::MAX].map(Nimber::new));
    check(include_str!("../fixtures/rest.json"), &[Rest::NOTHING, Rest::one(5), Rest::two(3, 2)]);
    let whole = [Move::new(0, Rest::NOTHING), Move::new(1, Rest::one(5))];
    let splits = [Move::split(2, 2, 7), Move::split(2, 7, 2)];
    check(include_str!("../fixtures/move.json"), [whole, splits].as_flattened());
    check(include_str!("../fixtures/played.json"), &[played()]);
    let ranges = [MoveRange::new(2..=5).unwrap(), MoveRange::NIM];
    check(include_str!("../fixtures/move_range.json"), &ranges);
    let period = FixedValues::<64>::subtraction(&[2, 4, 7]).unwrap().period();
    check(include_str!("../fixtures/period.json"), &[period]);
    let growth = Game::NIM.solve().unwrap().growth().unwrap();
    check(include_str!("../fixtures/growth.json"), &[growth]);
    let verdicts = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::MemoryLimitExceeded,
        Verdict::TimeLimitExceeded,
        Verdict::RuntimeError,
    ];
    check(include_str!("../fixtures/verdict.json"), &verdicts);
    let games = [1..=u64::MAX, 7..=7, 2..=5, 2..=u64::MAX].map(|moves| Game::range(moves).unwrap());
    check(include_str!("../fixtures/game_range.json"), &games);
}

/// A binary format gives the fields in order, and a verdict by its number.
#[test]
fn the_forms_need_no_names() {
    assert_eq!(from_str::<Played>("[[1, 1, 0], 4]").unwrap(), played());
    let growth: Growth = from_str("[42, 9, 3]").unwrap();
    assert_eq!(growth.to_string(), "preperiod 42, period 9, saltus 3");
    let numbered = de::value::U32Deserializer::<de::value::Error>::new(3);
    assert_eq!(serde::Deserialize::deserialize(numbered), Ok(Verdict::TimeLimitExceeded));
}

/// Some formats write the name of a type beside its fields.
#[test]
fn the_forms_have_the_names_of_their_types() {
    /// Fails with the name that it is asked for.
    struct NameTeller;
    type Names = &'static [&'static str];

    impl<'de> de::Deserializer<'de> for NameTeller {
        type Error = de::value::Error;

        fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("no name"))
        }

        fn deserialize_struct<V: de::Visitor<'de>>(
            self,
            name: &str,
            _: Names,
            _: V,
        ) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(name))
        }

        fn deserialize_enum<V: de::Visitor<'de>>(
            self,
            name: &str,
            _: Names,
            _: V,
        ) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(name))
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
        }
    }

    fn name<T: DeserializeOwned + Debug>() -> String {
        T::deserialize(NameTeller).unwrap_err().to_string()
    }
    assert_eq!([name::<Rest>(), name::<Move>(), name::<Played>()], ["Rest", "Move", "Played"]);
    assert_eq!([name::<MoveRange>(), name::<Verdict>()], ["MoveRange", "Verdict"]);
    assert_eq!([name::<Period>(), name::<Growth>()], ["Period", "Growth"]);
}

/// The manifest leaves off the feature `alloc` of `bincode`.
#[test]
fn a_range_is_saved_in_a_format_with_no_allocator() {
    const MAX: u64 = u64::MAX;
    for moves in [1..=MAX, 7..=7, 2..=5, 2..=MAX, MAX - 2..=MAX - 1] {
        let (game, config) = (Game::range(moves).unwrap(), bincode::config::standard());
        let (text, mut bytes) = (game.to_string(), [0; 64]);
        let len = bincode::serde::encode_into_slice(&game, &mut bytes, config).unwrap();
        assert_eq!(bytes[..len], [&[text.len() as u8], text.as_bytes()].concat());
        #[cfg(not(feature = "alloc"))]
        assert_eq!(
            bincode::serde::borrow_decode_from_slice(&bytes, config).ok(),
            Some((game, len))
        );
    }
}

/// `ciborium` lends a text only up to 4 KiB.
#[test]
#[cfg(feature = "alloc")]
fn a_long_set_loads_from_cbor() {
    let game = Game::subtraction((1..=1000).map(|k| k * k)).unwrap();
    let mut bytes = Vec::new();
    ciborium::into_writer(&game, &mut bytes).unwrap();
    assert!(bytes.len() > 4096 && bytes.ends_with(game.to_string().as_bytes()));
    assert_eq!(ciborium::from_reader::<Game, _>(&bytes[..]).unwrap(), game);
}

#[test]
fn reading_checks_what_the_constructors_check() {
    for (said, start) in [
        (refusal::<MoveRange>(r#"{"min":0,"max":3}"#), "a move of 0 takes nothing"),
        (refusal::<MoveRange>(r#"{"min":5,"max":2}"#), "the range is reversed"),
        (refusal::<Period>("[8, 0]"), "the length of a period must be at least 1"),
        (refusal::<Period>("[18446744073709551615, 2]"), "the first period must end by"),
        (refusal::<Period>(r#"{"preperiod":0,"length":1,"saltus":1}"#), "unknown field `saltus`"),
        (refusal::<Growth>("[0, 0, 1]"), "the length of a period must be at least 1"),
        (refusal::<Growth>("[2, 18446744073709551615, 1]"), "the first period must end by"),
        (refusal::<Growth>("[0, 4, 0]"), "a saltus must be at least 1"),
        (refusal::<Played>("[[0, 5, 0], 4]"), "a move must leave heaps that are smaller"),
        (refusal::<Played>("[[0, 1, 4], 4]"), "a move must leave heaps that are smaller"),
        (refusal::<Played>("[[0, 0, 0], 0]"), "a move must leave heaps that are smaller"),
        (refusal::<Move>(r#"{"index":0,"left":1}"#), "missing field `right`"),
        (refusal::<Nimber>("-1"), "invalid value: integer `-1`"),
        (refusal::<Verdict>(r#""Skipped""#), "unknown variant `Skipped`"),
        (refusal::<Game>("3"), "invalid type: integer `3`, expected the text of a rule"),
    ] {
        assert!(said.starts_with(start), "{said}");
    }
    assert!(refusal::<Game>(r#""0..=3""#).contains("a move of 0 takes nothing"));
    assert_eq!(from_str::<Period>("[18446744073709551615, 1]").unwrap().preperiod(), u64::MAX);

    // As in the constructors, an empty heap is no heap, and a `Rest` has no order.
    assert_eq!(from_str::<Move>("[0, 0, 5]").unwrap(), Move::new(0, Rest::one(5)));
    assert_eq!(from_str::<Rest>("[3, 2]").unwrap(), Rest::two(2, 3));
}

#[test]
fn a_range_reads_as_earlier_releases_printed_it() {
    let game: Game = from_str(r#""2..=18446744073709551615""#).unwrap();
    assert_eq!(Ok(game), Game::range(2..=u64::MAX));
    // A reader and an escape both give text that does not outlive the call.
    assert_eq!(serde_json::from_reader::<_, Game>(&br#""\u006eim""#[..]).unwrap(), Game::NIM);
}

#[test]
#[cfg(not(feature = "alloc"))]
fn other_games_need_an_allocator() {
    for json in [r#""1,3,4""#, r#""0.77""#, r#""1,4..""#, r#""1..3""#, r#""""#] {
        assert!(refusal::<Game>(json).contains("needs the `alloc` feature"), "{json}");
    }
}

#[test]
#[cfg(feature = "alloc")]
fn a_game_is_saved_as_its_text() {
    let games = [
        Game::subtraction([1, 3, 4]).unwrap(),
        Game::subtraction([1, 2, 4, 5, 6, 7, 8, 9]).unwrap(),
        Game::all_but([2, 3, 7]).unwrap(),
        Game::KAYLES,
        Game::octal("0.303").unwrap(),
        Game::GRUNDY,
        Game::PRIMES,
    ];
    check(include_str!("../fixtures/game.json"), &games);
    assert!(refusal::<Game>(r#""1,x""#).starts_with("`x`: not a number"));
}

#[test]
#[cfg(feature = "alloc")]
fn a_game_made_of_code_is_refused_but_its_moves_are_saved() {
    let doubling = Game::custom(|n| [Rest::two(n - 1, n - 1)]).unwrap();
    for game in [&doubling, &Game::sequence(1..).unwrap()] {
        assert!(to_string(game).unwrap_err().to_string().contains("has no text"));
    }
    let played = doubling.position([5]).unwrap().play(Move::split(0, 4, 4)).unwrap();
    assert_eq!(from_str::<Played>(&to_string(&played).unwrap()).unwrap(), played);
}

#[test]
#[cfg(feature = "alloc")]
fn a_saved_game_is_undone_to_its_start() -> Result<(), nim_game::Error> {
    // Most of its moves are larger than the heaps that are saved.
    let many = Game::subtraction((1..2000).step_by(2))?;
    let games = ["nim", "1,3,20", "all but 2,9", "squares", "0.77", "grundy"];
    let games = games.map(|text| (text.parse().unwrap(), 21));
    for (game, heap) in games.into_iter().chain([(many, 2000)]) {
        for misere in [false, true] {
            let start = |game: &Game, heaps: &[u64]| match misere {
                true => game.misere_position(heaps),
                false => game.position(heaps),
            };
            let mut position = start(&game, &[heap, 6])?;
            let (mut history, mut earlier) = (Vec::new(), Vec::new());
            while let Some(play) = position.moves().last() {
                earlier.push((position.heaps().to_vec(), position.can_win()));
                history.push(position.play(play)?);
            }
            let json = to_string(&(&game, position.heaps(), history)).unwrap();

            let (game, heaps, history): (Game, Vec<u64>, Vec<Played>) = from_str(&json).unwrap();
            let mut position = start(&game, &heaps)?;
            for (played, before) in history.into_iter().zip(earlier).rev() {
                position.undo(played)?;
                assert_eq!((position.heaps().to_vec(), position.can_win()), before, "{game}");
            }
        }
    }
    Ok(())
}
