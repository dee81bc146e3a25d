//! Games of any state: known games, a plain recursion, cycles and limits.

#![cfg(feature = "alloc")]

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};

use nim_game::{Error, Game, Guess, Limits, StateGame, Usage};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{scaled, seeded};
use crate::oracle;

/// Whinihan; Project Euler 366.
#[test]
fn fibonacci_nim() -> Result<(), Error> {
    let mut game = StateGame::new(|&(stones, most): &(u32, u32)| {
        (1..=most.min(stones)).map(move |take| (stones - take, 2 * take))
    });
    let (mut losing, mut largest_takes) = (Vec::new(), 0);
    for stones in 1..=100 {
        match game.winning_moves(&(stones, stones - 1))?.last() {
            Some((left, _)) => largest_takes += stones - left,
            None => losing.push(stones),
        }
    }
    assert_eq!(losing, [1, 2, 3, 5, 8, 13, 21, 34, 55, 89]);
    assert_eq!(largest_takes, 728);
    Ok(())
}

#[test]
fn wythoffs_game() -> Result<(), Error> {
    let mut game = StateGame::new(|&(a, b): &(u32, u32)| {
        let one = (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b)));
        one.chain((1..=a.min(b)).map(move |take| (a - take, b - take)))
    });
    let golden_ratio = (1.0 + 5f64.sqrt()) / 2.0;
    for (a, k) in (0..40).flat_map(|a| (0..25).map(move |k| (a, k))) {
        assert_eq!(!game.can_win(&(a, a + k))?, a == (f64::from(k) * golden_ratio) as u32);
    }
    Ok(())
}

/// LeetCode 294.
#[test]
fn turning_two_plus_signs() -> Result<(), Error> {
    let mut strings = StateGame::new(|row: &String| {
        let pairs = (2..=row.len()).filter(|&end| &row[end - 2..end] == "++");
        Vec::from_iter(pairs.map(|end| format!("{}--{}", &row[..end - 2], &row[end..])))
    });
    assert_eq!(strings.winning_move(&"++++".into())?.as_deref(), Some("+--+"));
    assert!(!strings.can_win(&"+".into())?);

    let mut rows = StateGame::splitting(|&n: &u64| (2..=n).map(move |end| [end - 2, n - end]));
    let dawsons_kayles = Game::octal("0.07")?.solve()?;
    for n in 0..14 {
        assert_eq!(strings.value(&"+".repeat(n))?, dawsons_kayles.value(n as u64)?);
    }
    // A line of states shows its pattern.
    let values: Vec<_> = (0..400).map(|n| rows.value(&n)).collect::<Result<_, _>>()?;
    assert_eq!(Guess::from_values(0, values)?.value(1 << 60)?, dawsons_kayles.value(1 << 60)?);
    Ok(())
}

/// LeetCode 464.
#[test]
fn picking_unused_numbers() -> Result<(), Error> {
    let mut game = StateGame::new(|&(used, left): &(u32, u32)| {
        let unused = (1..=10).filter(move |pick| left > 0 && used & 1 << pick == 0);
        unused.map(move |pick| (used | 1 << pick, left.saturating_sub(pick)))
    });
    assert!(!game.can_win(&(0, 11))? && game.can_win(&(0, 1))?);
    Ok(())
}

/// Gale. A state is the length of each row, and whoever eats the last square loses.
#[test]
fn chomp() -> Result<(), Error> {
    let mut game = StateGame::new(|rows: &Vec<u8>| {
        let squares = (0..rows.len()).flat_map(|y| (0..rows[y]).map(move |x| (x, y)));
        let bite = |(x, y): (u8, usize)| {
            let mut rows = rows.clone();
            rows[y..].iter_mut().for_each(|row| *row = x.min(*row));
            rows
        };
        Vec::from_iter(squares.map(bite))
    })
    .misere();
    for (width, height) in (1..=5).flat_map(|width| (1..=5).map(move |height| (width, height))) {
        assert_eq!(game.can_win(&vec![width; height])?, (width, height) != (1, 1));
    }
    assert!(matches!(game.value(&vec![2]), Err(Error::Unsupported { .. })));
    Ok(())
}

#[test]
fn a_million_moves_overflow_no_stack() -> Result<(), Error> {
    // The states grow.
    let count_up = |&n: &u32| (n < 1_000_000).then_some(n + 1);
    assert!(!StateGame::new(count_up).can_win(&0)?);
    assert_eq!(StateGame::new(count_up).value(&1)?.get(), 1);
    Ok(())
}

