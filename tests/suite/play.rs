//! Positions and moves, against published answers and a search of the game tree.

#![cfg(feature = "alloc")]

use std::collections::BTreeSet;

use nim_game::{Error, Game, Move, Position, Rest};
use oracle::{Parts, Tree};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{samples, scaled, seeded};
use crate::oracle;

const HUGE: u64 = 10u64.pow(18);

/// An octal code of up to four digits, as a pattern for `proptest`.
pub const CODE: &str = r"[04]\.[0-7]{0,3}[1-7]";

fn parts(play: Move) -> (usize, Parts) {
    (play.index(), (play.rest().smaller(), play.rest().larger()))
}

/// Plays to the end, and checks every answer about every position on the way.
fn check(mut position: Position<'_>, tree: &mut Tree<impl Fn(u64) -> Vec<Parts>>) {
    loop {
        let heaps = position.heaps().to_vec();
        let (legal, winning) = (tree.moves(&heaps), tree.winning_moves(&heaps));
        assert_eq!(position.can_win(), tree.wins(&heaps), "{heaps:?}");
        let mut listed: Vec<_> = position.winning_moves().map(parts).collect();
        listed.sort_unstable();
        assert!(listed.iter().eq(&winning), "{heaps:?}: {listed:?}, not {winning:?}");

        let is_among = |play: Option<Move>, moves: &BTreeSet<_>| {
            play.map_or(moves.is_empty(), |play| moves.contains(&parts(play)))
        };
        assert!(is_among(position.winning_move(), &winning), "{heaps:?}");
        let best = position.best_move();
        assert!(is_among(best, if winning.is_empty() { &legal } else { &winning }), "{heaps:?}");
        match best {
            Some(best) => position.apply(best).unwrap(),
            None => return,
        }
    }
}

/// A move is accepted exactly when the oracle lists it.
fn check_legality(game: &Game, options: impl Fn(u64) -> Vec<Parts>, heap: u64) {
    let values = game.values(heap).unwrap();
    for (a, b) in (0..=heap + 1).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let mut position = values.position([1.min(heap), heap, 0]).unwrap();
        let result = position.apply(Move::new(1, Rest::two(b, a)));
        assert_eq!(result.is_ok(), options(heap).contains(&(a, b)), "{game}: {heap} to {a} {b}");
        let middle = match (result, a) {
            (Err(_), _) => vec![heap],
            (Ok(()), 0) => vec![b],
            (Ok(()), _) => vec![a, b],
        };
        assert_eq!(position.heaps(), [&[1.min(heap)], &middle[..], &[0]].concat());
    }
}

#[test]
fn known_positions() -> Result<(), Error> {
    // CSES 1730
    assert!(Game::NIM.position([5, 7, 2, 5])?.can_win());
    assert!(!Game::NIM.position([3, 5, 6])?.can_win());
    // HDU 1850
    assert_eq!(Game::NIM.position([5, 7, 9])?.winning_moves().count(), 1);
    // HackerRank
    assert!(Game::NIM.position([1, 1])?.misere()?.can_win());
    assert!(!Game::NIM.position([2, 1, 3])?.misere()?.can_win());
    // CSES 1098
    assert!(Game::range(1..=3)?.position([5, 7, 2, 5])?.can_win());
    assert!(!Game::range(1..=3)?.position([4, 4, 4])?.can_win());
    Ok(())
}

#[test]
fn no_heaps_lose_and_win_in_misere_play() -> Result<(), Error> {
    assert!(!Game::KAYLES.position([])?.can_win());
    let position = Game::SQUARES.position([])?.misere()?;
    assert_eq!((position.can_win(), position.best_move()), (true, None));
    Ok(())
}

#[test]
fn many_huge_heaps() -> Result<(), Error> {
    let heaps = Vec::from_iter(samples(0..HUGE).take(200_000));
    for rule in ["nim", "7..=1e18", "1e17..=3e17", "2,4,7", "0.77", "0.156"] {
        let mut position = rule.parse::<Game>()?.position(&heaps)?;
        for _ in 0..4 {
            let could_win = position.can_win();
            position.apply(position.best_move().unwrap())?;
            assert_eq!(position.can_win(), !could_win, "{rule}");
        }
    }
    Ok(())
}

