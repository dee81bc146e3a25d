//! The stored forms of the plain values.
