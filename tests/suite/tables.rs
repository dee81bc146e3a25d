//! What every table answers in the same way: its losing heaps, its counts and its sentence.

use nim_game::{FixedValues, Game, Outcomes};

use crate::oracle;

/// Every way to read `outcomes` gives `wins`, for the heaps that `wins` has.
pub fn assert_reads_as(outcomes: &Outcomes, wins: &[bool], what: &dyn std::fmt::Debug) {
    let len = wins.len() as u64;
    let losing: Vec<u64> = (0..len).filter(|&heap| !wins[heap as usize]).collect();
    assert_eq!(Vec::from_iter(outcomes.iter().take(wins.len())), wins, "{what:?}");
    assert_eq!(
        Vec::from_iter(outcomes.losing_heaps().take_while(|&n| n < len)),
        losing,
        "{what:?}"
    );
    for (first, end) in [(0, len), (1, len), (len / 3, len - len / 4), (len / 2, len / 2 + 1)] {
        let count = losing.iter().filter(|heap| (first..end).contains(heap)).count() as u64;
        assert_eq!(outcomes.count_losing(first..end), Ok(count), "{what:?}");
    }
    if outcomes.last_heap() == len - 1 {
        let mut folded = Vec::new();
        outcomes.iter().for_each(|wins| folded.push(wins));
        assert_eq!(folded, wins, "{what:?}");
        assert_eq!(outcomes.losing_heaps().count(), losing.len(), "{what:?}");
        assert_eq!(outcomes.losing_heaps().last(), losing.last().copied(), "{what:?}");
    }
}

#[test]
fn the_losing_heaps_of_a_range_end_or_go_on_to_the_last_heap() {
    assert!(Game::NIM.solve().unwrap().losing_heaps().eq([0]));
    assert!(Game::NIM.solve_outcomes().unwrap().losing_heaps().eq([0]));
    assert!(Game::range(3..=u64::MAX).unwrap().solve().unwrap().losing_heaps().eq([0, 1, 2]));
    // 2^64 − 1 is a multiple of 3.
    let third = u64::MAX / 3;
    let solved = Game::range(1..=third - 1).unwrap().solve().unwrap();
    assert!(solved.losing_heaps().eq([0, third, 2 * third, u64::MAX]));
    let mut later = solved.losing_heaps();
    assert_eq!((later.next(), later.count()), (Some(0), 3));
    let no_period = Game::range(2..=u64::MAX - 1).unwrap().solve_outcomes().unwrap();
    assert!(no_period.losing_heaps().eq([0, 1]));
    let wins = [false, false, true, true, true, true, true, false, false, true];
    assert_reads_as(&Game::range(2..=5).unwrap().outcomes(9).unwrap(), &wins, &"2..=5");
}

/// q + p + m heaps for a set, and 2q + 2p + k for a code, where q counts as at least 1.
#[test]
fn fixed_storage_needs_the_whole_window_of_its_theorem() {
    // (0, 7), and (8, 3).
    assert!(FixedValues::<10>::subtraction(&[1, 3, 4]).is_err());
    assert!(FixedValues::<11>::subtraction(&[1, 3, 4]).is_ok());
    assert!(FixedValues::<17>::subtraction(&[2, 4, 7]).is_err());
    assert!(FixedValues::<18>::subtraction(&[2, 4, 7]).is_ok());
    // (4, 3), and (0, 2).
    assert!(
        FixedValues::<16>::octal("0.331").is_err() && FixedValues::<17>::octal("0.331").is_ok()
    );
    assert!(FixedValues::<6>::octal("0.5").is_err() && FixedValues::<7>::octal("0.5").is_ok());
}

/// A table is tried whenever it has doubled, and many short ones seem to repeat.
#[test]
fn fixed_storage_takes_no_false_period() {
    let mut solved = 0;
    for number in 1..0o200 {
        let code = format!("{}.{:02o}", number / 0o100 * 4, number % 0o100);
        if let Ok(fixed) = FixedValues::<24>::octal(&code) {
            let values = Vec::from_iter((0..=60).map(|heap| fixed.value(heap).get()));
            assert_eq!(values, oracle::values(oracle::octal(&code), 60), "{code}");
            solved += 1;
        }
    }
    assert!(solved > 50, "only {solved} codes");
}

#[cfg(feature = "alloc")]
fn read(rule: &str) -> Game {
    rule.parse().unwrap()
}

