//! Values kept for queries: a finite table, or a proved pattern for every heap.

mod closed;
#[cfg(feature = "alloc")]
pub(crate) mod guess;
mod outcomes;
mod period;
#[cfg(feature = "alloc")]
pub(crate) mod quotient;
#[cfg(feature = "alloc")]
pub(crate) mod source;
mod store;
mod table;
mod values;
mod words;

pub use outcomes::Outcomes;
pub use period::Period;
#[cfg(feature = "alloc")]
pub(crate) use store::{Cell, Store, with_entries};
pub(crate) use table::Table;
pub use values::Values;
