//! A pattern as source code to paste.
