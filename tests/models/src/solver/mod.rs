//! Random games, and plain minimax and retrograde analysis of them.

pub mod graph;
pub mod grid;
pub mod model;