#[test]
fn winning_moves_are_lazy() -> Result<(), Error> {
    for (rule, heap) in [("1e17..=9e17", 9 * HUGE / 10), ("0.77", HUGE), ("0.137", u64::MAX)] {
        let solved = rule.parse::<Game>()?.solve()?;
        let position = solved.position([heap])?;
        let moves: BTreeSet<Move> = position.winning_moves().take(1000).collect();
        assert_eq!(moves.len(), 1000, "{rule}");
        for play in moves {
            let mut after = position.branch()?;
            after.apply(play)?;
            assert!(!after.can_win(), "{rule}: {play}");
        }
    }
    Ok(())
}

#[test]
fn a_huge_heap_without_a_winning_move_is_passed_over() -> Result<(), Error> {
    // The heaps are worth 1 and 8, and no move on the first leaves 8.
    let position = Game::KAYLES.position([HUGE, 27])?;
    assert_eq!(position.winning_moves().last().map(Move::index), Some(1));
    Ok(())
}

/// CGSuite's tests.
#[test]
fn single_heaps_that_lose_in_misere_play() -> Result<(), Error> {
    for (rule, losing) in [
        ("0.77", &[1, 4, 9, 12, 20][..]),
        ("0.07", &[2, 3, 7, 8, 12, 16, 17]),
        ("grundy", &[3, 6, 9, 12, 15, 18]),
        ("0.0330003", &[2, 3, 7, 8, 12, 13, 17, 18]),
    ] {
        let game: Game = rule.parse()?;
        for heap in 0..=20 {
            assert_eq!(game.misere_position([heap])?.can_win(), !losing.contains(&heap), "{rule}");
            assert_eq!(game.position([heap])?.misere()?.can_win(), !losing.contains(&heap));
        }
    }
    Ok(())
}

#[test]
fn misere_play_of_huge_heaps_keeps_its_invariant() -> Result<(), Error> {
    let (quotient, heaps) = (Game::KAYLES.misere_quotient()?, [HUGE, 25, u64::MAX, 9, 4]);
    let mut position = Game::KAYLES.misere_position(heaps)?;
    for random in samples(any::<u64>()).take(200) {
        let mut elements = position.heaps().iter().map(|&heap| quotient.element(heap));
        let product = elements.try_fold(quotient.identity(), |a, b| quotient.product(a, b))?;
        assert_eq!(position.can_win(), !quotient.is_losing(product)?);
        assert_eq!(position.can_win(), quotient.can_win(position.heaps()));
        let could_win = position.can_win();
        position.apply(position.winning_move().or(position.random_move(random)).unwrap())?;
        assert_eq!(position.can_win(), !could_win);
    }
    Ok(())
}

/// So many heaps go through the quotient. A pair of heaps of 1 changes no outcome.
#[test]
fn winning_moves_by_a_quotient_equal_the_tree() -> Result<(), Error> {
    let all = (0..14).flat_map(|a| (a..14).map(move |b| (a, b)));
    let pairs = scaled(vec![(0, 4), (5, 5), (2, 9)], all.collect());
    let mut tree = Tree::new(oracle::octal("0.77"), true);
    for (a, b) in pairs {
        let position = Game::KAYLES.misere_position([&[a, b][..], &[1; 20_003]].concat())?;
        assert!(position.explain()?.to_string().contains("a quotient of order"));
        let listed = position.winning_moves().take_while(|play| play.index() < 5).map(parts);
        assert_eq!(listed.collect::<BTreeSet<_>>(), tree.winning_moves(&[a, b, 1, 1, 1]));
    }
    Ok(())
}

/// HDU 2897: take p to q stones, or all if fewer than p are left. Whoever takes the last loses.
fn last_stone_loses(heap: u64, p: u64, q: u64) -> Result<bool, Error> {
    let game = Game::custom(move |n| (p.min(n)..=n.min(q)).map(move |take| Rest::one(n - take)))?;
    Ok(game.misere_position([heap])?.can_win())
}

