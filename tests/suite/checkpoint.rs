//! Saving a search, and going on from it.

#![cfg(feature = "alloc")]

use nim_game::{BadCheckpoint, Error, Game, Limits, Rest, Search};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::cases::{samples, scaled, seeded};

fn searched(rule: &str, last: u64) -> (Game, Search) {
    let game: Game = rule.parse().unwrap();
    let mut search = game.search().unwrap();
    search.advance(last, Limits::DEFAULT).unwrap();
    (game, search)
}

fn refusal(game: &Game, bytes: &[u8]) -> BadCheckpoint {
    match game.resume(bytes) {
        Err(Error::BadCheckpoint { reason, .. }) => reason,
        other => panic!("{other:?}"),
    }
}

/// The checksum as the description of the format gives it.
fn checksum(version: u8, bytes: &[u8]) -> [u8; 8] {
    let mut sum = 0u64;
    for part in bytes.chunks(8) {
        let mut word = part.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        if version > 1 {
            word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^= word >> 31;
        }
        sum = (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    sum.to_le_bytes()
}

/// Makes `bytes` a checkpoint of `version`, with both checksums right for whatever the others are.
fn sealed(version: u8, mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 8;
    bytes[8] = version;
    bytes[16..24].copy_from_slice(&(end as u64 + 8).to_le_bytes());
    let (header, body) = (checksum(1, &bytes[..24]), checksum(version, &bytes[32..end]));
    bytes[24..32].copy_from_slice(&header);
    bytes[end..].copy_from_slice(&body);
    bytes
}

/// Where the preperiod stands, before the period and the saltus.
fn tail_place(game: &Game) -> usize {
    40 + game.to_string().len()
}

/// Heaps to stop at, each with the steps that it may take.
fn stops() -> impl Strategy<Value = Vec<(u64, u64)>> {
    let near_a_power = |bits: u32| (0..bits, 0..50u64).prop_map(|(bit, more)| (1 << bit) + more);
    vec((near_a_power(45), near_a_power(18)), 0..8)
}

/// Stops a search, and at each stop goes on from its bytes alone.
fn check_resumed(rule: &str, last: u64, stops: &[(u64, u64)]) {
    let (game, whole) = searched(rule, last);
    let (mut search, expected) = (game.search().unwrap(), whole.values());
    for &(heap, steps) in stops.iter().chain(&[(last, u64::MAX)]) {
        let result = search.advance(heap.min(last), Limits::DEFAULT.with_steps(steps));
        assert!(result.is_ok() || result.unwrap_err().is_limit(), "{rule}");
        let resumed = game.resume(&search.to_bytes().unwrap()).unwrap();
        let (before, after) = (search.values(), resumed.values());
        assert_eq!(after.last_heap(), before.last_heap(), "{rule}");
        assert_eq!(resumed.to_bytes(), search.to_bytes(), "{rule}");
        search = resumed;
    }
    let values = search.values();
    let count = last.min(3000) as usize;
    assert!(values.iter().take(count).eq(expected.iter().take(count)), "{rule}");
    assert_eq!(values.value(last), expected.value(last), "{rule}");
    if last == u64::MAX {
        assert_eq!((values.period(), values.growth()), (expected.period(), expected.growth()));
    }
}

/// Up to `most` moves, each up to `largest`, as text.
fn moves(most: usize, largest: u64) -> impl Strategy<Value = String> {
    vec((1..=largest).prop_map(|take| take.to_string()), 1..=most).prop_map(|moves| moves.join(","))
}

/// A rule of each family, and the heap to search to.
fn searches() -> impl Strategy<Value = (String, u64)> {
    let far = 10u64.pow(12);
    prop_oneof![
        moves(5, 60).prop_map(|moves| (moves, u64::MAX)),
        moves(4, 13).prop_map(|moves| (format!("all but {moves}"), u64::MAX)),
        (moves(4, 8), far..far + 4000).prop_map(|(near, far)| (format!("{near},{far}"), u64::MAX)),
        moves(40, 900).prop_map(|moves| (format!("{moves},300-700"), 2500)),
        (select(&[0, 4]), 1..512).prop_map(|(whole, code)| (format!("{whole}.{code:03o}"), 1500)),
    ]
}

proptest! {
    #![proptest_config(seeded(scaled(12, 4000)))]

    #[test]
    fn a_resumed_search_equals_one_that_never_stopped((rule, last) in searches(), stops in stops()) {
        check_resumed(&rule, last, &stops);
    }

    #[test]
    fn a_stop_near_the_last_heap_of_all_hides_no_period(
        near in moves(3, 8),
        (move_gap, stop_gap) in (0..20u64, 0..30u64),
    ) {
        let rule = format!("{near},{}", u64::MAX - move_gap);
        check_resumed(&rule, u64::MAX, &[(u64::MAX - stop_gap, u64::MAX)]);
    }
}

#[test]
fn named_games_are_resumed() {
    let stops = &mut samples(stops());
    let mut check = |rule, last| check_resumed(rule, last, &stops.next().unwrap());
    for rule in ["0.77", "powers-of-two", "3..=9", "nim"] {
        check(rule, u64::MAX);
    }
    for rule in ["squares", "primes", "grundy"] {
        check(rule, 700);
    }
    for _ in 0..scaled(0, 20) {
        for rule in ["4.344", "0.127", "0.156", "0.56", "2,999,30011", "all but 4,9,26,30"] {
            check(rule, u64::MAX);
        }
        check("1,2,300000-304000", 310_000);
        check("squares", 200_000);
    }
}

#[test]
fn the_period_is_found_after_a_stop_below_a_move_that_changes_nothing() -> Result<(), Error> {
    let (game, mut search) = searched("3,18446744073709551615", u64::MAX - 1);
    let mut resumed = game.resume(&search.to_bytes()?)?;
    for search in [&mut search, &mut resumed] {
        search.advance(u64::MAX, Limits::DEFAULT)?;
        assert_eq!(search.values().period().unwrap().to_string(), "preperiod 0, period 6");
    }
    Ok(())
}

#[test]
fn a_resumed_search_can_be_played() -> Result<(), Error> {
    for rule in ["squares", "powers-of-two", "0.6"] {
        let (game, search) = searched(rule, 500);
        let resumed = game.resume(&search.to_bytes()?)?;
        let (ours, direct) = (resumed.values().position([500, 77])?, game.position([500, 77])?);
        assert!(ours.moves().eq(direct.moves()) && ours.winning_moves().eq(direct.winning_moves()));
    }
    Ok(())
}

#[test]
fn a_value_takes_a_byte_or_two() -> Result<(), Error> {
    assert_eq!(searched("0.6", 1999).1.to_bytes()?.len(), 2000 + 107);
    assert_eq!(searched("1-300,302", 299).1.to_bytes()?.len(), 2 * 300 + 115);
    Ok(())
}

#[test]
fn every_cut_and_every_changed_byte_is_refused_with_its_cause() -> Result<(), Error> {
    let mut changes = samples(1..=255u8);
    for (rule, last) in [("0.77", 90), ("1,2,999999999", u64::MAX), ("all but 2,3,7", u64::MAX)] {
        let (game, search) = searched(rule, last);
        let bytes = search.to_bytes()?;
        for at in 0..bytes.len() {
            let cut = if at == 0 { BadCheckpoint::NotACheckpoint } else { BadCheckpoint::CutShort };
            assert_eq!(refusal(&game, &bytes[..at]), cut, "{rule} cut at {at}");
            for change in [1, 0x80, changes.next().unwrap()] {
                let mut changed = bytes.clone();
                changed[at] ^= change;
                let cause =
                    if at < 8 { BadCheckpoint::NotACheckpoint } else { BadCheckpoint::Damaged };
                assert_eq!(refusal(&game, &changed), cause, "{rule} changed at {at}");
            }
        }
        assert_eq!(refusal(&game, &[&bytes[..], b"\n"].concat()), BadCheckpoint::Damaged);
    }
    Ok(())
}

#[test]
fn other_games_and_versions_are_refused() -> Result<(), Error> {
    let (game, search) = searched("1,3,4", 5);
    let bytes = search.to_bytes()?;
    for other in ["1,3", "1,3,4,9", "1,3,44", "kayles"] {
        assert_eq!(refusal(&other.parse()?, &bytes), BadCheckpoint::OtherGame, "{other}");
    }
    // It is the same game, written as an octal code.
    assert_eq!(Game::octal("0.3033")?.resume(&bytes)?.values().last_heap(), 5);
    assert_eq!(refusal(&game, b"0 0\n1 1\n"), BadCheckpoint::NotACheckpoint);

    for code in [Game::custom(|n| [Rest::one(n - 1)])?, Game::sequence([1, 3, 4])?] {
        assert!(code.search()?.to_bytes().unwrap_err().to_string().contains("no text"));
        assert_eq!(refusal(&code, &bytes), BadCheckpoint::OtherGame);
    }
    assert_eq!(sealed(2, bytes.clone()), bytes);
    assert_eq!(refusal(&game, &sealed(3, bytes)), BadCheckpoint::NewerVersion);
    Ok(())
}

#[test]
fn loading_keeps_to_the_limits() -> Result<(), Error> {
    let (game, search) = searched("squares", 5000);
    let cramped = game.with_limits(Limits::DEFAULT.with_memory(4000)).resume(&search.to_bytes()?);
    assert!(matches!(cramped, Err(Error::MemoryLimit { .. })));
    Ok(())
}

#[test]
fn two_flipped_bits_never_cancel() -> Result<(), Error> {
    // No value of a range is tested, so only the checksum can tell.
    let (game, search) = searched("1..=3", 5);
    let bytes = search.to_bytes()?;
    let bits = 8 * 32..8 * bytes.len();
    for first in bits.clone().filter(|bit| scaled(bit % 8 == 7, true)) {
        for second in first + 1..bits.end.min(first + scaled(130, 1000)) {
            let mut flipped = bytes.clone();
            [first, second].iter().for_each(|bit| flipped[bit / 8] ^= 1 << (bit % 8));
            assert_eq!(refusal(&game, &flipped), BadCheckpoint::Damaged, "{first} {second}");
        }
    }
    Ok(())
}

#[test]
fn the_flips_that_cancel_in_version_1_are_caught_by_the_rule() -> Result<(), Error> {
    let small =
        [("1,3,4,50", u64::MAX), ("0.77", u64::MAX), ("all but 2,3,6,8", u64::MAX), ("0.6", 200)];
    // Past the heaps that are worked out again.
    let large = [("0.354", 4_000_000), ("1001,20011,300007,400009,1000003", 60_000_000)];
    for (rule, last) in small.into_iter().chain(large.into_iter().take(scaled(0, 2))) {
        let (game, search) = searched(rule, last);
        let bytes = sealed(1, search.to_bytes()?);
        assert_eq!(game.resume(&bytes)?.values().last_heap(), last);
        let words = 4..bytes.len() / 8 - 2;
        for word in
            words.clone().rev().step_by(if words.len() > 1000 { words.len() / 5 } else { 1 })
        {
            let mut flipped = bytes.clone();
            flipped[8 * word + 7] ^= 0x80;
            flipped[8 * word + 11] ^= 0x10;
            assert!(sealed(1, flipped.clone()) == flipped);
            let is_text = 8 * word + 7 < tail_place(&game);
            let cause = if is_text { BadCheckpoint::OtherGame } else { BadCheckpoint::Damaged };
            assert_eq!(refusal(&game, &flipped), cause, "{rule} at word {word}");
        }
    }
    Ok(())
}

#[test]
fn a_period_that_is_false_or_not_the_least_is_refused() -> Result<(), Error> {
    for (rule, last, tail) in [
        ("0.77", 59, [48, 12, 0]),
        ("0.77", 94, [71, 24, 0]),
        ("0.77", 83, [72, 12, 0]),
        ("0.6", 99, [50, 50, 0]),
        ("grundy", 20, [18, 3, 0]),
        ("squares", 24, [0, 25, 0]),
        ("1,2,999999999", 2, [0, 3, 0]),
        ("1,3,4", 6, [0, 7, 1]),
        ("all but 2,3,7", 3, [0, 4, u64::MAX]),
    ] {
        let (game, search) = searched(rule, last);
        let (mut bytes, claim) = (search.to_bytes()?, tail.map(u64::to_le_bytes).concat());
        bytes[tail_place(&game)..][..24].copy_from_slice(&claim);
        assert_eq!(refusal(&game, &sealed(2, bytes)), BadCheckpoint::Damaged, "{rule} {tail:?}");
    }
    Ok(())
}

/// Goes on from made-up `bytes`, if they are accepted, and asks all kinds of question.
fn use_forgery(game: &Game, bytes: Vec<u8>, last: u64) -> Option<Search> {
    let limits = Limits::DEFAULT.with_memory(1 << 20).with_steps(1 << 22);
    let mut search = game.with_limits(limits).resume(&sealed(2, bytes)).ok()?;
    let result = search.advance(last.saturating_add(300), limits);
    assert!(result.is_ok() || result.unwrap_err().is_limit(), "{game}");
    let (values, heap) = (search.values(), search.values().last_heap().min(last).min(1 << 16));
    assert!(values.value(values.last_heap()).is_ok() && values.count_losing(..=heap).is_ok());
    let position = values.position([heap, heap / 2]).unwrap();
    assert!(format!("{}{}", values.explain(), position.explain().unwrap()).contains("to move"));
    Some(search)
}

#[test]
fn a_small_forged_checkpoint_gives_no_wrong_value() -> Result<(), Error> {
    let mut changes = samples(prop_oneof![Just(1), Just(255), 1..=255u8]);
    for (rule, last) in [
        ("0.77", 40),
        ("2,4,7", 12),
        ("2,4,7", u64::MAX),
        ("1-99,101", 30),
        ("2,5,1e12", 10u64.pow(12) + 9),
        ("all but 2,3", 9),
        ("all but 2,3", u64::MAX),
    ] {
        let (game, search) = searched(rule, last);
        let (bytes, solved) = (search.to_bytes()?, game.solve()?);
        assert!(use_forgery(&game, bytes.clone(), last).is_some(), "{rule}");
        for at in (32..bytes.len() - 8).flat_map(|at| vec![at; scaled(1, 20)]) {
            let mut forged = bytes.clone();
            forged[at] ^= changes.next().unwrap();
            let Some(resumed) = use_forgery(&game, forged, last) else { continue };
            for heap in [0, resumed.values().last_heap() - 40] {
                for heap in heap..=heap + 40 {
                    assert_eq!(resumed.values().value(heap), solved.value(heap), "{rule} at {at}");
                }
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(scaled(2, 200)))]

    /// Wrong values that lie past those that are tested are accepted, but never give a panic.
    #[test]
    fn a_large_forged_checkpoint_is_survived(
        (rule, last) in select(&[("0.6", 5000), ("primes", 4000), ("0.007", 4000)]),
        changes in vec((any::<Index>(), any::<u8>()), 1..9),
    ) {
        let (game, search) = searched(rule, last);
        let mut bytes = search.to_bytes()?;
        let end = bytes.len() - 9;
        for (place, change) in changes {
            bytes[end - place.index(200)] ^= change;
        }
        prop_assert!(use_forgery(&game, bytes, last).is_some(), "the changes were within reach");
    }
}

#[cfg(feature = "std")]
mod files {
    use std::io::{self, Read};

    use super::*;

    #[test]
    fn a_file_has_the_same_bytes_however_it_is_read() -> io::Result<()> {
        let (game, search) = searched("1-300,302", 500);
        let (mut file, mut loaded) = (Vec::new(), game.search().unwrap());
        search.write_to(&mut file)?;
        assert_eq!(file, search.to_bytes().unwrap());
        for cut in [3, 35, 201] {
            loaded.read_from(file[..cut].chain(&file[cut..]), Limits::DEFAULT)?;
            assert_eq!(loaded.to_bytes().unwrap(), file);
        }
        Ok(())
    }

    #[test]
    fn a_fault_of_the_file_is_told_from_one_of_the_checkpoint() {
        struct Broken;

        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::TimedOut.into())
            }
        }

        let (_, mut search) = searched("0.77", 50);
        let start = &search.to_bytes().unwrap()[..100];
        let broken = search.read_from(start.chain(Broken), Limits::DEFAULT).unwrap_err();
        assert_eq!(broken.kind(), io::ErrorKind::TimedOut);
        let cut = search.read_from(start, Limits::DEFAULT).unwrap_err().downcast().unwrap();
        assert!(matches!(cut, Error::BadCheckpoint { reason: BadCheckpoint::CutShort, .. }));
        assert_eq!(search.values().last_heap(), 50);
        assert_eq!(search.write_to(&mut [0; 99][..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
    }

    #[test]
    fn a_search_knows_more_by_its_heaps_and_then_by_a_period() -> io::Result<()> {
        for rule in ["0.77", "2,5,1e12", "all but 2,3,6,8"] {
            let searches = [0, 9, 10, u64::MAX].map(|last| searched(rule, last).1);
            for (ours, search) in searches.iter().enumerate() {
                for (theirs, saved) in searches.iter().enumerate() {
                    let knows_more = search.knows_more_than(&saved.to_bytes().unwrap()[..])?;
                    assert_eq!(knows_more, ours > theirs, "{rule}");
                }
            }
        }
        Ok(())
    }
}

/// The files were written by 0.2.1, and must never change.
#[test]
fn checkpoints_of_version_1_are_read() -> Result<(), Error> {
    let files: [(&str, u64, &[u8]); 5] = [
        ("0.77", 100, include_bytes!("../fixtures/checkpoints/kayles-to-100")),
        ("1-300,302", 299, include_bytes!("../fixtures/checkpoints/two-bytes-a-value")),
        ("2,4,7", u64::MAX, include_bytes!("../fixtures/checkpoints/period")),
        ("all but 2,3,6,8", u64::MAX, include_bytes!("../fixtures/checkpoints/growth")),
        ("2,5,1e12", 10u64.pow(12) + 50, include_bytes!("../fixtures/checkpoints/segments")),
    ];
    for (rule, last, bytes) in files {
        let game: Game = rule.parse()?;
        let (mut resumed, solved) = (game.resume(bytes)?, game.solve()?);
        assert_eq!(resumed.values().last_heap(), last, "{rule}");
        assert_eq!(resumed.values().value(last), solved.value(last), "{rule}");
        resumed.advance(u64::MAX, Limits::DEFAULT)?;
        let values = resumed.values();
        assert!(values.iter().take(2000).eq(solved.iter().take(2000)), "{rule}");
        assert_eq!((values.period(), values.growth()), (solved.period(), solved.growth()));
    }
    Ok(())
}
