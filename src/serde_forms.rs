//! The forms in which `serde` stores the plain values.
