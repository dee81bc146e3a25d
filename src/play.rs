//! Several heaps, winning moves and misère play.

mod guide;
mod heaps;
mod moves;
mod options;
mod position;

pub use moves::Move;
pub use position::Position;
