//! Why a heap or a position wins, in words.

mod position;
mod table;
