//! What a table says about itself.
