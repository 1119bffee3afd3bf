//! An ordered map with ranks.
