//! Builds only while the crate needs nothing but `core`: `std` would bring a second panic handler,
//! and `alloc` would want an allocator.

#![no_std]

use nim_game::{ClosedForm, Dp, Error, Game, Judge, RollingDp, Strategy, Verdict, can_win_nim};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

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
