//! Saving a search, and going on from it.

#![cfg(feature = "alloc")]

use nim_game::{BadCheckpoint, Error, Game, Limits, Rest, Search};

use crate::oracle;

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

/// The checksum as the documentation of the format gives it.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut sum = 0u64;
    for part in bytes.chunks(8) {
        let word = part.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        sum = (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    sum.to_le_bytes()
}

/// Makes both checksums right for whatever the other bytes are.
fn seal(bytes: &mut [u8]) {
    let end = bytes.len() - 8;
    let (header, body) = (checksum(&bytes[..24]), checksum(&bytes[32..end]));
    bytes[24..32].copy_from_slice(&header);
    bytes[end..].copy_from_slice(&body);
}

/// Stops a search at random points, and at each goes on from its bytes alone.
fn check_resumed(rule: &str, last: u64, below: &mut impl FnMut(u64) -> u64) {
    let (game, whole) = searched(rule, last);
    let (mut search, expected) = (game.search().unwrap(), whole.values());
    for _ in 0..below(8) {
        let [heap, steps] = [45, 18].map(|bits| (1 << below(bits)) + below(50));
        let result = search.advance(heap.min(last), Limits::DEFAULT.with_steps(steps));
        assert!(result.is_ok() || result.unwrap_err().is_limit(), "{rule}");
        let resumed = game.resume(&search.to_bytes().unwrap()).unwrap();
        assert_eq!(resumed.values().last_heap(), search.values().last_heap(), "{rule}");
        assert_eq!(resumed.to_bytes(), search.to_bytes(), "{rule}");
        search = resumed;
    }
    search.advance(last, Limits::DEFAULT).unwrap();
    let values = search.values();
    let count = last.min(3000) as usize;
    assert!(values.iter().take(count).eq(expected.iter().take(count)), "{rule}");
    assert_eq!(values.value(last), expected.value(last), "{rule}");
    if last == u64::MAX {
        assert_eq!((values.period(), values.growth()), (expected.period(), expected.growth()));
    }
}

fn check_random_games(cases: usize) {
    let below = &mut oracle::numbers_below(21);
    for case in 0..cases {
        let mut list = |most, bound| {
            let moves = (0..1 + below(most)).map(|_| (1 + below(bound)).to_string());
            moves.collect::<Vec<_>>().join(",")
        };
        let (rule, last) = match case % 5 {
            0 => (list(5, 60), u64::MAX),
            1 => (format!("all but {}", list(4, 13)), u64::MAX),
            2 => (format!("{},{}", list(4, 8), 10u64.pow(12) + case as u64), u64::MAX),
            3 => (format!("{},300-700", list(40, 900)), 2500),
            _ => (format!("{}.{:03o}", 4 * below(2), 1 + below(511)), 1500),
        };
        check_resumed(&rule, last, below);
    }
    for rule in ["0.77", "powers-of-two", "3..=9", "nim"] {
        check_resumed(rule, u64::MAX, below);
    }
    for rule in ["squares", "primes", "grundy"] {
        check_resumed(rule, 700, below);
    }
}

#[test]
fn a_resumed_search_equals_one_that_never_stopped() {
    check_random_games(10);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn a_resumed_search_equals_one_that_never_stopped_for_many_games() {
    check_random_games(4000);
    let below = &mut oracle::numbers_below(22);
    for _ in 0..20 {
        for rule in ["4.344", "0.127", "0.156", "0.56", "2,999,30011", "all but 4,9,26,30"] {
            check_resumed(rule, u64::MAX, below);
        }
        check_resumed("1,2,300000-304000", 310_000, below);
        check_resumed("squares", 200_000, below);
    }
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
    let mut below = oracle::numbers_below(23);
    for (rule, last) in [("0.77", 90), ("1,2,999999999", u64::MAX), ("all but 2,3,7", u64::MAX)] {
        let (game, search) = searched(rule, last);
        let bytes = search.to_bytes()?;
        for at in 0..bytes.len() {
            let cut = if at == 0 { BadCheckpoint::NotACheckpoint } else { BadCheckpoint::CutShort };
            assert_eq!(refusal(&game, &bytes[..at]), cut, "{rule} cut at {at}");
            for change in [1, 0x80, 1 + below(255) as u8] {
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
    let mut bytes = search.to_bytes()?;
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
    bytes[8] = 2;
    seal(&mut bytes);
    assert_eq!(refusal(&game, &bytes), BadCheckpoint::NewerVersion);
    Ok(())
}

#[test]
fn loading_keeps_to_the_limits() -> Result<(), Error> {
    let (game, search) = searched("squares", 5000);
    let cramped = game.with_limits(Limits::DEFAULT.with_memory(4000)).resume(&search.to_bytes()?);
    assert!(matches!(cramped, Err(Error::MemoryLimit { .. })));
    Ok(())
}

/// Bytes that are made up, with checksums to match, may give any values, but never a panic.
#[test]
fn forged_checkpoints_are_survived() -> Result<(), Error> {
    let limits = Limits::DEFAULT.with_memory(1 << 18).with_steps(20_000);
    let (mut below, mut accepted) = (oracle::numbers_below(24), 0);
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
        let bytes = search.to_bytes()?;
        for at in 32..bytes.len() - 8 {
            let mut forged = bytes.clone();
            forged[at] ^= [1, 255, below(256) as u8][below(3) as usize];
            seal(&mut forged);
            let Ok(mut resumed) = game.with_limits(limits).resume(&forged) else { continue };
            accepted += 1;
            let result = resumed.advance(last.saturating_add(300), limits);
            assert!(result.is_ok() || result.unwrap_err().is_limit(), "{rule} at {at}");
            let values = resumed.values();
            assert!(values.value(values.last_heap()).is_ok() && values.count_losing(..=3).is_ok());
        }
    }
    assert!(accepted > 50, "only {accepted}");
    Ok(())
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
