//! Edits of a tree's shape. Each checks its ids and refuses a bad edit before it touches a link.

mod insert;
mod rearrange;
mod remove;

mod copy;
mod error;

pub use error::{EditError, GraftError};
pub use insert::Place;
