//! The sources that are compiled, and what each must answer.

use nim_game::Language::{self, Cpp, Python, Rust};
use nim_game::{Error, Game, Guess, Outcomes, Rest, Values};
use proptest::collection::vec as list;
use proptest::prelude::*;

use super::contests;
use crate::cases::{samples, scaled};
use crate::oracle::{self, Parts, Tree};

/// A heap, its value if the source has values, and whether it wins.
pub type Answer = (u64, Option<u64>, bool);

/// A source in each language, and its right answers.
pub struct Case {
    pub prefix: String,
    sources: Vec<(Language, String)>,
    pub answers: Vec<Answer>,
}

impl Case {
    pub fn source(&self, language: Language) -> &str {
        &self.sources.iter().find(|(own, _)| *own == language).unwrap().1
    }

    pub fn has_values(&self) -> bool {
        self.answers[0].1.is_some()
    }
}

/// A case or two of each form or, at full scale, hundreds.
pub struct Cases {
    pub all: Vec<Case>,
    /// A case, and a heap at which its assertion fails.
    pub past_a_bound: Option<(usize, u64)>,
}

impl Cases {
    pub fn new() -> Self {
        let mut cases = Self { all: Vec::new(), past_a_bound: None };
        solved_games(&mut cases);
        tables_with_a_bound(&mut cases);
        misere_games(&mut cases);
        far_bounds(&mut cases);
        guesses(&mut cases);
        contests::add(&mut cases);
        cases
    }

    /// Adds the source that `print` gives for a language and a prefix.
    pub fn add(
        &mut self,
        print: &dyn Fn(Language, &str) -> Result<String, Error>,
        answers: Vec<Answer>,
    ) -> &Case {
        let prefix = match self.all.len() {
            0 => String::new(),
            index => format!("{}{index}_", ["case", "Case", "_case__"][index % 3]),
        };
        let sources = [Rust, Cpp, Python].map(|l| (l, print(l, &prefix).unwrap())).to_vec();
        self.all.push(Case { prefix, sources, answers });
        self.all.last().unwrap()
    }

    fn add_values(&mut self, values: &Values) {
        let answer = |n| (n, Some(values.value(n).unwrap().get()), values.can_win(n).unwrap());
        let answers = heaps(values.last_heap()).into_iter().map(answer).collect();
        self.add(&|language, prefix| values.source_with_prefix(language, prefix), answers);
    }

    fn add_outcomes(&mut self, outcomes: &Outcomes) {
        let mut heaps = heaps(outcomes.last_heap());
        heaps.extend(outcomes.losing_heaps().take(100));
        let answers = heaps.into_iter().map(|n| (n, None, outcomes.can_win(n).unwrap())).collect();
        self.add(&|language, prefix| outcomes.source_with_prefix(language, prefix), answers);
    }

    fn add_guess(&mut self, guess: &Guess) {
        let answer = |n| {
            let value = if guess.has_values() { Some(guess.value(n).ok()?.get()) } else { None };
            Some((n, value, guess.can_win(n).ok()?))
        };
        let heaps = heaps(u64::MAX).into_iter().chain(guess.heaps().take(130));
        let answers = heaps.filter_map(answer).collect();
        self.add(&|language, prefix| guess.source_with_prefix(language, prefix), answers);
    }
}

/// The heaps up to `last` to ask about: the small ones, those around each scale, each far move
/// and the end, and in a short table all or a good part of the rest.
fn heaps(last: u64) -> Vec<u64> {
    let (scales, spread) = scaled((55, 40), (5, 1500));
    let marks = [1000, 3000, 6000, 11_814, 1_000_000_000, 2_000_000_000, 1_000_000_000_000];
    let ends = (0..56).step_by(scales).map(|shift| (last.max(12) - 6) >> shift);
    let marks = marks.into_iter().chain(ends).filter(|&mark| mark >= 6);
    let spread = (0..spread).map(|step| step * ((last.min(200_000) / spread) | 1));
    let heaps = (0..130).chain(spread).chain(marks.flat_map(|mark| mark - 6..=mark + 6));
    heaps.filter(|&heap| heap <= last).collect()
}

/// The games of `small` or, at full scale, of both lists.
fn rules(small: &'static str, more: &'static str) -> Vec<Game> {
    let more = more.split('|').filter(|_| scaled(false, true));
    small.split('|').chain(more).map(|rule| rule.parse().unwrap()).collect()
}

