//! The links between nodes, and the few ways in which they are rewired.
//!
//! - A node's children run from its `first_child` along `next` to a nil link.
//! - `previous` runs the other way in a ring: the first child's leads to the last child. That
//!   saves a fifth link.
//! - A node without a parent has no siblings: `next` is nil and `previous` is the node itself.
//! - Following `parent` ends at a nil link, and the root's is nil.
//!
//! Everything here takes live links and checks nothing else: callers refuse bad edits first.

use core::hint::select_unpredictable;
use core::mem;

use super::Tree;
use crate::arena::{Link, NodeId, is_nil, nil, non_nil, slot};

/// What a walk reads comes last, next to the slot's version, so that it spans fewer cache lines.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Node<T> {
    pub(super) parent: Link,
    pub(super) previous: Link,
    pub(super) first_child: Link,
    pub(super) next: Link,
    pub(super) value: T,
}

// The slot adds its version, which makes 48.
const _: () = assert!(size_of::<Node<u64>>() == 40);

impl<T> Node<T> {
    /// A leaf at `link` with no parent.
    #[inline]
    pub(super) fn alone(link: Link, value: T) -> Self {
        Self {
            parent: nil(),
            previous: link,
            first_child: nil(),
            next: nil(),
            value,
        }
    }
}

/// A place among the children of `parent`: just before `next`, or at the end if that is nil.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) parent: Link,
    pub(super) next: Link,
}

impl Gap {
    #[inline]
    pub(super) fn at_end_of(parent: Link) -> Self {
        let next = nil();
        Self { parent, next }
    }
}

/// Where a node stood, so that another can take its place.
#[derive(Clone, Copy)]
pub(super) enum Seat {
    Root,
    Detached,
    Child(Gap),
}

impl<T> Tree<T> {
    /// The last child of `link`, or nil.
    #[inline]
    pub(super) fn last_child_of(&self, link: Link) -> Link {
        let first = self.nodes.get(self.nodes[link].first_child);
        first.map_or(nil(), |first| first.previous)
    }

    /// Reads the sibling after the `node` at `link`, so that its cache miss overlaps the child's.
    #[inline]
    pub(super) fn touch_sibling(&self, link: Link, node: &Node<T>) {
        let _ = &self.nodes[select_unpredictable(is_nil(node.next), link, node.next)];
    }

    /// The first child of `link`, for a walk that will come back for the next sibling.
    #[inline]
    pub(super) fn descend(&self, link: Link) -> Option<Link> {
        let node = &self.nodes[link];
        let child = non_nil(node.first_child)?;
        // Where nodes lie in pre-order, the processor reads ahead better by itself.
        if slot(child) != slot(link) + 1 {
            self.touch_sibling(link, node);
        }
        Some(child)
    }

    /// The sibling before `link`, or nil where the ring wraps round.
    #[inline]
    pub(super) fn sibling_before(&self, link: Link) -> Link {
        let previous = self.nodes[link].previous;
        if is_nil(self.nodes[previous].next) {
            nil()
        } else {
            previous
        }
    }

    /// Makes a leaf in `gap`.
    #[inline(always)]
    pub(super) fn sprout(&mut self, gap: Gap, value: T) -> Link {
        let link = self.nodes.insert_with_key(|link| Node::alone(link, value));
        self.link_in(link, gap);
        link
    }

    /// Puts a node that has no parent into `gap`.
    #[inline(always)]
    pub(super) fn link_in(&mut self, link: Link, gap: Gap) {
        let previous = self.admit(link, link, gap);
        let node = &mut self.nodes[link];
        (node.parent, node.previous, node.next) = (gap.parent, previous, gap.next);
    }

    /// Points the nodes around a gap at the ring of siblings from `front` to `back`, and returns
    /// the `previous` that `front` must be given.
    ///
    /// Whether a parent has children yet is hard to predict, so this does not branch on it: if it
    /// has none, the ring is joined to itself.
    #[inline(always)]
    fn admit(&mut self, front: Link, back: Link, Gap { parent, next }: Gap) -> Link {
        let first = &mut self.nodes[parent].first_child;
        let leads = slot(next) == slot(*first);
        *first = select_unpredictable(leads, front, *first);
        let follower = non_nil(next).unwrap_or(*first);
        let previous = mem::replace(&mut self.nodes[follower].previous, back);
        // Round the ring from a first child is the last, which keeps its nil.
        self.nodes[previous].next = select_unpredictable(leads, nil(), front);
        previous
    }

