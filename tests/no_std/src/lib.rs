//! Builds only while the crate, with `serde`, needs nothing but `core`: `std` would bring a second panic handler,
//! and `alloc` would want an allocator.

#![no_std]

mod opponent;
pub mod saved;

use nim_game::{ClosedForm, Dp, Error, Game, Judge, RollingDp, Strategy, Verdict, can_win_nim};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Plays a game of Kayles, and says whether the opponent won. `ask` gives the player's move as
/// 256 × its first pin + its count, and `show` gets the opponent's.
extern "C" fn play_kayles(ask: extern "C" fn() -> u16, show: extern "C" fn(u8, u8)) -> bool {
    let mut table = opponent::Table::new();
    while let Some((first, count)) = table.reply() {
        show(first, count);
        if table.is_over() {
            return true;
        }
        loop {
            let [first, count] = ask().to_be_bytes();
            if table.knock(first, count) {
                break;
            }
        }
    }
    false
}

/// Keeps the opponent in the build, so that its size can be read.
#[used]
static ENTRY: extern "C" fn(extern "C" fn() -> u16, extern "C" fn(u8, u8)) -> bool = play_kayles;

/// Whether the three strategies are accepted and a position agrees with them.
pub fn all_agree(heap: u64) -> Result<bool, Error> {
    let mut table = [0; 64];
    let dp = Dp::default().with_buffer(&mut table);
    let all: [&dyn Strategy; 3] = [&dp, &RollingDp::default(), &ClosedForm::default()];
    let accepted = |strategy| {
        Judge::default().run(strategy, heap, can_win_nim(heap)).verdict() == Verdict::Accepted
    };
    let has_move = Game::range(1..=3)?.position_in(&mut [heap])?.winning_move().is_some();
    Ok(all.into_iter().all(accepted) && has_move == can_win_nim(heap))
}