fn solved_games(cases: &mut Cases) {
    let small = "1..=3|2,4,7|kayles|all but 2,3,7|1,2,999999999";
    let more = "nim|2..=5|7|5..|3..=18446744073709551614|18446744073709551615|1,3,4|1,4,10|\
        1,8,31,38,39|0.137|0.156|0.2|all but 2,3,6,8|all but 100|all but 4,9,26,30|powers-of-two|\
        1,2,3000|1,2,2e9|2,4,7,1e12|1,4,1000000000001|3,5,1e19";
    for game in rules(small, more) {
        cases.add_values(&game.solve().unwrap());
        cases.add_outcomes(&game.solve_outcomes().unwrap());
    }
}

/// A game in which heap n is worth n up to heap 7, and then `value(n)`, which is at most 8.
pub fn game_with_values(value: fn(u64) -> u64) -> Game {
    Game::custom(move |n| (0..if n < 8 { n } else { value(n) }).map(Rest::one)).unwrap()
}

/// Bits with no pattern.
pub fn noise(n: u64) -> u64 {
    let mixed = (n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(20)
}

fn tables_with_a_bound(cases: &mut Cases) {
    let more = "nim|2..=5|7,9|kayles|0.6|grundy|primes|fibonacci|all but 2,3,7|1,2,50|2,4,7,1000";
    let bounds = scaled(&[0, 1200][..], &[0, 1, 5, 20, 150, 3000]);
    for game in rules("1,3,4|squares", more) {
        for &last in bounds {
            cases.past_a_bound = Some((cases.all.len(), last + 1));
            cases.add_values(&game.values(last).unwrap());
            cases.add_outcomes(&game.outcomes(last).unwrap());
        }
    }
    type Bounded = (u64, fn(u64) -> u64);
    let shapes: [Bounded; 7] = [
        (3000, |n| noise(n / 40) % 3),         // Runs for a binary search,
        (200_000, |n| noise(n / 90) % 9),      // and so many that they are packed.
        (100_000, |n| (noise(n) % 60).min(1)), // Losing heaps that are packed.
        (100_000, |n| noise(n) % 8),           // Every character of a packed string,
        (9000, |n| if noise(n) % 9 == 0 { 5 } else { [7, 1][n as usize % 2] }), // and `??=`.
        (20_000, |n| noise(n / 500 * 30 + n % (1 + n / 500)) % 4), // Cycles of every length,
        (9000, |n| if n % 900 < 7 { noise(n) % 8 } else { n % 5 % 3 }), // and one that comes back.
    ];
    let count = scaled(1, shapes.len());
    for (last, value) in &shapes[..count] {
        cases.add_values(&game_with_values(*value).values(*last).unwrap());
        cases.add_outcomes(&game_with_values(*value).outcomes(*last).unwrap());
    }
    for game in rules("1,2,999999999", "nim|1,3,4|all but 2,3,7|2,4,7,1e12|3,5,1e19") {
        for last in [1_500_000_000, u64::MAX - 1] {
            cases.add_values(&game.values(last).unwrap());
            cases.add_outcomes(&game.outcomes(last).unwrap());
        }
    }
    if scaled(false, true) {
        cases.add_outcomes(&Game::SQUARES.outcomes(1_000_000).unwrap());
    }
}

/// Misère outcomes must answer as a search of the game tree does and, past its reach, as the
/// library does.
fn misere_games(cases: &mut Cases) {
    let set = |moves: &[u64]| Box::new(oracle::subtraction(moves));
    let third = |n: u64| Vec::from_iter((n - n / 3..n).map(|left| (0, left)));
    let rule = |text: &str| text.parse::<Game>().unwrap();
    type Options = Box<dyn Fn(u64) -> Vec<Parts>>;
    let games: [(Game, Options, bool); 12] = [
        (rule("1,3,4"), set(&[1, 3, 4]), true),
        (rule("2..=5"), set(&[2, 3, 4, 5]), true),
        (rule("squares"), set(&[1, 4, 9, 16]), false),
        (rule("0.123"), Box::new(oracle::octal("0.123")), true),
        (
            Game::custom(move |n| third(n).into_iter().map(|(_, left)| Rest::one(left))).unwrap(),
            Box::new(third),
            false,
        ),
        (rule("kayles"), Box::new(oracle::octal("0.77")), true),
        (rule("grundy"), Box::new(oracle::grundy), false),
        (rule("nim"), set(&Vec::from_iter(1..=20)), true),
        (rule("2,4,7,1e12"), set(&[2, 4, 7]), true),
        (rule("powers-of-two"), set(&[1, 2, 4, 8, 16]), true),
        (rule("1000000000..=3000000000"), set(&[]), true),
        (rule("3..=18446744073709551614"), set(&Vec::from_iter(3..=20)), true),
    ];
    let count = scaled(5, games.len());
    for (game, options, is_solved) in games.into_iter().take(count) {
        let mut tree = Tree::new(options, true);
        let answers = Vec::from_iter((0..=20).map(|n| (n, None, tree.wins(&[n]))));
        let solved = is_solved.then(|| game.solve_misere_outcomes().unwrap());
        for outcomes in solved.into_iter().chain([game.misere_outcomes(20).unwrap()]) {
            cases.add_outcomes(&outcomes);
            let case = cases.all.last_mut().unwrap();
            case.answers.extend(&answers);
            for (_, source) in &case.sources {
                assert!(source.lines().next().unwrap().contains("the last move loses"), "{source}");
            }
        }
    }
}

/// Bounds near 10^18 that are below, at and above the least move. Printing must not go through the
/// heaps. Up to twice the least move, a heap is worth 1 if it has a move, and otherwise 0.
fn far_bounds(cases: &mut Cases) {
    const LEAST: u64 = 10u64.pow(18);
    let more = "1e18|1e18..|1e18,1000000000000000005,3e18|1e18..=15e17,3e18..|all but 1..=999999999999999999,2e18";
    for game in rules("1e18,2e18|1e18..=2e18", more) {
        for last in [LEAST / 10, LEAST - 1, LEAST, LEAST + 1, LEAST + LEAST / 2] {
            let heaps = [0, 1, last / 2, LEAST - 1, LEAST, LEAST + 1, last - 1, last];
            let heaps = heaps.into_iter().filter(|&n| n <= last);
            let values = game.values(last).unwrap();
            let answers = heaps.clone().map(|n| (n, Some(n / LEAST), n >= LEAST)).collect();
            cases.add(&|language, prefix| values.source_with_prefix(language, prefix), answers);
            for outcomes in [game.outcomes(last).unwrap(), game.misere_outcomes(last).unwrap()] {
                let wins = |n| (n >= LEAST) != outcomes.is_misere();
                let answers = heaps.clone().map(|n| (n, None, wins(n))).collect();
                cases.add(
                    &|language, prefix| outcomes.source_with_prefix(language, prefix),
                    answers,
                );
            }
        }
    }
    // The same around a move that is left out.
    for game in rules("all but 1e18", "all but 2,3,7|all but 1,1e18,2e18") {
        for last in [LEAST - 1, LEAST, LEAST + 1] {
            cases.add_outcomes(&game.outcomes(last).unwrap());
            cases.add_outcomes(&game.misere_outcomes(last).unwrap());
        }
    }
}

fn guesses(cases: &mut Cases) {
    let values: [fn(u64) -> u64; 4] =
        [lasker, |n| fraction(n, 2), |n| u64::from(n.count_ones() % 2), |n| n ^ n >> 1];
    for value in values {
        cases.add_guess(&Guess::from_values(0, (0..300).map(value)).unwrap());
    }
    if scaled(true, false) {
        return;
    }
    for (first, table) in tables() {
        cases.add_guess(&Guess::from_values(first, table.iter().copied()).unwrap());
        if let Ok(guess) = Guess::from_outcomes(first, table.iter().map(|&value| value != 0)) {
            cases.add_guess(&guess);
        }
    }
    // Packed numbers of every width. The last are too many for one string in C++.
    for (period, width) in (1..=64).step_by(7).map(|width| (1100, width)).chain([(7000, 64)]) {
        let value = |n: u64| noise(n % period) >> (64 - width);
        cases.add_guess(&Guess::from_values(0, (0..4 * period).map(value)).unwrap());
    }
    // Random recurrences, of values and of outcomes. Not all give a guess.
    let before = cases.all.len();
    // A clause is the factor, and what is added for each k and once.
    let of_values = [-1..3i64, -1..3, -2..5];
    let of_outcomes = prop::sample::select(
        &[[-1i64, 0, 1], [-1, 0, 1], [0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 0]][..],
    );
    let of_values = samples((Just(true), list(of_values, 2..=4), list(0..2i64, 5)));
    let of_outcomes = samples((Just(false), list(of_outcomes, 2..=4), list(0..2i64, 5)));
    for (has_values, clauses, mut table) in of_values.take(150).chain(of_outcomes.take(150)) {
        let modulus = clauses.len() as u64;
        for n in 5..1000 {
            let (k, [factor, slope, offset]) = (n / modulus, clauses[(n % modulus) as usize]);
            table.push(factor * table[k as usize] + slope * k as i64 + offset);
        }
        let guess = match has_values {
            true => Guess::from_values(0, table),
            false => Guess::from_outcomes(0, table.iter().map(|&entry| entry != 0)),
        };
        guess.iter().for_each(|guess| cases.add_guess(guess));
    }
    assert!(cases.all.len() > before + 100);
    // Recurrences whose early heaps are packed.
    for first in [0, 1] {
        fn doubling(n: u64) -> u64 {
            if n < 1100 { 1 + noise(n) % 9 } else { 2 * doubling(n / 2) + 2 * (n % 2) - 1 }
        }
        cases.add_guess(&Guess::from_values(first, (first..20_000).map(doubling)).unwrap());
    }
}

pub fn lasker(n: u64) -> u64 {
    n + u64::from(n % 4 == 3) - u64::from(n % 4 == 0 && n > 0)
}

/// Take at most one part in `parts`.
pub fn fraction(n: u64, parts: u64) -> u64 {
    if n % parts == 0 { n / parts } else { fraction(n - n / parts - 1, parts) }
}

pub fn guess(first: u64, value: impl Fn(u64) -> u64) -> Guess {
    Guess::from_values(first, (first..first + 2000).map(value)).unwrap()
}

/// G(n) = G(n / 12), past some early heaps.
pub fn by_twelfths(n: u64) -> u64 {
    if n < 12 { n * n % 7 } else { by_twelfths(n / 12) }
}

/// Tables of every shape, and the first heap of each.
fn tables() -> Vec<(u64, Vec<u64>)> {
    type Named = (u64, fn(u64) -> u64);
    let named: [Named; 26] = [
        (0, lasker),
        (1, lasker),
        (0, |_| 0),
        (5, |_| u64::MAX),
        (0, |n| n),
        (0, |n| n / 100),
        (0, |n| 3 * n.saturating_sub(5) + 1),
        (0, |n| n / 14 * 7 + n % 7),
        (0, |n| n * (n % 7) + n % 3),
        (0, |n| (n % 5) << 40),
        (0, |n| u64::from((20..45).contains(&(n % 100)))),
        (0, |n| u64::from(!(20..45).contains(&(n % 100)))),
        (0, |n| if n % 301 == 300 { 3 } else { n % 301 % 3 }),
        (0, |n| if n < 150 { n % 2 } else { 5 + (n - 150) % 299 % 3 }),
        (1 << 62, |n| n % 9 * (n % 11) + n / 99),
        (0, |n| fraction(n, 2)),
        (0, |n| fraction(n, 3)),
        (1, |n| 1 << n.trailing_zeros()),
        (1, |n| n.trailing_zeros().into()),
        (0, |n| 2 * n + u64::from(1 - n.count_ones() % 2)),
        (0, |n| u64::from(n.count_ones() % 2)),
        (0, |n| n ^ n >> 1),
        (1, |n| 2 * (n - (1 << n.ilog2())) + 1),
        (1, |n| (2 << n.ilog2()) - 1 - n),
        (0, by_twelfths),
        (0, |n| (n.count_ones() + n.checked_ilog2().unwrap_or(0)).into()),
    ];
    let table = |(first, value): Named| (first, (first..first + 2000).map(value).collect());
    let mut tables = named.map(table).to_vec();
    // Random periods that grow by nothing, by one number, or by one for each heap.
    let periodic = (0..9usize, 1..=9usize, 2..=4u64).prop_flat_map(|(early, period, alphabet)| {
        let one_gain = (0..2 * period as u64).prop_map(move |gain| vec![gain; period]);
        let gains = prop_oneof![Just(vec![0; period]), one_gain, list(0..4u64, period)];
        (0..3u64, list(0..alphabet, early + period), gains)
    });
    for (first, mut table, gains) in samples(periodic).take(90) {
        for n in table.len()..400 {
            table.push(table[n - gains.len()] + gains[n % gains.len()]);
        }
        tables.push((first, table));
    }
    tables
}
