//! What a game is built on: listing, checking, picking and undoing moves, for every kind of rule.

#![cfg(feature = "alloc")]

use std::collections::BTreeSet;

use nim_game::{Error, FixedValues, Game, HeapStore, Illegal, Move, Nimber, Position, Rest};
use oracle::{Parts, Tree};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle;

const HUGE: u64 = 10u64.pow(18);

type Options = Box<dyn Fn(u64) -> Vec<Parts>>;

/// A game of each kind, made from `moves` or `code`, with its options as the oracle lists them.
fn every_kind(moves: &[u64], code: &str) -> Vec<(Game, Options)> {
    let set = |moves: &[u64]| Box::new(oracle::subtraction(moves)) as Options;
    let listed = std::sync::Arc::new(oracle::octal(code));
    let twice =
        move |n| listed(n).into_iter().flat_map(|(a, b)| [Rest::two(a, b), Rest::two(b, a)]);
    vec![
        (Game::NIM, set(&oracle::all_but(&[], 20))),
        (Game::range(moves[0]..=7).unwrap(), set(&Vec::from_iter(moves[0]..=7))),
        (Game::subtraction(moves).unwrap(), set(moves)),
        (Game::all_but(moves).unwrap(), set(&oracle::all_but(moves, 20))),
        (Game::PRIMES, set(&[2, 3, 5, 7, 11, 13])),
        (Game::octal(code).unwrap(), Box::new(oracle::octal(code))),
        (Game::GRUNDY, Box::new(oracle::grundy)),
        (Game::custom(twice).unwrap(), Box::new(oracle::octal(code))),
    ]
}

/// Plays moves that `random` picks, checks each position on the way, and undoes them all.
fn wander(mut position: Position<'_, impl HeapStore + Clone>, options: &Options, random: &[u64]) {
    let (tree, values) = (Tree::new(options, false), oracle::values(options, 13));
    let mut history = Vec::new();
    for &random in random {
        let (heaps, listed): (_, Vec<Move>) =
            (position.heaps().to_vec(), position.moves().collect());
        let as_parts = |play: &Move| (play.index(), (play.rest().smaller(), play.rest().larger()));
        assert_eq!(listed.iter().map(as_parts).collect::<BTreeSet<_>>(), tree.moves(&heaps));
        assert_eq!(listed.len(), tree.moves(&heaps).len(), "a move is listed twice");
        assert_eq!(
            (position.move_count(), position.is_over()),
            (listed.len() as u128, listed.is_empty())
        );
        assert!((0..=listed.len()).all(|k| position.nth_move(k as u128).as_ref() == listed.get(k)));
        assert_eq!(position.moves().last().as_ref(), listed.last());
        for index in 0..=heaps.len() {
            let most = heaps.get(index).map_or(0, |heap| heap + 1);
            for (left, right) in (0..=most).flat_map(|a| (0..=most).map(move |b| (a, b))) {
                let play = Move::split(index, left, right);
                assert_eq!(
                    position.check(play).is_ok(),
                    listed.contains(&Move::new(index, play.rest())),
                    "{heaps:?}: {play}"
                );
            }
        }

        let total = heaps.iter().fold(0, |total, &heap| total ^ values[heap as usize]);
        let worth = |play: &Move| {
            let (index, (a, b)) = as_parts(play);
            total ^ values[heaps[index] as usize] ^ values[a as usize] ^ values[b as usize]
        };
        assert_eq!(position.value(), Ok(Nimber::new(total)));
        let found = position.move_to_value(Nimber::new(random % 6)).unwrap();
        assert_eq!(found.is_some(), listed.iter().any(|play| worth(play) == random % 6));
        assert!(found.is_none_or(|play| listed.contains(&play) && worth(&play) == random % 6));

        let Some(play) = position.random_move(random) else { break };
        assert_eq!(play, listed[(random % listed.len() as u64) as usize]);
        let (before, (left, right)) = (position.clone(), play.parts());
        let mirrored = if random % 7 < 3 { Move::split(play.index(), right, left) } else { play };
        history.push((position.play(mirrored).unwrap(), before));
    }
    while let Some((played, before)) = history.pop() {
        position.undo(played).unwrap();
        assert_eq!((position.heaps(), position.can_win()), (before.heaps(), before.can_win()));
        assert!(position.winning_moves().eq(before.winning_moves()));
    }
}

