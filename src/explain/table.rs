//! Why the heaps of a solved game win and lose.
