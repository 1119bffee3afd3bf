//! Trees as text, for people and for Graphviz.

mod text;

mod dot;

pub use dot::{Attributes, Dot};
pub use text::Outline;
