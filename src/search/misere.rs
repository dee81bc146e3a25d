//! Misère play of the rules that Bouton's rule does not cover.
