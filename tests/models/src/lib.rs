//! Plain, independent models of each part of regrow, for the property tests and the fuzz targets.
//!
//! Each runs a script of operations on our type and on the model, and panics where they differ.
//! The large ones are `#[inline]`, so that only the suite that calls one compiles it to machine code.

pub mod binary_tree;
pub mod expectation;
pub mod game_files;
pub mod ids;
pub mod map;
pub mod scapegoat_tree;
pub mod set;
pub mod solver;
pub mod support;
pub mod tree;

mod dribble;
mod ordered;