#[test]
fn who_wins_stops_at_the_first_losing_option_and_is_remembered() -> Result<(), Error> {
    let asked = Cell::new(0);
    let mut nim = StateGame::new(|&n: &u64| {
        asked.set(asked.get() + 1);
        0..n
    });
    assert!(nim.can_win(&u64::MAX)? && nim.can_win(&u64::MAX)?);
    assert_eq!(asked.get(), 2);
    assert_eq!(StateGame::splitting(|&n: &u64| (0..n).map(Some)).can_win(&u64::MAX), Ok(true));
    Ok(())
}

#[test]
fn endless_play_meets_each_limit_and_spoils_no_later_answer() {
    // From 100 on there is always one more move.
    let rule = |&n: &u64| if n < 100 { n.checked_sub(1) } else { Some(n + 1) };
    let watcher = |used: Usage| if used.states() < 5000 { Continue(()) } else { Break(()) };
    for (limits, cause) in [
        (Limits::DEFAULT.with_steps(10_000), "step limit"),
        (Limits::DEFAULT.with_memory(50_000), "memory limit"),
        (Limits::DEFAULT.with_watcher(&watcher), "cancelled"),
        #[cfg(feature = "std")]
        (Limits::DEFAULT.with_time(std::time::Duration::from_millis(5)), "time limit"),
    ] {
        let mut game = StateGame::new(rule).with_limits(limits);
        for error in [game.can_win(&100).unwrap_err(), game.value(&100).unwrap_err()] {
            assert!(error.to_string().starts_with(cause) && !error.to_string().contains("heap"));
        }
        assert_eq!(game.winning_move(&5), Ok(Some(4)));
    }
}

#[test]
fn endless_options_meet_a_limit() {
    let limits = Limits::DEFAULT.with_steps(100_000);
    let mut game =
        StateGame::new(|&n: &u8| std::iter::repeat_n(n / 2, usize::MAX * usize::from(n > 0)))
            .with_limits(limits);
    assert!(game.can_win(&2).unwrap_err().is_limit() && game.value(&1).unwrap_err().is_limit());
    assert!(game.winning_moves(&1).unwrap_err().is_limit());
    let mut game = StateGame::splitting(|_: &u8| std::iter::repeat([])).with_limits(limits);
    assert!(game.value(&0).unwrap_err().is_limit());
}

#[test]
fn memory_that_states_and_options_hold_is_charged() {
    let (limits, asked) = (Limits::DEFAULT.with_memory(1 << 20), Cell::new(0));
    let longer = |text: &String| {
        asked.set(asked.get() + 1);
        Some(format!("{text}{:1000}", ""))
    };
    let refused = StateGame::new(longer).with_limits(limits).can_win(&String::new());
    // 50 such states are more than the limit.
    assert!(matches!(refused, Err(Error::MemoryLimit { .. })) && asked.get() < 50);

    let mut nim = StateGame::new(|&n: &u64| Vec::from_iter((0..n).rev())).with_limits(limits);
    assert!(matches!(nim.value(&1000), Err(Error::MemoryLimit { .. })));
    assert_eq!(nim.value(&300).map(u64::from), Ok(300));
}

#[test]
fn a_panic_in_the_rule_leaves_no_false_cycle() {
    let is_broken = Cell::new(true);
    let mut game = StateGame::new(|&n: &u8| {
        assert!(n > 3 || !is_broken.replace(false));
        n.checked_sub(1)
    });
    assert!(catch_unwind(AssertUnwindSafe(|| game.can_win(&9))).is_err());
    assert_eq!(game.can_win(&9), Ok(true));
}

/// For each state, its options; for each of those, its parts.
type Graph = Vec<Vec<Vec<usize>>>;

/// Graphs of up to 9 states. In half of them every move goes down, and so there is no cycle.
fn graphs(parts: std::ops::Range<usize>) -> impl Strategy<Value = Graph> {
    (vec(vec(vec(0..9usize, parts), 0..4), 1..10), any::<bool>()).prop_map(|(mut graph, down)| {
        let len = graph.len();
        for (state, options) in graph.iter_mut().enumerate() {
            options.retain(|parts| !down || state > 0 || parts.is_empty());
            options.iter_mut().flatten().for_each(|part| *part %= if down { state } else { len });
        }
        graph
    })
}

