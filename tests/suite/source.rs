//! Printed source is compiled and run, and must answer as the library and the oracles do.
//!
//! Many sources stand in one program, each under a prefix of its own, so every run also shows that
//! they do not clash. The whole sweep needs `c++`, `python3` and `clippy-driver`:
//! `NIM_GAME_TESTS=full cargo test --release --test suite source:: -- --include-ignored`.

#![cfg(feature = "alloc")]

mod cases;
mod contests;
mod programs;
mod text;

use std::sync::LazyLock;

use cases::Cases;

static ALL: LazyLock<Cases> = LazyLock::new(Cases::new);

#[test]
fn rust_compiles_and_agrees() {
    programs::run_rust(&ALL);
}

#[test]
#[ignore = "needs Clippy"]
fn rust_passes_clippy() {
    programs::lint_rust(&ALL);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_compiles_and_agrees() {
    programs::run_cpp(&ALL);
}

#[test]
#[ignore = "needs Python"]
fn python_runs_and_agrees() {
    programs::run_python(&ALL);
}
