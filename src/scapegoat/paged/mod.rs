//! The core of the map and the sequence: entries in runs, runs in pages, pages in a scapegoat tree.
//!
//! ```text
//!                    page                  the tree of pages: binary, balanced by rebuilding
//!                   /    \
//!               page      page
//!                |
//!           [ directory ]                  up to 32 children each, with their first keys,
//!           /     |     \                  their counts and their summaries
//!     [ directory ] ...
//!       /    |    \
//!   [ run ] ...                            up to 32 entries: a column of keys, a column of values
//! ```
//!
//! A small tree has only the lower levels. The core compares nothing: its client finds a position,
//! by steering a descent or by an index, and edits there.
//!
//! Invariants, which `validate` checks where it can:
//! - All runs lie at the same depth in their pages. Only a root run is ever empty, or has less than
//!   the full capacity.
//! - A directory counts the entries before each child exactly.
//! - A node's first key is also the key of its slot in its parent, and so on up while the node is a
//!   first child. The highest of these slots in the page *owns* the key. The others hold bitwise
//!   copies, which are never lent or dropped. So keys need no `Clone`, and may have interior
//!   mutability.
//! - A summary is either right or marked unknown, and no known summary covers an unknown one.
//!
//! The structure is edited with the types erased. Only [`Paged`] and the types that it hands out are
//! generic, and only they are visible outside. The user's code never runs while an invariant is
//! broken.

#![allow(
    unsafe_code,
    reason = "nodes are columns in one allocation, with parent pointers"
)]

// Nodes, and reading them.
mod counts;
mod lanes;
mod layout;
mod node;
mod padding;
mod prefetch;
mod shift;
mod span;
mod spot;

// A whole tree, and editing it.
mod client;
mod copy;
mod cut;
mod dispose;
mod erased;
mod family;
mod insert;
mod remove;
mod rotate;

// The safe face.
mod adjust;
mod gap;
mod integers;
mod summaries;
mod tracked;
mod typed;
mod validate;
mod view;
mod walk;

pub(crate) use client::{Client, NodeMut};
pub(crate) use gap::{Gap, GapMut};
pub(crate) use integers::exchange_in_sum;
pub(crate) use node::{Kind, SLOTS};
pub(crate) use summaries::{Summarizer, running};
pub(crate) use tracked::{Position, Tracked, Values};
pub(crate) use typed::Paged;
pub(crate) use view::{Found, NodeRef};
pub(crate) use walk::{Drain, Walk, WalkMut};
