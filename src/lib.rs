//! Arena-allocated trees. Nodes live in a slotmap and link by index, and one O(k) rebuild does all
//! the balancing.
//!
//! | you have | use |
//! |---|---|
//! | keys in order, and perhaps want ranks or cursors | [`ScapegoatMap`], [`ScapegoatSet`] |
//! | a sequence or multiset, with handles, ranks and range totals | [`ScapegoatTree`] |
//! | a DOM, a syntax tree, a scene graph | [`Tree`] |
//! | a binary tree that you shape and rebuild yourself | [`scapegoat::BinaryTree`] |
//! | a game, as a tree or as rules | [`game`] |
//!
//! ```
//! use regrow::ScapegoatMap as BTreeMap;
//!
//! let heights = BTreeMap::from([("ash", 35), ("elm", 30), ("oak", 40)]);
//! assert_eq!(heights.rank("fir"), 2);
//! assert_eq!(heights.select(0), Some((&"ash", &35)));
//! ```
//!
//! # Ids
//!
//! Trees name their nodes by [`NodeId`], and refuse one that is stale or of another tree. `get`
//! gives `None`; an edit gives `Err` and changes nothing; indexing, navigation and iterators panic
//! with the cause. `contains` asks first.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | streams, solver threads, thinking times and prefetching; without it the crate is `no_std` with `alloc` |
//! | `serde` | serialization of the map, the set, [`ScapegoatTree`] and [`Tree`] |
//! | `json` | game trees as JSON |
//! | `cli` | the `regrow` command |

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

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/map.md")]
#[doc = include_str!("../docs/sequence.md")]
struct Manual;
