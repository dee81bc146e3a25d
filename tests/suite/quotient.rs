//! Misère quotients, as a user sees them.

#![cfg(feature = "alloc")]

use nim_game::{Error, Game, Limits, Quotient, Rest};
use oracle::Tree;

use crate::cases::scaled;
use crate::oracle;

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn quotient(text: &str) -> Quotient {
    game(text).misere_quotient().unwrap()
}

fn wins(quotient: &Quotient, heaps: &[u64]) -> bool {
    let times = |product, &heap| quotient.product(product, quotient.element(heap)).unwrap();
    !quotient.is_losing(heaps.iter().fold(quotient.identity(), times)).unwrap()
}

/// From runs of Aaron Siegel's MisereSolver.
#[test]
fn known_quotients() {
    let known = [
        ("0.75", "preperiod 8, period 2, order 8"),
        ("0.123", "preperiod 5, period 5, order 20"),
        ("0.77", "preperiod 71, period 12, order 40"),
        ("0.15", "preperiod 66, period 10, order 42"),
        ("0.115", "preperiod 92, period 14, order 42"),
        ("0.644", "preperiod 3256, period 442, order 172"),
    ];
    for &(code, expected) in &known[..scaled(5, 6)] {
        assert_eq!(quotient(code).to_string(), expected);
    }
}

/// Every three heaps below `bound`.
#[test]
fn products_say_who_wins() {
    let codes = &["0.123", "0.75", "0.77", "4.56", "0.0330003"][..scaled(2, 5)];
    let bound = scaled(6u64, 10);
    for code in codes {
        let (quotient, mut tree) = (quotient(code), Tree::new(oracle::octal(code), true));
        for heaps in (0..bound.pow(3)).map(|n| [n / bound / bound, n / bound % bound, n % bound]) {
            assert_eq!(wins(&quotient, &heaps), tree.wins(&heaps), "{code} {heaps:?}");
        }
    }
}

#[test]
fn a_huge_heap_is_like_a_small_one() {
    let kayles = quotient("kayles");
    assert_eq!((kayles.period().preperiod(), kayles.period().length()), (71, 12));
    assert_ne!(kayles.element(70), kayles.element(82));
    for heap in [10u64.pow(18), u64::MAX] {
        assert_eq!(kayles.element(heap), kayles.element(72 + heap % 12));
    }
}

#[test]
fn elements_are_numbered_from_the_identity() {
    let kayles = quotient("kayles");
    assert!(kayles.elements().map(|element| element.index()).eq(0..kayles.order()));
    assert_eq!(kayles.element(0), kayles.identity());
    assert_eq!(kayles.identity().to_string(), "0");
}

#[test]
fn an_element_of_a_larger_quotient_is_refused() {
    let small = quotient("0.75");
    let (own, foreign) = (small.identity(), quotient("kayles").elements().nth(8).unwrap());
    assert!(matches!(small.product(own, foreign), Err(Error::Unsupported { .. })));
    assert!(matches!(small.product(foreign, own), Err(Error::Unsupported { .. })));
    assert!(matches!(small.is_losing(foreign), Err(Error::Unsupported { .. })));
}

#[test]
fn a_quotient_that_keeps_growing_meets_a_limit() {
    let (steps, bytes) = scaled((100_000, 20_000), (5_000_000, 100_000));
    for endless in ["0.26", "4.7"].map(game) {
        let within = |limits| endless.with_limits(limits).misere_quotient();
        let steps = within(Limits::DEFAULT.with_steps(steps));
        assert!(matches!(steps, Err(Error::StepLimit { reached: 5.., .. })), "{steps:?}");
        let memory = within(Limits::DEFAULT.with_memory(bytes));
        assert!(matches!(memory, Err(Error::MemoryLimit { reached: 5.., .. })), "{memory:?}");
        #[cfg(feature = "std")]
        {
            let time = within(Limits::DEFAULT.with_time(std::time::Duration::from_millis(20)));
            assert!(matches!(time, Err(Error::TimeLimit { .. })), "{time:?}");
        }
    }
}

#[test]
fn a_rule_without_a_period_theorem_is_refused() {
    for game in [game("grundy"), Game::custom(|heap| [Rest::one(heap / 2)]).unwrap()] {
        assert!(matches!(game.misere_quotient(), Err(Error::Unsupported { .. })));
    }
}
