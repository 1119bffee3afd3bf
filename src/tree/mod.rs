//! [`Tree`], an ordered tree with any number of children, and its walks and printers.
//!
//! The [`tree!`](crate::tree!) macro writes a tree as a literal, and a [`SideTable`] keeps further
//! values beside one.

// The shape of a node, and all the code that rewires one.
mod links;

// Each of these adds methods, which rustdoc lists in this order.
mod storage;

mod node_ref;
mod walk;

mod edit;

mod compare;
mod print;

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod literal;
#[cfg(feature = "quickcheck")]
mod quickcheck;
#[cfg(feature = "rayon")]
mod rayon;
#[cfg(feature = "serde")]
mod serde;
mod side_table;
mod validate;

use crate::arena::{Arena, Link};
use links::Node;

pub use edit::{EditError, GraftError, Place};
pub use node_ref::{NodeRef, NodeRefs, Nodes};
pub use print::{Attributes, Dot, Outline};
pub use side_table::{Entries, EntriesMut, IntoEntries, SideTable};
pub use walk::{
    Ancestors, Descendants, Event, Events, IntoIter, Iter, IterMut, Leaves, LevelOrder, NodeEvents,
    PostOrder, Siblings, Walker, WithDepth,
};

/// An ordered tree whose nodes have any number of children: a DOM, a syntax tree, a scene graph.
///
/// Nodes are named by [`NodeId`](crate::NodeId)s, which are `Copy` and borrow nothing. There is always a root.
/// Beside it the tree may hold *detached* subtrees, whose top nodes have no parent; they are read
/// and edited like the rest. Nothing recurses, so depth is limited only by the number of nodes,
/// which is below 2<sup>32</sup>. A node takes 44 bytes beside its value, plus padding.
///
/// | to | use |
/// |---|---|
/// | add a node | [`append`](Self::append), [`insert`](Self::insert), [`wrap`](Self::wrap) |
/// | look around one | [`parent`](Self::parent), [`children`](Self::children), [`ancestors`](Self::ancestors) |
/// | chain such steps | [`node`](Self::node), which gives a [`NodeRef`] |
/// | walk a subtree | [`descendants`](Self::descendants), [`events`](Self::events), [`fold`](Self::fold) |
/// | edit during a walk | [`walker`](Self::walker), [`fold_mut`](Self::fold_mut) |
/// | move nodes | [`move_to`](Self::move_to), [`detach`](Self::detach), [`sort_children`](Self::sort_children) |
/// | remove nodes | [`remove_subtree`](Self::remove_subtree), [`remove_node`](Self::remove_node) |
/// | copy, or change trees | [`clone_subtree`](Self::clone_subtree), [`map`](Self::map), [`graft`](Self::graft), [`split_off`](Self::split_off) |
/// | give memory back | [`compact`](Self::compact) |
/// | store an id | [`NodeId::to_bits`](crate::NodeId::to_bits), [`positions`](Self::positions) |
/// | print | `Display`, [`outline`](Self::outline), [`dot`](Self::dot) |
///
/// # Ids that are refused
///
/// The id of a removed node, or of another tree, never reaches a wrong node. [`get`](Self::get)
/// returns `None` for it. An edit returns an [`EditError`] and changes nothing. Indexing,
/// navigation and walks panic with a message that names the cause; [`contains`](Self::contains)
/// asks first.
///
/// # Examples
///
/// ```
/// use regrow::Tree;
///
/// let mut page = Tree::new("html");
/// let body = page.append(page.root(), "body")?;
/// let text = page.append(body, "p")?;
/// page.insert_before(text, "h1")?;
///
/// let tags: Vec<_> = page.descendants(body).map(|id| page[id]).collect();
/// assert_eq!(tags, ["body", "h1", "p"]);
/// # Ok::<(), regrow::tree::EditError>(())
/// ```
#[derive(Clone)]
pub struct Tree<T> {
    nodes: Arena<Node<T>>,
    root: Link,
}

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../docs/tree.md")]
struct Manual;
