//! The tests of the public API, as one program with a module for each topic: building a program
//! takes far longer than running it. `cargo test --test suite play::` runs one topic.

mod all_but;
mod api;
mod contests;
mod far_moves;
mod fixed;
mod guess;
mod judge;
mod limits;
mod moves;
mod oracle;
mod play;
mod quotient;
mod search;
mod source;
mod splitting;
mod strategies;
mod subtraction;
mod text;
