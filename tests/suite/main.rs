//! The tests of the public API, as one program with a module for each topic: building a program
//! takes far longer than running it. `cargo test --test suite play::` runs one topic.

mod all_but;
mod api;
#[path = "../support/cases.rs"]
mod cases;
mod checkpoint;
mod contests;
mod custom;
mod explain;
mod explain_position;
mod far_moves;
mod fixed;
mod guess;
mod judge;
mod limits;
mod misere_outcomes;
mod moves;
mod oracle;
mod play;
mod printing;
mod quotient;
mod search;
mod serde_forms;
mod source;
mod splitting;
mod states;
mod strategies;
mod subtraction;
mod tables;
mod text;