#[test]
fn the_moves_of_huge_heaps_are_counted_and_picked() -> Result<(), Error> {
    let nim = Game::NIM.position([u64::MAX; 3])?;
    assert_eq!((nim.move_count(), nim.moves().count()), (3 * u128::from(u64::MAX), usize::MAX));
    assert_eq!(nim.moves().last(), Some(Move::new(2, Rest::NOTHING)));
    assert_eq!(nim.random_move(4), Some(Move::new(0, Rest::one(u64::MAX - 5))));

    let row = Game::KAYLES.position([HUGE])?;
    assert_eq!(row.move_count(), u128::from(HUGE));
    assert_eq!(row.nth_move(7), Some(Move::split(0, 7, HUGE - 8)));
    assert_eq!(Game::KAYLES.position([1000])?.moves().fold(0, |count, _| count + 1), 1000);
    Ok(())
}

#[test]
fn an_illegal_move_says_why() {
    for (rule, heap, (left, right), expected) in [
        ("2..=3", 1, (0, 0), Illegal::NoMove),
        ("2..=3", 9, (5, 0), Illegal::TooMany),
        ("2..=3", 9, (8, 0), Illegal::TooFew),
        ("2..=3", 9, (u64::MAX, 0), Illegal::TooFew),
        ("2..=3", 9, (3, 4), Illegal::NoSplit),
        ("2..=3", 9, (u64::MAX, u64::MAX), Illegal::NoSplit),
        ("1,3,4", 9, (7, 0), Illegal::NotInRule),
        ("0.37", 9, (4, 4), Illegal::NoSplit),
        ("0.77", 9, (3, 3), Illegal::TooMany),
        ("0.4", 9, (8, 0), Illegal::MustSplit),
        ("grundy", 8, (4, 4), Illegal::EqualParts),
    ] {
        let position = rule.parse::<Game>().unwrap().position([heap]).unwrap();
        let said = position.check(Move::split(0, left, right));
        assert!(
            matches!(said, Err(Error::IllegalMove { reason, .. }) if reason == expected),
            "{said:?}"
        );
    }
    let position = Game::range(1..=3).unwrap().position([9, 2]).unwrap();
    let said = |index, stones| position.take(index, stones).unwrap_err().to_string();
    assert_eq!(said(2, 1), "no heap at index 2: the position has 2");
    let too_many =
        "illegal move: the rule does not allow it from a heap of 2; it takes too many stones";
    assert_eq!(said(1, 3), too_many);
    assert_eq!(position.taken(position.take(0, 2).unwrap()), Some(2));
    assert_eq!(Move::new(1, Rest::two(3, 2)).to_string(), "leave 2 3 at index 1");
    assert_eq!(Move::split(1, 3, 2).to_string(), "leave 3 2 at index 1");
}

#[test]
fn a_move_of_another_position_is_not_undone() -> Result<(), Error> {
    let game = Game::subtraction([1, 3, 4])?;
    let mut other = game.position([9, 1])?;
    let (first, second) = (other.play(other.take(0, 4)?)?, other.play(other.take(1, 1)?)?);
    let nim = Game::NIM.position([7])?.play(Move::new(0, Rest::one(5)))?;
    // No move takes 2, and the other two did not leave these heaps.
    let mut wrong = game.position([5, 2])?;
    assert!(matches!(wrong.undo(second), Err(Error::StaleUndo { .. })));
    assert!(matches!(game.position([4])?.undo(first), Err(Error::StaleUndo { .. })));
    for heaps in [&[5][..], &[5, 2], &[5, 9]] {
        let mut position = game.position(heaps)?;
        assert!(matches!(position.undo(nim), Err(Error::StaleUndo { .. })));
        assert_eq!(position.heaps(), heaps);
    }
    // A lone heap of 5 is solved for neither of these.
    let mut lone = game.position([5, 0])?;
    lone.undo(second)?;
    lone.undo(first)?;
    assert_eq!((lone.heaps(), lone.value()?), (&[9, 1][..], Nimber::new(1)));
    assert!(other.undo(second).is_ok() && other.undo(second).is_err());
    Ok(())
}

#[test]
fn a_split_in_a_slice_needs_room() -> Result<(), Error> {
    let mut heaps = [9, 4, 0];
    let mut position = Game::KAYLES.position_in(&mut heaps)?;
    position.apply(Move::split(0, 6, 2))?;
    let full = position.apply(Move::split(0, 2, 3)).unwrap_err();
    assert!(matches!(full, Error::StorageTooSmall { capacity: 3, .. }) && full.is_limit());
    assert_eq!(heaps, [6, 2, 4]);
    Ok(())
}

