//! Making a position and playing it to the end.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use nim_game::{Game, Move, Position};

use crate::harness::group;
use crate::work::game;

/// Chooses a move, given a number that looks random. `None` ends the game.
type Player = fn(&Position<'_>, u64) -> Option<Move>;

const BEST: Player = |position, _| position.best_move();

/// Every other question that has to find its heap.
const PLAYERS: [(&str, Player); 5] = [
    ("moves().next()", |position, _| position.moves().next()),
    ("is_over, last move", |position, _| (!position.is_over()).then(|| position.moves().last())?),
    ("random_move", |position, random| position.random_move(random)),
    ("move_count, nth_move", |position, _| position.nth_move(position.move_count() / 2)),
    ("winning_moves().next()", |position, random| {
        position.winning_moves().next().or_else(|| position.random_move(random))
    }),
];

/// Plays to the end, and gives the number of moves.
fn play_out(mut position: Position<'_>, player: Player) -> u64 {
    let mut moves = 0u64;
    while let Some(play) = player(&position, moves.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8) {
        position.apply(play).unwrap();
        moves += 1;
    }
    assert!(position.is_over());
    moves
}

/// Heaps of 1 to `most`.
fn heaps(count: u64, most: u64) -> Vec<u64> {
    Vec::from_iter((0..count).map(|k| 1 + k * k % most))
}

/// By `best_move`, ten times the heaps should take about ten times as long, and at most twenty. Any
/// other question may take a pass over the heaps.
pub fn long_game(criterion: &mut Criterion) {
    let mut rows = group(criterion, "1,3,4 played to the end");
    for count in [1000, 10_000, 100_000] {
        rows.bench_function(BenchmarkId::new("heaps", count), |bencher| {
            let (game, heaps) = (game("1,3,4"), heaps(count, 101));
            bencher.iter(|| {
                let position = game.position(&heaps).unwrap();
                assert_eq!(position.can_win(), play_out(position, BEST) % 2 == 1);
            });
        });
    }
    for (name, player) in PLAYERS {
        rows.bench_function(BenchmarkId::new(name, 500), |bencher| {
            let (game, heaps) = (game("1,3,4"), heaps(500, 101));
            bencher.iter(|| play_out(game.position(&heaps).unwrap(), player));
        });
    }
    rows.finish();

    let mut rows = group(criterion, "misere Kayles played to the end");
    for count in [500, 5000] {
        rows.bench_function(BenchmarkId::new("heaps", count), |bencher| {
            let heaps = heaps(count, 23);
            bencher.iter(|| {
                let position = Game::KAYLES.misere_position(&heaps).unwrap();
                assert_eq!(position.can_win(), play_out(position, BEST) % 2 == 0);
            });
        });
    }
}

/// Makes and asks 1,000 positions of three heaps. A microsecond here is a nanosecond a position.
pub fn three_heaps(criterion: &mut Criterion) {
    fn ask(
        group: &mut criterion::BenchmarkGroup<criterion::measurement::WallTime>,
        name: &str,
        wins: impl Fn([u64; 3]) -> bool,
    ) {
        group.bench_function(name, |bencher| {
            // Every third position is lost.
            let all = Vec::from_iter((0..1000u64).map(|k| [k, k * k, k ^ (k * k) ^ (k % 3)]));
            bencher.iter(|| {
                assert_eq!(all.iter().filter(|&heaps| wins(*black_box(heaps))).count(), 666)
            });
        });
    }
    let group = &mut group(criterion, "1000 Nim positions");
    ask(group, "hand-written XOR", |[a, b, c]| a ^ b ^ c != 0);
    ask(group, "position", |heaps| Game::NIM.position(heaps).unwrap().can_win());
    ask(group, "position_in", |mut heaps| Game::NIM.position_in(&mut heaps).unwrap().can_win());
    ask(group, "position_array", |heaps| Game::NIM.position_array(heaps).unwrap().can_win());
}