#[cfg(feature = "alloc")]
#[test]
fn losing_heaps_equal_the_oracle() {
    let mut games = vec![];
    for moves in crate::cases::samples(proptest::collection::vec(1..=70u64, 1..=4)).take(40) {
        games.push((Game::subtraction(&moves), oracle::values(oracle::subtraction(&moves), 400)));
        let allowed = oracle::subtraction(&oracle::all_but(&moves, 80));
        games.push((Game::all_but(&moves), oracle::values(allowed, 80)));
    }
    for code in ["0.77", "0.07", "0.137", "0.1", "0.4"] {
        games.push((Game::octal(code), oracle::values(oracle::octal(code), 200)));
    }
    for (game, values) in games {
        let (game, len) = (game.unwrap(), values.len() as u64);
        let wins: Vec<bool> = values.iter().map(|&value| value != 0).collect();
        assert_reads_as(&game.solve_outcomes().unwrap(), &wins, &game);
        for last in [0, 63, 64, len - 1] {
            let outcomes = game.outcomes(last).unwrap();
            assert_reads_as(&outcomes, &wins[..=last as usize], &game);
            assert!(
                game.values(last).unwrap().losing_heaps().eq(outcomes.losing_heaps()),
                "{game}"
            );
        }
    }
}

#[cfg(feature = "alloc")]
#[test]
fn losing_heaps_skip_what_only_repeats() {
    assert!(Game::KAYLES.solve().unwrap().losing_heaps().eq([0]));
    assert!(read("all but 1,3").solve().unwrap().losing_heaps().eq([0, 1]));
    assert_eq!(read("1,3,4").solve().unwrap().losing_heaps().nth(1001), Some(3502));
    let fours = read("1..=3").solve_outcomes().unwrap();
    assert_eq!(fours.losing_heaps().nth(4_000_000_000), Some(16_000_000_000));
    assert_eq!(fours.losing_heaps().last(), Some(u64::MAX - 3));
    for rule in ["1,3,4", "2,4,7", "squares", "all but 2,3,7", "3..=5", "0.07"] {
        for outcomes in [read(rule).outcomes(300), read(rule).misere_outcomes(20)] {
            let outcomes = outcomes.unwrap();
            let all: Vec<u64> =
                (0..).zip(outcomes.iter()).filter(|it| !it.1).map(|it| it.0).collect();
            assert_eq!(outcomes.losing_heaps().last(), all.last().copied(), "{rule}");
            for step in 1..=all.len() + 1 {
                let expected = all.iter().copied().step_by(step);
                assert!(outcomes.losing_heaps().step_by(step).eq(expected), "{rule}");
            }
        }
    }
    // Codeforces 1194D: n loses when n mod (k + 1) is a multiple of 3 other than k.
    let k = 30_000 + 3_000;
    let expected = (0..).filter(|n| n % (k + 1) % 3 == 0 && n % (k + 1) != k).take(12_000);
    let far = Game::subtraction([1, 2, k]).unwrap();
    assert!(far.solve().unwrap().losing_heaps().take(12_000).eq(expected));
}

#[cfg(feature = "alloc")]
#[test]
fn heap_0_alone_is_a_table_of_every_rule() {
    let custom = Game::custom(|n| [nim_game::Rest::one(n - 1)]).unwrap();
    for game in [Game::KAYLES, Game::GRUNDY, Game::PRIMES, read("0.123"), read("2,5"), custom] {
        let outcomes = game.outcomes(0).unwrap();
        assert_reads_as(&outcomes, &[false], &game);
        assert_eq!(outcomes.to_string(), "for n up to 0, every heap loses");
    }
}

#[cfg(feature = "alloc")]
#[test]
fn the_alternate_form_prints_a_sentence_whole() {
    let lead = "the player to move loses exactly when";
    let listed = |heaps: &[u64]| {
        let (last, others) = heaps.split_last().unwrap();
        format!("{} or {last}", Vec::from_iter(others.iter().map(u64::to_string)).join(", "))
    };

    let values = oracle::values(oracle::grundy, 300);
    let losing = Vec::from_iter((0..=300).filter(|&heap| values[heap as usize] == 0));
    let whole = format!("for n up to 300, {lead} n is {}", listed(&losing));
    let outcomes = Game::GRUNDY.outcomes(300).unwrap();
    assert_eq!(format!("{outcomes:#}"), whole);
    assert!(outcomes.to_string().ends_with(&format!(", … ({} more)", losing.len() - 12)));
    let both_lines = format!("{:#}", Game::GRUNDY.values(300).unwrap());
    assert!(both_lines.starts_with(&format!("{whole}\nthe values of heaps 0 to 300 are 0 0 0 1")));

    let residues = listed(&Vec::from_iter((0..20).chain([40])));
    let solved = read("20,41").solve_outcomes().unwrap();
    assert_eq!(format!("{solved:#}"), format!("{lead} n mod 61 is {residues}"));
}
