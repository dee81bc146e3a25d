//! Saving a search, and going on from it.
