//! Why a position wins.
