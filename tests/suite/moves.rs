//! What a game is built on: listing, checking, picking and undoing moves, for every kind of rule.

#![cfg(feature = "alloc")]

use std::collections::BTreeSet;

use nim_game::{
    Error, FixedValues, Game, HeapStore, Illegal, Limits, Move, Nimber, Position, Rest,
};
use oracle::{Parts, Tree};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{samples, scaled, seeded};
use crate::oracle;
use crate::play::CODE;

const HUGE: u64 = 10u64.pow(18);

pub type Options = Box<dyn Fn(u64) -> Vec<Parts>>;

/// A game of each kind, made from `moves` or `code`, with its options as the oracle lists them.
pub fn every_kind(moves: &[u64], code: &str) -> Vec<(Game, Options)> {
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

/// `heaps`, and then empty ones as room for splits.
fn with_room<const N: usize>(heaps: &[u64]) -> [u64; N] {
    std::array::from_fn(|index| heaps.get(index).copied().unwrap_or(0))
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
    // These are checked only once they have been solved for the larger heap.
    for game in [Game::SQUARES, Game::custom(|n| [Rest::one(n - 1)])?] {
        let mut position = game.position([5])?;
        assert!(matches!(position.undo(nim), Err(Error::StaleUndo { .. })), "{game}");
        assert_eq!(position.heaps(), [5]);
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
    search.advance(50, Limits::DEFAULT)?;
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

/// The moves of a position, and those that win, found by trying each.
fn listed_plainly(position: &Position<'_>, options: &Options) -> (Vec<Move>, Vec<Move>) {
    let (mut all, mut winning) = (Vec::new(), Vec::new());
    let mut trial = position.branch().unwrap();
    for (index, &heap) in position.heaps().iter().enumerate() {
        for (a, b) in options(heap) {
            let played = trial.play(Move::split(index, a, b)).unwrap();
            all.push(played.as_move());
            winning.extend((!trial.can_win()).then_some(played.as_move()));
            trial.undo(played).unwrap();
        }
    }
    (all, winning)
}

/// Owned heaps and those in a slice must give the same answers, through a whole game and back. The
/// first move must be on the first heap that has one, wherever play has been.
fn long_game(rule: &str, count: usize, most: u64, misere: bool) -> Result<(), Error> {
    let heaps = Vec::from_iter(samples(0..most).take(count));
    let game: Game = rule.parse()?;
    let spare = if game.may_split() { heaps.iter().sum::<u64>() / 2 } else { 0 };
    let mut room = [heaps.clone(), vec![0; spare as usize]].concat();
    let (mut owned, mut lent) = (game.position(&heaps)?, game.position_in(&mut room)?);
    if misere {
        (owned, lent) = (owned.misere()?, lent.misere()?);
    }
    let answers = |position: &Position<'_>, random: u64| {
        let winning = Vec::from_iter(position.winning_moves().take(3));
        let counted = (random % 4 == 0).then(|| {
            let later = position.moves().skip(2).nth(random as usize % 500);
            (position.move_count(), position.random_move(random), later)
        });
        (position.best_move(), position.is_over(), position.moves().next(), winning, counted)
    };
    let can_move = Vec::from_iter((0..most).map(|heap| !game.position([heap]).unwrap().is_over()));
    let (mut history, mut random) = (Vec::new(), samples(0..1u64 << 30));
    while !lent.is_over() {
        let number = random.next().unwrap();
        let expected = answers(&lent, number);
        assert_eq!(answers(&owned, number), expected, "{rule}");
        let first = lent.heaps().iter().position(|&heap| can_move[heap as usize]);
        assert_eq!(expected.2.map(Move::index), first, "{rule}");
        if !misere {
            let value = Nimber::new(number % 8);
            assert_eq!(owned.move_to_value(value), lent.move_to_value(value), "{rule}");
        }
        let play = expected.4.and_then(|counted| counted.1).or(expected.0).unwrap();
        lent.apply(play)?;
        history.push((owned.play(play)?, number, expected));
    }
    assert!(owned.is_over());
    for (played, number, expected) in history.into_iter().rev() {
        owned.undo(played)?;
        assert_eq!(answers(&owned, number), expected, "{rule}");
    }
    Ok(())
}

#[test]
fn a_long_game_goes_as_it_does_in_a_slice() -> Result<(), Error> {
    long_game("2,5", 140, 9, true)?;
    long_game("1..=3", 200, 7, false)?;
    long_game("0.77", 130, 7, false)?;
    if scaled(true, false) {
        return Ok(());
    }
    for (rule, count, most) in [
        ("1,3,4", 700, 30),
        ("2,5", 300, 9),
        ("nim", 400, 5000),
        ("3..=40", 300, 200),
        ("all but 2,3", 200, 90),
        ("0.77", 200, 12),
        ("0.77", 40, 150),
    ] {
        long_game(rule, count, most, false)?;
        long_game(rule, count, most, true)?;
    }
    long_game("0.07", 2, 2500, false)
}

#[test]
fn every_move_is_found_after_many_splits_in_one_place() -> Result<(), Error> {
    let options: Options = Box::new(oracle::octal("0.77"));
    let mut position = Game::KAYLES.position([&[1; 129][..], &[1300, 2]].concat())?;
    for index in 129..129 + 420 {
        let heap = position.heaps()[index];
        position.apply(Move::split(index, 1 + index as u64 % 3, heap - 2 - index as u64 % 3))?;
        let pins: u64 = position.heaps().iter().sum();
        assert_eq!(position.move_count(), pins.into(), "a row of n pins has n moves");
    }
    let (all, winning) = listed_plainly(&position, &options);
    assert!(!winning.is_empty() && position.winning_moves().eq(winning));
    assert_eq!(BTreeSet::from_iter(position.moves()), BTreeSet::from_iter(all));
    Ok(())
}

/// Plays some moves, and then undoes them all on a position that is made from the last heaps alone.
fn undo_rebuilt<'a, H: HeapStore + Clone>(
    make: impl Fn(&[u64]) -> Result<Position<'a, H>, Error>,
    heaps: &[u64],
    random: &[u64],
) -> Result<(), Error> {
    let (mut position, mut history) = (make(heaps)?, Vec::new());
    for &random in random {
        let Some(play) = position.random_move(random) else { break };
        let before = position.clone();
        history.push((position.play(play)?, before));
    }
    let mut rebuilt = make(position.heaps())?;
    for (played, before) in history.into_iter().rev() {
        rebuilt.undo(played)?;
        assert_eq!((rebuilt.heaps(), rebuilt.is_misere()), (before.heaps(), before.is_misere()));
        assert_eq!((rebuilt.can_win(), rebuilt.value()), (before.can_win(), before.value()));
        assert!(rebuilt.moves().eq(before.moves()));
        assert!(rebuilt.winning_moves().eq(before.winning_moves()));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(scaled(6, 300)))]

    #[test]
    fn a_position_rebuilt_from_its_heaps_undoes_to_the_start(
        moves in vec(1..8u64, 1..4),
        code in CODE,
        heaps in vec(1..13u64, 1..3),
        random in vec(0..1000u64, 1..9),
    ) {
        let room = with_room::<12>(&heaps);
        for (game, _) in every_kind(&moves, &code) {
            undo_rebuilt(|heaps| game.position(heaps), &heaps, &random)?;
            undo_rebuilt(|heaps| game.misere_position(heaps), &heaps, &random)?;
            let bounded =
                |heaps: &[u64]| game.values(*heaps.iter().max().unwrap())?.into_position(heaps);
            undo_rebuilt(bounded, &heaps, &random)?;
            let array = |heaps: &[u64]| game.position_array::<12>(heaps.try_into().unwrap());
            undo_rebuilt(array, &room, &random)?;
        }
    }
}

