//! Positions and moves, against published answers and a search of the game tree.

#![cfg(feature = "alloc")]

use std::collections::BTreeSet;
use std::ops::Range;

use nim_game::{Error, Game, Move, Position, Rest};
use oracle::{Parts, Tree};

use crate::oracle;

const HUGE: u64 = 10u64.pow(18);

/// Seeded cases for a property.
pub struct Cases(Box<dyn FnMut(u64) -> u64>);

impl Cases {
    /// Checks `property` on `count` cases.
    pub fn run(count: u32, property: fn(&mut Self) -> Result<(), Error>) {
        let mut cases = Self(Box::new(oracle::numbers_below(292)));
        (0..count).for_each(|_| property(&mut cases).unwrap());
    }

    pub fn number(&mut self, range: Range<u64>) -> u64 {
        let wide = self.0(1 << 31) << 33 ^ self.0(1 << 31) << 16 ^ self.0(1 << 31);
        range.start + wide % (range.end - range.start)
    }

    pub fn coin(&mut self) -> bool {
        self.number(0..2) == 1
    }

    pub fn numbers(&mut self, range: Range<u64>, len: Range<u64>) -> Vec<u64> {
        (0..self.number(len)).map(|_| self.number(range.clone())).collect()
    }

    /// An octal code of up to four digits.
    pub fn code(&mut self) -> String {
        let digits: String = self.numbers(0..8, 0..4).iter().map(u64::to_string).collect();
        format!("{}.{digits}{}", 4 * self.number(0..2), self.number(1..8))
    }
}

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
    let heaps: Vec<u64> =
        (1..=200_000u64).map(|k| k.wrapping_mul(0x9e37_79b9_7f4a_7c15) % HUGE).collect();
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
    for turn in 0..200u64 {
        let mut elements = position.heaps().iter().map(|&heap| quotient.element(heap));
        let product = elements.try_fold(quotient.identity(), |a, b| quotient.product(a, b))?;
        assert_eq!(position.can_win(), !quotient.is_losing(product)?);
        assert_eq!(position.can_win(), quotient.can_win(position.heaps()));
        let (could_win, random) = (position.can_win(), turn.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        position.apply(position.winning_move().or(position.random_move(random)).unwrap())?;
        assert_eq!(position.can_win(), !could_win);
    }
    Ok(())
}

/// So many heaps go through the quotient. A pair of heaps of 1 changes no outcome.
fn quotient_moves_equal_the_tree(pairs: impl Iterator<Item = (u64, u64)>) -> Result<(), Error> {
    let mut tree = Tree::new(oracle::octal("0.77"), true);
    for (a, b) in pairs {
        let position = Game::KAYLES.misere_position([&[a, b][..], &[1; 20_003]].concat())?;
        assert!(position.explain()?.to_string().contains("a quotient of order"));
        let listed = position.winning_moves().take_while(|play| play.index() < 5).map(parts);
        assert_eq!(listed.collect::<BTreeSet<_>>(), tree.winning_moves(&[a, b, 1, 1, 1]));
    }
    Ok(())
}

