//! Patterns that fit a table, and that nothing proves.