#[test]
fn misere_play_of_a_users_rule() {
    assert_eq!((last_stone_loses(7, 2, 4), last_stone_loses(6, 2, 4)), (Ok(false), Ok(true)));
    assert_eq!(last_stone_loses(scaled(426, 65_535), 13, 200), Ok(true));
}

fn in_play(position: Position<'_>, misere: bool) -> Position<'_> {
    if misere { position.misere().unwrap() } else { position }
}

fn set_or_range() -> impl Strategy<Value = Vec<u64>> {
    let range = (1..6u64, 0..20u64).prop_map(|(min, more)| Vec::from_iter(min..=min + more));
    prop_oneof![vec(1..10u64, 1..5), range]
}

fn any_size() -> impl Strategy<Value = u64> {
    prop_oneof![any::<u64>(), u64::MAX - 3..=u64::MAX, 1..5u64, 1..HUGE]
}

proptest! {
    #![proptest_config(seeded(scaled(40, 400)))]

    #[test]
    fn subtraction_games_equal_the_tree(
        moves in set_or_range(),
        heaps in prop_oneof![vec(0..16u64, 0..4), vec(0..300u64, 1)],
        misere: bool,
    ) {
        let game = Game::subtraction(&moves)?;
        let mut tree = Tree::new(oracle::subtraction(&moves), misere);
        let (solved, mut lent) = (game.solve()?, heaps.clone());
        check(in_play(game.position(&heaps)?, misere), &mut tree);
        check(in_play(solved.position(&heaps)?, misere), &mut tree);
        check(in_play(game.position_in(&mut lent)?, misere), &mut tree);
        check_legality(&game, oracle::subtraction(&moves), 11);
    }
}

proptest! {
    #![proptest_config(seeded(scaled(12, 400)))]

    #[test]
    fn nim_and_squares_equal_the_tree(heaps in vec(0..14u64, 0..4), misere: bool) {
        for (game, moves) in [(Game::NIM, (1..14).collect()), (Game::SQUARES, vec![1, 4, 9])] {
            let mut tree = Tree::new(oracle::subtraction(&moves), misere);
            check(in_play(game.position(&heaps)?, misere), &mut tree);
        }
    }

    #[test]
    fn splitting_games_equal_the_tree(code in CODE, heaps in vec(0..8u64, 0..4)) {
        let game = Game::octal(&code)?;
        let mut tree = Tree::new(oracle::octal(&code), false);
        check(game.position(&heaps)?, &mut tree);
        check(game.position([heaps.iter().sum::<u64>().min(14)])?, &mut tree);
        let mut misere_tree = Tree::new(oracle::octal(&code), true);
        check(game.misere_position(&heaps)?, &mut misere_tree);

        // Each option is listed twice, once each way round.
        let options = std::sync::Arc::new(oracle::octal(&code));
        let twice = |(a, b)| [Rest::two(a, b), Rest::two(b, a)];
        let custom = Game::custom(move |n| options(n).into_iter().flat_map(twice))?;
        check(custom.position(&heaps)?, &mut tree);
        check(custom.misere_position(&heaps)?, &mut misere_tree);
        for &heap in &heaps {
            check_legality(&game, oracle::octal(&code), heap);
            check_legality(&custom, oracle::octal(&code), heap);
        }
    }
}

proptest! {
    #![proptest_config(seeded(scaled(4, 400)))]

    #[test]
    fn all_but_games_equal_the_tree(
        left_out in vec(1..9u64, 0..4),
        heaps in prop_oneof![vec(0..16u64, 0..4), vec(0..150u64, 1), vec(0..40u64, 2)],
        misere: bool,
    ) {
        let (game, moves) = (Game::all_but(&left_out)?, oracle::all_but(&left_out, 150));
        let (solved, mut tree) = (game.solve()?, Tree::new(oracle::subtraction(&moves), misere));
        check(in_play(game.position(&heaps)?, misere), &mut tree);
        check(in_play(solved.position(&heaps)?, misere), &mut tree);
    }

    #[test]
    fn grundys_game_equals_the_tree(heaps in vec(0..11u64, 1..4)) {
        check(Game::GRUNDY.position(&heaps)?, &mut Tree::new(oracle::grundy, false));
        check(Game::GRUNDY.misere_position(&heaps)?, &mut Tree::new(oracle::grundy, true));
        check_legality(&Game::GRUNDY, oracle::grundy, heaps[0]);
    }

    /// Heaps far past the period, where the search for a split is cut short.
    #[test]
    fn periodic_splits_are_all_found(
        code in select(&["0.77", "0.137", "0.07", "4.3", "0.52"][..]),
        heaps in vec(0..700u64, 2),
    ) {
        let options = oracle::octal(code);
        let values = oracle::values(&options, 700);
        let worth = |heap: u64| values[heap as usize];
        let mut expected = Tree::new(options, false).moves(&heaps);
        expected.retain(|&(index, (a, b))| worth(a) ^ worth(b) == worth(heaps[1 - index]));
        let solved = Game::octal(code)?.solve()?;
        let listed: BTreeSet<_> = solved.position(&heaps)?.winning_moves().map(parts).collect();
        prop_assert_eq!(listed, expected);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_range_of_any_width_plays_legal_winning_moves(
        (a, b) in (any_size(), any_size()),
        heaps in vec(any_size(), 1..4),
        misere: bool,
    ) {
        let game = Game::range(a.min(b).max(1)..=a.max(b).max(1))?;
        let position = game.position(&heaps)?;
        // A sum is made by a loop of its own, and a table looks up each heap.
        let solved = game.solve()?;
        let values = heaps.iter().map(|&heap| solved.value(heap));
        prop_assert_eq!(position.value(), values.sum());
        let position = in_play(position, misere);
        let movable = position.best_move().is_some();
        prop_assert_eq!(position.winning_move().is_some(), position.can_win() && movable);
        for play in position.winning_moves().take(3).chain(position.winning_move()) {
            let mut after = position.branch()?;
            after.apply(play)?;
            prop_assert!(!after.can_win());
        }
    }
}

/// Many heaps are summed by loops of their own, and each of these rules takes another.
#[test]
fn the_value_of_many_heaps_is_the_xor_of_theirs() -> Result<(), Error> {
    let heaps = Vec::from_iter((0..301).map(|k| k * k % 499));
    for (rule, moves) in
        [("3..=7", Vec::from_iter(3..=7)), ("2,4,7", vec![2, 4, 7]), ("2,300", vec![2, 300])]
    {
        let values = oracle::values(oracle::subtraction(&moves), 499);
        let sum = heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]);
        assert_eq!(rule.parse::<Game>()?.position(&heaps)?.value()?.get(), sum, "{rule}");
    }
    Ok(())
}

#[test]
fn many_heaps_need_only_their_own_memory() {
    let limits = nim_game::Limits::DEFAULT.with_memory(8000);
    let mut position = Game::NIM.with_limits(limits).position([3; 1000]).unwrap();
    (0..1000).for_each(|_| position.apply(position.best_move().unwrap()).unwrap());
    assert!(!position.can_win());
}

/// A branch shares the memo of a search until it moves.
#[test]
fn moves_on_a_branch_leave_its_position_as_it_was() -> Result<(), Error> {
    let (position, mut tree) =
        (Game::GRUNDY.misere_position([9, 7])?, Tree::new(oracle::grundy, true));
    check(position.branch()?, &mut tree);
    check(position, &mut tree);
    Ok(())
}

#[test]
fn a_position_shows_its_heaps_and_its_kind_of_play() -> Result<(), Error> {
    let shown = format!("{:?}", Game::KAYLES.misere_position([3, 0, 9])?);
    assert_eq!(shown, "Position { heaps: [3, 0, 9], misere: true }");
    let shown = format!("{:?}", Game::NIM.position_array([7])?);
    assert_eq!(shown, "Position { heaps: [7], misere: false }");
    Ok(())
}