#[test]
fn winning_moves_by_a_quotient_equal_the_tree() -> Result<(), Error> {
    quotient_moves_equal_the_tree([(0, 4), (5, 5), (2, 9)].into_iter())
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn more_winning_moves_by_a_quotient_equal_the_tree() -> Result<(), Error> {
    quotient_moves_equal_the_tree((0..14).flat_map(|a| (a..14).map(move |b| (a, b))))
}

/// HDU 2897: take p to q stones, or all if fewer than p are left. Whoever takes the last loses.
fn last_stone_loses(heap: u64, p: u64, q: u64) -> Result<bool, Error> {
    let game = Game::custom(move |n| (p.min(n)..=n.min(q)).map(move |take| Rest::one(n - take)))?;
    Ok(game.misere_position([heap])?.can_win())
}

#[test]
fn misere_play_of_a_users_rule() {
    assert_eq!((last_stone_loses(7, 2, 4), last_stone_loses(6, 2, 4)), (Ok(false), Ok(true)));
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn misere_play_of_a_large_heap_of_a_users_rule() {
    assert_eq!(last_stone_loses(65_535, 13, 200), Ok(true));
}

fn subtraction_games(case: &mut Cases) -> Result<(), Error> {
    let min = case.number(1..6);
    let range = Vec::from_iter(min..=min + case.number(0..20));
    let moves = if case.coin() { case.numbers(1..10, 1..5) } else { range };
    let heaps = if case.coin() { case.numbers(0..16, 0..4) } else { case.numbers(0..300, 1..2) };
    let (game, misere) = (Game::subtraction(&moves)?, case.coin());
    let mut tree = Tree::new(oracle::subtraction(&moves), misere);
    let (solved, mut lent) = (game.solve()?, heaps.clone());
    for position in [game.position(&heaps)?, solved.position(&heaps)?, game.position_in(&mut lent)?]
    {
        check(if misere { position.misere()? } else { position }, &mut tree);
    }
    check_legality(&game, oracle::subtraction(&moves), 11);
    Ok(())
}

fn nim_and_squares(case: &mut Cases) -> Result<(), Error> {
    let (heaps, misere) = (case.numbers(0..14, 0..4), case.coin());
    for (game, moves) in [(Game::NIM, (1..14).collect()), (Game::SQUARES, vec![1, 4, 9])] {
        let position = game.position(&heaps)?;
        let mut tree = Tree::new(oracle::subtraction(&moves), misere);
        check(if misere { position.misere()? } else { position }, &mut tree);
    }
    Ok(())
}

fn splitting_games(case: &mut Cases) -> Result<(), Error> {
    let (code, heaps) = (case.code(), case.numbers(0..8, 0..4));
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
    Ok(())
}

fn all_but_games(case: &mut Cases) -> Result<(), Error> {
    let (left_out, misere) = (case.numbers(1..9, 0..4), case.coin());
    let (sizes, count) = [(16, 0..4), (150, 1..2), (40, 2..3)][case.number(0..3) as usize].clone();
    let heaps = case.numbers(0..sizes, count);
    let (game, moves) = (Game::all_but(&left_out)?, oracle::all_but(&left_out, 150));
    let (solved, mut tree) = (game.solve()?, Tree::new(oracle::subtraction(&moves), misere));
    for position in [game.position(&heaps)?, solved.position(&heaps)?] {
        check(if misere { position.misere()? } else { position }, &mut tree);
    }
    Ok(())
}

fn grundys_game(case: &mut Cases) -> Result<(), Error> {
    let heaps = case.numbers(0..11, 1..4);
    check(Game::GRUNDY.position(&heaps)?, &mut Tree::new(oracle::grundy, false));
    check(Game::GRUNDY.misere_position(&heaps)?, &mut Tree::new(oracle::grundy, true));
    check_legality(&Game::GRUNDY, oracle::grundy, heaps[0]);
    Ok(())
}

/// Heaps far past the period, where the search for a split is cut short.
fn periodic_splits(case: &mut Cases) -> Result<(), Error> {
    let code = ["0.77", "0.137", "0.07", "4.3", "0.52"][case.number(0..5) as usize];
    let (heaps, options) = (case.numbers(0..700, 2..3), oracle::octal(code));
    let values = oracle::values(&options, 700);
    let worth = |heap: u64| values[heap as usize];
    let mut expected = Tree::new(options, false).moves(&heaps);
    expected.retain(|&(index, (a, b))| worth(a) ^ worth(b) == worth(heaps[1 - index]));
    let solved = Game::octal(code)?.solve()?;
    let listed: BTreeSet<_> = solved.position(&heaps)?.winning_moves().map(parts).collect();
    assert_eq!(listed, expected, "{code}: {heaps:?}");
    Ok(())
}

fn ranges_of_any_width(case: &mut Cases) -> Result<(), Error> {
    let (count, misere) = (case.number(1..4), case.coin());
    let mut any_size = || match case.number(0..4) {
        0 => case.number(0..u64::MAX),
        1 => u64::MAX - case.number(0..4),
        2 => case.number(1..5),
        _ => case.number(1..HUGE),
    };
    let (a, b) = (any_size(), any_size());
    let heaps = Vec::from_iter((0..count).map(|_| any_size()));
    let game = Game::range(a.min(b).max(1)..=a.max(b).max(1))?;
    let position = game.position(&heaps)?;
    // Many heaps are summed by another loop. An odd number of copies has the same value.
    assert_eq!(game.position(heaps.repeat(17))?.value(), position.value());
    let position = if misere { position.misere()? } else { position };
    let movable = position.best_move().is_some();
    assert_eq!(position.winning_move().is_some(), position.can_win() && movable);
    for play in position.winning_moves().take(3).chain(position.winning_move()) {
        let mut after = position.branch()?;
        after.apply(play)?;
        assert!(!after.can_win(), "{game}: {heaps:?}");
    }
    Ok(())
}

#[test]
fn subtraction_games_equal_the_tree() {
    Cases::run(40, subtraction_games);
    Cases::run(12, nim_and_squares);
    Cases::run(4, all_but_games);
}

#[test]
fn splitting_games_equal_the_tree() {
    Cases::run(12, splitting_games);
    Cases::run(4, grundys_game);
}

#[test]
fn periodic_splits_are_all_found() {
    Cases::run(4, periodic_splits);
}

#[test]
fn a_range_of_any_width_plays_legal_winning_moves() {
    Cases::run(400, ranges_of_any_width);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn many_more_positions_equal_the_tree() {
    for property in [
        subtraction_games,
        nim_and_squares,
        all_but_games,
        splitting_games,
        grundys_game,
        periodic_splits,
    ] {
        Cases::run(400, property);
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
fn many_heaps_need_only_their_own_memory_and_no_steps() {
    let limits = nim_game::Limits::DEFAULT.with_memory(8000).with_steps(0);
    let mut position = Game::NIM.with_limits(limits).position([3; 1000]).unwrap();
    // There is no room for a tree, and the game goes on without one.
    (0..1000).for_each(|_| position.apply(position.best_move().unwrap()).unwrap());
    assert!(!position.can_win());
}

#[test]
fn a_position_shows_its_heaps_and_its_kind_of_play() -> Result<(), Error> {
    let shown = format!("{:?}", Game::KAYLES.misere_position([3, 0, 9])?);
    assert_eq!(shown, "Position { heaps: [3, 0, 9], misere: true }");
    let shown = format!("{:?}", Game::NIM.position_array([7])?);
    assert_eq!(shown, "Position { heaps: [7], misere: false }");
    Ok(())
}
