//! Game trees and their evaluation.

#[cfg(feature = "std")]
mod chunks;
pub mod games;
pub mod randomized;
mod rules;
pub mod solver;

pub use rules::*;
