//! Arena-allocated trees: a fast `BTreeMap` with ranks, a balanced sequence whose ids stay valid, a
//! general tree, and a game solver.
//!
//! Nodes live in a slotmap and link by index. The ordered collections keep their entries in pages,
//! which split and merge, and the tree of pages is balanced by an O(k) rebuild.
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
//! Trees name their nodes by [`NodeId`], and refuse one that is stale or of another tree. An edit
//! then gives `Err` and changes nothing. `get` gives `None`, as do a [`ScapegoatTree`]'s `remove`,
//! `rank`, `prefix` and `suffix`. Indexing, navigation and iterators panic with the cause.
//! `contains` asks first.
//!
#![doc = include_str!("../docs/features.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod arena;
pub mod game;
mod iterators;
pub mod map;
mod outline;
#[cfg(feature = "rayon")]
mod parallel;
pub mod scapegoat;
pub mod set;
mod text;
pub mod tree;

pub use arena::{IdError, NodeId};
#[doc(inline)]
pub use map::ScapegoatMap;
#[cfg(feature = "rayon")]
pub use parallel::ParIter;
#[doc(inline)]
pub use scapegoat::ScapegoatTree;
#[doc(inline)]
pub use set::ScapegoatSet;
pub use text::Printable;
#[doc(inline)]
pub use tree::Tree;

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/map.md")]
#[doc = include_str!("../docs/sequence.md")]
struct Manual;
