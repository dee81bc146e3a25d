//! Races this tree against release 0.1.0, on the work at which that release was the fastest side
//! known. It fails if an answer differs or a floor is missed. The script beside it builds and runs it.

#[path = "../peers/src/race.rs"]
mod race;

use std::hint::black_box;
use std::process::ExitCode;

use race::Race;

/// One row: `$work` is compiled once for each side, with `$game` read from `$rule`.
macro_rules! row {
    ($race:ident, $name:expr, $rule:expr, |$game:ident| $(let $made:ident = $value:expr)?; $work:expr) => {{
        let ours = {
            let $game: nim_game::Game = $rule.parse().unwrap();
            $(let $made = $value;)?
            move || $work
        };
        let theirs = {
            let $game: released::Game = $rule.parse().unwrap();
            $(let $made = $value;)?
            move || $work
        };
        $race.row($name, 1.0, ours, &[("0.1.0", &theirs)], PartialEq::eq);
    }};
}

fn main() -> ExitCode {
    let mut race = Race::start();
    for (first, apart) in [(1, 100), (64, 150), (1, 3000)] {
        let starts = (0..300u64).map(|run| first + run * apart + run * run * 7 % 25);
        let rule = Vec::from_iter(starts.map(|min| format!("{min}..={}", min + 70))).join(",");
        let name = format!("Outcomes to 3 × 10^6; 300 runs of 71 moves, {apart} apart");
        row!(race, &name, rule, |game|; game.outcomes(3_000_000).unwrap().count_losing(..).unwrap());
    }
    let heaps = &Vec::from_iter((0..200_000).map(|k| 10u64.pow(18) - 7 * k * k));
    for rule in ["3..=1e17", "0.77"] {
        let name = format!("A position of 200,000 heaps of {rule}, and a move");
        row!(race, &name, rule, |game| let solved = game.solve().unwrap(); {
            let mut position = solved.position(black_box(heaps)).unwrap();
            position.apply(position.best_move().unwrap()).unwrap();
            position.can_win()
        });
    }
    for rule in ["0.77", "0.137", "0.07", "0.4", "0.156"] {
        let name = format!("Period of {rule}");
        row!(race, &name, rule, |game|; black_box(&game).solve().unwrap().period().unwrap().length());
    }
    race.finish()
}