/// The value by plain recursion, or `None` if play can reach a cycle.
fn plain_value(graph: &Graph, state: usize, line: &[usize]) -> Option<u64> {
    if line.contains(&state) {
        return None;
    }
    let line = [line, &[state]].concat();
    let sum = |parts: &Vec<usize>| {
        parts.iter().try_fold(0, |sum, &part| Some(sum ^ plain_value(graph, part, &line)?))
    };
    let options: Vec<u64> = graph[state].iter().map(sum).collect::<Option<_>>()?;
    (0..).find(|value| !options.contains(value))
}

/// Who wins each state of a graph that does not split. `None` where neither player can force an end.
fn plain_outcomes(graph: &Graph, misere: bool) -> Vec<Option<bool>> {
    let mut wins = vec![None; graph.len()];
    for state in (0..graph.len()).cycle().take(graph.len().pow(2)) {
        let options = Vec::from_iter(graph[state].iter().map(|parts| wins[parts[0]]));
        wins[state] = match () {
            () if options.is_empty() => Some(misere),
            () if options.contains(&Some(false)) => Some(true),
            () => options.iter().all(|&option| option == Some(true)).then_some(false),
        };
    }
    wins
}

proptest! {
    #![proptest_config(seeded(scaled(256, 20_000)))]

    #[test]
    fn outcomes_equal_the_definition(graph in graphs(1..2), misere: bool, values_first: bool) {
        let game = StateGame::new(|&state: &usize| graph[state].iter().map(|parts| parts[0]));
        let mut game = if misere { game.misere() } else { game };
        let expected = plain_outcomes(&graph, misere);
        for state in (0..graph.len()).rev() {
            let value = plain_value(&graph, state, &[]);
            if values_first && !misere {
                prop_assert_eq!(game.value(&state).ok().map(u64::from), value);
            }
            match game.can_win(&state) {
                Ok(wins) => prop_assert_eq!(Some(wins), expected[state]),
                Err(error) => prop_assert!(matches!(error, Error::Cycle { .. }) && value.is_none(), "{error}"),
            }
            if value.is_some() {
                let options = graph[state].iter().map(|parts| parts[0]);
                let losing = Vec::from_iter(options.filter(|&to| expected[to] == Some(false)));
                prop_assert_eq!(game.winning_move(&state)?, losing.first().copied());
                prop_assert_eq!(game.winning_moves(&state)?, losing);
            }
            if !misere {
                prop_assert_eq!(game.value(&state).ok().map(u64::from), value);
            }
        }
    }

    #[test]
    fn values_of_splits_equal_plain_recursion(graph in graphs(0..4), steps in 0..600u64) {
        // A limit may stop the first question anywhere.
        let game = StateGame::splitting(|&state: &usize| graph[state].clone());
        let mut game = game.with_limits(Limits::DEFAULT.with_steps(steps));
        let _ = game.value(&(graph.len() - 1));
        let mut game = game.with_limits(Limits::DEFAULT);
        let plain = Vec::from_iter((0..graph.len()).map(|state| plain_value(&graph, state, &[])));
        for state in (0..graph.len()).rev() {
            let Some(value) = plain[state] else {
                prop_assert!(matches!(game.value(&state), Err(Error::Cycle { .. })), "no cycle");
                continue;
            };
            prop_assert_eq!((game.can_win(&state)?, game.value(&state)?.get()), (value > 0, value));
            let mut losing = graph[state].clone();
            losing.retain(|parts| parts.iter().fold(0, |sum, &part| sum ^ plain[part].unwrap()) == 0);
            prop_assert_eq!(game.winning_moves(&state)?, losing);
        }
    }

    #[test]
    fn a_set_of_moves_equals_its_game(moves in vec(1..20u64, 1..5), heap in 0..200u64) {
        let rule = |&n: &u64| moves.iter().filter_map(move |&take| n.checked_sub(take));
        let game = Game::subtraction(&moves)?;
        prop_assert_eq!(StateGame::new(rule).can_win(&heap), game.can_win(heap));
        prop_assert_eq!(StateGame::new(rule).value(&heap), game.values(heap)?.value(heap));
        let misere = game.misere_outcomes(heap)?.can_win(heap);
        prop_assert_eq!(StateGame::new(rule).misere().can_win(&heap), misere);
    }

    #[test]
    fn an_octal_code_equals_its_game(code in "[04]\\.[0-7]{0,2}[1-7]", heap in 0..40u64) {
        let options = oracle::octal(&code);
        let mut game = StateGame::splitting(|&n: &u64| options(n).into_iter().map(|(a, b)| [a, b]));
        prop_assert_eq!(game.value(&heap), Game::octal(&code)?.values(heap)?.value(heap));
    }
}
