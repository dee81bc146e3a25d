use alloc::string::ToString;

use crate::limits::{Limits, Meter};
use crate::rule::{Rest, Rule};

fn up_to(text: &str, last: u64) -> Rule {
    Rule::parse(text).unwrap().up_to(last, &mut Meter::new(Limits::UNLIMITED)).unwrap()
}

#[test]
fn a_set_up_to_a_heap_has_the_same_moves_that_far() {
    for text in ["1,8..=12,20", "5,7", "all but 2,9..=11,20", "all but 3,18446744073709551615"] {
        let game = Rule::parse(text).unwrap();
        assert_eq!((game.to_string().as_str(), up_to(text, u64::MAX)), (text, game.clone()));
        for last in 0..24 {
            let allows = |rule: &Rule, take| rule.legal().allows(take, Rest::NOTHING);
            let simpler = up_to(text, last);
            assert!((1..=last).all(|take| allows(&simpler, take) == allows(&game, take)));
        }
    }
}

#[test]
fn a_solver_sees_only_the_moves_up_to_its_bound() {
    assert_eq!(up_to("1,8..=12,1000", 10).to_string(), "1,8..=10");
    assert_eq!(up_to("1,8..=12,1000", 7).to_string(), "1");
    assert_eq!(up_to("all but 2,50", 10).to_string(), "all but 2");
}

#[test]
fn a_large_set_is_not_copied_for_a_small_heap() {
    let game = Rule::parse("1,3,5,...,9999").unwrap();
    let meter = &mut Meter::new(Limits::UNLIMITED);
    assert_eq!(game.up_to(6, meter).unwrap().to_string(), "1,3,5");
    assert_eq!((meter.steps(), meter.memory_in_use()), (3, 3 * 16));
}
