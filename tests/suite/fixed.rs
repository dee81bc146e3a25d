//! Solving and playing with no allocator. These run under every set of features.

#[path = "../no_std/src/opponent.rs"]
mod opponent;
use nim_game::{Error, FixedValues};
use opponent::{PINS, Table};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cases::{samples, scaled, seeded};
use crate::oracle;

fn check<const N: usize>(solved: &FixedValues<N>, expected: &[u64]) {
    assert!((0..).zip(expected).all(|(heap, &value)| solved.value(heap).get() == value));
    assert_eq!((solved.period().preperiod(), solved.period().length()), oracle::period(expected));
}

#[test]
fn a_set_is_solved_at_compile_time() {
    const SOLVED: FixedValues<11> = match FixedValues::subtraction(&[4, 1, 3]) {
        Ok(solved) => solved,
        Err(_) => panic!("too small for the proof"),
    };
    const WINS: [bool; 2] = [SOLVED.can_win(9), SOLVED.can_win(u64::MAX)];
    assert_eq!(WINS, [false, true]);
    let mut heaps = [1, 7];
    assert!(!SOLVED.position_in(&mut heaps).misere().unwrap().can_win());
}

#[test]
fn errors_name_their_cause() {
    let said = |error: Error| error.to_string();
    let too_small = "storage for 10 heaps is too small to prove a period";
    for moves in [&[1, 3, 4][..], &[10], &[u64::MAX]] {
        assert_eq!(said(FixedValues::<10>::subtraction(moves).unwrap_err()), too_small);
    }
    assert_eq!(said(FixedValues::<10>::octal("0.77").unwrap_err()), too_small);
    assert!(FixedValues::<0>::octal("4.").unwrap_err().is_limit());
    assert_eq!(said(FixedValues::<9>::subtraction(&[]).unwrap_err()), "the rule has no moves");
    assert!(said(FixedValues::<9>::subtraction(&[0]).unwrap_err()).starts_with("a move of 0"));
    assert!(said(FixedValues::<9>::octal("0.78").unwrap_err()).ends_with("not 8"));
    let wide = FixedValues::<999>::subtraction(&Vec::from_iter(1..=256));
    assert_eq!(said(wide.unwrap_err()), "fixed storage holds values below 256");
}

/// Tables that are too short hold false periods, so it tries several sizes.
#[test]
fn two_digit_codes_equal_the_oracle_or_are_refused() {
    let (step, least_solved) = scaled((31, 3), (1, 91));
    let mut solved = 0;
    for number in (1..0o200).step_by(step) {
        let code = format!("{}.{:02o}", number / 0o100 * 4, number % 0o100);
        let expected = oracle::values(oracle::octal(&code), 1200);
        FixedValues::<5>::octal(&code).iter().for_each(|small| check(small, &expected));
        FixedValues::<12>::octal(&code).iter().for_each(|small| check(small, &expected));
        solved +=
            FixedValues::<400>::octal(&code).iter().map(|large| check(large, &expected)).count();
    }
    assert!(solved >= least_solved, "400 heaps solve only {solved} codes");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sets_equal_the_oracle(moves in vec(1..=12u64, 1..=4)) {
        let expected = oracle::values(oracle::subtraction(&moves), 900);
        check(&FixedValues::<256>::subtraction(&moves)?, &expected);
    }
}

/// The code of the microcontroller's opponent. It moves first, and every row of Kayles wins.
#[test]
fn the_kayles_opponent_beats_any_player() {
    let mut knocks = samples((0..PINS, 1..=2u8));
    let pins = |(first, count): (u8, u8)| ((1u32 << count) - 1) << first;
    for _ in 0..200 {
        let (mut table, mut standing) = (Table::new(), (1u32 << PINS) - 1);
        loop {
            let reply = table.reply().expect("the opponent lost");
            assert_eq!(standing & pins(reply), pins(reply));
            standing ^= pins(reply);
            if standing == 0 {
                break;
            }
            loop {
                let knock = knocks.next().unwrap();
                let accepted = table.knock(knock.0, knock.1);
                assert_eq!(accepted, standing & pins(knock) == pins(knock));
                if accepted {
                    standing ^= pins(knock);
                    break;
                }
            }
        }
        assert!(table.is_over());
    }
}
