//! Single heaps in misère play.
