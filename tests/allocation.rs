//! Memory, as a real allocator sees it.
//!
//! Its cap holds for the whole process, so this runs without the test harness and its threads.

#[path = "support/cases.rs"]
mod cases;

use std::alloc::System;

use cap::Cap;
use nim_game::{Dp, Error, FixedValues, Game, RollingDp, Strategy, can_win_nim};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

fn with_spare<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + bytes).unwrap();
    let result = work();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    result
}

fn the_core_allocates_nothing() {
    let without_memory = with_spare(0, || {
        let mut heaps = [10u64.pow(18); 200];
        let mut position = Game::range(2..=5)?.position_in(&mut heaps)?.misere()?;
        position.best_move().map_or(Ok(()), |best| position.apply(best))?;
        let kayles = FixedValues::<168>::octal("0.77")?;
        let mut row = kayles.position_array([10u64.pow(18), 0]);
        row.best_move().map_or(Ok(()), |best| row.apply(best))?;
        Ok::<_, Error>([
            can_win_nim(5),
            RollingDp::default().can_win(5)?,
            Dp::default().with_buffer(&mut [0; 6]).can_win(5)?,
            Game::NIM.solve()?.can_win(5)?,
            !row.can_win() && row.moves().count() > 0,
        ])
    });
    assert_eq!(without_memory, Ok([true; 5]));
}

#[cfg(feature = "alloc")]
mod large {
    use nim_game::{
        Dp, Error, Game, Limits, Position, Rest, RollingDp, StateGame, Strategy, tabulate,
    };

    use super::cases::scaled;
    use super::with_spare;

    /// What a question may allocate beside what it is charged.
    const UNCHARGED: usize = 16 << 10;

    type Question = Box<dyn Fn(Limits<'_>) -> Result<u64, Error>>;

    fn play(mut position: Position<'_>) -> Result<u64, Error> {
        for _ in 0..4 {
            position.best_move().map_or(Ok(()), |best| position.apply(best))?;
        }
        Ok(position.heaps().iter().fold(0, |sum, heap| sum ^ heap))
    }

    /// A question for each thing that grows, which `size` makes larger.
    fn questions(size: u64) -> Vec<(String, Question)> {
        let mut all: Vec<(String, Question)> = Vec::new();
        let mut add = |name: &str, question| all.push((name.into(), question));
        add("Dp", Box::new(move |l| Dp::default().with_limits(l).can_win(size).map(u64::from)));
        add(
            "RollingDp",
            Box::new(move |l| {
                RollingDp::new(&[1, size])?.with_limits(l).can_win(size).map(u64::from)
            }),
        );
        let ragged = Game::subtraction((1..40).map(|k| k * k).chain([size - 1])).unwrap();
        let mut games = vec![ragged, Game::sequence((1..).map(|k| k * k * k)).unwrap()];
        games.push(Game::custom(|n: u64| (n.saturating_sub(3)..n).map(Rest::one)).unwrap());
        let (runs, all_but) = (format!("1,3-{}", size / 2), format!("all but 4,{}", size / 2));
        let rules = [&runs, &all_but, "squares", "primes", "0.6", "grundy"];
        games.extend(rules.map(|rule| rule.parse().unwrap()));
        for game in games {
            let [a, b, c] = [(); 3].map(|()| game.clone());
            let name = |verb| format!("{verb} of {game}");
            add(
                &name("values"),
                Box::new(move |l| a.with_limits(l).values(size)?.count_losing(..)),
            );
            add(&name("position"), Box::new(move |l| play(b.with_limits(l).position([size, 9])?)));
            add(
                &name("search"),
                Box::new(move |l| {
                    let mut search = c.search()?;
                    search.advance(size, l)?;
                    search.values().count_losing(..=size)
                }),
            );
        }
        add(
            "outcomes",
            Box::new(move |l| Game::SQUARES.with_limits(l).outcomes(8 * size)?.count_losing(..)),
        );
        let parts = Game::custom(|n: u64| [2, 3, 5, 7].map(|part| Rest::one(n / part))).unwrap();
        add("few heaps", Box::new(move |l| play(parts.with_limits(l).position([size.pow(2), 9])?)));
        let heaps = vec![50; size as usize / 8];
        add(
            "many heaps",
            Box::new(move |l| Ok(Game::KAYLES.with_limits(l).position(&heaps)?.value()?.get())),
        );
        let heap = 2 * u64::from(size.ilog2());
        add(
            "misère",
            Box::new(move |l| play(Game::TREBLECROSS.with_limits(l).misere_position([heap; 2])?)),
        );
        add(
            "recurrence",
            Box::new(move |l| Ok(tabulate(size, l, |_, g, mex| mex.extend(g.last()))?[9])),
        );
        let down = |n: &u64| n.checked_sub(1);
        add(
            "states",
            Box::new(move |l| StateGame::new(down).with_limits(l).value(&size).map(u64::from)),
        );
        all
    }

    pub fn a_table_that_the_machine_cannot_hold_is_an_error() {
        for (name, question) in questions(1 << 22) {
            let result = with_spare(scaled(8_000, 60_000), || question(Limits::UNLIMITED));
            assert!(matches!(result, Err(Error::AllocationFailed { .. })), "{name}: {result:?}");
        }
    }

    /// The allocator has only a little more than the limit, and must never be the one to refuse.
    pub fn a_memory_limit_holds() {
        for (name, question) in questions(scaled(2_000, 30_000)) {
            let mut limit = 1000;
            let answer = loop {
                let limits = Limits::DEFAULT.with_memory(limit as u64);
                match with_spare(limit + UNCHARGED, || question(limits)) {
                    Err(Error::MemoryLimit { .. }) => limit *= 2,
                    other => break other,
                }
            };
            assert!(limit > 1000 && answer.is_ok(), "{name}, within {limit}: {answer:?}");
            assert_eq!(answer, question(Limits::DEFAULT), "{name}");
        }
    }
}

const TESTS: &[(&str, fn())] = &[
    ("the_core_allocates_nothing", the_core_allocates_nothing),
    #[cfg(feature = "alloc")]
    (
        "a_table_that_the_machine_cannot_hold_is_an_error",
        large::a_table_that_the_machine_cannot_hold_is_an_error,
    ),
    #[cfg(feature = "alloc")]
    ("a_memory_limit_holds", large::a_memory_limit_holds),
];

/// Follows the part of the harness's command line that chooses and lists tests.
fn main() {
    let (mut words, mut flags) = (std::env::args().skip(1), Vec::new());
    let (mut wanted, mut skipped) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--skip" => skipped.extend(words.next()),
            "--format" | "--color" | "--test-threads" => drop(words.next()),
            _ if word.starts_with('-') => flags.push(word),
            _ => wanted.push(word),
        }
    }
    let has = |flag| flags.iter().any(|given| given == flag);
    for &(name, test) in TESTS {
        let fits =
            |filter: &String| if has("--exact") { name == filter } else { name.contains(filter) };
        let is_wanted = wanted.is_empty() || wanted.iter().any(fits);
        if !is_wanted || skipped.iter().any(fits) || has("--ignored") {
            continue;
        }
        if has("--list") {
            println!("{name}: test");
        } else {
            test();
            println!("test {name} ... ok");
        }
    }
}