    /// Takes a node, with its subtree, from its parent. The root's seat must be filled again.
    #[inline]
    pub(super) fn unlink(&mut self, link: Link) -> Seat {
        let node = &mut self.nodes[link];
        let parent = mem::replace(&mut node.parent, nil());
        let next = mem::replace(&mut node.next, nil());
        let previous = mem::replace(&mut node.previous, link);
        let Some(above) = self.nodes.get_mut(parent) else {
            return if link == self.root {
                Seat::Root
            } else {
                Seat::Detached
            };
        };
        let first = above.first_child;
        if link == first {
            above.first_child = next;
        } else {
            self.nodes[previous].next = next;
        }
        // For an only child this is the node itself, whose `previous` it leaves as it is.
        self.nodes[non_nil(next).unwrap_or(first)].previous = previous;
        Seat::Child(Gap { parent, next })
    }

    /// Puts a node that has no parent where another was unlinked.
    pub(super) fn seat(&mut self, link: Link, seat: Seat) {
        match seat {
            Seat::Root => self.root = link,
            Seat::Detached => {}
            Seat::Child(gap) => self.link_in(link, gap),
        }
    }

    /// Moves a node, with its subtree, into a `gap` outside that subtree.
    #[inline]
    pub(super) fn relink(&mut self, link: Link, gap: Gap) {
        if gap.next != link {
            self.unlink(link);
            self.link_in(link, gap);
        }
    }

    /// Moves the children of `link`, in order, into a `gap` outside its subtree.
    #[inline]
    pub(super) fn relink_children(&mut self, link: Link, gap: Gap) {
        let front = mem::replace(&mut self.nodes[link].first_child, nil());
        let (mut back, mut next) = (nil(), front);
        while let Some(child) = self.nodes.get_mut(next) {
            child.parent = gap.parent;
            (back, next) = (next, child.next);
        }
        if !is_nil(front) {
            self.nodes[front].previous = self.admit(front, back, gap);
            self.nodes[back].next = gap.next;
        }
    }

    /// Frees the subtree at `top`, which has no parent, and yields its nodes in pre-order.
    pub(super) fn uproot(&mut self, top: Link) -> Uproot<'_, T> {
        Uproot {
            tree: self,
            next: top,
        }
    }
}

/// A node apart from its links. In pre-order, the two flags are enough to fix a subtree's shape.
pub(super) struct Cutting<T> {
    pub(super) id: NodeId,
    pub(super) is_leaf: bool,
    /// Whether no sibling follows within the subtree.
    pub(super) is_last: bool,
    pub(super) value: T,
}

impl<T> Cutting<T> {
    #[inline]
    pub(super) fn map<U>(self, convert: impl FnOnce(NodeId, T) -> U) -> Cutting<U> {
        Cutting {
            id: self.id,
            is_leaf: self.is_leaf,
            is_last: self.is_last,
            value: convert(self.id, self.value),
        }
    }
}

/// Made by [`Tree::uproot`]. What remains of the subtree is one run of siblings, from `next` on.
pub(super) struct Uproot<'a, T> {
    tree: &'a mut Tree<T>,
    next: Link,
}

impl<T> Iterator for Uproot<'_, T> {
    type Item = Cutting<T>;

    #[inline]
    fn next(&mut self) -> Option<Cutting<T>> {
        let link = non_nil(self.next)?;
        let nodes = &mut self.tree.nodes;
        let node = nodes.remove(link);
        // The children take the node's place at the head of the run, so no stack is needed.
        self.next = match nodes.get(node.first_child).map(|first| first.previous) {
            Some(last) => {
                nodes[last].next = node.next;
                node.first_child
            }
            None => node.next,
        };
        Some(Cutting {
            id: nodes.id(link),
            is_leaf: is_nil(node.first_child),
            is_last: (nodes.get(node.next)).is_none_or(|next| next.parent != node.parent),
            value: node.value,
        })
    }
}

/// Finishes the job even if dropping a value panics, so that no half-linked node stays behind.
impl<T> Drop for Uproot<'_, T> {
    fn drop(&mut self) {
        self.for_each(drop);
    }
}
