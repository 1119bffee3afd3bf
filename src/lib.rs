//! Arena-allocated trees.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod arena;
pub mod game;
pub mod map;
mod outline;
pub mod scapegoat;
pub mod set;
mod text;
pub mod tree;

pub use arena::{IdError, NodeId};
pub use map::ScapegoatMap;
pub use scapegoat::ScapegoatTree;
pub use set::ScapegoatSet;
pub use text::Printable;
pub use tree::Tree;
