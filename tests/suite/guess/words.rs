//! A guess prints as a person would write it.

use nim_game::{Error, Guess};

/// The sentence after what it fits.
fn rule(guess: Result<Guess, Error>) -> String {
    guess.unwrap().to_string().split_once(": ").unwrap().1.to_owned()
}

fn of(len: u64, value: impl Fn(u64) -> u64) -> String {
    rule(Guess::from_values(0, (0..len).map(value)))
}

#[test]
fn runs_are_runs() {
    assert_eq!(
        of(2000, |n| [4, 16, 82].iter().position(|&end| n < end).map_or(n % 2, |run| run as u64)),
        "from heap 82 on, the values repeat with period 2; heaps 0 to 3 are all 0; heaps 4 to 15 are \
         all 1; heaps 16 to 81 are all 2; heaps 82 to 83 are 0 1",
    );
    assert_eq!(
        of(200, |n| (n < 4).into()),
        "from heap 4 on, every heap is worth 0; heaps 0 to 3 are all 1; heap 4 is 0",
    );
    assert_eq!(
        of(400, |n| n % 101),
        "the values repeat with period 101; heaps 0 to 100 are 0 1 ... 100",
    );
    assert_eq!(
        rule(Guess::from_outcomes(1, (1..200).map(|n| ![0, 2].contains(&(n % 30))))),
        "the outcomes repeat with period 30; heaps 1 to 2 are W L; heaps 3 to 29 are all W; \
         heap 30 is L",
    );
}

#[test]
fn a_long_list_is_cut_short_unless_it_is_asked_for() {
    let guess = Guess::from_values(0, (0..400).map(|n| n * 7 % 100)).unwrap();
    assert!(guess.to_string().ends_with(" 83 90 97 and 28 more"), "{guess}");
    let all: String = (0..100).map(|n| format!(" {}", n * 7 % 100)).collect();
    assert!(format!("{guess:#}").ends_with(&format!("; heaps 0 to 99 are{all}")), "{guess:#}");
}

#[test]
fn clauses_that_are_alike_are_one() {
    fn leading_digit(n: u64) -> u64 {
        if n < 12 { n * n % 13 } else { leading_digit(n / 12) }
    }
    fn digit_sum(n: u64) -> u64 {
        if n == 0 { 0 } else { digit_sum(n / 3) + n % 3 }
    }
    fn fraction(n: u64, parts: u64) -> u64 {
        if n % parts == 0 { n / parts } else { fraction(n - n / parts - 1, parts) }
    }
    let words = of(2000, leading_digit);
    assert!(words.starts_with("from heap 12 on, G(n) = G(n / 12); heaps 0 to 11 are"), "{words}");
    assert_eq!(of(500, digit_sum), "from heap 1 on, G(n) = G(n / 3) + n mod 3; heap 0 is 0");
    assert_eq!(of(900, |n| fraction(n, 6)), "G(6k) = k, otherwise G(n) = G(n - n / 6 - 1)");
    assert_eq!(of(500, |n| fraction(n, 3)), "G(3k) = k, G(3k + 1) = G(2k), G(3k + 2) = G(2k + 1)",);
    let bits = of(2000, |n| (64 - n.leading_zeros()).into());
    assert_eq!(bits, "from heap 1 on, G(n) = G(n / 2) + 1; heap 0 is 0");
    fn doubled(n: u64) -> u64 {
        if n < 2 { 5 } else { 2 * doubled(n / 3) + 3 * (n % 3) - 1 }
    }
    assert!(of(2000, doubled).contains("G(n) = 2G(n / 3) + 3(n mod 3) - 1;"));
    let wins = rule(Guess::from_outcomes(0, (0..2000).map(|n| leading_digit(n) % 2 == 1)));
    assert!(wins.contains("on, heap n is like heap n / 12; heaps 0 to"), "{wins}");
}