#[test]
fn a_rebuilt_position_undoes_to_heaps_far_past_its_own() -> Result<(), Error> {
    let spread = Game::subtraction((0..2000).map(|k| 1 + 3 * k))?;
    let thirds = Game::custom(|n| [n / 3, n / 2].map(Rest::one))?;
    for (game, heap, left) in [
        (Game::KAYLES, 12, 11),
        (spread, 5999, 1),
        (Game::subtraction([1, HUGE])?, HUGE + 2, 2),
        (Game::POWERS_OF_TWO, (1 << 60) + 1, 1),
        (thirds, HUGE, HUGE / 3),
    ] {
        let mut position = game.position([heap])?;
        let (won, played) = (position.can_win(), position.play(Move::new(0, Rest::one(left)))?);
        let mut lent = [left];
        for mut rebuilt in [game.position([left])?, game.position_in(&mut lent)?] {
            rebuilt.undo(played)?;
            assert_eq!((rebuilt.heaps(), rebuilt.can_win()), (&[heap][..], won));
        }
    }
    Ok(())
}

#[test]
fn an_undo_has_the_moves_that_are_past_the_bound_of_its_table() -> Result<(), Error> {
    let game = Game::subtraction((0..2000).map(|k| 1 + 3 * k))?;
    let played = game.position([5999])?.play(Move::new(0, Rest::one(1)))?;
    let mut rebuilt = game.values(1)?.into_position([1])?;
    rebuilt.undo(played)?;
    let moves = Vec::from_iter((0..2000).map(|k| 1 + 3 * k));
    let value = Nimber::new(oracle::values(oracle::subtraction(&moves), 5999)[5999]);
    assert_eq!((rebuilt.heaps(), rebuilt.value()?), (&[5999][..], value));
    assert_eq!((rebuilt.move_count(), rebuilt.can_win()), (2000, !value.is_zero()));
    Ok(())
}

