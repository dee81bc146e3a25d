//! A user's own rule.