#[test]
fn a_position_can_own_the_values_of_a_search() -> Result<(), Error> {
    let mut search = Game::GRUNDY.search()?;
    search.advance(50, nim_game::Limits::DEFAULT)?;
    let position: Position<'static> = search.into_values().into_position([50, 26])?;
    assert_eq!(position.value(), Ok(Nimber::ZERO));
    Ok(())
}

#[test]
fn a_game_is_rebuilt_from_its_text_its_heaps_and_its_kind_of_play() -> Result<(), Error> {
    let game = Game::DAWSONS_KAYLES;
    let mut position = game.misere_position([14, 9])?;
    position.apply(Move::split(0, 8, 4))?;
    let saved = (game.to_string(), position.heaps().to_vec(), position.is_misere());
    let rebuilt = saved.0.parse::<Game>()?.misere_position(&saved.1)?;
    assert!(saved.2 && rebuilt.winning_moves().eq(position.winning_moves()));
    Ok(())
}

/// AtCoder ARC 091 F: from a heap of n with its own k, take 1 to n / k stones.
#[test]
fn a_sum_of_heaps_with_different_rules() -> Result<(), Error> {
    let start = |(heap, k): (u64, u64)| {
        Game::custom(move |n| (1..=n / k).map(move |take| Rest::one(n - take)))?.position([heap])
    };
    let total = |parts: &[Position]| parts.iter().map(Position::value).sum::<Result<Nimber, _>>();
    assert!(total(&[(5, 2), (3, 3)].map(|part| start(part).unwrap()))?.is_zero());

    let mut parts = [(3, 2), (4, 3), (5, 1)].map(|part| start(part).unwrap());
    let change = total(&parts)?;
    let winning = |part: &Position| part.move_to_value(part.value().unwrap() ^ change).unwrap();
    let (part, play) =
        parts.iter_mut().find_map(|part| winning(part).map(|play| (part, play))).unwrap();
    part.apply(play)?;
    assert!(!change.is_zero() && total(&parts)?.is_zero());
    Ok(())
}

/// Owned heaps are found through a tree, and those in a slice one by one.
#[test]
fn a_long_game_goes_as_it_does_in_a_slice() -> Result<(), Error> {
    for (rule, count, most, misere) in [
        ("1,3,4", 700, 30, false),
        ("2,5", 300, 9, true),
        ("0.77", 200, 12, false),
        ("0.07", 2, 2500, false),
    ] {
        let heaps: Vec<u64> = (1..=count).map(|k: u64| k * k * 7919 % 10_007 % most).collect();
        let mut room = [heaps.clone(), vec![0; 1200]].concat();
        let game: Game = rule.parse()?;
        let (mut owned, mut lent) = (game.position(&heaps)?, game.position_in(&mut room)?);
        if misere {
            (owned, lent) = (owned.misere()?, lent.misere()?);
        }
        let mut history = Vec::new();
        while let Some(best) = lent.best_move() {
            assert_eq!((owned.best_move(), owned.is_over()), (Some(best), false), "{rule}");
            let random = lent.random_move(history.len() as u64 * 7919).filter(|_| !lent.can_win());
            lent.apply(random.unwrap_or(best))?;
            history.push((owned.play(random.unwrap_or(best))?, best));
        }
        assert!(owned.is_over());
        for (played, best) in history.into_iter().rev() {
            owned.undo(played)?;
            assert_eq!(owned.best_move(), Some(best), "{rule}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(oracle::seeded(120))]

    #[test]
    fn moves_are_accepted_exactly_when_listed_and_are_undone(
        moves in vec(1..8u64, 1..4),
        code in "[04]\\.[0-7]{0,3}[1-7]",
        heaps in vec(0..13u64, 0..3),
        random in vec(any::<u64>(), 6),
    ) {
        let mut room = [0; 9];
        room[..heaps.len()].copy_from_slice(&heaps);
        for (game, options) in every_kind(&moves, &code) {
            wander(game.position(&heaps)?, &options, &random);
            wander(game.misere_position(&heaps)?, &options, &random);
            wander(game.position_array(room)?, &options, &random);
            wander(game.position_in(&mut room.clone())?, &options, &random);
        }
        let set: Options = Box::new(oracle::subtraction(&moves));
        wander(FixedValues::<64>::subtraction(&moves)?.position_array(room), &set, &random);
        let (kayles, options): (_, Options) = (FixedValues::<168>::octal("0.77")?, Box::new(oracle::octal("0.77")));
        wander(kayles.position_array(room), &options, &random);
        wander(kayles.position_array(room).misere()?, &options, &random);
    }
}