#[test]
fn an_undo_that_reaches_a_limit_changes_nothing() -> Result<(), Error> {
    let played = Game::GRUNDY.position([900])?.play(Move::split(0, 449, 451))?;
    let enough = |memory| Game::GRUNDY.with_limits(Limits::DEFAULT.with_memory(memory));
    let memory = (1..).map(|k| k * 64).find(|&m| enough(m).position([449, 451]).is_ok()).unwrap();
    let mut rebuilt = enough(memory).position([449, 451])?;
    let value = rebuilt.value()?;
    assert!(matches!(rebuilt.undo(played), Err(Error::MemoryLimit { .. })));
    assert_eq!((rebuilt.heaps(), rebuilt.value()?), (&[449, 451][..], value));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(scaled(4, 120)))]

    #[test]
    fn moves_are_accepted_exactly_when_listed_and_are_undone(
        moves in vec(1..8u64, 1..4),
        code in CODE,
        heaps in vec(0..13u64, 0..3),
        random in vec(any::<u64>(), 6),
    ) {
        let room = with_room::<9>(&heaps);
        for (game, options) in every_kind(&moves, &code) {
            wander(game.position(&heaps)?, &options, &random);
            wander(game.misere_position(&heaps)?, &options, &random);
            wander(game.position_array(room)?, &options, &random);
            wander(game.position_in(&mut room.clone())?, &options, &random);
        }
        let set: Options = Box::new(oracle::subtraction(&moves));
        wander(FixedValues::<64>::subtraction(&moves)?.position_array(room), &set, &random);
        let (kayles, options): (_, Options) =
            (FixedValues::<168>::octal("0.77")?, Box::new(oracle::octal("0.77")));
        wander(kayles.position_array(room), &options, &random);
        wander(kayles.position_array(room).misere()?, &options, &random);
    }
}

/// Rules whose least move is 10^18.
pub const HUGE_MOVES: [&str; 5] = ["1e18,2e18", "1e18", "1e18..=2e18", "1e18..", "1e18,3e18.."];

#[test]
fn huge_heaps_below_the_least_move_have_no_move() -> Result<(), Error> {
    let sequence = Game::sequence((1..10).map(|k| k * HUGE))?;
    for game in HUGE_MOVES.map(|rule| rule.parse::<Game>().unwrap()).into_iter().chain([sequence]) {
        for heaps in [&[HUGE / 10][..], &[0, HUGE - 1], &[HUGE / 10, 5, HUGE - 1]] {
            let bounded = game.values(HUGE - 1)?;
            let (normal, tabulated) = (game.position(heaps)?, bounded.position(heaps)?);
            for position in
                [game.misere_position(heaps)?, tabulated.clone().misere()?, normal, tabulated]
            {
                assert!(position.is_over() && position.can_win() == position.is_misere(), "{game}");
                assert_eq!(position.moves().chain(position.winning_moves()).next(), None);
                assert_eq!((position.move_count(), position.moves().last()), (0, None));
                assert_eq!((position.best_move(), position.random_move(7)), (None, None));
                assert_eq!(position.value()?, Nimber::ZERO);
                let refused = position.take(heaps.len() - 1, 1);
                assert!(matches!(refused, Err(Error::IllegalMove { reason: Illegal::NoMove, .. })));
                let reason = format!("{:#}", position.explain()?);
                assert!(reason.contains("no move"), "{game}: {reason}");
                assert!(position.rule_in_words().starts_with("take "));
            }
        }
    }
    Ok(())
}

#[test]
fn a_tiny_heap_needs_none_of_the_many_larger_moves() -> Result<(), Error> {
    let game = Game::subtraction((0..scaled(100_000, 4_000_000)).map(|k| 1 + 3 * k))?;
    let thrifty = game.with_limits(Limits::DEFAULT.with_memory(10_000).with_steps(100_000));
    let mut tree = Tree::new(oracle::subtraction(&[1, 4, 7]), false);
    for heaps in [&[9][..], &[9, 5]] {
        let position = thrifty.position(heaps)?;
        assert_eq!(position.moves().count(), tree.moves(heaps).len());
        assert_eq!(position.winning_moves().count(), tree.winning_moves(heaps).len());
        assert_eq!(position.can_win(), tree.wins(heaps));
        assert!(position.explain()?.to_string().len() < 400);
        assert!(position.rule_in_words().ends_with("31, 34, … stones"));
    }
    let lost = thrifty.position([5])?.explain()?.to_string();
    assert!(lost.starts_with("n = 5 loses: answer 1 with 4, 4 with 1\n"), "{lost}");
    assert!(thrifty.values(9)?.explain().to_string().contains("tabulated up to heap 9"));
    Ok(())
}
